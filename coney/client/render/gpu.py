"""The few kinds of OpenGL object that the renderer is built from."""

import ctypes
import re
from collections.abc import Iterable
from ctypes import c_int, c_ssize_t, c_uint, c_void_p
from enum import IntEnum
from importlib import resources
from itertools import accumulate
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.client.render import gl
from coney.client.render.submitting import Driver
from coney.client.sdl import sdl2
from coney.errors import ConeyError
from coney.jit.records import fields_of

__all__ = ["gl"]

_MOST_LOG_BYTES = 4096


def ask(call: Any, *arguments: int, kind: Any = c_int) -> int:
    """The number that a call writes through its last argument."""
    answer = (kind * 1)()
    call(*arguments, answer)
    return int(answer[0])


def new_name(generate: Any) -> int:
    return ask(generate, 1, kind=c_uint)


def driver_text(call: Any, *arguments: int) -> str:
    return ctypes.string_at(call(*arguments)).decode(errors="replace")


def _bare(name: bytes, *arguments: Any) -> Any:
    """A function of the driver's that takes addresses. PyOpenGL's conversion of a pointer costs more than the call."""
    return ctypes.CFUNCTYPE(None, *arguments)(sdl2.SDL_GL_GetProcAddress(name))


class Unit(IntEnum):
    """Texture units. A sampler with one of these names, in lower case, reads that unit."""

    TEXTURES = 0
    VERTICES = 1
    PARTS = 2
    BONES = 3
    SHADOW_MAP = 4
    PICTURE = 5
    DEPTHS = 6
    OCCLUSION = 7
    HALO = 8
    GRADE = 9
    LETTERS = 10


def bind_texture(unit: Unit, texture: int, kind: int = gl.GL_TEXTURE_2D) -> None:
    gl.glActiveTexture(gl.GL_TEXTURE0 + unit)
    gl.glBindTexture(kind, texture)


def new_texture(unit: Unit, kind: int = gl.GL_TEXTURE_2D, smooth: bool = True) -> int:
    """A bound texture that clamps and has no mips."""
    texture = new_name(gl.glGenTextures)
    bind_texture(unit, texture, kind)
    for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
        gl.glTexParameteri(kind, parameter, gl.GL_LINEAR if smooth else gl.GL_NEAREST)
    for parameter in (gl.GL_TEXTURE_WRAP_S, gl.GL_TEXTURE_WRAP_T, gl.GL_TEXTURE_WRAP_R):
        gl.glTexParameteri(kind, parameter, gl.GL_CLAMP_TO_EDGE)
    return texture


def describe_vertices(layout: np.dtype[Any], per_instance: bool = False) -> None:
    """Feed each field of `layout`, in order, from the bound buffer to the attribute of that number."""
    for location, (field, offset, *_) in enumerate((layout.fields or {}).values()):
        kind = gl.GL_UNSIGNED_BYTE if field.base == np.uint8 else gl.GL_FLOAT
        gl.glEnableVertexAttribArray(location)
        size = field.shape[0] if field.shape else 1
        gl.glVertexAttribPointer(location, size, kind, False, layout.itemsize, c_void_p(offset))
        gl.glVertexAttribDivisor(location, int(per_instance))


class Buffer:
    """Memory on the GPU. With a unit, shaders read it as a texture of 16-byte texels."""

    def __init__(self, unit: Unit | None = None, texel: int = gl.GL_RGBA32F) -> None:
        self.name = new_name(gl.glGenBuffers)
        self._buffer_data = _bare(b"glBufferData", c_uint, c_ssize_t, c_void_p, c_uint)
        self.fill(np.zeros(16, np.uint8))
        if unit is not None:
            bind_texture(unit, new_name(gl.glGenTextures), gl.GL_TEXTURE_BUFFER)
            gl.glTexBuffer(gl.GL_TEXTURE_BUFFER, texel, self.name)

    def fill(self, content: NDArray[Any], usage: int = gl.GL_STREAM_DRAW) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self.name)
        self._buffer_data(gl.GL_ARRAY_BUFFER, content.nbytes, content.ctypes.data, usage)

    def write(self, offset: int, content: NDArray[Any]) -> None:
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self.name)
        gl.glBufferSubData(gl.GL_ARRAY_BUFFER, offset, content.nbytes, c_void_p(content.ctypes.data))


class GrowingBuffer(Buffer):
    """Rows of 32-bit words, added in the middle of play without sending the old ones again each time."""

    def __init__(self, unit: Unit | None = None) -> None:
        super().__init__(unit, gl.GL_RGBA32UI)
        self._room = 0  # in bytes
        self.clear()

    def clear(self) -> None:
        self._parts: list[NDArray[np.uint32]] = []
        self._row_count = self._parts_sent = 0

    def append(self, rows: NDArray[np.uint32]) -> int:
        """Gives the number of the first row. They wait for `send`."""
        self._parts.append(np.ascontiguousarray(rows, np.uint32))
        self._row_count += len(rows)
        return self._row_count - len(rows)

    def send(self) -> None:
        offsets = [0, *accumulate(part.nbytes for part in self._parts)]
        if offsets[-1] > self._room:
            self._room, self._parts_sent = 2 * offsets[-1], 0
            gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self.name)
            self._buffer_data(gl.GL_ARRAY_BUFFER, self._room, None, gl.GL_STATIC_DRAW)
        for number in range(self._parts_sent, len(self._parts)):
            self.write(offsets[number], self._parts[number])
        self._parts_sent = len(self._parts)


class Quads:
    """Records of one layout, each drawn as a quad whose corners the vertex shader makes."""

    def __init__(self, layout: np.dtype[Any]) -> None:
        self._array = new_name(gl.glGenVertexArrays)
        gl.glBindVertexArray(self._array)
        self._buffer = Buffer()
        describe_vertices(layout, per_instance=True)

    def draw(self, gpu: "Gpu", records: NDArray[Any]) -> None:
        gl.glBindVertexArray(self._array)
        self._buffer.fill(records)
        gl.glDrawArraysInstanced(gl.GL_TRIANGLE_STRIP, 0, 4, len(records))
        gpu.draw_calls += 1


def _shader_text(name: str) -> str:
    text = (resources.files(__package__) / "shaders" / name).read_text("utf-8")
    return re.sub(r'#include "(.+)"', lambda included: _shader_text(included[1]), text)


class Program:
    def __init__(self, vertex: str, fragment: str, defines: Iterable[str]) -> None:
        self.name = int(gl.glCreateProgram())
        self._locations: dict[str, int] = {}
        head = "#version 330 core\n" + "".join(f"#define {define}\n" for define in defines)
        for kind, file in ((gl.GL_VERTEX_SHADER, f"{vertex}.vert"), (gl.GL_FRAGMENT_SHADER, f"{fragment}.frag")):
            shader = gl.glCreateShader(kind)
            text = ctypes.create_string_buffer((head + _shader_text(file)).encode())
            gl.glShaderSource(shader, 1, ctypes.byref(ctypes.cast(text, ctypes.POINTER(ctypes.c_char))), None)
            gl.glCompileShader(shader)
            if not ask(gl.glGetShaderiv, shader, gl.GL_COMPILE_STATUS):
                raise _refused(file, gl.glGetShaderInfoLog, shader)
            gl.glAttachShader(self.name, shader)
            gl.glDeleteShader(shader)
        gl.glLinkProgram(self.name)
        if not ask(gl.glGetProgramiv, self.name, gl.GL_LINK_STATUS):
            raise _refused(fragment, gl.glGetProgramInfoLog, self.name)
        gl.glUseProgram(self.name)
        for unit in Unit:
            gl.glUniform1i(self[unit.name.lower()], unit)

    def __getitem__(self, uniform: str) -> int:
        if uniform not in self._locations:
            self._locations[uniform] = int(gl.glGetUniformLocation(self.name, uniform.encode()))
        return self._locations[uniform]


def _refused(shader: str, read_log: Any, name: int) -> ConeyError:
    log = ctypes.create_string_buffer(_MOST_LOG_BYTES)
    read_log(name, len(log), None, log)
    text = " ".join(log.value.decode(errors="replace").split())
    return ConeyError(f"the graphics driver refused the shader {shader}; update the driver ({text})")


class Target:
    """Something to draw into. Its colour and depth can be sampled, unless it has several samples a pixel."""

    def __init__(self, size: tuple[int, int], colour: bool = True, depth: int | bool = False, samples: int = 0) -> None:
        """`depth` is True for a depth buffer of its own, or another target's `depth` to share that."""
        self.size = size
        self.name = new_name(gl.glGenFramebuffers)
        self._samples = samples
        self._owned: list[int] = []
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        self.colour = self._attach(gl.GL_COLOR_ATTACHMENT0, gl.GL_RGBA8, gl.GL_RGBA) if colour else 0
        self.depth = int(depth)
        if depth is True:
            self.depth = self._attach(gl.GL_DEPTH_ATTACHMENT, gl.GL_DEPTH_COMPONENT24, gl.GL_DEPTH_COMPONENT)
        elif depth:
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, gl.GL_DEPTH_ATTACHMENT, depth, 0)
        if not colour:
            gl.glDrawBuffer(gl.GL_NONE)
            gl.glReadBuffer(gl.GL_NONE)
        if gl.glCheckFramebufferStatus(gl.GL_FRAMEBUFFER) != gl.GL_FRAMEBUFFER_COMPLETE:
            cure = "lower Display/RenderScale, Display/Msaa or the window's size"
            raise ConeyError(f"the graphics driver cannot draw at {size[0]} x {size[1]}; {cure}")

    def _attach(self, point: int, storage: int, channels: int) -> int:
        if self._samples:
            image = new_name(gl.glGenRenderbuffers)
            gl.glBindRenderbuffer(gl.GL_RENDERBUFFER, image)
            gl.glRenderbufferStorageMultisample(gl.GL_RENDERBUFFER, self._samples, storage, *self.size)
            gl.glFramebufferRenderbuffer(gl.GL_FRAMEBUFFER, point, gl.GL_RENDERBUFFER, image)
        else:
            image = new_texture(Unit.PICTURE, smooth=channels == gl.GL_RGBA)
            gl.glTexImage2D(gl.GL_TEXTURE_2D, 0, storage, *self.size, 0, channels, gl.GL_UNSIGNED_BYTE, None)
            gl.glFramebufferTexture(gl.GL_FRAMEBUFFER, point, image, 0)
        self._owned.append(image)
        return image

    def bind(self) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self.name)
        gl.glViewport(0, 0, *self.size)

    def copy_to(self, other: "Target", buffers: int = gl.GL_COLOR_BUFFER_BIT) -> None:
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self.name)
        gl.glBindFramebuffer(gl.GL_DRAW_FRAMEBUFFER, other.name)
        gl.glBlitFramebuffer(0, 0, *self.size, 0, 0, *other.size, buffers, gl.GL_NEAREST)

    def delete(self) -> None:
        gl.glDeleteFramebuffers(1, [self.name])
        (gl.glDeleteRenderbuffers if self._samples else gl.glDeleteTextures)(len(self._owned), self._owned)


class Gpu:
    """One context's programs and limits, and what it has had to do without."""

    def __init__(self) -> None:
        self.draw_calls = 0
        self.notices: list[str] = []
        self.most_samples = ask(gl.glGetIntegerv, gl.GL_MAX_SAMPLES)
        self.largest_texture = ask(gl.glGetIntegerv, gl.GL_MAX_TEXTURE_SIZE)
        self.most_anisotropy = _most_anisotropy()
        self.driver = Driver.new()
        for name in fields_of(Driver):
            called = "gl" + "".join(word.capitalize() for word in name.split("_"))
            setattr(self.driver, name, sdl2.SDL_GL_GetProcAddress(called.encode()))
        self._said: set[str] = set()
        self._programs: dict[tuple[str, ...], Program] = {}
        self._no_vertices = new_name(gl.glGenVertexArrays)
        gl.glPixelStorei(gl.GL_UNPACK_ALIGNMENT, 1)
        gl.glPixelStorei(gl.GL_PACK_ALIGNMENT, 1)
        gl.glDepthFunc(gl.GL_LEQUAL)
        gl.glBlendFuncSeparate(gl.GL_SRC_ALPHA, gl.GL_ONE_MINUS_SRC_ALPHA, gl.GL_ONE, gl.GL_ONE_MINUS_SRC_ALPHA)

    def notice(self, text: str) -> None:
        if text not in self._said:
            self._said.add(text)
            self.notices.append(text)

    def use(self, vertex: str, fragment: str, *defines: str) -> Program:
        key = (vertex, fragment, *defines)
        if key not in self._programs:
            self._programs[key] = Program(vertex, fragment, defines)
        program = self._programs[key]
        gl.glUseProgram(program.name)
        return program

    def cover(self) -> None:
        """Run the program in use, whose vertex shader is `cover`, on every pixel of the viewport."""
        gl.glBindVertexArray(self._no_vertices)
        gl.glDrawArrays(gl.GL_TRIANGLES, 0, 3)
        self.draw_calls += 1


def _most_anisotropy() -> int:
    count = ask(gl.glGetIntegerv, gl.GL_NUM_EXTENSIONS)
    if any(
        "texture_filter_anisotropic" in driver_text(gl.glGetStringi, gl.GL_EXTENSIONS, number)
        for number in range(count)
    ):
        return ask(gl.glGetIntegerv, gl.GL_MAX_TEXTURE_MAX_ANISOTROPY_EXT)
    return 1
