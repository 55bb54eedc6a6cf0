"""Following a leader in the slots of his formation."""

from coney.jit.kernels import kernel
from coney.sim.ai.footing import Ending, walk
from coney.sim.ai.state import Brains, Goal, Mind
from coney.sim.ai.steps import AT_SPOT, travel, wait
from coney.sim.ai.walkers import JOG, RUN, SPRINT, STALLED_TICKS, WALK, Wish
from coney.sim.limits import NOBODY
from coney.sim.maths import length, turned
from coney.sim.mesh import Mesh
from coney.sim.state import Human, World

_QUEUE_GAP = 2.5
_DEEPEST_SLOT = 4.0


@kernel
def _side(x: float, y: float, to_x: float, to_y: float, point_x: float, point_y: float) -> float:
    return (to_x - x) * (point_y - y) - (to_y - y) * (point_x - x)


@kernel
def _would_cross(chief: Human, me: Human, mind: Mind, mate: Human, theirs: Mind) -> bool:
    x, y, mate_x, mate_y = me.x - chief.x, me.y - chief.y, mate.x - chief.x, mate.y - chief.y
    to_x, to_y, other_x, other_y = mind.spot_x, mind.spot_y, theirs.spot_x, theirs.spot_y
    return (
        _side(x, y, to_x, to_y, mate_x, mate_y) * _side(x, y, to_x, to_y, other_x, other_y) < 0
        and _side(mate_x, mate_y, other_x, other_y, x, y) * _side(mate_x, mate_y, other_x, other_y, to_x, to_y) < 0
    )


@kernel
def _uncross(world: World, brains: Brains, who: int) -> None:
    """Swap slots with each follower whose way he would cross."""
    mind = brains.minds[who]
    chief, chiefs = world.humans[mind.leader], brains.minds[mind.leader]
    for slot in range(chiefs.follow_slots):
        mate = chiefs.followers[slot]
        theirs = brains.minds[mate]
        coming = (chiefs.slots_taken >> slot) & 1 and theirs.slot == slot and theirs.going and theirs.spot_until != 0
        if coming and mate != who and _would_cross(chief, world.humans[who], mind, world.humans[mate], theirs):
            chiefs.followers[slot], chiefs.followers[mind.slot] = who, mate
            mind.slot, theirs.slot = theirs.slot, mind.slot
            mind.spot_x, theirs.spot_x = theirs.spot_x, mind.spot_x
            mind.spot_y, theirs.spot_y = theirs.spot_y, mind.spot_y
            mind.spot_z, theirs.spot_z = theirs.spot_z, mind.spot_z


@kernel
def _take_slot(world: World, brains: Brains, mesh: Mesh, who: int, leader: int) -> None:
    """Set his spot to the nearest free slot that the leader can walk to, as an offset. Without one he queues behind."""
    me, mind, chief, chiefs = world.humans[who], brains.minds[who], world.humans[leader], brains.minds[leader]
    chiefs.slots_taken &= ~(1 << mind.slot if mind.slot != NOBODY and mind.leader == leader else 0)
    mind.slot, mind.leader, mind.spot_until, least = NOBODY, leader, world.tick + 20, 1e9
    for slot in range(chiefs.follow_slots):
        dx, dy = turned(chiefs.formation[2 * slot], chiefs.formation[2 * slot + 1], chief.heading)
        distance = length(chief.x + dx - me.x, chief.y + dy - me.y)
        if (chiefs.slots_taken >> slot) & 1 == 0 and distance < least:
            ending, _, z = walk(mesh, chief.x, chief.y, chief.z, dx, dy, True)
            if ending == Ending.ARRIVED and chief.z - z < _DEEPEST_SLOT:
                mind.slot, mind.spot_x, mind.spot_y, mind.spot_z, least = slot, dx, dy, z - chief.z, distance
    if mind.slot != NOBODY:
        chiefs.slots_taken |= 1 << mind.slot
        chiefs.followers[mind.slot] = who
        _uncross(world, brains, who)


@kernel
def follow(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> None:
    me, mind, chief = world.humans[who], brains.minds[who], world.humans[goal.entity]
    if not mind.going:
        mind.going = not travel(brains, who, chief.x, chief.y, chief.z, JOG, goal.radius)
        walker = brains.traffic.walkers[who]
        mind.going, walker.wish = mind.going or (not walker.straight and walker.look_at != 0), Wish.SPAR
        mind.spot_until = 0
        wait(world, brains, who, goal)
        return
    if world.tick >= mind.spot_until:
        _take_slot(world, brains, mesh, who, goal.entity)
    placed = mind.slot != NOBODY
    x, y, z = chief.x + mind.spot_x * placed, chief.y + mind.spot_y * placed, chief.z + mind.spot_z * placed
    behind, speed = length(x - me.x, y - me.y), length(chief.vx, chief.vy)
    pace = 1.25 * SPRINT if behind > 8 and speed > JOG else RUN if behind > 8 else JOG if behind > 4 else WALK
    there = travel(brains, who, x, y, z, max(pace, speed), AT_SPOT if placed else _QUEUE_GAP)
    hemmed_in = behind < 4 and brains.traffic.walkers[who].effort > 2 * STALLED_TICKS
    if (there or hemmed_in) and speed < 0.5:
        mind.going = 0
