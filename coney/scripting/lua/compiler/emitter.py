"""Builds one function's instructions as the parser reads it: stack depth, jumps and the peephole rules."""

from dataclasses import dataclass, field
from enum import Enum, auto

from coney.scripting.lua.compiler.lexer import Lexer
from coney.scripting.lua.prototype import ALL_RESULTS, MAX_SIGNED, MAX_SLOTS, TESTS, Instruction, Op, Prototype

_NUMBERS_SEARCHED = 20
_ONE_NIL = Instruction(Op.PUSHNIL, 1)
_OPPOSITES = {Op.JMPNE: Op.JMPEQ, Op.JMPLT: Op.JMPGE, Op.JMPLE: Op.JMPGT, Op.JMPT: Op.JMPF}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}
_DROPPING = {Op.JMPONT: Op.JMPT, Op.JMPONF: Op.JMPF}


class Place(Enum):
    LOCAL = auto()
    GLOBAL = auto()
    FIELD = auto()  # its table and key are on the stack
    STACK = auto()


@dataclass
class Expression:
    """An expression that has been read. A variable is not fetched until it is known not to be a target."""

    place: Place = Place.STACK
    index: int = 0
    when_true: list[int] = field(default_factory=list)  # jumps that await their target
    when_false: list[int] = field(default_factory=list)


class Emitter:
    def __init__(self, lexer: Lexer, line: int) -> None:
        self.lexer = lexer
        self.function = Prototype(lexer.source, line)
        self.code = self.function.code
        self.depth = 0
        self._string_indices: dict[str, int] = {}
        self._label = 0
        self._to_label: list[int] = []  # held back, so that they can go straight on if the label is itself a jump

    def string(self, text: str) -> int:
        index = self._string_indices.setdefault(text, len(self._string_indices))
        if index == len(self.function.strings):
            self.function.strings.append(text)
        return index

    def push_number(self, value: float) -> None:
        numbers = self.function.numbers
        if value <= MAX_SIGNED and value.is_integer():
            self.emit(Op.PUSHINT, int(value))
            return
        if value not in numbers[-_NUMBERS_SEARCHED:]:
            numbers.append(value)
        self.emit(Op.PUSHNUM, numbers.index(value, max(0, len(numbers) - _NUMBERS_SEARCHED)))

    def grow(self, count: int) -> None:
        self.depth += count
        if self.depth > MAX_SLOTS:
            self.lexer.fail("function or expression too complex")
        self.function.slots = max(self.function.slots, self.depth)

    def adjust(self, count: int) -> None:
        """Push that many nils, or pop if it is negative."""
        if count:
            self.emit(Op.PUSHNIL if count > 0 else Op.POP, abs(count))

    def emit(self, op: Op, a: int = 0, b: int = 0) -> int:
        instruction = Instruction(op, a, b)
        taken, left = instruction.effect()
        previous = self._previous()
        fused = _fuse(previous, instruction)
        self.grow(left - taken + (op == Op.JMPEQ and previous == _ONE_NIL))
        if fused:
            self.code[-1] = fused
        else:
            self.code.append(instruction)
            self.function.lines.append(self.lexer.previous_line)
        return len(self.code) - 1

    def _previous(self) -> Instruction:
        """The last instruction, unless something jumps to the next one."""
        return self.code[-1] if len(self.code) > self._label else Instruction(Op.END)

    def label(self) -> int:
        if self._label != len(self.code):
            self._aim(self._to_label, self._label)
            self._label, self._to_label = len(self.code), []
        return self._label

    def jump(self) -> list[int]:
        jumps = [self.emit(Op.JMP)]
        if jumps[0] == self._label:
            jumps, self._to_label = jumps + self._to_label, []
        return jumps

    def patch(self, jumps: list[int], target: int) -> None:
        if target == self._label:
            self._to_label += jumps
        else:
            self._aim(jumps, target)

    def patch_here(self, jumps: list[int]) -> None:
        self.patch(jumps, self.label())

    def _aim(self, jumps: list[int], target: int, keeping: Op | None = None) -> None:
        """Set the jumps' target. Those of the kind `keeping` carry their value to the end of the code instead."""
        for pc in jumps:
            op = self.code[pc].op
            kept = op == keeping
            self.code[pc] = Instruction(op, len(self.code)) if kept else Instruction(_DROPPING.get(op, op), target)

    def ends_in_open_call(self) -> bool:
        op, _, results = self._previous()
        return op == Op.CALL and results == ALL_RESULTS

    def close_call(self, results: int) -> None:
        if self.ends_in_open_call():
            self.code[-1] = self.code[-1]._replace(b=results)
            self.grow(results)

    def store(self, target: Expression) -> None:
        if target.place is Place.FIELD:
            self.emit(Op.SETTABLE, 3, 3)
        else:
            self.emit(Op.SETLOCAL if target.place is Place.LOCAL else Op.SETGLOBAL, target.index)

    def fetch(self, value: Expression, one_result: bool = True) -> None:
        """Emit the read of a variable. A test stays a jump."""
        if value.place is Place.FIELD:
            self.emit(Op.GETTABLE)
        elif value.place is not Place.STACK:
            self.emit(Op.GETLOCAL if value.place is Place.LOCAL else Op.GETGLOBAL, value.index)
        elif one_result:
            self.close_call(1)
        value.place = Place.STACK

    def push(self, value: Expression, one_result: bool = True) -> None:
        """Leave the expression's value on the stack."""
        self.fetch(value, one_result)
        ends_in_test = self.code[-1].op in TESTS
        if not (ends_in_test or value.when_true or value.when_false):
            return
        push_nil = push_one = 0
        if (
            ends_in_test
            or any(self.code[pc].op != Op.JMPONF for pc in value.when_false)
            or any(self.code[pc].op != Op.JMPONT for pc in value.when_true)
        ):
            over = []
            if ends_in_test:
                value.when_true.append(len(self.code) - 1)
            else:
                self.label()
                over.append(self.emit(Op.JMP))
                self.adjust(-1)
            push_nil = self.label()
            self.emit(Op.PUSHNILJMP)
            push_one = self.label()
            self.emit(Op.PUSHINT, 1)
            self.patch_here(over)
        self.label()
        self._aim(value.when_false, push_nil, Op.JMPONF)
        self._aim(value.when_true, push_one, Op.JMPONT)
        value.when_true, value.when_false = [], []

    def negate(self, value: Expression) -> None:
        self.fetch(value)
        if self.code[-1].op in TESTS:
            self._reverse_test()
        else:
            self.emit(Op.NOT)
        value.when_true, value.when_false = value.when_false, value.when_true

    def _reverse_test(self) -> None:
        self.code[-1] = Instruction(_OPPOSITES[self.code[-1].op])

    def go_on_if(self, truth: bool, value: Expression, leave: Op) -> None:
        """Fall through when the expression has that truth, and otherwise leave by the given jump."""
        self.fetch(value)
        staying, leaving = (value.when_true, value.when_false) if truth else (value.when_false, value.when_true)
        previous = self._previous()
        if self.code[-1].op in TESTS:
            if truth:
                self._reverse_test()
            leaving.append(len(self.code) - 1)
        elif previous.op == Op.PUSHINT if truth else previous == _ONE_NIL:
            # A constant that never leaves needs no code at all.
            del self.code[-1], self.function.lines[-1]
            self.grow(-1)
        else:
            leaving.append(self.emit(leave))
        self.patch_here(staying)
        staying.clear()


def _fuse(previous: Instruction, following: Instruction) -> Instruction | None:
    """One instruction that does the work of both, if there is one."""
    match previous.op, following.op:
        case Op.PUSHSTRING, Op.GETTABLE:
            return Instruction(Op.GETDOTTED, previous.a)
        case Op.GETLOCAL, Op.GETTABLE:
            return Instruction(Op.GETINDEXED, previous.a)
        case Op.CALL, Op.RETURN if previous.b == ALL_RESULTS:
            return Instruction(Op.TAILCALL, previous.a, following.a)
        case Op.PUSHNIL, Op.PUSHNIL:
            return Instruction(Op.PUSHNIL, previous.a + following.a)
        case Op.SETTABLE, Op.POP:
            return Instruction(Op.SETTABLE, previous.a, previous.b + following.a)
        case Op.CONCAT, Op.CONCAT:
            return Instruction(Op.CONCAT, previous.a + 1)
        case Op.PUSHINT, Op.ADD:
            return Instruction(Op.ADDI, previous.a)
        case Op.PUSHINT, Op.SUB:
            return Instruction(Op.ADDI, -previous.a)
        case Op.PUSHINT, Op.MINUS:
            return Instruction(Op.PUSHINT, -previous.a)
        case Op.PUSHNUM, Op.MINUS:
            return Instruction(Op.PUSHNEGNUM, previous.a)
        case Op.PUSHNIL, Op.JMPEQ if previous.a == 1:
            return Instruction(Op.NOT)
        case Op.PUSHNIL, Op.JMPNE if previous.a == 1:
            return Instruction(Op.JMPT)
        case Op.PUSHNIL, Op.JMPF | Op.JMPONF if previous.a == 1:
            return Instruction(Op.JMP)
        case Op.NOT, Op.JMPT | Op.JMPONT:
            return Instruction(Op.JMPF)
        case Op.NOT, Op.JMPF | Op.JMPONF:
            return Instruction(Op.JMPT)
    return None
