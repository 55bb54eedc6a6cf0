"""The one clip that plays at a rate of its own each time: the landing from a drop."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.maths import draw

_USUAL_RATE = 0.75
_DRAW_LANDING = 8


@kernel
def clip_pace(who: int, anim: int, start: int) -> float:
    """A factor on a clip's speed. It follows from what everyone sees of him, so it need not be sent."""
    return (1 - draw(0, who, start, _DRAW_LANDING) / 2) / _USUAL_RATE if anim == Anim.LAND.value else 1.0
