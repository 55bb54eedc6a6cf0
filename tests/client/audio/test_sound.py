"""What in the game makes which sound, and where the samples go."""

import ctypes
import sys
import wave

import numpy as np
import pytest

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import ANIM_SET, MUSIC, SOUND, AssetStore, MemorySource
from coney.assets.types import Emitter, Scenery, Sound
from coney.client.audio.mixer import Mixer
from coney.client.audio.mixing import RATE
from coney.client.audio.outputs import Speakers
from coney.client.audio.sound import GameSound
from coney.client.motion import IDLE
from coney.client.render.scene import Stage, View
from coney.client.settings import Settings
from coney.net.picture import Picture
from coney.sim.board import Board
from coney.sim.cards import Ambience, Music, Performance, SoundCue, SoundOptions, Voice
from coney.sim.limits import NOBODY
from coney.sim.seen import BLOW_KINDS, Blow

BUILT_IN = AssetStore(builtin_sources())
VIEW = View((0, -5, 1), (0, 0, 1))
LEVELS = {"blow_heavy": 1000, "step": 100, "bell": 2000, "surf": 300, "fire": 500}
TRACKS = {"score/calm": 10, "score/fight": 20, "theme": 40}


def steady(level):
    return Sound(np.full((RATE // 10, 1), level, np.int16), RATE, bar_ms=200)


class Listening:
    """A level in which each sound is a steady level of its own, recorded to a file."""

    def __init__(self, path, emitters=()):
        assets = {(SOUND, name): steady(level) for name, level in LEVELS.items()}
        assets |= {(MUSIC, name): steady(level) for name, level in TRACKS.items()}
        assets[SOUND, "speech"] = Sound(np.arange(2 * RATE)[:, None] // 16, RATE)  # its level tells how far in it is
        assets[SOUND, "hum"] = Sound(np.full((2 * RATE, 1), 1000, np.int16), RATE)
        self.settings = Settings()
        for name in ("Sound/EffectsVolume", "Sound/MusicVolume"):
            self.settings.override(name, "1")
        self.sound = GameSound(AssetStore([MemorySource(assets)]), self.settings, recording=path)
        self.sound.load(Stage(Scenery((), emitters=emitters), anim_sets=[BUILT_IN.get(ANIM_SET, "builtin")]))
        self.path, self.board, self.picture, self.ticks = path, Board(), Picture.new(), 0
        self.man = self.picture.entities[0]
        self.man.seen.generation, self.man.seen.anim = 1, IDLE

    def play(self, seconds, paused=False):
        """The samples of that much more play."""
        for _ in range(count := round(seconds * 30)):
            self.sound.update(self.picture, VIEW, self.ticks / 30, self.board, 0, self.board.take_changes())
            self.ticks += 1
            self.picture.tick += not paused
        self.sound.output._file.flush()
        with wave.open(str(self.path)) as wav:
            return np.frombuffer(wav.readframes(wav.getnframes()), np.int16).reshape(-1, 2)[-count * RATE // 30 :]


@pytest.fixture
def game(tmp_path):
    game = Listening(tmp_path / "out.wav", (Emitter("fire", (0, 100, 0)),))
    with game.sound:
        game.play(0.5)
        yield game


def test_a_blow_is_heard_once_from_its_side_and_brings_in_the_fights_music(game):
    assert game.play(0.1)[-1].tolist() == [10, 10]
    game.man.x, game.man.y, game.man.seen.blows = 10, -2, BLOW_KINDS + Blow.HEAVY
    heard = game.play(1)
    assert np.count_nonzero(heard[:, 1] > 100) == RATE // 10
    assert heard[:, 1].max() == pytest.approx(1000 * (1 - 6 / 36) ** 2, abs=31)
    assert heard[:, 0].max() < 0.6 * heard[:, 1].max()
    assert heard[-1].tolist() == [20, 20]
    assert game.play(10)[-1].tolist() == [10, 10]


def test_a_brawling_crowd_does_not_drown_the_players_own_blow(game):
    crowd = game.picture.entities[1:101]
    crowd["seen"]["generation"], crowd["seen"]["anim"], crowd["seen"]["partner"] = 1, IDLE, NOBODY
    crowd["y"][:], game.picture.own = np.linspace(0, 20, 100), 0
    game.play(0.1)
    for tick in range(60):  # each is struck once in two thirds of a second
        crowd["seen"]["blows"][tick % 20 :: 20] = (tick // 20 + 1) * BLOW_KINDS + Blow.HEAVY
        din = game.play(1 / 30)
    assert 300 < din.mean() < 2500  # unthinned, the fifteen that sound at once would come to 10,000
    game.play(0.15)
    game.man.seen.blows = BLOW_KINDS + Blow.HEAVY
    assert game.play(0.2).max() == pytest.approx(1000 + 20, abs=10)


def test_a_walk_has_two_footsteps_in_each_stride(game):
    game.man.seen.anim, game.man.vy = 408, 1.3
    stride = np.hypot(*BUILT_IN.get(ANIM_SET, "builtin").moves[408].clip.travel)
    steps = np.count_nonzero(np.diff(game.play(6)[:, 0]) > 50)
    assert steps == pytest.approx(2 * 6 * 1.3 / stride, abs=1.5)


def test_scripts_cue_sounds_and_choose_the_music(game):
    game.board.cue(SoundCue("bell"))
    game.board.cue(SoundCue("no such sound"))
    assert game.play(0.2).max() == 2010
    game.board.post(Music("theme", volume=0.5))
    assert game.play(1)[-1].tolist() == [20, 20]
    game.board.post(SoundOptions(music_volume=0.5))
    assert game.play(0.2)[-1].tolist() == [10, 10]
    game.board.post(Music(""))
    assert game.play(1)[-1].tolist() == [0, 0]


def test_the_ambient_bed_fades_in_over_two_seconds_and_can_be_paused(game):
    game.board.post(Ambience("surf"))
    rising = game.play(3)[:, 0] - 10
    assert (np.argmax(rising == 300) - np.argmax(rising > 0)) / RATE == pytest.approx(2, abs=0.02)
    game.board.post(SoundOptions(paused=True))
    assert game.play(3)[-1].tolist() == [10, 10]


def test_an_emitter_loops_while_it_is_near(tmp_path):
    game = Listening(tmp_path / "out.wav", (Emitter("fire", (0, -2, 1)),))
    with game.sound:
        assert game.play(1)[-1].tolist() == [510, 510]
        game.sound.hush()
        assert game.sound.mixer.take(1000)[-1].tolist() == [0, 0]
        assert game.play(1)[-1].tolist() == [510, 510]


def test_with_no_device_the_game_runs_silent_and_says_so(monkeypatch):
    monkeypatch.setenv("SDL_AUDIODRIVER", "none_such")
    with GameSound(BUILT_IN, Settings()) as sound:
        sound.update(Picture.new(), VIEW, 1)
        assert not sound.play("bell")
        assert "playing without sound" in sound.notices[0]


@pytest.mark.skipif(sys.platform != "linux", reason="uses the C library's usleep")
def test_the_device_is_fed_while_a_slow_frame_holds_pythons_lock(monkeypatch, tmp_path):
    monkeypatch.setenv("SDL_AUDIODRIVER", "disk")
    monkeypatch.setenv("SDL_DISKAUDIOFILE", str(raw := tmp_path / "out.raw"))
    mixer = Mixer()
    ramp = np.arange(1, 30_001, dtype=np.int16)
    mixer.play(Sound(ramp[:, None], RATE), loop=True)
    speakers = Speakers(mixer)
    before = mixer.clock
    ctypes.PyDLL(None).usleep(300_000)  # unlike time.sleep, this keeps the lock
    assert mixer.clock - before > 3000
    speakers.close()
    heard = np.trim_zeros(np.fromfile(raw, np.int16)[::2])
    assert np.array_equal(heard, np.resize(ramp, len(heard)))


@pytest.mark.parametrize("kind", [SOUND, MUSIC], ids=lambda kind: kind.name)
def test_no_built_in_sound_clips_or_clicks(kind):
    for name in BUILT_IN.ids(kind):
        sound = BUILT_IN.get(kind, name)
        samples = sound.samples.astype(int)
        assert 10_000 < np.abs(samples).max() < 32_767, name
        if sound.loop_start is None:
            assert np.abs(samples[[0, -1]]).max() < 300, name
        else:
            steps = np.abs(np.diff(samples, axis=0))
            assert np.abs(samples[-1] - samples[sound.loop_start]).max() <= np.percentile(steps, 99.9), name


def seconds_in(heard):
    """Of the speech, over the calm music."""
    return pytest.approx((int(heard[-1, 0]) - TRACKS["score/calm"]) * 16 / RATE, abs=0.08)


def test_a_voice_stops_when_its_card_comes_down(game):
    game.board.post(Voice("speech", int(game.picture.tick)))
    assert seconds_in(game.play(0.5)) == 0.5
    game.board.remove(Voice)
    assert seconds_in(game.play(0.1)) == 0


def test_a_voice_keeps_time_for_a_late_joiner_and_through_a_pause(game):
    game.board.post(Voice("speech", int(game.picture.tick) - 15))
    assert seconds_in(game.play(0.5)) == 1
    assert seconds_in(game.play(3, paused=True)) == 0
    assert seconds_in(game.play(0.5)) == 1.5
    assert seconds_in(game.play(1)) == 0


def test_a_cinematic_stops_the_automatic_music_and_lowers_a_scripts(game):
    game.board.post(Performance("any", 0, (0, 0, 0), (0, 0, 0, 1), (), (), loops=False, cinematic=True))
    assert game.play(1)[-1, 0] == 0
    game.board.post(Music("theme"))
    assert game.play(1)[-1, 0] == 0.75 * TRACKS["theme"]


def test_a_line_keeps_to_its_speaker(game):
    game.board.post(Voice("speech", int(game.picture.tick), (0, 0, 1.8), speaker=0))
    sides = []
    for game.man.x in (6, -6):
        sides.append(int(game.play(0.5)[-1].argmax()))
    assert sides == [1, 0]


@pytest.mark.parametrize(("yields", "share"), [(True, 0.2), (False, 1)])
def test_a_line_that_yields_is_turned_down_while_one_that_insists_sounds(game, yields, share):
    game.man.y = -3
    game.board.post(Voice("hum", int(game.picture.tick), (0, -3, 1.8), speaker=0, yields=yields))
    alone = game.play(0.5)[-1, 0] - TRACKS["score/calm"]
    game.board.post(Voice("hum", int(game.picture.tick), (0, -3, 1.8), insists=True), 1)
    assert (game.play(0.5)[-1, 0] - TRACKS["score/calm"]) / alone == pytest.approx(1 + share, abs=0.01)
