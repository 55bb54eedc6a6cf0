"""Turns a set's clips into what the step reads: root motion, target shapes and strike shapes, tick by tick."""

import hashlib
import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.lib.recfunctions import unstructured_to_structured
from numpy.typing import NDArray

from coney.assets.skeleton import Array, Bone, model_pose, normalised, rotate
from coney.assets.timing import TICK_HZ, event_tick, gait_speed, move_ticks
from coney.assets.types import ANIM_IDS, AnimSet, ClipEventType, Move
from coney.errors import ConeyError
from coney.jit.records import dtype_of
from coney.sim.anims import LOOPS
from coney.sim.limits import MAX_BAKED_TICKS
from coney.sim.rules import NEVER, Capsule, Habit, Hold, MoveRule, Rules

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
_WHOLE_BODY = (0, 0.3, 0.5, 0, 0.3, 1.4, 0.45)  # stands for every shape being on at once
_STEERING_EVENTS = {Event.OBJECT, Event.STRIKE_ON, Event.ALL_STRIKES_ON, Event.CHAIN_WINDOW, 0x34, 0x36, Event.USE}
_EVENT_FIELDS = {
    Event.CHAIN_WINDOW: "window",
    Event.CHAIN_END: "end",
    Event.RECOVERY: "recovery",
    Event.DUCK_WARNING: "duck_warning",
    Event.BLOCK_WARNING: "block_warning",
    Event.COUNTER_WINDOW: "counter_from",
    Event.KNOCKDOWN: "knockdown",
    Event.OBJECT: "handover",
    Event.USE: "use",
}
# Where a follower is when a clip does not say: right, ahead and heading.
_HOLD_PLACES = {Hold.FRONT: (0.38, 1.012, math.pi), Hold.REAR: (-0.097, 0.222, 0), Hold.MOUNT: (-0.12, 0.032, math.pi)}
_FROM_BEHIND = (7, 74, 475, 637, 651, 659)


def _coarse(values: Any, steps: int = 1024) -> Any:
    """Rounded, so that the last bits of a library's sine never reach the simulation."""
    return np.round(np.multiply(values, steps)) / steps + 0.0


def _capsules(rows: Array) -> NDArray[Any]:
    return unstructured_to_structured(_coarse(rows).astype(np.float32), dtype_of(Capsule))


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


class Bakery:
    """Fills the pools of one `Rules`. Sets that share a clip and a build share its poses."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._poses: NDArray[Any] = np.asarray(rules.poses)
        self._first_poses: dict[tuple[object, float, bytes], int] = {}
        self._set_count = self._pose_count = self._shape_count = 0

    def bake(self, slot: int, anim_set: AnimSet) -> None:
        build = _coarse(anim_set.offsets, 16).tobytes()
        keys = {anim: (move.clip, move.rate, build) for anim, move in sorted(anim_set.moves.items())}
        fresh = {key: anim_set.moves[anim] for anim, key in keys.items() if key not in self._first_poses}
        if fresh:
            self._first_poses |= zip(fresh, self._bake_poses(list(fresh.values()), anim_set.offsets), strict=True)

        rules = self._rules.moves[slot * ANIM_IDS :][:ANIM_IDS]
        rules["ticks"][:] = 1
        for column in (*_EVENT_FIELDS.values(), "counter_until"):
            rules[column][:] = NEVER
        if idle := keys.get(388):
            rules["first_pose"][:] = self._first_poses[idle]
        for anim, key in keys.items():
            rule = rules[anim]
            rule.first_pose = self._first_poses[key]
            _describe(rule, anim, anim_set.moves[anim], self._rules.habits[anim])
        self._set_count = max(self._set_count, slot + 1)

    def digest(self) -> str:
        pools = (
            self._rules.moves[: self._set_count * ANIM_IDS],
            self._rules.poses[: self._pose_count],
            self._rules.shapes[: self._shape_count],
        )
        return hashlib.sha256(b"".join(np.asarray(pool).tobytes() for pool in pools)).hexdigest()

    def _bake_poses(self, moves: list[Move], offsets: Array) -> list[int]:
        ends = np.cumsum([move_ticks(move) for move in moves]).tolist()
        if self._pose_count + ends[-1] > MAX_BAKED_TICKS:
            raise ConeyError(f"this level's clips last over {MAX_BAKED_TICKS} ticks in all")
        rotations = np.concatenate([_sampled(move, move.clip.rotations) for move in moves]).astype(np.float64)
        rotations[:, 0] = (0, 0, 0, 1)
        bodies = np.concatenate([_sampled(move, move.clip.body_positions) for move in moves])
        posed = _Posed(*model_pose(normalised(rotations), bodies, offsets))
        poses = self._poses[self._pose_count :][: ends[-1]]
        poses["spine"] = _capsules(posed.capsules(Bone.SPINE, _SPINE))
        poses["head"] = _capsules(posed.capsules(Bone.HEAD, _HEAD))
        poses["weapon"] = _capsules(posed.capsules(Bone.RIGHT_HAND, _WEAPON))
        starts = [0, *ends[:-1]]
        for move, start, end in zip(moves, starts, ends, strict=True):
            _bake_root_motion(poses[start:end], move)
            self._bake_strikes(poses[start:end], move, posed, slice(start, end))
        first, self._pose_count = self._pose_count, self._pose_count + ends[-1]
        return [first + start for start in starts]

    def _bake_strikes(self, poses: NDArray[Any], move: Move, posed: _Posed, ticks: slice) -> None:
        live: dict[int, list[Array]] = {}
        for bone, first, end in _strike_windows(move):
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
        rows = [shape for tick in live for shape in live[tick]]
        if self._shape_count + len(rows) > MAX_BAKED_TICKS:
            raise ConeyError(f"this level's clips have over {MAX_BAKED_TICKS} strike shapes in all")
        if rows:
            self._rules.shapes[self._shape_count : self._shape_count + len(rows)] = _capsules(np.array(rows))
        for tick, shapes in live.items():
            poses["first_shape"][tick], poses["shape_count"][tick] = self._shape_count, len(shapes)
            self._shape_count += len(shapes)


def _bake_root_motion(poses: NDArray[Any], move: Move) -> None:
    if not (move.clip.root_velocities.any() or move.clip.root_turns.any()):
        return
    steps = _coarse(_sampled(move, move.clip.root_velocities).astype(np.float64) * move.rate / TICK_HZ, 1 << 15)
    turns = _coarse(_sampled(move, move.clip.root_turns).astype(np.float64) * move.rate, 1 << 14)
    steps[0], turns[0] = 0, 0
    headings = turns.cumsum()
    (poses["step_x"], poses["step_y"]), poses["turn"], poses["path_heading"] = steps.T, turns, headings
    poses["path_x"], poses["path_y"] = _coarse(_turned(steps[:, None], headings - turns)[:, 0].cumsum(axis=0)).T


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


def _describe(rule: MoveRule, anim: int, move: Move, habit: Habit) -> None:
    rule.exists, rule.ticks, rule.loops = 1, move_ticks(move), anim in LOOPS
    rule.speed, rule.travel = round(gait_speed(move), 5), round(math.hypot(*move.clip.travel), 3)
    rule.bearing = round(math.atan2(-move.direction[0], move.direction[1]), 3)
    rule.reach, rule.far = round(move.reach, 3), round(move.far, 3)
    rule.damage, rule.hit_code, rule.stuns = move.damage, move.hit_code, move.stuns
    rule.strikes_low = move.clip.strikes_low
    usual = (move.direction[0] * move.reach, move.direction[1] * move.reach, 0 if anim in _FROM_BEHIND else math.pi)
    place = _HOLD_PLACES.get(Hold(habit.starts_from), usual)

    # Latest first, so that the earliest of a kind stands.
    for event in sorted(move.clip.events, key=lambda event: -event.frame):
        tick = event_tick(event.frame, move.rate)
        if event.type == Event.COUNTER_WINDOW and rule.counter_from != NEVER:
            rule.counter_until = rule.counter_from
        if event.type in _EVENT_FIELDS:
            setattr(rule, _EVENT_FIELDS[Event(event.type)], tick)
        if event.type in _STEERING_EVENTS:
            rule.steering = tick
        if event.type == Event.PLACE:
            place = (event.position[0], event.position[1], math.radians(event.value))
    rule.place_x, rule.place_y, rule.place_heading = (round(float(value), 4) for value in place)
    rule.end = min(rule.end, rule.recovery)
