"""The native that makes a human sell things to players."""

import math
from typing import NamedTuple

from coney.scripting.director import Director
from coney.scripting.handles import HumanId
from coney.scripting.happenings import Heard
from coney.scripting.natives import inventory
from coney.scripting.natives.table import native
from coney.scripting.places import position_of
from coney.scripting.stage import Stage
from coney.scripting.triggers import REACH, Triggers
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import Aim
from coney.sim.ai.walkers import JOG
from coney.sim.inputs import Command
from coney.sim.state import Happening


class Goods(NamedTuple):
    name: str
    item: int
    price: int
    most: int  # that a buyer may carry


_FLASH, _PAINT = Goods("flash", inventory.FLASH, 20, 3), Goods("paint", inventory.PAINT, 5, 9)
_BY_DEALER_TYPE = {0: _FLASH, 2: _PAINT}
# A dealer's own character type overrules the script.
_BY_CHARACTER = {426 + five * 5 + each: kind for five, kind in enumerate((0, 2, 1)) for each in range(5)}


class Dealers:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.goods: dict[int, Goods] = {}  # by handle
        stage.happenings.listen(Happening.COMMANDED, self._sell, Command.ACTION)
        stage.happenings.listen(Happening.KNOCKED_OUT, lambda heard: self._close(heard.subject))
        stage.on_forget(self._close)

    def _close(self, dealer: int) -> None:
        if self.goods.pop(dealer, None):
            self._stage.part(Triggers).set_prompt(dealer, None)

    def _sell(self, heard: Heard) -> None:
        stage = self._stage
        buyer, here = stage.handles.human(heard.subject), position_of(stage, heard.subject)
        if buyer is None or here is None:
            return
        player = int(stage.world.humans[buyer].player) + 1
        for dealer, goods in list(self.goods.items()):
            there = position_of(stage, dealer)
            can_buy = inventory.money(stage, player) >= goods.price
            can_carry = inventory.count(stage, goods.item, player) < goods.most
            if there and math.dist(here, there) <= REACH and can_buy and can_carry:
                inventory.give(stage, goods.item, 1, player)
                inventory.take_money(stage, goods.price, player)


@native("GoalDealer", partial=True)
def deal(stage: Stage, human: HumanId, kind: int) -> None:
    """Keeps to his spot and sells a player who presses triangle flash for $20 (type 0) or paint for $5 (type 2).

    He sells no weapons (type 1), and never cheats or runs.
    """
    handle, director = stage.handles.of(human), stage.part(Director)
    director.send(human, Errand(Aim.HOLD, radius=1.0, pace=JOG))
    if goods := _BY_DEALER_TYPE.get(_BY_CHARACTER.get(int(stage.world.humans[human].character), kind)):
        stage.part(Dealers).goods[handle] = goods
        stage.part(Triggers).set_prompt(handle, f"{{triangle}} Buy {goods.name}, ${goods.price}")
