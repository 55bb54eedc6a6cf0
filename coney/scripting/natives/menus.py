"""Natives that open the main menu and the Rumble set-up. They are the host's to answer, since they move everyone."""

from itertools import count
from typing import NamedTuple

from coney.scripting.disc.configuration import Configuration
from coney.scripting.disc.modes import STORY, is_disc_level
from coney.scripting.natives.rumble import Rumble, SetUp, read_lists
from coney.scripting.natives.table import native
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.sim.cards import ScriptMenu

_UNATTENDED_TICKS = ticks_in(3000)  # so that a script that asks again at every start cannot spin a server


class _Serials(count):  # type: ignore[type-arg]
    """They go on from level to level."""


class _Asked(NamedTuple):
    is_rumble: bool
    first: str | None  # the callbacks, in the natives' order
    second: str | None


class Menus:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._asked: _Asked | None = None
        self._beneath: _Asked | None = None  # the main menu, which a set-up that is cancelled goes back to
        self._opened_at = 0
        if not stage.session.terms.attended:
            stage.each_tick(Phase.HUD, self._answer_for_nobody)

    def open(self, asked: _Asked) -> None:
        if self._asked and self._asked.is_rumble >= asked.is_rumble:
            return
        stage, self._beneath = self._stage, (self._asked or self._beneath) if asked.is_rumble else None
        self._asked, self._opened_at = asked, stage.tick
        gangs = [roster.name for roster in stage.session.kept(Configuration).rosters()] if asked.is_rumble else []
        stage.board.post(ScriptMenu(asked.is_rumble, next(stage.session.kept(_Serials)), tuple(gangs)))

    def choose_story(self, story: bool) -> None:
        """The main menu's answer. Anything else is a Rumble."""
        if asked := self._close(is_rumble=False):
            self._beneath = None if story else asked
            self._stage.scheduler.call(asked.second if story else asked.first)

    def choose_match(self, chosen: SetUp | None) -> None:
        """The set-up's answer. None cancels it."""
        if not (asked := self._close(is_rumble=True)):
            return
        stage, beneath, self._beneath = self._stage, self._beneath, None
        stage.session.kept(Rumble).chosen = chosen
        if chosen:
            stage.scheduler.call(asked.second, chosen.arena)
        else:
            stage.scheduler.call(asked.first)
            if beneath:
                self.open(beneath)

    def _close(self, is_rumble: bool) -> _Asked | None:
        if (asked := self._asked) is None or asked.is_rumble != is_rumble:
            return None
        self._asked = None
        self._stage.board.remove(ScriptMenu)
        return asked

    def _answer_for_nobody(self) -> None:
        """A dedicated server's guests do not choose what it plays, so it goes on with what it was started with."""
        if self._asked is None or self._stage.tick - self._opened_at < _UNATTENDED_TICKS:
            return
        terms = self._stage.session.terms
        if not self._asked.is_rumble:
            self.choose_story(terms.mode == STORY)
        elif terms.mode == STORY:
            self.choose_match(None)
        else:
            self.choose_match(SetUp(terms.level, terms.mode, terms.gangs, terms.versus, terms.difficulty, terms.ai))


@native("ShowProfileManager")
def show_main_menu(stage: Stage, on_rumble: str | None, on_story: str | None) -> None:
    """Opens the main menu for the host, and calls the function for his choice. [More](disc.md#menus)."""
    stage.part(Menus).open(_Asked(False, on_rumble, on_story))


@native("ShowRumbleModeInterface")
def show_set_up(stage: Stage, on_cancel: str | None, on_start: str | None) -> None:
    """Opens the Rumble set-up for the host. A start passes the arena's number, 0 if it is not a disc's; from then on
    `GetRumbleModeData` gives his choice, and `MenuLoadLevel("level" .. number)` begins it."""
    if is_disc_level(stage.store, stage.session.terms.level) and not stage.session.kept(Configuration).gangs:
        read_lists(stage)
    stage.part(Menus).open(_Asked(True, on_cancel, on_start))
