"""Connected groups of a graph, in array steps."""

import numpy as np
from numpy.typing import NDArray


def connected_groups(count: int, firsts: NDArray[np.intp], seconds: NDArray[np.intp]) -> NDArray[np.intp]:
    """For each of `count` members, the least member that the pairs join it to."""
    group = np.arange(count)
    while len(firsts):
        np.minimum.at(group, np.maximum(firsts, seconds), np.minimum(firsts, seconds))
        while (group != group[group]).any():
            group = group[group]
        apart = group[firsts] != group[seconds]
        firsts, seconds = group[firsts[apart]], group[seconds[apart]]
    return group
