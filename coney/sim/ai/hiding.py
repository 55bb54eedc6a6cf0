"""Lying low in the level's shadows, under the orders to hold and to scatter."""

import numpy as np

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.ai.senses import from_point
from coney.sim.ai.state import MAX_HIDEOUTS, Aim, Brains, Goal, chance
from coney.sim.ai.steps import pick_spot, travel
from coney.sim.limits import MAX_GANGS, NOBODY
from coney.sim.maths import PI
from coney.sim.mesh import STEEPEST_FLOOR, Mesh
from coney.sim.state import World

_SPACING = 4.0
_HOLD_RANGE = 8.0
_NEAREST, _FARTHEST = 10.0, 75.0  # from the chief, to scatter to
_MOST_USED = 6
_ROOM = 2.5


def find_hideouts(brains: Brains, mesh: Mesh) -> None:
    """The middles of the largest floors that are in shadow, a few metres apart."""
    faces = np.asarray(mesh.triangles)
    faces = faces[np.flatnonzero(faces["switches"] & SurfaceFlag.SHADOW)]
    faces = faces[np.abs(faces["nz"]) > STEEPEST_FLOOR]
    a, b, c = (np.stack([faces[corner + axis] for axis in "xyz"], axis=1).astype(np.float64) for corner in "abc")
    middles = ((a + b + c) / 3)[(-np.abs(np.cross(b - a, c - a)[:, 2])).argsort(kind="stable")]
    while len(middles) and brains.hideout_count < MAX_HIDEOUTS:
        hideout = brains.hideouts[brains.hideout_count]
        hideout.x, hideout.y, hideout.z = middles[0]
        brains.hideout_count += 1
        middles = middles[np.square(middles - middles[0]).sum(axis=1) > _SPACING**2]


@kernel
def _take_hideout(world: World, brains: Brains, who: int, centre: int, nearest: float, farthest: float) -> None:
    """Set his spot to the nearest of the emptiest hideouts that lie between two distances from a human."""
    me, mind, middle = world.humans[who], brains.minds[who], world.humans[centre]
    claim, used = brains.crews[me.gang].postings * MAX_GANGS + me.gang, 0
    for index in range(brains.hideout_count):
        used += brains.hideouts[index].claim == claim
    best, least = NOBODY, 1e30
    for index in range(brains.hideout_count):
        hideout = brains.hideouts[index]
        users = hideout.users if hideout.claim == claim else 0
        cost = from_point(me, hideout.x, hideout.y, hideout.z) + 1000 * users
        suits = nearest <= from_point(middle, hideout.x, hideout.y, hideout.z) <= farthest
        if suits and cost < least and (users > 0 or used < _MOST_USED):
            best, least = index, cost
    mind.hiding, mind.spot_until = best != NOBODY, world.tick + 1
    if mind.hiding:
        hideout = brains.hideouts[best]
        hideout.claim, hideout.users = claim, hideout.users + 1 if hideout.claim == claim else 1
        mind.spot_x, mind.spot_y, mind.spot_z = hideout.x, hideout.y, hideout.z


@kernel
def lie_low(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> bool:
    """False if there is no hideout that he can get to. His spot is then where he is, or far off if he scatters."""
    me, mind, walker = world.humans[who], brains.minds[who], brains.traffic.walkers[who]
    scatters, fresh = goal.aim == Aim.SCATTER, mind.spot_until == 0
    world.intents[who].hides = 1
    if fresh:
        centre = int(goal.entity) if scatters else who
        _take_hideout(world, brains, who, centre, _NEAREST * scatters, _FARTHEST if scatters else _HOLD_RANGE)
    elif mind.hiding and walker.lost:
        mind.hiding, mind.spot_x, mind.spot_y, mind.spot_z, fresh = 0, me.x, me.y, me.z, True
    if not mind.hiding and fresh and scatters:
        pick_spot(world, brains, mesh, who, 2.4 * who + chance(world, who, 22), PI, 15 + 15 * chance(world, who, 23))
    if mind.hiding and not (me.in_shadow and from_point(me, mind.spot_x, mind.spot_y, mind.spot_z) < _ROOM):
        travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, 0.3)
    return mind.hiding != 0
