"""Runs stack code on trees instead of values, to get blocks of statements.

An expression waits on the stack until something forces it into its slot's variable: a call or a store that could
change its value, a read of the slot, or the end of the block. Waiting expressions are always forced from the bottom up,
which is the order in which Lua would have evaluated them.
"""

import heapq
from collections.abc import Sequence
from itertools import pairwise

from coney.scripting.lua.errors import ChunkError
from coney.scripting.lua.order import nodes_for
from coney.scripting.lua.prototype import ALL_RESULTS, JUMPS, LIST_BATCH, RETURNS, Op, Prototype
from coney.scripting.lua.translator.nodes import Block, Fact, Kind, Node, Statement, slot_name, upvalue_name

_DEEPEST_TREE = 12
_LARGEST_CONSTRUCTOR = 512
_EVENTS = {Op.ADD: "add", Op.SUB: "sub", Op.MULT: "mul", Op.DIV: "div", Op.POW: "pow"}
# Each comparison's test, and whether it jumps when that holds.
_COMPARISONS = {
    Op.JMPEQ: (Kind.EQUAL, True),
    Op.JMPNE: (Kind.EQUAL, False),
    Op.JMPLT: (Kind.LESS, True),
    Op.JMPGE: (Kind.LESS, False),
    Op.JMPGT: (Kind.GREATER, True),
    Op.JMPLE: (Kind.GREATER, False),
}
_UNCHANGING = (Kind.CONSTANT, Kind.VARIABLE, Kind.FIRST, Kind.RESULTS)
_NIL = Node(Kind.CONSTANT)

Stack = list[Node]


def build_blocks(function: Prototype) -> dict[int, Block]:
    """The blocks that can be reached, by their first instruction and in order."""
    starts = {0, len(function.code)}
    for pc, (op, a, _) in enumerate(function.code):
        if op in JUMPS or op in RETURNS or op == Op.PUSHNILJMP:
            starts |= {pc + 1, a if op in JUMPS else pc + 2 if op == Op.PUSHNILJMP else 0}
    ends = dict(pairwise(sorted(starts)))
    entries = {0: [_variable(slot) for slot in range(function.parameters + function.takes_rest)]}
    names = _LocalNames(function)
    blocks: dict[int, Block] = {}
    waiting = [0]
    while waiting:
        start = heapq.heappop(waiting)
        block = blocks[start] = Block(start, ends[start])
        stacks = _Builder(function, names, block, list(entries[start])).run()
        for successor, stack in zip(block.successors, stacks, strict=True):
            known = entries.get(successor)
            entries[successor] = merged = _merge(known, stack) if known else stack
            weakened = known is None or any(old[:4] != new[:4] for old, new in zip(known, merged, strict=True))
            if weakened and successor not in waiting:
                heapq.heappush(waiting, successor)
    return dict(sorted(blocks.items()))


def _variable(slot: int, fact: Fact = Fact.NOTHING, origin: str = "") -> Node:
    return Node(Kind.VARIABLE, slot_name(slot), (), fact, origin)


def _constant(value: float | str) -> Node:
    return Node(Kind.CONSTANT, value, (), Fact.NUMBER if isinstance(value, float) else Fact.NOT_NIL)


def _plain(fact: Fact) -> Fact:
    return Fact.NOT_NIL if fact is Fact.WALKED else fact


def _merge(known: Stack, arriving: Stack) -> Stack:
    """What holds on both paths. A slot's variable is always set at a block's edge, even where a constant stands."""
    merged = []
    for slot, (old, new) in enumerate(zip(known, arriving, strict=True)):
        fact = min(_plain(old.fact), _plain(new.fact))
        merged.append(new if old[:4] == new[:4] else _variable(slot, fact, new.origin))
    return merged


class _LocalNames:
    def __init__(self, function: Prototype) -> None:
        self._locals = function.locals
        self._pc = self._started = 0
        self._live = self._locals[:0]

    def origin(self, slot: int, pc: int) -> str:
        if pc < self._pc:
            self._started, self._live = 0, []
        self._pc = pc
        while self._started < len(self._locals) and self._locals[self._started].start <= pc:
            self._live.append(self._locals[self._started])
            self._started += 1
        self._live = [local for local in self._live if pc < local.end]
        return f"local `{self._live[slot].name}'" if slot < len(self._live) else ""


class _Builder:
    def __init__(self, function: Prototype, names: _LocalNames, block: Block, stack: Stack) -> None:
        self.function = function
        self.names = names
        self.block = block
        self.stack = stack
        self.line = 0
        self.set_constants = {slot: node for slot, node in enumerate(stack) if node.kind is Kind.CONSTANT}

    def run(self) -> list[Stack]:
        """Fill in the block, and return the stack that each of its successors starts with."""
        for pc in range(self.block.start, self.block.end):
            op, a, b = self.function.code[pc]
            self.line = self.function.lines[pc] if self.function.lines else 0
            if op in RETURNS:
                self._return(op, a, b)
                return []
            if op in JUMPS or op == Op.PUSHNILJMP:
                return self._jump(op, a, pc + 1)
            self._step(op, a, b, pc)
        return self._go(self.block.end)

    # The stack

    def _node(self, kind: Kind, detail: object, operands: Sequence[Node], fact: Fact = Fact.NOTHING) -> Node:
        depth = max([operand.depth for operand in operands], default=0) + 1
        return Node(kind, detail, tuple(operands), fact, "", self.line, depth)

    def _push(self, node: Node) -> None:
        self.stack.append(node)
        if node.depth > _DEEPEST_TREE:
            self._settle(len(self.stack) - 1)

    def _take(self, count: int) -> Stack:
        base = len(self.stack) - count
        taken, self.stack[base:] = self.stack[base:], []
        return taken

    def _emit(self, value: Node, *targets: str) -> None:
        self.block.statements.append(Statement(targets, value))

    def _assign(self, slot: int, value: Node) -> None:
        self._emit(value, slot_name(slot))
        self.stack[slot] = _variable(slot, _plain(value.fact), value.origin)

    def _force(self, below: int | None = None) -> None:
        """Evaluate the waiting expressions that could fail, or that an effect could change."""
        for slot, node in enumerate(self.stack[:below]):
            if node.kind not in _UNCHANGING and (node.kind is not Kind.TABLE or node.operands):
                self._assign(slot, node)

    def _settle(self, slot: int) -> Node:
        """Make sure that the slot's variable holds its value."""
        node = self.stack[slot]
        in_place = node.kind is Kind.VARIABLE and node.detail == slot_name(slot)
        if not in_place and self.set_constants.get(slot) is not node:
            self._force(slot)
            self._assign(slot, node)
        return self.stack[slot]

    def _settle_all(self) -> None:
        for slot in range(len(self.stack)):
            self._settle(slot)

    def _local(self, slot: int, pc: int) -> Node:
        node = self._settle(slot)
        return node._replace(fact=_plain(node.fact), origin=self.names.origin(slot, pc))

    def _set_slot(self, slot: int, value: Node) -> None:
        self._force()
        for other, node in enumerate(self.stack):
            if other != slot and node.kind is Kind.VARIABLE and node.detail == slot_name(slot):
                self._assign(other, node)
        self._assign(slot, value)

    # Instructions

    def _step(self, op: Op, a: int, b: int, pc: int) -> None:
        stack, strings = self.stack, self.function.strings
        match op:
            case Op.GETLOCAL:
                stack.append(self._local(a, pc))
            case Op.GETGLOBAL:
                stack.append(Node(Kind.GLOBAL, strings[a], (), Fact.NOTHING, f"global `{strings[a]}'", self.line))
            case Op.PUSHINT:
                stack.append(_constant(float(a)))
            case Op.PUSHSTRING:
                stack.append(_constant(strings[a]))
            case Op.CALL:
                self._call(a, b)
            case Op.GETDOTTED:
                self._push(self._field(stack.pop(), strings[a]))
            case Op.GETINDEXED:
                key = self._local(a, pc)
                self._push(self._node(Kind.INDEX, None, (stack.pop(), key)))
            case Op.GETTABLE:
                self._push(self._node(Kind.INDEX, None, self._take(2)))
            case Op.SETLOCAL:
                self._set_slot(a, stack.pop())
            case Op.SETGLOBAL:
                self._effect(Kind.SET_GLOBAL, strings[a], self._take(1))
            case Op.SETTABLE:
                self._store(a, b)
            case Op.PUSHNUM | Op.PUSHNEGNUM:
                stack.append(_constant(self.function.numbers[a] * (1 if op == Op.PUSHNUM else -1)))
            case Op.PUSHUPVALUE:
                stack.append(Node(Kind.VARIABLE, upvalue_name(a)))
            case Op.PUSHNIL:
                stack += [_NIL] * a
            case Op.POP:
                self._force()
                self._take(a)
            case Op.PUSHSELF:
                self._method(strings[a])
            case Op.CREATETABLE:
                stack.append(self._node(Kind.TABLE, (nodes_for(min(a, len(self.function.code))),), (), Fact.NOT_NIL))
            case Op.SETLIST:
                keys = (_constant(float(a * LIST_BATCH + index + 1)) for index in range(b))
                self._fill([node for pair in zip(keys, self._take(b), strict=True) for node in pair])
            case Op.SETMAP:
                self._fill(self._take(2 * a))
            case Op.ADDI:
                self._arithmetic(Kind.ARITHMETIC, "add", [stack.pop(), _constant(float(a))])
            case Op.MINUS:
                self._arithmetic(Kind.NEGATE, "unm", self._take(1))
            case Op.CONCAT:
                self._push(self._node(Kind.CONCAT, None, self._take(a)))
            case Op.NOT:
                self._push(self._node(Kind.NOT, None, self._take(1)))
            case Op.CLOSURE:
                self._push(self._node(Kind.CLOSURE, a, self._take(b), Fact.NOT_NIL))
            case _:
                self._arithmetic(Kind.ARITHMETIC, _EVENTS[op], self._take(2))

    def _field(self, table: Node, name: str) -> Node:
        return self._node(Kind.INDEX, None, (table, _constant(name)))._replace(origin=f"field `{name}'")

    def _arithmetic(self, kind: Kind, event: str, operands: Stack) -> None:
        sure = event != "pow" and all(operand.fact is Fact.NUMBER for operand in operands)
        self._push(self._node(kind, event, operands, Fact.NUMBER if sure else Fact.NOTHING))

    def _effect(self, kind: Kind, detail: object, operands: Stack) -> None:
        self._force()
        self._emit(self._node(kind, detail, operands))

    def _store(self, table_depth: int, popped: int) -> None:
        if table_depth == 3 and popped >= 3:
            self._effect(Kind.STORE, None, self._take(3))
            popped -= 3
        else:
            top = len(self.stack)
            slots = (top - table_depth, top - table_depth + 1, top - 1)
            self._effect(Kind.STORE, None, [self._settle(slot) for slot in slots])
        self._take(popped)

    def _fill(self, pairs: Stack) -> None:
        table = self.stack[-1]
        if table.kind is Kind.TABLE and len(table.operands) < _LARGEST_CONSTRUCTOR:
            self.stack.pop()
            batches = (*table.detail, len(pairs) // 2)
            self._push(self._node(Kind.TABLE, batches, (*table.operands, *pairs), Fact.NOT_NIL))
        else:
            self._effect(Kind.FILL, None, [self._settle(len(self.stack) - 1), *pairs])

    def _method(self, name: str) -> None:
        slot = len(self.stack) - 1
        self._force(slot)
        receiver = self.stack[slot]
        self.stack.append(receiver)
        if receiver.kind is not Kind.VARIABLE or receiver.detail == slot_name(slot):
            self._assign(slot + 1, receiver)
        self._assign(slot, self._field(self.stack[-1], name))

    def _call_node(self, slot: int) -> Node:
        operands = self._take(len(self.stack) - slot)
        self._force()
        return self._node(Kind.CALL, None, operands)

    def _call(self, slot: int, wanted: int) -> None:
        name = slot_name(slot)
        self._emit(self._call_node(slot), *[name] * (wanted > 0))
        if wanted in (1, ALL_RESULTS):
            self.stack.append(Node(Kind.FIRST if wanted == 1 else Kind.RESULTS, name))
        elif wanted:
            slots = range(slot, slot + wanted)
            self._emit(self._node(Kind.UNPACK, wanted, [Node(Kind.RESULTS, name)]), *map(slot_name, slots))
            self.stack += map(_variable, slots)

    def _return(self, op: Op, a: int, b: int) -> None:
        if op == Op.TAILCALL and a == b:
            self.block.result = self._call_node(a)
            return
        if op == Op.TAILCALL:
            self._call(a, ALL_RESULTS)
        values = self._take(0 if op == Op.END else len(self.stack) - (a if op == Op.RETURN else b))
        self._force()
        self.block.result = values[0] if len(values) == 1 else self._node(Kind.VALUES, None, values)

    # Jumps

    def _go(self, target: int) -> list[Stack]:
        self._settle_all()
        self.block.successors = (target,)
        return [self.stack]

    def _branch(self, kind: Kind, operands: Stack, if_so: int, if_not: int) -> None:
        self._settle_all()
        self.block.condition = self._node(kind, None, operands)
        self.block.successors = (if_so, if_not)

    def _jump(self, op: Op, target: int, following: int) -> list[Stack]:
        stack = self.stack
        if op == Op.PUSHNILJMP:
            stack.append(_NIL)
            return self._go(following + 1)
        if op == Op.JMP:
            return self._go(target)
        if op in (Op.JMPONT, Op.JMPONF):
            keeps_nil = op == Op.JMPONF
            operands = [self._settle(len(stack) - 1)]
            self._branch(Kind.IS_NIL, operands, *((target, following) if keeps_nil else (following, target)))
            return [stack, stack[:-1]] if keeps_nil else [stack[:-1], stack]
        if op >= Op.FORPREP:
            test, operands = self._count(op) if op <= Op.FORLOOP else self._walk(op)
            opening = op in (Op.FORPREP, Op.LFORPREP)
            self._branch(test, operands, *((target, following) if opening else (following, target)))
            return [stack[:-3], stack]
        test, jumps_if_so = _COMPARISONS.get(op, (Kind.IS_NIL, op == Op.JMPF))
        operands = self._take(1 if test is Kind.IS_NIL else 2)
        self._branch(test, operands, *((target, following) if jumps_if_so else (following, target)))
        return [stack, stack]

    def _count(self, op: Op) -> tuple[Kind, Stack]:
        """The start or the end of a numeric loop, up to its test."""
        stack, base = self.stack, len(self.stack) - 3
        constants = {slot: stack[slot] for slot in (base + 1, base + 2) if stack[slot].kind is Kind.CONSTANT}
        self._settle_all()
        for slot, role in ((base + 2, "step"), (base + 1, "limit"), (base, "initial value")):
            if stack[slot].fact is not Fact.NUMBER:
                if slot > base or op == Op.FORPREP:
                    self._assign(slot, self._node(Kind.FOR_NUMBER, role, [stack[slot]], Fact.NUMBER))
            elif slot in constants:
                stack[slot] = self.set_constants[slot] = constants[slot]
        if op == Op.FORLOOP:
            self._assign(base, self._node(Kind.FOR_STEP, None, [stack[base], stack[base + 2]], Fact.NUMBER))
        return Kind.FOR_OVER, stack[base:]

    def _walk(self, op: Op) -> tuple[Kind, Stack]:
        """The start or the end of a table loop, up to its test."""
        self._settle_all()
        stack, base = self.stack, len(self.stack) - (1 if op == Op.LFORPREP else 3)
        walker = Node(Kind.VARIABLE, f"walker{base}")
        if op == Op.LFORPREP:
            self._emit(self._node(Kind.WALK, None, [stack[base]]), walker.detail)
        elif stack[base].fact is not Fact.WALKED:
            raise ChunkError("damaged chunk: a table loop has no beginning")
        key = _NIL if op == Op.LFORPREP else stack[base + 1]
        self._emit(self._node(Kind.WALK_ON, None, [walker, key]), *map(slot_name, (base + 1, base + 2)))
        stack[base:] = [_variable(base, Fact.WALKED), *(_variable(base + i, Fact.NOT_NIL) for i in (1, 2))]
        return Kind.IS_NIL, [_variable(base + 1)]
