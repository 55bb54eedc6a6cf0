"""Puts a level's scenery in one vertex buffer, cut into chunks that can be culled."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coney.assets.types import Floats, Light, LightType, Mesh, Scenery
from coney.client.render.batches import Batches, Pass, opacity_of
from coney.client.render.culling import Chunk
from coney.client.render.gpu import Buffer, describe_vertices, gl
from coney.client.render.textures import Textures
from coney.jit.records import Rows

FLICKER_CHANNELS = 32
_CELL = 12.0
_BACKDROP = (Pass.SKY, Pass.CLOUDS, Pass.SKYLINE)
_SECOND_LAYERS = {Pass.SOLID: Pass.SOLID_SECOND_LAYER, Pass.DETAIL: Pass.DETAIL_SECOND_LAYER}
_VERTEX = np.dtype(
    [
        ("position", np.float32, 3),
        ("uv", np.float32, 3),  # and the layer of the texture array
        ("prelit", np.uint8, 4),  # with the steady lights, in 128ths; alpha
        ("material", np.uint8, 4),  # colour; 1 if it takes light
        ("flicker", np.uint8, 4),  # a flickering lamp's light, in 128ths; its channel
    ]
)


class _LitPart(NamedTuple):
    """A mesh that takes light, and its place in the vertex buffer."""

    mesh: Mesh
    uvs: Floats
    layer: int
    first_vertex: int


class SceneryBuffers:
    def __init__(self, batches: Batches, textures: Textures) -> None:
        self.chunks = Chunk.rows(0)
        self._batches, self._textures = batches, textures
        self._lit_parts: list[_LitPart] = []
        self._lights: list[Light] = []
        gl.glBindVertexArray(batches.scenery_vertices)
        self._indices, self._vertices = Buffer(), Buffer()
        describe_vertices(_VERTEX)
        gl.glBindBuffer(gl.GL_ELEMENT_ARRAY_BUFFER, self._indices.name)

    def load(self, scenery: Scenery) -> None:
        vertex_parts: list[NDArray[Any]] = []
        triangles_by_batch: dict[tuple[int, int, bool], list[NDArray[np.uint32]]] = {}
        first_vertex, self._lit_parts, self._lights = 0, [], _on_world(scenery.lights)
        for order, mesh, texture_name, uvs in _layers(scenery):
            texture = self._textures.resolve(texture_name)
            part = _LitPart(mesh, uvs, texture.layer, first_vertex)
            if takes_light := order not in _BACKDROP and not mesh.material.glow:
                self._lit_parts.append(part)
            vertices = _lit_vertices(part, self._lights if takes_light else ())
            batches = self._batches.assign(order, texture, mesh.material, opacity_of(mesh, texture))
            triangles = (mesh.triangles + first_vertex).astype(np.uint32)
            triangles_by_batch.setdefault((*batches, order in _BACKDROP), []).append(triangles)
            vertex_parts.append(vertices.view(np.uint8))
            first_vertex += len(vertices)
        self.chunks = Chunk.rows(0)
        if not vertex_parts:
            return
        vertices = np.concatenate(vertex_parts).view(_VERTEX)
        index_parts, chunk_parts, first_index = [], [], 0
        for (batch, faint_batch, backdrop), parts in triangles_by_batch.items():
            triangles, chunks = _chunked(vertices["position"], np.concatenate(parts), backdrop)
            chunks["indices"]["batch"], chunks["indices"]["faint_batch"] = batch, faint_batch
            chunks["indices"]["first_index"] += first_index
            first_index += triangles.size
            index_parts.append(triangles)
            chunk_parts.append(chunks)
        self.chunks = Chunk.rows(sum(len(chunks) for chunks in chunk_parts))
        self.chunks[:] = np.concatenate(chunk_parts)  # type: ignore[arg-type]
        self._vertices.fill(vertices, gl.GL_STATIC_DRAW)
        self._indices.fill(np.concatenate(index_parts), gl.GL_STATIC_DRAW)

    def relight(self, lights: Iterable[Light]) -> None:
        """Send again the meshes that a light which came or went can reach."""
        old, self._lights = self._lights, _on_world(lights)
        if changed := list(set(old) ^ set(self._lights)):
            for part in self._lit_parts:
                if _reaching(part.mesh, changed):
                    self._vertices.write(part.first_vertex * _VERTEX.itemsize, _lit_vertices(part, self._lights))


def flicker_channel(light: Light) -> int:
    """By its place, so that it keeps its channel as other lights come and go."""
    return hash(light.position) % FLICKER_CHANNELS


def _on_world(lights: Iterable[Light]) -> list[Light]:
    return [light for light in lights if light.reaches_world and light.type != LightType.AMBIENT]


def _reaching(mesh: Mesh, lights: Sequence[Light]) -> list[Light]:
    if not lights:
        return []
    places = np.array([light.position for light in lights])
    gaps = np.maximum(mesh.positions.min(axis=0) - places, places - mesh.positions.max(axis=0)).max(axis=1).tolist()
    return [lit for lit, gap in zip(lights, gaps, strict=True) if gap < lit.radius or lit.type == LightType.DIRECTIONAL]


def _layers(scenery: Scenery) -> Iterator[tuple[Pass, Mesh, str | None, Floats]]:
    for order, meshes in (
        (Pass.SKY, scenery.sky),
        (Pass.CLOUDS, scenery.clouds),
        (Pass.SKYLINE, scenery.skyline),
        (Pass.SOLID, scenery.solid),
        (Pass.GLOWS, scenery.glows),
        (Pass.DETAIL, scenery.detail),
    ):
        for mesh in meshes:
            if len(mesh.triangles):
                yield order, mesh, mesh.material.texture, mesh.uvs
                if mesh.material.second_texture and mesh.second_uvs is not None and order in _SECOND_LAYERS:
                    yield _SECOND_LAYERS[order], mesh, mesh.material.second_texture, mesh.second_uvs


def _lit_vertices(part: _LitPart, lights: Sequence[Light]) -> NDArray[Any]:
    """Neither the world nor its lights move, so their sum is made once."""
    mesh = part.mesh
    vertices = np.zeros(len(mesh.positions), _VERTEX)
    vertices["uv"][:, :2], vertices["uv"][:, 2] = part.uvs, part.layer
    vertices["position"], vertices["prelit"] = mesh.positions, mesh.colours
    *colour, alpha = (min(max(channel, 0), 1) for channel in mesh.material.colour)
    vertices["material"] = (*(round(255 * channel) for channel in colour), not mesh.material.glow)
    if alpha < 1:
        vertices["prelit"][:, 3] = mesh.colours[:, 3] * alpha
    if not (shining := _reaching(mesh, lights)):
        return vertices
    steady = mesh.colours[:, :3].astype(np.float32)
    for light in shining:
        added = 128 * _light_on(mesh, light)[:, None] * np.array(light.colour, np.float32)
        if light.flickers:
            stronger = added.sum(axis=1) > vertices["flicker"][:, :3].sum(axis=1)
            vertices["flicker"][stronger, :3] = np.clip(added[stronger], 0, 128)
            vertices["flicker"][stronger, 3] = flicker_channel(light)
        else:
            steady += added
    vertices["prelit"][:, :3] = np.clip(steady, 0, 128)
    return vertices


def _light_on(mesh: Mesh, light: Light) -> NDArray[Any]:
    if light.type == LightType.DIRECTIONAL:
        return np.asarray(np.maximum(0, -mesh.normals @ np.array(light.direction, np.float32)))
    toward = np.array(light.position, np.float32) - mesh.positions
    distances = np.sqrt(np.einsum("ij,ij->i", toward, toward)) + 1e-6
    facing = np.maximum(0, np.einsum("ij,ij->i", toward, mesh.normals) / distances)
    return np.asarray(facing * np.maximum(0, 1 - distances / max(light.radius, 1e-6)))


def _chunked(
    positions: Floats, triangles: NDArray[np.uint32], backdrop: bool
) -> tuple[NDArray[np.uint32], Rows[Chunk]]:
    """The triangles in order of cell, and a chunk for each cell. The backdrop keeps its order, since it blends."""
    first, second, third = (positions[triangles[:, corner]] for corner in range(3))
    low, high = np.minimum(np.minimum(first, second), third), np.maximum(np.maximum(first, second), third)
    cells = np.floor((low + high)[:, :2] / (2 * _CELL)).astype(np.int64) @ (1 << 24, 1) * (not backdrop)
    order = np.argsort(cells, kind="stable")
    _, starts, counts = np.unique(cells[order], return_index=True, return_counts=True)
    low, high = np.minimum.reduceat(low[order], starts), np.maximum.reduceat(high[order], starts)
    chunks = Chunk.rows(len(starts))
    chunks["indices"]["first_index"], chunks["indices"]["index_count"] = 3 * starts, 3 * counts
    chunks["backdrop"][:] = backdrop
    for axis, name in enumerate("xyz"):
        chunks["centre"][name], chunks["half"][name] = (low + high)[:, axis] / 2, (high - low)[:, axis] / 2
    return triangles[order], chunks
