"""Compiled chunks, in the game's layout: little-endian, with 4-byte integers and 8-byte numbers.

Read with `struct` rather than construct, whose import alone takes longer than most scripts run.
"""

import struct
from typing import Any

from coney.scripting.lua.errors import ChunkError
from coney.scripting.lua.prototype import (
    JUMPS,
    MAX_SIGNED,
    SIGNED,
    STRIPPED,
    TWO_OPERANDS,
    Instruction,
    Local,
    Op,
    Prototype,
)
from coney.scripting.lua.verify import verify

SIGNATURE = b"\x1bLua"
MAX_NESTING = 100
_VERSION = b"\x40"
_SIZES = bytes.fromhex("01 04 04 04 20 06 09 08")
_TEST_NUMBER = 3.14159265358979323846e8
_END_OF_LINES = 2**31 - 3
_OPS = tuple(Op)


def load(data: bytes) -> Prototype:
    """The main function of a chunk, verified."""
    reader = _Reader(data)
    if reader.take(4) != SIGNATURE:
        raise ChunkError("this is not a compiled Lua chunk")
    if (version := reader.take(1)) != _VERSION:
        raise ChunkError(f"this chunk is for Lua {'.'.join(version.hex())}; Coney runs Lua 4.0")
    if reader.take(len(_SIZES)) != _SIZES or not abs(reader.unpack("d")[0] - _TEST_NUMBER) < 1:
        raise ChunkError("this chunk was compiled for another kind of machine; use `coney-tools lua compile`")
    main = reader.function(0)
    if reader.offset != len(data):
        raise ChunkError("damaged chunk: there is data after its end")
    verify(main)
    return main


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data = data
        self.offset = 0

    def take(self, size: int) -> bytes:
        if size > len(self.data) - self.offset:
            raise ChunkError("damaged chunk: it ends too soon")
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def unpack(self, code: str, count: int = 1) -> tuple[Any, ...]:
        return struct.unpack(f"<{count}{code}", self.take(count * struct.calcsize(f"<{code}")))

    def integer(self) -> int:
        return int.from_bytes(self.take(4), "little")

    def string(self) -> str:
        return self.take(self.integer())[:-1].decode("latin-1")

    def function(self, depth: int) -> Prototype:
        if depth > MAX_NESTING:
            raise ChunkError(f"this chunk nests functions more than {MAX_NESTING} deep")
        function = Prototype(self.string(), self.integer(), self.integer(), self.take(1) != b"\0", self.integer())
        function.locals = [Local(self.string(), self.integer(), self.integer()) for _ in range(self.integer())]
        line_marks = self.unpack("i", self.integer())
        function.strings = [self.string() for _ in range(self.integer())]
        function.numbers = list(self.unpack("d", self.integer()))
        function.functions = [self.function(depth + 1) for _ in range(self.integer())]
        function.code = [_decode(word, pc) for pc, word in enumerate(self.unpack("I", self.integer()))]
        function.lines = _lines_from(line_marks, len(function.code))
        return function


def _decode(word: int, pc: int) -> Instruction:
    if word & 63 >= len(_OPS):
        raise ChunkError(f"damaged chunk: there is no instruction number {word & 63}")
    op = _OPS[word & 63]
    if op in TWO_OPERANDS:
        return Instruction(op, word >> 15, word >> 6 & 511)
    if op in SIGNED:
        return Instruction(op, (word >> 6) - MAX_SIGNED + (pc + 1 if op in JUMPS else 0))
    return Instruction(op, word >> 6)


def _encode(instruction: Instruction, pc: int) -> int:
    op, a, b = instruction
    if op in TWO_OPERANDS:
        return op | b << 6 | a << 15
    if op in SIGNED:
        a += MAX_SIGNED - (pc + 1 if op in JUMPS else 0)
    return op | a << 6


def _lines_from(marks: tuple[int, ...], count: int) -> list[int]:
    """A negative mark skips lines. Any other gives the first instruction of the next line."""
    lines: list[int] = []
    line = skipped = 0
    for mark in marks:
        if mark < 0:
            skipped -= mark
        else:
            lines += [line] * (min(mark, count) - len(lines))
            line, skipped = min(line + skipped + 1, _END_OF_LINES), 0
    return lines if len(lines) == count else []


def _marks_from(lines: list[int]) -> list[int]:
    marks: list[int] = []
    last = 0
    for pc, line in enumerate(lines):
        if line > last:
            marks += [last + 1 - line, pc] if line > last + 1 else [pc]
            last = line
    return [*marks, _END_OF_LINES]


def dump(main: Prototype, strip: bool = False) -> bytes:
    """The chunk for a main function. `strip` leaves out its name, its locals' names and its line numbers."""
    return SIGNATURE + _VERSION + _SIZES + struct.pack("<d", _TEST_NUMBER) + _dump_function(main, strip)


def _dump_function(function: Prototype, strip: bool) -> bytes:
    def string(text: str) -> bytes:
        return struct.pack("<I", len(text) + 1) + text.encode("latin-1") + b"\0"

    def records(items: list[bytes]) -> bytes:
        return struct.pack("<I", len(items)) + b"".join(items)

    def numbers(code: str, items: list[Any]) -> bytes:
        return struct.pack(f"<I{len(items)}{code}", len(items), *items)

    names = [] if strip else function.locals
    return (
        string(STRIPPED if strip else function.source)
        + struct.pack("<II?I", function.line, function.parameters, function.takes_rest, function.slots)
        + records([string(local.name) + struct.pack("<II", local.start, local.end) for local in names])
        + numbers("i", _marks_from(function.lines) if function.lines and not strip else [])
        + records([string(text) for text in function.strings])
        + numbers("d", function.numbers)
        + records([_dump_function(inner, strip) for inner in function.functions])
        + numbers("I", [_encode(instruction, pc) for pc, instruction in enumerate(function.code)])
    )
