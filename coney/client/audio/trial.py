"""`coney --audio-test`: each speaker, then placed sounds, ambience and a change of music, each named as it plays."""

import time
from collections.abc import Callable
from pathlib import Path

from coney.assets.store import MUSIC, SOUND, AssetStore
from coney.client.audio.mixer import Mixer
from coney.client.audio.mixing import Bus
from coney.client.audio.music import MusicPlayer
from coney.client.audio.outputs import Recording, Speakers
from coney.client.settings import EFFECTS_VOLUME, MUSIC_VOLUME, Settings


def run_audio_test(
    store: AssetStore, settings: Settings, recording: Path | None = None, say: Callable[[str], None] = print
) -> None:
    """Plays through the device, or with `recording` writes a WAV file as fast as it can."""
    mixer = Mixer()
    mixer.desk.buses[Bus.EFFECTS], mixer.desk.buses[Bus.MUSIC] = settings[EFFECTS_VOLUME], settings[MUSIC_VOLUME]
    output = Recording(mixer, recording) if recording else Speakers(mixer)
    try:
        _perform(mixer, store, output.pass_time if recording else time.sleep, say)
    finally:
        output.close()


def _perform(mixer: Mixer, store: AssetStore, wait: Callable[[float], None], say: Callable[[str], None]) -> None:
    for side, pan in (("left", -1), ("right", 1)):
        say(f"a chime on the {side}")
        mixer.play(store.get(SOUND, "ui_accept"), pan=pan)
        wait(0.7)
    say("footsteps, from far left to far right")
    for x in range(-10, 11, 2):
        mixer.play(store.get(SOUND, "run_wood"), (x, 2, 0))
        wait(0.22)
    say("blows, from light to crushing, then a fall and a bottle")
    for name in ("blow_light", "blow_medium", "blow_heavy", "blow_crushing", "body_fall", "break_bottle"):
        mixer.play(store.get(SOUND, name), (0, 2, 0))
        wait(0.45)
    say("surf, under the calm score")
    surf, music = mixer.play(store.get(SOUND, "surf"), loop=True, fade_seconds=1), MusicPlayer(mixer)
    music.play(store.get(MUSIC, "score/calm"), 0)
    wait(3)
    say("the fight's score, from the next bar line")
    music.play(store.get(MUSIC, "score/fight"), 0)
    wait(4)
    mixer.stop(surf, 1)
    music.stop()
    wait(2.2)
