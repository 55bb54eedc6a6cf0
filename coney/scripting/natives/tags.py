"""Natives for spraying a tag on a wall."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coney.assets.timing import TICK_HZ
from coney.assets.types import WHITE, Vec3
from coney.scripting.cast import Cast
from coney.scripting.chores import Chore, Chores, stick_of
from coney.scripting.director import Director, walk_to
from coney.scripting.handles import HumanId
from coney.scripting.messages import Message
from coney.scripting.natives.callbacks import Callbacks
from coney.scripting.natives.hud import colour_of
from coney.scripting.natives.table import native
from coney.scripting.places import position_of
from coney.scripting.stage import Stage, ticks_in
from coney.sim.anims import Anim
from coney.sim.cards import Graffiti, Knack, Stencil
from coney.sim.limits import MAX_REWIND_TICKS, NOBODY

Path = NDArray[np.int64]  # (n, 2), on a grid of 256 by 256

_RUN, _AT_THE_FLAG = 4, 0.5
_SHOWN_EVERY = 5
_SAMPLES, _GRID = 300, 256
_ON_TRACK, _LOOK_AHEAD, _SLIP_TICKS = 6, 4, 4  # cells; points of the path; and how long he may be off it
_RAMP_TICKS, _LIVE_STICK = 60, 0.2
_LAG_THAT_HALVES_PACE = 8  # ticks


class _Look(NamedTuple):
    sprite: int = 0
    step: float = 0.005  # the share that a tick paints
    depth: float = 1.0


class Tags:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.looks: dict[int, _Look] = {}  # by tag
        self.colours: dict[int, Vec3] = {}  # by tagger
        self.path: Path | None = None
        self.charge_ticks, self.pause_ticks, self.speed = ticks_in(13_000), ticks_in(500), 0.05  # cells a millisecond
        stage.on_forget(self._forget)

    def _forget(self, handle: int) -> None:
        for held in (self.looks, self.colours):
            held.pop(handle, None)
        self._stage.board.remove(Graffiti, handle)

    def begin(self, human: HumanId, tag: int, flag: int) -> None:
        stage, chores = self._stage, self._stage.part(Chores)
        handle, body = stage.handles.of(human), stage.world.humans[human]
        if handle in chores.by_worker:
            return
        if (body.player == NOBODY or body.paint) and chores.begin(Spraying, handle, tag):
            stage.part(Callbacks).call_soon("tag start", handle, tag, flag)
        else:
            stage.scheduler.soon(lambda: stage.messages.send(handle, Message.TAGGED, handle, tag, 0))


class Spraying(Chore):
    """A player steers the spray along the pattern, if there is one. Otherwise it paints itself."""

    CLIPS = (Anim.TAG, Anim.SPRAY)  # the disc's loop, and the short burst that every set has

    def __init__(self, stage: Stage, worker: int, tag: int) -> None:
        self._tags = tags = stage.part(Tags)
        super().__init__(stage, worker, tag, takes_pad=tags.path is not None)
        gangs = (gang.name for gang in stage.simulation.tables.gangs if self.body.character in gang.members)
        text, before = next(gangs, None) or stage.part(Cast).name_of(self.human), stage.board.get(Graffiti, tag)
        painted, look = before.painted if before and before.text == text else 0.0, tags.looks.get(tag, _Look())
        colour = tags.colours.get(worker, WHITE if look.sprite else (0.9, 0.15, 0.1))
        wall = position_of(stage, tag) or (0.0, 0.0, 0.0)
        self._card = Graffiti(text, wall, round(float(self.body.heading), 4), colour, painted, look.sprite, look.depth)
        self._path = None if self.pad is None else tags.path
        if self._path is not None:
            self._reached, self._ticks, self._slip, self._pause = int(painted * (len(self._path) - 1)), 0, 0, 0
            self._cursor, self._used = self._path[self._reached].astype(float), 0.0  # of a can
            stage.board.post(Stencil(self._path.astype(np.uint8).tobytes().hex()), player=self.player)

    def work(self, pressed: int) -> bool | None:
        if self._path is None:
            painted = self._card.painted + self._tags.looks.get(self.subject, _Look()).step
        else:
            painted = self._trace(self._path)
        self._card = replace(self._card, painted=round(min(painted, 1.0), 6))
        if self.stage.tick % _SHOWN_EVERY == 0:
            self.stage.board.post(self._card, self.subject)
        if self._path is not None and not self.body.paint:
            return False
        return self._card.painted == 1 or None

    def _trace(self, path: Path) -> float:
        """Move the cursor for a tick, and give the share that is painted."""
        assert self.pad is not None
        tags, stick = self._tags, np.array(stick_of(self.pad)) * (1, -1)
        # The cursor that he steers by is a round trip old, so for a lagging player it all goes slower.
        lag = min(max(self.stage.world.tick - 2 - int(self.pad.view_tick), 0), MAX_REWIND_TICKS)
        pace = 1 / (1 + lag / _LAG_THAT_HALVES_PACE)
        self._ticks, self._pause = self._ticks + 1, self._pause - 1
        self._used += pace / tags.charge_ticks * (self._pause < 0)
        if self._pause < 0 and (push := math.hypot(*stick)) > _LIVE_STICK:
            step = tags.speed * 1000 / TICK_HZ * pace * min(self._ticks / _RAMP_TICKS, 1)
            self._cursor = (self._cursor + stick / max(push, 1) * step).clip(0, _GRID - 1)
            first = max(self._reached - _LOOK_AHEAD, 0)
            gaps = np.hypot(*(path[first : self._reached + _LOOK_AHEAD + 1] - self._cursor).T)
            on_track = gaps.min() <= _ON_TRACK
            self._reached, self._slip = (first + int(gaps.argmin()), 0) if on_track else (self._reached, self._slip + 1)
        if self._slip > _SLIP_TICKS / pace or self._used >= 1:
            if self._used >= 1:
                self.body.paint, self._used = max(0, self.body.paint - 1), 0.0
            self._cursor, self._slip, self._pause = path[self._reached].astype(float), 0, tags.pause_ticks
            self.chime("ui_back")
        share = 1.0 if self._reached >= len(path) - 1 - _LOOK_AHEAD else self._reached / (len(path) - 1)
        self.show(Knack("tag", round(share, 4), (round(self._cursor[0], 1), round(self._cursor[1], 1))))
        return share

    def ended(self, done: bool) -> None:
        stage = self.stage
        if self._path is not None:
            stage.board.remove(Stencil, player=self.player)
        if position_of(stage, self.subject):
            stage.board.post(self._card, self.subject)
        if stage.handles.human(self.worker) is not None:
            self.body.paint = max(0, self.body.paint - (done or (self._path is not None and self._used > 0.7)))
            stage.messages.send(self.worker, Message.TAGGED, self.worker, self.subject, int(done))


def traced_path(points: NDArray[np.float64]) -> Path:
    """Cells along the Catmull-Rom curve through some points, a little apart."""
    count = len(points)
    t = np.arange(_SAMPLES // count) * count / _SAMPLES
    weights = (
        np.stack([t**3, t**2, t, t**0], axis=1) @ [[-1, 3, -3, 1], [2, -5, 4, -1], [-1, 0, 1, 0], [0, 2, 0, 0]] / 2
    )
    spans = points[(np.arange(count)[:, None] + np.arange(-1, 3)).clip(0, count - 1)]
    path = [(0, 0)]
    for x, y in ((weights @ spans).reshape(-1, 2).round(6).astype(np.int64) % _GRID).tolist():
        if (x - path[-1][0]) ** 2 + (y - path[-1][1]) ** 2 > _ON_TRACK:
            path.append((x, y))
    return np.array(path[1:], np.int64).reshape(-1, 2)


@native("HuTag")
def spray_tag(stage: Stage, human: HumanId, tag: int, flag: int) -> None:
    """Makes a human spray a tag from where he stands, until it is done or he is hit. A player needs paint, and traces
    the pattern with the stick if there is one. He then gets message 14, with the tag and 1 if he finished."""
    stage.part(Tags).begin(human, tag, flag)


@native("HuTagPattern")
def set_pattern(stage: Stage, count: int, numbers: list[float]) -> None:
    """Sets the line that players trace: so many points, as x and y from 0 to 255. With too few there is none."""
    points = np.clip(numbers, -1e6, 1e6).reshape(-1, 2)[:count]
    path = traced_path(points) if len(points) > 1 else None
    stage.part(Tags).path = path if path is not None and len(path) > 2 * _LOOK_AHEAD else None


@native("HuTagDifficulty")
def set_tag_difficulty(stage: Stage, charge_ms: int, pause_ms: int, speed: float) -> None:
    """Sets how long a can of paint lasts, the pause after a slip, and the cursor's speed in cells a millisecond."""
    tags = stage.part(Tags)
    tags.charge_ticks, tags.pause_ticks, tags.speed = max(ticks_in(charge_ms), 1), ticks_in(pause_ms), speed


@native("GoalTag")
def go_and_tag(stage: Stage, human: HumanId, flag: int, tag: int) -> None:
    """Runs to a flag and sprays a tag from there."""
    director, tags = stage.part(Director), stage.part(Tags)
    errand = director.at(flag, walk_to(_RUN, _AT_THE_FLAG))
    director.send(human, errand, lambda arrived: tags.begin(human, tag, flag) if arrived else None)


@native("HuIsTagging")
def is_tagging(stage: Stage, human: HumanId) -> bool:
    """Whether a human is spraying a tag."""
    return isinstance(stage.part(Chores).by_worker.get(stage.handles.of(human)), Spraying)


@native("HuTagColor")
def set_tag_colour(stage: Stage, human: HumanId, colour: list[float]) -> None:
    """Sets the colour of a human's paint, from 0 to 255."""
    stage.part(Tags).colours[stage.handles.of(human)] = colour_of(colour)


@native("CfgTagSettings")
def set_tag_look(stage: Stage, tag: int, sprite: int, _start: float, step: float, depth: float) -> None:
    """Sets a tag's picture, from the disc's sprite sheets, the share by which it fades in each tick, and its depth:
    where tags overlap, the deeper lies under the other. Without a picture it is the gang's name. The original stores
    the third argument, and what reads it is not known."""
    if position_of(stage, tag):
        look = _Look(sprite & 0x7FFFFFFF, min(max(step, 0.001), 1.0), max(depth, 0.0))
        stage.part(Tags).looks[tag] = look
        if card := stage.board.get(Graffiti, tag):
            stage.board.post(replace(card, sprite=look.sprite, depth=look.depth), tag)


@native("CfgTagStartCallback")
def set_tag_callback(stage: Stage, callback: str | None) -> None:
    """Names the function that gets the tagger, the tag and the flag whenever someone starts to spray."""
    stage.part(Callbacks).named["tag start"] = callback
