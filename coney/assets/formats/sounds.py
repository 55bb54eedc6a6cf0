"""The sound and music lists of `warriors.glr`, the banks, and the streams that they point into."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from construct import Bytes, Float32l, Int8ul, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.adpcm import FRAME_BYTES, FRAME_SAMPLES, decode_channel
from coney.assets.formats.binary import Data, Layout, require
from coney.assets.formats.chunks import ChunkType, Resource

SOUND = Layout(
    "sound record",
    "size" / Int32ul,  # a dummy for a stereo sound
    "offset" / Int32ul,  # not to be trusted for a bank's sound, which has a record for each bank that holds it
    "hash" / Int32ul,
    "pitch_variation" / Int8ul,
    "volume" / Int8ul,
    "rate_index" / Int8ul,
    "sound_class" / Int8ul,
)
SOUND_CLASS = Layout(
    "sound class", "near" / Int8ul, "far_fifths" / Int8ul, "flags" / Int8ul, "priority" / Int8ul, "channels" / Int8ul
)
STEREO = Layout("stereo record", "hash" / Int32ul, "interleave" / Int32ul, "last_block" / Int32ul, "blocks" / Int32ul)
TRACK = Layout(
    "music record",
    "volume" / Float32l,
    "rate" / Int32ul,
    Padding(8),
    "offset" / Int32ul,
    "channels" / Int32ul,
    "interleave" / Int32ul,
    "blocks" / Int32ul,  # these two are the other way round in a stereo record
    "last_block" / Int32ul,
    "hash" / Int32ul,
    "name" / Bytes(64),
)
BANK_ENTRY = Layout("bank index", "hash" / Int32ul, "offset" / Int32ul)
LOOPS, STREAMED = 0x01, 0x04  # a class's flags
_END, _SILENT_CLOSER = 1, 7  # a frame's flags


@dataclass(frozen=True, eq=False)
class SoundTables:
    sounds: NDArray[Any]
    classes: NDArray[Any]
    stereo: NDArray[Any]
    music: NDArray[Any]


def read_sound_tables(resource: Resource) -> SoundTables:
    classes = resource.one(ChunkType.SOUND_CLASSES)
    return SoundTables(
        SOUND.counted_rows(resource.one(ChunkType.SOUNDS)),
        SOUND_CLASS.rows(classes, len(classes) // SOUND_CLASS.size),
        STEREO.counted_rows(resource.one(ChunkType.STEREO_SOUNDS), 16),
        TRACK.counted_rows(resource.one(ChunkType.MUSIC)),
    )


def read_bank_index(index: Data, bank_size: int) -> dict[int, tuple[int, int]]:
    """Each sound's offset and size in the bank, by hash. The first offset may be 0, so a hash of 0 marks the end."""
    rows = BANK_ENTRY.rows(index, len(index) // BANK_ENTRY.size)
    rows = rows[np.logical_and.accumulate(rows["hash"] != 0)]
    offsets = rows["offset"].tolist()
    places = ((start, end - start) for start, end in zip(offsets, [*offsets[1:], bank_size], strict=False))
    return dict(zip(rows["hash"].tolist(), places, strict=True))


def _decode(channels: list[NDArray[np.uint8]]) -> NDArray[np.int16]:
    samples = np.zeros((len(channels[0]) // FRAME_BYTES * FRAME_SAMPLES, len(channels)), np.int16)
    for number, frames in enumerate(channels):
        decode_channel(frames, number, samples)
    return samples


def decode_stream(data: Data) -> NDArray[np.int16]:
    """A mono stream, which has no end flag."""
    return _decode([np.frombuffer(data, np.uint8)])


def decode_bank_sound(data: Data) -> NDArray[np.int16]:
    """As far as the frame that is flagged as the end. The closing frame after it stands for silence."""
    flags = np.frombuffer(data, np.uint8)[1::FRAME_BYTES]
    ends = np.flatnonzero(flags & _END)
    frames = len(flags) if len(ends) == 0 else int(ends[0]) + int(flags[ends[0]] != _SILENT_CLOSER)
    return decode_stream(data[: frames * FRAME_BYTES])


def interleaved_size(record: Any) -> int:
    """The bytes that a stereo sound or a track takes. Its last block is stored whole."""
    return 2 * int(record["interleave"]) * int(record["blocks"])


def decode_interleaved(data: Data, record: Any) -> NDArray[np.int16]:
    interleave, blocks, last_block = (int(record[field]) for field in ("interleave", "blocks", "last_block"))
    require(
        blocks and interleave and last_block <= interleave and len(data) == interleaved_size(record),
        f"a stereo sound has {blocks} blocks of {interleave} bytes, the last of {last_block}",
    )
    halves = np.frombuffer(data, np.uint8).reshape(blocks, 2, interleave)
    return _decode([halves[:, side].ravel()[: (blocks - 1) * interleave + last_block] for side in range(2)])
