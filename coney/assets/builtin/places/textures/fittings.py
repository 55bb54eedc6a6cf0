"""Windows, doors, fences, lamps and what lies on the ground."""

import numpy as np

from coney.assets.builtin.places.textures.brushes import (
    Dice,
    Pixels,
    Sheet,
    blend,
    blurred,
    coordinates,
    cracks,
    noise,
    ramp,
    sheet_of,
    weathered,
    with_alpha,
)

_TOYS = ("#f05878", "#58c8f0", "#f8d848", "#78d868", "#f89038", "#b880f0", "#f8f0e8")


def _window(style: int, glass: str, cloth: str, stone: str, frame: str) -> Pixels:
    sheet = Sheet(64, 128, frame)
    sheet.box(glass, 12, 13, 88, 89)
    if style == 0:
        sheet.box(cloth, 12, 13, 88, 38)
    elif style == 1:
        sheet.shape(cloth, (12, 13), (48, 13), (34, 52), (20, 66), (22, 89), (12, 89))
        sheet.shape(cloth, (88, 13), (52, 13), (66, 52), (80, 66), (78, 89), (88, 89))
    elif style == 2:
        for top in range(14, 70, 5):
            sheet.box(cloth, 12, top, 88, top + 2.5)
    else:
        sheet.oval(cloth, 62, 62, 10)
        sheet.box(cloth, 42, 68, 82, 89, 10)
    sheet.box(frame, 10, 49, 90, 53)
    sheet.box(frame, 48, 12, 52, 50)
    sheet.box(stone, 0, 0, 100, 9)
    sheet.box(stone, 0, 93, 100, 100)
    return sheet.pixels()


def _train_window(glass: str, inside: str) -> Pixels:
    sheet = Sheet(64, 128, "#50535a")
    sheet.box(glass, 4, 6, 96, 94, 6)
    sheet.box(inside, 4, 76, 96, 94, 6)
    sheet.box(inside, 66, 6, 69, 94)
    sheet.box("#50535a", 0, 28, 100, 33)
    return sheet.pixels()


def openings(dice: Dice) -> Pixels:
    cloths = ("#9a8f78", "#6a4848", "#788090", "#27324a")
    windows = [_window(style, "#1c2438", cloth, "#b8b0a0", "#6c665c") for style, cloth in enumerate(cloths)]
    door, train_door, louvre = Sheet(64, 128, "#38342f"), Sheet(64, 128, "#303238"), Sheet(64, 128, "#b0b0b0")
    door.box("#6f8f80", 7, 4, 93, 100)
    for top, bottom in ((11, 44), (54, 90)):
        door.box("#4c665a", 20, top, 80, bottom)
        door.box("#668476", 24, top + 2, 80, bottom)
    door.oval("#e0d090", 85, 50, 4)
    for left in (3, 52):
        train_door.box("#c4c8d0", left, 2, left + 45, 100)
        train_door.box("#1c2438", left + 10, 12, left + 35, 48, 6)
    for top in range(8, 90, 9):
        louvre.box("#303030", 8, top, 92, top + 5)
    others = [door.pixels(), train_door.pixels(), _train_window("#1c2438", "#303a50"), louvre.pixels()]
    return weathered(dice, sheet_of(windows + others, 4, 2))


def lit_windows(dice: Dice) -> Pixels:
    rooms = (
        ("#ffd880", "#d89848"), ("#ffc868", "#b85030"), ("#fff0b8", "#b89050"), ("#f8b860", "#583020"),
        ("#90c8f8", "#4870b0"), ("#f89078", "#a03050"), ("#d8f0c0", "#78a078"),
    )  # fmt: skip
    windows = [_window(style % 4, *room, "#383440", "#281c18") for style, room in enumerate(rooms)]
    return weathered(dice, sheet_of([*windows, _train_window("#f0f0c0", "#c88848")], 4, 2), 0.04)


def shelves(dice: Dice) -> Pixels:
    """The insides of two open stalls: prizes, and a row of game cabinets."""
    prizes, games = Sheet(256, 128, "#a85830"), Sheet(256, 128, "#382060")
    for shelf in (32, 63, 94):
        for x in np.arange(5, 98, 7.5):
            fur = str(dice.choice(_TOYS))
            for across, up, radius in ((0, 6, 3.1), (0, 15, 2.4), (-1.9, 19.5, 1), (1.9, 19.5, 1)):
                prizes.oval(fur, x + across, shelf - up, radius)
            for eye in (-0.9, 0.9):
                prizes.oval("#301810", x + eye, shelf - 15.5, 0.35)
        prizes.box("#f8e0a0", 0, shelf, 100, shelf + 3)
    for left, colour in zip(range(2, 98, 14), _TOYS, strict=True):
        games.box("#140c20", left, 18, left + 12, 100)
        games.box(colour, left + 1, 21, left + 11, 31)
        games.box("#184868", left + 1.5, 37, left + 10.5, 62, 1)
        games.box(colour, left, 68, left + 12, 72)
        for x, y in dice.uniform((2.5, 40), (9, 58), (7, 2)):
            games.box(str(dice.choice(_TOYS)), left + x, y, left + x + 1, y + 2)
    x, y = (axis[::2] for axis in coordinates(256))
    lamplight = 1.1 - 0.35 * y - 1.2 * (x - 0.5) ** 2
    return sheet_of([sheet.pixels()[..., :3] * lamplight for sheet in (prizes, games)], 1, 2)


def light(dice: Dice) -> Pixels:
    return np.ones((128, 128, 3))


def bulb(dice: Dice) -> Pixels:
    x, y = coordinates(128)
    radius = np.hypot(x - 0.5, y - 0.5)
    return with_alpha(1, np.maximum(ramp(radius, 0.19, 0.11), 0.7 * ramp(radius, 0.48, 0) ** 1.6))


def chain_link(dice: Dice) -> Pixels:
    x, y = coordinates(128)
    wire = np.minimum(abs((x + y) * 4 % 1 - 0.5), abs((x - y) * 4 % 1 - 0.5))
    return with_alpha((0.85, 0.87, 0.9), ramp(wire, 0.075, 0.02))


def bars(dice: Dice) -> Pixels:
    x, _ = coordinates(128)
    return with_alpha(0.9, ramp(abs(x * 6 % 1 - 0.5), 0.16, 0.08))


def lattice(dice: Dice) -> Pixels:
    x, y = coordinates(128)
    posts = np.minimum(np.minimum(x, 1 - x), np.minimum(y, 1 - y))
    return with_alpha(0.92, ramp(np.minimum(posts, np.minimum(abs(x - y), abs(x + y - 1))), 0.045, 0.025))


def road_paint(dice: Dice) -> Pixels:
    return with_alpha(0.95, 0.8 * ramp(noise(dice, 256, 1) + noise(dice, 256, 9), 2.6, 0.6))


def glitter(dice: Dice) -> Pixels:
    """The moon's path on the sea, from far at the top to near."""
    x, y = coordinates(256)
    path = ramp(abs(x - 0.5), 0.5, 0) ** 1.5 * ramp(y, 1, 0.85)
    return with_alpha((0.85, 0.9, 1), np.minimum(0.49, path * ramp(noise(dice, 256, 7, 0.5) + 2 * path, 1, 2.2)))


def puddle(dice: Dice) -> Pixels:
    """Four of them: dark water in a damp rim, with a rippled streak of light down it."""
    x, y = coordinates(128)
    radius = np.hypot(x - 0.5, y - 0.5)

    def one() -> Pixels:
        edge = radius + 0.05 * noise(dice, 128, 9) + 0.008 * noise(dice, 128, 2)
        water, damp = ramp(edge, 0.33, 0.31), ramp(edge, 0.46, 0.3) * ramp(radius, 0.49, 0.42)
        ripples = noise(dice, 128, 14, 1.6)
        streak = ramp(abs(x - 0.5 + 0.035 * ripples), 0.24, 0.03) ** 1.5 * (1.1 + 0.3 * ripples) * ramp(y, 1.1, 0.3)
        colour = blend((0.03, 0.03, 0.06), blend((0.08, 0.2, 0.26), 1, np.clip(streak, 0, 1)), water)
        return with_alpha(colour, np.maximum((0.55 + 0.3 * np.clip(streak, 0, 1)) * water, 0.3 * damp))

    return sheet_of([one() for _ in range(4)], 2, 2)


def stains(dice: Dice) -> Pixels:
    """Two oil stains, a puddle, cracks, three kinds of litter and a manhole."""
    x, y = coordinates(128)
    radius = np.hypot(x - 0.5, y - 0.5)

    def blot(colour: tuple[float, float, float], softness: float, alpha: float) -> Pixels:
        edge = radius + 0.045 * noise(dice, 128, 7) + 0.01 * noise(dice, 128, 1.5)
        return with_alpha(colour, alpha * ramp(edge, 0.36, 0.36 - softness) * ramp(radius, 0.49, 0.44))

    pictures = [
        blot((0.1, 0.08, 0.07), 0.25, 0.45),
        blot((0.2, 0.14, 0.08), 0.3, 0.4),
        blot((0.1, 0.13, 0.24), 0.12, 0.4),
    ]
    pictures.append(with_alpha(0.1, 0.7 * blurred(cracks(dice, 128, 6, 1), 0.4) * ramp(radius, 0.49, 0.35)))
    for count, size in ((2, 12), (5, 4), (9, 2.5)):
        litter = Sheet(128, 128)
        for centre in dice.uniform(18, 82, (count, 2)):
            angles = dice.uniform(0, 6) + np.array((0, 1.2, 3.1, 4.4))
            corners = centre + size * np.stack([np.cos(angles), np.sin(angles)], axis=1)
            litter.shape(str(dice.choice(("#e8e4d8", "#d8d0b8", "#e8e4d8", "#b8a890"))), *map(tuple, corners))
            # A fold's shadow, a headline and a photograph.
            litter.shape("#a8a090", tuple(corners[1]), tuple(corners[2]), tuple((corners[2] + centre) / 2))
            litter.line("#6c6864", size / 8, *map(tuple, corners[[0, 3]] * 0.62 + centre * 0.38))
            litter.shape("#948e88", *map(tuple, corners * 0.3 + corners[1] * 0.3 + centre * 0.4))
        pictures.append(litter.pixels())
    manhole = Sheet(128, 128)
    for ring in range(8):
        manhole.oval(("#302c2c", "#706860")[ring % 2], 50, 50, 24 - 3 * ring)
    return sheet_of([*pictures, manhole.pixels()], 4, 4)


PAINTERS = (openings, lit_windows, shelves, light, bulb, chain_link, bars, lattice, road_paint, glitter, puddle, stains)
