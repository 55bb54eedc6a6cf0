"""Joins a scene's header and segments into a reel."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.angles import angles_of
from coney.assets.formats.binary import measures, require
from coney.assets.media import Actor, Pose, RoleTrack, Scene, ScenePart, Track
from coney.assets.reels import Cue, Event, Lamp, Reel
from coney.assets.skeleton import Array, normalised
from coney.assets.timing import TICK_HZ
from coney.assets.types import Clip

_MOST_FRAMES, _MOST_POSES = 1 << 16, 1 << 19
_CUT_METRES, _CUT_RADIANS = 1.0, 0.5  # in one frame
_USUAL_FOV, _USUAL_REACH = 65.0, 15.0
_PLAYED = frozenset(Cue) - {Cue.PLACE, Cue.TURN, Cue.LENS}

Timed = tuple[int, int, int, bytes]  # an event's frame in the scene, type and value, and its bytes from +8


def _frames_in(part: ScenePart) -> int:
    keyed = (round(track.seconds * TICK_HZ) for track in (*part.objects, *part.cameras, *part.lights) if track)
    return max([0, *(role.clip.frames for role in part.roles if role), *keyed])


def _of_actor(parts: Sequence[ScenePart], kind: str, number: int) -> list[Any]:
    """His track in each part, or None."""
    return [next(iter(getattr(part, kind)[number : number + 1]), None) for part in parts]


def _events(tracks: Sequence[Track | RoleTrack | None], starts: Sequence[int]) -> Iterator[Timed]:
    """Frames count from the scene's start. If they come before their own segment, they can only count from that."""
    for track, start in zip(tracks, starts, strict=False):
        if track and len(events := track.events):
            shift = start * int(events["frame"].min() < start)
            for frame, kind, value, arguments in events.tolist():
                yield frame + shift, kind, value, bytes(arguments[2:])


def _floats(data: bytes, count: int) -> list[float]:
    return list(measures(np.frombuffer(data, "<f4", count), "an event").tolist())


def _keyed(frames: NDArray[np.uint16], values: Array, start: int, length: int) -> Array:
    """Whether a segment's keys count from its start or the scene's is not known, and either can be told."""
    times = frames.astype(int)
    shift = start if times[0] >= start and times[-1] > length else 0
    return np.column_stack([np.interp(np.arange(length + 1), times - shift, column) for column in values.T])


def _same_side(rotations: Array) -> Array:
    """Flips quaternions so that a straight line between neighbours is the short way round."""
    flips = np.where((rotations[1:] * rotations[:-1]).sum(axis=1) < 0, -1, 1).cumprod()
    return np.vstack([rotations[:1], rotations[1:] * flips[:, None]])


def _row(pose: Pose) -> list[float]:
    return [*pose.position, *(pose.rotation if math.hypot(*pose.rotation) > 1e-6 else (0, 0, 0, 1))]


def _poses(actor: Actor, tracks: Sequence[Track | None], starts: Sequence[int]) -> Array:
    poses = np.tile(_row(actor.start), (starts[-1] + 2, 1)).astype(float)
    for track, start, end in zip(tracks, starts, starts[1:], strict=False):
        poses[start + 1 : end + 1] = poses[start]
        if track and len(track.positions):
            poses[start : end + 1, :3] = _keyed(track.position_frames, track.positions, start, end - start)
        if track and len(track.rotations):
            poses[start : end + 1, 3:] = _keyed(track.rotation_frames, _same_side(track.rotations), start, end - start)
    poses[-1] = _row(actor.end)
    poses[:, 3:] = _same_side(normalised(poses[:, 3:]))
    return poses


def _mark(pose: Pose) -> list[float]:
    return [*pose.position, float(angles_of(pose.rotation)[0])]


def _marks(actor: Actor, tracks: Sequence[RoleTrack | None], starts: Sequence[int]) -> Array:
    """He goes where his clips take him, from each place at which an event puts him."""
    frames = starts[-1]
    steps, turns = np.zeros((frames + 1, 3)), np.zeros(frames + 1)
    for track, start in zip(tracks, starts, strict=False):
        if track:
            rows = slice(start + 1, start + 1 + track.clip.frames)
            steps[rows], turns[rows] = track.velocities[1:] / TICK_HZ, track.clip.root_turns[1:]
    events, first = sorted(_events(tracks, starts), key=lambda event: event[0]), _mark(actor.start)
    headings = first[3] + turns.cumsum()
    for frame, kind, _, data in events:
        if kind == Cue.TURN and frame <= frames:
            headings[frame:] += _floats(data, 1)[0] - headings[frame]
    sines, cosines, (x, y, z) = np.sin(headings - turns), np.cos(headings - turns), steps.T
    places = first[:3] + np.column_stack([x * cosines - y * sines, x * sines + y * cosines, z]).cumsum(axis=0)
    for frame, kind, _, data in events:
        if kind == Cue.PLACE and frame <= frames:
            places[frame:] += _floats(data, 3) - places[frame]
    return np.vstack([np.column_stack([places, np.unwrap(headings)]), _mark(actor.end)])


def _clip(tracks: Sequence[RoleTrack | None], starts: Sequence[int]) -> Clip | None:
    """Where a part lacks his clip, or it ends early, he holds the pose."""
    clips = [(track.clip, start) for track, start in zip(tracks, starts, strict=False) if track]
    if not clips:
        return None
    begins, ends = [0, *(start for _, start in clips[1:])], [*(start for _, start in clips[1:]), starts[-1] + 1]
    rows = [
        (clip, np.clip(np.arange(begin, end) - start, 0, clip.frames))
        for (clip, start), begin, end in zip(clips, begins, ends, strict=True)
    ]
    still = np.zeros((starts[-1] + 1, 2), np.float32)
    rotations = np.concatenate([clip.rotations[chosen] for clip, chosen in rows])
    positions = np.concatenate([clip.body_positions[chosen] for clip, chosen in rows])
    events = tuple(event for clip, _ in clips for event in clip.events)
    return Clip(clips[0][0].name, rotations, positions, still, still[:, 0], events=events)


def _stacked(rows: int, width: int, each: Sequence[Array]) -> Array:
    return np.stack(each, axis=1) if each else np.zeros((rows, 0, width))


def _cuts(marks: Array, cameras: Array) -> NDArray[np.bool_]:
    moves = np.diff(np.concatenate([marks[..., :3], cameras[..., :3]], axis=1), axis=0)
    turns = np.hstack([np.diff(marks[..., 3], axis=0), 2 * np.linalg.norm(np.diff(cameras[..., 3:], axis=0), axis=2)])
    sudden = (np.linalg.norm(moves, axis=2) > _CUT_METRES).any(axis=1) | (np.abs(turns) > _CUT_RADIANS).any(axis=1)
    return np.append(sudden, True)


def _played(timed: Timed, slot: int) -> Event:
    frame, kind, value, data = timed
    number = float(np.frombuffer(data, "<f4", 1)[0])
    return Event(frame, kind, slot, value, data[3::-1].hex(), number if math.isfinite(number) else 0.0)


def splice(scene: Scene, parts: Sequence[ScenePart]) -> Reel:
    starts = list(accumulate(map(_frames_in, parts), initial=0))
    starts[-1] = frames = max(starts[-1], 1)
    actors = len(scene.roles) + len(scene.objects) + 1
    require(frames < _MOST_FRAMES and frames * actors < _MOST_POSES, f"it has {frames} frames of {actors} actors")
    roles, objects, cameras = (
        [(actor, _of_actor(parts, kind, number)) for number, actor in enumerate(cast)]
        for kind, cast in (("roles", scene.roles), ("objects", scene.objects), ("cameras", scene.cameras[:1]))
    )
    slots = [*enumerate(objects), *((-1, each) for each in cameras + roles)]
    timed = sorted(
        ((event, slot) for slot, (_, tracks) in slots for event in _events(tracks, starts)), key=lambda each: each[0][0]
    )
    fovs = np.full(frames + 2, scene.cameras[0].fov or _USUAL_FOV if cameras else _USUAL_FOV)
    for frame, kind, _, data in _events(cameras[0][1] if cameras else (), starts):
        if kind == Cue.LENS:
            fovs[frame:] = _floats(data, 1)[0]
    marks = _stacked(frames + 2, 4, [_marks(*role, starts) for role in roles])
    placed, seen_from = (_stacked(frames + 2, 7, [_poses(*one, starts) for one in some]) for some in (objects, cameras))
    return Reel(
        frames,
        tuple(_clip(tracks, starts) for _, tracks in roles),
        marks,
        placed,
        seen_from,
        np.clip(fovs, 1, 150),
        _cuts(marks, seen_from),
        tuple(_played(event, slot) for event, slot in timed if event[1] in _PLAYED),
        tuple(Lamp(light.start.position, light.colour, light.reach or _USUAL_REACH) for light in scene.lights),
    )
