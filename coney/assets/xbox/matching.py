"""Works out, once, which of the PS2 disc's textures and movies the Xbox disc has a larger copy of."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from construct import Bytes, Int32ul, Padding

from coney.assets import media
from coney.assets.formats.archive import resource_file
from coney.assets.formats.binary import Layout, Warn, require, skipping
from coney.assets.formats.chunks import HEADER
from coney.assets.ps2.dictionaries import WORLDS, hex_name
from coney.assets.ps2.files import DiscFile
from coney.assets.ps2.release import DIRECTORY, LEVEL_NAMES
from coney.assets.ps2.source import Ps2Source
from coney.assets.xbox.archive import Stretch, XboxArchive
from coney.assets.xbox.likeness import Candidates
from coney.assets.xbox.source import Match, Matches, movie_file

BINK = Layout(
    "movie header",
    *("magic" / Bytes(3), Padding(5), "frames" / Int32ul, Padding(8)),
    *("width" / Int32ul, "height" / Int32ul, "rate" / Int32ul, "rate_divisor" / Int32ul),
)
_SAME_CUT_SECONDS = 0.5  # captions are timed to the PS2's cut


class Search(NamedTuple):
    """PS2 dictionaries, and the Xbox images that may hold their pictures."""

    dictionaries: list[str]
    images: list[Stretch]


def _world_dictionaries(ps2: Ps2Source, level: str) -> Iterator[str]:
    for world in (f"{level}s", f"{level}d", level):
        if f"{world}_sec.wld" in ps2.wad:
            parts = (f"{world}_ms{number}" for number in itertools.count(1))
            stems = itertools.takewhile(lambda part: f"{part}.sec" in ps2.wad, parts)
            yield from (WORLDS + stem for stem in (f"{world}_sec", *stems))


def _searches(ps2: Ps2Source, xbox: XboxArchive, warn: Warn) -> Iterator[Search]:
    for hashed, chunks in xbox.resources.items():
        if resource_file(hashed) in ps2.wad:
            yield Search([hex_name(hashed)], chunks)
    for level in LEVEL_NAMES:
        if dictionaries := list(_world_dictionaries(ps2, level)):
            yield Search(dictionaries, xbox.world(level))
        if entry := ps2.wad.find(f"{level}.lev"):
            with skipping(f"{level}.lev", warn):
                hashed = HEADER.values(ps2.wad.file.read(entry.offset, HEADER.size))[3]
                yield Search([level], xbox.resources.get(hashed, []))


def _pixels_and_seconds(movie: DiscFile) -> tuple[int, float]:
    magic, frames, width, height, rate, divisor = BINK.values(movie.read(0, BINK.size))
    require(magic == b"BIK" and rate, "it is not a Bink movie")
    return width * height, frames * divisor / rate


def _larger_movies(ps2: Ps2Source, xbox: XboxArchive, warn: Warn) -> Iterator[str]:
    for name in ps2.ids(media.MOVIE):
        if file := xbox.disc.files.get(movie_file(name)):
            with skipping(f"the movie {name}", warn):
                ours, theirs = _pixels_and_seconds(ps2.disc.file(f"PSS/{name.upper()}.BIK")), _pixels_and_seconds(file)
                if theirs[0] > ours[0] and abs(theirs[1] - ours[1]) <= _SAME_CUT_SECONDS:
                    yield name


def find_matches(
    ps2: Ps2Source, xbox: XboxArchive, warn: Warn, tracked: Callable[[list[Search]], Iterable[Search]] = iter
) -> Matches:
    textures = {}
    for search in tracked([search for search in _searches(ps2, xbox, warn) if search.images]):
        with skipping(f"the Xbox's textures for {search.dictionaries[0]}", warn):
            candidates = Candidates(xbox.textures(search.images))
            for dictionary in search.dictionaries:
                for name, raster in ps2.dictionaries.rasters(dictionary).items():
                    with skipping(name, warn):
                        ours = raster.texture()
                        if texels := candidates.larger_copy(ours.pixels):
                            textures[name] = Match(texels, ours.wrap_u, ours.wrap_v)
    return Matches(ps2.disc.file(DIRECTORY).sha1(), textures, list(_larger_movies(ps2, xbox, warn)))
