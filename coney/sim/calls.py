"""The kernels that Python needs between ticks."""

from coney.jit.kernels import entry
from coney.sim.body import play, report
from coney.sim.collision import ground_below
from coney.sim.limits import NOBODY
from coney.sim.mesh import Mesh
from coney.sim.state import World


@entry
def begin_clip(world: World, who: int, state: int, anim: int) -> None:
    play(world, who, state, anim)


@entry
def tell(world: World, kind: int, subject: int) -> None:
    report(world, kind, subject, NOBODY, 0, 0)


@entry
def find_ground(mesh: Mesh, x: float, y: float, z: float, depth: float) -> tuple[float, int]:
    return ground_below(mesh, x, y, z, depth)
