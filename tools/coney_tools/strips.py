"""`coney-tools strips`: draws clips as rows of frames, with the partner or the target beside each."""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from coney.assets.builtin.people.roster import ANIM_SET_NAME
from coney.assets.builtin.people.sheets import Sheet, read_library
from coney.assets.builtin.people.source import FOLDER
from coney.assets.builtin.sources import builtin_sources
from coney.assets.characters.source import CharacterSource, figure_of_file
from coney.assets.skeleton import Array
from coney.assets.store import ANIM_SET, FIGURE, AssetStore
from coney.assets.timing import TICK_HZ
from coney.assets.types import AnimSet, Clip, ClipEventType
from coney.errors import ConeyError

if TYPE_CHECKING:
    from coney.client.render.studio import Studio

_STANCE, _LYING, _MOUNTING = 358, 196, 210
_AT_THE_GROUND = (37, 38, 42, 48, 193, 194)
_WEAPONS = {
    "bat": (*range(34, 39), 501, 502, 629),
    "baton": range(39, 45),
    "knife": (*range(45, 51), 484, 486, 488, 491),
    "broken_bottle": (492, 494, 496),
}
_AT_A_MOUNTED_MAN = (43, 49, 212, 661)
_ROW_METRES, _CAMERA_METRES = 2.5, 45.0
_FRAME, _ROWS_A_PAGE = (200, 232), 7


class Part(NamedTuple):
    """One body in a strip: its clip, and its x, y and heading in radians on each tick."""

    anim: int
    path: Array


def root_path(clip: Clip, start: tuple[float, ...] = (0.0, 0.0, 0.0)) -> Array:
    headings = start[2] + np.cumsum([0, *clip.root_turns[1:-1]])
    velocities = clip.root_velocities[1:-1].astype(np.float64) @ np.array([1, 1j])
    places = complex(*start[:2]) + np.cumsum([0, *(velocities * np.exp(1j * headings[:-1]) / TICK_HZ)])
    return np.stack([places.real, places.imag, headings], axis=1)


def cast_of(anim_set: AnimSet, anim: int, partner: int) -> Iterator[Part]:
    move = anim_set.moves[anim]
    yield Part(anim, root_path(move.clip))
    events = {event.type: event for event in move.clip.events}
    if partner != anim:
        place = events[ClipEventType.PLACE]
        yield Part(partner, root_path(anim_set.moves[partner].clip, (*place.position[:2], math.radians(place.value))))
    elif ClipEventType.STRIKE_ON in events:
        x, y = move.direction
        lies = anim in _AT_THE_GROUND
        heading = math.atan2(x, -y) + lies * math.pi / 2
        target = _LYING if lies else _MOUNTING if anim in _AT_A_MOUNTED_MAN else _STANCE
        yield Part(target, np.array([(x * move.reach, y * move.reach, heading)]))


def _anim_ids(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal()):
        raise argparse.ArgumentTypeError(f"{text!r} is not an anim id such as 12, or a range such as 268-275")
    return range(int(first), int(last or first) + 1)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("anims", nargs="*", type=_anim_ids, metavar="ID", help="ids or ranges (default: every clip)")
    parser.add_argument(
        "--out", type=Path, default=Path("strips.png"), help="the PNG; more pages get numbers (default: %(default)s)"
    )
    parser.add_argument("--columns", type=int, choices=range(2, 17), default=8, metavar="N", help="frames in a row")
    parser.add_argument(
        "--from", dest="angle", type=int, default=70, metavar="DEGREES", help="0 is the front, 90 the right"
    )
    parser.add_argument("--ticks", type=_anim_ids, metavar="FIRST-LAST", help="only this part of each clip")
    parser.add_argument(
        "--figures", nargs=2, default=["people/marlin", "people/token"], metavar="FIGURE", help="two ids or glTF files"
    )


def _ticks(length: int, hit: int, options: argparse.Namespace) -> list[int]:
    """Evenly spread, but for the one nearest the hit, which shows it."""
    first, last = (options.ticks[0], options.ticks[-1]) if options.ticks else (0, length - 1)
    ticks = np.linspace(first, last, options.columns).round()
    if first < hit < last and options.columns > 2:
        ticks[1 + np.abs(ticks[1:-1] - hit).argmin()] = hit
    return [min(int(tick), length - 1) for tick in ticks]


def _chosen(anim_set: AnimSet, sheets: dict[int, Sheet], asked: list[range]) -> list[int]:
    """A pair is drawn under its leader's id, and a clip that several ids share only once."""
    leaders = {sheet.partner or anim + 1: anim for anim, sheet in sheets.items() if sheet.partner_keys}
    anims: list[int] = []
    for ids in asked or [range(max(sheets) + 1)]:
        for anim in (leaders.get(anim, anim) for anim in anim_set.moves if anim in ids):
            if all(sheets[anim] != sheets[drawn] for drawn in anims):
                anims.append(anim)
    if not anims:
        raise ConeyError("the built-in set has no clip with such an id; docs/people.md lists them")
    return anims


def _strip(
    studio: "Studio", anim_set: AnimSet, anim: int, sheet: Sheet, figures: list[str], options: argparse.Namespace
) -> Image.Image:
    from coney.client.render.scene import View
    from coney.client.render.still_life import Subject

    metres = _ROW_METRES * _FRAME[0] / _FRAME[1]
    fov = math.degrees(2 * math.atan(_ROW_METRES * 4 / 3 / 2 / _CAMERA_METRES))
    turn = math.pi + math.radians(options.angle)
    cast = list(cast_of(anim_set, anim, (sheet.partner or anim + 1) if sheet.partner_keys else anim))
    ticks = _ticks(max(len(part.path) for part in cast), sheet.hit, options)
    weapon = next((name for name, ids in _WEAPONS.items() if anim in ids), None)
    subjects = []
    for column, tick in enumerate(ticks):
        frames = [min(tick, len(part.path) - 1) for part in cast]
        spots = np.array([part.path[frame] for part, frame in zip(cast, frames, strict=True)])
        places = spots[:, :2] @ np.array([1, 1j])
        centre = places.mean() if abs(places[0] - places[-1]) < metres else places[-1]
        for index, part in enumerate(cast):
            if abs(places[index] - centre) < metres:
                place = (places[index] - centre) * np.exp(1j * turn) + (column + 0.5 - len(ticks) / 2) * metres
                hips = anim_set.moves[part.anim].clip.body_positions[:, 2]
                # A climber is kept in the picture, and one who starts under a ledge is kept above the floor.
                rise = np.clip(hips[frames[index]], 1.0 if hips.min() <= 0 else 0.0, 1.45) - hips[frames[index]]
                pose = (
                    part.anim,
                    frames[index],
                    (place.real, place.imag, rise * (len(cast) == 1)),
                    spots[index, 2] + turn,
                )
                subjects.append(Subject(figures[index], ANIM_SET_NAME, *pose, None if index else weapon))
    strip = studio.photograph(View((0, -_CAMERA_METRES, 6.0), (0, 0, 1.08), fov), None, subjects)
    pen = ImageDraw.Draw(strip)
    pen.text((4, 0), f"{anim} {sheet.name}", font_size=14, fill="yellow")
    for column, tick in enumerate(ticks):
        pen.text((_FRAME[0] * (column + 0.5) - 6, _FRAME[1] - 14), str(tick), font_size=12)
    return strip


def run(options: argparse.Namespace) -> None:
    from coney.client.render.studio import Studio

    store = AssetStore([*builtin_sources(), CharacterSource()])
    anim_set, sheets = store.get(ANIM_SET, ANIM_SET_NAME), read_library(FOLDER).sheets
    figures = [figure_of_file(store, typed) or typed for typed in options.figures]
    for figure in figures:
        store.get(FIGURE, figure)
    anims = _chosen(anim_set, sheets, options.anims)
    size = width, height = _FRAME[0] * options.columns, _FRAME[1]
    with Studio(store, size) as studio:
        for number, first in enumerate(range(0, len(anims), _ROWS_A_PAGE), start=1):
            rows = anims[first : first + _ROWS_A_PAGE]
            page = Image.new("RGB", (width, height * len(rows)))
            for row, anim in enumerate(rows):
                page.paste(_strip(studio, anim_set, anim, sheets[anim], figures, options), (0, height * row))
            path = options.out.with_stem(f"{options.out.stem}-{number}") if first else options.out
            page.save(path, "PNG", compress_level=1)
            print(f"{path}: {' '.join(map(str, rows))}")
