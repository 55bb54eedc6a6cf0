"""`XBoxWad.idx` and its volumes. Worlds are found by name, and every other texture by its resource's hash."""

import functools
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from construct import Bytes, Int32ul, Padding

from coney.assets.cache import cached
from coney.assets.formats.archive import name_hash
from coney.assets.formats.binary import FormatError, Layout, Warn, require, skipping, text
from coney.assets.formats.chunks import HEADER, PACK_MARK, ChunkType, read_pack, read_resource
from coney.assets.ps2.files import Disc
from coney.assets.xbox.files import INDEX
from coney.assets.xbox.images import Texels, image_textures
from coney.errors import ConeyError

INDEX_HEADER = Layout(
    "index header", "volumes" / Int32ul, "entries" / Int32ul, Padding(4), "volumes_at" / Int32ul, "entries_at" / Int32ul
)
VOLUME = Layout("volume", "name" / Bytes(32), Padding(4))
ENTRY = Layout("index entry", "location" / Int32ul, "size" / Int32ul, Padding(4), "name_hash" / Int32ul)
UNIT = 1024
_LONGEST_GAP = 32  # in a world's sector numbers


class Stretch(NamedTuple):
    volume: str
    position: int
    size: int


def entry_hash(path: str) -> int:
    return name_hash(f"ee_files/{path.lower()}".replace("/", "\\"))


class XboxArchive:
    def __init__(self, disc: Disc, warn: Warn) -> None:
        self.disc, self._warn = disc, warn
        try:
            index = disc.file(INDEX).read()
            volume_count, count, volumes_at, entries_at = INDEX_HEADER.values(index)
            volumes = [text(name).upper() for name in VOLUME.rows(index, volume_count, volumes_at)["name"].tolist()]
            self._entries: dict[int, Stretch] = {}
            for location, size, hashed in ENTRY.rows(index, count, entries_at).tolist():
                require(location >> 24 < volume_count, "an entry is in no volume")
                entry = Stretch(volumes[location >> 24], (location & 0xFFFFFF) * UNIT, size)
                require(entry.position + size <= disc.file(entry.volume).size, f"{entry.volume} is cut off")
                self._entries.setdefault(hashed, entry)
        except FormatError as error:
            raise ConeyError(f"the Xbox archive in {disc.path} is damaged ({error}); copy the disc again") from None

    def _read(self, stretch: Stretch) -> bytes:
        return self.disc.file(stretch.volume).read(stretch.position, stretch.size)

    def _texture_chunks(self, entry: Stretch) -> Iterator[tuple[int, list[Stretch]]]:
        """For each resource in an entry. Most entries show by their first bytes that they have none."""
        count, size, zero, mark = HEADER.values(self._read(entry._replace(size=HEADER.size)))
        if mark == PACK_MARK:
            resources, at = read_pack(self._read(entry)), entry.position + HEADER.size
        elif count and not zero and entry.size == HEADER.size * (count + 1) + size:
            resources, at = [read_resource(self._read(entry))], entry.position
        else:
            return
        for resource in resources:
            chunks, at = [], at + HEADER.size
            for kind, data in resource.chunks:
                if kind == ChunkType.DICTIONARY:
                    chunks.append(Stretch(entry.volume, at + HEADER.size, len(data)))
                at += HEADER.size + len(data)
            yield resource.hash, chunks

    def _index_resources(self) -> dict[int, list[Stretch]]:
        found: dict[int, list[Stretch]] = {}
        for entry in sorted(entry for entry in self._entries.values() if entry.size >= HEADER.size):
            with skipping(f"the entry at {entry.position} in {entry.volume}", self._warn):
                for hashed, chunks in self._texture_chunks(entry):
                    if chunks:
                        found.setdefault(hashed, chunks)
        return found

    @functools.cached_property
    def resources(self) -> dict[int, list[Stretch]]:
        """The texture chunks of each resource. The disc has no such table, and making one reads most of it."""
        # A damaged copy has the same index as the sound one that replaces it.
        changed = max(file.path.stat().st_mtime_ns for file in self.disc.files.values())
        key = f"{self.disc.file(INDEX).sha1()}-{changed}"
        return cached("xbox/resources", [Path(__file__)], self._index_resources, key)

    def world(self, level: str) -> list[Stretch]:
        found, last = [self._entries.get(entry_hash(f"sectors/{level}.xlev"))], 0
        for number in itertools.count():
            if number > last + _LONGEST_GAP:
                break
            found.append(self._entries.get(entry_hash(f"sectors/{level}_{number}.xsec")))
            last = number if found[-1] else last
        return [entry for entry in found if entry]

    def textures(self, images: list[Stretch]) -> Iterator[tuple[Texels, memoryview]]:
        for image in images:
            with skipping(f"the textures at {image.position} in {image.volume}", self._warn):
                yield from image_textures(self._read(image), image.volume, image.position)
