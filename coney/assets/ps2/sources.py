"""Chooses the disc that a command plays from. With none, nothing else of this package is even imported."""

from pathlib import Path

from coney.assets.store import Source
from coney.errors import warn
from coney.folders import GAME_FOLDER, data_folder


def disc_sources(named: Path | None, data: Path | None) -> list[Source]:
    """The disc that was named, or else the one installed in the data folder."""
    folder = data_folder(data)
    if named is None and not (folder / GAME_FOLDER).is_dir():
        return []
    from coney.assets.ps2.installed import installed_disc
    from coney.assets.ps2.locate import find_disc, require_playable
    from coney.assets.ps2.source import Ps2Source

    disc = installed_disc(folder, warn) if named is None else find_disc(named)
    if disc is None:
        return []
    require_playable(disc)
    return [Ps2Source(disc, warn)]
