"""What the exporters of `extract` share. Each gives a list of jobs, which may run side by side."""

import functools
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

from coney.assets.formats.binary import skipping
from coney.assets.formats.chunks import ChunkType, Resource, read_pack, read_resource
from coney.assets.formats.entry_kinds import EntryKind
from coney.assets.ps2.dictionaries import WORLDS, hash_of
from coney.assets.ps2.source import Ps2Source
from coney.assets.xbox.source import XboxSource
from coney.errors import warn
from coney.saving import safe_path
from coney_tools.disc.catalogue import Catalogue, Listed
from coney_tools.gltf import Gltf
from coney_tools.output import OutputFolder
from coney_tools.progress import tracked


class Job(NamedTuple):
    what: str
    work: Callable[..., object]
    arguments: tuple[Any, ...] = ()


@dataclass(frozen=True)
class Stored:
    """Where a resource lies."""

    name: str
    hash: int
    types: frozenset[int]
    listed: Listed
    place_in_pack: int | None = None


class Contents:
    """Everything in a disc's archive, named."""

    def __init__(self, source: Ps2Source) -> None:
        self.source = source
        self.catalogue = Catalogue(source.wad, warn)

    def read(self, listed: Listed) -> bytes:
        return self.source.wad.read_entry(listed.entry)

    def resource(self, stored: Stored) -> Resource:
        data = self.read(stored.listed)
        return read_resource(data) if stored.place_in_pack is None else read_pack(data)[stored.place_in_pack]

    @functools.cached_property
    def _resources(self) -> list[Stored]:
        """Each resource once. Packs hold copies of the standalone ones, so theirs count only when they are new."""
        found: list[Stored] = []
        shapes, names = set(), set()
        containers = self.catalogue.of_kind(EntryKind.RESOURCE) + self.catalogue.of_kind(EntryKind.PACK)
        for listed in tracked(containers, "Listing resources"):
            with skipping(listed.file_name, warn):
                data, alone = self.read(listed), listed.kind == EntryKind.RESOURCE
                for place, resource in enumerate([read_resource(data)] if alone else read_pack(data)):
                    shape = (resource.hash, *((kind, len(chunk)) for kind, chunk in resource.chunks))
                    if alone or shape not in shapes:
                        numbered = alone and listed.stem.isdigit()
                        hashed = int(listed.stem) if numbered else resource.hash
                        name = listed.stem if alone and listed.name and not numbered else self.catalogue.name_of(hashed)
                        name = f"{name}~2" if name in names else name
                        types = frozenset(kind for kind, _ in resource.chunks)
                        found.append(Stored(name, hashed, types, listed, None if alone else place))
                        shapes.add(shape)
                        names.add(name)
        return found

    def resources(self, having: ChunkType, without: ChunkType | None = None) -> list[Stored]:
        return [stored for stored in self._resources if having in stored.types and without not in stored.types]


class Export(Contents):
    def __init__(self, source: Ps2Source, out: OutputFolder, xbox: XboxSource | None = None) -> None:
        super().__init__(source)
        self.out, self.xbox = out, xbox

    def picture(self, texture: str) -> str:
        """The file for a texture's id."""
        dictionary, _, name = texture.rpartition("/")
        folder = dictionary if dictionary.startswith(WORLDS) else self.catalogue.name_of(hash_of(dictionary))
        return safe_path(f"textures/{folder}/{name}.png")

    def gltf(self, name: str) -> Gltf:
        return Gltf(self.out, name, self.picture)
