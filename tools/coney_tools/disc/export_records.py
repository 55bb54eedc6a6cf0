"""Clips, scenes and lists as JSON, and the files that are written as they are stored."""

import hashlib
from collections.abc import Callable
from typing import Any

from coney.assets.formats import executable, scenes
from coney.assets.formats.binary import about
from coney.assets.formats.chunks import ChunkType
from coney.assets.formats.clips import read_clip_table, read_clips, read_ranges
from coney.assets.formats.entry_kinds import EntryKind
from coney.assets.formats.global_lists import LISTS, read_list
from coney.assets.formats.object_lists import read_object_list
from coney.assets.media import ScenePart
from coney.assets.ps2.release import ARCHIVE, BOOT_FILE, DIRECTORY, SCENE_LIST
from coney.assets.types import Clip
from coney.assets.xbox.source import movie_file
from coney.errors import warn
from coney_tools.disc.catalogue import Listed
from coney_tools.disc.exporting import Export, Job, Stored


def _copies(export: Export, folder: str, *kinds: EntryKind, unnamed_suffix: str = ".bin") -> list[Job]:
    def copy(listed: Listed) -> None:
        export.out.write(f"{folder}/{listed.name or listed.stem + unnamed_suffix}", export.read(listed))

    return [Job(listed.file_name, copy, (listed,)) for kind in kinds for listed in export.catalogue.of_kind(kind)]


def _copy_file(export: Export, name: str, path: str) -> None:
    with export.source.disc.files[name].open() as file:
        export.out.write(path, file.read())


def disc_files(export: Export) -> list[Job]:
    files = export.source.disc.files

    def describe() -> None:
        export.out.write_json(
            "disc/files.json", {name: {"size": file.size, "sha1": file.sha1()} for name, file in sorted(files.items())}
        )

    small = [name for name in files if name not in (ARCHIVE, DIRECTORY) and not name.startswith(("IOP/", "PSS/"))]
    return [Job("files.json", describe), *(Job(name, _copy_file, (export, name, f"disc/{name}")) for name in small)]


def movies(export: Export) -> list[Job]:
    def movie(name: str) -> None:
        stem, path = name[4:].lower().removesuffix(".bik"), f"movies/{name[4:].lower()}"
        if export.xbox and stem in export.xbox.matches.movies:
            with export.xbox.disc.file(movie_file(stem)).open() as file:
                export.out.write(path, file.read())
        else:
            _copy_file(export, name, path)

    return [Job(name, movie, (name,)) for name in export.source.disc.files if name.startswith("PSS/")]


def scripts(export: Export) -> list[Job]:
    return _copies(export, "scripts", EntryKind.SCRIPT, unnamed_suffix=".lua")


def raw(export: Export) -> list[Job]:
    return _copies(export, "raw", EntryKind.OLD_RENDERWARE, EntryKind.UNKNOWN)


def index(export: Export) -> list[Job]:
    return [Job("wad.json", export.out.write_json, ("index/wad.json", export.catalogue.index()))]


def animations(export: Export) -> list[Job]:
    files: dict[bytes, str] = {}

    def clip_file(clip: Clip, name: str) -> str:
        """Sets repeat each other's clips, and names are cut short, so a clip is known by its contents."""
        contents = hashlib.sha1(clip.name.encode() + clip.rotations.tobytes() + clip.body_positions.tobytes()).digest()
        if contents not in files:
            files[contents] = export.out.write_json(f"animations/{name.replace('/', '_')}.json", clip)
        return files[contents]

    def write(stored: Stored) -> None:
        resource, faults = export.resource(stored), about(stored.name, warn)
        if ChunkType.CLIP_TABLE in stored.types:
            table = {anim: clip_file(clip, clip.name) for anim, clip in read_clip_table(resource, faults).items()}
            export.out.write_json(
                f"animations/characters/{stored.name}.json", {"clips": table, "ranges": read_ranges(resource)}
            )
        else:
            for clip in filter(None, read_clips(resource, faults)):
                clip_file(clip, stored.name if stored.listed.name else clip.name)

    return [Job(stored.name, write, (stored,)) for stored in export.resources(ChunkType.CLIP)]


def _without_poses(part: ScenePart) -> dict[str, Any]:
    """The roles' poses would run to gigabytes of text."""
    return vars(part) | {
        "roles": [role and {"frames": role.clip.frames, "events": role.clip.events} for role in part.roles]
    }


def scene_records(export: Export) -> list[Job]:
    def record(listed: Listed) -> None:
        data = export.read(listed)
        if scenes.is_segment(data):
            described = _without_poses(scenes.read_scene_part(data))
        else:
            scene = scenes.read_scene(data)
            described = vars(scene) | {"first_part": _without_poses(scene.first_part)}
        export.out.write_json(f"scenes/{listed.stem}.json", described)

    def listing() -> None:
        chunk = export.source.wad.resource(SCENE_LIST).one(ChunkType.SCENES)
        export.out.write_json("scenes/list.json", scenes.read_scene_names(chunk))

    records = export.catalogue.of_kind(EntryKind.SCENE)
    return [Job(SCENE_LIST, listing), *(Job(listed.file_name, record, (listed,)) for listed in records)]


def data(export: Export) -> list[Job]:
    def global_list(which: ChunkType) -> None:
        rows = read_list(export.source.global_lists, which)
        names = [
            export.catalogue.name_of(hashed)
            for hashed in rows["group" if which == ChunkType.DEPENDENCIES else "hash"].tolist()
        ]
        export.out.write_json(f"data/global/{which.name.lower()}.json", {"names": names, "records": rows})

    def table(read: Callable[[bytes], object]) -> None:
        export.out.write_json(f"data/executable/{read.__name__}.json", read(export.source.disc.file(BOOT_FILE).read()))

    def objects(listed: Listed) -> None:
        placed = read_object_list(export.read(listed), about(listed.file_name, warn))
        export.out.write_json(f"data/objects/{listed.stem.removesuffix('_objs')}.json", placed)

    tables = (executable.random_table, executable.sample_rates, executable.voice_directions, executable.speech_commands)
    return [
        *(Job(f"the list of {which.name.lower()}", global_list, (which,)) for which in LISTS),
        *(Job(read.__name__, table, (read,)) for read in tables),
        *(Job(listed.file_name, objects, (listed,)) for listed in export.catalogue.of_kind(EntryKind.OBJECT_LIST)),
        *_copies(export, "data/fonts", EntryKind.FONT_METRICS, EntryKind.BITMAP),
        *_copies(export, "data/icon", EntryKind.ICON),
    ]
