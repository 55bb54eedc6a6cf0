"""Builds the asset store that the options ask for."""

from pathlib import Path

from coney.assets.builtin.sources import builtin_sources
from coney.assets.maps.source import MapSource
from coney.assets.ps2.sources import disc_sources
from coney.assets.store import AssetStore
from coney.cli.options import Options
from coney.folders import data_folder
from coney.scripting.catalog import ModFolder


def open_store(options: Options) -> AssetStore:
    """In test mode only what the command line names is added to the built-in game."""
    maps = MapSource([data_folder(options.data) / "maps", Path()])
    own_mods = None if options.test_mode else data_folder(options.data) / "mods"
    mods = [ModFolder(folder) for folder in (options.mods, own_mods) if folder and options.join is None]
    return AssetStore([*mods, *disc_sources(options.disc, options.data), *builtin_sources(), maps])
