"""An animation set with some clips replaced goes by a name that says so, such as `base+388=cheer+408=409`.

A number stands for another of the set's own clips, and a word for a loose clip. So a name is all that a client needs.
"""

from collections.abc import Mapping
from dataclasses import replace

from coney.assets.media import CLIP
from coney.assets.store import ANIM_SET, AssetStore
from coney.assets.types import ANIM_IDS, AnimSet, Move


def split_name(name: str) -> tuple[str, dict[int, str]]:
    """The set's own name, and what stands in for each anim id."""
    base, *changes = name.split("+")
    pairs = (change.partition("=")[::2] for change in changes)
    return base, {int(anim): clip for anim, clip in pairs if _is_anim_id(anim)}


def joined_name(base: str, changes: Mapping[int, str]) -> str:
    return "+".join([base, *(f"{anim}={clip}" for anim, clip in sorted(changes.items()))])


def _is_anim_id(text: str) -> bool:
    return text.isascii() and text.isdigit() and len(text) < 4 and int(text) < ANIM_IDS


def find_anim_set(store: AssetStore, name: str) -> AnimSet | None:
    base, changes = split_name(name)
    if (own := store.find(ANIM_SET, base)) is None or not changes:
        return own
    moves = dict(own.moves)
    for anim, source in changes.items():
        if _is_anim_id(source):
            moves |= {anim: own.moves[int(source)]} if int(source) in own.moves else {}
        elif clip := store.find(CLIP, source):
            moves[anim] = replace(moves[anim], clip=clip) if anim in moves else Move(clip)
    return AnimSet(moves, own.offsets)
