"""`coney`: reads the options, and imports only what the command needs."""

import gc
import importlib
import os
from collections.abc import Sequence
from typing import Any

from coney.cli.options import Options, parse_options
from coney.errors import run_command


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_options(arguments)
    # Nothing here multiplies large matrices, and an idle pool of threads spins.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    return run_command("coney", lambda: _run(options))


def _run(options: Options) -> Any:
    importlib.import_module("coney.cli.preflight").check(options)
    command = "load" if options.load else "view" if options.viewer else options.command or "play"
    if command == "play":
        gc.disable()  # until the level has loaded: a tenth of the start would go on collections that find nothing
    return importlib.import_module(f"coney.cli.{command}").run(options)
