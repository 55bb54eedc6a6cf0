"""Lua's values in Python.

nil is None, a number is a float and never an int, and a string is a str with one character for each byte. A function is
a Python function. It returns its only result as itself, and any other number of results as a tuple.
"""

import re
from types import BuiltinFunctionType, FunctionType
from typing import Any, ClassVar

from coney.scripting.lua.order import Layout

Value = Any

USERDATA, NIL, NUMBER, STRING, TABLE, FUNCTION = range(6)
TYPE_NAMES = ("userdata", "nil", "number", "string", "table", "function")
NUMBER_FORMAT = "%.16g"
_BASIC_TAGS = {type(None): NIL, float: NUMBER, str: STRING, FunctionType: FUNCTION, BuiltinFunctionType: FUNCTION}
_NUMERAL = re.compile(r"\s*+[+-]?(?:\d++\.?\d*+|\.\d++)(?:[eE][+-]?\d++)?\s*+", re.ASCII)


class Table:
    """Made by `State.table`. Each tag has a subclass, in which `Events` redirects the views that the tag intercepts."""

    __slots__ = ("pairs", "shape")
    tag: ClassVar[int] = TABLE
    pairs: dict[Value, Value]  # never holds nil: clear a field with `put`
    shape: int | Layout  # its first size, until its order matters

    def put(self, key: Value, value: Value) -> None:
        """Store without tag methods."""
        if value is None:
            self.remove(key)
        else:
            self.pairs[key] = value

    def remove(self, key: Value) -> None:
        shape = self.shape
        (shape if type(shape) is Layout else self.layout()).remove(self.pairs, key)

    def layout(self) -> Layout:
        if isinstance(self.shape, int):
            self.shape = Layout(self.shape)
        return self.shape

    def sequence(self) -> list[Value]:
        """The values at 1, 2, 3... up to the first nil."""
        values: list[Value] = []
        while (value := self.pairs.get(len(values) + 1.0)) is not None:
            values.append(value)
        return values


class Userdata:
    """Something of the host's, which a script can only hold, compare and hand to tag methods."""

    __slots__ = ("content", "tag")

    def __init__(self, content: object = None, tag: int = USERDATA) -> None:
        self.content = content
        self.tag = tag


def tag_of(value: Value) -> int:
    return _BASIC_TAGS.get(type(value)) or value.tag


def type_name(value: Value) -> str:
    return TYPE_NAMES[_BASIC_TAGS.get(type(value)) or (TABLE if isinstance(value, Table) else USERDATA)]


def is_function(value: Value) -> bool:
    return _BASIC_TAGS.get(type(value)) == FUNCTION


def number_text(number: float) -> str:
    return NUMBER_FORMAT % number


def to_number(value: Value) -> float | None:
    if type(value) is float:
        return value
    return float(value) if type(value) is str and _NUMERAL.fullmatch(value) else None


def to_text(value: Value) -> str | None:
    if type(value) is str:
        return value
    return NUMBER_FORMAT % value if type(value) is float else None


def to_integer(number: float) -> int:
    """C's conversion on the reference's processor: toward zero, and the lowest integer for what does not fit."""
    return int(number) if -2147483649.0 < number < 2147483648.0 else -2147483648


def first(results: Value) -> Value:
    if type(results) is tuple:
        return results[0] if results else None
    return results


def spread(results: Value) -> tuple[Value, ...]:
    return results if type(results) is tuple else (results,)


def from_unicode(text: str) -> str:
    """Text as the Lua string of its UTF-8 bytes."""
    return text.encode(errors="replace").decode("latin-1")


def to_unicode(string: str) -> str:
    return string.encode("latin-1").decode(errors="replace")
