"""`coney --load`: says what a disc's entry or a built-in asset holds. It opens no window."""

from collections.abc import Iterator
from typing import Any

from coney.assets.ps2.entries import OpenEntry, find_entry
from coney.assets.ps2.source import Ps2Source
from coney.assets.store import ANIM_SET, FIGURE, LEVEL, MODEL, MUSIC, SCRIPT, SOUND, TEXTURE, AssetStore, Kind
from coney.assets.types import AnimSet, Figure, Level, Model, Sound, Texture
from coney.cli.content import open_store
from coney.cli.options import Options
from coney.errors import ConeyError, printable, warn

_KINDS: tuple[Kind[Any], ...] = (LEVEL, ANIM_SET, SCRIPT, FIGURE, MODEL, TEXTURE, SOUND, MUSIC)


def open_entry(store: AssetStore, name: str) -> OpenEntry | None:
    for source in store.sources:
        if isinstance(source, Ps2Source) and (entry := find_entry(source.wad, name)):
            return OpenEntry(source.wad, entry)
    return None


def _measure(asset: Any) -> str:
    match asset:
        case Level():
            triangles = len(asset.collision.triangles)
            return f"{triangles} collision triangles, {len(asset.markers)} markers, {len(asset.placements)} objects"
        case AnimSet():
            return f"{len(asset.moves)} moves"
        case Figure():
            return f"{len(asset.mesh.triangles)} triangles"
        case Model():
            return f"{sum(len(mesh.triangles) for mesh in asset.meshes)} triangles"
        case Texture():
            return "{1} x {0}".format(*asset.pixels.shape)
        case Sound():
            return f"{len(asset.samples) / asset.rate:.2f} s at {asset.rate} Hz"
    return f"{len(asset)} bytes"


def _describe(store: AssetStore, name: str) -> Iterator[str]:
    if entry := open_entry(store, name):
        yield from entry.summary(warn)
    elif assets := [(kind, asset) for kind in _KINDS if (asset := store.find(kind, name)) is not None]:
        yield from (f"{kind.name}: {_measure(asset)}" for kind, asset in assets)
    else:
        raise ConeyError("no entry or asset has this name; `coney-tools wad list DISC` lists a disc's entries")


def run(options: Options) -> int:
    store, failed = open_store(options), False
    for name in options.load:
        try:
            print("\n  ".join([printable(name), *_describe(store, name)]))
        except ConeyError as error:
            warn(f"{name}: {error}")
            failed = True
    return int(failed)
