"""Serves the built-in places to the asset store, making each thing once."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from coney.assets.builtin.places.materials import DICTIONARY, FINISHES, picture
from coney.assets.builtin.places.objects import FIXTURE_MODELS, OBJECTS
from coney.assets.cache import cached
from coney.assets.media import SPRITE_SHEET, SpriteSheet
from coney.assets.store import LEVEL, MODEL, SCENERY, TABLES, TEXTURE, AssetId, Kind, asset_id
from coney.assets.tables import Tables

T = TypeVar("T")

_HERE = Path(__file__).parent
LAYOUTS = _HERE / "levels"


class PlacesSource:
    name = "built-in places"

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        if kind in (LEVEL, SCENERY):
            return [asset_id(path.stem) for path in sorted(LAYOUTS.glob("*.toml"))]
        if kind == TEXTURE:
            return [asset_id(f"{DICTIONARY}/{name}") for name in FINISHES]
        if kind == SPRITE_SHEET:
            return [asset_id(f"{DICTIONARY}/{name}") for name, finish in FINISHES.items() if finish.grid != (1, 1)]
        if kind == MODEL:
            return [asset_id(name) for name in (*OBJECTS, *FIXTURE_MODELS)]
        return [asset_id("objects")] if kind == TABLES else []

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if asset not in self.ids(kind):
            return None
        if kind == TABLES:
            return cast(T, Tables(objects=dict(OBJECTS)))
        if kind == SPRITE_SHEET:
            columns, rows = FINISHES[name := asset.partition("/")[2]].grid
            return cast(T, SpriteSheet(asset, np.array([picture(name, n) for n in range(columns * rows)], np.float32)))
        if kind == MODEL:
            return cast(T, _made("models" if asset in OBJECTS else "fixture_models", asset))
        if kind == TEXTURE:
            return cast(T, _made("textures", asset.partition("/")[2]))
        return cast(T, _made(kind.name, LAYOUTS / f"{asset}.toml"))


def _made(maker: str, subject: Path | str) -> object:
    """What the module `maker` makes of a file or a name. A warm start never imports it."""
    inputs, name = ([subject], subject.stem) if isinstance(subject, Path) else ([], subject)
    module = _HERE / maker / "__init__.py" if (_HERE / maker).is_dir() else _HERE / f"{maker}.py"
    return cached(
        f"places/{maker}-{name}", [module, *inputs], lambda: import_module(f"{__package__}.{maker}").make(subject)
    )
