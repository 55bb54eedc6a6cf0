"""Natives for objectives, hints, announcements, the radar and which parts of the HUD show."""

from dataclasses import replace
from typing import Any

from coney.assets.types import Vec3
from coney.scripting.handles import HumanId
from coney.scripting.natives.table import native
from coney.scripting.natives.wording import Wording
from coney.scripting.places import position_of
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.scripting.text import display_ms, plain
from coney.sim.board import EVERYONE
from coney.sim.cards import (
    Announcement,
    Hint,
    HudHidden,
    HudOptions,
    Objective,
    OrdersRule,
    PanelRule,
    RadarMark,
    SoundCue,
)
from coney.sim.limits import MAX_PLAYERS, NOBODY

_SET, _CLEAR, _DONE, _SET_DONE = range(4)
_OBJECTIVES = 6
_MOST_HINTS = 20
_ALL_PRIORITIES = 4
_OWN_TEXT = 5
_READY_MADE = ("Objective complete", "Objective complete", "Bonus complete", "Checkpoint", "Objective complete")
_READY_MADE_SLOT = 2  # of `Announcement`
_BONUS_LINE, _BONUS_DONE, _BONUS_HINT, _GAME_PRIORITY = 1, 2, 21, 2
_ANNOUNCEMENT_MS = 4000
_GOLD, _ICE, _WHITE = (1.0, 0.8, 0.2), (0.5, 0.8, 1.0), (1.0, 1.0, 1.0)


def colour_of(values: list[float], full: float = 255) -> Vec3:
    red, green, blue = (max(0.0, min(value / full, 1.0)) for value in values[:3])
    return red, green, blue


@native("HUDSetObjective")
def set_objective(stage: Stage, slot: int, text: str | None, mode: int, silent: bool) -> None:
    """Changes one of six lines of objectives: mode 0 sets it, 1 clears it, 2 ticks it off, 3 does so silently."""
    if not 0 <= slot < _OBJECTIVES:
        return
    before = stage.board.get(Objective, slot)
    text = plain(text) or (before.text if before else "")
    if mode == _CLEAR or not text:
        stage.board.remove(Objective, slot)
        return
    stage.board.post(Objective(text, mode in (_DONE, _SET_DONE), stage.tick), slot)
    if not silent and mode != _SET_DONE:
        stage.board.cue(SoundCue("objective"))
    if slot == _BONUS_LINE and mode == _SET:
        stage.part(Hints).give_once(_BONUS_HINT)
    elif slot == _BONUS_LINE and mode == _DONE and _BONUS_DONE in stage.session.kept(Wording).announcements:
        announce(stage, _BONUS_DONE, None)


@native("HUDRemoveAllGoalText")
def clear_objective(stage: Stage) -> None:
    """Clears the first line of objectives."""
    stage.board.remove(Objective)


class Hints:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.queue: list[tuple[int, str]] = []  # priority and text; the first is showing
        self._until: int | None = None
        self._given: set[int] = set()

    def give_once(self, number: int) -> None:
        """One of the game's own."""
        wording = self._stage.session.kept(Wording)
        if wording.hints_allowed and wording.hints.get(number) and number not in self._given:
            self._given.add(number)
            self.set([*self.queue, (_GAME_PRIORITY, wording.hints[number])])

    def set(self, queue: list[tuple[int, str]]) -> None:
        stage, before = self._stage, self.queue[:1]
        self.queue = sorted(queue[:_MOST_HINTS], key=lambda hint: hint[0])
        if not self.queue:
            self._until = None
            stage.board.remove(Hint)
        elif self.queue[:1] != before or self._is_over():
            ms = display_ms(self.queue[0][1])
            self._until = None if ms is None else stage.time_ms + max(ms, 1)
            stage.board.post(Hint(plain(self.queue[0][1])))
            stage.each_tick(Phase.HUD, self._expire)

    def _is_over(self) -> bool:
        return self._until is not None and self._stage.time_ms >= self._until

    def _expire(self) -> None:
        if self._is_over():
            self.set(self.queue[1:])


@native("HUDSetTutorialText")
def add_hint(stage: Stage, text: str | None, priority: int) -> None:
    """Queues a hint, the lowest priority number first; nil ends the one showing. `{square}` and the like name
    buttons, and `<DISPLAYTIME 3000>` ends it after that many ms."""
    hints = stage.part(Hints)
    hints.set([*hints.queue, (priority, text)] if text else hints.queue[1:])


@native("HUDCheckTutorialText")
def has_hint(stage: Stage, text: str | None) -> bool:
    """Whether a hint is showing or queued."""
    return any(queued == text for _, queued in stage.part(Hints).queue)


@native("HUDFlushTutorialText")
def flush_hints(stage: Stage, priority: int) -> None:
    """Drops the hints of one priority, or with 4 all of them."""
    hints = stage.part(Hints)
    hints.set([hint for hint in hints.queue if priority not in (hint[0], _ALL_PRIORITIES)])


@native("HUDSetAnnounceMsg")
def announce(stage: Stage, kind: int, text: str | None) -> None:
    """With kind 5, shows the text across the screen. Kinds 0 to 4 show what `CfgAnnounceMessage` has stored, or else
    that an objective (0, 1, 4) or a bonus (2) is complete, or a checkpoint (3)."""
    if kind != _OWN_TEXT:
        text = stage.session.kept(Wording).announcements.get(kind, dict(enumerate(_READY_MADE)).get(kind))
    if text or kind == _OWN_TEXT:
        until = stage.tick + ticks_in(display_ms(text or "") or _ANNOUNCEMENT_MS)
        stage.board.post(Announcement(plain(text), until), 0 if kind == _OWN_TEXT else _READY_MADE_SLOT)


@native("HideHud")
def hide(stage: Stage) -> None:
    """Hides the HUD, but for hints and announcements."""
    stage.board.post(HudHidden())


@native("RestoreHud")
def restore(stage: Stage) -> None:
    """Shows the HUD again."""
    stage.board.remove(HudHidden)


def _choose(stage: Stage, **options: Any) -> None:
    stage.board.post(replace(stage.board.get(HudOptions) or HudOptions(), **options))


@native("HUDTurnOnRadar")
def show_radar(stage: Stage) -> None:
    """Shows the radar, to every player."""
    _choose(stage, radar=True)


@native("HUDTurnOffRadar")
def hide_radar(stage: Stage) -> None:
    """Hides the radar, from every player."""
    _choose(stage, radar=False)


@native("HUDSetRadarZoomScale")
def zoom_radar(stage: Stage, scale: float) -> None:
    """Scales the distance that the radar covers; 1 is normal."""
    _choose(stage, radar_scale=max(0.1, min(scale, 10.0)))


@native("ShowPlayerHud")
def show_panel(stage: Stage) -> None:
    """Shows each player his name, rage and items."""
    _choose(stage, panel=True)


@native("HidePlayerHud")
def hide_panel(stage: Stage) -> None:
    """Hides each player's name, rage and items."""
    _choose(stage, panel=False)


@native("ForceShowPlayerHud")
def force_panel(stage: Stage, player: int, on: bool) -> None:
    """With false, a player's panel fades out when nothing on it has changed for 2 s. With true it is shown and stays,
    as at first. Players count from 0, and player 0's rule holds for all who have none of their own."""
    if player < MAX_PLAYERS:
        stage.board.post(PanelRule(fades=not on), 0, player or EVERYONE)
    if on:
        show_panel(stage)


@native("HUDShowWarCommand")
def show_orders(stage: Stage, shown: bool, player: int) -> None:
    """With false, a player is not shown the wheel of orders, though he can still give them. Players count as for
    `ForceShowPlayerHud`."""
    if player < MAX_PLAYERS:
        stage.board.post(OrdersRule(shown), 0, player or EVERYONE)


@native("HuForceEnableReticule")
def force_rings(stage: Stage, _human: int, on: bool) -> None:
    """Keeps every player's health rings showing."""
    _choose(stage, rings_forced=on)


class Marks:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        stage.on_forget(self.remove)

    def add(self, handle: int, colour: Vec3, player: int) -> None:
        if position := position_of(self._stage, handle):
            entity = self._stage.handles.entity(handle)
            self._stage.board.post(RadarMark(NOBODY if entity is None else entity, position, colour), handle, player)

    def remove(self, handle: int) -> None:
        self._stage.board.remove_for_all(RadarMark, handle)


@native("HUDAddRadarObject", "HUDChangeRadarMissionObjective")
def mark_in_colour(stage: Stage, handle: int, colour: list[float]) -> int:
    """Marks something on the radar and in the world, in a colour from 0 to 255."""
    stage.part(Marks).add(handle, colour_of(colour), NOBODY)
    return handle


@native("HUDAddRadarMissionObjective")
def mark(stage: Stage, handle: int) -> None:
    """Marks a human, object, flag or box on the radar and in the world."""
    stage.part(Marks).add(handle, _GOLD, NOBODY)


@native("HUDAddSecondaryRadarMissionObjective")
def mark_second(stage: Stage, handle: int) -> None:
    """`HUDAddRadarMissionObjective` in a second colour."""
    stage.part(Marks).add(handle, _ICE, NOBODY)


@native("HUDAddRadarHuman")
def mark_human(stage: Stage, human: HumanId) -> None:
    """Marks a human on the radar and in the world, in white."""
    stage.part(Marks).add(stage.handles.of(human), _WHITE, NOBODY)


@native("HUDDeleteRadarMissionObjective", "HUDDeleteRadarObject", "HUDDeleteRadarItem")
def unmark(stage: Stage, handle: int) -> None:
    """Takes away something's mark."""
    stage.part(Marks).remove(handle)
