"""Takes pictures offscreen, of a level or of figures in their clips, with no match running."""

from collections.abc import Sequence
from typing import Self

from PIL import Image

from coney.assets.store import SCENERY, AssetStore
from coney.assets.types import Placement, Scenery
from coney.client.render.renderer import KERNEL_GROUPS, Renderer
from coney.client.render.scene import View
from coney.client.render.still_life import Subject, arrange, checked_floor
from coney.client.settings import ASPECT, Settings
from coney.client.window import Window
from coney.jit.prepare import prepare


class Studio:
    def __init__(self, store: AssetStore, size: tuple[int, int] = (640, 448), preset: str = "faithful") -> None:
        self.settings = Settings()
        self.settings.apply_preset(preset)
        self.settings.override("Display/Size", "{}x{}".format(*size))
        self.settings.override(ASPECT.name, "auto")
        self._store = store
        self._window = Window(self.settings, hidden=True)
        self.renderer = Renderer(self._window, store, self.settings)
        prepare(KERNEL_GROUPS)

    def photograph(
        self,
        view: View,
        level: str | Scenery | None = None,
        subjects: Sequence[Subject] = (),
        placements: Sequence[Placement] = (),
        seconds: float = 0.0,
    ) -> Image.Image:
        """With no level, on a floor of 1 m squares."""
        scenery = self._store.get(SCENERY, level) if isinstance(level, str) else level or checked_floor()
        stage, self.picture = arrange(self._store, scenery, subjects, placements)
        self.renderer.load(stage)
        self.renderer.draw(self.picture, view, seconds)
        return self.renderer.screenshot()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        self._window.close()
