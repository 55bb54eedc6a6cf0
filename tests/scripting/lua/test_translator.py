"""Random programs must print the same from the translator as from a plain interpreter of their instructions."""

import random

import pytest

from coney.scripting.lua.prototype import Op
from coney.scripting.lua.state import State, read_script
from coney.scripting.lua.values import first
from tests.support.lua import printed

PRELUDE = "t, g = {}, 0 function f(x) g = g + 1 t[1] = g return x end"
EVENTS = {Op.ADD: "add", Op.SUB: "sub", Op.MULT: "mul"}


def number(dice, depth=2):
    if not depth:
        return dice.choice(["a", "b", "c", "g", "1", "2", "(t[1] or 0)"])
    left, right = number(dice, depth - 1), number(dice, dice.randrange(depth))
    forms = [f"({left} + {right})", f"({left} - {right})", f"f({left})", left, f"mod({left} * {right}, 7)"]
    return dice.choice([*forms, f"({condition(dice, depth - 1)} and {left} or {right})"])


def condition(dice, depth=2):
    test = f"{number(dice, min(depth, 1))} {dice.choice(['<', '<=', '>', '==', '~='])} {number(dice, 0)}"
    if not depth:
        return dice.choice([test, test, test, "nil", "1", "t[a]", "t[b] == nil"])
    left, right = condition(dice, depth - 1), condition(dice, dice.randrange(depth))
    return dice.choice([test, f"({left} and {right})", f"({left} or {right})", f"not ({left})"])


def block(dice, depth, in_loop):
    lines = [statement(dice, depth, in_loop) for _ in range(dice.randrange(4))]
    return " ".join(lines) + dice.choice([""] * 9 + [" break" * in_loop] * 3 + [" return" * (depth < 2)])


def statement(dice, depth, in_loop):
    name = dice.choice("abc")
    match dice.randrange(11 if depth else 5):
        case 0:
            return f"{name} = {number(dice)}"
        case 1:
            return f"local {name} = {number(dice)}"
        case 2:
            return f"a, t[b], {name} = {number(dice)}, {condition(dice, 1)} and 3 or nil, {number(dice, 0)}"
        case 3 | 4:
            return f"print(a, b, c, {condition(dice)})"
        case 5:
            return f"if {condition(dice)} then {block(dice, depth - 1, in_loop)} end"
        case 6 | 7:
            one, two, three = (block(dice, depth - 1, in_loop) for _ in range(3))
            return f"if {condition(dice)} then {one} elseif {condition(dice)} then {two} else {three} end"
        case 8:
            return f"for i = 1, 3 do local {name} = i {block(dice, depth - 1, True)} end"
        case 9:
            return f"while f(g) < 150 and {condition(dice)} do {block(dice, depth - 1, True)} end"
    return f"repeat {block(dice, depth - 1, True)} until f(g) > 150 or {condition(dice)}"


def interpret(function, state):
    """Only the instructions that the programs above compile to."""
    events, stack, pc = state.events, [], 0
    while True:
        op, a, b = function.code[pc]
        pc += 1
        jumps = False
        if op in (Op.END, Op.RETURN):
            return
        if op == Op.CALL:
            results = events.call(stack[a], stack[a + 1 :])
            stack[a:] = [first(results)] * min(b, 1)
        elif op in (Op.PUSHINT, Op.GETLOCAL, Op.PUSHNIL):
            stack += [float(a)] if op == Op.PUSHINT else [stack[a]] if op == Op.GETLOCAL else [None] * a
        elif op == Op.GETGLOBAL:
            stack.append(events.get_global(function.strings[a]))
        elif op in (Op.GETTABLE, Op.GETINDEXED):
            key = stack.pop() if op == Op.GETTABLE else stack[a]
            stack[-1] = events.index(stack[-1], key)
        elif op == Op.SETLOCAL:
            stack[a] = stack.pop()
        elif op in (Op.SETTABLE, Op.POP):
            if op == Op.SETTABLE:
                events.store(stack[-a], stack[1 - a], stack[-1])
            del stack[-(b or a) :]
        elif op in EVENTS or op == Op.ADDI:
            right = float(a) if op == Op.ADDI else stack.pop()
            stack[-1] = events.arithmetic(EVENTS.get(op, "add"), stack[-1], right, ("", ""))
        elif op == Op.NOT:
            stack[-1] = 1.0 if stack[-1] is None else None
        elif Op.JMPNE <= op <= Op.JMPGE:
            y, x = stack.pop(), stack.pop()
            jumps = (x == y) == (op == Op.JMPEQ) if op <= Op.JMPEQ else [x < y, x <= y, x > y, x >= y][op - Op.JMPLT]
        elif Op.JMPT <= op <= Op.JMPONF:
            jumps = (stack[-1] is None) == (op in (Op.JMPF, Op.JMPONF))
            del stack[len(stack) - (not jumps or op <= Op.JMPF) :]
        elif op == Op.PUSHNILJMP:
            stack.append(None)
            pc += 1
        elif op == Op.FORLOOP:
            stack[-3] += stack[-1]
            jumps = stack[-3] <= stack[-2]
            del stack[len(stack) - (0 if jumps else 3) :]
        else:
            assert op in (Op.JMP, Op.FORPREP)
            jumps = op == Op.JMP
        pc = a if jumps else pc


@pytest.mark.parametrize("seed", range(60))
def test_translation_agrees_with_interpretation(seed):
    dice = random.Random(seed)
    body = "local a, b, c = 1, 2, 3 " + " ".join(statement(dice, 3, False) for _ in range(4)) + " print(a, b, c, g)"
    expected = []
    state = State(expected.append, print)
    state.run(read_script(PRELUDE.encode(), "prelude"))
    interpret(read_script(body.encode(), "body"), state)
    assert printed(f"{PRELUDE} {body}") == "".join(expected)
    assert printed(f"{PRELUDE} function main() {body} end main()") == "".join(expected)
