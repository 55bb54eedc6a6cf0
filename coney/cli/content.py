"""Builds the asset store that the options ask for."""

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import AssetStore
from coney.cli.options import Options


def open_store(options: Options) -> AssetStore:
    """In test mode only what the command line names is added to the built-in game."""
    return AssetStore(builtin_sources())
