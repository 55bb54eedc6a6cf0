"""The kernel that decodes the console's ADPCM: 16 bytes to 28 samples."""

import numpy as np

from coney.jit.kernels import entry
from coney.jit.records import Matrix, ReadOnly, Vector

FRAME_BYTES = 16
FRAME_SAMPLES = 28
# The console has five filters. A damaged frame may name any of sixteen.
_LAST = (0, 60, 115, 98, 122)
_BEFORE_LAST = (0, 0, -52, -55, -60)


@entry(nogil=True)
def decode_channel(frames: ReadOnly[Vector[np.uint8]], channel: int, out: Matrix[np.int16]) -> None:
    last = before_last = 0
    for frame in range(min(len(frames) // FRAME_BYTES, len(out) // FRAME_SAMPLES)):
        header = int(np.int64(frames[frame * FRAME_BYTES]))
        shift, chosen = header & 15, min(header >> 4, 4)
        last_weight, before_last_weight = _LAST[chosen], _BEFORE_LAST[chosen]
        for sample in range(FRAME_SAMPLES):
            nibble = (int(np.int64(frames[frame * FRAME_BYTES + 2 + (sample >> 1)])) >> (4 * (sample & 1))) & 15
            predicted = (last * last_weight + before_last * before_last_weight + 32) >> 6
            before_last = last
            last = max(-32768, min(32767, ((((nibble ^ 8) - 8) << 12) >> shift) + predicted))
            out[frame * FRAME_SAMPLES + sample, channel] = last
