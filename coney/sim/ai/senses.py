"""Whom a brain notices, and which of them it goes for."""

from coney.assets.tables import BrainType
from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.ai.state import NO_ATTACK, PEACEFUL, Aim, Brains, Goal, Mind, News, report
from coney.sim.anims import Anim
from coney.sim.body import in_gangs, is_friend
from coney.sim.collision import is_clear
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.maths import heading_of, length, wrap
from coney.sim.mesh import Mesh
from coney.sim.seen import Mark, State
from coney.sim.state import Human, Trait, World

GRUDGE_TICKS = 600
_ALERT_TICKS = 150
_FELT_RANGE = 3.0  # within this he needs no eyes
_CHASE_RANGE = 20.0  # within this he keeps after a target that he cannot see
_DEFENCE_RANGE = 4.0
_RUNNING = 6.329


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
def _from_point(me: Human, x: float, y: float, z: float) -> float:
    return length(x - me.x, y - me.y) + 2 * max(0.0, abs(z - me.z) - 0.5)


@kernel
def apart(me: Human, other: Human) -> float:
    return _from_point(me, other.x, other.y, other.z)


@kernel
def has_post(goal: Goal) -> bool:
    """Whether keeping to the anchor matters more than finishing a fight."""
    return (goal.aim == Aim.STAY or goal.aim == Aim.HOLD) and goal.leash > 0


@kernel
def bearing(me: Human, other: Human) -> float:
    return heading_of(other.x - me.x, other.y - me.y)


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
    if not alert and other.in_shadow:
        return False
    if not alert and distance > _FELT_RANGE and abs(wrap(bearing(me, other) - me.heading)) > mind.half_view:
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
    if called and length(crew.alarm_x - them.x, crew.alarm_y - them.y) < 8:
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
    score += 3.0 * (them.vx * them.vx + them.vy * them.vy > _RUNNING**2) - 10.0 * (them.traits & Trait.CUFFED != 0)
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
    x, y, z = anchor_of(world, mind, goal)
    may_linger = not has_post(goal) or _from_point(world.humans[who], x, y, z) < goal.leash
    return _from_point(them, x, y, z) < goal.leash or (
        may_linger and theirs.target == who and distance < _DEFENCE_RANGE
    )


@kernel
def set_target(world: World, brains: Brains, who: int, target: int) -> None:
    mind = brains.minds[who]
    if target != mind.target:
        mind.target, mind.attack, mind.rushing = target, NO_ATTACK, 0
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
    watched = mind.sight + 0.0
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
            if score > most and abs(wrap(bearing(me, them) - me.heading)) > mind.half_view:
                score -= 5.0
            wanted = hostile and score > most and _is_available(world, brains, who, other, distance, goal)
            if wanted and (hunting or _notices(world, brains, mesh, who, other)):
                best, most = other, score
    noticed = mind.nearest if mind.nearest != NOBODY and _notices(world, brains, mesh, who, mind.nearest) else best
    if noticed != NOBODY and mind.noticed == NOBODY and me.gang != LONE:
        report(brains, News.SPOTTED.value, who, noticed, 0)
        crew.alarm_at, crew.alarm_x, crew.alarm_y = world.tick, me.x, me.y
    mind.noticed = noticed
    if best != NOBODY and best != mind.target:
        _make_room(world, brains, best)
    set_target(world, brains, who, best)
