"""The translator's middle form: blocks of statements over expression trees."""

from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from typing import Any, NamedTuple


class Kind(Enum):
    """The comments give a node's `detail` and its operands."""

    CONSTANT = auto()  # the value
    VARIABLE = auto()  # a Python name: a stack slot or an upvalue
    FIRST = auto()  # a Python name that holds all the results of a call, of which the first is wanted
    RESULTS = auto()  # the same, of which all are wanted
    GLOBAL = auto()  # the name
    INDEX = auto()  # table, key
    ARITHMETIC = auto()  # the event; left, right
    NEGATE = auto()  # value
    CONCAT = auto()  # values
    NOT = auto()  # value
    TABLE = auto()  # its size and the lengths of its batches; keys and values, alternating
    CLOSURE = auto()  # the inner function's number; upvalues
    CALL = auto()  # function, arguments
    VALUES = auto()  # the values that a function returns
    FOR_NUMBER = auto()  # what the loop calls it; value
    FOR_STEP = auto()  # index, step
    # Conditions
    IS_NIL = auto()  # value
    EQUAL = auto()  # left, right
    LESS = auto()  # left, right
    GREATER = auto()  # left, right
    FOR_OVER = auto()  # index, limit, step
    # Only as whole statements
    STORE = auto()  # table, key, value
    SET_GLOBAL = auto()  # the name; value
    FILL = auto()  # table, then keys and values
    UNPACK = auto()  # how many values; results
    WALK = auto()  # table
    WALK_ON = auto()  # walker, key


class Fact(IntEnum):
    """What is sure about a value. Each includes those before it, but for a table that is being walked."""

    NOTHING = 0
    NOT_NIL = 1
    NUMBER = 2
    WALKED = 3


class Node(NamedTuple):
    kind: Kind
    detail: Any = None
    operands: tuple["Node", ...] = ()
    fact: Fact = Fact.NOTHING
    origin: str = ""  # for messages: "global `x'"
    line: int = 0
    depth: int = 0

    def variables(self) -> dict[str, None]:
        if self.kind in (Kind.VARIABLE, Kind.FIRST, Kind.RESULTS):
            return {self.detail: None}
        names: dict[str, None] = {}
        for operand in self.operands:
            names |= operand.variables()
        return names

    def stored_pairs(self) -> list[int]:
        """Where a TABLE's keys are among its operands, in the order of storing: each batch from last to first."""
        places: list[int] = []
        for batch in self.detail[1:]:
            places += reversed(range(2 * len(places), 2 * (len(places) + batch), 2))
        return places


class Statement(NamedTuple):
    targets: tuple[str, ...]
    value: Node


@dataclass(eq=False)
class Block:
    """Straight code. It ends by returning `result`, or else goes to a successor: the first, if `condition` holds."""

    start: int
    end: int
    statements: list[Statement] = field(default_factory=list)
    result: Node | None = None
    condition: Node | None = None
    successors: tuple[int, ...] = ()


def slot_name(slot: int) -> str:
    return f"s{slot}"


def upvalue_name(index: int) -> str:
    return f"u{index:02}"  # Python sorts a closure's cells by name
