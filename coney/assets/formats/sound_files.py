"""A sound file as an editor saved it, turned into samples that the mixer takes."""

from pathlib import Path

import numpy as np
import soundfile

from coney.assets.formats.binary import FormatError, require
from coney.assets.types import Sound

MOST_SAMPLES = 120_000_000  # 20 minutes of stereo at 48 kHz
_BLOCK = 1 << 18


def read_sound(path: Path) -> Sound:
    try:
        with path.open("rb") as raw, soundfile.SoundFile(raw) as file:
            require(file.frames * file.channels <= MOST_SAMPLES, f"it has over {MOST_SAMPLES:,} samples; shorten it")
            # Read as floats: asked for integers, libsndfile leaves a float file's samples unscaled.
            blocks = []
            while len(block := file.read(_BLOCK, "float32", always_2d=True)):
                mixed = block.mean(axis=1, keepdims=True) if file.channels > 2 else block
                blocks.append(np.rint(np.nan_to_num(mixed).clip(-1, 32767 / 32768) * 32768).astype(np.int16))
            require(blocks, "it holds no sound")
            return Sound(np.concatenate(blocks), file.samplerate)
    except soundfile.SoundFileError:
        raise FormatError("it is not a WAV, FLAC, Ogg or MP3 file; save it again") from None
