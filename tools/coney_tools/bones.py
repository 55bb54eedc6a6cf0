"""`coney-tools bones`: prints how a glTF character is fitted, in the form of the file that can change it."""

import argparse
from pathlib import Path

from coney.assets.characters.fitting import cast
from coney.assets.characters.notes import notes_text
from coney.assets.characters.puppet import read_puppet
from coney.assets.formats.gltf_file import GltfFile
from coney.errors import printable


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("model", metavar="FILE", type=Path, help="a .glb or .gltf file")
    parser.add_argument("--tree", action="store_true", help="list the model's own bones instead")


def run(options: argparse.Namespace) -> None:
    file = GltfFile(options.model)
    with file.checked():
        if options.tree:
            puppet = read_puppet(file)
            lines = ["  " * len(puppet.above(joint)[1:]) + printable(name) for joint, name in enumerate(puppet.names)]
        else:
            puppet, notes = cast(file)
            lines = [notes_text(notes, puppet)]
    print("\n".join(lines))
