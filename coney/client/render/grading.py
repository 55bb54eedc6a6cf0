"""Colour grades, as 3D look-up tables indexed [blue, green, red]: the built-in looks, and `.cube` files."""

import math
from pathlib import Path

import numpy as np

from coney.assets.types import Floats
from coney.errors import ConeyError

_SIDE = 17
_LARGEST_SIDE = 65
_LARGEST_FILE = 1 << 25
# Saturation, contrast, and what is added to the shadows and to the lights.
_LOOKS = {
    "neon": (1.18, 0.22, (-0.004, 0.008, 0.030), (0.035, 0.010, -0.020)),
    "film": (0.85, 0.30, (0.012, 0.020, 0.012), (0.050, 0.025, -0.040)),
    "noir": (0.00, 0.50, (0.000, 0.000, 0.000), (0.000, 0.000, 0.000)),
}
_ONLY_SUPPORTED = {"DOMAIN_MIN": [0, 0, 0], "DOMAIN_MAX": [1, 1, 1], "LUT_3D_INPUT_RANGE": [0, 1]}


def grade_table(name: str, folder: Path | None) -> Floats:
    """A file is looked for in the settings' folder, and then where the path leads from here."""
    if name in _LOOKS:
        return _look(name)
    path = folder / name if folder and (folder / name).is_file() else Path(name).expanduser()
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise ValueError("it is over 32 MB")
        return _parse_cube(path.read_text("utf-8-sig", errors="replace"))
    except (OSError, ValueError) as error:
        raise ConeyError(f"cannot grade with {path}: {getattr(error, 'strerror', error)}") from None


def _look(name: str) -> Floats:
    saturation, contrast, shadows, lights = _LOOKS[name]
    steps = np.linspace(0, 1, _SIDE)
    colours = np.stack(np.meshgrid(steps, steps, steps, indexing="ij")[::-1], axis=-1)
    grey = (colours @ (0.299, 0.587, 0.114))[..., None]
    colours = np.clip(grey + (colours - grey) * saturation, 0, 1)
    # The curve pivots low, since the game is set at night.
    rooted = np.sqrt(colours)
    colours = (rooted + contrast * (rooted * rooted * (3 - 2 * rooted) - rooted)) ** 2
    return np.asarray(np.clip(colours + (1 - grey) ** 2 * shadows + grey * lights, 0, 1), np.float32)


def _parse_cube(text: str) -> Floats:
    side, rows = 0, []
    for number, line in enumerate(text.splitlines(), 1):
        words = line.partition("#")[0].upper().split()
        if not words or words[0] == "TITLE":
            continue
        keyword = words.pop(0) if words[0][0].isalpha() else ""
        try:
            values = [float(word) for word in words]
        except ValueError:
            values = []
        if keyword == "LUT_3D_SIZE" and len(values) == 1 and values[0] in range(2, _LARGEST_SIDE + 1):
            side = int(values[0])
        elif not keyword and len(values) == 3 and math.isfinite(sum(values)):
            rows.append(values)
        elif _ONLY_SUPPORTED.get(keyword) != values:
            raise ValueError(f"line {number} is not part of a 3D LUT of size 2 to {_LARGEST_SIDE} over 0 to 1")
    if not side:
        raise ValueError("it has no LUT_3D_SIZE line")
    if len(rows) != side**3:
        raise ValueError(f"it has {len(rows)} colours, and its LUT_3D_SIZE of {side} calls for {side**3}")
    return np.array(rows, np.float32).reshape(side, side, side, 3)
