"""Plays sounds on the desk's voices. It reads no clock and opens no device: time passes as samples are taken."""

import contextlib
import random
from contextlib import AbstractContextManager
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Sound, Vec3
from coney.client.audio.mixing import NO_VOICE, RATE, VOICES, Bus, Desk, Pool, Voice, fill, start_voice, stop_voice

SILENT = 0  # the handle of a sound that got no voice


class Mixer:
    def __init__(self) -> None:
        self.desk = Desk.new()
        self.desk.buses[:] = 1
        # A device replaces this with the lock that keeps its thread off the desk.
        self.lock: AbstractContextManager[Any] = contextlib.nullcontext()
        self._wanted = Voice.rows(1)
        self._serials, self._addresses = self.desk.voices["serial"], self.desk.voices["address"]
        self._kept: list[object] = [None] * VOICES  # a voice holds only its samples' address
        self._serial = SILENT
        self._random = random.Random(0)

    @property
    def clock(self) -> int:
        return int(self.desk.clock)

    def listen_from(self, position: Vec3, right: tuple[float, float]) -> None:
        desk = self.desk
        (desk.x, desk.y, desk.z), (desk.right_x, desk.right_y) = position, right

    def play(
        self,
        sound: Sound,
        position: Vec3 | None = None,
        *,
        volume: float = 1.0,
        pitch: float = 1.0,
        pan: float = 0.0,
        loop: bool = False,
        bus: Bus = Bus.EFFECTS,
        pool: Pool = Pool.SAMPLES,
        at: int = 0,
        fade_seconds: float = 0.0,
        skip: float = 0.0,
    ) -> int:
        """Gives a handle. `at` is a time on the clock to wait for, and `skip` the share of the sound to leave out."""
        samples = np.ascontiguousarray(sound.samples, np.int16)
        if not samples.size:
            return SILENT
        frames, channels = samples.shape
        step = abs(sound.rate / RATE * pitch * (1 + sound.pitch_spread * self._random.uniform(-1, 1)))
        loop_start = min(max(sound.loop_start or 0, 0), frames - 1) if loop else -1
        self._serial += 1
        source = step, skip * frames, frames, channels, loop_start, pool, bus, sound.priority
        place = position is not None, *(position or (0, 0, 0)), sound.near, sound.far
        fade = (0, 1 / (fade_seconds * RATE)) if fade_seconds > 0 else (1, 0)
        head = samples.ctypes.data, at, at, self._serial
        self._wanted[0] = (*head, *source, *place, volume * sound.volume, pan, *fade, 0, 0)
        with self.lock:
            number = start_voice(self.desk, self._wanted)
        if number == NO_VOICE:
            return SILENT
        self._kept[number] = samples
        return self._serial

    def stop(self, handle: int, fade_seconds: float = 0.0, at: int = 0) -> None:
        with self.lock:
            stop_voice(self.desk, handle, max(at, self.clock), round(fade_seconds * RATE))

    def adjust(self, handle: int, position: Vec3, volume: float) -> None:
        """Move a placed sound, and set its whole volume."""
        with self.lock:
            for number in np.flatnonzero(self._serials == handle).tolist():
                voice = self.desk.voices[number]
                (voice.x, voice.y, voice.z), voice.volume = position, volume

    def stop_all(self) -> None:
        for handle in self._serials[self._addresses != 0].tolist():
            self.stop(handle)

    def is_playing(self, handle: int) -> bool:
        return bool(self._addresses[self._serials == handle].any())

    def take(self, frames: int) -> NDArray[np.int16]:
        """Mix the next frames, as (frames, 2). Not for a mixer that a device is draining."""
        out = np.zeros((frames, 2), np.int16)
        fill(self.desk, out.ctypes.data, out.nbytes)
        return out
