"""Serves glTF files as levels. A map's id holds a hash of its content, by which a joining client finds its copy."""

import re
from collections.abc import Iterable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from coney.assets.cache import cached
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.store import LEVEL, SCENERY, SCRIPT, TEXTURE, AssetId, AssetStore, Kind, MissingAssetError, asset_id
from coney.errors import ConeyError

T = TypeVar("T")

SUFFIXES = (".glb", ".gltf")
_OTHER_MODELS = (".blend", ".fbx", ".obj", ".dae", ".stl", ".usdz")
_ID = re.compile(r"(?P<map>(?P<name>[\w-]+)@(?P<hash>[0-9a-f]{16}))(/(?P<texture>.+))?")


def is_map_file(level: str) -> bool:
    return level.lower().endswith(SUFFIXES)


class MapSource:
    name = "maps"

    def __init__(self, folders: Sequence[Path] = ()) -> None:
        """`folders` are searched for a map that is asked for by id, the first being where players should keep maps."""
        self._folders = folders
        self._files: dict[str, GltfFile] = {}

    def add(self, path: Path) -> AssetId:
        """Open a map, here or in one of the folders. The result is its level's name."""
        file = GltfFile(next((folder / path for folder in (Path(), *self._folders) if (folder / path).is_file()), path))
        content = _hash(file)
        self._files[content] = file
        return asset_id(f"{re.sub(r'[^A-Za-z0-9-]', '_', path.stem)[:24]}@{content}")

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return []

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if kind not in (LEVEL, SCENERY, TEXTURE, SCRIPT) or not (named := _ID.fullmatch(asset)):
            return None
        file = self._find(named["name"], named["hash"])
        if kind == TEXTURE:
            return cast(T, _maker("textures").make(file, named["texture"])) if named["texture"] else None
        if kind == SCRIPT:
            script = file.path.with_suffix(".lua")
            return cast(T, script.read_bytes()) if not named["texture"] and script.is_file() else None
        level = _made("level", file, named, named["map"])
        return cast(T, level if kind == LEVEL else _made("scenery", file, named, level))

    def _find(self, name: str, content: str) -> GltfFile:
        if content in self._files:
            return self._files[content]
        paths = (path for folder in self._folders for depth in ("*", "*/*") for path in folder.glob(depth))
        for path in sorted(
            (path for path in paths if is_map_file(path.name)), key=lambda path: path.stem.lower() != name
        ):
            try:
                file = GltfFile(path)
                if _hash(file) == content:
                    return self._files.setdefault(content, file)
            except (ConeyError, OSError):  # some other map's fault
                continue
        where = self._folders[0] if self._folders else "your maps folder"
        raise MissingAssetError(
            f"you do not have the map {name}, or have another version of it; put the host's copy in {where}"
        )


def level_name(store: AssetStore, typed: str) -> str:
    """The name to play a level by, from what its host typed: a level's name, or the path of a map."""
    if typed.lower().endswith(_OTHER_MODELS):
        raise ConeyError(f"{typed}: a map has to be glTF 2.0; export it as a .glb file")
    if not is_map_file(typed):
        return typed
    return next(source for source in store.sources if isinstance(source, MapSource)).add(Path(typed))


def _hash(file: GltfFile) -> str:
    return file.content_hash()[:16]


def _made(maker: str, file: GltfFile, named: re.Match[str], subject: object) -> object:
    code = [Path(__file__).with_name(f"{module}.py") for module in ("level", maker)]
    return cached(f"maps/{named['name']}-{maker}", code, lambda: _maker(maker).make(file, subject), named["hash"])


def _maker(name: str) -> Any:
    """Imported late, since most starts have no map, and a cached one needs no making."""
    return import_module(f"{__package__}.{name}")
