"""Doors, panes and cars, as clients on a bad network have them."""

import math

import numpy as np
import pytest

from coney.errors import ConeyError
from coney.scripting import console
from coney.sim.cards import Dents
from coney.sim.inputs import Button
from coney.sim.live_mesh import MeshChanges
from tests.support.network import AWFUL, ORDINARY, Network, match, push


def lua(net, text):
    net.server.match.stage.lua.run(console.compile_entry(text))


def runner_before(script):
    net = Network(match("parkour"))
    player = net.join(link=ORDINARY)
    me = net.world.humans[player.session.own_id]
    lua(net, f"X, Y, Z = {me.x}, {me.y} + 9, {me.z} {script}")
    net.run(1)
    return net, player, me, float(me.y) + 9


def test_running_into_a_door_and_on_when_it_opens_is_predicted_exactly():
    net, player, me, y = runner_before("Door = SpawnDoor('double_door', {X + 1.2, Y, Z})")
    before = player.session.stats.corrections
    player.hands = lambda _, pad: push(pad, 0)
    net.run(2.5)
    assert y - 1 < me.y < y
    lua(net, "OpenDoor(Door)")
    net.run(2)
    assert (me.y > y + 3, player.session.stats.corrections) == (True, before)


def test_a_charge_through_glass_is_predicted_exactly():
    net, player, me, y = runner_before("SpawnBreakableGlass(0, {X - 2, Y, Z}, {X + 2, Y, Z}, {X - 2, Y, Z + 3})")
    before = player.session.stats.corrections

    def charge(player, pad):
        push(pad, 0)
        pad.buttons = Button.L2 | Button.CROSS * (y - 4 < player.session.own.y < y - 3)

    player.hands = charge
    net.run(3)
    assert (me.y > y + 3, player.session.stats.corrections) == (True, before)


def test_a_late_joiner_finds_everything_as_it_was_left():
    net = Network(match("boardwalk"))
    early = net.join(link=AWFUL)
    lua(net, "BreakGlassInRadius(AddFlag('', {-16, 11, 1}), 2) CarExplode(CarSpawn('car', {5, 0, 0}, {0, 0, 1, 2}), 1)")
    net.run(1)
    late = net.join("Late", link=AWFUL)
    net.run(2)
    served = net.server.match
    for session in (early.session, late.session):
        for held in ("triangles", "cells"):
            assert np.array_equal(getattr(session.simulation.mesh, held), getattr(served.simulation.mesh, held))
        assert session.board.slots(Dents) == served.board.slots(Dents)
        assert session.simulation.ground_at(5, 0, 3, 5) == pytest.approx(1.4)
        looks = [session.simulation.object_names[seen["look"]] for seen in session.picture.entities["seen"][320:]]
        assert [session.tables.objects[name].model for name in looks].count("shards") == 1


@pytest.mark.parametrize(
    "changes",
    [
        MeshChanges(switched=(1 << 20,), switches=(1,)),
        MeshChanges(switched=(1, 2), switches=(1,)),
        MeshChanges(b"\1" * 60_000),
        MeshChanges(np.full(9, math.nan, "<f4").tobytes()),
        MeshChanges((np.array([-1e4, -1e4, 0, 1e4, -1e4, 0, 0, 1e4, 0], "<f4").tobytes() + b"\1") * 1000),
    ],
)
def test_collision_that_cannot_be_is_refused(changes):
    with pytest.raises(ConeyError):
        match("parkour").simulation.live_mesh.adopt(changes)


def test_restoring_the_state_puts_back_the_glass_for_sight_and_routes_too():
    net = Network(match("boardwalk"))
    simulation = net.server.match.simulation

    def state():
        return simulation.state_hash(), simulation.shared, simulation.minds.paths.links.tobytes()

    saved, before = simulation.save(), state()
    lua(net, "BreakGlassInRadius(AddFlag('', {-16, 11, 1}), 9) CarSpawn('car', {5, 0, 0})")
    assert all(now != then for now, then in zip(state(), before, strict=True))
    simulation.restore(saved)
    assert state() == before
