"""Times a client's frames in a fight on a dedicated server: `python -m benchmarks.frames [--own-cpu] [OPTION...]`.

The options are `coney`'s. `--own-cpu` has Mesa drop every draw, which leaves the client's own work, and compares that
with a bare loop of raw calls. Otherwise a frame lasts until the driver has finished it.
"""

import argparse
import ctypes
import gc
import os
import sys
import time

import numpy as np

from coney.client.app import App
from coney.client.debug.free_camera import FreeCamera
from coney.client.pace import Pace
from coney.client.render.gpu import Gpu, driver_text, gl, new_name
from coney.client.render.scene import View
from tests.support.app import address_of, client, started

_BARE_CALLS, _MOST_TIMES_BARE = 150, 10
_FPS = 60
_SETTLING_SECONDS, _SECONDS = 6, 10


class BareLoop:
    """Binds a texture and draws a triangle, through PyOpenGL's unchecked calls."""

    def __init__(self) -> None:
        self._gpu, self._textures = Gpu(), [new_name(gl.glGenTextures) for _ in range(2)] * (_BARE_CALLS // 2)

    def run(self) -> float:
        from OpenGL.raw.GL.VERSION.GL_1_1 import glBindTexture, glDrawArrays

        self._gpu.use("cover", "trail")
        gl.glViewport(0, 0, 1, 1)
        self._gpu.cover()
        gl.glActiveTexture(gl.GL_TEXTURE5)
        kind, triangles, began = ctypes.c_uint(gl.GL_TEXTURE_2D), gl.GL_TRIANGLES, time.thread_time()
        for texture in self._textures:
            glBindTexture(kind, texture)
            glDrawArrays(triangles, 0, 3)
        return time.thread_time() - began


def overlook(app: App) -> None:
    """Puts the camera where it sees the whole fight."""
    humans = app.game.picture.entities[: app.game.session.history.frames[0].human_end]
    x, y, z = (float(np.median(humans[axis])) for axis in "xyz")
    app.debugger.controls.free_camera = FreeCamera(View((x, y - 20, z + 16), (x, y, z), fov=90))


def measure(fighters: int, own_cpu: bool, options: list[str]) -> bool:
    with (
        started("serve", "--host", "127.0.0.1:0", "--ai", fighters - 1) as server,
        client("--join", address_of(server), "--vsync", "off", *options) as app,
    ):
        assert app.display
        renderer, bare, pace, rows = app.display.renderer, BareLoop(), Pace(False), []
        clock = time.thread_time if own_cpu else time.perf_counter
        pauses: list[float] = []
        gc.callbacks.append(watch := lambda _phase, _details: pauses.append(time.thread_time()))
        while app.seconds < _SETTLING_SECONDS + _SECONDS:
            if app.seconds < _SETTLING_SECONDS:
                overlook(app)
                pauses.clear()
            began = clock()
            app.frame()
            if not own_cpu:
                gl.glFinish()
            took = clock() - began
            if app.seconds >= _SETTLING_SECONDS:
                rows.append((1000 * took, 1000 * bare.run() * own_cpu, renderer.draw_calls, renderer.humans_drawn))
            pace.wait(_FPS)
        gc.callbacks.remove(watch)
        driver = driver_text(gl.glGetString, gl.GL_RENDERER)
    frame, bare_ms, calls, drawn = np.median(rows, axis=0)
    worst, pause = np.percentile(np.array(rows)[:, 0], 99), 1000 * max(np.diff(pauses)[::2], default=0)
    print(f"{fighters} fighters, {drawn:.0f} on screen, {calls:.0f} draw calls, on {driver}")
    print(f"  a frame: {frame:.2f} ms, 99th percentile {worst:.2f} ms; longest garbage collection {pause:.2f} ms")
    if own_cpu:
        print(f"  {_BARE_CALLS} bare calls: {bare_ms:.2f} ms; {frame / bare_ms:.1f} times (target {_MOST_TIMES_BARE})")
    return not own_cpu or frame <= _MOST_TIMES_BARE * bare_ms


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--own-cpu", action="store_true")
    parser.add_argument("--fighters", type=int, nargs="+", default=[64, 128])
    arguments, options = parser.parse_known_args()
    os.environ |= {"SDL_VIDEODRIVER": "offscreen", "SDL_AUDIODRIVER": "dummy"}
    if arguments.own_cpu:
        # With its own thread, Mesa 22's no-op driver sometimes crashes in glBufferSubData.
        os.environ |= {"LIBGL_ALWAYS_SOFTWARE": "1", "GALLIUM_NOOP": "1", "GALLIUM_THREAD": "0"}
    held = [measure(count, arguments.own_cpu, options) for count in arguments.fighters]
    sys.exit(not all(held))


if __name__ == "__main__":
    main()
