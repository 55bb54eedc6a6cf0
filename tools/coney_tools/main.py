"""`coney-tools`: finds the command that was asked for, and imports only that one."""

import argparse
import importlib
import sys
from collections.abc import Sequence

from coney.arguments import Parser
from coney.errors import run_command

# Each name is a module of this package with `configure(parser)` and `run(options)`.
COMMANDS: dict[str, str] = {
    "bench": "time each feature on small and large inputs",
    "bones": "show how a glTF character's bones are mapped, as a file to edit",
    "extract": "write a disc's textures, models, sounds and data in open formats",
    "install": "copy a disc into a data folder, to play without it",
    "overrides": "list what each of your overrides and texture packs does",
    "textures": "export and upscale textures, and make texture packs",
    "strips": "draw the built-in clips as rows of frames",
    "swarm": "load a server with clients that fight",
    "verify": "check every entry of a disc, and print a report to send us",
    "wad": "list or extract the entries of a disc's archive",
    "lua": "run, compile and list Lua 4.0 scripts",
    "natives": "list every native that scripts can call, with its status",
}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser = Parser(prog="coney-tools", description="Tools for Coney's discs, scripts, content and servers.")
    commands = parser.add_subparsers(dest="tool", metavar="COMMAND", required=True)
    for name, summary in sorted(COMMANDS.items()):
        command = commands.add_parser(name, help=summary, description=summary)
        if words[:1] == [name]:
            module = importlib.import_module(f"coney_tools.{name.replace('-', '_')}")
            module.configure(command)
            command.set_defaults(run=module.run)
    options: argparse.Namespace = parser.parse_args(words)
    return run_command("coney-tools", lambda: options.run(options))
