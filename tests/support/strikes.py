"""Plays a strike against a still victim with the original's shapes, apart from the simulation."""

import numpy as np

from coney.assets.builtin.people.body import GRIP, about
from coney.assets.skeleton import Bone, model_pose, rotate
from coney.assets.types import ClipEventType

SCALE = 0.97
# Radius, then the two ends in the bone's frame.
TARGETS = {3: (0.18, (-0.07, 0, 0.05), (0.31, 0, 0.05)), 6: (0.15, (0.05, 0, 0.03), (0.05, 0, 0.03))}
STRIKERS = {
    **dict.fromkeys((18, 24), (0.07, (0, 0, 0), (0.2, 0, 0))),
    **dict.fromkeys((19, 25), (0.09, (0.08, 0, 0), (0.08, 0, 0))),
    **dict.fromkeys((29, 32), (0.10, (0, 0, 0), (0.4, 0, 0))),
    **dict.fromkeys((30, 33), (0.15, (0, 0, 0), (0, 0, 0))),
}


def events(clip, kind):
    return [event for event in clip.events if event.type == kind]


def root_path(clip, start=(0, 0, 0)):
    """x, y and heading in degrees on each tick."""
    path = [np.array(start, float)]
    for tick in range(1, clip.frames):
        step = about(2, path[-1][2]) @ (*clip.root_velocities[tick], 0) / 30
        path.append(path[-1] + step + (0, 0, np.degrees(clip.root_turns[tick])))
    return np.array(path)


def bone_points(anim_set, anim, bone, local, start=(0, 0, 0)):
    """Where points of a bone are over the ground: (ticks, points, 3)."""
    clip = anim_set.moves[anim].clip
    turns, places = model_pose(clip.rotations[:-1], clip.body_positions[:-1], anim_set.offsets)
    posed = places[:, bone, None] + rotate(turns[:, bone, None], np.array(local, float).reshape(1, -1, 3))
    path = root_path(clip, start)
    return posed @ about(2, -path[:, 2]) + (path * (1, 1, 0))[:, None]


def strike_gaps(anim_set, anim, victim, heading=180, closer=0.0, weapon=0.0, victim_tick=0):
    """The least gap between a live shape and the victim on each tick; at or under 0 they touch."""
    move = anim_set.moves[anim]
    spot = (*np.multiply(move.direction, move.reach - closer), heading)
    gaps = np.full(move.clip.frames, np.inf)
    stop = events(move.clip, ClipEventType.STRIKE_OFF)[0].frame
    for event in events(move.clip, ClipEventType.STRIKE_ON):
        radius, *ends = STRIKERS[event.value]
        if weapon and event.value == Bone.RIGHT_HAND:
            radius, ends = 0.1, (ends[0], ends[0] + GRIP * weapon)
        shape = bone_points(anim_set, anim, event.value, np.linspace(*ends, 8)) * SCALE
        for bone, (size, *line) in TARGETS.items():
            target = bone_points(anim_set, victim, bone, np.linspace(*line, 8), spot)[victim_tick]
            for tick in range(event.frame, stop):
                swept = np.linspace(shape[max(tick - 1, event.frame)], shape[tick], 8).reshape(-1, 1, 3)
                gap = np.linalg.norm(swept - target, axis=2).min() - radius * SCALE - size
                gaps[tick] = min(gaps[tick], gap)
    return gaps
