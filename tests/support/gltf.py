"""Writes small glTF files for tests. Arguments are in the game's axes."""

import base64
import io
import json

import numpy as np
from PIL import Image

_COMPONENTS = {"float32": 5126, "uint32": 5125, "uint16": 5123, "uint8": 5121}


def y_up(points):
    return np.asarray(points, np.float32)[..., [0, 2, 1]] * np.float32((1, 1, -1))


def sheet(corner, across, up, cells=1):
    """Triangles that cover a parallelogram, facing along `across` x `up`."""
    steps = np.indices((cells, cells)).reshape(2, -1, 1).transpose(1, 2, 0)
    shares = (steps + np.array([(0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)])) / cells
    return (corner + shares @ np.array([across, up])).reshape(-1, 3)


def ground(half=10, z=0):
    return sheet((-half, -half, z), (2 * half, 0, 0), (0, 2 * half, 0))


def data_uri(data):
    return "data:application/octet-stream;base64," + base64.b64encode(data).decode()


class GltfDraft:
    def __init__(self):
        self.json, self.data = {"asset": {"version": "2.0"}}, b""

    def add(self, collection, **item):
        self.json.setdefault(collection, []).append(item)
        return len(self.json[collection]) - 1

    def accessor(self, values, **more):
        view = self.add("bufferViews", buffer=0, byteOffset=len(self.data), byteLength=values.nbytes)
        self.data += values.tobytes() + bytes(-values.nbytes % 4)
        kind = "SCALAR" if values.ndim == 1 else f"VEC{values.shape[1]}"
        return self.add(
            "accessors",
            bufferView=view,
            componentType=_COMPONENTS[values.dtype.name],
            count=len(values),
            type=kind,
            **more,
        )

    def texture(self, pixels):
        Image.fromarray(np.array(pixels, np.uint8)).save(encoded := io.BytesIO(), "PNG")
        return {"index": self.add("textures", source=self.add("images", uri=data_uri(encoded.getvalue())))}

    def mesh(self, points, material=None, attributes=(), mode=4, **node):
        primitive = {"attributes": {"POSITION": self.accessor(y_up(points)), **dict(attributes)}, "mode": mode}
        if material is not None:
            primitive["material"] = self.add("materials", **material)
        self.add("nodes", mesh=self.add("meshes", primitives=[primitive]), **node)
        return self

    def empty(self, name, at, **node):
        self.add("nodes", name=name, translation=y_up(at).tolist(), **node)
        return self

    def save(self, path, uri=None):
        self.json["buffers"] = [{"byteLength": len(self.data), "uri": uri or data_uri(self.data)}]
        path.write_text(json.dumps(self.json), encoding="utf-8")
        return path
