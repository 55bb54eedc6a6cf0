"""Turns a layout into what is drawn."""

from pathlib import Path

import numpy as np

from coney.assets.builtin.places.layout import read_layout
from coney.assets.builtin.places.meshing import make_meshes
from coney.assets.types import Atmosphere, Floats, Light, LightType, Scenery


def make(path: Path) -> Scenery:
    layout = read_layout(path)
    look = layout.look

    def lighting(positions: Floats, normals: Floats) -> Floats:
        facing = np.maximum(0, -normals @ look.moon_direction)[:, None]
        return np.asarray(look.sky_light + facing * look.moon_light, np.float32)

    lights = (
        Light(LightType.AMBIENT, (0.5, 0.5, 0.55)),
        Light(LightType.DIRECTIONAL, (0.55, 0.52, 0.48), direction=look.moon_direction),
    )
    meshes = make_meshes(layout.parts.faces, lighting)
    return Scenery(tuple(meshes.values()), lights=lights, atmosphere=Atmosphere(fog_colour=look.fog))
