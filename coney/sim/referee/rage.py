"""What a player's hits add to his rage, and how it tires of the same one."""

from coney.jit.kernels import kernel
from coney.sim.body import TICKS_PER_MS, report
from coney.sim.limits import NOBODY
from coney.sim.rules import Repeat, Rules
from coney.sim.state import Happening, Ledger, Trait, World

_TIRING_HITS = 6
_REPEAT_TICKS = 150


@kernel
def _track_repeats(ledger: Ledger, kind: int, tick: int) -> None:
    if kind == Repeat.OTHER.value or kind != ledger.repeat_kind or tick - ledger.repeat_tick > _REPEAT_TICKS:
        ledger.repeat_count = 0
    ledger.repeat_kind, ledger.repeat_tick = kind, tick
    if kind == Repeat.SQUARE.value or kind == Repeat.CROSS.value:
        ledger.repeat_count += 1
    elif kind != Repeat.OTHER.value:
        ledger.hold_strikes += 1
    ledger.tired = ledger.repeat_count >= _TIRING_HITS


@kernel
def award_rage(world: World, rules: Rules, who: int, anim: int, blocked: bool) -> None:
    me, ledger, habit = world.humans[who], world.ledgers[who], rules.habits[anim]
    if me.player == NOBODY or me.raging or me.traits & Trait.NO_RAGE.value:
        return
    factor = rules.characters[me.character].rage_gain_percent / 100 * rules.tuning.combat_rage_gain
    factor *= 0.5 if ledger.tired else 1.0
    if habit.follower and habit.repeats_as == Repeat.OTHER.value:
        factor *= min(2.0, 1 + 0.27 * ledger.hold_strikes)
    gain = 0
    for whole in (habit.rage_points, habit.more_rage_points):
        points = whole // 2 if blocked else int(whole)
        gain += int(points * (1.0 if points <= 25 else 0.1) * factor)
    _track_repeats(ledger, habit.repeats_as, world.tick)
    full = rules.characters[me.character].rage
    if gain and me.rage < full <= me.rage + gain:
        report(world, Happening.RAGE_FULL.value, who, NOBODY, 0, 0)
    if gain:
        me.rage = min(full, me.rage + gain)
        me.rage_held_until = world.tick + int(rules.tuning.combat_rage_hold_ms * TICKS_PER_MS)
