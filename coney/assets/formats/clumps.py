"""Clumps: the models of props, cars, backdrops and characters."""

from dataclasses import dataclass

import numpy as np
from construct import Float32l, Int8ul, Int32sl, Int32ul, Padding

from coney.assets.formats.binary import Data, FormatError, Layout, measures, numbers, require
from coney.assets.formats.geometry import RENDER_TO_GAME, Geometry, read_geometry
from coney.assets.formats.sections import Children, SectionType, section_at
from coney.assets.types import BONES, CAR_FORMS, CAR_GLASS, DENTED, Figure, Floats, Material, Mesh, Model, Part

FRAME = Layout("frame", "rows" / Float32l[12], "parent" / Int32sl, Padding(4))
ATOMIC = Layout("atomic", "frame" / Int32ul, "geometry" / Int32ul, Padding(8))
SKIN = Layout("skin", Padding(16), "bones" / Int8ul, "used" / Int8ul, "most_weights" / Int8ul, Padding(1))
FIRST_SKIN_BONE = 2  # the pose's bones 0 and 1 have no node in a skin
# Glass, lights and wheels. Which parts the original paints is not known.
_UNPAINTED = {22, 23, 24, 25, *(part + form for part in (*CAR_GLASS, 8, 9) for form in (0, DENTED))}
_IDENTITY = np.eye(4, dtype=np.float32)


@dataclass(frozen=True, eq=False)
class Clump:
    frames: Floats  # (n, 4, 4), each in its parent's space, for row vectors
    parents: list[int]
    atomics: list[tuple[int, Geometry]]  # with the frame of each

    def placement(self, frame: int, below: int = -1) -> Floats:
        """A frame composed with its parents, as far as those whose numbers are above `below`."""
        placed = _IDENTITY
        while frame > below:
            placed, frame = measures(placed @ self.frames[frame], "a frame"), self.parents[frame]
        return placed


def read_clump(data: Data) -> Clump:
    parts = Children(section_at(data, 0, SectionType.CLUMP).body)
    stored = FRAME.counted_rows(Children(parts.one(SectionType.FRAME_LIST)).one(SectionType.STRUCT))
    require((stored["parent"] < np.arange(len(stored))).all(), "a frame comes before its parent")
    frames = np.tile(_IDENTITY, (len(stored), 1, 1))
    frames[:, :, :3] = measures(stored["rows"], "a frame").reshape(-1, 4, 3)
    geometries = Children(parts.one(SectionType.GEOMETRY_LIST)).every(SectionType.GEOMETRY)
    atomics = []
    for atomic in map(Children, parts.every(SectionType.ATOMIC)):
        frame, geometry = ATOMIC.values(atomic.one(SectionType.STRUCT))
        require(frame < len(frames) and geometry < len(geometries), "an atomic's frame or geometry is missing")
        atomics.append((frame, read_geometry(geometries[geometry], atomic)))
    return Clump(frames, stored["parent"].tolist(), atomics)


def prop_model(clump: Clump, texture: str | None) -> Model:
    """A prop's vertices are z-up already, and its two frames would misplace it. Later frames place a car's parts."""
    strips = [(number, frame, strip) for number, (frame, shape) in enumerate(clump.atomics) for strip in shape.strips]
    meshes = tuple(
        strip.mesh(
            Material(texture, strip.material.colour, two_sided=len(clump.atomics) > 1), clump.placement(frame, 1)
        )
        for _, frame, strip in strips
    )
    parts = tuple(Part(number, number not in _UNPAINTED) for number, _, _ in strips)
    return Model(meshes, parts if len(clump.atomics) == CAR_FORMS else ())


def backdrop_meshes(clump: Clump, texture: str | None) -> tuple[Mesh, ...]:
    return tuple(
        strip.mesh(Material(texture, strip.material.colour, two_sided=True), clump.placement(frame) @ RENDER_TO_GAME)
        for frame, geometry in clump.atomics
        for strip in geometry.strips
    )


def bone_offsets(chunk: Data) -> Floats:
    return measures(numbers(chunk, "<f4", 4 * BONES, 0, "bone offsets").reshape(BONES, 4)[:, :3], "a bone offset")


def _inverse_binds(skin: Data) -> Floats:
    header = SKIN.read(skin)
    require(header.bones <= BONES - FIRST_SKIN_BONE, f"a skin has {header.bones} bones")
    stored = numbers(skin, "<f4", 16 * header.bones, SKIN.size + header.used, "skin").reshape(-1, 4, 4)
    matrices = np.tile(_IDENTITY, (BONES, 1, 1))
    # Each row's fourth float is junk.
    matrices[FIRST_SKIN_BONE : FIRST_SKIN_BONE + header.bones, :, :3] = measures(stored[:, :, :3], "a skin")
    # The turn from a bone's axes in the clump to its axes in a pose is the same as from y-up to z-up.
    return np.ascontiguousarray((matrices @ RENDER_TO_GAME).transpose(0, 2, 1))


def figure(clump: Clump, offsets: Floats, texture: str | None) -> Figure:
    """A character. The clump's frames and its material's colour play no part."""
    require(len(clump.atomics) == 1 and len(clump.atomics[0][1].strips) == 1, "a character is not one mesh")
    geometry = clump.atomics[0][1]
    strip = geometry.strips[0]
    if geometry.skin is None or strip.weights is None:
        raise FormatError("a character has no skin")
    nodes = ((strip.weights & 0x3FF) >> 2).astype(np.int32) - 1
    require(nodes.max() < BONES - FIRST_SKIN_BONE, f"a vertex follows bone {nodes.max()}")
    weights = measures(np.where(nodes >= 0, strip.weights & 0xFFFFFC00, 0).astype(np.uint32).view(np.float32), "a skin")
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-6)  # packing cost each weight ten bits
    bones = (np.maximum(nodes, 0) + FIRST_SKIN_BONE).astype(np.uint8)
    return Figure(strip.mesh(Material(texture)), bones, weights, _inverse_binds(geometry.skin), offsets)
