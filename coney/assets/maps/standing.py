"""Finds where people can stand in a map that does not say, by probing it on a grid of upright lines."""

import numpy as np
from numpy.typing import NDArray

from coney.assets.maps.groups import connected_groups

Points = NDArray[np.float64]

_FINEST_GRID = 0.6
_MOST_PROBES = 3_000_000
_FLATTEST_WALL, _STEEPEST_GROUND = 0.65, 0.85  # as the normal's z
_HEADROOM, _ELBOW_ROOM, _KERB = 2.0, 0.55, 0.25
_APART = 1.8  # between spawns
_STOREY_KEY = 32768.0  # above any height, so that line * this + z sorts by line, then upward


def standing_places(corners: Points, near: Points | None) -> Points:
    """Spaced places on one stretch of ground: the one at `near`, or else the largest."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.maximum(np.sqrt((normals * normals).sum(axis=1, keepdims=True)), 1e-12)
    is_wall = abs(normals[:, 2]) <= _FLATTEST_WALL
    pitch, spans = _FINEST_GRID, np.ptp(corners[..., :2], axis=1) + 2 * _ELBOW_ROOM * is_wall[:, None]
    while (spans / pitch).prod(axis=1).sum() > _MOST_PROBES:
        pitch *= 1.25
    # Off any round number, so that no line runs down an edge.
    origin = corners[..., :2].min(axis=(0, 1)) - 2.4137 * pitch
    width = int((corners[..., 0].max() - origin[0]) / pitch) + 4
    grid = _Grid(origin, pitch, width)

    keys = grid.floors(corners[~is_wall], normals[~is_wall])
    keys = keys[~grid.crowded(keys, corners[is_wall], normals[is_wall])]
    if not len(keys):
        return np.empty((0, 3))
    neighbours = [grid.neighbours(keys, step) for step in (1, -1, width, -width)]
    firsts = np.concatenate([np.flatnonzero(found >= 0) for found in neighbours])
    groups = connected_groups(len(keys), firsts, np.concatenate([found[found >= 0] for found in neighbours]))
    lines, places = grid.places(keys)
    chosen = np.bincount(groups).argmax() if near is None else groups[((places - near) ** 2).sum(axis=1).argmin()]
    inland = (np.array(neighbours) >= 0).all(axis=0) & (groups == chosen)
    every = int(np.ceil(_APART / pitch - 1e-6))
    return np.asarray(places[inland & (lines % width % every == 0) & (lines // width % every == 0)])


class _Grid:
    """A key names a height on one of the lines."""

    def __init__(self, origin: Points, pitch: float, width: int) -> None:
        self.origin, self.pitch, self.width = origin, pitch, width

    def places(self, keys: Points) -> tuple[NDArray[np.int64], Points]:
        lines = np.round(keys / _STOREY_KEY).astype(np.int64)
        plan = np.stack([lines % self.width, lines // self.width], axis=1) * self.pitch + self.origin
        return lines, np.column_stack([plan, keys - lines * _STOREY_KEY])

    def _probes(self, corners: Points, margin: float) -> tuple[NDArray[np.intp], Points, Points]:
        """Each line within a triangle's box: the triangle, the line's key at height 0, and its place in plan."""
        first = np.ceil((corners[..., :2].min(axis=1) - margin - self.origin) / self.pitch).astype(np.int64)
        last = np.floor((corners[..., :2].max(axis=1) + margin - self.origin) / self.pitch).astype(np.int64)
        across, along = (last - first + 1).T
        counts = across * along
        owner = np.repeat(np.arange(len(corners)), counts)
        nth = np.arange(len(owner)) - (counts.cumsum() - counts)[owner]
        cell = first[owner] + np.stack([nth % across[owner], nth // across[owner]], axis=1)
        return owner, (cell[:, 1] * self.width + cell[:, 0]) * _STOREY_KEY, cell * self.pitch + self.origin

    def floors(self, corners: Points, normals: Points) -> Points:
        """Sorted keys of level ground that has headroom, and is not inside something."""
        owner, keys, plan = self._probes(corners, 0.0)
        inside = np.ones(len(owner), bool)
        for corner in range(3):
            start = corners[owner, corner, :2]
            edge, offset = corners[owner, (corner + 1) % 3, :2] - start, plan - start
            inside &= (edge[:, 0] * offset[:, 1] - edge[:, 1] * offset[:, 0]) * normals[owner, 2] >= 0
        first, normal, plan = corners[owner[inside], 0], normals[owner[inside]], plan[inside]
        keys = keys[inside] + first[:, 2] - ((plan - first[:, :2]) * normal[:, :2]).sum(axis=1) / normal[:, 2]
        order = np.argsort(keys, kind="stable")
        keys, rise = keys[order], normal[order, 2]
        gap = np.diff(keys, append=np.inf)
        # Under a face that looks up is the inside of whatever it is the top of.
        roomy = (gap > _STOREY_KEY / 2) | ((gap >= _HEADROOM) & (np.roll(rise, -1) < 0))
        return np.asarray(keys[roomy & (rise >= _STEEPEST_GROUND)])

    def crowded(self, keys: Points, corners: Points, normals: Points) -> NDArray[np.bool_]:
        """Which floors have a wall too close."""
        margin = max(_ELBOW_ROOM, 0.71 * self.pitch)
        owner, lines, plan = self._probes(corners, margin)
        middle, heights = corners[owner].mean(axis=1), corners[owner, :, 2]
        lean = abs(normals[owner, 2]) * np.ptp(heights, axis=1)
        close = abs(((plan - middle[:, :2]) * normals[owner, :2]).sum(axis=1)) < margin + lean
        starts = np.searchsorted(keys, (lines + heights.min(axis=1) - _HEADROOM)[close])
        ends = np.searchsorted(keys, (lines + heights.max(axis=1) - _KERB)[close])
        covering = np.bincount(starts, minlength=len(keys) + 1) - np.bincount(ends, minlength=len(keys) + 1)
        return np.asarray(covering.cumsum()[:-1] > 0)

    def neighbours(self, keys: Points, step: int) -> NDArray[np.intp]:
        """For each floor, the one that a walker reaches on the line `step` away, or -1."""
        wanted, climb = keys + step * _STOREY_KEY, min(0.6 * self.pitch, _HEADROOM / 2)
        found = np.minimum(np.searchsorted(keys, wanted - climb), len(keys) - 1)
        return np.where(abs(keys[found] - wanted) <= climb, found, -1)
