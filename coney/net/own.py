"""A player's own human, which he is sent word for word so that his prediction can be exact."""

from typing import Any

import numpy as np

from coney.jit.records import Matrix, Rows, Vector, dtype_of
from coney.net.fields import FIELDS
from coney.sim import limits
from coney.sim.combat.races import NEEDED
from coney.sim.state import Human

HUMAN: Any = dtype_of(Human)
HUMAN_WORDS = HUMAN.itemsize // 4
OWN_WORDS = HUMAN_WORDS + 1  # the last is his id plus one, so that all zeros is nobody
assert OWN_WORDS < 256, "a snapshot counts his changed words in a byte"

_ENTITY = (limits.NOBODY, limits.MAX_ENTITIES - 1)
# The fields that the step indexes by, beyond those that `Seen` has too.
_RANGES = {
    "character": (0, limits.MAX_CHARACTERS - 1),
    "power_class": (0, limits.MAX_POWER_CLASSES - 1),
    "clip_set": (0, limits.MAX_ANIM_SETS - 1),
    "target": _ENTITY,
    "race": (0, len(NEEDED) - 1),
}
_LARGEST_FLOAT = int(np.float32(1e9).view(np.int32))  # floats' bits order as their sizes do, with NaN last


def human_words(humans: Rows[Human]) -> Matrix[np.int32]:
    """The humans' own memory as plain integers."""
    return np.asarray(humans).view(np.int32).reshape(-1, HUMAN_WORDS)


def own_bounds() -> tuple[Vector[np.int32], Vector[np.int32], Vector[np.int32]]:
    """Each own word's lowest and highest sound value, and the mask to take it through."""
    low, high, masks = (np.full(OWN_WORDS, value, np.int32) for value in (-(1 << 31), (1 << 31) - 1, -1))
    ranges = {name: (field.low, field.high) for name, field in FIELDS.items()} | _RANGES
    for name, (kind, offset) in HUMAN.fields.items():
        words = slice(offset // 4, (offset + kind.itemsize) // 4)
        if kind.base == np.float32:
            high[words], masks[words] = _LARGEST_FLOAT, 0x7FFFFFFF
        elif name in ranges:
            low[words], high[words] = ranges[name]
    low[-1], high[-1] = 0, limits.MAX_HUMANS
    return low, high, masks
