"""The kernels that Python needs between ticks."""

from coney.jit.kernels import entry
from coney.sim.body import play, report
from coney.sim.collision import ground_below, is_clear
from coney.sim.mesh import Mesh
from coney.sim.state import World


@entry
def begin_clip(world: World, who: int, state: int, anim: int) -> None:
    play(world, who, state, anim)


@entry
def tell(world: World, kind: int, subject: int, other: int) -> None:
    report(world, kind, subject, other, 0, 0)


@entry
def find_ground(mesh: Mesh, x: float, y: float, z: float, depth: float) -> tuple[float, int]:
    return ground_below(mesh, x, y, z, depth)


@entry
def find_clear(mesh: Mesh, x: float, y: float, z: float, to_x: float, to_y: float, to_z: float, ignored: int) -> bool:
    return is_clear(mesh, x, y, z, to_x, to_y, to_z, ignored)
