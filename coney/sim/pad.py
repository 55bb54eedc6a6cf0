"""Turns a player's raw pad into the intent that a brain would have written."""

from coney.jit.kernels import kernel
from coney.sim.bindings import Trigger
from coney.sim.body import report
from coney.sim.inputs import BUTTONS, YAW_STEPS, Button, Command, Input
from coney.sim.limits import NOBODY
from coney.sim.maths import TAU, cos, heading_of, length, turned
from coney.sim.rules import BindingRule, Rules
from coney.sim.state import Happening, Human, Trait, World

_STICKLESS = Trait.PAD_LOCKED | Trait.MOVEMENT_LOCKED | Trait.WHEELCHAIR
_LONG_HOLD_TICKS = 4
_TIMED_HOLD_TICKS = 7
_FIRST_REPEAT_TICKS, _REPEAT_TICKS = 15, 4
_REPEAT_FROM = 32  # how long a button has been down is counted no further
_DIRECTIONS = Button.UP | Button.RIGHT | Button.DOWN | Button.LEFT


@kernel
def stick_axis(byte: int) -> float:
    return (byte - 95) / 95 if byte < 95 else (byte - 160) / 95 if byte > 160 else 0.0


@kernel
def _longest_down(me: Human, mask: int) -> int:
    """Of some buttons, before this tick."""
    longest = 0
    for bit in range(BUTTONS if me.buttons & mask else 0):
        if (mask >> bit) & 1:
            longest = max(longest, int(me.ticks_down[bit]))
    return longest


@kernel
def _is_triggered(me: Human, binding: BindingRule, buttons: int) -> bool:
    trigger, mask, both = binding.trigger, binding.buttons, binding.buttons | binding.extra
    if trigger >= Trigger.TOGETHER.value:
        last = both if trigger == Trigger.TOGETHER.value else binding.extra
        return bool(buttons & both == both and me.buttons & last != last)
    if not (buttons | me.buttons) & mask:
        return False
    down, before, least = buttons & mask != 0, _longest_down(me, mask), min(binding.extra, _REPEAT_FROM - 1)
    if trigger == Trigger.HELD.value:
        return bool(down and before >= least)
    if trigger == Trigger.PRESSED.value:
        return bool(down and before == least)
    if trigger == Trigger.RELEASED.value:
        return not down
    if trigger == Trigger.REPEATED.value:
        held = _longest_down(me, mask & _DIRECTIONS) + 1 - _FIRST_REPEAT_TICKS
        return down and (before == 0 or (held >= 0 and held % _REPEAT_TICKS == 0))
    hold = _TIMED_HOLD_TICKS
    if trigger == Trigger.TAPPED_OR_HELD.value:
        hold = max(_LONG_HOLD_TICKS, least + 1)
        if before < least + (not down):
            return False
    if down:
        return bool(trigger != Trigger.TAPPED.value and before + 1 == hold)
    return bool(trigger != Trigger.TIMED_HOLD.value and before < hold)


@kernel
def _count_down(me: Human, buttons: int) -> None:
    for bit in range(BUTTONS):
        ticks = me.ticks_down[bit] + 1 if (buttons >> bit) & 1 else 0
        # A count that stood still would not repeat, and one that went on would cost bytes in every snapshot.
        if ticks == _REPEAT_FROM + _REPEAT_TICKS:
            ticks = _REPEAT_FROM if (_DIRECTIONS >> bit) & 1 else ticks - 1
        me.ticks_down[bit] = ticks
    me.buttons = buttons


@kernel
def _match_command(rules: Rules, me: Human, buttons: int) -> int:
    command = 0
    for binding in rules.bindings:
        if binding.command == 0:
            break
        # Cross is still down in the special, and must not start its own attack over it.
        spoils = command == Command.SPECIAL.value and binding.trigger == Trigger.TAPPED_OR_HELD.value
        if not spoils and _is_triggered(me, binding, buttons):
            command = binding.command
    _count_down(me, buttons)
    return command


@kernel
def read_pad(world: World, rules: Rules, who: int, pad: Input) -> None:
    me, intent = world.humans[who], world.intents[who]
    buttons = 0 if me.traits & Trait.PAD_LOCKED.value else pad.buttons
    command = _match_command(rules, me, buttons) if buttons or me.buttons else 0
    if command:
        report(world, Happening.COMMANDED.value, who, NOBODY, command, 0)
        if (me.disabled_low >> command if command < 32 else me.disabled_high >> (command - 32)) & 1:
            command = 0
    if me.traits & Trait.WHEELCHAIR.value:
        command = buttons = 0
    intent.command, intent.view_tick = command, pad.view_tick
    intent.block = buttons & Button.R1.value != 0 and not (me.disabled_low >> Command.BLOCK_HELD.value) & 1
    intent.sprint = buttons & Button.L2.value != 0 and not (me.disabled_low >> Command.SPRINT_HELD.value) & 1
    intent.lock = buttons & Button.L1.value != 0 and not (me.disabled_low >> Command.LOCK_HELD.value) & 1

    x, y = stick_axis(pad.left_x), -stick_axis(pad.left_y)
    intent.stick, intent.heading = 0.0, me.heading
    if (x != 0 or y != 0) and not me.traits & _STICKLESS:
        # The camera's forward axis loses length as it pitches, and the original does not make that up.
        east, north = turned(x, y * abs(cos(pad.pitch * (TAU / YAW_STEPS))), pad.yaw * (TAU / YAW_STEPS))
        intent.stick, intent.heading = min(1.0, length(x, y)), heading_of(east, north)
