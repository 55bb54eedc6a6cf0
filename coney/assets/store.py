"""The one way that game code reaches content: by kind and id, from sources in priority order."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, NewType, Protocol, TypeVar, cast

from coney.assets.tables import Tables
from coney.assets.types import AnimSet, Figure, Level, Model, Scenery, Sound, Texture
from coney.errors import ConeyError

T = TypeVar("T")
AssetId = NewType("AssetId", str)
_DISC_LEVEL = re.compile(r"level\d+", re.IGNORECASE)


def asset_id(name: str) -> AssetId:
    """Letter case and slashes are settled here, once."""
    return AssetId(name.replace("\\", "/").lower())


@dataclass(frozen=True)
class Kind(Generic[T]):
    """A class of asset. Replacing a simulation asset changes the game; replacing any other changes only the show."""

    name: str
    simulation: bool


LEVEL = Kind[Level]("level", simulation=True)
# By a level's id: hashes, by name, of what else two machines must have alike to play it together.
LEVEL_DIGESTS = Kind[Mapping[str, str]]("level digests", simulation=True)
ANIM_SET = Kind[AnimSet]("animation set", simulation=True)
TABLES = Kind[Tables]("tables", simulation=True)  # the game uses all of them, merged
SCRIPT = Kind[bytes]("script", simulation=True)
SCENERY = Kind[Scenery]("scenery", simulation=False)
FIGURE = Kind[Figure]("figure", simulation=False)
MODEL = Kind[Model]("model", simulation=False)
TEXTURE = Kind[Texture]("texture", simulation=False)
SOUND = Kind[Sound]("sound", simulation=False)
MUSIC = Kind[Sound]("music", simulation=False)


class Source(Protocol):
    """Somewhere that assets come from."""

    @property
    def name(self) -> str: ...

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]: ...

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        """The asset, or None if this source does not have it."""


class MissingAssetError(ConeyError):
    pass


class MemorySource:
    """Assets that are already made."""

    name = "memory"

    def __init__(self, assets: Mapping[tuple[Kind[Any], str], object]) -> None:
        self._assets = {(kind, asset_id(name)): asset for (kind, name), asset in assets.items()}

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return [asset for held_kind, asset in self._assets if held_kind == kind]

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        return cast(T | None, self._assets.get((kind, asset)))


class AssetStore:
    """Serves each asset from the first source that has it, and loads it once."""

    def __init__(self, sources: Sequence[Source]) -> None:
        self.sources = tuple(sources)
        self._loaded: dict[tuple[Kind[Any], AssetId], Any] = {}

    def ids(self, kind: Kind[Any]) -> list[AssetId]:
        return sorted({asset for source in self.sources for asset in source.ids(kind)})

    def find(self, kind: Kind[T], name: str) -> T | None:
        key = (kind, asset_id(name))
        if key not in self._loaded:
            found = (source.load(*key) for source in self.sources)
            self._loaded[key] = next((asset for asset in found if asset is not None), None)
        return cast(T | None, self._loaded[key])

    def get(self, kind: Kind[T], name: str) -> T:
        asset = self.find(kind, name)
        if asset is None:
            known = self.ids(kind)
            choices = f"; choose from {', '.join(known)}" if 0 < len(known) <= 20 else ""
            if kind in (LEVEL, SCENERY) and _DISC_LEVEL.fullmatch(name) and not any(map(_DISC_LEVEL.fullmatch, known)):
                raise MissingAssetError(
                    f"{name} is a level of the game's disc; give yours with --disc, or run `coney-tools install` on it"
                )
            raise MissingAssetError(f"there is no {kind.name} named {name!r}{choices}")
        return asset

    def replacements(self) -> dict[str, str]:
        """A hash of each of the player's overrides that changes the simulation, by name."""
        return {name: hashed for source in self.sources for name, hashed in getattr(source, "replacements", {}).items()}

    def forget(self) -> None:
        """Drop what was loaded, as when a level ends."""
        self._loaded.clear()

    def tables(self) -> Tables:
        """A fresh copy of every source's tables, merged so that the first source wins."""
        merged = Tables()
        for source in reversed(self.sources):
            for asset in source.ids(TABLES):
                part = self.get(TABLES, asset)
                merged.characters |= part.characters
                merged.power_classes |= part.power_classes
                merged.objects |= part.objects
                merged.gangs += part.gangs
        return merged
