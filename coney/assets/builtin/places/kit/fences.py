"""Fences, which run along +x. Anyone can climb those of up to 2.45 m."""

from coney.assets.builtin.places.kit.palette import IRON, STEEL, TIMBER
from coney.assets.builtin.places.site import FENCE_FLAGS, ORIGIN, Site
from coney.assets.types import Colour, Surface, SurfaceFlag

_TALLEST_CLIMB = 2.45


def _posts(length: float, spacing: float) -> list[float]:
    spans = max(1, round(length / spacing))
    return [length * post / spans for post in range(spans + 1)]


def railing(site: Site, length: float, rise: float = 0.0, tint: Colour = STEEL, climbable: bool = True) -> None:
    """A pipe rail at waist height. It can `rise` beside stairs."""
    for height in (0.35, 0.68, 1.0):
        site.rod("paint", (0, 0, height), (length, 0, rise + height), 0.035, tint)
    for x in _posts(length, 2.4):
        site.rod("paint", (x, 0, rise * x / length), (x, 0, rise * x / length + 1.08), 0.05, tint)
    surface, flags = (Surface.LOW_FENCE, FENCE_FLAGS) if climbable else (Surface.RAILING, SurfaceFlag.SEE_THROUGH)
    site.barrier(ORIGIN, (length, 0, rise), 1.0, surface, flags | SurfaceFlag.NO_CAMERA)


def chain_fence(site: Site, length: float, height: float = 2.3) -> None:
    """Chain-link. One too tall to climb has barbed wire."""
    site.panel("chain_link", ORIGIN, (length, height), region=None)
    site.rod("paint", (0, 0, height), (length, 0, height), 0.035, STEEL)
    climbable = height <= _TALLEST_CLIMB
    for x in _posts(length, 2.8):
        site.rod("paint", (x, 0, 0), (x, 0, height + (0.05 if climbable else 0.5)), 0.05, STEEL)
    if not climbable:
        for above in (0.22, 0.44):
            site.rod("paint", (0, 0, height + above), (length, 0, height + above), 0.015, IRON, 3)
    surface, flags = (Surface.OPAQUE_FENCE, FENCE_FLAGS) if climbable else (Surface.CHAIN_LINK, SurfaceFlag.SEE_THROUGH)
    site.barrier(ORIGIN, (length, 0, 0), height, surface, flags | SurfaceFlag.NO_CAMERA)


def wood_fence(site: Site, length: float, height: float = 2.1, tint: Colour = TIMBER) -> None:
    """Close boards."""
    site.box("boards", (0, -0.02, 0), (length, 0.02, height), tint)
    for x in _posts(length, 2.5):
        site.rod("boards", (x, 0.06, 0), (x, 0.06, height + 0.12), 0.08, tint)
    site.shade((0, -0.02, 0), (length, 0.02, height))
    flags = SurfaceFlag.CLIMBABLE if height <= _TALLEST_CLIMB else 0
    site.barrier(ORIGIN, (length, 0, 0), height, Surface.OPAQUE_FENCE, flags)


PIECES = (railing, chain_fence, wood_fence)
