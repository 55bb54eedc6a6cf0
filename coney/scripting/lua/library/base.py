"""The base library, but for its functions on lists."""

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, NoReturn

from coney.scripting.lua.compiler.parser import compile_source
from coney.scripting.lua.errors import BudgetError, LuaError, LuaSyntaxError
from coney.scripting.lua.events import EVENTS, check_key
from coney.scripting.lua.library.arguments import (
    ABSENT,
    bad_argument,
    check_any,
    check_integer,
    check_table,
    check_text,
)
from coney.scripting.lua.library.lists import length_of
from coney.scripting.lua.prototype import Prototype
from coney.scripting.lua.values import (
    NUMBER_FORMAT,
    TABLE,
    TYPE_NAMES,
    Userdata,
    Value,
    first,
    is_function,
    tag_of,
    to_number,
    to_text,
    type_name,
)

if TYPE_CHECKING:
    from coney.scripting.lua.state import State

_STEPS_PER_SOURCE_BYTE = 10
_STEPS_PER_LINE_PRINTED = 20
_STEPS_PER_ERROR = 50
_STEPS_PER_TAG_METHOD = 100
_LARGEST_UNSIGNED = 2**32 - 1
_WHOLE_NUMERAL = re.compile(r"\s*+([+-]?)(0[xX])?([0-9A-Za-z]{1,400})\s*+", re.ASCII)


def open_in(state: "State") -> dict[str, Value]:
    return {**_values(state), **_tables(state), **_tags(state), **_control(state), "_VERSION": "Lua 4.0.1"}


def _tostring(value: Value = ABSENT) -> str:
    if type(value) is float:
        return NUMBER_FORMAT % value
    if type(value) is str:
        return value
    if check_any(value, 1, "tostring") is None:
        return "nil"
    kind = f"userdata({value.tag})" if isinstance(value, Userdata) else type_name(value)
    return f"{kind}: 0x{id(value) & _LARGEST_UNSIGNED:08x}"


def _tonumber(value: Value = ABSENT, base: Value = ABSENT) -> float | None:
    if base is ABSENT or (radix := check_integer(base, 2, "tonumber")) == 10:
        return to_number(check_any(value, 1, "tonumber"))
    numeral = _WHOLE_NUMERAL.fullmatch(check_text(value, 1, "tonumber"))
    if not 2 <= radix <= 36:
        bad_argument(2, "tonumber", "base out of range")
    if not numeral:
        return None
    digits = numeral[3] if radix == 16 else (numeral[2] or "") + numeral[3]
    if any(int(digit, 36) >= radix for digit in digits):
        return None
    # C's strtoul saturates, and negates without a sign.
    number = int(digits, radix)
    return float(min(number, _LARGEST_UNSIGNED) if numeral[1] != "-" or number >> 32 else -number % 2**32)


def _values(state: "State") -> dict[str, Value]:
    def print_(*values: Value) -> tuple[()]:
        convert = state.events.get_global("tostring")
        for position, value in enumerate(values):
            text = to_text(first(state.events.call(convert, (value,))))
            if text is None:
                raise LuaError("`tostring' must return a string to `print'")
            state.budget.spend(len(text) // 4)
            state.write("\t" * (position > 0) + text.partition("\0")[0])
        state.budget.spend(_STEPS_PER_LINE_PRINTED)
        state.write("\n")
        return ()

    def gcinfo() -> tuple[float, float]:
        used = state.memory_in_use()
        state.budget.spend(used // 32)
        return float(used >> 10), float(state.budget.limits.memory >> 10)

    def collectgarbage(limit: Value = ABSENT) -> tuple[()]:
        check_integer(limit, 1, "collectgarbage", 0)
        return ()

    return {
        "print": print_,
        "tostring": _tostring,
        "tonumber": _tonumber,
        "type": lambda value=ABSENT: type_name(check_any(value, 1, "type") if value is ABSENT else value),
        "gcinfo": gcinfo,
        "collectgarbage": collectgarbage,
    }


def _tables(state: "State") -> dict[str, Value]:
    def rawget(table: Value = ABSENT, key: Value = ABSENT) -> Value:
        return check_table(table, 1, "rawget").pairs.get(check_key(check_any(key, 2, "rawget")))

    def rawset(table: Value = ABSENT, key: Value = ABSENT, value: Value = ABSENT) -> Value:
        check_table(table, 1, "rawset")
        check_any(key, 2, "rawset")
        check_any(value, 3, "rawset")
        table.put(check_key(key), value)
        return table

    def next_(table: Value = ABSENT, key: Value = None) -> Value:
        pair = state.walker.following(check_table(table, 1, "next"), key)
        return None if pair[0] is None else pair

    def setglobal(name: Value = ABSENT, value: Value = ABSENT) -> tuple[()]:
        check_any(value, 2, "setglobal")
        state.events.set_global(check_text(name, 1, "setglobal"), value)
        return ()

    def globals_(replacement: Value = ABSENT) -> Value:
        current = state.globals
        if replacement is not ABSENT:
            state.globals = check_table(replacement, 1, "globals")
            state.events.publish()
        return current

    def deprecated(name: str) -> Callable[[], NoReturn]:
        def refuse() -> NoReturn:
            raise LuaError(f"function `{name}' is deprecated")

        return refuse

    return {
        "rawget": rawget,
        "rawset": rawset,
        "rawgettable": lambda table=ABSENT, key=ABSENT: rawget(table, key),
        "rawsettable": lambda table=ABSENT, key=ABSENT, value=ABSENT: rawset(table, key, value),
        "next": next_,
        "getglobal": lambda name=ABSENT: state.events.get_global(check_text(name, 1, "getglobal")),
        "setglobal": setglobal,
        "globals": globals_,
        **{name: deprecated(name) for name in ("foreachvar", "nextvar", "rawgetglobal", "rawsetglobal")},
    }


def _tags(state: "State") -> dict[str, Value]:
    events = state.events

    def settag(table: Value = ABSENT, tag: Value = ABSENT) -> Value:
        check_table(table, 1, "settag")
        number = check_integer(tag, 2, "settag")
        if not len(TYPE_NAMES) <= number < len(events.methods) and number != TABLE:
            raise LuaError(f"tag {number} was not created by `newtag'")
        table.__class__ = events.table_types[number]
        return table

    def method_of(tag: int, event: str, function: str) -> Value:
        if event == "gc":
            bad_argument(2, function, "deprecated use: cannot " + function[:3] + " the `gc' tag method from Lua")
        if event in ("le", "gt", "ge"):
            raise LuaError(f"event `{event}' is deprecated")
        if event not in EVENTS:
            raise LuaError(f"`{event[:50]}' is not a valid event name")
        events.check_tag(tag)
        return events.methods[tag].get(event)

    def gettagmethod(tag: Value = ABSENT, event: Value = ABSENT) -> Value:
        return method_of(check_integer(tag, 1, "gettagmethod"), check_text(event, 2, "gettagmethod"), "gettagmethod")

    def settagmethod(tag: Value = ABSENT, event: Value = ABSENT, method: Value = ABSENT) -> Value:
        number, name = check_integer(tag, 1, "settagmethod"), check_text(event, 2, "settagmethod")
        if method is not None and not is_function(method):
            bad_argument(3, "settagmethod", "function or nil expected")
        previous = method_of(number, name, "settagmethod")
        if not events.allows(number, name):
            aside = " with default tag" if TYPE_NAMES[number] in ("table", "userdata") else ""
            raise LuaError(f"cannot change `{name}' tag method for type `{TYPE_NAMES[number]}'{aside}")
        state.budget.spend(_STEPS_PER_TAG_METHOD)
        events.set_method(number, name, method)
        return previous

    def copytagmethods(to: Value = ABSENT, source: Value = ABSENT) -> float:
        tags = check_integer(to, 1, "copytagmethods"), check_integer(source, 2, "copytagmethods")
        for tag in tags:
            events.check_tag(tag)
        for event in EVENTS:
            if events.allows(tags[0], event):
                state.budget.spend(_STEPS_PER_TAG_METHOD)
                events.set_method(tags[0], event, events.methods[tags[1]].get(event))
        return float(tags[0])

    return {
        "tag": lambda value=ABSENT: float(tag_of(check_any(value, 1, "tag"))),
        "newtag": lambda: float(events.new_tag()),
        "settag": settag,
        "gettagmethod": gettagmethod,
        "settagmethod": settagmethod,
        "copytagmethods": copytagmethods,
    }


def _control(state: "State") -> dict[str, Value]:
    no_results = Userdata()

    def error(message: Value = ABSENT) -> NoReturn:
        raise LuaError(None if message is ABSENT else check_text(message, 1, "error"))

    def assert_(value: Value = ABSENT, message: Value = ABSENT) -> tuple[()]:
        if check_any(value, 1, "assert") is None:
            raise LuaError(f"assertion failed!  {check_text(message, 2, 'assert', '')[:90]}")
        return ()

    def call(function: Value = None, arguments: Value = ABSENT, mode: Value = ABSENT, handler: Value = ABSENT) -> Value:
        options = check_text(mode, 3, "call", "")
        count = length_of(check_table(arguments, 2, "call"), state.budget)
        state.check_argument_count(count)
        values = [arguments.pairs.get(index + 1.0) for index in range(count)]
        if handler is not ABSENT:
            usual = state.events.get_global("_ERRORMESSAGE")
            state.events.set_global("_ERRORMESSAGE", handler)
        try:
            results = state.protected(function, values)
        except LuaError as failure:
            if "x" not in options or isinstance(failure, BudgetError):
                raise
            state.budget.spend(_STEPS_PER_ERROR)
            return None
        finally:
            if handler is not ABSENT:
                state.events.set_global("_ERRORMESSAGE", usual)
        if "p" in options:
            raise LuaError("deprecated option `p' in `call'")
        return results

    def run(load: Callable[[], Prototype | None]) -> Value:
        try:
            main = load()
            if main is None:
                return None, "file error"
            return state.protected(state.closure(main), ()) or no_results
        except BudgetError:
            raise
        except LuaError as failure:
            if not failure.reported:
                state.report(failure)
            return None, "syntax error" if isinstance(failure, LuaSyntaxError) else "run-time error"

    def dostring(source: Value = ABSENT, name: Value = ABSENT) -> Value:
        text = check_text(source, 1, "dostring")
        if text.startswith("\x1b"):
            raise LuaError("`dostring' cannot run pre-compiled code")
        chunk_name = check_text(name, 2, "dostring", text)
        state.budget.spend(_STEPS_PER_SOURCE_BYTE * (len(text) + 100))
        return run(lambda: compile_source(text, chunk_name))

    def dofile(path: Value = ABSENT) -> Value:
        name = check_text(path, 1, "dofile")
        return run(lambda: state.find_script(name))

    def alert(message: Value = ABSENT) -> tuple[()]:
        text = check_text(message, 1, "_ALERT")
        state.budget.spend(_STEPS_PER_LINE_PRINTED + len(text) // 4)
        state.alert(text)
        return ()

    def error_message(message: Value = ABSENT) -> tuple[()]:
        text = check_text(message, 1, "_ERRORMESSAGE")
        if is_function(show := state.globals.pairs.get("_ALERT")):
            state.events.call(show, (state.join(("error: ", text, "\n")),))
        return ()

    return {
        "error": error,
        "assert": assert_,
        "call": call,
        "dostring": dostring,
        "dofile": dofile,
        "_ALERT": alert,
        "_ERRORMESSAGE": error_message,
    }
