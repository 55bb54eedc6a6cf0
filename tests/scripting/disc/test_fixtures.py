"""Doors, panes and cars as a disc's scripts make them: of configured types, and on the level's own triangles."""

import math

import numpy as np
import pytest

from coney.assets import media
from coney.assets.formats import clumps
from coney.assets.store import LEVEL, MODEL
from coney.assets.types import SurfaceFlag
from coney.scripting import door_types
from coney.sim.cards import Prompt, SoundCue, Tint
from tests.support.ps2 import disc, renderware
from tests.support.ps2.playing import Played, changed_disc, store_of

TYPES = """
function Door(name, class, points, width, speed, aside, rise)
  CfgObj(name, class, points, 0, 0, 0, {0, 0, 0}, {1.6, 0.07, 2}, 1, 0, 0.1, 6, 2, 0, width, speed, aside, rise, 15)
end
Door("dyn_door_cabin_a", "dyn_door_swinging", 12, 0.8)
Door("dyn_door_storeb", "dyn_door_swinging", 100, 1)
Door("dyn_door_subway", "dyn_door_sliding", 100, 0.83, 0.012, 0.7, 0)
"""


def a_wall_of(level):
    """The numbers of the two triangles of an upright quad, and its first three corners."""
    collision = disc.builtin().get(LEVEL, disc.LEVELS[level]).collision
    corners = collision.vertices[collision.triangles].astype(float)
    for number in range(0, len(corners), 2):
        a, b, c = corners[number]
        if a[2] == b[2] and c[2] - b[2] > 1.5 and math.dist(b[:2], c[:2]) == 0 and 1 < math.dist(a, b) < 90:
            return (number, number + 1), (a, b, a + c - b)
    raise AssertionError


def lua_list(values):
    return "{" + ", ".join(map(str, values)) + "}"


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    triangles, corners = a_wall_of("level102")
    dressing = f"""SpawnDoor('dyn_door_cabin_a', {lua_list(corners[0])}, {{0, 0, 0, -1}}, {lua_list(triangles)}, 1)
        CarSetColor(CarSpawn('car_van', {{0, 0, 1.05}}, {{0, 0, 0, 1}}), {{1, 0, 0, 1}})"""
    return store_of(changed_disc(tmp_path_factory.mktemp("disc"), config_preload3=TYPES, level102=dressing))


def models(played):
    return [played.simulation.tables.objects[name].model for name in played.things()]


def switches(played, triangles):
    return {int(played.simulation.mesh.triangles[number].switches) & 0x30003 for number in triangles}


def test_a_door_owns_the_levels_triangles_and_has_the_discs_leaves_and_sounds(store):
    played, (triangles, corners) = Played(store, "level99", checkpoint=2), a_wall_of("level99")
    played.lua(f"Door = SpawnDoor('dyn_door_cabin_a', {lua_list(corners[0])}, nil, {lua_list(triangles)}, 1)")
    assert (models(played).count("dyn_dr_cabin_a"), played.simulation.shared.collision.added) == (2, b"")
    assert switches(played, triangles) == {SurfaceFlag.SCREENED | SurfaceFlag.TWO_SIDED | SurfaceFlag.ENABLED}
    assert (played.lua("return GetObjectName(Door)"), played.lua("return GetHitpoints(Door)")) == (
        "dyn_door_cabin_a",
        12,
    )
    gap = played.lua("return GetPosition(GetRightDoorHandle(Door)).x - GetPosition(GetLeftDoorHandle(Door)).x")
    assert gap == pytest.approx(-1.6, abs=1e-4)
    played.lua("OpenDoor(Door)")
    played.run(15)
    assert switches(played, triangles) == {SurfaceFlag.SCREENED | SurfaceFlag.TWO_SIDED}
    assert "ecc3ab3c" in [change.card.sound for change in played.board.take_changes() if change.kind is SoundCue]
    played.lua("Coney.Restart()")
    played.run(1)
    assert switches(played, triangles) == {SurfaceFlag.ENABLED}


def test_a_pane_owns_the_levels_triangles(store):
    played, (triangles, corners) = Played(store, "level99", checkpoint=2), a_wall_of("level99")
    places = ", ".join(map(lua_list, corners))
    played.lua(f"Pane = SpawnBreakableGlass(1, {places}, {{0, 0}}, {{1, 1}}, 0, {triangles[0]}, {triangles[1]})")
    assert (switches(played, triangles), played.simulation.shared.collision.added) == ({0x30003}, b"")
    played.lua("BreakGlassInRadius(Pane, 99)")
    assert switches(played, triangles) == {0x30002}


def test_some_types_start_locked_and_some_slide_apart(store):
    played = Played(store, "level99", checkpoint=2)
    played.lua("SpawnDoor('dyn_door_storeb', {0, 5, 0}) Door = SpawnDoor('dyn_door_subway', {0, 7, 0}) OpenDoor(Door)")
    played.run(30)
    assert [card.text for card in played.board.slots(Prompt).values()] == ["{triangle} Pick the lock"]
    ends = [played.lua(f"return GetPosition(Get{side}DoorHandle(Door)).x") for side in ("Left", "Right")]
    assert ends == pytest.approx([0.7, -2.36], abs=1e-4)


def test_coneys_own_modes_keep_a_levels_doors_and_cars(store):
    played = Played(store, "level102", "free-for-all", ai=0)
    assert (models(played).count("dyn_dr_cabin_a"), models(played).count("car_van")) == (2, 1)
    assert Tint((1, 0, 0)) in played.board.slots(Tint).values()
    assert played.simulation.shared.collision.added == b""


@pytest.mark.parametrize(
    ("name", "family", "leaves", "points"),
    [
        ("chainlnk_pick", "swinging", ["dyn_dr_chainlnk_a"], 0),
        ("stlslot", "swinging", ["dyn_dr_steel_b", "dyn_dr_stlslot"], 0),
        ("stall", "swinging", ["dyn_dr_stall"], 1),
        ("rollup", "sliding", ["dyn_dr_rollup"], 0),
        ("wall_a", "fence", ["dyn_door_wall_a"], 10),
        ("barricade", "barricade", [], 0),
    ],
)
def test_what_the_discs_doors_are_made_of(name, family, leaves, points):
    kind = door_types.configured(f"dyn_door_{name}", f"dyn_door_{family}", 10, (1, 1, 2), (1, 0.01, 0, 3))
    assert (list(kind.leaves), kind.hit_points) == (leaves, points)


def test_a_cars_atomics_are_its_parts():
    brick = disc.builtin().get(MODEL, "brick").meshes[0]
    model = clumps.prop_model(clumps.read_clump(renderware.car_clump([brick] * 47)), None)
    assert [part.number for part in model.parts] == list(range(47))
    assert [part.painted for part in model.parts][14:16] == [True, False]


def test_a_sprite_sheet_is_found_by_its_place_in_the_discs_list(store):
    by_place, by_name = (store.get(media.SPRITE_SHEET, name) for name in ("#0", "big_font"))
    assert np.array_equal(by_place.rectangles, by_name.rectangles)
    assert store.find(media.SPRITE_SHEET, "#1") is None
