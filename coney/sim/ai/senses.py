"""Whom a brain notices, and which of them it goes for."""

from coney.assets.tables import BrainType
from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.ai.footing import can_walk
from coney.sim.ai.state import NO_ATTACK, PEACEFUL, Aim, Brains, Goal, Mind, News, report
from coney.sim.anims import Anim
from coney.sim.body import in_gangs, is_friend
from coney.sim.collision import is_clear
from coney.sim.gaits import JOGGING, RUNNING
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE, heading_of, length, wrap
from coney.sim.mesh import Mesh
from coney.sim.seen import Mark, State
from coney.sim.state import Human, Trait, World

GRUDGE_TICKS = 600
_ALERT_TICKS = 150
_FELT_RANGE = 3.0  # within this he needs no eyes, and within half of it for one who only walks
_SHADOW_RANGE = 2.0
_CHASE_RANGE = 20.0  # within this he keeps after a target that he cannot see
_DEFENCE_RANGE = 4.0
_DOUBT = 5.0  # points off for each thing that makes an enemy harder to get at
_IN_HIS_FACE = 60.0  # points; more than anything but the chief's word


@kernel
def is_fit(human: Human) -> bool:
    return human.generation != 0 and human.state < State.DYING and human.traits & Trait.HIDDEN == 0


@kernel
def is_hurt(world: World, who: int) -> bool:
    frames = world.history.frames
    return frames[(world.tick - 1) % len(frames)].entities[who].marks & Mark.HURT != 0


@kernel
def is_enemy(me: Human, other: Human) -> bool:
    return me.gang == LONE or other.gang == LONE or in_gangs(me.enemies, other.gang)


@kernel
def is_tagging(human: Human) -> bool:
    return human.state == State.BUSY and (human.anim == Anim.TAG or human.anim == Anim.SPRAY)


@kernel
def can_chase(me: Human, theirs: Mind) -> bool:
    return theirs.reachable != 0 and not in_gangs(theirs.off_turf, me.gang)


@kernel
def from_point(me: Human, x: float, y: float, z: float) -> float:
    return length(x - me.x, y - me.y) + 2 * max(0.0, abs(z - me.z) - 0.5)


@kernel
def apart(me: Human, other: Human) -> float:
    return from_point(me, other.x, other.y, other.z)


@kernel
def has_post(goal: Goal) -> bool:
    """Whether keeping to the anchor matters more than finishing a fight."""
    return (goal.aim == Aim.STAY or goal.aim == Aim.HOLD) and goal.leash > 0


@kernel
def bearing(me: Human, other: Human) -> float:
    return heading_of(other.x - me.x, other.y - me.y)


@kernel
def off_facing(me: Human, other: Human) -> float:
    return abs(wrap(bearing(me, other) - me.heading))


@kernel
def anchor_of(world: World, mind: Mind, goal: Goal) -> tuple[float, float, float]:
    if goal.aim == Aim.HOLD:
        return mind.spot_x, mind.spot_y, mind.spot_z
    if goal.entity == NOBODY:
        return goal.x, goal.y, goal.z
    if goal.entity >= MAX_HUMANS:
        thing = world.things[goal.entity - MAX_HUMANS]
        return thing.x, thing.y, thing.z
    human = world.humans[goal.entity]
    return human.x, human.y, human.z


@kernel
def can_see(mesh: Mesh, me: Human, mind: Mind, other: Human, alert: bool) -> bool:
    distance = apart(me, other)
    if distance > (max(mind.sight, 30.0) if alert else mind.sight):
        return False
    if other.in_shadow and distance > _SHADOW_RANGE:
        return False
    felt = 0.0 if other.in_shadow else _FELT_RANGE if length(other.vx, other.vy) > JOGGING else _FELT_RANGE / 2
    if not alert and distance > felt and off_facing(me, other) > mind.half_view:
        return False
    for part in range(2):
        if is_clear(
            mesh, me.x, me.y, me.z + 1.7, other.x, other.y, other.z + 1.7 - 0.7 * part, SurfaceFlag.SEE_THROUGH.value
        ):
            return True
    return False


@kernel
def _notices(world: World, brains: Brains, mesh: Mesh, who: int, other: int) -> bool:
    me, mind, them = world.humans[who], brains.minds[who], world.humans[other]
    crew, distance = brains.crews[me.gang], apart(me, them)
    called = (
        world.tick - crew.alarm_at < _ALERT_TICKS and length(crew.alarm_x - me.x, crew.alarm_y - me.y) < mind.hearing
    )
    struck = world.tick - mind.hit_at < _ALERT_TICKS
    if distance < _CHASE_RANGE and (other == mind.target or (struck and other == mind.grudge)):
        return True
    if called and not them.in_shadow and length(crew.alarm_x - them.x, crew.alarm_y - them.y) < 8:
        return True
    alert = called or struck or mind.target != NOBODY
    return can_see(mesh, me, mind, them, alert)


@kernel
def _score(world: World, brains: Brains, who: int, other: int, distance: float, ward: int) -> float:
    mind, theirs, them = brains.minds[who], brains.minds[other], world.humans[other]
    score = -4 * distance + 400.0 * (other == brains.crews[world.humans[who].gang].marked)
    score += 20.0 * (them.player != NOBODY) + 3.0 * (other == mind.target) - 200.0 * (other == mind.spurned)
    score += 6.0 * (them.gang != LONE and world.gangs[them.gang].leader == other)
    score += 30.0 * (theirs.type == BrainType.POLICE) + 6.0 * (them.anim == Anim.REAR_HOLD + 1)
    score += them.state == State.STUNNED or them.state == State.DOWN or them.state == State.FOLLOWING
    score += 3.0 * (them.vx * them.vx + them.vy * them.vy > RUNNING**2) - 10.0 * (them.traits & Trait.CUFFED != 0)
    score += 3.0 * is_tagging(them) - _DOUBT * (not can_chase(world.humans[who], theirs))
    if ward != NOBODY and theirs.target == ward:
        score += 30.0 if them.state == State.LEADING else 8.0
    if theirs.target == who:
        score += 4.0 + 3.0 * (them.held != NOBODY) + 8.0 * (other == mind.grudge and distance < _FELT_RANGE)
    # Someone who is already mobbed is a poorer choice than someone free, which spreads a brawl out.
    return score - 5.0 * (theirs.attackers - (other == mind.target))


@kernel
def _is_available(world: World, brains: Brains, who: int, other: int, distance: float, goal: Goal) -> bool:
    """Whether his goal lets him go for this enemy, and the enemy has a slot for him."""
    mind, theirs, them = brains.minds[who], brains.minds[other], world.humans[other]
    crowd = theirs.attackers - (other == mind.target)
    if crowd >= theirs.slots and distance > theirs.farthest_distance - (0.1 if other == mind.target else 1.5):
        return False
    if goal.leash == PEACEFUL or not mind.fights or not theirs.attackable:
        return False
    if mind.type == BrainType.POLICE and them.traits & Trait.CUFFED:
        return False
    if world.humans[who].in_shadow and theirs.target != who:
        return False
    x, y, z = anchor_of(world, mind, goal)
    may_linger = not has_post(goal) or from_point(world.humans[who], x, y, z) < goal.leash
    return from_point(them, x, y, z) < goal.leash or (may_linger and theirs.target == who and distance < _DEFENCE_RANGE)


@kernel
def set_target(world: World, brains: Brains, who: int, target: int) -> None:
    mind = brains.minds[who]
    if target != mind.target:
        mind.target, mind.attack, mind.rushing, mind.rank = target, NO_ATTACK, 0, 0
        walker = brains.traffic.walkers[who]
        walker.look_at, walker.lost = 0, 0
        if target != NOBODY:
            mind.target_generation = world.humans[target].generation
            brains.minds[target].attackers += 1


@kernel
def _make_room(world: World, brains: Brains, target: int) -> None:
    """A newcomer to a man whose slots are full takes the farthest attacker's."""
    theirs = brains.minds[target]
    if theirs.attackers >= theirs.slots and theirs.farthest != NOBODY:
        set_target(world, brains, theirs.farthest, NOBODY)
        theirs.attackers, theirs.farthest, theirs.farthest_distance = theirs.attackers - 1, NOBODY, 0.0


@kernel
def _is_in_the_open(mesh: Mesh, me: Human, other: Human) -> bool:
    return apart(me, other) < _CHASE_RANGE and can_walk(mesh, me.x, me.y, me.z, other.x, other.y, other.z, False)


@kernel
def scan(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> None:
    me, mind = world.humans[who], brains.minds[who]
    crew = brains.crews[me.gang]
    hunting = (
        goal.aim == Aim.HUNT or (goal.aim == Aim.STAY and goal.value != 0) or (me.gang == LONE and goal.aim == Aim.IDLE)
    )
    grudge = mind.grudge if mind.hits_back and world.tick - mind.hit_at < GRUDGE_TICKS else NOBODY
    if brains.traffic.walkers[who].lost:
        mind.spurned = mind.target
    elif world.tick & 7 == 0:
        mind.spurned = NOBODY
    best, most, mind.nearest, mind.nearest_distance = NOBODY, -1e30, NOBODY, 1e9
    second, next_most, watched = NOBODY, -1e30, mind.sight + 0.0
    for other in range(world.human_end):
        them = world.humans[other]
        if other == who or not is_fit(them):
            continue
        if goal.aim == Aim.SPECTATE and brains.minds[other].attackers > 0 and apart(me, them) < watched:
            mind.fighter, watched = other, apart(me, them)
        rival = crew.has_tactic and in_gangs(crew.rivals, them.gang)
        hostile = is_enemy(me, them) or (other == grudge and not is_friend(me, them.gang))
        if rival or hostile:
            distance = apart(me, them)
            if distance < mind.nearest_distance and (rival or crew.rivals == 0 or not crew.has_tactic):
                mind.nearest, mind.nearest_distance = other, distance
            score = _score(world, brains, who, other, distance, goal.entity)
            least, close = max(next_most, most - _DOUBT), distance < 1.5 and mind.target != NOBODY
            if score > least or close:
                angle = off_facing(me, them)
                score += _IN_HIS_FACE * (close and angle < 22.5 * DEGREE and them.state < State.DOWN)
                score -= _DOUBT * (angle > mind.half_view)
            wanted = hostile and score > least and _is_available(world, brains, who, other, distance, goal)
            if wanted and (hunting or _notices(world, brains, mesh, who, other)):
                if score > most:
                    best, most, second, next_most = other, score, best, most
                else:
                    second, next_most = other, score
    # Trying a walk is slow, so it is done only where it can change the choice.
    if second != NOBODY and most - next_most < _DOUBT and not _is_in_the_open(mesh, me, world.humans[best]):
        best = second if _is_in_the_open(mesh, me, world.humans[second]) else best
    noticed = mind.nearest if mind.nearest != NOBODY and _notices(world, brains, mesh, who, mind.nearest) else best
    if noticed != NOBODY and mind.noticed == NOBODY and me.gang != LONE:
        report(brains, News.SPOTTED.value, who, noticed, 0)
        crew.alarm_at, crew.alarm_x, crew.alarm_y = world.tick, me.x, me.y
    mind.noticed = noticed
    if best != NOBODY and best != mind.target:
        _make_room(world, brains, best)
    set_target(world, brains, who, best)
