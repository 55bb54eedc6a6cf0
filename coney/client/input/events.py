"""What menus hear from the player, on any device."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from coney.client.input.pad import Pad
from coney.sim.inputs import Button


class Device(Enum):
    """Whose buttons a prompt shows."""

    KEYBOARD = auto()
    PLAYSTATION = auto()
    XBOX = auto()
    NINTENDO = auto()


class Focus(Enum):
    """Who has the keyboard and mouse."""

    GAME = auto()
    MENU = auto()
    TEXT = auto()
    BINDING = auto()  # the next key or button is reported by name


class Nav(Enum):
    UP = auto()
    DOWN = auto()
    LEFT = auto()
    RIGHT = auto()
    PAGE_UP = auto()
    PAGE_DOWN = auto()
    ERASE = auto()
    # The pad's and the keyboard's differ while text is typed: cross picks a letter, and Enter ends the line.
    ACCEPT = auto()
    BACK = auto()
    START = auto()
    ENTER = auto()
    ESCAPE = auto()

    CHAT = auto()
    OVERLAY = auto()
    DEBUG_MENU = auto()
    NET_GRAPH = auto()
    FULL_SCREEN = auto()
    SCREENSHOT = auto()
    UNPLUGGED = auto()
    UNFOCUSED = auto()
    QUIT = auto()


@dataclass(frozen=True)
class Typed:
    text: str


@dataclass(frozen=True)
class Pointed:
    x: int  # in the window
    y: int
    clicked: bool


@dataclass(frozen=True)
class Pressed:
    name: str
    on_pad: bool


Event: TypeAlias = Nav | Typed | Pointed | Pressed

_STICK_THRESHOLD = 0.5
_FIRST_REPEAT_SECONDS, _REPEAT_SECONDS = 0.4, 0.1
_REPEATING = {
    Button.UP: Nav.UP,
    Button.DOWN: Nav.DOWN,
    Button.LEFT: Nav.LEFT,
    Button.RIGHT: Nav.RIGHT,
    Button.L1: Nav.PAGE_UP,
    Button.R1: Nav.PAGE_DOWN,
    Button.SQUARE: Nav.ERASE,
}
_ONCE = {Button.CROSS: Nav.ACCEPT, Button.CIRCLE: Nav.BACK, Button.TRIANGLE: Nav.BACK, Button.START: Nav.START}
_BOTH_STICKS = Button.L3 | Button.R3


class PadNavigator:
    """Turns a pad into menu steps, with repeats."""

    def __init__(self) -> None:
        self._held = 0
        self._next_repeat = 0.0

    def update(self, pad: Pad, seconds: float) -> list[Nav]:
        held, (x, y) = pad.buttons, pad.left
        if abs(y) > max(abs(x), _STICK_THRESHOLD):
            held |= Button.UP if y > 0 else Button.DOWN
        elif abs(x) > _STICK_THRESHOLD:
            held |= Button.RIGHT if x > 0 else Button.LEFT
        new, self._held = held & ~self._held, held
        if new:
            self._next_repeat = seconds + _FIRST_REPEAT_SECONDS
            if new & _BOTH_STICKS and held & _BOTH_STICKS == _BOTH_STICKS:
                return [Nav.DEBUG_MENU]
            return [step for button, step in (_REPEATING | _ONCE).items() if new & button]
        if held and seconds >= self._next_repeat:
            self._next_repeat = seconds + _REPEAT_SECONDS
            return [step for button, step in _REPEATING.items() if held & button]
        return []
