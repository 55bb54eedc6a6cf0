"""The default scene of a glTF file: nodes, triangles, materials, skins and lights, all in glTF's own axes.

glTF is y up with a model's front toward +z. `TO_GAME` turns that to z up, with the front toward -y as in Blender.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.formats.binary import FormatError
from coney.assets.formats.gltf_file import INSTANCING, GltfFile
from coney.assets.formats.pictures import read_picture
from coney.assets.types import Colour, Floats, Indices, Texture

MAX_TRIANGLES = 2_000_000
MAX_NODES = 100_000
TO_GAME = np.array([[1.0, 0, 0, 0], [0, 0, -1, 0], [0, 1, 0, 0], [0, 0, 0, 1]])

_TRIANGLES, _STRIP, _FAN = 4, 5, 6
_CLAMP = 33071


@dataclass(frozen=True, eq=False)
class GltfMaterial:
    name: str = ""
    colour: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)  # linear
    texture: int | None = None  # for `read_texture`
    alpha_mode: str = "OPAQUE"  # or "MASK" or "BLEND"
    cutoff: float = 0.5
    two_sided: bool = False
    unlit: bool = False
    emission: tuple[float, ...] = (0.0, 0.0, 0.0)
    emission_texture: int | None = None
    extras: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class GltfPrimitive:
    positions: Floats  # (n, 3)
    triangles: Indices  # (m, 3)
    material: GltfMaterial
    normals: Floats | None
    uvs: Floats | None  # the set that the material's texture uses, with its transform applied
    colours: Floats | None  # (n, 4), linear
    joints: Indices | None  # (n, 4), places in the skin's `joints`
    weights: Floats | None  # (n, 4), summing to 1, or to 0 where the file has none


@dataclass(frozen=True, eq=False)
class GltfSkin:
    joints: tuple[int, ...]  # node indices
    inverse_bind: NDArray[np.float64]  # (joints, 4, 4), for column vectors


@dataclass(frozen=True)
class GltfLight:
    type: str  # "point", "spot" or "directional"; the last two shine along their node's -z
    colour: Colour
    intensity: float  # candela, or lux if directional
    range: float | None
    cone: tuple[float, float]  # inner and outer, radians from the axis


@dataclass(frozen=True, eq=False)
class GltfNode:
    name: str
    parent: int | None
    world: NDArray[np.float64]  # (4, 4), for column vectors
    primitives: tuple[GltfPrimitive, ...]
    skin: GltfSkin | None
    light: GltfLight | None
    extras: Mapping[str, Any]


def read_nodes(file: GltfFile) -> dict[int, GltfNode]:
    """The scene's nodes by their index in the file, parents before children."""
    with file.checked(), np.errstate(over="raise", invalid="raise"):
        return _SceneReader(file).nodes()


def read_texture(file: GltfFile, index: int) -> Texture:
    with file.checked():
        texture = file.item("textures", index)
        sampler = file.item("samplers", texture["sampler"]) if "sampler" in texture else {}
        source = texture.get("extensions", {}).get("EXT_texture_webp", texture)["source"]
        try:
            pixels = read_picture(file.image_bytes(source))
        except FormatError as error:
            raise file.refusal(f"image {source} cannot be used: {error}") from None
        return Texture(pixels, sampler.get("wrapS") != _CLAMP, sampler.get("wrapT") != _CLAMP)


class _SceneReader:
    def __init__(self, file: GltfFile) -> None:
        self.file = file
        self.meshes: dict[int, tuple[GltfPrimitive, ...]] = {}
        self.materials: dict[int | None, tuple[GltfMaterial, Mapping[str, Any]]] = {None: (GltfMaterial(), {})}
        self.skins: dict[int, GltfSkin] = {}
        self.triangles = self.vertices = 0

    def nodes(self) -> dict[int, GltfNode]:
        file, found = self.file, dict[int, GltfNode]()
        listed = list(file.json.get("nodes", []))
        self._count_nodes(len(listed))
        if file.json.get("scenes"):
            roots = file.item("scenes", file.json.get("scene", 0)).get("nodes", [])
        else:
            roots = sorted(set(range(len(listed))).difference(*(node.get("children", ()) for node in listed)))
        waiting: list[tuple[int, int | None]] = [(root, None) for root in reversed(roots)]
        while waiting:
            index, parent = waiting.pop()
            if index in found:
                raise ValueError(f"node {index} has two parents")
            if not 0 <= index < len(listed):
                raise ValueError(f"nodes has no entry {index}")
            node = self._with_copies(listed[index], listed)
            found[index] = GltfNode(
                str(node.get("name") or ""),
                parent,
                _local_matrix(node) if parent is None else found[parent].world @ _local_matrix(node),
                self._mesh(node["mesh"]) if "mesh" in node else (),
                self._skin(node["skin"]) if "skin" in node else None,
                self._light(node),
                _extras(node),
            )
            waiting += [(child, index) for child in reversed(node.get("children", []))]
        return found

    def _count_nodes(self, count: int) -> None:
        if count > MAX_NODES:
            raise self.file.refusal(f"it has over {MAX_NODES:,} objects; join some of them")

    def _with_copies(self, node: Any, listed: list[Any]) -> Any:
        """A node that instances its mesh becomes the parent of plain ones, which are added to `listed`."""
        if "mesh" not in node or not (attributes := node.get("extensions", {}).get(INSTANCING, {}).get("attributes")):
            return node
        names = [name for name in ("TRANSLATION", "ROTATION", "SCALE") if name in attributes]
        columns, first = [self.file.numbers(attributes[name]) for name in names], len(listed)
        self._count_nodes(first + max(map(len, columns)))
        keys = [name.lower() for name in names]
        listed += [dict(zip(keys, row, strict=True), mesh=node["mesh"]) for row in zip(*columns, strict=True)]
        children = [*node.get("children", ()), *range(first, len(listed))]
        return {key: value for key, value in node.items() if key != "mesh"} | {"children": children}

    def _mesh(self, index: int) -> tuple[GltfPrimitive, ...]:
        if index in self.meshes:
            for primitive in self.meshes[index]:
                self._counted(primitive)
        else:
            parts = self.file.item("meshes", index)["primitives"]
            faced = (
                part
                for part in parts
                if part.get("mode", _TRIANGLES) >= _TRIANGLES and "POSITION" in part["attributes"]
            )
            self.meshes[index] = tuple(self._counted(self._primitive(part)) for part in faced)
        return self.meshes[index]

    def _counted(self, primitive: GltfPrimitive) -> GltfPrimitive:
        self.triangles += max(1, len(primitive.triangles))
        self.vertices += len(primitive.positions)
        if self.triangles > MAX_TRIANGLES or self.vertices > 3 * MAX_TRIANGLES:
            raise self.file.refusal(
                f"it is over the limit of {MAX_TRIANGLES:,} triangles; simplify it (in Blender, Decimate)"
            )
        return primitive

    def _primitive(self, part: Any) -> GltfPrimitive:
        attributes = part["attributes"]
        count = len(self.file.numbers(attributes["POSITION"]))
        corners = self.file.numbers(part["indices"])[:, 0] if "indices" in part else np.arange(count)
        if len(corners) and not 0 <= corners.min() <= corners.max() < count:
            raise ValueError("a triangle names a vertex that is not there")
        # Primitives may share one large list of vertices; each keeps only its own.
        used, corners = np.unique(corners.astype(np.int64), return_inverse=True)

        def attribute(name: str, *widths: int) -> Floats | None:
            if name not in attributes:
                return None
            values = self.file.numbers(attributes[name])
            if len(values) != count or values.shape[1] not in widths:
                raise ValueError(f"{name} does not fit its mesh")
            return values[used].astype(np.float32)

        material, mapping = self._material(part.get("material"))
        uvs = attribute(f"TEXCOORD_{mapping.get('texCoord', 0)}", 2)
        colours, joints, weights = attribute("COLOR_0", 3, 4), attribute("JOINTS_0", 4), attribute("WEIGHTS_0", 4)
        positions = attribute("POSITION", 3)
        assert positions is not None
        return GltfPrimitive(
            positions,
            _triangles(corners, part.get("mode", _TRIANGLES)),
            material,
            attribute("NORMAL", 3),
            None if uvs is None else _mapped(uvs, mapping),
            None if colours is None else np.pad(colours, ((0, 0), (0, 4 - colours.shape[1])), constant_values=1),
            None if joints is None else joints.astype(np.uint32),
            None if weights is None else weights / np.maximum(weights.sum(axis=1, keepdims=True), 1e-9),
        )

    def _material(self, index: int | None) -> tuple[GltfMaterial, Mapping[str, Any]]:
        """The material, and how its texture is laid on."""
        if index not in self.materials:
            material = self.file.item("materials", index)
            extensions, metal = material.get("extensions", {}), material.get("pbrMetallicRoughness", {})
            gloss = extensions.get("KHR_materials_pbrSpecularGlossiness", {})
            base = metal.get("baseColorTexture") or gloss.get("diffuseTexture") or {}
            emitted = material.get("emissiveTexture", {})
            made = GltfMaterial(
                str(material.get("name") or ""),
                _floats(metal.get("baseColorFactor") or gloss.get("diffuseFactor") or (1, 1, 1, 1), 4),
                base.get("index"),
                str(material.get("alphaMode", "OPAQUE")),
                float(material.get("alphaCutoff", 0.5)),
                bool(material.get("doubleSided")),
                "KHR_materials_unlit" in extensions,
                _floats(material.get("emissiveFactor", (0, 0, 0)), 3),
                emitted.get("index"),
                _extras(material),
            )
            for texture in (made.texture, made.emission_texture):
                if texture is not None:
                    self.file.item("textures", texture)
            laid = base or emitted
            self.materials[index] = made, laid | laid.get("extensions", {}).get("KHR_texture_transform", {})
        return self.materials[index]

    def _skin(self, index: int) -> GltfSkin:
        if index not in self.skins:
            skin = self.file.item("skins", index)
            count = len(skin["joints"])
            matrices = np.tile(np.eye(4), (count, 1, 1))
            if "inverseBindMatrices" in skin:
                matrices[:] = self.file.numbers(skin["inverseBindMatrices"])[:count].reshape(count, 4, 4).swapaxes(1, 2)
            self.skins[index] = GltfSkin(tuple(map(int, skin["joints"])), matrices)
        return self.skins[index]

    def _light(self, node: Any) -> GltfLight | None:
        if not (chosen := node.get("extensions", {}).get("KHR_lights_punctual")):
            return None
        light = self.file.json["extensions"]["KHR_lights_punctual"]["lights"][chosen["light"]]
        spot = light.get("spot", {})
        red, green, blue = _floats(light.get("color", (1, 1, 1)), 3)
        angles = spot.get("innerConeAngle", 0), spot.get("outerConeAngle", np.pi / 4)
        intensity, reach, inner, outer = _floats((light.get("intensity", 1), light.get("range", 0), *angles), 4)
        return GltfLight(str(light["type"]), (red, green, blue), intensity, reach or None, (inner, outer))


def _floats(values: Any, count: int) -> tuple[float, ...]:
    numbers = np.array(values, np.float64).reshape(count)
    if not np.isfinite(numbers).all():
        raise ValueError("a number is not finite")
    return tuple(numbers.tolist())


def _extras(holder: Any) -> Mapping[str, Any]:
    extras = holder.get("extras")
    return extras if isinstance(extras, dict) else {}


def _local_matrix(node: Any) -> NDArray[np.float64]:
    if "matrix" in node:
        return np.array(_floats(node["matrix"], 16)).reshape(4, 4).T
    x, y, z, w = _floats(node.get("rotation", (0, 0, 0, 1)), 4)
    s = 2 / (x**2 + y**2 + z**2 + w**2)
    matrix = np.eye(4)
    matrix[:3, :3] = (
        (1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)),
        (s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)),
        (s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)),
    )
    matrix[:3, :3] *= _floats(node.get("scale", (1, 1, 1)), 3)
    matrix[:3, 3] = _floats(node.get("translation", (0, 0, 0)), 3)
    return matrix


def _triangles(corners: NDArray[Any], mode: int) -> Indices:
    first = np.arange(max(0, len(corners) - 2))
    if mode == _STRIP:
        corners = corners[np.stack([first, first + 1 + first % 2, first + 2 - first % 2], axis=1)]
    elif mode == _FAN:
        corners = corners[np.stack([first + 1, first + 2, first * 0], axis=1)]
    return corners.reshape(-1, 3).astype(np.uint32)


def _mapped(uvs: Floats, mapping: Mapping[str, Any]) -> Floats:
    turn = _floats(mapping.get("rotation", 0), 1)[0]
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    moved = uvs * _floats(mapping.get("scale", (1, 1)), 2) @ rotation + _floats(mapping.get("offset", (0, 0)), 2)
    return np.asarray(moved, np.float32)
