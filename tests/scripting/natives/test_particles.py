import pytest

from coney.sim.cards import Drops, Plume, Vent
from tests.support.scene import Scene


def test_a_vent_blows_along_its_own_minus_x_until_it_is_stopped():
    scene = Scene("Steam = SpawnParticle('part_steam', {1, 2, 3}, {0, 0, 1, 1})")
    scene.lua("CfgSteam(Steam, {255, 255, 0, 51}, 15, 10, 0.25, 0.125, 2, 3, 0.5, 1, 0.25, true)")
    (vent,) = scene.board.slots(Vent).values()
    assert vent.velocity == pytest.approx((0, -3, 0.5))
    assert vent == Vent((1, 2, 3), vent.velocity, (1, 0.25), (1, 1, 0, 0.2), (0.25, 1.75), 2, 8)
    assert not scene.board.slots(Plume)
    scene.lua("EndParticle(Steam) CfgSteam(Steam, {9, 9, 9, 9}, 15, 10, 1, 0, 1)")
    assert not scene.board.slots(Vent)
    scene.lua("StartParticle(Steam)")
    assert [vent.puffs for vent in scene.board.slots(Vent).values()] == [4]


def test_rain_has_the_layers_that_it_is_given():
    scene = Scene("StartRain(65538, 1, 6, 0.125, 0.25, {255, 0, 0, 51}, 0, 2, 7, 0, 0.5, {0, 0, 255, 255})")
    assert list(scene.board.slots(Drops).values()) == [
        Drops((1, 0, 0, 0.2), (0.125, 0.25), (1, 6), 65538),
        Drops((0, 0, 1, 1), (0, 0.5), (2, 7), 0),
    ]
    scene.lua("StartRain()")
    assert not scene.board.slots(Drops)


def test_batches_of_sprites_are_given_out_in_turn_until_none_is_free():
    scene = Scene("First = GetPTank(786437, {0, 0, 0}, 1, 9000, 256) ReleasePTank(First)")
    assert scene["First / 65536"] == 13
    assert [scene["GetPTank() / 65536"] for _ in range(244)] == [*range(14, 255), 13, 255, 255]
