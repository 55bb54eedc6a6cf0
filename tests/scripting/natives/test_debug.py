import math

import pytest

from coney.scripting import console
from coney.scripting.console import CallLog, Expression
from coney.sim.inputs import Button, stick_byte
from coney.sim.seen import State
from coney.sim.state import Trait
from coney.sim.tunables import TUNABLES
from tests.support.blockout import Blockout
from tests.support.street import Street


@pytest.fixture
def street():
    """A player faces a wall 5 m off."""
    street = Street(Blockout(20).box((-20, 5, 0), (20, 6, 30)))
    street.player("P", "Reds", 0, 0, sturdy=False)
    return street


@pytest.mark.parametrize(
    ("call", "least", "most"), [("SetNoclip", 8, 40), ("SetFlight", 4, 5), ("SetPlayerFrozen", 0, 0)]
)
def test_how_far_he_gets(street, call, least, most):
    street.lua(f"Coney.{call}()")
    street.pad.left_y, street.pad.buttons = stick_byte(-1), Button.R2
    street.run(1)
    assert least <= street["P"].y <= most and (street["P"].z > 2) == (most > 0)
    street.lua(f"Coney.{call}(nil)")
    assert street["P"].traits & (Trait.NOCLIP | Trait.FLYING | Trait.FROZEN) == 0


def test_he_is_moved_changed_and_posed(street):
    street.lua("Coney.TeleportPlayer({3, -4, 0}, 90) Coney.ChangeCharacter('the TOLL') Coney.PlayAnim(17)")
    street.run(0.1)
    assert street.apart("P", (3, -4)) < 0.5 and street["P"].heading == pytest.approx(-math.pi / 2, abs=0.2)
    assert (street["P"].character, street["P"].anim) == (1002, 17)
    street.lua("Coney.StopAnim()")
    assert street["P"].state == State.FREE


def test_fighters_engage_when_told_and_a_god_is_not_hurt(street):
    street.lua("Coney.SetGodMode() Coney.SetFightersEngage(nil) for i = 1, 6 do Coney.SpawnFighter() end")
    assert not street.run(3, lambda: street.blows)
    street.lua("Coney.SetFightersEngage()")
    assert street.run(8, lambda: any(victim == 0 for *_, victim in street.blows))
    assert street["P"].health == street["P"].max_health
    street.lua("Coney.ClearFighters()")
    assert street.world.humans["generation"].astype(bool).sum() == 1


def test_only_spawned_objects_are_cleared(street):
    street.simulation.spawn_thing("crate", (9, 0, 0), 0)
    street.lua("Coney.SpawnObject('bat') Coney.SpawnObject('Crate')")
    assert street.world.things["generation"].astype(bool).sum() == 3
    street.lua("Coney.ClearSpawned()")
    assert street.world.things["generation"].astype(bool).sum() == 1


@pytest.mark.parametrize("end", ["low", "high"])
def test_a_fight_survives_each_tunable_at_its_limit(street, end):
    street.lua("Coney.SetGodMode() for i = 1, 4 do Coney.SpawnFighter() end")
    assert street.lua("Coney.ListTunables()").sequence() == list(TUNABLES)
    street.pad.left_y = stick_byte(-1)
    for name, tunable in TUNABLES.items():
        street.lua(f"Coney.SetTunable('{name}', {getattr(tunable, end)})")
        assert street.lua(f"Coney.GetTunable('{name}')") == getattr(tunable, end)
        street.run(1)
        assert all(math.isfinite(human.x + human.y + human.z + human.heading) for human in street.world.humans[:5])
        street.lua(f"Coney.SetTunable('{name}', {tunable.default})")


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("1 + 1", ["= 2"]),
        ("x = 1 for i = 1, 2 do print(i, 'é') end", ["1   é", "2   é"]),
        ("{1; a = 'b'}, nil", ['= {1=1, a="b"}, nil']),
        ("print('\\27[2J')", ["\\x1b[2J"]),
        ("print(1)\nlocal a = nil + 1", ["1", "error: console:2: attempt to perform arithmetic on a nil value"]),
    ],
)
def test_the_console_answers(street, text, answer):
    assert console.execute(street.stage, text) == answer


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = = 1", "console:1"),
        ("while 1 do end", "over 300,000 steps"),
        ("Coney.SetTunable('move_gravty', 1)", "did you mean move_gravity?"),
        ("Coney.SetTunable('move_gravity', -1)", "can be from"),
        ("Coney.SpawnObject('batt')", "try bat"),
        ("Coney.PlayAnim(9999)", "no clip"),
        ("Coney.SetNoclip(1, 12345)", "no human"),
        ("Coney.TeleportPlayer({1e9, 0, 0})", "more than"),
        ("for i = 1, 400 do Coney.SpawnFighter() end", "at most 320"),
    ],
)
def test_a_mistake_is_one_line_and_the_game_goes_on(street, text, cause):
    limits, (line,) = street.stage.lua.budget.limits, console.execute(street.stage, text)
    assert line.startswith("error: ") and cause in line
    street.run(0.2)
    assert street.stage.lua.budget.limits == limits


def test_the_console_shows_globals_the_schedule_and_calls(street):
    stage = street.stage
    console.execute(stage, "Answer = 42 Coney.TraceCalls() ScheduleFunc('Note', 500)")
    assert ("Answer", "42") in console.list_globals(stage) and console.list_schedule(stage) == [("Note", 500)]
    street.run(1)
    assert console.call_native(stage, "TacticGetString", [Expression("4 * 2")]) == ['= "TacArrived"']
    assert [line.split()[2][:4] for line in stage.part(CallLog).lines][:3] == ["Sche", "Note", "Tact"]
