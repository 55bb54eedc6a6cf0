"""One playing of a scene, from the walk to the marks to the call of its end function."""

from collections import deque
from dataclasses import replace
from enum import IntEnum
from typing import NamedTuple

from coney.assets import media
from coney.assets.reels import CaptionAction, Cue, Event
from coney.assets.store import asset_id
from coney.assets.timing import TICK_HZ
from coney.assets.types import NO_ROTATION, LightType, Quat, Vec3
from coney.scripting.cast import Cast
from coney.scripting.director import Director
from coney.scripting.handles import HumanId, ThingId
from coney.scripting.natives import things
from coney.scripting.natives.cameras import screen_effect, ticks_of
from coney.scripting.natives.poses import is_arrested
from coney.scripting.natives.speech import Speakers
from coney.scripting.places import point
from coney.scripting.players import Players
from coney.scripting.scenes.audience import Audience
from coney.scripting.scenes.company import Company
from coney.scripting.stage import Stage
from coney.scripting.text import plain
from coney.sim.ai.state import Order
from coney.sim.cards import Performance, ScriptLight, SoundCue, Subtitle, Voice

BARS_SECONDS = 1.5
SOUNDTRACK = -1  # the slot of its `Voice`
_FADE_IN, _FADE_OUT, _BARS_IN, _BARS_OUT = range(4)
_TITLE_TICKS, _UNSKIPPABLE_TICKS, _TICKS_A_DELAY, _LONGEST_WAIT = (seconds * TICK_HZ for seconds in (5, 2, 2, 10))
# Clients draw a scene's things from the reel, so the snapshots need only keep near.
_THING_INTERVAL = 6
_OUTLAST_A_SKIP = (Cue.SHOW, Cue.HIDE, Cue.FADE_OUT, Cue.FADE_IN, Cue.CALL)
_MOST_LAMPS = 256  # of a scene


class Terms(NamedTuple):
    """What the script asked for."""

    on_end: str | None
    delay: int = 0
    loops: bool = False
    freezes: bool = False
    blend_seconds: float = 0.0
    cinematic: bool = False
    skippable: bool = False
    chained: bool = False
    position: Vec3 = (0.0, 0.0, 0.0)
    rotation: Quat = NO_ROTATION


class Act(IntEnum):
    GATHERING = 0
    TITLE = 1
    PLAYING = 2
    OVER = 3


class Show:
    def __init__(self, stage: Stage, number: int, name: str, company: Company, terms: Terms) -> None:
        self._stage, self._number, self._name, self.company, self.terms = stage, number, name, company, terms
        company.go_to(terms.position, terms.rotation)
        self._reel = company.reel
        self.act = Act.GATHERING
        self.card: Performance | None = None
        self._asked_at = self._since = stage.tick
        self._frame = 0
        self._loops, self._stopped, self._skipped = terms.loops, False, False
        self._coming = deque(self._reel.events)
        captions = stage.store.find(media.CAPTIONS, stage.simulation.level_name) or {}
        self._captions = deque(captions.get(asset_id(name), ()))
        self._caption_outlasts_fade = False

    @property
    def fills_the_screen(self) -> bool:
        return self.terms.cinematic and self._reel.has_camera

    @property
    def is_untouchable(self) -> bool:
        """Otherwise it is part of the street, and ends if one of its cast is attacked."""
        return self.terms.cinematic or self._reel.has_camera

    def stop(self, at_once: bool) -> None:
        """One that loops from a loop point plays out its pass, unless it must stop at once."""
        self._loops = False
        lingers = self.terms.loops and self._reel.loop_point is not None and self.act == Act.PLAYING
        self._stopped |= at_once or not lingers

    def post(self) -> None:
        if self.act in (Act.TITLE, Act.PLAYING):
            terms, (roles, objects) = self.terms, self.company.entities
            place = terms.position, terms.rotation
            self.card = Performance(self._name, self._since, *place, roles, objects, terms.loops, terms.cinematic)
            self._stage.board.post(self.card, self._number)

    def update(self, on_start: str | None) -> None:
        stage = self._stage
        if self.act == Act.GATHERING and self.terms.cinematic and not stage.session.kept(Players).present:
            self._asked_at = stage.tick  # a server starts before its first player is in
        elif self.act == Act.GATHERING and not self._stopped:
            longest = min(self.terms.delay * _TICKS_A_DELAY, _LONGEST_WAIT)
            if stage.tick - self._asked_at >= longest or self.company.is_on_its_marks():
                self._open()
        if self.act == Act.TITLE and not self._stopped and stage.tick >= self._since:
            self._begin()
            stage.scheduler.call(on_start)
        if self.act == Act.PLAYING:
            self._watch_for_an_end()
        if self._stopped:
            self.act = Act.OVER
        elif self.act == Act.PLAYING:
            self._play()

    def _open(self) -> None:
        stage, self.act, self._since = self._stage, Act.TITLE, self._stage.tick
        self.company.set_down(0)
        if self.terms.skippable and stage.part(Audience).begin(self.terms.chained):
            self._skip()
        elif self._captions and self._captions[0].is_title:
            stage.board.post(Subtitle(_lines(self._captions.popleft()), stage.tick, _TITLE_TICKS))
            self._since += _TITLE_TICKS
        if self.terms.cinematic:
            stage.part(Speakers).hush(True)
        if self.terms.freezes:
            stage.part(Director).minds.minds["suspended"][:] = 1
        self.post()

    def _begin(self) -> None:
        stage, self.act = self._stage, Act.PLAYING
        if self._reel.has_camera:
            stage.board.remove(Subtitle)
        if self.terms.cinematic:
            screen_effect(stage, _BARS_IN, 0 if self.terms.chained else BARS_SECONDS)
            stage.world.humans["rage"][stage.world.humans["raging"] != 0] = 0
        for slot, lamp in zip(self._lamp_slots(), self._reel.lamps, strict=True):
            stage.board.post(ScriptLight(LightType.POINT, lamp.colour, lamp.position, radius=lamp.reach), slot)

    def _lamp_slots(self) -> range:
        """Below 0, where no script's light is."""
        first = -1 - self._number * _MOST_LAMPS
        return range(first, first - len(self._reel.lamps), -1)

    def _watch_for_an_end(self) -> None:
        stage = self._stage
        may_skip = self.terms.skippable and not self._skipped and stage.tick - self._asked_at >= _UNSKIPPABLE_TICKS
        if may_skip and stage.part(Audience).poll():
            self._skip()
        if not self.is_untouchable and self.company.was_disturbed():
            self._stopped = True

    def _skip(self) -> None:
        self._skipped = True
        self._stage.part(Audience).end()
        screen_effect(self._stage, _FADE_OUT, 0)
        self.stop(at_once=False)

    def _play(self) -> None:
        reel = self._reel
        self.company.move_humans(self._frame)
        if self._frame % _THING_INTERVAL == 0:
            self.company.move_things(self._frame)
        self._obey_up_to(self._frame)
        if self._frame == reel.frames and self._loops:
            self._frame = reel.loop_point or 0
            self._coming = deque(event for event in reel.events if event.frame >= self._frame)
            self._obey_up_to(self._frame)
        if self._frame == reel.frames:
            self.act = Act.OVER
        else:
            self._frame += 1

    def _obey_up_to(self, frame: int) -> None:
        while self._coming and self._coming[0].frame <= frame:
            self._obey(self._coming.popleft())

    def _obey(self, event: Event) -> None:
        stage, thing = self._stage, self.company.thing_in(event.slot)
        match event.cue:
            case Cue.SOUNDTRACK:
                stage.board.post(Voice(event.sound, stage.tick), SOUNDTRACK)
            case Cue.SOUND | Cue.OTHER_SOUND if event.slot < 0:
                stage.board.cue(SoundCue(event.sound))
            case Cue.SOUND | Cue.OTHER_SOUND:
                stage.board.cue(
                    SoundCue(event.sound, True, point(self._reel.objects[self._frame, event.slot].tolist()))
                )
            case Cue.SHOW | Cue.HIDE if thing is not None:
                (things.show if event.cue == Cue.SHOW else things.hide)(stage, ThingId(thing))
            case Cue.FADE_IN:
                screen_effect(stage, _FADE_IN, event.number)
            case Cue.FADE_OUT:
                screen_effect(stage, _FADE_OUT, event.number)
                if not self._caption_outlasts_fade:
                    stage.board.remove(Subtitle)
                self._caption_outlasts_fade = False
            case Cue.CALL:
                stage.scheduler.call(self.terms.on_end, self._number)
            case Cue.CAPTION if event.value == CaptionAction.HIDE:
                stage.board.remove(Subtitle)
            case Cue.CAPTION if event.value in list(CaptionAction) and self._captions:
                self._caption_outlasts_fade = event.value == CaptionAction.SHOW_THROUGH_FADES
                stage.board.post(Subtitle(_lines(self._captions.popleft()), stage.tick))

    def close(self) -> None:
        """Give everything back. The end function is the theatre's to call, once the scene can be played again."""
        stage, terms = self._stage, self.terms
        # Scripts count the calls, so a scene that was skipped or cut short by damage still makes them all.
        for event in self._coming if self._skipped or not self._stopped else ():
            if event.cue in _OUTLAST_A_SKIP:
                self._obey(event._replace(number=0.0))
        if self.card:
            self._clear_the_stage(self.card)
        self.company.dismiss()
        if self._skipped:
            stage.board.remove(Voice, SOUNDTRACK)
            if terms.blend_seconds > 0:
                screen_effect(stage, _FADE_IN, terms.blend_seconds)

    def _clear_the_stage(self, card: Performance) -> None:
        stage, terms = self._stage, self.terms
        if self._skipped or self.is_untouchable or not self.company.was_disturbed():
            self.company.set_down(-1 if self._skipped else max(self._frame, 1))
        self.card = replace(card, until=stage.tick, blend_ticks=0 if self._skipped else ticks_of(terms.blend_seconds))
        stage.board.post(self.card, self._number)
        for slot in self._lamp_slots():
            stage.board.remove(ScriptLight, slot)
        if self._reel.has_camera:
            stage.board.remove(Subtitle)
        if terms.skippable:
            stage.part(Audience).end()
        if terms.freezes:
            cuffed = [human for human in stage.part(Cast).humans() if is_arrested(stage, HumanId(human))]
            suspended = stage.part(Director).minds.minds["suspended"]
            suspended[:], suspended[cuffed] = 0, 1
        if terms.cinematic:
            stage.part(Speakers).hush(False)
            screen_effect(stage, _BARS_OUT, BARS_SECONDS)
            if (chief := stage.part(Cast).human_of(0)) is not None:
                stage.part(Director).minds.give_order(chief, Order.FOLLOW)


def _lines(caption: media.CaptionText) -> str:
    return plain(caption.text.replace("<CR>", "\n"))
