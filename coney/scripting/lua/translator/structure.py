"""Blocks and jumps to nested Python statements.

A block with one way in is written where the jump to it is. A block with several follows the block that dominates it.
Where control has to fall past such a block, the block is guarded by a test of `label`, which the jumps set. Code that
will not nest (or nests deeper than Python allows) has every block guarded, in one loop.
"""

import ast
from collections import Counter, defaultdict
from itertools import accumulate

from coney.scripting.lua.budget import INSTRUCTIONS_PER_STEP
from coney.scripting.lua.prototype import Op, Prototype
from coney.scripting.lua.translator import python as py
from coney.scripting.lua.translator.nodes import Block
from coney.scripting.lua.translator.syntax import Writer

_DEEPEST_LOOPS = 15
_DEEPEST_NESTING = 60
_WEIGHTS = {Op.CREATETABLE: 8, Op.CLOSURE: 8, Op.CONCAT: 4}  # in instructions; these take memory too


class _DoesNotNestError(Exception):
    pass


def function_body(function: Prototype, blocks: dict[int, Block], writer: Writer, runs_once: bool) -> list[ast.stmt]:
    structure = _Structure(function, blocks, writer, runs_once)
    try:
        body = structure.nested()
    except _DoesNotNestError:
        return structure.flat()
    entry = structure.extra_steps(0, len(function.code))
    if any(op in (Op.CALL, Op.TAILCALL) for op, _, _ in function.code):
        entry.append(py.each_step([ast.Break(**py.AT)], function.line))
    return entry + body


def _set_label(start: int) -> ast.stmt:
    return py.assign(("label",), py.constant(start))


def _guard(start: int, body: list[ast.stmt]) -> ast.stmt:
    return py.when(py.compare(py.name("label"), ast.Eq(), py.constant(start)), body, [])


class _Structure:
    def __init__(self, function: Prototype, blocks: dict[int, Block], writer: Writer, runs_once: bool) -> None:
        self.function = function
        self.blocks = blocks
        self.writer = writer
        self.runs_once = runs_once
        self.work = [0, *accumulate(_WEIGHTS.get(op, 1) for op, _, _ in function.code)]
        self.loop_ends: dict[int, int] = {}
        self.merges: dict[int, list[int]] = defaultdict(list)  # the blocks that follow each block
        self.exits: dict[int, list[int]] = defaultdict(list)  # and each loop
        self.inline: set[int] = set()
        self.guarded: set[int] = set()
        self.loops: list[tuple[int, tuple[int, ...]]] = []  # being written: the header, and what follows the loop
        self.spare_labels: list[tuple[list[ast.stmt], int, int]] = []

    def extra_steps(self, start: int, end: int) -> list[ast.stmt]:
        steps = (self.work[end] - self.work[start]) // INSTRUCTIONS_PER_STEP
        return [py.run(py.call("spend", py.constant(steps), line=self._line(start)))] if steps else []

    def _line(self, pc: int) -> int:
        return self.function.lines[pc] if self.function.lines else 0

    def _straight(self, block: Block) -> tuple[list[ast.stmt], ast.expr | None]:
        """A block's own statements, and the test that it ends with."""
        body = [self.writer.statement(statement) for statement in block.statements]
        if block.result:
            body.append(self.writer.result(block.result))
        if not block.condition:
            return body, None
        before, test = self.writer.test(block.condition)
        return body + before, test

    def flat(self) -> list[ast.stmt]:
        self.writer.runs_once = False
        turn = self.extra_steps(0, len(self.function.code))
        for start, block in self.blocks.items():
            body, test = self._straight(block)
            jumps = [[_set_label(successor)] for successor in block.successors]
            body += [py.when(test, *jumps)] if test else jumps[0] if jumps else []
            turn.append(_guard(start, body))
        return [_set_label(0), py.each_step(turn, self.function.line)]

    def nested(self) -> list[ast.stmt]:
        self._place_blocks(self._find_loops())
        body = self._sequence([0], (), 0)
        for statements, index, successor in self.spare_labels:
            if successor in self.guarded:
                statements[index] = _set_label(successor)
        return body

    def _find_loops(self) -> dict[int, tuple[int, ...]]:
        """The headers of the loops around each block, outermost first."""
        ends = self.loop_ends
        for block in self.blocks.values():
            ends.update({successor: block.end for successor in block.successors if successor <= block.start})
        around: dict[int, tuple[int, ...]] = {}
        headers: tuple[int, ...] = ()
        for start in self.blocks:
            headers = tuple(header for header in headers if start < ends[header])
            if start in ends:
                ends.update({header: max(ends[header], ends[start]) for header in headers})
                headers += (start,)
            if len(headers) > _DEEPEST_LOOPS:
                raise _DoesNotNestError
            around[start] = headers
        return around

    def _place_blocks(self, around: dict[int, tuple[int, ...]]) -> None:
        dominators = {0: 0}
        entrances: Counter[int] = Counter()
        for start, block in self.blocks.items():
            if start not in dominators:
                raise _DoesNotNestError
            for successor in block.successors:
                if not set(around[successor]) <= {*around[start], successor}:
                    raise _DoesNotNestError
                if successor > start:
                    entrances[successor] += 1
                    common, other = start, dominators.get(successor, start)
                    while common != other:
                        common, other = min(common, other), dominators[max(common, other)]
                    dominators[successor] = common
        for start in list(self.blocks)[1:]:
            left = [header for header in around[dominators[start]] if header not in around[start]]
            if left:
                self.exits[left[0]].append(start)
            elif entrances[start] > 1:
                self.merges[dominators[start]].append(start)
            else:
                self.inline.add(start)

    def _sequence(self, queue: list[int], ahead: tuple[int, ...], depth: int, entered: int = -1) -> list[ast.stmt]:
        """Write blocks one after another. `ahead` has the blocks that control then falls through, nearest first.

        The block `entered` is one whose guard is already written.
        """
        if depth > _DEEPEST_NESTING:
            raise _DoesNotNestError
        body: list[ast.stmt] = []
        while queue:
            start, *queue = queue
            is_open = bool(self.loops) and self.loops[-1][0] == start
            if start in self.guarded and start != entered and not is_open:
                body.append(_guard(start, self._sequence([start], (*queue, *ahead), depth + 1, start)))
            elif start in self.loop_ends and not is_open:
                queue = self.exits[start] + queue
                self.loops.append((start, (*queue, *ahead)))
                body.append(py.each_step(self._sequence([start], (start,), depth + 1), self._line(start)))
                self.loops.pop()
            else:
                body += self.extra_steps(start, self.loop_ends[start]) if is_open else []
                queue = self.merges[start] + queue
                queue = self._block(self.blocks[start], body, (*queue, *ahead), depth) + queue
        return body

    def _block(self, block: Block, body: list[ast.stmt], ahead: tuple[int, ...], depth: int) -> list[int]:
        """Add a block to `body`, and return the block that is to come straight after it, if there is one."""
        self.writer.runs_once = self.runs_once and not self.loops
        statements, test = self._straight(block)
        body += statements
        successors = block.successors
        if test:
            near = min(successors)
            if successors[0] != near:
                test, successors = py.unary(ast.Not(), test), successors[::-1]
            arm = self._arm(block, near, ahead, depth)
            if not isinstance(arm[-1], ast.Return | ast.Break | ast.Continue) and not _returns(arm[-1]):
                body.append(py.when(test, arm, self._arm(block, successors[1], ahead, depth)))
                return []
            body.append(py.when(test, arm, []))
        if successors and self._is_inline(block, successors[-1]):
            return [successors[-1]]
        if successors:
            self._jump(successors[-1], body, ahead)
        return []

    def _is_inline(self, block: Block, successor: int) -> bool:
        return successor > block.start and successor in self.inline

    def _arm(self, block: Block, successor: int, ahead: tuple[int, ...], depth: int) -> list[ast.stmt]:
        if self._is_inline(block, successor):
            return self._sequence([successor], ahead, depth + 1)
        body: list[ast.stmt] = []
        self._jump(successor, body, ahead)
        return body

    def _jump(self, successor: int, body: list[ast.stmt], ahead: tuple[int, ...]) -> None:
        if self.loops and successor == self.loops[-1][0]:
            body.append(ast.Continue(**py.AT))
            return
        leaves = successor not in ahead and bool(self.loops)
        path = self.loops[-1][1] if leaves else ahead
        if successor not in path:
            raise _DoesNotNestError
        passed = path[: path.index(successor)]
        self.guarded.update(passed)
        self.spare_labels.append((body, len(body), successor))
        body.append(_set_label(successor) if passed else ast.Pass(**py.AT))
        if leaves:
            body.append(ast.Break(**py.AT))


def _returns(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Try) and isinstance(statement.body[0], ast.Return)
