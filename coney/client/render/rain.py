"""The original's rain: pictures that are tiled over the view, and scroll."""

from typing import NamedTuple

from coney.assets.timing import TICK_HZ
from coney.assets.types import Texture
from coney.client.render.canvas import Canvas
from coney.sim.cards import Drops


class RainSheet(NamedTuple):
    drops: Drops
    texture: Texture

    def draw(self, canvas: Canvas, seconds: float) -> None:
        left, top = (-min(max(step, -1), 1) * TICK_HZ * seconds % 1 for step in self.drops.scroll)
        across, down = (min(max(count, 1), 255) for count in self.drops.repeats)
        red, green, blue, alpha = (min(max(channel, 0), 1) for channel in self.drops.colour)
        uv = left, top, left + across, top + down
        canvas.sprite(self.texture, 0, 0, canvas.width, canvas.height, (red, green, blue, alpha), uv)
