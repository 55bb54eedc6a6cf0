"""The world as a client shows it in one frame: its own human predicted, and everyone else between two snapshots."""

from typing import Annotated

from coney.jit.records import F32, F64, I32, Record, Rows
from coney.sim.limits import MAX_ENTITIES, NOBODY
from coney.sim.seen import Seen


class Drawn(Record):
    seen: Seen  # what does not blend; its generation is 0 where there is nobody
    x: F32
    y: F32
    z: F32
    heading: F32
    vx: F32  # m/s
    vy: F32
    anim_ticks: F32  # since the clip began


class Picture(Record):
    tick: F64  # the time at which the others are shown
    own: I32 = NOBODY
    entities: Annotated[Rows[Drawn], MAX_ENTITIES]
