"""Works out the light at each vertex: the sky less what hides it, then the moon and the lamps with their shadows."""

import numpy as np

from coney.assets.builtin.places.layout import Layout
from coney.assets.builtin.places.site import Bulk
from coney.assets.types import Floats

_LIFT = 0.06  # off the surface, so that a box does not shade its own faces
_OCCLUSION_REACH = 2.2
_OPACITY = 2.0  # a metre of box; thin things and grazed corners give soft shadows
_BOUNCE = 0.2  # of a lamp's light, which reaches even shadows
_LAMP_GAIN = 1.85
_MOON_DISTANCE = 25.0


def bake(layout: Layout, positions: Floats, normals: Floats) -> Floats:
    look, bulks = layout.look, layout.parts.bulks
    points = positions + normals * _LIFT
    towards_moon = np.multiply(look.moon_direction, -_MOON_DISTANCE / np.linalg.norm(look.moon_direction))
    open_sky, moon_depth = np.ones(len(points)), np.zeros(len(points))
    x, y, z = np.ascontiguousarray(points.T)

    def within(low: Floats, high: Floats) -> np.ndarray:
        return np.flatnonzero(
            (x > low[0]) & (x < high[0]) & (y > low[1]) & (y < high[1]) & (z > low[2]) & (z < high[2])
        )

    centres = np.array([bulk.centre for bulk in bulks], np.float32).reshape(-1, 3)
    reaches = np.array([bulk.reach for bulk in bulks], np.float32).reshape(-1, 3)
    for bulk, low, high in zip(bulks, centres - reaches, centres + reaches, strict=True):
        near = within(low - _OCCLUSION_REACH, high + _OCCLUSION_REACH)
        open_sky[near] *= 1 - _occlusion(bulk, points[near], normals[near])
        behind = within(np.minimum(low, low - towards_moon), np.maximum(high, high - towards_moon))
        moon_depth[behind] += _crossed(bulk, points[behind], points[behind] + towards_moon)

    moonlit = np.maximum(0, normals @ towards_moon / _MOON_DISTANCE) * np.exp(-_OPACITY * moon_depth)
    light = np.outer(0.85 + 0.15 * normals[:, 2], look.sky_light) + np.outer(moonlit, look.moon_light)
    for lamp in layout.parts.lamps:
        place = np.array(lamp.position, np.float32)
        near = within(place - lamp.radius, place + lamp.radius)
        offsets = place - points[near]
        distances = np.linalg.norm(offsets, axis=1) + 1e-6
        facing = np.clip((offsets * normals[near]).sum(axis=1) / distances * 0.9 + 0.1, 0, 1)
        depth = np.zeros(len(near))
        for index in np.flatnonzero((abs(centres - place) < reaches + lamp.radius * 0.7).all(axis=1)):
            depth += _crossed(bulks[index], points[near], place)
        falloff = np.maximum(0, 1 - distances / lamp.radius) ** 1.7
        share = facing * np.exp(-_OPACITY * depth) + _BOUNCE * np.exp(-depth / 2)
        light[near] += np.outer(_LAMP_GAIN * falloff * share, lamp.colour)
    light *= np.maximum(open_sky, 0.3)[:, None]
    # Scaling, where clipping would bleach it, keeps the colour of a bright pool.
    return np.asarray(light / np.maximum(1, light.max(axis=1, keepdims=True) ** 0.7), np.float32)


def _turned(bulk: Bulk, vectors: Floats) -> Floats:
    cos, sin = bulk.cos_sin
    return np.asarray(vectors @ np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]], np.float32), np.float32)


def _crossed(bulk: Bulk, starts: Floats, ends: Floats) -> Floats:
    """How many metres of each line lie inside the box."""
    local, lines = _turned(bulk, starts - bulk.centre), _turned(bulk, ends - starts)
    inverse = 1 / np.where(lines == 0, 1e-6, lines)
    middle, spread = -local * inverse, abs(inverse) * bulk.half
    inside = np.minimum(1, (middle + spread).min(axis=1)) - np.maximum(0, (middle - spread).max(axis=1))
    return np.asarray(np.maximum(0, inside) * np.linalg.norm(lines, axis=1))


def _occlusion(bulk: Bulk, points: Floats, normals: Floats) -> Floats:
    """The share of light that a box keeps from points near it."""
    local, facing = _turned(bulk, points - bulk.centre), _turned(bulk, normals)
    half = np.array(bulk.half)
    reach = min(_OCCLUSION_REACH, 2 * np.sort(half)[1])
    distances = np.linalg.norm(np.maximum(0, abs(local) - half), axis=1)
    stands_out = np.clip(abs(facing) @ half - (local * facing).sum(axis=1), 0, 1)
    return np.asarray(0.5 * stands_out * np.maximum(0, 1 - distances / reach) ** 1.5)
