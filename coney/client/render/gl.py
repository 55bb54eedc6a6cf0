"""OpenGL 3.3, as PyOpenGL's raw calls. `OpenGL.GL` wraps every call up to 4.6, which takes a tenth of a second."""
# ruff: noqa: E402, F403

from typing import Any

import OpenGL

OpenGL.ERROR_CHECKING = False  # it would ask the driver after every call, and has to be off before the imports below

from OpenGL.raw.GL.EXT.texture_filter_anisotropic import *
from OpenGL.raw.GL.VERSION.GL_1_0 import *
from OpenGL.raw.GL.VERSION.GL_1_1 import *
from OpenGL.raw.GL.VERSION.GL_1_2 import *
from OpenGL.raw.GL.VERSION.GL_1_3 import *
from OpenGL.raw.GL.VERSION.GL_1_4 import *
from OpenGL.raw.GL.VERSION.GL_1_5 import *
from OpenGL.raw.GL.VERSION.GL_2_0 import *
from OpenGL.raw.GL.VERSION.GL_3_0 import *
from OpenGL.raw.GL.VERSION.GL_3_1 import *
from OpenGL.raw.GL.VERSION.GL_3_2 import *
from OpenGL.raw.GL.VERSION.GL_3_3 import *


def __getattr__(name: str) -> Any:
    """Tells mypy that the names above exist."""
    raise AttributeError(name)
