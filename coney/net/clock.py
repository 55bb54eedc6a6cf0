"""Steers a client's two clocks: how far ahead of the server he sends, and how far behind it he draws."""

import bisect
from collections import deque

_WINDOW = 256
_RECENT = 6
_REVIEW_EVERY = 8
_SHIFT_TICKS = 2.5  # when all recent samples are this far to one side, the link has changed and the rest are forgotten
_MOST_COVER_TICKS = 4.0  # above the usual sample; a later one was an outage, which no buffer would have hidden
_JUMP_TICKS = 3.0
_RISE, _FALL = 0.2, 0.05  # the most that a clock runs fast or slow


class Steering:
    """Follows, smoothly, the level that covers all but a small share of recent samples. All are in ticks."""

    def __init__(self, level: float, uncovered: float, spare: float) -> None:
        self.level = self._target = level
        self._usual = level
        self._uncovered, self._spare = uncovered, spare
        self._samples: deque[float] = deque(maxlen=_WINDOW)
        self._astray = self._unreviewed = 0

    def add(self, sample: float) -> None:
        self._samples.append(sample)
        self._astray = self._astray + 1 if abs(sample - self._usual) > _SHIFT_TICKS else 0
        if self._astray >= _RECENT:
            recent = list(self._samples)[-_RECENT:]
            if min(recent) > self._usual or max(recent) < self._usual:
                self._samples, self._unreviewed = deque(recent, _WINDOW), _REVIEW_EVERY
            self._astray = 0
        self._unreviewed += 1
        if self._unreviewed >= _REVIEW_EVERY or sample > self._target:
            ranked = sorted(self._samples)
            self._usual, self._unreviewed = ranked[len(ranked) // 2], 0
            coverable = bisect.bisect(ranked, self._usual + _MOST_COVER_TICKS)
            self._target = ranked[coverable - 1 - int(coverable * self._uncovered)] + self._spare

    def advance(self, elapsed: float) -> float:
        off = self._target - self.level
        self.level += off if abs(off) > _JUMP_TICKS else max(-_FALL * elapsed, min(off, _RISE * elapsed))
        return self.level
