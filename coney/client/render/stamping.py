"""A kernel that copies small drawings about the canvas, for marks that come by the dozen."""

import numpy as np

from coney.jit.kernels import entry
from coney.jit.records import F32, I32, Matrix, Record, Rows, Vector

_ALPHAS = (15, 19)  # among a quad's numbers, which begin with its corner


class Stamp(Record):
    drawing: I32
    x: F32
    y: F32
    alpha: F32


@entry
def stamp_quads(
    out: Matrix[np.float32], quads: Matrix[np.float32], firsts: Vector[np.int64], stamps: Rows[Stamp]
) -> int:
    """Drawing n is the quads from `firsts[n]` up to the next. Gives how many rows of `out` it has filled."""
    count = 0
    for number in range(len(stamps)):
        stamp = stamps[number]
        for row in range(firsts[stamp.drawing], firsts[stamp.drawing + 1]):
            if count < len(out):
                for column in range(quads.shape[1]):
                    out[count, column] = quads[row, column]
                out[count, 0] += stamp.x
                out[count, 1] += stamp.y
                for column in _ALPHAS:
                    out[count, column] *= stamp.alpha
                count += 1
    return count
