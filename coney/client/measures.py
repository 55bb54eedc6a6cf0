"""What a client measures of itself: the figures of `--stats`, and the net graph's history."""

import math
import statistics
from collections import Counter, deque
from typing import ClassVar, NamedTuple

import numpy as np

from coney.client.input.pad import Pad
from coney.net.session import NetStats
from coney.sim.seen import State
from coney.sim.state import Human, Trait

_FRAMES_KEPT = 100_000
_MOVING_STICK = 0.2
_HELD_STILL = int(Trait.PAD_LOCKED | Trait.MOVEMENT_LOCKED | Trait.FROZEN)


class Measures:
    def __init__(self) -> None:
        self.ticks = 0
        self.frame_ms: deque[float] = deque(maxlen=_FRAMES_KEPT)
        self._metres = 0.0
        self._was: tuple[object, float, float] | None = None
        self._at_rest = True
        self._pushed_at: int | None = None
        self._delays: Counter[int] = Counter()

    def count_tick(self, pad: Pad, own: Human | None, own_id: int) -> None:
        """After each input has been predicted."""
        self.ticks += 1
        was, self._was = self._was, None
        if own is None:
            return
        life, x, y = self._was = (own_id, int(own.generation), int(own.warps)), float(own.x), float(own.y)
        step = math.hypot(x - was[1], y - was[2]) if was and was[0] == life else 0.0
        self._metres += step
        pushed = math.hypot(*pad.left) > _MOVING_STICK
        if int(own.state) != State.FREE or int(own.traits) & _HELD_STILL or not pushed:
            self._pushed_at = None
        elif self._at_rest:
            self._pushed_at = self.ticks
        if self._pushed_at is not None and step > 1e-4:
            self._delays[self.ticks - self._pushed_at] += 1
            self._pushed_at = None
        self._at_rest = not pushed and step <= 1e-4

    def figures(self) -> dict[str, float]:
        figures: dict[str, float] = {"ticks": self.ticks, "distance_m": round(self._metres, 3)}
        if self._delays:
            figures["input_to_motion_ticks"] = statistics.median_high(self._delays.elements())
        if self.frame_ms:
            figures["frame_ms_p50"], figures["frame_ms_p99"] = np.percentile(self.frame_ms, (50, 99)).round(3).tolist()
        return figures


class LinkSample(NamedTuple):
    ping_ms: float
    lossy: bool
    corrected: bool


class LinkHistory:
    LENGTH: ClassVar = 48
    _PERIOD_SECONDS: ClassVar = 0.25

    def __init__(self) -> None:
        self.samples: deque[LinkSample] = deque(maxlen=self.LENGTH)
        self.rate_in = self.rate_out = 0.0  # bytes a second
        self._totals: deque[tuple[float, int, int, int, float]] = deque([(0.0, 0, 0, 0, 0.0)], maxlen=5)

    def is_due(self, seconds: float) -> bool:
        return bool(seconds - self._totals[-1][0] >= self._PERIOD_SECONDS)

    def sample(self, stats: NetStats, seconds: float) -> None:
        *_, corrections, loss = self._totals[-1]
        self.samples.append(LinkSample(stats.ping_ms, stats.loss > loss, stats.corrections > corrections))
        self._totals.append((seconds, stats.bytes_in, stats.bytes_out, stats.corrections, stats.loss))
        then, bytes_in, bytes_out, *_ = self._totals[0]
        self.rate_in = (stats.bytes_in - bytes_in) / (seconds - then)
        self.rate_out = (stats.bytes_out - bytes_out) / (seconds - then)
