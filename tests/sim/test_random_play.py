"""Random pads in a cramped yard, where whatever can go wrong soon does."""

import random

import numpy as np
import pytest

from coney.assets.types import SurfaceFlag
from coney.sim.inputs import YAW_STEPS, Button
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.seen import State, ThingState
from tests.support.blockout import Blockout
from tests.support.yard import Yard

HALF = 7
# Thin walls, a pillar and a narrow slot. None can be climbed or jumped.
WALLS = [((-3, 2), (2, 2.06)), ((4, -4), (4.06, 1)), ((-4, -4), (-3, -3)), ((5.2, -4), (5.26, 1))]
PRESSES = [Button.SQUARE, Button.CROSS, Button.CIRCLE] * 4 + list(Button) + [Button.CROSS | Button.SQUARE] * 2
PRESSES += [Button.CIRCLE | Button.CROSS, Button.L1 | Button.R1, Button.L2 | Button.CROSS, Button.L2 | Button.SQUARE]
LOOSE = ["bat", "knife", "baton", "bottle", "brick", "trash_can", "stereo", "crate", "flash", "paint"]


class Brawl(Yard):
    def __init__(self, seed, players=14, brains=4):
        yard = Blockout(HALF + 1).box((-6.9, 4, 0), (-4.5, 6.9, 1.2), flags=SurfaceFlag.CLIMBABLE)
        yard.box((1, 4.5, 0), (4, 4.55, 1), flags=SurfaceFlag.CLIMBABLE).box((0, -6, 0), (2, -5, 0.2))
        yard.quad((-2, -2, 0), (-2, 0, 0), (-6, 0, 1.5), (-6, -2, 1.5)).box((-6.2, -2, 0), (-6, 0, 1.5))
        edges = [((-8, -8), (8, -HALF)), ((-8, HALF), (8, 8)), ((-8, -8), (-HALF, 8)), ((HALF, -8), (8, 8))]
        for least, most in WALLS + edges:
            yard.box((*least, 0), (*most, 9))
        super().__init__(yard, seed)
        self.random = random.Random(seed)
        for _ in range(players - 1):
            self.add_player(self.open_place())
        for _ in range(brains):
            self.sim.spawn_human(1002, self.open_place())
        self.world.humans["cuffs"][: players + brains] = 9

    def open_place(self):
        return self.random.uniform(-1.4, 3.4), self.random.uniform(-4, 1.4), 0

    def play(self, ticks, after_step=lambda: None):
        roll = self.random
        for _ in range(ticks):
            for pad in self.pads.values():
                if roll.random() < 0.3:
                    pad.buttons = 0 if pad.buttons else roll.choice(PRESSES)
                if roll.random() < 0.06:
                    pad.left_x, pad.left_y = roll.choice([(128, 128), (128, 0), (128, 0), (roll.randrange(256), 128)])
                    pad.yaw = roll.randrange(YAW_STEPS)
                pad.view_tick = self.world.tick - roll.choice([1, 1, 4, 9, 50, -5])
            self.sim.step()
            after_step()
            if self.world.tick % 20 == 0:
                self.meddle()

    def meddle(self):
        """What scripts and disconnections do, to those in a pair above all."""
        humans, roll = self.world.humans[: self.world.human_end], self.random
        for human in np.flatnonzero(humans["state"] == State.OUT).tolist():
            self.sim.revive(human)
        if np.count_nonzero(self.world.things["generation"]) < 12:
            self.sim.spawn_thing(roll.choice(LOOSE), self.open_place())
        paired = np.flatnonzero(np.isin(humans["state"], [State.LEADING, State.FOLLOWING])).tolist()
        if paired and roll.random() < 0.15:
            human = roll.choice(paired)
            player = int(humans[human].player)
            if roll.random() < 0.5:
                self.sim.knock_out(human)
            else:
                self.sim.remove_human(human)
                self.sim.spawn_human(1000, self.open_place(), player=player)


def crosses(before, after, least, most):
    """For each step from a row of `before` to that of `after`, whether it touches a box."""
    with np.errstate(divide="ignore", invalid="ignore"):
        ends = np.stack([(np.array(corner) - before) / (after - before) for corner in (least, most)])
    return np.maximum(ends.min(axis=0).max(axis=1), 0) <= np.minimum(ends.max(axis=0).min(axis=1), 1)


@pytest.mark.parametrize("seed", [1, 2])
def test_nothing_impossible_happens(seed):
    brawl, history = Brawl(seed), []
    brawl.play(6000, lambda: history.append(np.array(brawl.world.humans[:18])))
    ticks = np.stack(history)

    for name in (name for name in ticks.dtype.names if ticks.dtype[name].kind == "f"):
        assert np.isfinite(ticks[name]).all(), name
    plan = np.stack([ticks["x"], ticks["y"]], axis=-1).astype(float)
    assert (np.abs(plan) < HALF).all() and (ticks["z"] > -0.7).all()
    travelled = (ticks["generation"][1:] == ticks["generation"][:-1]) & (ticks["warps"][1:] == ticks["warps"][:-1])
    for wall in WALLS:
        through = crosses(plan[:-1][travelled], plan[1:][travelled], *wall)
        assert not through.any(), (wall, np.argwhere(travelled)[through][:3])

    for role, other in ((State.LEADING, State.FOLLOWING), (State.FOLLOWING, State.LEADING)):
        tick, human = np.nonzero(ticks["state"] == role)
        partners = ticks[tick, ticks["partner"][tick, human]]
        assert ((partners["state"] == other) & (partners["partner"] == human)).all()
    # Everything ends: no clip but a loop outlasts five seconds, and every state of a fight is visited.
    age = np.arange(len(ticks))[:, None] - ticks["anim_start"]
    assert age[~np.isin(ticks["state"], [State.FREE, State.LEADING, State.FOLLOWING])].max() < 150
    assert set(np.unique(ticks["state"])) >= set(State) - {State.CLIMBING}

    things, humans = brawl.world.things, brawl.world.humans
    for human in np.flatnonzero(humans["held"] != NOBODY):
        thing = things[humans[human].held - MAX_HUMANS]
        assert (thing.state, thing.holder) == (ThingState.HELD, human)


def test_a_seed_and_the_pads_decide_everything():
    hashes = []
    for seed in (3, 3, 4):
        brawl = Brawl(seed)
        brawl.play(400)
        hashes.append(brawl.sim.state_hash())
    assert hashes[0] == hashes[1] != hashes[2]


def test_saving_and_restoring_changes_nothing():
    brawl = Brawl(5)
    brawl.play(200)
    saved, dice = brawl.sim.save(), brawl.random.getstate()
    brawl.play(200)
    expected = brawl.sim.state_hash()
    brawl.sim.restore(saved)
    assert brawl.sim.state_hash() != expected
    brawl.random.setstate(dice)
    brawl.play(200)
    assert brawl.sim.state_hash() == expected
