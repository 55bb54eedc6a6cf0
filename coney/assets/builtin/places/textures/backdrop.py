"""The sky and the far city."""

import numpy as np

from coney.assets.builtin.places.textures.brushes import (
    Dice,
    Pixels,
    blend,
    coordinates,
    gradient,
    noise,
    ramp,
    with_alpha,
)


def night_sky(dice: Dice) -> Pixels:
    """From high up at the top to the horizon, where the city's glow meets the fog."""
    _, y = coordinates(512)
    sky = gradient(
        y,
        {
            0: (0.02, 0.03, 0.09),
            0.55: (0.04, 0.06, 0.17),
            0.74: (0.11, 0.10, 0.28),
            0.89: (0.29, 0.16, 0.35),
            0.97: (0.42, 0.22, 0.34),
            1: (0.14, 0.11, 0.23),
        },
    )
    stars = (dice.random(y.shape) > 0.9985) * dice.random(y.shape) ** 2 * ramp(y, 0.93, 0.7) * ramp(y, 0.05, 0.2)
    return np.asarray(sky + 0.7 * stars)


def day_sky(dice: Dice) -> Pixels:
    return gradient(coordinates(128)[1], {0: (0.25, 0.42, 0.72), 0.7: (0.42, 0.58, 0.8), 1: (0.62, 0.70, 0.80)})


def moon(dice: Dice) -> Pixels:
    x, y = coordinates(128)
    radius = np.hypot(x - 0.5, y - 0.5)
    disc = ramp(radius, 0.15, 0.14)
    face = blend((1, 0.98, 0.9), (0.78, 0.8, 0.82), ramp(noise(dice, 128, 3), 0, 1.2))
    return with_alpha(blend((0.6, 0.7, 1), face, disc), np.maximum(disc, 0.5 * ramp(radius, 0.5, 0.1) ** 2.5))


def clouds(dice: Dice) -> Pixels:
    _, y = coordinates(256)
    body = noise(dice, 256, 18, 5) + 0.35 * noise(dice, 256, 5, 1.5)
    underside = ramp(body - np.roll(body, -3, axis=0), -0.3, 0.9)
    alpha = 0.48 * ramp(body, 0.2, 1.5) * ramp(y, 0, 0.3) * ramp(y, 1, 0.85)
    return with_alpha(blend((0.14, 0.14, 0.3), (0.55, 0.33, 0.45), underside), alpha)


def towers(dice: Dice) -> Pixels:
    """32 storeys of windows. Some floors are working late."""
    x, y = coordinates(256)
    column, storey = (x * 32).astype(int), (y * 32).astype(int)
    lit = (dice.random((32, 32)) < dice.random((32, 1)) ** 3 * 0.6 + 0.2) * dice.uniform(0.5, 1, (32, 32))
    lamps = np.where(dice.random((32, 32, 1)) < 0.8, (1, 0.8, 0.45), (0.6, 0.85, 1))[storey[..., 0], column[..., 0]]
    pane = (x * 32 % 1 < 0.5) & (y * 32 % 1 < 0.5)
    return blend((0.09, 0.09, 0.19), lamps, pane * np.maximum(lit[storey, column], 0.03))


PAINTERS = (night_sky, day_sky, moon, clouds, towers)
