"""A map's objects in the game's axes, with what their names and custom properties ask for."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from coney.assets.formats.gltf_file import GltfFile
from coney.assets.formats.gltf_scene import TO_GAME, GltfNode, GltfPrimitive, read_nodes
from coney.assets.types import Indices

SWITCHES = ("nocollide", "noclimb", "invisible", "fence", "hideout", "box")
MAX_METRES = 8000  # from the origin; beyond it float32 cannot hold the collision's grid
_ALWAYS_BOXES = ("hill", "ring")
_OFF = ("", "0", "0.0", "false", "no", "off")


@dataclass(frozen=True, eq=False)
class Part:
    node: GltfNode
    name: str  # in lower case, less its switches and the editor's numbering
    switches: frozenset[str]  # its own and its parents'
    matrix: NDArray[np.float64]
    has_children: bool

    def positions(self, primitive: GltfPrimitive) -> NDArray[np.float64]:
        return primitive.positions @ self.matrix[:3, :3].T + self.matrix[:3, 3]

    def triangles(self, primitive: GltfPrimitive) -> Indices:
        """A mirror turns triangles inside out; this turns them back."""
        return primitive.triangles[:, ::-1] if np.linalg.det(self.matrix) < 0 else primitive.triangles


def read_parts(file: GltfFile) -> list[Part]:
    nodes, parts = read_nodes(file), dict[int, Part]()
    parents = {node.parent for node in nodes.values()}
    for index, node in nodes.items():
        name, switches = switches_of(file, node.name, node.extras)
        switches |= parts[node.parent].switches if node.parent is not None else frozenset()
        world = node.world
        if node.skin and node.skin.joints and node.skin.joints[0] in nodes:  # its bones place it, not its node
            world = nodes[node.skin.joints[0]].world @ node.skin.inverse_bind[0]
        part = Part(
            node,
            name,
            switches | ({"box"} if name in _ALWAYS_BOXES and not node.primitives else set()),
            TO_GAME @ world,
            index in parents,
        )
        reaches = [part.matrix[:3, 3], *(part.positions(primitive) for primitive in node.primitives)]
        if not all((abs(points) <= MAX_METRES).all() for points in reaches):
            raise file.refusal(
                f"{node.name or 'an object'} is over {MAX_METRES} m from the origin; scale the map to metres"
            )
        parts[index] = part
    return list(parts.values())


def switches_of(file: GltfFile, name: str, properties: Mapping[str, Any]) -> tuple[str, frozenset[str]]:
    """A name such as `Tree-nocollide.003` as "tree", and the switches that it and its properties turn on."""
    first, *endings = re.sub(r"\.\d+$", "", name.strip().lower()).split("-")
    endings = [ending.strip() for ending in endings]
    keys = {re.sub(r"[\s_-]", "", key.lower()): str(value).lower() not in _OFF for key, value in properties.items()}
    # Other tools leave properties of their own, so only a near miss is a mistake.
    for word in {*keys, *(ending for ending in endings if ending.startswith(("no", "in")))}.difference(SWITCHES):
        if word != "visible" and (near := difflib.get_close_matches(word, SWITCHES, 1, 0.86)):
            raise file.refusal(f"{name} has {word!r}, which means nothing; did you mean {near[0]}?")
    plain = "-".join([first.strip(), *(ending for ending in endings if ending not in SWITCHES)])
    return plain, frozenset(switch for switch in SWITCHES if switch in endings or keys.get(switch))
