"""Levels, pan, stealing and timing, on the mixed samples."""

import numpy as np
import pytest

from coney.assets.types import Sound
from coney.client.audio.mixer import SILENT, Mixer
from coney.client.audio.mixing import RATE, SHORTEST_FADE, Bus, Pool
from coney.client.audio.music import MusicPlayer

LEVEL = 10_000


def steady(left=LEVEL, right=None, frames=RATE, rate=RATE, **qualities):
    return Sound(np.tile(np.int16([left] if right is None else [left, right]), (frames, 1)), rate, **qualities)


def sine(hertz, rate):
    return Sound((LEVEL * np.sin(np.arange(rate) * 2 * np.pi * hertz / rate)).astype(np.int16)[:, None], rate)


@pytest.fixture
def mixer():
    return Mixer()


def settled(mixer):
    return mixer.take(1000)[-1].tolist()


@pytest.mark.parametrize(
    ("near", "far", "volume", "position", "left", "right"),
    [
        (5, 25, 1.0, (10, 0, 0), 0.2136, 0.5063),
        (5, 25, 1.0, (-10, 0, 0), 0.5063, 0.2136),
        (20, 100, 0.4, (0, 75.31, 0), 0.0343, 0.0343),
        (5, 100, 0.4, (0, 75.41, 0), 0.0241, 0.0241),
        (5, 25, 1.0, (0, 4, 0), 0.9, 0.9),
        (5, 25, 1.0, (0, 0, 26), 0, 0),
    ],
)
def test_placed_sounds_have_the_originals_levels(mixer, near, far, volume, position, left, right):
    mixer.desk.buses[Bus.EFFECTS] = 0.9
    mixer.play(steady(near=near, far=far, volume=volume), position)
    assert settled(mixer) == pytest.approx([left * LEVEL, right * LEVEL], abs=2)


def test_turning_round_swaps_the_sides_without_a_click(mixer):
    mixer.play(steady(), (10, 0, 0))
    before = mixer.take(100)
    mixer.listen_from((0, 0, 0), (-1, 0))
    after = mixer.take(1000)
    assert after[-1].tolist() == pytest.approx(before[-1, ::-1].tolist(), abs=1)
    assert np.abs(np.diff(np.concatenate([before, after]), axis=0)).max() < LEVEL / 400


def test_pan_and_buses(mixer):
    mixer.desk.buses[Bus.MUSIC] = 0.5
    mixer.play(steady(1000), pan=-1)
    mixer.play(steady(0, 4000), bus=Bus.MUSIC)
    assert settled(mixer) == [1000, 2000]


def test_any_rate_keeps_its_pitch(mixer):
    mixer.play(sine(440, 22_050), pitch=2)
    heard = mixer.take(RATE)[:, 0]
    assert np.argmax(np.abs(np.fft.rfft(heard))) == 880
    assert not heard[RATE // 2 + 1 :].any()


def test_a_full_pool_gives_its_least_important_voice_to_a_more_important_sound(mixer):
    for _ in range(34):
        mixer.play(steady(10, priority=10))
    least = mixer.play(steady(1000, priority=15))
    assert mixer.play(steady(5000, priority=15)) == SILENT
    assert settled(mixer) == [1340, 1340]
    mixer.play(steady(200, priority=14))
    assert settled(mixer) == [540, 540]
    assert not mixer.is_playing(least)
    mixer.play(steady(7, priority=20), pool=Pool.STREAMS)
    assert settled(mixer) == [547, 547]


def test_of_equals_the_quietest_is_stolen_and_the_most_important_never_are(mixer):
    handles = [mixer.play(steady(10), volume=0.1 if number == 20 else 1) for number in range(35)]
    mixer.play(steady(10, priority=6))
    settled(mixer)
    assert [number for number, handle in enumerate(handles) if not mixer.is_playing(handle)] == [20]
    streams = [mixer.play(steady(10, priority=4), pool=Pool.STREAMS) for _ in range(8)]
    assert SILENT not in streams
    assert mixer.play(steady(10, priority=0), pool=Pool.STREAMS) == SILENT


def test_a_pile_of_loud_sounds_is_turned_down_and_not_clipped(mixer):
    for _ in range(30):
        mixer.play(sine(100, RATE))
    spectrum = np.abs(np.fft.rfft((heard := mixer.take(RATE // 2)[RATE // 10 :, 0]).astype(float)))
    assert 30_000 < np.abs(heard).max() < 32_767
    assert np.sort(spectrum)[-2] < 0.02 * spectrum.max()


def test_a_loop_goes_back_to_its_loop_point(mixer):
    mixer.play(Sound(np.int16([[9], [1], [2], [3]]), RATE, loop_start=1), loop=True)
    assert mixer.take(9)[:, 0].tolist() == [9, 1, 2, 3, 1, 2, 3, 1, 2]


def test_the_size_of_the_blocks_changes_nothing():
    def mixed(block):
        mixer = Mixer()
        mixer.play(sine(440, 22_050), (3, 1, 0), fade_seconds=0.05, at=700)
        mixer.stop(mixer.play(sine(300, 8000), loop=True), 0.02, at=2500)
        return np.concatenate([mixer.take(block) for _ in range(6000 // block)])

    assert np.array_equal(mixed(6000), mixed(100))


def test_music_changes_on_the_next_bar_line_and_each_track_fades_over_its_own_bars(mixer):
    music = MusicPlayer(mixer)
    music.play(steady(LEVEL, 0, bar_ms=2034), 0)
    assert mixer.take(5 * RATE)[0].tolist() == [LEVEL, 0]
    music.play(steady(0, LEVEL, bar_ms=1000), 1)
    old, new = mixer.take(4 * RATE).T
    line = 3 * 2.034 - 5
    moments = [np.argmax(happened) / RATE for happened in (old < LEVEL, new > 0, new == LEVEL, old == 0)]
    assert moments == pytest.approx([line, line, line + 1, line + 2.034], abs=0.003)


def test_music_that_is_still_fading_in_gives_way_at_once(mixer):
    music = MusicPlayer(mixer)
    music.play(steady(LEVEL, 0, bar_ms=1000), 2)
    mixer.take(RATE // 2)
    music.play(steady(0, LEVEL), 0)
    assert mixer.take(1)[0].tolist() == pytest.approx([LEVEL / 4 * (1 - 1 / SHORTEST_FADE), LEVEL], abs=1)


def test_stopped_music_fades_over_one_bar(mixer):
    music = MusicPlayer(mixer)
    music.play(steady(bar_ms=500), 0)
    mixer.take(100)
    music.stop()
    assert np.argmax(mixer.take(RATE)[:, 0] == 0) / RATE == pytest.approx(0.5, abs=0.001)
