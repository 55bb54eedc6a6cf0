"""Loops for emitters, each under the name of its effect."""

import numpy as np

from coney.assets.builtin.sounds.synth import (
    Signal,
    band,
    burst,
    hiss,
    looped,
    reverberant,
    saw,
    shaped,
    thump,
    times,
    to_sound,
    unit,
)
from coney.assets.types import Sound


def make() -> dict[str, Sound]:
    loops = {
        "surf": (_surf(), 0.34),
        "fire": (_fire(), 0.35),
        "steam": (hiss(4, 1800, 7000, 1) * (1 + 0.3 * hiss(4, 0.5, 3, 2)), 0.1),
        "neon": (saw(120, 2, 1500) * (1 + 0.3 * hiss(2, 5, 40, 3)), 0.025),
        "wind": (np.stack([_wind(4), _wind(8)], axis=1), 0.2),
        "city": (_city(), 0.16),
        "train": (_train(), 0.36),
        "crowd": (_crowd(), 0.25),
    }
    return {name: to_sound(*each, loop_start=0, priority=8) for name, each in loops.items()}


def _surf() -> Signal:
    """Two waves, each a rumble that breaks and then a long hiss of foam."""
    waves = []
    for number, start in enumerate((0.0, 6.4)):
        waves.append((start, shaped(hiss(6, 60, 600, 10 + number), 1.6, 2.0, 2.0)))
        waves.append((start + 1.2, 0.5 * shaped(hiss(8, 700, 5000, 12 + number), 0.7, 2.2, 2.5)))
    return looped(12, waves) + 0.1 * hiss(12, 80, 900, 14)


def _fire() -> Signal:
    random = np.random.default_rng(20)
    pops = [(random.uniform(0, 5), random.random() ** 3 * burst(0.003, 900, 6000, seed)) for seed in range(90)]
    return looped(5, pops) + 0.35 * hiss(5, 50, 380, 21) * (1 + 0.6 * hiss(5, 1, 8, 22))


def _wind(seed: int) -> Signal:
    gusts = 0.5 + 0.5 * hiss(16, 0.05, 0.25, 30)
    return np.asarray(hiss(16, 90, 400, seed) * (0.4 + gusts) + 0.6 * hiss(16, 550, 800, seed + 1) * gusts**3)


def _city() -> Signal:
    """Far traffic, with a horn or two and a siren that passes."""
    elapsed = times(7)
    wail = np.sin(np.cumsum(900 + 260 * np.sin(2 * np.pi * elapsed / 3.2)) * 2 * np.pi * elapsed[1])
    horn = shaped(saw(349, 0.5, 900) + saw(440, 0.5, 900), 0.03, release=0.1)
    far = looped(24, [(2.0, 0.06 * horn), (2.7, 0.05 * horn), (12.0, 0.035 * shaped(wail, 3.5, release=3.5))])
    return reverberant(far + hiss(24, 35, 260, 40) * (1 + 0.5 * hiss(24, 0.05, 0.3, 41)), 0.5, 1.2, 42)


def _train() -> Signal:
    """One train goes by in each loop, its bogies knocking over a joint in the rail."""
    knock = looped(0.3, [(0, thump(140, 70, 0.04)), (0, 0.7 * burst(0.02, 400, 2400, 50))])
    knocks = looped(24, [(car * 1.2 + gap, knock) for car in range(20) for gap in (0, 0.15, 0.48, 0.63)])
    nearness = np.exp(-(((times(24) - 11) / 3.6) ** 2))
    rolling = hiss(24, 40, 320, 51) + 0.25 * hiss(24, 900, 2600, 52) * nearness + 0.4 * knocks
    return reverberant(rolling * nearness + 0.05 * hiss(24, 40, 200, 53), 0.3, 0.6, 54)


def _crowd() -> Signal:
    """Many voices too far off to follow: syllables of buzz through a vowel's two resonances."""
    random = np.random.default_rng(60)
    syllables = []
    for _ in range(320):
        buzz = saw(random.uniform(95, 240), random.choice((0.125, 0.2, 0.25, 0.32)), 3000)
        first, second = random.uniform(350, 800), random.uniform(1000, 2200)
        vowel = band(buzz, first, first * 1.1) + band(buzz, second, second * 1.1)
        syllables.append((random.uniform(0, 8), shaped(unit(vowel), 0.04, release=0.07) * random.uniform(0.2, 1)))
    return np.asarray(reverberant(looped(8, syllables), 0.2, 1.5, 61).mean(axis=1))
