"""A character file as it was modelled: its joints, and its surfaces with their weights, in the pose of binding."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from coney.assets.builtin.places.meshing import unit
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.formats.gltf_scene import TO_GAME, GltfMaterial, GltfNode, GltfPrimitive, read_nodes
from coney.assets.skeleton import Array

MAX_TRIANGLES = 150_000
MAX_JOINTS = 4000
MAX_MATERIALS = 64
Joints: TypeAlias = NDArray[np.intp]


@dataclass(frozen=True, eq=False)
class Surface:
    name: str
    material: GltfMaterial
    points: Array
    normals: Array
    uvs: Array
    colours: Array  # (n, 4), linear
    triangles: Joints
    joints: Joints  # (n, 4)
    weights: Array
    rigid: bool  # it hangs whole from one joint, as a hat or a sword does

    @cached_property
    def areas(self) -> Array:
        """Each vertex's share, so that a finely cut face weighs no more than a plain one."""
        a, b, c = self.points[self.triangles.T]
        thirds = np.linalg.norm(np.cross(b - a, c - a), axis=1) / 6
        return np.bincount(self.triangles.ravel(), np.repeat(thirds, 3), len(self.points)).astype(np.float64)


@dataclass(frozen=True, eq=False)
class Puppet:
    """Every node is a joint here. They are numbered with parents first, and a root's parent is -1."""

    names: list[str]  # one that has none is `#` and its number in the file
    parents: list[int]
    places: Array
    surfaces: list[Surface]

    @cached_property
    def children(self) -> dict[int, list[int]]:
        children = defaultdict(list)
        for joint, parent in enumerate(self.parents):
            children[parent].append(joint)
        return children

    @cached_property
    def flesh(self) -> Array:
        """The area of surface that each joint moves."""
        shares = ((s.joints.ravel(), (s.weights * s.areas[:, None]).ravel()) for s in self.surfaces)
        joints, areas = map(np.concatenate, zip(*shares, strict=True))
        return np.bincount(joints, areas, len(self.names)).astype(np.float64)

    @cached_property
    def points(self) -> Array:
        return np.concatenate([surface.points for surface in self.surfaces])

    @cached_property
    def owners(self) -> Joints:
        """The joint that moves each of `points` most."""
        return np.concatenate([s.joints[np.arange(len(s.joints)), s.weights.argmax(axis=1)] for s in self.surfaces])

    def above(self, joint: int) -> list[int]:
        """The joint and its ancestors."""
        path = [joint]
        while self.parents[path[-1]] >= 0:
            path.append(self.parents[path[-1]])
        return path

    def below(self, *joints: int) -> list[int]:
        """The joints and their descendants."""
        found = list(joints)
        for joint in found:
            found += [child for child in self.children[joint] if child not in joints]
        return found

    def points_below(self, *joints: int) -> Array:
        """What the joints and their descendants move; the joints' own places if that is nothing."""
        moved = self.points[np.isin(self.owners, self.below(*joints))]
        return moved if len(moved) else self.places[list(joints)]

    def moved(self, turn: Array, scale: float = 1.0, origin: Array | float = 0.0) -> "Puppet":
        surfaces = [
            replace(s, points=(s.points - origin) @ turn.T * scale, normals=s.normals @ turn.T) for s in self.surfaces
        ]
        return replace(self, places=(self.places - origin) @ turn.T * scale, surfaces=surfaces)


def _bound_pose(nodes: dict[int, GltfNode]) -> dict[int, Array]:
    """Each node's matrix when the skin was bound. The scene itself may be frozen in the middle of a clip."""
    skins = [node.skin for node in nodes.values() if node.skin and node.primitives]
    skin = max(skins, key=lambda skin: len(skin.joints), default=None)
    if skin is None or not np.ptp(skin.inverse_bind, axis=0).any():
        return {index: node.world for index, node in nodes.items()}
    bound = dict(zip(skin.joints, np.linalg.pinv(skin.inverse_bind), strict=True))
    placings = np.array([nodes[joint].world for joint in skin.joints]) @ skin.inverse_bind
    placing = placings[np.argmin([list(nodes).index(joint) for joint in skin.joints])]
    unposed = np.linalg.pinv(placing)
    if np.allclose(unposed @ placings, np.eye(4), atol=1e-2):
        outer = placing
    else:  # only the quarter turns are the exporter's; the rest is the pose
        outer = np.eye(4)
        outer[:3, :3] = 0
        left = np.abs(placing[:3, :3])
        for _ in range(3):
            row, column = np.unravel_index(left.argmax(), left.shape)
            outer[row, column] = np.copysign(1, placing[row, column])
            left[row], left[:, column] = -1, -1
        outer[:, 0] *= np.sign(np.linalg.det(outer) * np.linalg.det(placing))
    matrices: dict[int, Array] = {}
    for index, node in nodes.items():
        if index in bound:
            matrices[index] = outer @ bound[index]
        elif node.parent is None:
            matrices[index] = outer @ unposed @ node.world
        else:
            matrices[index] = matrices[node.parent] @ np.linalg.pinv(nodes[node.parent].world) @ node.world
    return matrices


def _surface(node: GltfNode, joint: int, primitive: GltfPrimitive, skin_joints: Joints, matrices: Array) -> Surface:
    count = len(primitive.positions)
    if node.skin and primitive.joints is not None and primitive.weights is not None:
        weights, slots = primitive.weights.astype(np.float64), np.where(primitive.weights > 0, primitive.joints, 0)
        if (bare := weights.sum(axis=1) < 0.5).any():  # as a modeller's slip leaves them
            gaps = primitive.positions[bare, None] - np.linalg.pinv(node.skin.inverse_bind)[:, :3, 3]
            weights[bare], slots[bare, 0] = (1, 0, 0, 0), np.linalg.norm(gaps, axis=2).argmin(axis=1)
        joints, palette = skin_joints[slots], matrices[skin_joints] @ node.skin.inverse_bind
        placing = sum(weights[:, slot, None, None] * palette[slots[:, slot], :3] for slot in range(4)) + np.zeros(1)
    else:
        joints, weights = np.full((count, 4), joint), np.tile([1.0, 0, 0, 0], (count, 1))
        placing = np.broadcast_to(matrices[joint, :3], (count, 3, 4))
    axes = placing[..., :3]
    points = np.einsum("nij,nj->ni", axes, primitive.positions) + placing[..., 3]
    mirrored = np.linalg.det(axes[0]) < 0
    triangles = primitive.triangles[:, :: -1 if mirrored else 1].astype(np.intp)
    if primitive.normals is None:
        a, b, c = points[triangles.T]
        normals = np.zeros_like(points)
        np.add.at(normals, triangles, np.cross(b - a, c - a)[:, None])
    else:
        cofactors = np.cross(np.roll(axes, -1, axis=1), np.roll(axes, -2, axis=1))
        normals = np.einsum("nij,nj->ni", cofactors, primitive.normals) * (-1 if mirrored else 1)
    return Surface(
        node.name,
        primitive.material,
        points,
        unit(normals / max(np.abs(normals).max(), 1e-300)),
        np.zeros((count, 2)) if primitive.uvs is None else primitive.uvs,
        np.ones((count, 4)) if primitive.colours is None else primitive.colours,
        triangles,
        joints,
        weights,
        rigid=not node.skin,
    )


def read_puppet(file: GltfFile) -> Puppet:
    """With z up and the front toward -y, if the file keeps glTF's rules."""
    nodes = read_nodes(file)
    primitives = [primitive for node in nodes.values() for primitive in node.primitives]
    for count, limit, what, cure in (
        (
            sum(len(each.triangles) for each in primitives),
            MAX_TRIANGLES,
            "triangles",
            "simplify it (in Blender, Decimate)",
        ),
        (len(nodes), MAX_JOINTS, "bones and objects", "export only the bones that deform it"),
        (len({each.material for each in primitives}), MAX_MATERIALS, "materials", "merge some"),
    ):
        if count > limit:
            raise file.refusal(f"it has {count:,} {what}, over a character's limit of {limit:,}; {cure}")
    if not any(len(primitive.triangles) for primitive in primitives):
        raise file.refusal("it has no mesh; export the character with its skin")
    numbers = {index: joint for joint, index in enumerate(nodes)}
    if any(joint not in nodes for node in nodes.values() if node.skin for joint in node.skin.joints):
        raise file.refusal("its skin uses bones that are not in the scene; export the armature with the mesh")
    matrices = TO_GAME @ np.array(list(_bound_pose(nodes).values()))
    surfaces = []
    for joint, node in enumerate(nodes.values()):
        skin_joints = np.array([numbers[index] for index in node.skin.joints] if node.skin else [], np.intp)
        faced = (primitive for primitive in node.primitives if len(primitive.triangles))
        surfaces += [_surface(node, joint, primitive, skin_joints, matrices) for primitive in faced]
    names = [node.name or f"#{index}" for index, node in nodes.items()]
    parents = [-1 if node.parent is None else numbers[node.parent] for node in nodes.values()]
    return Puppet(names, parents, matrices[:, :3, 3], surfaces)
