"""Plays the `Voice` cards: lines and scenes' soundtracks, which can be cut off and must keep time with the picture."""

from collections.abc import Mapping
from dataclasses import replace
from typing import NamedTuple

from coney.assets.store import SOUND, AssetStore
from coney.assets.timing import TICK_HZ
from coney.client.audio.mixer import Mixer
from coney.client.audio.mixing import RATE, Pool
from coney.net.picture import Picture
from coney.sim.cards import MOUTH, Voice
from coney.sim.limits import MAX_HUMANS

_MOST_DRIFT = 0.3  # seconds
_DUCKED = 0.2
_CUT_SECONDS = 0.02  # so that it does not click


class _Sounding(NamedTuple):
    handle: int
    began: float  # where the sound's start falls on the mixer's clock, in seconds
    volume: float


class Voices:
    def __init__(self, mixer: Mixer, store: AssetStore) -> None:
        self._mixer, self._store = mixer, store
        self.cards: dict[tuple[int, Voice], _Sounding | None] = {}  # those that have yet to be heard to their end
        self._known: set[tuple[int, Voice]] = set()
        self._tick = 0.0

    def set(self, cards: Mapping[int, Voice]) -> None:
        before, self._known = self._known, set(cards.items())
        for key in before - self._known:
            if sounding := self.cards.pop(key, None):
                self._mixer.stop(sounding.handle, _CUT_SECONDS)
        self.cards |= dict.fromkeys(self._known - before)

    def follow(self, picture: Picture) -> None:
        """A late joiner hears the rest. While the game is paused a voice stops, and then it takes up its place."""
        tick = float(picture.tick)
        goes_on, self._tick, now = tick != self._tick, tick, self._mixer.clock / RATE
        for key, sounding in list(self.cards.items()):
            card, sound = key[1], self._store.find(SOUND, key[1].sound)
            seconds, length = (tick - card.since) / TICK_HZ, len(sound.samples) / sound.rate if sound else 0
            if sounding and abs(now - sounding.began - seconds) > _MOST_DRIFT:
                self._mixer.stop(sounding.handle, _CUT_SECONDS)
                self.cards[key] = sounding = None
            if sound is None or seconds >= length + _MOST_DRIFT * bool(sounding):
                del self.cards[key]
            elif sounding is None and goes_on and seconds >= 0:
                skipped = seconds if seconds > _MOST_DRIFT / 2 else 0  # no first syllable is lost to a slow frame
                pool = Pool.STEREO if sound.samples.shape[1] > 1 else Pool.SAMPLES
                handle = self._mixer.play(
                    replace(sound, pitch_spread=0), card.position, pool=pool, skip=skipped / length
                )
                self.cards[key] = _Sounding(handle, now - skipped, sound.volume)
        self._place(picture)

    def _place(self, picture: Picture) -> None:
        ducked = any(card.insists and sounding for (_, card), sounding in self.cards.items())
        for (_, card), sounding in self.cards.items():
            if (
                sounding
                and 0 <= card.speaker < MAX_HUMANS
                and (drawn := picture.entities[card.speaker]).seen.generation
            ):
                volume = sounding.volume * (_DUCKED if ducked and card.yields else 1)
                self._mixer.adjust(sounding.handle, (drawn.x, drawn.y, drawn.z + MOUTH[2]), volume)

    def hush(self) -> None:
        """Something else has stopped them all."""
        self.cards = dict.fromkeys(self.cards)
