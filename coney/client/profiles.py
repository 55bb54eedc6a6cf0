"""Each player's progress and records, as one JSON file in the per-user folder."""

import dataclasses
import hashlib
import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

from coney.errors import ConeyError
from coney.saving import exclusively, save_atomically

FORMAT = 1
MAX_BYTES = 1 << 20
MISSION = "mission"  # the mode whose checkpoints are kept
MOST_CHECKPOINTS = 99
T = TypeVar("T")


@dataclass
class ModeRecord:
    played: int = 0
    won: int = 0
    most_knockouts: int = 0
    fastest_win_ms: int = 0  # 0 until there is one
    longest_ms: int = 0


@dataclass
class Profile:
    name: str
    checkpoint: int = 0  # the furthest reached in the mission
    records: dict[str, ModeRecord] = field(default_factory=dict)  # by mode

    def count_match(self, mode: str, won: bool, ms: int) -> None:
        record = self.records.setdefault(mode, ModeRecord())
        record.played += 1
        record.longest_ms = max(record.longest_ms, ms)
        if won:
            record.won += 1
            record.fastest_win_ms = min(record.fastest_win_ms or ms, ms)

    def count_knockouts(self, mode: str, knockouts: int) -> None:
        record = self.records.setdefault(mode, ModeRecord())
        record.most_knockouts = max(record.most_knockouts, knockouts)

    def reach(self, checkpoint: int) -> None:
        self.checkpoint = max(self.checkpoint, checkpoint)


def _checked(made: T) -> T:
    for name, value in vars(made).items():
        if name != "records" and (not isinstance(value, str if name == "name" else int)):
            raise TypeError(f"{name} has the wrong type")
    return made


def _parse(stored: Any, path: Path) -> Profile:
    if (version := stored.pop("format")) > FORMAT:
        raise ConeyError(f"{path} is from a newer Coney (format {version}), and is left as it is; upgrade to use it")
    records = {mode: _checked(ModeRecord(**record)) for mode, record in stored.pop("records").items()}
    return _checked(Profile(**stored, records=records))


def _read(path: Path) -> Profile:
    try:
        with path.open("rb") as file:
            return _parse(json.loads(file.read(MAX_BYTES)), path)
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        raise ConeyError(f"{path} is damaged ({error}), and is left as it is; mend it or move it away") from None


class Profiles:
    """With no folder, as in test mode, profiles last for the run only."""

    def __init__(self, folder: Path | None) -> None:
        self._folder = folder
        self._unsaved: dict[str, Profile] = {}

    def load(self, name: str) -> Profile:
        """A name that has no profile yet gets a fresh one."""
        if self._folder is None:
            return self._unsaved.setdefault(name.casefold(), Profile(name))
        path = self._path(self._folder, name)
        return _read(path) if path.exists() else Profile(name)

    def update(self, name: str, change: Callable[[Profile], None]) -> None:
        """The file is read afresh under a lock, so that two games on one computer both count."""
        if self._folder is None:
            change(self.load(name))
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        with exclusively(self._folder / ".lock"):
            profile = self.load(name)
            change(profile)
            text = json.dumps({"format": FORMAT, **dataclasses.asdict(profile)}, indent=2)
            save_atomically(self._path(self._folder, name), text.encode())

    def survey(self) -> tuple[list[Profile], list[str]]:
        """The profiles that can be used, and what is wrong with the others."""
        usable, problems = list(self._unsaved.values()), []
        for path in sorted(self._folder.glob("*.json")) if self._folder else ():
            try:
                usable.append(_read(path))
            except (ConeyError, OSError) as error:
                problems.append(str(error))
        return usable, problems

    @staticmethod
    def _path(folder: Path, name: str) -> Path:
        """Any name gives a plain file name of its own, on any system."""
        digest = hashlib.sha256(name.casefold().encode(errors="replace")).hexdigest()[:8]
        return folder / f"{re.sub(r'[^a-z0-9]+', '_', name.casefold())[:24]}-{digest}.json"
