"""What a hit does: blocks, damage, reactions and knock-outs."""

import math
from enum import IntEnum

from coney.assets.tables import BrainType, Grip
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import (
    down_ticks,
    has_pad,
    is_bulky,
    is_flat,
    is_friend,
    is_hurt,
    is_paired,
    move_of,
    play,
    report,
    stun_ticks,
    traits_of,
)
from coney.sim.combat.guard import blocked_anim
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import draw, heading_of, quadrant
from coney.sim.referee.rage import award_rage
from coney.sim.rules import NEVER, Rules
from coney.sim.seen import BLOW_COUNTS, BLOW_KINDS, Blow, State
from coney.sim.state import Happening, Human, Ledger, Trait, World

NO_ANIM = -1  # of harm that no move did: nothing blocks it, and nobody reacts
_DYING_VARIANT = 20
_DRAW_DEATH = 5


class Upset(IntEnum):
    """Reasons to drop what he holds."""

    SHAKEN = 0
    SEIZED = 1
    BEATEN = 2


@kernel
def held_grip(world: World, rules: Rules, me: Human) -> int:
    return rules.objects[world.things[me.held - MAX_HUMANS].type].grip if me.held != NOBODY else Grip.NONE.value


@kernel
def loosen_grip(world: World, rules: Rules, me: Human, upset: int) -> None:
    grip = held_grip(world, rules, me)
    bulky = is_bulky(grip) or (grip == Grip.BAT.value and upset == Upset.SEIZED.value)
    issued = grip <= Grip.BATON.value and rules.characters[me.character].brain == BrainType.POLICE.value
    if upset == Upset.BEATEN.value or (not me.raging and (bulky or (is_hurt(rules, me) and not issued))):
        me.held = NOBODY


@kernel
def move_damage(rules: Rules, me: Human, anim_set: int, anim: int) -> int:
    character = rules.characters[me.character]
    damage = int(character.damage[anim])
    if damage == 0:
        return move_of(rules, anim_set, anim).damage
    return (damage * character.player_damage_percent + 49) // 100 if me.player != NOBODY else damage


@kernel
def deal(world: World, victim: int, attacker: int, anim: int, damage: int, hit_code: int) -> bool:
    """Note a hit from where the attacker stands. Only a tick's largest counts; true when this is it so far."""
    ledger = world.ledgers[victim]
    if ledger.pending and ledger.damage >= damage:
        return False
    source = world.humans[victim if attacker == NOBODY else attacker]
    ledger.pending, ledger.attacker, ledger.anim, ledger.damage, ledger.hit_code = 1, attacker, anim, damage, hit_code
    ledger.stuns, ledger.armed, ledger.from_x, ledger.from_y, ledger.from_z = 0, 0, source.x, source.y, source.z
    return True


@kernel
def _strength(rules: Rules, me: Human, hit: Ledger, attacker_traits: int) -> int:
    traits, combo = traits_of(me), hit.anim != NO_ANIM and rules.habits[hit.anim].combo != 0
    frail = traits & Trait.FRAIL.value != 0
    strength = (hit.hit_code >> 4) & 3
    if traits & Trait.TOUGH.value or (combo and not frail and not is_hurt(rules, me)):
        strength -= 1
    if attacker_traits & Trait.HEAVY_HITTER.value and (frail or combo):
        strength += 1
    return max(0, min(strength, 1 if traits & Trait.UNFLOORABLE.value else 3))


@kernel
def _reaction(me: Human, hit: Ledger, strength: int, side: int) -> int:
    above = hit.from_z - me.z
    shift = 2 if abs(above) > 0.9 else 1 if abs(above) > 0.3 else 0
    height = min(2, ((hit.hit_code >> 2) & 3) + (shift if above > 0 else -shift))
    column = (hit.hit_code + side + 2) & 3
    if height <= 0 and not traits_of(me) & Trait.UNFLOORABLE.value:
        return Anim.SWEPT.value + column
    row = Anim.FLINCH.value + 8 * strength + (4 if strength >= 2 else 0)
    return row + (4 if height == 2 else 0) + column


@kernel
def _is_guarding(me: Human) -> bool:
    return bool(me.state == State.BLOCKING.value or me.state == State.DUCKING.value)


@kernel
def _is_blocked(world: World, rules: Rules, me: Human, hit: Ledger, strength: int) -> bool:
    if not _is_guarding(me) or hit.anim == NO_ANIM or strength == 3 or 26 <= hit.anim <= 34:
        return False
    return not hit.armed or Grip.NONE.value < held_grip(world, rules, me) < Grip.TWO_HANDED.value


@kernel
def _shrugs_off(world: World, rules: Rules, who: int, hit: Ledger) -> bool:
    """Whether he takes the hit without a reaction."""
    me = world.humans[who]
    move = move_of(rules, me.clip_set, me.anim)
    if hit.anim == NO_ANIM or me.state in (State.FALLING.value, State.CLIMBING.value) or me.air_ticks:
        return True
    if is_paired(me):
        return hit.attacker == me.partner or (me.state == State.FOLLOWING.value and not move.loops)
    if rules.habits[me.anim].unshakable:
        return me.health > 0 or me.anim == Anim.DIVE.value
    if me.health <= 0 or hit.attacker == NOBODY or me.traits & Trait.HIT_ARMOUR_OFF.value:
        return False
    attacker = world.humans[hit.attacker]
    pierces = traits_of(attacker) & (Trait.BOSS.value | Trait.HEAVY_HITTER.value | Trait.DOUBLE_DAMAGE.value)
    if pierces or has_pad(attacker) or Anim.DUCK_COUNTER.value <= hit.anim < Anim.DUCK_COUNTER.value + 4:
        return False
    armoured = has_pad(me) or me.traits & Trait.BOSS.value != 0
    return armoured and me.state == State.ATTACKING.value and world.tick - me.anim_start < move.end


@kernel
def lay_down(world: World, rules: Rules, me: Human) -> None:
    me.down_until, me.stun_until, me.partner = world.tick + down_ticks(rules, me), 0, NOBODY
    loosen_grip(world, rules, me, Upset.SHAKEN.value)


@kernel
def _react(world: World, rules: Rules, who: int, hit: Ledger, strength: int, side: int) -> None:
    me = world.humans[who]
    if me.state == State.DOWN.value or (me.state == State.FOLLOWING.value and hit.lying):
        if me.state != State.DOWN.value:
            lay_down(world, rules, me)
        # Kicks must not keep a man on the ground for ever.
        if world.tick < me.down_until:
            play(world, who, State.DOWN.value, Anim.GROUND_HIT.value)
        return
    if is_flat(me.state, world.tick - me.anim_start):
        return
    stunned = me.stun_until > world.tick or (hit.stuns != 0 and not traits_of(me) & Trait.UNSTUNNABLE.value)
    anim = _reaction(me, hit, 2 if me.health <= 0 else strength, side)
    if me.health <= 0 and anim >= Anim.SWEPT.value and draw(world.seed, who, world.tick, _DRAW_DEATH) < 0.5:
        anim += _DYING_VARIANT
    if not move_of(rules, me.anim_set, anim).exists:
        anim = Anim.FLINCH.value + 4
    move = move_of(rules, me.anim_set, anim)
    floors = move.knockdown != NEVER
    if rules.habits[me.anim].throws or hit.anim >= 620:
        loosen_grip(world, rules, me, Upset.BEATEN.value if not me.raging else Upset.SHAKEN.value)
    me.partner, recovered = NOBODY, world.tick + move.ticks
    play(world, who, (State.FALLING if floors else State.REELING).value, anim)
    if floors:
        lay_down(world, rules, me)
        recovered = me.down_until + move_of(rules, me.anim_set, Anim.RISE.value).ticks
    if stunned:
        me.stun_until = recovered + stun_ticks(rules, me)
        loosen_grip(world, rules, me, Upset.SHAKEN.value)


@kernel
def _damage(world: World, rules: Rules, me: Human, hit: Ledger) -> int:
    damage = int(hit.damage)
    if hit.attacker != NOBODY:
        attacker = world.humans[hit.attacker]
        damage = int(
            damage * rules.tuning.combat_damage_factor * (2 if attacker.traits & Trait.DOUBLE_DAMAGE.value else 1)
        )
        if is_friend(attacker, me.gang) and NOBODY in (attacker.player, me.player):
            return 0
    damage *= 3 if me.traits & Trait.CUFFED.value else 1
    if traits_of(me) & Trait.INVULNERABLE.value or (me.anim == Anim.HEAL.value and damage >= me.health):
        return 0
    floor = math.ceil(me.max_health * world.demigod_share - 1e-3) if me.traits & Trait.DEMIGOD.value else 0
    if floor and damage > 0 and damage >= me.health - floor:
        me.traits |= Trait.INVULNERABLE.value
    return max(0, min(damage, me.health - floor))


@kernel
def _count_blow(hit: Ledger, kind: int) -> None:
    hit.blows = ((hit.blows // BLOW_KINDS + 1) % BLOW_COUNTS) * BLOW_KINDS + kind


@kernel
def settle_hit(world: World, rules: Rules, who: int) -> None:
    me, hit = world.humans[who], world.ledgers[who]
    by_someone = hit.attacker != NOBODY
    strength = _strength(rules, me, hit, traits_of(world.humans[hit.attacker]) if by_someone else 0)
    side = quadrant(heading_of(hit.from_x - me.x, hit.from_y - me.y) - me.heading)
    blocked = _is_blocked(world, rules, me, hit, strength)
    if by_someone:
        hit.last_attacker, hit.last_hit_tick = hit.attacker, world.tick
        if hit.anim != NO_ANIM and not is_friend(world.humans[hit.attacker], me.gang):
            award_rage(world, rules, hit.attacker, hit.anim, blocked)
    if blocked:
        _count_blow(hit, Blow.BLOCKED.value)
        report(world, Happening.BLOCKED.value, who, hit.attacker, hit.anim, 0)
        if me.state == State.BLOCKING.value and me.anim != blocked_anim(hit.hit_code, side):
            play(world, who, State.BLOCKING.value, blocked_anim(hit.hit_code, side))
        if (
            hit.anim == Anim.BAT_CROSS.value
            and side == 0
            and held_grip(world, rules, me) == Grip.BAT.value
            and by_someone
            and world.humans[hit.attacker].anim == hit.anim
        ):
            play(world, hit.attacker, State.REELING.value, Anim.BAT_RECOIL.value)
        return

    damage = _damage(world, rules, me, hit)
    me.health -= damage
    world.hits += by_someone
    _count_blow(hit, Blow.WEAPON.value if hit.armed else strength)
    report(world, Happening.HIT.value, who, hit.attacker, hit.anim, damage)
    opponent = me.partner if is_paired(me) else me.target if _is_guarding(me) else hit.attacker
    if by_someone and hit.attacker != opponent and not me.raging and not me.traits & Trait.TIRELESS.value:
        me.power *= 0.4
    if not _shrugs_off(world, rules, who, hit):
        _react(world, rules, who, hit, strength, side)


@kernel
def knock_out(world: World, rules: Rules, who: int, at_once: bool) -> None:
    """For a man with no health left. Unless `at_once`, a move that cannot be cut plays out first."""
    me, ledger = world.humans[who], world.ledgers[who]
    busy = me.anim == Anim.DIVE.value or me.state == State.CLIMBING.value or me.air_ticks != 0
    if not at_once and (busy or (is_paired(me) and not move_of(rules, me.clip_set, me.anim).loops)):
        return
    if me.state == State.FALLING.value:
        me.state = State.DYING.value
    elif is_flat(me.state, world.tick - me.anim_start) or (me.state == State.FOLLOWING.value and ledger.lying):
        play(world, who, State.OUT.value, Anim.OUT.value)
    else:
        play(world, who, State.DYING.value, Anim.DYING.value + 4)
    me.health, me.partner, me.held, me.target, me.in_stance, me.locked = 0, NOBODY, NOBODY, NOBODY, 0, 0
    me.raging, me.stun_until = 0, 0
    recent = world.tick - ledger.last_hit_tick < 300
    report(world, Happening.KNOCKED_OUT.value, who, ledger.last_attacker if recent else NOBODY, 0, 0)
