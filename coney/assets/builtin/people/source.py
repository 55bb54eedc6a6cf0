"""Serves the built-in people. Each thing is made and cached apart, so a server never makes a figure."""

from collections.abc import Iterable
from functools import cached_property
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from coney.assets.builtin.people.roster import ANIM_SET_NAME, Roster, read_roster
from coney.assets.cache import cached
from coney.assets.store import ANIM_SET, FIGURE, TABLES, TEXTURE, AssetId, Kind

T = TypeVar("T")
FOLDER = Path(__file__).parent
_PEOPLE = FOLDER / "people.toml"
# The original's names for the overlays of a hurt figure.
_BLOOD = {f"charblood/charblood_d{stage}": stage for stage in (1, 2, 3)}


def _made(name: str, module: str, maker: str, data: list[Path], *arguments: object) -> object:
    """A warm start never imports the maker."""
    return cached(
        name,
        [FOLDER / f"{module}.py", *data],
        lambda: getattr(import_module(f"{__package__}.{module}"), maker)(*arguments),
    )


class PeopleSource:
    name = "built-in people"

    @cached_property
    def _roster(self) -> Roster:
        return read_roster(_PEOPLE)

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        if kind in (FIGURE, TEXTURE):
            names = [*self._roster.looks, *(_BLOOD if kind == TEXTURE else ())]
        else:
            names = {ANIM_SET: [ANIM_SET_NAME], TABLES: ["people"]}.get(kind, [])
        return [AssetId(name) for name in names]

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if asset not in self.ids(kind):
            return None
        if kind == TABLES:
            return cast(T, self._roster.tables)
        if kind == ANIM_SET:
            sheets = [FOLDER / "poses.toml", *(FOLDER / "moves").glob("*.toml")]
            return cast(T, _made("people/clips", "clips", "make_anim_set", sheets, FOLDER))
        if asset in _BLOOD:
            return cast(T, _made(asset, "paint", "make_blood", [], _BLOOD[asset]))
        shape, paint = self._roster.looks[asset]
        if kind == FIGURE:
            return cast(T, _made(f"{asset}-figure", "figure", "make_figure", [_PEOPLE], shape, asset))
        return cast(T, _made(f"{asset}-texture", "paint", "make_texture", [_PEOPLE], asset, shape, paint))
