"""The disc argument of a command."""

import argparse
from pathlib import Path

from coney.assets.ps2.files import Disc
from coney.assets.ps2.locate import find_disc
from coney.assets.ps2.release import BOOT_FILE
from coney.errors import warn

_NAMES_SHOWN = 4


def add_disc_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("disc", metavar="DISC", type=Path, help="an .iso, a drive, or the disc's folder")


def some_of(names: list[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more} more" if more > 0 else "")


def open_whatever_is_there(path: Path) -> Disc:
    disc = find_disc(path)
    if (boot := disc.boot_file()) not in (BOOT_FILE, None):
        warn(f"this is another region's release ({boot}); only NTSC-U ({BOOT_FILE}) is documented, so parts may fail")
    elif missing := disc.missing_files():
        warn(f"the disc lacks {some_of(missing)}")
    return disc
