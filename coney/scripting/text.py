"""The markup in the original's strings, such as `<DISPLAYTIME 3000>`."""

import re

_TAG = re.compile(r"</?[A-Z][A-Z0-9_]*(?: [^<>]{0,40})?>")
_DURATION = re.compile(r"<(?:DISPLAYTIME|FREEZE) (\d{1,9})>")


def plain(text: str | None) -> str:
    return _TAG.sub("", text or "").strip()


def display_ms(text: str) -> int | None:
    return int(found[1]) if (found := _DURATION.search(text)) else None
