"""Which buttons give which command. The usual table is the one that the disc's scripts set up."""

from enum import IntEnum

from coney.assets.tables import Binding
from coney.sim.inputs import Button


class Trigger(IntEnum):
    HELD = 1
    PRESSED = 2
    RELEASED = 3
    REPEATED = 4  # pressed, and a direction again and again while it is held, as in a menu
    TAPPED = 5  # released before it counts as a timed hold
    TAPPED_OR_HELD = 6
    TIMED_HOLD = 7
    TOGETHER = 8
    IN_TURN = 9  # `buttons` are down and `extra` is new


# A later match replaces an earlier one.
PRECEDENCE = (
    *(Trigger.HELD, Trigger.TIMED_HOLD, Trigger.PRESSED, Trigger.REPEATED, Trigger.TOGETHER, Trigger.IN_TURN),
    *(Trigger.TAPPED, Trigger.TAPPED_OR_HELD, Trigger.RELEASED),
)

_SINGLE = {
    Trigger.HELD: {"R2": 1, "R1": 4, "L2": 5, "L1": 6, "SQUARE": 21, "CROSS": 22},
    Trigger.TIMED_HOLD: {"TRIANGLE": 11, "CIRCLE": 14},
    Trigger.PRESSED: {
        "R1": 3,
        "L1": 7,
        "TRIANGLE": 10,
        "SQUARE": 15,
        "CROSS": 18,
        "CIRCLE": 30,
        "DOWN": 37,
        "UP": 38,
        "LEFT": 39,
        "RIGHT": 40,
    },
    Trigger.TAPPED: {"CIRCLE": 13},
    Trigger.TAPPED_OR_HELD: {"CROSS": 16},
    Trigger.RELEASED: {"R2": 2, "L1": 8},
}
USUAL_BINDINGS = (
    *(Binding(command, trigger, Button[name]) for trigger, row in _SINGLE.items() for name, command in row.items()),
    Binding(31, Trigger.TOGETHER, Button.L1, Button.R1),
    Binding(35, Trigger.TOGETHER, Button.CIRCLE, Button.CROSS),
    # These five do nothing but reach scripts, and keep a press under the scoreboard from spending a flash.
    Binding(9, Trigger.TOGETHER, Button.SELECT, Button.L3),
    *(
        Binding(command, Trigger.TOGETHER, Button.SELECT, way)
        for command, way in enumerate((Button.UP, Button.RIGHT, Button.DOWN, Button.LEFT), 41)
    ),
    Binding(32, Trigger.IN_TURN, Button.L2, Button.CROSS),
    Binding(33, Trigger.IN_TURN, Button.L2, Button.SQUARE),
    Binding(34, Trigger.IN_TURN, Button.CROSS, Button.SQUARE),
    Binding(36, Trigger.IN_TURN, Button.CIRCLE, Button.TRIANGLE),
)
