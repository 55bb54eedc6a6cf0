"""A window with an OpenGL 3.3 core context, or a context alone for drawing offscreen."""

import contextlib
import ctypes
import os
import sys
from collections.abc import Iterator
from typing import Any, Self

from coney.client.sdl import sdl2, sdl_error
from coney.client.settings import FULL_SCREEN, VSYNC, Settings
from coney.errors import ConeyError

_UNSEEN_DRIVERS = (b"offscreen", b"dummy", b"evdev")
_CONTEXT = {
    sdl2.SDL_GL_CONTEXT_MAJOR_VERSION: 3,
    sdl2.SDL_GL_CONTEXT_MINOR_VERSION: 3,
    sdl2.SDL_GL_CONTEXT_PROFILE_MASK: sdl2.SDL_GL_CONTEXT_PROFILE_CORE,
    sdl2.SDL_GL_CONTEXT_FLAGS: sdl2.SDL_GL_CONTEXT_FORWARD_COMPATIBLE_FLAG,  # macOS gives 3.3 no other way
    sdl2.SDL_GL_RED_SIZE: 8,
    sdl2.SDL_GL_GREEN_SIZE: 8,
    sdl2.SDL_GL_BLUE_SIZE: 8,
    sdl2.SDL_GL_DEPTH_SIZE: 0,  # the scene has its own target
}


class NoGraphicsError(ConeyError):
    pass


def _drivers() -> bytes:
    """Wayland's library prints an error of its own if it is so much as tried outside a session."""
    return b"x11,kmsdrm" if sys.platform == "linux" and "XDG_RUNTIME_DIR" not in os.environ else b""


@contextlib.contextmanager
def _x_errors_ignored() -> Iterator[None]:
    """With no OpenGL driver, Xlib would end the process before SDL could say why."""
    os.environ.setdefault("LIBGL_DEBUG", "quiet")
    set_handler = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)(("XSetErrorHandler", ctypes.CDLL("libX11.so.6")))
    ignore = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.c_void_p)(lambda _display, _error: 0)
    earlier = set_handler(ignore)
    try:
        yield
    finally:
        set_handler(earlier)


class Window:
    """Follows the settings for its size, full screen and vsync. Events are left for the caller to poll."""

    def __init__(self, settings: Settings, hidden: bool = False) -> None:
        self.hidden = hidden
        self.handle: Any = None
        self._context: Any = None
        self._settings = settings
        self._size = settings.window_size()
        self._revision = -1
        sdl2.SDL_SetHint(sdl2.SDL_HINT_NO_SIGNAL_HANDLERS, b"1")
        sdl2.SDL_SetHint(b"SDL_WINDOWS_DPI_SCALING", b"1")
        try:
            # On Linux, EGL draws with no display at all.
            self._open(b"offscreen" if hidden and sys.platform == "linux" else _drivers())
        except NoGraphicsError:
            if not (hidden and os.environ.get("DISPLAY")):
                raise
            self._open(b"")
        self._follow_settings()

    def _open(self, driver: bytes) -> None:
        sdl2.SDL_SetHint(b"SDL_VIDEODRIVER", driver)
        no_display = "there is no display to open a window on; start a desktop session, or use --headless"
        if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_VIDEO) != 0:
            raise NoGraphicsError(f"{no_display} ({sdl_error()})")
        unseen = sdl2.SDL_GetCurrentVideoDriver() in _UNSEEN_DRIVERS
        if unseen and not self.hidden and not os.environ.get("SDL_VIDEODRIVER"):
            self._release()
            raise NoGraphicsError(no_display)
        for attribute, value in _CONTEXT.items():
            sdl2.SDL_GL_SetAttribute(attribute, value)
        shown = sdl2.SDL_WINDOW_RESIZABLE | sdl2.SDL_WINDOW_ALLOW_HIGHDPI
        flags = sdl2.SDL_WINDOW_OPENGL | (sdl2.SDL_WINDOW_HIDDEN if self.hidden else shown)
        centred = sdl2.SDL_WINDOWPOS_CENTERED
        with _x_errors_ignored() if sdl2.SDL_GetCurrentVideoDriver() == b"x11" else contextlib.nullcontext():
            self.handle = sdl2.SDL_CreateWindow(b"Coney", centred, centred, *self._size, flags)
            self._context = sdl2.SDL_GL_CreateContext(self.handle) if self.handle else None
        if not self._context:
            cause = sdl_error()
            self._release()
            raise NoGraphicsError(f"OpenGL 3.3 is not available; install your graphics driver, or Mesa ({cause})")
        sdl2.SDL_SetWindowMinimumSize(self.handle, 64, 64)

    @property
    def size(self) -> tuple[int, int]:
        """In pixels, which on a HiDPI screen outnumber the points that events use."""
        return self._settings.window_size() if self.hidden else self._measure(sdl2.SDL_GL_GetDrawableSize)

    @property
    def size_in_points(self) -> tuple[int, int]:
        return self.size if self.hidden else self._measure(sdl2.SDL_GetWindowSize)

    def _measure(self, query: Any) -> tuple[int, int]:
        width, height = ctypes.c_int(), ctypes.c_int()
        query(self.handle, width, height)
        return max(width.value, 1), max(height.value, 1)

    def set_title(self, title: str) -> None:
        sdl2.SDL_SetWindowTitle(self.handle, title.encode(errors="replace"))

    def make_current(self) -> None:
        sdl2.SDL_GL_MakeCurrent(self.handle, self._context)

    def swap(self) -> None:
        if not self.hidden:
            sdl2.SDL_GL_SwapWindow(self.handle)
            self._follow_settings()

    def _follow_settings(self) -> None:
        if self.hidden or self._revision == self._settings.revision:
            return
        self._revision = self._settings.revision
        sdl2.SDL_GL_SetSwapInterval(int(self._settings[VSYNC]))
        full = self._settings[FULL_SCREEN]
        sdl2.SDL_SetWindowFullscreen(self.handle, sdl2.SDL_WINDOW_FULLSCREEN_DESKTOP if full else 0)
        if self._size != self._settings.window_size():
            self._size = self._settings.window_size()
            sdl2.SDL_SetWindowSize(self.handle, *self._size)

    def close(self) -> None:
        if self.handle:
            self._release()

    def _release(self) -> None:
        if self._context:
            sdl2.SDL_GL_DeleteContext(self._context)
        if self.handle:
            sdl2.SDL_DestroyWindow(self.handle)
        self.handle = self._context = None
        sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_VIDEO)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()
