"""Writes Bink movies of flat colours and a steady level of sound, which FFmpeg decodes like any other."""

import struct

from tests.support.ps2.records import words

_FILL_BLOCK = 6


def _bits(fields):
    """Values and their widths, low bits first, padded to a whole word."""
    number = length = 0
    for value, width in fields:
        number |= value << length
        length += width
    return number.to_bytes(-(-length // 32) * 4, "little")


def _plane(width, height, value):
    across = width // 8
    types, sub_types, colours, patterns, runs = (
        (count + 511).bit_length() for count in (across, across // 2, across * 64, across * 8, across * 48)
    )
    fields = [(0, 4 * 23)]  # every Huffman tree is the plain one
    for row in range(height // 8):
        fields += [(across, types), (1, 1), (_FILL_BLOCK, 4), (0, 0 if row else sub_types)]
        fields += [(across, colours), (1, 1), (value >> 4, 4), (value & 15, 4)]
        fields += [(0, 0 if row else patterns + 4 * types + runs)]
    return _bits(fields)


def _sound():
    """1,920 stereo samples, from a first coefficient alone."""
    channel = [(20, 5), (1 << 22, 24), (0, 29 + 25 * 8 + 256 * 5)]
    block = words(1920 * 4) + _bits([(0, 2), *channel, *channel])
    return words(len(block)) + block


def movie(greys, size=(64, 48), sound=True):
    """A frame for each luma value, at 30 a second."""
    width, height = size
    chroma = _plane(width // 2, height // 2, 128)
    frames = [(_sound() if sound else b"") + words(0) + _plane(width, height, grey) + 2 * chroma for grey in greys]
    track = struct.pack("<I2HI", 145920, 48000, 0x7000, 0) if sound else b""
    places = [0x2C + len(track) + 4 * (len(frames) + 1)]
    for frame in frames:
        places.append(places[-1] + len(frame))
    header = words(places[-1] - 8, len(frames), max(map(len, frames)), len(frames), width, height, 30, 1, 0, int(sound))
    return b"BIKi" + header + track + words(places[0] | 1, *places[1:]) + b"".join(frames)
