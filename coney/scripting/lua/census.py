"""Measures the memory that a state's scripts can reach."""

import sys
from collections.abc import Iterable
from types import FrameType
from typing import Any

from coney.scripting.lua.translator.unit import Unit, unit_of
from coney.scripting.lua.values import Table, Value

_NUMBER_BYTES = 24
_TABLE_BYTES = 64
_CLOSURE_BYTES = 256
_CELL_BYTES = 48


def running_values(namespace: dict[str, Any]) -> list[Value]:
    """The locals and temporaries of the scripts' calls that are under way."""
    values: list[Value] = []
    frame: FrameType | None = sys._getframe()
    while frame:
        if frame.f_globals is namespace:
            values += frame.f_locals.values()
        frame = frame.f_back
    return values


def measure(roots: Iterable[Value]) -> int:
    total = 0
    seen: set[int] = set()
    waiting: list[Iterable[Value]] = [roots]
    while waiting:
        for value in waiting.pop():
            if type(value) is float:
                total += _NUMBER_BYTES
                continue
            if id(value) in seen:
                continue
            seen.add(id(value))
            if type(value) is str:
                total += sys.getsizeof(value)
            elif isinstance(value, Table):
                total += _TABLE_BYTES + sys.getsizeof(value.pairs)
                total += 0 if isinstance(value.shape, int) else value.shape.footprint()
                waiting += value.pairs, value.pairs.values()
            elif type(value) is tuple:
                waiting.append(value)
            elif isinstance(value, Unit):
                total += value.footprint()
                waiting.append(value.inner)
            elif unit_of(value):
                total += _CLOSURE_BYTES + _CELL_BYTES * len(value.__closure__)
                waiting.append([cell.cell_contents for cell in value.__closure__])
    return total
