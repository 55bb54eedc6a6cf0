"""The optional TOML file beside a character, which settles what Coney cannot work out or gets wrong."""

import difflib
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from coney.assets.builtin.people.sheets import read_toml
from coney.assets.characters.anatomy import Casting
from coney.assets.characters.puppet import Puppet
from coney.assets.skeleton import Bone
from coney.errors import ConeyError

VERSION = 1
BONE_NAMES = {bone.name.lower(): bone for bone in Bone if bone != Bone.BODY}
_HEIGHTS = (1.0, 2.5)


@dataclass(frozen=True)
class Notes:
    height: float | None = None
    bones: Casting = field(default_factory=dict)
    shown: Mapping[str, bool] = field(default_factory=dict)  # by the name of an object


def _one_of(wanted: Any, names: Iterable[str], what: str) -> str:
    by_folded = {name.casefold(): name for name in names}
    if not isinstance(wanted, str):
        raise ConeyError(f"{wanted!r} should be the name of a {what}, in quotes")
    if wanted in names or (wanted := wanted.strip()).casefold() in by_folded:
        return wanted if wanted in names else by_folded[wanted.casefold()]
    near = difflib.get_close_matches(wanted, list(names), 1, 0.4)
    raise ConeyError(f"there is no {what} named {wanted!r}" + (f"; did you mean {near[0]!r}?" if near else ""))


def _notes(table: dict[str, Any], puppet: Puppet) -> Notes:
    table = {_one_of(key, ("version", "height", "bones", "show", "hide"), "setting"): table[key] for key in table}
    if table.get("version", VERSION) != VERSION:
        raise ConeyError(f"it is version {table['version']!r}, and this Coney reads version {VERSION}")
    height, bones = table.get("height"), table.get("bones", {})
    if height is not None and (type(height) not in (int, float) or not _HEIGHTS[0] <= height <= _HEIGHTS[1]):
        raise ConeyError("height must be a number of metres from {} to {}".format(*_HEIGHTS))
    if not isinstance(bones, dict):
        raise ConeyError('bones is a table: write [bones], then lines such as left_arm = "UpperArm.L"')
    casting = {
        int(BONE_NAMES[_one_of(bone, BONE_NAMES, "bone of the game")]): puppet.names.index(
            _one_of(joint, puppet.names, "bone in the model")
        )
        for bone, joint in bones.items()
    }
    if len(set(casting.values())) < len(casting):
        raise ConeyError("one bone of the model is given twice under [bones]")
    objects, shown = [surface.name for surface in puppet.surfaces], dict[str, bool]()
    for key in ("show", "hide"):
        listed = table.get(key, [])
        shown |= {
            _one_of(name, objects, "mesh"): key == "show" for name in (listed if type(listed) is list else [listed])
        }
    return Notes(height, casting, shown)


def read_notes(model: Path, puppet: Puppet) -> Notes:
    if not (path := model.with_suffix(".toml")).is_file():
        return Notes()
    table = read_toml(path)
    try:
        return _notes(table, puppet)
    except ConeyError as error:
        raise ConeyError(f"{path.name}: {error}") from None


def notes_text(notes: Notes, puppet: Puppet) -> str:
    def quoted(value: object) -> str:
        return json.dumps(value, ensure_ascii=False)

    lines = [f"version = {VERSION}", f"height = {notes.height}"]
    lines += [
        f"{key} = {quoted([name for name, shown in notes.shown.items() if shown == (key == 'show')])}"
        for key in ("show", "hide")
    ]
    lines += ["", "[bones]"]
    for name, bone in BONE_NAMES.items():
        lines.append(f"{name} = {quoted(puppet.names[notes.bones[bone]])}" if bone in notes.bones else f'# {name} = ""')
    return "\n".join(lines)
