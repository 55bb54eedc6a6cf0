"""Natives for what a human has on him, which he gives up to a mugger or drops when he is knocked out."""

from coney.scripting.cast import Cast
from coney.scripting.handles import HumanId
from coney.scripting.happenings import Heard
from coney.scripting.natives import inventory
from coney.scripting.natives.table import native
from coney.scripting.natives.things import place_by, place_in_hand
from coney.scripting.stage import Stage
from coney.sim.body import MONEY
from coney.sim.state import Happening

_MOST_DROPPED = 9


class Loot:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.pockets: dict[int, tuple[int, int]] = {}  # by handle: an item and its count
        self.carried: dict[int, str] = {}  # by handle: a type of object
        stage.happenings.listen(Happening.MUGGED, self._hand_over)
        stage.happenings.listen(Happening.KNOCKED_OUT, self._drop)
        stage.on_forget(self._take)

    def _take(self, handle: int) -> tuple[int, int, str]:
        return *self.pockets.pop(handle, (0, 0)), self.carried.pop(handle, "")

    def _hand_over(self, heard: Heard) -> None:
        stage, (item, count, kind) = self._stage, self._take(heard.subject)
        if (mugger := stage.handles.human(heard.other)) is None:
            return
        wielded = kind in stage.simulation.tables.objects and stage.simulation.tables.objects[kind].grip
        if not (wielded and place_in_hand(stage, mugger, kind)):
            place_by(stage, mugger, kind)
        if count and (player := stage.part(Cast).player_of(mugger)) is not None:
            inventory.give(stage, item, count, player + 1)
            stage.part(inventory.Takings).gained(heard.other, item)

    def _drop(self, heard: Heard) -> None:
        stage, (item, count, kind) = self._stage, self._take(heard.subject)
        if (human := stage.handles.human(heard.subject)) is None:
            return
        place_by(stage, human, kind)
        givers = (name for name, each in stage.simulation.tables.objects.items() if each.item == item)
        if count and (giver := next(givers, None)):
            for _ in range(1 if item == MONEY else min(count, _MOST_DROPPED)):
                place_by(stage, human, giver)


@native("HuSetCarriedItem")
def set_carried(stage: Stage, human: HumanId, kind: str | None) -> None:
    """Names the object that a human hands to a mugger or drops when he is knocked out, or `none`."""
    stage.part(Loot).carried[stage.handles.of(human)] = kind or ""


@native("HuPutItemInPocket", partial=True)
def fill_pocket(stage: Stage, human: HumanId, item: int, count: int) -> None:
    """Puts some of an item into a human's pocket, for a mugger to take. Knocked out, he drops it only if it is flash,
    paint or money, and money as one usual pick-up. Item 4 does not give the mugger a knife."""
    stage.part(Loot).pockets[stage.handles.of(human)] = item, max(count, 0) if item > 0 else 0


@native("HuRemoveItemInPocket")
def empty_pocket(stage: Stage, human: HumanId) -> None:
    """Empties a human's pocket."""
    stage.part(Loot).pockets.pop(stage.handles.of(human), None)
