"""What the debug menus, and the natives of the same names, change on this side of the wire."""

import dataclasses
from collections import deque
from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from coney.assets.timing import TICK_HZ
from coney.assets.types import Sound
from coney.client.camera import CameraRig
from coney.client.debug.free_camera import FreeCamera
from coney.client.debug.server import HOST_ONLY, OwnServer
from coney.client.plans import Fight
from coney.client.settings import EFFECTS_VOLUME, MUSIC_VOLUME
from coney.errors import ConeyError

if TYPE_CHECKING:
    from coney.client.app import App

SLOWEST, FASTEST = 0.05, 4.0
HUD_CHOICES = ("game", "shown", "hidden")
LAYERS = ("collision", "paths", "hit shapes", "triggers", "brains")
VOLUMES = {"effects": EFFECTS_VOLUME, "music": MUSIC_VOLUME}
_TONE_HZ, _TONE_RATE = 440, 48_000


def _one_of(word: str, choices: Sequence[str]) -> str:
    if (choice := word.strip().lower()) not in choices:
        raise ConeyError(f"{word!r} is not one of {', '.join(choices)}")
    return choice


class Controls:
    def __init__(self, app: "App", whole_ticks: bool) -> None:
        self.app = app
        self.server: OwnServer
        self.paused, self.time_scale = False, 1.0
        self.free_camera: FreeCamera | None = None
        self.hud = HUD_CHOICES[0]
        self.layers: set[str] = set()
        self.tone: int | None = None  # the mixer's handle
        self.statements: list[str] = []  # typed in the console
        self.answers: deque[tuple[str, list[str]]] = deque(maxlen=50)
        self._whole_ticks = whole_ticks  # the session plays a tick on each advance, however short
        self._ticks_owed = 0.0

    def begin_level(self) -> None:
        self.server = OwnServer(self.app.game.session)
        self.set_hud_override(HUD_CHOICES[0])
        self.paused, self.time_scale, self.free_camera, self._ticks_owed = False, 1.0, None, 0.0

    def spans(self, seconds: float) -> list[float]:
        """What to advance an offline game by, for this much real time."""
        if not self.paused:
            if not self._whole_ticks:
                return [seconds * self.time_scale]
            self._ticks_owed += self.time_scale
        ticks, self._ticks_owed = divmod(round(self._ticks_owed, 6), 1)
        return [1 / TICK_HZ] * int(ticks)

    def set_paused(self, paused: bool) -> None:
        self._check_offline()
        self.paused = paused

    def step_once(self) -> None:
        self.set_paused(True)
        self._ticks_owed += 1

    def set_time_scale(self, scale: float) -> None:
        self._check_offline()
        if not SLOWEST <= scale <= FASTEST:
            raise ConeyError(f"time can run from {SLOWEST:g} to {FASTEST:g} times as fast, not {scale:g}")
        self.time_scale = scale

    def _check_offline(self) -> None:
        if self.app.game.online:
            raise ConeyError("time cannot be changed online, where every clock has to agree")

    def set_free_camera(self, on: bool) -> None:
        self.app.game.look()
        self.free_camera = (self.free_camera or FreeCamera(self.app.game.view)) if on else None

    def reset_camera(self) -> None:
        self.free_camera = None
        self.app.game.camera = CameraRig(self.app.game.session)

    def set_hud_override(self, choice: str) -> None:
        self.hud = _one_of(choice, HUD_CHOICES)
        self.app.game.hud_forced = self.hud == "shown"

    def get_option(self, name: str) -> object:
        return self.app.settings[self.app.settings.named(name)]

    def set_option(self, name: str, text: str) -> None:
        self.app.settings.override(name, text)

    def start_level(self, level: str, mode: str, checkpoint: int) -> None:
        if not isinstance(plan := self.app.plan, Fight):
            raise ConeyError(HOST_ONLY)
        mode = mode or self.app.game.session.mode
        self.app.change_match(dataclasses.replace(plan, level=level or None, mode=mode, checkpoint=checkpoint or None))

    def set_debug_draw(self, layer: str, on: bool) -> None:
        (self.layers.add if on else self.layers.discard)(_one_of(layer, LAYERS))

    def set_volume(self, bus: str, volume: float) -> None:
        self.set_option(VOLUMES[_one_of(bus, list(VOLUMES))].name, f"{volume:g}")

    def set_test_tone(self, on: bool) -> None:
        if not (self.app.display and self.app.display.sound):
            raise ConeyError("a headless run has no sound")
        mixer = self.app.display.sound.mixer
        if self.tone is not None:
            mixer.stop(self.tone, 0.02)
        second = 8000 * np.sin(np.arange(_TONE_RATE) * (2 * np.pi * _TONE_HZ / _TONE_RATE))
        self.tone = mixer.play(Sound(second.astype(np.int16)[:, None], _TONE_RATE, 0), loop=True) if on else None

    def notice(self, text: str) -> None:
        self.app.notify(text)
