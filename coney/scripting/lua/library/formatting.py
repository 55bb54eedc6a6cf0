"""`format`, which is C's `sprintf` with a few changes."""

import math
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NoReturn

from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.library.arguments import ABSENT, check_integer, check_number, check_text
from coney.scripting.lua.values import Value

_ITEM = re.compile(r"%(?:%|(?:(\d)\$)?([-+ #0]*)(\d*)(\.?)(\d*)(.?))", re.DOTALL | re.ASCII)
_QUOTED = str.maketrans({'"': '\\"', "\\": "\\\\", "\n": "\\\n", "\0": "\\000"})
_LONGEST_ITEM = 18
_LONGEST_REMEMBERED = 1000

Converter = Callable[[Value, int], str]
Plan = tuple[tuple[tuple[str, int, Converter], ...], str]


def format_pieces(template: str, values: Sequence[Value]) -> list[str]:
    items, tail = (_remembered_plan if len(template) <= _LONGEST_REMEMBERED else _plan)(template)
    pieces: list[str] = []
    for before, index, convert in items:
        pieces += before, convert(values[index] if 0 <= index < len(values) else ABSENT, index + 2)
    pieces.append(tail)
    return pieces


def _plan(template: str) -> Plan:
    """For each item, the text before it, the argument that it takes and how to write that; then the closing text."""
    items = []
    before, at, index = "", 0, -1
    for item in _ITEM.finditer(template):
        before, at = before + template[at : item.start()], item.end()
        if item[0] == "%%":
            before += "%"
            continue
        index = int(item[1]) - 1 if item[1] else index + 1
        items.append((before, index, _converter(*item.groups()[1:])))
        before = ""
    return tuple(items), before + template[at:]


_remembered_plan = lru_cache(maxsize=256)(_plan)


def _converter(flags: str, width: str, point: str, digits: str, letter: str) -> Converter:
    if len(width) > 2 or len(digits) > 2 or len(flags + width + point + digits) >= _LONGEST_ITEM:
        return _refusal("invalid format (width or precision too long)")
    padded = f"%{'-' * ('-' in flags)}{width}s"
    if letter == "s":
        return _string_converter(padded, int(digits or 0) if point else None)
    if letter == "q":
        return lambda value, position: f'"{check_text(value, position, "format").translate(_QUOTED)}"'
    if letter == "c":
        return lambda value, position: (padded % chr(check_integer(value, position, "format") & 255)).partition("\0")[0]
    if letter and letter in "eEfgG":
        return _float_converter(f"%{flags}{width}{point}{digits}{letter}")
    if letter and letter in "di" and not point:
        whole = f"%{flags}{width}d"
        return lambda value, position: (
            whole % (value if type(value) is float and -2e9 < value < 2e9 else check_integer(value, position, "format"))
        )
    if letter and letter in "diouxX":
        return _integer_converter(flags, int(width or 0), int(digits or 0) if point else None, letter)
    return _refusal("invalid option in `format'")


def _refusal(message: str) -> Converter:
    def refuse(value: Value, position: int) -> NoReturn:
        raise LuaError(message)

    return refuse


def _string_converter(padded: str, precision: int | None) -> Converter:
    def convert(value: Value, position: int) -> str:
        text = value if type(value) is str else check_text(value, position, "format")
        if precision is None and len(text) >= 100:
            return text  # the reference copies a long string whole, zero bytes and all
        return padded % text[:precision].partition("\0")[0]

    return convert


def _float_converter(item: str) -> Converter:
    unpadded = re.sub(r"^(%[-+ #0]*)", lambda flags: flags[0].replace("0", ""), item)

    def convert(value: Value, position: int) -> str:
        number = value if type(value) is float else check_number(value, position, "format")
        return (item if math.isfinite(number) else unpadded) % number

    return convert


def _integer_converter(flags: str, width: int, precision: int | None, letter: str) -> Converter:
    def convert(value: Value, position: int) -> str:
        if letter in "di":
            number = check_integer(value, position, "format")
            prefix = "-" if number < 0 else "+" if "+" in flags else " " * (" " in flags)
        else:
            real = check_number(value, position, "format")
            number = int(real) % 2**32 if abs(real) < 2.0**63 else 0
            prefix = "0" + letter if "#" in flags and letter in "xX" and number else ""
        digits = format(abs(number), letter if letter in "oxX" else "d") if number or precision != 0 else ""
        digits = digits.zfill(precision or 0)
        if letter == "o" and "#" in flags and not digits.startswith("0"):
            digits = "0" + digits
        if "-" in flags:
            return (prefix + digits).ljust(width)
        if "0" in flags and precision is None:
            return prefix + digits.zfill(width - len(prefix))
        return (prefix + digits).rjust(width)

    return convert
