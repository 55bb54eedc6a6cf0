"""SDL, imported without the warning that pysdl2 gives about using its own binaries."""

import warnings

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    import sdl2

__all__ = ["sdl2", "sdl_error"]


def sdl_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))
