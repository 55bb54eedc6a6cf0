"""One entry of the archive, looked at without knowing what it is for."""

import re
from collections import defaultdict
from collections.abc import Iterator

from coney.assets.formats.archive import Entry, entry_hash, name_hash, resource_file
from coney.assets.formats.binary import Warn
from coney.assets.formats.chunks import ChunkType, Resource, read_pack, read_resource
from coney.assets.formats.entry_kinds import EntryKind, entry_kind
from coney.assets.formats.textures import Raster, read_dictionary
from coney.assets.formats.worlds import PART_DICTIONARY_AT, STREAM_DICTIONARY_AT
from coney.assets.ps2.wad import Wad

_CHUNK_NAMES = {known.value: known.name.lower().replace("_", " ") for known in ChunkType}
_DICTIONARY_AT = {EntryKind.WORLD_PART: PART_DICTIONARY_AT, EntryKind.WORLD_STREAM: STREAM_DICTIONARY_AT}


def find_entry(wad: Wad, name: str) -> Entry | None:
    """By its file name, the name of the resource in it, or its hash written as 0x7e23a6f2."""
    hashed = int(name, 16) if re.fullmatch("0[xX][0-9a-fA-F]{1,8}", name) else entry_hash(name)
    found = next((entry for entry in wad.entries if entry.name_hash == hashed), None)
    return found or wad.find(resource_file(name_hash(name)))


class OpenEntry:
    def __init__(self, wad: Wad, entry: Entry) -> None:
        self._entry, self._data = entry, wad.read_entry(entry)
        following = wad.entries[entry.number + 1 : entry.number + 2]
        self._kind = entry_kind(self._data, b"".join(map(wad.read_entry, following)))
        self.resources: list[Resource] = []
        if self._kind in (EntryKind.PACK, EntryKind.RESOURCE):
            self.resources = read_pack(self._data) if self._kind == EntryKind.PACK else [read_resource(self._data)]

    def rasters(self, warn: Warn) -> list[Raster]:
        if self._kind in _DICTIONARY_AT:
            return read_dictionary(self._data, warn, _DICTIONARY_AT[self._kind])
        chunks = [chunk for resource in self.resources for chunk in resource.every(ChunkType.DICTIONARY)]
        return [raster for chunk in chunks for raster in read_dictionary(chunk, warn)]

    def summary(self, warn: Warn) -> Iterator[str]:
        """Counts and sizes, and none of the data."""
        entry, sizes = self._entry, defaultdict(list)
        yield f"entry {entry.number}, hash {entry.name_hash:#010x}, {entry.size} bytes, {self._kind}"
        if self._kind == EntryKind.PACK:
            yield f"resources: {len(self.resources)}"
        for chunk_type, data in (chunk for resource in self.resources for chunk in resource.chunks):
            sizes[chunk_type].append(len(data))
        for chunk_type, found in sorted(sizes.items()):
            label = _CHUNK_NAMES.get(chunk_type, "unknown")
            yield f"chunks {chunk_type:#04x} ({label}): {len(found)}, {sum(found)} bytes"
        if textures := [raster.texture() for raster in self.rasters(warn)]:
            yield f"textures: {len(textures)}, {sum(texture.pixels.size // 4 for texture in textures)} texels"
