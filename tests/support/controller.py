"""A game controller that exists only inside SDL, for driving the real input path."""

from coney.client.sdl import sdl2


class VirtualController:
    def __enter__(self):
        sdl2.SDL_SetHint(sdl2.SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, b"1")
        self._index = sdl2.SDL_JoystickAttachVirtual(sdl2.SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        self._joystick = sdl2.SDL_JoystickOpen(self._index)
        self.set(lefttrigger=0, righttrigger=0)
        return self

    def __exit__(self, *_error):
        sdl2.SDL_JoystickClose(self._joystick)
        sdl2.SDL_JoystickDetachVirtual(self._index)

    def set(self, **controls):
        """By SDL's names: buttons are 0 or 1, triggers 0 to 1 and sticks -1 to 1."""
        for name, value in controls.items():
            if (axis := sdl2.SDL_GameControllerGetAxisFromString(name.encode())) >= 0:
                travel = 2 * value - 1 if name.endswith("trigger") else value
                sdl2.SDL_JoystickSetVirtualAxis(self._joystick, axis, round(travel * 32767))
            else:
                button = sdl2.SDL_GameControllerGetButtonFromString(name.encode())
                sdl2.SDL_JoystickSetVirtualButton(self._joystick, button, value)
