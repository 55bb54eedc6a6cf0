"""Serves the Xbox's larger textures and movies under the ids of the PS2's. A faulty one leaves the PS2's in place."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar, cast

import numpy as np

from coney.assets import media
from coney.assets.formats.binary import Warn, skipping
from coney.assets.ps2.dictionaries import WORLDS, hash_of, hex_name
from coney.assets.ps2.files import Disc
from coney.assets.ps2.release import DIRECTORY, LEVEL_NAMES
from coney.assets.ps2.source import Ps2Source
from coney.assets.store import TEXTURE, AssetId, Kind, Source
from coney.assets.types import Texture
from coney.assets.xbox.files import folder_files
from coney.assets.xbox.images import Texels
from coney.folders import XBOX_FOLDER, XBOX_RECORD

T = TypeVar("T")

_RECORD_FORMAT = 1


class Match(NamedTuple):
    texels: Texels
    wrap_u: bool
    wrap_v: bool


@dataclass(frozen=True)
class Matches:
    ps2_directory: str  # the SHA-1 of the disc's that they were found for
    textures: dict[str, Match]
    movies: list[str]

    def stored(self) -> bytes:
        return json.dumps({"format": _RECORD_FORMAT, **vars(self)}).encode()

    @classmethod
    def restored(cls, stored: bytes) -> Self:
        record = json.loads(stored)
        if record["format"] != _RECORD_FORMAT:
            raise ValueError
        textures = {
            name: Match(Texels(str(texels[0]), *map(int, texels[1:])), *wraps)
            for name, (texels, *wraps) in record["textures"].items()
        }
        return cls(record["ps2_directory"], textures, list(record["movies"]))


def movie_file(name: str) -> str:
    return f"BIK/{name.upper()}_HD.BIK"


class XboxSource:
    name = "Xbox disc"

    def __init__(self, disc: Disc, matches: Matches, ps2: Ps2Source, warn: Warn) -> None:
        self.disc, self.matches, self._ps2, self._warn = disc, matches, ps2, warn

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return []

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        with skipping(f"the PS2's {kind.name} {asset} stands in for the Xbox's", self._warn):
            if kind == TEXTURE:
                return cast(T | None, self._texture(asset))
            if kind == media.MOVIE and asset in self.matches.movies and (movie := self._ps2.load(media.MOVIE, asset)):
                return cast(T, replace(movie, open=self.disc.file(movie_file(asset)).open))
        return None

    def _texture(self, asset: str) -> Texture | None:
        dictionary, _, name = asset.rpartition("/")
        if not (dictionary.startswith(WORLDS) or dictionary in LEVEL_NAMES):
            dictionary = hex_name(hash_of(dictionary))
        if (match := self.matches.textures.get(f"{dictionary}/{name}")) is None:
            return None
        blocks = self.disc.file(match.texels.volume).read(match.texels.position, match.texels.size)
        return Texture(np.asarray(match.texels.decode(blocks)), match.wrap_u, match.wrap_v)


def installed_xbox(data: Path, originals: Sequence[Source], warn: Warn) -> list[Source]:
    """What `coney-tools install --xbox` left in a data folder, if it belongs with the disc in play."""
    if (ps2 := next((source for source in originals if isinstance(source, Ps2Source)), None)) is None:
        return []
    cure = f"run `coney-tools install DISC --xbox XBOX --to {data}` again"
    try:
        matches = Matches.restored((data / XBOX_RECORD).read_bytes())
    except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
        warn(f"{data / XBOX_RECORD} is damaged or from another version, so the Xbox's assets are left out; {cure}")
        return []
    files = folder_files(data / XBOX_FOLDER)
    if matches.ps2_directory != ps2.disc.file(DIRECTORY).sha1():
        warn(f"the Xbox's assets were matched with another PS2 disc, so they are left out; {cure}")
    elif missing := {match.texels.volume for match in matches.textures.values()} - files.keys():
        warn(f"{data / XBOX_FOLDER / min(missing)} is missing, so the Xbox's assets are left out; {cure}")
    else:
        return [XboxSource(Disc(data / XBOX_FOLDER, files), matches, ps2, warn)]
    return []
