"""Natives for what players carry: 1 flash, 2 money, 3 paint, 5 cuffs, and other items that only scripts count."""

from collections import Counter

from coney.scripting.cast import Cast
from coney.scripting.handles import GangId, HumanId
from coney.scripting.happenings import Heard
from coney.scripting.natives.callbacks import Callbacks
from coney.scripting.natives.humans import player_index
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.body import FLASH, MONEY, PAINT
from coney.sim.limits import NOBODY
from coney.sim.state import Happening

CUFFS, KEYS = 5, 6
_ITEMS = 23
_FIELDS = {FLASH: "flashes", MONEY: "money", PAINT: "paint", CUFFS: "cuffs"}
_MOST, _MOST_MONEY = 9, 9999


class Pockets(Counter[tuple[int, int]]):
    """By player and item."""


def _within_limit(item: int, count: int) -> int:
    return max(0, min(count, _MOST if item in (FLASH, PAINT, CUFFS, KEYS) else _MOST_MONEY))


@native("InvNumberOf")
def count(stage: Stage, item: int, player: int) -> int:
    """How many of an item a player has."""
    if item not in _FIELDS:
        return stage.session.kept(Pockets)[player, item]
    human = stage.part(Cast).human_of(player_index(player))
    return 0 if human is None else int(stage.world.humans[_FIELDS[item]][human])


def _set(stage: Stage, item: int, number: int, player: int) -> None:
    if item in _FIELDS:
        if (human := stage.part(Cast).human_of(player_index(player))) is not None:
            stage.world.humans[_FIELDS[item]][human] = _within_limit(item, number)
    elif 0 <= item < _ITEMS and player_index(player) != NOBODY:
        stage.session.kept(Pockets)[player, item] = _within_limit(item, number)


@native("InvGiveItem")
def give(stage: Stage, item: int, number: int, player: int) -> None:
    """Gives a player some of an item, or takes some away."""
    _set(stage, item, count(stage, item, player) + number, player)
    if item == MONEY:
        stage.part(Callbacks).call("money", player - 1, number)


@native("HuGiveCuffs")
def give_cuffs(stage: Stage, human: HumanId, count: int) -> None:
    """Gives a human handcuffs, which R1 puts on a man whom he has mounted."""
    body = stage.world.humans[human]
    body.cuffs = _within_limit(CUFFS, int(body.cuffs) + count)


@native("InvPlayerHasItem")
def has(stage: Stage, item: int, player: int) -> bool:
    """Whether a player has any of an item."""
    return count(stage, item, player) > 0


@native("GiveMoney")
def give_money(stage: Stage, dollars: int, player: int) -> None:
    """Gives a player money."""
    give(stage, MONEY, dollars, player)


@native("TakeMoney")
def take_money(stage: Stage, dollars: int, player: int) -> None:
    """Takes money from a player."""
    give(stage, MONEY, -dollars, player)


@native("InvGetMoney")
def money(stage: Stage, player: int) -> int:
    """A player's money."""
    return count(stage, MONEY, player)


@native("InvSetMoney")
def set_money(stage: Stage, dollars: int, player: int) -> None:
    """Sets a player's money."""
    _set(stage, MONEY, dollars, player)


@native("InvGiveRevive")
def give_flash(stage: Stage, number: int, player: int) -> None:
    """Gives a player flash, which heals."""
    give(stage, FLASH, number, player)


@native("InvNumberRevives")
def flashes(stage: Stage, player: int) -> int:
    """How much flash a player has."""
    return count(stage, FLASH, player)


@native("InvSetSpraycanCharges")
def set_paint(stage: Stage, number: int, player: int) -> None:
    """Sets how much paint a player has."""
    _set(stage, PAINT, number, player)


@native("InvGetSpraycanCharges")
def paint(stage: Stage, player: int) -> int:
    """How much paint a player has."""
    return count(stage, PAINT, player)


@native("InvGiveSkeletonKey")
def give_keys(stage: Stage, number: int, player: int) -> None:
    """Gives a player keys."""
    give(stage, KEYS, number, player)


@native("InvNumberSkeletonKeys")
def keys(stage: Stage, player: int) -> int:
    """How many keys a player has."""
    return count(stage, KEYS, player)


@native("HuSetMoney")
def set_human_money(stage: Stage, human: HumanId, dollars: int) -> None:
    """Sets the money that a human carries, which a mugger takes."""
    stage.world.humans[human].money = _within_limit(MONEY, dollars)


@native("HuGetMoney")
def human_money(stage: Stage, human: HumanId) -> int:
    """The money that a human carries."""
    return stage.world.humans[human].money


@native("GangSetMoney")
def set_gang_money(stage: Stage, gang: GangId, dollars: int) -> None:
    """`HuSetMoney` for each present member of a gang."""
    for human in stage.part(Cast).humans(gang):
        set_human_money(stage, HumanId(human), dollars)


class Takings:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        stage.happenings.listen(Happening.MUGGED, self._mugged)
        stage.happenings.listen(Happening.PICKED_UP, lambda heard: self.gained(heard.subject, heard.value))

    def gained(self, handle: int, item: int) -> None:
        stage, human = self._stage, self._stage.handles.human(handle)
        if item and human is not None and (player := stage.part(Cast).player_of(human)) is not None:
            stage.part(Callbacks).call("item", item)
            stage.part(Callbacks).call("player's item", player, item)

    def _mugged(self, heard: Heard) -> None:
        stage = self._stage
        human = stage.handles.human(heard.other)
        if human is not None and (player := stage.part(Cast).player_of(human)) is not None:
            stage.part(Callbacks).call("money", player, heard.value)
            self.gained(heard.other, MONEY)


@native("CfgInventoryCallback")
def set_item_callback(stage: Stage, callback: str | None) -> None:
    """Names the function that gets the item whenever a player picks one up, or takes money in a mugging."""
    stage.part(Takings)
    stage.part(Callbacks).named["item"] = callback


@native("CfgHuInventoryCallback")
def set_player_item_callback(stage: Stage, callback: str | None) -> None:
    """As `CfgInventoryCallback`, but the function first gets the player, counted from 0."""
    stage.part(Takings)
    stage.part(Callbacks).named["player's item"] = callback


@native("CfgMoneyCallback", partial=True)
def set_money_callback(stage: Stage, callback: str | None) -> None:
    """Names the function that gets a player, counted from 0, and the change that a script or a mugging has made to
    his money. Money that he picks up is not reported."""
    stage.part(Takings)
    stage.part(Callbacks).named["money"] = callback
