"""Derives a map's collision, markers and loose objects."""

import math
from itertools import product

import numpy as np
from numpy.typing import NDArray

from coney.assets.builtin.places.objects import OBJECTS
from coney.assets.builtin.places.site import snap
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.formats.gltf_scene import GltfMaterial
from coney.assets.maps.groups import connected_groups
from coney.assets.maps.parts import Part, read_parts, switches_of
from coney.assets.maps.standing import Points, standing_places
from coney.assets.types import Collision, Level, Marker, Placement, Surface, SurfaceFlag, Vec3

_MOST_SPAWNS, _FEWEST_SPAWNS, _A_SIDE = 320, 4, 9
_SAME_WALL = 0.8  # the least dot product of two neighbours' normals
_KERB = 0.25
_HILL = (4.0, 4.0, 3.0)
_APRON = 12.0  # round a model that has no ground of its own


def make(file: GltfFile, name: str) -> Level:
    parts = read_parts(file)
    markers = [_marker(part) for part in parts if _is_point(part) or _is_box(part)]
    placements = tuple(_placement(marker) for marker in markers if marker.name in OBJECTS and not marker.size)
    markers = [marker for marker in markers if marker.name not in OBJECTS or marker.size]
    corners, flags = _faces(file, parts)
    start = next((marker.position for name in ("player", "spawn") for marker in markers if marker.name == name), None)
    near = None if start is None else np.array(start)
    places = standing_places(corners, near) if len(corners) else np.empty((0, 3))
    if len(places) < _FEWEST_SPAWNS and not (start and _has_ground(corners)):
        markers.append(apron := _apron(file, parts))
        (west, south, z), (east, north, _) = apron.position, np.add(apron.position, apron.size or 0)
        ground = np.array([(west, south, z), (east, south, z), (east, north, z), (west, north, z)])[
            [[0, 1, 2], [0, 2, 3]]
        ]
        corners, flags = np.concatenate([corners, ground]), np.append(flags, [SurfaceFlag.ENABLED] * 2)
        places = standing_places(corners, near)
    markers += derived_markers(places, near, {marker.name for marker in markers})
    markers += _rumble_markers(markers, _on_grid(places)) if len(places) else []
    return Level(name, _collision(corners, flags), tuple(markers), placements)


def _is_point(part: Part) -> bool:
    return bool(part.name) and not (part.node.primitives or part.node.light or part.has_children)


def _is_box(part: Part) -> bool:
    return "box" in part.switches and bool(part.node.primitives)


def _on_grid(points: Points) -> Points:
    return np.round(points * 1024) / 1024 + 0.0  # the sum turns -0.0 into 0.0


def _vector(point: Points) -> Vec3:
    x, y, z = _on_grid(point).tolist()
    return x, y, z


def _marker(part: Part) -> Marker:
    if "box" not in part.switches:
        # An object's +y in Blender is its -z in glTF.
        return Marker(part.name, _vector(part.matrix[:3, 3]), snap(math.atan2(part.matrix[0, 2], -part.matrix[1, 2])))
    cube = np.array(list(product((-1, 1), repeat=3))) @ part.matrix[:3, :3].T + part.matrix[:3, 3]
    points = np.concatenate([part.positions(each) for each in part.node.primitives] or [cube])
    return Marker(part.name, _vector(points.min(axis=0)), size=_vector(np.ptp(points, axis=0)))


def _placement(marker: Marker) -> Placement:
    kind, (x, y, z) = OBJECTS[marker.name], marker.position
    rotation = 0.0, 0.0, round(math.sin(marker.heading / 2), 6), round(math.cos(marker.heading / 2), 6)
    return Placement(marker.name, (x, y, snap(z + kind.size[2] / 2 - kind.centre[2])), rotation)


def _faces(file: GltfFile, parts: list[Part]) -> tuple[Points, NDArray[np.uint16]]:
    corners, flags = [np.empty((0, 3, 3))], [np.empty(0, np.uint16)]
    for part in parts:
        for primitive in part.node.primitives:
            switches = part.switches | switches_of(file, primitive.material.name, primitive.material.extras)[1]
            if "nocollide" not in switches and "box" not in part.switches:
                corners.append(_on_grid(part.positions(primitive))[part.triangles(primitive)])
                flags.append(np.full(len(primitive.triangles), _flags(switches, primitive.material), np.uint16))
    return np.concatenate(corners), np.concatenate(flags)


def _flags(switches: frozenset[str], material: GltfMaterial) -> int:
    """Every face may be climbed: the climber's own probes refuse what is too tall, or has no room on top."""
    unseen = "invisible" in switches
    flags = SurfaceFlag.ENABLED | (0 if unseen or "noclimb" in switches else SurfaceFlag.CLIMBABLE)
    if "hideout" in switches:
        flags |= SurfaceFlag.SHADOW
    if unseen or "fence" in switches or material.alpha_mode != "OPAQUE":
        flags |= SurfaceFlag.SEE_THROUGH | SurfaceFlag.NO_CAMERA
    return flags | (SurfaceFlag.TWO_SIDED if material.two_sided or unseen or "fence" in switches else 0)


def _has_ground(corners: Points) -> bool:
    return bool((np.ptp(corners[..., 2], axis=1) < 0.1).any())


def _apron(file: GltfFile, parts: list[Part]) -> Marker:
    """The box of the plain ground that goes under a model with nowhere to stand."""
    points = [part.positions(each) for part in parts for each in part.node.primitives if len(each.positions)]
    if not points:
        raise file.refusal("it has no triangles; export it again with its meshes selected")
    low, high = np.concatenate(points).min(axis=0), np.concatenate(points).max(axis=0)
    size = (high - low + 2 * _APRON) * (1, 1, 0)
    return Marker("apron", _vector(low - (_APRON, _APRON, 0.02)), size=_vector(size))


def _collision(corners: Points, flags: NDArray[np.uint16]) -> Collision:
    points = corners.reshape(-1, 3)
    order = np.lexsort(points.T)
    is_new = np.append(True, (np.diff(points[order], axis=0) != 0).any(axis=1))
    triangles = np.empty(len(points), np.int64)
    triangles[order] = is_new.cumsum() - 1
    marked = flags | np.where(_in_tall_walls(corners, triangles.reshape(-1, 3)), SurfaceFlag.STOPS_WALKERS, 0)
    surfaces = np.full(len(corners), Surface.CONCRETE, np.uint8)
    vertices = points[order][is_new].astype(np.float32)
    return Collision(vertices, triangles.reshape(-1, 3).astype(np.uint32), marked.astype(np.uint16), surfaces)


def _in_tall_walls(corners: Points, triangles: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Walkers step over any triangle lower than a kerb, which would let them through a finely cut wall."""
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    lengths = np.sqrt((normals * normals).sum(axis=1))
    steep = np.flatnonzero(abs(normals[:, 2]) < 0.65 * lengths)
    normals = normals[steep] / lengths[steep, None]
    starts, ends = triangles[steep], np.roll(triangles[steep], 1, axis=1)
    edges = (np.minimum(starts, ends) << 32 | np.maximum(starts, ends)).ravel()
    order = np.argsort(edges, kind="stable")
    shared = np.flatnonzero(np.diff(edges[order]) == 0)
    firsts, seconds = order[shared] // 3, order[shared + 1] // 3
    smooth = (normals[firsts] * normals[seconds]).sum(axis=1) > _SAME_WALL
    groups = connected_groups(len(steep), firsts[smooth], seconds[smooth])
    bottoms, tops = np.full(len(steep), np.inf), np.full(len(steep), -np.inf)
    np.minimum.at(bottoms, groups, corners[steep, :, 2].min(axis=1))
    np.maximum.at(tops, groups, corners[steep, :, 2].max(axis=1))
    tall = np.zeros(len(corners), bool)
    tall[steep] = (tops - bottoms)[groups] >= _KERB
    return tall


def _nearest(among: Points, to: Points) -> Points:
    return among[np.argsort(((among - to) ** 2).sum(axis=1), kind="stable")]


def _rumble_markers(markers: list[Marker], places: Points) -> list[Marker]:
    """The rest of a side that has only a few markers, and a hill on the ground between the sides."""
    added, middles = [], []
    free = places
    for name in ("side1", "side2"):
        given = [marker for marker in markers if marker.name == name]
        points = np.array([marker.position for marker in given])
        middles.append(points.mean(axis=0))
        for point in points:
            free = free[((free - point) ** 2).sum(axis=1) > 1]
        chosen, free = np.split(_nearest(free, middles[-1]), [max(0, _A_SIDE - len(given))])
        added += [Marker(name, _vector(place), given[0].heading) for place in chosen]
    if all(marker.name != "hill" for marker in markers):
        corner = _nearest(places, np.mean(middles, axis=0))[0] - (_HILL[0] / 2, _HILL[1] / 2, 0.5)
        added.append(Marker("hill", _vector(corner), size=_HILL))
    return added


def derived_markers(places: Points, start: Points | None, named: set[str]) -> list[Marker]:
    """The markers that a fight needs and the map lacks."""
    places = _on_grid(places if len(places) or start is None else start[None])

    centre = _nearest(places, (places.min(axis=0) + places.max(axis=0)) / 2)[0] if start is None else start
    places = _nearest(places, centre)[:_MOST_SPAWNS]
    across = places[: 8 * _A_SIDE][np.argsort(places[: 8 * _A_SIDE, 1], kind="stable")]
    side = max(1, min(_A_SIDE, len(across) // 2))
    wanted = {
        "player": centre[None],
        "spawn": places[1:] if len(places) > 1 else places,
        "side1": across[:side],
        "side2": across[-side:],
        "spawner": places[-2:],
    }
    return [
        Marker(name, _vector(place), snap(math.atan2(place[0] - centre[0], centre[1] - place[1])))
        for name, points in wanted.items()
        if name not in named
        for place in points
    ]
