"""Materials and the PS2's native meshes, which clumps, world pieces and the glow world all share."""

import dataclasses
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
from construct import Float32l, Int8ul, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Data, FormatError, Layout, measures, numbers, require, span, text, word
from coney.assets.formats.chains import SLOTS, ChainFault, follow_tags, list_triangles, unpack_batches
from coney.assets.formats.sections import SECTION, Children, SectionType, section_at
from coney.assets.types import Bytes, Floats, Indices, Material, Mesh

GEOMETRY = Layout("geometry", "flags" / Int32ul, "triangles" / Int32ul, "vertices" / Int32ul, Padding(28))
MATERIAL = Layout("material", Padding(4), "colour" / Int8ul[4], Padding(4), "textured" / Int32ul, Padding(12))
SECOND_LAYER = Layout("second layer", "effect" / Int32ul, "kind" / Int32ul, Padding(8), "textured" / Int32ul)
MESH_LIST = Layout("mesh list", "is_strip" / Int32ul, "meshes" / Int32ul, "total" / Int32ul)
MESH = Layout("mesh", "length" / Int32ul, "material" / Int32ul)
CHAIN = Layout("chain", "size" / Int32ul, "inline" / Int32ul)
SCALES = Layout("vertex scales", "position" / Float32l, "uv" / Float32l, Padding(4))
LAYER_EFFECT = 4
_CHAINS_AT = SECTION.size + 4  # past an inner header whose size is wrong, and the platform
_PRELIT, _HAS_NORMALS = 0x08, 0x10
_LEAST_VERTEX_BYTES = 6

# Row vectors in RenderWare's y-up space, times this, are in the game's z-up space.
RENDER_TO_GAME = np.array([[1, 0, 0, 0], [0, 0, 1, 0], [0, -1, 0, 0], [0, 0, 0, 1]], np.float32)


class Slot(IntEnum):
    POSITION = 0
    UV = 1
    COLOUR = 2
    NORMAL = 3
    WEIGHTS = 4


@dataclass(frozen=True)
class StoredMaterial:
    colour: tuple[float, float, float, float]
    texture: str | None  # a bare name; a clump's material has none
    second_texture: str | None


@dataclass(frozen=True, eq=False)
class Strip:
    """One mesh as it is stored, in its own space."""

    material: StoredMaterial
    positions: Floats
    normals: Floats  # zero where there is none
    uvs: Floats
    second_uvs: Floats | None
    colours: Bytes
    weights: NDArray[np.uint32] | None  # packed with their bones
    triangles: Indices

    def mesh(self, material: Material, transform: Floats | None = None) -> Mesh:
        """`transform` is 4 x 4, for row vectors."""
        positions, normals = self.positions, self.normals
        if transform is not None:
            positions, normals = positions @ transform[:3, :3] + transform[3, :3], normals @ transform[:3, :3]
        normals = np.where(normals.any(axis=1, keepdims=True), normals, np.array([0, 0, 1], np.float32))
        if material.second_texture and self.second_uvs is None:  # some geometry flagged for two sets stores one
            material = dataclasses.replace(material, second_texture=None)
        second_uvs = self.second_uvs if material.second_texture else None
        return Mesh(positions, normals, self.uvs, self.colours, self.triangles, material, second_uvs)


def _texture_name(reference: Data) -> str:
    return text(Children(reference).one(SectionType.STRING))


def _material(body: Data) -> StoredMaterial:
    parts = Children(body)
    colour, textured = MATERIAL.values(parts.one(SectionType.STRUCT))
    texture = _texture_name(parts.one(SectionType.TEXTURE_REFERENCE)) if textured else None
    second = None
    effects = parts.plugins().find(SectionType.MATERIAL_EFFECTS)
    if effects is not None and len(effects) > SECOND_LAYER.size:
        _, kind, second_textured = SECOND_LAYER.values(effects)
        if kind == LAYER_EFFECT and second_textured:
            second = _texture_name(section_at(effects, SECOND_LAYER.size, SectionType.TEXTURE_REFERENCE).body)
    red, green, blue, alpha = colour.tolist()
    return StoredMaterial((red / 255, green / 255, blue / 255, alpha / 255), texture, second)


def read_materials(material_list: Data) -> list[StoredMaterial]:
    parts = Children(material_list)
    table, bodies = parts.one(SectionType.STRUCT), parts.every(SectionType.MATERIAL)[::-1]
    materials: list[StoredMaterial] = []
    for repeats in numbers(table, "<i4", word(table, 0, "material count"), 4, "material list").tolist():
        require(bodies if repeats < 0 else repeats < len(materials), "a listed material is missing")
        materials.append(_material(bodies.pop()) if repeats < 0 else materials[repeats])
    return materials


def _checked(status: int) -> int:
    if status < 0:
        raise FormatError(f"a mesh's chain is broken: {ChainFault(status).name.lower().replace('_', ' ')}")
    return status


def _scaled(raw: NDArray[np.int32], code: int, scale: float) -> Floats:
    """The unpack code, not the geometry's flags, says whether values are floats or integers to be scaled."""
    if (code >> 24) & 3 == 0:
        return measures(raw.view(np.float32), "a mesh")
    return raw.astype(np.float32) * np.float32(scale)


def _strip(
    chain: Data, length: int, is_strip: bool, flags: int, scales: tuple[float, ...], material: StoredMaterial
) -> Strip:
    require(length * _LEAST_VERTEX_BYTES <= len(chain), f"a mesh of {length} vertices has only {len(chain)} bytes")
    stream = np.empty(4 * len(chain), np.uint8)  # batches overlap, so the stream can outgrow the chain
    stream = stream[: _checked(follow_tags(np.frombuffer(chain, np.uint8), stream))]
    unpacks, raw = np.zeros((SLOTS, 2), np.int64), np.zeros((SLOTS, length, 4), np.int32)
    found = _checked(unpack_batches(stream, 2 if is_strip else 0, unpacks, raw))
    require(found == length, f"a mesh has {found} vertices where {length} are listed")
    codes = unpacks[:, 0].tolist()
    triangles = np.empty((length, 3), np.uint32)
    triangles = triangles[: list_triangles(raw[Slot.POSITION], is_strip, triangles)]
    colours = (raw[Slot.COLOUR] * bool(flags & _PRELIT)).astype(np.uint8)
    colours[:, 3] = 255  # opacity comes from the material
    two_sets = (codes[Slot.UV] >> 26) & 3 == 3
    return Strip(
        material,
        _scaled(raw[Slot.POSITION, :, :3], codes[Slot.POSITION], scales[0]),
        raw[Slot.NORMAL, :, :3].astype(np.float32) * np.float32(bool(flags & _HAS_NORMALS) / 127),
        _scaled(raw[Slot.UV, :, :2], codes[Slot.UV], scales[1]),
        _scaled(raw[Slot.UV, :, 2:], codes[Slot.UV], scales[1]) if two_sets else None,
        colours,
        raw[Slot.WEIGHTS].view(np.uint32).copy() if codes[Slot.WEIGHTS] else None,
        triangles,
    )


def read_strips(
    plugins: Children, materials: list[StoredMaterial], flags: int, scales: tuple[float, ...] = (1.0, 1.0)
) -> list[Strip]:
    """The meshes in a geometry's or a sector's extension. Mesh i need not use material i."""
    listed, native = plugins.one(SectionType.MESH_LIST), plugins.one(SectionType.NATIVE_DATA)
    mode, count, _ = MESH_LIST.values(listed)
    strips, at = [], _CHAINS_AT
    for length, material in MESH.rows(listed, count, MESH_LIST.size).tolist():
        chain = span(native, at + CHAIN.size, CHAIN.values(native, at)[0], "chain")
        at += CHAIN.size + len(chain)
        require(material < len(materials), f"a mesh uses material {material} of {len(materials)}")
        if length:
            strips.append(_strip(chain, length, bool(mode & 1), flags, scales, materials[material]))
    return strips


@dataclass(frozen=True, eq=False)
class Geometry:
    strips: list[Strip]
    listed_triangles: int  # close to the number decoded, but in the world not always equal
    listed_vertices: int
    skin: memoryview | None


def read_geometry(geometry: Data, atomic: Children) -> Geometry:
    """The scales of a geometry's 16-bit values are on its atomic."""
    stored = atomic.plugins().find(SectionType.VERTEX_SCALES)
    scales = (1.0, 1.0) if stored is None else SCALES.values(stored)
    require(all(0 <= scale <= 1 for scale in scales), "a geometry's scales are out of range")
    parts = Children(geometry)
    flags, triangles, vertices = GEOMETRY.values(parts.one(SectionType.STRUCT))
    plugins = parts.plugins()
    strips = read_strips(plugins, read_materials(parts.one(SectionType.MATERIAL_LIST)), flags, scales)
    return Geometry(strips, triangles, vertices, plugins.find(SectionType.SKIN))
