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
    scene = Scene("StartRain(0, 1, 6, 0.01, 0.2, {255, 0, 0, 51}, 0, 2, 7, 0.015, 0.1, {0, 0, 255, 255})")
    assert [
        (drops.colour, round(drops.speed, 2), round(drops.length, 2)) for drops in scene.board.slots(Drops).values()
    ] == [
        ((1, 0, 0, 0.2), 9, 0.7),
        ((0, 0, 1, 1), 13.5, 0.35),
    ]
    scene.lua("StartRain()")
    assert not scene.board.slots(Drops)


def test_a_batch_of_sprites_is_given_out_again_once_it_is_released():
    scene = Scene("First, Second = GetPTank(786437, {0, 0, 0}, 1, 9000, 256), GetPTank() ReleasePTank(First)")
    assert scene["{First / 65536, Second / 65536, GetPTank() == First}"] == [13, 14, 1]
