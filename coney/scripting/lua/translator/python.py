"""Short ways to build Python syntax trees. Only calls and loops, where errors arise, carry a script's line."""

import ast
from typing import Any

AT: dict[str, Any] = {"lineno": 0, "col_offset": 0}
_LOAD, _STORE = ast.Load(), ast.Store()


def name(identifier: str) -> ast.expr:
    return ast.Name(identifier, _LOAD, **AT)


def target(identifier: str) -> ast.Name:
    return ast.Name(identifier, _STORE, **AT)


def constant(value: Any) -> ast.expr:
    return ast.Constant(value, **AT)


def attribute(owner: ast.expr, identifier: str) -> ast.expr:
    return ast.Attribute(owner, identifier, _LOAD, **AT)


def item(owner: ast.expr, key: ast.expr) -> ast.expr:
    return ast.Subscript(owner, key, _LOAD, **AT)


def call(function: ast.expr | str, *arguments: ast.expr, line: int = 0) -> ast.expr:
    function = name(function) if isinstance(function, str) else function
    return ast.Call(function, list(arguments), [], lineno=line, col_offset=0)


def starred(values: ast.expr) -> ast.expr:
    return ast.Starred(values, _LOAD, **AT)


def group(*values: ast.expr) -> ast.expr:
    return ast.Tuple(list(values), _LOAD, **AT)


def binary(left: ast.expr, operator: ast.operator, right: ast.expr) -> ast.expr:
    return ast.BinOp(left, operator, right, **AT)


def unary(operator: ast.unaryop, value: ast.expr) -> ast.expr:
    return ast.UnaryOp(operator, value, **AT)


def compare(left: ast.expr, operator: ast.cmpop, right: ast.expr) -> ast.expr:
    return ast.Compare(left, [operator], [right], **AT)


def choose(condition: ast.expr, if_so: ast.expr, if_not: ast.expr) -> ast.expr:
    return ast.IfExp(condition, if_so, if_not, **AT)


def remember(identifier: str, value: ast.expr) -> ast.expr:
    return ast.NamedExpr(target(identifier), value, **AT)


def opaque(value: ast.expr) -> ast.expr:
    """The same value, in a form that Python's compiler will not fold into a constant and then warn about."""
    foldable = ast.Constant | ast.BinOp | ast.UnaryOp | ast.JoinedStr
    return remember("_", value) if isinstance(value, foldable) else value


def is_none(value: ast.expr) -> ast.expr:
    return compare(opaque(value), ast.Is(), constant(None))


def has_type(value: ast.expr, kind: str) -> ast.expr:
    return compare(call("type", value), ast.Is(), name(kind))


def run(value: ast.expr) -> ast.stmt:
    return ast.Expr(value, **AT)


def assign(identifiers: tuple[str, ...], value: ast.expr) -> ast.stmt:
    if not identifiers:
        return run(value)
    names: list[ast.expr] = [target(identifier) for identifier in identifiers]
    return ast.Assign(names if len(names) == 1 else [ast.Tuple(names, _STORE, **AT)], value, **AT)


def assign_item(owner: ast.expr, key: ast.expr, value: ast.expr) -> ast.stmt:
    return ast.Assign([ast.Subscript(owner, key, _STORE, **AT)], value, **AT)


def give(value: ast.expr) -> ast.stmt:
    return ast.Return(value, **AT)


def when(condition: ast.expr, if_so: list[ast.stmt], if_not: list[ast.stmt]) -> ast.stmt:
    return ast.If(condition, if_so, if_not, **AT)


def attempt(body: ast.stmt, fallback: ast.stmt) -> ast.stmt:
    return ast.Try([body], [ast.ExceptHandler(name("faults"), None, [fallback], **AT)], [], [], **AT)


def each_step(body: list[ast.stmt], line: int) -> ast.stmt:
    """An endless loop, each turn of which takes a step from the budget."""
    return ast.For(target("_"), name("steps"), body, [], lineno=line, col_offset=0)


def define(identifier: str, parameters: list[str], rest: str | None, body: list[ast.stmt]) -> ast.FunctionDef:
    """A function whose parameters are all optional."""
    arguments = ast.arguments(
        [],
        [ast.arg(parameter, **AT) for parameter in parameters],
        ast.arg(rest, **AT) if rest else None,
        [],
        [],
        None,
        [constant(None) for _ in parameters],
    )
    return ast.FunctionDef(identifier, arguments, body, [], **AT)
