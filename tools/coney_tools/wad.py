"""`coney-tools wad`: the archive's entries, as they are stored."""

import argparse
import json
from pathlib import Path

from coney.assets.formats.binary import skipping
from coney.assets.ps2.wad import Wad
from coney.errors import printable, warn
from coney_tools.disc.catalogue import Catalogue
from coney_tools.disc.opening import add_disc_argument, open_whatever_is_there
from coney_tools.output import OutputFolder
from coney_tools.progress import tracked


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", metavar="ACTION", required=True)
    listing = actions.add_parser("list", help="a line for each entry: number, hash, offset, size, kind and name")
    add_disc_argument(listing)
    listing.add_argument("--json", action="store_true", help="as one JSON array")
    extracting = actions.add_parser("extract", help="write each entry under its name, or as HASH.bin")
    add_disc_argument(extracting)
    extracting.add_argument("out", metavar="OUT", type=Path, help="the folder to write into")
    extracting.add_argument("--overwrite", action="store_true", help="replace files that are there and differ")


def _list(catalogue: Catalogue, as_json: bool) -> None:
    if as_json:
        print(json.dumps(catalogue.index(), indent=1))
        return
    for listed in catalogue.entries:
        number, offset, size, hashed = listed.entry
        print(f"{number:5} {hashed:08x} {offset:10} {size:9} {listed.kind:14} {printable(listed.name or '-')}")


def run(options: argparse.Namespace) -> None:
    out = OutputFolder(options.out, options.overwrite) if options.action == "extract" else None
    catalogue = Catalogue(Wad(open_whatever_is_there(options.disc)), warn)
    if out is None:
        _list(catalogue, options.json)
        return
    for listed in tracked(catalogue.entries, "Extracting"):
        with skipping(f"{listed.file_name} is left out", warn):
            out.write(listed.file_name, catalogue.wad.read_entry(listed.entry))
    print(out.summary())
