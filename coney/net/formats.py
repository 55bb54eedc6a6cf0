"""Derives a construct declaration from a type's annotations, so that a dataclass is its own wire format.

Building is lenient, because scripts fill some of these values. Parsing is strict, because a stranger sent the bytes.
"""

import dataclasses
import functools
import math
import struct
import types
import typing
from collections.abc import Callable, Mapping, Sequence
from enum import IntEnum
from typing import Annotated, Any

import construct as c

from coney.errors import ConeyError

_MOST_TEXT_BYTES = 0xFFFF
_INT_LIMIT = 1 << 31
_MOST_REMEMBERED = 512


class MalformedError(Exception):
    """The other end's bytes break the protocol."""


def _adapt(inner: Any, decode: Callable[[Any], Any], encode: Callable[[Any], Any]) -> Any:
    return c.ExprAdapter(inner, lambda value, _context: decode(value), lambda value, _context: encode(value))


def _finite(number: float) -> float:
    if not math.isfinite(number):
        raise ValueError("a number that is not finite")
    return number


def _tame(number: float) -> float:
    return number if math.isfinite(number) else 0


def _text_bytes(text: str) -> bytes:
    return text[: _MOST_TEXT_BYTES // 4].encode(errors="replace")


def _whole(number: float) -> int:
    return max(-_INT_LIMIT, min(int(_tame(number)), _INT_LIMIT - 1))


_BYTES = c.Prefixed(c.Int16ul, c.GreedyBytes)
_PLAIN = {
    bool: _adapt(c.OneOf(c.Int8ul, (0, 1)), bool, lambda flag: int(bool(flag))),
    int: _adapt(c.Int32sl, int, _whole),
    float: _adapt(c.Float64l, _finite, _tame),
    bytes: _BYTES,
    str: _adapt(_BYTES, bytes.decode, _text_bytes),
    types.NoneType: c.Pass,
}


# Read in one call: a level's damage tables hold thousands of numbers, and construct is slow over each.
_INT_PAIR = struct.Struct("<2i")
_INT_PAIRS = _adapt(
    c.FocusedSeq(
        "pairs",
        size=c.Rebuild(c.Int16ul, lambda this: len(this.pairs) // _INT_PAIR.size),
        pairs=c.Bytes(c.this.size * _INT_PAIR.size),
    ),
    lambda data: dict(_INT_PAIR.iter_unpack(data)),
    lambda mapping: b"".join(_INT_PAIR.pack(*map(_whole, pair)) for pair in mapping.items()),
)


def one_of(kinds: Sequence[Any]) -> Any:
    """A byte that says which of these types follows."""
    numbers = {typing.get_origin(kind) or kind: number for number, kind in enumerate(kinds)}
    # In `X | None`, whatever is not None is an X, even an int where a float was declared.
    otherwise = next(number for kind, number in numbers.items() if kind is not types.NoneType)
    body = c.Switch(c.this.kind, dict(enumerate(map(format_of, kinds))), default=c.Error)
    return _adapt(
        c.Struct(kind=c.Int8ul, body=body),
        lambda parsed: parsed.body,
        lambda value: {"kind": numbers.get(type(value), otherwise), "body": value},
    )


@functools.cache
def format_of(kind: Any) -> Any:
    origin, members = typing.get_origin(kind), typing.get_args(kind)
    if origin is Annotated:
        declared = kind.__metadata__[0]
        return declared if isinstance(declared, c.Construct) else format_of(members[0])
    if origin in (typing.Union, types.UnionType):
        return one_of(members)
    if origin is tuple and members[-1] is not Ellipsis:
        return _adapt(c.Sequence(*map(format_of, members)), tuple, list)
    if origin in (tuple, list):
        return _adapt(c.PrefixedArray(c.Int16ul, format_of(members[0])), origin, list)
    if origin in (dict, Mapping) and members == (int, int):
        return _INT_PAIRS
    if origin in (dict, Mapping):
        pairs = c.PrefixedArray(c.Int16ul, c.Sequence(*map(format_of, members)))
        return _adapt(pairs, dict, lambda mapping: list(mapping.items()))
    if kind in _PLAIN:
        return _PLAIN[kind]
    if issubclass(kind, IntEnum):
        return _adapt(c.Int32sl, kind, int)
    hints = typing.get_type_hints(kind, include_extras=True)
    names = [field.name for field in dataclasses.fields(kind)]
    fields = c.Sequence(*(format_of(hints[name]) for name in names))
    return _adapt(fields, lambda values: kind(*values), lambda value: [getattr(value, name) for name in names])


class Remembered(c.Subconstruct):  # type: ignore[misc]
    """For hashable values that are sent again and again: each joiner is told of every card and every player."""

    def __init__(self, kind: Any) -> None:
        super().__init__(format_of(kind))
        self._bytes_of = functools.lru_cache(_MOST_REMEMBERED)(self.subcon.build)

    def _build(self, value: Any, stream: Any, _context: Any, _path: str) -> Any:
        stream.write(self._bytes_of(value))
        return value


def parse_whole(declaration: Any, data: bytes) -> Any:
    try:
        return c.FocusedSeq("value", "value" / declaration, c.Terminated).parse(data)
    except (c.ConstructError, ValueError, ConeyError) as error:
        raise MalformedError(f"a malformed message ({type(error).__name__})") from None
