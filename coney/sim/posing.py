"""Turns clips into what the step reads of them: root motion, target shapes and strike shapes, tick by tick."""

import functools
import hashlib
from dataclasses import dataclass
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.cache import cached
from coney.assets.skeleton import Array, Bone, model_pose, normalised, rotate
from coney.assets.timing import TICK_HZ, event_tick, move_ticks
from coney.assets.types import AnimSet, ClipEventType, Move
from coney.jit.records import dtype_of
from coney.sim.rules import Capsule, Pose

Event = ClipEventType
_Shape = tuple[float, tuple[float, float, float], tuple[float, float, float]]

# A radius, then two ends in the bone's frame.
_SPINE: _Shape = (0.18, (-0.07, 0, 0.05), (0.31, 0, 0.05))
_HEAD: _Shape = (0.15, (0.05, 0, 0.03), (0.05, 0, 0.03))
_WEAPON: _Shape = (0.1, (0.08, 0, 0), (0.422, -0.940, 0))
_STRIKERS: dict[int, _Shape] = {
    **dict.fromkeys((Bone.LEFT_FOREARM, Bone.RIGHT_FOREARM), (0.07, (0, 0, 0), (0.2, 0, 0))),
    **dict.fromkeys((Bone.LEFT_HAND, Bone.RIGHT_HAND), (0.09, (0.08, 0, 0), (0.08, 0, 0))),
    **dict.fromkeys((Bone.LEFT_SHIN, Bone.RIGHT_SHIN), (0.10, (0, 0, 0), (0.4, 0, 0))),
    **dict.fromkeys((Bone.LEFT_FOOT, Bone.RIGHT_FOOT), (0.15, (0, 0, 0), (0, 0, 0))),
    Bone.SPINE: _SPINE,
    Bone.HEAD: _HEAD,
}
_REACHING = (Bone.LEFT_HAND, Bone.RIGHT_HAND, Bone.HEAD)
_WHOLE_BODY = (0, 0.3, 0.5, 0, 0.3, 1.4, 0.45)  # with the limbs, when every shape is on at once


def coarse(values: Any, steps: int = 1024) -> Any:
    """Rounded, so that the last bits of a library's sine never reach the simulation."""
    return np.round(np.multiply(values, steps)) / steps + 0.0


def _capsules(rows: Array) -> NDArray[Any]:
    return np.frombuffer(coarse(rows).astype(np.float32).tobytes(), dtype_of(Capsule))


def _turned(points: Array, angles: Array) -> Array:
    """(ticks, n, 2 or 3) points, each tick's about +z."""
    sin, cos = np.sin(angles)[:, None], np.cos(angles)[:, None]
    turned = points.copy()
    turned[..., 0] = points[..., 0] * cos - points[..., 1] * sin
    turned[..., 1] = points[..., 0] * sin + points[..., 1] * cos
    return turned


def _sampled(move: Move, frames: Array) -> Array:
    """A clip's values on each tick."""
    times = np.minimum(np.arange(move_ticks(move)) * move.rate, move.clip.frames)
    before = np.minimum(times.astype(int), move.clip.frames - 1)
    if move.rate == 1:
        return frames[: len(times)]
    start, end = frames[before].astype(np.float64), frames[before + 1].astype(np.float64)
    if frames is move.clip.rotations:
        end *= np.where((start * end).sum(axis=-1, keepdims=True) < 0, -1, 1)
    blended: Array = start + (end - start) * (times - before).reshape(-1, *(1,) * (frames.ndim - 1))
    return blended


@dataclass
class _Posed:
    turns: Array
    places: Array

    def capsules(self, bone: int, shape: _Shape, ticks: slice = slice(None)) -> Array:
        """(ticks, 7), as the fields of Capsule."""
        radius, *ends = shape
        points = self.places[ticks, bone, None] + rotate(self.turns[ticks, bone, None], np.array([ends], float))
        return np.column_stack([points.reshape(-1, 6), np.full(len(points), radius)])


@functools.lru_cache(maxsize=1)  # a server and its own client ask for the same
def poses_of(anim_set: AnimSet, anims: tuple[int, ...]) -> tuple[NDArray[Any], NDArray[Any]]:
    """Some moves' poses end to end, and the shapes that those index. Both are read-only."""
    moves, offsets = [anim_set.moves[anim] for anim in anims], anim_set.offsets
    content = hashlib.sha256(offsets.tobytes())
    for move in moves:
        clip = move.clip
        content.update(repr((move.rate, clip.frames, clip.events)).encode())
        for frames in (clip.rotations, clip.body_positions, clip.root_velocities, clip.root_turns):
            content.update(frames.tobytes())
    stored = cached(
        "poses", [Path(__file__)], lambda: [rows.tobytes() for rows in _bake(moves, offsets)], content.hexdigest()[:20]
    )
    return np.frombuffer(stored[0], dtype_of(Pose)), np.frombuffer(stored[1], dtype_of(Capsule))


def _bake(moves: list[Move], offsets: Array) -> tuple[NDArray[Any], NDArray[Any]]:
    rotations = np.concatenate([_sampled(move, move.clip.rotations) for move in moves]).astype(np.float64)
    rotations[:, 0] = (0, 0, 0, 1)
    bodies = np.concatenate([_sampled(move, move.clip.body_positions) for move in moves])
    posed = _Posed(*model_pose(normalised(rotations), bodies, offsets))
    poses, shapes = np.zeros(len(bodies), dtype_of(Pose)), list[Array]()
    poses["spine"] = _capsules(posed.capsules(Bone.SPINE, _SPINE))
    poses["head"] = _capsules(posed.capsules(Bone.HEAD, _HEAD))
    poses["weapon"] = _capsules(posed.capsules(Bone.RIGHT_HAND, _WEAPON))
    for move, (start, end) in zip(moves, pairwise(accumulate(map(move_ticks, moves), initial=0)), strict=True):
        own = poses[start:end]
        _bake_root_motion(own, move)
        for tick, live in _live_shapes(own, move, posed, slice(start, end)).items():
            own["first_shape"][tick], own["shape_count"][tick] = len(shapes), len(live)
            shapes += live
    return poses, _capsules(np.array(shapes).reshape(-1, 7))


def _live_shapes(poses: NDArray[Any], move: Move, posed: _Posed, ticks: slice) -> dict[int, list[Array]]:
    live: dict[int, list[Array]] = {}
    windows = _strike_windows(move)
    windows += [(limb, first, end) for bone, first, end in windows if bone not in _STRIKERS for limb in _REACHING]
    for bone, first, end in windows:
        if bone not in _STRIKERS:
            for tick in range(first, end):
                live.setdefault(tick, []).append(np.array(_WHOLE_BODY))
            continue
        now = posed.capsules(bone, _STRIKERS[bone], ticks)
        # Where each end was a tick ago, in this tick's frame.
        before = np.roll(now[:, :6].reshape(-1, 2, 3), 1, axis=0)
        before[..., :2] -= np.stack([poses["step_x"], poses["step_y"]], axis=-1)[:, None]
        before = _turned(before, -poses["turn"].astype(np.float64))
        is_sphere = _STRIKERS[bone][1] == _STRIKERS[bone][2]
        for tick in range(first, end):
            shapes = live.setdefault(tick, [])
            if tick == first or not is_sphere:
                shapes.append(now[tick])
            if tick > first:
                shapes.append(np.concatenate([before[tick, 1], now[tick, 3:]]))
    return live


def _bake_root_motion(poses: NDArray[Any], move: Move) -> None:
    if not (move.clip.root_velocities.any() or move.clip.root_turns.any()):
        return
    steps = coarse(_sampled(move, move.clip.root_velocities).astype(np.float64) * move.rate / TICK_HZ, 1 << 15)
    turns = coarse(_sampled(move, move.clip.root_turns).astype(np.float64) * move.rate, 1 << 14)
    steps[0], turns[0] = 0, 0
    headings = turns.cumsum()
    (poses["step_x"], poses["step_y"]), poses["turn"], poses["path_heading"] = steps.T, turns, headings
    poses["path_x"], poses["path_y"] = coarse(_turned(steps[:, None], headings - turns)[:, 0].cumsum(axis=0)).T


def _strike_windows(move: Move) -> list[tuple[int, int, int]]:
    """Each shape's bone, or 0 for the whole body, with its first live tick and the one after its last."""
    windows, since, last = [], dict[int, int](), move_ticks(move)
    for event in sorted(move.clip.events, key=lambda event: event.frame):
        tick = min(event_tick(event.frame, move.rate), last)
        if event.type == Event.ALL_STRIKES_ON or (event.type == Event.STRIKE_ON and event.value in _STRIKERS):
            since.setdefault(event.value if event.type == Event.STRIKE_ON else 0, tick)
        elif event.type in (Event.STRIKE_OFF, Event.ALL_STRIKES_OFF):
            closed = [bone for bone in since if event.type == Event.ALL_STRIKES_OFF or bone == event.value]
            windows += [(bone, since.pop(bone), tick) for bone in closed]
    return windows + [(bone, first, last) for bone, first in since.items()]
