"""Plays one of a disc's Bink movies, with its sound and captions. Any button skips it."""

import contextlib
import itertools
from collections.abc import Iterator
from typing import TYPE_CHECKING

import numpy as np

from coney.assets.formats.sprites import plain_text
from coney.assets.media import Movie
from coney.assets.types import Bytes, Sound
from coney.client.audio.mixing import RATE, Bus, Pool
from coney.client.audio.sound import GameSound
from coney.client.input.events import Focus
from coney.client.render.canvas import Canvas
from coney.client.render.renderer import Renderer
from coney.client.settings import SUBTITLES, Settings
from coney.client.ui.captions import draw_caption
from coney.client.viewers.loop import Moment
from coney.errors import ConeyError, warn

if TYPE_CHECKING:
    import av

_PIECE = RATE // 2  # frames of sound that are queued at a time
_AHEAD = RATE  # so that a slow frame leaves no gap
_LEAD_IN = RATE // 20
_VOLUME = 0.8
_MOST_PIXELS = 1920 * 1080


class MovieViewer:
    focus = Focus.GAME

    def __init__(self, name: str, movie: Movie, sound: GameSound, settings: Settings) -> None:
        try:
            import av
        except ImportError:
            raise ConeyError("movies need the `movies` extra; install it with `uv sync --extra movies`") from None
        self._name, self._movie, self._sound, self._settings = name, movie, sound, settings
        self._faults = (av.FFmpegError, OSError)
        damaged = ConeyError(f"the movie {name} is damaged; `coney-tools verify` checks the disc")
        with contextlib.ExitStack() as files:
            try:
                # Each has its own place in the file, since the sound is read a second ahead of the pictures.
                video, audio = (
                    files.enter_context(av.open(files.enter_context(movie.open()), "r", "bink")) for _ in range(2)
                )
                stream = video.streams.video[0]
                if stream.codec_context.width * stream.codec_context.height > _MOST_PIXELS:
                    raise damaged
                self._frames = video.decode(stream)
                self._shown = next(self._frames)
            except (*self._faults, StopIteration, IndexError):
                raise damaged from None
            self._files = files.pop_all()
        self._coming = self._next_frame()
        self._pixels: Bytes | None = None
        self._pieces = self._decode_sound(audio) if audio.streams.audio and sound.output else iter(())
        self._queued_until: int | None = None
        sound.hush()

    def draw(self, renderer: Renderer, moment: Moment) -> bool:
        self._feed_sound(moment.elapsed)
        while self._coming is not None and (self._coming.time or 0) <= moment.seconds + 1e-3:
            self._shown, self._coming, self._pixels = self._coming, self._next_frame(), None
        if self._pixels is None:
            self._pixels = np.ascontiguousarray(self._shown.to_ndarray(format="rgb24"), np.uint8)
        renderer.draw_film(self._pixels)
        self._draw_captions(renderer.canvas, moment.seconds)
        return self._coming is not None and not moment.pad.buttons

    def close(self) -> None:
        self._sound.hush()
        self._files.close()

    def _next_frame(self) -> "av.VideoFrame | None":
        try:
            return next(self._frames, None)
        except self._faults:
            warn(f"the rest of the movie {self._name} is damaged")
            return None

    def _decode_sound(self, container: "av.container.InputContainer") -> Iterator[Sound]:
        import av

        resampler = av.AudioResampler("s16", "stereo", RATE, _PIECE)
        with contextlib.suppress(*self._faults):  # the pictures go on in silence
            for frame in itertools.chain(container.decode(audio=0), [None]):
                for piece in resampler.resample(frame):
                    yield Sound(piece.to_ndarray().reshape(-1, 2).astype(np.int16), RATE, volume=_VOLUME, priority=0)

    def _feed_sound(self, elapsed: float) -> None:
        mixer = self._sound.mixer
        if self._sound.output:
            self._sound.output.pass_time(elapsed)
        if self._queued_until is None:
            # A device's thread mixes on meanwhile, and the first piece must not be late or the second would overlap it.
            self._queued_until = mixer.clock + _LEAD_IN
        while self._queued_until < mixer.clock + _AHEAD and (piece := next(self._pieces, None)):
            if self._queued_until >= mixer.clock:  # after a long stall, what is past is dropped
                mixer.play(piece, bus=Bus.MOVIE, pool=Pool.STEREO, at=self._queued_until)
            self._queued_until += len(piece.samples)

    def _draw_captions(self, canvas: Canvas, seconds: float) -> None:
        for caption in self._movie.captions:
            if caption.start <= seconds < caption.end and (caption.is_title or self._settings[SUBTITLES]):
                draw_caption(canvas, plain_text(caption.text), caption.is_title)
