"""The fields of `Tuning` by name, with the range in which each may be changed during play."""

import dataclasses
import difflib
import math
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from coney.errors import ConeyError
from coney.sim.tuning import Tuning

_LEAST, _MOST = 0.1, 10.0  # times the default
_MAY_BE_ZERO = ("drain", "cost", "decay", "shake", "turn", "lag", "pitch", "gain", "factor", "share", "ms", "zone")


class Tunable(NamedTuple):
    name: str
    default: float
    low: float
    high: float

    @property
    def group(self) -> str:
        return self.name.partition("_")[0]

    @property
    def step(self) -> float:
        """A round number near a twentieth of the default."""
        return float(10 ** round(math.log10((self.default or 1) / 20)))


def _tunable(name: str, default: float) -> Tunable:
    low = 0.0 if name.endswith(_MAY_BE_ZERO) else round(default * _LEAST, 6)
    ceilings = {"camera_pitch": 80.0, "camera_field_of_view": 140.0, "camera_lag": 1.0, "move_run_stick": 1.0}
    return Tunable(name, default, low, ceilings.get(name, round((default or 1) * _MOST, 6)))


TUNABLES = MappingProxyType({name: _tunable(name, value) for name, value in dataclasses.asdict(Tuning()).items()})


def tunable_named(name: str) -> Tunable:
    """In any letter case, with or without the underscores."""
    by_letters = {each.replace("_", ""): tunable for each, tunable in TUNABLES.items()}
    if (wanted := name.strip().lower().replace("_", "")) in by_letters:
        return by_letters[wanted]
    nearest = by_letters[difflib.get_close_matches(wanted[:100], by_letters, 1, 0)[0]]
    raise ConeyError(f"there is no tunable called {name!r}; did you mean {nearest.name}?")


def retuned(tuning: Tuning, values: Mapping[str, float]) -> Tuning:
    changes = {tunable_named(name): value for name, value in values.items()}
    for tunable, value in changes.items():
        if not tunable.low <= value <= tunable.high:
            raise ConeyError(f"{tunable.name} can be from {tunable.low:g} to {tunable.high:g}, not {value:g}")
    return dataclasses.replace(tuning, **{tunable.name: value for tunable, value in changes.items()})
