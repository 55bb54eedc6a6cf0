"""Checks and conversions of a library function's arguments, with the reference's messages."""

from typing import Any, NoReturn

from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.values import Table, Value, is_function, to_integer, to_number, to_text, type_name

ABSENT: Any = object()  # the default of every parameter: Lua tells a missing argument from nil


def bad_argument(position: int, function: str, problem: str) -> NoReturn:
    raise LuaError(f"bad argument #{position} to `{function}' ({problem})")


def wrong_type(value: Value, position: int, function: str, wanted: str) -> NoReturn:
    bad_argument(position, function, f"{wanted} expected, got {'no value' if value is ABSENT else type_name(value)}")


def check_any(value: Value, position: int, function: str) -> Value:
    if value is ABSENT:
        bad_argument(position, function, "value expected")
    return value


def check_number(value: Value, position: int, function: str) -> float:
    number = value if type(value) is float else to_number(value)
    return wrong_type(value, position, function, "number") if number is None else number


def check_integer(value: Value, position: int, function: str, default: int | None = None) -> int:
    if type(value) is float and -2e9 < value < 2e9:
        return int(value)
    if value is ABSENT and default is not None:
        return default
    return to_integer(check_number(value, position, function))


def check_text(value: Value, position: int, function: str, default: str | None = None) -> str:
    text = default if value is ABSENT else to_text(value)
    return wrong_type(value, position, function, "string") if text is None else text


def check_table(value: Value, position: int, function: str) -> Table:
    return value if isinstance(value, Table) else wrong_type(value, position, function, "table")


def check_function(value: Value, position: int, function: str) -> Value:
    return value if is_function(value) else wrong_type(value, position, function, "function")
