import pytest

from coney.assets.types import Scenery
from tests.support.pictures import AHEAD, DARK, configure, open_studio, pixels


@pytest.fixture(scope="module")
def open_once():
    with open_studio() as studio:
        yield studio


@pytest.fixture
def studio(open_once):
    configure(open_once)
    return open_once


@pytest.fixture
def shoot(studio):
    """The pixels of a scene that has no ambient light unless it is given some. Capitalised keywords are settings."""

    def take(*solid, view=AHEAD, subjects=(), seconds=0.0, **given):
        configure(studio, **{name: value for name, value in given.items() if name[0].isupper()})
        layers = {"atmosphere": DARK} | {name: value for name, value in given.items() if name[0].islower()}
        return pixels(studio.photograph(view, Scenery(solid, **layers), subjects, seconds=seconds))

    return take
