"""The kernel that turns the console's swizzled palette indices into pixels."""

import numpy as np

from coney.jit.kernels import entry
from coney.jit.records import Matrix, ReadOnly, Vector


@entry(nogil=True)
def unswizzle(
    stored: ReadOnly[Vector[np.uint8]],
    depth: int,
    stored_width: int,
    palette: Vector[np.uint32],
    out: Matrix[np.uint32],
) -> None:
    """Fill `out` from the top left of a level that may be stored wider. The caller has checked the sizes."""
    for y in range(out.shape[0]):
        second = (y >> 1) & 1
        flip = 4 * (second ^ ((y >> 2) & 1))
        row = (y >> 2) * 4 * stored_width + (y & 1) * 2 * stored_width + second
        for x in range(out.shape[1]):
            column = x ^ flip
            at = row + (column >> 4) * 32 + (column & 7) * 4 + ((column >> 3) & 1) * 2
            if depth == 8:
                out[y, x] = palette[stored[at]]
            else:
                out[y, x] = palette[(stored[at >> 1] >> (4 * (at & 1))) & 15]
