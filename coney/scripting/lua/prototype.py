"""A compiled function: its instructions, constants and debugging information."""

from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from coney.scripting.lua.values import to_unicode

ALL_RESULTS = 255
LIST_BATCH = 62
MAP_BATCH = 31
MAX_SLOTS = 250
MAX_UPVALUES = 32
MAX_SIGNED = 2**25 - 1
STRIPPED = "=(none)"

Op = IntEnum(
    "Op",
    "END RETURN CALL TAILCALL PUSHNIL POP PUSHINT PUSHSTRING PUSHNUM PUSHNEGNUM PUSHUPVALUE GETLOCAL GETGLOBAL "
    "GETTABLE GETDOTTED GETINDEXED PUSHSELF CREATETABLE SETLOCAL SETGLOBAL SETTABLE SETLIST SETMAP ADD ADDI SUB MULT "
    "DIV POW CONCAT MINUS NOT JMPNE JMPEQ JMPLT JMPLE JMPGT JMPGE JMPT JMPF JMPONT JMPONF JMP PUSHNILJMP FORPREP "
    "FORLOOP LFORPREP LFORLOOP CLOSURE",
    start=0,
)

TESTS = frozenset(op for op in Op if Op.JMPNE <= op <= Op.JMP)
JUMPS = TESTS | {Op.FORPREP, Op.FORLOOP, Op.LFORPREP, Op.LFORLOOP}
SIGNED = JUMPS | {Op.PUSHINT, Op.ADDI}
TWO_OPERANDS = frozenset({Op.CALL, Op.TAILCALL, Op.SETTABLE, Op.SETLIST, Op.CLOSURE})
NAMES_STRING = frozenset({Op.PUSHSTRING, Op.GETGLOBAL, Op.GETDOTTED, Op.PUSHSELF, Op.SETGLOBAL})
NAMES_NUMBER = frozenset({Op.PUSHNUM, Op.PUSHNEGNUM})
NAMES_SLOT = frozenset({Op.GETLOCAL, Op.GETINDEXED, Op.SETLOCAL})
RETURNS = frozenset({Op.END, Op.RETURN, Op.TAILCALL})

_FIXED_EFFECTS = {
    op: effect
    for effect, ops in {
        (0, 0): (Op.END, Op.RETURN, Op.JMP, Op.PUSHNILJMP),
        (0, 1): (Op.PUSHINT, Op.PUSHSTRING, *NAMES_NUMBER, Op.PUSHUPVALUE, Op.GETLOCAL, Op.GETGLOBAL, Op.CREATETABLE),
        (1, 0): (Op.SETLOCAL, Op.SETGLOBAL, Op.JMPT, Op.JMPF, Op.JMPONT, Op.JMPONF),
        (1, 1): (Op.GETDOTTED, Op.GETINDEXED, Op.ADDI, Op.MINUS, Op.NOT),
        (1, 2): (Op.PUSHSELF,),
        (1, 3): (Op.LFORPREP,),
        (2, 0): (Op.JMPNE, Op.JMPEQ, Op.JMPLT, Op.JMPLE, Op.JMPGT, Op.JMPGE),
        (2, 1): (Op.GETTABLE, Op.ADD, Op.SUB, Op.MULT, Op.DIV, Op.POW),
        (3, 0): (Op.FORLOOP, Op.LFORLOOP),
        (3, 3): (Op.FORPREP,),
    }.items()
    for op in ops
}


class Instruction(NamedTuple):
    """`a` is the only operand, or the first of two. A jump's `a` is its target, not its distance."""

    op: Op
    a: int = 0
    b: int = 0

    def effect(self) -> tuple[int, int]:
        """How many values it takes from the stack and leaves there, when it does not jump. Not for calls."""
        op, a, b = self
        if op in _FIXED_EFFECTS:
            return _FIXED_EFFECTS[op]
        match op:
            case Op.PUSHNIL:
                return 0, a
            case Op.POP:
                return a, 0
            case Op.SETTABLE:
                return max(a, b), max(a, b) - b
            case Op.SETLIST:
                return b + 1, 1
            case Op.SETMAP:
                return 2 * a + 1, 1
            case Op.CONCAT:
                return a, 1
            case Op.CLOSURE:
                return b, 1
        return 0, 0


@dataclass
class Local:
    name: str
    start: int = 0
    end: int = 0


@dataclass
class Prototype:
    source: str
    line: int = 0
    parameters: int = 0
    takes_rest: bool = False
    slots: int = 0
    locals: list[Local] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)  # one for each instruction, or none
    strings: list[str] = field(default_factory=list)
    numbers: list[float] = field(default_factory=list)
    functions: list["Prototype"] = field(default_factory=list)
    code: list[Instruction] = field(default_factory=list)


def short_name(source: str) -> str:
    """What to call a chunk in front of a line number."""
    return to_unicode(source[1:]) if source[:1] in ("@", "=") else "(string)"
