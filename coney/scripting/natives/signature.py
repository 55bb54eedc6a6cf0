"""A native's signature, and the original's rules for turning a script's values into its arguments."""

import math
import re
import struct
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from coney.scripting.lua.values import Table, Userdata, Value, to_number, to_text, to_unicode

NIL_HANDLE = 2**32 - 1
LONGEST_TEXT = 1000
_LARGEST_FLOAT = 1e30
_SINGLE = struct.Struct("f")
_PARAMETER = re.compile(r"(\w+):([a-z]+)(?:\[(\d+)\])?(?:=([^\s,]+))?")


def _number(value: Value) -> float:
    number = value if type(value) is float else to_number(value) or 0.0
    return 0.0 if math.isnan(number) else max(-_LARGEST_FLOAT, min(number, _LARGEST_FLOAT))


def _float(value: Value) -> float:
    single: float = _SINGLE.unpack(_SINGLE.pack(_number(value)))[0]
    return single


def _int(value: Value) -> int:
    if type(value) is float and -2e9 < value < 2e9:
        return int(value)
    return max(-(2**31), min(int(_number(value)), 2**31 - 1))


def _uint(value: Value) -> int:
    if type(value) is float and 0.0 <= value <= NIL_HANDLE:
        return int(value)
    return max(0, min(int(_number(value)), NIL_HANDLE))


def _string(value: Value) -> str | None:
    text = to_text(value)
    return None if text is None else to_unicode(text[:LONGEST_TEXT])


_CONVERSIONS: dict[str, Callable[[Value], Any]] = {
    "num": _number,
    "float": _float,
    "int": _int,
    "uint": _uint,
    "handle": _uint,
    "bool": lambda value: _number(value) != 0.0,
    "string": _string,
    "userdata": lambda value: value.content if isinstance(value, Userdata) else None,
    "value": lambda value: value,  # only Coney's own natives take a value as it is
}


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: str
    length: int = 0  # above 0 it is a table of that many
    default: float | None = None  # for an argument that is left out, which nil is not

    def converter(self) -> Callable[[Value], Any]:
        convert = _CONVERSIONS[self.kind]
        if not self.length:
            return convert
        keys = [index + 1.0 for index in range(self.length)]
        return lambda table: [convert(table.pairs.get(key) if isinstance(table, Table) else None) for key in keys]


def parse_form(text: str) -> tuple[Parameter, ...]:
    """Parameters written as `name:type`, `name:type[length]` or `name:type=default`."""
    parameters = []
    for name, kind, length, written in _PARAMETER.findall(text):
        default = float({"true": "1", "false": "0"}.get(written, written)) if written else None
        if default == -1.0 and kind in ("uint", "handle"):
            default = float(NIL_HANDLE)
        parameters.append(Parameter(name, kind, int(length or 0), default))
    return tuple(parameters)


def fits(form: tuple[Parameter, ...], values: tuple[Value, ...]) -> bool:
    """The test by which a native with two forms takes its first."""

    def is_kind(parameter: Parameter, value: Value) -> bool:
        if parameter.length:
            return isinstance(value, Table)
        if parameter.kind == "string":
            return value is None or type(value) is str
        return to_number(value) is not None or (parameter.kind == "bool" and value is None)

    return len(values) <= len(form) and all(map(is_kind, form, values))
