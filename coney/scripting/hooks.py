"""The functions that modes and mods have given to `Coney.On`."""

from typing import TYPE_CHECKING, Any

from coney.errors import ConeyError
from coney.scripting.lua.prototype import short_name
from coney.scripting.lua.translator.unit import unit_of
from coney.scripting.lua.values import Value, is_function

if TYPE_CHECKING:
    from coney.scripting.stage import Stage

EVENTS = ("startup", "level", "tick", "join", "leave", "hit", "knockout", "result")
_MOST_EACH = 256


class Hooks:
    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self.functions: dict[str, list[tuple[Value, str]]] = {event: [] for event in EVENTS}

    def add(self, event: str | None, function: Value) -> None:
        if event not in self.functions:
            raise ConeyError(f"there is no event {event!r}; choose from {', '.join(EVENTS)}")
        if not is_function(function):
            raise ConeyError("the second argument must be a function")
        if len(self.functions[event]) >= _MOST_EACH:
            raise ConeyError(f"more than {_MOST_EACH} functions are waiting for {event!r}")
        source = short_name(unit.prototype.source) if (unit := unit_of(function)) else "a mod"
        self.functions[event] = [*self.functions[event], (function, source)]

    def fire(self, event: str, *arguments: Any) -> None:
        for function, source in self.functions[event]:
            self._stage.scheduler.call_function(function, f"on {event}", *arguments, blame=source)

    def values(self) -> list[Value]:
        return [function for functions in self.functions.values() for function, _ in functions]
