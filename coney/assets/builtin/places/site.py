"""What kit pieces build on: a frame placed in a level, which collects faces, collision, lamps and markers."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import NamedTuple, TypeAlias

from coney.assets.builtin.places.materials import Region
from coney.assets.types import WHITE, Colour, Emitter, Marker, Placement, Surface, SurfaceFlag, Vec3

Vec2: TypeAlias = tuple[float, float]

ORIGIN: Vec3 = (0.0, 0.0, 0.0)
WHOLE: Region = (0.0, 0.0, 1.0, 1.0)
FENCE_FLAGS = SurfaceFlag.CLIMBABLE | SurfaceFlag.SEE_THROUGH
UNSEEN = SurfaceFlag.SEE_THROUGH | SurfaceFlag.NO_CAMERA
LIGHT_CELL = 1.6  # metres between the vertices that carry baked light
_BACKDROP_COARSENESS = 2.5


class Face(NamedTuple):
    """Four corners, anticlockwise from the bottom left. A triangle repeats its last."""

    material: str
    corners: tuple[Vec3, ...]
    tint: Colour
    region: Region | None  # None tiles the texture at its material's size
    normals: tuple[Vec3, ...] | None  # None for a flat face
    cell: float


class Wall(NamedTuple):
    """Four corners of collision."""

    corners: tuple[Vec3, ...]
    surface: Surface
    flags: int


class Bulk(NamedTuple):
    """A box that casts a shadow, turned about +z."""

    centre: Vec3
    half: Vec3
    cos_sin: Vec2

    @property
    def reach(self) -> Vec3:
        """How far it extends from its centre along each of the level's axes."""
        (x, y, z), (cos, sin) = self.half, map(abs, self.cos_sin)
        return x * cos + y * sin, x * sin + y * cos, z


class Lamp(NamedTuple):
    position: Vec3
    colour: Colour
    radius: float
    corona: float
    flickers: bool


@dataclass
class Rotor:
    """Faces that turn about an axis, relative to `position`."""

    position: Vec3
    axis: Vec3
    radians_per_second: float
    faces: list[Face]


@dataclass
class Parts:
    """All that the pieces of one level made, in the level's own axes."""

    faces: list[Face] = field(default_factory=list)
    walls: list[Wall] = field(default_factory=list)
    bulks: list[Bulk] = field(default_factory=list)
    lamps: list[Lamp] = field(default_factory=list)
    rotors: list[Rotor] = field(default_factory=list)
    emitters: list[Emitter] = field(default_factory=list)
    markers: list[Marker] = field(default_factory=list)
    placements: list[Placement] = field(default_factory=list)


def snap(value: float) -> float:
    """What the simulation sees is on a 1/1024 m grid, so that it is the same on every system."""
    return round(value * 1024) / 1024


def snapped(point: Vec3) -> Vec3:
    return snap(point[0]), snap(point[1]), snap(point[2])


def cos_sin(degrees: float) -> Vec2:
    """Rounded, since C libraries differ in the last digit."""
    return round(math.cos(math.radians(degrees)), 9), round(math.sin(math.radians(degrees)), 9)


def mix(a: Vec3, b: Vec3, share: float) -> Vec3:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share, a[2] + (b[2] - a[2]) * share


def scaled(a: Vec3, factor: float) -> Vec3:
    return a[0] * factor, a[1] * factor, a[2] * factor


def added(a: Vec3, b: Vec3, factor: float = 1.0) -> Vec3:
    return a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor


def _unit_cross(a: Vec3, b: Vec3) -> Vec3:
    cross = a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]
    return scaled(cross, 1 / math.hypot(*cross))


def box_sides(low: Vec3, high: Vec3) -> dict[str, tuple[Vec3, ...]]:
    """A box's faces by letter: south (-y), east, north, west, top and underside."""
    (x, y, z), (east, north, top) = low, high
    plan = [(x, y), (east, y), (east, north), (x, north), (x, y)]
    sides: dict[str, tuple[Vec3, ...]] = {
        letter: ((*a, z), (*b, z), (*b, top), (*a, top)) for letter, (a, b) in zip("senw", pairwise(plan), strict=True)
    }
    return sides | {"t": tuple((*at, top) for at in plan[:4]), "u": tuple((*at, z) for at in plan[:0:-1])}


@dataclass(frozen=True)
class Site:
    """A place and a turn in a level. Every argument is in this frame, where a piece's front faces -y."""

    parts: Parts = field(default_factory=Parts)
    dice: random.Random = field(default_factory=lambda: random.Random(0))
    origin: Vec3 = ORIGIN
    turn: float = 0.0  # degrees anticlockwise
    backdrop: bool = False  # out of reach: it has no collision, and coarser light
    _cos_sin: Vec2 = (1.0, 0.0)

    def at(self, position: Vec3, turn: float = 0.0) -> "Site":
        return replace(self, origin=self.point(position), turn=self.turn + turn, _cos_sin=cos_sin(self.turn + turn))

    def around(self, width: float, depth: float) -> dict[str, tuple["Site", float]]:
        """For each side of a rectangle, a frame whose front is that side, and its length."""
        corners = (0.0, 0.0, width), (width, 0.0, depth), (width, depth, width), (0.0, depth, depth)
        return {"senw"[side]: (self.at((x, y, 0), 90 * side), length) for side, (x, y, length) in enumerate(corners)}

    def rotor(self, position: Vec3, radians_per_second: float) -> "Site":
        """A frame whose faces turn about its y axis."""
        parts = Parts()
        self.parts.rotors.append(
            Rotor(self.point(position), self.direction((0, 1, 0)), radians_per_second, parts.faces)
        )
        return replace(self, parts=parts, origin=ORIGIN)

    def direction(self, local: Vec3) -> Vec3:
        cos, sin = self._cos_sin
        return local[0] * cos - local[1] * sin, local[0] * sin + local[1] * cos, local[2]

    def point(self, local: Vec3) -> Vec3:
        return added(self.origin, self.direction(local))

    def between(self, low: float, high: float) -> float:
        return low + (high - low) * self.dice.random()

    def pick(self, count: int) -> int:
        # Only `random()` is promised to give the same numbers in every Python.
        return int(self.dice.random() * count)

    def face(
        self,
        material: str,
        corners: Sequence[Vec3],
        tint: Colour = WHITE,
        region: Region | None = None,
        normals: Sequence[Vec3] | None = None,
        cell: float = LIGHT_CELL,
    ) -> None:
        cell *= _BACKDROP_COARSENESS if self.backdrop else 1
        turned = tuple(map(self.direction, normals)) if normals else None
        self.parts.faces.append(Face(material, tuple(map(self.point, corners)), tint, region, turned, cell))

    def panel(
        self, material: str, corner: Vec3, size: Vec2, tint: Colour = WHITE, region: Region | None = WHOLE
    ) -> None:
        """An upright picture that faces -y, from its bottom left corner."""
        self.face(material, box_sides(corner, added(corner, (size[0], 0, size[1])))["s"], tint, region)

    def box(
        self, material: str, low: Vec3, high: Vec3, tint: Colour = WHITE, sides: str = "senwt", cell: float = LIGHT_CELL
    ) -> None:
        corners = box_sides(low, high)
        for side in sides:
            self.face(material, corners[side], tint, cell=cell)

    def lathe(
        self,
        material: str,
        profile: Sequence[Vec2],
        tint: Colour = WHITE,
        sides: int = 8,
        base: Vec3 = ORIGIN,
        axis: Vec3 = (0.0, 0.0, 1.0),
        region: Region = WHOLE,
    ) -> None:
        """A round thing from (radius, height) pairs, bottom first. `region` wraps it once."""
        across = _unit_cross((0, 0, 1) if abs(axis[2]) < 0.99 else (0, 1, 0), axis)
        onward = _unit_cross(axis, across)
        turns = (cos_sin(360 * (side + 0.5) / sides) for side in range(sides + 1))
        spokes = [added(scaled(across, cos), onward, sin) for cos, sin in turns]
        west, top_edge, east, bottom_edge = region
        us = [west + (east - west) * side / sides for side in range(sides + 1)]
        total, done = sum(math.dist(*pair) for pair in pairwise(profile)), 0.0
        for (radius, height), (next_radius, next_height) in pairwise(profile):
            length = math.hypot(next_radius - radius, next_height - height)
            out, up = (next_height - height) / length, (radius - next_radius) / length
            foot, head = added(base, axis, height), added(base, axis, next_height)
            lower, upper = (bottom_edge + (top_edge - bottom_edge) * at / total for at in (done, done + length))
            for side, (left, right) in enumerate(pairwise(spokes)):
                bottom = added(foot, left, radius), added(foot, right, radius)
                top = added(head, right, next_radius), added(head, left, next_radius)
                normals = [added(scaled(spoke, out), axis, up) for spoke in (left, right, right, left)]
                self.face(material, (*bottom, *top), tint, (us[side], upper, us[side + 1], lower), normals, 6.0)
            done += length

    def rod(self, material: str, start: Vec3, end: Vec3, radius: float, tint: Colour = WHITE, sides: int = 4) -> None:
        length = math.dist(start, end)
        axis = scaled(added(end, start, -1), 1 / length)
        self.lathe(material, ((radius, 0), (radius, length)), tint, sides, start, axis)

    def extrude(self, material: str, profile: Sequence[Vec2], start: float, end: float, tint: Colour = WHITE) -> None:
        """A convex outline of (y, z) points, from the front's foot over the top, drawn out along x."""
        for a, b in pairwise(profile):
            self.face(material, ((start, *a), (end, *a), (end, *b), (start, *b)), tint)
        for index in range(len(profile) // 2 - 1 + len(profile) % 2):
            band = profile[index], profile[-1 - index], profile[-2 - index], profile[index + 1]
            self.face(material, [(end, *at) for at in band], tint)
            self.face(material, [(start, *band[corner]) for corner in (1, 0, 3, 2)], tint)

    def wall(self, corners: Sequence[Vec3], surface: Surface, flags: int = 0) -> None:
        if not self.backdrop:
            placed = tuple(snapped(self.point(corner)) for corner in corners)
            self.parts.walls.append(Wall(placed, surface, flags | SurfaceFlag.ENABLED))

    def solid(self, low: Vec3, high: Vec3, surface: Surface, flags: int = 0, sides: str = "senwt") -> None:
        """A box that stops bodies and light."""
        corners = box_sides(low, high)
        for side in sides:
            self.wall(corners[side], surface, flags)
        self.shade(low, high)

    def post(self, radius: float, height: float) -> None:
        """Collision for a pole, which the camera passes through."""
        for side in "senw":
            self.wall(box_sides((-radius, -radius, 0), (radius, radius, height))[side], Surface.STEEL, UNSEEN)

    def shade(self, low: Vec3, high: Vec3) -> None:
        """A box that stops only light."""
        half = scaled(added(high, low, -1), 0.5)
        self.parts.bulks.append(Bulk(self.point(added(low, half)), half, self._cos_sin))

    def barrier(self, start: Vec3, end: Vec3, height: float, surface: Surface, flags: int = FENCE_FLAGS) -> None:
        """A sheet that stops bodies from both sides."""
        corners = start, end, added(end, (0, 0, height)), added(start, (0, 0, height))
        self.wall(corners, surface, flags)
        self.wall(corners[::-1], surface, flags)

    def lamp(self, position: Vec3, colour: Colour, radius: float, corona: float = 0.0, flickers: bool = False) -> None:
        self.parts.lamps.append(Lamp(self.point(position), colour, radius, corona, flickers))

    def emit(self, effect: str, position: Vec3, size: float = 1.0) -> None:
        self.parts.emitters.append(Emitter(effect, self.point(position), size))

    def mark(self, name: str, size: Vec3 | None = None) -> None:
        heading = math.radians((self.turn + 180) % 360 - 180)
        if size is None:
            self.parts.markers.append(Marker(name, snapped(self.origin), heading))
        else:
            self.parts.markers.append(Marker(name, snapped(self.origin), size=snapped(size)))

    def place(self, object_type: str, tint: Colour = WHITE, size: Vec2 | None = None) -> None:
        cos, sin = cos_sin(self.turn / 2)
        placed = Placement(object_type, snapped(self.origin), (0.0, 0.0, sin, cos), tint=tint, size=size)
        self.parts.placements.append(placed)
