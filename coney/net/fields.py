"""How each field of `Seen` is coded. A field that is not named here still travels, as a step from its last value."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Any

import numpy as np

from coney.assets.types import ANIM_IDS
from coney.jit.records import Matrix, dtype_of, fields_of
from coney.sim.limits import (
    HISTORY_TICKS,
    MAX_ANIM_SETS,
    MAX_CHARACTERS,
    MAX_ENTITIES,
    MAX_GANGS,
    MAX_OBJECT_TYPES,
    MAX_PLAYERS,
    NOBODY,
)
from coney.sim.seen import HEADING_STEPS, Frame, History, Seen, State

_WORD = np.iinfo(np.int32)


class Coding(IntEnum):
    STEP = 0  # the difference from the last value
    MOTION = 1  # the difference from where its last speed would take it
    TICK = 2  # the difference from now
    SYMBOL = 3  # the value itself, with odds learnt for each value of another field


@dataclass(frozen=True)
class Field:
    coding: Coding = Coding.STEP
    low: int = _WORD.min  # a client refuses values outside these, since kernels index by them
    high: int = _WORD.max
    wraps: int = 0  # MOTION: the steps in a full turn
    bits: int = 0  # SYMBOL: how many its usual values need
    given: str = "generation"


_ENTITY = Field(low=NOBODY, high=MAX_ENTITIES - 1)
FIELDS = dict.fromkeys(fields_of(Seen), Field()) | {
    "x": Field(Coding.MOTION),
    "y": Field(Coding.MOTION),
    "z": Field(Coding.MOTION),
    "heading": Field(Coding.MOTION, wraps=HEADING_STEPS),
    "anim": Field(Coding.SYMBOL, low=0, high=ANIM_IDS - 1, bits=10, given="state"),
    "anim_start": Field(Coding.TICK),
    "state": Field(Coding.SYMBOL, low=0, high=max(State), bits=5, given="anim"),
    "marks": Field(Coding.SYMBOL, bits=6, given="marks"),
    "partner": _ENTITY,
    "held": _ENTITY,
    "look": Field(low=0, high=max(MAX_CHARACTERS, MAX_OBJECT_TYPES) - 1),
    "anim_set": Field(low=0, high=MAX_ANIM_SETS - 1),
    "gang": Field(low=NOBODY, high=MAX_GANGS),
    "player": Field(low=NOBODY, high=MAX_PLAYERS - 1),
}

WORDS = len(FIELDS)
COLUMN = {name: column for column, name in enumerate(FIELDS)}
CODING, LOW, HIGH, WRAPS, BITS = (
    np.array([getattr(field, name) for field in FIELDS.values()], np.int32)
    for name in ("coding", "low", "high", "wraps", "bits")
)
GIVEN = np.array([COLUMN[field.given] for field in FIELDS.values()], np.int32)
MOVING = np.flatnonzero(CODING == Coding.MOTION).astype(np.int32)
DISCRETE = np.flatnonzero(CODING != Coding.MOTION).astype(np.int32)

_FRAME: Any = dtype_of(Frame).fields
TICK_WORD, HUMAN_END_WORD, THING_END_WORD, FIRST_ENTITY_WORD = (
    _FRAME[name][1] // 4 for name in ("tick", "human_end", "thing_end", "entities")
)


def frame_words(history: History) -> Matrix[np.int32]:
    """The history's own memory as plain integers, a frame to a row."""
    return np.asarray(history.frames).view(np.int32).reshape(HISTORY_TICKS, -1)
