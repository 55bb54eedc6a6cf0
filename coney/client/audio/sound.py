"""What the game sounds like: clip events, blows, things, emitters and scripts' cards, played on a mixer."""

import dataclasses
import heapq
import math
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self, cast

from numpy.typing import NDArray

from coney.assets.store import MUSIC, SOUND, AssetStore
from coney.assets.types import Emitter, Scenery, Sound, Surface, Vec3
from coney.client.animator import Animator
from coney.client.audio.hearing import Ears, Heard, hear
from coney.client.audio.mixer import SILENT, Mixer
from coney.client.audio.mixing import Bus, Pool
from coney.client.audio.music import MusicPlayer
from coney.client.audio.outputs import NoSoundDeviceError, Recording, Speakers
from coney.client.audio.voices import Voices
from coney.client.dressing import BoardWatch, emitters_of
from coney.client.motion import CueKind
from coney.client.render.scene import Stage, View
from coney.client.settings import EFFECTS_VOLUME, MUSIC_VOLUME, Settings
from coney.net.picture import Picture
from coney.sim.board import EVERYONE, Board, Change
from coney.sim.cards import Ambience, Music, Performance, Plume, SoundCue, SoundOptions, Voice
from coney.sim.seen import Blow

KERNEL_GROUPS = ("coney.client.motion", "coney.client.audio.mixing", "coney.client.audio.hearing")
SCORE = Music("score")  # plays when no script has chosen a track

_FIGHT_RANGE, _FIGHT_LINGERS = 12.0, 9.0  # a blow within these metres keeps the fight's music for these seconds
_BARS_INTO_FIGHT, _BARS_INTO_CALM, _BARS_OTHERWISE = 0, 4, 2
_SHORTEST_BAR_MS, _LONGEST_BAR_MS = 100, 60_000
_BED_SIZE = 40.0  # an emitter this large is heard everywhere
_BED_FADE, _LOOP_FADE, _LOOP_REVIEW = 2.0, 0.4, 0.25
_MOST_LOOPS, _MOST_BEDS = 6, 3
_OWN_PRIORITY = 6
_UNDER_A_CINEMATIC = 0.75  # of the music's volume
_FLOORS = {
    Surface.WOOD: "wood",
    Surface.STEEL: "metal",
    Surface.RAILING: "metal",
    Surface.DIRT: "sand",
    Surface.GRAVEL: "gravel",
}
_NAMES = {CueKind.WHOOSH: "whoosh", CueKind.BODY_FALL: "body_fall", CueKind.THROW: "throw", CueKind.PICK_UP: "pick_up"}
_BLOWS = {blow: f"blow_{blow.name.lower()}" for blow in Blow}


def load_ahead(store: AssetStore) -> None:
    """What any level may play. A first start takes seconds to make it, so call this behind a progress bar."""
    for name in (*_BLOWS.values(), *_NAMES.values(), "surf"):
        store.find(SOUND, name)
    for mood in ("calm", "fight"):
        store.find(MUSIC, f"{SCORE.track}/{mood}")


class GameSound:
    """With no device, or `silent`, every call does nothing. A `recording` is a WAV file that replaces the device."""

    def __init__(
        self, store: AssetStore, settings: Settings, silent: bool = False, recording: Path | None = None
    ) -> None:
        self.notices: list[str] = []
        self.mixer = Mixer()
        self.output: Speakers | Recording | None = Recording(self.mixer, recording) if recording else None
        if not (silent or recording):
            try:
                self.output = Speakers(self.mixer)
            except NoSoundDeviceError as error:
                self.notices.append(f"{error}; playing without sound")
        self._store, self._settings = store, settings
        self._music = MusicPlayer(self.mixer)
        self._voices = Voices(self.mixer, store)
        self._loops: dict[Emitter, int] = {}
        self._playing: tuple[Music, str] | None = None
        self.load(Stage(Scenery(())))

    def load(self, stage: Stage) -> None:
        """Begin a level. `leave` ends it."""
        self._stage, self._ground = stage, stage.ground
        self._animator = Animator(stage.anim_sets, stage.sets_in_use if self.output else (), stage.acting)
        self._heard, self._ears = Heard.rows(len(self._animator.tracks.cues)), Ears.new()
        self._seconds: float | None = None
        self._fight_until = self._next_review = -math.inf
        self._watch, self._options, self._chosen_music = BoardWatch(), SoundOptions(), SCORE
        self._voices.set({})
        self._set_emitters(stage.scenery.emitters)
        self._keep_loops([])

    def leave(self) -> None:
        """Let a level's ambience fade away."""
        self.load(Stage(Scenery(())))

    def update(
        self,
        picture: Picture,
        view: View,
        seconds: float,
        board: Board | None = None,
        player: int = EVERYONE,
        changes: Iterable[Change] = (),
    ) -> None:
        """Call it on every frame. `changes` are the board's since the last, for the cues among them."""
        if not self.output:
            return
        if board:
            self._follow_board(board, player)
        self.output.pass_time(0 if self._seconds is None else max(0, seconds - self._seconds))
        self._seconds = seconds
        self.follow_settings()
        listener = self._listen(view)
        self._animator.follow(picture, seconds)
        self._ears.x, self._ears.y, _ = listener
        count = hear(self._heard, self._animator.tracks, picture, self._ground, self._ears)
        for kind, value, own, distance, volume, x, y, z in cast("NDArray[Any]", self._heard[:count]).tolist():
            if kind == CueKind.BLOW and distance < _FIGHT_RANGE:
                self._fight_until = seconds + _FIGHT_LINGERS
            if not self._options.paused and (sound := self._sound_for(kind, value)):
                sound = dataclasses.replace(sound, priority=_OWN_PRIORITY) if own else sound
                self.mixer.play(sound, (x, y, z), volume=volume)
        if seconds >= self._next_review:
            self._next_review = seconds + _LOOP_REVIEW
            self._review_loops(listener)
        if self._voices.cards:
            self._voices.follow(picture)
        for change in changes:
            if isinstance(cue := change.card, SoundCue):
                self.play(cue.sound, cue.position if cue.placed else None)
        self._play_music(self._chosen_music, "fight" if seconds < self._fight_until else "calm")

    def follow_settings(self) -> None:
        """Take up changed volumes now, and not at the next sound or update."""
        buses = self.mixer.desk.buses
        buses[Bus.EFFECTS] = self._settings[EFFECTS_VOLUME]
        buses[Bus.MUSIC] = self._settings[MUSIC_VOLUME] * _share(self._options.music_volume)

    def play(self, name: str, position: Vec3 | None = None) -> int:
        """A sound by its id. One that no source has is silent."""
        sound = self._store.find(SOUND, name) if self.output else None
        self.follow_settings()
        return self.mixer.play(sound, position) if sound else SILENT

    def hush(self) -> None:
        """Stop every sound. The next update brings back the ambience and the music."""
        self._music.stop()
        self.mixer.stop_all()
        self._voices.hush()
        self._loops.clear()
        self._playing = None

    def close(self) -> None:
        if self.output:
            self.output.close()
            self.output = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self.close()

    def _follow_board(self, board: Board, player: int) -> None:
        if not (changed := self._watch.changed_kinds(board)):
            return
        self._options = board.get(SoundOptions, player=player) or SoundOptions()
        self._chosen_music = board.get(Music, player=player) or SCORE
        if any(card.is_cinematic_now for card in board.slots(Performance, player).values()):
            quieter = self._options.music_volume * _UNDER_A_CINEMATIC
            self._options = dataclasses.replace(self._options, music_volume=quieter)
            self._chosen_music = board.get(Music, player=player) or Music("")
        if Voice in changed:
            self._voices.set(board.slots(Voice, player))
        if changed & {Plume, Ambience}:
            beds = [Emitter(card.sound, (0, 0, 0), _BED_SIZE) for card in board.slots(Ambience, player).values()]
            self._set_emitters([*beds, *emitters_of(self._stage.scenery, board, player)])

    def _set_emitters(self, emitters: Iterable[Emitter]) -> None:
        audible = [each for each in emitters if self.output and each.size > 0 and self._store.find(SOUND, each.effect)]
        self._beds = [emitter for emitter in audible if emitter.size >= _BED_SIZE][:_MOST_BEDS]
        self._placed = [emitter for emitter in audible if emitter.size < _BED_SIZE]

    def _play_music(self, card: Music, mood: str) -> None:
        """Play `track/mood` if there is one, or else `track`. With neither, the music stops."""
        if self._playing == (card, mood):
            return
        same_card, self._playing = self._playing and self._playing[0] == card, (card, mood)
        track, bars = self._store.find(MUSIC, f"{card.track}/{mood}"), _BARS_OTHERWISE
        if track:
            bars = _BARS_INTO_FIGHT if mood == "fight" else _BARS_INTO_CALM if same_card else _BARS_OTHERWISE
            self._store.find(MUSIC, f"{card.track}/fight")  # so that the first blow does not wait for it to load
        elif same_card:
            return
        if track := track or self._store.find(MUSIC, card.track):
            bar_ms = card.bar_ms if _SHORTEST_BAR_MS <= card.bar_ms <= _LONGEST_BAR_MS else track.bar_ms
            track = dataclasses.replace(track, bar_ms=bar_ms, volume=track.volume * _share(card.volume))
            self._music.play(track, bars, card.loop)
        else:
            self._music.stop()

    def _listen(self, view: View) -> Vec3:
        """The ears are between the camera and what it looks at, and no more than 3 m ahead of the camera."""
        x, y, z = (aim - eye for eye, aim in zip(view.eye, view.aim, strict=True))
        share, level = min(0.6, 3 / (math.hypot(x, y, z) or 1)), math.hypot(x, y)
        listener = view.eye[0] + x * share, view.eye[1] + y * share, view.eye[2] + z * share
        self.mixer.listen_from(listener, (y / level, -x / level) if level else (1, 0))
        return listener

    def _sound_for(self, kind: int, value: int) -> Sound | None:
        """The first that exists of the names that a cue has, from particular to general."""
        if kind <= CueKind.LANDING:
            foot, floor = ("step", "run", "land")[kind], _FLOORS.get(cast(Surface, value), "stone")
            names = [f"{foot}_{floor}", foot]
        elif kind == CueKind.BLOW:
            names = [_BLOWS.get(cast(Blow, value), "blow_light")]
        elif kind == CueKind.CLIP_SOUND:
            names = [f"clip_{value}"]
        elif kind in (CueKind.BREAK, CueKind.DROP):
            verb, things = "break" if kind == CueKind.BREAK else "drop", self._stage.object_names
            names = [f"{verb}_{things[value]}", verb] if 0 <= value < len(things) else [verb]
        else:
            names = [_NAMES[cast(CueKind, kind)]]
        return next((sound for name in names if (sound := self._store.find(SOUND, name))), None)

    def _review_loops(self, listener: Vec3) -> None:
        shares = {each: math.dist(each.position, listener) / _reach(each) for each in self._placed}
        within = [emitter for emitter, share in shares.items() if share < 1]
        wanted = self._beds + heapq.nsmallest(_MOST_LOOPS, within, key=shares.__getitem__)
        self._keep_loops([] if self._options.paused else wanted)

    def _keep_loops(self, wanted: list[Emitter]) -> None:
        for emitter in [emitter for emitter in self._loops if emitter not in wanted]:
            self.mixer.stop(self._loops.pop(emitter), _BED_FADE if emitter.size >= _BED_SIZE else _LOOP_FADE)
        for emitter in wanted:
            if emitter in self._loops:
                continue
            sound = self._store.get(SOUND, emitter.effect)
            if emitter.size >= _BED_SIZE:
                handle = self.mixer.play(sound, loop=True, pool=Pool.STEREO, fade_seconds=_BED_FADE)
            else:
                sized = dataclasses.replace(sound, near=emitter.size / 2, far=_reach(emitter))
                # Each starts at its own point, or a row of them would ring as one.
                skip = sum(emitter.position) * 0.137 % 1
                handle = self.mixer.play(
                    sized, emitter.position, loop=True, pool=Pool.STREAMS, fade_seconds=_LOOP_FADE, skip=skip
                )
            self._loops[emitter] = handle


def _reach(emitter: Emitter) -> float:
    return 12 + 2 * emitter.size


def _share(volume: float) -> float:
    return min(volume, 1.0) if volume > 0 else 0.0
