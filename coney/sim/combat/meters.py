"""Stamina, power and rage as time passes, and the flash that heals."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import is_hurt, is_paired, move_of, play, report, stored_gait
from coney.sim.limits import NOBODY
from coney.sim.maths import DT
from coney.sim.rules import Hold, Rules
from coney.sim.seen import State
from coney.sim.state import Happening, Human, Trait, World

_RAGE_SECONDS = 20  # that a character's rates of decay and drain are given for


@kernel
def _run_stamina(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    profile, gait = rules.power_classes[me.power_class], stored_gait(rules, me)
    if me.traits & Trait.TIRELESS.value:
        me.stamina = profile.stamina
    elif gait == 5 and (me.state == State.FREE.value or me.anim == Anim.JUMP.value):
        me.stamina = max(0.0, me.stamina - rules.tuning.move_sprint_drain * DT)
    elif not (is_paired(me) or me.air_ticks or gait == 5 or (gait == 4 and world.intents[who].sprint)):
        me.stamina = min(profile.stamina, me.stamina + profile.stamina_refill * DT)


@kernel
def run_meters(world: World, rules: Rules, who: int) -> None:
    me, tuning = world.humans[who], rules.tuning
    profile = rules.power_classes[me.power_class]
    _run_stamina(world, rules, who)

    most = profile.power * (profile.hurt_power_factor if is_hurt(rules, me) else 1.0)
    holding = me.state == State.LEADING.value and rules.habits[me.anim].starts_from != Hold.NONE.value
    mugging = Anim.MUG_START.value <= me.anim <= Anim.MUG_FAILED.value
    if me.raging or me.traits & Trait.TIRELESS.value:
        me.power = profile.power
    elif holding and not (mugging or Anim.CUFF_START.value <= me.anim <= Anim.CUFF_RISE.value):
        me.power = max(0.0, me.power - tuning.combat_hold_drain * DT)
    elif not is_paired(me):
        me.power = min(most, me.power + profile.power_refill * DT)

    if me.rage > 0 and (me.raging or world.tick >= me.rage_held_until):
        own = rules.characters[me.character]
        decay, drain = (
            own.rage_decay_percent * tuning.combat_rage_decay,
            own.rage_drain_percent * tuning.combat_rage_drain,
        )
        me.rage = max(0.0, me.rage - (drain if me.raging else decay) / 100 / _RAGE_SECONDS * own.rage * DT)
    if me.raging and me.rage <= 0:
        me.raging = 0
        report(world, Happening.RAGE_ENDED.value, who, NOBODY, 0, 0)


@kernel
def try_rage(world: World, rules: Rules, who: int) -> bool:
    me = world.humans[who]
    on_his_feet = me.state <= State.STUNNED.value and not (me.state == State.FOLLOWING.value and me.health <= 0)
    if me.raging or me.rage < rules.characters[me.character].rage or me.rage <= 0 or not on_his_feet:
        return False
    me.raging, me.partner, me.stun_until = 1, NOBODY, 0
    play(world, who, State.BUSY.value, Anim.RAGE.value)
    report(world, Happening.RAGE_STARTED.value, who, NOBODY, 0, 0)
    return True


@kernel
def use_flash(rules: Rules, me: Human) -> None:
    if me.flashes > 0:
        me.flashes -= 1
        me.health = min(me.max_health, me.health + int(me.max_health * rules.tuning.combat_heal_share))


@kernel
def try_heal(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    if me.flashes <= 0 or not 0 < me.health < me.max_health or me.air_ticks or me.anim == Anim.HEAL.value:
        return
    if me.state == State.FREE.value and move_of(rules, me.anim_set, Anim.HEAL.value).exists:
        play(world, who, State.BUSY.value, Anim.HEAL.value)
    else:
        use_flash(rules, me)
