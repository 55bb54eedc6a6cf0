"""Grounds and walls, which tile. They are painted as by day, since light only ever darkens a texture."""

import numpy as np

from coney.assets.builtin.places.textures.brushes import (
    Dice,
    Pixels,
    blend,
    blurred,
    coordinates,
    cracks,
    mottle,
    noise,
    ramp,
    with_alpha,
)


def _courses(
    dice: Dice, along: Pixels, across: Pixels, length: int, rows: int, shifts: Pixels
) -> tuple[Pixels, Pixels, Pixels]:
    """Rows of blocks: each block's own random tone, and texels from its start along and across the row."""
    row = (across * rows).astype(int)
    place = (along + shifts[row]) % 1 * length
    tone = dice.standard_normal((rows, length))[row, place.astype(int)]
    return tone, place % 1 * len(along) / length, across * rows % 1 * len(along) / rows


def _streaks(dice: Dice, size: int, strength: float) -> Pixels:
    """Where rain has run down a wall."""
    return 1 - strength * ramp(noise(dice, size, 1.5, size / 7) + noise(dice, size, size / 12), 0.3, 3)


def grid(dice: Dice) -> Pixels:
    x, y = coordinates(128)
    edge = np.maximum(abs(x * 2 % 1 - 0.5), abs(y * 2 % 1 - 0.5))
    squares = 0.76 + 0.07 * ((x * 2 // 1 + y * 2 // 1) % 2)
    return blend(squares, (0.45, 0.45, 0.48), ramp(edge, 0.47, 0.49))


def planks(dice: Dice) -> Pixels:
    x, y = coordinates(256)
    tone, along, across = _courses(dice, y, x, 1, 16, dice.integers(0, 4, 16) / 4)
    wood = blend((0.78, 0.62, 0.45), (0.68, 0.62, 0.55), ramp(tone + noise(dice, 256, 6, 30), -1.5, 1.5))
    grain = 1 + 0.06 * noise(dice, 256, 0.5, 14) + 0.07 * tone + 0.12 * (across // 1 == 1)
    nails = (abs(abs(across - 8.5) - 4) < 0.8) & (abs(along % 64 - 3.5) < 0.8)
    return np.asarray(wood * grain * mottle(dice, 256, 0.04) * np.where((across < 1) | (along < 1) | nails, 0.35, 1))


def boards(dice: Dice) -> Pixels:
    x, y = coordinates(128)
    tone, _, across = _courses(dice, y, x, 1, 8, np.zeros(8))
    peeled = ramp(noise(dice, 128, 1.2, 6) + noise(dice, 128, 9), 1.9, 2.3)
    coat = blend((0.9, 0.88, 0.84), (0.66, 0.58, 0.5), peeled) * (1 + 0.04 * tone + 0.035 * noise(dice, 128, 0.5, 9))
    return np.asarray(coat * np.where(across < 1, 0.4, 1) * _streaks(dice, 128, 0.2))


def sand(dice: Dice) -> Pixels:
    x, y = coordinates(256)
    ripples = np.sin((y * 14 + x * 2 + 0.4 * noise(dice, 256, 14)) * 2 * np.pi) * ramp(noise(dice, 256, 18), -1, 1)
    height = 0.5 * ripples - 1.6 * ramp(noise(dice, 256, 3.5, 4.5), 1.2, 2.6)  # wind, and footprints
    relief = np.roll(height, 2, axis=0) - height
    return np.asarray(np.array((1.0, 0.82, 0.62)) * mottle(dice, 256, 0.025) * (1 + 0.22 * relief))


def paving(dice: Dice) -> Pixels:
    x, y = coordinates(256)
    # Turned by 45 degrees, the flags still repeat with the texture.
    u, v = (x + y) * 4, (x - y + 1) * 4
    column, row = u.astype(int), v.astype(int)
    tone = dice.standard_normal((8, 4))[(column + row) % 8, (column - row) % 8 // 2]
    flags = np.where((column + row) % 2, (0.72, 0.69, 0.63), (0.61, 0.54, 0.5)) * (1 + 0.035 * tone)
    joint = ramp(np.maximum(abs(u % 1 - 0.5), abs(v % 1 - 0.5)), 0.465, 0.495)
    marks = np.maximum(np.maximum(joint, cracks(dice, 256, 5)), ramp(noise(dice, 256, 1.4), 3, 3.4))
    return np.asarray(flags * mottle(dice, 256, 0.05) * (1 - 0.45 * marks))


def asphalt(dice: Dice) -> Pixels:
    patched = ramp(noise(dice, 256, 16) + 0.15 * noise(dice, 256, 2), 1.0, 1.15)
    grit = 1 + 0.07 * noise(dice, 256, 0.4)
    road = blend((0.56, 0.55, 0.56), (0.49, 0.48, 0.5), patched) * grit * mottle(dice, 256, 0.05)
    return np.asarray(road * (1 - 0.5 * cracks(dice, 256, 9)))


def concrete(dice: Dice) -> Pixels:
    x, y = coordinates(256)
    tone, along, across = _courses(dice, x, y, 2, 2, np.zeros(2))
    slab = np.array((0.76, 0.74, 0.70)) * mottle(dice, 256, 0.055) * (1 + 0.03 * tone) * _streaks(dice, 256, 0.14)
    return np.asarray(slab * (1 - 0.4 * np.maximum(cracks(dice, 256, 4), (along < 1.5) | (across < 1.5))))


def gravel(dice: Dice) -> Pixels:
    stones = noise(dice, 256, 1.4)
    relief = np.roll(stones, 1, axis=0) - stones
    colour = blend((0.62, 0.59, 0.56), (0.6, 0.52, 0.44), ramp(noise(dice, 256, 14), -1.5, 2))
    return np.asarray(colour * (1 + 0.09 * stones + 0.17 * relief) * mottle(dice, 256, 0.035))


def sleepers(dice: Dice) -> Pixels:
    x, y = coordinates(256)
    timber = ((abs(x * 4 % 1 - 0.5) < 0.2) & (abs(y - 0.5) < 0.47)).astype(float)
    bed = gravel(dice) * (1 - 0.6 * blurred(timber, 3)) * (1 - 0.3 * ramp(abs(y - 0.5), 0.2, 0))
    return blend(bed, np.array((0.42, 0.32, 0.25)) * (1 + 0.13 * noise(dice, 256, 0.7, 12)), timber)


def tar(dice: Dice) -> Pixels:
    """Long, lapped rolls of gritty felt, daubed with pitch along the laps."""
    x, y = coordinates(256)
    tone, along, across = _courses(dice, x, y, 1, 5, dice.random(5))
    laps = ramp(np.minimum(np.minimum(across, 51.2 - across), along) - 0.45 * noise(dice, 256, 3), 2.0, 0.9)
    felt = np.array((0.5, 0.47, 0.5)) * (1 + 0.09 * tone + 0.07 * noise(dice, 256, 0.4)) * mottle(dice, 256, 0.045)
    wrinkles = noise(dice, 256, 2, 9) * ramp(noise(dice, 256, 14), 0, 1.5)
    felt *= 1 + 0.14 * ramp(across, 7, 2) + 0.12 * (np.roll(wrinkles, 2, axis=1) - wrinkles)
    return blend(felt, (0.19, 0.19, 0.23), 0.85 * np.maximum(laps, cracks(dice, 256, 3, 0.6)))


def _brickwork(dice: Dice, clay: tuple[float, ...], burnt: tuple[float, ...], mortar: tuple[float, ...]) -> Pixels:
    x, y = coordinates(256)
    tone, along, across = _courses(dice, x, y, 10, 32, np.arange(32) % 2 / 20)
    bricks = blend(clay, burnt, ramp(tone, -1, 2.2)) * np.where(across > 7, 0.75, 1)
    wall = np.where((along < 1.3) | (across < 1), mortar, bricks)
    return np.asarray(wall * mottle(dice, 256, 0.07) * _streaks(dice, 256, 0.35))


def brick(dice: Dice) -> Pixels:
    return _brickwork(dice, (0.76, 0.40, 0.29), (0.47, 0.27, 0.24), (0.66, 0.6, 0.54))


def pale_brick(dice: Dice) -> Pixels:
    return _brickwork(dice, (0.88, 0.83, 0.73), (0.68, 0.61, 0.53), (0.55, 0.52, 0.48))


def paint(dice: Dice) -> Pixels:
    rust = ramp(noise(dice, 128, 1) * 0.6 + noise(dice, 128, 5), 2.0, 2.8)
    return np.asarray(
        blend((0.92, 0.92, 0.92), (0.6, 0.42, 0.3), rust) * mottle(dice, 128, 0.035) * _streaks(dice, 128, 0.18)
    )


def shutter(dice: Dice) -> Pixels:
    _, y = coordinates(128)
    return np.asarray(paint(dice) * np.interp(y * 16 % 1, (0, 0.3, 0.75, 0.95), (1.05, 0.95, 0.75, 0.45)))


def sea(dice: Dice) -> Pixels:
    swell = noise(dice, 256, 14, 2.5) + 0.5 * noise(dice, 256, 3, 0.8)
    return blend(blend((0.08, 0.2, 0.32), (0.2, 0.4, 0.52), ramp(swell, -2, 2)), (0.9, 1, 1), ramp(swell, 1.7, 2.8))


def surf(dice: Dice) -> Pixels:
    """Breakers, from the wet sand at the top to the open sea at the bottom."""
    _, y = coordinates(256)
    depth = y + 0.02 * noise(dice, 256, 14, 30)
    crests = sum(ramp(depth, at, at + 0.01) * ramp(depth, at + 0.17, at) for at in (0.22, 0.45, 0.7))
    foam = ramp(crests * (1 + 0.3 * noise(dice, 256, 2, 1.2)), 0.25, 0.9)
    water = blend((0.25, 0.22, 0.2), (0.16, 0.33, 0.44), ramp(depth, 0.2, 0.3))
    alpha = np.interp(depth, (0.06, 0.2, 0.4, 0.8, 0.94), (0, 0.5, 1, 1, 0))
    return with_alpha(blend(water, 1, foam), np.maximum(alpha, foam))


PAINTERS = (
    grid,
    planks,
    boards,
    sand,
    paving,
    asphalt,
    concrete,
    gravel,
    sleepers,
    tar,
    brick,
    pale_brick,
    paint,
    shutter,
    sea,
    surf,
)
