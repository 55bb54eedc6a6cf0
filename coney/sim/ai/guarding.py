"""How a brain answers a player's attacks: it may block a string of blows and then strike back, or counter a grab."""

from coney.assets.tables import BrainType
from coney.jit.kernels import kernel
from coney.sim.ai.senses import is_hurt
from coney.sim.ai.state import NO_ATTACK, Brains, chance
from coney.sim.inputs import Command
from coney.sim.limits import NOBODY
from coney.sim.seen import State
from coney.sim.state import Trait, World

_BLOW_TICKS = 15  # by now a blow has landed, and the next of a string would have begun
_LONGEST_GUARD = 45
_PATTERN = 3  # a player who has opened the same way this often is always read
_WAIT_TICKS = 45  # for the next of a pattern that caught him in mid-swing
_BEST_ODDS = 0.6  # a real block stops all damage, which the original's odds were not made for


@kernel
def see_it_coming(world: World, brains: Brains, who: int, attacker: int) -> None:
    """A player has begun an attack on him, and he may put up his guard."""
    me, mind, theirs, foe = world.humans[who], brains.minds[who], brains.minds[attacker], world.humans[attacker]
    opens = foe.chain <= 1
    if opens:
        theirs.repeats, theirs.last_move = theirs.repeats + 1 if foe.anim == theirs.last_move else 0, foe.anim
    odds = (mind.hurt_block_chance if is_hurt(world, who) else mind.block_chance) * brains.block_factor
    odds = min(odds / 4 if mind.type == BrainType.WARRIOR else odds, _BEST_ODDS)
    read = theirs.repeats * brains.block_factor >= _PATTERN
    if me.state == State.ATTACKING:
        mind.cooldown = max(mind.cooldown, _WAIT_TICKS * read)
    elif world.tick >= mind.guard_until and (read or (opens and chance(world, who, 3) < odds)):
        mind.guard_until, mind.attack = world.tick + _LONGEST_GUARD, NO_ATTACK


@kernel
def keep_guard(world: World, brains: Brains, who: int) -> None:
    me, mind, intent = world.humans[who], brains.minds[who], world.intents[who]
    if world.tick >= mind.guard_until or mind.target == NOBODY:
        return
    foe = world.humans[mind.target]
    if foe.state == State.SEIZING and foe.target == who:
        skilled = brains.all_counter or mind.type == BrainType.WARRIOR or me.traits & Trait.BOSS != 0
        if skilled and not is_hurt(world, who) and chance(world, who, 5) < mind.counter_chance / 4:
            intent.command = Command.COUNTER
    elif foe.state == State.ATTACKING and world.tick - foe.anim_start < _BLOW_TICKS:
        intent.block = 1
    else:
        mind.guard_until = mind.rest_until = world.tick
        if me.state != State.REELING:
            brains.minds[mind.target].repeats = 0
