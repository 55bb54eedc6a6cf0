"""The score: sixteen bars in A minor, as a calm loop and a fight loop with the same tempo and chords."""

import functools
from collections.abc import Iterator

from coney.assets.builtin.sounds.synth import (
    Signal,
    burst,
    driven,
    hertz,
    layered,
    looped,
    reverberant,
    ring,
    saw,
    shaped,
    thump,
    to_sound,
)
from coney.assets.types import Sound

_BAR = 2.0  # seconds
_STEP = _BAR / 16
_BARS = 16
_SECONDS = _BARS * _BAR
# Two bars each: the bass note, and the chord above it.
_CHORDS = (
    (33, (57, 60, 64)),
    (33, (57, 59, 64)),
    (29, (57, 60, 65)),
    (31, (55, 59, 62)),
    (33, (57, 60, 64)),
    (36, (55, 60, 64)),
    (38, (57, 62, 65)),
    (28, (56, 59, 64)),
)
# Over the last eight bars: each note and its length in steps.
_TUNE = (
    *((76, 12), (74, 2), (72, 2), (69, 12), (72, 2), (74, 2)),
    *((76, 6), (79, 6), (76, 4), (72, 16)),
    *((74, 12), (76, 2), (77, 2), (81, 6), (77, 6), (74, 4)),
    *((76, 12), (74, 2), (72, 2), (71, 8), (68, 8)),
)
_RIFF = (0, 0, 12, 0, 0, 12, 0, 7, 0, 0, 12, 0, 7, 0, 12, 7)  # semitones above the bass note, by step
_Part = Iterator[tuple[float, Signal]]


def make() -> dict[str, Sound]:
    calm = _mixed(dry=[*_heartbeat()], wet=[*_pads(700, 0.3), *_bells(), *_tune(900, 0.12, -12)])
    fight = _mixed(dry=[*_riff(), *_drums()], wet=[*_pads(1500, 0.17), *_stabs(), *_snares(), *_tune(2800, 0.3, 0)])
    qualities = {"loop_start": 0, "bar_ms": 1000 * _BAR, "priority": 0}
    return {
        "score/calm": to_sound(calm, 0.26, **qualities),
        "score/fight": to_sound(driven(fight, 1.3), 0.36, **qualities),
    }


def _mixed(dry: list[tuple[float, Signal]], wet: list[tuple[float, Signal]]) -> Signal:
    return reverberant(looped(_SECONDS, wet), 0.4, 0.55, 1) + looped(_SECONDS, dry)[:, None]


def _steps(*wanted: int) -> Iterator[tuple[float, int, int, tuple[int, ...]]]:
    """For those steps of every bar: the time, the step, and the bass note and chord there."""
    for bar in range(_BARS):
        for step in wanted:
            yield bar * _BAR + step * _STEP, step, *_CHORDS[bar // 2]


@functools.cache
def _pluck(note: int, seconds: float, brightness: float) -> Signal:
    """A filter closing on a sawtooth: the bright wave dies quickly over the dull one."""
    bright, dull = (saw(hertz(note), seconds, cut) for cut in (brightness, brightness / 5))
    return shaped(bright, 0.003, seconds / 4, 0.02) + shaped(dull, 0.003, seconds, 0.02)


def _chorus(note: int, seconds: float, brightness: float) -> Signal:
    return layered(*(saw(hertz(note + detune), seconds, brightness) for detune in (-0.07, 0, 0.06))) / 3


def _pads(brightness: float, level: float) -> _Part:
    for number, (_, chord) in enumerate(_CHORDS):
        for note in chord:
            yield number * 2 * _BAR, level * shaped(_chorus(note, 2 * _BAR + 0.6, brightness), 0.7, release=0.9)


def _tune(brightness: float, level: float, shift: int) -> _Part:
    at = _SECONDS / 2
    for note, steps in _TUNE:
        tone = level * shaped(_chorus(note + shift, steps * _STEP + 0.05, brightness), 0.02, 2.5, 0.08)
        yield from ((at, tone), (at + 3 * _STEP, 0.3 * tone))
        at += steps * _STEP


def _heartbeat() -> _Part:
    for at, step, bass, _ in _steps(*range(0, 16, 2)):
        yield at, (0.42 if step % 8 == 0 else 0.22) * _pluck(bass + 12, 2 * _STEP, 600)


def _bells() -> _Part:
    for at, step, _, chord in _steps(0, 6, 12):
        pitch = hertz(chord[(step // 6 + int(at / _BAR)) % 3] + 12)
        bell = 0.11 * ring((pitch, 2 * pitch, 4.02 * pitch), 0.3)
        yield from ((at, bell), (at + 3 * _STEP, 0.35 * bell))


def _riff() -> _Part:
    for at, step, bass, _ in _steps(*range(16)):
        # Softer on the beat, to leave room for the kick drum.
        yield at, (0.22 if step % 4 == 0 else 0.34) * _pluck(bass + _RIFF[step], _STEP, 1900 if step % 2 else 1300)


def _stabs() -> _Part:
    for at, _, _, chord in _steps(3, 6, 14):
        for note in chord:
            yield at, 0.09 * _pluck(note + 12, 1.6 * _STEP, 3600)


def _drums() -> _Part:
    kick = driven(layered(thump(150, 48, 0.075), 0.2 * burst(0.004, 1500, 6000, 3)), 1.6)
    closed, opened = burst(0.014, 7000, 13000, 4), burst(0.05, 6000, 13000, 5)
    for at, step, _, _ in _steps(*range(16)):
        yield (at, 0.16 * opened) if step % 4 == 2 else (at, (0.08 if step % 2 else 0.12) * closed)
        if step % 4 == 0:
            yield at, 0.75 * kick


def _snares() -> _Part:
    snare = layered(0.6 * thump(260, 180, 0.035), burst(0.055, 1200, 8000, 6))
    for at, _, _, _ in _steps(4, 12):
        yield at, 0.45 * snare
    for bar in range(4, _BARS + 1, 4):
        for number, pitch in enumerate((220, 180, 140)):
            yield bar * _BAR - (3 - number) * _STEP, 0.4 * thump(pitch, 0.6 * pitch, 0.07)
