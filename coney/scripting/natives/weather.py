"""Natives for rain, mist, litter and smoke. One shows at a time, in Coney's own look, whatever the arguments."""

from collections.abc import Callable

from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.cards import Weather

KINDS = (
    ("rain", "StartRain", "EndRain"),
    ("mist", "Start3DFog", "End3DFog"),
    ("mist", "StartFog", "EndFog"),
    ("litter", "StartGarbage", "EndGarbage"),
    ("smoke", "StartRoomSmoke", "EndRoomSmoke"),
)


def _pair(effect: str, starter: str, ender: str) -> list[Callable[[Stage], None]]:
    def start(stage: Stage) -> None:
        stage.board.post(Weather(effect))

    def end(stage: Stage) -> None:
        if stage.board.get(Weather) == Weather(effect):
            stage.board.remove(Weather)

    start.__doc__, end.__doc__ = f"Fills the air with {effect}. The arguments are ignored.", f"Ends the {effect}."
    return [native(starter, partial=True)(start), native(ender)(end)]


NATIVES = [function for kind in KINDS for function in _pair(*kind)]
