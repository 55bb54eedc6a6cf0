"""Serves the glTF files that a player names as figures. Nothing of the simulation comes from them."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, TypeVar, cast

from coney.assets.formats.gltf_file import GltfFile
from coney.assets.maps import textures
from coney.assets.maps.source import is_map_file as is_character_file
from coney.assets.store import FIGURE, TEXTURE, AssetId, AssetStore, Kind, asset_id
from coney.assets.types import Texture

T = TypeVar("T")


class CharacterSource:
    name = "characters"

    def __init__(self) -> None:
        self._files: dict[str, GltfFile] = {}
        self._paintings: dict[str, Texture] = {}

    def add(self, path: Path) -> AssetId:
        name = asset_id(f"character{len(self._files) + 1}")
        self._files[name] = GltfFile(path.expanduser())
        return name

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return []

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        name, _, texture = asset.partition("/")
        if name not in self._files:
            return None
        if kind == FIGURE:
            from coney.assets.characters.fitting import make_figure  # most starts have no use for it

            figure, paintings = make_figure(self._files[name], name)
            self._paintings |= paintings
            return cast(T, figure)
        return (
            cast(T, self._paintings.get(asset) or textures.make(self._files[name], texture))
            if kind == TEXTURE
            else None
        )


def figure_of_file(store: AssetStore, typed: str | None) -> str | None:
    """The id of the figure in a glTF file, or None if what was typed is a name. A faulty file is refused now."""
    if typed is None or not is_character_file(typed):
        return None
    name = next(source for source in store.sources if isinstance(source, CharacterSource)).add(Path(typed))
    figure = store.get(FIGURE, name)
    for part in (figure, *figure.more):
        if part.mesh.material.texture:
            store.get(TEXTURE, part.mesh.material.texture)
    return name
