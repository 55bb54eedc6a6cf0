"""What outlives a level's Lua state."""

import sys
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from coney.errors import printable
from coney.scripting.catalog import Catalog
from coney.sim.ai.difficulty import NORMAL

T = TypeVar("T")
_MOST_WARNINGS = 100


def _to_terminal(line: str) -> None:
    print(line, file=sys.stderr)


@dataclass(frozen=True)
class Terms:
    """What is being played."""

    level: str = ""
    mode: str = ""
    ai: int | None = None
    max_players: int = 1
    gangs: tuple[str, ...] = ()
    versus: bool = True
    difficulty: str = NORMAL
    attended: bool = False  # a player hosts it, and can answer a menu


class Session:
    def __init__(
        self, catalog: Catalog, log: Callable[[str], object] = _to_terminal, terms: Terms | None = None
    ) -> None:
        self.catalog = catalog
        self.terms = terms or Terms()
        self.round = 0  # how many times the level has begun
        self.checkpoint = 1
        self.stubs_called: Counter[str] = Counter()
        self._log = log
        self._warned: set[str] = set()
        self._kept: dict[type, Any] = {}

    def kept(self, kind: type[T]) -> T:
        """The session's one `kind()`, made when it is first asked for."""
        if kind not in self._kept:
            self._kept[kind] = kind()
        kept: T = self._kept[kind]
        return kept

    def carry_over(self, earlier: "Session", but: type) -> None:
        """Take on what the level before has left."""
        self._kept = {kind: kept for kind, kept in earlier._kept.items() if kind is not but}
        self.checkpoint, self.stubs_called = earlier.checkpoint, earlier.stubs_called

    def say(self, text: str) -> None:
        for line in text.split("\n"):
            self._log(printable(line.expandtabs()))

    def warn(self, text: str, key: str) -> None:
        """Say something about a script, once for each key."""
        if key not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(key)
            self.say(f"script error: {text}")
