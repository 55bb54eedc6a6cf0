import functools
import math

import numpy as np
import pytest

from coney.assets.builtin.places.source import PlacesSource
from coney.assets.store import LEVEL, MODEL, SCENERY, TEXTURE, AssetStore
from coney.assets.types import SurfaceFlag
from coney.jit.kernels import entry
from coney.sim.collision import MISS, cast_ray
from coney.sim.mesh import Mesh, build_mesh
from tests.support.reach import Reach, markers

NIGHT = ("boardwalk", "trainyard", "rooftops")
ALL = (*NIGHT, "parkour", "fightyard")
STORE = AssetStore([PlacesSource()])

Point = tuple[float, float, float]


@entry
def ray(mesh: Mesh, start: Point, way: Point, reach: float) -> tuple[float, int]:
    return cast_ray(mesh, start[0], start[1], start[2], way[0], way[1], way[2], reach, 0)


@functools.cache
def reach_of(name):
    return Reach(STORE.get(LEVEL, name))


def drop(name, x, y, z):
    distance, face = ray(reach_of(name).mesh, (x, y, z), (0.0, 0.0, -1.0), 30.0)
    return None if face == MISS else distance


def all_meshes(scenery):
    turning = [mesh for spinner in scenery.spinners for mesh in spinner.model.meshes]
    return [*scenery.solid, *scenery.detail, *scenery.sky, *scenery.clouds, *scenery.skyline, *turning]


@pytest.mark.parametrize("name", ALL)
def test_what_the_simulation_reads_lies_on_the_grid(name):
    level = STORE.get(LEVEL, name)
    places = [thing.position for thing in (*level.markers, *level.placements)]
    assert not (np.vstack([level.collision.vertices, places]) * 1024 % 1).any()


@pytest.mark.parametrize("name", ALL)
def test_markers_are_on_ground_that_can_be_reached_and_left(name):
    for marker in STORE.get(LEVEL, name).markers:
        if marker.size is None:
            x, y, z = marker.position
            assert drop(name, x, y, z + 1) == pytest.approx(1, abs=0.15), marker
            assert reach_of(name).there_and_back(marker.position), marker


@pytest.mark.parametrize("name", NIGHT)
def test_nowhere_that_can_be_reached_is_a_trap(name):
    reach = reach_of(name)
    assert reach.graph.nodes[reach.outward & ~reach.homeward].tolist() == []


@pytest.mark.parametrize("name", [name for name in ALL if name != "rooftops"])
def test_no_step_or_climb_leads_out_of_the_world(name):
    reach = reach_of(name)
    for x, y, z in reach.graph.nodes[reach.outward].tolist():
        for dx, dy in ((1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)):
            distance, face = ray(reach.mesh, (x, y, z + 0.5), (dx, dy, 0.0), 1.2)
            if face != MISS and not reach.mesh.triangles["switches"][face] & SurfaceFlag.CLIMBABLE:
                continue
            beyond = distance + (face != MISS)
            assert drop(name, x + dx * beyond, y + dy * beyond, z + 4) is not None, (x, y, z, dx, dy)


@pytest.mark.parametrize("name", NIGHT)
def test_every_mode_has_its_markers(name):
    level = STORE.get(LEVEL, name)
    for marker, least in {"spawn": 256, "side1": 9, "side2": 9, "spawner": 2, "can": 3, "hill": 1}.items():
        assert len(markers(level, marker)) >= least, marker
    (ring,), (hill,) = markers(level, "ring"), markers(level, "hill")
    for fighter in markers(level, "side1") + markers(level, "side2"):
        assert np.all(np.less(ring.position, fighter.position) & (fighter.position < np.add(ring.position, ring.size)))
    x, y, z = np.add(hill.position, np.multiply(hill.size, 0.5)).tolist()
    assert reach_of(name).there_and_back((x, y, z - drop(name, x, y, z)))
    for tag in markers(level, "tag1") + markers(level, "tag2"):
        (x, y, z), ahead = tag.position, (-math.sin(tag.heading), math.cos(tag.heading), 0.0)
        assert ray(reach_of(name).mesh, (x, y, z + 1.5), ahead, 5.0)[0] == pytest.approx(1, abs=0.1)


@pytest.mark.parametrize("name", ALL)
def test_spawns_come_nearest_first(name):
    level = STORE.get(LEVEL, name)
    distances = [
        math.dist(each.position[:2], markers(level, "player")[0].position[:2]) for each in markers(level, "spawn")
    ]
    assert np.all(np.diff(distances) > -1e-9)
    assert 2 < distances[0] < 7


@pytest.mark.parametrize("name", NIGHT)
def test_objects_rest_on_the_ground(name):
    for thing in STORE.get(LEVEL, name).placements:
        kind, (x, y, z) = STORE.tables().objects.get(thing.type), thing.position
        if kind:
            assert drop(name, x, y, z + kind.centre[2] + 0.5) == pytest.approx(0.5 + kind.size[2] / 2, abs=0.01), thing
        else:
            kerb = 0.12 * (thing.type == "pane")
            assert drop(name, x, y, z + 0.5) == pytest.approx(0.5 + kerb, abs=0.01), thing


def test_the_blockouts_give_the_room_that_measurements_need():
    lane = reach_of("parkour").mesh
    assert markers(STORE.get(LEVEL, "parkour"), "player")[0].heading == 0
    assert ray(lane, (0.0, 0.0, 0.1), (0.0, 1.0, 0.0), 125.0)[1] == MISS
    (victim,) = markers(STORE.get(LEVEL, "fightyard"), "victim")
    assert (victim.position, abs(victim.heading)) == ((0, 1, 0), math.pi)
    for angle in np.linspace(0, math.tau, 32).tolist():
        assert (
            ray(reach_of("fightyard").mesh, (0.0, 0.0, 0.1), (math.cos(angle), math.sin(angle), 0.0), 12.0)[1] == MISS
        )


@pytest.mark.parametrize("name", ALL)
def test_scenery_is_whole_and_within_a_software_renderer_s_means(name):
    meshes = all_meshes(STORE.get(SCENERY, name))
    assert sum(len(mesh.triangles) for mesh in meshes) < 60_000
    assert len({mesh.material for mesh in meshes}) <= 40
    for mesh in meshes:
        assert np.isfinite(np.hstack([mesh.positions, mesh.normals, mesh.uvs])).all()
        assert STORE.get(TEXTURE, mesh.material.texture).pixels.shape in ((128, 128, 4), (256, 256, 4), (512, 512, 4))
        a, b, c = mesh.positions[mesh.triangles].transpose(1, 0, 2)
        assert ((np.cross(b - a, c - a) * mesh.normals[mesh.triangles[:, 0]]).sum(axis=1) > -1e-6).all(), mesh.material


def test_each_object_s_model_fills_its_body():
    for name, kind in STORE.tables().objects.items():
        points = np.vstack([mesh.positions for mesh in STORE.get(MODEL, kind.model).meshes])
        assert np.ptp(points, axis=0) == pytest.approx(kind.size, abs=0.05), name
        assert (points.min(axis=0) + points.max(axis=0)) / 2 == pytest.approx(kind.centre, abs=0.03), name


def test_the_camera_stops_at_the_ticket_booths_signs_from_inside_and_out():
    mesh = build_mesh(STORE.get(LEVEL, "boardwalk").collision)
    assert ray(mesh, (-13.3, 11.0, 2.55), (-1.0, 0.0, 0.0), 5.0)[0] == pytest.approx(2, abs=0.01)
    assert ray(mesh, (-17.5, 11.0, 2.55), (1.0, 0.0, 0.0), 5.0)[0] == pytest.approx(2, abs=0.01)
