"""The grammar, read in one pass."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from coney.scripting.lua.chunk import MAX_NESTING
from coney.scripting.lua.compiler.emitter import Emitter, Expression, Place
from coney.scripting.lua.compiler.lexer import END, NAME, NUMBER, STRING, Lexer
from coney.scripting.lua.prototype import (
    ALL_RESULTS,
    LIST_BATCH,
    MAP_BATCH,
    MAX_UPVALUES,
    Instruction,
    Local,
    Op,
    Prototype,
)

MAX_LOCALS = 200
MAX_PARAMETERS = 100
MAX_TARGETS = 100
_BLOCK_ENDS = frozenset({"else", "elseif", "end", "until", END})
_UNARY_PRIORITY = 7
# Each operator's priority to its left and to its right, and its instruction.
_BINARY = {
    "and": (1, 1, Op.JMPONF),
    "or": (1, 1, Op.JMPONT),
    "==": (2, 2, Op.JMPEQ),
    "~=": (2, 2, Op.JMPNE),
    "<": (2, 2, Op.JMPLT),
    "<=": (2, 2, Op.JMPLE),
    ">": (2, 2, Op.JMPGT),
    ">=": (2, 2, Op.JMPGE),
    "..": (4, 3, Op.CONCAT),
    "+": (5, 5, Op.ADD),
    "-": (5, 5, Op.SUB),
    "*": (6, 6, Op.MULT),
    "/": (6, 6, Op.DIV),
    "^": (9, 8, Op.POW),
}


def compile_source(text: str, source: str) -> Prototype:
    """The main function of `text`, in which each character stands for one byte. `source` is the chunk's name."""
    parser = _Parser(Lexer(text, source))
    try:
        return parser.main()
    except RecursionError:
        parser.lexer.fail("function or expression too complex")


@dataclass
class _Scope:
    """A function that is being read."""

    out: Emitter
    outer: "_Scope | None"
    locals: list[Local] = field(default_factory=list)
    upvalues: list[tuple[Place, int]] = field(default_factory=list)
    loops: list[tuple[int, list[int]]] = field(default_factory=list)  # the stack's depth outside, and the breaks


class _Parser:
    def __init__(self, lexer: Lexer) -> None:
        self.lexer = lexer
        self._nesting = 0
        self.out = Emitter(lexer, 0)
        self.scope = _Scope(self.out, None)

    def main(self) -> Prototype:
        self._statements()
        if not self._at(END):
            self.lexer.fail("<eof> expected")
        return self._finish_function()

    # Tokens

    def _at(self, *kinds: str) -> bool:
        return self.lexer.token.kind in kinds

    def _accept(self, kind: str) -> bool:
        return self.lexer.token.kind == kind and bool(self.lexer.advance())

    def _expect(self, kind: str, opener: str = "", line: int = 0) -> None:
        if not self._accept(kind):
            closing = f" (to close `{opener}' at line {line})" if opener and line != self.lexer.line else ""
            self.lexer.fail(f"`{kind}' expected{closing}")

    def _name(self) -> str:
        if not self._at(NAME):
            self.lexer.fail("<name> expected")
        return self.lexer.advance().text

    def _limit(self, count: int, most: int, what: str) -> None:
        if count > most:
            self.lexer.fail(f"too many {what} (limit={most})")

    # Variables

    def _declare(self, *names: str) -> list[Local]:
        self._limit(len(self.scope.locals) + len(names), MAX_LOCALS, "local variables")
        declared = [Local(name) for name in names]
        self.out.function.locals += declared
        return declared

    def _activate(self, declared: list[Local]) -> None:
        for local in declared:
            local.start = len(self.out.code)
        self.scope.locals += declared

    def _retire(self, count: int) -> None:
        for _ in range(count):
            self.scope.locals.pop().end = len(self.out.code)

    def _find(self, name: str) -> tuple[_Scope | None, int]:
        scope: _Scope | None = self.scope
        while scope:
            for slot in reversed(range(len(scope.locals))):
                if scope.locals[slot].name == name:
                    return scope, slot
            scope = scope.outer
        return None, 0

    def _variable(self) -> Expression:
        name = self._name()
        owner, slot = self._find(name)
        if owner is None:
            return Expression(Place.GLOBAL, self.out.string(name))
        if owner is not self.scope:
            self.lexer.fail("cannot access a variable in outer scope", name)
        return Expression(Place.LOCAL, slot)

    def _upvalue(self) -> Expression:
        name = self._name()
        owner, slot = self._find(name)
        outer, upvalues = self.scope.outer, self.scope.upvalues
        if owner is not None and owner is not outer:
            self.lexer.fail("upvalue must be global or local to immediately outer scope", name)
        if outer is None:
            self.lexer.fail("cannot access upvalue in main", name)
        variable = (Place.LOCAL, slot) if owner else (Place.GLOBAL, outer.out.string(name))
        if variable not in upvalues:
            upvalues.append(variable)
            self._limit(len(upvalues), MAX_UPVALUES, "upvalues")
        self.out.emit(Op.PUSHUPVALUE, upvalues.index(variable))
        return Expression()

    # Expressions

    def _expression(self, above: int = 0) -> Expression:
        out = self.out
        if self._accept("-"):
            value = self._expression(_UNARY_PRIORITY)
            out.push(value)
            out.emit(Op.MINUS)
        elif self._accept("not"):
            value = self._expression(_UNARY_PRIORITY)
            out.negate(value)
        else:
            value = self._operand()
        while (operator := _BINARY.get(self.lexer.token.kind)) and operator[0] > above:
            _, priority, op = operator
            self.lexer.advance()
            if op in (Op.JMPONF, Op.JMPONT):
                out.go_on_if(op == Op.JMPONF, value, op)
                right = self._expression(priority)
                out.fetch(right)
                value.when_true += right.when_true
                value.when_false += right.when_false
            else:
                out.push(value)
                out.push(self._expression(priority))
                out.emit(op, 2 if op == Op.CONCAT else 0)
        return value

    def _push_expression(self) -> None:
        self.out.push(self._expression())

    def _expressions(self) -> int:
        """Push a list of values. If the last is a call, it is left open."""
        count, value = 1, self._expression()
        while self._at(","):
            self.out.push(value)
            self.lexer.advance()
            count, value = count + 1, self._expression()
        self.out.push(value, one_result=False)
        return count

    def _operand(self) -> Expression:
        kind = self.lexer.token.kind
        if kind in (NAME, "%"):
            return self._chain()
        if self._accept("("):
            value = self._expression()
            self._expect(")")
            return value
        if kind == NUMBER:
            self.out.push_number(float(self.lexer.advance().value))
        elif kind == STRING:
            self._string()
        elif kind == "nil":
            self.out.adjust(1)
            self.lexer.advance()
        elif kind == "{":
            self._constructor()
        elif self._accept("function"):
            self._function(self.lexer.line)
        else:
            self.lexer.fail("<expression> expected")
        return Expression()

    def _push_string(self, text: str) -> None:
        self.out.emit(Op.PUSHSTRING, self.out.string(text))

    def _string(self) -> None:
        self._push_string(str(self.lexer.token.value))
        self.lexer.advance()

    def _chain(self) -> Expression:
        value = self._upvalue() if self._accept("%") else self._variable()
        while True:
            if self._accept("."):
                self.out.push(value)
                self._push_string(self._name())
                value = Expression(Place.FIELD)
            elif self._accept("["):
                self.out.push(value)
                self._push_expression()
                self._expect("]")
                value = Expression(Place.FIELD)
            elif self._accept(":"):
                method = self.out.string(self._name())
                self.out.push(value)
                self.out.emit(Op.PUSHSELF, method)
                self._call(self.out.depth - 2)
            elif self._at("(", STRING, "{"):
                self.out.push(value)
                self._call(self.out.depth - 1)
            else:
                return value

    def _call(self, slot: int) -> None:
        line = self.lexer.line
        if self._accept("("):
            if not self._at(")"):
                self._expressions()
            self._expect(")", "(", line)
        elif self._at("{"):
            self._constructor()
        elif self._at(STRING):
            self._string()
        else:
            self.lexer.fail("function arguments expected")
        self.out.depth = slot
        self.out.emit(Op.CALL, slot, ALL_RESULTS)

    def _constructor(self) -> None:
        line = self.lexer.line
        start = self.out.emit(Op.CREATETABLE)
        self.lexer.advance()
        kind, count = self._constructor_part()
        if self._accept(";"):
            other_kind, more = self._constructor_part()
            if other_kind == kind:
                self.lexer.fail("invalid constructor syntax")
            count += more
        self._expect("}", "{", line)
        self.out.code[start] = Instruction(Op.CREATETABLE, count)

    def _constructor_part(self) -> tuple[str, int]:
        if self._at(";", "}"):
            return self.lexer.token.kind, 0
        keyed = self._at("[") or (self._at(NAME) and self.lexer.peek().kind == "=")
        batch = MAP_BATCH if keyed else LIST_BATCH
        count, more = 0, True
        while more:
            if keyed:
                self._key()
            self._push_expression()
            count += 1
            if count % batch == 0:
                self._store_batch(keyed, count // batch - 1, batch)
            more = self._accept(",") and not self._at(";", "}")
        if count % batch:
            self._store_batch(keyed, count // batch, count % batch)
        return "pairs" if keyed else "items", count

    def _store_batch(self, keyed: bool, number: int, size: int) -> None:
        self.out.emit(*((Op.SETMAP, size, 0) if keyed else (Op.SETLIST, number, size)))

    def _key(self) -> None:
        if self._accept("["):
            self._push_expression()
            self._expect("]")
        elif self._at(NAME):
            self._push_string(self._name())
        else:
            self.lexer.fail("<name> or `[' expected")
        self._expect("=")

    def _function(self, line: int, *names: str) -> None:
        outer = self.scope
        self._nesting += 1
        self._limit(self._nesting, MAX_NESTING, "nested functions")
        self.out = Emitter(self.lexer, line)
        inner = self.scope = _Scope(self.out, outer)
        self._parameters(list(names))
        self._statements()
        self._expect("end", "function", line)
        outer.out.function.functions.append(self._finish_function())
        self.scope, self.out = outer, outer.out
        self._nesting -= 1
        for place, index in inner.upvalues:
            self.out.fetch(Expression(place, index))
        self.out.emit(Op.CLOSURE, len(self.out.function.functions) - 1, len(inner.upvalues))

    def _parameters(self, names: list[str]) -> None:
        function = self.out.function
        self._expect("(")
        more = not self._at(")")
        while more:
            if not self._at(NAME, "..."):
                self.lexer.fail("<name> or `...' expected")
            function.takes_rest = self._accept("...")
            names.append("arg" if function.takes_rest else self._name())
            more = not function.takes_rest and self._accept(",")
        function.parameters = len(names) - function.takes_rest
        self._limit(function.parameters, MAX_PARAMETERS, "parameters")
        self._activate(self._declare(*names))
        self.out.grow(len(names))
        self._expect(")")

    def _finish_function(self) -> Prototype:
        self.out.emit(Op.END)
        self.out.label()
        self._retire(len(self.scope.locals))
        return self.out.function

    # Statements

    def _statements(self) -> None:
        last = False
        while not last and self.lexer.token.kind not in _BLOCK_ENDS:
            kind = self.lexer.token.kind
            if kind not in _STATEMENTS:
                self.lexer.fail("<statement> expected")
            _STATEMENTS[kind](self, self.lexer.line)
            self._accept(";")
            last = kind in ("return", "break")

    def _block(self) -> None:
        outside = len(self.scope.locals)
        self._statements()
        self.out.adjust(outside - len(self.scope.locals))
        self._retire(len(self.scope.locals) - outside)

    def _condition(self) -> list[int]:
        """Read a test, and return the jumps that are taken when it fails."""
        value = self._expression()
        self.out.go_on_if(True, value, Op.JMPF)
        return value.when_false

    @contextmanager
    def _loop(self) -> Iterator[None]:
        self.scope.loops.append((self.out.depth, []))
        self.lexer.advance()
        yield
        self.out.patch_here(self.scope.loops.pop()[1])

    def _do(self, line: int) -> None:
        self.lexer.advance()
        self._block()
        self._expect("end", "do", line)

    def _if(self, line: int) -> None:
        to_end: list[int] = []
        while True:
            self.lexer.advance()
            failed = self._condition()
            self._expect("then")
            self._block()
            if not self._at("elseif", "else"):
                to_end += failed
                break
            to_end += self.out.jump()
            self.out.patch_here(failed)
            if self._accept("else"):
                self._block()
                break
        self.out.patch_here(to_end)
        self._expect("end", "if", line)

    def _while(self, line: int) -> None:
        start = self.out.label()
        with self._loop():
            failed = self._condition()
            self._expect("do")
            self._block()
            self.out.patch(self.out.jump(), start)
            self.out.patch_here(failed)
            self._expect("end", "while", line)

    def _repeat(self, line: int) -> None:
        start = self.out.label()
        with self._loop():
            self._block()
            self._expect("until", "repeat", line)
            self.out.patch(self._condition(), start)

    def _for(self, line: int) -> None:
        with self._loop():
            first = self._name()
            if self._accept("="):
                self._push_expression()
                self._expect(",")
                self._push_expression()
                if self._accept(","):
                    self._push_expression()
                else:
                    self.out.emit(Op.PUSHINT, 1)
                self._for_body(Op.FORPREP, Op.FORLOOP, first, "(limit)", "(step)")
            elif self._accept(","):
                second = self._name()
                if self.lexer.token[:2] != (NAME, "in"):
                    self.lexer.fail("`in' expected")
                self.lexer.advance()
                self._push_expression()
                self._for_body(Op.LFORPREP, Op.LFORLOOP, "(table)", first, second)
            else:
                self.lexer.fail("`=' or `,' expected")
            self._expect("end", "for", line)

    def _for_body(self, opening: Op, closing: Op, *names: str) -> None:
        declared = self._declare(*names)
        entry = self.out.emit(opening)
        start = self.out.label()
        self._expect("do")
        self._activate(declared)
        self._block()
        self.out.patch([self.out.emit(closing)], start)
        self.out.code[entry] = Instruction(opening, self.out.label())
        self._retire(len(names))

    def _function_statement(self, line: int) -> None:
        self.lexer.advance()
        target = self._variable()
        method = self._at(":")
        if self._accept(":") or self._accept("."):
            self.out.push(target)
            self._push_string(self._name())
            target = Expression(Place.FIELD)
        self._function(line, *["self"] * method)
        self.out.store(target)

    def _local(self, line: int) -> None:
        self.lexer.advance()
        names = [self._name()]
        while self._accept(","):
            names.append(self._name())
        declared = self._declare(*names)
        self._fit(self._expressions() if self._accept("=") else 0, len(names))
        self._activate(declared)

    def _fit(self, values: int, wanted: int) -> None:
        if values and self.out.ends_in_open_call():
            results = max(0, wanted - values + 1)
            self.out.close_call(results)
            values += results - 1
        self.out.adjust(wanted - values)

    def _return(self, line: int) -> None:
        self.lexer.advance()
        if not self._at(";", *_BLOCK_ENDS):
            self._expressions()
        self.out.emit(Op.RETURN, len(self.scope.locals))
        self.out.depth = len(self.scope.locals)

    def _break(self, line: int) -> None:
        if not self.scope.loops:
            self.lexer.fail("no loop to break")
        outside, breaks = self.scope.loops[-1]
        inside = self.out.depth - outside
        self.lexer.advance()
        self.out.adjust(-inside)
        breaks += self.out.jump()
        self.out.adjust(inside)

    def _assignment_or_call(self, line: int) -> None:
        targets = [self._chain()]
        if targets[0].place is Place.STACK and self.out.ends_in_open_call():
            self.out.close_call(0)
            return
        while targets[-1].place is not Place.STACK and self._accept(","):
            targets.append(self._chain())
            self._limit(len(targets), MAX_TARGETS, "variables in a multiple assignment")
        if targets[-1].place is Place.STACK:
            self.lexer.fail("syntax error")
        self._expect("=")
        self._fit(self._expressions(), len(targets))
        spent = 0  # tables and keys that stay on the stack until the end
        for before, target in reversed(list(enumerate(targets))):
            if target.place is Place.FIELD:
                self.out.emit(Op.SETTABLE, spent + before + 3, 1)
                spent += 2
            else:
                self.out.store(target)
        self.out.adjust(-spent)


_STATEMENTS: dict[str, Callable[[_Parser, int], None]] = {
    "do": _Parser._do,
    "if": _Parser._if,
    "while": _Parser._while,
    "repeat": _Parser._repeat,
    "for": _Parser._for,
    "function": _Parser._function_statement,
    "local": _Parser._local,
    "return": _Parser._return,
    "break": _Parser._break,
    NAME: _Parser._assignment_or_call,
    "%": _Parser._assignment_or_call,
}
