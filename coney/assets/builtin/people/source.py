"""Serves the built-in people. Each kind is made and cached apart, so a server never makes a figure."""

from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar, cast

from coney.assets.builtin.people.roster import ANIM_SET_NAME, Roster, read_roster
from coney.assets.cache import cached
from coney.assets.store import ANIM_SET, TABLES, AssetId, Kind
from coney.assets.types import AnimSet

T = TypeVar("T")
FOLDER = Path(__file__).parent


def _make_anim_set() -> AnimSet:
    from coney.assets.builtin.people.clips import make_anim_set

    return make_anim_set(FOLDER)


class PeopleSource:
    name = "built-in people"

    @cached_property
    def _roster(self) -> Roster:
        return read_roster(FOLDER / "people.toml")

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        names = {ANIM_SET: [ANIM_SET_NAME], TABLES: ["people"]}.get(kind, [])
        return [AssetId(name) for name in names]

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if asset not in self.ids(kind):
            return None
        if kind == ANIM_SET:
            sheets = [FOLDER / "poses.toml", *(FOLDER / "moves").glob("*.toml")]
            return cast(T, cached("people-clips", [FOLDER / "clips.py", *sheets], _make_anim_set))
        return cast(T, self._roster.tables)
