"""Where Coney keeps things on the player's machine."""

import os
from pathlib import Path

import platformdirs

GAME_FOLDER = Path("game", "ps2")  # in a data folder, as are the next two
XBOX_FOLDER = Path("game", "xbox")
XBOX_RECORD = Path("index", "xbox.json")


def user_folder() -> Path:
    """The per-user folder: always home to `profiles/`, and the data folder by default."""
    return Path(os.environ.get("CONEY_HOME") or platformdirs.user_data_path("coney", appauthor=False))


def cache_folder() -> Path:
    """Compiled kernels and generated content. Deleting it costs only time."""
    return Path(os.environ.get("CONEY_CACHE") or platformdirs.user_cache_path("coney", appauthor=False))


def data_folder(named: Path | None = None) -> Path:
    """The portable folder that holds `game/`, `overrides/`, `mods/`, `index/` and `config/`."""
    if named is not None:
        return named
    if from_environment := os.environ.get("CONEY_DATA"):
        return Path(from_environment)
    return Path.cwd() if GAME_FOLDER.is_dir() else user_folder()


def overrides_folder(data: Path | None = None) -> Path:
    return data_folder(data) / "overrides"
