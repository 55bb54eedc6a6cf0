"""Binds a follower to his leader, carries him along, hears his struggles, and lets him go."""

from coney.assets.tables import BrainType
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import full_power, has_pad, is_hurt, move_of, play, report, stand, stun_ticks, traits_of
from coney.sim.collision import MISS, is_clear, sweep_sphere
from coney.sim.combat.guard import begin_counter
from coney.sim.combat.holds import ESCAPES, HOLD_LOOPS, end_race, lead, miss
from coney.sim.combat.races import RACING, has_won
from coney.sim.following import place_follower
from coney.sim.habits import AT_END
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import draw, heading_of, length, wrap
from coney.sim.mesh import Mesh
from coney.sim.referee.damage import Upset, deal, lay_down, loosen_grip, move_damage
from coney.sim.referee.things import use_held
from coney.sim.rules import NEVER, Hold, Rules
from coney.sim.seen import State
from coney.sim.state import NOT_FOR_CUFFS, Happening, Human, Trait, World

_SETTLING_TICKS = 4  # a follower takes this long to reach his place
_SLIM_RADIUS = 0.15  # of a follower against walls
_TORN_APART = 0.9  # a wall that keeps him this far from his place ends the pair
_FURTHEST = 4.5  # a leader who lags saw him nearer than he is
# By Hold.
_STRUGGLES = (0, 96, 108, 250)
_BLOWS = (0, 104, 116, 250)
_REVERSALS = (0, 90, 92, 242)
_DRAW_ROLL = 6


@kernel
def is_led_by(world: World, who: int, leader: int) -> bool:
    me = world.humans[who]
    return me.generation != 0 and me.state == State.FOLLOWING.value and me.partner == leader


@kernel
def _can_bind(world: World, rules: Rules, mesh: Mesh, leader: Human) -> bool:
    other = world.humans[leader.partner]
    counters = leader.anim == Anim.GRAB_COUNTER.value or leader.anim == Anim.TACKLE_COUNTER.value
    if world.tick != leader.anim_start or rules.habits[leader.anim].starts_from != Hold.NONE.value:
        return False
    if not other.generation or other.air_ticks or traits_of(other) & (Trait.UNGRABBABLE.value | Trait.HIDDEN.value):
        return False
    taken = other.state == State.FOLLOWING.value or (other.state == State.LEADING.value and not counters)
    fallen = other.state > State.DOWN.value or other.state == State.CLIMBING.value
    if taken or fallen or length(other.x - leader.x, other.y - leader.y) > _FURTHEST or abs(other.z - leader.z) > 0.6:
        return False
    return is_clear(mesh, leader.x, leader.y, leader.z + 0.6, other.x, other.y, other.z + 0.6, 0)


@kernel
def _wins_roll(world: World, rules: Rules, who: int, leader: Human) -> bool:
    threshold = full_power(rules, leader) * (0.5 if is_hurt(rules, leader) else 0.25)
    return not leader.raging and draw(world.seed, who, world.tick, _DRAW_ROLL) * int(leader.power / threshold) < 1


@kernel
def _struggle(world: World, rules: Rules, who: int, leader: int) -> None:
    me, other, command = world.humans[who], world.humans[leader], world.intents[who].command
    hold, idle = rules.habits[other.anim].starts_from, move_of(rules, other.clip_set, other.anim).loops != 0
    strikes = command == Command.SQUARE.value or command == Command.CROSS.value
    if hold == Hold.NONE.value:
        # He is judged by what he saw: on his screen the intro may not have ended yet.
        tackled = other.anim == Anim.TACKLE_FRONT.value or other.anim == Anim.TACKLE_REAR.value
        grabbed = other.anim == Anim.GRAB_FRONT.value or other.anim == Anim.GRAB_REAR.value
        in_time = has_pad(me) and world.intents[who].view_tick < other.anim_start and not other.raging
        if (tackled or grabbed) and in_time and (strikes or command == Command.COUNTER.value):
            begin_counter(world, rules, who, leader, tackled, heading_of(other.x - me.x, other.y - me.y) - me.heading)
        return
    divisor = rules.power_classes[me.power_class].grab_divisor
    if command == Command.SQUARE.value or (strikes and hold == Hold.MOUNT.value):
        if not other.raging and not is_hurt(rules, me) and me.power > full_power(rules, me) / 6:
            other.power = max(0.0, other.power - full_power(rules, other) / max(divisor, 1.0) - 1e-3)
        if idle and other.power > 0:
            lead(world, rules, leader, _STRUGGLES[hold], 0.0)
    elif idle and strikes:
        lead(world, rules, leader, _BLOWS[hold], 0.0)
    elif idle and command in (Command.GRAB.value, Command.COUNTER.value) and _wins_roll(world, rules, who, other):
        lead(world, rules, leader, ESCAPES[hold] if command == Command.GRAB.value else _REVERSALS[hold], 0.0)


@kernel
def _deal_pair_damage(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    move, habit, ticks_in = move_of(rules, me.clip_set, me.anim), rules.habits[me.anim], world.tick - me.anim_start
    due = move.use if move.use != NEVER else move.ticks - 1 if habit.damage_tick == AT_END else habit.damage_tick
    if ticks_in != due or move.loops:
        return
    victim, attacker = (who, int(me.partner)) if habit.hurts_leader else (int(me.partner), who)
    damage = move_damage(rules, world.humans[attacker], me.clip_set, me.anim)
    stabs = Anim.STAB_REAR.value <= me.anim <= Anim.JAG_MOUNTED.value
    if stabs:
        damage = int(move.damage * rules.power_classes[me.power_class].weapon_factor)
    if damage and deal(world, victim, attacker, me.anim, damage, move.hit_code):
        world.ledgers[victim].armed = stabs
    if move.use != NEVER and me.held != NOBODY:
        use_held(world, rules, who)
    if me.anim == Anim.CUFF_RISE.value:
        me.cuffs = max(me.cuffs - 1, 0)
        report(world, Happening.CUFFED.value, victim, who, 0, 0)
    if me.anim == Anim.MUG_DONE.value and not world.humans[victim].traits & Trait.UNMUGGABLE.value:
        other = world.humans[victim]
        dollars = other.money * 3 // 2 if rules.characters[other.character].brain == BrainType.DEALER else other.money
        report(world, Happening.MUGGED.value, victim, who, dollars, 0)
        me.money, other.money = me.money + dollars, 0


@kernel
def _carry(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me = world.humans[who]
    other, habit, ticks_in = world.humans[me.partner], rules.habits[me.anim], world.tick - me.anim_start
    x, y, z, heading, anim = place_follower(rules, mesh, me, world.tick)
    share = 1 / max(1, _SETTLING_TICKS - ticks_in) if habit.starts_from == Hold.NONE.value else 1.0
    dx, dy = (x - other.x) * share, (y - other.y) * share
    made, wall = sweep_sphere(mesh, other.x, other.y, z + 0.6, dx, dy, 0.0, _SLIM_RADIUS, 0)
    other.x, other.y, other.z = other.x + dx * made, other.y + dy * made, z
    if wall != MISS and length(dx, dy) * (1 - made) > _TORN_APART:
        stand(world, who)
        return
    other.heading = wrap(other.heading + wrap(heading - other.heading) * share)
    if other.anim != anim or other.anim_start != me.anim_start:
        report(world, Happening.ANIM_STARTED.value, me.partner, NOBODY, anim, 0)
    other.anim, other.anim_start, other.clip_set = anim, me.anim_start, me.clip_set
    late = 2 * ticks_in >= move_of(rules, me.clip_set, me.anim).ticks
    world.ledgers[me.partner].lying = (habit.ends_in if late else habit.starts_from) == Hold.MOUNT.value


@kernel
def bind_pair(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    """For a leader: take hold of his partner if that is new, hear him, or give up."""
    me = world.humans[who]
    if NOBODY < me.partner < MAX_HUMANS and is_led_by(world, me.partner, who):
        other = world.humans[me.partner]
        if me.anim in (Anim.CUFF_START.value, Anim.CUFF_STRUGGLE.value) and other.traits & NOT_FOR_CUFFS:
            lead(world, rules, who, Anim.MOUNT.value, 0.0)
        elif me.anim in RACING:
            if other.race and has_pad(other) and has_won(other):
                end_race(world, rules, who, False)
        elif world.intents[me.partner].command:
            _struggle(world, rules, me.partner, who)
    elif NOBODY < me.partner < MAX_HUMANS and _can_bind(world, rules, mesh, me):
        other = world.humans[me.partner]
        other.state, other.partner, other.slide_until, other.stun_until = State.FOLLOWING.value, who, 0, 0
        other.vx = other.vy = other.push_x = other.push_y = 0.0
        loosen_grip(world, rules, other, Upset.SEIZED.value)
        report(world, Happening.SEIZED.value, me.partner, who, me.anim, 0)
    elif world.tick == me.anim_start:
        miss(world, who, False)
    else:
        stand(world, who)


@kernel
def run_pair(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    """For a leader whose partner follows him."""
    me = world.humans[who]
    follower, habit = int(me.partner), rules.habits[me.anim]
    _carry(world, rules, mesh, who)
    if me.state != State.LEADING.value:
        return
    _deal_pair_damage(world, rules, who)
    if habit.swaps and world.tick - me.anim_start >= move_of(rules, me.clip_set, me.anim).ticks - 1:
        play(world, follower, State.LEADING.value, HOLD_LOOPS[habit.ends_in])
        me.state = State.FOLLOWING.value
        _carry(world, rules, mesh, follower)


@kernel
def release(world: World, rules: Rules, who: int) -> None:
    """For a follower whom nobody leads any more."""
    me = world.humans[who]
    stunned = me.anim == Anim.GRAB_COUNTER.value + 1
    if move_of(rules, me.clip_set, me.anim).knockdown != NEVER:
        me.state = State.FALLING.value
        lay_down(world, rules, me)
    elif world.ledgers[who].lying:
        play(world, who, State.DOWN.value, Anim.LYING.value)
        lay_down(world, rules, me)
    elif stunned and not traits_of(me) & Trait.UNSTUNNABLE.value:
        me.partner, me.stun_until = NOBODY, world.tick + stun_ticks(rules, me)
        play(world, who, State.STUNNED.value, Anim.STUN_START.value)
    else:
        stand(world, who)


@kernel
def run_tandem(world: World, rules: Rules, who: int) -> None:
    """For the third man, as each of his two clips begins: the pair plays its part."""
    me = world.humans[who]
    victim = world.humans[max(me.partner, 0)]
    holds = me.partner != NOBODY and victim.generation != 0 and victim.state == State.FOLLOWING.value
    if not holds or rules.habits[world.humans[victim.partner].anim].ends_in != Hold.REAR.value:
        stand(world, who)
        return
    lead(world, rules, victim.partner, me.anim - 2, 0.0)
    if not rules.habits[me.anim].then:
        blow = me.anim - 3
        deal(world, me.partner, who, blow, move_of(rules, me.anim_set, blow).damage, 0x26)
