"""Flags and boxes, and where anything with a handle is."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Marker, Vec3
from coney.scripting.stage import Stage
from coney.sim.limits import MAX_HUMANS
from coney.sim.state import Human, Thing

_FARTHEST = 30_000.0  # metres from the origin


@dataclass
class Place:
    name: str
    position: Vec3
    heading: float = 0.0  # the simulation's


class Flag(Place):
    pass


@dataclass
class Box(Place):
    """`position` is its middle."""

    half_size: Vec3 = (0.0, 0.0, 0.0)
    turn: tuple[float, float, float, float] = (1.0, 0.0, 0.0, 1.0)  # a 2 x 2 matrix about z, by rows
    kind: int = 0
    enabled: bool = True

    @classmethod
    def from_corner(cls, name: str, corner: Vec3, size: Vec3) -> "Box":
        middle = point([least + extent / 2 for least, extent in zip(corner, size, strict=True)])
        return cls(name, middle, half_size=point([abs(extent) / 2 for extent in size]))

    def holds(self, x: Any, y: Any, z: Any) -> NDArray[np.bool_]:
        """For one point, or for arrays of them."""
        (a, b, c, d), (wide, deep, high) = self.turn, self.half_size
        dx, dy, area = x - self.position[0], y - self.position[1], abs(a * d - b * c)
        level = (abs(d * dx - b * dy) <= wide * area) & (abs(a * dy - c * dx) <= deep * area)
        return np.asarray(level & (abs(z - self.position[2]) <= high) & (area > 0))


def point(values: Sequence[float]) -> Vec3:
    x, y, z = (max(-_FARTHEST, min(float(value), _FARTHEST)) for value in values[:3])
    return x, y, z


def ahead(heading: float, distance: float, height: float) -> Vec3:
    return point((-math.sin(heading) * distance, math.cos(heading) * distance, height))


def moved(start: Vec3, by: Vec3) -> Vec3:
    return point([a + b for a, b in zip(start, by, strict=True)])


def from_clockwise(degrees: float) -> float:
    """The simulation's heading for a flag's."""
    return -math.radians(math.remainder(degrees, 360))


def body_of(stage: Stage, entity: int) -> Human | Thing:
    return stage.world.humans[entity] if entity < MAX_HUMANS else stage.world.things[entity - MAX_HUMANS]


def position_of(stage: Stage, handle: int) -> Vec3 | None:
    if (entity := stage.handles.entity(handle)) is not None:
        body = body_of(stage, entity)
        return float(body.x), float(body.y), float(body.z)
    place = stage.handles.find(handle, Place)
    return place.position if place else None


def heading_of(stage: Stage, handle: int) -> float:
    if (entity := stage.handles.entity(handle)) is not None:
        return float(body_of(stage, entity).heading)
    place = stage.handles.find(handle, Place)
    return place.heading if place else 0.0


class Markers:
    """The level's markers, as flags and boxes that are made when they are first asked for."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._made: dict[str, list[int]] = {}

    def named(self, name: str) -> list[int]:
        if name in self._made:
            return self._made[name]
        markers: list[Marker] = [marker for marker in self._stage.simulation.level.markers if marker.name == name]
        if markers:
            self._made[name] = [self._stage.handles.add(self._place(marker)) for marker in markers]
        return self._made.get(name, [])

    @staticmethod
    def _place(marker: Marker) -> Place:
        if marker.size:
            return Box.from_corner(marker.name, marker.position, marker.size)
        return Flag(marker.name, marker.position, marker.heading)
