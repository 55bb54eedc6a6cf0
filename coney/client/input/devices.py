"""The keyboard, the mouse and game controllers, read from SDL as one pad and a stream of menu events."""

import ctypes
import math
from collections.abc import Callable, Iterator
from typing import Any

from coney.client.input.bindings import KEY_BINDINGS, MOUSE_BUTTONS, PAD_BINDINGS, RESERVED, Key, bits_of
from coney.client.input.controllers import Controllers
from coney.client.input.events import Device, Event, Focus, Nav, Pointed, Pressed, Typed
from coney.client.input.pad import CENTRED, HeldButtons, Pad, Stick
from coney.client.preferences import INVERT_LOOK, MOUSE_SPEED, VIBRATION
from coney.client.sdl import sdl2
from coney.client.settings import Settings
from coney.sim.inputs import Button

_RADIANS_PER_COUNT = 0.0022
_COUNTS_PER_STICK = 80  # while the mouse stands in for the right stick
_WALKING_STICK = 0.6
_PAD_BITS = 0xFFFF
_ALWAYS = {
    "Escape": Nav.ESCAPE,
    "F1": Nav.OVERLAY,
    "F2": Nav.DEBUG_MENU,
    "F3": Nav.NET_GRAPH,
    "F11": Nav.FULL_SCREEN,
    "F12": Nav.SCREENSHOT,
}
_WHILE_TYPING = {"Return": Nav.ENTER, "Keypad Enter": Nav.ENTER, "Backspace": Nav.ERASE}
_IN_MENUS = _WHILE_TYPING | {
    "Up": Nav.UP,
    "Down": Nav.DOWN,
    "Left": Nav.LEFT,
    "Right": Nav.RIGHT,
    "W": Nav.UP,
    "S": Nav.DOWN,
    "A": Nav.LEFT,
    "D": Nav.RIGHT,
    "PageUp": Nav.PAGE_UP,
    "PageDown": Nav.PAGE_DOWN,
    "Space": Nav.ENTER,
    "Backspace": Nav.ESCAPE,
}
_CONTROLLER_INPUT = (sdl2.SDL_CONTROLLERBUTTONDOWN, sdl2.SDL_CONTROLLERBUTTONUP, sdl2.SDL_CONTROLLERAXISMOTION)


def _keys_as_stick(bits: int, right: Key, left: Key, up: Key, down: Key) -> Stick:
    return float(bool(bits & right) - bool(bits & left)), float(bool(bits & up) - bool(bits & down))


def key_cap(name: str) -> str:
    """What is printed on a key. Bindings name a key's place on a US keyboard, so WASD is ZQSD on a French one."""
    scancode = sdl2.SDL_GetScancodeFromName(name.encode())
    return str(sdl2.SDL_GetKeyName(sdl2.SDL_GetKeyFromScancode(scancode)).decode()) or name.title()


class Devices:
    def __init__(self, settings: Settings) -> None:
        self.controllers = Controllers()
        self.device = Device.KEYBOARD  # the one that was used last
        self.steers_by_mouse = False
        self._settings = settings
        self._focus = Focus.MENU
        self._keys, self._buttons = HeldButtons(), HeldButtons()
        self._look_x = self._look_y = 0.0
        self._mouse_stick = CENTRED
        sdl2.SDL_StopTextInput()

    def close(self) -> None:
        self.focus_on(Focus.MENU)
        self.controllers.close()

    def focus_on(self, focus: Focus) -> None:
        if focus is not self._focus:
            self._focus = focus
            self._keys.clear()
            sdl2.SDL_SetRelativeMouseMode(focus is Focus.GAME)
            # Left on, an input method would swallow the movement keys.
            (sdl2.SDL_StartTextInput if focus is Focus.TEXT else sdl2.SDL_StopTextInput)()

    def poll(self, intercept: Callable[[Any], bool] | None = None) -> Iterator[Event]:
        """Each event is read under the focus that the ones before it left."""
        event = sdl2.SDL_Event()
        while sdl2.SDL_PollEvent(ctypes.byref(event)):
            if not (intercept and intercept(event)) and (heard := self._read(event)):
                yield heard

    def next_pad(self) -> Pad:
        keys = self._keys.next_tick()
        buttons = (keys | self._buttons.next_tick()) & _PAD_BITS
        left, right = self.controllers.sticks()
        x, y = _keys_as_stick(keys, Key.RIGHT, Key.LEFT, Key.FORWARD, Key.BACK)
        if x or y:
            reach = _WALKING_STICK / math.hypot(x, y) if keys & Key.WALK else 1.0
            left = x * reach, y * reach
        look = _keys_as_stick(keys, Key.LOOK_RIGHT, Key.LOOK_LEFT, Key.LOOK_UP, Key.LOOK_DOWN)
        right = next((stick for stick in (look, self._mouse_stick) if stick != CENTRED), right)
        if not buttons & Button.R2:
            ordering, self._mouse_stick = self._mouse_stick != CENTRED, CENTRED
            if self._settings[INVERT_LOOK] and not ordering:
                right = right[0], -right[1]
        return Pad(buttons, left, right)

    def take_look(self) -> tuple[float, float]:
        """How far the mouse has turned the camera since the last frame: yaw and pitch, in radians."""
        scale = _RADIANS_PER_COUNT * self._settings[MOUSE_SPEED]
        look = -self._look_x * scale, self._look_y * scale * (-1 if self._settings[INVERT_LOOK] else 1)
        self._look_x = self._look_y = 0.0
        return look

    def rumble(self, strength: float) -> None:
        if self.device is not Device.KEYBOARD and self._settings[VIBRATION]:
            self.controllers.rumble(strength)

    def _read(self, event: Any) -> Event | None:
        match event.type:
            case sdl2.SDL_MOUSEMOTION:
                return self._mouse_moved(event.motion)
            case sdl2.SDL_KEYDOWN | sdl2.SDL_KEYUP:
                return self._key(event.key)
            case sdl2.SDL_MOUSEBUTTONDOWN | sdl2.SDL_MOUSEBUTTONUP if event.button.button <= len(MOUSE_BUTTONS):
                return self._mouse_button(event.button)
            case sdl2.SDL_MOUSEWHEEL if event.wheel.y and self._focus is Focus.MENU:
                return Nav.UP if event.wheel.y > 0 else Nav.DOWN
            case sdl2.SDL_TEXTINPUT if self._focus is Focus.TEXT:
                return Typed(event.text.text.decode(errors="replace"))
            case kind if kind in _CONTROLLER_INPUT:
                return self._controller(event)
            case sdl2.SDL_CONTROLLERDEVICEADDED:
                self.controllers.plug(event.cdevice.which)
            case sdl2.SDL_CONTROLLERDEVICEREMOVED if self.controllers.unplug(event.cdevice.which):
                self._buttons.clear()
                was_playing, self.device = self.device is not Device.KEYBOARD, Device.KEYBOARD
                return Nav.UNPLUGGED if was_playing else None
            case sdl2.SDL_WINDOWEVENT if event.window.event == sdl2.SDL_WINDOWEVENT_FOCUS_LOST:
                return Nav.UNFOCUSED
            case sdl2.SDL_QUIT:
                return Nav.QUIT
        return None

    def _mouse_moved(self, motion: Any) -> Event | None:
        if self._focus is not Focus.GAME:
            return Pointed(motion.x, motion.y, clicked=False)
        if self._keys.now & Button.R2:
            x, y = self._mouse_stick
            x, y = x + motion.xrel / _COUNTS_PER_STICK, y - motion.yrel / _COUNTS_PER_STICK
            length = max(math.hypot(x, y), 1.0)
            self._mouse_stick = x / length, y / length
        else:
            self._look_x += motion.xrel
            self._look_y += motion.yrel
            self.steers_by_mouse = True
        return None

    def _key(self, key: Any) -> Event | None:
        name = sdl2.SDL_GetScancodeName(key.keysym.scancode).decode()
        if not key.state:
            self._keys.release(name)
            return None
        self.device = Device.KEYBOARD
        if name == "Return" and key.keysym.mod & sdl2.KMOD_ALT:
            return None if key.repeat else Nav.FULL_SCREEN
        if name in _ALWAYS:
            return None if key.repeat else _ALWAYS[name]
        if (
            self._focus is Focus.TEXT
            and key.keysym.sym == sdl2.SDLK_v
            and key.keysym.mod & (sdl2.KMOD_CTRL | sdl2.KMOD_GUI)
        ):
            return Typed(sdl2.SDL_GetClipboardText().decode(errors="replace").strip())
        if self._focus in (Focus.TEXT, Focus.MENU):
            step = (_WHILE_TYPING if self._focus is Focus.TEXT else _IN_MENUS).get(name)
            return None if key.repeat and step in (Nav.ENTER, Nav.ESCAPE) else step
        return self._press(name) if name and not key.repeat else None

    def _mouse_button(self, button: Any) -> Event | None:
        name = MOUSE_BUTTONS[button.button - 1]
        if not button.state:
            self._keys.release(name)
            return None
        self.device = Device.KEYBOARD
        if self._focus in (Focus.GAME, Focus.BINDING):
            return self._press(name)
        if button.button == sdl2.SDL_BUTTON_LEFT:
            return Pointed(button.x, button.y, clicked=True)
        return Nav.ESCAPE if button.button == sdl2.SDL_BUTTON_RIGHT else None

    def _press(self, name: str) -> Event | None:
        if self._focus is Focus.BINDING:
            return Pressed(name, on_pad=False)
        bits = bits_of(name, KEY_BINDINGS, self._settings)
        if bits & Key.CHAT:
            return Nav.CHAT
        if bits & (Key.LOOK_LEFT | Key.LOOK_RIGHT):
            self.steers_by_mouse = False
        self._keys.press(name, bits)
        return None

    def _controller(self, event: Any) -> Event | None:
        if self.controllers.is_deliberate(event):
            self.device, self.steers_by_mouse = self.controllers.touch(event.cbutton.which), False
        if change := self.controllers.change_in(event):
            name, down = change
            source = (event.cbutton.which, name)
            if not down:
                self._buttons.release(source)
            elif self._focus is Focus.BINDING:
                return Nav.ESCAPE if name in RESERVED else Pressed(name, on_pad=True)
            else:
                self._buttons.press(
                    source, Button.START if name == "start" else bits_of(name, PAD_BINDINGS, self._settings)
                )
        return None
