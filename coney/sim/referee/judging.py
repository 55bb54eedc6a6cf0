"""The referee's stage of the step, once everyone has moved and acted."""

from coney.jit.kernels import entry, kernel
from coney.sim.anims import Anim
from coney.sim.body import crashes, move_of, play, pose_of, report, stand
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.mesh import Mesh
from coney.sim.referee.damage import NO_ANIM, deal, knock_out, settle_hit
from coney.sim.referee.jostling import jostle
from coney.sim.referee.pairs import bind_pair, is_led_by, release, run_pair, run_tandem
from coney.sim.referee.strikes import bowl_over, crash, ram, strike
from coney.sim.referee.things import FALL_LIMIT, hand_over, run_things
from coney.sim.rules import Hold, Rules
from coney.sim.seen import State
from coney.sim.state import Happening, Trait, World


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
    if crashes(me):
        crash(world, rules, who)
    if me.state == State.FALLING.value or me.state == State.DYING.value:
        bowl_over(world, rules, who)
    elif me.state == State.ATTACKING.value and pose_of(rules, move, ticks_in).shape_count:
        strike(world, rules, mesh, who)
    elif ticks_in == move.handover and me.state != State.FOLLOWING.value:
        hand_over(world, rules, who)
    elif ticks_in == move.use and me.anim == Anim.HELP_UP.value and NOBODY < me.partner < MAX_HUMANS:
        _help_up(world, who)
    elif ticks_in == 0 and me.anim == Anim.UNCUFF_END.value and NOBODY < me.partner < MAX_HUMANS:
        report(world, Happening.UNCUFFED.value, me.partner, who, 0, 0)


@kernel
def _suffer(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, ledger, tuning = world.humans[who], world.ledgers[who], rules.tuning
    if me.impact > tuning.move_hurt_speed:
        share = (me.impact - tuning.move_hurt_speed) / max(tuning.move_death_speed - tuning.move_hurt_speed, 1e-3)
        least = int(rules.power_classes[me.power_class].least_fall_damage)
        deal(world, who, NOBODY, NO_ANIM, max(least, 1 + int(min(share, 1.0) * me.max_health)), 0)
    alive = me.state < State.DYING.value
    if ledger.pending and alive:
        settle_hit(world, rules, who)
    ledger.pending = 0
    habit = rules.habits[me.anim]
    if me.state != State.LEADING.value or (habit.starts_from != Hold.FRONT.value and habit.ends_in != Hold.NONE.value):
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
        if me.anim_start == world.tick and me.generation and rules.habits[me.anim].tandem:
            run_tandem(world, rules, who)
    for who in range(world.human_end):
        if world.humans[who].generation and world.humans[who].state != State.FREE.value:
            _run_clip(world, rules, mesh, who)
        elif world.humans[who].traits & Trait.WHEELCHAIR.value:
            ram(world, who)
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
    jostle(world, rules)
