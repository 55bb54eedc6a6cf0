"""Players' names and chat, in any script, made safe to show."""

import unicodedata
from collections.abc import Collection

from coney.net.settings import MAX_NAME_LETTERS

_JOINERS = "\u200c\u200d"  # Persian, the Indic scripts and emoji are spelt with these
_UNSHOWN = ("Cc", "Cf", "Cs")  # controls, direction overrides and lone surrogates


def clean_text(text: str, most_letters: int) -> str:
    """One line with nothing in it that steers a terminal or reorders what is around it."""
    line = " ".join(unicodedata.normalize("NFC", text).split())
    kept = "".join(letter for letter in line if letter in _JOINERS or unicodedata.category(letter) not in _UNSHOWN)
    return " ".join(kept[:most_letters].split()).strip(_JOINERS + " ")


def unique_name(wanted: str, taken: Collection[str]) -> str:
    folded = {name.casefold() for name in taken}
    name, copy = wanted, 1
    while name.casefold() in folded:
        copy += 1
        name = f"{wanted[: MAX_NAME_LETTERS - len(str(copy)) - 1]} {copy}"
    return name
