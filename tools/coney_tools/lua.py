"""`coney-tools lua`: runs, compiles and lists Lua 4.0 without the game, and compares script traces."""

import argparse
import gc
import sys
from itertools import zip_longest
from pathlib import Path

from coney.errors import ConeyError, printable
from coney.scripting.lua import chunk
from coney.scripting.lua.budget import Limits
from coney.scripting.lua.listing import listing
from coney.scripting.lua.prototype import Prototype
from coney.scripting.lua.state import LARGEST_FILE, State, read_script


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    for name, act, summary in (
        ("run", _run, "run source or a chunk in a fresh state, without the game"),
        ("compile", _compile, "write the chunk for a source file"),
        ("list", _list, "show the instructions of source or a chunk"),
        ("diff-trace", _diff_trace, "find the first difference between two --script-trace files"),
    ):
        action = actions.add_parser(name, help=summary, description=summary)
        action.add_argument("file", type=Path, metavar="FILE")
        action.set_defaults(act=act)
    run_, compile_ = actions.choices["run"], actions.choices["compile"]
    run_.add_argument("--steps", type=_count, default=200_000_000, help="most loop turns and calls (%(default)s)")
    run_.add_argument("--memory", type=_count, default=256, metavar="MB", help="most memory (%(default)s)")
    compile_.add_argument("-o", "--output", type=Path, metavar="OUT", help="by default, FILE with the ending .luac")
    compile_.add_argument("-s", "--strip", action="store_true", help="leave out names and line numbers")
    actions.choices["diff-trace"].add_argument("other", type=Path, metavar="OTHER")


def run(options: argparse.Namespace) -> int:
    status: int = options.act(options)
    return status


def _count(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) < 10**15:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


def _read(path: Path) -> Prototype:
    with path.open("rb") as file:
        return read_script(file.read(LARGEST_FILE + 1), str(path))


def _run(options: argparse.Namespace) -> int:
    gc.set_threshold(50_000)  # scripts make tables far faster than the default expects
    sys.setrecursionlimit(3000)  # as deep as the reference goes through `dostring`, `gsub` and tag methods
    state = State(
        write=lambda text: sys.stdout.buffer.write(text.encode("latin-1")),
        alert=lambda text: sys.stderr.buffer.write(text.encode("latin-1")),
        limits=Limits(options.steps, options.memory << 20),
    )
    try:
        state.run(_read(options.file))
    finally:
        sys.stdout.flush()
    return 0


def _compile(options: argparse.Namespace) -> int:
    data = chunk.dump(_read(options.file), options.strip)
    output = options.output or options.file.with_suffix(".luac")
    if output.exists() and output.samefile(options.file):
        raise ConeyError(f"that would overwrite {options.file}; name another file with --output")
    output.write_bytes(data)
    return 0


def _list(options: argparse.Namespace) -> int:
    for line in listing(_read(options.file)):
        print(printable(line))
    return 0


def _diff_trace(options: argparse.Namespace) -> int:
    paths = options.file, options.other
    traces = (path.read_text(encoding="utf-8-sig", errors="replace").splitlines() for path in paths)
    for number, lines in enumerate(zip_longest(*traces), 1):
        if lines[0] != lines[1]:
            print(f"The traces first differ at line {number}:")
            for path, line in zip(paths, lines, strict=True):
                print(printable(f"{path}: {'(ends here)' if line is None else line}"))
            return 1
    print("The traces are the same.")
    return 0
