"""`coney-tools extract`: a disc's contents in open formats, under the names that overrides use."""

import argparse
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from coney.assets.formats.binary import skipping
from coney.assets.ps2.source import Ps2Source
from coney.errors import warn
from coney_tools.content.builtin import extract_builtin
from coney_tools.disc import export_audio, export_looks, export_records
from coney_tools.disc.exporting import Export, Job
from coney_tools.disc.opening import add_disc_argument, open_whatever_is_there
from coney_tools.disc.xbox import add_xbox_argument, matched, open_xbox
from coney_tools.output import OutputFolder
from coney_tools.progress import progress

_EXPORTERS: dict[str, Callable[[Export], list[Job]]] = {
    "disc": export_records.disc_files,
    "index": export_records.index,
    "scripts": export_records.scripts,
    "data": export_records.data,
    "textures": export_looks.textures,
    "models": export_looks.models,
    "animations": export_records.animations,
    "levels": export_looks.level_files,
    "worlds": export_looks.world_files,
    "scenes": export_records.scene_records,
    "audio": export_audio.audio,
    "movies": export_records.movies,
    "raw": export_records.raw,
}
_INDEXED = ("movies", "scripts", "textures", "models", "animations", "levels", "worlds")
# These spend their time outside the interpreter, and no two of their jobs want one name.
_SIDE_BY_SIDE = ("textures", "audio")


def _types(text: str) -> list[str]:
    chosen = [name.strip() for name in text.lower().split(",")]
    if unknown := [name for name in chosen if name not in _EXPORTERS]:
        raise argparse.ArgumentTypeError(f"there is no type {unknown[0]!r}; choose from {', '.join(_EXPORTERS)}")
    return list(dict.fromkeys(chosen))


def configure(parser: argparse.ArgumentParser) -> None:
    add_disc_argument(parser)
    parser.epilog = "With `builtin` as the DISC, it writes the built-in game."
    parser.add_argument("out", metavar="OUT", type=Path, help="the folder to write into")
    parser.add_argument("--only", metavar="TYPE,...", type=_types, help=", ".join(_EXPORTERS))
    add_xbox_argument(parser)
    parser.add_argument("--overwrite", action="store_true", help="replace files that are there and differ")


def _do(job: Job) -> None:
    with skipping(f"{job.what} is left out", warn):
        job.work(*job.arguments)


def _export(export: Export, kind: str) -> None:
    with skipping(f"{kind} left out", warn):
        jobs = _EXPORTERS[kind](export)
        with (
            ThreadPoolExecutor(os.cpu_count() if kind in _SIDE_BY_SIDE else 1) as workers,
            progress(f"Extracting {kind}", len(jobs)) as advance,
        ):
            for _ in workers.map(_do, jobs):
                advance(1)
    if kind in _INDEXED:
        export.out.write_json(
            f"{kind}/index.json", sorted(name for name in export.out.written if name.startswith(f"{kind}/"))
        )


def run(options: argparse.Namespace) -> None:
    out = OutputFolder(options.out, options.overwrite)
    if str(options.disc).lower() in ("builtin", "built-in") and not options.disc.exists():
        extract_builtin(out, options.only)
    else:
        ps2, xbox = Ps2Source(open_whatever_is_there(options.disc), warn), open_xbox(options.xbox)
        export = Export(ps2, out, matched(ps2, xbox) if xbox else None)
        for kind in options.only or _EXPORTERS:
            _export(export, kind)
    out.write_manifest()
    print(out.summary())
