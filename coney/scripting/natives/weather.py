"""Natives for rain, mist, litter and smoke. One shows at a time, in Coney's own look."""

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
# The scripts' usual numbers, times these, give the metres a second and the metres of Coney's usual rain.
_RAIN_SPEED, _RAIN_LENGTH = 900, 3.5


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


@native("StartRain", partial=True)
def start_rain(stage: Stage, *layers: Any) -> None:
    """Fills the air with two layers of rain, each with a speed (about 0.012), a length (about 0.2) and a colour. That
    those are what the numbers mean is a guess. The textures and the small whole numbers are ignored."""
    stage.board.post(Weather("rain"))
    for slot, (speed, length, colour) in enumerate((layers[3:6], layers[9:12])):
        if min(speed, length, colour[3]) > 0:
            drops = Drops(rgba_of(colour), min(speed * _RAIN_SPEED, 60), min(length * _RAIN_LENGTH, 4))
            stage.board.post(drops, slot)
        else:
            stage.board.remove(Drops, slot)


@native("EndRain")
def end_rain(stage: Stage) -> None:
    """Ends the rain."""
    _end(stage, "rain")
