"""What the renderer and the sound are told: the level once, and the view and effects each frame."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from coney.assets.skeleton import Array
from coney.assets.tables import Tables
from coney.assets.types import AnimSet, Collision, Scenery, Vec3
from coney.sim.limits import NOBODY
from coney.sim.mesh import Mesh, build_mesh

MOST_AHEAD = 128  # a disc has more figures and models than any one level uses; those wait until they are seen


class Acting:
    """What cut scenes need of an animator and cannot say in a picture."""

    def __init__(self) -> None:
        self.anim_sets: list[AnimSet] = []  # numbered from MAX_ANIM_SETS; a role's number is its anim id
        self.tilts: list[tuple[NDArray[np.intp], Array, Array]] = []  # things, with their exact pitch and roll


@dataclass(frozen=True, eq=False)
class Stage:
    """A level as it is shown. The tables and the sequences may grow during play."""

    scenery: Scenery
    tables: Tables = field(default_factory=Tables)
    anim_sets: Sequence[AnimSet] = ()
    object_names: Sequence[str] = ()
    mesh: Mesh | None = None  # the ground that shadows lie on and feet sound on; with none it is level with the feet
    own_figure: str | None = None  # drawn in place of this player's character
    sets_in_use: Sequence[int] | None = None  # the only ones of `anim_sets` to load; with none, all
    acting: Acting = field(default_factory=Acting)

    @property
    def ground(self) -> Mesh:
        nothing = np.zeros((0, 3), np.float32), np.zeros((0, 3), np.uint32), np.zeros(0, np.uint16)
        return self.mesh or build_mesh(Collision(*nothing, np.zeros(0, np.uint8)))


@dataclass(frozen=True)
class View:
    eye: Vec3
    aim: Vec3
    fov: float = 65.0  # degrees across a 4:3 picture
    follows: bool = True  # the follow camera, which alone takes the player's offset and shake
    roll: float = 0.0  # radians about the line of sight; the picture's right side goes down
    shake: float = 0.0  # 0 to 1, after a landing


@dataclass(frozen=True)
class Rings:
    """What the rings at the feet show besides health, which is in the picture."""

    power: float = 1.0
    rage: float | None = None  # replaces power while raging
    target: int = NOBODY
    span: float = 0.35  # the share of the circle that a full bar covers
    shown: bool = False  # even out of a fight


@dataclass(frozen=True)
class Screen:
    """Effects over the whole scene, each from 0 to 1."""

    fade: float = 0.0
    letterbox: float = 0.0
    blur: float = 0.0  # the share of the old picture that is left after 1/30 s
