"""The kernel that samples a clip's keys on every frame."""

import math

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.jit.records import Cube, Matrix, Vector


@kernel
def _fourth(keys: Matrix[np.int16], key: int) -> float:
    # Some keys are a little longer than 1.
    x, y, z = float(keys[key, 1]), float(keys[key, 2]), float(keys[key, 3])
    return math.sqrt(max(0.0, 32767.0 * 32767.0 - x * x - y * y - z * z))


@entry
def sample_channels(keys: Matrix[np.int16], channels: Vector[np.int64], rotations: bool, out: Cube[np.float32]) -> int:
    """Fill `out[frame, channels[n]]` from the nth channel of `keys`, and return how many channels there were.

    Rotations come out as unit quaternions, and channel 0, the turn, is not blended. Other values keep their units.
    """
    key = count = 0
    while key < len(keys) and count < len(channels):
        channel, start = channels[count], 0
        for frame in range(len(out)):
            # The low byte is the frames since the last key, and 0 starts a new channel. The high byte is noise.
            gap = keys[key + 1, 0] & 0xFF if key + 1 < len(keys) else 0
            if gap and frame >= start + gap:
                key, start = key + 1, start + gap
                gap = keys[key + 1, 0] & 0xFF if key + 1 < len(keys) else 0
            following = key + 1 if gap else key
            late = (frame - start) / gap if gap and not (rotations and channel == 0) else 0.0
            early, fourth = 1 - late, 0.0
            if rotations:
                here, there = _fourth(keys, key), _fourth(keys, following)
                along = here * there
                for axis in range(1, 4):
                    along += float(keys[key, axis]) * float(keys[following, axis])
                late = -late if along < 0 else late
                fourth = early * here + late * there
            x = early * keys[key, 1] + late * keys[following, 1]
            y = early * keys[key, 2] + late * keys[following, 2]
            z = early * keys[key, 3] + late * keys[following, 3]
            length = math.sqrt(x * x + y * y + z * z + fourth * fourth) if rotations else 1.0
            out[frame, channel, 0], out[frame, channel, 1] = x / length, y / length
            out[frame, channel, 2], out[frame, channel, 3] = z / length, fourth / length
        key += 1
        while key < len(keys) and keys[key, 0] & 0xFF:
            key += 1
        count += 1
    return count
