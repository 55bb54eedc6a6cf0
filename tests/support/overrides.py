"""Makes a player's overrides, and opens the game with them as the command line does."""

import numpy as np
from PIL import Image

from coney.assets.ps2.source import Ps2Source
from coney.cli.content import open_store
from coney.cli.options import Options


def put(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, np.ndarray):
        Image.fromarray(content).save(path)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def flat(*colour, size=(5, 7)):
    return np.full((*size, len(colour)), colour, np.uint8)


def disc_of(store):
    return next(source for source in store.sources if isinstance(source, Ps2Source))


def game(overrides=None, **options):
    return open_store(Options(overrides=overrides, **options))
