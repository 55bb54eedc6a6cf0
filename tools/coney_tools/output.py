"""A folder that a tool writes into. Names from a disc cannot lead out of it, and a player's edits in it are kept."""

import contextlib
import dataclasses
import hashlib
import io
import json
import math
import threading
import wave
from pathlib import Path, PurePosixPath
from typing import Any

import numpy as np

from coney.assets.types import Bytes, Sound
from coney.errors import ConeyError
from coney.saving import safe_path

_MANIFEST = "manifest.json"


def refuse_checkout(folder: Path) -> None:
    """The game's data must never end up in a commit."""
    resolved = folder.resolve()
    for above in (resolved, *resolved.parents):
        if (above / "pyproject.toml").is_file() and (above / "coney" / "assets").is_dir():
            raise ConeyError(f"{folder} is inside Coney's source checkout, where game data must not go; choose another")


def _plain(value: Any) -> Any:
    if dataclasses.is_dataclass(value):
        return _plain(vars(value))
    if isinstance(value, np.ndarray) and value.dtype.names:
        columns = (_plain(value[name]) for name in value.dtype.names)
        return [dict(zip(value.dtype.names, row, strict=True)) for row in zip(*columns, strict=True)]
    if isinstance(value, np.ndarray) and value.dtype.kind == "f":
        with np.errstate(invalid="ignore"):
            return np.round(np.nan_to_num(value).astype(np.float64), 6).tolist()
    if isinstance(value, np.ndarray):
        return _plain(value.tolist()) if value.dtype.kind == "S" else value.tolist()
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, bytes):
        return value.partition(b"\0")[0].decode("latin-1")
    return None if isinstance(value, float) and not math.isfinite(value) else value


class OutputFolder:
    def __init__(self, root: Path, overwrite: bool = False) -> None:
        refuse_checkout(root)
        if root.exists() and not root.is_dir():
            raise ConeyError(f"{root} is a file; name a folder to write into")
        self.root, self._overwrite = root.resolve(), overwrite
        self.written: dict[str, str] = {}  # each file's SHA-256
        self.kept: list[str] = []  # files that were there already, with other contents
        self._taken: set[str] = set()
        self._lock = threading.Lock()

    def claim(self, name: str) -> str:
        """The path for a new file. The second to want a name, in any letter case, gets `~2`."""
        path = PurePosixPath(safe_path(name))
        with self._lock:
            claimed, number = str(path), 1
            while claimed.lower() in self._taken:
                number += 1
                claimed = str(path.with_stem(f"{path.stem}~{number}"))
            self._taken.add(claimed.lower())
        return claimed

    def write_claimed(self, claimed: str, data: bytes | memoryview) -> str:
        path = self.root / claimed
        if not path.parent.resolve().is_relative_to(self.root):
            raise ConeyError(
                f"{path.parent} is a link that leads out of {self.root}; remove it or choose another folder"
            )
        self.written[claimed] = hashlib.sha256(data).hexdigest()
        if path.exists() and not self._overwrite:
            if path.read_bytes() != data:
                self.kept.append(claimed)
            return claimed
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(f".{path.name}.partial")
        partial.unlink(missing_ok=True)
        partial.write_bytes(data)
        partial.replace(path)
        return claimed

    def write(self, name: str, data: bytes | memoryview) -> str:
        return self.write_claimed(self.claim(name), data)

    def write_json(self, name: str, value: Any) -> str:
        return self.write(name, json.dumps(_plain(value)).encode() + b"\n")

    def write_png(self, name: str, pixels: Bytes) -> str:
        from PIL import Image

        encoded = io.BytesIO()
        Image.fromarray(pixels).save(encoded, "PNG", compress_level=3)
        return self.write(name, encoded.getvalue())

    def write_wav(self, name: str, sound: Sound) -> str:
        encoded = io.BytesIO()
        with wave.open(encoded, "wb") as file:
            file.setparams((sound.samples.shape[1], 2, sound.rate, 0, "NONE", ""))
            file.writeframes(sound.samples.tobytes())
        return self.write(name, encoded.getbuffer())

    def write_manifest(self) -> None:
        """Each file's SHA-256, added to those of earlier runs into this folder."""
        earlier = {}
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            earlier = dict(json.loads((self.root / _MANIFEST).read_bytes())["files"])
            (self.root / _MANIFEST).unlink()
        self.write_json(_MANIFEST, {"format": 1, "files": dict(sorted((earlier | self.written).items()))})

    def summary(self) -> str:
        kept = f"; {len(self.kept)} that were there already differ and were kept (--overwrite replaces them)"
        return f"{len(self.written):,} files in {self.root}{kept if self.kept else ''}"
