"""The client's loop: hear the player, advance the game, draw."""

import contextlib
import functools
import gc
import sys
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.client.debug.debugger import Debugger
from coney.client.game import Game
from coney.client.input.events import Nav
from coney.client.input.pad import Pad
from coney.client.input.script import InputScript
from coney.client.listener import Listener
from coney.client.pace import Pace
from coney.client.plans import Fight, Launcher, Visit
from coney.client.preferences import PROFILE
from coney.client.profiles import Profiles
from coney.client.records import RecordKeeper
from coney.client.settings import FPS_CAP, Settings
from coney.client.ui.front_end import FrontEnd
from coney.client.ui.menus import Menus
from coney.client.ui.text_entry import TextEntry
from coney.errors import ConeyError, printable
from coney.folders import user_folder
from coney.net.settings import MAX_CHAT_LETTERS
from coney.sim.cards import ScriptMenu

if TYPE_CHECKING:
    from coney.client.display import Display
    from coney.client.input.devices import Devices
    from coney.client.ui.script_menus import ScriptMenus

_BACKDROP = Fight("free-for-all", ai=9, backdrop=True)
_BACKDROP_TURN = 0.1  # radians a second
_LONGEST_STEP_SECONDS = 0.25  # alone, a longer stall is skipped instead of played
_FRAMES_TO_SETTLE = 12  # drawn before a headless screenshot, for cross-fades and particles
_NOTICE_SECONDS = 7


class QuitEarly(BaseException):
    """The player gave up while something was loading."""


@dataclass(frozen=True)
class Run:
    """How this run differs from a player at a window."""

    test_mode: bool = False
    frames: int | None = None
    seconds: float | None = None
    script: InputScript | None = None
    bot_seed: int | None = None
    screenshot: Path | None = None
    recording: Path | None = None


class App:
    def __init__(self, settings: Settings, store: AssetStore, profiles: Profiles, launcher: Launcher, run: Run) -> None:
        self.settings, self.store, self.profiles, self.launcher = settings, store, profiles, launcher
        self.menus = Menus()
        self.display: Display | None = None
        self.devices: Devices | None = None
        self.game: Game
        self.plan: Fight | Visit | None = None
        self.frames, self.seconds = 0, 0.0
        self.debugger = Debugger(self, run.test_mode)
        self.listener = Listener(self, run.script, attended=run == Run())
        self._run = run
        self._front_end = FrontEnd(self)
        self._script_menus: ScriptMenus | None = None  # from the game's first on
        self._records: RecordKeeper | None = None
        self._pace = Pace(run.test_mode)
        self._notices: deque[tuple[float, str]] = deque(maxlen=3)
        self._shown_level: tuple[Game, int | None] | None = None
        self._came_by_title = self._quitting = False

    @property
    def on_title(self) -> bool:
        return self.plan is _BACKDROP

    def begin(self, plan: Fight | Visit | None) -> None:
        if plan:
            self.play(plan)
        else:
            self.show_title()

    def run(self, plan: Fight | Visit | None) -> None:
        """Until the player quits or the run's limit is reached."""
        with contextlib.suppress(QuitEarly):
            self.begin(plan)
            while not self.frame():
                unseen = self.devices is None
                self._pace.wait(self.settings[FPS_CAP] or TICK_HZ * unseen)

    def close(self) -> None:
        self.menus.close()
        self.debugger.close()
        self._end_game()

    def quit(self) -> None:
        self._quitting = True

    def notify(self, text: str, in_terminal: bool = False) -> None:
        if in_terminal:
            print("coney:", *map(printable, text.split("\n")), file=sys.stderr)
        self._notices.append(
            (self.seconds + _NOTICE_SECONDS, "\n".join(line[:1].upper() + line[1:] for line in text.split("\n")))
        )

    def show_title(self) -> None:
        self._came_by_title = True
        self.play(_BACKDROP)
        self.menus.open(self._front_end.title())

    def play(self, plan: Fight | Visit) -> None:
        """The game that is on is kept until the new one has started, so a failure changes nothing."""
        session = self.launcher.start(plan, self.settings[PROFILE], self._show_progress)
        online = isinstance(plan, Visit) or self.launcher.is_online(plan)
        game = Game(session, online, 0 if plan is _BACKDROP else self._run.bot_seed)
        try:
            self._wait_until_playing(game, f"Joining {plan.address}" if isinstance(plan, Visit) else "Loading")
        except BaseException:
            session.close()
            raise
        self.menus.close()
        self._end_game()
        self.game, self.plan, self._script_menus = game, plan, None
        self._pace.elapsed()
        if plan is not _BACKDROP and self._run.bot_seed is None:
            report = functools.partial(self.notify, in_terminal=True)
            self._records = RecordKeeper(game, self.profiles, self.settings[PROFILE], report)
        if session.host and session.host.address:
            print(invitation := session.host.invitation(), flush=True)
            self.notify(invitation.partition("\n")[2])
        self._load_level()

    def change_match(self, fight: Fight) -> None:
        self.launcher.change(self.game.session, fight, self._show_progress)
        self.plan = fight
        self.menus.close()

    def pause(self) -> None:
        assert self.plan
        self.menus.open(self._front_end.pause(self.game, self.plan))

    def open_chat(self) -> None:
        self.menus.close()
        self.menus.entry = TextEntry("Say", "", self.game.session.say, MAX_CHAT_LETTERS)

    def _end_game(self) -> None:
        if self._records:
            self._records.finish()
            self._records = None
        if self.plan is not None:
            self.game.session.close()

    def _wait_until_playing(self, game: Game, text: str) -> None:
        began = time.monotonic()
        while True:
            game.advance(time.monotonic() - began - game.seconds if game.online else 0, None)
            if game.session.playing:
                return
            if (waited := time.monotonic() - began) > 0.2:
                self._show_progress(text, waited / (waited + 2))
            time.sleep(0.005)

    def _load_level(self) -> None:
        game = self.game
        self._shown_level = game, game.level_serial
        self.debugger.begin_level()
        if self.display:
            gather = functools.partial(self.display.gather, game, self.launcher.own_figure)
            self.display.load(self.launcher.wait_for(gather, self._show_progress))
        # What is loaded now stays for the level. Frozen, it costs later collections nothing.
        if self.frames:
            gc.unfreeze()
            gc.collect()
        gc.freeze()
        gc.enable()
        self._keep_in_touch()

    def _keep_in_touch(self) -> None:
        """Time spent loading is not play, but a server goes on through it."""
        elapsed = self._pace.elapsed()
        if self.plan is not None and self.game.online:
            # A connection that is lost says so again on its next frame, if it is still wanted by then.
            with contextlib.suppress(ConeyError):
                self.game.advance(elapsed, None)

    def _show_progress(self, text: str, share: float) -> None:
        for event in self.devices.poll() if self.devices else ():
            if event is Nav.QUIT:
                self.quit()
        if self._quitting:
            raise QuitEarly
        self._keep_in_touch()
        if self.display and self.devices:
            self.display.show_loading(text, share, time.monotonic())

    def frame(self) -> bool:
        """Whether it was the last."""
        self.listener.listen()
        elapsed = self._pace.elapsed()
        self.seconds += elapsed
        self.frames += 1
        try:
            self._advance(elapsed)
        except ConeyError as error:
            if self.on_title or not self._came_by_title:
                raise
            self.show_title()
            self.notify(str(error), in_terminal=True)
            self._advance(0)
        frames_left = self._frames_left()
        drawn = self.display is not None and (self.devices is not None or frames_left < _FRAMES_TO_SETTLE)
        if self.display and drawn:
            self._draw(self.display, self._run.screenshot if frames_left <= 0 else None)
        elif self.display and self._run.recording:
            self.game.look()
            self.display.hear(self.game)
        if drawn or not self.display:
            self.game.measures.frame_ms.append(self._pace.worked_ms())
        return frames_left <= 0

    def _frames_left(self) -> float:
        run = self._run
        by_frames = float("inf") if run.frames is None else run.frames - self.frames
        by_time = float("inf") if run.seconds is None else (run.seconds - self.seconds) * TICK_HZ - 1e-3
        return 0 if self._quitting else min(by_frames, by_time)

    def _advance(self, elapsed: float) -> None:
        game, controls, listener = self.game, self.debugger.controls, self.listener
        if self.on_title:
            game.camera.steer(_BACKDROP_TURN * elapsed, 0, by_mouse=True)
        elif controls.free_camera:
            controls.free_camera.turn(*self.devices.take_look() if self.devices else (0, 0))
            controls.free_camera.fly(Pad() if listener.in_menu else listener.latest_pad, elapsed)
        elif self.devices and not self._run.script:
            game.camera.steer(*self.devices.take_look(), by_mouse=self.devices.steers_by_mouse)
        if game.online:
            game.advance(elapsed, listener.pad_for_tick)
        else:
            goes_on = self.on_title or self.menus.in_trainer or not listener.in_menu or not game.measures.ticks
            goes_on = goes_on or (self._script_menus is not None and self._script_menus.in_main_menu)
            spans = controls.spans(min(elapsed, _LONGEST_STEP_SECONDS)) if goes_on else []
            for seconds in spans or [0]:
                game.advance(seconds, listener.pad_for_tick if spans else None)
        if self._records:
            self._records.follow()
        if self._shown_level != (game, game.level_serial):
            self._load_level()
        if (card := game.card(ScriptMenu)) or self._script_menus:
            self._follow_script_menu(card)
        if self.display and not (game.online or self._run.test_mode):
            for name in game.take_movies():
                with self.reporting():
                    self._quitting = self._quitting or self.display.play_movie(name)
                self._pace.elapsed()

    def _follow_script_menu(self, card: ScriptMenu | None) -> None:
        if self._script_menus is None and self.game.session.host and not self.on_title and self._run.bot_seed is None:
            from coney.client.ui.script_menus import ScriptMenus

            self._script_menus = ScriptMenus(self.game, self.menus, self._front_end)
        if self._script_menus:
            self._script_menus.follow(card)

    def _draw(self, display: "Display", screenshot: Path | None) -> None:
        self.game.look()
        controls = self.debugger.controls
        self.game.view = controls.free_camera.view if controls.free_camera else self.game.view
        notices = [text for until, text in self._notices if until > self.seconds]
        with_hud = not self.on_title and controls.hud != "hidden"
        display.draw(self.game, self.seconds, self.listener.device, with_hud, notices, self.debugger.draw_layers)
        self.debugger.draw_overlay(display)
        if screenshot:
            display.renderer.save_screenshot(screenshot)
        if self.listener.wants_screenshot:
            self.listener.wants_screenshot = False
            with self.reporting():
                (folder := user_folder() / "screenshots").mkdir(parents=True, exist_ok=True)
                path = folder / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{self.frames}.png"
                display.renderer.save_screenshot(path)
                self.notify(f"Saved {path}")
        display.renderer.present()
        while display.renderer.notices:
            self.notify(display.renderer.notices.pop(0), in_terminal=True)
        if self.devices and not self.on_title and display.renderer.shake > 0.2:
            self.devices.rumble(display.renderer.shake)

    @contextlib.contextmanager
    def reporting(self) -> Iterator[None]:
        """A mistake made in a menu is shown, and the game goes on."""
        try:
            yield
        except (ConeyError, OSError) as error:
            self.notify(str(error), in_terminal=True)
