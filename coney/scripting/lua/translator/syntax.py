"""Trees to Python statements.

The names that these use are bound in `State.namespace`. A script's own text only ever becomes a constant.
"""

import ast
from collections.abc import Callable

from coney.scripting.lua.budget import SHORT_STRING
from coney.scripting.lua.translator import python as py
from coney.scripting.lua.translator.nodes import Fact, Kind, Node, Statement
from coney.scripting.lua.values import NUMBER_FORMAT, to_text

UNIT = "_unit"  # sorts before the upvalues, so it is a closure's first cell
_OPERATORS = {"add": ast.Add(), "sub": ast.Sub(), "mul": ast.Mult(), "div": ast.Div()}
_COMPARISONS = {Kind.EQUAL: ast.Eq(), Kind.LESS: ast.Lt(), Kind.GREATER: ast.Gt()}
_COMPUTED = (Kind.ARITHMETIC, Kind.NEGATE, Kind.CONCAT)  # never nil when Python's operators succeed
_SELF_SUFFICIENT = (Kind.UNPACK, Kind.WALK, Kind.WALK_ON, Kind.FOR_OVER)
_HARMLESS = (Kind.CONSTANT, Kind.VARIABLE, Kind.FIRST, Kind.RESULTS, Kind.NOT, Kind.IS_NIL, Kind.EQUAL, Kind.VALUES)
_MOST_JOINED = 8  # times the longest string is all the memory, and a join is measured only after it is made


class Writer:
    """Writes one function's statements, and collects the trees that they fall back on."""

    def __init__(self, fallbacks: list[tuple[Node, tuple[str, ...]]]) -> None:
        self.fallbacks = fallbacks
        self.runs_once = False  # then translating a statement would take longer than evaluating it

    def statement(self, statement: Statement) -> ast.stmt:
        targets, node = statement
        if node.kind in (Kind.STORE, Kind.SET_GLOBAL) and not self.runs_once:
            return py.attempt(_store(node), py.run(self._fallback(node)))
        return self._guarded(node, lambda value: py.assign(targets, value))

    def result(self, node: Node) -> ast.stmt:
        return self._guarded(node, py.give)

    def test(self, node: Node) -> tuple[list[ast.stmt], ast.expr]:
        """Statements to run first, and then the expression to branch on."""
        if not _can_fail(node):
            return [], _value(node)
        # Python compares numbers much faster when a jump follows.
        fast = py.choose(_value(node), py.constant(True), py.constant(False))
        return [py.attempt(py.assign(("t",), fast), py.assign(("t",), self._fallback(node)))], py.name("t")

    def _guarded(self, node: Node, use: Callable[[ast.expr], ast.stmt]) -> ast.stmt:
        if not _can_fail(node):
            return use(_value(node))
        if _always_fails(node) or (self.runs_once and node.kind is not Kind.FOR_STEP):
            return use(self._fallback(node))
        fast = _read(node, "alone") if node.kind is Kind.INDEX else _value(node)
        return py.attempt(use(fast), use(self._fallback(node)))

    def _fallback(self, node: Node) -> ast.expr:
        names = tuple(node.variables())
        self.fallbacks.append((node, names))
        number = py.constant(len(self.fallbacks) - 1)
        return py.call("fall_back", py.name(UNIT), number, *map(py.name, names), line=node.line)


def _can_fail(node: Node) -> bool:
    if node.kind in _SELF_SUFFICIENT:
        return False
    counts = node.kind in (Kind.NEGATE, Kind.FOR_STEP, Kind.LESS, Kind.GREATER) or (
        node.kind is Kind.ARITHMETIC and node.detail not in ("div", "pow")
    )
    if counts:
        return any(operand.fact is not Fact.NUMBER or _can_fail(operand) for operand in node.operands)
    return node.kind not in _HARMLESS or any(map(_can_fail, node.operands))


def _is_nil(node: Node) -> bool:
    return node.kind is Kind.CONSTANT and node.detail is None


def _is_never_nil(node: Node) -> bool:
    return bool(node.fact) or node.kind in _COMPUTED


def _always_fails(node: Node) -> bool:
    return node.kind is Kind.FILL or (node.kind is Kind.TABLE and any(map(_is_nil, node.operands[::2])))


def _refuse() -> ast.expr:
    return py.attribute(py.constant(None), "refused")


def _value(node: Node) -> ast.expr:
    """Any value, nil included."""
    operands = node.operands
    match node.kind:
        case Kind.CONSTANT:
            return py.constant(node.detail)
        case Kind.VARIABLE:
            return py.name(node.detail)
        case Kind.GLOBAL:
            return py.call("get_global", py.constant(node.detail))
        case Kind.INDEX:
            return _read(node, "optional")
        case Kind.CALL:
            return _call(node)
        case Kind.FIRST:
            results = py.name(node.detail)
            head = py.choose(results, py.item(results, py.constant(0)), py.constant(None))
            return py.choose(py.has_type(results, "tuple"), head, results)
        case Kind.ARITHMETIC:
            return _arithmetic(node)
        case Kind.NEGATE:
            return py.unary(ast.USub(), _operand(operands[0]))
        case Kind.CONCAT:
            return _concatenation(node)
        case Kind.NOT:
            return py.choose(py.is_none(_value(operands[0])), py.constant(1.0), py.constant(None))
        case Kind.IS_NIL:
            return py.is_none(_value(operands[0]))
        case Kind.EQUAL:
            return py.compare(_value(operands[0]), ast.Eq(), _value(operands[1]))
        case Kind.LESS | Kind.GREATER:
            # Two tuples of results would compare without complaint.
            right = _value(operands[1]) if operands[0].kind is Kind.FIRST else _operand(operands[1])
            return py.compare(_operand(operands[0]), _COMPARISONS[node.kind], right)
        case Kind.TABLE:
            places = node.stored_pairs()
            keys: list[ast.expr | None] = [_not_nil(operands[place]) for place in places]
            items = [operands[place + 1] for place in places]
            maker = "new_table" if all(map(_is_never_nil, items)) else "new_table_with_gaps"
            return py.call(maker, ast.Dict(keys, list(map(_value, items)), **py.AT), py.constant(node.detail[0]))
        case Kind.CLOSURE:
            inner = py.item(py.attribute(py.name(UNIT), "inner"), py.constant(node.detail))
            return py.call(py.attribute(inner, "close"), *map(_value, operands))
        case Kind.VALUES:
            return py.group(*map(_value, operands))
        case Kind.RESULTS:
            return py.starred(py.call("spread", py.name(node.detail)))
    return _control(node)


def _control(node: Node) -> ast.expr:
    """The parts of loops and multiple assignments."""
    if node.kind is Kind.UNPACK:
        results, count = py.name(node.operands[0].detail), py.constant(node.detail)
        exact = [py.has_type(results, "tuple"), py.compare(py.call("len", results), ast.Eq(), count)]
        return py.choose(ast.BoolOp(ast.And(), exact, **py.AT), results, py.call("fit", results, count))
    values = [_value(operand) for operand in node.operands]
    match node.kind:
        case Kind.FOR_NUMBER:
            return py.unary(ast.UAdd(), values[0])
        case Kind.FOR_STEP:
            return py.binary(values[0], ast.Add(), values[1])
        case Kind.WALK:
            return py.call(py.attribute(py.name(UNIT), "walk"), values[0], line=node.line)
        case Kind.WALK_ON:
            return py.call(values[0], values[1], line=node.line)
    assert node.kind is Kind.FOR_OVER
    index, limit, step = values
    above, below = py.compare(index, ast.Gt(), limit), py.compare(index, ast.Lt(), limit)
    if node.operands[2].kind is Kind.CONSTANT:
        return above if node.operands[2].detail > 0 else below
    return py.choose(py.compare(step, ast.Gt(), py.constant(0.0)), above, below)


def _operand(node: Node) -> ast.expr:
    """A value for an operation that itself raises on nil and on a tuple of results."""
    if node.kind is Kind.GLOBAL:
        return py.item(py.name("globals"), py.constant(node.detail))
    if node.kind is Kind.INDEX:
        table, key = node.operands
        key_value = _value(key) if key.kind is Kind.FIRST else _operand(key)
        return py.item(py.attribute(_operand(table), "present"), key_value)
    if node.kind is Kind.FIRST:
        return py.name(node.detail)
    return _value(node)


def _not_nil(node: Node) -> ast.expr:
    if node.kind in (Kind.GLOBAL, Kind.INDEX):
        return _operand(node)
    if _is_never_nil(node):
        return _value(node)
    once, again = _twice(_value(node))
    return py.choose(py.is_none(once), _refuse(), again)


def _twice(value: ast.expr) -> tuple[ast.expr, ast.expr]:
    """An expression to evaluate, and one that gives the same value straight afterwards."""
    if isinstance(value, ast.Name):
        return value, value
    return py.remember("v", value), py.name("v")


def _read(node: Node, view: str) -> ast.expr:
    table, key = node.operands
    return py.call(py.attribute(py.attribute(_operand(table), view), "get"), _not_nil(key), line=node.line)


def _is_numeric(node: Node) -> bool:
    return node.fact is Fact.NUMBER or node.kind in (Kind.ARITHMETIC, Kind.NEGATE)


def _arithmetic(node: Node) -> ast.expr:
    left, right = map(_operand, node.operands)
    if node.detail == "pow":
        return py.call("power", left, right)
    if node.detail == "add" and not any(map(_is_numeric, node.operands)):
        right = py.unary(ast.UAdd(), right)  # or Python would join two strings
    return py.binary(left, _OPERATORS[node.detail], right)


def _concatenation(node: Node) -> ast.expr:
    pieces: list[ast.expr] = []
    for operand in node.operands:
        if operand.kind is Kind.CONSTANT and operand.detail is not None:
            pieces.append(py.constant(to_text(operand.detail)))
            continue
        once, again = _twice(_value(operand) if operand.kind is Kind.FIRST else _operand(operand))
        numeral = py.binary(py.constant(NUMBER_FORMAT), ast.Mod(), again)
        pieces.append(py.choose(py.has_type(once, "str"), again, numeral))
    if len(pieces) > _MOST_JOINED:
        return py.call("join", py.group(*pieces), line=node.line)
    if len(pieces) == 2:
        joined = py.binary(pieces[0], ast.Add(), pieces[1])
    else:
        joined = ast.JoinedStr([ast.FormattedValue(piece, -1, None, **py.AT) for piece in pieces], **py.AT)
    once, again = _twice(joined)
    short = py.compare(py.call("len", once), ast.Lt(), py.constant(SHORT_STRING))
    return py.choose(short, again, py.call("keep", again, line=node.line))


def _call(node: Node) -> ast.expr:
    callee, *given = node.operands
    function = py.opaque(_operand(callee))
    if not given or given[-1].kind is not Kind.RESULTS:
        return py.call(function, *map(_value, given), line=node.line)
    fixed, results = [_value(argument) for argument in given[:-1]], py.name(given[-1].detail)
    several = py.call(function, *fixed, py.starred(results), line=node.line)
    return py.choose(py.has_type(results, "tuple"), several, py.call(function, *fixed, results, line=node.line))


def _store(node: Node) -> ast.stmt:
    value = node.operands[-1]
    if node.kind is Kind.STORE:
        table, key = _operand(node.operands[0]), _not_nil(node.operands[1])
        pairs, erase = py.attribute(table, "writable"), py.attribute(table, "erase")
    else:
        pairs, erase, key = py.name("writable_globals"), py.name("erase_global"), py.constant(node.detail)
    if _is_never_nil(value):
        return py.assign_item(pairs, key, _value(value))
    if _is_nil(value):
        return py.run(py.call(erase, key))
    once, again = _twice(_value(value))
    return py.when(py.is_none(once), [py.run(py.call(erase, key))], [py.assign_item(pairs, key, again)])
