"""A small synthesiser. A signal is a row of floats. Filters work on the whole of it at once, so a loop stays a loop."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Sound

Signal: TypeAlias = NDArray[Any]

RATE = 32_000
_PEAK = 0.9


def times(seconds: float) -> Signal:
    return np.arange(round(seconds * RATE)) / RATE


def hertz(note: float) -> float:
    """Of a MIDI note number."""
    return float(440 * 2 ** ((note - 69) / 12))


def noise(seconds: float, seed: int) -> Signal:
    return np.random.default_rng(seed).standard_normal(round(seconds * RATE))


def band(signal: Signal, low: float, high: float) -> Signal:
    """Slopes of 12 dB an octave outside the two frequencies."""
    frequencies = np.fft.rfftfreq(len(signal), 1 / RATE) + 1e-3
    gains = 1 / np.sqrt((1 + (low / frequencies) ** 4) * (1 + (frequencies / high) ** 4))
    return np.fft.irfft(np.fft.rfft(signal) * gains, len(signal))


def unit(signal: Signal) -> Signal:
    return np.asarray(signal / np.abs(signal).max())


def hiss(seconds: float, low: float, high: float, seed: int) -> Signal:
    return unit(band(noise(seconds, seed), low, high))


def shaped(signal: Signal, attack: float, decay: float = np.inf, release: float = 0.01) -> Signal:
    """Rises over `attack`, falls by e in each `decay`, and is brought to nothing over the last `release`."""
    elapsed = np.arange(len(signal)) / RATE
    ends = np.minimum(elapsed / attack, 1) * np.minimum(elapsed[::-1] / release, 1)
    return np.asarray(signal * ends * np.exp(-elapsed / decay))


def burst(decay: float, low: float, high: float, seed: int, attack: float = 0.001) -> Signal:
    return shaped(hiss(attack + 6 * decay, low, high, seed), attack, decay)


def thump(first: float, last: float, decay: float) -> Signal:
    """A sine that drops in pitch, as a struck body or a drum does."""
    pitch = last + (first - last) * np.exp(-times(6 * decay) / (0.4 * decay))
    return shaped(np.sin(np.cumsum(pitch) * 2 * np.pi / RATE), 0.001, decay)


def ring(frequencies: Iterable[float], decay: float) -> Signal:
    """A struck object's modes, of which the later ones are weaker and die sooner."""
    elapsed = times(6 * decay)
    modes = [
        np.sin(2 * np.pi * frequency * elapsed) * np.exp(-elapsed * rank / (3 * decay)) / (1 + rank / 2)
        for rank, frequency in enumerate(frequencies)
    ]
    return shaped(unit(np.sum(modes, axis=0)), 0.001, decay)


def saw(frequency: float, seconds: float, brightness: float) -> Signal:
    """With the harmonics above `brightness` hertz rolled off, and none that would alias."""
    harmonics = np.arange(1, min(RATE / 2 / frequency, 500)).astype(int)
    spectrum = np.zeros(1025, complex)
    spectrum[harmonics] = -1j / harmonics / np.sqrt(1 + (harmonics * frequency / brightness) ** 4)
    cycle = unit(np.fft.irfft(spectrum))
    return np.asarray(cycle[(times(seconds) * frequency * len(cycle)).astype(np.int64) % len(cycle)])


def layered(*layers: Signal | tuple[float, Signal]) -> Signal:
    """The sum of signals, each at the start or at a given second."""
    placed = [(round(layer[0] * RATE), layer[1]) if isinstance(layer, tuple) else (0, layer) for layer in layers]
    total = np.zeros(max(start + len(signal) for start, signal in placed))
    for start, signal in placed:
        total[start : start + len(signal)] += signal
    return total


def looped(seconds: float, layers: Iterable[tuple[float, Signal]]) -> Signal:
    """As `layered`, with whatever runs past the end coming round to the start."""
    frames, total = round(seconds * RATE), layered(*layers)
    return np.asarray(np.pad(total, (0, -len(total) % frames)).reshape(-1, frames).sum(axis=0))


def reverberant(loop: Signal, decay: float, wet: float, seed: int) -> Signal:
    """A loop in a room, in stereo."""
    spectrum, sides = np.fft.rfft(loop), []
    for side in range(2):
        tail = burst(decay, 250, 4500, seed + side, attack=0.03)
        echoes = np.fft.irfft(spectrum * np.fft.rfft(tail / np.linalg.norm(tail), len(loop)), len(loop))
        sides.append(loop + wet * echoes)
    return np.stack(sides, axis=1)


def driven(signal: Signal, drive: float) -> Signal:
    """Rounded off at the peaks, which makes a blow denser and lets a small speaker hint at its bass."""
    return np.asarray(np.tanh(unit(signal) * drive))


def to_sound(signal: Signal, volume: float, **qualities: Any) -> Sound:
    samples = np.rint(unit(signal) * _PEAK * 32767).astype(np.int16).reshape(len(signal), -1)
    return Sound(samples, RATE, volume=volume, **qualities)
