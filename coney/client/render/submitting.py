"""A kernel that makes a pass's calls to the driver. From Python, each would cost more than the driver's own work."""

import numpy as np

from coney.client.render.culling import BANDS, Queue
from coney.jit.kernels import entry, kernel
from coney.jit.native import call_c
from coney.jit.records import F32, F64, I32, I64, Record, Rows

# OpenGL's numbers. Its module stays out of what a kernel is compiled from.
_TRIANGLES, _UNSIGNED_INT, _TEXTURE_2D_ARRAY = 0x0004, 0x1405, 0x8C1A
_BLEND, _CULL_FACE, _SAMPLE_ALPHA_TO_COVERAGE = 0x0BE2, 0x0B44, 0x809E
_POINTER = np.dtype(np.uintp).itemsize


class Driver(Record):
    """The addresses of its functions, each named as OpenGL names it."""

    use_program: I64
    bind_vertex_array: I64
    bind_texture: I64
    uniform1i: I64
    uniform2f: I64
    depth_range: I64
    depth_mask: I64
    enable: I64
    disable: I64
    multi_draw_elements_base_vertex: I64


class Step(Record):
    """All that the driver is told for a batch."""

    batch: I32
    program: I32
    vertices: I32
    textures: I32
    camera_at: I32  # the uniform's location
    camera: I32
    alphas_at: I32
    least_alpha: F32
    most_alpha: F32
    near: F64
    far: F64
    writes_depth: I32
    blends: I32
    covers: I32  # alpha becomes coverage
    culls: I32


@kernel
def _switch(driver: Driver, capability: int, on: int) -> None:
    call_c(driver.enable if on else driver.disable, (np.int32(capability),))


@kernel
def _change(driver: Driver, old: Step, new: Step, everything: bool) -> None:
    fresh = everything or old.program != new.program
    if fresh:
        call_c(driver.use_program, (new.program,))
    if fresh or old.camera != new.camera:
        call_c(driver.uniform1i, (new.camera_at, new.camera))
    if fresh or old.least_alpha != new.least_alpha or old.most_alpha != new.most_alpha:
        call_c(driver.uniform2f, (new.alphas_at, new.least_alpha, new.most_alpha))
    if everything or old.vertices != new.vertices:
        call_c(driver.bind_vertex_array, (new.vertices,))
    if everything or old.textures != new.textures:
        call_c(driver.bind_texture, (np.int32(_TEXTURE_2D_ARRAY), new.textures))
    if everything or old.near != new.near or old.far != new.far:
        call_c(driver.depth_range, (new.near, new.far))
    if everything or old.writes_depth != new.writes_depth:
        call_c(driver.depth_mask, (new.writes_depth,))
    if everything or old.blends != new.blends:
        _switch(driver, _BLEND, new.blends)
    if everything or old.culls != new.culls:
        _switch(driver, _CULL_FACE, new.culls)
    if everything or old.covers != new.covers:
        _switch(driver, _SAMPLE_ALPHA_TO_COVERAGE, new.covers)


@entry(nogil=True)  # a software driver takes its time, and a host's server must tick meanwhile
def submit(driver: Driver, steps: Rows[Step], queue: Queue, counts: int, offsets: int, bases: int) -> int:
    """Draw the batches that have anything queued, and give their number. The last three are the queue's addresses."""
    last = drawn = 0
    for number in range(len(steps)):
        step = steps[number]
        start = int(queue.starts[step.batch * BANDS])
        count = queue.starts[(step.batch + 1) * BANDS] - start
        if count:
            _change(driver, steps[last], step, drawn == 0)
            mode, kind, first = np.int32(_TRIANGLES), np.int32(_UNSIGNED_INT), offsets + _POINTER * start
            ranges = mode, counts + 4 * start, kind, first, np.int32(count), bases + 4 * start
            call_c(driver.multi_draw_elements_base_vertex, ranges)
            last, drawn = number, drawn + 1
    if drawn and steps[last].covers:
        _switch(driver, _SAMPLE_ALPHA_TO_COVERAGE, 0)
    return drawn
