"""A map's textures. A name is the glTF texture's number, then how its alpha is used."""

import math
import re
from dataclasses import replace

import numpy as np
from PIL import Image

from coney.assets.formats.gltf_file import GltfFile
from coney.assets.formats.gltf_scene import GltfMaterial, read_texture
from coney.assets.types import Texture

MOST_TEXELS = 1 << 27  # for all of a map's textures, which is 512 MB
_NAME = re.compile(r"(\d+)-(blend|cut(\d+))")


def texture_name(index: int, material: GltfMaterial) -> str:
    if material.alpha_mode == "BLEND":
        return f"{index}-blend"
    cutoff = material.cutoff / max(material.colour[3], 1e-3) if material.alpha_mode == "MASK" else 0
    return f"{index}-cut{int(np.clip(np.ceil(cutoff * 255), 0, 256))}"


def make(file: GltfFile, name: str) -> Texture | None:
    if not (named := _NAME.fullmatch(name)):
        return None
    texture = _within_its_share(read_texture(file, int(named[1])), len(file.json["textures"]))
    if named[2] == "blend":
        return texture
    pixels = texture.pixels.copy()
    pixels[..., 3] = np.where(pixels[..., 3] >= int(named[3]), 255, 0)
    return replace(texture, pixels=pixels)


def _within_its_share(texture: Texture, among: int) -> Texture:
    excess = texture.pixels[..., 0].size * among / MOST_TEXELS
    if excess <= 1:
        return texture
    image = Image.fromarray(texture.pixels)
    # Channel by channel, since an opaque material's alpha may be anything and must not weigh on its colour.
    smaller = [np.asarray(channel.reduce(2 ** math.ceil(math.log(excess, 4)))) for channel in image.split()]
    return replace(texture, pixels=np.dstack(smaller))
