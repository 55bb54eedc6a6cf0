"""Writes the built-in game as `extract` writes a disc."""

from collections.abc import Callable

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import FIGURE, MODEL, MUSIC, SCENERY, SCRIPT, SOUND, TEXTURE, AssetStore
from coney.errors import ConeyError
from coney.scripting.catalog import builtin_scripts
from coney_tools.gltf import Gltf
from coney_tools.output import OutputFolder
from coney_tools.progress import tracked


def _gltf(out: OutputFolder, name: str) -> Gltf:
    return Gltf(out, name, lambda texture: f"textures/{texture}.png")


def _textures(store: AssetStore, out: OutputFolder) -> None:
    for name in tracked(store.ids(TEXTURE), "Extracting textures"):
        out.write_png(f"textures/{name}.png", store.get(TEXTURE, name).pixels)


def _audio(store: AssetStore, out: OutputFolder) -> None:
    for kind, folder in ((SOUND, "sounds"), (MUSIC, "music")):
        for name in store.ids(kind):
            out.write_wav(f"audio/{folder}/{name}.wav", store.get(kind, name))


def _scripts(store: AssetStore, out: OutputFolder) -> None:
    for name in store.ids(SCRIPT):
        out.write(f"scripts/{name}.lua", store.get(SCRIPT, name))


def _models(store: AssetStore, out: OutputFolder) -> None:
    for name in store.ids(MODEL):
        _gltf(out, f"models/{name}").add_layers({name: store.get(MODEL, name).meshes}).write()
    for name in tracked(store.ids(FIGURE), "Extracting people"):
        _gltf(out, f"models/{name}").add_figure(store.get(FIGURE, name)).write()


def _worlds(store: AssetStore, out: OutputFolder) -> None:
    for name in tracked(store.ids(SCENERY), "Extracting worlds"):
        scenery = store.get(SCENERY, name)
        _gltf(out, f"worlds/{name}/world").add_layers({"solid": scenery.solid, "detail": scenery.detail}).write()


EXPORTERS: dict[str, Callable[[AssetStore, OutputFolder], None]] = {
    "scripts": _scripts,
    "textures": _textures,
    "models": _models,
    "worlds": _worlds,
    "audio": _audio,
}


def extract_builtin(out: OutputFolder, only: list[str] | None) -> None:
    if lacking := [kind for kind in only or () if kind not in EXPORTERS]:
        raise ConeyError(f"the built-in game has no {lacking[0]} to extract; choose from {', '.join(EXPORTERS)}")
    store = AssetStore([*builtin_sources(), builtin_scripts()])
    for kind in only or EXPORTERS:
        EXPORTERS[kind](store, out)
