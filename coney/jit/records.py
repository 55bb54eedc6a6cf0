"""The types that kernels work on. One declaration gives the numpy layout, numba's type and mypy's."""

import functools
import operator
import typing
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Protocol, Self, TypeAlias, TypeVar, cast, overload

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")
Scalar = TypeVar("Scalar", bound=np.generic)

U8: TypeAlias = Annotated[int, np.uint8]
I16: TypeAlias = Annotated[int, np.int16]
I32: TypeAlias = Annotated[int, np.int32]
I64: TypeAlias = Annotated[int, np.int64]
F32: TypeAlias = Annotated[float, np.float32]
F64: TypeAlias = Annotated[float, np.float64]

# C-contiguous arrays of numbers, for a kernel's arguments.
Vector: TypeAlias = np.ndarray[tuple[int], np.dtype[Scalar]]
Matrix: TypeAlias = np.ndarray[tuple[int, int], np.dtype[Scalar]]
Cube: TypeAlias = np.ndarray[tuple[int, int, int], np.dtype[Scalar]]
READ_ONLY = "read only"
ReadOnly: TypeAlias = Annotated[T, READ_ONLY]  # also takes `np.frombuffer` of bytes


class Rows(Protocol[T]):
    """A one-dimensional array of records or numbers. Inside a record it has a length: `Annotated[Rows[I32], 8]`."""

    @overload
    def __getitem__(self, row: int, /) -> T: ...
    @overload
    def __getitem__(self, column: str, /) -> NDArray[Any]: ...
    @overload
    def __getitem__(self, rows: slice | NDArray[Any], /) -> "Rows[T]": ...
    def __setitem__(self, where: Any, value: Any, /) -> None: ...
    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[T]: ...


class Row(np.void):  # type: ignore[misc]
    """A record as Python sees it, with a property for each declared field's name. `np.record` is six times slower."""

    __slots__ = ()


def _field_property(name: str) -> property:
    return property(operator.itemgetter(name), lambda row, value: operator.setitem(row, name, value))


class Record:
    """Declares a numpy record by its annotations. A value in the class body is that field's default."""

    def __init_subclass__(cls) -> None:
        # From Python, such a name would silently give numpy's attribute instead of the field.
        if taken := [name for name in cls.__annotations__ if hasattr(np.void, name) or hasattr(Record, name)]:
            raise TypeError(f"{cls.__name__} has fields named like numpy's own attributes: {taken}")
        for name in cls.__annotations__:
            setattr(Row, name, _field_property(name))

    @classmethod
    def rows(cls, count: int) -> Rows[Self]:
        made = np.zeros(count, dtype_of(cast(Any, cls)))
        _fill_defaults(made, cls)
        return cast(Rows[Self], made)

    @classmethod
    def new(cls) -> Self:
        return cls.rows(1)[0]


@functools.cache
def fields_of(record: type) -> dict[str, Any]:
    return typing.get_type_hints(record, include_extras=True)


def _element(field: Any) -> tuple[Any, tuple[int, ...]]:
    """A field's element type and its shape."""
    if typing.get_origin(field) is Annotated and typing.get_origin(field.__origin__) is Rows:
        return typing.get_args(field.__origin__)[0], (field.__metadata__[0],)
    return field, ()


def _layout(declared: Any, dtype: Callable[[Any], np.dtype[Any]]) -> list[tuple[str, Any, tuple[int, ...]]]:
    elements = {name: _element(field) for name, field in fields_of(declared).items()}
    return [(name, dtype(element), shape) for name, (element, shape) in elements.items()]


@functools.cache
def _plain_dtype(declared: Any) -> np.dtype[Any]:
    if typing.get_origin(declared) is Annotated:
        return cast(np.dtype[Any], np.dtype(declared.__metadata__[0]))
    return np.dtype(_layout(declared, _plain_dtype), align=True)


@functools.cache
def dtype_of(declared: Any) -> np.dtype[Any]:
    plain = _plain_dtype(declared)
    if plain.fields is None:
        return plain
    # A dtype forgets its alignment when it is given a type, so the offsets come from one that has none.
    layout: Any = {
        "names": plain.names,
        "formats": [(element, shape) for _, element, shape in _layout(declared, dtype_of)],
        "offsets": [field[1] for field in plain.fields.values()],
        "itemsize": plain.itemsize,
    }
    return np.dtype((Row, np.dtype(layout, align=True)))


def _fill_defaults(rows: NDArray[Any], record: type) -> None:
    for name, field in fields_of(record).items():
        element = _element(field)[0]
        if hasattr(record, name):
            rows[name] = getattr(record, name)
        elif isinstance(element, type):
            _fill_defaults(rows[name], element)


def raw_bytes(record: Record) -> NDArray[np.uint8]:
    """A record's own memory: copy it to save the record, and assign to it to restore it."""
    return np.frombuffer(cast(np.void, record).base, np.uint8)  # type: ignore[call-overload,no-any-return]
