"""Texture dictionaries. Reading one finds its rasters; a raster is decoded only when it is asked for."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from construct import Int16ul, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Data, Layout, Warn, numbers, require, skipping, text
from coney.assets.formats.sections import Children, SectionType, section_at
from coney.assets.formats.texels import unswizzle
from coney.assets.types import Bytes, Texture

NATIVE = Layout("texture", "platform" / Int32ul, "sampling" / Int32ul)
RASTER = Layout(
    "raster header",
    "width" / Int32ul,
    "height" / Int32ul,
    "depth" / Int32ul,
    "format" / Int16ul,
    "layout" / Int16ul,
    Padding(12),
    "tex1" / Int32ul,
    Padding(16),
    "texel_bytes" / Int32ul,
    "palette_bytes" / Int32ul,
    Padding(4),
    "mip_k" / Int32ul,
)
PACKET = Layout("packet", Padding(32), "width" / Int32ul, "height" / Int32ul, Padding(24), "tag" / Int32ul, Padding(12))
PS2_PLATFORM = 0x00325350
_IN_PACKETS = 2
_CLAMP = 3
_LARGEST_SIDE = 1024  # the console's own limit

_INDICES = np.arange(256)
# An 8-bit palette is stored with bits 3 and 4 of the index exchanged.
_PALETTE_ORDER = {4: _INDICES[:16], 8: (_INDICES & 0xE7) | (_INDICES & 8) << 1 | (_INDICES & 16) >> 1}
_ALPHAS = np.minimum(_INDICES * 255 // 128, 255).astype(np.uint8)


@dataclass(frozen=True, eq=False)
class Raster:
    name: str
    sampling: int
    header: Any  # a RASTER
    packets: memoryview

    @property
    def level_count(self) -> int:
        return int((self.header.tex1 >> 2) & 7) + 1

    @property
    def mip_bias(self) -> float:
        return float(((self.header.mip_k & 0xFFF) ^ 0x800) - 0x800) / 16

    def _palette(self) -> NDArray[np.uint32]:
        # Found by the header's size, not by walking: some textures have spare bytes after their texels.
        order = _PALETTE_ORDER[self.header.depth]
        stored = numbers(self.packets, np.uint8, 4 * len(order), self.header.texel_bytes + PACKET.size, "palette")
        colours: Bytes = stored.reshape(-1, 4)[order]
        colours[:, 3] = _ALPHAS[colours[:, 3]]
        return colours.view(np.uint32).ravel()

    def levels(self, count: int | None = None) -> list[Bytes]:
        """RGBA pixels of the first `count` mip levels, or of all."""
        palette, depth = self._palette(), self.header.depth
        levels, at = [], 0
        for level in range(count or self.level_count):
            width, height = max(self.header.width >> level, 1), max(self.header.height >> level, 1)
            sent_width, sent_height, tag = PACKET.values(self.packets, at)
            stored = numbers(self.packets, np.uint8, (tag & 0x7FFF) * 16, at + PACKET.size, "texel packet")
            stored_width, stored_height = 2 * sent_width, 2 * sent_height
            require(
                stored_width % 16 == stored_height % 4 == 0
                and width <= stored_width
                and height <= stored_height
                and stored_width * stored_height * depth <= 8 * len(stored),
                f"level {level} of a {width} x {height} texture is stored as {stored_width} x {stored_height}",
            )
            pixels = np.empty((height, width), np.uint32)
            unswizzle(stored, depth, stored_width, palette, pixels)
            levels.append(pixels.view(np.uint8).reshape(height, width, 4))
            at += PACKET.size + len(stored)
        return levels

    def texture(self) -> Texture:
        across, down = (self.sampling >> 8) & 15, (self.sampling >> 12) & 15
        return Texture(self.levels(1)[0], wrap_u=across != _CLAMP, wrap_v=(down or across) != _CLAMP)


def _raster(body: Data) -> Raster:
    parts = Children(body)
    structs = parts.every(SectionType.STRUCT)
    require(len(structs) == 2, "a texture has no raster")
    platform, sampling = NATIVE.values(structs[0])
    require(platform == PS2_PLATFORM, f"a texture is for platform {platform:#x}, not the PS2")
    described = section_at(structs[1], 0, SectionType.STRUCT)
    header = RASTER.read(described.body)
    require(
        header.depth in _PALETTE_ORDER
        and header.layout == _IN_PACKETS
        and 0 < min(header.width, header.height) <= max(header.width, header.height) <= _LARGEST_SIDE,
        f"a texture is {header.width} x {header.height}, of depth {header.depth} and layout {header.layout}",
    )
    packets = section_at(structs[1], described.end, SectionType.STRUCT).body
    return Raster(text(parts.one(SectionType.STRING)), sampling, header, packets)


def read_dictionary(data: Data, warn: Warn, offset: int = 0) -> list[Raster]:
    rasters = []
    textures = Children(section_at(data, offset, SectionType.DICTIONARY).body).every(SectionType.TEXTURE)
    for number, body in enumerate(textures):
        with skipping(f"texture {number}", warn):
            rasters.append(_raster(body))
    return rasters
