"""Lua's operations by their full rules: conversions, tag methods and error messages."""

import math
import operator
from collections.abc import Callable, Sequence
from types import FunctionType, SimpleNamespace
from typing import TYPE_CHECKING, Any, NoReturn

from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.values import (
    FUNCTION,
    NUMBER,
    STRING,
    TABLE,
    TYPE_NAMES,
    USERDATA,
    Table,
    Value,
    first,
    tag_of,
    to_number,
    to_text,
    type_name,
)

if TYPE_CHECKING:
    from coney.scripting.lua.state import State

# What Python's operators raise where Lua's rules need a closer look. No function that a script can call lets one out.
FAULTS = (TypeError, AttributeError, LookupError, ArithmeticError, ValueError)

_OPERATOR_EVENTS = ("add", "sub", "mul", "div", "pow", "unm", "lt", "concat")
EVENTS = ("gettable", "settable", "index", "getglobal", "setglobal", *_OPERATOR_EVENTS, "gc", "function")
_ALLOWED = {
    USERDATA: {"gettable", "settable", "function", *_OPERATOR_EVENTS},
    NUMBER: {"gettable", "settable", "pow", "function"},
    STRING: {"gettable", "settable", "function"},
    TABLE: {"index", "function", *_OPERATOR_EVENTS},
    FUNCTION: {"gettable", "settable", "setglobal", *_OPERATOR_EVENTS},
}
_TAG_BYTES = 4096
_PAIRS = Table.__dict__["pairs"]
_VARARGS_FLAG = 4


def divide(left: float, right: float) -> float:
    if right:
        return left / right
    return math.copysign(math.inf, right) * left


_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "add": operator.add,
    "sub": operator.sub,
    "mul": operator.mul,
    "div": divide,
}


def _wrong_type(action: str, value: Value, origin: str) -> NoReturn:
    kind = f"a {type_name(value)} value"
    raise LuaError(f"attempt to {action} {origin} ({kind})" if origin else f"attempt to {action} {kind}")


def check_key(key: Value) -> Value:
    if key is None:
        raise LuaError("table index is nil")
    return key


class _WatchedGlobals:
    """Stands in for the globals' dict while some tag has a method for `event`, and refuses the names it concerns."""

    def __init__(self, table: Table, methods: list[dict[str, Value]], event: str) -> None:
        self._table, self._methods, self._event = table, methods, event

    def get(self, name: str) -> Value:
        value = self._table.pairs.get(name)
        if self._event in self._methods[tag_of(value)]:
            raise LookupError(name)
        return value

    def __getitem__(self, name: str) -> Value:
        self.get(name)
        return self._table.pairs[name]

    def __setitem__(self, name: str, value: Value) -> None:
        self.get(name)
        self._table.pairs[name] = value


class Events:
    """`origin` arguments say where a value came from, such as "global `x'", for the message if it is the wrong one."""

    def __init__(self, state: "State") -> None:
        self._state = state
        self.methods: list[dict[str, Value]] = []
        self.table_types: list[type[Table]] = []
        # Library functions that are C functions for speed, and the versions that convert and complain like Lua's.
        self.careful: dict[Value, Callable[..., Value]] = {}
        self.number_power: Value = None
        self._watching: set[str] = set()
        for _ in TYPE_NAMES:
            self._add_tag()

    # Tags

    def _add_tag(self) -> int:
        tag = len(self.methods)
        self.methods.append({})
        self.table_types.append(type("Table", (Table,), {"__slots__": (), "tag": tag}))
        self._set_views(tag)
        return tag

    def new_tag(self) -> int:
        self._state.budget.allocate(_TAG_BYTES)
        self._state.budget.spend(_TAG_BYTES // 8)
        return self._add_tag()

    def footprint(self) -> int:
        return _TAG_BYTES * len(self.methods)

    def check_tag(self, tag: int) -> None:
        if not 0 <= tag < len(self.methods):
            raise LuaError(f"{tag} is not a valid tag")

    def allows(self, tag: int, event: str) -> bool:
        return tag not in _ALLOWED or event in _ALLOWED[tag]

    def set_method(self, tag: int, event: str, method: Value) -> None:
        if method is None:
            self.methods[tag].pop(event, None)
        else:
            self.methods[tag][event] = method
        if event in ("getglobal", "setglobal") and method is not None:
            self._watching.add(event)
        self._set_views(tag)
        self.publish()

    def _set_views(self, tag: int) -> None:
        """Decide what translated code finds when it reaches into a table with this tag.

        `present[key]` and `optional.get(key)` are parts of larger expressions, so they may raise but must have no
        effect. `alone.get(key)`, `writable[key] = value` and `erase(key)` end a statement, so they may run methods.
        """
        methods, kind = self.methods[tag], self.table_types[tag]
        itself = property(lambda table: table)
        views: dict[str, Any] = dict.fromkeys(("present", "optional", "alone", "writable"), _PAIRS)
        views["erase"] = Table.remove
        if "gettable" in methods:
            views |= {"present": None, "optional": None}
        elif "index" in methods:
            views["optional"] = property(lambda table: SimpleNamespace(get=table.pairs.__getitem__))
        if "gettable" in methods or "index" in methods:
            views |= {"alone": itself, "get": lambda table, key: self.index(table, key)}
        if "settable" in methods:
            views |= {"writable": itself, "__setitem__": lambda *store: self.store(*store), "erase": None}
        for name, view in views.items():
            setattr(kind, name, view)

    def publish(self) -> None:
        """Decide what translated code finds when it reaches for a global or a power."""
        table = self._state.globals
        reads, writes = (
            _WatchedGlobals(table, self.methods, event) if event in self._watching else table.pairs
            for event in ("getglobal", "setglobal")
        )
        self._state.namespace.update(
            globals=reads,
            get_global=reads.get,
            writable_globals=writes,
            erase_global=None if "setglobal" in self._watching else table.remove,
            power=math.pow if self.methods[NUMBER].get("pow") is self.number_power else None,
        )

    def _method(self, value: Value, event: str) -> Value:
        return self.methods[tag_of(value)].get(event)

    # Operations

    def call(self, function: Value, arguments: Sequence[Value], origin: str = "") -> Value:
        """Call any value with any number of arguments."""
        if type(function) is not FunctionType:
            if function in self.careful:
                function = self.careful[function]
            elif method := self._method(function, "function"):
                return self.call(method, (function, *arguments))
            else:
                _wrong_type("call", function, origin)
        code = function.__code__
        if len(arguments) > code.co_argcount and not code.co_flags & _VARARGS_FLAG:
            arguments = arguments[: code.co_argcount]
        return function(*arguments)

    def index(self, table: Value, key: Value, origin: str = "") -> Value:
        methods = self.methods[table.tag if isinstance(table, Table) else tag_of(table)]
        if "gettable" in methods:
            return first(self.call(methods["gettable"], (table, key)))
        if not isinstance(table, Table):
            _wrong_type("index", table, origin)
        value = table.pairs.get(check_key(key))
        if value is None and "index" in methods:
            return first(self.call(methods["index"], (table, key)))
        return value

    def store(self, table: Value, key: Value, value: Value, origin: str = "") -> None:
        if method := self._method(table, "settable"):
            self.call(method, (table, key, value))
        elif isinstance(table, Table):
            table.put(check_key(key), value)
        else:
            _wrong_type("index", table, origin)

    def get_global(self, name: str) -> Value:
        value = self._state.globals.pairs.get(name)
        method = self._watching and self._method(value, "getglobal")
        return first(self.call(method, (name, value))) if method else value

    def set_global(self, name: str, value: Value) -> None:
        old = self._state.globals.pairs.get(name)
        if method := self._method(old, "setglobal"):
            self.call(method, (name, old, value))
        else:
            self._state.globals.put(name, value)

    def _operator(self, left: Value, right: Value, event: str) -> Value:
        return self._method(left, event) or self._method(right, event) or self.methods[USERDATA].get(event)

    def arithmetic(self, event: str, left: Value, right: Value, origins: Sequence[str]) -> Value:
        if event != "pow" and (number := to_number(left)) is not None:
            left = number
            if event == "unm":
                return -number
            if (other := to_number(right)) is not None:
                return _ARITHMETIC[event](number, other)
        if method := self._operator(left, right, event):
            return first(self.call(method, (left, right, event)))
        if event == "pow":
            raise LuaError("undefined operation")
        culprit = type(left) is float
        _wrong_type("perform arithmetic on", (left, right)[culprit], origins[culprit])

    def less(self, left: Value, right: Value, swapped: bool = False) -> bool:
        if type(left) is type(right) and type(left) in (float, str):
            return bool(left < right)
        if method := self._operator(left, right, "lt"):
            return first(self.call(method, (left, right, "lt"))) is not None
        kinds = (type_name(left), type_name(right))[:: -1 if swapped else 1]
        # The reference tells the names apart by their third letters.
        if kinds[0][2] == kinds[1][2]:
            raise LuaError(f"attempt to compare two {kinds[0]} values")
        raise LuaError(f"attempt to compare {kinds[0]} with {kinds[1]}")

    def concatenate(self, values: list[Value], origins: Sequence[str]) -> Value:
        while len(values) > 1:
            texts: list[str] = []
            while len(texts) < len(values) and (text := to_text(values[-1 - len(texts)])) is not None:
                texts.append(text)
            if len(texts) > 1:
                self._state.budget.allocate(sum(map(len, texts)))
                values[-len(texts) :] = ["".join(reversed(texts))]
                continue
            left, right = values[-2:]
            if to_text(left) is not None:
                left = to_text(left)
            if not (method := self._operator(left, right, "concat")):
                culprit = len(values) - (1 if type(left) is str else 2)
                _wrong_type("concat", values[culprit], origins[culprit])
            values[-2:] = [first(self.call(method, (left, right, "concat")))]
        return values[0]
