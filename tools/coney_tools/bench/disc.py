"""Opening, decoding, playing, installing, extracting and verifying a disc. The scratch folder needs room for a copy."""

import hashlib
import shutil
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from coney.assets.formats.clips import read_clips
from coney.assets.formats.sounds import decode_stream
from coney.assets.formats.textures import read_dictionary
from coney.assets.formats.worlds import PART_DICTIONARY_AT, read_pieces
from coney.assets.ps2.files import Disc
from coney.assets.ps2.locate import find_disc
from coney.assets.ps2.source import DEFAULT_ANIM_SET
from coney.assets.ps2.wad import Wad
from coney.errors import warn
from coney_tools.bench.timing import Figure, Setting, best, seconds_of

_LEVEL = "level99"
_MEGABYTE = 1e6


def _rate(subject: str, inputs: Sequence[Any], decode: Callable[[Any], object], size: int) -> Figure:
    seconds = best(lambda: seconds_of(lambda: list(map(decode, inputs))))
    return Figure("disc decoding", subject, size / _MEGABYTE / seconds, "MB/s")


def _decoders(wad: Wad, seed: int) -> Iterator[Figure]:
    names = (f"{_LEVEL}s_ms{number}.sec" for number in range(1, 99))
    parts = [wad.read(name) for name in names if name in wad]
    rasters = [raster for part in parts for raster in read_dictionary(part, warn, PART_DICTIONARY_AT)]
    pixels = sum(raster.texture().pixels.nbytes for raster in rasters)
    yield _rate("textures, as RGBA made", rasters, lambda raster: raster.texture(), pixels)
    yield _rate("world parts, to geometry", parts, lambda part: read_pieces(part, warn), sum(map(len, parts)))
    clips = wad.resource(DEFAULT_ANIM_SET)
    yield _rate("clips", [clips], lambda each: read_clips(each, warn), len(clips.data))
    frames = np.random.default_rng(seed).integers(0, 256, (1 << 18, 16), np.uint8)
    frames[:, 1] = 0  # no end flags
    yield _rate("ADPCM", [frames.tobytes()], decode_stream, frames.nbytes)


def _copy_and_hash(disc: Disc, folder: Path) -> None:
    """What `cp` and then `sha1sum` do."""
    if disc.path.is_dir():
        copies = [path for path in shutil.copytree(disc.path, folder).rglob("*") if path.is_file()]
    else:
        folder.mkdir()
        copies = [Path(shutil.copy(disc.path, folder))]
    for path in copies:
        with path.open("rb") as file:
            hashlib.file_digest(file, "sha1")


def measure(setting: Setting) -> Iterator[Figure]:
    if (path := setting.disc) is None:
        warn("the disc area is skipped; give it one with --disc")
        return
    disc, out = find_disc(path), setting.scratch / "out"

    def writing(work: Callable[[], object]) -> float:
        seconds = seconds_of(work)
        shutil.rmtree(out)
        return seconds

    def tool(*words: object) -> float:
        return writing(lambda: setting.command("coney-tools", *words))

    opening = best(lambda: seconds_of(lambda: Wad(find_disc(path))))
    yield Figure("disc", f"opening {len(Wad(disc).entries):,} entries", 1000 * opening, "ms")
    bare = best(lambda: setting.python("-c", "pass"))
    yield Figure(
        "disc", "importing numpy, to compare", 1000 * (best(lambda: setting.python("-c", "import numpy")) - bare), "ms"
    )
    yield from _decoders(Wad(disc), setting.seed)
    level = ("--disc", path, "--level", _LEVEL, "--checkpoint", 2)
    yield Figure("disc", f"{_LEVEL}, to the first frame", best(lambda: setting.first_frame(*level)), "s")
    yield Figure("disc", "the built-in level, to compare", best(setting.first_frame), "s")
    yield Figure("disc", "install", best(lambda: tool("install", path, "--to", out, "--as-is")), "s")
    yield Figure(
        "disc", "copying and then hashing, to compare", best(lambda: writing(lambda: _copy_and_hash(disc, out))), "s"
    )
    yield Figure("disc", "extract --only textures,worlds", tool("extract", path, out, "--only", "textures,worlds"), "s")
    yield Figure("disc", "verify", setting.command("coney-tools", "verify", path), "s")
