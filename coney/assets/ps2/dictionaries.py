"""The ids of a disc's textures, and the dictionaries that they lead to.

An id is `<dictionary>/<texture>`. The dictionary is a resource's hash in hex, a level's name for its backdrops and
glows, or `worlds/<file>` for a world's stream or part. A resource's own name does as well as its hash.
"""

import functools
import re

from coney.assets.formats.archive import name_hash, resource_file
from coney.assets.formats.binary import Warn, about, skipping
from coney.assets.formats.chunks import ChunkType
from coney.assets.formats.textures import Raster, read_dictionary
from coney.assets.formats.worlds import PART_DICTIONARY_AT, STREAM_DICTIONARY_AT
from coney.assets.ps2.wad import Wad

WORLDS = "worlds/"
_KEPT = 16


def hex_name(hashed: int) -> str:
    return f"{hashed:08x}"


def hash_of(name: str) -> int:
    """What has no known name goes by its hash in hex."""
    return int(name, 16) if re.fullmatch("[0-9a-f]{8}", name) else name_hash(name)


def texture_id(dictionary: str, texture: str) -> str:
    return f"{dictionary}/{re.sub(r'[^a-z0-9_.+ -]', '_', texture.lower())}"


class Dictionaries:
    def __init__(self, wad: Wad, warn: Warn) -> None:
        self._wad, self._warn = wad, warn
        self.rasters = functools.lru_cache(_KEPT)(self._rasters)

    def _rasters(self, dictionary: str) -> dict[str, Raster]:
        """By id, in file order. Empty for a dictionary that the disc lacks."""
        rasters: dict[str, Raster] = {}
        with skipping(f"the textures of {dictionary}", self._warn):
            for data, offset in self._places(dictionary):
                for raster in read_dictionary(data, about(dictionary, self._warn), offset):
                    rasters.setdefault(texture_id(dictionary, raster.name), raster)
        return rasters

    def _places(self, dictionary: str) -> list[tuple[bytes | memoryview, int]]:
        if dictionary.startswith(WORLDS):
            stem = dictionary.removeprefix(WORLDS)
            files = {f"{stem}.wld": STREAM_DICTIONARY_AT, f"{stem}.sec": PART_DICTIONARY_AT}
            return [(self._wad.read(name), offset) for name, offset in files.items() if name in self._wad]
        for name in (f"{dictionary}.lev", resource_file(hash_of(dictionary)), dictionary):
            if name in self._wad:
                return [(chunk, 0) for chunk in self._wad.resource(name).every(ChunkType.DICTIONARY)]
        return []

    def first_texture(self, resource_hash: int) -> str | None:
        """A model names no texture. It takes the first of the dictionary that a list pairs it with."""
        if resource_file(resource_hash) not in self._wad:
            self._warn(f"the textures of {hex_name(resource_hash)} are not on the disc")
        return next(iter(self.rasters(hex_name(resource_hash))), None)
