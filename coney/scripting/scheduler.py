"""The only way into a script. An error ends that one call, is shown once, and stops nothing else."""

import heapq
import re
from collections import deque
from collections.abc import Callable
from itertools import count
from typing import TYPE_CHECKING, Any

from coney.errors import ConeyError
from coney.scripting.lua.errors import BudgetError, LuaError
from coney.scripting.lua.values import Table, Value, from_unicode, is_function

if TYPE_CHECKING:
    from coney.scripting.stage import Stage

MOST_WAITING = 4096
_SEPARATOR = re.compile("[.:]")


class Scheduler:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self.update_function: str | None = None
        self.start_function: str | None = None
        self._due: list[tuple[int, int, str, tuple[Any, ...]]] = []
        self._order = count()
        self._soon: deque[Callable[[], object]] = deque()
        self._depth = 0
        self._overran: set[Value] = set()

    def call(self, name: str | None, *arguments: Any) -> Value:
        """Call the function that now has this name, such as `Menu.onStart`, if there is one. Returns its first result.

        The arguments are Python's: numbers, bools, text, None, lists and dicts.
        """
        if not name:
            return None
        function: Value = self._stage.lua.globals
        owner = function
        for part in _SEPARATOR.split(from_unicode(name)):
            owner, function = function, function.pairs.get(part) if isinstance(function, Table) else None
        if not is_function(function):
            return None
        return self.call_function(function, name, *([owner] if ":" in name else []), *arguments)

    def call_function(self, function: Value, label: str, *arguments: Any, blame: str = "") -> Value:
        """`label` names the call in the trace. `blame` is the file to name if the error has no place of its own."""
        if function in self._overran:
            return None
        stage = self._stage
        values = tuple(map(stage.to_lua, arguments))
        if stage.trace:
            stage.trace.call("call", label, values)
        self._depth += 1
        try:
            results = stage.lua.enter(function, *values)
        except LuaError as error:
            if isinstance(error, BudgetError):
                if self._depth > 1:
                    raise
                self._overran.add(function)  # or it would hold up every tick
            self._report(error, blame or (label if isinstance(error, BudgetError) else ""))
            return None
        finally:
            self._depth -= 1
        return results[0] if results else None

    def run_file(self, name: str) -> bool:
        """Run a script's main chunk now. False if there is no such script."""
        catalog = self._stage.session.catalog
        try:
            main = catalog.find(name)
        except LuaError as error:
            self._report(error, "", always=True)
            return True
        if main:
            blame = catalog.file_name(name) if main.lines or name in catalog.mods() else ""
            self.call_function(self._stage.lua.closure(main), f"{name}.lua", blame=blame)
        return main is not None

    def _report(self, error: LuaError, blame: str, always: bool = False) -> None:
        """The disc's scripts, which have no line numbers, have errors that the original ignores too."""
        error.place = error.place or blame
        if self._stage.trace:
            self._stage.trace.error(error.message or "")
        if error.place or always:
            self._stage.session.warn(str(error), key=error.place or str(error))

    def schedule(self, name: str | None, delay_ms: int, *arguments: Any) -> None:
        if name:
            self._check_room()
            heapq.heappush(self._due, (self._stage.time_ms + delay_ms, next(self._order), name, arguments))

    def waiting(self) -> list[tuple[int, str]]:
        """When each scheduled call is due, and its name."""
        return [(due, name) for due, _, name, _ in sorted(self._due)]

    def flush(self, name: str | None) -> None:
        self._due = [entry for entry in self._due if name is not None and entry[2] != name]
        heapq.heapify(self._due)

    def soon(self, action: Callable[[], object]) -> None:
        """Do something once the running script has returned, when files that were asked for arrive."""
        self._check_room()
        self._soon.append(action)

    def _check_room(self) -> None:
        if len(self._due) + len(self._soon) >= MOST_WAITING:
            raise ConeyError(f"more than {MOST_WAITING} calls are waiting")

    def serve_files(self) -> None:
        for _ in range(len(self._soon)):
            self._soon.popleft()()

    def update(self, now_ms: int, frame_ms: int) -> None:
        """The due calls, first come first served, but not those that they schedule; then the update function."""
        if self._due and self._due[0][0] <= now_ms:
            newest = next(self._order)
            while self._due and self._due[0][0] <= now_ms and self._due[0][1] < newest:
                _, _, name, arguments = heapq.heappop(self._due)
                self.call(name, *arguments)
        if self.update_function:
            self.call(self.update_function, frame_ms)
