"""Times a synthetic disc of the real one's scale against what it is compared with: `python -m benchmarks.disc FOLDER`.

The folder needs 9 GB. Each pair is run in turn, and the best of each is given.
"""

import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

from coney.assets.ps2.release import KNOWN_FILES
from tests.support.ps2 import disc, full_size

_RUNS = 3
_OPEN = """
import sys, time
from pathlib import Path
began = time.perf_counter()
import numpy
imported = time.perf_counter()
from coney.assets.ps2.locate import find_disc
from coney.assets.ps2.wad import Wad
ready = time.perf_counter()
assert "level99.lev" in Wad(find_disc(Path(sys.argv[1])))
print(time.perf_counter() - ready, imported - began)
"""


def write_full_size(folder: Path) -> None:
    """The files are padded with noise to the real ones' sizes."""
    disc.write_disc(folder, disc.disc_files(full_size.archive_entries()))
    noise = os.urandom(16 << 20)
    for name, known in KNOWN_FILES.items():
        with (folder / name).open("ab") as file:
            while name not in ("WARRIORS.DIR", "SYSTEM.CNF") and file.tell() < known.size:
                file.write(noise[: known.size - file.tell()])


def seconds(*command: object) -> float:
    began = time.perf_counter()
    subprocess.run(list(map(str, command)), check=True, capture_output=True)
    return time.perf_counter() - began


def report(what: str, against: str, runs: list[tuple[float, ...]], most: float) -> bool:
    ours, theirs = map(min, zip(*runs, strict=True))
    print(f"{what}: {ours:.3f} s; {against}: {theirs:.3f} s; {ours / theirs:.2f} times (target {most})")
    return ours <= most * theirs


def main(work: Path) -> int:
    folder, copy, programs = work / "disc", work / "copy", Path(sys.executable).parent
    if not folder.exists():
        write_full_size(folder)

    def opening() -> tuple[float, ...]:
        return tuple(map(float, subprocess.check_output([sys.executable, "-c", _OPEN, folder]).split()))

    def copying(*command: object) -> float:
        os.sync()
        taken = seconds(*command)
        shutil.rmtree(copy)
        return taken

    def installing() -> tuple[float, ...]:
        plain = 'cp -r --reflink=never "$0" "$1" && find "$1" -type f -exec sha1sum {} +'
        return copying(programs / "coney-tools", "install", folder, "--to", copy), copying(
            "sh", "-c", plain, folder, copy
        )

    def starting() -> tuple[float, ...]:
        play = (programs / "coney", "play", "--headless", "--frames", 1, "--screenshot", work / "start.png")
        return seconds(*play, "--disc", folder, "--level", "level99", "--checkpoint", 2), seconds(*play)

    held = [
        report("opening 10,701 entries", "importing numpy", [opening() for _ in range(_RUNS)], 1),
        report("install", "cp and sha1sum", [installing() for _ in range(_RUNS)], 1.5),
        report("level99's first frame", "the built-in level's", [starting() for _ in range(_RUNS)], 3),
    ]
    return int(not all(held))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
