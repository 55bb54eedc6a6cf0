"""Runs one tree by Lua's full rules. Translated code comes here when Python's own operators will not do."""

from typing import TYPE_CHECKING

from coney.scripting.lua.errors import ChunkError, LuaError
from coney.scripting.lua.events import check_key
from coney.scripting.lua.translator.nodes import Kind, Node
from coney.scripting.lua.values import Table, Value, first, spread, to_number

if TYPE_CHECKING:
    from coney.scripting.lua.translator.unit import Unit


def evaluate(node: Node, variables: dict[str, Value], unit: "Unit") -> Value:
    kind, detail, operands = node[:3]
    if kind is Kind.CONSTANT:
        return detail
    if kind is Kind.VARIABLE or kind is Kind.RESULTS:
        return variables[detail]
    if kind is Kind.FIRST:
        return first(variables[detail])
    events = unit.state.events
    if kind is Kind.GLOBAL:
        return events.get_global(detail)
    values = [evaluate(operand, variables, unit) for operand in operands]
    if operands and operands[-1].kind is Kind.RESULTS:
        values[-1:] = spread(values[-1])
    match kind:
        case Kind.CALL:
            unit.state.expect_arguments(values[0], len(values) - 1)
            return events.call(values[0], values[1:], operands[0].origin)
        case Kind.INDEX:
            return events.index(values[0], values[1], operands[0].origin)
        case Kind.ARITHMETIC:
            return events.arithmetic(detail, values[0], values[1], (operands[0].origin, operands[1].origin))
        case Kind.STORE:
            return events.store(values[0], values[1], values[2], operands[0].origin)
        case Kind.SET_GLOBAL:
            return events.set_global(detail, values[0])
        case Kind.TABLE:
            return _fill(unit.state.new_table({}, detail[0]), values, node.stored_pairs())
        case Kind.FILL:
            return _fill(values[0], values, range(len(values) - 2, 0, -2))
        case Kind.CONCAT:
            return events.concatenate(values, [operand.origin for operand in operands])
        case Kind.NEGATE:
            return events.arithmetic(detail, values[0], None, (operands[0].origin, ""))
        case Kind.CLOSURE:
            return unit.inner[detail].close(*values)
        case Kind.NOT:
            return 1.0 if values[0] is None else None
        case Kind.IS_NIL:
            return values[0] is None
        case Kind.EQUAL:
            return values[0] == values[1]
        case Kind.LESS:
            return events.less(values[0], values[1])
        case Kind.GREATER:
            return events.less(values[1], values[0], swapped=True)
        case Kind.FOR_NUMBER:
            if (number := to_number(values[0])) is None:
                raise LuaError(f"`for' {detail} must be a number")
            return number
        case Kind.FOR_STEP:
            raise LuaError("`for' index must be a number")
    assert kind is Kind.VALUES
    return tuple(values)


def _fill(table: Value, values: list[Value], keys_at: list[int] | range) -> Value:
    if not isinstance(table, Table):
        raise ChunkError("damaged chunk: a constructor has no table")
    for place in keys_at:
        table.put(check_key(values[place]), values[place + 1])
    return table
