"""Lists the game's own assets, by the names that `extract` gives them."""

import argparse
import difflib
import functools
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from coney.assets.builtin.places.materials import DICTIONARY, GLYPH_SHEETS, pictures
from coney.assets.builtin.sources import builtin_sources
from coney.assets.formats.binary import Data, about, skipping
from coney.assets.formats.chunks import ChunkType
from coney.assets.formats.sprites import read_sprite_sheet
from coney.assets.formats.textures import read_dictionary
from coney.assets.overrides.names import ARCHIVE_ENTRY, key
from coney.assets.ps2.dictionaries import WORLDS, texture_id
from coney.assets.ps2.source import Ps2Source
from coney.assets.ps2.sources import disc_sources
from coney.assets.store import MUSIC, SCRIPT, SOUND, TEXTURE, AssetStore, Kind
from coney.assets.types import Floats, Texture
from coney.errors import warn
from coney.scripting.catalog import builtin_scripts
from coney_tools.disc.export_audio import sound_names
from coney_tools.disc.export_looks import DICTIONARY_AT
from coney_tools.disc.exporting import Contents

T = TypeVar("T")


@dataclass(frozen=True)
class Original:
    name: str
    load: Callable[[], Texture]  # a whole disc's textures, decoded, would take gigabytes
    rectangles: Floats | None = None  # (n, 4) of a font or a sprite sheet: u0, v0, u1, v1


def add_game_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--disc", metavar="PATH", type=Path, help="your disc, if it is not installed")
    parser.add_argument("--data", metavar="DIR", type=Path, help="the data folder")


class Originals:
    """The built-in game, and the disc if there is one."""

    def __init__(self, disc: Path | None, data: Path | None) -> None:
        self.sources = [*disc_sources(disc, data), *builtin_sources(), builtin_scripts()]
        self._disc = next((source for source in self.sources if isinstance(source, Ps2Source)), None)
        self.names = functools.cache(self._names)
        self._by_key = functools.cache(lambda kind: {key(kind, name): name for name in self.names(kind)})

    @functools.cached_property
    def _contents(self) -> Contents | None:
        return Contents(self._disc) if self._disc else None

    def textures(self) -> Iterator[Original]:
        for name, data, offset, rectangles in self._dictionaries():
            with skipping(f"the textures of {name}", warn):
                for raster in read_dictionary(data, about(name, warn), offset):
                    raster.texture()  # a damaged one is reported here, not in the middle of a run
                    yield Original(texture_id(name, raster.name), raster.texture, rectangles)
        glyphs = {f"{DICTIONARY}/{sheet}": sheet for sheet in GLYPH_SHEETS}
        store = AssetStore(self.sources)
        for name in store.ids(TEXTURE):
            cells = np.array(pictures(glyphs[name]), np.float32) if name in glyphs else None
            yield Original(name, functools.partial(store.get, TEXTURE, name), cells)

    def find(self, kind: Kind[T], name: str) -> T | None:
        """By a file's name, which may have lost characters that the asset's own has."""
        store = AssetStore(self.sources)
        if (found := store.find(kind, name)) is None and (own := self._by_key(kind).get(key(kind, name))):
            return store.find(kind, own)
        return found

    def report_unmatched(self, textures: Iterable[str]) -> None:
        for name in textures:
            nearest = self.nearest(TEXTURE, name)
            warn(f"no texture is named {name}" + (f"; the nearest is {nearest}" if nearest else ""))

    def nearest(self, kind: Kind[Any], name: str) -> str | None:
        """A file in the wrong folder is a likelier slip than a wrong letter."""
        known, last = self.names(kind), name.rpartition("/")[2]
        moved = [other for other in known if other.rpartition("/")[2] == last]
        return next(iter(difflib.get_close_matches(name, moved or known, 1, 0 if moved else 0.5)), None)

    def _names(self, kind: Kind[Any]) -> list[str]:
        names: list[str] = [*AssetStore(self.sources).ids(kind)]
        if (contents := self._contents) is None:
            return names
        files = [listed.file_name for listed in contents.catalogue.entries]
        if kind == TEXTURE:
            return [original.name for original in self.textures()]
        if kind == SOUND:
            names += sound_names(contents).values()
        elif kind == MUSIC:
            names += contents.source.audio.tracks
        elif kind == SCRIPT:
            names += [file.removesuffix(".lua") for file in files if file.endswith(".lua")]
        return files if kind == ARCHIVE_ENTRY else names

    def _dictionaries(self) -> Iterator[tuple[str, Data, int, Floats | None]]:
        if (contents := self._contents) is None:
            return
        # Sheets come first, so that a twin elsewhere does not take a font to the model.
        for stored in sorted(
            contents.resources(ChunkType.DICTIONARY), key=lambda it: ChunkType.SPRITES not in it.types
        ):
            with skipping(stored.name, warn):
                resource = contents.resource(stored)
                sheets = [read_sprite_sheet(chunk, "").rectangles for chunk in resource.every(ChunkType.SPRITES)]
                for chunk in resource.every(ChunkType.DICTIONARY):
                    yield stored.name, chunk, 0, np.concatenate(sheets) if sheets else None
        for listed in contents.catalogue.entries:
            if listed.kind in DICTIONARY_AT:
                with skipping(listed.file_name, warn):
                    yield WORLDS + listed.stem, contents.read(listed), DICTIONARY_AT[listed.kind], None
