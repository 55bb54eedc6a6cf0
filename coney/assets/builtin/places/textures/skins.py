"""The one texture that all loose objects share, and that of glass."""

from itertools import pairwise

from coney.assets.builtin.places.materials import OBJECT_SKINS
from coney.assets.builtin.places.textures.brushes import Dice, Pixels, Sheet, sheet_of, weathered

# Bands of colour across each skin, as (colour, top, bottom).
_BANDS = {
    "ash": [("#e8c088", 0, 100), ("#b03028", 30, 34), ("#303038", 68, 96)],
    "blade": [("#d0d8e0", 0, 100), ("#ffffff", 0, 30)],
    "rubber": [("#383840", 0, 100), ("#686870", 66, 70)],
    "glass": [("#48a858", 0, 100), ("#e8c850", 0, 8), ("#f0e8d0", 52, 78), ("#c03828", 61, 69)],
    "clay": [("#c06848", 0, 100)],
    "tin": [("#b8bcc0", 0, 100)],
    "speaker": [("#c0c4cc", 0, 100)],
    "deck": [("#c0c4cc", 0, 100), ("#f0b040", 10, 24), ("#282830", 40, 76), ("#70747c", 84, 92)],
    "crate": [("#d0a870", 0, 100), ("#684828", 30, 31), ("#684828", 50, 51), ("#684828", 70, 71)],
    "pills": [("#f87828", 0, 100), ("#ffffff", 0, 36), ("#fff8e0", 48, 70)],
    "notes": [("#88c080", 0, 100), ("#f0e8c8", 40, 60)],
    "plank": [("#9c7c58", 0, 100), ("#806040", 0, 4), ("#705438", 88, 100)],
    "spray": [("#38a8f0", 0, 100), ("#f0f0f0", 0, 28), ("#f8d838", 48, 62)],
}


def objects(dice: Dice) -> Pixels:
    skins = {name: Sheet(64, 64) for name in OBJECT_SKINS}
    for name, bands in _BANDS.items():
        for colour, top, bottom in bands:
            skins[name].box(colour, 0, top, 100, bottom)
    for left in range(2, 100, 7):
        skins["tin"].box("#787c84", left, 34, left + 2.5, 92)
    for colour, radius in (("#181820", 42), ("#484850", 34), ("#a0a4b0", 11)):
        skins["speaker"].oval(colour, 50, 56, radius, radius * 0.7)
    for colour, width in (("#684828", 17), ("#e0bc84", 13)):
        skins["crate"].line(colour, width, (6, 6), (94, 6), (94, 94), (6, 94), (6, 6), (94, 94))
    return weathered(dice, sheet_of([skin.pixels()[..., :3] for skin in skins.values()], 4, 4), 0.05)


def glass(dice: Dice) -> Pixels:
    """A pane with light across it, and the teeth that are left in the frame."""
    whole, broken = Sheet(128, 128, "#a8d0e838"), Sheet(128, 128, "#c0e4f800")
    for left, width, colour in ((30, 16, "#e0f4ff60"), (52, 4, "#f0faff78"), (104, 9, "#e0f4ff50")):
        whole.shape(colour, (left, 0), (left + width, 0), (left + width - 55, 100), (left - 55, 100))
    whole.line("#d8f0ff90", 3, (0, 0), (100, 0), (100, 100), (0, 100), (0, 0))
    cuts = [0, *sorted(dice.uniform(5, 95, 6)), 100]
    for turn in range(4):
        for start, end in pairwise(cuts):
            tooth = [(start, 0.0), (end, 0.0), (dice.uniform(start, end), dice.uniform(3, 9 + (end - start) / 2))]
            for _ in range(turn):
                tooth = [(100 - y, x) for x, y in tooth]
            broken.shape("#c0e4f888", *tooth)
            broken.line("#f0faffc0", 0.7, *tooth[1:], tooth[0])
    return sheet_of([whole.pixels(), broken.pixels()], 2, 1)


PAINTERS = (objects, glass)
