"""Turns the table of natives into Lua functions for one stage. All conversion, both ways, is here."""

import inspect
import typing
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from coney.errors import ConeyError
from coney.scripting.handles import EntityId, GangId, HumanId, ThingId
from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.events import FAULTS
from coney.scripting.lua.values import Table, Value, from_unicode
from coney.scripting.natives.signature import NIL_HANDLE, fits, parse_form
from coney.scripting.natives.table import Native, Work, all_natives

if TYPE_CHECKING:
    from coney.scripting.stage import Stage

_STEPS_PER_CALL = 30
_HARMLESS: dict[str, Value] = {"": (), "number": 0.0, "handle": float(NIL_HANDLE)}  # and nil for the rest

Call = Callable[[tuple[Value, ...]], Value]


def install(stage: "Stage") -> None:
    own = stage.lua.globals.pairs["Coney"] = stage.lua.table()
    for name, native in all_natives().items():
        (own if native.origin == "coney" else stage.lua.globals).put(name.removeprefix("Coney."), _bind(stage, native))


def _bind(stage: "Stage", native: Native) -> Callable[..., Value]:
    call: Call | None = None  # made when first needed: a level uses few of them

    def lua_function(*values: Value) -> Value:
        nonlocal call
        stage.lua.budget.spend(_STEPS_PER_CALL)
        call = call or _prepare(stage, native)
        if stage.trace:
            stage.trace.call("native", native.name, values)
        try:
            result = call(values)
        except LuaError:
            raise
        except (ConeyError, *FAULTS) as refusal:
            raise LuaError(from_unicode(f"{native.name}: {refusal}")) from refusal
        if stage.trace and native.result:
            stage.trace.result(result)
        return result

    return lua_function


def _prepare(stage: "Stage", native: Native) -> Call:
    def stub(values: tuple[Value, ...]) -> Value:
        stage.session.stubs_called[native.name] += 1
        return _HARMLESS.get(native.result)

    forms = {work.form: _prepare_form(stage, native, work) for work in native.work}
    one, other = forms.get(0, stub), forms.get(1, stub)
    if len(native.forms) == 1:
        return one
    first_form = parse_form(native.forms[0])
    return lambda values: one(values) if fits(first_form, values) else other(values)


def _prepare_form(stage: "Stage", native: Native, work: Work) -> Call:
    wanted = list(inspect.signature(work.function, eval_str=False).parameters.values())[1:]
    form = parse_form(native.forms[work.form])
    if not any(each.kind is each.VAR_POSITIONAL for each in wanted):
        form = form[: len(wanted)]
    defaults = [parameter.default for parameter in form]
    converters = [parameter.converter() for parameter in form]
    tables = [place for place, parameter in enumerate(form) if parameter.length and parameter.kind == "num"]
    lookups = [(place, *found) for place, each in enumerate(wanted) if (found := _lookup(stage, each.annotation))]

    def call(values: tuple[Value, ...]) -> Value:
        given: tuple[Value, ...] = (*values, *defaults[len(values) :])
        arguments = [convert(value) for convert, value in zip(converters, given, strict=False)]
        for place, find, optional in lookups:
            arguments[place] = find(arguments[place])
            if arguments[place] is None and not optional:
                return _result(stage, native.result, work.otherwise)
        result = work.function(stage, *arguments)
        for place in tables:
            if isinstance(given[place], Table):
                given[place].pairs.update((index + 1.0, float(item)) for index, item in enumerate(arguments[place]))
        return _result(stage, native.result, result)

    return call


def _lookup(stage: "Stage", annotation: Any) -> tuple[Callable[[int], int | None], bool] | None:
    """How to find the id that an annotation asks for, and whether None will do."""
    handles = stage.handles
    finders: dict[object, Callable[[int], int | None]] = {
        HumanId: handles.human,
        ThingId: handles.thing,
        EntityId: handles.entity,
        GangId: handles.gang,
    }
    kinds = typing.get_args(annotation) or (annotation,)
    return (finders[kinds[0]], type(None) in kinds) if kinds[0] in finders else None


def _result(stage: "Stage", kind: str, result: Any) -> Value:
    if result is None or not kind:
        return _HARMLESS.get(kind)
    if kind == "vec4":
        return stage.vector(result)
    return stage.opaque(result) if kind == "path" else stage.to_lua(result)
