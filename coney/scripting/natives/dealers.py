"""The native that makes a human sell things to players."""

import math
import random
from dataclasses import dataclass, replace
from typing import NamedTuple

from coney.assets.tables import BrainType
from coney.scripting.cast import Cast
from coney.scripting.director import Director
from coney.scripting.handles import HumanId
from coney.scripting.happenings import Heard
from coney.scripting.natives import inventory
from coney.scripting.natives.table import native
from coney.scripting.natives.things import place_in_hand
from coney.scripting.places import position_of
from coney.scripting.stage import Stage, ticks_in
from coney.scripting.triggers import REACH, Triggers
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import Aim
from coney.sim.ai.views import is_on_screen
from coney.sim.ai.walkers import JOG, SPRINT
from coney.sim.anims import Anim
from coney.sim.body import FLASH, MOST_FLASHES, MOST_PAINT, PAINT
from coney.sim.inputs import Command
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.seen import State
from coney.sim.state import Happening


class Goods(NamedTuple):
    name: str
    item: int  # 0 for a knife, which goes into a hand
    price: int
    most: int  # that a buyer may carry, or of knives that a dealer has


_BY_DEALER_TYPE = (
    Goods("flash", FLASH, 20, MOST_FLASHES),
    Goods("knife", 0, 50, 8),
    Goods("paint", PAINT, 5, MOST_PAINT),
)
# A dealer's own character type overrules the script.
_BY_CHARACTER = {426 + five * 5 + each: kind for five, kind in enumerate((0, 2, 1)) for each in range(5)}
_KNIVES = ("dyn_swhbld_super", "knife")  # the disc's, and the built-in one
_CREW_METRES = 10.0
_MOST_MONEY = 999
_FIGHT_MS, _FLIGHT_MS, _FLIGHT_METRES = 15_000, 12_000, 60.0


@dataclass
class Stall:
    goods: Goods
    runs: bool  # when he is hit
    cheats: bool
    sold: int = 0


class Dealers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.stalls: dict[int, Stall] = {}  # by handle
        self.dice = random.Random(int(stage.world.seed))
        stage.happenings.listen(Happening.COMMANDED, self._sell, Command.ACTION)
        stage.happenings.listen(Happening.KNOCKED_OUT, lambda heard: self._close(heard.subject))
        stage.happenings.listen(Happening.HIT, self._answer)
        stage.happenings.listen(Happening.SEIZED, self._answer)
        stage.on_forget(self._close)

    def _close(self, dealer: int) -> None:
        if self.stalls.pop(dealer, None):
            self._stage.part(Triggers).set_prompt(dealer, None)

    def _sell(self, heard: Heard) -> None:
        stage = self._stage
        buyer, here = stage.handles.human(heard.subject), position_of(stage, heard.subject)
        for handle, stall in list(self.stalls.items()):
            dealer, there = stage.handles.human(handle), position_of(stage, handle)
            if buyer is not None and dealer is not None and here and there and math.dist(here, there) <= REACH:
                self._trade(stall, dealer, buyer)
                return

    def _trade(self, stall: Stall, dealer: int, buyer: int) -> None:
        stage, goods, humans = self._stage, stall.goods, self._stage.world.humans
        player = int(humans[buyer].player) + 1
        had = inventory.count(stage, goods.item, player) if goods.item else stall.sold
        taker = buyer if goods.item else self._unarmed_near(buyer)
        if inventory.money(stage, player) < goods.price or had >= goods.most or taker is None:
            return
        humans[dealer].money = min(int(humans[dealer].money) + goods.price, _MOST_MONEY)
        if stall.cheats:
            self._close(stage.handles.of(dealer))
            self._run_off(dealer, buyer)
            stage.simulation.play(dealer, Anim.PUSH)
        elif goods.item:
            inventory.give(stage, goods.item, 1, player)
        else:
            self._arm(taker)
        stall.sold += 1
        inventory.take_money(stage, goods.price, player)

    def _arm(self, human: int) -> None:
        self._stage.simulation.drop_thing(human)
        known = self._stage.simulation.tables.objects
        place_in_hand(self._stage, HumanId(human), next((name for name in _KNIVES if name in known), None))

    def _unarmed_near(self, buyer: int) -> int | None:
        """The nearest of the buyer's gang who is free and has no knife, himself last."""
        stage, humans = self._stage, self._stage.world.humans
        gang = int(humans[buyer].gang)

        def distance(human: int) -> float:
            return math.dist(*((float(body.x), float(body.y)) for body in (humans[human], humans[buyer])))

        def wants_one(human: int) -> bool:
            held = int(humans[human].held)
            has_one = (
                held != NOBODY and stage.simulation.object_names[stage.world.things[held - MAX_HUMANS].type] in _KNIVES
            )
            return humans[human].state == State.FREE.value and not has_one and distance(human) <= _CREW_METRES

        return min(
            filter(wants_one, [buyer] if gang == LONE else stage.part(Cast).humans(gang)),
            key=lambda human: (human == buyer, distance(human)),
            default=None,
        )

    def _answer(self, heard: Heard) -> None:
        """One who has been set upon never sells again."""
        stage, stall = self._stage, self.stalls.get(heard.subject)
        dealer, attacker = stage.handles.human(heard.subject), stage.handles.human(heard.other)
        if stall is None or dealer is None or attacker is None:
            return
        director = stage.part(Director)
        if stage.world.humans[attacker].player == NOBODY and director.minds.minds[attacker].type == BrainType.GANG:
            return
        self._close(heard.subject)
        self._run_off(dealer, attacker)
        if not stall.runs:
            self._arm(dealer)
            director.minds.minds[dealer].fights = 1
            director.send(dealer, Errand(Aim.FIGHT, attacker, ticks=ticks_in(_FIGHT_MS)))

    def _run_off(self, dealer: int, threat: int) -> None:
        stage, director = self._stage, self._stage.part(Director)
        flight = Errand(Aim.AVOID, threat, radius=_FLIGHT_METRES, pace=SPRINT, ticks=ticks_in(_FLIGHT_MS))

        def leave(_achieved: bool) -> None:
            body = stage.world.humans[dealer]
            if is_on_screen(stage.world, stage.simulation.mesh, float(body.x), float(body.y), float(body.z)):
                director.send(
                    dealer, replace(flight, entity=threat if stage.world.humans[threat].generation else NOBODY), leave
                )
            else:
                stage.part(Cast).remove(dealer)

        director.minds.flush(dealer)
        director.send(dealer, flight, leave)


@native("GoalDealer")
def deal(stage: Stage, human: HumanId, kind: int, _range: float, run_chance: int, dirty_chance: int) -> None:
    """Keeps to his spot and sells a player who presses triangle flash for $20 (type 0), a knife for $50 (type 1) or
    paint for $5 (type 2). By the last chance in 100 he takes the money and runs. When he is hit he runs by the first
    chance, and otherwise fights with a knife first. One who runs leaves the level once no player sees him."""
    handle, dealers = stage.handles.of(human), stage.part(Dealers)
    stage.part(Director).send(human, Errand(Aim.HOLD, radius=1.0, pace=JOG))
    kind = _BY_CHARACTER.get(int(stage.world.humans[human].character), kind)
    if 0 <= kind < len(_BY_DEALER_TYPE):
        goods, rolls = (
            _BY_DEALER_TYPE[kind],
            (dealers.dice.randrange(100) < odds for odds in (run_chance, dirty_chance)),
        )
        dealers.stalls[handle] = Stall(goods, *rolls)
        stage.part(Triggers).set_prompt(handle, f"{{triangle}} Buy {goods.name}, ${goods.price}")
