"""Game controllers, plugged and unplugged at any time. The one that was touched last has the sticks."""

from typing import Any

from coney.client.input.bindings import PAD_BUTTONS, TRIGGERS
from coney.client.input.events import Device
from coney.client.input.pad import CENTRED, Stick, squared
from coney.client.sdl import sdl2

_AXIS_FULL = 32767
_TRIGGER_DOWN, _TRIGGER_UP = 0.35, 0.25
_TOUCHED = 0.5
_RUMBLE_MS = 120
_DEVICES = {
    sdl2.SDL_CONTROLLER_TYPE_PS3: Device.PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_PS4: Device.PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_PS5: Device.PLAYSTATION,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_PRO: Device.NINTENDO,
    sdl2.SDL_CONTROLLER_TYPE_NINTENDO_SWITCH_JOYCON_PAIR: Device.NINTENDO,
}


class Controllers:
    def __init__(self) -> None:
        # Buttons go by their place, as the console's did, whatever letter is printed on them.
        sdl2.SDL_SetHint(sdl2.SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, b"0")
        sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)
        self._open: dict[int, Any] = {}
        self._current: Any = None
        self._triggers_down: set[tuple[int, str]] = set()

    def close(self) -> None:
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_GAMECONTROLLER)

    def plug(self, index: int) -> None:
        if controller := sdl2.SDL_GameControllerOpen(index):
            self._open[sdl2.SDL_JoystickGetDeviceInstanceID(index)] = controller

    def unplug(self, instance: int) -> bool:
        """Whether it was the one in use. SDL has already released its buttons."""
        controller = self._open.pop(instance, None)
        in_use = controller is not None and controller is self._current
        if in_use:
            self._current = None
        sdl2.SDL_GameControllerClose(controller)
        return in_use

    def names(self) -> list[str]:
        return [(sdl2.SDL_GameControllerName(pad) or b"?").decode(errors="replace") for pad in self._open.values()]

    def touch(self, instance: int) -> Device:
        self._current = self._open.get(instance)
        return _DEVICES.get(sdl2.SDL_GameControllerGetType(self._current), Device.XBOX)

    def change_in(self, event: Any) -> tuple[str, bool] | None:
        """The button or trigger that a controller's event moved, and whether it is now down."""
        if event.type != sdl2.SDL_CONTROLLERAXISMOTION:
            known = event.cbutton.button < len(PAD_BUTTONS)
            return (PAD_BUTTONS[event.cbutton.button], bool(event.cbutton.state)) if known else None
        if event.caxis.axis < sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT:
            return None
        name = TRIGGERS[event.caxis.axis - sdl2.SDL_CONTROLLER_AXIS_TRIGGERLEFT]
        was_down = (event.caxis.which, name) in self._triggers_down
        if was_down == (event.caxis.value / _AXIS_FULL > (_TRIGGER_UP if was_down else _TRIGGER_DOWN)):
            return None
        self._triggers_down ^= {(event.caxis.which, name)}
        return name, not was_down

    @staticmethod
    def is_deliberate(event: Any) -> bool:
        """A resting stick trembles, and should not take the prompts from the keyboard."""
        return bool(event.type != sdl2.SDL_CONTROLLERAXISMOTION or abs(event.caxis.value) > _TOUCHED * _AXIS_FULL)

    def sticks(self) -> tuple[Stick, Stick]:
        controller = self._current or next(iter(self._open.values()), None)
        if controller is None:
            return CENTRED, CENTRED
        axes = [sdl2.SDL_GameControllerGetAxis(controller, axis) / _AXIS_FULL for axis in range(4)]
        return squared(axes[0], -axes[1]), squared(axes[2], -axes[3])

    def rumble(self, strength: float) -> None:
        if self._current:
            motor = round(min(strength, 1.0) * 0xFFFF)
            sdl2.SDL_GameControllerRumble(self._current, motor, motor // 2, _RUMBLE_MS)
