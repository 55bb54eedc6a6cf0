"""Limits on the work of one entry and on the memory of one state.

A *step* is one turn of a loop or one call, of up to `INSTRUCTIONS_PER_STEP` instructions; library functions pay for
their work in steps too. Call depth is bounded by Python's own recursion limit, and ends in Lua's `stack overflow`.
"""

import sys
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice, repeat
from typing import NamedTuple, NoReturn

from coney.scripting.lua.errors import BudgetError

INSTRUCTIONS_PER_STEP = 64
SHORT_STRING = 256  # shorter ones are not charged one by one
_STEPS_PER_CHECK = 4096
_CHECKS_PER_ESTIMATE = 8
_BYTES_PER_STEP = 256  # copied
_TRIFLING_BYTES = 4096  # take less time to copy than to charge for
_BYTES_PER_BLOCK = 80
_UNSEEN_BYTES_PER_STEP = 16  # tables grow without allocating blocks


class Limits(NamedTuple):
    steps: int = 3_000_000
    memory: int = 128 << 20


class Budget:
    def __init__(self, limits: Limits, measure: Callable[[], int]) -> None:
        self.limits = limits
        self.longest_string = limits.memory // 8
        # Translated code takes one item for each step. Between runs of items, `_check` gets its turn.
        self.steps: Iterator[object] = chain.from_iterable(
            cycle((bytes(_STEPS_PER_CHECK), map(self._check, repeat(None))))
        )
        self._measure = measure
        self._checks = 0
        self._last_check = 0
        self._blocks = sys.getallocatedblocks()
        self._room = limits.memory

    def renew(self) -> None:
        self._last_check = self._checks + self.limits.steps // _STEPS_PER_CHECK + 1

    def spend(self, steps: int) -> None:
        steps = min(steps, 2 * self.limits.steps + 2 * _STEPS_PER_CHECK)
        next(islice(self.steps, steps, steps), None)

    def allocate(self, size: int) -> None:
        """Account for a string or other object of that many bytes, before making it if possible."""
        if size > self.longest_string:
            raise BudgetError(f"not enough memory: the limit for one value is {self.longest_string >> 10:,} KB")
        if size >= _TRIFLING_BYTES:
            self.spend(size // _BYTES_PER_STEP)
        self._room -= size
        if self._room < 0:
            self._take_stock()

    def keep(self, string: str) -> str:
        if len(string) >= SHORT_STRING:
            self.allocate(len(string))
        return string

    def _check(self, _: None) -> NoReturn:
        self._checks += 1
        if self._checks > self._last_check:
            raise BudgetError(f"script ran too long (over {self.limits.steps:,} steps); is a loop endless?")
        if self._checks % _CHECKS_PER_ESTIMATE == 0:
            self._room -= _CHECKS_PER_ESTIMATE * _STEPS_PER_CHECK * _UNSEEN_BYTES_PER_STEP
            if (sys.getallocatedblocks() - self._blocks) * _BYTES_PER_BLOCK > self._room:
                self._take_stock()
        raise StopIteration

    def _take_stock(self) -> None:
        """Measuring takes time, so it waits until cheap estimates say that the limit might have been passed."""
        free = self.limits.memory - self._measure()
        self._blocks = sys.getallocatedblocks()
        self._room = max(free, self.limits.memory // 4) if free >= 0 else 0
        if free < 0:
            raise BudgetError(f"not enough memory: scripts may hold {self.limits.memory >> 20} MB")
