"""Natives for rain, mist, litter and smoke. One shows at a time."""

from collections.abc import Callable
from typing import Any

from coney.scripting.natives.particles import rgba_of
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.cards import Drops, Weather

KINDS = (
    ("mist", "Start3DFog", "End3DFog"),
    ("mist", "StartFog", "EndFog"),
    ("litter", "StartGarbage", "EndGarbage"),
    ("smoke", "StartRoomSmoke", "EndRoomSmoke"),
)


def _end(stage: Stage, effect: str) -> None:
    if stage.board.get(Weather) == Weather(effect):
        stage.board.remove(Weather)


def _pair(effect: str, starter: str, ender: str) -> list[Callable[[Stage], None]]:
    def start(stage: Stage) -> None:
        stage.board.post(Weather(effect))

    def end(stage: Stage) -> None:
        _end(stage, effect)

    start.__doc__, end.__doc__ = f"Fills the air with {effect}. The arguments are ignored.", f"Ends the {effect}."
    return [native(starter, partial=True)(start), native(ender)(end)]


NATIVES = [function for kind in KINDS for function in _pair(*kind)]


@native("StartRain")
def start_rain(stage: Stage, *arguments: Any) -> None:
    """Starts two layers of rain. Each is a picture from the disc's sprite sheets, in a colour, which scrolls over the
    view while no roof is over the camera; without the picture it is particles. What a layer's four numbers do is not
    known. Coney takes them for its repeats across and down the view, and its scroll in a tick across and down."""
    stage.board.post(Weather("rain"))
    for slot, (sprite, columns, rows, across, down, colour) in enumerate((arguments[:6], arguments[6:])):
        if colour[3] > 0:
            drops = Drops(rgba_of(colour), (across, down), (columns & 0xFF, rows & 0xFF), sprite & 0x7FFFFFFF)
            stage.board.post(drops, slot)
        else:
            stage.board.remove(Drops, slot)


@native("EndRain")
def end_rain(stage: Stage) -> None:
    """Ends the rain."""
    _end(stage, "rain")
