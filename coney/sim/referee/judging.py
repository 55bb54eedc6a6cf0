"""The referee's stage of the step, once everyone has moved and acted."""

from coney.jit.kernels import entry, kernel
from coney.sim.anims import Anim
from coney.sim.body import move_of, play, pose_of, report, stand
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import DT, along, length
from coney.sim.mesh import Mesh
from coney.sim.referee.damage import NO_ANIM, deal, knock_out, settle_hit
from coney.sim.referee.pairs import bind_pair, is_led_by, release, run_pair, run_tandem
from coney.sim.referee.strikes import bowl_over, strike
from coney.sim.referee.things import FALL_LIMIT, hand_over, run_things
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Happening, Human, Trait, World

_PARTING_STEP = 0.04  # metres a tick between bodies that overlap
_UNMOVED = int(Trait.UNPUSHABLE | Trait.FROZEN | Trait.HIDDEN)


@kernel
def _shove(world: World, pusher: int, other: Human, x: float, y: float, overlaps: bool) -> None:
    """(x, y) is the unit vector to the other."""
    me, intent = world.humans[pusher], world.intents[pusher]
    step = _PARTING_STEP if overlaps else 0.0
    if me.state == State.FREE.value and other.state == State.FREE.value and (intent.speed > 0 or intent.stick > 0.12):
        vx, vy = along(intent.heading, max(length(me.vx, me.vy), 1.0))
        step += max(0.0, vx * x + vy * y) * DT / 2
    if not other.traits & _UNMOVED and other.state <= State.STUNNED.value and other.partner == NOBODY:
        other.push_x, other.push_y = other.push_x + x * step, other.push_y + y * step


@kernel
def _jostle(world: World, rules: Rules) -> None:
    touching = 2 * rules.tuning.move_body_radius + 0.03
    for first in range(world.human_end):
        me = world.humans[first]
        if not me.generation or me.state >= State.AIRBORNE.value or me.traits & Trait.HIDDEN.value:
            continue
        x, y = me.x, me.y
        for second in range(first + 1, world.human_end):
            other = world.humans[second]
            if abs(other.x - x) > touching or abs(other.y - y) > touching or abs(other.z - me.z) > 1.5:
                continue
            dx, dy = float(other.x - x), float(other.y - y)
            apart = length(dx, dy)
            standing = other.generation and other.state < State.AIRBORNE.value and not other.traits & Trait.HIDDEN.value
            if standing and apart < touching:
                dx, dy = (dx / apart, dy / apart) if apart > 1e-4 else along(float(second), 1.0)
                _shove(world, first, other, dx, dy, apart < 0.75 * touching)
                _shove(world, second, me, -dx, -dy, apart < 0.75 * touching)


@kernel
def _help_up(world: World, who: int) -> None:
    me = world.humans[who]
    friend = world.humans[me.partner]
    if (
        friend.generation
        and friend.state == State.OUT.value
        and me.flashes > 0
        and not friend.traits & Trait.UNREVIVABLE.value
    ):
        me.flashes, friend.health = me.flashes - 1, friend.max_health
        play(world, me.partner, State.RISING.value, Anim.RISE.value)
        report(world, Happening.REVIVED.value, me.partner, who, 0, 0)


@kernel
def _run_clip(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    """Whatever his clip does to others on this tick."""
    me = world.humans[who]
    move, ticks_in = move_of(rules, me.clip_set, me.anim), world.tick - me.anim_start
    if me.state == State.LEADING.value:
        if is_led_by(world, me.partner, who):
            run_pair(world, rules, mesh, who)
        return
    if me.state == State.FALLING.value or me.state == State.DYING.value:
        bowl_over(world, rules, who)
    elif me.state == State.ATTACKING.value and pose_of(rules, move, ticks_in).shape_count:
        strike(world, rules, mesh, who)
    elif ticks_in == move.handover and me.state != State.FOLLOWING.value:
        hand_over(world, rules, who)
    elif ticks_in == move.use and me.anim == Anim.HELP_UP.value and NOBODY < me.partner < MAX_HUMANS:
        _help_up(world, who)


@kernel
def _suffer(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, ledger, tuning = world.humans[who], world.ledgers[who], rules.tuning
    if me.impact > tuning.move_hurt_speed:
        share = (me.impact - tuning.move_hurt_speed) / max(tuning.move_death_speed - tuning.move_hurt_speed, 1e-3)
        deal(world, who, NOBODY, NO_ANIM, 1 + int(min(share, 1.0) * me.max_health), 0)
    alive = me.state < State.DYING.value
    if ledger.pending and alive:
        settle_hit(world, rules, who)
    ledger.pending = 0
    if me.state != State.LEADING.value:
        ledger.hold_strikes = 0
    lost = me.z < mesh.lowest - FALL_LIMIT and me.air_ticks != 0
    if lost:
        me.z, me.vx, me.vy, me.vz = mesh.lowest - FALL_LIMIT - 1, 0.0, 0.0, 0.0
    if lost and alive:
        report(world, Happening.LEFT_WORLD.value, who, NOBODY, 0, 0)
    if alive and (lost or me.health <= 0):
        knock_out(world, rules, who, lost)


@entry
def judge(world: World, rules: Rules, mesh: Mesh) -> None:
    for who in range(world.human_end):
        me = world.humans[who]
        if me.generation and me.state == State.LEADING.value:
            bind_pair(world, rules, mesh, who)
            # A follower who has just countered leads from this tick on.
            if me.partner != NOBODY and me.partner < who and world.humans[me.partner].state == State.LEADING.value:
                bind_pair(world, rules, mesh, me.partner)
        tandem = me.anim == Anim.TANDEM_BLOW.value or me.anim == Anim.TANDEM_LAST_BLOW.value
        if tandem and me.generation and me.anim_start == world.tick:
            run_tandem(world, rules, who)
    for who in range(world.human_end):
        if world.humans[who].generation and world.humans[who].state != State.FREE.value:
            _run_clip(world, rules, mesh, who)
    run_things(world, rules, mesh)
    for who in range(world.human_end):
        if world.humans[who].generation:
            _suffer(world, rules, mesh, who)
    for who in range(world.human_end):
        me = world.humans[who]
        if me.generation and me.state == State.LEADING.value and not is_led_by(world, me.partner, who):
            stand(world, who)
        elif me.generation and me.state == State.FOLLOWING.value:
            leader = world.humans[me.partner]
            if not leader.generation or leader.state != State.LEADING.value or leader.partner != who:
                release(world, rules, who)
    _jostle(world, rules)
