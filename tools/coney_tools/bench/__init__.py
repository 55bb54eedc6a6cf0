"""`coney-tools bench`: times each feature through the interface that users call, on a small and a large input."""

import argparse
import importlib
import json
import os
import platform
import tempfile
from pathlib import Path

from coney_tools.bench.timing import Figure, Setting

# Each is a module of this package with `measure(setting)`, which yields figures.
AREAS = ("start", "tick", "online", "frame", "mixer", "lua", "gltf", "disc")


def _area(name: str) -> str:
    if name not in AREAS:
        raise argparse.ArgumentTypeError(f"there is no area named {name!r}; choose from {', '.join(AREAS)}")
    return name


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("areas", nargs="*", type=_area, metavar="AREA", help=f"{', '.join(AREAS)}; by default, all")
    parser.add_argument("--disc", type=Path, metavar="PATH", help="the disc for the `disc` area")
    parser.add_argument("--seed", type=int, default=0, help="picks other fights and other generated inputs")
    parser.add_argument("--json", action="store_true", help="print one JSON object a figure")


def _line(figure: Figure) -> str:
    return f"{figure.feature:<26}{figure.subject:<44}{figure.value:>10.3g} {figure.unit}"


def run(options: argparse.Namespace) -> None:
    if not options.json:
        print(f"{platform.platform()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    with tempfile.TemporaryDirectory(prefix="coney-bench-") as scratch:
        setting = Setting(Path(scratch), options.seed, options.disc)
        for area in options.areas or AREAS:
            for figure in importlib.import_module(f"{__name__}.{area}").measure(setting):
                print(json.dumps(figure._asdict()) if options.json else _line(figure), flush=True)
