"""Sorts a level's lights by what they reach."""

import math
from collections.abc import Sequence

import numpy as np

from coney.assets.skeleton import normalised
from coney.assets.types import Light, LightType
from coney.client.render.placing import MOST_LAMPS, Lamp
from coney.client.render.scenery import flicker_channel

MOST_SUNS = 3
# For a level that lights no one.
_NEUTRAL = (
    Light(LightType.AMBIENT, (0.55, 0.55, 0.58)),
    Light(LightType.DIRECTIONAL, (0.55, 0.52, 0.48), direction=(0.39, 0.47, -0.79)),
)
_LEAST_SHADOW_SLOPE = 0.6


class Lighting:
    def __init__(self, lights: Sequence[Light]) -> None:
        on_objects = [light for light in lights if light.reaches_objects] or list(_NEUTRAL)
        self.object_ambients = [light.colour for light in on_objects if light.type == LightType.AMBIENT]
        self.world_ambients = [lit.colour for lit in lights if lit.type == LightType.AMBIENT and lit.reaches_world]
        suns = [light for light in on_objects if light.type == LightType.DIRECTIONAL]
        self.suns = sorted(suns, key=lambda light: -sum(light.colour))[:MOST_SUNS]
        self.lamp_limit = MOST_LAMPS - len(self.object_ambients) - len(self.suns)
        lamps = [light for light in lights if light.type in (LightType.POINT, LightType.SPOT)]
        self.lamps = Lamp.rows(len(lamps))
        for row, light in enumerate(lamps):
            radius = light.radius if light.reaches_objects else 0
            channel = flicker_channel(light) if light.flickers else -1
            self.lamps[row] = (light.position, radius, light.colour, 1, light.corona_size, channel)
        # Shadows follow the strongest light from above, made steep enough that they stay near their owners.
        x, y, z = next((sun.direction for sun in self.suns if sun.direction[2] < 0), _NEUTRAL[1].direction)
        self.shadow_direction = normalised(np.array([x, y, min(z, -_LEAST_SHADOW_SLOPE * math.hypot(x, y))]))
