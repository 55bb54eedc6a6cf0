"""Taking a friend's cuffs off, by pressing L1 and R1 in turn until a meter is full."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import has_pad, play, view_of
from coney.sim.inputs import Command
from coney.sim.limits import NOBODY
from coney.sim.rules import Rules
from coney.sim.seen import Mark, State
from coney.sim.state import Human, World

_GAINS = (0.75, 0.5, 0.35)  # by skill
_BRAINS_PRESS_TICKS = 4
_GIVING_UP = (int(Command.ACTION), int(Command.CROSS_PRESSED), int(Command.CIRCLE_PRESSED))


@kernel
def is_freeing(me: Human) -> bool:
    return bool(me.anim == Anim.UNCUFFING.value and me.partner != NOBODY)


@kernel
def keep_freeing(world: World, rules: Rules, who: int) -> None:
    """He keeps his partner into the last clip only if the cuffs are to come off. `queued` is the latest button."""
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    friend, side = view_of(world, who).entities[me.partner], intent.lock - intent.block
    if not has_pad(me):
        side = 1 if world.tick // _BRAINS_PRESS_TICKS % 2 else -1
    if side != 0 and side != me.queued:
        me.mash += tuning.combat_mash_gain * _GAINS[rules.characters[me.character].mashing_skill]
        me.queued = side
    elif me.queued:
        me.mash -= tuning.combat_mash_decay
    waits = friend.generation != 0 and friend.marks & Mark.CUFFED.value != 0 and friend.state == State.FREE.value
    if me.mash < 0 or (has_pad(me) and intent.command in _GIVING_UP) or not waits:
        me.partner = NOBODY
    if me.partner == NOBODY or me.mash >= tuning.combat_mash_goal:
        play(world, who, State.BUSY.value, Anim.UNCUFF_END.value)
