"""Going after things: weapons to pick up, items to loot, and whatever will break."""

from enum import IntEnum

from coney.assets.tables import Grip
from coney.jit.kernels import kernel
from coney.sim.ai.state import Brains, Goal
from coney.sim.ai.steps import face, travel
from coney.sim.ai.walkers import JOG, WALK
from coney.sim.body import has_room_for
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import heading_of, length
from coney.sim.seen import ThingState
from coney.sim.state import World

_PATIENCE_TICKS = 300  # for getting to a prize, or for the next blow on it to tell
_LOOK_TICKS = 30


class Want(IntEnum):
    WEAPON = 0
    OBSTACLE = 1
    # These two pass over what another man is after, or has given up on.
    LOOT = 2
    WRECKAGE = 3


@kernel
def find_thing(world: World, brains: Brains, who: int, centre: int, reach: float, want: int) -> int:
    """Of the things within `reach` of the human `centre`, who would get any loot, the nearest one as an entity."""
    me, middle, nearest, least = world.humans[who], world.humans[centre], NOBODY, 1e9
    for index in range(world.thing_end):
        thing = world.things[index]
        if thing.generation == 0 or thing.state != ThingState.RESTING or abs(thing.z - middle.z) >= 1.2:
            continue
        if want == Want.WEAPON:
            wanted = Grip.NONE < brains.grips[thing.type] < Grip.STEREO
        elif want == Want.LOOT:
            wanted = brains.items[thing.type] != 0 and has_room_for(middle, brains.items[thing.type])
        else:
            wanted = thing.hit_points > 0
        free = want < Want.LOOT or world.tick >= brains.claimed_until[index]
        distance = length(thing.x - me.x, thing.y - me.y)
        if wanted and free and distance < least and length(thing.x - middle.x, thing.y - middle.y) < reach:
            nearest, least = MAX_HUMANS + index, distance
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
        travel(brains, who, thing.x, thing.y, level, pace if distance > 2.5 else WALK, 0.0)
    elif face(world, who, heading_of(thing.x - me.x, thing.y - me.y)):
        intent.command, intent.target = command, entity
    return True


@kernel
def wreck(world: World, brains: Brains, who: int, goal: Goal) -> None:
    mind, owner = brains.minds[who], goal.entity if goal.entity != NOBODY else who
    if world.tick >= mind.prize_until or mind.spot_until == 0:
        if mind.prize != NOBODY and world.tick < mind.prize_until:  # he was called off it
            brains.claimed_until[mind.prize - MAX_HUMANS] = 0
        mind.prize = find_thing(world, brains, who, owner, goal.radius, Want.LOOT.value) if goal.value else NOBODY
        if mind.prize == NOBODY:
            mind.prize = find_thing(world, brains, who, owner, goal.radius, Want.WRECKAGE.value)
        mind.prize_until, mind.prize_blows, mind.spot_until = world.tick + _LOOK_TICKS, -1, world.tick + 1
    if mind.prize == NOBODY:
        return
    thing = world.things[mind.prize - MAX_HUMANS]
    if thing.blows != mind.prize_blows:
        mind.prize_blows, mind.prize_until = thing.blows, world.tick + _PATIENCE_TICKS
        brains.claimed_until[mind.prize - MAX_HUMANS] = world.tick + 2 * _PATIENCE_TICKS
    if brains.items[thing.type] != 0 and thing.generation != 0:
        world.intents[who].loots_for = owner
        travel(brains, who, thing.x, thing.y, thing.z, min(goal.pace, JOG), 0.0)
    elif thing.hit_points <= 0 or not handle(world, brains, who, mind.prize, goal.pace, Command.SQUARE.value):
        brains.claimed_until[mind.prize - MAX_HUMANS] = 0
        mind.prize, mind.prize_until = NOBODY, 0
