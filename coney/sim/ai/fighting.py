"""One brain against one target: running in, taking turns, holding the ring, and what he does in a pair."""

from coney.assets.tables import ATTACK_KINDS, BrainType, Grip
from coney.assets.timing import TICK_HZ
from coney.jit.kernels import kernel
from coney.sim.ai.attacks import (
    CHAINS,
    DELAY_MS,
    HELD,
    HOLDING,
    LASTS,
    MOUNTED,
    MOUNTING,
    ON_THE_FLOORED,
    POWERED,
    PRESSES,
    REACH,
    REGRIPS,
    RUNNING,
    SHOVES,
    Attack,
)
from coney.sim.ai.footing import NOWHERE, Ending, walk
from coney.sim.ai.guarding import keep_guard
from coney.sim.ai.senses import anchor_of, apart, bearing, can_chase, has_post, is_fit, is_hurt, off_facing
from coney.sim.ai.state import NO_ATTACK, Brains, Goal, Mind, chance
from coney.sim.ai.walkers import JOG, RUN, Wish
from coney.sim.anims import Anim
from coney.sim.body import is_friend
from coney.sim.inputs import Command
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, PI, along, draw, heading_of, length, wrap
from coney.sim.mesh import Mesh
from coney.sim.seen import State
from coney.sim.state import NOT_FOR_CUFFS, Human, Trait, World

STANCE_PACE = 1.92
_CLOSING_PACE = 3.4
_PAIR_GAP_TICKS = 210  # without it a brawl is nearly half wrestling
_CLOSING_TICKS = 75
_WAITING_RANGE = 6.0
_SWING_TICKS = 10  # he lets a player's swing go by before he steps in
_WHIM_TICKS = 40
_TAUNT_ODDS = 0.12
_STRUGGLE_TICKS = 12
_HOLD_BACK_TICKS = 90  # or a man with a bat could stand unharmed for ever
_FAN = 9 * DEGREE
_FAN_UNTIL = 4.5  # from his target; nearer, he needs a straight run to attack from
_CORNERED = 2.5  # this near, he fights even one whom he may not chase


@kernel
def _is_in_a_hold(human: Human) -> bool:
    """On either side of a standing hold, between its moves."""
    return Anim.FRONT_HOLD <= human.anim <= Anim.REAR_DRAG + 1


@kernel
def _weight(world: World, brains: Brains, who: int, kind: int, armed: bool) -> float:
    mind = brains.minds[who]
    weight = float(mind.weights[kind])
    if mind.attackers > 1 and (kind == Attack.SNAP or kind == Attack.THROW or kind == Attack.GET_OFF):
        weight *= 1 + mind.attackers / 4
    elif mind.attackers > 1 and (kind == Attack.MOUNT or kind == Attack.TACKLE or kind == Attack.HOLD_STRIKE):
        weight *= max(0.0, 1 - mind.attackers / 4)
    elif kind == Attack.GRAB and mind.target != NOBODY and brains.minds[mind.target].attackers > 1:
        weight *= 1 + brains.minds[mind.target].attackers / 4
    return weight + mind.armed_bonus if armed and kind <= Attack.LAST_CHAIN and weight > 0 else weight


@kernel
def _draw_attack(world: World, brains: Brains, who: int, usable: int) -> int:
    """Each usable kind in turn replaces the choice by its share of the weight so far."""
    armed = world.humans[who].held != NOBODY
    chosen, total, roll = NO_ATTACK, 0.0, chance(world, who, 0)
    for kind in range(ATTACK_KINDS):
        weight = _weight(world, brains, who, kind, armed) if (usable >> kind) & 1 else 0.0
        if weight > 0:
            total += weight
            share = weight / total
            chosen, roll = (kind, roll / share) if roll < share else (chosen, (roll - share) / (1 - share))
    return chosen


@kernel
def _press(world: World, brains: Brains, who: int, kind: int) -> None:
    mind = brains.minds[who]
    world.intents[who].command = PRESSES[kind] & 0xFF
    mind.attack, mind.presses, mind.pressed_in = NO_ATTACK, PRESSES[kind] >> 8, world.humans[who].anim_start
    rest = DELAY_MS[kind] * mind.cooldown_factor * TICK_HZ / 1000 * (0.75 + 0.5 * chance(world, who, 1))
    if mind.type == BrainType.WARRIOR or (mind.target != NOBODY and brains.minds[mind.target].target == who):
        rest /= 2
    if mind.target != NOBODY and world.humans[mind.target].player != NOBODY:
        rest *= brains.rest_factor
    mind.cooldown = max(int(rest), _STRUGGLE_TICKS)
    mind.rest_until, mind.held_back = world.tick + mind.cooldown, 0


@kernel
def _throw_heading(mesh: Mesh, me: Human, fallback: float) -> tuple[float, bool]:
    """The way to the nearest drop or wall, and whether there is one in range of a throw."""
    best, least = fallback, 6.0
    for side in range(8):
        heading = me.heading + side * PI / 4
        dx, dy = along(heading, 5.0)
        ending, walked, _ = walk(mesh, me.x, me.y, me.z, dx, dy, False)
        worth = walked - 5 if ending == Ending.EDGE else walked
        if worth < least and (ending == Ending.EDGE or (ending == Ending.WALL and walked < 1.5)):
            best, least = heading, worth
    return best, least < 6.0


@kernel
def _grapple(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal, usable: int) -> None:
    me, mind, intent = world.humans[who], brains.minds[who], world.intents[who]
    if world.tick < mind.rest_until:
        return
    if me.state == State.FOLLOWING and is_hurt(world, who):
        return
    heading, hazard = me.heading + PI / 2 * int(4 * chance(world, who, 2)), False
    if usable == HOLDING:
        if has_post(goal):  # off the hill, or out of the ring
            x, y, _ = anchor_of(world, mind, goal)
            heading = heading_of(me.x - x, me.y - y)
        heading, hazard = _throw_heading(mesh, me, heading)
        usable = usable if hazard else usable & ~(1 << Attack.WALL_THROW)
    elif usable == MOUNTING:
        if mind.type == BrainType.POLICE:  # who never run out
            me.cuffs = max(me.cuffs, 1)
        if me.cuffs == 0 or world.humans[me.partner].traits & NOT_FOR_CUFFS:
            usable &= ~(1 << Attack.CUFF)
    kind = _draw_attack(world, brains, who, usable & ~REGRIPS if mind.regripped else usable)
    if kind != NO_ATTACK:
        _press(world, brains, who, kind)
        mind.regripped |= (REGRIPS >> kind) & 1
        if kind == Attack.THROW or kind == Attack.WALL_THROW:
            intent.heading, intent.stick = heading, 1.0


@kernel
def carry_on(world: World, brains: Brains, mesh: Mesh, who: int, goal: Goal) -> None:
    """What he does while a clip has him: the rest of a chain, a move in a pair, or a try at getting up."""
    me, mind, intent = world.humans[who], brains.minds[who], world.intents[who]
    mind.attack, mind.rushing = NO_ATTACK, 0
    if me.state == State.LEADING and (_is_in_a_hold(me) or me.anim == Anim.MOUNT):
        _grapple(world, brains, mesh, who, goal, HOLDING if _is_in_a_hold(me) else MOUNTING)
    elif me.state == State.FOLLOWING and (_is_in_a_hold(me) or me.anim == Anim.MOUNTED):
        _grapple(world, brains, mesh, who, goal, HELD if _is_in_a_hold(me) else MOUNTED)
    elif me.state == State.BLOCKING or me.state == State.DUCKING or me.state == State.REELING:
        mind.presses = 0
        keep_guard(world, brains, who)
    elif me.state == State.ATTACKING or me.state == State.SEIZING or me.state == State.LEADING:
        mind.rest_until = world.tick + mind.cooldown
        if me.state == State.LEADING:  # a hold drains power, so he is quick; but a player gets time to struggle
            gap = 20 if world.humans[me.partner].player != NOBODY else _STRUGGLE_TICKS // 2
            mind.rest_until = min(mind.rest_until, world.tick + gap)
        if mind.presses and me.anim_start != mind.pressed_in:
            intent.command = mind.presses & 0xFF
            if me.state != State.LEADING:  # in a pair an early press is lost, so he keeps pressing
                mind.presses, mind.pressed_in = mind.presses >> 8, me.anim_start
    else:
        mind.presses = 0
        if me.state == State.DOWN and mind.attackers > 0 and world.tick == mind.hit_at + 57:
            intent.command = Command.SQUARE
        elif me.state == State.FOLLOWING:
            mind.rest_until = world.tick + _STRUGGLE_TICKS


@kernel
def _patience_with(brains: Brains, foe: Human) -> float:
    """An easy game leaves a player longer gaps."""
    return max(1.0, brains.rest_factor) if foe.player != NOBODY else 1.0


@kernel
def _usable_on(world: World, brains: Brains, who: int, grip: int) -> int:
    """The kinds that can be used on his target as he is now."""
    me, mind = world.humans[who], brains.minds[who]
    foe, paired_at = world.humans[mind.target], max(mind.paired_at, brains.minds[mind.target].paired_at)
    gap = _PAIR_GAP_TICKS * _patience_with(brains, foe)
    # One who has been told to grapple above all does so as often as he can.
    fresh = world.tick - paired_at > gap or mind.weights[Attack.GRAB.value] > 200
    seizes = fresh and me.power >= 0.2 * mind.full_power and not (foe.traits & Trait.UNGRABBABLE or foe.raging)
    if foe.player != NOBODY and foe.state == State.ATTACKING and brains.block_factor >= 1:
        seizes = False  # his next press would counter it
    if foe.state == State.DOWN:
        return ON_THE_FLOORED if seizes and me.held == NOBODY else ON_THE_FLOORED & ~(1 << Attack.MOUNT)
    if foe.state == State.LEADING or foe.state == State.FOLLOWING:
        return CHAINS if _is_in_a_hold(foe) or foe.anim == Anim.MOUNT else 0
    if foe.state >= State.AIRBORNE or (foe.anim == Anim.DIVE and foe.state == State.ATTACKING):
        return 0
    if me.held != NOBODY:
        return 1 << Attack.HURL if grip >= Grip.TWO_HANDED else CHAINS | 1 << Attack.HURL
    usable = CHAINS | SHOVES | (1 << Attack.SNAP if mind.flanker != NOBODY and mind.flanker != mind.target else 0)
    return usable | POWERED if seizes else usable


@kernel
def _places_on(brains: Brains, foe: Human, theirs: Mind) -> int:
    places = max(1, theirs.places)
    if foe.player != NOBODY:
        return max(1, places + brains.extra_places)
    return 1 if theirs.type == BrainType.WARRIOR and foe.state != State.DOWN else places


@kernel
def _holds_back(world: World, brains: Brains, who: int) -> bool:
    """Unarmed, he lets a mate with a heavy weapon go first, and is slow to walk up to an armed man's face."""
    me, mind = world.humans[who], brains.minds[who]
    foe, mate = world.humans[mind.target], brains.minds[mind.target].armed
    if me.held != NOBODY or mind.held_back >= _HOLD_BACK_TICKS:
        return False
    faced = foe.held != NOBODY and foe.state == State.FREE and off_facing(foe, me) < PI / 2
    return (faced and mind.type != BrainType.WARRIOR) or (mate != NOBODY and is_friend(me, world.humans[mate].gang))


@kernel
def _has_mate_in_line(world: World, who: int, foe: Human) -> bool:
    me = world.humans[who]
    for other in range(world.human_end):
        mate = world.humans[other]
        between = other != who and is_friend(me, mate.gang) and is_fit(mate) and apart(me, mate) < apart(me, foe)
        if between and abs(wrap(bearing(me, mate) - bearing(me, foe))) < 20 * DEGREE:
            return True
    return False


@kernel
def _fan(world: World, brains: Brains, who: int, foe: Human) -> float:
    """How far off the straight line he runs: away from the first runner, or from his heels to each side in turn."""
    me, mind = world.humans[who], brains.minds[who]
    aside = wrap(bearing(foe, world.humans[brains.minds[mind.target].first]) - bearing(foe, me))
    leftward = aside > 0 if abs(aside) > DEGREE else mind.rank & 1 == 1
    return _FAN * min(mind.rank, 3) * (1 if leftward else -1)


@kernel
def _run_in(world: World, brains: Brains, who: int, foe: Human, distance: float, usable: int) -> None:
    me, mind, intent = world.humans[who], brains.minds[who], world.intents[who]
    walker = brains.traffic.walkers[who]
    walker.wish, walker.pace = Wish.TRAVEL, RUN
    if mind.rank > 0 and distance > _FAN_UNTIL:
        walker.fan = _fan(world, brains, who, foe)
    busy = brains.minds[mind.target].swinging > 0 or usable & CHAINS == 0 or world.tick < mind.rest_until
    fleeing = foe.state == State.FREE and (foe.x - me.x) * foe.vx + (foe.y - me.y) * foe.vy > 3.5 * distance
    if distance > mind.far_range + 0.5 or fleeing:
        mind.rushing = 1
    elif not walker.straight or (busy and distance < 4.5) or distance < 1.4:
        mind.rushing = 0
    aimed = off_facing(me, foe) < 15 * DEGREE
    if walker.straight and not busy and aimed and distance < (1.8 if fleeing else 2.8) and walker.speed > 6.4:
        kind = _draw_attack(world, brains, who, RUNNING if me.held == NOBODY and usable & POWERED else 1)
        if kind != NO_ATTACK:
            _press(world, brains, who, kind)
            intent.stick = 1.0


@kernel
def _is_coming_over(world: World, brains: Brains, who: int) -> bool:
    """Whether to wait for his target. Two who climbed the same fence at once would swap sides for ever."""
    target = brains.minds[who].target
    foe, walker = world.humans[target], brains.traffic.walkers[target]
    on_his_way = brains.minds[target].target != NOBODY and walker.step != NOWHERE and not walker.lost
    return foe.state == State.CLIMBING or (foe.state == State.FREE and target < who and on_his_way)


@kernel
def hold_ring(world: World, brains: Brains, who: int, foe: Human, near: float, far: float) -> None:
    """Keep between two distances of him, circling now and then."""
    me, intent = world.humans[who], world.intents[who]
    distance, toward = apart(me, foe), bearing(me, foe)
    whim = draw(world.seed, who, (world.tick + 7 * who) // _WHIM_TICKS, 1006)
    circling = 0.0 if whim < 0.4 else 1.0 if whim < 0.7 else -1.0
    intent.lock, intent.face, intent.heading = 1, 1, toward
    brains.traffic.walkers[who].wish = Wish.SPAR
    # Once he has begun to circle he holds the middle of the ring, so that he does not dither at its edges.
    inward = (distance - (near + far) / 2) / (far - near) * 2
    if (
        whim < _TAUNT_ODDS
        and (distance > 2.75 or foe.state >= State.DOWN)
        and (world.tick + 7 * who) % _WHIM_TICKS == 8
    ):
        intent.command = Command.JEER
    elif circling != 0 or abs(inward) > 1:
        intent.heading += circling * PI / 2 * (1 - min(max(inward, -1.0), 1.0)) if circling else PI * (inward < 0)
        intent.speed = STANCE_PACE


@kernel
def fight(world: World, brains: Brains, who: int, grip: int, forced: int) -> bool:
    """A tick against his target, with the kind `forced` unless that is NO_ATTACK. True if he pressed."""
    me, mind, intent = world.humans[who], brains.minds[who], world.intents[who]
    foe, theirs, walker = world.humans[mind.target], brains.minds[mind.target], brains.traffic.walkers[who]
    walker.goal_x, walker.goal_y, walker.goal_z, walker.quarry = foe.x, foe.y, foe.z, mind.target
    distance, usable = apart(me, foe), _usable_on(world, brains, who, grip)
    if foe.state == State.FOLLOWING and brains.minds[foe.partner].type == BrainType.POLICE != mind.type:
        mind.attack = NO_ATTACK
        hold_ring(world, brains, who, foe, 15.0, 16.0)
        return False
    throws = usable == 1 << Attack.HURL or mind.attack == Attack.HURL
    if throws and forced == NO_ATTACK and _has_mate_in_line(world, who, foe):
        usable = 0
    hurling = (usable == 1 << Attack.HURL or forced == Attack.HURL) and distance < REACH[Attack.HURL]
    running = mind.rushing or distance > mind.far_range + 0.5 or length(foe.vx, foe.vy) * (foe.state == State.FREE) > 4
    stays = forced == NO_ATTACK and not can_chase(me, theirs) and not hurling and distance > _CORNERED
    if stays or (not walker.straight and distance < _WAITING_RANGE and _is_coming_over(world, brains, who)):
        mind.attack = NO_ATTACK
        intent.face, intent.heading, walker.wish = 1, bearing(me, foe), Wish.SPAR
        return False
    if not (walker.straight or (hurling and not can_chase(me, theirs))) or (running and not hurling and distance > 1.4):
        _run_in(world, brains, who, foe, distance, usable if forced == NO_ATTACK else 0)
        return False
    mind.rushing = 0
    keep_guard(world, brains, who)
    places = _places_on(brains, foe, theirs)
    ready_at, holds_back = max(mind.rest_until, mind.guard_until, theirs.open_at), _holds_back(world, brains, who)
    if forced != NO_ATTACK or hurling:
        mind.attack = NO_ATTACK if usable == 0 else Attack.HURL.value if hurling else forced
    elif mind.attack != NO_ATTACK and (world.tick > mind.attack_until or (usable >> mind.attack) & 1 == 0):
        mind.attack = NO_ATTACK
    elif mind.attack == NO_ATTACK and world.tick >= ready_at and theirs.swinging < places:
        mind.held_back += holds_back
        mind.attack = NO_ATTACK if holds_back else _draw_attack(world, brains, who, usable)
        mind.attack_until = world.tick + _CLOSING_TICKS
        theirs.swinging += mind.attack != NO_ATTACK
    if mind.attack == NO_ATTACK:
        duel = (theirs.target == who or theirs.attackers <= places) and not holds_back
        hold_ring(world, brains, who, foe, 1.2 if duel else 4.0, 2.2 if duel else 4.75)
        return False
    kind, toward = mind.attack, bearing(me, foe)
    intent.lock, intent.face, intent.heading, walker.wish = 1, 1, toward, Wish.SPAR
    if distance > REACH[kind] + (0.3 if grip == Grip.BAT else 0.0):
        swung_at = foe.player != NOBODY and foe.state == State.ATTACKING and foe.target == who
        wary = swung_at and brains.block_factor >= 1 and world.tick - foe.anim_start < _SWING_TICKS
        intent.speed = 0.0 if wary else _CLOSING_PACE
        if distance > 2.8:
            intent.lock, walker.wish, walker.pace = 0, Wish.TRAVEL, JOG
    elif abs(wrap(toward - me.heading)) < 40 * DEGREE:
        theirs.open_at = max(theirs.open_at, world.tick) + int(LASTS[kind] * _patience_with(brains, foe) / places)
        _press(world, brains, who, kind)
        if kind == Attack.SNAP:
            intent.heading, intent.stick = bearing(me, world.humans[mind.flanker]), 1.0
        elif kind == Attack.HURL and grip >= Grip.TWO_HANDED:
            intent.command = Command.SQUARE
        return True
    return False
