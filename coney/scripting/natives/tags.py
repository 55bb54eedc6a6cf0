"""Natives for spraying a tag on a wall. The tag shows in Coney's own lettering."""

import math
from dataclasses import dataclass, replace

from coney.assets.types import Vec3
from coney.scripting.cast import Cast
from coney.scripting.director import Director, walk_to
from coney.scripting.handles import HumanId
from coney.scripting.messages import Message
from coney.scripting.natives.hud import colour_of
from coney.scripting.natives.table import native
from coney.scripting.places import position_of
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import Graffiti
from coney.sim.limits import NOBODY
from coney.sim.seen import State

_SPRAYING = (335, 664)  # the disc's loop, and the short burst that every set has
_RUN, _AT_THE_FLAG, _STRAYED = 4, 0.5, 0.5
_USUAL_STEP = 0.005
_SHOWN_EVERY = 5


@dataclass
class _Spray:
    tag: int
    place: Vec3  # where he stands
    card: Graffiti


class Tags:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.on_start: str | None = None
        self.steps: dict[int, float] = {}  # the share that a tick paints, by tag
        self.colours: dict[int, Vec3] = {}  # by tagger, as are the sprays
        self.sprays: dict[int, _Spray] = {}
        stage.on_forget(self._forget)

    def _forget(self, handle: int) -> None:
        for held in (self.steps, self.colours, self.sprays):
            held.pop(handle, None)
        self._stage.board.remove(Graffiti, handle)

    def begin(self, human: HumanId, tag: int, flag: int) -> None:
        stage = self._stage
        handle, body = stage.handles.of(human), stage.world.humans[human]
        here, wall = position_of(stage, handle), position_of(stage, tag)
        if handle in self.sprays:
            return
        if not here or not wall or body.state > State.BUSY or (body.player != NOBODY and not body.paint):
            stage.scheduler.soon(lambda: stage.messages.send(handle, Message.TAGGED, handle, tag, 0))
            return
        heading = round(math.atan2(here[0] - wall[0], wall[1] - here[1]), 4)
        stage.simulation.teleport(human, here, heading)
        gangs = (gang.name for gang in stage.simulation.tables.gangs if body.character in gang.members)
        text, before = next(gangs, None) or stage.part(Cast).name_of(human), stage.board.get(Graffiti, tag)
        painted = before.painted if before and before.text == text else 0.0
        card = Graffiti(text, wall, heading, self.colours.get(handle, (0.9, 0.15, 0.1)), painted)
        self.sprays[handle] = _Spray(tag, here, card)
        stage.each_tick(Phase.WORLD, self._spray)
        stage.scheduler.soon(lambda: stage.scheduler.call(self.on_start, handle, tag, flag))

    def _spray(self) -> None:
        stage = self._stage
        for handle, spray in list(self.sprays.items()):
            if (human := stage.handles.human(handle)) is None:
                continue
            body = stage.world.humans[human]
            stopped = body.state > State.BUSY or math.dist((body.x, body.y), spray.place[:2]) > _STRAYED
            if not stopped:
                painted = round(min(spray.card.painted + self.steps.get(spray.tag, _USUAL_STEP), 1.0), 6)
                spray.card = replace(spray.card, painted=painted)
                if body.state == State.FREE:
                    any(stage.simulation.play(human, anim) for anim in _SPRAYING)
            finished = spray.card.painted == 1
            if stopped or finished or stage.tick % _SHOWN_EVERY == 0:
                stage.board.post(spray.card, spray.tag)
            if stopped or finished:
                del self.sprays[handle]
                body.paint = max(0, body.paint - finished)
                if body.anim in _SPRAYING:
                    stage.simulation.release(human)
                stage.messages.send(handle, Message.TAGGED, handle, spray.tag, int(finished))


@native("HuTag", partial=True)
def spray_tag(stage: Stage, human: HumanId, tag: int, flag: int) -> None:
    """Makes a human spray a tag from where he stands, until it is done or he is hit. A player spends a can of paint.
    He then gets message 14, with the tag and 1 if he finished. There is no pattern to trace."""
    stage.part(Tags).begin(human, tag, flag)


@native("GoalTag")
def go_and_tag(stage: Stage, human: HumanId, flag: int, tag: int) -> None:
    """Runs to a flag and sprays a tag from there."""
    director, tags = stage.part(Director), stage.part(Tags)
    errand = director.at(flag, walk_to(_RUN, _AT_THE_FLAG))
    director.send(human, errand, lambda arrived: tags.begin(human, tag, flag) if arrived else None)


@native("HuIsTagging")
def is_tagging(stage: Stage, human: HumanId) -> bool:
    """Whether a human is spraying a tag."""
    return stage.handles.of(human) in stage.part(Tags).sprays


@native("HuTagColor")
def set_tag_colour(stage: Stage, human: HumanId, colour: list[float]) -> None:
    """Sets the colour of a human's paint, from 0 to 255."""
    stage.part(Tags).colours[stage.handles.of(human)] = colour_of(colour)


@native("CfgTagSettings", partial=True)
def set_tag_pace(stage: Stage, tag: int, _sprite: int, _start: float, step: float) -> None:
    """Sets the share of a tag that is painted in a tick. Its picture is not used."""
    if position_of(stage, tag):
        stage.part(Tags).steps[tag] = min(max(step, 0.001), 1.0)


@native("CfgTagStartCallback")
def set_tag_callback(stage: Stage, callback: str | None) -> None:
    """Names the function that gets the tagger, the tag and the flag whenever someone starts to spray."""
    stage.part(Tags).on_start = callback
