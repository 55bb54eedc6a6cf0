"""Plays the server's scenes from this player's own disc: it moves their cast in the picture and takes the camera."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from coney.assets.angles import angles_of
from coney.assets.reels import BLANK, REEL, Cue, Event, Reel
from coney.assets.skeleton import Array, rotate
from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.assets.types import BLOW_SOUND, AnimSet, Clip, ClipEventType, Move, Vec3
from coney.client.render.scene import Acting, View
from coney.net.picture import Picture
from coney.sim.cards import Performance
from coney.sim.limits import FURTHEST, MAX_ANIM_SETS, MAX_ENTITIES, MAX_HUMANS
from coney.sim.seen import State, ThingState

_MOST_AT_ONCE = 12  # as the original has slots
_STEEPEST = math.pi / 2 - 1e-3  # a view that looks straight down has no heading
_FOCUS = 0.5  # metres. Things nearer than the aim turn faint, and no thing in a scene should
_CARD_DISTANCE = 2 / 3  # times the cotangent of half the field of view: where a name card fills a 4:3 picture


class _Bound(NamedTuple):
    """The actors that have an entity."""

    columns: NDArray[np.intp]
    entities: NDArray[np.intp]


class _Prepared(NamedTuple):
    reel: Reel
    anim_set: int
    roles: _Bound
    objects: _Bound
    name_cards: list[Event]
    loop_point: int


def _bound(entities: Sequence[int], count: int, first: int, end: int) -> _Bound:
    ids = np.array(entities[:count], np.intp)
    return _Bound(columns := np.flatnonzero((first <= ids) & (ids < end)), ids[columns])


def _move_of(clip: Clip) -> Move:
    """Of a role's events only its sounds are the animator's."""
    sounds = (event for event in clip.events if event.type == ClipEventType.SOUND and event.value != BLOW_SOUND)
    return Move(replace(clip, events=tuple(sounds)), rate=1.0)


def _frame_at(card: Performance, prepared: _Prepared, tick: float) -> float:
    reel, frame = prepared.reel, max(tick - card.since, 0.0)
    if card.loops and frame > reel.frames:
        frame = prepared.loop_point + (frame - reel.frames) % (reel.frames - prepared.loop_point)
    frame = min(frame, reel.frames - 1e-3)
    return float(int(frame)) if reel.cuts[int(frame)] else frame


def _sampled(rows: Array, frame: float) -> Array:
    row = int(frame)
    between: Array = rows[row] + (rows[row + 1] - rows[row]) * (frame - row)
    return between


def _view_at(reel: Reel, frame: float) -> View:
    pose = _sampled(reel.cameras, frame)[0]
    heading, pitch, roll = angles_of(pose[3:]).tolist()
    pitch = max(-_STEEPEST, min(pitch, _STEEPEST))
    ahead = np.array([-math.sin(heading) * math.cos(pitch), math.cos(heading) * math.cos(pitch), math.sin(pitch)])
    return View(_point(pose[:3]), _point(pose[:3] + _FOCUS * ahead), float(reel.fovs[int(frame)]), False, roll)


def _point(values: Array) -> Vec3:
    return cast(Vec3, tuple(values.tolist()))


def _gliding(start: View, end: View, share: float) -> View:
    eye, aim = np.array(start.eye), np.array(start.aim)
    aim = eye + (aim - eye) * math.dist(end.eye, end.aim) / _FOCUS
    eye, aim = eye + (end.eye - eye) * share, aim + (end.aim - aim) * share
    return View(_point(eye), _point(aim), start.fov + (end.fov - start.fov) * share, False, start.roll * (1 - share))


class Screening:
    def __init__(self, store: AssetStore, acting: Acting) -> None:
        self._store, self._acting = store, acting
        self._prepared: dict[Performance, _Prepared] = {}
        self._set_of: dict[str, int] = {}

    def stage(self, picture: Picture, cards: Iterable[Performance]) -> None:
        """Put the cast of these scenes into a picture. Call it once more when there are none."""
        cards = sorted(cards, key=lambda card: card.since)[-_MOST_AT_ONCE:]
        self._prepared = {card: self._prepared.get(card) or self._prepare(card) for card in cards}
        self._acting.tilts.clear()
        entities = np.asarray(picture.entities)
        for card, prepared in self._prepared.items():
            if card.until is None or picture.tick < card.until:
                frame = _frame_at(card, prepared, picture.tick)
                if len(prepared.roles.entities):
                    _pose_humans(entities, prepared, frame)
                if len(prepared.objects.entities):
                    self._place_things(entities, prepared, frame)

    def view(self, tick: float, otherwise: View) -> View:
        """The latest scene's camera, if any has one."""
        for card, prepared in reversed(self._prepared.items()):
            if not prepared.reel.has_camera:
                continue
            if card.until is None or tick < card.until:
                return _view_at(prepared.reel, _frame_at(card, prepared, tick))
            if tick < card.until + card.blend_ticks:
                last = _view_at(prepared.reel, _frame_at(card, prepared, card.until))
                return _gliding(last, otherwise, (tick - card.until) / card.blend_ticks)
        return otherwise

    def _prepare(self, card: Performance) -> _Prepared:
        whole = self._store.find(REEL, card.scene) or BLANK
        if any(whole.clips) and card.scene.lower() not in self._set_of:
            moves = {role: _move_of(clip) for role, clip in enumerate(whole.clips) if clip}
            self._set_of[card.scene.lower()] = MAX_ANIM_SETS + len(self._acting.anim_sets)
            self._acting.anim_sets.append(AnimSet(moves, np.zeros((0, 3), np.float32)))
        cast_in = [entity if clip else -1 for entity, clip in zip(card.roles, whole.clips, strict=False)]
        objects = _bound(card.objects, whole.objects.shape[1], MAX_HUMANS, MAX_ENTITIES)
        return _Prepared(
            whole.placed(_point(np.clip(card.position, -FURTHEST, FURTHEST)), card.rotation),
            self._set_of.get(card.scene.lower(), 0),
            _bound(cast_in, len(whole.clips), 0, MAX_HUMANS),
            objects,
            [event for event in whole.events if event.cue == Cue.NAME_CARD and whole.has_camera],
            whole.loop_point or 0,
        )

    def _place_things(self, entities: NDArray[Any], prepared: _Prepared, frame: float) -> None:
        reel, (slots, things) = prepared.reel, prepared.objects
        poses = _sampled(reel.objects, frame)[slots]
        for event in prepared.name_cards:
            if event.frame <= frame < event.frame + event.number * TICK_HZ:
                camera = _sampled(reel.cameras, frame)[0]
                distance = _CARD_DISTANCE / math.tan(math.radians(reel.fovs[int(frame)]) / 2)
                poses[slots == event.value] = *camera[:3] + rotate(camera[3:], np.array([0, distance, 0])), *camera[3:]
        resting = entities["seen"]["state"][things] == ThingState.RESTING.value
        poses, things = poses[resting], things[resting]
        heading, pitch, roll = angles_of(poses[:, 3:])
        for name, values in zip(("x", "y", "z", "heading"), (*poses[:, :3].T, heading), strict=True):
            entities[name][things] = values
        self._acting.tilts.append((things, pitch, roll))


def _pose_humans(entities: NDArray[Any], prepared: _Prepared, frame: float) -> None:
    roles, humans = prepared.roles
    for name, values in zip(("x", "y", "z", "heading"), _sampled(prepared.reel.marks, frame)[roles].T, strict=True):
        entities[name][humans] = values
    for name, value in (("vx", 0), ("vy", 0), ("anim_ticks", frame)):
        entities[name][humans] = value
    shown = {"anim_set": prepared.anim_set, "anim": roles, "anim_start": 0, "state": State.FREE.value, "marks": 0}
    for name, whole in shown.items():
        entities["seen"][name][humans] = whole
