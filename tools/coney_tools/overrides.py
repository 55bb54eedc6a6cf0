"""`coney-tools overrides`: says what each of the player's files does."""

import argparse
import functools
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from coney.assets.overrides.names import ARCHIVE_ENTRY, PACKS, LooseFile, key
from coney.assets.overrides.packs import Pack, PackKind, is_built, texel_hash
from coney.assets.overrides.source import OverrideSource
from coney.assets.store import SCRIPT, TEXTURE
from coney.errors import ConeyError, printable
from coney.folders import overrides_folder
from coney.scripting.lua.state import read_script
from coney_tools.content.originals import Originals, add_game_arguments

APPLIES, SHADOWED, UNMATCHED, BROKEN = "applies", "shadowed", "matches nothing", "broken"
_PLACES = "textures/, audio/sounds/, audio/music/, movies/, scripts/, files/ and packs/"


class Row(NamedTuple):
    status: str
    name: str
    note: str = ""


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="FOLDER", type=Path, nargs="?", help="by default the data folder's overrides")
    add_game_arguments(parser)


class _Report:
    def __init__(self, folder: Path, originals: Originals) -> None:
        self._originals = originals
        self._source = OverrideSource(folder, originals.sources, read_script, lambda _listed_below: None)

    def rows(self) -> Iterator[Row]:
        source = self._source
        yield from (self._file(file) for file in source.files if file.kind or not file.asset.endswith(".json"))
        for number, pack in enumerate(source.packs):
            yield from self._pack(pack, source.packs[:number])
        yield from (Row(BROKEN, f"{PACKS}/{folder.name}", fault) for folder, fault in source.broken_packs.items())

    def _file(self, file: LooseFile) -> Row:
        source, kind = self._source, file.kind
        if kind is None:
            return Row(UNMATCHED, file.name, f"not a kind of file that is read from {_PLACES}")
        if (winner := source.chosen(kind, file.asset)) and winner != file:
            return Row(SHADOWED, file.name, f"by {winner.name}")
        source.load(kind, file.asset)
        if file.path in source.faults:
            return Row(BROKEN, file.name, source.faults[file.path])
        if kind == ARCHIVE_ENTRY:
            if source.disc is None:
                return Row(UNMATCHED, file.name, "there is no disc")
            exists = source.disc.wad.locate(int(key(kind, file.asset), 16)) is not None
        else:
            exists = self._originals.find(kind, file.asset) is not None
        effect = "changes the simulation" if file.path in source.changing else ""
        if exists or (kind == SCRIPT and file.asset.startswith("modes/")):
            return Row(APPLIES, file.name, effect)
        nearest = self._originals.nearest(kind, file.asset)
        return Row(UNMATCHED, file.name, "; ".join(filter(None, [nearest and f"nearest: {nearest}", effect])))

    @functools.cached_property
    def _names_by_hash(self) -> dict[str, list[str]]:
        names: dict[str, list[str]] = {}
        for original in self._originals.textures():
            names.setdefault(texel_hash(original.load().pixels), []).append(original.name)
        return names

    def _pack(self, pack: Pack, above: list[Pack]) -> Iterator[Row]:
        source, place = self._source, f"{PACKS}/{pack.folder.name}"
        if pack.kind == PackKind.RECIPE and is_built(pack, source.packs):
            yield Row(APPLIES, place, "a recipe, through the pack that was built from it")
        elif pack.kind == PackKind.RECIPE:
            yield Row(UNMATCHED, place, f"a recipe; run `coney-tools textures build {pack.folder}`")
        for hashed, file in pack.textures.items():
            name, originals = f"{place}/{file}", self._names_by_hash.get(hashed)
            if originals is None:
                yield Row(UNMATCHED, name, "no texture of this game has those texels")
            elif source.packed(pack, hashed, None) is None:
                yield Row(BROKEN, name, source.faults[pack.folder / file])
            elif winner := self._winner(hashed, originals, above):
                yield Row(SHADOWED, name, f"by {winner}")
            else:
                yield Row(APPLIES, name, f"for {originals[0]}")

    def _winner(self, hashed: str, originals: list[str], above: list[Pack]) -> str | None:
        source = self._source
        loose = [
            file for name in originals if (file := source.chosen(TEXTURE, name)) and file.path not in source.faults
        ]
        if len(loose) == len(originals):
            return loose[0].name
        holders = (pack for pack in above if hashed in pack.textures)
        sound = (pack for pack in holders if pack.folder / pack.textures[hashed] not in source.faults)
        return next((f"{PACKS}/{pack.folder.name}" for pack in sound), None)


def run(options: argparse.Namespace) -> None:
    for named in (options.folder, options.data):
        if named and not named.is_dir():
            raise ConeyError(f"there is no folder {named}")
    folder = options.folder or overrides_folder(options.data)
    counts: Counter[str] = Counter()
    for row in _Report(folder, Originals(options.disc, options.data)).rows():
        counts[row.status] += 1
        print(printable(f"{row.status:<16} {row.name}" + (f"  ({row.note})" if row.note else "")))
    totals = ", ".join(f"{status} {count:,}" for status, count in counts.items())
    print(printable(f"{folder}: {totals or 'no overrides'}"))
