"""Who is playing. The simulation counts players from 0, and most natives from 1."""

from dataclasses import dataclass, field

from coney.assets.tables import Tables
from coney.errors import ConeyError


@dataclass(frozen=True)
class Player:
    name: str
    character: int | None = None  # the type that he asked for


@dataclass
class Players:
    present: dict[int, Player] = field(default_factory=dict)


def find_character(tables: Tables, wanted: str, or_else: str = ", or a glTF file") -> int:
    """The type of the character with that number, name or figure."""
    for number, character in tables.characters.items():
        if wanted.strip().casefold() in (str(number), character.name.casefold(), character.figure.casefold()):
            return number
    some = ", ".join(character.name for character in list(tables.characters.values())[:5])
    raise ConeyError(f"there is no character {wanted!r}; try {some}{or_else}")
