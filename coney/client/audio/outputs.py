"""Where a mixer's samples go: the sound device, or a WAV file."""

import atexit
import contextlib
import ctypes
import wave
from pathlib import Path

from coney.client.audio.mixer import Mixer
from coney.client.audio.mixing import FRAME_BYTES, RATE, fill
from coney.client.sdl import sdl2, sdl_error
from coney.errors import ConeyError
from coney.jit.native import address_of
from coney.jit.records import raw_bytes

_DEVICE_FRAMES = 1024
_LONGEST_WAV = (1 << 32) // FRAME_BYTES - RATE  # frames; the format counts bytes in 32 bits


class NoSoundDeviceError(ConeyError):
    pass


class Speakers:
    """SDL's own thread calls the mixing kernel directly, so neither a slow frame nor Python's lock can starve it."""

    def __init__(self, mixer: Mixer) -> None:
        if (kernel := address_of(fill)) is None:
            raise NoSoundDeviceError("sound needs compiled kernels")
        if sdl2.SDL_InitSubSystem(sdl2.SDL_INIT_AUDIO) != 0:
            raise NoSoundDeviceError(f"there is no sound device ({sdl_error()})")
        desk = ctypes.c_void_p(raw_bytes(mixer.desk).ctypes.data)
        wanted = sdl2.SDL_AudioSpec(RATE, sdl2.AUDIO_S16SYS, 2, _DEVICE_FRAMES, sdl2.SDL_AudioCallback(kernel), desk)
        self._mixer, self._device = mixer, sdl2.SDL_OpenAudioDevice(None, 0, wanted, None, 0)
        if not self._device:
            cause = sdl_error()
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
            raise NoSoundDeviceError(f"there is no sound device ({cause})")
        mixer.lock = self
        atexit.register(self.close)  # the thread must not outlive the samples
        sdl2.SDL_PauseAudioDevice(self._device, 0)

    def __enter__(self) -> None:
        sdl2.SDL_LockAudioDevice(self._device)

    def __exit__(self, *_error: object) -> None:
        sdl2.SDL_UnlockAudioDevice(self._device)

    def pass_time(self, seconds: float) -> None:
        """The device keeps its own time."""

    def close(self) -> None:
        if self._device:
            atexit.unregister(self.close)
            sdl2.SDL_CloseAudioDevice(self._device)
            sdl2.SDL_QuitSubSystem(sdl2.SDL_INIT_AUDIO)
            self._device, self._mixer.lock = 0, contextlib.nullcontext()


class Recording:
    """Mixes as game time passes, so that the same play gives the same file."""

    def __init__(self, mixer: Mixer, path: Path) -> None:
        self._mixer, self._seconds = mixer, 0.0
        self._file = path.open("wb")
        self._wav = wave.Wave_write(self._file)
        self._wav.setparams((2, 2, RATE, 0, "NONE", ""))

    def pass_time(self, seconds: float) -> None:
        self._seconds += seconds
        due = min(round(self._seconds * RATE), _LONGEST_WAV) - self._mixer.clock
        self._wav.writeframes(self._mixer.take(due).tobytes())

    def close(self) -> None:
        self._wav.close()
        self._file.close()
