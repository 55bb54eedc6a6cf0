"""Changes music as the original does: on a bar line, fading over whole bars."""

import math
from dataclasses import dataclass

from coney.assets.types import Sound
from coney.client.audio.mixer import Mixer
from coney.client.audio.mixing import RATE, Bus, Pool

_USUAL_BAR_MS = 2000.0  # for a track that does not say


@dataclass(frozen=True)
class _Playing:
    track: Sound
    handle: int
    start: int  # on the mixer's clock
    steady_from: int


def _bar_seconds(track: Sound) -> float:
    return (track.bar_ms or _USUAL_BAR_MS) / 1000


class MusicPlayer:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self._playing: _Playing | None = None

    def play(self, track: Sound, fade_bars: int = 2, loop: bool = True) -> None:
        mixer, old = self._mixer, self._playing
        at = mixer.clock
        if old and mixer.is_playing(old.handle):
            if at < old.start:
                at = old.start  # it has not begun, so the new track takes its place
            elif at >= old.steady_from:
                bar = _bar_seconds(old.track) * RATE
                at = old.start + round(math.ceil((at - old.start) / bar) * bar)
            mixer.stop(old.handle, fade_bars * _bar_seconds(old.track), at)
        fade = fade_bars * _bar_seconds(track)
        handle = mixer.play(track, loop=loop, bus=Bus.MUSIC, pool=Pool.STEREO, at=at, fade_seconds=fade)
        self._playing = _Playing(track, handle, at, at + round(fade * RATE))

    def stop(self) -> None:
        if self._playing:
            self._mixer.stop(self._playing.handle, _bar_seconds(self._playing.track))
            self._playing = None
