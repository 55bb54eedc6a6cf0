"""The debug menus' only way to the simulation. Only the host's process has it: no message carries any of this."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Concatenate, ParamSpec, TypeVar, cast

from coney.errors import ConeyError
from coney.net.session import Session

if TYPE_CHECKING:
    from coney.match import Match
    from coney.scripting.stage import Stage

P = ParamSpec("P")
T = TypeVar("T")
HOST_ONLY = "only the host can change the game"
_FRESH_SECONDS = 0.1


class OwnServer:
    def __init__(self, session: Session) -> None:
        self._host = session.host
        self._read: dict[object, tuple[float, Any]] = {}

    def __bool__(self) -> bool:
        return self._host is not None

    def do(self, action: Callable[Concatenate["Stage", P], T], *arguments: P.args, **named: P.kwargs) -> T:
        """Between two ticks."""
        self._read.clear()
        return self._call(lambda stage: action(stage, *arguments, **named))

    def doing(self, action: Callable[["Stage", T], object]) -> Callable[[T], object]:
        """For an item to call with its value."""
        return lambda value: self.do(action, value)

    def read(self, question: Callable[..., T], *arguments: object) -> T:
        """For what is asked on every frame, which should not wait for the server's thread each time."""
        key, now = (question, arguments), time.monotonic()
        if key not in self._read or now - self._read[key][0] > _FRESH_SECONDS:
            self._read = {key: read for key, read in self._read.items() if now - read[0] <= _FRESH_SECONDS}
            self._read[key] = now, self._call(lambda stage: question(stage, *arguments))
        return cast(T, self._read[key][1])

    def _call(self, work: Callable[["Stage"], T]) -> T:
        if self._host is None:
            raise ConeyError(HOST_ONLY)
        return self._host.call(lambda server: work(cast("Match", server.match).stage))
