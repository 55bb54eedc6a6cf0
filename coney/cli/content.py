"""Builds the asset store that the options ask for."""

from pathlib import Path

from coney.assets import ps2
from coney.assets.builtin.sources import builtin_sources
from coney.assets.characters.source import CharacterSource
from coney.assets.maps.source import MapSource
from coney.assets.ps2.sources import disc_sources
from coney.assets.store import AssetStore, Source
from coney.cli.options import Options
from coney.errors import warn
from coney.folders import XBOX_RECORD, data_folder, overrides_folder
from coney.scripting.catalog import ModFolder, builtin_scripts
from coney.scripting.lua.state import read_script


def open_store(options: Options) -> AssetStore:
    """In test mode only what the command line names is added to the built-in game."""
    maps = MapSource([data_folder(options.data) / "maps", Path()])
    own_mods = None if options.test_mode else data_folder(options.data) / "mods"
    mods = [ModFolder(folder) for folder in (options.mods, own_mods) if folder and options.join is None]
    originals = [*disc_sources(options.disc, options.data), *builtin_sources(), maps]
    replacing = [*mods, *_overrides(options, originals), *_xbox(options, originals)]
    return AssetStore([*replacing, *originals, CharacterSource()])


def decoder_groups(store: AssetStore) -> tuple[str, ...]:
    """The kernels that its sources would otherwise compile when an asset first needed them, which may be in play."""
    return ps2.KERNEL_GROUPS if any(source.name == ps2.SOURCE_NAME for source in store.sources) else ()


def _overrides(options: Options, originals: list[Source]) -> list[Source]:
    folder = options.overrides or overrides_folder(options.data)
    if not folder.is_dir() or (options.test_mode and not (options.overrides or options.data)):
        return []
    from coney.assets.overrides.source import OverrideSource  # slow to import, and most players have none

    return [OverrideSource(folder, [*originals, builtin_scripts()], read_script, warn)]


def _xbox(options: Options, originals: list[Source]) -> list[Source]:
    if not (data_folder(options.data) / XBOX_RECORD).is_file() or (options.test_mode and not options.data):
        return []
    from coney.assets.xbox.source import installed_xbox

    return installed_xbox(data_folder(options.data), originals, warn)
