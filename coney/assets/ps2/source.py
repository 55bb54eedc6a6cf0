"""The source that serves a PS2 disc's assets. A damaged asset costs a warning and that asset alone."""

import contextlib
import functools
import hashlib
import re
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, cast

import numpy as np

from coney.assets import media, reels, store
from coney.assets.formats import clumps, executable, levels, scenes
from coney.assets.formats.archive import name_hash, resource_file
from coney.assets.formats.binary import FormatError, Warn, about, require, skipping
from coney.assets.formats.chunks import ChunkType, Resource
from coney.assets.formats.clips import read_clip_table, read_clips, read_moves
from coney.assets.formats.global_lists import GLOBAL_FILE, first_rows, read_list
from coney.assets.formats.splicing import splice
from coney.assets.formats.sprites import read_sprite_sheet
from coney.assets.ps2 import SOURCE_NAME
from coney.assets.ps2.audio import Audio
from coney.assets.ps2.dictionaries import Dictionaries, hash_of, hex_name
from coney.assets.ps2.files import Disc
from coney.assets.ps2.release import BOOT_FILE, LEVEL_NAMES, SCENE_LIST
from coney.assets.ps2.scenery import listed_objects, read_scenery
from coney.assets.ps2.wad import Wad
from coney.assets.store import AssetId, Kind, asset_id
from coney.assets.types import AnimSet, Clip, Figure, Floats, Level, Model, Texture
from coney.errors import ConeyError

T = TypeVar("T")

DEFAULT_ANIM_SET = name_hash("generic_header")
_BODIES_COMPARED = 9
_CAPTION_LANGUAGE = "ENGLISH"
_NAME_IN_SEGMENTS = 15  # letters of the scene's


class Ps2Source:
    name = SOURCE_NAME

    def __init__(self, disc: Disc, warn: Warn) -> None:
        self.disc, self.wad, self._warn = disc, Wad(disc), warn
        self.dictionaries = Dictionaries(self.wad, warn)
        self._list = functools.cache(self._read_list)
        self._loaders: dict[Kind[Any], Callable[[str], Any]] = {
            store.LEVEL: self._level,
            store.SCENERY: lambda name: read_scenery(self.wad, name, warn),
            store.ANIM_SET: self._anim_set,
            store.SCRIPT: self._script,
            store.FIGURE: self._figure,
            store.MODEL: self._model,
            store.TEXTURE: self._texture,
            store.SOUND: lambda name: self.audio.sound(hash_of(name)),
            store.MUSIC: lambda name: self.audio.track(name),
            media.DICTIONARY: lambda name: tuple(self.dictionaries.rasters(name)) or None,
            media.SPRITE_SHEET: self._sprite_sheet,
            media.MOVIE: self._movie,
            media.SCENE: self._scene,
            reels.REEL: self._reel,
            media.CAPTIONS: self._captions,
            media.CLIP: self._clip,
            media.ANIM_SET_OF_MODEL: self._anim_set_of_model,
            store.LEVEL_DIGESTS: lambda name: self._digests if f"{name}.lev" in self.wad else None,
            media.SCENE_NAMES: lambda _: scenes.read_scene_names(self.wad.resource(SCENE_LIST).one(ChunkType.SCENES)),
            media.RANDOM_TABLE: lambda _: executable.random_table(disc.file(BOOT_FILE).read()),
            media.SPEECH_COMMANDS: lambda _: executable.speech_commands(disc.file(BOOT_FILE).read()),
        }

    def ids(self, kind: Kind[Any]) -> Iterable[AssetId]:
        """The disc keeps no list of names, so most kinds can only be asked for."""
        if kind in (store.LEVEL, store.SCENERY):
            return [asset_id(name) for name in LEVEL_NAMES if f"{name}.lev" in self.wad]
        if kind == media.MOVIE:
            return [
                asset_id(name[4:-4]) for name in self.disc.files if name.startswith("PSS/") and name.endswith(".BIK")
            ]
        return []

    def load(self, kind: Kind[T], asset: AssetId) -> T | None:
        if kind in self._loaders:
            with skipping(f"the disc's {kind.name} {asset} is left out", self._warn):
                return cast(T | None, self._loaders[kind](asset))
        return None

    @functools.cached_property
    def global_lists(self) -> Resource:
        return self.wad.resource(GLOBAL_FILE)

    @functools.cached_property
    def audio(self) -> Audio:
        return Audio(self.disc, self.wad, self.global_lists, self._warn)

    def _read_list(self, which: ChunkType) -> dict[int, Any]:
        with skipping(GLOBAL_FILE, self._warn):
            rows = read_list(self.global_lists, which)
            return {hashed: rows[row] for hashed, row in first_rows(rows).items()}
        return {}

    def _level(self, name: str) -> Level | None:
        if f"{name}.lev" not in self.wad:
            return None
        try:
            level = self.wad.resource(f"{name}.lev")
            collision = levels.read_collision(level)
        except FormatError as error:
            raise ConeyError(
                f"{name} is damaged on this disc ({error}); `coney-tools verify` checks the rest"
            ) from None
        paths = None
        with skipping(f"the paths of {name}", self._warn):
            graph = levels.read_path_map(level.one(ChunkType.PATH_MAP)).graph
            paths = graph if len(graph.links) else None
        placed = tuple(
            listed.placement for listed in listed_objects(self.wad, name, self._warn) if not listed.is_emitter
        )
        return Level(name, collision, placements=placed, paths=paths)

    def _script(self, name: str) -> bytes | None:
        file = f"{name.removesuffix('.lua')}.lua"
        return self.wad.read(file) if file in self.wad else None

    def _texture(self, name: str) -> Texture | None:
        raster = self.dictionaries.rasters(name.rpartition("/")[0]).get(name)
        return raster.texture() if raster else None

    def _model(self, name: str) -> Model | None:
        if (record := self._list(ChunkType.OBJECTS).get(hash_of(name))) is None:
            return None
        clump = clumps.read_clump(self.wad.resource(int(record["model"])).one(ChunkType.MODEL))
        return clumps.prop_model(clump, self.dictionaries.first_texture(int(record["dictionary"])))

    def _figure(self, name: str) -> Figure | None:
        if (record := self._list(ChunkType.CHARACTERS).get(hash_of(name))) is None:
            return None
        model = self.wad.resource(int(record["model"]))
        return clumps.figure(
            clumps.read_clump(model.one(ChunkType.MODEL)),
            clumps.bone_offsets(model.one(ChunkType.BONE_OFFSETS)),
            self.dictionaries.first_texture(int(record["dictionary"])),
        )

    def _anim_set_of_model(self, name: str) -> str | None:
        record = self._list(ChunkType.CHARACTERS).get(hash_of(name))
        return None if record is None else hex_name(int(record["anim_set"]))

    @functools.cached_property
    def _default_clips(self) -> dict[int, Clip]:
        return read_clip_table(self.wad.resource(DEFAULT_ANIM_SET), about("the default animation set", self._warn))

    @functools.cached_property
    def _body(self) -> Floats:
        """A set names no body. All take one typical body, so that the clips they share are baked only once."""
        models = sorted({int(record["model"]) for record in self._list(ChunkType.CHARACTERS).values()})
        bodies = []
        for model in models[:: len(models) // _BODIES_COMPARED + 1]:
            with contextlib.suppress(FormatError):  # it is reported if it is ever drawn
                bodies.append(clumps.bone_offsets(self.wad.resource(model).one(ChunkType.BONE_OFFSETS)))
        require(bodies, "no model can be read")
        return np.asarray(np.sort(bodies, axis=0)[len(bodies) // 2])

    def _anim_set(self, name: str) -> AnimSet | None:
        hashed = hash_of(self._anim_set_of_model(name) or name)
        if all(record["anim_set"] != hashed for record in self._list(ChunkType.CHARACTERS).values()):
            return None
        clips, body = self._default_clips, self._body
        if hashed != DEFAULT_ANIM_SET:
            with skipping(f"the default animation set stands in for {name}", self._warn):
                own = self.wad.resource(hashed)
                return AnimSet(read_moves(own, clips | read_clip_table(own, about(name, self._warn))), body)
        return AnimSet(read_moves(self.wad.resource(DEFAULT_ANIM_SET), clips), body)

    @functools.cached_property
    def _digests(self) -> dict[str, str]:
        """Of every set's stored bytes, since a level's scripts may call for any character."""
        digest, records = hashlib.sha256(), self._list(ChunkType.CHARACTERS).values()
        for hashed in sorted({DEFAULT_ANIM_SET, *(int(record["anim_set"]) for record in records)}):
            with contextlib.suppress(FormatError):
                digest.update(self.wad.read(resource_file(hashed)))
        return {"the disc's animation": digest.hexdigest()[:16]}

    def _clip(self, name: str) -> Clip | None:
        file = f"{name.removesuffix('.anm')}.anm"
        return (
            next(iter(read_clips(self.wad.resource(file), about(file, self._warn))), None) if file in self.wad else None
        )

    def _sprite_sheet(self, name: str) -> media.SpriteSheet | None:
        """Scripts know a sheet by its place in the disc's list, which is written `#4`."""
        if re.fullmatch("#[0-9]{1,5}", name):
            listed = read_list(self.global_lists, ChunkType.SPRITE_SHEETS)["hash"][int(name[1:]) :]
            return self._sprite_sheet(hex_name(int(listed[0]))) if len(listed) else None
        if resource_file(hash_of(name)) not in self.wad:
            return None
        texture = self.dictionaries.first_texture(hash_of(name))
        require(texture, "it has no texture")
        return read_sprite_sheet(self.wad.resource(hash_of(name)).one(ChunkType.SPRITES), str(texture))

    def _scene(self, name: str) -> media.Scene | None:
        return scenes.read_scene(self.wad.read(f"{name}.scn")) if f"{name}.scn" in self.wad else None

    def _reel(self, name: str) -> reels.Reel | None:
        if f"{name}.scn" not in self.wad or scenes.is_segment(record := self.wad.read(f"{name}.scn")):
            return None
        scene = scenes.read_scene(record)
        parts = {"": scene.first_part}
        with skipping(f"the scene {name} ends early", self._warn):
            while suffix := list(parts.values())[-1].next_suffix:
                file = f"{name[:_NAME_IN_SEGMENTS]}{suffix}.scn"
                require(suffix not in parts and file in self.wad, f"its segment {suffix!r} is missing or repeats")
                parts[suffix] = scenes.read_scene_part(self.wad.read(file))
        return splice(scene, list(parts.values()))

    def _captions(self, level: str) -> dict[str, list[media.CaptionText]] | None:
        if f"{level}.lev" not in self.wad:
            return None
        languages = scenes.read_captions(self.wad.resource(f"{level}.lev").one(ChunkType.CAPTIONS))
        return {asset_id(scene): lines for scene, lines in languages.get(_CAPTION_LANGUAGE, {}).items()}

    def _movie(self, name: str) -> media.Movie | None:
        if (file := self.disc.files.get(f"PSS/{name.upper()}.BIK")) is None:
            return None
        with skipping(f"the captions of {name}", self._warn):
            # The text is in the level that the movie belongs to, and its timing is a scene with only a camera.
            if timing := self._scene(f"{name}_sub"):
                texts = self._captions(f"level{name[1:].partition('_')[0]}") or {}
                return media.Movie(file.open, scenes.timed_captions(timing, texts.get(f"{name}_sub", [])))
        return media.Movie(file.open)
