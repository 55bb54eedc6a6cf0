"""Gets kernel groups ready before play. A group is a module with entries; those not yet cached compile in parallel."""

import importlib
import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

import numba

from coney.errors import ConeyError
from coney.fingerprint import module_file
from coney.jit.cache import completion_mark
from coney.jit.kernels import Entry

# Told how many groups are done, and of how many, about ten times a second while any is compiling.
Progress = Callable[[int, int], None]


def _marker(group: str) -> Path:
    source = module_file(group)
    if source is None:
        raise ModuleNotFoundError(group)
    return completion_mark(group, source)


def _load(group: str) -> None:
    for value in vars(importlib.import_module(group)).values():
        if isinstance(value, Entry) and value.__module__ == group:
            value.load()


def prepare(groups: Iterable[str], progress: Progress | None = None) -> None:
    """Leave every entry of the named modules ready to call. Name the slowest first."""
    groups = list(dict.fromkeys(groups))
    if missing := [group for group in groups if not numba.config.DISABLE_JIT and not _marker(group).exists()]:
        _compile(missing, progress or (lambda _done, _total: None))
    for group in groups:
        _load(group)


def _compile(groups: list[str], progress: Progress) -> None:
    waiting = list(groups)
    running: dict[str, subprocess.Popen[bytes]] = {}
    try:
        while waiting or running:
            while waiting and len(running) < (os.cpu_count() or 1):
                group = waiting.pop(0)
                running[group] = subprocess.Popen([sys.executable, "-P", "-m", __name__, group])
            progress(len(groups) - len(waiting) - len(running), len(groups))
            time.sleep(0.1)
            for group in [group for group, worker in running.items() if worker.poll() is not None]:
                if status := running.pop(group).returncode:
                    raise ConeyError(f"compiling {group} failed with status {status}")
        progress(len(groups), len(groups))
    finally:
        for worker in running.values():
            worker.kill()
            worker.wait()


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent takes Ctrl-C, and ends its workers
    _load(sys.argv[1])
    _marker(sys.argv[1]).touch()
