"""Arranges figures and objects for the renderer with no match running."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from coney.assets.angles import angles_of
from coney.assets.store import ANIM_SET, AssetStore
from coney.assets.tables import Character
from coney.assets.types import AnimSet, Atmosphere, Material, Mesh, Placement, Scenery, Vec3
from coney.client.motion import IDLE
from coney.client.render.scene import Stage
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


def one_clip(anim_set: AnimSet, anim: int) -> AnimSet:
    """The set that makes an arranged figure play this clip."""
    return AnimSet({_POSE: anim_set.moves[anim]}, anim_set.offsets)


def arrange(
    store: AssetStore, scenery: Scenery, subjects: Sequence[Subject] = (), placements: Sequence[Placement] = ()
) -> tuple[Stage, Picture]:
    tables, picture = store.tables(), Picture.new()
    tables.characters = {n: Character("", one.figure, one.anim_set) for n, one in enumerate(subjects)}
    anim_sets, things = [], [(placement, NOBODY) for placement in placements]
    for number, subject in enumerate(subjects):
        anim_set = store.get(ANIM_SET, subject.anim_set)
        move = anim_set.moves[subject.anim]
        anim_sets.append(one_clip(anim_set, subject.anim))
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
    return Stage(scenery, tables, anim_sets, [placement.type for placement, _ in things]), picture


def _heading_and_tilt(x: float, y: float, z: float, w: float) -> tuple[float, int]:
    heading, pitch, roll = angles_of((x, y, z, w)).tolist()
    pitch_steps, roll_steps = (round(angle / math.tau * HEADING_STEPS) % HEADING_STEPS for angle in (pitch, roll))
    return heading, pitch_steps + roll_steps * HEADING_STEPS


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
