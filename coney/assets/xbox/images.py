"""The textures in the Xbox's resource images: memory dumps of data, then Direct3D headers."""

from collections.abc import Iterator
from typing import NamedTuple

from construct import Int32ul, Padding
from PIL import Image

from coney.assets.formats.binary import Data, Layout, require, span, word

IMAGE = Layout(
    "resource image",
    *("kind" / Int32ul, "tag" / Int32ul, "headers" / Int32ul, "data_size" / Int32ul, "headers_size" / Int32ul),
    Padding(0x6C),
)
TEXTURE = Layout("texture header", "common" / Int32ul, "data" / Int32ul, Padding(4), "format" / Int32ul, Padding(4))
WITH_TEXTURES = ((0, 0x6F), (4, 0x6F), (5, 0x6A))  # kind and tag of a texture, a world's sector and a world
_TEXTURE_TYPE, _BUFFER_HEADER_SIZE = 4, 12
_BLOCK_FORMATS = {0x0C: 1, 0x0E: 2, 0x0F: 3}  # DXT1, 3 and 5 are BC1, 2 and 3
_LARGEST_SIDE = 4096


class Texels(NamedTuple):
    """A texture's first mip level in a volume."""

    volume: str
    position: int
    compression: int
    width: int
    height: int

    @property
    def size(self) -> int:
        return -(-self.width // 4) * -(-self.height // 4) * (8 if self.compression == 1 else 16)

    def decode(self, blocks: Data) -> Image.Image:
        fits = min(self.width, self.height) > 0 and max(self.width, self.height) <= _LARGEST_SIDE
        require(fits and self.compression in _BLOCK_FORMATS.values(), "it is not a DXT texture")
        return Image.frombytes("RGBA", (self.width, self.height), bytes(blocks), "bcn", self.compression)


def image_textures(image: Data, volume: str, position: int) -> Iterator[tuple[Texels, memoryview]]:
    """`position` is the image's own in its volume. Anything that is not an image with textures has none."""
    if len(image) < IMAGE.size or IMAGE.values(image)[:2] not in WITH_TEXTURES:
        return
    _, _, count, data_size, headers_size = IMAGE.values(image)
    data, headers = (
        span(image, IMAGE.size, data_size, "data"),
        span(image, IMAGE.size + data_size, headers_size, "headers"),
    )
    at = 0
    for _ in range(count):
        if word(headers, at, "a header") >> 16 & 7 != _TEXTURE_TYPE:
            at += _BUFFER_HEADER_SIZE
            continue
        _, start, layout = TEXTURE.values(headers, at)
        at += TEXTURE.size
        if compression := _BLOCK_FORMATS.get(layout >> 8 & 0xFF):
            texels = Texels(
                volume, position + IMAGE.size + start, compression, 1 << (layout >> 20 & 15), 1 << (layout >> 24 & 15)
            )
            yield texels, span(data, start, texels.size, "a texture")
