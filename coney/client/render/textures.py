"""The one resolver of textures. Those of a size share an array, so that one draw call serves them all."""

import functools
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from coney.assets.store import TEXTURE, AssetStore
from coney.assets.types import Bytes, Floats, Texture
from coney.client.render.gpu import Gpu, Unit, bind_texture, gl, new_texture
from coney.client.settings import ANISOTROPY, COVERAGE_MIPS, LOD_BIAS, Settings

_MOST_LAYERS = 256  # the least that OpenGL 3.3 promises
_MOST_TEXELS = 1 << 24  # in one array
# An array never grows, since that would send every layer again during play. It has room for some that come late.
SPARE_LAYERS, _SPARE_TEXELS = 15, 1 << 20
_ARRAY, _UNIT = int(gl.GL_TEXTURE_2D_ARRAY), int(gl.GL_TEXTURE0 + Unit.TEXTURES)


class Opacity(IntEnum):
    OPAQUE = 0
    CUT_OUT = 1  # a fence or leaves: there or not, but for the edges
    TRANSLUCENT = 2


@dataclass(eq=False)
class TextureArray:
    layers: list["Resolved"] = field(default_factory=list)
    name: int = 0
    capacity: int = 0
    sent: int = 0


@dataclass(frozen=True, eq=False)
class Resolved:
    texture: Texture
    array: TextureArray
    layer: int
    opacity: Opacity

    def shown_of(self, triangles: NDArray[np.uint32], uvs: Floats) -> NDArray[np.uint32]:
        """Without those triangles around which a box holds only clear texels."""
        if self.opacity == Opacity.OPAQUE:
            return triangles
        sums = self._inked_sums
        size = np.array(sums.shape[::-1])[:, None] - 1
        across = uvs.T.take(triangles.T, axis=1)  # numpy is slow along short last axes
        low, high = np.floor(across.min(axis=1) * size - 0.5), np.ceil(across.max(axis=1) * size + 0.5)
        wraps = ~((low >= -1) & (high <= size + 1)).all(axis=0)
        (left, top), (right, bottom) = (np.fmin(np.fmax(edge, 0), size).astype(int) for edge in (low, high))
        inked = sums[bottom, right] - sums[bottom, left] - sums[top, right] + sums[top, left] > 0
        return triangles.compress(wraps | inked, axis=0)

    @functools.cached_property
    def _inked_sums(self) -> NDArray[np.int32]:
        inked = np.pad(self.texture.pixels[..., 3] > 0, ((1, 0), (1, 0)))
        return np.asarray(inked.cumsum(axis=0, dtype=np.int32).cumsum(axis=1, dtype=np.int32))


class Textures:
    def __init__(self, gpu: Gpu, store: AssetStore, settings: Settings) -> None:
        self._gpu, self._store, self._settings = gpu, store, settings
        self._resolved: dict[str | Texture | None, Resolved] = {}
        self._arrays: dict[tuple[int, int, bool, bool], list[TextureArray]] = {}
        self._sampling = self._wanted_sampling()
        self._unsent, self._allocations = False, 0

    def has(self, name: str) -> bool:
        return self._store.find(TEXTURE, name) is not None

    def resolve(self, name: str | Texture | None) -> Resolved:
        """A texture by its id in the store. None is plain white, as is one that no source has."""
        if name not in self._resolved:
            texture = self._store.find(TEXTURE, name) if isinstance(name, str) else name
            if name is None:
                self._resolved[name] = self._place(Texture(np.full((1, 1, 4), 255, np.uint8)))
            elif texture is None:
                self._gpu.notice(f"there is no texture named {name!r}; drawing without it")
                self._resolved[name] = self.resolve(None)
            else:
                self._resolved[name] = self._place(self._fitted(texture))
        return self._resolved[name]

    def bind(self, array: TextureArray) -> None:
        if array.sent < len(array.layers):
            self._send(array)
        gl.glActiveTexture(_UNIT)
        gl.glBindTexture(_ARRAY, array.name)

    def send_all(self) -> None:
        """Now, and not as each first comes into view."""
        for arrays in self._arrays.values():
            for array in arrays:
                self.bind(array)
        self._unsent = False

    def ready(self) -> int:
        """For a caller who binds arrays by name. Gives a number that changes when a name does."""
        if self._unsent:
            self.send_all()
        gl.glActiveTexture(_UNIT)
        return self._allocations

    def follow_settings(self) -> None:
        if self._sampling != (wanted := self._wanted_sampling()):
            self._sampling = wanted
            self._release()
            self.send_all()

    def forget(self) -> None:
        self._release()
        self._resolved.clear()
        self._arrays.clear()

    def _release(self) -> None:
        for arrays in self._arrays.values():
            for array in arrays:
                gl.glDeleteTextures(1, [array.name])
                array.name = array.capacity = array.sent = 0

    def _wanted_sampling(self) -> tuple[bool, int, float]:
        anisotropy = min(self._settings[ANISOTROPY], self._gpu.most_anisotropy)
        if anisotropy < self._settings[ANISOTROPY]:
            self._gpu.notice(f"the graphics driver lacks {self._settings[ANISOTROPY]}x anisotropy; using {anisotropy}x")
        return self._settings[COVERAGE_MIPS], anisotropy, self._settings[LOD_BIAS]

    def _fitted(self, texture: Texture) -> Texture:
        pixels = texture.pixels
        while max(pixels.shape[:2]) > self._gpu.largest_texture:
            pixels = _halved(pixels)
        return Texture(pixels, texture.wrap_u, texture.wrap_v)

    def _place(self, texture: Texture) -> Resolved:
        height, width, _ = texture.pixels.shape
        arrays = self._arrays.setdefault((width, height, texture.wrap_u, texture.wrap_v), [])
        most = min(_MOST_LAYERS, _MOST_TEXELS // (width * height))
        if not arrays or len(arrays[-1].layers) >= (arrays[-1].capacity or most):
            arrays.append(TextureArray())
        array, self._unsent = arrays[-1], True
        array.layers.append(Resolved(texture, array, len(array.layers), _opacity(texture.pixels[..., 3])))
        return array.layers[-1]

    def _send(self, array: TextureArray) -> None:
        if not array.name:
            self._allocate(array)
        bind_texture(Unit.TEXTURES, array.name, _ARRAY)
        for entry in array.layers[array.sent :]:
            keep_coverage = self._sampling[0] and entry.opacity == Opacity.CUT_OUT
            for level, pixels in enumerate(mip_levels(entry.texture.pixels, keep_coverage)):
                height, width, _ = pixels.shape
                gl.glTexSubImage3D(
                    _ARRAY, level, 0, 0, entry.layer, width, height, 1, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels
                )
        array.sent = len(array.layers)

    def _allocate(self, array: TextureArray) -> None:
        first = array.layers[0].texture
        height, width, _ = first.pixels.shape
        array.name, self._allocations = new_texture(Unit.TEXTURES, _ARRAY), self._allocations + 1
        array.capacity = min(len(array.layers) + min(SPARE_LAYERS, _SPARE_TEXELS // (width * height)), _MOST_LAYERS)
        # First, so that the driver makes room for all the levels at once instead of moving them later.
        gl.glTexParameteri(_ARRAY, gl.GL_TEXTURE_MIN_FILTER, gl.GL_LINEAR_MIPMAP_LINEAR)
        for level in range(max(width, height).bit_length()):
            size = max(width >> level, 1), max(height >> level, 1), array.capacity
            gl.glTexImage3D(_ARRAY, level, gl.GL_RGBA8, *size, 0, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, None)
        for parameter, wraps in ((gl.GL_TEXTURE_WRAP_S, first.wrap_u), (gl.GL_TEXTURE_WRAP_T, first.wrap_v)):
            gl.glTexParameteri(_ARRAY, parameter, gl.GL_REPEAT if wraps else gl.GL_CLAMP_TO_EDGE)
        _, anisotropy, bias = self._sampling
        gl.glTexParameterf(_ARRAY, gl.GL_TEXTURE_LOD_BIAS, bias)
        if anisotropy > 1:
            gl.glTexParameterf(_ARRAY, gl.GL_TEXTURE_MAX_ANISOTROPY_EXT, anisotropy)


def _opacity(alpha: Bytes) -> Opacity:
    if alpha.min() == 255:
        return Opacity.OPAQUE
    there, gone = np.count_nonzero(alpha > 223), np.count_nonzero(alpha < 32)
    return Opacity.CUT_OUT if min(there, gone) * 2 > alpha.size - there - gone else Opacity.TRANSLUCENT


def _halved(pixels: Bytes) -> Bytes:
    height, width, _ = pixels.shape
    # Called premultiplied, so that Pillow averages each channel alone and clear texels keep their colour.
    image, size = Image.frombytes("RGBa", (width, height), pixels.tobytes()), (max(width // 2, 1), max(height // 2, 1))
    # The first is many times faster, but rounds an odd side up.
    return np.asarray(image.reduce(2) if width % 2 == height % 2 == 0 else image.resize(size, Image.Resampling.BOX))


def mip_levels(pixels: Bytes, keep_coverage: bool) -> list[Bytes]:
    """Down to one texel. Keeping coverage scales each level's alpha until as much of it is solid as of the first."""
    levels = [np.ascontiguousarray(pixels)]
    while max(levels[-1].shape[:2]) > 1:
        levels.append(_halved(levels[-1]))
    if keep_coverage:
        coverage = float(np.mean(pixels[..., 3] >= 128))
        for number, level in enumerate(levels[1:], 1):
            levels[number] = level = level.copy()
            at_least = np.cumsum(np.bincount(level[..., 3].ravel(), minlength=256)[::-1])[::-1] / level[..., 3].size
            # Of equally good thresholds the highest, so that a level which has blurred to one grey stays faint.
            threshold = 128 - int(np.argmin(np.abs(at_least[128:0:-1] - coverage)))
            level[..., 3] = np.minimum(level[..., 3] * (128.01 / threshold), 255)
    return levels
