"""`coney-tools textures`: exports the game's textures, and makes packs of art, of upscales and of recipes."""

import argparse
from pathlib import Path

import numpy as np

from coney.assets.formats.binary import FormatError, skipping
from coney.assets.formats.pictures import read_picture
from coney.assets.overrides.names import files_under, identify
from coney.assets.overrides.packs import MANIFEST, Pack, PackKind, read_pack, texel_hash
from coney.assets.store import TEXTURE, asset_id
from coney.assets.types import Bytes, Texture
from coney.errors import ConeyError, printable, warn
from coney.saving import safe_path, save_atomically
from coney_tools.content.model import Model
from coney_tools.content.originals import Originals, add_game_arguments
from coney_tools.content.recipes import SCALES, Recipe, build, distinct, has_files, sha256, side_by_side
from coney_tools.content.upscaling import resized_alpha
from coney_tools.output import OutputFolder


def _pattern(text: str) -> str:
    """A name may be typed as its file's path."""
    return asset_id(text.strip()).removeprefix("textures/").removesuffix(".png").rstrip("/")


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    export = actions.add_parser("export", help="write each distinct texture once, as PNG")
    pack = actions.add_parser("pack", help="make a pack of the pictures in a folder that differ from the game's")
    upscale = actions.add_parser("upscale", help="make a pack of enlarged textures, or the recipe for one")
    rebuild = actions.add_parser("build", help="make a pack from a recipe and your own copy of the game")
    export.add_argument("--overwrite", action="store_true", help="replace files that are there and differ")
    pack.add_argument("folder", metavar="FOLDER", type=Path, help="pictures, named as `export` names them")
    pack.add_argument("--kind", choices=("art", "upscale"), default="art", help="your own work, or another upscaler's")
    upscale.add_argument("--model", metavar="FILE", type=Path, help="an ONNX model; without one, Lanczos")
    upscale.add_argument("--scale", metavar="N", type=int, choices=SCALES, help="1 to 8; the model's own, or else 4")
    upscale.add_argument("--skip", metavar="FILE", type=Path, help="names or patterns to leave alone, one a line")
    upscale.add_argument("--recipe", action="store_true", help="write only the model and the settings, to share")
    rebuild.add_argument("recipe", metavar="RECIPE", type=Path, help="the recipe's folder")
    rebuild.add_argument("out", metavar="OUT", type=Path, nargs="?", help="by default RECIPE-built")
    for action in (export, pack, upscale):
        action.add_argument("out", metavar="OUT", type=Path, help="the folder to write into")
    for action in (export, upscale):
        action.add_argument(
            "--match", metavar="PATTERN", type=_pattern, action="append", default=[], help="such as 'places/*'"
        )
    for action, work in ((export, _export), (pack, _pack), (upscale, _upscale), (rebuild, _build)):
        add_game_arguments(action)
        action.set_defaults(work=work)


def run(options: argparse.Namespace) -> None:
    print(printable(options.work(options, Originals(options.disc, options.data))))


def _export(options: argparse.Namespace, originals: Originals) -> str:
    out = OutputFolder(options.out, options.overwrite)
    chosen = list(distinct(originals, options.match).values())
    side_by_side("Exporting", lambda one: out.write_png(f"textures/{one.name}.png", one.load().pixels), chosen)
    return out.summary()


def _pack(options: argparse.Namespace, originals: Originals) -> str:
    if not options.folder.is_dir():
        raise ConeyError(f"there is no folder {options.folder}; `coney-tools textures export` makes one")
    out, kind = OutputFolder(options.out, overwrite=True), PackKind(options.kind)
    earlier = read_pack(options.out) if (options.out / MANIFEST).exists() else None
    if has_files(options.out) and (earlier is None or earlier.kind != kind or earlier.recipe):
        raise ConeyError(f"{options.out} holds something other than a pack of this kind; choose another folder")
    pack, unchanged = Pack(options.out, kind), 0
    for path in sorted(files_under(options.folder)):
        name = asset_id(path.relative_to(options.folder).as_posix())
        found, asset = identify(f"textures/{name.removeprefix('textures/')}")
        if found != TEXTURE or path.resolve().is_relative_to(out.root):
            continue
        if (original := originals.find(TEXTURE, asset)) is None:
            originals.report_unmatched([asset])
            continue
        with skipping(f"{path} is left out", warn):
            pixels, hashed = read_picture(path.read_bytes()), texel_hash(original.pixels)
            if np.array_equal(pixels, original.pixels):
                unchanged += 1
            elif hashed in pack.textures:
                raise FormatError("another picture already replaces the same texels")
            else:
                pixels = _with_alpha(pixels, original) if kind == PackKind.UPSCALE else pixels
                pack.textures[hashed] = out.write_png(f"textures/{hashed}.png", pixels)
    if not pack.textures and not unchanged:
        raise ConeyError(f"no picture in {options.folder} stands for a texture; keep the names that `export` gave")
    pack.save()
    return f"{len(pack.textures):,} textures in {options.out}; {unchanged:,} that are the game's own were left out"


def _with_alpha(pixels: Bytes, original: Texture) -> Bytes:
    """Many upscalers drop transparency."""
    if pixels[..., 3].min() < 255:
        return pixels
    return np.dstack([pixels[..., :3], resized_alpha(original, (pixels.shape[1], pixels.shape[0]))])


def _skip_list(path: Path | None) -> list[str]:
    try:
        lines = path.read_text("utf-8-sig").splitlines() if path else []
    except UnicodeDecodeError:
        raise ConeyError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    return sorted({_pattern(line.partition("#")[0]) for line in lines} - {""})


def _upscale(options: argparse.Namespace, originals: Originals) -> str:
    data = options.model.read_bytes() if options.model else None
    model = None if data is None else Model(data, options.model.name)
    scale = options.scale or (min(model.scale, max(SCALES)) if model else Recipe.scale)
    name, hashed = (None, None) if data is None else (safe_path(options.model.name), sha256(data))
    recipe = Recipe(scale, name, hashed, sorted(options.match), _skip_list(options.skip))
    if not options.recipe:
        return build(recipe, recipe.stored(), model, originals, options.out)
    if has_files(options.out):
        raise ConeyError(f"{options.out} is not empty; choose another folder for the recipe")
    if recipe.model and data:
        save_atomically(options.out / recipe.model, data)
    Pack(options.out, PackKind.RECIPE, recipe=recipe.stored()).save()
    return f"a recipe in {options.out}; `coney-tools textures build {options.out}` makes its pack"


def _build(options: argparse.Namespace, originals: Originals) -> str:
    pack = read_pack(options.recipe)
    if pack.kind != PackKind.RECIPE or pack.recipe is None:
        raise ConeyError(f"{options.recipe} is a pack of kind {pack.kind}, which needs no building")
    recipe, model = Recipe.of(pack), None
    if recipe.model:
        data = pack.path(recipe.model).read_bytes()
        if recipe.model_sha256 not in (None, sha256(data)):
            raise ConeyError(f"{recipe.model} is not the model that this recipe was made with; fetch the recipe again")
        model = Model(data, recipe.model)
    folder = options.recipe.resolve()
    return build(recipe, pack.recipe, model, originals, options.out or folder.with_name(f"{folder.name}-built"))
