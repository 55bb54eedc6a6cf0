"""An upscale's settings, and the building of a pack from them."""

import dataclasses
import hashlib
import os
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any, TypeVar

from coney.assets.overrides.packs import MANIFEST, Pack, PackKind, read_pack, texel_hash
from coney.assets.types import Bytes
from coney.errors import ConeyError
from coney_tools.content.model import Model
from coney_tools.content.originals import Original, Originals
from coney_tools.content.upscaling import lanczos, upscale, upscale_sheet
from coney_tools.output import OutputFolder
from coney_tools.progress import progress

T = TypeVar("T")

SCALES = range(1, 9)
LARGEST_SIDE = 4096
_TINY = 16  # texels a side: too few for a model to make sense of
_WORKERS = os.cpu_count() or 1


@dataclass(frozen=True)
class Recipe:
    scale: int = 4
    model: str | None = None  # a file's name
    model_sha256: str | None = None
    match: Sequence[str] = ()  # patterns of names; none for every texture
    skip: Sequence[str] = ()

    @classmethod
    def of(cls, pack: Pack) -> "Recipe":
        stored = pack.recipe or {}
        fits: dict[str, Callable[[Any], bool]] = {"scale": lambda value: type(value) is int and value in SCALES}
        fits |= dict.fromkeys(("model", "model_sha256"), lambda value: isinstance(value, str | None))
        fits |= dict.fromkeys(("match", "skip"), lambda value: type(value) is list and {*map(type, value)} <= {str})
        for name, value in stored.items():
            if name not in fits or not fits[name](value):
                raise ConeyError(f"the recipe in {pack.folder / MANIFEST} cannot have {name!r} = {value!r}")
        return cls(**stored)

    def stored(self) -> dict[str, Any]:
        return dataclasses.asdict(self) | {"match": list(self.match), "skip": list(self.skip)}


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _is_named(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) or name.startswith(f"{pattern}/") for pattern in patterns)


def distinct(originals: Originals, match: Sequence[str], skip: Sequence[str] = ()) -> dict[str, Original]:
    """Each picture once, by its hash. Skipping one name skips its twins, since they share an entry."""
    found: dict[str, Original] = {}
    skipped, names = set(), []
    for original in originals.textures():
        names.append(original.name)
        if _is_named(original.name, skip):
            skipped.add(texel_hash(original.load().pixels))
        elif not match or _is_named(original.name, match):
            found.setdefault(texel_hash(original.load().pixels), original)
    originals.report_unmatched([one for one in (*match, *skip) if not any(_is_named(name, [one]) for name in names)])
    if not found.keys() - skipped:
        raise ConeyError("no texture is chosen; check the names given to --match and --skip")
    return {hashed: original for hashed, original in found.items() if hashed not in skipped}


def side_by_side(doing: str, work: Callable[[T], object], jobs: Sequence[T]) -> None:
    """Only a few jobs are queued at a time, so that Ctrl+C does not wait for all of them."""
    running: deque[Future[object]] = deque()
    with ThreadPoolExecutor(_WORKERS) as workers, progress(doing, len(jobs)) as advance:
        for number, job in enumerate(jobs, 1):
            running.append(workers.submit(work, job))
            while len(running) > (_WORKERS if number < len(jobs) else 0):
                running.popleft().result()
                advance(1)


def enlarged(original: Original, scale: int, model: Model | None) -> Bytes:
    texture = original.load()
    sides = texture.pixels.shape[:2]
    scale = max(min(scale, LARGEST_SIDE // max(sides)), 1)
    if original.rectangles is not None:
        return upscale_sheet(texture, scale, original.rectangles)
    return upscale(texture, scale, model if model and min(sides) > _TINY else lanczos)


def build(recipe: Recipe, stored: dict[str, Any], model: Model | None, originals: Originals, folder: Path) -> str:
    """Goes on from where an earlier run with the same recipe stopped."""
    out = OutputFolder(folder)
    pack = read_pack(folder) if (folder / MANIFEST).exists() else Pack(folder, PackKind.UPSCALE, recipe=stored)
    is_foreign = has_files(folder) and not (folder / MANIFEST).exists()
    if is_foreign or (pack.kind, pack.recipe) != (PackKind.UPSCALE, stored):
        raise ConeyError(f"{folder} holds something other than an upscale with these settings; choose another folder")
    wanted = distinct(originals, recipe.match, recipe.skip)
    files = {hashed: f"textures/{hashed}.png" for hashed in wanted}
    missing = [hashed for hashed, file in files.items() if not (folder / file).is_file()]

    def make(hashed: str) -> None:
        out.write_png(files[hashed], enlarged(wanted[hashed], recipe.scale, model))

    pack.save()
    try:
        side_by_side("Upscaling", make, missing)
    finally:
        pack.textures |= {hashed: file for hashed, file in files.items() if (folder / file).is_file()}
        pack.save()
    return f"{len(missing):,} textures upscaled and {len(files) - len(missing):,} already done, in {folder}"


def has_files(folder: Path) -> bool:
    return folder.is_dir() and any(folder.iterdir())
