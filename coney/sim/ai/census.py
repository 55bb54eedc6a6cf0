"""The counting that each tick starts with: who is on whom, and what each gang's tactic has to report."""

from coney.assets.tables import BrainType, Grip
from coney.jit.kernels import kernel
from coney.sim.ai.guarding import see_it_coming
from coney.sim.ai.orders import lead_crew, read_pad
from coney.sim.ai.senses import apart, bearing, is_enemy, is_fit
from coney.sim.ai.state import NO_ATTACK, UNLEASHED, Aim, Brains, Code, Crew, News, report
from coney.sim.ai.walkers import Wish
from coney.sim.body import is_friend
from coney.sim.limits import LONE, MAX_GANGS, MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE, length, wrap
from coney.sim.seen import State
from coney.sim.state import Trait, World

_TACTIC_TICKS = 5
_SLIGHTS, _SLIGHT_TICKS, _MUTINY_TICKS = 4, 300, 600
_FIRST_LOOK_TICKS = 10  # a new tactic waits for its members to look around


@kernel
def _clear(world: World, brains: Brains) -> None:
    for gang in range(MAX_GANGS):
        crew = brains.crews[gang]
        crew.standing = crew.fit = crew.arrivals = crew.engaged = crew.seeing = 0
        crew.nearest = crew.nearest_to_chief = 1e9
        if crew.chief != NOBODY:
            chief = world.humans[crew.chief]
            if not is_fit(chief) or chief.gang != gang or chief.player == NOBODY:
                crew.chief = NOBODY
    for who in range(world.human_end):
        me, mind, walker = world.humans[who], brains.minds[who], brains.traffic.walkers[who]
        mind.attackers = mind.swinging = mind.slots_taken = mind.places = 0
        mind.farthest, mind.farthest_distance, mind.flanker, mind.armed = NOBODY, 0.0, NOBODY, NOBODY
        if walker.lifted:
            me.x, me.y, me.z, me.warps, walker.lifted = walker.x, walker.y, walker.z, me.warps + 1, 0
        walker.x, walker.y, walker.z, walker.heading = me.x, me.y, me.z, me.heading
        walker.speed, walker.fan = length(me.vx, me.vy), 0.0
        crossing = me.state == State.AIRBORNE or me.state == State.CLIMBING
        walker.wish = Wish.ABSENT if not is_fit(me) else Wish.CROSSING if crossing else Wish.STAND


@kernel
def _count_target(world: World, brains: Brains, who: int) -> None:
    me, mind = world.humans[who], brains.minds[who]
    foe, theirs = world.humans[mind.target], brains.minds[mind.target]
    attacking = me.state == State.ATTACKING or me.state == State.SEIZING
    distance = apart(me, foe)
    if me.player != NOBODY:
        if attacking and me.anim_start == world.tick - 1 and foe.player == NOBODY:
            see_it_coming(world, brains, mind.target, who)
        return
    crew = brains.crews[me.gang]
    if theirs.attackers == 0:
        theirs.first = who
    mind.rank, theirs.attackers = theirs.attackers, theirs.attackers + 1
    theirs.places = max(theirs.places, crew.places_down if foe.state == State.DOWN else crew.places)
    if me.held != NOBODY and me.state == State.FREE and world.tick >= mind.rest_until and distance < mind.far_range:
        grip = brains.grips[world.things[me.held - MAX_HUMANS].type]
        if grip != Grip.KNIFE and grip != Grip.SMALL:
            theirs.armed = who
    theirs.swinging += attacking or mind.attack != NO_ATTACK
    if distance > theirs.farthest_distance:
        theirs.farthest, theirs.farthest_distance = who, distance
    if distance < 1.5 and me.state < State.LEADING and abs(wrap(bearing(foe, me) - foe.heading)) > 50 * DEGREE:
        theirs.flanker = who
    if attacking:
        brains.crews[foe.gang].happened |= 1 << Code.ATTACKED


@kernel
def _take_offence(world: World, brains: Brains, who: int, chief: int) -> None:
    """A Warrior whom his chief keeps hitting turns on him for a while."""
    mind = brains.minds[who]
    if world.ledgers[who].last_hit_tick <= mind.slighted_at or brains.crews[world.humans[who].gang].locked:
        return
    if world.tick - mind.slights_since > _SLIGHT_TICKS:
        mind.slights_since, mind.slights = world.tick, 0
    mind.slighted_at, mind.slights = world.ledgers[who].last_hit_tick, mind.slights + 1
    if mind.slights >= _SLIGHTS and mind.depth == 0:
        goal = mind.goals[0]
        goal.aim, goal.entity, goal.generation = Aim.FIGHT, chief, world.humans[chief].generation
        goal.leash, goal.token, goal.until, mind.depth, mind.slights = UNLEASHED, 0, world.tick + _MUTINY_TICKS, 1, 0


@kernel
def _note_blow(world: World, brains: Brains, who: int) -> None:
    me, mind, attacker = world.humans[who], brains.minds[who], world.ledgers[who].last_attacker
    crew = brains.crews[me.gang]
    if attacker != NOBODY and attacker != who and not is_friend(me, world.humans[attacker].gang):
        mind.hit_at, mind.grudge = world.ledgers[who].last_hit_tick, attacker
        crew.happened |= 1 << Code.DAMAGED | 1 << Code.ATTACKED
        if me.state != State.BLOCKING and me.state != State.DUCKING:
            mind.guard_until = min(mind.guard_until, world.tick)
        if attacker != mind.target:
            mind.scan_at = world.tick
        if me.gang != LONE:
            crew.alarm_at, crew.alarm_x, crew.alarm_y = world.tick, me.x, me.y
    elif attacker == crew.chief != NOBODY and mind.type == BrainType.WARRIOR and me.player == NOBODY:
        _take_offence(world, brains, who, attacker)


@kernel
def _count_member(world: World, brains: Brains, who: int) -> None:
    me, mind = world.humans[who], brains.minds[who]
    crew = brains.crews[me.gang]
    crew.standing += me.traits & Trait.CUFFED == 0
    if me.player != NOBODY:
        if crew.chief == NOBODY:
            crew.chief = who
        return
    crew.fit += 1
    crew.arrivals += mind.arrived
    crew.engaged += mind.target != NOBODY
    if crew.chief != NOBODY:
        crew.nearest_to_chief = min(crew.nearest_to_chief, apart(me, world.humans[crew.chief]))
    if mind.nearest != NOBODY and is_fit(world.humans[mind.nearest]):
        crew.nearest = min(crew.nearest, apart(me, world.humans[mind.nearest]))
    if mind.noticed != NOBODY:
        crew.seeing |= 1 << Code.SAW_ENEMY | (world.humans[mind.noticed].player != NOBODY) << Code.SAW_PLAYER
    if mind.slot != NOBODY and mind.aim == Aim.FOLLOW:
        brains.minds[mind.leader].slots_taken |= 1 << mind.slot
        brains.minds[mind.leader].followers[mind.slot] = who


@kernel
def _has_enemies(world: World, gang: int) -> bool:
    member = NOBODY
    for who in range(world.human_end):
        if world.humans[who].gang == gang and is_fit(world.humans[who]):
            member = who
    for who in range(world.human_end if member != NOBODY else 0):
        if is_fit(world.humans[who]) and is_enemy(world.humans[member], world.humans[who]):
            return True
    return False


@kernel
def _review_tactic(world: World, brains: Brains, gang: int, crew: Crew) -> None:
    """Report each watched condition as it comes to hold."""
    holding = (
        crew.seeing | (crew.nearest <= crew.close) << Code.CLOSE | (crew.nearest <= crew.in_range) << Code.IN_RANGE
    )
    holding |= (crew.in_range < crew.nearest < 1e9) << Code.LEFT_RANGE | (2 * crew.arrivals > crew.fit) << Code.ARRIVED
    if crew.fit > 0 and crew.nearest == 1e9 and crew.watched & 1 << Code.NO_ENEMIES:
        holding |= (not _has_enemies(world, gang)) << Code.NO_ENEMIES
    if 0 <= crew.duty.entity < MAX_HUMANS:
        holding |= (not is_fit(world.humans[crew.duty.entity])) << Code.WARD_DEAD
    fresh = (holding & ~crew.holding | crew.happened) & crew.watched
    crew.holding, crew.happened = holding, 0
    for code in range(Code.MEMBER_DIED.value, 0, -1):
        if (fresh >> code) & 1:
            report(brains, News.TACTIC.value, gang, code, crew.duty.token)


@kernel
def take_census(world: World, brains: Brains) -> None:
    _clear(world, brains)
    for who in range(world.human_end):
        me, mind = world.humans[who], brains.minds[who]
        if me.generation == 0:
            continue
        if world.ledgers[who].last_hit_tick > mind.hit_at:
            _note_blow(world, brains, who)
        if me.state >= State.DYING and not mind.was_out:
            brains.crews[me.gang].happened |= 1 << Code.MEMBER_DIED
            mind.depth, mind.noticed, mind.attack = 0, NOBODY, NO_ATTACK
        mind.was_out = me.state >= State.DYING
        if State.SEIZING <= me.state <= State.FOLLOWING:
            mind.paired_at = world.tick
        else:
            mind.regripped = 0
        if me.player != NOBODY and not mind.off:
            mind.target = me.target if me.target < MAX_HUMANS else NOBODY
        elif mind.target != NOBODY:
            foe = world.humans[mind.target]
            if mind.was_out or not is_fit(foe) or foe.generation != mind.target_generation:
                mind.target, mind.attack, mind.scan_at = NOBODY, NO_ATTACK, world.tick
        if is_fit(me) and mind.target != NOBODY:
            _count_target(world, brains, who)
        if is_fit(me) and me.gang != LONE:
            _count_member(world, brains, who)
    for who in range(world.human_end):
        if world.humans[who].player != NOBODY and world.humans[who].gang != LONE and is_fit(world.humans[who]):
            read_pad(world, brains, who)
    for gang in range(MAX_GANGS):
        crew = brains.crews[gang]
        if crew.chief != NOBODY:
            lead_crew(world, brains, gang)
        if crew.has_tactic and crew.duty.aim == Aim.HUNT:
            crew.strength = max(crew.strength, crew.standing)
            crew.routed = crew.may_flee and (crew.routed or 0 < 2 * crew.standing <= crew.strength)
        if (
            crew.has_tactic
            and (world.tick + gang) % _TACTIC_TICKS == 0
            and world.tick >= crew.since + _FIRST_LOOK_TICKS
        ):
            _review_tactic(world, brains, gang, crew)
