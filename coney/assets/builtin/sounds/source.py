"""Serves the built-in sounds to the asset store. Each bank is made once, and a warm start never imports its maker."""

from collections.abc import Iterable
from importlib import import_module
from pathlib import Path
from typing import Any, TypeVar, cast

from coney.assets.cache import cached
from coney.assets.store import MUSIC, SOUND, AssetId, Kind, asset_id
from coney.assets.types import Sound

T = TypeVar("T")

_MAKERS: dict[Kind[Any], tuple[str, ...]] = {SOUND: ("effects", "ambience"), MUSIC: ("score",)}


class SoundsSource:
    name = "built-in sounds"

    def __init__(self) -> None:
        self._banks: dict[str, dict[str, Sound]] = {}

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        return [asset_id(name) for maker in _MAKERS.get(kind, ()) for name in self._bank(maker)]

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        banks = (self._bank(maker) for maker in _MAKERS.get(kind, ()))
        return cast(T | None, next((bank[asset] for bank in banks if asset in bank), None))

    def _bank(self, maker: str) -> dict[str, Sound]:
        if maker not in self._banks:
            file = Path(__file__).with_name(f"{maker}.py")
            self._banks[maker] = cached(
                f"sounds/{maker}", [file], lambda: import_module(f"{__package__}.{maker}").make()
            )
        return self._banks[maker]
