"""Slow motion. A tick is always a thirtieth of a second of the game's time, but it can be made to take longer."""

from coney.sim.board import Board
from coney.sim.cards import Pace

SLOWEST = 0.1


def pace_at(board: Board, tick: float) -> float:
    """The share of the usual rate at which ticks come."""
    card = board.get(Pace)
    if card is None:
        return 1.0
    share = card.share if tick >= card.since else card.before
    return max(share, SLOWEST) if share < 1 else 1.0
