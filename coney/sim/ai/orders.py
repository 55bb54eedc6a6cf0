"""The war chief's six orders: picking one with the pad, and what each asks of the crew."""

import numpy as np

from coney.jit.kernels import entry, kernel
from coney.sim.ai.senses import is_tagging
from coney.sim.ai.state import SELF_DEFENCE, Aim, Brains, News, Order, report
from coney.sim.anims import Anim
from coney.sim.inputs import Button, Command
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, heading_of, length
from coney.sim.seen import State
from coney.sim.state import Trait, World

EARSHOT = 50.0
_SWITCH_TICKS = 45
_DEFLECTION = 0.87 * 127.5
# By order: the aim, its radius, its leash and its value.
_DUTIES = np.array(
    [
        (Aim.FOLLOW, 9.0, SELF_DEFENCE, 0),
        (Aim.FOLLOW, 9.0, 60.0, 0),
        (Aim.STAY, 2.25, 4.0, 0),
        (Aim.HOLD, 1.5, 3.0, 1),
        (Aim.SCATTER, 0.0, SELF_DEFENCE, 0),
        (Aim.WRECK, 12.0, SELF_DEFENCE, 1),
    ]
)


@entry
def order_picked(right_x: int, right_y: int, before: int) -> int:
    """The order that the right stick's bytes point to while R2 is down. Near the centre it stays as `before`."""
    x, y = right_x - 127.5, 127.5 - right_y
    if length(x, y) < _DEFLECTION:
        return before
    angle = abs(heading_of(x, y)) / DEGREE
    if angle <= 22.5 or angle >= 157.5:
        return Order.FOLLOW.value if y > 0 else Order.HOLD.value
    if abs(angle - 90) < 2.25:
        return before
    if x > 0:
        return Order.DEFEND.value if y > 0 else Order.SCATTER.value
    return Order.ATTACK.value if y > 0 else Order.WRECK.value


@kernel
def set_order(brains: Brains, gang: int, order: int) -> None:
    crew = brains.crews[gang]
    crew.order, crew.change_at = order, 0
    crew.postings += 1
    report(brains, News.ORDER.value, crew.chief, order, 0)


@entry
def give_order(brains: Brains, gang: int, chief: int, order: int) -> None:
    crew = brains.crews[gang]
    crew.chief, crew.overrides = chief, 1
    set_order(brains, gang, order)


@kernel
def read_pad(world: World, brains: Brains, who: int) -> None:
    me, mind = world.humans[who], brains.minds[who]
    pad, crew = world.players[me.player].input, brains.crews[me.gang]
    if pad.buttons & Button.R2:
        mind.picked = order_picked(pad.right_x, pad.right_y, mind.picked)
    elif mind.picked != Order.NONE:
        muted = me.traits & Trait.PAD_LOCKED != 0 or (me.disabled_low >> Command.ORDERS_RELEASED) & 1 == 1
        if (
            not (muted or crew.locked)
            and (crew.allowed >> mind.picked) & 1
            and (crew.nearest_to_chief <= EARSHOT or crew.chief != who)
        ):
            give_order(brains, me.gang, who, mind.picked)
        mind.picked = Order.NONE
    if who == crew.chief and crew.order == Order.ATTACK:
        crew.marked = me.target if pad.buttons & Button.L1 else NOBODY


@kernel
def lead_crew(world: World, brains: Brains, gang: int) -> None:
    """Make the automatic changes of order, and keep the crew's goal up to date."""
    crew = brains.crews[gang]
    chief = world.humans[crew.chief]
    occupied = is_tagging(chief) or (chief.state == State.LEADING and Anim.MUG_START <= chief.anim <= Anim.MUG_FAILED)
    threatened = occupied or brains.minds[crew.chief].attackers > 0 or world.tick - crew.alarm_at < _SWITCH_TICKS + 15
    fighting = crew.order == Order.ATTACK or crew.order == Order.DEFEND
    due = threatened if crew.order == Order.FOLLOW else fighting and not threatened and crew.engaged == 0
    if not due or not crew.automatic or crew.locked:
        crew.change_at = 0
    elif crew.change_at == 0:
        crew.change_at = world.tick + _SWITCH_TICKS
    elif world.tick >= crew.change_at:
        crew.overrides, crew.marked = crew.overrides and not fighting, NOBODY
        set_order(brains, gang, Order.FOLLOW.value if fighting else (Order.DEFEND if occupied else Order.ATTACK).value)
    goal, duty = crew.command, _DUTIES[crew.order]
    goal.aim, goal.radius, goal.leash, goal.value = int(duty[0]), duty[1], duty[2], int(duty[3])
    goal.entity, goal.generation = crew.chief, world.humans[crew.chief].generation
