"""What a brain does about its goal when it is not fighting."""

from enum import IntEnum

from coney.jit.kernels import kernel
from coney.sim.ai.fighting import STANCE_PACE, hold_ring
from coney.sim.ai.formations import follow
from coney.sim.ai.handling import handle, wreck
from coney.sim.ai.hiding import lie_low
from coney.sim.ai.senses import anchor_of, apart, bearing, can_chase
from coney.sim.ai.state import Aim, Brains, Goal, chance
from coney.sim.ai.steps import AT_SPOT, face, pick_spot, travel, wait
from coney.sim.ai.walkers import JOG, STALLED_TICKS, WALK, Wish
from coney.sim.body import is_friend
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import PI, heading_of, length
from coney.sim.mesh import Mesh
from coney.sim.seen import State
from coney.sim.state import Trait, World

_WIDE_POST = 5.0


class Outcome(IntEnum):
    FAILED = 0
    DONE = 1
    BUSY = 2


@kernel
def _stay(world: World, brains: Brains, who: int, goal: Goal, x: float, y: float, z: float) -> None:
    """He sets off when he is outside the radius, and stops well inside it unless others are in the way."""
    me, mind = world.humans[who], brains.minds[who]
    pace = goal.pace if length(x - me.x, y - me.y) > goal.radius + 1 else min(goal.pace, JOG)
    presses_on = mind.going and brains.traffic.walkers[who].effort < STALLED_TICKS
    mind.going = not travel(brains, who, x, y, z, pace, max(0.7 * goal.radius if presses_on else goal.radius, 0.4))
    mind.arrived = not mind.going
    if mind.arrived:
        wait(world, brains, who, goal)


@kernel
def _rescue(world: World, brains: Brains, who: int, goal: Goal) -> bool:
    """Free the friend whom he guards. False unless that one is in cuffs."""
    if not 0 <= goal.entity < MAX_HUMANS:
        return False
    ward = world.humans[goal.entity]
    if not (ward.traits & Trait.CUFFED and is_friend(world.humans[who], ward.gang)) or goal.entity == who:
        return False
    if travel(brains, who, ward.x, ward.y, ward.z, goal.pace, 1.5) and ward.state == State.FREE:
        world.intents[who].command, world.intents[who].target = Command.ACTION, goal.entity
    return True


@kernel
def keep_to_post(world: World, brains: Brains, who: int, goal: Goal) -> None:
    """He waits for his turn there, and circles his target only if the post is wide enough."""
    me, intent = world.humans[who], world.intents[who]
    x, y, _ = anchor_of(world, brains.minds[who], goal)
    strayed = length(x - me.x, y - me.y) > goal.radius
    if brains.traffic.walkers[who].wish == Wish.SPAR and (strayed or goal.radius < _WIDE_POST):
        intent.heading, intent.speed = heading_of(x - me.x, y - me.y), STANCE_PACE * strayed


@kernel
def _avoid(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> None:
    me, mind = world.humans[who], brains.minds[who]
    threat = goal.entity if 0 <= goal.entity < MAX_HUMANS else mind.nearest
    if threat == NOBODY:
        return
    foe = world.humans[threat]
    if apart(me, foe) < goal.radius and (world.tick >= mind.spot_until or not mind.going):
        pick_spot(world, brains, mesh, who, bearing(foe, me), 0.7 * PI, goal.radius - apart(me, foe) + 3)
        mind.spot_until, mind.going = world.tick + 30, 1
    if mind.going:
        mind.going = not travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, 1.0)
    else:
        face(world, who, bearing(me, foe))


@kernel
def _roam(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal, x: float, y: float) -> None:
    me, mind = world.humans[who], brains.minds[who]
    if world.tick >= mind.spot_until:
        strayed = length(x - me.x, y - me.y) > goal.radius / 2
        heading = heading_of(x - me.x, y - me.y) if strayed else 2 * PI * chance(world, who, 20)
        pick_spot(world, brains, mesh, who, heading, 1.0, min(12.0, goal.radius / 2 + 1))
        mind.spot_until = world.tick + 150 + int(150 * chance(world, who, 21))
    travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, AT_SPOT)


@kernel
def pursue(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> int:
    me, mind, aim = world.humans[who], brains.minds[who], goal.aim
    brains.traffic.walkers[who].quarry = goal.entity if aim != Aim.FOLLOW else NOBODY
    hides = aim == Aim.SCATTER or (aim == Aim.HOLD and goal.value != 0)
    if (hides and lie_low(world, brains, mesh, who, goal)) or (aim == Aim.STAY and _rescue(world, brains, who, goal)):
        return Outcome.BUSY.value
    x, y, z = anchor_of(world, mind, goal)
    done = False
    if aim == Aim.GO:
        mind.arrived = travel(brains, who, x, y, z, goal.pace, goal.radius)
        done = mind.arrived != 0 and wait(world, brains, who, goal)
    elif aim == Aim.STAY or aim == Aim.HOLD:
        _stay(world, brains, who, goal, x, y, z)
    elif aim == Aim.FOLLOW:
        follow(world, brains, mesh, who, goal)
    elif aim == Aim.AVOID:
        _avoid(world, brains, mesh, who, goal)
    elif aim == Aim.ROAM:
        _roam(world, brains, mesh, who, goal, x, y)
    elif aim == Aim.SCATTER:
        travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, 1.0)
    elif aim == Aim.FACE:
        done = face(world, who, goal.heading if goal.faces else heading_of(x - me.x, y - me.y)) and goal.until == 0
    elif aim == Aim.AWAIT:
        face(world, who, heading_of(x - me.x, y - me.y))
        done = length(x - me.x, y - me.y) < goal.radius
    elif aim == Aim.SPECTATE:
        watching = mind.fighter != NOBODY and face(world, who, bearing(me, world.humans[mind.fighter]))
        if watching and chance(world, who, 24) < 0.005:
            world.intents[who].command = Command.JEER
    elif aim == Aim.FETCH:
        done = me.held == goal.entity
        if not done and not handle(world, brains, who, goal.entity, goal.pace, Command.ACTION.value):
            return Outcome.FAILED.value
    elif aim == Aim.WRECK:
        wreck(world, brains, who, goal)
    elif mind.nearest != NOBODY and (aim != Aim.IDLE or mind.noticed != NOBODY) and mind.fights:
        # He confronts the nearest enemy, or waits near one who has no slot free.
        foe, radius = world.humans[mind.nearest], goal.radius if aim == Aim.CONFRONT else mind.far_range + 2.5
        pace = goal.pace if aim != Aim.CONFRONT or apart(me, foe) > 10 else WALK
        if not can_chase(me, brains.minds[mind.nearest]):
            face(world, who, bearing(me, foe))
        elif travel(brains, who, foe.x, foe.y, foe.z, pace, radius):
            world.intents[who].target = mind.nearest
            hold_ring(world, brains, who, foe, 0.7 * radius, 0.95 * radius)
    else:
        wait(world, brains, who, goal)
    return Outcome.DONE.value if done else Outcome.BUSY.value
