"""The `--xbox` option of `install` and `extract`."""

import argparse
from pathlib import Path

from coney.assets.ps2.source import Ps2Source
from coney.assets.xbox.archive import XboxArchive
from coney.assets.xbox.files import find_xbox_disc
from coney.assets.xbox.matching import find_matches
from coney.assets.xbox.source import XboxSource
from coney.errors import warn
from coney_tools.progress import tracked


def add_xbox_argument(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--xbox", metavar="XBOX", type=Path, help="the Xbox disc's image or folder, for its larger textures and movies"
    )


def open_xbox(path: Path | None) -> XboxArchive | None:
    return None if path is None else XboxArchive(find_xbox_disc(path), warn)


def matched(ps2: Ps2Source, xbox: XboxArchive) -> XboxSource:
    matches = find_matches(ps2, xbox, warn, lambda searches: tracked(searches, "Matching the Xbox's textures"))
    print(f"the Xbox disc has larger copies of {len(matches.textures):,} textures and {len(matches.movies)} movies")
    return XboxSource(xbox.disc, matches, ps2, warn)
