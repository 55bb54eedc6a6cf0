import math

import numpy as np
import pytest

from coney.assets.types import Collision, SurfaceFlag
from coney.jit.kernels import entry
from coney.sim import maths
from coney.sim.collision import MISS, cast_ray, sweep_sphere
from coney.sim.mesh import Mesh, build_mesh
from tests.support.blockout import Blockout

Point = tuple[float, float, float]


@entry
def ray(mesh: Mesh, start: Point, way: Point, reach: float, ignored: int) -> tuple[float, int]:
    return cast_ray(mesh, start[0], start[1], start[2], way[0], way[1], way[2], reach, ignored)


@entry
def sweep(mesh: Mesh, start: Point, move: Point) -> tuple[float, int]:
    return sweep_sphere(mesh, start[0], start[1], start[2], move[0], move[1], move[2], 0.5, 0)


@entry
def trigonometry(angle: float) -> tuple[float, float, float]:
    return maths.sin(angle), maths.cos(angle), maths.atan2(3 * math.sin(angle), 3 * math.cos(angle))


def test_trigonometry_agrees_with_the_library():
    for angle in np.linspace(-20, 20, 801):
        expected = (math.sin(angle), math.cos(angle), math.remainder(angle, math.tau))
        assert trigonometry(angle) == pytest.approx(expected, abs=1e-7)


def test_the_grid_finds_what_a_search_of_every_triangle_finds():
    chance = np.random.default_rng(1)
    corners = (chance.uniform(-20, 20, (300, 1, 3)) * (1, 1, 0.1) + chance.normal(0, 3, (300, 3, 3))).astype(np.float32)
    triangles = np.arange(900, dtype=np.uint32).reshape(-1, 3)
    mesh = build_mesh(Collision(corners.reshape(-1, 3), triangles, np.ones(300, np.uint16), np.zeros(300, np.uint8)))
    one_cell = mesh._replace(cells=np.array([2, 302, *range(300)], np.int32), cell_size=1e6, columns=1, lines=1)
    hits = 0
    for _ in range(500):
        start, way = tuple(chance.uniform(-30, 30, 3) * (1, 1, 0.1)), chance.normal(size=3) * (1, 1, 0.2)
        way = tuple(way / np.linalg.norm(way))
        assert ray(mesh, start, way, 30.0, 0) == ray(one_cell, start, way, 30.0, 0)
        assert sweep(mesh, start, way)[0] == sweep(one_cell, start, way)[0]
        hits += ray(mesh, start, way, 30.0, 0)[1] != MISS
    assert hits > 100


def test_rays_meet_only_fronts_and_pass_what_they_ignore():
    mesh = build_mesh(Blockout().box((-1, 2, 0), (1, 3, 2), flags=SurfaceFlag.SEE_THROUGH).collision())
    assert ray(mesh, (0.0, 0.0, 1.0), (0.0, 1.0, 0.0), 9.0, 0)[0] == pytest.approx(2)
    assert ray(mesh, (0.0, 2.5, 1.0), (0.0, 1.0, 0.0), 9.0, 0) == (9, MISS)
    assert ray(mesh, (0.0, 0.0, 1.0), (0.0, 1.0, 0.0), 9.0, int(SurfaceFlag.SEE_THROUGH)) == (9, MISS)


def test_a_sphere_stops_at_faces_and_corners():
    mesh = build_mesh(Blockout().box((-1, 2, 0), (1, 3, 2)).collision())
    assert sweep(mesh, (0.0, 0.0, 1.0), (0.0, 2.0, 0.0))[0] == pytest.approx(0.75)
    assert sweep(mesh, (1.3, 0.0, 1.0), (0.0, 2.0, 0.0))[0] == pytest.approx(0.8)
    assert sweep(mesh, (1.6, 0.0, 1.0), (0.0, 2.0, 0.0)) == (1, MISS)


def test_an_empty_level_has_nothing_to_hit():
    assert ray(build_mesh(Blockout(floor=0).collision()), (0.0, 0.0, 1.0), (0.0, 0.0, -1.0), 5.0, 0) == (5, MISS)
