"""`coney-tools strips`: draws clips as rows of frames, with the partner or the target beside each."""

import argparse
import math
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw

from coney.assets.builtin.people.roster import ANIM_SET_NAME
from coney.assets.builtin.people.sheets import read_library
from coney.assets.builtin.people.source import FOLDER
from coney.assets.builtin.sources import builtin_sources
from coney.assets.characters.source import CharacterSource, figure_of_file
from coney.assets.skeleton import Array
from coney.assets.store import ANIM_SET, FIGURE, AssetStore
from coney.assets.timing import TICK_HZ
from coney.assets.types import AnimSet, Clip, ClipEventType
from coney.errors import ConeyError

_STANCE, _LYING = 358, 196
_AT_THE_GROUND = (37, 38, 42, 48, 193, 194)
_WEAPONS = {
    "bat": (*range(34, 39), 501, 502, 629),
    "baton": range(39, 45),
    "knife": (*range(45, 51), 484, 486, 488, 491),
}
_ROW_METRES, _CAMERA_METRES = 2.5, 45.0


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
        yield Part(_LYING if lies else _STANCE, np.array([(x * move.reach, y * move.reach, heading)]))


def _anim_ids(text: str) -> range:
    first, _, last = text.partition("-")
    if not (first.isdecimal() and (last or first).isdecimal()):
        raise argparse.ArgumentTypeError(f"{text!r} is not an anim id such as 12, or a range such as 268-275")
    return range(int(first), int(last or first) + 1)


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("anims", nargs="*", type=_anim_ids, metavar="ID", help="ids or ranges (default: every clip)")
    parser.add_argument("--out", type=Path, default=Path("strips.png"), help="the PNG to write (default: %(default)s)")
    parser.add_argument("--columns", type=int, choices=range(2, 17), default=8, metavar="N", help="frames in a row")
    parser.add_argument(
        "--from", dest="angle", type=int, default=70, metavar="DEGREES", help="0 is the front, 90 the right"
    )
    parser.add_argument("--ticks", type=_anim_ids, metavar="FIRST-LAST", help="only this part of each clip")
    parser.add_argument(
        "--figures", nargs=2, default=["people/marlin", "people/token"], metavar="FIGURE", help="two ids or glTF files"
    )


def _ticks(length: int, options: argparse.Namespace) -> list[int]:
    first, last = (options.ticks[0], options.ticks[-1]) if options.ticks else (0, length - 1)
    return [min(round(tick), length - 1) for tick in np.linspace(first, last, options.columns)]


def run(options: argparse.Namespace) -> None:
    from coney.client.render.scene import View
    from coney.client.render.still_life import Subject
    from coney.client.render.studio import Studio

    store = AssetStore([*builtin_sources(), CharacterSource()])
    anim_set, sheets = store.get(ANIM_SET, ANIM_SET_NAME), read_library(FOLDER).sheets
    figures = [figure_of_file(store, typed) or typed for typed in options.figures]
    for figure in figures:
        store.get(FIGURE, figure)
    leaders = {sheet.partner or anim + 1: anim for anim, sheet in sheets.items() if sheet.partner_keys}
    asked = [
        anim for ids in options.anims or [range(max(sheets) + 1)] for anim in sorted(anim_set.moves) if anim in ids
    ]
    anims = list(dict.fromkeys(leaders.get(anim, anim) for anim in asked))
    if not anims:
        raise ConeyError("the built-in set has no clip with such an id; docs/people.md lists them")

    size = width, height = 200 * options.columns, 232
    metres = _ROW_METRES * width / height / options.columns
    fov = math.degrees(2 * math.atan(_ROW_METRES * 4 / 3 / 2 / _CAMERA_METRES))
    view = View((0, -_CAMERA_METRES, 6.0), (0, 0, 1.08), fov)
    turn = math.pi + math.radians(options.angle)
    page = Image.new("RGB", (width, height * len(anims)))
    with Studio(store, size) as studio:
        for row, anim in enumerate(anims):
            sheet = sheets[anim]
            cast = list(cast_of(anim_set, anim, (sheet.partner or anim + 1) if sheet.partner_keys else anim))
            ticks = _ticks(max(len(part.path) for part in cast), options)
            weapon = next((name for name, ids in _WEAPONS.items() if anim in ids), None)
            subjects = []
            for column, tick in enumerate(ticks):
                frames = [min(tick, len(part.path) - 1) for part in cast]
                spots = np.array([part.path[frame] for part, frame in zip(cast, frames, strict=True)])
                places = spots[:, :2] @ np.array([1, 1j])
                centre = places.mean() if abs(places[0] - places[-1]) < metres else places[-1]
                places = (places - centre) * np.exp(1j * turn) + (column + 0.5 - len(ticks) / 2) * metres
                for index, (part, place) in enumerate(zip(cast, places, strict=True)):
                    if abs(spots[index, :2] @ np.array([1, 1j]) - centre) < metres:
                        pose = part.anim, frames[index], (place.real, place.imag, 0.0), spots[index, 2] + turn
                        subjects.append(Subject(figures[index], ANIM_SET_NAME, *pose, None if index else weapon))
            strip = studio.photograph(view, None, subjects)
            pen = ImageDraw.Draw(strip)
            pen.text((4, 0), f"{anim} {sheet.name}", font_size=14, fill="yellow")
            for column, tick in enumerate(ticks):
                pen.text((200 * column + 180, 2), str(tick), font_size=12)
            page.paste(strip, (0, height * row))
    page.save(options.out, "PNG")
    print(f"{options.out}: {len(anims)} strips")
