"""What a player sends each tick, and the one record that pads and brains both fill for the step."""

from enum import IntEnum

from coney.jit.records import F32, I32, Record
from coney.sim.limits import NOBODY

STICK_REST = 128
YAW_STEPS = 4096  # in a full turn; pitch uses the same unit
DISTANCE_STEPS = 16  # in a metre


class Button(IntEnum):
    L2 = 1 << 0
    R2 = 1 << 1
    L1 = 1 << 2
    R1 = 1 << 3
    TRIANGLE = 1 << 4
    CIRCLE = 1 << 5
    CROSS = 1 << 6
    SQUARE = 1 << 7
    SELECT = 1 << 8
    L3 = 1 << 9
    R3 = 1 << 10
    START = 1 << 11
    UP = 1 << 12
    RIGHT = 1 << 13
    DOWN = 1 << 14
    LEFT = 1 << 15


BUTTONS = len(Button)


class Input(Record):
    """The raw pad and the view that it was pressed in. Never a position or a hit."""

    buttons: I32
    # Bytes as the console gives them: 0 is left or up, 255 is right or down.
    left_x: I32 = STICK_REST
    left_y: I32 = STICK_REST
    right_x: I32 = STICK_REST
    right_y: I32 = STICK_REST
    yaw: I32  # the heading that the camera looks along, 0 to YAW_STEPS - 1
    pitch: I32  # positive when the camera is above
    distance: I32
    view_tick: I32  # the tick at which the others were being drawn


def stick_byte(deflection: float) -> int:
    """The byte that gives an axis this deflection, from -1 (left or up) to 1, outside the console's dead zone."""
    steps = round(min(abs(deflection), 1.0) * 95)
    if steps == 0:
        return STICK_REST
    return 160 + steps if deflection > 0 else 95 - steps


class Command(IntEnum):
    """The original's command numbers. One lives for one tick."""

    NONE = 0
    ORDERS_HELD = 1
    ORDERS_RELEASED = 2
    COUNTER = 3
    BLOCK_HELD = 4
    SPRINT_HELD = 5
    LOCK_HELD = 6
    LOCK = 7
    UNLOCK = 8
    ACTION = 10
    ACTION_HELD = 11
    GRAB = 13
    TACKLE = 14
    SQUARE = 15
    CROSS = 16
    CROSS_PRESSED = 18
    SQUARE_HELD = 21
    CROSS_HELD = 22
    CIRCLE_PRESSED = 30
    RAGE = 31
    CHARGE = 32
    DIVE = 33
    SPECIAL = 34
    STRONG_GRAB = 35
    SPRAY = 36
    DOWN = 37
    UP = 38
    REVIVE = 39
    HEAL = 40
    PUSH = 54
    LET_GO = 58  # Coney's own: a brain has no L2
    JEER = 59  # likewise: a taunt from the stance, and otherwise a cheer


class Intent(Record):
    """What a human is asked to do this tick. A brain's is cleared after each step."""

    command: I32
    heading: F32  # where the stick points in the world
    stick: F32  # 0 to 1
    block: I32
    sprint: I32
    lock: I32  # hold the fight stance on the target
    view_tick: I32
    # Brains only.
    speed: F32  # walk along `heading` at this speed; at 0 with `face` set, turn on the spot
    face: I32
    drop: F32  # he stops at an edge, unless the ground is within this far below
    target: I32 = NOBODY
    hides: I32  # a shadow hides him, as it does a player
    loots_for: I32 = NOBODY  # who gets the items that he walks over
