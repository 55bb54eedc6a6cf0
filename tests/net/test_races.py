"""Muggings, arrests and the taking off of cuffs under lag, with each player going only by what his own client shows."""

import pytest

from coney.net.conditioner import Link
from coney.scripting.handles import HumanId
from coney.scripting.natives.poses import set_arrested
from coney.sim.anims import Anim
from coney.sim.combat.races import RACING
from coney.sim.inputs import Button
from coney.sim.seen import State
from coney.sim.state import Trait
from tests.support.network import AWFUL, ORDINARY, PERFECT, Network, match, push, rest

SLOW = Link(latency=130, jitter=10, loss=2)


def follower_of_the_dial(idle_ticks):
    """He lets that many ticks of the race itself go by."""
    left = [idle_ticks]

    def hands(player, pad):
        own = player.session.own
        rest(player, pad)
        left[0] -= own.anim - (own.state == State.FOLLOWING) in RACING
        if own.race and (left[0] < 0 or not idle_ticks):
            push(pad, float(own.race_angle), 0.8)

    return hands


def tap(network, player, button, then):
    player.hands = lambda _, pad: setattr(pad, "buttons", button)
    network.run(0.07)
    player.hands = rest
    network.run(then)


def pair(links):
    network = Network(match(mode="free-for-all", ai=0))
    players = network.join(link=links[0]), network.join("Ajax", links[1])
    network.run(4)
    network.place(players[0], 0, 0)
    network.place(players[1], 0, 1, 3.14)
    network.run(1)
    return network, *players, *(network.world.humans[player.session.own_id] for player in players)


def race(cuffs, links, idle_ticks):
    """Whether the holder wins. Both clients must have seen the same end."""
    network, first, second, holder, held = pair(links)
    holder.cuffs, holder.traits, held.money = 1, holder.traits | Trait.TIRELESS, 25
    tap(network, first, Button.CIRCLE, 1.5)
    if cuffs:
        tap(network, first, Button.CIRCLE, 2.7)
    tap(network, first, Button.R1 if cuffs else Button.TRIANGLE, 0)
    seen = set(), set()
    for player, idle, anims in zip((first, second), idle_ticks, seen, strict=True):
        player.hands = follower_of_the_dial(idle)
        player.eyes = lambda player, anims=anims: anims.add(int(player.session.own.anim))
    network.run(10)
    won = bool(held.traits & Trait.CUFFED if cuffs else holder.money == 25)
    end = ((Anim.MUG_FAILED, Anim.MUG_DONE), (Anim.MOUNT_BREAK, Anim.CUFF_START))[cuffs][won]
    assert end in seen[0] and end + 1 in seen[1]
    assert (first.session.own.money, second.session.own.money) == (holder.money, held.money)
    return won


@pytest.mark.parametrize("links", [(SLOW, PERFECT), (PERFECT, SLOW), (AWFUL, AWFUL)])
def test_whoever_is_a_tenth_of_a_second_quicker_wins_a_mugging_at_any_lag(links):
    assert (race(False, links, (0, 3)), race(False, links, (3, 0))) == (True, False)


@pytest.mark.parametrize("links", [(SLOW, PERFECT), (PERFECT, SLOW), (AWFUL, AWFUL)])
def test_an_arrest_goes_to_the_quicker_by_more_than_a_round_trip(links):
    assert (race(True, links, (0, 3)), race(True, links, (18, 0))) == (True, False)


def test_a_mugging_is_predicted_exactly_on_both_sides():
    network, first, second, *_ = pair((ORDINARY, ORDINARY))
    tap(network, first, Button.CIRCLE, 1.5)
    tap(network, first, Button.TRIANGLE, 0)
    predicted, actual = {}, {}
    for player in (first, second):
        player.hands = follower_of_the_dial(0)
    network.run(2.5)

    def progress(own):
        return int(own.race_ticks), float(own.race_angle)

    def note(player):
        predicted.setdefault((player.session.own_id, player.session.feed.tick - 1), progress(player.session.own))

    first.eyes = second.eyes = note
    ids, world = (first.session.own_id, second.session.own_id), network.world
    network.after_tick = lambda: actual.update({(who, world.tick - 1): progress(world.humans[who]) for who in ids})
    network.run(2.5)
    both = predicted.keys() & actual.keys()
    assert len({actual[key] for key in both}) > 120
    assert [key for key in both if predicted[key] != actual[key]] == []


def test_mashing_is_predicted_exactly_and_frees_another_player():
    network, first, second, freer, cuffed = pair((ORDINARY, AWFUL))
    freer.gang = cuffed.gang = 0
    set_arrested(network.server.match.stage, HumanId(second.session.own_id), True)
    network.run(1)
    corrections = first.session.stats.corrections
    tap(network, first, Button.TRIANGLE, 0)
    first.hands = lambda player, pad: setattr(pad, "buttons", (Button.L1, Button.R1)[player.inputs // 4 % 2])
    network.run(1.5)
    assert second.session.own.traits & Trait.CUFFED
    network.run(1)
    assert (first.session.stats.corrections, second.session.own.traits & Trait.CUFFED) == (corrections, 0)
