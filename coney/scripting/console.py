"""Runs what the host types in the level's own Lua state, and shows him that state."""

import io
from collections import deque
from collections.abc import Callable, Sequence

import numpy as np

from coney.errors import ConeyError, printable
from coney.scripting.cast import Cast
from coney.scripting.lua.budget import Limits
from coney.scripting.lua.compiler.parser import compile_source
from coney.scripting.lua.errors import LuaError, LuaSyntaxError
from coney.scripting.lua.prototype import Prototype
from coney.scripting.lua.values import Table, Value, first, from_unicode, number_text, to_text, to_unicode, type_name
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.natives.table import all_natives
from coney.scripting.stage import Stage
from coney.scripting.trace import Trace
from coney.sim.limits import MAX_HUMANS, NOBODY

LONGEST_STATEMENT = 4000
STEPS = 300_000  # a tenth of a script's, since the game waits meanwhile
_MOST_LINES = 200
_MOST_PRINTED = 20_000
_LONGEST_LINE = 400
_FIELDS_SHOWN = 8


def describe(value: Value, inside: bool = False) -> str:
    if type(value) is float:
        return number_text(value)
    if type(value) is str:
        return f'"{printable(to_unicode(value[:_LONGEST_LINE]))}"'
    if not isinstance(value, Table) or inside:
        return type_name(value)
    shown = [
        f"{printable(to_text(key) or type_name(key))[:40]}={describe(item, inside=True)}"
        for (key, item), _ in zip(value.pairs.items(), range(_FIELDS_SHOWN), strict=False)
    ]
    return "{" + ", ".join(shown + ["..."] * (len(value.pairs) > _FIELDS_SHOWN)) + "}"


def compile_entry(text: str) -> Prototype:
    """An expression is shown, so it is tried first."""
    source = from_unicode(text)
    try:
        return compile_source(f"return {source}", "@console")
    except LuaSyntaxError:
        return compile_source(source, "@console")


def execute(stage: Stage, text: str) -> list[str]:
    """What the statements print, and then their results or their error."""
    if len(text) > LONGEST_STATEMENT:
        raise ConeyError(f"the console takes up to {LONGEST_STATEMENT} characters at a time; write a mod for more")
    return _captured(stage, lambda: stage.lua.run(compile_entry(text)))


class Expression(str):
    """An argument given as Lua source."""


def call_native(stage: Stage, name: str, arguments: Sequence[object]) -> list[str]:
    """As `execute`, for one call with Python's values."""

    def value_of(argument: object) -> Value:
        return (
            first(stage.lua.run(compile_entry(argument)))
            if isinstance(argument, Expression)
            else stage.to_lua(argument)
        )

    return _captured(stage, lambda: stage.lua.enter(*map(value_of, (Expression(name), *arguments))))


def _captured(stage: Stage, work: Callable[[], tuple[Value, ...]]) -> list[str]:
    lua, printed = stage.lua, io.StringIO()
    usual = lua.write, lua.budget.limits
    lua.write = lambda text: printed.write(text[: max(0, _MOST_PRINTED - printed.tell())])
    lua.budget.limits = Limits(STEPS, lua.budget.limits.memory)
    try:
        results = work()
        last = ["= " + ", ".join(map(describe, results[:_FIELDS_SHOWN]))] if results else []
    except LuaError as error:
        last = [f"error: {error}"]
    finally:
        lua.write, lua.budget.limits = usual
    lines = to_unicode(printed.getvalue()).splitlines()[:_MOST_LINES] + last
    return [printable(line.expandtabs(4)[:_LONGEST_LINE]) for line in lines]


def list_globals(stage: Stage) -> list[tuple[str, str]]:
    """Names and values, but for the natives."""
    named = ((name, value) for name, value in stage.lua.globals.pairs.items() if type(name) is str)
    return sorted((printable(to_unicode(name)), describe(value)) for name, value in named if name not in all_natives())


def list_handles(stage: Stage) -> dict[int, str]:
    """What each handle is, players' humans first."""
    world, cast, simulation = stage.world, stage.part(Cast), stage.simulation
    humans = sorted(cast.humans(), key=lambda human: world.humans[human].player == NOBODY)
    named = {stage.handles.of(human): f"{cast.name_of(human)} (human {human})" for human in humans}
    for index in np.flatnonzero(world.things["generation"]).tolist():
        named[stage.handles.of(MAX_HUMANS + index)] = f"{simulation.object_names[world.things[index].type]} {index}"
    named |= {handle: getattr(each, "name", type(each).__name__) for handle, each in stage.handles.all(object).items()}
    return named | {NIL_HANDLE: "NilHandle"}


def list_schedule(stage: Stage) -> list[tuple[str, int]]:
    """The calls that are waiting, each with the milliseconds until it is due."""
    return [(printable(name), due - stage.time_ms) for due, name in stage.scheduler.waiting()]


class CallLog(io.StringIO):
    """The latest lines of a trace."""

    def __init__(self, stage: Stage) -> None:
        super().__init__()
        self.lines: deque[str] = deque(maxlen=_MOST_LINES)
        self.trace = Trace(self, stage.world)

    def write(self, text: str) -> int:
        self.lines.append(text.rstrip()[:_LONGEST_LINE])
        return len(text)
