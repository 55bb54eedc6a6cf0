"""Natives for standing sources of fire, steam, smoke and sparks."""

import math
from dataclasses import dataclass

import numpy as np

from coney.assets.skeleton import rotate
from coney.assets.types import NO_ROTATION, Vec3
from coney.scripting.natives.hud import colour_of
from coney.scripting.natives.table import native
from coney.scripting.places import Place, point
from coney.scripting.stage import Stage
from coney.sim.cards import Plume, Vent

_NO_TANK = 255
_TANKS = range(13, _NO_TANK)  # the original keeps the first thirteen batches for itself
_LOOKS = {"smoke": "smoke", "steam": "steam", "spark": "sparks", "fire": "fire", "flame": "fire"}


@dataclass
class Particles(Place):
    effect: str | None = None
    blows: Vec3 = (-1.0, 0.0, 0.0)  # its own -x
    vent: Vent | None = None  # in place of the effect
    running: bool = True


class _Tanks:
    def __init__(self, _stage: Stage) -> None:
        self.taken: set[int] = set()
        self.latest = 0


@native("SpawnParticle", partial=True)
def spawn(stage: Stage, kind: str | None, position: list[float], rotation: list[float]) -> int:
    """Starts a source of particles. It shows, in Coney's own look, if its name has `fire`, `flame`, `smoke`, `steam`
    or `spark` in it. It cannot be attached to anything."""
    effect = next((look for word, look in _LOOKS.items() if word in (kind or "").lower()), None)
    size = math.hypot(*rotation)
    blows = rotate(np.divide(rotation, size) if size else np.array(NO_ROTATION), np.array((-1.0, 0.0, 0.0)))
    handle = stage.handles.add(Particles(kind or "", point(position), effect=effect, blows=point(blows.tolist())))
    start(stage, handle)
    return handle


@native("StartParticle")
def start(stage: Stage, handle: int) -> None:
    """Starts a source of particles again."""
    if source := stage.handles.find(handle, Particles):
        source.running = True
        if card := source.vent or (source.effect and Plume(source.effect, source.position, 1.0)):
            stage.board.post(card, handle)


@native("EndParticle")
def end(stage: Stage, handle: int) -> None:
    """Stops a source of particles."""
    if source := stage.handles.find(handle, Particles):
        source.running = False
        stage.board.remove(Plume, handle)
        stage.board.remove(Vent, handle)


@native("CfgSteam")
def set_steam(stage: Stage, handle: int, colour: list[float], interval: int, update: int, *numbers: float) -> None:
    """Makes a source of particles a vent, which blows puffs along its own -x. The two intervals, between puffs and
    between their steps of growth, are in sixtieths of a second. Coney has no wind, so every puff is still."""
    if source := stage.handles.find(handle, Particles):
        size, growth, life, speed, rise, level_drag, upward_drag = (min(max(n, -60), 60) for n in numbers[:7])
        last_size = max(size + growth * (round(life * 60) // max(update, 1)), 0)
        source.vent = Vent(
            source.position,
            point((source.blows[0] * speed, source.blows[1] * speed, rise)),
            (level_drag, upward_drag),
            rgba_of(colour),
            (size, last_size),
            life,
            math.ceil(life * 60 / max(interval, 1)),
        )
        stage.board.remove(Plume, handle)
        if source.running:
            start(stage, handle)


def rgba_of(colour: list[float]) -> tuple[float, float, float, float]:
    return *colour_of(colour), min(max(colour[3] / 255, 0.0), 1.0)


@native("GetPTank")
def take_tank(stage: Stage) -> int:
    """Takes the next free batch of sprites, and returns its number times 65536; the number is 255 when none is free.
    A batch is empty, and no native puts a sprite into one, so nothing is drawn. In the original it also keeps its
    sheet in memory, which Coney loads when it is needed. What the third and fourth arguments do is not known."""
    tanks = stage.part(_Tanks)
    if free := [number for number in _TANKS if number not in tanks.taken]:
        tanks.latest = next((number for number in free if number > tanks.latest), free[0])
        tanks.taken.add(tanks.latest)
    return (tanks.latest if free else _NO_TANK) << 16


@native("ReleasePTank")
def release_tank(stage: Stage, tank: int) -> None:
    """Gives back a batch of sprites."""
    stage.part(_Tanks).taken.discard(tank >> 16)


@native("KillParticle")
def kill(stage: Stage, handle: int) -> None:
    """Removes a source of particles."""
    if stage.handles.find(handle, Particles):
        end(stage, handle)
        stage.forget(handle)
        stage.handles.remove(handle)
