"""Models of the loose things. A weapon is gripped at its origin and points along +y; the rest stand on theirs."""

from collections.abc import Sequence

import numpy as np

from coney.assets.builtin.places.materials import OBJECT_SKINS, picture
from coney.assets.builtin.places.meshing import make_meshes
from coney.assets.builtin.places.objects import OBJECTS
from coney.assets.builtin.places.site import Site, Vec2, added, box_sides
from coney.assets.types import Model, Vec3

_OWN_LIGHT, _PICK_UP_LIGHT = 0.04, 0.5  # so that they can be found in the dark
# Things turned on a lathe: skin, sides, axis, and the profile as (radius, distance along the axis).
_ALONG, _UP = (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
_TURNED: dict[str, tuple[str, int, Vec3, Sequence[Vec2]]] = {
    "bat": (
        "ash",
        8,
        _ALONG,
        ((0, -0.1), (0.028, -0.09), (0.016, -0.07), (0.018, 0.2), (0.036, 0.52), (0.037, 0.73), (0, 0.76)),
    ),
    "baton": (
        "rubber",
        6,
        _ALONG,
        ((0, -0.08), (0.022, -0.07), (0.018, 0.08), (0.03, 0.09), (0.02, 0.11), (0.025, 0.5), (0, 0.52)),
    ),
    "knife": ("rubber", 6, _ALONG, ((0, -0.06), (0.016, -0.055), (0.014, 0.05), (0.028, 0.055), (0, 0.065))),
    "bottle": (
        "glass",
        8,
        (0.0, -1.0, 0.0),
        ((0, -0.25), (0.04, -0.25), (0.04, -0.09), (0.016, -0.03), (0.015, 0.05), (0, 0.05)),
    ),
    "broken_bottle": (
        "glass",
        8,
        (0.0, -1.0, 0.0),
        ((0, -0.1), (0.04, -0.12), (0.04, -0.09), (0.016, -0.03), (0.015, 0.05), (0, 0.05)),
    ),
    "trash_can": (
        "tin",
        10,
        _UP,
        ((0, 0), (0.22, 0), (0.26, 0.68), (0.28, 0.68), (0.28, 0.73), (0.05, 0.78), (0.05, 0.81), (0, 0.81)),
    ),
    "flash": ("pills", 8, _UP, ((0.06, 0), (0.06, 0.18), (0.07, 0.18), (0.07, 0.24), (0, 0.24))),
    "paint": ("spray", 8, _UP, ((0.06, 0), (0.06, 0.24), (0.02, 0.28), (0.02, 0.32), (0, 0.32))),
}


def make(name: str) -> Model:
    site = Site()
    kind = OBJECTS[name]
    low, high = added(kind.centre, kind.size, -0.5), added(kind.centre, kind.size, 0.5)
    if name in _TURNED:
        skin, sides, axis, profile = _TURNED[name]
        site.lathe("objects", profile, sides=sides, axis=axis, region=_skin(skin))
    match name:
        case "knife":
            blade = (0.02, 0.06, 0), (0.02, 0.21, 0), (-0.016, 0.27, 0), (-0.016, 0.06, 0)
            for corners in (blade, blade[::-1]):
                site.face("objects", corners, region=_skin("blade"))
        case "broken_bottle":
            rim = [(0.04 * np.cos(side * np.pi / 4), 0.12, 0.04 * np.sin(side * np.pi / 4)) for side in range(9)]
            for side in range(8):
                (x, _, z), (next_x, _, next_z) = first, second = rim[side : side + 2]
                tip, dx, dz = 0.14 + 0.02 * (side * 3 % 5), (next_x - x) * 0.45, (next_z - z) * 0.45
                tooth = first, second, (next_x - dx, tip, next_z - dz), (x + dx, tip, z + dz)
                for points in (tooth, tooth[::-1]):
                    site.face("objects", points, region=_skin("glass"))
        case "brick" | "crate" | "money":
            _box(site, {"brick": "clay", "money": "notes"}.get(name, name), low, high)
        case "stereo":
            for skin, left in (("speaker", -0.3), ("deck", -0.1), ("speaker", 0.1)):
                _box(site, skin, (left, low[1], 0), (left + 0.2, high[1], 0.27), "sn")
            _box(site, "blade", low, (high[0], high[1], 0.27), "ewtu")
            _box(site, "rubber", (-0.2, -0.015, 0.27), (0.2, 0.015, 0.32))
        case "board_fence":
            for board in range(8):
                left = low[0] + 0.3 * board
                _box(site, "plank", (left, -0.02, 0), (left + 0.26, 0.02, high[2] - 0.07 * (board * 5 % 3)))
            for z in (0.4, 1.4):
                _box(site, "plank", (low[0], low[1], z), (high[0], high[1], z + 0.14))
    own = _PICK_UP_LIGHT if kind.item else _OWN_LIGHT
    return Model(tuple(make_meshes(site.parts.faces, lambda positions, _: np.full_like(positions, own)).values()))


def _skin(name: str) -> tuple[float, float, float, float]:
    return picture("objects", OBJECT_SKINS.index(name))


def _box(site: Site, skin: str, low: Vec3, high: Vec3, sides: str = "senwtu") -> None:
    for side in sides:
        site.face("objects", box_sides(low, high)[side], region=_skin(skin))
