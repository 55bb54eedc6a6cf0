"""Natives for a disc's cut scenes and movies."""

import math
from typing import Any

from coney.assets.reels import BLANK, turn_about_z
from coney.assets.timing import TICK_HZ
from coney.scripting.handles import HumanId, ThingId
from coney.scripting.natives.table import native
from coney.scripting.places import point
from coney.scripting.scenes.show import Terms
from coney.scripting.scenes.theatre import Theatre
from coney.scripting.stage import Stage
from coney.sim.cards import MovieCue


@native("ScenePreload")
def preload_scene(stage: Stage, name: str | None, on_loaded: str | None) -> int:
    """Returns a scene's id, and calls the function with it once the calling code has returned. A scene that is
    already loaded makes no call, and stays loaded for one more playing."""
    theatre = stage.part(Theatre)
    number, whole_name = theatre.find(name)
    if number in theatre.loaded:
        theatre.loaded[number].users += 1
        return number
    loaded = theatre.load(number, whole_name)

    def arrive() -> None:
        loaded.arrived = True
        stage.scheduler.call(on_loaded, number)

    stage.scheduler.soon(arrive)
    return number


@native("SceneIsPreloaded")
def is_scene_loaded(stage: Stage, name: str | None) -> bool:
    """Whether a scene is loaded and waiting to be played."""
    loaded = stage.part(Theatre).loaded.get(stage.part(Theatre).find(name)[0])
    return loaded is not None and loaded.arrived and loaded.show is None


@native("SceneUnload")
def unload_scene(stage: Stage, number: int) -> None:
    """Forgets a scene that is loaded and not playing, and lets its cast go."""
    stage.part(Theatre).unload(number)


@native("SceneLength")
def scene_length(stage: Stage, number: int) -> float:
    """A loaded scene's length in seconds."""
    loaded = stage.part(Theatre).loaded.get(number)
    return loaded.company.reel.frames / TICK_HZ if loaded and loaded.company.reel is not BLANK else 0.0


@native("SceneDone")
def is_scene_done(stage: Stage, number: int) -> bool:
    """Whether a scene is not playing."""
    loaded = stage.part(Theatre).loaded.get(number)
    return loaded is None or loaded.show is None


@native("SceneSetCallback")
def set_scene_callback(stage: Stage, callback: str | None) -> None:
    """Names the function to call whenever a scene starts."""
    stage.part(Theatre).on_start = callback


@native("GoalJoinCinematic", "GoalJoinFixedScene")
def join_scene(stage: Stage, human: HumanId, number: int, role: int, gait: int) -> None:
    """Casts a human in a role, counted from 0. He heads for its first mark, and has no pad or brain until the end."""
    if company := stage.part(Theatre).open_company(number, human):
        company.cast(human, role, gait, walks=True)


@native("GoalJoinAnimation")
def join_animation(stage: Stage, human: HumanId, number: int, role: int, gait: int) -> None:
    """`GoalJoinCinematic` for `ScenePlayAnimation`: he waits where he is."""
    if company := stage.part(Theatre).open_company(number, human):
        company.cast(human, role, gait, walks=False)


@native("SceneAddObject")
def add_object(stage: Stage, number: int, thing: ThingId, slot: int) -> None:
    """Gives a scene an object to move, show and hide, in a slot counted from 0. It stays where the scene leaves it."""
    if company := stage.part(Theatre).open_company(number, thing):
        company.add_thing(thing, slot)


@native("HuIsInScene")
def is_in_scene(stage: Stage, human: HumanId) -> bool:
    """Whether a human has a role in a scene that is playing."""
    return stage.part(Theatre).is_acting(human)


@native("ScenePlayCinematic")
def play_cinematic(stage: Stage, number: int, delay: int, on_end: str | None, *switches: Any) -> bool:
    """Plays a scene where it was made, with its camera, sound and subtitles, and then calls the end function. The
    cast get twice `delay` seconds to reach their marks. [More](disc.md#cut-scenes)."""
    bars, skippable, loops, freezes, blend_seconds, _final, chained = switches
    return stage.part(Theatre).play(
        number, Terms(on_end, delay, loops, freezes, blend_seconds, bars, skippable, chained)
    )


@native("ScenePlayFixedScene")
def play_fixed(
    stage: Stage, number: int, delay: int, on_end: str | None, loops: bool, freezes: bool, blend_seconds: float
) -> bool:
    """`ScenePlayCinematic` with no letterbox and no skipping."""
    return stage.part(Theatre).play(number, Terms(on_end, delay, loops, freezes, blend_seconds))


@native("ScenePlayAnimation")
def play_animation(stage: Stage, number: int, on_end: str | None, loops: bool, *rest: Any) -> bool:
    """`ScenePlayFixedScene`, moved and turned so that the first role starts where its human stands."""
    _, delay, _, freezes, blend_seconds = rest
    if (loaded := stage.part(Theatre).at_hand(number)) is None:
        return False
    position, heading = loaded.company.fitted_place()
    return play_turned(
        stage, number, list(position), list(turn_about_z(heading)), delay, on_end, loops, freezes, blend_seconds
    )


@native("ScenePlay")
def play_at(stage: Stage, number: int, position: list[float], clockwise: float, *rest: Any) -> bool:
    """`ScenePlayFixedScene` with the scene's origin at a point, turned clockwise by radians or by a quaternion."""
    return play_turned(
        stage, number, position, list(turn_about_z(-clockwise if math.isfinite(clockwise) else 0)), *rest
    )


@native("ScenePlay", form=1)
def play_turned(stage: Stage, number: int, position: list[float], rotation: list[float], *rest: Any) -> bool:
    delay, on_end, loops, freezes, blend_seconds = rest
    x, y, z, w = (part if math.isfinite(part) else 0.0 for part in rotation)
    terms = Terms(on_end, delay, loops, freezes, blend_seconds, position=point(position), rotation=(x, y, z, w))
    return stage.part(Theatre).play(number, terms)


@native("SceneStop", "SceneTerminate")
def stop_scene(stage: Stage, number: int, force: bool = False) -> None:
    """Ends a scene where it is. One that loops from a loop point first plays out its pass, unless it is forced."""
    if (loaded := stage.part(Theatre).loaded.get(number)) and loaded.show:
        loaded.show.stop(at_once=force)


@native("PlayMovie")
def play_movie(stage: Stage, name: str | None) -> None:
    """Halts a game played alone for one of the disc's movies. One that is not there is passed over."""
    if name:
        stage.board.cue(MovieCue(name.lower()))
