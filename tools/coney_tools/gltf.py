"""Writes the engine's meshes and figures as glTF."""

import json
import posixpath
from collections.abc import Callable, Mapping, Sequence
from typing import Any
from urllib.parse import quote

import numpy as np
from numpy.typing import NDArray

from coney.assets.skeleton import PARENTS, REFERENCE_ROTATIONS, Bone
from coney.assets.types import BONES, Figure, Material, Mesh
from coney_tools.output import OutputFolder

_COMPONENTS = {"uint8": 5121, "uint32": 5125, "float32": 5126}
_SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
_Z_UP_TO_Y_UP = [-(0.5**0.5), 0.0, 0.0, 0.5**0.5]
_HIP_HEIGHT = 1.067


class Gltf:
    """`picture` gives a texture's file, from the top of the output folder."""

    def __init__(self, out: OutputFolder, name: str, picture: Callable[[str], str]) -> None:
        self._out, self._picture = out, picture
        self._path, self._buffer_path = out.claim(f"{name}.gltf"), out.claim(f"{name}.bin")
        self._buffer = bytearray()
        self._lists: dict[str, list[Any]] = {"nodes": [{"rotation": _Z_UP_TO_Y_UP}]}
        self._materials: dict[Material, int] = {}

    def _add(self, kind: str, item: dict[str, Any]) -> int:
        self._lists.setdefault(kind, []).append(item)
        return len(self._lists[kind]) - 1

    def _node(self, node: dict[str, Any], parent: int = 0) -> int:
        index = self._add("nodes", node)
        self._lists["nodes"][parent].setdefault("children", []).append(index)
        return index

    def _accessor(self, rows: NDArray[Any], **more: Any) -> int:
        view = self._add("bufferViews", {"buffer": 0, "byteOffset": len(self._buffer), "byteLength": rows.nbytes})
        self._buffer += rows.tobytes()
        described = {"componentType": _COMPONENTS[rows.dtype.name], "count": len(rows), "type": _SHAPES[rows.shape[1]]}
        return self._add("accessors", {"bufferView": view, **described, **more})

    def _uri(self, path: str) -> str:
        return quote(posixpath.relpath(f"/{path}", posixpath.dirname(f"/{self._path}")))

    def _material(self, material: Material) -> int:
        if material not in self._materials:
            surface: dict[str, Any] = {"baseColorFactor": material.colour, "metallicFactor": 0}
            if material.texture:
                image = self._add("images", {"uri": self._uri(self._picture(material.texture))})
                surface["baseColorTexture"] = {"index": self._add("textures", {"source": image})}
            described = {"pbrMetallicRoughness": surface, "alphaMode": "MASK", "doubleSided": material.two_sided}
            self._materials[material] = self._add("materials", described)
        return self._materials[material]

    def _primitive(self, mesh: Mesh, **more: int) -> dict[str, Any]:
        box = {"min": mesh.positions.min(axis=0).tolist(), "max": mesh.positions.max(axis=0).tolist()}
        lengths = np.maximum(np.linalg.norm(mesh.normals, axis=1, keepdims=True), 1e-9)
        attributes = {
            "POSITION": self._accessor(mesh.positions, **box),
            "NORMAL": self._accessor((mesh.normals / lengths).astype(np.float32)),
            "TEXCOORD_0": self._accessor(mesh.uvs),
            # Baked light is added to the lights. As COLOR_0 it would multiply, and turn most things black.
            "_BAKED_LIGHT": self._accessor(mesh.colours, normalized=True),
        }
        if mesh.second_uvs is not None:
            attributes["TEXCOORD_1"] = self._accessor(mesh.second_uvs)
        indices = self._accessor(mesh.triangles.reshape(-1, 1))
        return {"attributes": attributes | more, "indices": indices, "material": self._material(mesh.material)}

    def add_layers(self, layers: Mapping[str, Sequence[Mesh]]) -> "Gltf":
        for name, meshes in layers.items():
            if primitives := [self._primitive(mesh) for mesh in meshes if len(mesh.triangles)]:
                self._node({"name": name, "mesh": self._add("meshes", {"primitives": primitives})})
        return self

    def add_figure(self, figure: Figure) -> "Gltf":
        """Standing in the reference pose, since the bind pose lies on its side."""
        joints: list[int] = []
        for bone in range(BONES):
            offset = [0.0, 0.0, _HIP_HEIGHT] if bone == Bone.BODY else figure.offsets[bone].tolist()
            joint = {"name": f"bone{bone}", "rotation": REFERENCE_ROTATIONS[bone].tolist(), "translation": offset}
            joints.append(self._node(joint, joints[PARENTS[bone]] if bone else 0))
        binds = self._accessor(figure.inverse_bind.transpose(0, 2, 1).reshape(BONES, 16))
        skin = self._add("skins", {"joints": joints, "inverseBindMatrices": binds})
        bones = self._accessor(np.where(figure.weights > 0, figure.bones, 0).astype(np.uint8))
        primitive = self._primitive(figure.mesh, JOINTS_0=bones, WEIGHTS_0=self._accessor(figure.weights))
        self._node({"name": "figure", "mesh": self._add("meshes", {"primitives": [primitive]}), "skin": skin})
        return self

    def write(self) -> str:
        if self._buffer:
            self._add("buffers", {"uri": self._uri(self._buffer_path), "byteLength": len(self._buffer)})
            self._out.write_claimed(self._buffer_path, bytes(self._buffer))
        top = {"asset": {"version": "2.0", "generator": "Coney"}, "scene": 0, "scenes": [{"nodes": [0]}]}
        return self._out.write_claimed(self._path, json.dumps(top | self._lists).encode())
