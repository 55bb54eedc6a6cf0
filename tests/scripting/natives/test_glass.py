import pytest

from coney.scripting.natives.signature import NIL_HANDLE
from coney.sim.cards import Burst, SoundCue
from tests.support.scene import Scene


def glazed(y, script="HuDelete(Victim)", kind=0):
    pane = f"Pane = SpawnBreakableGlass({kind}, {{-4, {y}, 0}}, {{2, {y}, 0}}, {{-4, {y}, 2.5}})"
    scene = Scene(f"{pane} SetMsgHandler(Pane, 2, 'Note') {script}")
    scene.run(0.1)
    return scene


def model(scene):
    simulation = scene.simulation
    return simulation.tables.objects[simulation.object_names[scene.world.things[0].type]].model


def test_a_pane_stops_a_runner_but_not_his_eyes():
    scene = glazed(2)
    scene.push(0, 1)
    scene.run(1.5)
    assert (scene.hero.y < 2, model(scene), scene["GetRTTI(Pane)"]) == (True, "pane", 0x400)
    assert scene.simulation.is_in_sight((0, 0, 1), (0, 3, 1))


def test_one_blow_breaks_it_for_good():
    scene = glazed(1, "HuDelete(Victim) SetMsgHandler(AddVolumeBox('shop', 0, {-3, -3, -1}, {6, 6, 3}), 6, 'Note')")
    scene.tap("square")
    scene.tap("square")
    assert [(first, rest[-1]) for first, *rest in scene.heard()] == [
        tuple(scene["{Hero, Pane}"]),
        tuple(scene["{Pane, Hero}"]),
    ]
    assert [cue.sound for cue in scene.cues(SoundCue)] == ["glass"]
    assert [(card.effect, card.position) for card in scene.board.slots(Burst).values()] == [("glass", (-1, 1, 1.25))]
    scene.push(0, 1)
    scene.run(1)
    assert (scene.hero.y > 2, model(scene)) == (True, "shards")


def test_a_brick_goes_through_it_and_hits_the_man_behind():
    scene = glazed(3, "Teleport(Victim, {0, 6, 0}) HuPlaceItemInHand(Hero, 'brick')")
    scene.tap("square", then=2)
    assert scene.heard() == [scene["{Pane, Hero}"]]
    assert scene.victim.health < scene.victim.max_health


def thrown_at(pane_y):
    scene = glazed(pane_y, "")
    scene.tap("circle", then=1.5)
    scene.push(0, 1)
    scene.tap("circle", then=0.2)
    scene.push(0, 0)
    scene.run(3)
    return scene


@pytest.mark.parametrize("y", [2, 4])
def test_a_man_is_thrown_through_it_and_takes_60_more(y):
    scene, unhindered = thrown_at(y), thrown_at(30)
    assert scene.heard() == [scene["{Pane, Hero}"]]
    assert (scene.victim.y > y + 0.5, unhindered.victim.health - scene.victim.health) == (True, 60)


@pytest.mark.parametrize("buttons", [("l2", "cross"), ("triangle",)])
def test_a_charge_or_a_jump_goes_through_it(buttons):
    scene = glazed(9)
    scene.push(0, 1)
    while scene.hero.y < 6:
        scene.run(1 / 30)
    scene.tap(*buttons, then=0.6)
    assert (scene.hero.y > 9.5, model(scene)) == (True, "shards")


def test_a_script_breaks_the_panes_whose_middles_are_near():
    scene = glazed(3, "BreakGlassInRadius(Hero, 3.3)")
    assert model(scene) == "pane"
    scene.lua("BreakGlassInRadius(Hero, 3.5)")
    assert scene.heard() == [scene["{Pane, NilHandle}"]]


@pytest.mark.parametrize(("kind", "look", "stops"), [(15, "", True), (17, "shards", False), (18, "shards", False)])
def test_types_of_glass(kind, look, stops):
    scene = glazed(2, kind=kind)
    scene.push(0, 1)
    scene.run(1)
    assert (model(scene), scene.hero.y < 2) == (look, stops)


def test_a_level_pane_is_a_floor_until_it_breaks():
    scene = Scene("Pane = SpawnBreakableGlass(0, {4, 4, 1}, {6, 4, 1}, {4, 6, 1})")
    assert scene.simulation.ground_at(5, 4.5, 2, 3) == 1
    scene.lua("BreakObjectsInRadius(Pane, 1)")
    assert scene.simulation.ground_at(5, 4.5, 2, 3) == 0


@pytest.mark.parametrize("corners", ["", "{0, 0, 0}, {1, 0, 0}, {2, 0, 0}", "{0, 0, 0}, {1e9, 0, 0}, {0, 0, 1}"])
def test_corners_that_make_no_pane_give_no_handle(corners):
    assert Scene()[f"SpawnBreakableGlass(0{', ' * bool(corners)}{corners})"] == NIL_HANDLE
