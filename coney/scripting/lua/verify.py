"""Checks that a loaded function's operands, jumps and stack depths make sense, so that the translator can trust it."""

from coney.scripting.lua.errors import ChunkError
from coney.scripting.lua.prototype import (
    ALL_RESULTS,
    JUMPS,
    MAX_SLOTS,
    MAX_UPVALUES,
    NAMES_NUMBER,
    NAMES_SLOT,
    NAMES_STRING,
    RETURNS,
    Op,
    Prototype,
)

# How the depth at a jump's target differs from the depth at the next instruction.
_EXTRA_AT_TARGET = {Op.JMPONT: 1, Op.JMPONF: 1, Op.FORPREP: -3, Op.FORLOOP: 3, Op.LFORPREP: -3, Op.LFORLOOP: 3}
_CALLS = (Op.CALL, Op.TAILCALL)


def verify(function: Prototype, upvalues: int = 0) -> None:
    code = function.code
    if not code or code[-1].op != Op.END:
        raise ChunkError("damaged chunk: a function has no end")
    if not function.parameters + function.takes_rest <= function.slots <= MAX_SLOTS:
        raise ChunkError("damaged chunk: a function's stack has an impossible size")
    targets = {a for op, a, _ in code if op in JUMPS}
    targets |= {pc + 2 for pc, instruction in enumerate(code) if instruction.op == Op.PUSHNILJMP}
    captured: dict[int, int] = {}
    depths = {0: function.parameters + function.takes_rest}
    waiting = [0]
    while waiting:
        pc = waiting.pop()
        op, a, b = code[pc]
        if not _operands_fit(function, pc, depths[pc], upvalues, targets):
            raise _refusal(function, pc, "has an impossible operand")
        if op == Op.CLOSURE and captured.setdefault(a, b) != b:
            raise _refusal(function, pc, "disagrees with another about a function's upvalues")
        for successor, depth in _successors(function, pc, depths[pc]):
            if not 0 <= successor < len(code):
                raise _refusal(function, pc, "jumps out of its function")
            if successor not in depths:
                waiting.append(successor)
            if depth > MAX_SLOTS or depths.setdefault(successor, depth) != depth:
                raise _refusal(function, pc, "unbalances the stack")
    for index, count in captured.items():
        verify(function.functions[index], count)


def _refusal(function: Prototype, pc: int, fault: str) -> ChunkError:
    name = function.code[pc].op.name
    return ChunkError(f"damaged chunk: instruction {pc + 1} ({name}) of the function at line {function.line} {fault}")


def _operands_fit(function: Prototype, pc: int, depth: int, upvalues: int, targets: set[int]) -> bool:
    op, a, b = function.code[pc]
    taken = function.code[pc].effect()[0]
    if taken > depth:
        return False
    if op in NAMES_STRING:
        return a < len(function.strings)
    if op in NAMES_NUMBER:
        return a < len(function.numbers)
    if op in NAMES_SLOT:
        return a < depth - taken
    match op:
        case Op.CALL if b == ALL_RESULTS:
            # An unknown number of results can only be the last arguments of a call that follows at once.
            user = function.code[pc + 1]
            return user.op in _CALLS and user.a < a < depth and pc + 1 not in targets
        case Op.CALL:
            return a < depth
        case Op.TAILCALL:
            return b <= a < depth
        case Op.RETURN:
            return a <= depth
        case Op.PUSHUPVALUE:
            return a < upvalues
        case Op.SETTABLE:
            return a >= 3
        case Op.CONCAT:
            return a >= 2
        case Op.CLOSURE:
            return a < len(function.functions) and b <= MAX_UPVALUES
    return True


def _successors(function: Prototype, pc: int, depth: int) -> list[tuple[int, int]]:
    op, a, b = function.code[pc]
    if op in RETURNS:
        return []
    if op == Op.CALL:
        return [(pc + 1, a + (1 if b == ALL_RESULTS else b))]
    if op == Op.PUSHNILJMP:
        return [(pc + 2, depth + 1)]
    if op == Op.JMP:
        return [(a, depth)]
    taken, left = function.code[pc].effect()
    depth += left - taken
    return [(pc + 1, depth), (a, depth + _EXTRA_AT_TARGET.get(op, 0))] if op in JUMPS else [(pc + 1, depth)]
