import pytest

from coney.assets.builtin.sources import builtin_sources
from coney.assets.store import FIGURE, AssetStore
from coney.client.render.scene import View
from coney.client.render.still_life import Subject


@pytest.mark.parametrize("preset", ["faithful", "enhanced"])
def test_twice_the_fighters_take_no_more_draw_calls(studio, preset):
    studio.settings.apply_preset(preset)
    figures, calls = AssetStore(builtin_sources()).ids(FIGURE), []
    for count in (64, 128):
        crowd = [
            Subject(figures[n % len(figures)], "builtin", position=(n % 8 - 3.5, 8 + n // 8, 0), health=100 - n % 64)
            for n in range(count)
        ]
        studio.photograph(View((0, 0, 3), (0, 14, 1)), "boardwalk", crowd)
        studio.renderer.present()
        calls.append(studio.renderer.draw_calls)
    assert calls[0] == calls[1] <= 150
