"""Finds scripts by name: a mod's replacement, else the disc's chunk, else Coney's own source, as the store orders them.

Ids have no ending. A mode is `modes/NAME`, a mod is `mods/NAME`, and anything else is a script that others load.
"""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, cast

from coney.assets.store import SCRIPT, AssetId, AssetStore, Kind, asset_id
from coney.scripting.lua.prototype import Prototype
from coney.scripting.lua.state import LARGEST_FILE, read_script

T = TypeVar("T")
MODE_PREFIX = "modes/"
MOD_PREFIX = "mods/"
_REPLACEMENTS = "scripts"
_ENDINGS = (".lua", ".luac")
_HEADER_FIELD = re.compile(r"^--\s*(title|summary|levels|needs|checkpoints):\s*(.*?)\s*$", re.MULTILINE | re.IGNORECASE)


class ScriptFolder:
    """A source of the scripts under a folder."""

    def __init__(self, folder: Path, name: str) -> None:
        self.name = name
        # Where there is both, source wins over a chunk, which may be stale.
        paths = sorted((path for path in folder.rglob("*") if path.suffix.lower() in _ENDINGS), reverse=True)
        names = (path.relative_to(folder) for path in paths if path.is_file())
        self.files = {self._id(name): name for name in names if not any(part.startswith(".") for part in name.parts)}
        self._folder = folder

    def _id(self, name: Path) -> AssetId:
        return asset_id(name.with_suffix("").as_posix())

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return self.files if kind == SCRIPT else ()

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if kind != SCRIPT or asset not in self.files:
            return None
        with (self._folder / self.files[asset]).open("rb") as file:
            return cast(T, file.read(LARGEST_FILE + 1))


class ModFolder(ScriptFolder):
    """The player's `mods` folder. Its files are mods, but for those under `scripts`, which add or replace by name."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder, "mods")

    def _id(self, name: Path) -> AssetId:
        if len(name.parts) > 1 and name.parts[0].lower() == _REPLACEMENTS:
            return super()._id(Path(*name.parts[1:]))
        return super()._id(Path(MOD_PREFIX, name))


def builtin_scripts() -> ScriptFolder:
    return ScriptFolder(Path(__file__).parent / "scripts", "built-in scripts")


class ModeInfo(NamedTuple):
    """What the comments at the top of a mode's script say, in lines such as `-- title: Brawl`."""

    name: str
    title: str
    summary: str
    levels: tuple[str, ...]  # that suit it, the best first
    only_there: bool = False  # they were given as `needs`: it makes no sense in other levels
    checkpoints: int | None = None


class Catalog:
    def __init__(self, store: AssetStore) -> None:
        self._store = AssetStore([*store.sources, builtin_scripts()])
        self._mod_folders = [source for source in store.sources if isinstance(source, ModFolder)]
        self._compiled: dict[AssetId, Prototype | None] = {}

    @property
    def modded(self) -> bool:
        return any(folder.files for folder in self._mod_folders)

    def mods(self) -> list[AssetId]:
        return sorted({name for folder in self._mod_folders for name in folder.files if name.startswith(MOD_PREFIX)})

    def modes(self) -> list[ModeInfo]:
        return [self._describe(name) for name in self._store.ids(SCRIPT) if name.startswith(MODE_PREFIX)]

    def _describe(self, script: AssetId) -> ModeInfo:
        text = self._store.get(SCRIPT, script)[:2000].decode("utf-8-sig", "replace")
        fields = {key.lower(): value for key, value in _HEADER_FIELD.findall(text)}
        name = script.removeprefix(MODE_PREFIX)
        levels = tuple(fields.get("needs", fields.get("levels", "")).replace(",", " ").split())
        count = int(fields["checkpoints"]) if fields.get("checkpoints", "").isdecimal() else None
        return ModeInfo(name, fields.get("title", name), fields.get("summary", ""), levels, "needs" in fields, count)

    def has(self, name: str) -> bool:
        return self._store.find(SCRIPT, name) is not None

    def file_name(self, name: str) -> str:
        """What to call a script in messages."""
        script = asset_id(name)
        modded = (f"mods/{folder.files[script].as_posix()}" for folder in self._mod_folders if script in folder.files)
        return next(modded, f"{script.partition('@')[0]}.lua")  # a map's id ends in its hash

    def find(self, name: str) -> Prototype | None:
        script = asset_id(name.removesuffix(".lua"))
        if script not in self._compiled:
            data = self._store.find(SCRIPT, script)
            self._compiled[script] = None if data is None else read_script(data, self.file_name(script))
        return self._compiled[script]
