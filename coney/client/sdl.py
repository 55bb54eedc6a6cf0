"""SDL, from pysdl2-dll or from the folder that PYSDL2_DLL_PATH names."""

import ctypes.util
import warnings

with warnings.catch_warnings():
    warnings.filterwarnings("ignore", "Using SDL2 binaries")
    # pysdl2 would also run ldconfig, gcc and ld for six names, to list system copies that it then passes over.
    _find_library, ctypes.util.find_library = ctypes.util.find_library, lambda name: None
    try:
        import sdl2
    finally:
        ctypes.util.find_library = _find_library

__all__ = ["sdl2", "sdl_error"]


def sdl_error() -> str:
    return str(sdl2.SDL_GetError().decode(errors="replace"))
