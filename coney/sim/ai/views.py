"""What players can see, from the view that each sends with his input, and what a brain can."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import entry
from coney.sim.ai.footing import walk
from coney.sim.ai.senses import can_see
from coney.sim.ai.state import Mind
from coney.sim.collision import is_clear
from coney.sim.inputs import DISTANCE_STEPS, YAW_STEPS
from coney.sim.limits import NOBODY
from coney.sim.maths import TAU, along, cos, length, sin
from coney.sim.mesh import Mesh
from coney.sim.state import World

_FAR_PLANE = 115.0
_LOOK_AT = 1.4
_HEAD = 1.6
# The server knows no window's shape, so the view is a cone that takes in the corners of a 21:9 screen.
_COS_HALF_VIEW = 0.58


@entry
def is_on_screen(world: World, mesh: Mesh, x: float, y: float, z: float) -> bool:
    """Whether any player would see the head of someone standing here."""
    for who in range(world.human_end):
        human = world.humans[who]
        if human.generation == 0 or human.player == NOBODY:
            continue
        view = world.players[human.player].input
        pitch, distance = view.pitch * TAU / YAW_STEPS, view.distance / DISTANCE_STEPS
        ux, uy = along(view.yaw * TAU / YAW_STEPS, cos(pitch))
        uz = -sin(pitch)
        eye_x, eye_y, eye_z = human.x - ux * distance, human.y - uy * distance, human.z + _LOOK_AT - uz * distance
        dx, dy, dz = x - eye_x, y - eye_y, z + _HEAD - eye_z
        away = length(length(dx, dy), dz)
        framed = away < _FAR_PLANE and dx * ux + dy * uy + dz * uz > away * _COS_HALF_VIEW - 0.3
        if framed and is_clear(mesh, eye_x, eye_y, eye_z, x, y, z + _HEAD, SurfaceFlag.SEE_THROUGH.value):
            return True
    return False


@entry
def has_in_sight(world: World, mesh: Mesh, mind: Mind, viewer: int, other: int) -> bool:
    return can_see(mesh, world.humans[viewer], mind, world.humans[other], False)


@entry
def room_near(world: World, mesh: Mesh, who: int, distance: float) -> tuple[float, float, float]:
    me = world.humans[who]
    best, most = (me.x + 0.0, me.y + 0.0, me.z + 0.0), 0.0
    for attempt in range(24):
        ux, uy = along(me.heading + ((attempt + 1) // 2) * (0.5 if attempt & 1 else -0.5), 1.0)
        _, walked, height = walk(mesh, me.x, me.y, me.z, ux * distance, uy * distance, True)
        x, y, room = me.x + ux * walked, me.y + uy * walked, 1.0
        for other in range(world.human_end):
            them = world.humans[other]
            room = min(room, length(them.x - x, them.y - y)) if them.generation != 0 else room
        if room * walked > most + 0.01:
            best, most = (x, y, height), room * walked
    return best
