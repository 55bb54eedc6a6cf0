import math

import numpy as np
import pytest

from coney.net.conditioner import Link
from coney.sim.inputs import Button
from coney.sim.limits import NOBODY
from coney.sim.maths import TAU
from coney.sim.seen import State
from tests.support.film import Film
from tests.support.network import AWFUL, ORDINARY, Network, fighter, match, push


@pytest.fixture(scope="module", params=[ORDINARY, AWFUL], ids=["ordinary", "awful"])
def film(request):
    network = Network(match("boardwalk", "free-for-all", ai=24))
    player = network.join(link=request.param, hands=fighter(1))
    network.run(3)
    film = Film(network, player)
    network.run(40)
    return film


def test_those_nearby_are_drawn_within_5_cm_of_the_servers_path(film):
    errors = film.errors()
    assert len(errors) > 10_000
    assert np.percentile(errors, 99) < 0.05


def test_nobody_pops_or_steps_backward(film):
    drawn, true = film.steps()
    assert (np.diff(film.times) >= 0).all()
    assert np.linalg.norm(drawn - true, axis=1).max() < 0.15
    assert film.strides().max() < 0.4
    moving = np.linalg.norm(true, axis=1) > 0.02
    assert ((drawn * true).sum(axis=1)[moving] >= 0).all()


def test_each_blow_is_shown_once(film):
    def blows(humans):
        same = (np.diff(humans["generation"], axis=0) == 0) & (np.diff(humans["warps"], axis=0) == 0)
        return (same & (np.diff(humans["blows"], axis=0) != 0)).sum(axis=0)

    first, last = (math.ceil(time) - film.first_tick for time in (film.times[10], film.times[-1]))
    shown, dealt = blows(np.array(film.drawn[10:])["seen"]), blows(np.array(film.seen[first : last + 1]))
    assert dealt[film.own] > 0
    assert (shown <= dealt).all()
    assert shown.sum() >= 0.98 * dealt.sum()


def wrestle(player, pad):
    """Grab, drag, strike, spin twice and throw."""
    beat = player.inputs
    presses = {0: Button.CIRCLE, 70: Button.SQUARE, 110: Button.R1, 150: Button.R1, 200: Button.CIRCLE}
    pad.buttons = presses.get(beat, 0)
    push(pad, 1.0, 1.0 if 40 < beat < 65 or 197 < beat < 205 else 0.0)


def tackle(player, pad):
    """Tackle, then strike from the mount."""
    beat = player.inputs
    pad.buttons = Button.CIRCLE * (beat < 12) | Button.SQUARE * (beat in (100, 130)) | Button.CROSS * (beat == 170)


def stance(leader, follower):
    """Where the follower is, as the leader sees it."""
    offset = complex(follower.x - leader.x, follower.y - leader.y)
    return offset * complex(math.cos(leader.heading), -math.sin(leader.heading))


@pytest.mark.parametrize(
    ("link", "hands", "clips"),
    [(ORDINARY, wrestle, 6), (Link(latency=100, jitter=10, loss=5), wrestle, 6), (AWFUL, tackle, 4)],
)
def test_a_pair_stays_in_contact_as_each_of_three_clients_draws_it(link, hands, clips):
    network = Network(match(mode="free-for-all", ai=0))
    players = [network.join(name, link) for name in ("Leader", "Follower", "Onlooker")]
    for player, place in zip(players, [(0, 0, 0), (0, 1.2, TAU / 2), (6, 0, 0)], strict=True):
        network.place(player, *place)
    network.run(2)
    ids, true, drawn = [player.session.own_id for player in players[:2]], {}, {player: [] for player in players}

    def note_truth():
        leader, follower = (network.world.humans[human] for human in ids)
        if leader.state == State.LEADING and follower.state == State.FOLLOWING:
            true[int(network.world.tick) - 1] = int(leader.anim), int(follower.anim), stance(leader, follower)

    def note_picture(player):
        leader, follower = (player.picture.entities[human] for human in ids)
        if leader.seen.state == State.LEADING and leader.seen.partner != NOBODY:
            tick = int(leader.seen.anim_start) + max(float(leader.anim_ticks), -0.999)
            drawn[player].append((tick, int(leader.seen.anim), int(follower.seen.anim), stance(leader, follower)))

    network.after_tick, players[0].hands, players[0].inputs = note_truth, hands, 0
    for player in players:
        player.eyes = note_picture
    network.run(9)
    assert len({anim for anim, _, _ in true.values()}) >= clips
    blended_in = min(true) + 8
    for player in players:
        samples = [each for each in drawn[player] if each[0] > blended_in and math.ceil(each[0]) in true]
        assert len(samples) > 300
        for tick, *anims, place in samples:
            before, after = true[math.ceil(tick) - 1], true[math.ceil(tick)]
            assert tuple(anims) == after[:2]
            assert abs(place - (after[2] + (before[2] - after[2]) * (math.ceil(tick) - tick))) < 0.1
