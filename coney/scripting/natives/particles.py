"""Natives for standing sources of fire, steam, smoke and sparks."""

from dataclasses import dataclass

from coney.scripting.natives.table import native
from coney.scripting.places import Place, point
from coney.scripting.stage import Stage
from coney.sim.cards import Plume

_LOOKS = {"smoke": "smoke", "steam": "steam", "spark": "sparks", "fire": "fire", "flame": "fire"}


@dataclass
class Particles(Place):
    effect: str | None = None


@native("SpawnParticle", partial=True)
def spawn(stage: Stage, kind: str | None, position: list[float]) -> int:
    """Starts a source of particles. It shows, in Coney's own look, if its name has `fire`, `flame`, `smoke`, `steam`
    or `spark` in it. It cannot be attached to anything."""
    effect = next((look for word, look in _LOOKS.items() if word in (kind or "").lower()), None)
    handle = stage.handles.add(Particles(kind or "", point(position), effect=effect))
    start(stage, handle)
    return handle


@native("StartParticle")
def start(stage: Stage, handle: int) -> None:
    """Starts a source of particles again."""
    if (source := stage.handles.find(handle, Particles)) and source.effect:
        stage.board.post(Plume(source.effect, source.position, 1.0), handle)


@native("EndParticle")
def end(stage: Stage, handle: int) -> None:
    """Stops a source of particles."""
    if stage.handles.find(handle, Particles):
        stage.board.remove(Plume, handle)


@native("KillParticle")
def kill(stage: Stage, handle: int) -> None:
    """Removes a source of particles."""
    if stage.handles.find(handle, Particles):
        end(stage, handle)
        stage.forget(handle)
        stage.handles.remove(handle)
