"""Natives for cut scenes and movies. A scene is not shown: it is over at once, as if the player had skipped it."""

import math
from dataclasses import dataclass, field

from coney.assets import media
from coney.assets.timing import TICK_HZ
from coney.scripting.handles import HumanId
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.cards import HudHidden, MovieCue

_CALL_EVENT = 31  # calls the end function early, even in a scene that is skipped


@dataclass
class _Loaded:
    name: str
    arrived: bool = False
    cast: dict[int, int] = field(default_factory=dict)  # a human's handle for each role
    on_end: str | None = None
    playing: bool = False
    placed: bool = False  # it plays where it was made, so its poses are the world's


class Scenes:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._names = stage.store.find(media.SCENE_NAMES, media.ONLY) or ()
        self.loaded: dict[int, _Loaded] = {}
        self.on_start: str | None = None

    def find(self, name: str | None) -> tuple[int, str]:
        """The first scene whose name contains the text, or else the first of all."""
        found = ((number, whole) for number, whole in enumerate(self._names) if name and name in whole)
        return next(found, (0, ""))

    def scene(self, number: int) -> media.Scene | None:
        name = self.loaded[number].name if number in self.loaded else ""
        return self._stage.store.find(media.SCENE, name) if name else None

    def play(self, number: int, on_end: str | None, placed: bool, loops: bool = False) -> bool:
        if (loaded := self.loaded.get(number)) is None or loaded.playing:
            return False
        loaded.playing, loaded.on_end, loaded.placed = True, on_end, placed
        self._stage.scheduler.soon(lambda: self._stage.scheduler.call(self.on_start))
        if not loops:
            self.stop(number)
        return True

    def stop(self, number: int) -> None:
        if (loaded := self.loaded.get(number)) and loaded.playing:
            self._stage.scheduler.soon(lambda: self._end(number) if self.loaded.get(number) is loaded else None)

    def _end(self, number: int) -> None:
        scene, loaded, calls = self.scene(number), self.loaded.pop(number), 1
        if scene:
            part = scene.first_part
            calls += sum(int((track.events["type"] == _CALL_EVENT).sum()) for track in (*part.objects, *part.cameras))
            for role, actor in enumerate(scene.roles if loaded.placed else ()):
                if (human := self._stage.handles.human(loaded.cast.get(role, 0))) is not None:
                    x, y, z, w = actor.end.rotation
                    heading = round(math.atan2(2 * (w * z - x * y), 1 - 2 * (x * x + z * z)), 5)
                    self._stage.simulation.teleport(human, actor.end.position, heading)
        self._stage.board.remove(HudHidden)
        for _ in range(calls):
            self._stage.scheduler.call(loaded.on_end, number)


@native("ScenePreload")
def preload_scene(stage: Stage, name: str | None, on_loaded: str | None) -> int:
    """Returns a scene's id, and calls the function with it once the calling code has returned."""
    scenes = stage.part(Scenes)
    number, whole_name = scenes.find(name)
    if number not in scenes.loaded:
        loaded = scenes.loaded[number] = _Loaded(whole_name)

        def arrive() -> None:
            loaded.arrived = True
            stage.scheduler.call(on_loaded, number)

        stage.scheduler.soon(arrive)
    return number


@native("SceneIsPreloaded")
def is_scene_loaded(stage: Stage, name: str | None) -> bool:
    """Whether a scene has been loaded and has not yet ended."""
    loaded = stage.part(Scenes).loaded.get(stage.part(Scenes).find(name)[0])
    return loaded is not None and loaded.arrived


@native("SceneUnload")
def unload_scene(stage: Stage, number: int) -> None:
    """Forgets a loaded scene, without calling its end function."""
    stage.part(Scenes).loaded.pop(number, None)


@native("SceneLength")
def scene_length(stage: Stage, number: int) -> float:
    """A loaded scene's length in seconds."""
    scene = stage.part(Scenes).scene(number)
    return scene.frames / TICK_HZ if scene else 0.0


@native("SceneDone")
def is_scene_done(stage: Stage, number: int) -> bool:
    """Whether a scene is not playing."""
    loaded = stage.part(Scenes).loaded.get(number)
    return loaded is None or not loaded.playing


@native("SceneSetCallback")
def set_scene_callback(stage: Stage, callback: str | None) -> None:
    """Names the function to call whenever a scene starts."""
    stage.part(Scenes).on_start = callback


@native("GoalJoinCinematic", partial=True)
def join_scene(stage: Stage, human: HumanId, number: int, role: int) -> None:
    """Casts a human in a role, counted from 0. He is put where the role ends."""
    if loaded := stage.part(Scenes).loaded.get(number):
        loaded.cast[role] = stage.handles.of(human)


@native("ScenePlayCinematic", partial=True)
def play_cinematic(stage: Stage, number: int, _delay: int, on_end: str | None, *switches: float) -> bool:
    """Ends a scene at once: its cast take their last places, the HUD returns and the end function is called."""
    return stage.part(Scenes).play(number, on_end, placed=True, loops=bool(switches[2]))


@native("ScenePlayFixedScene", partial=True)
def play_fixed(stage: Stage, number: int, _delay: int, on_end: str | None, loops: bool) -> bool:
    """As `ScenePlayCinematic`. One that loops ends when it is stopped."""
    return stage.part(Scenes).play(number, on_end, placed=True, loops=loops)


@native("ScenePlayAnimation", partial=True)
def play_animation(stage: Stage, number: int, on_end: str | None, loops: bool) -> bool:
    """Calls the scene's end function, and moves nobody."""
    return stage.part(Scenes).play(number, on_end, placed=False, loops=loops)


@native("ScenePlay", partial=True)
@native("ScenePlay", partial=True, form=1)
def play_at(stage: Stage, number: int, _position: object, _turn: object, _delay: int, on_end: str | None) -> bool:
    """Calls the scene's end function, and moves nobody."""
    return stage.part(Scenes).play(number, on_end, placed=False)


@native("SceneStop", "SceneTerminate")
def stop_scene(stage: Stage, number: int) -> None:
    """Ends a scene that is playing."""
    stage.part(Scenes).stop(number)


@native("PlayMovie")
def play_movie(stage: Stage, name: str | None) -> None:
    """Halts a game played alone for one of the disc's movies. One that is not there is passed over."""
    if name:
        stage.board.cue(MovieCue(name.lower()))
