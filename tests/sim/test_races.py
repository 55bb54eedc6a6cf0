"""Mugging and cuffing, by the player's skill and the victim's walk of life."""

import dataclasses
import math

import pytest
from pytest import approx

from coney.assets.tables import BrainType, Station
from coney.sim.anims import Anim
from coney.sim.combat.races import RACING
from coney.sim.inputs import Command
from tests.support.yard import HERO, VICTIM, Yard


def racing(cuffs, skill, **victim):
    yard = Yard()
    characters, own = yard.sim.tables.characters, "cuffing_skill" if cuffs else "mugging_skill"
    yard.sim.define_character(HERO, dataclasses.replace(characters[HERO], **{own: skill}))
    yard.sim.define_character(VICTIM, dataclasses.replace(characters[VICTIM], **victim))
    yard.add_dummy()
    yard.hero.cuffs = 1
    yard.step(2)
    for button, hold in (("circle", Anim.FRONT_HOLD), ("circle", Anim.MOUNT))[: 1 + cuffs]:
        yard.tap(button)
        yard.until(lambda hold=hold: yard.hero.anim == hold)
    yard.tap("r1" if cuffs else "triangle")
    while yard.hero.anim not in RACING:
        yard.step()
    return yard


def run(yard, size):
    """The ms that the race takes, those until its angle first jumps, and the clip that ends it."""
    angles = []
    while yard.hero.anim in RACING:
        angles.append(float(yard.hero.race_angle))
        yard.point(math.degrees(angles[-1]), size)
        yard.step()
    return len(angles) / 0.03, angles.count(angles[0]) / 0.03, yard.hero.anim


BUM, WOMAN, POLICE = {"station": Station.BUM}, {"station": Station.WOMAN}, {"brain": BrainType.POLICE}
MUGGINGS = [
    ({}, "5000 2000 10000, 5000 1250 11000, 3000 1000 7000"),
    (POLICE, "5000 2000 8250, 3500 2000 5500, 6000 1200 10000"),
    (BUM, "3000 3000 10000, 4000 2000 13000, 5000 2500 13000"),
    (WOMAN, "3000 1500 10000, 4000 2000 10000, 5000 2500 10000"),
    ({"brain": BrainType.DEALER}, "2750 750 4500, 2750 750 4500, 2750 750 5000"),
    ({"brain": BrainType.WARRIOR}, "4000 1334 7000, 4000 1334 7000, 4000 1334 7000"),
]
ARRESTS = [
    (WOMAN, "1000 1000 4000, 1000 500 5000, 1800 600 7500"),
    (POLICE, "1300 1300 3000, 1350 900 4000, 2000 700 6000"),
    (BUM, "1000 1000 6000, 1000 500 8000, 1800 600 10000"),
    ({"brain": BrainType.WARRIOR}, "2000 1000 5000, 2000 1000 4000, 2000 800 5000"),
]


@pytest.mark.parametrize(("cuffs", "victim", "row"), [(0, *it) for it in MUGGINGS] + [(1, *it) for it in ARRESTS])
def test_a_races_times(cuffs, victim, row):
    won, lost = (Anim.CUFF_START, Anim.MOUNT_BREAK) if cuffs else (Anim.MUG_DONE, Anim.MUG_FAILED)
    for skill, column in enumerate(row.split(", "), 1):
        (needed, period, limit), yard = map(int, column.split()), racing(cuffs, skill, **victim)
        saved = yard.sim.save()
        assert run(yard, 0.8) == (approx(needed, abs=34), approx(period, abs=34), won)
        yard.sim.restore(saved)
        assert run(yard, 0)[::2] == (approx(limit, abs=67), lost)


@pytest.mark.parametrize(("skill", "ticks"), [(1, 120), (2, 150), (3, 135)])
def test_a_players_skill_sets_how_long_he_has_to_resist_cuffs(skill, ticks):
    yard = Yard()
    yard.sim.define_character(HERO, dataclasses.replace(yard.sim.tables.characters[HERO], cuffing_skill=skill))
    cop = yard.add_dummy()
    cop.cuffs = 1
    yard.step(2)
    yard.order(cop, Command.TACKLE)
    yard.until(lambda: cop.anim == Anim.MOUNT)
    yard.order(cop, Command.COUNTER)
    assert yard.until(lambda: cop.anim == Anim.CUFF_START) == ticks + 1
