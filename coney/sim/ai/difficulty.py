"""How hard brains fight players. Among themselves they always fight the same way."""

from typing import NamedTuple

DIFFICULTIES = ("easy", "normal", "hard")
NORMAL = DIFFICULTIES[1]


class Temper(NamedTuple):
    rest_factor: float  # on the time between attacks
    block_factor: float  # on the odds of a guard
    extra_places: int  # for swinging at one player
    all_counter: bool  # anyone may counter a grab


_TEMPERS = (
    Temper(2.4, 0.2, -1, False),
    Temper(1.7, 0.4, -1, False),
    Temper(1.0, 1.0, 0, False),
    Temper(0.5, 1.6, 1, True),
    Temper(0.3, 2.2, 2, True),
)


def temper_for(chosen: str, scripted: str) -> Temper:
    """What the player chose shifts what a script asks for, so that a mission's curve is kept."""
    return _TEMPERS[DIFFICULTIES.index(chosen) + DIFFICULTIES.index(scripted)]
