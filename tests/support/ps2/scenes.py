"""Writes scenes as the disc has them, and holds the synthetic disc's own."""

import dataclasses
import math
import struct
from typing import NamedTuple

import numpy as np

from coney.assets.formats import clips, scenes
from coney.assets.formats.archive import name_hash
from coney.assets.formats.chunks import ChunkType
from coney.assets.reels import Cue
from coney.assets.skeleton import multiply
from tests.support.ps2 import game_data
from tests.support.ps2.records import JUNK, listing, record, resource, words


def turn(heading=0.0, pitch=0.0, roll=0.0):
    """From degrees."""
    z, x, y = (math.radians(angle) / 2 for angle in (heading, pitch, roll))
    about = np.array(
        [(0, 0, math.sin(z), math.cos(z)), (math.sin(x), 0, 0, math.cos(x)), (0, math.sin(y), 0, math.cos(y))]
    )
    return multiply(about[0], multiply(about[1], about[2]))


def event(frame, cue, *arguments, value=0):
    """An argument is a float, or the name of a sound."""
    packed = (words(name_hash(each)) if isinstance(each, str) else struct.pack("<f", each) for each in arguments)
    return struct.pack("<3H2x", frame, cue, value) + b"".join(packed).ljust(16, JUNK)


def mark(frame, position, degrees):
    return event(frame, Cue.PLACE, *position) + event(frame, Cue.TURN, math.radians(degrees))


class Keyed(NamedTuple):
    """An object or a camera. Each key is a frame of the scene, a position and a rotation."""

    keys: list
    events: bytes = b""


class Role(NamedTuple):
    """For each part, a clip to repeat and a velocity in his own frame."""

    start: tuple
    end: tuple
    parts: list
    events: bytes = b""


def _definition(start, end, size):
    poses = {name: [*position, 1, *rotation] for name, (position, rotation) in {"start": start, "end": end}.items()}
    return record(scenes.ACTOR, name=b"someone".ljust(16, b"\0"), **poses).ljust(size, b"\0")


def _keyed_track(at, actor, start, end, shift):
    keys = [key for key in actor.keys if start <= key[0] <= end]
    positions = b"".join(
        record(scenes.POSITION_KEY, frame=frame - shift, position=list(place)) for frame, place, _ in keys
    )
    rotations = b"".join(
        record(
            scenes.ROTATION_KEY,
            frame=frame - shift,
            rotation=[int(part * math.copysign(32767, q[3])) for part in q[:3]],
        )
        for frame, _, q in keys
    )
    events = actor.events * (start == 0)
    fields = {"seconds": (end - start) / 30, "position_bytes": len(positions), "events": len(events) // 24}
    data = positions + rotations + events
    return record(scenes.TRACK, size=len(data), data_at=at + 32, **fields).ljust(32, b"\0") + data


def _role_track(role, number, frames):
    clip, velocity = role.parts[number]
    rows, events = np.arange(frames + 1) % clip.frames, role.events * (number == 0)
    repeated = {"rotations": clip.rotations[rows], "body_positions": clip.body_positions[rows]}
    still = {"root_velocities": np.zeros((frames + 1, 2)), "root_turns": np.zeros(frames + 1)}
    (_, keys), (_, descriptor) = game_data.written_clip(dataclasses.replace(clip, events=(), **repeated, **still))
    moving = game_data.channel([0, frames], np.multiply([velocity] * 2, clips.POSITION_UNITS))
    fields = clips.DESCRIPTOR.read(descriptor) | {"velocity_bytes": len(moving), "events": len(events) // 24}
    return record(clips.DESCRIPTOR, **fields) + moving + keys + events


def scene_files(name, ends, roles=(), objects=(), camera=None, light=None, keys_from_segment=True):
    """`ends` has the frame on which each part ends. `light` is a position, a colour and a reach."""
    cameras, suffixes, files = (
        [camera] * bool(camera),
        ["", *(f"a{letter}" for letter in "abcdef"[: len(ends) - 1]), ""],
        {},
    )
    counts = [len(roles), len(objects), len(cameras), int(bool(light))]
    actors = [
        b"".join(_definition(*((at, turn(degrees)) for at, degrees in role[:2]), 0x60) for role in roles),
        b"".join(_definition(each.keys[0][1:], each.keys[-1][1:], 0x60) for each in objects),
        b"".join(_definition(each.keys[0][1:], each.keys[-1][1:], 0x64) + struct.pack("<f8x", 60) for each in cameras),
        _definition(*[(light[0], turn())] * 2, 0x54) + struct.pack("<3f8xf4x", *light[1], light[2]) if light else b"",
    ]
    for number, (start, end) in enumerate(zip([0, *ends], ends, strict=False)):
        layout, body = (scenes.SEGMENT, b"") if number else (scenes.HEADER, b"".join(actors))
        offsets = []
        for actor in (*roles, *objects, *cameras):
            offsets.append(at := layout.size + len(body))
            is_role = isinstance(actor, Role)
            body += (
                _role_track(actor, number, end - start)
                if is_role
                else _keyed_track(at, actor, start, end, start * keys_from_segment)
            )
        fields = {
            "name": f"{name}{suffixes[number]}".encode().ljust(16, b"\0"),
            "next_suffix": suffixes[number + 1].encode().ljust(4, b"\0"),
            "counts": counts,
            "tracks_at": [
                layout.size + len(body) + 4 * sum(counts[:kind]) if counts[kind] else 0xCDCDCD for kind in range(4)
            ],
            "actors_at": [layout.size + sum(map(len, actors[:kind])) for kind in range(4)],
        }
        body += words(*offsets, *[0] * bool(light))
        files[f"{name}{suffixes[number]}.scn"] = (
            record(layout, size=layout.size + len(body), frames=ends[-1], **fields) + body
        )
    return files


def segment(name):
    return record(scenes.SEGMENT, size=scenes.SEGMENT.size, name=name.encode().ljust(16, b"\0"))


def listed(files):
    """The files, with the list that numbers them."""
    rows = [{"id": number, "name": name[:-4].encode().ljust(16, b"\0")} for number, name in enumerate(files)]
    return {name.lower(): data for name, data in files.items()} | {
        "scene_list.cnk": resource("scene_list", (ChunkType.SCENES, listing(scenes.LISTED_SCENE, rows)))
    }


CAPTIONS = {
    "l99_in_sub": [(3, "Come out<CR>to play"), (3, "Good night")],
    "l99_c1": [
        (2, "The fight yard<CR>11.40 at night"),
        (3, "You are a long way from home."),
        (3, "I like the <RED>walk</RED>."),
    ],
}
_STILL = (0, 0, 0)


def _intro(moves):
    """The player walks 3 m up to his rival. After a cut the rival swings, a bottle tumbles and a crate is held up."""
    walk, idle, swing = (moves[anim].clip for anim in (408, 388, 11))
    first = mark(0, (-3, -1, 0), 0) + event(0, Cue.SOUNDTRACK, "vags/scenes/l99_c1")
    roles = [
        Role(((-3, -1, 0), 0), ((-3, 2, 0), 0), [(walk, (0, 2, 0)), (idle, _STILL)], first),
        Role(
            ((-3, 5, 0), 180),
            ((-3, 3.4, 0), 180),
            [(idle, _STILL), (swing, _STILL)],
            mark(0, (-3, 5, 0), 180) + mark(45, (-3, 3.4, 0), 180),
        ),
    ]
    flight = [
        (frame, (-3.5, 4 - frame / 45, 1.9 - (frame / 45 - 1) ** 2), turn(0, frame * 4)) for frame in range(0, 91, 15)
    ]
    bottle = Keyed(flight, event(0, Cue.HIDE) + event(45, Cue.SHOW) + event(50, Cue.SOUND, "vags/fx/punch"))
    crate = Keyed([(frame, (0, 0, -10), turn()) for frame in (0, 45, 90)])
    shots = [(0, (-2, -4, 1.5), turn(10, -3)), (44, (-2, -1.5, 1.5), turn(10, -3))]
    shots += [(45, (0.2, 2.7, 1.1), turn(90, 0, 8)), (90, (-0.3, 2.7, 1.1), turn(90, 0, 8))]
    cues = (
        event(0, Cue.FADE_IN, 0.3)
        + event(5, Cue.CAPTION)
        + event(40, Cue.CAPTION, value=4)
        + event(45, Cue.LENS, 50, 0.5, 75)
    )
    cues += (
        event(50, Cue.CAPTION)
        + event(70, Cue.CALL)
        + event(75, Cue.NAME_CARD, 0.3, value=1)
        + event(85, Cue.FADE_OUT, 0.15)
    )
    light = (-1.5, 2.7, 2.5), (1, 0.8, 0.6), 6
    return scene_files("l99_c1", [45, 90], roles, [bottle, crate], Keyed(shots, cues), light)


def own_scenes(moves):
    captions = b"".join(event(frame, Cue.CAPTION, value=action) for frame, action in [(3, 0), (15, 4), (20, 0)])
    movie = scene_files("l99_in_sub", [40], camera=Keyed([(0, (1, 2, 3), turn())], captions))
    # A second's walk up a slope. It loops from its middle.
    climb = Role(((0, 1, 0), 0), ((0, 2, 0.5), 0), [(moves[408].clip, (0, 1, 0.5))], event(0, Cue.LOOP, value=15))
    spin = Keyed([(frame, (frame / 30, 0, 2), turn(0, 0, frame * 3)) for frame in range(0, 61, 10)])
    wheel = scene_files("Wheel_99", [30, 60], objects=[spin], keys_from_segment=False)
    return listed(movie | _intro(moves) | scene_files("l99_climb", [30], [climb]) | wheel)
