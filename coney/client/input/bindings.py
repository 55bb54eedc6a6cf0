"""What each key, mouse button and controller button does. Each binding is a setting, such as `Keys/Square`."""

from dataclasses import dataclass
from enum import IntEnum

from coney.client.setting import Setting
from coney.client.settings import Settings
from coney.sim.inputs import Button

MOUSE_BUTTONS = ("Mouse Left", "Mouse Middle", "Mouse Right", "Mouse 4", "Mouse 5")  # in SDL's order
TRIGGERS = ("lefttrigger", "righttrigger")
PAD_BUTTONS = (  # likewise
    *("a", "b", "x", "y", "back", "guide", "start", "leftstick", "rightstick", "leftshoulder", "rightshoulder"),
    *("dpup", "dpdown", "dpleft", "dpright", "misc1", "paddle1", "paddle2", "paddle3", "paddle4", "touchpad"),
)
RESERVED = frozenset({"escape", "f1", "f2", "f3", "f11", "f12", "start", "guide"})
_OR = " or "


class Key(IntEnum):
    """What a keyboard needs beyond the pad's buttons, as further bits of the button word."""

    FORWARD = 1 << 16
    BACK = 1 << 17
    LEFT = 1 << 18
    RIGHT = 1 << 19
    WALK = 1 << 20
    LOOK_UP = 1 << 21
    LOOK_DOWN = 1 << 22
    LOOK_LEFT = 1 << 23
    LOOK_RIGHT = 1 << 24
    CHAT = 1 << 25


def names_in(binding: str) -> list[str]:
    """The keys of a binding such as "Mouse Left or J", in lower case."""
    return [name.strip() for name in binding.lower().split(_OR) if name.strip()]


def _check_keys(binding: str) -> None:
    from coney.client.sdl import sdl2

    for name in names_in(binding):
        if name in RESERVED:
            raise ValueError(f"another key: {name!r} has a fixed use")
        if name.title() not in MOUSE_BUTTONS and not sdl2.SDL_GetScancodeFromName(name.encode()):
            raise ValueError("keys' names, as in 'Left Shift or Mouse Right'")


def _check_pad(binding: str) -> None:
    known = [name for name in PAD_BUTTONS + TRIGGERS if name not in RESERVED]
    for name in names_in(binding):
        if name not in known:
            raise ValueError(f"one of {', '.join(known)}")


@dataclass(frozen=True)
class Control:
    label: str
    bits: int
    keys: Setting[str]
    pad: Setting[str] | None


def _control(name: str, label: str, bits: int, keys: str, pad: str | None = None) -> tuple[str, Control]:
    on_pad = Setting(f"Pad/{name}", pad, label, check=_check_pad) if pad else None
    return name.lower(), Control(label, bits, Setting(f"Keys/{name}", keys, label, check=_check_keys), on_pad)


# By the name that stands for each in a hint, as in "{square}".
CONTROLS = dict(
    [
        _control("MoveForward", "Move forward", Key.FORWARD, "W"),
        _control("MoveLeft", "Move left", Key.LEFT, "A"),
        _control("MoveBack", "Move back", Key.BACK, "S"),
        _control("MoveRight", "Move right", Key.RIGHT, "D"),
        _control("Walk", "Walk", Key.WALK, "Left Ctrl"),
        _control("Square", "Light attack", Button.SQUARE, "Mouse Left or J", "x"),
        _control("Cross", "Heavy attack", Button.CROSS, "Mouse Right or K", "a"),
        _control("Circle", "Grab, tackle", Button.CIRCLE, "E or L", "b"),
        _control("Triangle", "Jump, climb, use", Button.TRIANGLE, "Space or I", "y"),
        _control("R1", "Block", Button.R1, "Q", "rightshoulder"),
        _control("L1", "Lock on", Button.L1, "F or Mouse Middle", "leftshoulder"),
        _control("L2", "Sprint", Button.L2, "Left Shift", "lefttrigger"),
        _control("R2", "Crew orders", Button.R2, "C", "righttrigger"),
        _control("Special", "Special", Button.CROSS | Button.SQUARE, "X"),
        _control("Rage", "Rage", Button.L1 | Button.R1, "R"),
        _control("Right", "Heal", Button.RIGHT, "H", "dpright"),
        _control("Left", "Revive", Button.LEFT, "G", "dpleft"),
        _control("Up", "Objectives", Button.UP, "O", "dpup"),
        _control("Down", "Controls card", Button.DOWN, "P", "dpdown"),
        _control("Select", "Scores", Button.SELECT, "Tab", "back"),
        _control("L3", "Camera behind", Button.L3, "V", "leftstick"),
        _control("R3", "Camera zoom", Button.R3, "Z", "rightstick"),
        _control("LookUp", "Look up", Key.LOOK_UP, "Up"),
        _control("LookDown", "Look down", Key.LOOK_DOWN, "Down"),
        _control("LookLeft", "Look left", Key.LOOK_LEFT, "Left"),
        _control("LookRight", "Look right", Key.LOOK_RIGHT, "Right"),
        _control("Chat", "Chat", Key.CHAT, "T or Return"),
    ]
)
KEY_BINDINGS = {control.keys: control for control in CONTROLS.values()}
PAD_BINDINGS = {control.pad: control for control in CONTROLS.values() if control.pad}


def bits_of(name: str, bindings: dict[Setting[str], Control], settings: Settings) -> int:
    """What a key or button holds down."""
    bits = 0
    for binding, control in bindings.items():
        if name.lower() in names_in(settings[binding]):
            bits |= control.bits
    return bits


def rebind(binding: Setting[str], name: str, settings: Settings) -> None:
    """Put a key in a control's first place. A control that had the key gets the displaced one, so none goes bare."""
    own, name = names_in(settings[binding]), name.lower()
    spell = str.title if binding in KEY_BINDINGS else str.lower
    displaced = [] if name in own else own[:1]
    for other in KEY_BINDINGS if binding in KEY_BINDINGS else PAD_BINDINGS:
        if other != binding and name in (names := names_in(settings[other])):
            settings.set(other, _OR.join(map(spell, [kept for kept in names if kept != name] or displaced)))
    settings.set(binding, _OR.join(map(spell, [name, *(kept for kept in own if kept not in (name, *displaced))])))
