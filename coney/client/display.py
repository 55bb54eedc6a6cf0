"""The window, with all that is seen and heard. A headless run that takes no screenshot never imports this."""

import contextlib
from collections.abc import Callable, Sequence
from pathlib import Path

from coney.assets.media import MOVIE
from coney.assets.store import AssetStore
from coney.client.audio import sound
from coney.client.game import Game
from coney.client.input.devices import Devices, key_cap
from coney.client.input.events import Device, Pointed
from coney.client.pace import Pace
from coney.client.render import renderer
from coney.client.render.canvas import Canvas
from coney.client.render.scene import Stage
from coney.client.settings import Settings
from coney.client.staging import stage_of
from coney.client.ui.hud.hud import Hud
from coney.client.ui.logo import draw_loading
from coney.client.ui.menu_view import MenuView
from coney.client.ui.menus import Menus
from coney.client.ui.painter import Painter
from coney.client.ui.theme import INK, PAPER, SODIUM, faded
from coney.client.viewers.loop import MOST_FPS, moments, show
from coney.client.viewers.movie import MovieViewer
from coney.client.window import Window
from coney.errors import warn

KERNEL_GROUPS = (*renderer.KERNEL_GROUPS, *sound.KERNEL_GROUPS, "coney.client.ui.hud.nearby")
_NOTICE_WIDTH = 640


class Display:
    def __init__(
        self, store: AssetStore, settings: Settings, menus: Menus, hidden: bool, recording: Path | None
    ) -> None:
        self.window = Window(settings, hidden)
        self.renderer = renderer.Renderer(self.window, store, settings)
        self.devices = None if hidden else Devices(settings)
        self.sound: sound.GameSound | None = None  # opened with the first level, when its kernels are ready
        self.painter = Painter(self.renderer.canvas, settings, key_cap)
        self._store, self._settings, self._menus = store, settings, menus
        self._recording = recording
        self.hud: Hud
        self._menu_view = MenuView(self.painter, menus)
        self._laid_out_for: object = None

    def gather(self, game: Game, own_figure: str | None) -> Stage:
        """The slow part of loading a level, which any thread can do."""
        if self._recording or not self.window.hidden:
            sound.load_ahead(self._store)
        return stage_of(game, self._store, own_figure)

    def load(self, stage: Stage) -> None:
        self.renderer.load(stage)
        self.hud = Hud(self.painter, self._settings, stage.ground)
        if self.sound is None:
            self.sound = sound.GameSound(self._store, self._settings, self.window.hidden, self._recording)
            self._menus.play_sound = self.sound.play
            for notice in self.sound.notices:
                warn(notice)
        self.sound.load(stage)

    def close(self) -> None:
        for part in (self.sound, self.devices, self.window):
            if part:
                part.close()

    def show_loading(self, text: str, share: float, seconds: float) -> None:
        self.renderer.clear(INK[:3])
        draw_loading(self.painter, text, share, seconds)
        self.renderer.present()

    def draw(
        self,
        game: Game,
        seconds: float,
        device: Device,
        with_hud: bool,
        notices: Sequence[str],
        draw_layers: Callable[[Canvas], None],
    ) -> None:
        """All of a frame but its presenting."""
        self.renderer.follow_board(game.session.board, game.session.player)
        rings = game.rings if with_hud and not game.in_cinematic else None
        self.renderer.draw(game.picture, game.view, game.seconds - game.session.lost_seconds, rings, game.screen)
        self.hear(game)
        if self._laid_out_for != (now := (device, self._settings.revision, self.window.size)):
            self._laid_out_for = now
            self.painter.lay_out_for(device)
        draw_layers(self.renderer.canvas)
        if self._menus.in_trainer:
            self.hud.put_controls_away()  # they share a corner
        if with_hud and (self._menus.in_trainer or not self._menus.pages):
            self.hud.draw(game, game.seconds, typing=self._menus.entry is not None)
        self._menu_view.draw(seconds)
        self._draw_notices(notices)

    def hear(self, game: Game) -> None:
        if self.sound:
            session = game.session
            self.sound.update(game.picture, game.view, game.seconds, session.board, session.player, game.changes)

    def play_movie(self, name: str) -> bool:
        """Whether the player asked to quit meanwhile. One that the disc lacks is passed over."""
        if not (self.sound and self.devices and (movie := self._store.find(MOVIE, name))):
            return False
        with contextlib.closing(MovieViewer(name, movie, self.sound, self._settings)) as viewer:
            return show(viewer, self.renderer, moments(pace := Pace(False), self.devices), lambda: pace.wait(MOST_FPS))

    def point(self, event: Pointed) -> None:
        self._menu_view.point(*self.renderer.canvas.from_window(event.x, event.y), event.clicked)

    def _draw_notices(self, notices: Sequence[str]) -> None:
        canvas, top = self.renderer.canvas, 12
        for notice in notices:
            lines = [line for part in notice.split("\n") for line in canvas.wrap(part, 20, _NOTICE_WIDTH)][:5]
            width = max((canvas.measure(line, 20) for line in lines), default=0) + 40
            left, height = (canvas.width - width) / 2, 25 * len(lines) + 16
            canvas.rect(left, top, width, height, faded(INK, 0.95), radius=6)
            canvas.rect(left, top, width, height, SODIUM, radius=6, border=2)
            for index, line in enumerate(lines):
                canvas.text(line, left + 20, top + 8 + 25 * index, 20, PAPER)
            top += height + 6
