"""The markup in the original's strings, such as `<DISPLAYTIME 3000>`."""

import re

_TAG = re.compile(r"</?([A-Z][A-Z0-9_]*)(?: [^<>]{0,40})?>")
_BUTTONS = {
    "S": "square",
    "O": "circle",
    "T": "triangle",
    "ST": "triangle",
    "X": "cross",
    **{name: name.lower() for name in ("START", "SELECT", "L1", "L2", "L3", "R1", "R2", "R3")},
    **{f"{pad}{way[0].upper()}": way for pad in ("D", "SD") for way in ("up", "down", "left", "right")},
    "LAS": "left_stick",
    "RAS": "right_stick",
}
_STAND_INS = {tag: f"{{{button}}}" for tag, button in _BUTTONS.items()} | dict.fromkeys(
    ("CR", "CR2", "CR3", "CRM"), " "
)
_DURATION = re.compile(r"<(?:DISPLAYTIME|FREEZE) (\d{1,9})>")


def plain(text: str | None) -> str:
    """A button's picture becomes `{square}` or the like, and a line break a space, since the HUD wraps text itself."""
    return _TAG.sub(lambda tag: _STAND_INS.get(tag[1], ""), text or "").strip()


def display_ms(text: str) -> int | None:
    return int(found[1]) if (found := _DURATION.search(text)) else None
