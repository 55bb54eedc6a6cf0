import itertools
import math
import statistics

import numpy as np

from coney.sim.anims import Anim
from coney.sim.inputs import Button
from coney.sim.seen import State
from tests.support.street import Street


def line_up(seed, health=1000):
    street = Street(seed=seed)
    for side, (gang, y, heading) in enumerate((("Reds", -6, 0), ("Blues", 6, 180))):
        for place, character in enumerate(street.simulation.tables.gangs[side].members[:9]):
            street.add(name := f"{gang}{place}", gang, 1.5 * place - 6, y, heading=heading, character=character)
            street[name].health = street[name].max_health = health
        street.lua(f"GangCanFlee({gang}, false) TacticAttack({gang})")
    return street, street.world.humans[:18]


def seconds_of_brawl(seed):
    street, humans = line_up(seed)
    while not (humans["state"] >= State.DYING).reshape(2, 9).all(axis=1).any():
        street.run(1)
        assert street.world.tick < 200 * 30 and street.minds.minds[:18]["attackers"].max() <= 4
    return street.world.tick / 30


def test_nine_a_side_brawls_last_about_as_long_as_the_originals():
    seconds = sorted(map(seconds_of_brawl, range(8)))
    assert seconds[1] >= 70 and seconds[-2] <= 144 and 80 < statistics.median(seconds) < 125


def test_a_mob_takes_turns_and_the_rest_hold_a_ring():
    street, names = Street(), [f"A{number}" for number in range(7)]
    victim = street.dummy("V", "Reds", 0, 0)
    for number, name in enumerate(names):
        street.add(
            name, "Blues", 9 * math.sin(number), -9 * math.cos(number), heading=math.degrees(number), sturdy=True
        )
    street.run(5)
    samples = []

    def sample():
        swinging = sum(street[name].state in (State.ATTACKING, State.SEIZING, State.LEADING) for name in names)
        samples.append((swinging, street.mind("V").attackers, sum(street.apart(name, "V") < 2.5 for name in names)))

    street.run(60, sample)
    swinging, targeting, close = np.array(samples).T
    assert (swinging <= 2).mean() > 0.98 and np.median(targeting) == 4 and np.median(close) <= 2
    assert len({attacker for _, attacker, hurt in street.blows if hurt == victim}) >= 4
    assert statistics.median(itertools.starmap(street.apart, itertools.combinations(names, 2))) > 4


def test_a_brawl_is_mostly_blows_with_some_wrestling_and_taunts():
    street, humans = line_up(0)
    states, anims = [], set()
    street.run(50, lambda: states.extend(humans["state"].tolist()) or anims.update(humans["anim"].tolist()))
    assert 0.05 < np.isin(states, (State.LEADING, State.FOLLOWING)).mean() < 0.3
    assert {Anim.TAUNT, Anim.SSX3, Anim.GROUND_KICK, Anim.FRONT_HOLD, Anim.MOUNT} <= anims


def test_a_player_who_only_jabs_is_blocked_and_then_punished():
    street, order = Street(), []
    street.player("P", "Reds", 0, 0)
    street.add("A", "Blues", 0, 1.2, heading=180, sturdy=True)
    street.mind("A").block_chance = 0
    street.lua("BrSetAttackWeight(A, 21, 0) BrSetAttackWeight(A, 22, 0)")  # a countered grab would leave him stunned

    def jab():
        street.pad.buttons = Button.SQUARE * (street.world.tick % 24 == 0)
        order.append(street["A"].state)

    street.run(30, jab)
    turns = [state for state, _ in itertools.groupby(state for state in order if state != State.FREE)]
    assert (State.BLOCKING, State.ATTACKING) in itertools.pairwise(turns)


def test_a_civilian_runs_from_whoever_hits_him():
    street = Street()
    street.add("A", "Reds", 0, 0)
    street.add("C", "Greys", 0, 2, character=1001)
    street.lua("ActExecuteAttack(A, C, 1)")
    assert street.run(10, lambda: street.apart("A", "C") > 15) and not street.hit("C", "A")


def test_a_brawl_goes_the_same_way_after_a_restore():
    street, _ = line_up(0)
    street.run(8)
    saved, hashes = street.simulation.save(), []
    for _ in range(2):
        street.run(8)
        hashes.append(street.simulation.state_hash())
        street.simulation.restore(saved)
    assert hashes[0] == hashes[1]
