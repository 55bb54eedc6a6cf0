"""`<level>_objs.txt`: the props and emitters that a level starts with."""

import math
import re
from dataclasses import dataclass

from coney.assets.formats.binary import Data, FormatError, Warn, measures, require, skipping
from coney.assets.types import NO_ROTATION, Colour, Placement

_TOKEN = re.compile(r"[^\s{},)\0]+")
_TOKENS_A_LINE = 13


@dataclass(frozen=True)
class ListedObject:
    placement: Placement
    flags: int
    tint: int  # RRGGBBAA
    marker: str | None

    @property
    def is_emitter(self) -> bool:
        return self.placement.type.startswith("part")


def tint_of(word: int) -> Colour:
    """From RRGGBBAA."""
    return (word >> 24 & 0xFF) / 255, (word >> 16 & 0xFF) / 255, (word >> 8 & 0xFF) / 255


def _object(tokens: list[str]) -> ListedObject:
    require(len(tokens) == _TOKENS_A_LINE, f"it has {len(tokens)} values, not {_TOKENS_A_LINE}")
    try:
        pose = [float(token) for token in tokens[1:8]]
        zone, flags, tint = int(tokens[9]), int(tokens[10]), int(tokens[11], 16)
    except ValueError:
        raise FormatError("it has a word where a number belongs") from None
    measures(pose, "it")
    x, y, z, i, j, k, w = pose
    length = math.sqrt(i * i + j * j + k * k + w * w)
    rotation = (i / length, j / length, k / length, w / length) if length else NO_ROTATION
    marker = None if tokens[12] == "nil" else tokens[12]
    return ListedObject(Placement(tokens[0], (x, y, z), rotation, zone, tint_of(tint)), flags, tint, marker)


def read_object_list(data: Data, warn: Warn) -> list[ListedObject]:
    lines = [tokens for line in bytes(data).splitlines() if (tokens := _TOKEN.findall(line.decode("latin-1")))]
    require(lines and re.fullmatch("[0-9]{1,9}", lines[0][0]), "an object list does not start with its count")
    objects = []
    for number, tokens in enumerate(lines[1 : 1 + int(lines[0][0])], start=1):
        with skipping(f"object {number}", warn):
            objects.append(_object(tokens))
    return objects
