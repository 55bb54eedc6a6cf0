"""What every area of the benchmark times with."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from coney.errors import ConeyError
from coney.folders import cache_folder

_RUNS = 3
_MODULES = {"coney": "coney.cli.main", "coney-tools": "coney_tools.main"}


class Figure(NamedTuple):
    feature: str
    subject: str
    value: float
    unit: str


class Setting(NamedTuple):
    scratch: Path
    seed: int
    disc: Path | None

    def python(self, *words: object) -> float:
        """The seconds that a process takes. It sees none of the player's own settings or saves."""
        folders = {"CONEY_HOME": str(self.scratch / "home"), "CONEY_CACHE": str(cache_folder())}
        began = time.perf_counter()
        done = subprocess.run(
            [sys.executable, *map(str, words)], env=os.environ | folders, capture_output=True, text=True
        )
        if done.returncode:
            raise ConeyError(f"a benchmark failed: {done.stderr.strip().rpartition(chr(10))[2]}")
        return time.perf_counter() - began

    def command(self, program: str, *words: object) -> float:
        return self.python("-c", f"from {_MODULES[program]} import main; raise SystemExit(main())", *words)

    def play(self, *options: object) -> dict[str, Any]:
        """The `--stats` of a headless game, and its length as `seconds`."""
        stats = self.scratch / "stats.json"
        seconds = self.command("coney", "play", "--headless", "--seed", self.seed, "--stats", stats, *options)
        return {**json.loads(stats.read_text()), "seconds": seconds}

    def first_frame(self, *options: object) -> float:
        return float(self.play("--frames", 1, "--screenshot", self.scratch / "frame.png", *options)["seconds"])


def best(run: Callable[[], float]) -> float:
    """The least of a few runs, which leaves out a first run's compiling."""
    return min(run() for _ in range(_RUNS))


def seconds_of(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began
