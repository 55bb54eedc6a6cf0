import math
import random

import pytest

from coney.sim.ai.bot import Bot
from coney.sim.inputs import STICK_REST, YAW_STEPS, Button, Input
from coney.sim.limits import LONE
from coney.sim.seen import POSITION_STEPS, Frame, State
from coney.sim.state import Human
from tests.support.arena import Arena


def pads(others, yaw=0, gang=LONE, enemies=0, ticks=20):
    """What a bot at the origin presses, among others given as (x, y, gang, state)."""
    frame, me, bot, pressed = Frame.new(), Human.new(), Bot(), []
    me.generation, me.gang, me.enemies = 1, gang, enemies
    frame.human_end = len(others) + 1
    for other, (x, y, their_gang, state) in zip(frame.entities[1:], others, strict=False):
        other.generation, other.gang, other.state = 1, their_gang, state
        other.x, other.y = x * POSITION_STEPS, y * POSITION_STEPS
    for _ in range(ticks):
        pad = Input.new()
        pad.yaw = yaw
        bot.play(frame, 0, me, pad)
        pressed.append(pad)
    return pressed


@pytest.mark.parametrize(("yaw", "stick"), [(0, (255, STICK_REST)), (YAW_STEPS // 4, (STICK_REST, 255))])
def test_runs_at_an_enemy_whichever_way_the_camera_looks(yaw, stick):
    pad = pads([(10, 0, LONE, State.FREE)], yaw)[-1]
    assert (pad.left_x, pad.left_y) == stick


def test_passes_over_friends_and_the_defeated():
    others = [(3, 0, 1, State.FREE), (-3, 0, 2, State.OUT), (0, 20, 2, State.FREE)]
    pad = pads(others, gang=1, enemies=1 << 2)[-1]
    assert (pad.left_x, pad.left_y) == (STICK_REST, 0)


def test_strikes_an_enemy_in_reach():
    pressed = pads([(math.sqrt(0.5), math.sqrt(0.5), LONE, State.FREE)], ticks=150)
    assert sum(pad.buttons in (Button.SQUARE, Button.CROSS) for pad in pressed) > 10


@pytest.mark.parametrize("level", ["fightyard", "boardwalk", "trainyard"])
def test_it_finds_and_beats_a_lone_fighter(level):
    arena = Arena("free-for-all", level, bots=True, ai=1)
    rival = next(human for human in arena.world.humans[:2] if human.player < 0)
    assert arena.run(90, lambda: rival.state >= State.DYING) and arena.body().health > arena.body().max_health / 4


@pytest.mark.parametrize("level", ["boardwalk", "trainyard", "rooftops", "parkour"])
def test_it_climbs_and_jumps_to_each_mark(level):
    arena = Arena("explore", level, bots=True)
    regions, me = arena.simulation.minds.regions, arena.body()
    places = regions.nodes[regions.around((me.x, me.y, me.z), len(regions.nodes))].tolist()
    for place in random.Random(0).sample(places, 5):
        arena.lua("Flag = AddFlag('there', {{{}, {}, {}}}, 0) HUDAddRadarMissionObjective(Flag)".format(*place))
        assert arena.run(45, lambda place=place: math.dist(place, (me.x, me.y, me.z)) < 1.2)
        arena.lua("HUDDeleteRadarObject(Flag)")
    assert me.health == me.max_health
