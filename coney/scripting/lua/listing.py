"""A function's instructions as text."""

from collections.abc import Iterator

from coney.scripting.lua.prototype import JUMPS, NAMES_NUMBER, NAMES_STRING, TWO_OPERANDS, Prototype, short_name
from coney.scripting.lua.values import number_text


def listing(function: Prototype, name: str = "main") -> Iterator[str]:
    """Lines that give each instruction's number, source line, name and operands; then the same for inner functions."""
    parameters = f"{function.parameters}{'+' * function.takes_rest}"
    yield f"{name} <{short_name(function.source)}:{function.line}>: {parameters} parameters, {function.slots} slots"
    for pc, (op, a, b) in enumerate(function.code):
        operands = f"{a} {b}" if op in TWO_OPERANDS else f"to {a + 1}" if op in JUMPS else str(a)
        if op in NAMES_STRING and a < len(function.strings):
            operands += f"  ; {function.strings[a]!a}"
        elif op in NAMES_NUMBER and a < len(function.numbers):
            operands += f"  ; {number_text(function.numbers[a])}"
        line = f"[{function.lines[pc]}]" if function.lines else "[-]"
        yield f"{pc + 1:6}  {line:7}{op.name:12}{operands}"
    for index, inner in enumerate(function.functions):
        yield ""
        yield from listing(inner, f"{name}.{index}")
