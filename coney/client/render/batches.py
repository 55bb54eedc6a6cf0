"""The order of a frame. A batch is all that one draw call can cover, however many meshes and humans that is."""

import functools
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import IntEnum, auto
from typing import NamedTuple

import numpy as np

from coney.assets.types import Material, Mesh
from coney.client.render.aiming import Camera
from coney.client.render.culling import BANDS, NO_BATCH, Item, Queue, sort_queue
from coney.client.render.gpu import Gpu, gl, new_name
from coney.client.render.submitting import Step, submit
from coney.client.render.textures import Opacity, Resolved, TextureArray, Textures
from coney.jit.records import Rows

_MOST_PLANS = 8
SKYLINE_DEPTH = 0.9  # the level's depths lie below this, and the backdrop's above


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
_DEPTH_RANGES = {Camera.MAIN: (0, SKYLINE_DEPTH), Camera.SKYLINE: (SKYLINE_DEPTH, 1), Camera.SUN: (0, 1)}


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


class _State(NamedTuple):
    rule: _Rule
    defines: tuple[str, ...] = ()
    covers: bool = False  # alpha becomes coverage


def _in_scene(batch: Batch, shadows: bool, to_coverage: bool) -> _State | None:
    rule = _RULES[batch.order]
    defines = ("SHADOWED",) * (shadows and rule.camera == Camera.MAIN and not rule.actors)
    if to_coverage and batch.cut_out:
        return _State(replace(rule, alphas=_VISIBLE), defines, covers=True) if rule.writes_depth else None
    return _State(rule, defines)


def _in_shadow_map(batch: Batch) -> _State | None:
    casts = batch.order == Pass.ACTORS and not batch.glows
    return _State(replace(_RULES[batch.order], camera=Camera.SUN)) if casts else None


def _in_glows(batch: Batch) -> _State | None:
    if batch.glows and (rule := _RULES[batch.order]).writes_depth:
        return _State(replace(rule, alphas=_VISIBLE, writes_depth=False), ("GLOW_ONLY",))
    return None


def opacity_of(mesh: Mesh, texture: Resolved) -> Opacity:
    tinted = mesh.material.colour[3] < 1 or mesh.colours[:, 3].min() < 255
    return Opacity.TRANSLUCENT if tinted else texture.opacity


class Batches:
    def __init__(self, gpu: Gpu, textures: Textures) -> None:
        self.scenery_vertices, self.actor_vertices = new_name(gl.glGenVertexArrays), new_name(gl.glGenVertexArrays)
        self._gpu, self._textures = gpu, textures
        self._numbers: dict[Batch, int] = {}
        self._planned = functools.lru_cache(_MOST_PLANS)(self._plan)
        self.reserve(0)

    def forget(self) -> None:
        self._numbers.clear()
        self._planned.cache_clear()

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
            self._planned.cache_clear()
            self.queue = self.queue._replace(starts=np.zeros(len(self._numbers) * BANDS + 1, np.int32))
        return self._numbers[batch]

    def sort(self) -> None:
        sort_queue(self.queue)

    def draw_scene(self, shadows: bool, to_coverage: bool) -> None:
        self._draw(_in_scene, shadows, to_coverage)

    def draw_shadow_casters(self) -> None:
        self._draw(_in_shadow_map)

    def draw_glows(self) -> None:
        """Lamps and signs alone, over the scene's depths."""
        self._draw(_in_glows)

    def _draw(self, state_of: Callable[..., _State | None], *options: bool) -> None:
        steps = self._planned(self._textures.ready(), state_of, *options)
        self._gpu.draw_calls += submit(self._gpu.driver, steps, self.queue, *self._addresses)

    def _plan(self, _texture_revision: int, state_of: Callable[..., _State | None], *options: bool) -> Rows[Step]:
        ordered = sorted(self._numbers.items(), key=lambda pair: (pair[0].order, pair[0].two_sided))
        drawn = [(number, batch, state) for batch, number in ordered if (state := state_of(batch, *options))]
        steps = Step.rows(len(drawn))
        for step, (number, batch, (rule, defines, covers)) in zip(steps, drawn, strict=True):
            program = self._gpu.use(
                "actor" if rule.actors else "scenery", "surface", *["TESTED"] * bool(rule.alphas), *defines
            )
            step.batch, step.program, step.textures = number, program.name, batch.textures.name
            step.vertices = self.actor_vertices if rule.actors else self.scenery_vertices
            step.camera_at, step.camera, step.alphas_at = program["camera"], rule.camera, program["alphas"]
            step.least_alpha, step.most_alpha = rule.alphas or (0, 0)
            step.near, step.far = _DEPTH_RANGES.get(rule.camera, (1, 1))
            step.writes_depth, step.blends = rule.writes_depth, bool(rule.alphas) and not covers
            step.covers, step.culls = covers, not batch.two_sided
        return steps
