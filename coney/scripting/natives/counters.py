"""Natives for the HUD's counters, bars and stopwatch."""

from dataclasses import dataclass, replace

from coney.scripting.handles import GangId
from coney.scripting.natives.gangs import Gangs, head_count
from coney.scripting.natives.hud import colour_of
from coney.scripting.natives.table import native
from coney.scripting.stage import Phase, Stage
from coney.scripting.text import plain
from coney.sim.cards import SoundCue, Stopwatch, Tally

NO_PANEL = 2**32 - 1
# Where each family's slots begin.
_PANELS, _BARS, _PLAIN_BARS, _SCORES, _HEADS = 0, 10, 20, 30, 40
_MOST_PANELS, _MOST_BARS, _MOST_SCORES, _MOST_HEADS = 5, 4, 6, 3
_BAR_PANEL, _NAMED_BARS = 3, 3
_VALUE, _TARGET = 1, 2
_WHITE, _RED = (1.0, 1.0, 1.0), (0.85, 0.2, 0.15)
_COUNT_TICKS = 5


def _percent(share: float) -> int:
    return round(100 * max(0.0, min(share, 1.0)))


@dataclass
class _Panel:
    label: str
    is_bar: bool
    target: int = 0
    until: int | None = None


class Counters:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.panels: dict[int, _Panel] = {}
        self.counted: dict[int, int] = {}  # gangs, by slot
        stage.each_tick(Phase.HUD, self.update)

    def update(self) -> None:
        stage = self._stage
        for slot, panel in self.panels.items():
            if panel.until is not None and stage.time_ms >= panel.until:
                stage.board.remove(Tally, _PANELS + slot)
        for slot, gang in self.counted.items() if stage.tick % _COUNT_TICKS == 0 else ():
            name = stage.part(Gangs).names.get(gang, "")
            stage.board.post(Tally(name, head_count(stage, GangId(gang), True), 0, _WHITE), slot)


@native("HUDGetNewPH")
def take_panel(stage: Stage, kind: int, label: str | None) -> int:
    """Takes one of five counters, a bar if the kind is 3, and returns its number; 4294967295 if all are taken."""
    panels = stage.part(Counters).panels
    number = next((number for number in range(_MOST_PANELS) if number not in panels), NO_PANEL)
    if number != NO_PANEL:
        panels[number] = _Panel(plain(label), kind == _BAR_PANEL)
    return number


@native("HUDReleasePH")
def release_panel(stage: Stage, number: int) -> None:
    """Hides a counter and frees it."""
    if stage.part(Counters).panels.pop(number, None):
        stage.board.remove(Tally, _PANELS + number)


@native("HUDSetPHValue")
def set_panel(stage: Stage, number: int, field: int, value: float, _show: bool, ms: int, sound: bool) -> None:
    """Field 2 sets a counter's target. Field 1 sets its value, from 0 to 1 for a bar, and shows it for a time or with
    0 for ever."""
    panel = stage.part(Counters).panels.get(number)
    if panel and field == _TARGET:
        panel.target = int(value)
    elif panel and field == _VALUE:
        shown = (_percent(value), 100) if panel.is_bar else (int(value), panel.target)
        panel.until = stage.time_ms + ms if ms else None
        stage.board.post(Tally(panel.label, *shown, _WHITE), _PANELS + number)
        if sound:
            stage.board.cue(SoundCue("ui_accept"))


def _show_rows(stage: Stage, first: int, most: int, labels: list[str | None], value: int, out_of: int) -> None:
    for row in range(most):
        if row < len(labels):
            stage.board.post(Tally(plain(labels[row]), value, out_of, _RED if out_of else _WHITE), first + row)
        else:
            stage.board.remove(Tally, first + row)


def _change(stage: Stage, slot: int, **fields: object) -> None:
    if tally := stage.board.get(Tally, slot):
        stage.board.post(replace(tally, **fields), slot)  # type: ignore[arg-type]


@native("HUDEnableBar")
def show_bars(stage: Stage, kind: int, on: bool, labels: list[str | None], count: int) -> None:
    """Shows a full bar, or with kind 3 up to four; with false, none."""
    _show_rows(stage, _BARS, _MOST_BARS, labels[: on * (count if kind == _NAMED_BARS else 1)], 100, 100)


@native("HUDSetBarPercentage")
def fill_bar(stage: Stage, _kind: int, share: float, _second: float, index: int) -> None:
    """Sets how full a bar is, from 0 to 1."""
    for first in (_BARS, _PLAIN_BARS) if index < _MOST_BARS else ():
        _change(stage, first + index, value=_percent(share))


@native("HUDSetBarProperty")
def colour_bar(stage: Stage, index: int, _flag: bool, colour: list[float]) -> None:
    """Sets a bar's colour, from 0 to 255."""
    for first in (_BARS, _PLAIN_BARS) if index < _MOST_BARS else ():
        _change(stage, first + index, colour=colour_of(colour))


@native("HUDEnableGenBar")
def show_plain_bar(stage: Stage, on: bool, label: str | None, index: int) -> None:
    """Shows or hides one empty, labelled bar."""
    if index < _MOST_BARS:
        _show_rows(stage, _PLAIN_BARS + index, 1, [label] * on, 0, 100)


@native("HUDEnableTextProgress")
def show_scores(stage: Stage, on: bool, labels: list[str | None], count: int) -> None:
    """Shows up to six labelled scores, or with false none."""
    _show_rows(stage, _SCORES, _MOST_SCORES, labels[: on * count], 0, 0)


@native("HUDSetTextProgress")
def set_score(stage: Stage, label: str | None, value: int, colour: list[float]) -> None:
    """Sets the score with that label, and its colour from 0 to 255."""
    for slot in range(_SCORES, _SCORES + _MOST_SCORES):
        if (tally := stage.board.get(Tally, slot)) and tally.label == plain(label):
            _change(stage, slot, value=value, colour=colour_of(colour))


@native("HUDSetNumIndicator")
def count_heads(stage: Stage, which: int, on: bool, gang: GangId | None) -> None:
    """Shows how many of a gang are still in the fight, in one of three places."""
    counted, slot = stage.part(Counters).counted, _HEADS + min(which, _MOST_HEADS - 1)
    if on and gang is not None:
        counted[slot] = gang
    else:
        counted.pop(slot, None)
        stage.board.remove(Tally, slot)


class Watch:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.ms = self.target = 0
        self.running = False
        self.callback: str | None = None
        self.label: str | None = None  # None while it is hidden
        self._read_at, self._pace = stage.time_ms, 1.0
        stage.each_tick(Phase.STOPWATCH, self._run)

    def _run(self) -> None:
        elapsed, self._read_at = self._stage.time_ms - self._read_at, self._stage.time_ms
        if self.running:
            self.ms += max(-elapsed, min(self.target - self.ms, elapsed))
            if self.ms == self.target:
                self.running = False
                self.show()
                self._stage.scheduler.call(self.callback)
            elif self._pace != self._stage.pace:
                self.show()

    def show(self) -> None:
        self._pace = self._stage.pace
        if self.label is None:
            self._stage.board.remove(Stopwatch)
        else:
            direction = self.running * (1 if self.target > self.ms else -1)
            self._stage.board.post(Stopwatch(self.label, self.ms, self._stage.tick, direction, self._pace))


@native("W_SetStopWatch")
def set_watch(stage: Stage, ms: int, target: int, callback: str | None) -> None:
    """Sets the stopwatch's time, the time that it runs to, and the function to call there."""
    watch = stage.part(Watch)
    watch.ms, watch.target, watch.callback = ms, target, callback
    watch.show()


@native("W_StartStopWatch")
def start_watch(stage: Stage, running: bool) -> None:
    """Runs or halts the stopwatch."""
    stage.part(Watch).running = running
    stage.part(Watch).show()


@native("W_ShowStopWatch")
def show_watch(stage: Stage, shown: bool, label: str | None) -> None:
    """Shows the stopwatch with a label, or hides it."""
    stage.part(Watch).label = plain(label) if shown else None
    stage.part(Watch).show()


@native("W_GetStopWatchTime")
def read_watch(stage: Stage) -> int:
    """The stopwatch's time, in ms."""
    return stage.part(Watch).ms
