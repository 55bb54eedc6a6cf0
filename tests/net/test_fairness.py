import numpy as np
import pytest

from coney.sim.inputs import Button
from tests.support.fairness import Pursuit
from tests.support.network import ORDINARY


@pytest.mark.parametrize("button", [Button.SQUARE, Button.CIRCLE], ids=["strike", "grab"])
def test_at_100_ms_what_connects_on_screen_lands(button):
    tally = Pursuit(ORDINARY, button).play(30)
    assert len(tally.on_screen) >= 15
    assert tally.landed >= 0.95
    assert len(tally.on_server - tally.on_screen) <= 1
    assert np.mean(np.array(tally.corrections_m) < 0.05) >= 0.95


def test_it_is_the_rewind_that_lands_them():
    assert Pursuit(ORDINARY, compensated=False).play(15).landed < 0.8
