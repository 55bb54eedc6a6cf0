"""Puts a level's scenery together from its level file and its two streamed worlds."""

from collections.abc import Iterable, Mapping
from concurrent.futures import ThreadPoolExecutor

from coney.assets.formats.binary import Warn, about, require, skipping
from coney.assets.formats.chunks import ChunkType, Resource
from coney.assets.formats.clumps import backdrop_meshes, read_clump
from coney.assets.formats.geometry import RENDER_TO_GAME, StoredMaterial
from coney.assets.formats.object_lists import ListedObject, read_object_list
from coney.assets.formats.textures import Raster, read_dictionary
from coney.assets.formats.worlds import PART_DICTIONARY_AT, WorldStream, read_glow_world, read_pieces, read_stream
from coney.assets.ps2.dictionaries import WORLDS, texture_id
from coney.assets.ps2.wad import Wad
from coney.assets.types import Emitter, Material, Mesh, Scenery

_READERS = 4
_EFFECTS = ("fire", "steam", "smoke")  # as far as an emitter's name tells what it is


def _texture_ids(dictionary: str, rasters: Iterable[Raster]) -> dict[str, str]:
    return {raster.name.lower(): texture_id(dictionary, raster.name) for raster in rasters}


def _material(stored: StoredMaterial, textures: Mapping[str, str], two_sided: bool = False) -> Material:
    """A name that no dictionary has leaves the material untextured."""
    first, second = (textures.get(name.lower()) if name else None for name in (stored.texture, stored.second_texture))
    return Material(first, stored.colour, second, two_sided)


def _part_meshes(name: str, part: bytes, stream: WorldStream, shared: Mapping[str, str], warn: Warn) -> list[Mesh]:
    textures = _texture_ids(f"{WORLDS}{name}", read_dictionary(part, warn, PART_DICTIONARY_AT)) | dict(shared)
    meshes = []
    for index, geometry in read_pieces(part, warn):
        with skipping(f"piece {index}", warn):
            require(index in stream.placements, "no sector places it")
            meshes += [
                strip.mesh(_material(strip.material, textures), stream.placements[index]) for strip in geometry.strips
            ]
    return [mesh for mesh in meshes if len(mesh.triangles)]


def world_meshes(wad: Wad, world: str, warn: Warn) -> tuple[Mesh, ...]:
    meshes: list[Mesh] = []
    # The workers read ahead, which on a drive is most of the wait.
    with skipping(f"{world}_sec.wld", warn), ThreadPoolExecutor(_READERS) as workers:
        stream = read_stream(wad.read(f"{world}_sec.wld"), about(f"{world}_sec.wld", warn))
        shared = _texture_ids(f"{WORLDS}{world}_sec", stream.rasters)
        names = [f"{world}_ms{number}" for number in range(1, stream.parts + 1)]
        for name, reading in [(name, workers.submit(wad.read, f"{name}.sec")) for name in names]:
            with skipping(f"{name}.sec", warn):
                meshes += _part_meshes(name, reading.result(), stream, shared, about(f"{name}.sec", warn))
    return tuple(meshes)


def backdrops(level: Resource, name: str, warn: Warn) -> dict[str, tuple[Mesh, ...]]:
    """The layers of a `Scenery` that the level file holds. Only their order tells them apart."""
    layers = {}
    dictionaries, models = level.every(ChunkType.DICTIONARY), level.every(ChunkType.MODEL)
    for layer, dictionary, model in zip(("skyline", "sky", "clouds"), dictionaries, models, strict=False):
        with skipping(layer, warn):
            texture = next(iter(_texture_ids(name, read_dictionary(dictionary, warn)).values()), None)
            layers[layer] = backdrop_meshes(read_clump(model), texture)
    with skipping("glows", warn):
        require(dictionaries, "the level has no textures")
        textures = _texture_ids(name, read_dictionary(dictionaries[-1], warn))
        strips = read_glow_world(level.one(ChunkType.GLOW_WORLD))
        layers["glows"] = tuple(
            strip.mesh(_material(strip.material, textures, True), RENDER_TO_GAME) for strip in strips
        )
    return layers


def listed_objects(wad: Wad, level: str, warn: Warn) -> list[ListedObject]:
    name = f"{level}_objs.txt"
    with skipping(name, warn):
        return read_object_list(wad.read(name), about(name, warn)) if name in wad else []
    return []


def read_scenery(wad: Wad, name: str, warn: Warn) -> Scenery | None:
    """Some names have worlds and no level file. They can be looked at, though not played."""
    if f"{name}s_sec.wld" in wad:
        solid, detail = world_meshes(wad, f"{name}s", warn), world_meshes(wad, f"{name}d", warn)
    elif f"{name}_sec.wld" in wad or f"{name}.lev" in wad:
        solid, detail = world_meshes(wad, name, warn), ()
    else:
        return None
    layers = {}
    if f"{name}.lev" in wad:
        with skipping(f"{name}.lev", warn):
            layers = backdrops(wad.resource(f"{name}.lev"), name, about(f"{name}.lev", warn))
    emitters = tuple(
        Emitter(effect, listed.placement.position)
        for listed in listed_objects(wad, name, warn)
        for effect in _EFFECTS
        if listed.is_emitter and listed.placement.zone == 0 and effect in listed.placement.type
    )
    glows, sky, clouds, skyline = (layers.get(layer, ()) for layer in ("glows", "sky", "clouds", "skyline"))
    return Scenery(solid, detail, glows, sky, clouds, skyline, emitters=emitters)
