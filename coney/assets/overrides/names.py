"""Which asset a file under `overrides/` stands for. The names are those that `coney-tools extract` writes."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from coney.assets.formats.archive import entry_hash
from coney.assets.media import MOVIE
from coney.assets.ps2.dictionaries import hash_of, hex_name
from coney.assets.store import MUSIC, SCRIPT, SOUND, TEXTURE, AssetId, Kind, asset_id
from coney.saving import safe_path

ARCHIVE_ENTRY = Kind[bytes]("archive entry", simulation=True)
PACKS = "packs"

_SOUND_ENDINGS = (".wav", ".flac", ".ogg", ".mp3")
# Each kind's folder, as a pattern, and the endings that its files may have.
_PLACES: dict[Kind[Any], tuple[re.Pattern[str], tuple[str, ...]]] = {
    TEXTURE: (re.compile("textures/"), (".png", ".webp", ".tga", ".bmp", ".jpg", ".jpeg")),
    SOUND: (re.compile("audio/(sounds|banks/[^/]+)/(unnamed/)?"), _SOUND_ENDINGS),
    MUSIC: (re.compile("audio/music/"), _SOUND_ENDINGS),
    MOVIE: (re.compile("movies/"), (".bik",)),
    SCRIPT: (re.compile("scripts/"), (".lua", ".luac")),
    ARCHIVE_ENTRY: (re.compile("files/"), ("",)),
}
_LITTER = ("thumbs.db", "desktop.ini", "__macosx")


class LooseFile(NamedTuple):
    path: Path
    name: str  # from the top of the folder
    kind: Kind[Any] | None  # None for a file in no place that is read
    asset: AssetId


def key(kind: Kind[Any], asset: str) -> str:
    """The same for every way to name one asset: a disc knows things by name and by hash alike."""
    if kind == TEXTURE:
        dictionary, _, texture = safe_path(asset).rpartition("/")
        return f"{hex_name(hash_of(dictionary))}/{texture}"
    if kind == SOUND:
        return hex_name(hash_of(asset))
    if kind == ARCHIVE_ENTRY:
        return asset[:8] if re.fullmatch(r"[0-9a-f]{8}\.bin", asset) else hex_name(entry_hash(asset))
    return asset.removeprefix("music/") if kind == MUSIC else asset


def identify(name: str) -> tuple[Kind[Any] | None, AssetId]:
    lowered = asset_id(name)
    for kind, (folder, endings) in _PLACES.items():
        if (found := folder.match(lowered)) and lowered.endswith(endings):
            rest = lowered[found.end() :]
            return kind, AssetId(rest if kind == ARCHIVE_ENTRY else rest.rpartition(".")[0])
    return None, lowered


def children(folder: Path) -> list[Path]:
    """Without what systems and editors leave behind."""
    return sorted(path for path in folder.iterdir() if _is_wanted(path.name)) if folder.is_dir() else []


def loose_files(folder: Path) -> list[LooseFile]:
    """Every file outside the packs. Of two that stand for one asset, the first wins."""
    paths = (path for top in children(folder) if top.name.lower() != PACKS for path in files_under(top))
    start = len(folder.parts)
    named = ((path, "/".join(path.parts[start:])) for path in paths)
    return sorted((LooseFile(path, name, *identify(name)) for path, name in named), key=_precedence)


def files_under(top: Path) -> Iterator[Path]:
    if top.is_file():
        yield top
    for folder, folders, files in os.walk(top):
        folders[:] = filter(_is_wanted, folders)
        yield from (Path(folder, file) for file in files if _is_wanted(file))


def _is_wanted(name: str) -> bool:
    return not name.startswith(".") and name.lower() not in _LITTER


def _precedence(file: LooseFile) -> tuple[str, int, str]:
    endings = _PLACES[file.kind][1] if file.kind else ("",)
    return file.asset, [file.name.lower().endswith(ending) for ending in endings].index(True), file.name
