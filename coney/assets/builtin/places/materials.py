"""The materials that kit pieces are made of. Each has the texture of its own name, and a piece tints it."""

from dataclasses import dataclass
from typing import Literal, NewType

from coney.assets.types import Material, Surface

DICTIONARY = "places"
MaterialName = NewType("MaterialName", str)


@dataclass(frozen=True)
class Finish:
    metres: float = 1.0  # covered by one repeat of the texture
    surface: Surface = Surface.CONCRETE
    layer: Literal["solid", "detail", "glows", "skyline"] = "solid"
    glow: bool = False
    two_sided: bool = False


FINISHES = {
    "grid": Finish(2.0),
}


def material(name: str) -> Material:
    finish = FINISHES[name]
    return Material(f"{DICTIONARY}/{name}", two_sided=finish.two_sided, glow=finish.glow)
