"""An adaptive binary range coder. Each kernel both writes and reads, so that the two ends cannot disagree.

When decoding, the value passed in is ignored. Either way the coded value is returned.
"""

import numpy as np

from coney.jit.kernels import kernel
from coney.jit.records import I64, Record, Vector

EVEN_ODDS = 1 << 15
NUMBER_ODDS = 16  # how many odds one context of `code_number` takes
_LEARNING_SHIFT = 5
_MASK = 0xFFFFFFFF
_LENGTH_ODDS, _TOP_BIT_ODDS = 10, 4


class Coder(Record):
    low: I64
    high: I64
    window: I64  # decoding: the next four bytes
    at: I64  # may pass `end`: reading there gives zeros, and writing there is only counted
    end: I64
    decoding: I64


@kernel
def _next_byte(coder: Coder, data: Vector[np.uint8]) -> int:
    coder.at += 1
    return int(data[coder.at - 1]) if coder.at <= coder.end else 0


@kernel
def _put_byte(coder: Coder, data: Vector[np.uint8], byte: int) -> None:
    if coder.at < coder.end:
        data[coder.at] = byte
    coder.at += 1


@kernel
def begin(coder: Coder, data: Vector[np.uint8], size: int, decoding: bool) -> None:
    coder.low, coder.high, coder.window = 0, _MASK, 0
    coder.at, coder.end, coder.decoding = 0, size, decoding
    for _ in range(4 * decoding):
        coder.window = coder.window << 8 | _next_byte(coder, data)


@kernel
def finish(coder: Coder, data: Vector[np.uint8]) -> int:
    """End the writing, and give the size that it needed."""
    _put_byte(coder, data, (coder.low >> 24) + 1)
    return coder.at


@kernel
def _code_at_odds(coder: Coder, data: Vector[np.uint8], odds_of_one: int, bit: bool) -> bool:
    low, high = coder.low, coder.high
    middle = low + ((high - low) * odds_of_one >> 16)
    if coder.decoding:
        bit = coder.window <= middle
    high = middle if bit else high
    low = low if bit else middle + 1
    while (low ^ high) >> 24 == 0:
        if coder.decoding:
            coder.window = (coder.window << 8 & _MASK) | _next_byte(coder, data)
        else:
            _put_byte(coder, data, low >> 24)
        low, high = low << 8 & _MASK, (high << 8 & _MASK) | 0xFF
    coder.low, coder.high = low, high
    return bit


@kernel
def code_bit(coder: Coder, data: Vector[np.uint8], odds: Vector[np.uint16], context: int, bit: bool) -> bool:
    chance = np.int64(odds[context])
    bit = _code_at_odds(coder, data, int(chance), bit)
    odds[context] = chance + ((0xFFFF - chance) >> _LEARNING_SHIFT) if bit else chance - (chance >> _LEARNING_SHIFT)
    return bit


@kernel
def code_number(coder: Coder, data: Vector[np.uint8], odds: Vector[np.uint16], context: int, value: int) -> int:
    """Up to 34 bits and a sign: whether it is zero, the sign, the length in unary, then the bits."""
    if code_bit(coder, data, odds, context, value == 0):
        return 0
    negative = code_bit(coder, data, odds, context + 1, value < 0)
    size, length = abs(value), 0
    while length < 33 and code_bit(coder, data, odds, context + 2 + min(length, _LENGTH_ODDS - 1), size >> length > 1):
        length += 1
    coded = 1
    for place in range(length - 1, -1, -1):
        bit = size >> place & 1 == 1
        if coded == 1 and length <= _TOP_BIT_ODDS:
            bit = code_bit(coder, data, odds, context + 1 + _LENGTH_ODDS + length, bit)
        else:
            bit = _code_at_odds(coder, data, EVEN_ODDS, bit)
        coded = coded * 2 + bit
    return -coded if negative else coded
