"""Turns a player's raw pad into the intent that a brain would have written."""

from coney.jit.kernels import kernel
from coney.sim.bindings import Trigger
from coney.sim.body import report
from coney.sim.inputs import YAW_STEPS, Button, Command, Input
from coney.sim.limits import NOBODY
from coney.sim.maths import TAU, cos, heading_of, length, turned
from coney.sim.rules import BindingRule, Rules
from coney.sim.state import Happening, Human, Trait, World

_LONG_HOLD_TICKS = 4
_TIMED_HOLD_TICKS = 7


@kernel
def stick_axis(byte: int) -> float:
    return (byte - 95) / 95 if byte < 95 else (byte - 160) / 95 if byte > 160 else 0.0


@kernel
def _ticks_down(before: int, down: int) -> int:
    return min(before + 1, _TIMED_HOLD_TICKS + 1) if down else 0


@kernel
def _is_triggered(me: Human, binding: BindingRule, buttons: int) -> bool:
    trigger, mask, both = binding.trigger, binding.buttons, binding.buttons | binding.extra
    down, was_down = buttons & mask != 0, me.buttons & mask != 0
    if trigger == Trigger.HELD.value:
        return down
    if trigger == Trigger.PRESSED.value:
        return down and not was_down
    if trigger == Trigger.RELEASED.value:
        return was_down and not down
    if trigger >= Trigger.TOGETHER.value:
        last = both if trigger == Trigger.TOGETHER.value else binding.extra
        return bool(buttons & both == both and me.buttons & last != last)
    if mask != Button.CROSS.value and mask != Button.CIRCLE.value and mask != Button.TRIANGLE.value:
        return False
    before = me.cross_ticks if mask == Button.CROSS.value else me.circle_ticks
    before = me.triangle_ticks if mask == Button.TRIANGLE.value else before
    hold = _LONG_HOLD_TICKS if trigger == Trigger.TAPPED_OR_HELD.value else _TIMED_HOLD_TICKS
    if down:
        return bool(trigger != Trigger.TAPPED.value and before + 1 == hold)
    return bool(trigger != Trigger.TIMED_HOLD.value and was_down and before < hold)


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
    me.cross_ticks = _ticks_down(me.cross_ticks, buttons & Button.CROSS.value)
    me.circle_ticks = _ticks_down(me.circle_ticks, buttons & Button.CIRCLE.value)
    me.triangle_ticks = _ticks_down(me.triangle_ticks, buttons & Button.TRIANGLE.value)
    me.buttons = buttons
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
    intent.command, intent.view_tick = command, pad.view_tick
    intent.block = buttons & Button.R1.value != 0 and not (me.disabled_low >> Command.BLOCK_HELD.value) & 1
    intent.sprint = buttons & Button.L2.value != 0 and not (me.disabled_low >> Command.SPRINT_HELD.value) & 1
    intent.lock = buttons & Button.L1.value != 0 and not (me.disabled_low >> Command.LOCK_HELD.value) & 1

    x, y = stick_axis(pad.left_x), -stick_axis(pad.left_y)
    intent.stick, intent.heading = 0.0, me.heading
    if (x != 0 or y != 0) and not me.traits & (Trait.PAD_LOCKED.value | Trait.MOVEMENT_LOCKED.value):
        # The camera's forward axis loses length as it pitches, and the original does not make that up.
        east, north = turned(x, y * abs(cos(pad.pitch * (TAU / YAW_STEPS))), pad.yaw * (TAU / YAW_STEPS))
        intent.stick, intent.heading = min(1.0, length(x, y)), heading_of(east, north)
