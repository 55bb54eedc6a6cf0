"""Bodies that touch: they shove each other, and friends who are in each other's way change places."""

from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import is_friend, move_of, play
from coney.sim.combat.steering import slide
from coney.sim.gaits import JOGGING
from coney.sim.limits import NOBODY
from coney.sim.maths import DT, PI, along, heading_of, length, wrap
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Trait, World

_PARTING_STEP = 0.04  # metres a tick between bodies that overlap
_UNMOVED = int(Trait.UNPUSHABLE | Trait.FROZEN | Trait.HIDDEN)
_PASSED_THROUGH = int(Trait.HIDDEN | Trait.CUFFED)
_HEAD_ON = 0.8
_SWAP_FROM, _SWAP_UNTIL = 60, 63  # ticks after the first push
_SWAP_TURN_TICKS = 5


@kernel
def _step_past(world: World, rules: Rules, who: int, friend: int) -> None:
    me, other = world.humans[who], world.humans[friend]
    turn = wrap(heading_of(other.x - me.x, other.y - me.y) - me.heading)
    backs = abs(turn) > PI / 2
    anim = Anim.STEP_FORWARD.value + backs
    if move_of(rules, me.anim_set, anim).exists:
        play(world, who, State.BUSY.value, anim)
        slide(world, me, 0.0, 0.0, turn + PI * backs, _SWAP_TURN_TICKS)
        me.partner = friend


@kernel
def _press_on(world: World, rules: Rules, who: int, friend: int) -> None:
    ledger = world.ledgers[who]
    if ledger.pressing != friend or world.tick - ledger.pressing_since > _SWAP_UNTIL:
        ledger.pressing, ledger.pressing_since = friend, world.tick
    elif world.tick - ledger.pressing_since >= _SWAP_FROM:
        _step_past(world, rules, who, friend)
        _step_past(world, rules, friend, who)


@kernel
def _shove(world: World, rules: Rules, who: int, pushed: int, x: float, y: float, overlaps: bool) -> None:
    """(x, y) is the unit vector to the other."""
    me, other, intent = world.humans[who], world.humans[pushed], world.intents[who]
    if other.traits & _UNMOVED or other.state > State.STUNNED.value or other.partner != NOBODY:
        return
    step = _PARTING_STEP if overlaps else 0.0
    if me.state == State.FREE.value and other.state == State.FREE.value and (intent.speed > 0 or intent.stick > 0.12):
        ux, uy = along(intent.heading, 1.0)
        step += max(0.0, ux * x + uy * y) * max(length(me.vx, me.vy), 1.0) * DT / 2
        hurries = intent.speed > JOGGING or intent.stick > rules.tuning.move_run_stick
        if hurries and ux * x + uy * y > _HEAD_ON and not me.in_stance and is_friend(me, other.gang):
            _press_on(world, rules, who, pushed)
    other.push_x, other.push_y = other.push_x + x * step, other.push_y + y * step


@kernel
def jostle(world: World, rules: Rules) -> None:
    touching = 2 * rules.tuning.move_body_radius + 0.03
    for first in range(world.human_end):
        me = world.humans[first]
        if not me.generation or me.state >= State.AIRBORNE.value or me.traits & _PASSED_THROUGH:
            continue
        x, y = me.x, me.y
        for second in range(first + 1, world.human_end):
            other = world.humans[second]
            if abs(other.x - x) > touching or abs(other.y - y) > touching or abs(other.z - me.z) > 1.5:
                continue
            dx, dy = float(other.x - x), float(other.y - y)
            apart = length(dx, dy)
            standing = other.generation and other.state < State.AIRBORNE.value and not other.traits & _PASSED_THROUGH
            if standing and apart < touching:
                dx, dy = (dx / apart, dy / apart) if apart > 1e-4 else along(float(second), 1.0)
                _shove(world, rules, first, second, dx, dy, apart < 0.75 * touching)
                _shove(world, rules, second, first, -dx, -dy, apart < 0.75 * touching)
