import math

import numpy as np

from coney.scripting.natives.tags import traced_path
from coney.sim.cards import Graffiti, Knack, Stencil
from tests.support.scene import Scene

CORNERS = [(40, 200), (100, 40), (160, 200), (220, 60)]


def spraying(script="", cans=3):
    numbers = ", ".join(str(value) for corner in CORNERS for value in corner)
    scene = Scene(f"""HuDelete(Victim) Wall = SpawnParticle('part_spray_tag', {{0, 1, 1.4}}) {script}
        SetMsgHandler(Hero, 14, 'Note') InvSetSpraycanCharges({cans}, 1) HuTagPattern(4, {{{numbers}}})
        HuTag(Hero, Wall)""")
    scene.run(0.1)
    return scene


def follow_the_line(scene, seconds):
    path = np.frombuffer(bytes.fromhex(scene.board.get(Stencil, player=0).cells), np.uint8).reshape(-1, 2)
    for _ in range(seconds * 30):
        if knack := scene.board.get(Knack, player=0):
            x, y = path[min(round(knack.done * (len(path) - 1)) + 3, len(path) - 1)] - np.array(knack.point)
            scene.push(x / math.hypot(x, y), -y / math.hypot(x, y))
            scene.run(1 / 30)


def painted(scene):
    return [tag.painted for tag in scene.board.slots(Graffiti).values()]


def test_the_line_goes_through_the_patterns_points_in_short_steps():
    path = traced_path(np.array(CORNERS, float))
    steps = np.hypot(*np.diff(path, axis=0).T)
    assert 6 < steps.min() ** 2 < steps.max() ** 2 < 40
    assert all(np.hypot(*(path - corner).T).min() < 3 for corner in CORNERS)


def test_a_player_who_follows_the_line_finishes_his_tag():
    scene = spraying()
    follow_the_line(scene, 20)
    assert (scene.heard(), painted(scene), scene.hero.paint) == ([scene["{Hero, Wall, 1}"]], [1], 2)
    assert (scene.board.get(Stencil, player=0), scene.hero.y) == (None, 0)


def test_one_who_wanders_off_it_gets_nowhere_and_runs_out_of_paint():
    scene = spraying("HuTagDifficulty(1000, 200, 0.06)", cans=2)
    scene.push(1, -1)
    scene.run(4)
    assert (scene.heard(), painted(scene), scene.hero.paint) == ([scene["{Hero, Wall, 0}"]], [0], 0)


def test_a_tag_that_was_left_is_taken_up_where_it_stood():
    scene = spraying("CfgTagSettings(Wall, 65538)")
    follow_the_line(scene, 4)
    scene.push(0, 0)
    scene.tap("circle", then=0.5)
    (left,) = scene.board.slots(Graffiti).values()
    assert (0.2 < left.painted < 0.5, left.sprite, scene["HuIsTagging(Hero)"]) == (True, 65538, None)
    scene.lua("HuTag(Hero, Wall)")
    scene.run(0.1)
    assert abs(scene.board.get(Knack, player=0).done - left.painted) < 0.01


def test_a_tags_settings_reach_one_that_is_already_on_the_wall():
    scene = spraying("CfgTagSettings(Wall, 65538, 0.5, 0.005, 7)")
    scene.tap("circle", then=0.5)
    looks = [(tag.sprite, tag.depth) for tag in scene.board.slots(Graffiti).values()]
    scene.lua("CfgTagSettings(Wall, 65539, 0.5, 0.005, -3)")
    assert looks + [(tag.sprite, tag.depth) for tag in scene.board.slots(Graffiti).values()] == [(65538, 7), (65539, 0)]
