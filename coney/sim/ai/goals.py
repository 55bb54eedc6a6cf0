"""What a brain does about its goal when it is not fighting."""

from enum import IntEnum

from coney.assets.tables import Grip
from coney.jit.kernels import kernel
from coney.sim.ai.fighting import STANCE_PACE, hold_ring
from coney.sim.ai.footing import can_walk, walk
from coney.sim.ai.senses import anchor_of, apart, bearing
from coney.sim.ai.state import Aim, Brains, Goal, chance
from coney.sim.ai.walkers import JOG, RUN, SPRINT, WALK, Wish
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE, PI, along, heading_of, length, turned, wrap
from coney.sim.mesh import Mesh
from coney.sim.seen import ThingState
from coney.sim.state import World

_AT_SPOT = 0.75
_QUEUE_GAP = 2.5
_WIDE_POST = 5.0


class Outcome(IntEnum):
    FAILED = 0
    DONE = 1
    BUSY = 2


@kernel
def _travel(brains: Brains, who: int, x: float, y: float, z: float, pace: float, radius: float) -> bool:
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
def _face(world: World, who: int, heading: float) -> bool:
    intent = world.intents[who]
    intent.heading, intent.face = heading, 1
    return abs(wrap(heading - world.humans[who].heading)) < 16 * DEGREE


@kernel
def _wait(world: World, brains: Brains, who: int, goal: Goal) -> bool:
    """Stand facing the way that the goal asks, or else any enemy that he has noticed."""
    noticed = brains.minds[who].noticed
    if goal.faces:
        return _face(world, who, goal.heading)
    if noticed != NOBODY:
        _face(world, who, bearing(world.humans[who], world.humans[noticed]))
    return True


@kernel
def _pick_spot(world: World, brains: Brains, mesh: Mesh, who: int, heading: float, spread: float, reach: float) -> None:
    """Set his spot to the end of the longest of a few straight walks near a heading."""
    me, mind, longest = world.humans[who], brains.minds[who], -1.0
    for attempt in range(5):
        dx, dy = along(heading + (2 * chance(world, who, 10 + attempt) - 1) * spread * (1 + attempt) / 5, 1.0)
        _, walked, height = walk(mesh, me.x, me.y, me.z, dx * reach, dy * reach, True)
        if walked > longest + 1:
            longest, mind.spot_x, mind.spot_y, mind.spot_z = walked, me.x + dx * walked, me.y + dy * walked, height


@kernel
def _take_slot(world: World, brains: Brains, mesh: Mesh, who: int, leader: int) -> None:
    """Set his spot to the nearest free slot that the leader can walk to, as an offset. Without one he queues behind."""
    me, mind, chief, chiefs = world.humans[who], brains.minds[who], world.humans[leader], brains.minds[leader]
    taken = chiefs.slots_taken & ~(1 << mind.slot if mind.slot != NOBODY and mind.leader == leader else 0)
    mind.slot, mind.leader, mind.spot_until, least = NOBODY, leader, world.tick + 20, 1e9
    for slot in range(chiefs.follow_slots):
        dx, dy = turned(chiefs.formation[2 * slot], chiefs.formation[2 * slot + 1], chief.heading)
        distance = length(chief.x + dx - me.x, chief.y + dy - me.y)
        free = (taken >> slot) & 1 == 0 and distance < least
        if free and can_walk(mesh, chief.x, chief.y, chief.z, chief.x + dx, chief.y + dy, chief.z, True):
            mind.slot, mind.spot_x, mind.spot_y, least = slot, dx, dy, distance
    chiefs.slots_taken = taken | (1 << mind.slot if mind.slot != NOBODY else 0)


@kernel
def _follow(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> None:
    me, mind, chief = world.humans[who], brains.minds[who], world.humans[goal.entity]
    if not mind.going:
        mind.going = not _travel(brains, who, chief.x, chief.y, chief.z, JOG, goal.radius)
        walker = brains.traffic.walkers[who]
        mind.going, walker.wish = mind.going or (not walker.straight and walker.look_at != 0), Wish.SPAR
        mind.spot_until = 0
        _wait(world, brains, who, goal)
        return
    if world.tick >= mind.spot_until:
        _take_slot(world, brains, mesh, who, goal.entity)
    placed = mind.slot != NOBODY
    x, y = chief.x + mind.spot_x * placed, chief.y + mind.spot_y * placed
    behind, speed = length(x - me.x, y - me.y), length(chief.vx, chief.vy)
    pace = 1.25 * SPRINT if behind > 8 and speed > JOG else RUN if behind > 8 else JOG if behind > 4 else WALK
    if _travel(brains, who, x, y, chief.z, max(pace, speed), _AT_SPOT if placed else _QUEUE_GAP) and speed < 0.5:
        mind.going = 0


@kernel
def _stay(world: World, brains: Brains, who: int, goal: Goal, x: float, y: float, z: float) -> None:
    """He sets off when he is outside the radius, and stops well inside it."""
    me, mind = world.humans[who], brains.minds[who]
    pace = goal.pace if length(x - me.x, y - me.y) > goal.radius + 1 else min(goal.pace, JOG)
    mind.going = not _travel(brains, who, x, y, z, pace, max(0.7 * goal.radius if mind.going else goal.radius, 0.4))
    mind.arrived = not mind.going
    if mind.arrived:
        _wait(world, brains, who, goal)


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
        _pick_spot(world, brains, mesh, who, bearing(foe, me), 0.7 * PI, goal.radius - apart(me, foe) + 3)
        mind.spot_until, mind.going = world.tick + 30, 1
    if mind.going:
        mind.going = not _travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, 1.0)
    else:
        _face(world, who, bearing(me, foe))


@kernel
def _roam(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal, x: float, y: float) -> None:
    me, mind = world.humans[who], brains.minds[who]
    if world.tick >= mind.spot_until:
        strayed = length(x - me.x, y - me.y) > goal.radius / 2
        heading = heading_of(x - me.x, y - me.y) if strayed else 2 * PI * chance(world, who, 20)
        _pick_spot(world, brains, mesh, who, heading, 1.0, min(12.0, goal.radius / 2 + 1))
        mind.spot_until = world.tick + 150 + int(150 * chance(world, who, 21))
    _travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, _AT_SPOT)


@kernel
def find_thing(world: World, brains: Brains, who: int, reach: float, weapon: bool) -> int:
    """The nearest weapon, or else the nearest breakable thing, as an entity."""
    me, nearest = world.humans[who], NOBODY
    for index in range(world.thing_end):
        thing = world.things[index]
        if thing.generation != 0 and thing.state == ThingState.RESTING and abs(thing.z - me.z) < 1.2:
            distance, grip = length(thing.x - me.x, thing.y - me.y), brains.grips[thing.type]
            if distance < reach and (Grip.NONE < grip < Grip.STEREO if weapon else thing.hit_points > 0):
                nearest, reach = MAX_HUMANS + index, distance
    return nearest


@kernel
def handle(world: World, brains: Brains, who: int, entity: int, pace: float, command: int) -> bool:
    """Go up to a thing and use a command on it. False once it is no longer lying there."""
    me, thing, intent = world.humans[who], world.things[entity - MAX_HUMANS], world.intents[who]
    if thing.generation == 0 or thing.state != ThingState.RESTING:
        return False
    distance = length(thing.x - me.x, thing.y - me.y)
    level = me.z if abs(thing.z - me.z) < 1.2 else thing.z
    if distance > (0.8 if command == Command.ACTION else 1.2) or level != me.z:
        _travel(brains, who, thing.x, thing.y, level, pace if distance > 2.5 else WALK, 0.0)
    elif _face(world, who, heading_of(thing.x - me.x, thing.y - me.y)):
        intent.command, intent.target = command, entity
    return True


@kernel
def _wreck(world: World, brains: Brains, who: int, goal: Goal) -> None:
    mind = brains.minds[who]
    if world.tick >= mind.thing_until:
        mind.thing, mind.thing_until = find_thing(world, brains, who, goal.radius, False), world.tick + 30
    if mind.thing != NOBODY and not handle(world, brains, who, mind.thing, goal.pace, Command.SQUARE.value):
        mind.thing, mind.thing_until = NOBODY, 0


@kernel
def pursue(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> int:
    me, mind, aim = world.humans[who], brains.minds[who], goal.aim
    x, y, z = anchor_of(world, mind, goal)
    brains.traffic.walkers[who].quarry = goal.entity if aim != Aim.FOLLOW else NOBODY
    done = False
    if aim == Aim.GO:
        mind.arrived = _travel(brains, who, x, y, z, goal.pace, goal.radius)
        done = mind.arrived != 0 and _wait(world, brains, who, goal)
    elif aim == Aim.STAY or aim == Aim.HOLD:
        _stay(world, brains, who, goal, x, y, z)
    elif aim == Aim.FOLLOW:
        _follow(world, brains, mesh, who, goal)
    elif aim == Aim.AVOID:
        _avoid(world, brains, mesh, who, goal)
    elif aim == Aim.ROAM:
        _roam(world, brains, mesh, who, goal, x, y)
    elif aim == Aim.SCATTER:
        if mind.spot_until == 0:
            _pick_spot(
                world, brains, mesh, who, 2.4 * who + chance(world, who, 22), PI, 15 + 15 * chance(world, who, 23)
            )
            mind.spot_until = world.tick
        _travel(brains, who, mind.spot_x, mind.spot_y, mind.spot_z, goal.pace, 1.0)
    elif aim == Aim.FACE:
        done = _face(world, who, goal.heading if goal.faces else heading_of(x - me.x, y - me.y)) and goal.until == 0
    elif aim == Aim.AWAIT:
        _face(world, who, heading_of(x - me.x, y - me.y))
        done = length(x - me.x, y - me.y) < goal.radius
    elif aim == Aim.SPECTATE:
        watching = mind.fighter != NOBODY and _face(world, who, bearing(me, world.humans[mind.fighter]))
        if watching and chance(world, who, 24) < 0.005:
            world.intents[who].command = Command.JEER
    elif aim == Aim.FETCH:
        done = me.held == goal.entity
        if not done and not handle(world, brains, who, goal.entity, goal.pace, Command.ACTION.value):
            return Outcome.FAILED.value
    elif aim == Aim.WRECK:
        _wreck(world, brains, who, goal)
    elif mind.nearest != NOBODY and (aim != Aim.IDLE or mind.noticed != NOBODY) and mind.fights:
        # He confronts the nearest enemy, or waits near one who has no slot free.
        foe, radius = world.humans[mind.nearest], goal.radius if aim == Aim.CONFRONT else mind.far_range + 2.5
        pace = goal.pace if aim != Aim.CONFRONT or apart(me, foe) > 10 else WALK
        if _travel(brains, who, foe.x, foe.y, foe.z, pace, radius):
            world.intents[who].target = mind.nearest
            hold_ring(world, brains, who, foe, 0.7 * radius, 0.95 * radius)
    else:
        _wait(world, brains, who, goal)
    return Outcome.DONE.value if done else Outcome.BUSY.value
