"""The scene list, scene records, and the captions that their camera tracks time."""

import math
from dataclasses import replace

import numpy as np
from construct import Bytes, Float32l, Int8ul, Int16sl, Int16ul, Int32ul, Padding

from coney.assets.formats.binary import Data, Layout, measures, numbers, require, span, text, word
from coney.assets.formats.clips import DESCRIPTOR, EVENT, read_clip, read_velocities
from coney.assets.formats.sprites import plain_text
from coney.assets.media import Actor, Caption, CaptionText, Pose, RoleTrack, Scene, ScenePart, Track
from coney.assets.reels import CaptionAction, Cue
from coney.assets.timing import TICK_HZ

LISTED_SCENE = Layout("scene list", "id" / Int32ul, "size" / Int32ul, "name" / Bytes(16))
# The four of each field are for roles, objects, cameras and lights.
HEADER = Layout(
    "scene header",
    "size" / Int32ul,
    Padding(4),
    "name" / Bytes(16),
    "next_suffix" / Bytes(4),
    Padding(4),
    "counts" / Int8ul[4],
    Padding(0x60),
    "frames" / Int32ul,
    Padding(8),
    "actors_at" / Int32ul[4],
    "tracks_at" / Int32ul[4],
    Padding(4),
)
SEGMENT = Layout(
    "scene segment",
    "size" / Int32ul,
    "name" / Bytes(16),
    "next_suffix" / Bytes(4),
    "counts" / Int8ul[4],
    "tracks_at" / Int32ul[4],
)
ACTOR = Layout("scene actor", "name" / Bytes(16), "start" / Float32l[8], "end" / Float32l[8])
CAMERA = Layout("scene camera", Padding(0x64), "fov" / Float32l, Padding(8))
LIGHT = Layout("scene light", Padding(0x54), "colour" / Float32l[3], Padding(8), "reach" / Float32l, Padding(4))
ACTOR_SIZES = (0x60, 0x60, 0x70, 0x70)
TRACK = Layout(
    "scene track",
    Padding(4),
    "seconds" / Float32l,
    "size" / Int32ul,
    "position_bytes" / Int32ul,
    "data_at" / Int32ul,
    "events" / Int16ul,
)
POSITION_KEY = Layout("position key", "frame" / Int16ul, Padding(2), "position" / Float32l[3])
ROTATION_KEY = Layout("rotation key", "frame" / Int16ul, "rotation" / Int16sl[3])
TRACK_EVENT = Layout("track event", "frame" / Int16ul, "type" / Int16ul, "value" / Int16ul, "arguments" / Int8ul[18])

_FARTHEST_LIGHT = 1000
_LANGUAGE, _SCENE, _TITLE = 0, 1, 2


def read_scene_names(chunk: Data) -> tuple[str, ...]:
    """Headers and segments alike. A name may be cut at 16 letters, and then it opens nothing."""
    return tuple(map(text, LISTED_SCENE.counted_rows(chunk)["name"].tolist()))


def is_segment(record: Data) -> bool:
    """A segment's name starts at byte 4, where a header has a number."""
    return bytes(record[4:6]).replace(b"_", b"a").isalnum()


def _track(record: Data, offset: int) -> Track:
    header = TRACK.read(record, offset)
    data = span(record, header.data_at, header.size, "track")
    events_at = header.size - header.events * TRACK_EVENT.size
    positions = POSITION_KEY.rows(data, header.position_bytes // POSITION_KEY.size)
    rotations = ROTATION_KEY.rows(data, (events_at - header.position_bytes) // ROTATION_KEY.size, header.position_bytes)
    xyz = rotations["rotation"].astype(np.float32) / 32768
    w = np.sqrt(np.maximum(1 - (xyz * xyz).sum(axis=1, keepdims=True), 0))
    return Track(
        float(measures(header.seconds, "a track")),
        positions["frame"],
        measures(positions["position"], "a track"),
        rotations["frame"],
        np.hstack([xyz, w]),
        TRACK_EVENT.rows(data, header.events, events_at),
    )


def _role(record: Data, offset: int) -> RoleTrack:
    header = DESCRIPTOR.read(record, offset)
    size = header.velocity_bytes + header.position_bytes + header.rotation_bytes + header.events * EVENT.size
    # Whether a scene stores where its keys are is not known. They follow the descriptor unless it points somewhere.
    keys_at = header.keys_at if offset < header.keys_at <= len(record) - size else offset + DESCRIPTOR.size
    descriptor, keys = record[offset : offset + DESCRIPTOR.size], span(record, keys_at, size, "keys")
    clip, events_at = read_clip(descriptor, keys), size - header.events * EVENT.size
    return RoleTrack(
        clip, read_velocities(descriptor, keys, clip.frames), TRACK_EVENT.rows(keys, header.events, events_at)
    )


def read_scene_part(record: Data) -> ScenePart:
    header = (SEGMENT if is_segment(record) else HEADER).read(record)
    roles, *others = (
        numbers(record, "<u4", count, at if count else 0, "track table").tolist()
        for count, at in zip(header.counts, header.tracks_at, strict=True)
    )
    objects, cameras, lights = (tuple(_track(record, at) if at else None for at in offsets) for offsets in others)
    return ScenePart(
        tuple(_role(record, at) if at else None for at in roles), objects, cameras, lights, text(header.next_suffix)
    )


def _actor(record: Data, offset: int) -> Actor:
    name, start, end = ACTOR.values(record, offset)
    poses = (measures(stored[[0, 1, 2, 4, 5, 6, 7]], "an actor").tolist() for stored in (start, end))
    first, last = (Pose((x, y, z), (i, j, k, w)) for x, y, z, i, j, k, w in poses)
    return Actor(text(name), first, last)


def _camera(record: Data, offset: int) -> Actor:
    fov = CAMERA.read(record, offset).fov
    return replace(_actor(record, offset), fov=fov if 0 < fov < 180 else 0.0)


def _light(record: Data, offset: int) -> Actor:
    stored = LIGHT.read(record, offset)
    red, green, blue, reach = (
        value if 0 < value < _FARTHEST_LIGHT else 0.0 for value in (*stored.colour, stored.reach)
    )
    return replace(_actor(record, offset), colour=(red, green, blue), reach=reach)


def read_scene(record: Data) -> Scene:
    require(not is_segment(record), "the record is a segment, not a scene")
    header = HEADER.read(record)
    roles, objects, cameras, lights = (
        tuple(read(record, at + number * size) for number in range(count))
        for read, count, at, size in zip(
            (_actor, _actor, _camera, _light), header.counts, header.actors_at, ACTOR_SIZES, strict=True
        )
    )
    return Scene(text(header.name), header.frames, roles, objects, cameras, lights, read_scene_part(record))


def read_captions(chunk: Data) -> dict[str, dict[str, list[CaptionText]]]:
    """By language and scene. Reading stops at the stored length, since padding looks like empty languages."""
    stored = bytes(chunk)
    length = min(int.from_bytes(stored[:2], "little"), len(stored))
    languages: dict[str, dict[str, list[CaptionText]]] = {}
    scenes: dict[str, list[CaptionText]] = {}
    lines: list[CaptionText] = []
    at = 2
    while at < length - 1:
        kind, end = word(stored, at, "caption"), stored.find(b"\0", at + 4)
        require(end >= 0, "a caption has no end")
        line, at = text(stored[at + 4 : end]), end + 1
        if kind == _LANGUAGE:
            scenes = languages.setdefault(line, {})
        elif kind == _SCENE:
            lines = scenes.setdefault(line, [])
        else:
            lines.append(CaptionText(line, kind == _TITLE))
    return languages


def timed_captions(scene: Scene, lines: list[CaptionText]) -> tuple[Caption, ...]:
    """A caption has no length of its own. It stays until the next event that replaces or hides it."""
    events = [
        (frame / TICK_HZ, value)
        for camera in filter(None, scene.first_part.cameras)
        for frame, kind, value in camera.events[["frame", "type", "value"]].tolist()
        if kind == Cue.CAPTION and value in list(CaptionAction)
    ]
    ends = [*(seconds for seconds, _ in events[1:]), math.inf]
    shown = [(start, end) for (start, action), end in zip(events, ends, strict=False) if action != CaptionAction.HIDE]
    return tuple(
        Caption(plain_text(line.text), *times, line.is_title) for line, times in zip(lines, shown, strict=False)
    )
