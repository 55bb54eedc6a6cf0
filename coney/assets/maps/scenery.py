"""Derives how a map looks. Its lights are baked into the vertices, without shadows."""

from collections import defaultdict
from dataclasses import replace

import numpy as np

from coney.assets.builtin.places.kit.blockout import floor
from coney.assets.builtin.places.look import DAY, Look, add_sky
from coney.assets.builtin.places.meshing import make_meshes, unit
from coney.assets.builtin.places.site import Site
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.formats.gltf_scene import GltfMaterial, GltfPrimitive
from coney.assets.maps.parts import Part, read_parts, switches_of
from coney.assets.maps.textures import texture_name
from coney.assets.types import Atmosphere, Floats, Indices, Level, Light, LightType, Material, Mesh, Scenery

MAX_LAMPS = 500
_DAY_AMBIENT, _NIGHT_AMBIENT = (0.5, 0.52, 0.58), (0.24, 0.27, 0.4)
_SUN = 0.6
_LIGHT_CELL = 1.5  # the longest edge near a lamp
_MOST_CUTS = 400_000
_POSITION, _NORMAL, _UV, _COLOUR = slice(0, 3), slice(3, 6), slice(6, 8), slice(8, 12)


def make(file: GltfFile, level: Level) -> Scenery:
    parts = read_parts(file)
    lighting = _Lighting(file, parts)
    by_material: dict[GltfMaterial, list[tuple[Floats, Indices]]] = defaultdict(list)
    for part in parts:
        for primitive in part.node.primitives:
            unseen = part.switches & {"invisible", "box"}
            if (
                not unseen
                and "invisible" not in switches_of(file, primitive.material.name, primitive.material.extras)[1]
            ):
                by_material[primitive.material].append(_vertices(part, primitive))
    meshes = {material: _mesh(level.name, material, pieces, lighting) for material, pieces in by_material.items()}

    look, extra = Look() if lighting.is_night else DAY, Site()
    add_sky(extra, look)
    for marker in level.markers:
        if marker.name == "apron" and marker.size:
            floor(extra.at(marker.position), marker.size[:2], cell=max(marker.size) / 24)
    added = make_meshes(extra.parts.faces, lighting.at)
    return Scenery(
        solid=(
            *(mesh for each, mesh in meshes.items() if each.alpha_mode == "OPAQUE"),
            *(added.pop(key) for key in {"grid"} & set(added)),
        ),
        detail=tuple(mesh for each, mesh in meshes.items() if each.alpha_mode != "OPAQUE"),
        clouds=tuple(added.pop(key) for key in {"clouds"} & set(added)),
        sky=tuple(added.values()),
        lights=tuple(lighting.lights),
        atmosphere=Atmosphere(world_ambient=(0, 0, 0), fog_colour=look.fog, fog_start=0.6),
    )


def _encoded(linear: Floats) -> Floats:
    """glTF's factors and vertex colours are linear; the game multiplies values as they are displayed."""
    return np.clip(linear, 0, 1) ** np.array((1 / 2.2,) * 3 + (1.0,), np.float32)


def _vertices(part: Part, primitive: GltfPrimitive) -> tuple[Floats, Indices]:
    vertices = np.zeros((len(primitive.positions), 12), np.float32)
    vertices[:, _POSITION], triangles = part.positions(primitive), part.triangles(primitive)
    vertices[:, _UV] = 0 if primitive.uvs is None else primitive.uvs
    vertices[:, _COLOUR] = 1 if primitive.colours is None else _encoded(primitive.colours)
    if primitive.normals is not None:
        vertices[:, _NORMAL] = unit(primitive.normals @ np.linalg.pinv(part.matrix[:3, :3]))
        return vertices, triangles
    corners = vertices[triangles]
    a, b, c = corners[..., _POSITION].transpose(1, 0, 2)
    corners[..., _NORMAL] = unit(np.cross(b - a, c - a))[:, None]
    return corners.reshape(-1, 12), np.arange(triangles.size, dtype=np.uint32).reshape(-1, 3)


def _mesh(level: str, source: GltfMaterial, pieces: list[tuple[Floats, Indices]], lighting: "_Lighting") -> Mesh:
    firsts = np.cumsum([0, *(len(vertices) for vertices, _ in pieces[:-1])])
    triangles = np.concatenate([each + first for (_, each), first in zip(pieces, firsts, strict=True)]).astype(
        np.uint32
    )
    vertices = np.concatenate([vertices for vertices, _ in pieces])
    # An emission map over a base texture marks only parts of it, which one texture cannot show.
    emits = max(source.emission) > 0.2 and source.texture in (None, source.emission_texture)
    if emits:
        source = replace(source, colour=(*source.emission, source.colour[3]), texture=source.emission_texture)
    light: Floats | int = 1
    if not (emits or source.unlit):
        vertices, triangles = lighting.cut_near_lamps(vertices, triangles)
        light = lighting.at(vertices[:, _POSITION], vertices[:, _NORMAL])
    blends = source.alpha_mode == "BLEND"
    colours = vertices[:, _COLOUR] * (128, 128, 128, 255) + 0.5
    colours[:, :3] *= light
    colours[:, 3] = colours[:, 3] if blends else 255
    red, green, blue, alpha = _encoded(np.array(source.colour, np.float32)).tolist()
    if not blends:
        alpha = float(source.alpha_mode != "MASK" or alpha >= source.cutoff)
    texture = None if source.texture is None else f"{level}/{texture_name(source.texture, source)}"
    material = Material(texture, (red, green, blue, alpha), two_sided=source.two_sided, glow=emits)
    positions, normals, uvs = (np.ascontiguousarray(vertices[:, columns]) for columns in (_POSITION, _NORMAL, _UV))
    return Mesh(positions, normals, uvs, colours.astype(np.uint8), triangles, material)


class _Lighting:
    """A map with lamps and no sun is a night scene. One with no lights at all gets a sun."""

    def __init__(self, file: GltfFile, parts: list[Part]) -> None:
        sources = [(part, part.node.light) for part in parts if part.node.light and part.node.light.intensity > 0]
        brightest = max((light.intensity for _, light in sources if light.type == "directional"), default=0.0)
        self.suns: list[Light] = []
        self.lamps: list[tuple[Light, float, float]] = []  # with the cosines of its inner and outer cone
        for part, light in sources:
            red, green, blue, _ = _encoded(np.array((*light.colour, 1), np.float32)).tolist()
            (x, y, z), (dx, dy, dz) = part.matrix[:3, 3].tolist(), unit(-part.matrix[:3, 2]).tolist()
            if light.type == "directional":
                share = _SUN * light.intensity / brightest
                self.suns.append(
                    Light(LightType.DIRECTIONAL, (red * share, green * share, blue * share), direction=(dx, dy, dz))
                )
                continue
            # Exporters differ a thousandfold in what they call a bright lamp, so only its reach follows its power.
            radius = min(light.range or max(5.0, light.intensity**0.25), 60.0)
            inner, outer = np.cos(light.cone).tolist() if light.type == "spot" else (-1.0, -2.0)
            self.lamps.append(
                (Light(LightType.POINT, (red, green, blue), (x, y, z), (dx, dy, dz), radius), inner, outer)
            )
        if len(sources) > MAX_LAMPS:
            raise file.refusal(
                f"it has {len(sources)} lights, over the limit of {MAX_LAMPS}; bake some into vertex colours"
            )
        self.is_night = bool(self.lamps) and not self.suns
        self.ambient = _NIGHT_AMBIENT if self.is_night else _DAY_AMBIENT
        if not self.suns:
            look = Look() if self.is_night else DAY
            self.suns.append(Light(LightType.DIRECTIONAL, look.moon_light, direction=look.moon_direction))
        self.lights = [Light(LightType.AMBIENT, _DAY_AMBIENT), *self.suns, *(lamp for lamp, _, _ in self.lamps)]
        self._cuts_left = _MOST_CUTS

    def at(self, positions: Floats, normals: Floats) -> Floats:
        light = np.tile(np.array(self.ambient, np.float32), (len(positions), 1))
        for sun in self.suns:
            light += np.outer(np.maximum(0, normals @ np.negative(sun.direction)), sun.colour)
        for (lamp, inner, outer), near in zip(self.lamps, self._near_lamps(positions, 0.0), strict=True):
            offsets = positions[near] - np.array(lamp.position, np.float32)
            falloff, onward = np.maximum(0, 1 - np.linalg.norm(offsets, axis=1) / lamp.radius), unit(offsets)
            cone = np.clip((onward @ lamp.direction - outer) / max(inner - outer, 1e-3), 0, 1)
            facing = -(onward * normals[near]).sum(axis=1)
            light[near] += np.outer(1.4 * falloff * cone * np.maximum(0, facing), lamp.colour)
        return np.asarray(light / np.maximum(1, light.max(axis=1, keepdims=True)))

    def _near_lamps(self, points: Floats, margins: Floats | float) -> list[np.ndarray]:
        x, y, z = np.ascontiguousarray(points.T)
        found = []
        for lamp, _, _ in self.lamps:
            reach = np.broadcast_to(lamp.radius + margins, x.shape)
            near = np.flatnonzero(abs(x - lamp.position[0]) < reach)
            found.append(
                near[np.maximum(abs(y[near] - lamp.position[1]), abs(z[near] - lamp.position[2])) < reach[near]]
            )
        return found

    def cut_near_lamps(self, vertices: Floats, triangles: Indices) -> tuple[Floats, Indices]:
        """Halve long edges until a lamp's pool has vertices to show on, even in the middle of one huge face."""
        done = []
        while self.lamps and len(triangles):
            corners = vertices[:, _POSITION][triangles]
            lengths = np.linalg.norm(np.roll(corners, -1, axis=1) - corners, axis=2)
            long = np.flatnonzero(lengths.max(axis=1) > _LIGHT_CELL)
            cut = long[
                np.unique(np.concatenate(self._near_lamps(corners[long].mean(axis=1), 0.7 * lengths[long].max(axis=1))))
            ]
            if len(cut) > self._cuts_left:
                break
            self._cuts_left -= len(cut)
            done.append(np.delete(triangles, cut, axis=0))
            a, b, c = (triangles[cut, (lengths[cut].argmax(axis=1) + step) % 3] for step in range(3))
            middle = np.arange(len(vertices), len(vertices) + len(cut), dtype=np.uint32)
            vertices = np.concatenate([vertices, (vertices[a] + vertices[b]) / 2])
            triangles = np.concatenate([np.stack([a, middle, c], axis=1), np.stack([middle, b, c], axis=1)])
        return vertices, np.concatenate([*done, triangles])
