"""Runs a tree by Lua's full rules. Translated code comes here when Python's own operators will not do.

A tree becomes nested closures, once, since a script that leans on tag methods comes here all the time.
"""

import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NoReturn

from coney.scripting.lua.errors import ChunkError, LuaError
from coney.scripting.lua.events import check_key
from coney.scripting.lua.translator.nodes import Kind, Node
from coney.scripting.lua.values import Table, Value, first, spread, to_number

if TYPE_CHECKING:
    from coney.scripting.lua.translator.unit import Unit

Evaluator = Callable[[tuple[Value, ...]], Value]  # takes the values of the tree's variables


def evaluator(node: Node, names: tuple[str, ...], unit: "Unit") -> Evaluator:
    kind, detail, operands = node[:3]
    if kind is Kind.CONSTANT:
        return lambda variables: detail
    if kind in (Kind.VARIABLE, Kind.RESULTS, Kind.FIRST):
        read = operator.itemgetter(names.index(detail))
        return (lambda variables: first(read(variables))) if kind is Kind.FIRST else read
    operate, parts = _operation(node, unit), [evaluator(operand, names, unit) for operand in operands]
    if operands and operands[-1].kind is Kind.RESULTS:
        *fixed, last = parts
        return lambda variables: operate(*[part(variables) for part in fixed], *spread(last(variables)))
    match parts:
        case [only]:
            return lambda variables: operate(only(variables))
        case [left, right]:
            return lambda variables: operate(left(variables), right(variables))
    return lambda variables: operate(*[part(variables) for part in parts])


def _operation(node: Node, unit: "Unit") -> Callable[..., Value]:
    """A function of the operands' values."""
    state, events, detail = unit.state, unit.state.events, node.detail
    origins = [*(operand.origin for operand in node.operands), ""]
    origin = origins[0]

    def call(function: Value, *arguments: Value) -> Value:
        state.expect_arguments(function, len(arguments))
        return events.call(function, arguments, origin)

    match node.kind:
        case Kind.GLOBAL:
            return partial(events.get_global, detail)
        case Kind.CALL:
            return call
        case Kind.INDEX:
            return lambda table, key: events.index(table, key, origin)
        case Kind.ARITHMETIC | Kind.NEGATE:
            return lambda left, right=None: events.arithmetic(detail, left, right, origins)
        case Kind.STORE:
            return lambda table, key, value: events.store(table, key, value, origin)
        case Kind.SET_GLOBAL:
            return partial(events.set_global, detail)
        case Kind.TABLE:
            places = node.stored_pairs()
            return lambda *values: _fill(state.new_table({}, detail[0]), values, places)
        case Kind.FILL:
            return lambda *values: _fill(values[0], values, range(len(values) - 2, 0, -2))
        case Kind.CONCAT:
            return lambda *values: events.concatenate(list(values), origins)
        case Kind.CLOSURE:
            return lambda *upvalues: unit.inner[detail].close(*upvalues)
        case Kind.NOT:
            return lambda value: 1.0 if value is None else None
        case Kind.IS_NIL:
            return lambda value: value is None
        case Kind.EQUAL:
            return operator.eq
        case Kind.LESS:
            return events.less
        case Kind.GREATER:
            return lambda left, right: events.less(right, left, swapped=True)
        case Kind.FOR_NUMBER:
            return lambda value: _refuse(detail) if (number := to_number(value)) is None else number
        case Kind.FOR_STEP:
            return lambda index, step: _refuse("index")
    assert node.kind is Kind.VALUES
    return lambda *values: values


def _refuse(role: str) -> NoReturn:
    raise LuaError(f"`for' {role} must be a number")


def _fill(table: Value, values: Sequence[Value], keys_at: Sequence[int]) -> Value:
    if not isinstance(table, Table):
        raise ChunkError("damaged chunk: a constructor has no table")
    for place in keys_at:
        table.put(check_key(values[place]), values[place + 1])
    return table
