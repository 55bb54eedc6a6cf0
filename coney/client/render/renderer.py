"""A frame: the scene into an offscreen target, then the post chain, then the 2D layer at the window's resolution."""

import math
from pathlib import Path

import numpy as np
from PIL import Image

from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.assets.types import BONES, Atmosphere, Bytes, Colour, Floats
from coney.client.dressing import BoardWatch, atmosphere_of, emitters_of, lights_of
from coney.client.render.actors import ActorBuffers, Actors
from coney.client.render.batches import Batches
from coney.client.render.canvas import Canvas
from coney.client.render.culling import queue_scenery
from coney.client.render.effects import flicker, is_sheltered
from coney.client.render.gpu import Gpu, Quads, Target, Unit, bind_texture, gl
from coney.client.render.lens import Lens
from coney.client.render.lighting import Lighting
from coney.client.render.placing import MAX_PARTS
from coney.client.render.post import PostChain
from coney.client.render.scene import Rings, Screen, Stage, View
from coney.client.render.scenery import SceneryBuffers
from coney.client.render.sprites import SPRITE_LAYOUT, Sprites
from coney.client.render.textures import Textures
from coney.client.settings import (
    ALPHA_TO_COVERAGE,
    ASPECT,
    CAMERA_SHAKE,
    HUD_SCALE,
    LETTERBOX,
    MOTION_BLUR,
    SHADOWS,
    Settings,
)
from coney.client.window import Window
from coney.errors import ConeyError
from coney.net.picture import Picture
from coney.sim.board import EVERYONE, Board
from coney.sim.cards import (
    Air,
    Burst,
    CameraFeature,
    CameraSwitch,
    Dents,
    Drops,
    FogColour,
    Gaze,
    Graffiti,
    Plume,
    ScriptLight,
    Tint,
    Vent,
    Weather,
)
from coney.sim.limits import NOBODY

KERNEL_GROUPS = (
    "coney.client.render.placing",
    "coney.client.render.effects",
    "coney.client.motion",
    "coney.client.render.culling",
    "coney.client.render.aiming",
    "coney.client.render.submitting",
    "coney.client.render.stamping",
)

_LETTERBOX_BAR = 0.12  # of the height
_ORIGINAL_WIDE_VIEW = 5 / 3  # which a 16:9 set stretched
_MOST_STRETCH = 1.08  # a window this near the picture's shape is filled, as the console's 640 x 448 was
_SHAKE_DECAY = 11.0  # a second


class Renderer:
    """Each frame is `draw` or `clear`, then calls on `canvas`, then `present`."""

    def __init__(self, window: Window, store: AssetStore, settings: Settings) -> None:
        window.make_current()
        self.draw_calls = 0  # in the last frame presented
        self.shake = 0.0  # 0 to 1, after a blow that the player gave or took
        self.atmosphere = Atmosphere()  # the level's, until it is replaced
        self._window, self._store, self._settings = window, store, settings
        self._gpu = Gpu()
        self.notices = self._gpu.notices  # what had to be done without, for the caller to print and clear
        self._textures = Textures(self._gpu, store, settings)
        self._batches = Batches(self._gpu, self._textures)
        self._scenery = SceneryBuffers(self._batches, self._textures)
        self._actor_buffers = ActorBuffers(self._batches)
        self._sprite_quads = Quads(SPRITE_LAYOUT)
        self._lens = Lens(settings)
        self.canvas = Canvas(self._gpu, self._textures, self._lens)
        self._post: PostChain | None = None
        self._offscreen: Target | None = None
        self._film: Target | None = None
        self._fitted_to: object = None
        self._aired: object = None
        self._seconds = 0.0
        self._fit()

    @property
    def humans_drawn(self) -> int:
        return int(self._actors.cast.bodies["drawn"].sum())

    @property
    def joints(self) -> Floats:
        """Where each human's bones were when he was last drawn, as (humans, BONES, 3)."""
        return self._actors.cast.joints.reshape(-1, BONES + 1, 3, 4)[:, :BONES, :, 3]

    def load(self, stage: Stage) -> None:
        self._window.make_current()
        self.canvas.discard()
        self._textures.forget()
        self._batches.forget()
        self.atmosphere, self._lighting = stage.scenery.atmosphere, Lighting(stage.scenery.lights)
        self._scenery.load(stage.scenery)
        self._batches.reserve(2 * (len(self._scenery.chunks) + MAX_PARTS))
        self._actors = Actors(
            self._gpu, self._actor_buffers, self._batches, self._textures, self._store, stage, self._lighting
        )
        self._sprites = Sprites(self._gpu, self._sprite_quads, self._textures, self._store, stage, self._actors.cast)
        self._textures.send_all()
        self._stage, self._watch, self._shakes = stage, BoardWatch(), True

    def follow_board(self, board: Board, player: int = EVERYONE) -> None:
        """Take up what scripts have changed in the look of the loaded level."""
        if not (changed := self._watch.changed_kinds(board)):
            return
        scenery = self._stage.scenery
        if changed & {Air, FogColour}:
            self.atmosphere = atmosphere_of(scenery, board, player)
        if ScriptLight in changed:
            self._window.make_current()
            self._lighting = Lighting(lights := lights_of(scenery, board, player))
            self._scenery.relight(lights)
            self._actors.relight(self._lighting)
            self._sprites.relight(self._lighting)
        if changed & {Plume, Vent}:
            self._sprites.set_emitters(emitters_of(scenery, board, player), board.slots(Vent, player).values())
        if Burst in changed:
            self._sprites.set_bursts(board.slots(Burst, player).values())
        if Dents in changed:
            self._actors.set_dents(board.slots(Dents, player))
        if changed & {Weather, Drops}:
            self._sprites.set_weather(board.get(Weather, player=player), board.slots(Drops, player).values())
        if Graffiti in changed:
            self._sprites.set_graffiti(board.slots(Graffiti, player).values())
        if CameraSwitch in changed:
            self._shakes = board.get(CameraSwitch, CameraFeature.SHAKE, player) != CameraSwitch(on=False)
        if Gaze in changed:
            self._actors.set_gazes(board.slots(Gaze, player))
        if Tint in changed:
            self._actors.set_tints(board.slots(Tint, player))

    def clear(self, colour: Colour = (0, 0, 0)) -> None:
        """Begin a frame that has no scene."""
        self._begin()
        self._blank(colour)

    def draw(
        self, picture: Picture, view: View, seconds: float, rings: Rings | None = None, screen: Screen | None = None
    ) -> None:
        """Begin a frame with the loaded level."""
        self._begin()
        settings, screen = self._settings, screen or Screen()
        dt, self._seconds = min(max(seconds - self._seconds, 0), 0.25), seconds
        self._queue(picture, view, seconds, dt, rings.target if rings else NOBODY)
        post = self._post = self._post or PostChain(self._gpu, settings, self._box[2:])
        gl.glEnable(gl.GL_DEPTH_TEST)
        gl.glDepthMask(True)
        if settings[SHADOWS]:
            post.draw_shadow_map(self._batches)
        post.scene.bind()
        gl.glClearColor(*self._lens.background, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT | gl.GL_DEPTH_BUFFER_BIT)
        self._batches.draw_scene(settings[SHADOWS], post.samples > 0 and settings[ALPHA_TO_COVERAGE])
        self._sprites.draw(picture, self._actors.animator.tracks, self._lens.sight, rings, not settings[SHADOWS])
        blurs = screen.blur > 0 and settings[MOTION_BLUR]
        finished = post.finish(self._batches, min(screen.blur, 1) ** (TICK_HZ * dt) if blurs else 0)
        if self._box[2:] != self._size:
            self._blank((0, 0, 0))
        post.show(finished, self._screen, self._box)
        if self._sprites.sheets and not is_sheltered(self._stage.ground, self._lens.sight):
            for sheet in self._sprites.sheets:
                sheet.draw(self.canvas, seconds)
        self._veil(screen)

    def draw_film(self, pixels: Bytes) -> None:
        """Begin a frame with a picture of (height, width, 3) bytes, shown at 4:3 on black."""
        self.clear()
        size = pixels.shape[1], pixels.shape[0]
        if self._film is None or self._film.size != size:
            if self._film:
                self._film.delete()
            self._film = Target(size)
        bind_texture(Unit.PICTURE, self._film.colour)
        gl.glTexSubImage2D(
            gl.GL_TEXTURE_2D, 0, 0, 0, *size, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, np.ascontiguousarray(pixels)
        )
        x, y, width, height = _fitted(self._size, 4 / 3)
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._screen)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._film.name)
        gl.glBlitFramebuffer(0, 0, *size, x, y + height, x + width, y, gl.GL_COLOR_BUFFER_BIT, gl.GL_LINEAR)

    def screenshot(self) -> Image.Image:
        """The frame so far. Take it before `present`."""
        self.canvas.flush()
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._screen)
        pixels = np.empty((*self._size[::-1], 3), np.uint8)
        gl.glReadPixels(0, 0, *self._size, gl.GL_RGB, gl.GL_UNSIGNED_BYTE, pixels)
        return Image.frombytes("RGB", self._size, pixels.tobytes(), "raw", "RGB", 0, -1)

    def save_screenshot(self, path: Path) -> None:
        try:
            self.screenshot().save(path, None if path.suffix else "png", compress_level=1)  # F12 must not hitch
        except ValueError:
            raise ConeyError(f"cannot write a picture as {path.suffix}; end the name with .png") from None

    def present(self) -> None:
        self.canvas.flush()
        self.draw_calls = self._gpu.draw_calls
        self._window.swap()

    def _begin(self) -> None:
        self._window.make_current()
        self._fit()
        self.canvas.discard()
        self._gpu.draw_calls = 0

    def _queue(self, picture: Picture, view: View, seconds: float, dt: float, opponent: int) -> None:
        if self._aired != (air := (self.atmosphere, self._lighting, self._settings.revision)):
            self._aired = air
            self._lens.set_air(self.atmosphere, self._lighting)
        effects = self._sprites.effects
        self.shake = float(effects.gauges.shake)
        effects.gauges.shake = self.shake * math.exp(-_SHAKE_DECAY * dt)
        flicker(effects, seconds)
        shake = max(self.shake, view.shake) * self._settings[CAMERA_SHAKE] * self._shakes
        self._lens.aim(view, self._aspect, seconds, shake, effects.flickers)
        self._actors.load_looks(picture)
        self._actors.animator.follow(picture, seconds)
        queue_scenery(self._batches.queue, self._scenery.chunks, self._lens.sight)
        self._actors.place(picture, self._lens.sight, opponent)
        self._batches.sort()

    def _blank(self, colour: Colour) -> None:
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, self._screen)
        gl.glViewport(*self._box)
        gl.glClearColor(*colour, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)

    def _veil(self, screen: Screen) -> None:
        canvas = self.canvas
        if screen.letterbox > 0 and self._settings[LETTERBOX]:
            bar = canvas.height * _LETTERBOX_BAR * min(screen.letterbox, 1)
            for top in (0, canvas.height - bar):
                canvas.rect(0, top, canvas.width, bar, (0, 0, 0, 1))
        if screen.fade > 0:
            canvas.rect(0, 0, canvas.width, canvas.height, (0, 0, 0, min(screen.fade, 1)))

    def _fit(self) -> None:
        """Follow the window's size and the settings."""
        settings, size = self._settings, self._window.size
        if self._fitted_to == (size, settings.revision):
            return
        self._fitted_to, self._size = (size, settings.revision), size
        shape = settings.picture_shape() or size[0] / size[1]
        self._box = _fitted(size, shape)
        self._aspect = _ORIGINAL_WIDE_VIEW if settings[ASPECT] == "original-wide" else shape
        self.canvas.fit(self._box, settings[HUD_SCALE], size[1] / self._window.size_in_points[1])
        self._textures.follow_settings()
        for stale in (self._post, self._offscreen):
            if stale:
                stale.delete()
        self._post = None
        self._offscreen = Target(size) if self._window.hidden else None
        self._screen = self._offscreen.name if self._offscreen else 0


def _fitted(size: tuple[int, int], shape: float) -> tuple[int, int, int, int]:
    """The largest centred box of that shape: left, bottom, width and height."""
    width, height = size
    if not 1 / _MOST_STRETCH < shape * height / width < _MOST_STRETCH:
        width, height = max(min(width, round(height * shape)), 1), max(min(height, round(width / shape)), 1)
    return (size[0] - width) // 2, (size[1] - height) // 2, width, height
