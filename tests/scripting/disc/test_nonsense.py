"""A damaged script may give any native anything. That ends its own call at worst, and the level plays on."""

import random

import pytest

from coney.match import Match, MatchOptions
from coney.scripting.natives.signature import parse_form
from coney.scripting.natives.table import all_natives
from tests.support import network

MODULES = ("config", "tuning", "story", "rumble", "scenes", "lights", "poses", "tags", "trains", "icons", "commands")
MODULES += ("wording", "menus", "speech")
NUMBERS = (0, 1, 2, 3, 30, 224, -1, 0.5, 99999, 1e30, -1e30, float("inf"), float("nan"))
TEXTS = (None, "", "dyn_bat", "dyn_new", "warr_re", "cheer.anm", "l99", "a+1=b", "é" * 300, "StartLesson")


def argument(dice, parameter, handles):
    pool = TEXTS if parameter.kind == "string" else handles if parameter.kind == "handle" else NUMBERS
    return [dice.choice(pool) or 0 for _ in range(parameter.length)] if parameter.length else dice.choice(pool)


@pytest.mark.parametrize("seed", range(2))
def test_nonsense_stops_neither_server_nor_client(disc_store, seed):
    dice, match = random.Random(seed), Match(disc_store, MatchOptions("level99", checkpoint=2))
    net = network.Network(match)
    player = net.join(own_store=disc_store, hands=network.fighter(seed), fps=30)
    natives = [
        native
        for native in all_natives().values()
        if native.work and native.work[0].function.__module__.endswith(MODULES) and native.name != "MenuLoadLevel"
    ]
    for _ in range(30):
        stage = match.stage
        handles = (0, *(stage.lua.globals.pairs[name] for name in ("Player", "Rival", "fCorner")))
        for native in dice.sample(natives, len(natives)):
            form = parse_form(dice.choice(native.forms))
            stage.scheduler.call(native.name, *(argument(dice, parameter, handles) for parameter in form))
        stage.scheduler.call("HuCreate", "", dice.choice(NUMBERS), [0, 0, 0], 0)
        stage.scheduler.call("ObjSpawn", dice.choice(TEXTS), [1, 1, 0], [0, 0, 0, 1])
        net.run(0.1)
    assert player.session.playing
    assert player.session.tables.characters.keys() == match.simulation.tables_in_use.characters.keys()
