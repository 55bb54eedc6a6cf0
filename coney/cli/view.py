"""`coney --view-...`: finds what was named, and shows it."""

import contextlib
import math

from coney.assets.characters.source import figure_of_file
from coney.assets.media import DICTIONARY, MOVIE, SPRITE_SHEET, SpriteSheet
from coney.assets.store import TEXTURE, AssetStore, asset_id
from coney.assets.types import Texture
from coney.cli.content import open_store
from coney.cli.load import open_entry
from coney.cli.loading import get_ready
from coney.cli.options import Options
from coney.cli.play import run_of, settings_of
from coney.client.audio import sound
from coney.client.input.devices import Devices
from coney.client.pace import Pace
from coney.client.render import renderer
from coney.client.render.text import Face
from coney.client.settings import FPS_CAP
from coney.client.viewers.character import CharacterViewer
from coney.client.viewers.flat import TextViewer, Tile, TileViewer, sheet_tiles
from coney.client.viewers.loop import MOST_FPS, Viewer, moments, show
from coney.client.viewers.movie import MovieViewer
from coney.client.viewers.world import WorldViewer
from coney.client.window import Window
from coney.errors import ConeyError, printable, warn

_FACES = {face.name.lower(): face for face in Face}


def _size(texture: Texture) -> str:
    return "{1}x{0}".format(*texture.pixels.shape)


def _textures(store: AssetStore, name: str) -> TileViewer:
    if entry := open_entry(store, name):
        textures = [(raster.name, raster.texture()) for raster in entry.rasters(warn)]
    else:
        known = store.ids(TEXTURE)
        ids = store.find(DICTIONARY, name) or [each for each in known if f"{each}/".startswith(f"{asset_id(name)}/")]
        if not ids:
            choices = ", ".join(sorted({each.partition("/")[0] for each in known}))
            raise ConeyError(f"there is no texture dictionary named {name!r}; name a disc's entry, or one of {choices}")
        textures = [(each.rpartition("/")[2], texture) for each in ids if (texture := store.find(TEXTURE, each))]
    print(f"{printable(name)}: {len(textures)} textures")
    return TileViewer(name, [Tile(f"{label} {_size(texture)}", texture) for label, texture in textures])


def _sheet(store: AssetStore, name: str) -> tuple[SpriteSheet, Texture]:
    sheet = store.get(SPRITE_SHEET, name)
    return sheet, store.get(TEXTURE, sheet.texture)


def _sprites(store: AssetStore, name: str) -> TileViewer:
    sheet, texture = _sheet(store, name)
    print(f"{printable(name)}: {len(sheet.rectangles)} rectangles of a {_size(texture)} texture")
    return TileViewer(name, sheet_tiles(sheet, texture))


def _text(store: AssetStore, words: list[str]) -> TextViewer:
    name = words[0].lower() if len(words) > 1 else "big_font" if store.find(SPRITE_SHEET, "big_font") else "body"
    if name in _FACES:
        return TextViewer(name, _FACES[name], words[-1])
    if (sheet := store.find(SPRITE_SHEET, name)) is None or sheet.first_glyph is None:
        raise ConeyError(
            f"there is no font named {name!r}; use {', '.join(_FACES)}, or a disc's big_font or part_page0"
        )
    return TextViewer(name, _sheet(store, name), words[-1])


def _still_viewer(store: AssetStore, options: Options) -> Viewer:
    if options.view_txd is not None:
        return _textures(store, options.view_txd)
    if options.view_sheet is not None:
        return _sprites(store, options.view_sheet)
    return _text(store, options.view_text or [])


def _staged_viewer(store: AssetStore, options: Options) -> WorldViewer | CharacterViewer:
    if options.view_world is not None:
        return WorldViewer(store, options.view_world)
    name = options.view_character or ""
    return CharacterViewer(store, figure_of_file(store, name) or name, options.anim)


def run(options: Options) -> None:
    settings, limits, store = settings_of(options), run_of(options), open_store(options)
    with contextlib.ExitStack() as stack:
        viewer: Viewer
        stage = None
        if options.view_world is not None or options.view_character is not None:
            viewer = staged = get_ready(renderer.KERNEL_GROUPS, lambda: _staged_viewer(store, options))
            stage = staged.stage
        elif (name := options.view_movie) is not None:
            movie = get_ready(sound.KERNEL_GROUPS, lambda: store.get(MOVIE, name))
            speakers = stack.enter_context(sound.GameSound(store, settings, options.test_mode, options.record_sound))
            viewer = stack.enter_context(contextlib.closing(MovieViewer(name, movie, speakers, settings)))
        else:
            viewer = _still_viewer(store, options)
        drawing = renderer.Renderer(stack.enter_context(Window(settings, options.headless)), store, settings)
        devices = None if options.headless else stack.enter_context(contextlib.closing(Devices(settings)))
        if devices:
            devices.focus_on(viewer.focus)
        if stage:
            drawing.load(stage)
        pace, endless = Pace(options.test_mode), not options.headless or options.view_movie is not None
        show(
            viewer,
            drawing,
            moments(pace, devices, limits.script),
            lambda: pace.wait(settings[FPS_CAP] or MOST_FPS),
            math.inf if limits.seconds is None else limits.seconds,
            limits.frames or (math.inf if endless or limits.seconds is not None else 1),
            lambda: drawing.save_screenshot(limits.screenshot) if limits.screenshot else None,
        )
