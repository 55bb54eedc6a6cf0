import itertools
import math

import numpy as np
import pytest

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import LEVEL, AssetStore
from coney.assets.types import Level, LinkKind, PathGraph, SurfaceFlag
from coney.errors import ConeyError
from coney.sim.ai.paths import Regions, index_graph, level_paths, standing_places
from coney.sim.ai.survey import survey
from coney.sim.mesh import build_mesh
from tests.support.blockout import Blockout
from tests.support.network import match

CLIMBABLE = {"flags": SurfaceFlag.CLIMBABLE}


def crossings(blockout, y=0.0):
    """The kinds of link that lead from south of a line to north of it."""
    graph = survey(build_mesh(blockout.collision()))
    starts, ends = graph.nodes[graph.links[:, 0]], graph.nodes[graph.links[:, 1]]
    inside = (np.abs(starts[:, 0]) < 8) & (np.abs(ends[:, 0]) < 8)
    return set(graph.kinds[inside & (starts[:, 1] < y) & (ends[:, 1] >= y)].tolist())


def regions_of(blockout):
    mesh = build_mesh(blockout.collision())
    return Regions(index_graph(survey(mesh)), mesh)


@pytest.mark.parametrize(
    ("depth", "height", "options", "kinds"),
    [
        (6, 0.2, {}, {LinkKind.WALK}),
        (6, 0.5, {}, {LinkKind.JUMP}),
        (6, 1.2, CLIMBABLE, {LinkKind.CLIMB_UP}),
        (6, 2.6, CLIMBABLE, {LinkKind.CLIMB_UP}),
        (6, 2.6, {}, set()),
        (6, 3.2, CLIMBABLE, set()),
        (0.05, 1.0, CLIMBABLE, {LinkKind.CLIMB_OVER}),
        (0.05, 2.3, CLIMBABLE, {LinkKind.CLIMB_OVER}),
        (0.05, 2.8, CLIMBABLE, set()),
    ],
)
def test_an_obstacle_is_crossed_as_its_height_allows(depth, height, options, kinds):
    assert crossings(Blockout(10).box((-10, 0, 0), (10, depth, height), **options)) == kinds


@pytest.mark.parametrize(("gap", "kinds"), [(2, {LinkKind.JUMP}), (4, {LinkKind.JUMP}), (7, set())])
def test_a_gap_is_jumped_if_a_run_clears_it(gap, kinds):
    roofs = Blockout(0).box((-10, -10, 0), (10, 0, 12)).box((-10, gap, 0), (10, gap + 10, 12))
    assert crossings(roofs) == kinds


@pytest.mark.parametrize(("height", "down"), [(3, True), (9, False)])
def test_a_drop_goes_one_way_and_only_if_it_does_not_hurt(height, down):
    graph = survey(build_mesh(Blockout(10).box((-5, -5, 0), (5, 5, height)).collision()))
    rises = graph.nodes[graph.links[:, 1], 2] - graph.nodes[graph.links[:, 0], 2]
    assert (rises.min() < -1, rises.max() > 1) == (down, False)


@pytest.mark.parametrize("left", np.arange(0, 1, 0.125))
def test_a_doorway_is_found_wherever_it_lies_on_the_lattice(left):
    wall = Blockout(10).box((-10, 0, 0), (left, 0.2, 4)).box((left + 0.95, 0, 0), (10, 0.2, 4))
    assert crossings(wall, 0.1) == {LinkKind.WALK}


def test_standing_places_are_spread_and_avoid_the_inside_and_top_of_a_building():
    places = standing_places(regions_of(Blockout(20).box((-16, -16, 0), (16, 16, 9))), 20)
    assert len(places) == 20
    assert all(z == 0 and max(abs(x), abs(y)) > 16 for x, y, z in places)
    assert min(itertools.starmap(math.dist, itertools.combinations(places, 2))) > 1.9


def test_a_level_without_a_floor_is_refused():
    wall = Blockout(0).quad((0, 0, 0), (5, 0, 0), (5, 0, 3), (0, 0, 3))
    with pytest.raises(ConeyError, match="no floor"):
        standing_places(regions_of(wall), 1)


def test_a_level_keeps_its_own_graph():
    nodes = np.array([(30, 0, 0), (0, 0, 0), (15, 9, 0)], np.float32)
    graph = PathGraph(nodes, np.array([(1, 2), (2, 0)], np.uint32), np.array([2, 8], np.uint8))
    collision = Blockout().collision()
    paths = level_paths(Level("own", collision, paths=graph), build_mesh(collision))
    links = {tuple(paths.places.nodes[link.end].tolist()): link.kind for link in paths.links}
    assert links == {(15, 9, 0): LinkKind.WALK, (30, 0, 0): LinkKind.CLIMB_OVER}


@pytest.mark.parametrize("name", AssetStore(builtin_sources()).ids(LEVEL))
def test_the_modes_markers_of_a_level_can_all_reach_each_other(name):
    level = AssetStore(builtin_sources()).get(LEVEL, name)
    mesh = build_mesh(level.collision)
    regions = Regions(level_paths(level, mesh), mesh)
    start = next(marker.position for marker in level.markers if marker.name == "player")
    reached = regions.nodes[regions.around(start, len(regions.nodes))]
    wanted = [m for m in level.markers if m.name in ("spawn", "side1", "side2", "spawner", "tag1", "tag2", "can")]
    assert [m for m in wanted if np.linalg.norm(reached - m.position, axis=1).min() > 2] == []


def test_nobody_is_stood_inside_a_parked_car():
    simulation = match("boardwalk", "explore").simulation
    places = simulation.minds.standing_places(400, (18.6, 20, 0))
    assert len(places) > 300
    assert [place for place in places if simulation.ground_at(*place[:2], place[2] + 1.7, 1.0) is not None] == []
