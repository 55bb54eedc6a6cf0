"""Going through a table's pairs, in the reference's order."""

from collections.abc import Callable, Generator

from coney.scripting.lua.budget import Budget
from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.order import Layout
from coney.scripting.lua.values import Table, Value

_SMALL_TABLE = 16
_SHAPES_KEPT = 512
_SHORT_KEY = 64

Pair = tuple[Value, Value]


class Walker:
    def __init__(self, budget: Budget) -> None:
        self._budget = budget
        # Records made by one constructor all have the same order, so it is worked out once for them all.
        self._orders: dict[tuple[Value, ...], list[Value]] = {}

    def following(self, table: Table, key: Value) -> Pair:
        """The pair after `key`, or two nils."""
        try:
            key, skipped = table.layout().following(table.pairs, key)
        except KeyError:
            raise LuaError("invalid key for `next'") from None
        if skipped > _SMALL_TABLE:
            self._budget.spend(skipped // 2)
        return key, table.pairs.get(key)

    def start(self, table: Value) -> Callable[[Value], Pair]:
        """A quicker `following` for one traversal, whose first call is with nil."""
        if not isinstance(table, Table):
            raise LuaError("`for' table must be a table")
        return self._walk(table).send

    def _walk(self, table: Table) -> Generator[Pair, Value, None]:
        pairs, shape = table.pairs, table.shape
        count = len(pairs)
        key = None
        if type(shape) is int and count <= _SMALL_TABLE:
            signature = (shape, *pairs)
            for expected in self._orders.get(signature) or self._learn(signature, shape, pairs):
                key = yield expected, pairs[expected]
                if key is not expected or len(pairs) != count or table.shape is not shape:
                    break
            else:
                yield None, None
        else:
            layout = table.layout()
            order = layout.order(pairs, self._budget.spend)
            for expected in order:
                key = yield expected, pairs[expected]
                if key is not expected or len(pairs) != count or layout.known_order is not order:
                    break
            else:
                yield None, None
        # The loop has changed the table's keys, or its own.
        while True:
            key = yield self.following(table, key)

    def _learn(self, signature: tuple[Value, ...], size: int, pairs: dict[Value, Value]) -> list[Value]:
        order = Layout(size).order(pairs, self._budget.spend)
        if len(self._orders) >= _SHAPES_KEPT:
            self._orders.clear()
        if all(type(key) is float or (type(key) is str and len(key) < _SHORT_KEY) for key in order):
            self._orders[signature] = order
        return order
