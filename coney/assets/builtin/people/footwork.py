"""Feet that do not slide: the cycles of the gaits, and the steps that carry any other clip over the ground."""

import math

import numpy as np
from numpy.typing import NDArray

from coney.assets.builtin.people.body import OUTWARD, smooth
from coney.assets.builtin.people.keys import Pose
from coney.assets.builtin.people.sheets import Gait
from coney.assets.skeleton import Array

_STEP_TICKS = 5
_LEAST_STEP = 0.11  # a foot this far from its keyed place steps there
_URGENT_STEP = 0.42  # even if the other foot is in the air
_SETTLE_STEP = 0.02  # and at the clip's end


def gait_channels(gait: Gait, pose: Pose, phases: Array, stride: float, course: float) -> dict[str, Array]:
    """The pose, stepping `stride` metres a cycle. The left foot lands at phase 0."""
    channels = {name: np.tile(value.numbers, (len(phases), 1)) for name, value in pose.items()}
    way = np.array([-math.sin(math.radians(course)), math.cos(math.radians(course))])
    sweep = stride * gait.contact
    for side, out, lag in zip("lr", OUTWARD, (0.0, 0.5), strict=True):
        phase = (phases + lag + 1e-9) % 1
        down = np.minimum(phase / gait.contact, 1)
        up = np.maximum(phase - gait.contact, 0) / (1 - gait.contact)
        follow_through = min(stride - sweep, 1.5) * up * (1 - up) * (1 - 1.7 * up)
        foot = channels[side + "f"]
        foot[:, :2] += way * (sweep * (0.5 - down + smooth(up)) - follow_through - gait.behind)[:, None]
        foot[:, 2] = gait.lift * np.sin(np.pi * (up + gait.kick * up * (1 - up))) ** 1.5
        pushing = smooth((down - 0.45) / 0.55) * (1 - smooth((up - 0.2) / 0.65)) * (1 + np.sin(np.pi * up) * gait.kick)
        foot[:, 4] += gait.push * pushing - gait.heel * (1 - smooth(down / 0.25) + smooth((up - 0.55) / 0.45))
        forward = -np.cos(2 * np.pi * (phase + (0.5 - gait.contact) / 4))
        channels[side + "h"] += np.stack(
            [-out * gait.arms[1] * 0.5 * forward, gait.arms[0] * forward, gait.arms[1] * forward * (1 + forward / 2)], 1
        )
    over_left = 2 * np.pi * (phases - gait.contact / 2)
    left_ahead = np.cos(2 * np.pi * (phases + (0.5 - gait.contact) / 4))
    channels["hips"][:, 0] -= gait.sway * np.cos(over_left)
    channels["hips"][:, 2] -= gait.bob * np.cos(2 * over_left)
    channels["pelvis"][:, 0] -= gait.twist * left_ahead
    channels["pelvis"][:, 2] += gait.sway * 120 * np.cos(over_left)
    channels["chest"][:, 0] += 2.3 * gait.twist * left_ahead
    channels["chest"][:, 2] -= gait.sway * 190 * np.cos(over_left)
    return channels


def take_steps(wanted: Array, grounded: NDArray[np.bool_]) -> Array:
    """Turn two feet's glide along the ground, (ticks, 2, 3), into steps between planted spots."""
    feet = wanted.copy()
    last = len(feet) - 1
    lands = [0, 0]

    def ahead(tick: int, side: int, ticks: int) -> int:
        """So many ticks on, or the last on which the foot is still down."""
        down = grounded[tick : tick + ticks + 1, side].tolist()
        return tick + (down.index(False) if False in down else len(down)) - 1

    for tick in range(last):
        strays = [math.dist(feet[tick, side, :2], wanted[ahead(tick, side, 3), side, :2]) for side in (0, 1)]
        for side in (0, 1) if strays[0] >= strays[1] - 1e-6 else (1, 0):
            if tick < lands[side]:
                continue
            here = feet[tick, side]
            if not (grounded[tick, side] and grounded[tick + 1, side]):
                feet[tick + 1, side] += (here - wanted[tick, side]) * 0.5
                continue
            least = _URGENT_STEP if tick < lands[1 - side] else _LEAST_STEP
            if last - tick == _STEP_TICKS or (last - tick < 2 * _STEP_TICKS and tick >= lands[1 - side]):
                least = _SETTLE_STEP
            landing = ahead(tick, side, _STEP_TICKS)
            if strays[side] < least or landing < tick + 2:
                feet[tick + 1, side] = here
                continue
            there = wanted[ahead(tick, side, _STEP_TICKS + (2 if last - landing > 3 else 3)), side]
            share = np.arange(1, landing - tick + 1) / (landing - tick)
            height = min(0.03 + 0.13 * math.dist(here, there), 0.25)
            feet[tick + 1 : landing + 1, side] = here + (there - here) * smooth(share)[:, None]
            feet[tick + 1 : landing + 1, side, 2] += height * 4 * share * (1 - share)
            lands[side] = landing
    return feet
