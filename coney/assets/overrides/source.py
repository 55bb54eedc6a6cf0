"""Serves the player's overrides and texture packs. A broken file costs one warning, and the original is used."""

import hashlib
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast

from coney.assets.formats.binary import Warn, require
from coney.assets.formats.entry_kinds import EntryKind, entry_kind
from coney.assets.formats.pictures import read_picture
from coney.assets.media import MOVIE, Movie
from coney.assets.overrides.entries import changes_simulation, check_entry
from coney.assets.overrides.names import ARCHIVE_ENTRY, LooseFile, key, loose_files
from coney.assets.overrides.packs import Pack, PackKind, installed_packs, is_built, texel_hash
from coney.assets.ps2.files import DiscFile
from coney.assets.ps2.source import Ps2Source
from coney.assets.store import SCRIPT, TEXTURE, AssetId, AssetStore, Kind, Source
from coney.assets.types import Sound, Texture
from coney.errors import ConeyError

T = TypeVar("T")
ScriptCheck = Callable[[bytes, str], object]  # raises a ConeyError for contents that are no script


class OverrideSource:
    name = "overrides"

    def __init__(self, folder: Path, originals: Sequence[Source], check_script: ScriptCheck, warn: Warn) -> None:
        """`originals` are the game's own sources. If one is a disc, its archive takes the entries under `files/`."""
        self._originals, self._check_script, self._warn = originals, check_script, warn
        self.disc = next((source for source in originals if isinstance(source, Ps2Source)), None)
        self.files = loose_files(folder)
        self.packs, self.broken_packs = installed_packs(folder)
        self.faults: dict[Path, str] = {}
        self._chosen = {(file.kind, key(file.kind, file.asset)): file for file in reversed(self.files) if file.kind}
        self._scripts: dict[AssetId, bytes] = {}
        self.replacements: dict[str, str] = {}
        self.changing: set[Path] = set()  # the files behind the replacements
        # What may change the simulation is settled now, so that the digest cannot change in play.
        for file in self._chosen.values():
            if file.kind in (SCRIPT, ARCHIVE_ENTRY):
                self._attempt(file.path, self._take_script if file.kind == SCRIPT else self._take_entry, file)
        for broken, fault in self.broken_packs.items():
            warn(f"the pack {broken.name} is left out: {fault}")
        for pack in self.packs:
            if pack.kind == PackKind.RECIPE and not is_built(pack, self.packs):
                warn(f"the pack {pack.folder.name} is only a recipe; run `coney-tools textures build {pack.folder}`")

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return self._scripts if kind == SCRIPT else ()

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if kind == SCRIPT:
            return cast(T | None, self._scripts.get(asset))
        file, loaded = self.chosen(kind, asset), None
        if file is not None:
            readers: dict[Kind[Any], Callable[..., Any]] = {TEXTURE: _texture, MOVIE: _movie}
            reader = readers.get(kind, _sound)
            loaded = self._attempt(file.path, reader, file.path, self.original(kind, asset))
        if loaded is None and kind == TEXTURE and self.packs and (original := self.original(TEXTURE, asset)):
            hashed = texel_hash(original.pixels)
            packed = (self.packed(pack, hashed, original) for pack in self.packs if hashed in pack.textures)
            loaded = next(filter(None, packed), None)
        return cast(T | None, loaded)

    def chosen(self, kind: Kind[Any], asset: str) -> LooseFile | None:
        return self._chosen.get((kind, key(kind, asset)))

    def original(self, kind: Kind[T], asset: str) -> T | None:
        return AssetStore(self._originals).find(kind, asset)

    def packed(self, pack: Pack, hashed: str, original: Texture | None) -> Texture | None:
        file = pack.textures[hashed]
        return self._attempt(pack.folder / file, lambda: _texture(pack.path(file), original))

    def _attempt(self, path: Path, read: Callable[..., T], *arguments: object) -> T | None:
        if path not in self.faults:
            try:
                return read(*arguments)
            except (ConeyError, OSError) as error:
                self.faults[path] = str(error)
                self._warn(f"the override {path} is left out: {error}")
        return None

    def _mark(self, file: LooseFile, name: str, data: bytes) -> None:
        self.changing.add(file.path)
        self.replacements[f"override {name}"] = hashlib.sha256(data).hexdigest()

    def _take_script(self, file: LooseFile) -> None:
        data = _whole(file.path).read()
        self._check_script(data, file.name)
        self._scripts[file.asset] = data
        if data != self.original(SCRIPT, file.asset):
            # Line endings change when a file goes from one system to another, and the script does not.
            same_anywhere = data if data.startswith(b"\x1b") else data.removeprefix(b"\xef\xbb\xbf").replace(b"\r", b"")
            self._mark(file, f"scripts/{file.asset}", same_anywhere)

    def _take_entry(self, file: LooseFile) -> None:
        hashed = key(ARCHIVE_ENTRY, file.asset)
        if self.disc is None or (stored := self.disc.wad.locate(int(hashed, 16))) is None:
            return
        own = _whole(file.path)
        data, original = own.read(), stored.read()
        check_entry(data, original)
        if entry_kind(original, b"") == EntryKind.SCRIPT:
            self._check_script(data, file.name)
        if data != original and changes_simulation(file.asset, data, original):
            self._mark(file, f"files/{hashed}", data)
        self.disc.wad.replaced[int(hashed, 16)] = own


def _whole(path: Path) -> DiscFile:
    return DiscFile(path, 0, path.stat().st_size)


def _texture(path: Path, original: Texture | None) -> Texture:
    pixels = read_picture(path.read_bytes())
    return replace(original, pixels=pixels) if original else Texture(pixels)


def _sound(path: Path, original: Sound | None) -> Sound:
    """Volume, reach and priority stay the original's. Its loop point and bars stay only if its length does."""
    from coney.assets.formats.sound_files import read_sound  # loads a C library, which few starts need

    sound = read_sound(path)
    if original is None:
        return sound
    same_length = abs(len(sound.samples) / sound.rate - len(original.samples) / original.rate) < 0.01
    loop_start = original.loop_start and (original.loop_start * sound.rate // original.rate if same_length else 0)
    bar_ms = original.bar_ms if same_length else 0.0
    return replace(original, samples=sound.samples, rate=sound.rate, loop_start=loop_start, bar_ms=bar_ms)


def _movie(path: Path, original: Movie | None) -> Movie:
    file = _whole(path)
    head = file.read(0, min(file.size, 8))
    require(
        head.startswith(b"BIK") and int.from_bytes(head[4:], "little") + 8 <= file.size, "it is not a whole Bink file"
    )
    return Movie(file.open, original.captions if original else ())
