"""The order of a frame. A batch is all that one draw call can cover, however many meshes and humans that is."""

import ctypes
from dataclasses import dataclass
from enum import IntEnum, auto

import numpy as np

from coney.assets.types import Material, Mesh
from coney.client.render.aiming import Camera
from coney.client.render.culling import BANDS, NO_BATCH, Item, Queue, sort_queue
from coney.client.render.gpu import Gpu, gl, new_name, switch
from coney.client.render.textures import Opacity, Resolved, TextureArray, Textures

SKYLINE_DEPTH = 0.9  # the level's depths lie below this, and the backdrop's above
_POINTER = ctypes.sizeof(ctypes.c_void_p)


class Pass(IntEnum):
    """In the order drawn. Opaque scenery goes before the backdrop, which then costs only the pixels that are left."""

    OPAQUE = 0
    SKY = auto()
    CLOUDS = auto()
    SKYLINE = auto()
    FAINT_SKYLINE = auto()
    SOLID = auto()
    SOLID_SECOND_LAYER = auto()
    GLOWS = auto()
    ACTORS = auto()
    ACTORS_SECOND_LAYER = auto()
    DETAIL = auto()
    DETAIL_SECOND_LAYER = auto()
    FAINT_SCENERY = auto()
    FAINT_ACTORS = auto()


_VISIBLE, _SOLID, _FAINT = (1 / 512, 2.0), (0.5, 2.0), (1 / 512, 0.5)
_DEPTH_RANGES = {Camera.MAIN: (0, SKYLINE_DEPTH), Camera.SKYLINE: (SKYLINE_DEPTH, 1)}


@dataclass(frozen=True)
class _Rule:
    alphas: tuple[float, float] | None  # the pixels that it keeps; with none it neither tests nor blends
    writes_depth: bool = True
    camera: Camera = Camera.MAIN
    actors: bool = False


# A pixel with alpha under a half is still blended, but writes no depth: hence the two passes over such geometry.
_RULES = {
    Pass.OPAQUE: _Rule(None),
    Pass.SKY: _Rule(_VISIBLE, False, Camera.SKY),
    Pass.CLOUDS: _Rule(_VISIBLE, False, Camera.CLOUDS),
    Pass.SKYLINE: _Rule(_SOLID, True, Camera.SKYLINE),
    Pass.FAINT_SKYLINE: _Rule(_FAINT, False, Camera.SKYLINE),
    Pass.SOLID: _Rule(_SOLID),
    Pass.SOLID_SECOND_LAYER: _Rule(_VISIBLE),
    Pass.GLOWS: _Rule(_SOLID),
    Pass.ACTORS: _Rule(_SOLID, actors=True),
    Pass.ACTORS_SECOND_LAYER: _Rule(_VISIBLE, False, actors=True),
    Pass.DETAIL: _Rule(_SOLID),
    Pass.DETAIL_SECOND_LAYER: _Rule(_VISIBLE),
    Pass.FAINT_SCENERY: _Rule(_FAINT, False),
    Pass.FAINT_ACTORS: _Rule(_FAINT, False, actors=True),
}
_FAINT_PASSES = {
    Pass.SKYLINE: Pass.FAINT_SKYLINE,
    Pass.SOLID: Pass.FAINT_SCENERY,
    Pass.GLOWS: Pass.FAINT_SCENERY,
    Pass.DETAIL: Pass.FAINT_SCENERY,
    Pass.ACTORS: Pass.FAINT_ACTORS,
}


@dataclass(frozen=True)
class Batch:
    order: Pass
    textures: TextureArray
    two_sided: bool
    glows: bool
    cut_out: bool


def opacity_of(mesh: Mesh, texture: Resolved) -> Opacity:
    tinted = mesh.material.colour[3] < 1 or mesh.colours[:, 3].min() < 255
    return Opacity.TRANSLUCENT if tinted else texture.opacity


class Batches:
    def __init__(self, gpu: Gpu, textures: Textures) -> None:
        self.scenery_vertices, self.actor_vertices = new_name(gl.glGenVertexArrays), new_name(gl.glGenVertexArrays)
        self._gpu, self._textures = gpu, textures
        self._numbers: dict[Batch, int] = {}
        self._ordered: list[tuple[Batch, int]] = []
        self._filled: list[tuple[Batch, int, int]] = []
        self.reserve(0)

    def forget(self) -> None:
        self._numbers.clear()
        self._ordered.clear()

    def reserve(self, items: int) -> None:
        counts, offsets, bases = (np.zeros(items, kind) for kind in (np.int32, np.uintp, np.int32))
        starts = np.zeros(len(self._numbers) * BANDS + 1, np.int32)
        self.queue = Queue(Item.rows(items), np.zeros(1, np.int32), starts, counts, offsets, bases)  # type: ignore[arg-type]
        self._addresses = counts.ctypes.data, offsets.ctypes.data, bases.ctypes.data

    def assign(self, order: Pass, texture: Resolved, material: Material, opacity: Opacity) -> tuple[int, int]:
        """The batches for the solid and the faint pixels of a mesh."""
        backdrop = _RULES[order].camera != Camera.MAIN
        two_sided = material.two_sided or backdrop or order == Pass.GLOWS
        glows = (material.glow or order == Pass.GLOWS) and not backdrop
        cut_out = opacity == Opacity.CUT_OUT and order in _FAINT_PASSES
        faint = _FAINT_PASSES.get(order)
        if opacity == Opacity.OPAQUE and order != Pass.ACTORS:  # any actor may be fading
            order, faint = (Pass.OPAQUE if faint == Pass.FAINT_SCENERY else order), None
        return (
            self._number(Batch(order, texture.array, two_sided, glows, cut_out)),
            NO_BATCH if faint is None else self._number(Batch(faint, texture.array, two_sided, glows, cut_out)),
        )

    def _number(self, batch: Batch) -> int:
        if batch not in self._numbers:
            self._numbers[batch] = len(self._numbers)
            self._ordered = sorted(self._numbers.items(), key=lambda pair: (pair[0].order, pair[0].two_sided))
            self.queue = self.queue._replace(starts=np.zeros(len(self._numbers) * BANDS + 1, np.int32))
        return self._numbers[batch]

    def sort(self) -> None:
        sort_queue(self.queue)
        starts = self.queue.starts[::BANDS].tolist()
        self._filled = [
            (batch, starts[number], count)
            for batch, number in self._ordered
            if (count := starts[number + 1] - starts[number])
        ]

    def draw_scene(self, shadows: bool, to_coverage: bool) -> None:
        self._forget_state()
        order, covering = None, False
        for batch, start, count in self._filled:
            covers = to_coverage and batch.cut_out
            if batch.order is not order or covers != covering:
                order, rule = batch.order, _RULES[batch.order]
                receives = shadows and rule.camera == Camera.MAIN and not rule.actors
                self._begin(rule, _VISIBLE if covers else rule.alphas, *["SHADOWED"] * receives)
                if covers != covering:
                    switch(gl.GL_SAMPLE_ALPHA_TO_COVERAGE, covering := covers)
                switch(gl.GL_BLEND, rule.alphas is not None and not covers)
                gl.glDepthMask(rule.writes_depth)
            if rule.writes_depth or not covers:
                self._draw(batch, start, count)
        gl.glDisable(gl.GL_SAMPLE_ALPHA_TO_COVERAGE)

    def draw_shadow_casters(self) -> None:
        self._forget_state()
        self._begin(_Rule(_SOLID, camera=Camera.SUN, actors=True), _SOLID)
        gl.glDepthRange(0, 1)
        for batch, start, count in self._filled:
            if batch.order == Pass.ACTORS and not batch.glows:
                self._draw(batch, start, count)

    def draw_glows(self) -> None:
        """Lamps and signs alone, over the scene's depths."""
        self._forget_state()
        gl.glDepthMask(False)
        gl.glEnable(gl.GL_BLEND)
        order = None
        for batch, start, count in self._filled:
            if batch.glows and (rule := _RULES[batch.order]).writes_depth:
                if order != batch.order:
                    order = batch.order
                    self._begin(rule, _VISIBLE, "GLOW_ONLY")
                self._draw(batch, start, count)

    def _forget_state(self) -> None:
        """Others have drawn since."""
        self._bound: TextureArray | None = None
        self._two_sided: bool | None = None
        self._shaders: tuple[str, ...] = ()

    def _begin(self, rule: _Rule, alphas: tuple[float, float] | None, *defines: str) -> None:
        shaders = ("actor" if rule.actors else "scenery", "surface", *["TESTED"] * bool(alphas), *defines)
        if self._shaders != shaders:
            self._shaders, self._program = shaders, self._gpu.use(*shaders)
            self._camera: Camera | None = None
            gl.glBindVertexArray(self.actor_vertices if rule.actors else self.scenery_vertices)
        if self._camera is not rule.camera:
            self._camera = rule.camera
            gl.glUniform1i(self._program["camera"], rule.camera)
            gl.glDepthRange(*_DEPTH_RANGES.get(rule.camera, (1, 1)))
        if alphas:
            gl.glUniform2f(self._program["alphas"], *alphas)

    def _draw(self, batch: Batch, start: int, count: int) -> None:
        if self._bound is not batch.textures:
            self._bound = batch.textures
            self._textures.bind(batch.textures)
        if self._two_sided is not batch.two_sided:
            self._two_sided = batch.two_sided
            switch(gl.GL_CULL_FACE, not batch.two_sided)
        counts, offsets, bases = self._addresses
        places = counts + 4 * start, gl.GL_UNSIGNED_INT, offsets + _POINTER * start, count, bases + 4 * start
        self._gpu.multi_draw(gl.GL_TRIANGLES, *places)
        self._gpu.draw_calls += 1
