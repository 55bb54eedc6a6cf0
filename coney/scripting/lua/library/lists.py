"""The base library's functions on lists and other collections."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from coney.scripting.lua.budget import Budget
from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.library.arguments import ABSENT, check_function, check_integer, check_table
from coney.scripting.lua.values import Table, Value, first, to_integer

if TYPE_CHECKING:
    from coney.scripting.lua.state import State


def length_of(table: Table, budget: Budget) -> int:
    """The field `n`, or else the largest numeric key."""
    length = table.pairs.get("n")
    if type(length) is not float:
        if len(table.pairs) > 16:
            budget.spend(len(table.pairs) // 4)
        try:
            length = max(0.0, max(table.pairs, default=0.0))
        except TypeError:
            length = max([0.0, *(key for key in table.pairs if type(key) is float)])
    return to_integer(length)


def open_in(state: "State") -> dict[str, Value]:
    budget = state.budget

    def getn(table: Value = ABSENT) -> float:
        return float(length_of(check_table(table, 1, "getn"), budget))

    def shift(table: Table, places: range) -> None:
        """Fill each of the places from the next."""
        budget.spend(len(places))
        budget.allocate(8 * len(places))
        keys = list(map(float, range(places.start, places.stop + places.step, places.step)))
        values = list(map(table.pairs.get, keys[1:]))
        if None in values:
            for key, value in zip(keys, values, strict=False):
                table.put(key, value)
        else:
            table.pairs.update(zip(keys, values, strict=False))

    def tinsert(table: Value = ABSENT, *rest: Value) -> tuple[()]:
        pairs = (table if isinstance(table, Table) else check_table(table, 1, "tinsert")).pairs
        length = pairs.get("n")
        if type(length) is not float or length % 1.0:
            length = float(length_of(table, budget))
        if len(rest) == 1 and rest[0] is not None:
            pairs["n"] = length = length + 1.0
            pairs[length] = rest[0]
            return ()
        end = to_integer(length) + 1
        place = end if len(rest) == 1 else check_integer(rest[0] if rest else ABSENT, 2, "tinsert")
        pairs["n"] = float(end)
        shift(table, range(end, place, -1))
        table.put(float(place), rest[-1])
        return ()

    def tremove(table: Value = ABSENT, position: Value = ABSENT) -> Value:
        length = length_of(table if isinstance(table, Table) else check_table(table, 1, "tremove"), budget)
        place = length if position is ABSENT else check_integer(position, 2, "tremove")
        if length <= 0:
            return ()
        removed = table.pairs.get(float(place))
        if place < length:
            shift(table, range(place, length))
        table.pairs["n"] = length - 1.0
        table.remove(float(length))
        return removed

    def foreachi(table: Value = ABSENT, function: Value = ABSENT) -> Value:
        pairs = check_table(table, 1, "foreachi").pairs
        visit = state.caller(check_function(function, 2, "foreachi"), 2)
        for index, _ in zip(map(float, range(1, length_of(table, budget) + 1)), budget.steps, strict=False):
            result = visit(index, pairs.get(index))
            if result != () and (result := first(result)) is not None:
                return result
        return ()

    def foreach(table: Value = ABSENT, function: Value = ABSENT) -> Value:
        following = state.walker.start(check_table(table, 1, "foreach"))
        visit = state.caller(check_function(function, 2, "foreach"), 2)
        key = None
        for _ in budget.steps:
            key, value = following(key)
            if key is None:
                break
            result = visit(key, value)
            if result != () and (result := first(result)) is not None:
                return result
        return ()

    def sort(table: Value = ABSENT, order: Value = ABSENT) -> tuple[()]:
        length = max(0, length_of(check_table(table, 1, "sort"), budget))
        if order is not ABSENT:
            check_function(order, 2, "sort")
        budget.spend(length * length.bit_length())
        budget.allocate(length * 8)
        # An order function that is not consistent runs off either end by one.
        keys = list(map(float, range(length + 2)))
        items = list(map(table.pairs.get, keys))
        try:
            if order is not ABSENT:
                _quicksort(items, 1, length, state.caller(order, 2), budget)
            elif _sorts_plainly(items[1:-1]):
                items[1:-1] = sorted(items[1:-1])
            else:
                _quicksort(items, 1, length, lambda left, right: state.events.less(left, right) or None, budget)
        finally:
            for key, item in zip(keys[1:-1], items[1:-1], strict=True):
                table.put(key, item)
        return ()

    return {function.__name__: function for function in (getn, tinsert, tremove, foreachi, foreach, sort)}


def _sorts_plainly(items: list[Value]) -> bool:
    """Whether every way of sorting gives the same result."""
    kinds = set(map(type, items))
    return kinds == {str} or (kinds == {float} and not any(map(math.isnan, items)))


def _quicksort(items: list[Value], low: int, high: int, less: Callable[..., Value], budget: Budget) -> None:
    """Makes the reference's comparisons in the reference's order, so that equal items end where they do there."""

    def put_in_order(left: int, right: int) -> bool:
        swap = first(less(items[right], items[left])) is not None
        if swap:
            items[left], items[right] = items[right], items[left]
        return swap

    while low < high:
        put_in_order(low, high)
        if high - low == 1:
            return
        middle = (low + high) // 2
        if not put_in_order(low, middle):
            put_in_order(middle, high)
        if high - low == 2:
            return
        budget.spend((high - low) // 2)
        pivot = items[middle]
        items[middle], items[high - 1] = items[high - 1], pivot
        up, down = low + 1, high - 2
        while True:
            while (so := less(items[up], pivot)) is not None and (so == 1.0 or first(so) is not None):
                if up > high:
                    raise LuaError("invalid order function for sorting")
                up += 1
            while (so := less(pivot, items[down])) is not None and (so == 1.0 or first(so) is not None):
                if down < low:
                    raise LuaError("invalid order function for sorting")
                down -= 1
            if down < up:
                break
            items[up], items[down] = items[down], items[up]
            up, down = up + 1, down - 1
        items[high - 1], items[up] = items[up], items[high - 1]
        if up - low < high - up:
            _quicksort(items, low, up - 1, less, budget)
            low = up + 1
        else:
            _quicksort(items, up + 1, high, less, budget)
            high = up - 1
