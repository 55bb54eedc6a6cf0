"""Decodes every entry of a disc and counts what it finds, for `verify`."""

import contextlib
import zlib
from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np

from coney.assets.formats import clips, clumps, executable, levels, scenes, worlds
from coney.assets.formats.binary import Data, FormatError, about, require, span
from coney.assets.formats.chunks import ChunkType, Resource, read_pack, read_resource
from coney.assets.formats.entry_kinds import EntryKind
from coney.assets.formats.geometry import Geometry
from coney.assets.formats.global_lists import GLOBAL_FILE, LISTS, read_list
from coney.assets.formats.object_lists import read_object_list
from coney.assets.formats.sounds import read_bank_index
from coney.assets.formats.sprites import read_sprite_sheet
from coney.assets.formats.textures import read_dictionary
from coney.assets.ps2.release import BOOT_FILE
from coney.assets.ps2.source import Ps2Source
from coney.assets.types import ClipEventType
from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.state import read_script
from coney_tools.disc.catalogue import Catalogue, Listed
from coney_tools.progress import tracked


class Census:
    """Its faults name entries by number and hash, and hold nothing else from the disc."""

    def __init__(self, source: Ps2Source, catalogue: Catalogue) -> None:
        self._source, self._catalogue = source, catalogue
        self.counts: Counter[str] = Counter()
        self.faults: list[str] = []
        self._fault = self.faults.append
        self._seen: dict[tuple[int, int, int], Counter[str]] = {}

    @contextlib.contextmanager
    def checking(self, what: str) -> Iterator[None]:
        """Any exception is reported: a fault in Coney is what an owner most needs to tell us of."""
        outer, self._fault = self._fault, about(what, self._fault)
        try:
            yield
        except Exception as error:
            outer(f"{what}: {error if isinstance(error, FormatError) else f'Coney failed with {type(error).__name__}'}")
        finally:
            self._fault = outer

    def take(self) -> None:
        readers: dict[EntryKind, Callable[[Listed, bytes], None]] = {
            EntryKind.PACK: self._container,
            EntryKind.RESOURCE: self._container,
            EntryKind.WORLD_STREAM: self._world_stream,
            EntryKind.WORLD_PART: self._world_part,
            EntryKind.WORLD_MANIFEST: self._manifest,
            EntryKind.SCENE: self._scene,
            EntryKind.SCRIPT: self._script,
            EntryKind.BANK: self._bank,
            EntryKind.OBJECT_LIST: self._objects,
        }
        for listed in tracked(self._catalogue.entries, "Decoding the archive"):
            self.counts.update(["entries", f"entries: {listed.kind}"])
            with self.checking(f"entry {listed.entry.number} ({listed.entry.name_hash:08x}, {listed.kind})"):
                data = self._source.wad.read_entry(listed.entry)
                self.counts["entry bytes"] += len(data)
                require(listed.kind != EntryKind.UNKNOWN, "it is of no known kind")
                if listed.kind in readers:
                    readers[listed.kind](listed, data)
        self._global_lists()
        self._streams()
        for read in (executable.random_table, executable.sample_rates, executable.speech_commands):
            with self.checking(f"{BOOT_FILE}, {read.__name__}"):
                self.counts["executable table entries"] += len(read(self._source.disc.file(BOOT_FILE).read()))

    def _container(self, listed: Listed, data: bytes) -> None:
        for resource in read_pack(data) if listed.kind == EntryKind.PACK else [read_resource(data)]:
            # Packs repeat the same resources tens of times.
            key = (resource.hash, len(resource.data), zlib.crc32(resource.data))
            if key not in self._seen:
                self._seen[key] = Counter(resources=1, chunks=len(resource.chunks))
                with self.checking(f"resource {resource.hash:08x}"):
                    self._resource(resource, self._seen[key])
            self.counts.update(self._seen[key])

    def _textures(self, data: Data, offset: int, counts: Counter[str]) -> None:
        counts["texture dictionaries"] += 1
        for number, raster in enumerate(read_dictionary(data, self._fault, offset)):
            with self.checking(f"texture {number}"):
                counts["mip levels below the first"] += len(raster.levels()) - 1
                counts.update(["textures", f"textures of format {raster.header.format:#x}"])

    def _resource(self, resource: Resource, counts: Counter[str]) -> None:
        for chunk in resource.every(ChunkType.DICTIONARY):
            self._textures(chunk, 0, counts)
        for chunk in resource.every(ChunkType.SPRITES):
            counts["sprite sheets"] += bool(len(read_sprite_sheet(chunk, "").rectangles))
        for clump in map(clumps.read_clump, resource.every(ChunkType.MODEL)):
            counts.update({"models": 1, "model meshes": sum(len(geometry.strips) for _, geometry in clump.atomics)})
            for chunk in resource.every(ChunkType.BONE_OFFSETS):
                figure = clumps.figure(clump, clumps.bone_offsets(chunk), None)
                counts.update({"skinned models": 1, "skinned vertices": len(figure.weights)})
        for clip in filter(None, clips.read_clips(resource, self._fault)):
            counts["clips"] += 1
            strikes = (event for event in clip.events if event.type == ClipEventType.STRIKE_ON)
            counts["strikes with no known bone"] += sum(event.value not in clips.STRIKING_BONES for event in strikes)
        if resource.every(ChunkType.CLIP_TABLE):
            counts["range records"] += len(clips.read_ranges(resource))
        for chunk in resource.every(ChunkType.SCENES):
            counts["listed scenes"] += len(scenes.read_scene_names(chunk))
        if resource.every(ChunkType.COLLISION):
            self._level(resource, counts)

    def _level(self, level: Resource, counts: Counter[str]) -> None:
        counts["levels"] += 1
        with self.checking("collision"):
            collision = levels.read_collision(level)
            counts["collision triangles"] += len(collision.triangles)
            counts["collision vertices"] += len(collision.vertices)
        with self.checking("path map"):
            paths = levels.read_path_map(level.one(ChunkType.PATH_MAP))
            counts.update({"path polygons": len(paths.polygons), "path nodes": len(paths.graph.nodes)})
            counts["path links"] += len(paths.graph.links)
        with self.checking("glows"):
            glows = worlds.read_glow_world(level.one(ChunkType.GLOW_WORLD))
            counts["glow triangles"] += sum(len(strip.triangles) for strip in glows)
        counts["occluders"] += len(levels.read_occluders(level.one(ChunkType.OCCLUDERS)))
        scenes.read_captions(level.one(ChunkType.CAPTIONS))

    def _piece(self, geometry: Geometry) -> None:
        self.counts.update({"world pieces": 1, "world meshes": len(geometry.strips)})
        self.counts["world triangles listed"] += geometry.listed_triangles
        self.counts["world triangles decoded"] += sum(len(strip.triangles) for strip in geometry.strips)
        self.counts["world second layers"] += sum(bool(strip.material.second_texture) for strip in geometry.strips)

    def _world_stream(self, listed: Listed, data: bytes) -> None:
        self._textures(data, worlds.STREAM_DICTIONARY_AT, self.counts)
        stream = worlds.read_stream(data, self._fault)
        self.counts.update({"world sectors": stream.sectors, "listed world parts": stream.parts})
        for number in range(1, stream.parts + 1 if listed.name else 0):
            with self.checking(f"part {number}"):
                part = self._source.wad.read(f"{listed.stem.removesuffix('_sec')}_ms{number}.sec")
                for index, geometry in worlds.read_pieces(part, self._fault):
                    require(index in stream.placements, f"no sector places piece {index}")
                    self._piece(geometry)

    def _world_part(self, _listed: Listed, data: bytes) -> None:
        self._textures(data, worlds.PART_DICTIONARY_AT, self.counts)

    def _manifest(self, _listed: Listed, data: bytes) -> None:
        self.counts["parts in manifests"] += len(worlds.read_manifest(data))

    def _scene(self, _listed: Listed, data: bytes) -> None:
        if scenes.is_segment(data):
            scenes.read_scene_part(data)
            return
        scene = scenes.read_scene(data)
        self.counts.update({"scene roles": len(scene.roles), "scene objects": len(scene.objects)})
        self.counts.update({"scene cameras": len(scene.cameras), "scene frames": scene.frames})

    def _script(self, _listed: Listed, data: bytes) -> None:
        try:
            waiting = [read_script(data, "it")]
        except LuaError:
            raise FormatError("it is not a sound Lua 4.0 chunk") from None
        while waiting:
            self.counts["script functions"] += 1
            waiting += waiting.pop().functions

    def _bank(self, listed: Listed, data: bytes) -> None:
        index = self._source.wad.read_entry(self._source.wad.entries[listed.entry.number + 1])
        for hashed, place in read_bank_index(index, len(data)).items():
            with self.checking(f"sound {hashed:08x}"):
                self._source.audio.bank_sound(hashed, span(data, *place, "sound"))
                self.counts["bank sounds"] += 1

    def _objects(self, _listed: Listed, data: bytes) -> None:
        self.counts["placed objects"] += len(read_object_list(data, self._fault))

    def _global_lists(self) -> None:
        for which in LISTS:
            with self.checking(f"{GLOBAL_FILE}, chunk {which:#x}"):
                rows = read_list(self._source.global_lists, which)
                self.counts[f"listed {which.name.lower().replace('_', ' ')}"] += len(rows)

    def _streams(self) -> None:
        with self.checking(f"{GLOBAL_FILE}, sounds"):
            audio = self._source.audio
            self.counts.update({"listed sounds": len(audio.tables.sounds), "stereo sounds": len(audio.tables.stereo)})
            self.counts["distinct sounds"] += len(np.unique(audio.tables.sounds["hash"]))
            in_file_order = audio.tables.sounds["hash"][np.argsort(audio.tables.sounds["offset"])].tolist()
            for hashed in tracked(list(dict.fromkeys(in_file_order)), "Decoding sounds"):
                with self.checking(f"sound {hashed:08x}"):
                    self.counts["streamed sounds"] += audio.is_streamed(hashed) and audio.sound(hashed) is not None
            for number, title in enumerate(tracked(list(audio.tracks), "Decoding music")):
                with self.checking(f"track {number}"):
                    self.counts["music tracks"] += audio.track(title) is not None
