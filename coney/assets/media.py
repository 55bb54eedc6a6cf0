"""Kinds of asset that only a disc brings: sprite sheets and fonts, scenes, movies, and its tables of names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO

import numpy as np
from numpy.typing import NDArray

from coney.assets.store import Kind
from coney.assets.types import Clip, Floats, Quat, Vec3


@dataclass(frozen=True, eq=False)
class SpriteSheet:
    """Rectangles of one texture. In a font, the byte `c` is rectangle `first_glyph + c`."""

    texture: str  # an id for the store
    rectangles: Floats  # (n, 4): u0, v0, u1, v1
    first_glyph: int | None = None


@dataclass(frozen=True)
class Pose:
    position: Vec3
    rotation: Quat


@dataclass(frozen=True)
class Actor:
    """A role, object, camera or light of a scene. Scripts bind actors by their order, so the name is only a label."""

    name: str
    start: Pose
    end: Pose
    fov: float = 0.0  # a camera's, in degrees
    colour: Vec3 = (0.0, 0.0, 0.0)  # a light's, as is the next
    reach: float = 0.0


@dataclass(frozen=True, eq=False)
class Track:
    """How an object, a camera or a light moves."""

    seconds: float
    position_frames: NDArray[np.uint16]
    positions: Floats
    rotation_frames: NDArray[np.uint16]
    rotations: Floats
    events: NDArray[Any]  # `frame`, `type`, `value` and the raw `arguments`


@dataclass(frozen=True, eq=False)
class RoleTrack:
    clip: Clip
    velocities: Floats  # (frames + 1, 3): as the clip's, but a role may also climb
    events: NDArray[Any]  # as a `Track` has them


@dataclass(frozen=True, eq=False)
class ScenePart:
    """A stretch of a scene, with a clip or track for each actor. The first part holds the whole scene's events."""

    roles: tuple[RoleTrack | None, ...]
    objects: tuple[Track | None, ...]
    cameras: tuple[Track | None, ...]
    lights: tuple[Track | None, ...]
    next_suffix: str  # empty in the last part


@dataclass(frozen=True, eq=False)
class Scene:
    name: str
    frames: int
    roles: tuple[Actor, ...]
    objects: tuple[Actor, ...]
    cameras: tuple[Actor, ...]
    lights: tuple[Actor, ...]
    first_part: ScenePart


@dataclass(frozen=True)
class CaptionText:
    text: str
    is_title: bool


@dataclass(frozen=True)
class Caption:
    text: str
    start: float  # seconds
    end: float
    is_title: bool = False


@dataclass(frozen=True, eq=False)
class Movie:
    open: Callable[[], BinaryIO]  # a Bink file
    captions: tuple[Caption, ...] = ()


SPRITE_SHEET = Kind[SpriteSheet]("sprite sheet", simulation=False)
DICTIONARY = Kind[tuple[str, ...]]("texture dictionary", simulation=False)  # the ids of its textures
MOVIE = Kind[Movie]("movie", simulation=False)
SCENE = Kind[Scene]("scene", simulation=True)
CAPTIONS = Kind[dict[str, list[CaptionText]]]("captions", simulation=False)  # a level's, by the scene's id
CLIP = Kind[Clip]("clip", simulation=True)  # a loose one, which scripts load by name
# The id of the animation set that a character's model uses. Many models share one.
ANIM_SET_OF_MODEL = Kind[str]("character model", simulation=True)
# Each of these three has the one id `ONLY`.
SCENE_NAMES = Kind[tuple[str, ...]]("scene list", simulation=True)  # a scene's id is its place in this
RANDOM_TABLE = Kind[tuple[int, ...]]("random table", simulation=True)
SPEECH_COMMANDS = Kind[list[str]]("speech commands", simulation=False)  # their names, by number
ONLY = "only"
