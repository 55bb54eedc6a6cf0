"""A disc's front end, played by pad."""

import pytest

from coney.sim.inputs import Button
from tests.support.app import Thumbs, advance, client, play
from tests.support.ps2.front_end import front_end_disc


@pytest.fixture(scope="module")
def arguments(tmp_path_factory):
    return "play", "--disc", front_end_disc(tmp_path_factory.mktemp("front")), "--level", "level100", "--headless"


@pytest.fixture
def thumbs(arguments):
    with client(*arguments) as app:
        advance(app, 3)
        yield Thumbs(app)


def playing(app):
    advance(app, 5)
    return app.game.session.level_name, app.game.session.mode, app.menus.pages


def test_the_main_menu_stays_until_the_story_is_chosen(thumbs):
    tick = thumbs.app.game.tick
    for button in (Button.CIRCLE, Button.DOWN, Button.UP):
        thumbs.tap(button)
    assert thumbs.app.game.tick == tick + 6, "the level goes on behind it"
    thumbs.choose("Story")
    assert playing(thumbs.app) == ("level99", "story", [])


def test_a_rumble_is_cancelled_and_then_set_up(thumbs):
    app = thumbs.app
    thumbs.choose("Rumble")
    advance(app, 20)
    thumbs.tap(Button.CIRCLE)
    advance(app, 3)
    assert app.game.session.host.call(lambda server: server.match.stage.lua.globals.pairs["Cancels"]) == 1
    thumbs.choose("Rumble")
    advance(app, 20)
    thumbs.set("Mode", "Rumble: brawl")
    thumbs.set("Your gang", "Rooks")
    thumbs.choose("Start")
    assert playing(app) == ("level102", "rumble-brawl", [])
    assert app.game.session.own.character == 94


def test_a_bot_is_not_kept_waiting(arguments, tmp_path):
    assert play(tmp_path, *arguments, "--bot", "--frames", 100)["humans"] == 3
