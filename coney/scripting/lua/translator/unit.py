"""A prototype at run time: it makes closures, and is translated when the first of them is called."""

import ast
from collections.abc import Callable
from functools import cache, cached_property
from types import CellType, CodeType, FunctionType
from typing import TYPE_CHECKING, Any

from coney.scripting.lua.prototype import Prototype
from coney.scripting.lua.translator import python as py
from coney.scripting.lua.translator.blocks import build_blocks
from coney.scripting.lua.translator.evaluate import Evaluator, evaluator
from coney.scripting.lua.translator.nodes import Node, slot_name, upvalue_name
from coney.scripting.lua.translator.structure import function_body
from coney.scripting.lua.translator.syntax import UNIT, Writer
from coney.scripting.lua.values import Value

if TYPE_CHECKING:
    from coney.scripting.lua.state import State

_STEPS_PER_INSTRUCTION = 10
_BYTES_PER_INSTRUCTION = 300


class Unit:
    def __init__(self, state: "State", prototype: Prototype, is_main: bool = False) -> None:
        self.state = state
        self.prototype = prototype
        self.close: Callable[..., Value] = self._close_untranslated  # takes the upvalues
        self.walk = state.walker.start
        self._is_main = is_main
        self._takes_surplus = False
        self._model: FunctionType | None = None
        self._fallbacks: list[tuple[Node, tuple[str, ...]]] = []
        self._evaluators: dict[int, Evaluator | None] = {}

    @cached_property
    def inner(self) -> list["Unit"]:
        return [Unit(self.state, prototype) for prototype in self.prototype.functions]

    def footprint(self) -> int:
        return _BYTES_PER_INSTRUCTION * len(self.prototype.code) + sum(map(len, self.prototype.strings))

    def fall_back(self, number: int, *values: Value) -> Value:
        if (evaluate := self._evaluators.get(number)) is None:
            evaluate = evaluator(*self._fallbacks[number], self)
            # Most of a main chunk comes here only once, and would be a waste to keep.
            self._evaluators[number] = evaluate if number in self._evaluators else None
        return evaluate(values)

    def _close_untranslated(self, *upvalues: Value) -> Value:
        cells = tuple(map(CellType, (self, *upvalues)))
        closure = FunctionType(_waiting_code(len(upvalues)), self.state.namespace, closure=cells)
        closure.__kwdefaults__ = {"itself": closure}
        return closure

    def begin(self, closure: FunctionType, arguments: tuple[Value, ...]) -> Value:
        """The first call of a closure that was made before its function was translated."""
        self.adapt(closure, len(arguments))
        return closure(*arguments)

    def adapt(self, closure: FunctionType, arguments: int) -> None:
        """Give a closure translated code that takes that many arguments.

        Python calls a function fastest if it has no `*rest`, so only those that are seen to need one get it.
        """
        surplus = arguments > self.prototype.parameters and not self.prototype.takes_rest
        if self._model is None or (surplus and not self._takes_surplus):
            self._model = self._translate(len(closure.__code__.co_freevars) - 1, surplus)
            self._takes_surplus = surplus
        if closure.__code__ is not self._model.__code__:
            closure.__code__, closure.__defaults__ = self._model.__code__, self._model.__defaults__
            closure.__kwdefaults__ = None

    def _translate(self, upvalues: int, takes_surplus: bool) -> FunctionType:
        function = self.prototype
        self.state.budget.spend(_STEPS_PER_INSTRUCTION * len(function.code))
        writer = Writer(self._fallbacks)
        body = function_body(function, build_blocks(function), writer, self._is_main)
        if function.takes_rest:
            body.insert(0, py.assign((slot_name(function.parameters),), py.call("pack", py.name("rest"))))
        parameters = [slot_name(slot) for slot in range(function.parameters)]
        rest = "rest" if function.takes_rest or takes_surplus else None
        code = _compile(py.define("closure", parameters, rest, [_capture(upvalues), *body]), upvalues)
        self.close = FunctionType(code, self.state.namespace, closure=(CellType(self),))
        model: FunctionType = self.close(*[None] * upvalues)
        return model


def unit_of(closure: Any) -> Unit | None:
    """The unit that made a function, if a script did."""
    if type(closure) is not FunctionType or closure.__code__.co_freevars[:1] != (UNIT,) or not closure.__closure__:
        return None
    unit: Unit = closure.__closure__[0].cell_contents
    return unit


def _capture(upvalues: int) -> ast.stmt:
    return ast.Nonlocal([UNIT, *map(upvalue_name, range(upvalues))], **py.AT)


def _compile(closure: ast.stmt, upvalues: int) -> CodeType:
    """The code of a function that takes the upvalues and returns the closure."""
    maker = py.define("close", list(map(upvalue_name, range(upvalues))), None, [closure, py.give(py.name("closure"))])
    module = ast.Module([py.define("scope", [UNIT], None, [maker])], [])
    return _inner_code(_inner_code(compile(module, "<lua>", "exec", dont_inherit=True)))


def _inner_code(code: CodeType) -> CodeType:
    return next(constant for constant in code.co_consts if isinstance(constant, CodeType))


@cache
def _waiting_code(upvalues: int) -> CodeType:
    """The code of a closure that has yet to be translated. It has the same cells as the code that will replace it."""
    begin = py.call(py.attribute(py.name(UNIT), "begin"), py.name("itself"), py.name("rest"))
    closure = py.define("closure", [], "rest", [_capture(upvalues), py.give(begin)])
    closure.args.kwonlyargs, closure.args.kw_defaults = [ast.arg("itself", **py.AT)], [None]
    return _inner_code(_compile(closure, upvalues))
