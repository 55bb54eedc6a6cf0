"""Takes pictures offscreen, of a level or of figures in their clips, with no match running."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from PIL import Image

from coney.assets.store import ANIM_SET, SCENERY, AssetStore
from coney.assets.tables import Character
from coney.assets.types import AnimSet, Atmosphere, Material, Mesh, Placement, Scenery, Vec3
from coney.client.motion import IDLE
from coney.client.render.renderer import KERNEL_GROUPS, Renderer
from coney.client.render.scene import Stage, View
from coney.client.settings import ASPECT, Settings
from coney.client.window import Window
from coney.jit.prepare import prepare
from coney.net.picture import Picture
from coney.sim.limits import MAX_HUMANS, MAX_THINGS, NOBODY
from coney.sim.seen import HEADING_STEPS, ThingState

_POSE = 0  # the anim id under which each subject's clip is shown, since a gait's own id would blend


@dataclass(frozen=True)
class Subject:
    """A figure on one frame of one clip."""

    figure: str
    anim_set: str
    anim: int = IDLE
    frame: float = 0.0
    position: Vec3 = (0.0, 0.0, 0.0)
    heading: float = 0.0
    holding: str | None = None  # an object type
    health: int = 100


class Studio:
    def __init__(self, store: AssetStore, size: tuple[int, int] = (640, 448), preset: str = "faithful") -> None:
        self.settings = Settings()
        self.settings.apply_preset(preset)
        self.settings.override("Display/Size", "{}x{}".format(*size))
        self.settings.override(ASPECT.name, "auto")
        self._store = store
        self._window = Window(self.settings, hidden=True)
        self.renderer = Renderer(self._window, store, self.settings)
        prepare(KERNEL_GROUPS)

    def photograph(
        self,
        view: View,
        level: str | Scenery | None = None,
        subjects: Sequence[Subject] = (),
        placements: Sequence[Placement] = (),
        seconds: float = 0.0,
    ) -> Image.Image:
        """With no level, on a floor of 1 m squares."""
        scenery = self._store.get(SCENERY, level) if isinstance(level, str) else level or checked_floor()
        tables = self._store.tables()
        picture = self.picture = Picture.new()
        tables.characters = {n: Character("", one.figure, one.anim_set) for n, one in enumerate(subjects)}
        anim_sets, things = [], [(placement, NOBODY) for placement in placements]
        for number, subject in enumerate(subjects):
            anim_set = self._store.get(ANIM_SET, subject.anim_set)
            move = anim_set.moves[subject.anim]
            anim_sets.append(AnimSet({_POSE: move}, anim_set.offsets))
            drawn = picture.entities[number]
            drawn.seen.generation, drawn.seen.look, drawn.seen.anim_set = 1, number, number
            drawn.seen.anim, drawn.seen.health = _POSE, subject.health
            drawn.x, drawn.y, drawn.z = subject.position
            drawn.heading, drawn.anim_ticks = subject.heading, subject.frame / move.rate
            if subject.holding:
                things.append((Placement(subject.holding, subject.position), number))
        for number, (placement, holder) in enumerate(things[:MAX_THINGS]):
            drawn = picture.entities[MAX_HUMANS + number]
            drawn.seen.generation, drawn.seen.look, drawn.seen.partner = 1, number, holder
            drawn.seen.state = ThingState.RESTING if holder == NOBODY else ThingState.HELD
            drawn.x, drawn.y, drawn.z = placement.position
            drawn.heading, drawn.seen.tilt = _heading_and_tilt(*placement.rotation)
        self.renderer.load(Stage(scenery, tables, anim_sets, [placement.type for placement, _ in things]))
        self.renderer.draw(picture, view, seconds)
        return self.renderer.screenshot()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._window.close()


def _heading_and_tilt(x: float, y: float, z: float, w: float) -> tuple[float, int]:
    pitch = math.asin(max(-1, min(1, 2 * (y * z + x * w))))
    roll = math.atan2(2 * (y * w - x * z), 1 - 2 * (x * x + y * y))
    pitch_steps, roll_steps = (round(angle / math.tau * HEADING_STEPS) % HEADING_STEPS for angle in (pitch, roll))
    return math.atan2(2 * (z * w - x * y), 1 - 2 * (x * x + z * z)), pitch_steps + roll_steps * HEADING_STEPS


def checked_floor(side: int = 40) -> Scenery:
    squares = np.indices((side, side)).reshape(2, -1).T - side // 2
    corners = (squares[:, None] + np.array([(0, 0), (1, 0), (1, 1), (0, 1)])).reshape(-1, 2)
    colours = np.full((len(corners), 4), 255, np.uint8)
    colours[:, :3] = np.repeat(22 + 8 * (squares.sum(axis=1) % 2), 4)[:, None]
    triangles = (4 * np.arange(len(squares))[:, None, None] + np.array([(0, 1, 2), (0, 2, 3)])).reshape(-1, 3)
    positions = np.pad(corners, ((0, 0), (0, 1))).astype(np.float32)
    normals = np.broadcast_to(np.array((0, 0, 1), np.float32), positions.shape)
    floor = Mesh(positions, normals, positions[:, :2], colours, triangles.astype(np.uint32), Material())
    return Scenery((floor,), atmosphere=Atmosphere(fog_colour=(0.2, 0.22, 0.28)))
