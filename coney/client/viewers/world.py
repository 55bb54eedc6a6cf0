"""Flies through a level's scenery and objects. No script runs."""

import math

import numpy as np

from coney.assets.store import LEVEL, SCENERY, AssetStore
from coney.assets.types import Level
from coney.client.debug.free_camera import FreeCamera
from coney.client.input.events import Focus
from coney.client.render.renderer import Renderer
from coney.client.render.scene import View
from coney.client.render.still_life import arrange
from coney.client.viewers.loop import Moment, draw_status

_CONTROLS = "Move: fly    Look: turn    Block, lock on (Q, F): rise, sink    Sprint: hurry    "


class WorldViewer:
    focus = Focus.GAME

    def __init__(self, store: AssetStore, name: str) -> None:
        level = store.get(LEVEL, name)
        self._name, self._camera = name, FreeCamera(_first_view(level))
        self.stage, self._picture = arrange(store, store.get(SCENERY, name), placements=level.placements)

    def draw(self, renderer: Renderer, moment: Moment) -> bool:
        self._camera.turn(*moment.look)
        self._camera.fly(moment.pad, moment.elapsed)
        renderer.draw(self._picture, self._camera.view, moment.seconds)
        draw_status(renderer.canvas, "{} at {:.0f}, {:.0f}, {:.0f}".format(self._name, *self._camera.eye), _CONTROLS)
        return True


def _first_view(level: Level) -> View:
    """From where the player starts, or else from the heart of the level's ground."""
    start = next((marker for marker in level.markers if marker.name == "player"), None)
    vertices = level.collision.vertices if len(level.collision.vertices) else np.zeros((1, 3))
    x, y, z = start.position if start else np.median(vertices, axis=0).tolist()
    heading = start.heading if start else 0.0
    return View((x, y, z + 2.5), (x - math.sin(heading), y + math.cos(heading), z + 2.4))
