"""What each entry of the archive is, and its name. The disc keeps only hashes, so names are guessed and then checked.

The guesses come from the game's naming patterns, and from the names that its own records and scripts contain.
"""

import contextlib
import itertools
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from coney.assets.formats.archive import Entry, entry_hash, name_hash, resource_file
from coney.assets.formats.binary import FormatError, Warn, skipping, text
from coney.assets.formats.chunks import ChunkType, read_resource
from coney.assets.formats.entry_kinds import EntryKind, entry_kind
from coney.assets.formats.global_lists import GLOBAL_FILE, LISTS, read_list
from coney.assets.ps2.release import BANKS, LEVEL_NAMES, SCENE_LIST
from coney.assets.ps2.wad import Wad
from coney_tools.progress import progress

_WORD = re.compile(rb"[A-Za-z0-9_][\w./-]{1,90}(?=\0)")
_CLIP_NAME = slice(0x25, 0x43)
_SUFFIXES = {
    EntryKind.PACK: (".pak", "_end.pak"),
    EntryKind.RESOURCE: ("", ".anm", ".lev"),
    EntryKind.SCRIPT: (".lua", "_preload.lua"),
    EntryKind.WORLD_PART: (".sec",),
    EntryKind.WORLD_STREAM: ("_sec.wld",),
    EntryKind.OLD_RENDERWARE: ("_sec.wld", ".sec"),
    EntryKind.SCENE: (".scn",),
    EntryKind.WORLD_MANIFEST: ("_sec.mem",),
    EntryKind.FONT_METRICS: (".met",),
    EntryKind.BITMAP: (".bmp",),
    EntryKind.ICON: (".ico",),
    EntryKind.BANK_INDEX: (".msd",),
    EntryKind.BANK: (".msb",),
    EntryKind.OBJECT_LIST: ("_objs.txt",),
}
_RULES = ("brawl", "kinghill", "royal", "survival", "tagbt", "mercy", "wchair")
_KNOWN_STEMS = (
    *(GLOBAL_FILE, SCENE_LIST, "global", "enum", "config", "config_preload2", "config_preload3", "credits", "cn12"),
    *("warr", "rumble", "rumble_data", "rumble_gang", "rumble_arena", *_RULES, *BANKS),
    *(f"config_{level}" for level in ("easy", "normal", "hard", "fury", "rumble")),
    *(f"config_strings_{language}" for language in ("en", "de", "es", "fr", "it")),
)
_KNOWN_RESOURCES = (
    *("generic", "part_page0", "part_page1", "menu_system", "part_tv", "part_fire", "lighting", "hud_minigames"),
    *("big_font", "legal_screen", "room_smoke_overlay", "part_wall_fire", "default_ls_0"),
)
_MOST_PARTS = 99
_MOST_SECTIONS = 12


@dataclass(frozen=True)
class Listed:
    entry: Entry
    kind: EntryKind
    name: str | None

    @property
    def file_name(self) -> str:
        return self.name or f"{self.entry.name_hash:08x}.bin"

    @property
    def stem(self) -> str:
        return self.file_name.partition(".")[0]


def _pattern_stems(wad: Wad) -> Iterator[str]:
    yield from _KNOWN_STEMS
    for level in LEVEL_NAMES:
        yield from (level, f"{level}_strings", *(f"{level}_{rules}_init" for rules in _RULES))
        yield from (f"{level}_{section}" for section in range(1, _MOST_SECTIONS + 1))
    for world in ("objarena", "courtyard", *(level + layer for level in LEVEL_NAMES for layer in "sd")):
        if f"{world}_sec.wld" in wad:
            yield from (world, *(f"{world}_ms{part}" for part in range(1, _MOST_PARTS + 1)))


def _names_inside(kind: EntryKind, data: bytes) -> Iterable[str]:
    if kind == EntryKind.SCRIPT:
        return map(bytes.decode, _WORD.findall(data))
    if kind == EntryKind.SCENE:
        return text(data[4:20]), text(data[8:24])
    if kind != EntryKind.RESOURCE:
        return ()
    resource = read_resource(data)
    clips = (text(descriptor[_CLIP_NAME]) for descriptor in resource.every(ChunkType.CLIP))
    return resource_file(resource.hash), *clips


def _listed_resources(wad: Wad) -> Iterator[str]:
    """A few resources' headers do not give their own file's number, but the global lists do."""
    with contextlib.suppress(FormatError):  # whoever needs the lists reports it
        lists = wad.resource(GLOBAL_FILE)
        for rows in (read_list(lists, which) for which in LISTS):
            for column in rows.dtype.names or ():
                yield from map(resource_file, rows[column].tolist())


def _contents(wad: Wad, warn: Warn) -> Iterator[bytes]:
    with progress("Reading the archive", sum(entry.size for entry in wad.entries)) as advance:
        for entry in wad.entries:
            data = b""
            with skipping(f"entry {entry.number}", warn):
                data = wad.read_entry(entry)
            yield data
            advance(entry.size)


class Catalogue:
    def __init__(self, wad: Wad, warn: Warn) -> None:
        self.wad = wad
        self.words = {*_pattern_stems(wad), *_KNOWN_RESOURCES, *_listed_resources(wad)}
        kinds = []
        for data, following in itertools.pairwise(itertools.chain(_contents(wad, warn), [b""])):
            kinds.append(entry_kind(data, following))
            self.words.update(_names_inside(kinds[-1], data))
        stems = sorted({word.lower() for word in self.words if "/" not in word})
        # A guess must also end as its entry's kind does, or chance alone would misname one or two.
        names = {
            kind: {entry_hash(stem + suffix): stem + suffix for stem in stems for suffix in _SUFFIXES.get(kind, ())}
            for kind in set(kinds) - {EntryKind.UNKNOWN}
        }
        if EntryKind.UNKNOWN in kinds:  # such as a damaged entry, which only a pattern may name
            guesses = itertools.product(_pattern_stems(wad), itertools.chain(*_SUFFIXES.values()))
            names[EntryKind.UNKNOWN] = {entry_hash(stem + suffix): stem + suffix for stem, suffix in guesses}
        self.entries = [
            Listed(entry, kind, names[kind].get(entry.name_hash))
            for entry, kind in zip(wad.entries, kinds, strict=True)
        ]
        pictures = (f"{level}_ls_{number}{wide}" for level in LEVEL_NAMES for number in range(3) for wide in ("", "_w"))
        self._resource_names = {
            name_hash(stem + suffix): stem + suffix
            for stem in (*stems, *pictures)
            for suffix in ("", "_geo", "_tex", "_header", "_a", "_a_geo", "_a_tex")
        }

    def of_kind(self, kind: EntryKind) -> list[Listed]:
        return [listed for listed in self.entries if listed.kind == kind]

    def name_of(self, hashed: int) -> str:
        """The name of a resource, a character or an object, or else its hash in hex."""
        return self._resource_names.get(hashed, f"{hashed:08x}")

    def index(self) -> list[dict[str, object]]:
        return [
            listed.entry._asdict()
            | {"name_hash": f"{listed.entry.name_hash:08x}", "kind": listed.kind, "name": listed.name}
            for listed in self.entries
        ]
