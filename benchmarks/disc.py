"""Writes a full-size synthetic disc, 4.3 GB, for `coney-tools bench disc`: `python -m benchmarks.disc DIR`."""

import os
import sys
from pathlib import Path

from coney.assets.ps2.release import DIRECTORY, KNOWN_FILES
from tests.support.ps2 import disc, full_size

_UNPADDED = (DIRECTORY, "SYSTEM.CNF")


def write_full_size(folder: Path) -> None:
    """The files are padded with noise to the real ones' sizes."""
    disc.write_disc(folder, disc.disc_files(full_size.archive_entries()))
    noise = os.urandom(16 << 20)
    for name, known in KNOWN_FILES.items():
        with (folder / name).open("ab") as file:
            while name not in _UNPADDED and file.tell() < known.size:
                file.write(noise[: known.size - file.tell()])


if __name__ == "__main__":
    write_full_size(Path(sys.argv[1]))
