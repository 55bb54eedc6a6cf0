"""Writes an animation set into the rules: each move's timing and reach, and where its poses are."""

import hashlib
import math
from itertools import accumulate

import numpy as np

from coney.assets.timing import event_tick, gait_speed, move_ticks
from coney.assets.types import ANIM_IDS, AnimSet, ClipEventType, Move
from coney.errors import ConeyError
from coney.sim.anims import LOOPS
from coney.sim.limits import MAX_BAKED_TICKS
from coney.sim.posing import coarse, poses_of
from coney.sim.rules import NEVER, Habit, Hold, MoveRule, Rules

Event = ClipEventType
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
_FROM_BEHIND = (7, 74, 475, 637, 639, 641, 651, 659)


class Bakery:
    """Fills the pools of one `Rules`. Sets that share a clip and a build share its poses."""

    def __init__(self, rules: Rules) -> None:
        self._rules = rules
        self._first_poses: dict[tuple[object, float, bytes], int] = {}
        self._set_count = self._pose_count = self._shape_count = 0

    def bake(self, slot: int, anim_set: AnimSet) -> None:
        build = coarse(anim_set.offsets, 16).tobytes()
        keys = {anim: (move.clip, move.rate, build) for anim, move in sorted(anim_set.moves.items())}
        fresh = {key: anim for anim, key in keys.items() if key not in self._first_poses}
        if fresh:
            self._first_poses |= zip(fresh, self._add_poses(anim_set, tuple(fresh.values())), strict=True)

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

    def _add_poses(self, anim_set: AnimSet, anims: tuple[int, ...]) -> list[int]:
        """The first pose of each."""
        poses, shapes = poses_of(anim_set, anims)
        first, end = self._pose_count, self._pose_count + len(poses)
        if max(end, self._shape_count + len(shapes)) > MAX_BAKED_TICKS:
            raise ConeyError(f"this level's clips last over {MAX_BAKED_TICKS} ticks in all")
        self._rules.poses[first:end], self._rules.shapes[self._shape_count :][: len(shapes)] = poses, shapes
        self._rules.poses[first:end]["first_shape"][:] += self._shape_count
        self._pose_count, self._shape_count = end, self._shape_count + len(shapes)
        return list(accumulate((move_ticks(anim_set.moves[anim]) for anim in anims[:-1]), initial=first))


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
