"""Times `coney play` on generated towns of growing size, first cold and then cached: `python -m benchmarks.maps`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from tests.support.gltf import GltfDraft, sheet

_BLOCK, _HOUSE, _HEIGHT = 20, 12, 9
_CELLS = 20  # along each face, so that a block has 4,800 triangles
_SIDES = (3, 5, 7, 10, 14)


def _town(side: int, folder: Path) -> tuple[Path, int]:
    # A shift of its own, so that no earlier run has cached it.
    origin = np.array([*np.random.default_rng().uniform(0, 100, 2), 0])
    east, north, up = np.diag([_HOUSE, _HOUSE, _HEIGHT])
    faces = [((-4, -4, 0), (_BLOCK, 0, 0), (0, _BLOCK, 0)), (up, east, north), ((0, 0, 0), east, up)]
    faces += [(east, north, up), (east + north, -east, up), (north, -north, up)]
    block, draft = np.concatenate([sheet(*face, _CELLS) for face in faces]), GltfDraft()
    for place in np.ndindex(side, side, 1):
        draft.mesh(block + origin + np.multiply(place, _BLOCK))
    (folder / "town.bin").write_bytes(draft.data)
    return draft.save(folder / "town.gltf", "town.bin"), side * side * len(block) // 3


def _cost(level: object, folder: Path) -> str:
    """CPU seconds and peak memory, from the start to a first picture."""
    arguments = ("play", "--headless", "--level", level, "--size", "64x64", "--screenshot", folder / "first.png")
    process = subprocess.Popen([sys.executable, "-m", "coney", *map(str, arguments)])
    _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return f"{used.ru_utime + used.ru_stime:6.1f} s {used.ru_maxrss / 1024:5.0f} MB"


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        _cost("fightyard", folder)
        print(f"fightyard, cached: {_cost('fightyard', folder)}\ntriangles  first load         cached")
        for side in _SIDES:
            path, triangles = _town(side, folder)
            print(f"{triangles:9,}{_cost(path, folder)}{_cost(path, folder)}", flush=True)


if __name__ == "__main__":
    main()
