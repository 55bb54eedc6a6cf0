"""`coney`: reads the options, and imports only what the command needs."""

import importlib
import os
from collections.abc import Sequence

from coney.cli.options import parse_options
from coney.errors import run_command


def main(arguments: Sequence[str] | None = None) -> int:
    options = parse_options(arguments)
    # Nothing here multiplies large matrices, and an idle pool of threads spins.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    command = "load" if options.load else "view" if options.viewer else options.command or "play"
    return run_command("coney", lambda: importlib.import_module(f"coney.cli.{command}").run(options))
