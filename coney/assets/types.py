"""The engine's own types. Every source, built-in or disc, ends in these.

Space is z up, in metres. A human faces +y with +x to his right, and a heading is radians anticlockwise about +z, so
forward is (-sin, cos). Quaternions are (x, y, z, w). Triangles wind anticlockwise seen from the front.
"""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Vec3: TypeAlias = tuple[float, float, float]
Quat: TypeAlias = tuple[float, float, float, float]
Colour: TypeAlias = tuple[float, float, float]  # 0 to 1, with no gamma step
Floats: TypeAlias = NDArray[np.float32]
Bytes: TypeAlias = NDArray[np.uint8]
Indices: TypeAlias = NDArray[np.uint32]

BONES = 34
ANIM_IDS = 722
HIPS_HEIGHT = 1.06  # of the body that clips are made for, standing
BLOW_SOUND = 1000  # a sound event of Coney's own: he takes one of a paired move's blows, which is only for show
NO_ROTATION: Quat = (0.0, 0.0, 0.0, 1.0)
CAR_PARTS, DENTED, CAR_FORMS = 26, 25, 47
CAR_GLASS = (6, 7, 15, 17, 19, 21)
WHITE: Colour = (1.0, 1.0, 1.0)


@dataclass(frozen=True, eq=False)
class Texture:
    pixels: Bytes  # (height, width, 4) RGBA, top row first, which is v = 0
    wrap_u: bool = True
    wrap_v: bool = True


@dataclass(frozen=True)
class Material:
    texture: str | None = None  # "dictionary/name", an id for the store
    colour: tuple[float, float, float, float] = (1.0, 1.0, 1.0, 1.0)
    second_texture: str | None = None  # blended over the first, on the second UV set
    two_sided: bool = False
    glow: bool = False  # a lamp, sign or halo: it takes no light, and feeds bloom


@dataclass(frozen=True, eq=False)
class Mesh:
    """Triangles that share one material."""

    positions: Floats  # (n, 3)
    normals: Floats  # (n, 3)
    uvs: Floats  # (n, 2)
    colours: Bytes  # (n, 4): baked light, where 128 is full; alpha, where 255 is opaque
    triangles: Indices  # (m, 3)
    material: Material
    second_uvs: Floats | None = None


@dataclass(frozen=True)
class Part:
    """What a mesh of a car is. Parts 1 to 21 have a dented form, whose number is `DENTED` higher."""

    number: int
    painted: bool = True


@dataclass(frozen=True, eq=False)
class Model:
    """A rigid thing: a weapon, a prop, a wheel."""

    meshes: tuple[Mesh, ...]
    parts: tuple[Part, ...] = ()  # a car's, by mesh


@dataclass(frozen=True, eq=False)
class Figure:
    """How a human looks. A vertex is drawn at the sum of `weight * pose[bone] @ inverse_bind[bone] @ position`."""

    mesh: Mesh
    bones: Bytes  # (n, 4) pose bones
    weights: Floats  # (n, 4)
    inverse_bind: Floats  # (BONES, 4, 4), for column vectors
    offsets: Floats  # (BONES, 3): each bone's place in its parent's frame
    more: tuple["Figure", ...] = ()  # his other materials, on the same skeleton
    # Clips place the hips of one body. These fit them to another.
    stature: float = 1.0  # the length of his legs against that body's
    lowest_hips: float = -math.inf  # how high they rest when he lies down


class ClipEventType(IntEnum):
    """The original's event numbers."""

    KNOCKDOWN = 7
    PLACE = 8  # the partner on frame 0: `position`, and in `value` his heading in degrees; or a climb's reach
    OBJECT = 9  # the held object or partner is taken or let go
    SOUND = 11  # `value`: 1 footstep, 3 running footstep, 37 landing
    STRIKE_ON = 0x0F  # `value`: the bone
    STRIKE_OFF = 0x10
    ALL_STRIKES_ON = 0x13
    ALL_STRIKES_OFF = 0x14
    DUCK_WARNING = 0x24
    COUNTER_WINDOW = 0x25
    BLOCK_WARNING = 0x26
    CHAIN_WINDOW = 0x2C
    CHAIN_END = 0x2D
    USE = 0x41
    RECOVERY = 0x48


@dataclass(frozen=True)
class ClipEvent:
    frame: float
    type: int
    value: int = 0
    position: Vec3 = (0.0, 0.0, 0.0)


@dataclass(frozen=True, eq=False)
class Clip:
    """An animation, sampled on each of its frames and at its end: every array has `frames + 1` rows."""

    name: str
    rotations: Floats  # (frames + 1, BONES, 4), each in its parent's frame; bone 0 is unused
    body_positions: Floats  # (frames + 1, 3): bone 1, from the feet
    root_velocities: Floats  # (frames + 1, 2): m/s at rate 1, in the body's own frame
    root_turns: Floats  # (frames + 1,): radians turned during the frame
    travel: tuple[float, float] = (0.0, 0.0)  # over the whole clip; a gait loop's speed comes from this alone
    events: tuple[ClipEvent, ...] = ()
    strikes_low: bool = False  # a sweep, which is tested against the victim's whole upright body

    @property
    def frames(self) -> int:
        return len(self.rotations) - 1


@dataclass(frozen=True)
class Move:
    """What one anim id plays, and what it does to whoever it meets."""

    clip: Clip
    rate: float = 0.75  # clip frames a tick
    direction: tuple[float, float] = (0.0, 1.0)  # unit vector toward the other human
    reach: float = 1.0
    far: float = 1.25
    damage: int = 0
    hit_code: int = 0x0A  # bits 0-1 direction, 2-3 height, 4-5 strength
    stuns: bool = False


@dataclass(frozen=True, eq=False)
class AnimSet:
    """A move for each anim id that the set has, and the body that the moves' reach was made for."""

    moves: Mapping[int, Move]
    offsets: Floats  # (BONES, 3)


class SurfaceFlag(IntEnum):
    """The original's collision triangle flags. Kernels understand an IntEnum but not an IntFlag."""

    ENABLED = 0x001
    TWO_SIDED = 0x002
    PLAYER_CLIMBABLE = 0x004
    SEE_THROUGH = 0x008
    SHADOW = 0x010  # a player who stands here is hidden
    STOPS_WALKERS = 0x040  # Coney's own: part of a wall, however small the triangle
    CLIMBABLE = 0x080
    KEEPS_SPEED = 0x100
    NO_CAMERA = 0x200
    # Coney's own, set in play.
    SCREENED = 0x10000  # a door's or a pane's: walkers meet its thing instead, which prediction sees at the right tick
    BRITTLE = 0x20000  # a pane's


class Surface(IntEnum):
    """The original's material numbers, as far as the engine tells them apart."""

    GLASS = 2
    STEEL = 3
    CONCRETE = 5
    ASPHALT = 6
    WOOD = 16
    LOW_FENCE = 30
    OPAQUE_FENCE = 31
    DIRT = 36
    ROOFTOP = 105
    GRAVEL = 106
    CHAIN_LINK = 107
    BRICK = 116
    RAILING = 122


@dataclass(frozen=True, eq=False)
class Collision:
    vertices: Floats  # (n, 3)
    triangles: Indices  # (m, 3)
    flags: NDArray[np.uint16]  # (m,) SurfaceFlag
    surfaces: Bytes  # (m,) Surface


class LinkKind(IntEnum):
    WALK = 0x01
    JUMP = 0x04
    CLIMB_OVER = 0x08
    DOOR = 0x10
    CLIMB_UP = 0x80


@dataclass(frozen=True, eq=False)
class PathGraph:
    nodes: Floats  # (n, 3)
    links: Indices  # (m, 2): from, to
    kinds: Bytes  # (m,) LinkKind


@dataclass(frozen=True)
class Marker:
    """A named place that modes and scripts look for. With a size it is a box, and `position` is its least corner."""

    name: str
    position: Vec3
    heading: float = 0.0
    size: Vec3 | None = None


@dataclass(frozen=True)
class Placement:
    """An object that the level starts with."""

    type: str
    position: Vec3
    rotation: Quat = NO_ROTATION
    zone: int = 0
    tint: Colour = WHITE
    size: tuple[float, float] | None = None  # the width and height of a door or a pane


@dataclass(frozen=True, eq=False)
class Level:
    """What the simulation needs of a place. How it looks is the `Scenery` of the same name."""

    name: str
    collision: Collision
    markers: tuple[Marker, ...] = ()
    placements: tuple[Placement, ...] = ()
    paths: PathGraph | None = None  # baked from the collision when there is none


class LightType(IntEnum):
    POINT = 0
    SPOT = 1
    DIRECTIONAL = 2
    AMBIENT = 3


@dataclass(frozen=True)
class Light:
    type: LightType
    colour: Colour
    position: Vec3 = (0.0, 0.0, 0.0)
    direction: Vec3 = (0.0, 0.0, -1.0)  # the way the light travels
    radius: float = 0.0
    reaches_objects: bool = True
    reaches_world: bool = False
    corona_size: float = 0.0
    flickers: bool = False


@dataclass(frozen=True)
class Atmosphere:
    world_ambient: Colour = (0.157, 0.157, 0.157)
    fog_colour: Colour = (0.0, 0.0, 0.0)
    fog_start: float = 0.5  # a share of the far plane
    tint: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True, eq=False)
class Spinner:
    """Scenery that turns for ever about an axis through `position`. Its vertices are relative to that point."""

    model: Model
    position: Vec3
    axis: Vec3
    radians_per_second: float


@dataclass(frozen=True)
class Emitter:
    """A standing source of particles or sound, such as "fire", "steam" or "surf"."""

    effect: str
    position: Vec3
    size: float = 1.0


@dataclass(frozen=True, eq=False)
class Scenery:
    """How a place looks, in the layers that the original draws."""

    solid: tuple[Mesh, ...]
    detail: tuple[Mesh, ...] = ()  # fences, graffiti and markings, drawn after the humans
    glows: tuple[Mesh, ...] = ()
    sky: tuple[Mesh, ...] = ()  # within 2 m of the origin, drawn around the eye
    clouds: tuple[Mesh, ...] = ()
    skyline: tuple[Mesh, ...] = ()
    spinners: tuple[Spinner, ...] = ()
    emitters: tuple[Emitter, ...] = ()
    lights: tuple[Light, ...] = ()
    atmosphere: Atmosphere = field(default_factory=Atmosphere)


@dataclass(frozen=True, eq=False)
class Sound:
    samples: NDArray[np.int16]  # (frames, channels)
    rate: int
    loop_start: int | None = None
    volume: float = 1.0
    near: float = 4.0  # placed in the world, it is at full volume within this many metres
    far: float = 40.0  # and silent beyond this
    priority: int = 12  # a sound may take the voice of one with a higher number
    pitch_spread: float = 0.0  # each play's pitch varies by up to this share
    bar_ms: float = 0.0  # of music
