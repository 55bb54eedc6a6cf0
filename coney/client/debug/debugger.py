"""Joins the debug menus to the client's loop. Until one is opened or a script asks for something, it does nothing."""

import functools
from typing import TYPE_CHECKING, Any

from coney.client.debug.controls import Controls
from coney.client.debug.tuning import TUNING
from coney.client.input.events import Nav
from coney.client.ui.items import Page
from coney.errors import ConeyError
from coney.scripting.desk import Desk
from coney.sim.tunables import retuned

if TYPE_CHECKING:
    from coney.client.app import App
    from coney.client.debug.overlay import Overlay
    from coney.client.display import Display
    from coney.client.render.canvas import Canvas
    from coney.scripting.stage import Stage


class Debugger:
    def __init__(self, app: "App", whole_ticks: bool) -> None:
        self.controls = Controls(app, whole_ticks)
        self.overlay_shown = False
        self._app = app
        self._desk = Desk()
        self._overlay: Overlay | None = None

    @property
    def holds_pad(self) -> bool:
        """Whether the pad is read on every frame here, and not on every tick by the game."""
        return self.controls.paused or self.controls.free_camera is not None

    def begin_level(self) -> None:
        settings, controls = self._app.settings, self.controls
        controls.begin_level()
        self._desk = controls.server.do(self._take_desk) if controls.server else Desk()
        changed = {name: settings[setting] for name, setting in TUNING.items() if settings[setting] != setting.default}
        if changed and controls.server and not self._app.on_title:
            controls.server.do(_retune, changed)
            self._app.notify(f"Tuning from your settings: {', '.join(changed)}")

    def _take_desk(self, stage: "Stage") -> Desk:
        desk = stage.session.kept(Desk)
        desk.read_option = self.controls.get_option
        return desk

    def switch(self, which: Nav) -> None:
        """Open or close the pad's menu or the overlay."""
        app = self._app
        if app.on_title:
            raise ConeyError("the debug menus open in a game; start one first")
        if which is Nav.OVERLAY:
            self._overlay = self._overlay or self._new_overlay()
            self.overlay_shown = not self.overlay_shown
            return
        was_open = app.menus.in_trainer
        app.menus.close()
        if not was_open:
            app.menus.open(self._root)

    @functools.cached_property
    def _root(self) -> Page:
        return self._new_root()

    def _new_root(self) -> Page:
        from coney.client.debug.pages.root import root_page

        return root_page(self.controls)

    def _new_overlay(self) -> "Overlay":
        try:
            from coney.client.debug.overlay import Overlay
        except ModuleNotFoundError:
            raise ConeyError("the overlay needs `pip install imgui-bundle`; F2 has the same pages without it") from None
        assert self._app.display
        return Overlay(self._app.display.window, self._new_root(), self._app.reporting)

    def takes(self, event: Any) -> bool:
        return self.overlay_shown and self._overlay is not None and self._overlay.takes(event)

    def update(self) -> None:
        """Before a frame's ticks."""
        desk = self._desk
        for _ in range(len(desk.requests)):
            with self._app.reporting():
                desk.requests.popleft()(self.controls)
        self.overlay_shown &= not self._app.on_title
        if self._overlay and self.overlay_shown:
            self._overlay.update()

    def draw_layers(self, canvas: "Canvas") -> None:
        if self.controls.layers:
            from coney.client.debug.layers import draw_layers

            draw_layers(canvas, self._app.game, self.controls)

    def draw_overlay(self, display: "Display") -> None:
        if self._overlay and self.overlay_shown:
            display.renderer.canvas.flush()
            self._overlay.draw()

    def close(self) -> None:
        if self._overlay:
            self._overlay.close()


def _retune(stage: "Stage", values: dict[str, float]) -> None:
    stage.simulation.tuning = retuned(stage.simulation.tuning, values)
