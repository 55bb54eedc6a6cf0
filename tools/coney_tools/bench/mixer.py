"""Mixing a second of sound."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from coney.assets.types import Sound
from coney.client.audio.mixer import Mixer
from coney.client.audio.mixing import RATE, VOICES
from coney_tools.bench.timing import Figure, Setting, best, seconds_of


def measure(setting: Setting) -> Iterator[Figure]:
    random = np.random.default_rng(setting.seed)
    for wanted in (4, VOICES):
        mixer = Mixer()
        sounds = [Sound(random.integers(-3000, 3000, (20_000, 1), np.int16), 22_050) for _ in range(wanted)]
        handles = [mixer.play(sound, (random.uniform(-9, 9), 3, 0), loop=True) for sound in sounds]
        taken = best(partial(seconds_of, partial(mixer.take, RATE)))
        yield Figure("mixer", f"a second of {sum(map(mixer.is_playing, handles))} voices", 1000 * taken, "ms")
