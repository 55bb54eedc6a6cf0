"""What every format is read with: records declared once with construct, and reads that stay inside the data."""

import contextlib
import struct
from collections.abc import Callable, Iterator
from typing import Any, TypeAlias

import numpy as np
from construct import Array, FormatField, Struct
from numpy.typing import DTypeLike, NDArray

from coney.errors import ConeyError

Data: TypeAlias = bytes | memoryview
Warn: TypeAlias = Callable[[str], None]

_LARGEST_MEASURE = 1e5  # far past any length, colour or time in the game


class FormatError(ConeyError):
    """Bytes that do not hold what they should."""


def require(holds: object, otherwise: str) -> None:
    if not holds:
        raise FormatError(otherwise)


@contextlib.contextmanager
def skipping(what: str, warn: Warn) -> Iterator[None]:
    """Lets a fault cost only `what`, with a warning."""
    try:
        yield
    except FormatError as error:
        warn(f"{what}: {error}")


def about(subject: str, warn: Warn) -> Warn:
    return lambda fault: warn(f"{subject}, {fault}")


def span(data: Data, offset: int, size: int, what: str) -> memoryview:
    if offset < 0 or size < 0 or offset + size > len(data):
        raise FormatError(f"{what} needs {size} bytes at {offset}, of {len(data)}")
    return memoryview(data)[offset : offset + size]


def numbers(data: Data, dtype: DTypeLike, count: int, offset: int, what: str) -> NDArray[Any]:
    return np.frombuffer(span(data, offset, count * np.dtype(dtype).itemsize, what), dtype)


def word(data: Data, offset: int, what: str) -> int:
    return int.from_bytes(span(data, offset, 4, what), "little")


def text(data: Data) -> str:
    """A string up to its NUL. The game takes each byte for a glyph number, which Latin-1 preserves."""
    return bytes(data).partition(b"\0")[0].decode("latin-1")


def measures(values: Any, what: str) -> NDArray[np.float32]:
    """A writable copy of floats, refused if any is not a number or is absurdly large."""
    with np.errstate(invalid="ignore", over="ignore"):
        copy = np.array(values, np.float32, order="C")
        require((np.abs(copy) < _LARGEST_MEASURE).all(), f"{what} has a value out of range")
    return copy


def _dtype(field: Any) -> np.dtype[Any]:
    if isinstance(field, FormatField):
        return np.dtype(str(field.fmtstr).replace("L", "I").replace("l", "i"))  # numpy's long is not four bytes
    if isinstance(field, Array):
        return np.dtype((_dtype(field.subcon), field.count))
    return np.dtype(f"S{field.sizeof()}")


class Layout:
    """A record of fixed size. construct reads a single one, and numpy a table of them by the same declaration."""

    def __init__(self, what: str, *fields: Any) -> None:
        self.what = what
        self.declaration = Struct(*fields)
        self.size = 0
        columns = {}
        for field in fields:
            if field.name:
                columns[field.name] = (_dtype(field.subcon), self.size)
            self.size += field.sizeof()
        formats, offsets = zip(*columns.values(), strict=True)
        self.dtype = np.dtype({"names": list(columns), "formats": formats, "offsets": offsets, "itemsize": self.size})
        is_flat = all(isinstance(getattr(field, "subcon", None), FormatField) for field in fields)
        self._flat = struct.Struct("<" + "".join(field.subcon.fmtstr[1] for field in fields)) if is_flat else None

    def read(self, data: Data, offset: int = 0) -> Any:
        return self.declaration.parse(span(data, offset, self.size, self.what))

    def values(self, data: Data, offset: int = 0) -> tuple[Any, ...]:
        """The named fields in order: several times faster than `read`, for headers that come by the thousand."""
        if self._flat and 0 <= offset <= len(data) - self.size:
            return self._flat.unpack_from(data, offset)
        return tuple(np.frombuffer(span(data, offset, self.size, self.what), self.dtype).item())

    def rows(self, data: Data, count: int, offset: int = 0) -> NDArray[Any]:
        return numbers(data, self.dtype, count, offset, f"{self.what} table")

    def counted_rows(self, data: Data, offset: int = 4) -> NDArray[Any]:
        """A table whose count is the first word. A chunk's size includes padding, so it never gives the count."""
        return self.rows(data, word(data, 0, f"{self.what} count"), offset)
