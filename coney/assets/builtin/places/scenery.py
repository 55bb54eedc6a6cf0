"""Turns a layout into what is drawn."""

import math
from functools import partial
from pathlib import Path

import numpy as np

from coney.assets.builtin.places.bake import bake
from coney.assets.builtin.places.layout import Layout, read_layout
from coney.assets.builtin.places.look import add_sky
from coney.assets.builtin.places.materials import FINISHES
from coney.assets.builtin.places.meshing import make_meshes
from coney.assets.builtin.places.site import Rotor, Site, scaled
from coney.assets.types import Atmosphere, Light, LightType, Mesh, Model, Scenery, Spinner

_FOG_START = 0.6
_LIGHTS_PEOPLE_FROM = 5.0  # a lamp of less radius is only baked
# People take a light from each side, brighter than the ground's, so that they stand out from it in any corner.
_FILL, _KEY, _RIM = (0.36, 0.36, 0.44), (0.34, 0.38, 0.48), (0.30, 0.22, 0.20)


def make(path: Path) -> Scenery:
    layout = read_layout(path)
    add_sky(Site(layout.parts), layout.look)
    meshes = make_meshes(layout.parts.faces, partial(bake, layout))

    def layer(name: str) -> tuple[Mesh, ...]:
        return tuple(mesh for material, mesh in meshes.items() if FINISHES[material].layer == name)

    return Scenery(
        solid=layer("solid"),
        detail=layer("detail"),
        sky=layer("sky"),
        clouds=layer("clouds"),
        skyline=layer("skyline"),
        spinners=tuple(map(_spinner, layout.parts.rotors)),
        emitters=tuple(layout.parts.emitters),
        lights=_lights(layout),
        atmosphere=Atmosphere(world_ambient=(0.02, 0.02, 0.03), fog_colour=layout.look.fog, fog_start=_FOG_START),
    )


def _spinner(rotor: Rotor) -> Spinner:
    meshes = make_meshes(rotor.faces, lambda positions, _: np.full_like(positions, 0.7))
    return Spinner(Model(tuple(meshes.values())), rotor.position, rotor.axis, rotor.radians_per_second)


def _lights(layout: Layout) -> tuple[Light, ...]:
    x, y, z = scaled(layout.look.moon_direction, 1 / math.hypot(*layout.look.moon_direction))
    daylight = 1.0 if layout.look.night else 1.35
    lights = [
        Light(LightType.AMBIENT, scaled(_FILL, daylight)),
        Light(LightType.DIRECTIONAL, scaled(_KEY, daylight), direction=(x, y, z)),
        Light(LightType.DIRECTIONAL, scaled(_RIM, daylight), direction=(-x, -y, z)),
    ]
    lights += [
        Light(
            LightType.POINT,
            lamp.colour,
            lamp.position,
            radius=lamp.radius,
            corona_size=lamp.corona,
            flickers=lamp.flickers,
        )
        for lamp in layout.parts.lamps
        if lamp.corona or lamp.radius >= _LIGHTS_PEOPLE_FROM
    ]
    return tuple(lights)
