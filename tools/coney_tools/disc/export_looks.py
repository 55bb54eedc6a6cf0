"""Textures, models, levels and worlds, as PNG, glTF and JSON."""

import functools

import numpy as np

from coney.assets.formats import clumps, levels, worlds
from coney.assets.formats.binary import Data, about, skipping
from coney.assets.formats.chunks import ChunkType
from coney.assets.formats.entry_kinds import EntryKind
from coney.assets.formats.global_lists import read_list
from coney.assets.formats.scenes import read_captions
from coney.assets.formats.sprites import read_sprite_sheet
from coney.assets.formats.textures import read_dictionary
from coney.assets.ps2.dictionaries import WORLDS, texture_id
from coney.assets.ps2.scenery import backdrops, world_meshes
from coney.assets.store import TEXTURE, asset_id
from coney.assets.types import Collision, Material, Mesh
from coney.errors import warn
from coney_tools.disc.catalogue import Listed
from coney_tools.disc.exporting import Export, Job, Stored

DICTIONARY_AT = {EntryKind.WORLD_STREAM: worlds.STREAM_DICTIONARY_AT, EntryKind.WORLD_PART: worlds.PART_DICTIONARY_AT}


def _dictionary(export: Export, name: str, data: Data, offset: int = 0) -> None:
    for raster in read_dictionary(data, about(name, warn), offset):
        with skipping(f"{name}, a texture", warn):
            texture = texture_id(name, raster.name)
            larger = export.xbox.load(TEXTURE, asset_id(texture)) if export.xbox else None
            export.out.write_png(f"textures/{texture}.png", (larger or raster.texture()).pixels)


def textures(export: Export) -> list[Job]:
    def of_resource(stored: Stored) -> None:
        resource = export.resource(stored)
        for chunk in resource.every(ChunkType.DICTIONARY):
            _dictionary(export, stored.name, chunk)
        for chunk in resource.every(ChunkType.SPRITES):
            sheet = read_sprite_sheet(chunk, stored.name)
            export.out.write_json(f"textures/{stored.name}/sprites.json", sheet)

    def of_world(listed: Listed) -> None:
        _dictionary(export, WORLDS + listed.stem, export.read(listed), DICTIONARY_AT[listed.kind])

    jobs = [Job(stored.name, of_resource, (stored,)) for stored in export.resources(ChunkType.DICTIONARY)]
    return jobs + [
        Job(listed.file_name, of_world, (listed,))
        for listed in export.catalogue.entries
        if listed.kind in DICTIONARY_AT
    ]


def models(export: Export) -> list[Job]:
    @functools.cache
    def dictionaries() -> dict[int, int]:
        """A model names no texture, so it is shown with that of the first character or object that uses it."""
        with skipping("models are left untextured", warn):
            lists = (
                read_list(export.source.global_lists, which) for which in (ChunkType.CHARACTERS, ChunkType.OBJECTS)
            )
            return dict(reversed([pair for rows in lists for pair in rows[["model", "dictionary"]].tolist()]))
        return {}

    def model(stored: Stored) -> None:
        resource, dictionary = export.resource(stored), dictionaries().get(stored.hash)
        clump = clumps.read_clump(resource.one(ChunkType.MODEL))
        texture = None if dictionary is None else export.source.dictionaries.first_texture(dictionary)
        gltf = export.gltf(f"models/{stored.name}")
        if ChunkType.BONE_OFFSETS in stored.types:
            gltf.add_figure(clumps.figure(clump, clumps.bone_offsets(resource.one(ChunkType.BONE_OFFSETS)), texture))
        else:
            gltf.add_layers({stored.name: clumps.prop_model(clump, texture).meshes})
        gltf.write()

    return [Job(stored.name, model, (stored,)) for stored in export.resources(ChunkType.MODEL, ChunkType.COLLISION)]


def _collision_mesh(collision: Collision) -> Mesh:
    count = len(collision.vertices)
    upward = np.tile(np.array([0, 0, 1], np.float32), (count, 1))
    blank = np.zeros((count, 2), np.float32), np.zeros((count, 4), np.uint8)
    return Mesh(collision.vertices, upward, *blank, collision.triangles, Material())


def level_files(export: Export) -> list[Job]:
    def level(stored: Stored) -> None:
        resource, folder, out = export.resource(stored), f"levels/{stored.name}", export.out
        out.write(f"{folder}/source.lev", resource.data)
        out.write_json(f"{folder}/level.json", [{"type": kind, "size": len(data)} for kind, data in resource.chunks])
        for layer, meshes in backdrops(resource, stored.name, about(stored.name, warn)).items():
            export.gltf(f"{folder}/{layer}").add_layers({layer: meshes}).write()
        for file, chunk, read in (
            ("paths", ChunkType.PATH_MAP, levels.read_path_map),
            ("occluders", ChunkType.OCCLUDERS, levels.read_occluders),
            ("subtitles", ChunkType.CAPTIONS, read_captions),
        ):
            with skipping(f"{stored.name}, {file}", warn):
                out.write_json(f"{folder}/{file}.json", read(resource.one(chunk)))
        collision = levels.read_collision(resource)
        out.write_json(f"{folder}/collision.json", collision)
        export.gltf(f"{folder}/collision").add_layers({"collision": [_collision_mesh(collision)]}).write()

    return [Job(stored.name, level, (stored,)) for stored in export.resources(ChunkType.COLLISION)]


def world_files(export: Export) -> list[Job]:
    def world(listed: Listed) -> None:
        name = listed.stem.removesuffix("_sec")
        stream = worlds.read_stream(export.read(listed), lambda _reported_below: None)
        origins = {piece: placement[3, :3] for piece, placement in stream.placements.items()}
        export.out.write_json(
            f"worlds/{name}/world.json", {"parts": stream.parts, "sectors": stream.sectors, "origins": origins}
        )
        export.gltf(f"worlds/{name}/world").add_layers({name: world_meshes(export.source.wad, name, warn)}).write()
        for part in export.catalogue.of_kind(EntryKind.WORLD_PART):
            owner, _, number = part.stem.rpartition("_ms")
            if owner == name and number.isdigit() and int(number) > stream.parts:
                export.out.write(f"worlds/{name}/unused/{part.file_name}", export.read(part))

    return [
        Job(listed.file_name, world, (listed,))
        for listed in export.catalogue.of_kind(EntryKind.WORLD_STREAM)
        if listed.name
    ]
