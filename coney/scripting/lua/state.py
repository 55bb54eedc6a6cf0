"""One Lua world: its globals, tags and budget, and the host's ways into it."""

import codecs
import io
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import count
from types import FunctionType
from typing import Any

from coney.scripting.lua import chunk
from coney.scripting.lua.budget import Budget, Limits
from coney.scripting.lua.census import measure, running_values
from coney.scripting.lua.compiler.parser import compile_source
from coney.scripting.lua.errors import BudgetError, LuaError
from coney.scripting.lua.events import FAULTS, Events
from coney.scripting.lua.library import base, lists, maths, strings
from coney.scripting.lua.order import SMALLEST, Layout, nodes_for
from coney.scripting.lua.prototype import Prototype, short_name
from coney.scripting.lua.translator.syntax import UNIT
from coney.scripting.lua.translator.unit import Unit, unit_of
from coney.scripting.lua.traversal import Walker
from coney.scripting.lua.values import TABLE, Table, Value, from_unicode, is_function, spread

LARGEST_FILE = 8 << 20
_MOST_ARGUMENTS = 8000


def read_script(data: bytes, name: str) -> Prototype:
    """The main function of a file's contents, which are source or a compiled chunk."""
    if len(data) > LARGEST_FILE:
        raise LuaError(from_unicode(f"{name} is larger than a script may be ({LARGEST_FILE >> 20} MB)"))
    try:
        if data.startswith(chunk.SIGNATURE[:1]):
            return chunk.load(data)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            raise LuaError("this file is UTF-16; save it as UTF-8")
    except LuaError as error:
        error.place = name
        raise
    text = io.TextIOWrapper(io.BytesIO(data.removeprefix(codecs.BOM_UTF8)), "latin-1").read()
    return compile_source(text, "@" + from_unicode(name))


class State:
    """`write` takes what scripts print, `alert` their error messages, and `find_script` serves `dofile`."""

    def __init__(
        self,
        write: Callable[[str], object],
        alert: Callable[[str], object],
        limits: Limits | None = None,
        find_script: Callable[[str], Prototype | None] = lambda name: None,
    ) -> None:
        self.write = write
        self.alert = alert
        self.find_script = find_script
        self.host_values: Callable[[], Iterable[Value]] = tuple  # what the host keeps for scripts counts as theirs
        self.budget = Budget(limits or Limits(), self.memory_in_use)
        self.walker = Walker(self.budget)
        self.events = Events(self)
        self._entries = 0
        plain_table = self.events.table_types[TABLE]

        def new_table(pairs: dict[Value, Value], size: int) -> Table:
            table = plain_table()
            table.pairs = pairs
            table.shape = size
            return table

        def new_table_with_gaps(pairs: dict[Value, Value], size: int) -> Table:
            table = plain_table()
            table.pairs = pairs
            table.shape = Layout.without_nils(pairs, size) if None in pairs.values() else size
            return table

        self.new_table = new_table
        self.globals = new_table({}, nodes_for(10))
        # All that translated code can name. Python's built-ins are not among it.
        self.namespace: dict[str, Any] = {
            "__builtins__": {},
            "type": type,
            "len": len,
            "str": str,
            "tuple": tuple,
            "faults": FAULTS,
            "fall_back": Unit.fall_back,
            "new_table": new_table,
            "new_table_with_gaps": new_table_with_gaps,
            "pack": self._pack,
            "spread": spread,
            "fit": lambda results, wanted: (*spread(results), *[None] * wanted)[:wanted],
            "join": self.join,
            "keep": self.budget.keep,
            "steps": self.budget.steps,
            "spend": self.budget.spend,
        }
        for library in (base, lists, strings, maths):
            self.globals.pairs.update(library.open_in(self))
        self._default_handler = self.globals.pairs["_ERRORMESSAGE"]
        self.events.publish()

    def table(self, items: Iterable[Value] = (), fields: Mapping[Value, Value] | None = None) -> Table:
        """A new table with `items` at 1, 2, 3... and then `fields`."""
        table = self.new_table({}, SMALLEST)
        for key, value in (*zip(count(1.0), items), *(fields or {}).items()):
            table.put(key, value)
        return table

    def _pack(self, arguments: tuple[Value, ...]) -> Table:
        if None in arguments:
            return self.table(arguments, {"n": float(len(arguments))})
        pairs: dict[Value, Value] = dict(zip(count(1.0), arguments))
        pairs["n"] = float(len(arguments))
        return self.new_table(pairs, SMALLEST)

    def join(self, pieces: Sequence[str]) -> str:
        self.budget.allocate(sum(map(len, pieces)))
        return "".join(pieces)

    def closure(self, main: Prototype) -> Value:
        return Unit(self, main, is_main=True).close()

    def expect_arguments(self, function: Value, arguments: int) -> None:
        """Prepare a script's function to be called directly with that many arguments."""
        if unit := unit_of(function):
            unit.adapt(function, arguments)

    def caller(self, function: Value, arguments: int) -> Callable[..., Value]:
        """The quickest way to call a value again and again with that many arguments."""
        if unit_of(function):
            self.expect_arguments(function, arguments)
            direct: Callable[..., Value] = function
            return direct
        if type(function) is FunctionType and arguments <= function.__code__.co_argcount:
            return function
        return lambda *values: self.events.call(function, values)

    def check_argument_count(self, arguments: int) -> None:
        if arguments > _MOST_ARGUMENTS:
            raise LuaError("stack overflow (too many arguments)")
        self.budget.spend(arguments)

    def enter(self, function: Value, *arguments: Value) -> tuple[Value, ...]:
        """Call into a script with a fresh budget, or with the running entry's.

        Any failure is a `LuaError`, for the host to show: only a handler of the script's own has had it.
        """
        if not self._entries:
            self.budget.renew()
        self._entries += 1
        try:
            return self.protected(function, arguments, self._default_handler)
        finally:
            self._entries -= 1

    def run(self, main: Prototype) -> tuple[Value, ...]:
        return self.enter(self.closure(main))

    def protected(self, function: Value, arguments: Sequence[Value], ignoring: Value = None) -> tuple[Value, ...]:
        """Call, and give any error its place, and to `_ERRORMESSAGE`, before it travels on."""
        try:
            return spread(self.events.call(function, arguments))
        except (LuaError, RecursionError) as failure:
            error = failure if isinstance(failure, LuaError) else LuaError("stack overflow")
            error.place = error.place or self._place(failure)
        if not error.reported and not isinstance(error, BudgetError):
            self.report(error, ignoring)
        raise error

    def report(self, error: LuaError, ignoring: Value = None) -> None:
        handler = self.globals.pairs.get("_ERRORMESSAGE")
        error.reported = True
        if error.message is None or handler is ignoring or not is_function(handler):
            return
        try:
            self.events.call(handler, (error.message,))
        except BudgetError:
            raise
        except (LuaError, RecursionError):
            pass  # an error in the handler has nowhere to go

    def _place(self, failure: BaseException) -> str:
        place, trace = "", failure.__traceback__
        while trace:
            if trace.tb_frame.f_globals is self.namespace and trace.tb_lineno:
                source = trace.tb_frame.f_locals[UNIT].prototype.source
                place = f"{short_name(source)}:{trace.tb_lineno}"
            trace = trace.tb_next
        return place

    def memory_in_use(self) -> int:
        methods = [method for tag in self.events.methods for method in tag.values()]
        roots = [self.globals, *methods, *running_values(self.namespace), *self.host_values()]
        return measure(roots) + self.events.footprint()
