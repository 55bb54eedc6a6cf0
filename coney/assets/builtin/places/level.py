"""Turns a layout into what the simulation needs."""

import math
from dataclasses import replace
from pathlib import Path

import numpy as np

from coney.assets.builtin.places.layout import read_layout
from coney.assets.builtin.places.site import Parts, Wall, snap
from coney.assets.types import Collision, Level, Marker

_ELBOW_ROOM = 0.9  # between a spawn and a wall or an object
_PLAYERS_ROOM = 3.0


def make(path: Path) -> Level:
    parts = read_layout(path).parts
    named = [marker for marker in parts.markers if marker.name != "spawn"]
    return Level(path.stem, _collision(parts.walls), (*named, *_spawns(parts)), tuple(parts.placements))


def _collision(walls: list[Wall]) -> Collision:
    corners = np.array([wall.corners for wall in walls], np.float32) + np.float32(0)  # -0.0 becomes 0.0
    vertices, quads = np.unique(corners.reshape(-1, 3), axis=0, return_inverse=True)
    triangles = quads.reshape(-1, 4)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3).astype(np.uint32)
    whole = (triangles != np.roll(triangles, 1, axis=1)).all(axis=1)
    flags = np.array([wall.flags for wall in walls], np.uint16).repeat(2)
    surfaces = np.array([wall.surface for wall in walls], np.uint8).repeat(2)
    return Collision(vertices, triangles[whole], flags[whole], surfaces[whole])


def _spawns(parts: Parts) -> list[Marker]:
    """The spawns with room to stand in, nearest to the player first, so that a small fight starts close."""
    x, y, _ = next((marker.position for marker in parts.markers if marker.name == "player"), (0.0, 0.0, 0.0))
    corners = np.array([wall.corners for wall in parts.walls])
    objects = np.array([thing.position for thing in parts.placements]).reshape(-1, 3)
    centres = np.array([bulk.centre for bulk in parts.bulks]).reshape(-1, 3)
    halves = np.array([bulk.reach for bulk in parts.bulks]).reshape(-1, 3)
    low = np.vstack([corners.min(axis=1), objects, centres - halves])
    high = np.vstack([corners.max(axis=1), np.add(objects, (0, 0, 1)), centres + halves])
    found = []
    for marker in parts.markers:
        east, north = x - marker.position[0], y - marker.position[1]
        if marker.name != "spawn" or east * east + north * north < _PLAYERS_ROOM**2:
            continue
        body_low = np.add(marker.position, (-_ELBOW_ROOM, -_ELBOW_ROOM, 0.05))
        body_high = np.add(marker.position, (_ELBOW_ROOM, _ELBOW_ROOM, 2.0))
        if not ((low < body_high) & (high > body_low)).all(axis=1).any():
            found.append((east * east + north * north, replace(marker, heading=snap(math.atan2(-east, north)))))
    return [marker for _, marker in sorted(found, key=lambda pair: pair[0])]
