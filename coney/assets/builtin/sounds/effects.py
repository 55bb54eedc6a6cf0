"""Blows, feet, things, signals and menus."""

import numpy as np

from coney.assets.builtin.sounds.synth import (
    Signal,
    burst,
    driven,
    hertz,
    hiss,
    layered,
    ring,
    saw,
    shaped,
    thump,
    times,
    to_sound,
)
from coney.assets.types import Sound

_WOOD, _CAN, _BLADE = (210, 470, 820, 1350), (176, 395, 610, 1040, 1570, 2380), (2650, 4100, 6350)


def make() -> dict[str, Sound]:
    return _fighting() | _feet() | _things() | _signals()


def _blow(weight: float, seed: int) -> Signal:
    """A slap of skin over the thud of the body behind it. Heavier ones are lower and longer, and crunch."""
    return driven(
        layered(
            0.9 * burst(0.012 + 0.012 * weight, 1100 - 400 * weight, 6000, seed),
            0.8 * burst(0.025 + 0.035 * weight, 180, 1100 - 300 * weight, seed + 1),
            (0.004, thump(230 - 70 * weight, 85 - 40 * weight, 0.035 + 0.07 * weight)),
            (0.022, 0.5 * weight * burst(0.012, 1800, 5000, seed + 2)),
            (0.045, 0.3 * weight * burst(0.02, 1200, 4000, seed + 3)),
        ),
        1.8 + 1.6 * weight,
    )


def _swish(seconds: float, pitch: float, seed: int) -> Signal:
    share = times(seconds) / seconds
    low, high = hiss(seconds, pitch / 2, pitch, seed), hiss(seconds, 1.6 * pitch, 3 * pitch, seed + 1)
    swell = np.sin(np.pi * share**0.8) ** 2
    return shaped(low * swell + 0.6 * high * swell**3, 0.005)


def _fighting() -> dict[str, Sound]:
    cloth = layered(thump(170, 95, 0.03), 0.9 * burst(0.03, 250, 1500, 20), 0.2 * burst(0.01, 2000, 5000, 21))
    fall = layered(
        thump(120, 48, 0.08), 0.8 * burst(0.06, 90, 700, 22), (0.11, 0.5 * cloth), 0.1 * burst(0.1, 1500, 5000, 23)
    )
    blows = {
        "blow_light": (_blow(0, 1), 0.55),
        "blow_medium": (_blow(0.35, 5), 0.65),
        "blow_heavy": (_blow(0.7, 9), 0.75),
        "blow_crushing": (_blow(1, 13), 0.85),
        "blow_blocked": (driven(cloth, 1.4), 0.45),
        "blow_weapon": (driven(layered(_blow(0.6, 17), ring((520, 1130, 1900), 0.035)), 1.6), 0.8),
        "body_fall": (driven(fall, 2), 0.6),
    }
    return {name: to_sound(*made, priority=10, pitch_spread=0.09) for name, made in blows.items()} | {
        "whoosh": to_sound(_swish(0.2, 750, 30), 0.3, far=22, priority=14, pitch_spread=0.18),
        "throw": to_sound(_swish(0.34, 480, 32), 0.4, far=25, priority=14, pitch_spread=0.1),
    }


def _scatter(count: int, seconds: float, pitches: tuple[float, float], decay: float, seed: int) -> Signal:
    """Small pieces landing, thick at first and then thinning out."""
    random = np.random.default_rng(seed)
    pieces = []
    for share in random.random(count) ** 2:
        pitch, loudness = random.uniform(*pitches), (1.05 - share) * random.uniform(0.3, 1)
        pieces.append((share * seconds, loudness * ring((pitch, 1.57 * pitch), decay)))
    return layered(*pieces)


def _feet() -> dict[str, Sound]:
    contacts = {
        "stone": layered(0.6 * thump(170, 90, 0.014), burst(0.011, 500, 3200, 40)),
        "wood": layered(thump(190, 105, 0.03), 0.6 * ring(_WOOD, 0.022), 0.4 * burst(0.008, 700, 3000, 41)),
        "metal": layered(
            0.6 * thump(170, 110, 0.02), 0.6 * ring((340, 790, 1490, 2470), 0.055), burst(0.006, 900, 5000, 42)
        ),
        "sand": 0.6 * burst(0.04, 300, 2600, 43, attack=0.025),
        "gravel": layered(burst(0.04, 700, 5000, 44, attack=0.012), 0.4 * _scatter(22, 0.12, (1500, 5000), 0.003, 45)),
    }
    sounds = {}
    for floor, contact in contacts.items():
        made = {
            "step": (layered(contact, (0.055, 0.45 * contact)), 0.13),  # heel, then toe
            "run": (layered(contact, (0.018, 0.5 * contact), 0.2 * burst(0.03, 1500, 6000, 46, attack=0.02)), 0.22),
            "land": (layered(contact, (0.03, contact), 1.2 * thump(120, 55, 0.05)), 0.42),
        }
        for foot, (signal, volume) in made.items():
            sounds[f"{foot}_{floor}"] = to_sound(signal, volume, near=3, far=17, priority=20, pitch_spread=0.13)
    return sounds


def _bounced(knock: Signal) -> Signal:
    return layered(knock, (0.13, 0.5 * knock), (0.22, 0.25 * knock), (0.27, 0.1 * knock))


def _things() -> dict[str, Sound]:
    knock, clang = layered(ring(_WOOD, 0.03), burst(0.008, 600, 4000, 50)), ring(_CAN, 0.13)
    glass = layered(burst(0.035, 2000, 11000, 51), 0.5 * _scatter(45, 0.6, (2400, 8500), 0.028, 52))
    splinter = layered(
        thump(150, 70, 0.05), burst(0.06, 400, 4500, 53), 0.7 * _scatter(24, 0.55, (200, 900), 0.018, 54)
    )
    crash = layered(clang, burst(0.05, 400, 6000, 55), (0.16, 0.5 * clang))
    latch = layered(burst(0.004, 1500, 7000, 57), (0.05, ring((1400, 2900), 0.015)))
    slam = layered(thump(130, 60, 0.07), 0.7 * ring(_WOOD, 0.04), 0.5 * burst(0.02, 300, 3000, 58))
    creak = shaped(hiss(0.4, 700, 1100, 59) * (1 + np.sin(times(0.4) * 260)), 0.1, 0.2, 0.1)
    rattle = shaped(hiss(1.4, 200, 2600, 64) * (1.2 + np.sin(times(1.4) * 95)), 0.1, release=0.3)
    panel = layered(thump(140, 70, 0.06), ring((118, 263, 441, 730), 0.09), 0.6 * burst(0.02, 500, 5000, 65))
    blast = layered(
        1.5 * thump(90, 28, 0.35), burst(0.3, 40, 700, 66), 0.5 * burst(0.09, 600, 6000, 67), (0.5, 0.2 * crash)
    )
    made = {
        "door_open": (layered(latch, (0.06, 0.15 * creak)), 0.4),
        "door_close": (layered(0.1 * creak, (0.42, slam), (0.44, 0.4 * latch)), 0.5),
        "door_hit": (driven(layered(slam, 0.3 * splinter), 1.8), 0.7),
        "shutter": (rattle, 0.35),
        "car_hit": (driven(panel, 2), 0.7),
        "explosion": (driven(blast, 2.5), 0.95),
        "break": (driven(splinter, 2), 0.7),
        "break_bottle": (glass, 0.65),
        "glass": (glass, 0.65),
        "break_trash_can": (driven(crash, 1.6), 0.65),
        "break_stereo": (layered(splinter, 0.5 * glass), 0.7),
        "drop": (_bounced(knock), 0.35),
        "drop_bottle": (_bounced(ring((1850, 3400, 5200), 0.04)), 0.3),
        "drop_knife": (_bounced(ring(_BLADE, 0.05)), 0.25),
        "drop_trash_can": (_bounced(crash), 0.5),
        "pick_up": (layered(burst(0.03, 900, 4500, 56, attack=0.03), (0.06, 0.4 * knock)), 0.22),
    }
    return {name: to_sound(*each, pitch_spread=0.07) for name, each in made.items()}


def _notes(notes: tuple[int, ...], gap: float, decay: float, brightness: float = 2200) -> Signal:
    tones = (shaped(saw(hertz(note), 6 * decay, brightness), 0.004, decay) for note in notes)
    return layered(*((number * gap, tone) for number, tone in enumerate(tones)))


def _signals() -> dict[str, Sound]:
    bell = layered(ring((880, 2110, 2390, 3650, 5230), 0.45), 0.3 * burst(0.004, 2000, 8000, 60))
    roar = hiss(2.6, 350, 1300, 61) + 0.4 * hiss(2.6, 1800, 3000, 62) * (1 + hiss(2.6, 3, 9, 63))
    made = {
        "ui_move": (_notes((76,), 0, 0.022), 0.2),
        "ui_accept": (_notes((69, 76, 81), 0.045, 0.07), 0.3),
        "ui_back": (_notes((69, 62), 0.06, 0.05, 1300), 0.28),
        "countdown": (_notes((69,), 0, 0.09), 0.35),
        "bell": (layered(bell, (0.19, bell)), 0.45),
        "objective": (_notes((72, 76, 81), 0.09, 0.18), 0.35),
        "win": (_notes((57, 64, 69, 73, 76, 81), 0.11, 0.4), 0.5),
        "lose": (_notes((57, 53, 50, 45), 0.24, 0.4, 900), 0.5),
        "cheer": (shaped(roar, 0.3, 1.4, 1.0), 0.5),
    }
    return {name: to_sound(*each, priority=2) for name, each in made.items()}
