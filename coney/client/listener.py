"""Takes what the player does to whoever it is for: the game, the menus, the debugger or the window."""

from typing import TYPE_CHECKING, Protocol

from coney.client.input.events import Device, Event, Focus, Nav, PadNavigator, Pointed
from coney.client.input.pad import Pad
from coney.client.preferences import NET_GRAPH
from coney.client.settings import FULL_SCREEN
from coney.sim.inputs import Button

if TYPE_CHECKING:
    from coney.client.app import App

_SWITCHES = {Nav.FULL_SCREEN: FULL_SCREEN, Nav.NET_GRAPH: NET_GRAPH}


class PadSource(Protocol):
    def next_pad(self) -> Pad: ...


class Listener:
    def __init__(self, app: "App", script: PadSource | None, attended: bool) -> None:
        """An `attended` game, played alone, pauses when its window is left."""
        self.script = script
        self.latest_pad = Pad()
        self.in_menu = False  # for the whole of this frame
        self.wants_screenshot = False
        self._app, self._attended = app, attended
        self._navigator = PadNavigator()
        self._held_in_menu = 0  # buttons that the game does not get until they have been let go

    @property
    def device(self) -> Device:
        """Whose buttons the prompts show."""
        devices = self._app.devices
        return Device.PLAYSTATION if self.script else devices.device if devices else Device.KEYBOARD

    def listen(self) -> None:
        """Once a frame, before its ticks."""
        app = self._app
        for event in app.devices.poll(app.debugger.takes) if app.devices else ():
            self._handle(event)
        app.debugger.update()
        self.in_menu = app.menus.focus is not Focus.GAME
        if self.in_menu or app.debugger.holds_pad:
            self._held_in_menu = self._read_pad(every_step=self.in_menu).buttons
            app.menus.update()
        self._give_focus()

    def pad_for_tick(self) -> Pad:
        if self.in_menu or self._app.menus.pages or self._app.debugger.holds_pad:
            return Pad()
        pad = self._read_pad(every_step=False)
        self._held_in_menu &= pad.buttons
        withheld = 0 if self._app.game.may_vote_to_skip else Button.START
        return pad._replace(buttons=pad.buttons & ~self._held_in_menu & ~withheld)

    def _read_pad(self, every_step: bool) -> Pad:
        source = self.script or self._app.devices
        self.latest_pad = source.next_pad() if source else Pad()
        for step in self._navigator.update(self.latest_pad, self._app.seconds):
            if every_step or step in (Nav.START, Nav.DEBUG_MENU):
                self._handle(step)
        return self.latest_pad

    def _give_focus(self) -> None:
        if devices := self._app.devices:
            devices.focus_on(Focus.TEXT if self._app.debugger.overlay_shown else self._app.menus.focus)

    def _handle(self, event: Event) -> None:
        app = self._app
        with app.reporting():
            if event is Nav.QUIT:
                app.quit()
            elif event is Nav.SCREENSHOT:
                self.wants_screenshot = True
            elif isinstance(event, Nav) and event in _SWITCHES:
                app.settings.nudge(_SWITCHES[event], 1)
                app.settings.save()
            elif event is Nav.OVERLAY or event is Nav.DEBUG_MENU:
                app.debugger.switch(event)
            elif isinstance(event, Pointed) and app.display:
                app.display.point(event)
            elif app.menus.focus is not Focus.GAME:
                app.menus.handle(event)
            elif event is Nav.CHAT and app.game.online:
                app.open_chat()
            elif event is Nav.START and app.game.may_vote_to_skip:
                pass  # the game takes it
            elif event in (Nav.ESCAPE, Nav.START, Nav.UNPLUGGED) or self._walked_away(event):
                app.pause()
        self._give_focus()

    def _walked_away(self, event: Event) -> bool:
        return event is Nav.UNFOCUSED and self._attended and not self._app.game.online
