"""`coney-tools verify`: reads all of a disc, and prints a report that holds none of the game's data."""

import argparse
import platform
import sys
import textwrap
from collections.abc import Iterator
from importlib import metadata

from coney.assets.builtin.sources import builtin_sources
from coney.assets.ps2.files import Disc
from coney.assets.ps2.locate import find_disc, require_playable
from coney.assets.ps2.release import KNOWN_FILES
from coney.assets.ps2.source import Ps2Source
from coney.assets.store import AssetStore
from coney.errors import printable
from coney_tools.disc.catalogue import Catalogue
from coney_tools.disc.census import Census
from coney_tools.disc.expected import EXPECTED_COUNTS
from coney_tools.disc.opening import add_disc_argument, some_of
from coney_tools.progress import tracked

_FAULTS_SHOWN = 40
_WIDTH = 116


def configure(parser: argparse.ArgumentParser) -> None:
    add_disc_argument(parser)
    parser.add_argument("--all", action="store_true", help=f"list every error, not the first {_FAULTS_SHOWN}")
    parser.add_argument("--no-scripts", action="store_true", help="do not play the start of each level")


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


def _report_scripts(source: Ps2Source, most: int | None) -> bool:
    """Whether Coney failed. The game's own scripts have errors, so those are only listed."""
    from coney_tools.disc.rehearsal import Rehearsal  # it needs the simulation, which is slow to load

    sys.stdout.flush()
    rehearsal = Rehearsal(AssetStore([source, *builtin_sources()]))
    rehearsal.run()
    _section("levels: humans after 5 s, by checkpoint or game; ! if no script made the player", rehearsal.lines)
    errors = [f"{error} ({some_of(levels)})" for error, levels in rehearsal.errors.items()]
    _section(f"script errors: {len(errors)}", errors, most)
    _section(f"levels that could not be played: {len(rehearsal.failures)}", rehearsal.failures, most)
    stubs = " ".join(f"{name}:{calls}" for name, calls in rehearsal.stubs.most_common())
    _section(f"stubs called: {len(rehearsal.stubs)}", textwrap.wrap(stubs, _WIDTH))
    return bool(rehearsal.failures)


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
    most = None if options.all else _FAULTS_SHOWN
    _section(f"errors: {len(census.faults)}", census.faults, most)
    failed = not options.no_scripts and _report_scripts(source, most)
    # Another printing's files and counts are bound to differ.
    return int(bool(failed or census.faults or (known and (file_faults or differing))))
