"""A level's collision as play changes it: triangles are switched, and doors, panes and cars bring their own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coney.errors import ConeyError
from coney.sim.limits import FURTHEST
from coney.sim.mesh import Mesh, Triangle, make_triangles, numbered

SPARE_TRIANGLES = 1024
_SPARE_ENTRIES = 16 * SPARE_TRIANGLES
_ADDED = np.dtype([("corners", "<f4", (3, 3)), ("surface", "u1")])  # a free row is all zeros


@dataclass(frozen=True)
class MeshChanges:
    added: bytes = b""
    switched: tuple[int, ...] = ()  # triangles
    switches: tuple[int, ...] = ()  # what each now has


class LiveMesh:
    """`mesh` is changed in place, so whoever holds it sees every change."""

    def __init__(self, bare: Mesh) -> None:
        self.bare, self._first_spare = bare, len(bare.triangles)
        triangles = Triangle.rows(self._first_spare + SPARE_TRIANGLES)
        triangles[: self._first_spare] = bare.triangles
        self.mesh = bare._replace(triangles=triangles, cells=np.pad(bare.cells, (0, _SPARE_ENTRIES)))
        self._switches = triangles["switches"]
        self._first_switches = self._switches.copy()
        self._added = np.zeros(SPARE_TRIANGLES, _ADDED)

    def switch(self, triangles: Sequence[int], flags: int, on: bool) -> None:
        chosen = list(triangles)
        self._switches[chosen] = self._switches[chosen] & ~flags | (flags if on else 0)

    def add(self, corners: ArrayLike, flags: ArrayLike, surface: int) -> list[int]:
        """The numbers of new triangles, whose corners are (n, 3, 3)."""
        added, count = self._added.copy(), len(np.asarray(corners))
        free = np.flatnonzero(~added["corners"].any(axis=(1, 2)))[:count]
        if len(free) < count:
            raise ConeyError(f"a level has room for {SPARE_TRIANGLES} triangles of doors, panes and cars")
        added["corners"][free], added["surface"][free] = corners, surface
        self._lay(added)
        numbers = free + self._first_spare
        self._switches[numbers] = flags
        return list(map(int, numbers))

    def drop(self, triangles: Sequence[int]) -> None:
        """Those of the level's own are only switched off."""
        self._switches[list(triangles)] = 0
        added = self._added.copy()
        added[[number - self._first_spare for number in triangles if number >= self._first_spare]] = 0
        self._lay(added)

    @property
    def changes(self) -> MeshChanges:
        changed = np.flatnonzero(self._switches != self._first_switches)
        added = self._added.tobytes().rstrip(b"\0")
        return MeshChanges(added, tuple(changed.tolist()), tuple(self._switches[changed].tolist()))

    def adopt(self, changes: MeshChanges) -> None:
        known = all(0 <= number < len(self._switches) for number in changes.switched)
        if not known or len(changes.switched) != len(changes.switches) or len(changes.added) > self._added.nbytes:
            raise ConeyError("the server's rules do not fit this level")
        self._lay(np.frombuffer(changes.added.ljust(self._added.nbytes, b"\0"), _ADDED).copy())
        self._switches[:] = self._first_switches
        self._switches[list(changes.switched)] = changes.switches

    def _lay(self, added: NDArray[np.void]) -> None:
        """Make these the added triangles, and list each in the cells that its box touches."""
        if added.tobytes() == self._added.tobytes():
            return
        bare, rows = self.bare, np.flatnonzero(added["corners"].view("<u4").any(axis=(1, 2)))
        if not (np.abs(added["corners"]) <= 2 * FURTHEST).all():
            raise ConeyError(f"a place must be within {FURTHEST:g} m of the origin")
        corners = added["corners"][rows].astype(np.float64)
        plan = (corners[..., :2] - (bare.west, bare.south)) // bare.cell_size
        plan = plan.clip(0, (bare.columns - 1, bare.lines - 1)).astype(np.int64)
        first = plan.min(axis=1)
        widths, heights = (plan.max(axis=1) - first + 1).T
        if (widths * heights).sum() > _SPARE_ENTRIES:
            raise ConeyError("the level's doors, panes and cars cover too much ground")
        owner, nth = numbered(widths * heights)
        cells = (first[owner, 1] + nth // widths[owner]) * bare.columns + first[owner, 0] + nth % widths[owner]
        order, count = cells.argsort(kind="stable"), bare.columns * bare.lines
        listed = np.insert(bare.cells, bare.cells[cells[order] + 1], rows[owner[order]] + self._first_spare)
        listed[1 : count + 1] += np.bincount(cells, minlength=count).cumsum(dtype=np.int32)
        self.mesh.cells[: len(listed)] = listed
        numbers = rows + self._first_spare
        made = make_triangles(corners, self._switches[numbers], added["surface"][rows])[0]
        self.mesh.triangles[numbers], self._added = made, added
