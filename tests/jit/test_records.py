from typing import Annotated

import numba
import numpy as np
import pytest

from coney.jit.kernels import entry, kernel
from coney.jit.records import F64, I16, I32, Record, Rows, dtype_of, raw_bytes


class Wide(Record):
    weight: F64 = 0.5


class Narrow(Record):
    count: I16 = 3


class Mixed(Record):
    first: I16
    wide: Wide
    narrow: Annotated[Rows[Narrow], 3]
    last: I32 = -1


@kernel
def _weigh(mixed: Mixed, row: int) -> float:
    return mixed.narrow[row].count * mixed.wide.weight


@entry
def _fill(mixed: Mixed, row: int) -> float:
    mixed.narrow[row].count += 4
    return _weigh(mixed, row)


def test_defaults_reach_nested_records():
    mixed = Mixed.new()
    assert (mixed.first, mixed.wide.weight, mixed.narrow["count"].tolist(), mixed.last) == (0, 0.5, [3, 3, 3], -1)


def test_nested_records_are_aligned_as_c_would():
    layout = dtype_of(Mixed)
    assert ([field[1] for field in layout.fields.values()], layout.itemsize) == ([0, 8, 16, 24], 32)


def test_an_entry_works_on_the_very_row_that_it_is_given():
    rows = Mixed.rows(3)
    assert _fill(rows[1], 2) == 3.5
    assert rows["narrow"]["count"].tolist() == [[3, 3, 3], [3, 3, 7], [3, 3, 3]]


@pytest.mark.skipif(numba.config.DISABLE_JIT, reason="plain Python checks no types")
def test_an_entry_refuses_another_record_and_python_cannot_call_a_kernel():
    _fill(Mixed.new(), 0)
    with pytest.raises(TypeError):
        _fill(Wide.new(), 0)
    with pytest.raises(TypeError, match="only compiled code"):
        _weigh(Mixed.new(), 0)


def test_a_copy_of_the_bytes_restores_a_record():
    mixed = Mixed.new()
    saved = np.copy(raw_bytes(mixed))
    mixed.last = 9
    raw_bytes(mixed)[:] = saved
    assert mixed.last == -1


def test_a_field_that_numpy_would_shadow_is_refused():
    with pytest.raises(TypeError, match="size"):

        class Box(Record):
            size: I32


@entry
def _halve(mixed: Mixed, value: float) -> float:
    return value * mixed.wide.weight


def test_an_entrys_first_call_converts_its_numbers_too():
    assert _halve(Mixed.new(), np.float32(3)) == 1.5
