"""A glTF 2.0 file's JSON and the bytes that it refers to, from a .glb or a .gltf."""

import base64
import hashlib
import json
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import unquote

import numpy as np
from numpy.typing import NDArray

from coney.errors import ConeyError

MAX_BYTES = 1 << 30  # of a file and all that it refers to
MAX_ELEMENTS = 6_000_000  # of one accessor

INSTANCING = "EXT_mesh_gpu_instancing"
_UNDERSTOOD = ("KHR_lights_punctual", "KHR_texture_transform", "KHR_mesh_quantization", "EXT_texture_webp", INSTANCING)
_COMPONENTS = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
_LFS_POINTER = b"version https://git-lfs"


class GltfFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self._bytes_read = 0
        self._binary_chunk = memoryview(b"")
        self._referred: dict[str, memoryview] = {}
        with self.checked():
            self._whole = self._read(path)
            self.json: dict[str, Any] = self._parse(self._whole)
            self._check_support()

    def refusal(self, reason: str) -> ConeyError:
        return ConeyError(f"{self.path.name}: {reason}")

    @contextmanager
    def checked(self) -> Iterator[None]:
        """Whatever breaks the format's rules fails as a missing key or a wrong type or shape. This words it."""
        try:
            yield
        except (
            LookupError,
            TypeError,
            ValueError,
            AttributeError,
            ArithmeticError,
            RecursionError,
            struct.error,
        ) as error:
            detail = f"{error} is missing" if isinstance(error, KeyError) else str(error)[:120]
            raise self.refusal(f"not a valid glTF 2.0 file ({detail}); export it again") from None

    def item(self, collection: str, index: Any) -> Any:
        items = self.json.get(collection, [])
        if not 0 <= index < len(items):
            raise ValueError(f"{collection} has no entry {index}")
        return items[index]

    def content_hash(self) -> str:
        """Of the file and of the buffers that it refers to: all but its images."""
        digest = hashlib.sha256(self._whole)
        with self.checked():
            for buffer in self.json.get("buffers", []):
                if not buffer.get("uri", "data:").startswith("data:"):
                    digest.update(self._referred_to(buffer["uri"]))
        return digest.hexdigest()

    def image_bytes(self, index: int) -> memoryview:
        image = self.item("images", index)
        return self._referred_to(image["uri"]) if "uri" in image else self._view(image["bufferView"])

    def numbers(self, index: int) -> NDArray[Any]:
        """An accessor as (count, width). Normalised integers come as floats."""
        accessor = self.item("accessors", index)
        count, width = accessor["count"], _WIDTHS[accessor["type"]]
        component = np.dtype(_COMPONENTS[accessor["componentType"]])
        if count > MAX_ELEMENTS:
            raise self.refusal(f"one mesh has {count:,} elements, over the limit of {MAX_ELEMENTS:,}; simplify it")
        values = (
            self._array(accessor, component, count, width)
            if "bufferView" in accessor
            else np.zeros((count, width), component)
        )
        if sparse := accessor.get("sparse"):
            index_type = np.dtype(_COMPONENTS[sparse["indices"]["componentType"]])
            rows = self._array(sparse["indices"], index_type, sparse["count"], 1)[:, 0]
            values = values.copy()
            values[rows] = self._array(sparse["values"], component, sparse["count"], width)
        if accessor.get("normalized") and component.kind != "f":
            return np.maximum(values.astype(np.float32) / np.iinfo(component).max, -1)
        if not np.isfinite(values).all():
            raise ValueError(f"accessor {index} holds a number that is not finite")
        return values

    def _array(self, part: Any, component: np.dtype[Any], count: int, width: int) -> NDArray[Any]:
        stride = self.item("bufferViews", part["bufferView"]).get("byteStride") or width * component.itemsize
        view, start = self._view(part["bufferView"]), part.get("byteOffset", 0)
        if (
            count < 0
            or start < 0
            or stride < 0
            or start + (count - 1) * stride + width * component.itemsize > len(view)
        ):
            raise ValueError("an accessor runs past the end of its data")
        return np.ndarray((count, width), component, view, start, (stride, component.itemsize))

    def _view(self, index: int) -> memoryview:
        view = self.item("bufferViews", index)
        buffer = self.item("buffers", view["buffer"])
        data = self._referred_to(buffer["uri"]) if "uri" in buffer else self._binary_chunk
        start = view.get("byteOffset", 0)
        if not 0 <= start <= start + view["byteLength"] <= len(data):
            raise ValueError("its data is cut short")
        return data[start : start + view["byteLength"]]

    def _referred_to(self, uri: str) -> memoryview:
        if uri not in self._referred:
            self._referred[uri] = self._fetch(uri)
        return self._referred[uri]

    def _fetch(self, uri: str) -> memoryview:
        if uri.startswith("data:"):
            return memoryview(base64.b64decode(uri.partition(",")[2]))
        name, folder = unquote(uri).replace("\\", "/"), self.path.parent.resolve()
        # Before the file system is asked: on Windows, resolving //host/share would contact that host.
        if ":" in name or name.startswith("/") or not (folder / name).resolve().is_relative_to(folder):
            raise self.refusal(f"it refers to {name}, outside its own folder; export it as one .glb file")
        return self._read(folder / name)

    def _read(self, path: Path) -> memoryview:
        if not path.is_file():
            if path == self.path:
                raise ConeyError(f"there is no file {path}")
            raise self.refusal(f"it needs {path.name}, which is missing; copy it along, or export one .glb file")
        self._bytes_read += path.stat().st_size
        if self._bytes_read > MAX_BYTES:
            raise self.refusal(f"it is over the limit of {MAX_BYTES >> 20} MB; use smaller textures or fewer triangles")
        return memoryview(path.read_bytes())

    def _parse(self, data: memoryview) -> Any:
        if data[: len(_LFS_POINTER)] == _LFS_POINTER:
            raise self.refusal("this is a Git LFS pointer, not the model; run `git lfs pull`")
        if bytes(data[:4]) == b"glTF":
            version, size, json_size = struct.unpack_from("<3I", data, 4)
            if version != 2:
                raise ValueError(f"it is version {version}")
            if size > len(data):
                raise ValueError("it is cut short")
            self._binary_chunk, data = data[28 + json_size : size], data[20 : 20 + json_size]
        return json.loads(bytes(data))

    def _check_support(self) -> None:
        if not str(version := self.json["asset"]["version"]).startswith("2."):
            raise ValueError(f"it is version {version}")
        for extension in self.json.get("extensionsRequired", []):
            if extension not in _UNDERSTOOD and not extension.startswith("KHR_materials_"):
                packs = any(word in extension for word in ("draco", "meshopt", "basisu"))
                cure = "with compression turned off" if packs else "without that extension"
                raise self.refusal(f"it requires {extension}, which Coney does not read; export it {cure}")
