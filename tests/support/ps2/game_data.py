"""Writes clips, levels, sounds, scenes and the executable as the disc has them."""

import struct

import numpy as np

from coney.assets.formats import clips, executable, levels, sounds
from coney.assets.formats.archive import ENTRY, entry_hash, name_hash
from coney.assets.formats.chunks import ChunkType
from coney.assets.skeleton import REFERENCE_ROTATIONS
from coney.assets.types import ANIM_IDS, BONES, ClipEventType
from tests.support.ps2.records import JUNK, listing, padded, record, resource, table, words

RANDOM_TABLE = [number * 0x9E3779B1 % 2**32 for number in range(1024)]
_RATE_FLAGS = {0.8: 0x800, 1.0: 0x1000, 0.9: 0x2000}


def channel(frames, values):
    """Keys on the given frames. The byte beside each gap is noise."""
    gaps = np.diff(frames, prepend=frames[0]) | 0x5A00
    return np.column_stack([gaps, np.clip(np.round(values), -32767, 32767)]).astype("<i2").tobytes()


def clip_chunks(name, frames, velocity=b"", position=b"", rotations=None, events=b"", travel=(0, 0), flags=0):
    """The keys and the descriptor, from written channels. `rotations` has them by bone."""
    rotations = rotations or {}
    turned = b"".join(rotations[bone] for bone in sorted(rotations))
    descriptor = record(
        clips.DESCRIPTOR,
        travel=list(travel),
        seconds=frames / 30,
        velocity_bytes=len(velocity),
        position_bytes=len(position),
        rotation_bytes=len(turned),
        channels=len(rotations),
        events=len(events) // clips.EVENT.size,
        mask=sum(1 << bone for bone in rotations).to_bytes(5, "little"),
        name=f"{name[:29]}\0anm.b.cnk".encode().ljust(30, JUNK)[:30],
        flags=flags,
    )
    return (ChunkType.CLIP_KEYS, velocity + position + turned + events), (ChunkType.CLIP, descriptor)


def written_clip(clip):
    frames = np.arange(clip.frames + 1)
    quaternions = clip.rotations * np.where(clip.rotations[..., 3:] < 0, -1, 1)
    moved = np.abs((quaternions * REFERENCE_ROTATIONS).sum(axis=2)).min(axis=0) < 1 - 1e-7
    rotations = {bone: channel(frames, quaternions[:, bone, :3] * 32767) for bone in range(1, BONES) if moved[bone]}
    if clip.root_turns.any():
        rotations[0] = channel(frames, np.outer(np.sin(clip.root_turns / 2), (0, 0, 32767)))
    events = table(
        clips.EVENT,
        len(clip.events),
        frame=[round(event.frame) for event in clip.events],
        type=[event.type for event in clip.events],
        value=[0 if event.type == ClipEventType.PLACE else event.value for event in clip.events],
        position=np.round(np.reshape([event.position for event in clip.events], (-1, 3)) * clips.POSITION_UNITS),
    )
    velocity = (
        channel(frames, np.pad(clip.root_velocities, ((0, 0), (0, 1))) * 1023) if clip.root_velocities.any() else b""
    )
    position = channel(frames, clip.body_positions * clips.POSITION_UNITS)
    return clip_chunks(
        clip.name, clip.frames, velocity, position, rotations, events, clip.travel, 0x10000 * clip.strikes_low
    )


def anim_set(name, moves, own_ids=None):
    """Range records for all of `moves`, and clips for `own_ids`. The rest are left to the default set."""
    own_ids = list(moves if own_ids is None else own_ids)
    indices = np.full(ANIM_IDS, -1)
    indices[own_ids] = np.arange(len(own_ids))[::-1]
    ranges = np.zeros(ANIM_IDS, clips.RANGE.dtype)
    for anim, move in moves.items():
        x, y, far = (round(1000 * value) for value in (*move.direction, move.far))
        ranges[anim] = (
            x,
            y,
            move.reach,
            far,
            move.damage,
            move.hit_code,
            _RATE_FLAGS.get(move.rate, 0) | 0x400 * move.stuns,
        )
    return resource(
        name,
        *(chunk for anim in own_ids for chunk in written_clip(moves[anim].clip)),
        (ChunkType.RANGES, words(ANIM_IDS) + ranges.tobytes() + JUNK * 12),
        (ChunkType.CLIP_TABLE, table(clips.CLIP_TABLE, 1, clips=indices)),
    )


def collision_chunks(collision):
    vertices, triangles = len(collision.vertices), len(collision.triangles)
    fields = {"corners": collision.triangles, "flags": collision.flags & 0xFFFE, "surface": collision.surfaces}
    return (
        (ChunkType.COLLISION_SCRATCH, bytes(triangles // 8 + 1)),
        (ChunkType.COLLISION_VERTICES, table(levels.POINT, vertices, position=collision.vertices)),
        (ChunkType.COLLISION_TRIANGLES, table(levels.TRIANGLE, triangles, **fields)),
        (ChunkType.COLLISION_GRID, words(1)),
        (ChunkType.COLLISION_LISTS, np.array([0, triangles, *range(triangles)], "<u2").tobytes()),
        (ChunkType.COLLISION, record(levels.COLLISION, triangles=triangles, vertices=vertices)),
    )


def path_map(nodes, links, kinds):
    """One square area. Each of `links` goes from its first node to its second."""
    order = np.argsort(links[:, 1], kind="stable")
    (left, near, _), (right, far, _) = nodes.min(axis=0), nodes.max(axis=0)
    return (
        record(levels.PATH_MAP, polygons=1, vertices=4, nodes=len(nodes), areas=1, links=len(links))
        + record(levels.AREA, nodes=len(nodes))
        + table(levels.CORNER, 4, position=[(left, near), (right, near), (right, far), (left, far)])
        + record(levels.POLYGON, vertices=4, is_outline=1)
        + table(levels.NODE, len(nodes), position=nodes, links=np.bincount(links[:, 1], minlength=len(nodes)))
        + table(levels.LINK, len(links), node=links[order, 0], kind=kinds[order])
        + JUNK * 4
    )


def captions(by_scene):
    english = [each for scene, lines in by_scene.items() for each in ((1, scene), *lines)]
    records = [(0, "GERMAN"), english[0], (3, "Nein"), (0, "ENGLISH"), *english]
    body = b"".join(words(kind) + line.encode() + b"\0" for kind, line in records)
    return struct.pack("<H", len(body) + 2) + body


def adpcm(samples):
    """Unfiltered frames, which keep the top four bits of each sample."""
    nibbles = (np.asarray(samples, np.int16) >> 12 & 15).astype(np.uint8).reshape(-1, 14, 2)
    return np.pad(nibbles[..., 0] | nibbles[..., 1] << 4, ((0, 0), (2, 0)))


def bank_sound(samples):
    frames = np.vstack([adpcm(samples), np.full((1, 16), 0x77, np.uint8)])
    frames[-2:, 1] = (1, 7)
    return frames.tobytes()


def interleaved(samples, interleave):
    """The bytes, and the fields that describe them."""
    sides = [adpcm(side).tobytes() for side in samples.T]
    blocks = -(-len(sides[0]) // interleave)
    halves = [np.frombuffer(padded(side, interleave, JUNK), np.uint8).reshape(blocks, interleave) for side in sides]
    fields = {"interleave": interleave, "blocks": blocks, "last_block": len(sides[0]) - (blocks - 1) * interleave}
    return np.stack(halves, axis=1).tobytes(), fields


def audio(banked, streamed, stereo, music):
    """From names and samples: the disc's files, the archive's, and the chunks of the global lists."""
    bank = index = streams = tracks = b""
    listed, pairs, titles = [], [], []
    for name, samples in banked.items():
        index += words(name_hash(name), len(bank))
        listed.append({"hash": name_hash(name), "size": len(bank_sound(samples)), "offset": 0x999, "sound_class": 0})
        bank += bank_sound(samples)
    for name, samples in streamed.items():
        listed.append({"hash": name_hash(name), "size": adpcm(samples).size, "offset": len(streams), "sound_class": 1})
        streams = padded(streams + adpcm(samples).tobytes(), 2048, JUNK)
    for name, samples in stereo.items():
        data, fields = interleaved(samples, 0x8000)
        listed.append({"hash": name_hash(name), "size": 64, "offset": len(streams), "sound_class": 2})
        pairs.append({"hash": name_hash(name), **fields})
        streams += data
    for name, samples in music.items():
        data, fields = interleaved(samples, 0x6D80)
        title = {"hash": name_hash(name), "name": name.encode().ljust(64, b"\0")}
        titles.append({"rate": 30000, "channels": 2, "offset": len(tracks), **title, **fields})
        tracks = padded(tracks + data, 2048)
    classes = {"flags": [0x02, 0x07, 0x04], "channels": [1, 1, 2], "near": 5, "far_fifths": [5, 5, 0], "priority": 9}
    shared = {"volume": 80, "pitch_variation": 5, "rate_index": 36}
    listed = sorted((row | shared for row in listed), key=lambda row: row["hash"])
    chunks = (
        (ChunkType.MUSIC, listing(sounds.TRACK, titles)),
        (ChunkType.STEREO_SOUNDS, listing(sounds.STEREO, pairs, 16)),
        (ChunkType.SOUND_CLASSES, table(sounds.SOUND_CLASS, 3, **classes)),
        (ChunkType.SOUNDS, listing(sounds.SOUND, listed)),
    )
    return {"IOP/BFW.SND": streams, "IOP/MUSIC.SND": tracks}, {"sound.msb": bank, "sound.msd": index + bytes(8)}, chunks


def boot_file():
    """One short segment, which holds the tables at their addresses."""
    base, names_at = 0x50A000, 0x50C000
    names = ["nothing", "attack", "follow", *(f"line{number}" for number in range(3, 207))]
    memory = bytearray(0x9000)
    for address, data in (
        (executable.RANDOM_TABLE[0], words(*RANDOM_TABLE)),
        (executable.SAMPLE_RATES[0], np.array(executable.estimated_sample_rates(), "<u2").tobytes()),
        (
            executable.SPEECH_COMMANDS[0],
            words(*(value for number in range(207) for value in (number, names_at + 16 * number))),
        ),
        (names_at, b"".join(name.encode().ljust(16, b"\0") for name in names)),
    ):
        memory[address - base : address - base + len(data)] = data
    header = record(executable.ELF, signature=b"\x7fELF", segments_at=0x34, segment_size=32, segments=1).ljust(
        0x34, b"\0"
    )
    return (header + record(executable.SEGMENT, type=1, offset=0x180, address=base, size=len(memory))).ljust(
        0x180, b"\0"
    ) + memory


def archive(entries):
    """The two files, with the entries in the disc's order: that of their upper-cased names."""
    names = sorted(entries, key=str.upper)
    stored = [padded(entries[name], 2048) for name in names]
    offsets = np.cumsum([0, *map(len, stored)])[:-1]
    sizes = [len(entries[name]) for name in names]
    rows = table(ENTRY, len(names), offset=offsets, size=sizes, name_hash=list(map(entry_hash, names)))
    return {"WARRIORS.DIR": words(len(names), 0, 0, 0) + rows, "WARRIORS.WAD": b"".join(stored)}
