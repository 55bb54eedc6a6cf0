"""The steps that goals are made of: going, facing, waiting and picking a spot."""

from coney.jit.kernels import kernel
from coney.sim.ai.footing import walk
from coney.sim.ai.senses import bearing
from coney.sim.ai.state import Brains, Goal, chance
from coney.sim.ai.walkers import Wish
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, along, length, wrap
from coney.sim.mesh import Mesh
from coney.sim.state import World

AT_SPOT = 0.75


@kernel
def travel(brains: Brains, who: int, x: float, y: float, z: float, pace: float, radius: float) -> bool:
    """Make for a point. True once he is within `radius` of it, on its level and with nothing between."""
    walker = brains.traffic.walkers[who]
    if length(x - walker.goal_x, y - walker.goal_y) > 2.0:
        walker.look_at, walker.straight, walker.lost = 0, 0, 0
    walker.goal_x, walker.goal_y, walker.goal_z, walker.pace = x, y, z, pace
    distance = length(x - walker.x, y - walker.y)
    there = (
        distance <= radius
        and abs(z - walker.z) < max(1.0, radius / 4)
        and (walker.straight != 0 or distance < 0.6 or radius > 3)
    )
    walker.wish = Wish.SPAR if there else Wish.TRAVEL
    return there


@kernel
def face(world: World, who: int, heading: float) -> bool:
    intent = world.intents[who]
    intent.heading, intent.face = heading, 1
    return abs(wrap(heading - world.humans[who].heading)) < 16 * DEGREE


@kernel
def wait(world: World, brains: Brains, who: int, goal: Goal) -> bool:
    """Stand facing the way that the goal asks, or else any enemy that he has noticed."""
    noticed = brains.minds[who].noticed
    if goal.faces:
        return face(world, who, goal.heading)
    if noticed != NOBODY:
        face(world, who, bearing(world.humans[who], world.humans[noticed]))
    return True


@kernel
def pick_spot(world: World, brains: Brains, mesh: Mesh, who: int, heading: float, spread: float, reach: float) -> None:
    """Set his spot to the end of the longest of a few straight walks near a heading."""
    me, mind, longest = world.humans[who], brains.minds[who], -1.0
    for attempt in range(5):
        dx, dy = along(heading + (2 * chance(world, who, 10 + attempt) - 1) * spread * (1 + attempt) / 5, 1.0)
        _, walked, height = walk(mesh, me.x, me.y, me.z, dx * reach, dy * reach, True)
        if walked > longest + 1:
            longest, mind.spot_x, mind.spot_y, mind.spot_z = walked, me.x + dx * walked, me.y + dy * walked, height
