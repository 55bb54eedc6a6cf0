"""Playing a glTF map that has never been seen, and then again."""

import math
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from coney.assets.types import Material, Mesh
from coney_tools.bench.timing import Figure, Setting
from coney_tools.gltf import Gltf
from coney_tools.output import OutputFolder

_WIDTH = 80.0


def _write_hills(folder: Path, triangles: int) -> Path:
    """Different on every run, so that no cache has it."""
    side = math.isqrt(triangles // 2) + 1
    x, y = (axis.ravel() for axis in np.meshgrid(*[np.linspace(0, _WIDTH, side)] * 2))
    phases = np.random.default_rng().uniform(0, math.tau, 2)
    positions = np.stack([x, y, np.sin(x / 7 + phases[0]) * np.sin(y / 9 + phases[1])], axis=1).astype(np.float32)
    corners = np.arange(side * side, dtype=np.uint32).reshape(side, side)[:-1, :-1].reshape(-1, 1)
    faces = (corners + np.array([0, 1, side + 1, 0, side + 1, side], np.uint32)).reshape(-1, 3)
    up, grey = np.tile(np.array([0, 0, 1], np.float32), (len(x), 1)), np.full((len(x), 4), 128, np.uint8)
    hills = Mesh(positions, up, positions[:, :2].copy(), grey, faces, Material())
    return folder / Gltf(OutputFolder(folder), "hills", str).add_layers({"hills": [hills]}).write()


def measure(setting: Setting) -> Iterator[Figure]:
    setting.first_frame("--level", _write_hills(setting.scratch / "warm", 8))
    for triangles in (2_000, 500_000):
        file = _write_hills(setting.scratch / str(triangles), triangles)
        for when in ("first", "again"):
            yield Figure(
                "glTF map, to first frame",
                f"{triangles:,} triangles, {when}",
                setting.first_frame("--level", file),
                "s",
            )
