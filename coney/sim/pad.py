"""Turns a player's raw pad into the intent that a brain would have written."""

from coney.jit.kernels import kernel
from coney.sim.body import report
from coney.sim.inputs import YAW_STEPS, Button, Command, Input
from coney.sim.limits import NOBODY
from coney.sim.maths import TAU, cos, heading_of, length, turned
from coney.sim.state import Happening, Human, Trait, World

_LONG_HOLD_TICKS = 4
_TIMED_HOLD_TICKS = 7

# Buttons and their commands, by trigger. A later match replaces an earlier one.
_HELD = ((Button.R2, 1), (Button.R1, 4), (Button.L2, 5), (Button.L1, 6), (Button.SQUARE, 21), (Button.CROSS, 22))
_PRESSED = (
    *((Button.R1, 3), (Button.L1, 7), (Button.TRIANGLE, 10), (Button.SQUARE, 15), (Button.CROSS, 18)),
    *((Button.CIRCLE, 30), (Button.DOWN, 37), (Button.UP, 38), (Button.LEFT, 39), (Button.RIGHT, 40)),
)
# One is down and the other is new.
_PAIRED = (
    *((Button.L1, Button.R1, 31), (Button.R1, Button.L1, 31)),
    *((Button.CIRCLE, Button.CROSS, 35), (Button.CROSS, Button.CIRCLE, 35)),
    *((Button.L2, Button.CROSS, 32), (Button.L2, Button.SQUARE, 33)),
    *((Button.CROSS, Button.SQUARE, 34), (Button.CIRCLE, Button.TRIANGLE, 36)),
)
_HELD_ROWS = tuple((int(button), command) for button, command in _HELD)
_NEW_ROWS = (
    *((int(button), int(button), command) for button, command in _PRESSED),
    *((int(down), int(new), command) for down, new, command in _PAIRED),
)


@kernel
def stick_axis(byte: int) -> float:
    return (byte - 95) / 95 if byte < 95 else (byte - 160) / 95 if byte > 160 else 0.0


@kernel
def _ticks_down(before: int, down: int) -> int:
    return min(before + 1, _TIMED_HOLD_TICKS + 1) if down else 0


@kernel
def _match_command(me: Human, buttons: int) -> int:
    new, released = buttons & ~me.buttons, me.buttons & ~buttons
    cross = _ticks_down(me.cross_ticks, buttons & Button.CROSS.value)
    circle = _ticks_down(me.circle_ticks, buttons & Button.CIRCLE.value)
    triangle = _ticks_down(me.triangle_ticks, buttons & Button.TRIANGLE.value)
    command = 0
    for button, bound in _HELD_ROWS:
        if buttons & button:
            command = bound
    if triangle == _TIMED_HOLD_TICKS:
        command = Command.ACTION_HELD.value
    if circle == _TIMED_HOLD_TICKS:
        command = Command.TACKLE.value
    for down, fresh, bound in _NEW_ROWS:
        if buttons & down and new & fresh:
            command = bound
    if released & Button.CIRCLE.value and me.circle_ticks < _TIMED_HOLD_TICKS:
        command = Command.GRAB.value
    if cross == _LONG_HOLD_TICKS or (released & Button.CROSS.value and me.cross_ticks < _LONG_HOLD_TICKS):
        command = command if command == Command.SPECIAL.value else Command.CROSS.value
    if released & Button.R2.value:
        command = Command.ORDERS_RELEASED.value
    if released & Button.L1.value:
        command = Command.UNLOCK.value
    me.buttons, me.cross_ticks, me.circle_ticks, me.triangle_ticks = buttons, cross, circle, triangle
    return command


@kernel
def read_pad(world: World, who: int, pad: Input) -> None:
    me, intent = world.humans[who], world.intents[who]
    buttons = 0 if me.traits & Trait.PAD_LOCKED.value else pad.buttons
    command = _match_command(me, buttons) if buttons or me.buttons else 0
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
