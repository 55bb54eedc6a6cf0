"""What the simulation takes from a level file: collision, the path map and the occluders."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from construct import Float32l, Int8ul, Int16sl, Int16ul, Int32ul, Padding
from numpy.typing import NDArray

from coney.assets.formats.binary import Data, Layout, measures, require
from coney.assets.formats.chunks import ChunkType, Resource
from coney.assets.types import Collision, Floats, LinkKind, PathGraph, SurfaceFlag

COLLISION = Layout(
    "collision header", Padding(0x84), "triangles" / Int16ul, Padding(10), "vertices" / Int32ul, Padding(12)
)
POINT = Layout("point", "position" / Float32l[3], Padding(4))
TRIANGLE = Layout("collision triangle", "corners" / Int16ul[3], "flags" / Int16ul, "surface" / Int8ul, "area" / Int8ul)
OCCLUDER = Layout("occluder", Padding(0x30), "first" / Float32l[3], Padding(4), "second" / Float32l[3], Padding(0x24))

PATH_MAP = Layout(
    "path map",
    "polygons" / Int32ul,
    "vertices" / Int32ul,
    "nodes" / Int16ul,
    "areas" / Int16ul,
    "links" / Int32ul,
    Padding(16),
)
AREA = Layout("path area", "nodes" / Int16ul, Padding(14))
CORNER = Layout("path vertex", "position" / Float32l[2], Padding(8))
POLYGON = Layout(
    "path polygon",
    "vertices" / Int16sl,
    Padding(0x46),
    "flags" / Int16ul,
    "ground" / Int16ul,  # the `area` of the collision triangles beneath
    "is_outline" / Int32ul,  # or else a hole in the last outline
)
NODE = Layout("path node", "position" / Float32l[3], Padding(8), "links" / Int16sl, Padding(10))
LINK = Layout("path link", "node" / Int32ul, "kind" / Int16ul, "door" / Int16ul)


def read_collision(level: Resource) -> Collision:
    """The simulation makes its own grid, so the file's is not read."""
    header = COLLISION.read(level.one(ChunkType.COLLISION))
    vertices = POINT.rows(level.one(ChunkType.COLLISION_VERTICES), header.vertices)["position"]
    triangles = TRIANGLE.rows(level.one(ChunkType.COLLISION_TRIANGLES), header.triangles)
    require(len(triangles) and triangles["corners"].max() < len(vertices), "a collision triangle has no such vertex")
    return Collision(
        measures(vertices, "the collision mesh"),
        triangles["corners"].astype(np.uint32),
        triangles["flags"] | np.uint16(SurfaceFlag.ENABLED),
        triangles["surface"].copy(),
    )


def read_occluders(chunk: Data) -> Floats:
    """The two ends of each wall that hides what is behind it."""
    rows = OCCLUDER.counted_rows(chunk, 16)
    return measures(np.stack([rows["first"], rows["second"]], axis=1), "an occluder")


@dataclass(frozen=True, eq=False)
class PathMap:
    areas: NDArray[Any]
    corners: Floats  # each polygon takes the next run of these
    polygons: NDArray[Any]
    graph: PathGraph


def read_path_map(chunk: Data) -> PathMap:
    header = PATH_MAP.read(chunk)
    counts = {
        AREA: header.areas,
        CORNER: header.vertices,
        POLYGON: header.polygons,
        NODE: header.nodes,
        LINK: header.links,
    }
    tables, at = [], PATH_MAP.size
    for layout, count in counts.items():  # not the header's order
        tables.append(layout.rows(chunk, count, at))
        at += count * layout.size
    areas, corners, polygons, nodes, links = tables
    require((nodes["links"] >= 0).all() and nodes["links"].sum() == len(links), "the nodes' links do not add up")
    require((links["node"] < len(nodes)).all(), "a link has no such node")
    # A link kept on one node is the step to it, from the node that it names. Drops go one way only.
    ends = np.stack([links["node"], np.repeat(np.arange(len(nodes), dtype=np.uint32), nodes["links"])], axis=1)
    kinds = np.full(len(links), LinkKind.WALK, np.uint8)
    for kind in LinkKind:
        kinds[links["kind"] & kind != 0] = kind
    graph = PathGraph(measures(nodes["position"], "a path node"), ends, kinds)
    return PathMap(areas, measures(corners["position"], "a path polygon"), polygons, graph)
