"""Shows a figure in each of its clips, from any side."""

import dataclasses
import math

from coney.assets.media import ANIM_SET_OF_MODEL
from coney.assets.store import ANIM_SET, FIGURE, AssetStore
from coney.assets.timing import TICK_HZ
from coney.client.input.events import Focus, Nav
from coney.client.motion import IDLE
from coney.client.render.renderer import Renderer
from coney.client.render.scene import View
from coney.client.render.still_life import Subject, arrange, checked_floor, one_clip
from coney.client.viewers.loop import Moment, draw_status, stepped
from coney.errors import ConeyError

_CONTROLS = "Left, right: clip    Up, down or right stick: turn    Page up, page down: zoom    "
_TURN, _TURN_STEP = 2.2, math.pi / 8  # radians a second, and for a key
_NAMES_OFFERED = 6


class CharacterViewer:
    focus = Focus.MENU

    def __init__(self, store: AssetStore, name: str, anim: int | None = None) -> None:
        figure, set_name = _figure_and_clips(store, name)
        self._set = store.get(ANIM_SET, set_name)
        self._anims = anims = sorted(self._set.moves)
        if anim is None:
            anim = IDLE if IDLE in anims else min(anims, default=IDLE)
        if anim not in anims:
            raise ConeyError(f"{name} has no clip {anim}; leave out --anim, and step through those that it has")
        self._name, self._place, self._since = name, anims.index(anim), 0.0
        self._yaw, self._distance = 0.5, 3.8
        stage, self._picture = arrange(store, checked_floor(), [Subject(figure, set_name, anim)])
        self.stage = dataclasses.replace(stage, anim_sets=[one_clip(self._set, each) for each in anims])

    def draw(self, renderer: Renderer, moment: Moment) -> bool:
        if step := stepped(moment, Nav.LEFT, Nav.RIGHT):
            self._place, self._since = (self._place + step) % len(self._anims), moment.seconds
        move, drawn = self._set.moves[anim := self._anims[self._place]], self._picture.entities[0]
        drawn.seen.anim_set = self._place
        drawn.anim_ticks = (moment.seconds - self._since) * TICK_HZ % (max(move.clip.frames, 1) / move.rate)
        renderer.draw(self._picture, self._orbit(moment), moment.seconds)
        draw_status(
            renderer.canvas, f"{self._name}: clip {anim}, {move.clip.name}, {move.clip.frames} frames", _CONTROLS
        )
        return True

    def _orbit(self, moment: Moment) -> View:
        self._yaw += stepped(moment, Nav.UP, Nav.DOWN) * _TURN_STEP + moment.pad.right[0] * _TURN * moment.elapsed
        self._distance = min(max(self._distance * 1.2 ** stepped(moment, Nav.PAGE_UP, Nav.PAGE_DOWN), 1), 12)
        height = 0.9 + 0.7 * max(0, (3.8 - self._distance) / 2.8)  # from close by, his face
        eye = (
            -math.sin(self._yaw) * self._distance,
            math.cos(self._yaw) * self._distance,
            height + 0.15 * self._distance,
        )
        return View(eye, (0, 0, height), 50, follows=False)


def _figure_and_clips(store: AssetStore, name: str) -> tuple[str, str]:
    """Of a character by name or number, or of a figure by its id."""
    characters = store.tables().characters
    for number, character in characters.items():
        if name.lower() in (str(number), character.name.lower(), character.figure):
            return character.figure, character.anim_set
    if store.find(FIGURE, name) is None:
        some = ", ".join(character.name for character in list(characters.values())[:_NAMES_OFFERED])
        raise ConeyError(f"there is no character or model named {name!r}; try one of {some}")
    return name, store.find(ANIM_SET_OF_MODEL, name) or next(iter(characters.values())).anim_set
