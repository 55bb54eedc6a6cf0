"""The tables that only the game's executable holds. Their addresses are those of the one documented release."""

import numpy as np
from construct import Bytes, Int16ul, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Data, FormatError, Layout, require, span, text

ELF = Layout(
    "executable header",
    "signature" / Bytes(4),
    Padding(0x18),
    "segments_at" / Int32ul,
    Padding(10),
    "segment_size" / Int16ul,
    "segments" / Int16ul,
)
SEGMENT = Layout("segment", "type" / Int32ul, "offset" / Int32ul, "address" / Int32ul, Padding(4), "size" / Int32ul)
SPEECH_COMMAND = Layout("speech command", "id" / Int32ul, "name_address" / Int32ul)
_LOADABLE = 1

RANDOM_TABLE = (0x005117E0, 1024)  # an address and a count
SAMPLE_RATES = (0x0050A9E0, 73)
VOICE_DIRECTIONS = (0x0050A910, 200)
SPEECH_COMMANDS = (0x0050AAA8, 207)

# The rates that lie between the steps of 750 Hz. The research does not say where 12,000 and the like fall exactly.
_ODD_RATES = {11: 8000, 17: 11025, 25: 16000, 34: 22050, 35: 22250, 65: 44100, 71: 48000, 72: 9999}
_RATES_CHECKED = {11: 8000, 34: 22050, 36: 22500, 65: 44100}


def _memory(executable: Data, address: int, size: int) -> memoryview:
    header = ELF.read(executable)
    require(header.signature == b"\x7fELF", "the executable is not an ELF file")
    for number in range(header.segments):
        segment = SEGMENT.read(executable, header.segments_at + number * header.segment_size)
        if segment.type == _LOADABLE and 0 <= address - segment.address < segment.size:
            return span(executable, segment.offset + address - segment.address, size, "table")
    raise FormatError(f"the executable has nothing at {address:#x}")


def _table(executable: Data, table: tuple[int, int], dtype: str) -> NDArray[np.uint32]:
    address, count = table
    return np.frombuffer(_memory(executable, address, count * np.dtype(dtype).itemsize), dtype).astype(np.uint32)


def random_table(executable: Data) -> tuple[int, ...]:
    values = tuple(_table(executable, RANDOM_TABLE, "<u4").tolist())
    require(len(set(values)) == len(values), "the random table is not where it should be")
    return values


def sample_rates(executable: Data) -> tuple[int, ...]:
    rates = tuple(_table(executable, SAMPLE_RATES, "<u2").tolist())
    require(
        all(rates[index] == rate for index, rate in _RATES_CHECKED.items()), "the rate table is not where it should be"
    )
    return rates


def estimated_sample_rates() -> tuple[int, ...]:
    """The rate table as far as the research lets it be worked out, for a disc whose executable cannot give it."""
    rates, step = [], 0
    for index in range(SAMPLE_RATES[1]):
        rates.append(_ODD_RATES.get(index, 750 * step))
        step = rates[-1] // 750 + 1
    return tuple(rates)


def voice_directions(executable: Data) -> list[int]:
    """A voice's volume in per cent, by the angle between the speaker's facing and the listener."""
    return list(_table(executable, VOICE_DIRECTIONS, "u1").tolist())


def speech_commands(executable: Data) -> list[str]:
    address, count = SPEECH_COMMANDS
    rows = SPEECH_COMMAND.rows(_memory(executable, address, count * SPEECH_COMMAND.size), count)
    require((rows["id"] == np.arange(count)).all(), "the speech commands are not where they should be")
    return [text(_memory(executable, name, 64)) for name in rows["name_address"].tolist()]
