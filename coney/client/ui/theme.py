"""The interface's colours: sodium light and neon on a blue night, with the subway's signs."""

from collections.abc import Sequence
from typing import TypeAlias

Rgba: TypeAlias = tuple[float, float, float, float]

INK: Rgba = (0.02, 0.02, 0.06, 1.0)
PANEL: Rgba = (0.02, 0.02, 0.06, 0.72)
TROUGH: Rgba = (1.0, 1.0, 1.0, 0.16)
CLEAR: Rgba = (0.02, 0.02, 0.06, 0.0)
PAPER: Rgba = (0.98, 0.95, 0.87, 1.0)
DIM: Rgba = (0.68, 0.68, 0.74, 1.0)
SODIUM: Rgba = (1.0, 0.62, 0.13, 1.0)
NEON: Rgba = (1.0, 0.2, 0.48, 1.0)
ICE: Rgba = (0.3, 0.78, 1.0, 1.0)
GREEN: Rgba = (0.42, 0.82, 0.24, 1.0)
BLOOD: Rgba = (0.86, 0.17, 0.15, 1.0)
GOLD: Rgba = (1.0, 0.8, 0.12, 1.0)


def faded(colour: Sequence[float], alpha: float) -> Rgba:
    """Takes a colour with or without an alpha of its own."""
    return colour[0], colour[1], colour[2], alpha * (colour[3] if len(colour) > 3 else 1.0)


def from_bytes(colour: Sequence[int]) -> Rgba:
    return colour[0] / 255, colour[1] / 255, colour[2] / 255, 1.0


def mixed(first: Rgba, second: Rgba, share: float) -> Rgba:
    (red, green, blue, alpha), (r, g, b, a), rest = first, second, 1 - share
    return red * rest + r * share, green * rest + g * share, blue * rest + b * share, alpha * rest + a * share


def ramp(value: float) -> float:
    return 0.0 if value < 0 else 1.0 if value > 1 else value


def eased(value: float) -> float:
    """From 0 to 1, quickly at first."""
    return 1 - (1 - ramp(value)) ** 3


def health_colour(share: float) -> Rgba:
    return mixed(GOLD, GREEN, ramp(share * 4 - 2)) if share > 0.5 else mixed(BLOOD, GOLD, ramp(share * 4 - 1))


def clock_text(ms: float) -> str:
    minutes, seconds = divmod(max(int(ms), 0) // 1000, 60)
    return f"{minutes}:{seconds:02}"
