"""The disc that `coney-tools install` left in a data folder. Nothing in it names a place, so the folder can move."""

import json
from pathlib import Path

from coney.assets.formats.binary import Warn
from coney.assets.ps2.files import Disc, DiscFile, is_disc_name
from coney.errors import ConeyError
from coney.folders import GAME_FOLDER

# Written last, so that it marks the install as finished.
RECORD = Path("index", "install.json")
RECORD_FORMAT = 1


def installed_disc(data: Path, warn: Warn) -> Disc | None:
    game, record = data / GAME_FOLDER, data / RECORD
    cure = f"run `coney-tools install DISC --to {data}` again"
    if not record.exists():
        if game.is_dir() and any(game.iterdir()):
            warn(f"the install in {data} is not finished, so it is left out; {cure}")
        return None
    try:
        stored = json.loads(record.read_bytes())
        if stored["format"] != RECORD_FORMAT:
            raise ConeyError(f"{record} is from another version of Coney; update Coney, or {cure}")
        sizes = {name: int(file["size"]) for name, file in stored["files"].items() if is_disc_name(name)}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise ConeyError(f"{record} is damaged; {cure}") from None
    intact = {
        name: size for name, size in sizes.items() if (game / name).is_file() and (game / name).stat().st_size == size
    }
    for name in sizes.keys() - intact.keys():
        warn(f"{game / name} is missing or has changed; {cure}")
    return Disc(game, {name: DiscFile(game / name, 0, size) for name, size in intact.items()})
