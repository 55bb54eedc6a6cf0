"""`coney-tools verify`: reads all of a disc, and prints a report that holds none of the game's data."""

import argparse
import platform
from collections.abc import Iterator
from importlib import metadata

from coney.assets.ps2.files import Disc
from coney.assets.ps2.locate import find_disc, require_playable
from coney.assets.ps2.release import KNOWN_FILES
from coney.assets.ps2.source import Ps2Source
from coney.errors import printable
from coney_tools.disc.catalogue import Catalogue
from coney_tools.disc.census import Census
from coney_tools.disc.expected import EXPECTED_COUNTS
from coney_tools.disc.opening import add_disc_argument
from coney_tools.progress import tracked

_FAULTS_SHOWN = 40


def configure(parser: argparse.ArgumentParser) -> None:
    add_disc_argument(parser)
    parser.add_argument("--all", action="store_true", help=f"list every error, not the first {_FAULTS_SHOWN}")


def _file_faults(disc: Disc) -> Iterator[str]:
    for name, known in tracked(list(KNOWN_FILES.items()), "Hashing the files"):
        if name not in disc.files:
            yield f"{name}: missing"
        elif (size := disc.files[name].size) != known.size:
            yield f"{name}: {size} bytes, not {known.size}"
        elif (sha1 := disc.files[name].sha1()) != known.sha1:
            yield f"{name}: SHA-1 {sha1}, not {known.sha1}"


def _section(title: str, lines: list[str], most: int | None = None) -> None:
    print(f"\n{title}")
    for line in lines[:most]:
        print(f"  {printable(line)}")
    if most is not None and len(lines) > most:
        print(f"  and {len(lines) - most} more (--all lists them)")


def run(options: argparse.Namespace) -> int:
    disc = find_disc(options.disc)
    require_playable(disc)
    known = disc.is_known_release()
    file_faults = list(_file_faults(disc))
    # The census meets every fault that the source and the catalogue would warn of, and words it without names.
    source = Ps2Source(disc, lambda _fault: None)
    census = Census(source, Catalogue(source.wad, lambda _fault: None))
    census.take()

    system = f"Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    print(f"coney {metadata.version('coney')}, {system}")
    print(f"disc: {disc.boot_file()}, {'the documented printing' if known else 'not the documented printing'}")
    _section(f"files: {len(KNOWN_FILES) - len(file_faults)} of {len(KNOWN_FILES)} are the known ones", file_faults)
    differing = [name for name, expected in EXPECTED_COUNTS.items() if census.counts[name] != expected]
    _section(
        f"counts: {len(EXPECTED_COUNTS) - len(differing)} of {len(EXPECTED_COUNTS)} are as the research found",
        [
            f"{name:28} {census.counts[name]:10}" + (f"  expected {expected}" if name in differing else "")
            for name, expected in EXPECTED_COUNTS.items()
        ],
    )
    _section(f"errors: {len(census.faults)}", census.faults, None if options.all else _FAULTS_SHOWN)
    # Another printing's files and counts are bound to differ.
    return int(bool(census.faults or (known and (file_faults or differing))))
