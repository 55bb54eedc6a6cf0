"""From the name of a sound or a track to its samples."""

import dataclasses
import functools
from typing import Any

from coney.assets.formats.binary import FormatError, Warn, require, skipping, text
from coney.assets.formats.chunks import Resource
from coney.assets.formats.executable import estimated_sample_rates, sample_rates
from coney.assets.formats.global_lists import first_rows
from coney.assets.formats.sounds import (
    LOOPS,
    STREAMED,
    decode_bank_sound,
    decode_interleaved,
    decode_stream,
    interleaved_size,
    read_bank_index,
    read_sound_tables,
)
from coney.assets.ps2.files import Disc, DiscFile
from coney.assets.ps2.release import BANKS, BOOT_FILE, MUSIC_STREAMS, SOUND_STREAMS
from coney.assets.ps2.wad import Wad
from coney.assets.types import Sound

_HIGHEST_RATE = 192_000


def _sound(samples: Any, rate: int, loops: bool) -> Sound:
    require(0 < rate <= _HIGHEST_RATE, f"a sound's rate is {rate}")
    return Sound(samples, rate, 0 if loops else None)


class Audio:
    def __init__(self, disc: Disc, wad: Wad, global_lists: Resource, warn: Warn) -> None:
        self._disc, self._wad, self._warn = disc, wad, warn
        self.tables = read_sound_tables(global_lists)
        self.sound_rows = first_rows(self.tables.sounds)
        self._stereo_rows = first_rows(self.tables.stereo)
        names = (text(name).lower().removeprefix("music/") for name in self.tables.music["name"].tolist())
        self.tracks = dict(zip(names, self.tables.music, strict=True))

    @functools.cached_property
    def rates(self) -> tuple[int, ...]:
        with skipping("the sample rates are estimated", self._warn):
            return sample_rates(self._disc.file(BOOT_FILE).read())
        return estimated_sample_rates()

    @functools.cached_property
    def _bank_sounds(self) -> dict[int, tuple[DiscFile, int, int]]:
        """The bank that has each, and where in it."""
        places: dict[int, tuple[DiscFile, int, int]] = {}
        for bank in BANKS:
            if entry := self._wad.locate(f"{bank}.msb"):
                with skipping(f"{bank}.msd", self._warn):
                    for hashed, (offset, size) in read_bank_index(self._wad.read(f"{bank}.msd"), entry.size).items():
                        places.setdefault(hashed, (entry, offset, size))
        return places

    def _class_of(self, hashed: int) -> Any:
        require(hashed in self.sound_rows, "a sound has no record")
        number = self.tables.sounds[self.sound_rows[hashed]]["sound_class"]
        require(number < len(self.tables.classes), f"there is no sound class {number}")
        return self.tables.classes[number]

    def is_streamed(self, hashed: int) -> bool:
        return bool(self._class_of(hashed)["flags"] & STREAMED)

    def _described(self, hashed: int, samples: Any) -> Sound:
        near, far_fifths, flags, priority, _ = self._class_of(hashed).item()
        *_, spread, volume, index, _ = self.tables.sounds[self.sound_rows[hashed]].item()
        plain = _sound(samples, self.rates[index] if index < len(self.rates) else 0, bool(flags & LOOPS))
        if 5 * far_fifths > near:  # an interface sound has no range, and keeps the usual one
            plain = dataclasses.replace(plain, near=near, far=5 * far_fifths)
        return dataclasses.replace(plain, volume=volume / 100, priority=priority, pitch_spread=min(spread, 50) / 100)

    def bank_sound(self, hashed: int, data: bytes | memoryview) -> Sound:
        return self._described(hashed, decode_bank_sound(data))

    def sound(self, hashed: int) -> Sound | None:
        """None for a name with no record: the game's own scripts ask for some."""
        if hashed not in self.sound_rows:
            return None
        if not self.is_streamed(hashed):
            place = self._bank_sounds.get(hashed)
            return self.bank_sound(hashed, place[0].read(*place[1:])) if place else None
        record, streams = self.tables.sounds[self.sound_rows[hashed]], self._disc.file(SOUND_STREAMS)
        if self._class_of(hashed)["channels"] < 2:
            return self._described(hashed, decode_stream(streams.read(int(record["offset"]), int(record["size"]))))
        if hashed not in self._stereo_rows:
            raise FormatError("a stereo sound is not in the stereo table")
        stereo = self.tables.stereo[self._stereo_rows[hashed]]
        return self._described(
            hashed, decode_interleaved(streams.read(int(record["offset"]), interleaved_size(stereo)), stereo)
        )

    def track(self, name: str) -> Sound | None:
        if (record := self.tracks.get(name.removeprefix("music/"))) is None:
            return None
        data = self._disc.file(MUSIC_STREAMS).read(int(record["offset"]), interleaved_size(record))
        return _sound(decode_interleaved(data, record), int(record["rate"]), loops=True)
