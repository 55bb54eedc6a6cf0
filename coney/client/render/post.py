"""The scene's offscreen targets, and the chain of effects that takes it to the window."""

import numpy as np

from coney.client.render.aiming import SHADOW_MAP_SIDE
from coney.client.render.batches import Batches
from coney.client.render.gpu import Gpu, Target, Unit, bind_texture, gl, new_texture
from coney.client.render.grading import grade_table
from coney.client.settings import (
    AMBIENT_OCCLUSION,
    BLOOM,
    CHROMATIC_ABERRATION,
    COLOUR_GRADE,
    CONSOLE_MODE,
    FXAA,
    MSAA,
    RENDER_SCALE,
    SHADOWS,
    Settings,
)
from coney.errors import ConeyError

CONSOLE_SIZE = (640, 448)
_HALO_HEIGHT = 112  # fixed, so that bloom spreads over the same share of any picture


class PostChain:
    """Good for one size and one revision of the settings."""

    def __init__(self, gpu: Gpu, settings: Settings, shown_size: tuple[int, int]) -> None:
        self._gpu, self._settings = gpu, settings
        self._targets: dict[str, Target] = {}
        self._has_trail = False
        scale = min(settings[RENDER_SCALE], gpu.largest_texture / max(shown_size))
        if scale < settings[RENDER_SCALE]:
            gpu.notice(f"the graphics driver cannot draw that large; using a render scale of {scale:.2f}")
        self.size = max(int(shown_size[0] * scale), 1), max(int(shown_size[1] * scale), 1)
        if settings[CONSOLE_MODE] != "off":
            self.size = CONSOLE_SIZE
        self.samples = min(settings[MSAA], gpu.most_samples)
        if self.samples < settings[MSAA]:
            gpu.notice(f"the graphics driver lacks {settings[MSAA]}x MSAA; using {self.samples}x")
        self._grade = self._load_grade()
        wanted = {
            "OCCLUDED": settings[AMBIENT_OCCLUSION],
            "BLOOMING": settings[BLOOM] > 0,
            "FRINGED": settings[CHROMATIC_ABERRATION] > 0,
            "GRADED": self._grade != 0,
        }
        self._finishes = [define for define, on in wanted.items() if on]
        self._flat = self._targets["flat"] = Target(self.size, depth=True)
        self.scene = self._flat
        if self.samples:
            self.scene = self._targets["sampled"] = Target(self.size, depth=True, samples=self.samples)
        if settings[BLOOM]:
            self._targets["glows"] = Target(self.size, depth=self._flat.depth)
        if settings[SHADOWS]:
            shadows = self._targets["shadows"] = Target((SHADOW_MAP_SIDE,) * 2, colour=False, depth=True)
            bind_texture(Unit.SHADOW_MAP, shadows.depth)
            gl.glTexParameteri(gl.GL_TEXTURE_2D, gl.GL_TEXTURE_COMPARE_MODE, gl.GL_COMPARE_REF_TO_TEXTURE)
            for parameter in (gl.GL_TEXTURE_MIN_FILTER, gl.GL_TEXTURE_MAG_FILTER):
                gl.glTexParameteri(gl.GL_TEXTURE_2D, parameter, gl.GL_LINEAR)

    def delete(self) -> None:
        for target in self._targets.values():
            target.delete()
        gl.glDeleteTextures(1, [self._grade])

    def draw_shadow_map(self, batches: Batches) -> None:
        self._targets["shadows"].bind()
        gl.glClear(gl.GL_DEPTH_BUFFER_BIT)
        batches.draw_shadow_casters()

    def finish(self, batches: Batches, trail: float) -> Target:
        """Apply every effect to the scene. `trail` is the opacity at which the last finished frame lies over it."""
        settings, picture = self._settings, self._flat
        if self.samples:
            needs_depth = settings[BLOOM] or settings[AMBIENT_OCCLUSION]
            self.scene.copy_to(picture, gl.GL_COLOR_BUFFER_BIT | (gl.GL_DEPTH_BUFFER_BIT if needs_depth else 0))
        if settings[BLOOM]:
            self._draw_glows(batches)
        for capability in (gl.GL_DEPTH_TEST, gl.GL_BLEND, gl.GL_CULL_FACE):
            gl.glDisable(capability)
        if settings[BLOOM]:
            bind_texture(Unit.HALO, self._spread_glows().colour)
        if settings[AMBIENT_OCCLUSION]:
            bind_texture(Unit.DEPTHS, picture.depth)
            self._gpu.use("cover", "occlusion")
            bind_texture(Unit.OCCLUSION, self._filter(picture, "occlusion", self._shrunk(2)).colour)
        if self._finishes:
            program = self._gpu.use("cover", "finish", *self._finishes)
            gl.glUniform2f(program["strengths"], settings[BLOOM], settings[CHROMATIC_ABERRATION])
            picture = self._filter(picture, "finished", self.size)
        if settings[FXAA]:
            self._gpu.use("cover", "fxaa")
            picture = self._filter(picture, "smoothed", self.size)
        self._lay_trail(picture, trail)
        return picture

    def show(self, picture: Target, screen: int, box: tuple[int, int, int, int]) -> None:
        x, y, width, height = box
        gl.glBindFramebuffer(gl.GL_FRAMEBUFFER, screen)
        gl.glViewport(*box)
        if (mode := self._settings[CONSOLE_MODE]) == "crt":
            bind_texture(Unit.PICTURE, picture.colour)
            self._gpu.use("cover", "crt")
            self._gpu.cover()
        else:
            sampling = gl.GL_NEAREST if mode == "nearest" or picture.size == (width, height) else gl.GL_LINEAR
            gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, picture.name)
            gl.glBlitFramebuffer(0, 0, *picture.size, x, y, x + width, y + height, gl.GL_COLOR_BUFFER_BIT, sampling)

    def _target(self, name: str, size: tuple[int, int]) -> Target:
        if name not in self._targets:
            self._targets[name] = Target(size)
        return self._targets[name]

    def _shrunk(self, times: float) -> tuple[int, int]:
        return max(round(self.size[0] / times), 1), max(round(self.size[1] / times), 1)

    def _filter(self, source: Target, name: str, size: tuple[int, int]) -> Target:
        """Run the program in use over `source`, into the target of that name."""
        target = self._target(name, size)
        target.bind()
        bind_texture(Unit.PICTURE, source.colour)
        self._gpu.cover()
        return target

    def _draw_glows(self, batches: Batches) -> None:
        self._targets["glows"].bind()
        gl.glClearColor(0, 0, 0, 1)
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        # Depths resolved from several samples are not quite those of a pixel's middle.
        gl.glEnable(gl.GL_POLYGON_OFFSET_FILL)
        gl.glPolygonOffset(-1, -4)
        batches.draw_glows()
        gl.glDisable(gl.GL_POLYGON_OFFSET_FILL)

    def _spread_glows(self) -> Target:
        halo, size = self._targets["glows"], self._shrunk(self.size[1] / _HALO_HEIGHT)
        program = self._gpu.use("cover", "spread")
        while halo.size[1] > 2 * size[1]:
            gl.glUniform2f(program["stride"], 0, 0)
            halo = self._filter(halo, f"half of {halo.size}", (max(halo.size[0] // 2, 1), halo.size[1] // 2))
        for stride in (1, 2):
            gl.glUniform2f(program["stride"], stride / size[0], 0)
            halo = self._filter(halo, "across", size)
            gl.glUniform2f(program["stride"], 0, stride / size[1])
            halo = self._filter(halo, "halo", size)
        return halo

    def _lay_trail(self, picture: Target, opacity: float) -> None:
        if opacity > 0:
            last = self._target("last", self.size)
            if self._has_trail:
                picture.bind()
                bind_texture(Unit.PICTURE, last.colour)
                gl.glUniform1f(self._gpu.use("cover", "trail")["opacity"], opacity)
                gl.glEnable(gl.GL_BLEND)
                self._gpu.cover()
                gl.glDisable(gl.GL_BLEND)
            picture.copy_to(last)
        self._has_trail = opacity > 0

    def _load_grade(self) -> int:
        if (name := self._settings[COLOUR_GRADE]) == "off":
            return 0
        try:
            table = grade_table(name, self._settings.folder)
        except ConeyError as error:
            self._gpu.notice(f"{error}; leaving colours as they are")
            return 0
        texture = new_texture(Unit.GRADE, gl.GL_TEXTURE_3D)
        side = len(table)
        gl.glTexImage3D(
            gl.GL_TEXTURE_3D,
            0,
            gl.GL_RGBA8,
            side,
            side,
            side,
            0,
            gl.GL_RGB,
            gl.GL_FLOAT,
            np.ascontiguousarray(table, np.float32),
        )
        return texture
