"""Message handlers: the names that objects and gangs have given for each kind of message."""

from collections.abc import Callable
from enum import IntEnum
from typing import TYPE_CHECKING, Any

from coney.errors import ConeyError
from coney.scripting.happenings import Heard
from coney.sim.seen import State
from coney.sim.state import Happening

if TYPE_CHECKING:
    from coney.scripting.stage import Stage

MESSAGES = 26
_MOST_OWNERS = 4096


class Message(IntEnum):
    ACTION = 0
    DAMAGED = 1
    REMOVED = 2
    ENTERED = 3
    LEFT = 4
    INSIDE = 5
    VANDALISED = 6
    STOLEN = 7
    REACHED = 8
    SAW_PLAYER = 10
    SPOTTED = 11
    TAGGED = 14
    ATTACKED = 16
    ARRESTED = 17
    DIED = 18
    REVIVED = 19
    CAR_DAMAGED = 25


class Messages:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self._gang_of = stage.world.humans["gang"]
        # By message: the handlers of objects, by handle, and of gangs.
        self.of_objects: list[dict[int, str]] = [{} for _ in range(MESSAGES)]
        self.of_gangs: list[dict[int, str]] = [{} for _ in range(MESSAGES)]
        self._sources: dict[int, list[tuple[Happening, Callable[[Heard], object]]]] = {
            Message.DAMAGED: [(Happening.HIT, self._damaged)],
            Message.ATTACKED: [(kind, self._attacked) for kind in (Happening.HIT, Happening.BLOCKED, Happening.SEIZED)],
            Message.DIED: [(Happening.KNOCKED_OUT, self._died)],
            Message.REVIVED: [(Happening.REVIVED, self._revived)],
            Message.REMOVED: [(Happening.BROKE, self._broke)],
            Message.STOLEN: [(Happening.PICKED_UP, self._stolen)],
        }

    def set(self, owners: list[dict[int, str]], owner: int, message: int, name: str | None) -> None:
        if not 0 <= message < MESSAGES:
            return
        if not name:
            owners[message].pop(owner, None)
        elif len(owners[message]) < _MOST_OWNERS:
            owners[message][owner] = name
        else:
            raise ConeyError(f"more than {_MOST_OWNERS} objects have handlers")
        for happening, listener in self._sources.get(message, ()):
            self._stage.happenings.listen(happening, listener)

    def forget(self, owners: list[dict[int, str]], owner: int) -> None:
        for handlers in owners:
            handlers.pop(owner, None)

    def forget_object(self, handle: int) -> None:
        self.forget(self.of_objects, handle)

    def send(self, handle: int, message: Message, *arguments: Any, count: int | None = None) -> bool:
        """Call the object's handler and then, for a human, his gang's, which also gets `count` if there is one.

        True if a handler consumed the message.
        """
        stage = self._stage
        if stage.is_over:
            return False
        human = stage.handles.human(handle)
        gang_handler = None if human is None else self.of_gangs[message].get(int(self._gang_of[human]))
        consumed = stage.scheduler.call(self.of_objects[message].get(handle), *arguments) is not None
        extra = () if count is None else (count,)
        return stage.scheduler.call(gang_handler, *arguments, *extra) is not None or consumed

    def _damaged(self, heard: Heard) -> None:
        self.send(heard.subject, Message.DAMAGED, heard.subject, heard.other, heard.amount)

    def _attacked(self, heard: Heard) -> None:
        self.send(heard.subject, Message.ATTACKED, heard.subject, heard.other, heard.value)

    def _died(self, heard: Heard) -> None:
        if (human := self._stage.handles.human(heard.subject)) is not None:
            humans = self._stage.world.humans
            mates = (humans["generation"] != 0) & (self._gang_of == self._gang_of[human])
            standing = int((mates & (humans["state"] < State.DYING.value)).sum())
            self.send(heard.subject, Message.DIED, heard.subject, heard.other, count=standing)

    def _revived(self, heard: Heard) -> None:
        self.send(heard.subject, Message.REVIVED, heard.subject, heard.other)

    def _broke(self, heard: Heard) -> None:
        self.send(heard.subject, Message.REMOVED, heard.subject, heard.other)

    def _stolen(self, heard: Heard) -> None:
        self.send(heard.other, Message.STOLEN, heard.other, heard.subject)
