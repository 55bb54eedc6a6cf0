"""Texture packs: a folder of pictures, and a manifest that says which original each stands for, by its texels' hash."""

import hashlib
import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import StrEnum
from pathlib import Path
from typing import Any

from coney.assets.formats.binary import FormatError, require
from coney.assets.overrides.names import PACKS, children
from coney.assets.types import Bytes
from coney.saving import save_atomically

MANIFEST = "pack.json"
FORMAT = 1


class PackKind(StrEnum):
    """In order of precedence."""

    ART = "art"  # its maker's own pictures
    UPSCALE = "upscale"  # pictures made from the game's
    RECIPE = "recipe"  # how to make an upscale, and no pictures


def texel_hash(pixels: Bytes) -> str:
    height, width, _ = pixels.shape
    return hashlib.sha256(f"{width}x{height}:".encode() + pixels.tobytes()).hexdigest()[:32]


@dataclass
class Pack:
    folder: Path
    kind: PackKind
    textures: dict[str, str] = field(default_factory=dict)  # each file, by its original's `texel_hash`
    recipe: dict[str, Any] | None = None  # of a recipe, and of the upscale that was built from one

    def path(self, file: str) -> Path:
        """A pack comes from a stranger, so it may name only its own files."""
        try:
            path = (self.folder / file.replace("\\", "/")).resolve()
        except (ValueError, RuntimeError):
            raise FormatError(f"{file!r} is not a file's name") from None
        require(path.is_relative_to(self.folder.resolve()), f"{file} is outside the pack's folder")
        require(path.is_file(), f"the pack has no file {file}")
        return path

    def save(self) -> None:
        stored = {"format": FORMAT, "kind": self.kind, "recipe": self.recipe, "textures": self.textures}
        save_atomically(self.folder / MANIFEST, json.dumps(stored, indent=1, sort_keys=True).encode() + b"\n")


def read_pack(folder: Path) -> Pack:
    try:
        stored = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        raise FormatError(
            f"{folder} is not a folder with a {MANIFEST}; `coney-tools textures pack` makes one"
        ) from None
    except (ValueError, OSError, RecursionError) as error:
        raise FormatError(f"{folder / MANIFEST} cannot be read ({error})") from None
    place = folder / MANIFEST
    require(isinstance(stored, dict) and "format" in stored, f'{place} has no "format"')
    require(stored["format"] == FORMAT, f"{place} has format {stored['format']!r}, and this Coney reads {FORMAT}")
    kind, textures, recipe = str(stored.get("kind")).lower(), stored.get("textures", {}), stored.get("recipe")
    require(kind in tuple(PackKind), f'the "kind" in {place} must be one of {", ".join(PackKind)}')
    is_table = isinstance(textures, dict) and all(isinstance(file, str) for file in textures.values())
    require(is_table, f'"textures" in {place} must give a file for each hash')
    require(isinstance(recipe, dict) or (recipe is None and kind != PackKind.RECIPE), f'{place} needs a "recipe" table')
    return Pack(folder, PackKind(kind), {hashed.lower(): file for hashed, file in textures.items()}, recipe)


def installed_packs(overrides: Path) -> tuple[list[Pack], dict[Path, str]]:
    """The sound ones, with the one that wins first (art before upscales, then by name); and the others' faults."""
    packs, faults = [], {}
    for folder in (pack for top in children(overrides) if top.name.lower() == PACKS for pack in children(top)):
        try:
            packs.append(read_pack(folder))
        except FormatError as error:
            faults[folder] = str(error)
    return sorted(packs, key=lambda pack: (list(PackKind).index(pack.kind), pack.folder.name.lower())), faults


def is_built(recipe: Pack, among: Iterable[Pack]) -> bool:
    return any(pack.kind == PackKind.UPSCALE and pack.recipe == recipe.recipe for pack in among)
