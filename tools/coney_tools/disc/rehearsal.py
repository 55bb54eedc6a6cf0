"""Plays the start of each level with no window, and notes what its scripts meet, for `verify`."""

import contextlib
import io
import re
import traceback
from collections import Counter
from pathlib import Path

from coney.assets.formats.archive import name_hash
from coney.assets.store import LEVEL, AssetStore
from coney.assets.timing import TICK_HZ
from coney.errors import ConeyError
from coney.match import Match, MatchOptions
from coney.scripting.cast import Cast
from coney.scripting.disc.modes import STORY, level_number, own_modes
from coney.scripting.natives.story import Story
from coney.scripting.session import Session
from coney_tools.progress import tracked

_TICKS = 5 * TICK_HZ
_TRACED = re.compile(r"\d+ (?:native (?P<native>\w+)|error .(?P<error>.*).$)")
_QUOTED = re.compile(r"""\\?[`'"](.*?)\\?['"]""")


def _without_names(text: str) -> str:
    """A name from the disc goes by its CRC-32, which whoever knows the name can still match."""
    return _QUOTED.sub(lambda quoted: f"#{name_hash(quoted[1]):08x}", text)


class _Errors(io.StringIO):
    """Takes a script trace, and keeps each error with the last native that was called before it."""

    def __init__(self) -> None:
        super().__init__()
        self.found: list[str] = []
        self._last = "no native"

    def write(self, line: str) -> int:
        if traced := _TRACED.match(line):
            self._last = traced["native"] or self._last
            if traced["error"]:
                self.found.append(f"after {self._last}: {_without_names(traced['error'])}")
        return len(line)


class Rehearsal:
    def __init__(self, store: AssetStore) -> None:
        self._store = store
        self._session: Session | None = None
        self.lines: list[str] = []
        self.errors: dict[str, list[str]] = {}  # the levels that met each
        self.failures: list[str] = []  # Coney's own
        self.stubs: Counter[str] = Counter()

    def run(self) -> None:
        levels = sorted((number, name) for name in self._store.ids(LEVEL) if (number := level_number(name)) is not None)
        for _, level in tracked(levels, "Running the scripts"):
            self._level(level)

    def _level(self, level: str) -> None:
        waiting, starts = [(mode, 1) for mode in own_modes(self._store, level)], []
        while waiting:
            mode, checkpoint = waiting.pop(0)
            try:
                match, humans = self._start(level, mode, checkpoint)
            except Exception as error:
                self.failures.append(f"{level}, {mode} {checkpoint}: {self._describe(error)}")
                starts.append(f"{mode} failed")
                continue
            record = match.session.kept(Story).record(level)
            if mode == STORY and record and checkpoint < min(record.checkpoints, 20):
                waiting.append((mode, checkpoint + 1))
            starts.append(f"{checkpoint if mode == STORY else mode.removeprefix('rumble-')}:{humans}")
        self.lines.append(f"{level:9}{' '.join(starts) or 'no script'}")

    def _start(self, level: str, mode: str, checkpoint: int) -> tuple[Match, str]:
        """The match, and how many humans it has, marked if the scripts made none for the player."""
        errors = _Errors()
        if self._session:
            self._session.checkpoint = checkpoint
        options = MatchOptions(level, mode, checkpoint=checkpoint, script_trace=errors)
        with contextlib.redirect_stderr(io.StringIO()):  # what scripts print, and warnings that name things
            match = Match(self._store, options, self._session)  # as in the original, the preloads run only once
            scripted = match.stage.part(Cast).human_of(0) is not None
            match.join("Player")
            for _ in range(_TICKS):
                if match.sequel is None:
                    match.step()
        self._session, self.stubs = match.session, match.session.stubs_called
        for error in dict.fromkeys(errors.found):
            met_in = self.errors.setdefault(error, [])
            met_in += [level] * (level not in met_in)
        return match, f"{len(match.stage.part(Cast).humans())}{'' if scripted else '!'}"

    @staticmethod
    def _describe(error: Exception) -> str:
        if isinstance(error, ConeyError):
            return _without_names(str(error))
        where = traceback.extract_tb(error.__traceback__)[-1]
        return f"Coney failed with {type(error).__name__} at {Path(where.filename).name}:{where.lineno}"
