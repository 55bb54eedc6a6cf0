"""The HUD over real matches: what it prompts is what the buttons do."""

import math

import pytest

from coney.client.input.pad import Pad
from coney.client.ui.hud.prompts import moves_tip, mugging_angle
from coney.sim.anims import Anim
from coney.sim.inputs import Button
from tests.support.app import Thumbs, advance, client


@pytest.fixture
def thumbs():
    with client("--level", "fightyard", "--headless") as app:
        yield Thumbs(app)


def tip(app):
    app.game.look()
    return moves_tip(app.game, app.game.session.own)


def test_each_hold_prompts_its_own_moves(thumbs):
    assert tip(thumbs.app) == ""
    for button, prompt in (
        (Button.CIRCLE, "Throw"),
        (Button.R1, "Let go"),
        (Button.R1, "Throw"),
        (Button.CIRCLE, "Pound"),
    ):
        thumbs.tap(button)
        advance(thumbs.app, 50)
        assert prompt in tip(thumbs.app)


def test_following_the_dial_finishes_a_mugging(thumbs):
    app = thumbs.app
    for button in (Button.CIRCLE, Button.TRIANGLE):
        thumbs.tap(button)
        advance(app, 45)
    anims = set()
    for _ in range(250):
        shown = mugging_angle(app.game, app.game.session.own)
        thumbs.pad = Pad(left=(math.sin(shown), math.cos(shown)))
        app.frame()
        anims.add(int(app.game.session.own.anim))
    assert Anim.MUG_DONE in anims and Anim.MUG_FAILED not in anims


def test_a_weapon_is_offered_exactly_when_the_button_would_take_it(thumbs):
    app = thumbs.app
    own = app.game.session.own
    for metres, offered in ((1.4, False), (1.2, True)):
        place = (own.x - metres, own.y, own.z)
        app.game.session.host.call(lambda server, place=place: server.match.simulation.spawn_thing("bat", place))
        advance(app, 20)
        assert tip(app) == "{triangle} Pick up the bat" * offered
        thumbs.tap(Button.TRIANGLE)
        advance(app, 40)
        assert (app.game.session.own.held >= 0) == offered
    assert tip(app) == ""
