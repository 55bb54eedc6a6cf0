"""The debug menus' actions on the host's own window, as natives. They take effect on its next frame."""

from collections.abc import Callable

from coney.scripting.desk import Desk, HostControls
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage


def _ask(stage: Stage, request: Callable[[HostControls], object]) -> None:
    stage.session.kept(Desk).requests.append(request)


@native("Coney.SetPaused", signature="paused:bool=true")
def set_paused(stage: Stage, paused: bool) -> None:
    """Stops time or starts it again. Time cannot be changed online."""
    _ask(stage, lambda host: host.set_paused(paused))


@native("Coney.StepOnce", signature="")
def step_once(stage: Stage) -> None:
    """Plays one tick and pauses."""
    _ask(stage, lambda host: host.step_once())


@native("Coney.SetTimeScale", signature="scale:num=1")
def set_time_scale(stage: Stage, scale: float) -> None:
    """Plays from 0.05 to 4 times as many ticks a second. The ticks themselves stay the same."""
    _ask(stage, lambda host: host.set_time_scale(scale))


@native("Coney.SetFreeCamera", signature="on:bool=true")
def set_free_camera(stage: Stage, on: bool) -> None:
    """Gives the host's pad to a camera that flies anywhere."""
    _ask(stage, lambda host: host.set_free_camera(on))


@native("Coney.ResetCamera", signature="")
def reset_camera(stage: Stage) -> None:
    """Ends the free camera, and puts the follow camera behind the host's human."""
    _ask(stage, lambda host: host.reset_camera())


@native("Coney.SetHudOverride", signature="choice:string")
def set_hud_override(stage: Stage, choice: str | None) -> None:
    """`"shown"` or `"hidden"` overrules what scripts say of the host's HUD, and nil or `"game"` gives it back."""
    _ask(stage, lambda host: host.set_hud_override(choice or "game"))


@native("Coney.GetOption", signature="name:string -> value")
def get_option(stage: Stage, name: str | None) -> object:
    """One of the host's settings, such as `"Display/Bloom"`. nil until the host is in the level."""
    return stage.session.kept(Desk).read_option(name or "")


@native("Coney.SetOption", signature="name:string, value:string")
def set_option(stage: Stage, name: str | None, value: str | None) -> None:
    """Changes one of the host's settings as `--set` does: for this run, without saving it."""
    _ask(stage, lambda host: host.set_option(name or "", value or "off"))


@native("Coney.StartLevel", signature="level:string, mode:string, checkpoint:int=0")
def start_level(stage: Stage, level: str | None, mode: str | None, checkpoint: int) -> None:
    """Moves everyone to a level, by default in the same mode."""
    _ask(stage, lambda host: host.start_level(level or "", mode or "", checkpoint))


@native("Coney.SetDebugDraw", signature="layer:string, on:bool=true")
def set_debug_draw(stage: Stage, layer: str | None, on: bool) -> None:
    """Draws `"collision"`, `"paths"`, `"hit shapes"`, `"triggers"` or `"brains"` over the host's picture."""
    _ask(stage, lambda host: host.set_debug_draw(layer or "", on))


@native("Coney.SetVolume", signature="bus:string, volume:num=1")
def set_volume(stage: Stage, bus: str | None, volume: float) -> None:
    """Sets the host's `"effects"` or `"music"` volume, from 0 to 1, for this run."""
    _ask(stage, lambda host: host.set_volume(bus or "", volume))


@native("Coney.SetTestTone", signature="on:bool=true")
def set_test_tone(stage: Stage, on: bool) -> None:
    """Plays the host a steady 440 Hz."""
    _ask(stage, lambda host: host.set_test_tone(on))


@native("Coney.Notice", signature="text:string")
def notice(stage: Stage, text: str | None) -> None:
    """Shows the host a line of text for a few seconds."""
    _ask(stage, lambda host: host.notice(text or ""))
