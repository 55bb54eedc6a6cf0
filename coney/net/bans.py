"""The file of banned addresses: one to a line, with `#` comments."""

import ipaddress
from pathlib import Path

from coney.errors import ConeyError
from coney.saving import save_atomically


def as_address(text: str) -> str | None:
    try:
        return str(ipaddress.IPv4Address(text))
    except ValueError:
        return None


def _lines(path: Path) -> list[str]:
    return path.read_text("utf-8-sig", "replace").splitlines() if path.exists() else []


def _entry(line: str) -> str:
    return line.partition("#")[0].strip()


def load_bans(path: Path) -> set[str]:
    entries = [_entry(line) for line in _lines(path)]
    for number, entry in enumerate(entries, 1):
        if entry and not as_address(entry):
            raise ConeyError(f"{path}, line {number}: {entry[:40]!r} is not an IPv4 address; correct or remove it")
    return set(filter(None, entries))


def record_ban(path: Path, address: str, banned: bool) -> None:
    """The other lines stay as the operator left them."""
    lines = [line for line in _lines(path) if _entry(line) != address] + [address] * banned
    save_atomically(path, "".join(f"{line}\n" for line in lines).encode())
