"""The mixer's kernels. The same calls at the same clock give the same samples, in blocks of any size."""

import math
from enum import IntEnum
from typing import Annotated

from coney.jit.kernels import entry, kernel
from coney.jit.native import callback, shorts_at
from coney.jit.records import F32, F64, I32, I64, Record, Rows

RATE = 48_000
FRAME_BYTES = 4  # two channels of 16 bits
VOICES = 80  # those that may sound, and room for the tails of those that were stopped
NO_VOICE = -1
SHORTEST_FADE = 240  # frames: quick enough to seem a cut, and slow enough not to click
_BLOCK = 1024
_SLEW = 1 / 480  # the most that a level moves in a frame
_CEILING = 0.97 * 32767
_RELEASE = 0.9998  # of the limiter, in each frame
_NEVER_STOLEN = 5  # priorities below this


class Pool(IntEnum):
    """The original's groups of voices."""

    SAMPLES = 0
    STREAMS = 1
    STEREO = 2


_POOL_SIZES = (35, 8, 6)


class Bus(IntEnum):
    EFFECTS = 0
    MUSIC = 1
    MOVIE = 2  # which no setting turns down


class Voice(Record):
    address: I64  # of its samples; 0 when the voice is free
    begins_at: I64  # on the desk's clock
    fades_at: I64  # until then `fade_step` waits
    serial: I64
    step: F64  # of its own frames, in one of the output's
    place: F64
    frames: I32
    channels: I32
    loop_start: I32  # or -1
    pool: I32
    bus: I32
    priority: I32
    placed: I32
    x: F32
    y: F32
    z: F32
    near: F32
    far: F32
    volume: F32
    pan: F32  # -1 left to 1 right, when not placed
    fade: F32
    fade_step: F32  # below 0 once it has been stopped
    left: F32
    right: F32


class Desk(Record):
    clock: I64  # frames mixed
    peak: F64  # as the limiter remembers it
    voices: Annotated[Rows[Voice], VOICES]  # here, since numba forgets a nested record's alignment
    x: F32  # the listener
    y: F32
    z: F32
    right_x: F32 = 1.0
    right_y: F32
    buses: Annotated[Rows[F32], len(Bus)]
    sums: Annotated[Rows[F32], 2 * _BLOCK]


@kernel
def _levels(desk: Desk, voice: Voice) -> tuple[float, float]:
    level = voice.volume * desk.buses[voice.bus]
    if not voice.placed:
        return min(1.0, level * min(1.0, 1 - voice.pan)), min(1.0, level * min(1.0, 1 + voice.pan))
    x, y, z = voice.x - desk.x, voice.y - desk.y, voice.z - desk.z
    squared, aside = x * x + y * y + z * z, x * desk.right_x + y * desk.right_y
    share = min(max((math.sqrt(squared) - voice.near) / max(voice.far - voice.near, 1e-3), 0.0), 1.0)
    loudness = (1 - share) ** 2
    # The ears are half a metre to each side.
    lead = math.sqrt(max(0.0, squared + aside + 0.25)) - math.sqrt(max(0.0, squared - aside + 0.25))
    nearer = min(1.0, level * loudness)
    farther = min(1.0, level * loudness * min(1.0, 0.75 * loudness + 1 - abs(lead)))
    return (farther, nearer) if lead > 0 else (nearer, farther)


@kernel
def _weakest(desk: Desk, pool: int) -> tuple[int, int]:
    """How many voices of a pool are sounding, and the one that matters least."""
    count, weakest = 0, NO_VOICE
    for number in range(VOICES):
        voice = desk.voices[number]
        if voice.address and voice.pool == pool and voice.fade_step >= 0:
            other = desk.voices[max(weakest, 0)]
            quieter = voice.priority == other.priority >= 8 and voice.left + voice.right < other.left + other.right
            if weakest == NO_VOICE or voice.priority > other.priority or quieter:
                weakest = number
            count += 1
    return count, weakest


@kernel
def _fade_out(voice: Voice, at: int, frames: int) -> None:
    if voice.begins_at >= at or voice.fade <= 0:
        voice.address = 0  # it would never have been heard
    voice.fades_at, voice.fade_step = at, -voice.fade / max(frames, SHORTEST_FADE)


@entry
def stop_voice(desk: Desk, serial: int, at: int, frames: int) -> None:
    for number in range(VOICES):
        if desk.voices[number].serial == serial:
            _fade_out(desk.voices[number], at, frames)


@entry
def start_voice(desk: Desk, wanted: Rows[Voice]) -> int:
    """Give the one row of `wanted` a voice, stealing a less important one if need be. Gives its number, or NO_VOICE."""
    voice = wanted[0]
    voice.left, voice.right = _levels(desk, voice)
    if voice.placed and voice.loop_start < 0 and voice.left + voice.right == 0:
        return NO_VOICE
    count, weakest = _weakest(desk, voice.pool)
    if count >= _POOL_SIZES[voice.pool]:
        if desk.voices[weakest].priority <= max(voice.priority, _NEVER_STOLEN - 1):
            return NO_VOICE
        _fade_out(desk.voices[weakest], desk.clock, 0)
    for number in range(VOICES):
        if not desk.voices[number].address:
            desk.voices[number] = voice
            return number
    return NO_VOICE


@kernel
def _mix_voice(desk: Desk, voice: Voice, count: int) -> None:
    samples, channels, sums = shorts_at(voice.address, voice.frames * voice.channels), voice.channels, desk.sums
    wanted_left, wanted_right = _levels(desk, voice)
    place, last, second = voice.place, voice.frames - 1, min(channels - 1, 1)
    for frame in range(max(0, voice.begins_at - desk.clock), count):
        if desk.clock + frame >= voice.fades_at:
            voice.fade = min(1.0, voice.fade + voice.fade_step)
        if place >= voice.frames and voice.loop_start >= 0:
            place = voice.loop_start + (place - voice.frames) % (voice.frames - voice.loop_start)
        if place >= voice.frames or voice.fade < 0:
            voice.address = 0
            break
        voice.left += min(max(wanted_left - voice.left, -_SLEW), _SLEW)
        voice.right += min(max(wanted_right - voice.right, -_SLEW), _SLEW)
        whole = int(place)
        following = whole + 1 if whole < last else voice.loop_start if voice.loop_start >= 0 else last
        share, now, then = place - whole, whole * channels, following * channels
        left = samples[now] * (1 - share) + samples[then] * share
        right = samples[now + second] * (1 - share) + samples[then + second] * share
        sums[2 * frame] += left * voice.left * voice.fade
        sums[2 * frame + 1] += right * voice.right * voice.fade
        place += voice.step
    voice.place = place


@callback
def fill(desk: Desk, address: int, size: I32) -> None:
    """Mix the next `size` bytes. The signature is that of SDL's audio callback."""
    frames = size // FRAME_BYTES
    out = shorts_at(address, 2 * frames)
    for start in range(0, frames, _BLOCK):
        count = min(_BLOCK, frames - start)
        for sample in range(2 * count):
            desk.sums[sample] = 0
        for number in range(VOICES):
            if desk.voices[number].address:
                _mix_voice(desk, desk.voices[number], count)
        for frame in range(count):
            left, right = desk.sums[2 * frame], desk.sums[2 * frame + 1]
            desk.peak = max(max(desk.peak * _RELEASE, _CEILING), max(abs(left), abs(right)))
            gain = _CEILING / desk.peak
            out[2 * (start + frame)], out[2 * (start + frame) + 1] = round(left * gain), round(right * gain)
        desk.clock += count
