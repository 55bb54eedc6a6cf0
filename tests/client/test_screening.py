"""Cut scenes as clients see them, on the synthetic disc's `l99_c1`."""

import math

import numpy as np
import pytest

from coney.assets.reels import REEL
from coney.client.animator import Animator
from coney.client.game import Game
from coney.client.render.scene import Acting, View
from coney.client.screening import Screening
from coney.match import Match, MatchOptions
from coney.net.picture import Picture
from coney.sim.cards import Performance, Subtitle, Voice
from coney.sim.inputs import Button
from coney.sim.limits import MAX_HUMANS
from coney.sim.seen import Mark
from tests.support import network
from tests.support.app import Thumbs, advance, client

BOTTLE, CRATE = MAX_HUMANS, MAX_HUMANS + 1
FOLLOW = View((0, -5, 2), (0, 0, 1))


def intro(**fields):
    usual = {"position": (0, 0, 0), "rotation": (0, 0, 0, 1), "roles": (0, 1), "objects": (BOTTLE, CRATE)}
    return Performance("l99_c1", 100, **usual | fields, loops=False, cinematic=True)


def screened(store, card, tick):
    """The picture, the view and the animator's tracks."""
    screening, picture = Screening(store, acting := Acting()), Picture.new()
    picture.tick, picture.entities["seen"]["generation"][[0, 1, BOTTLE, CRATE]] = tick, 1
    screening.stage(picture, [card])
    (animator := Animator([], acting=acting)).follow(picture, 0)
    return picture.entities, screening.view(tick, FOLLOW), animator


def test_the_cast_play_their_clips_between_frames(disc_store):
    entities, view, animator = screened(disc_store, intro(), 122.5)
    assert (entities[0].x, entities[0].y) == pytest.approx((-3, 0.5), abs=0.01)
    assert (view.eye, view.fov) == (pytest.approx((-2, -4 + 2.5 * 22.5 / 44, 1.5)), 60)
    for role, clip in enumerate(disc_store.get(REEL, "l99_c1").clips):
        track = animator.tracks.entities[role]
        first = animator.clips.infos[track.main_clip].first_row
        assert track.frame == 22.5
        assert np.array_equal(animator.poses()[first : first + 91, 1:], clip.rotations[:, 1:])


def test_nothing_is_blended_across_a_cut(disc_store):
    entities, view, _ = screened(disc_store, intro(), 144.9)
    assert (entities[1].y, view.eye[1]) == (5, -1.5)
    entities, view, _ = screened(disc_store, intro(), 145)
    assert (entities[1].y, view.fov, math.degrees(view.roll)) == pytest.approx((3.4, 50, 8), abs=0.01)
    assert np.subtract(view.aim, view.eye) == pytest.approx((-0.5, 0, 0), abs=1e-3)


def test_objects_tumble_exactly_and_a_name_card_fills_the_view(disc_store):
    entities, _, animator = screened(disc_store, intro(), 115)
    assert (animator.tracks.entities[BOTTLE].pitch, entities[CRATE].z) == pytest.approx(
        (math.radians(60), -10), abs=1e-3
    )
    entities, view, _ = screened(disc_store, intro(), 180)
    ahead = view.eye[0] - 0.5 * 4 / 3 / math.tan(math.radians(25)), *view.eye[1:]
    assert (entities[CRATE].x, entities[CRATE].y, entities[CRATE].z) == pytest.approx(ahead, abs=1e-3)


def test_the_camera_glides_back(disc_store):
    last, half, back = (screened(disc_store, intro(until=190, blend_ticks=20), tick)[1] for tick in (190, 200, 210))
    assert last.eye == pytest.approx((-0.3, 2.7, 1.1), abs=1e-3)
    assert (half.eye, back) == (pytest.approx(np.add(last.eye, FOLLOW.eye) / 2), FOLLOW)


@pytest.mark.parametrize(
    "fields",
    [
        {"roles": (BOTTLE, -5, 0, 1 << 30), "objects": (0, 1 << 30, CRATE)},
        {"roles": (), "objects": (), "until": 120, "blend_ticks": -3},
        {"position": (1e300, 0, 0), "rotation": (0, 0, 0, 0)},
        {"rotation": (1e308, 1e308, 1e308, 1e308)},
    ],
)
def test_a_card_that_does_not_fit_the_scene_does_no_harm(disc_store, fields):
    entities, view, _ = screened(disc_store, intro(**fields), 180)
    assert np.isfinite([*view.eye, *view.aim, *entities["x"], *entities["heading"]]).all()


def test_everyone_sees_the_same_scene_however_late_they_join(disc_store):
    net = network.Network(Match(disc_store, MatchOptions("level99")))
    players = [net.join(own_store=disc_store, link=network.ORDINARY)]
    net.run(5.3)
    players.append(net.join("Late", own_store=disc_store, link=network.ORDINARY))
    net.run(7.2 - net.now)
    for player in players:
        game = Game(player.session, online=True)
        game.advance(net.now, None)
        game.look()
        card = game.card(Performance, 1)
        rival, late = (game.picture.entities[each] for each in (card.roles[1], players[1].session.own_id))
        assert game.view.eye == pytest.approx((0.2 - (game.tick - card.since - 45) / 90, 2.7, 1.1), abs=1e-3)
        assert (rival.y, rival.seen.marks, late.seen.marks & Mark.HIDDEN) == (pytest.approx(3.4), 0, Mark.HIDDEN)
        assert (game.card(Subtitle).text, game.card(Voice, -1).since) == ("I like the walk.", card.since)
    assert players[0].session.stats.corrections <= 1


def test_start_skips_a_scene_and_then_pauses_again(disc_folder):
    with client("play", "--disc", disc_folder, "--level", "level99", "--headless") as app:
        thumbs = Thumbs(app)
        advance(app, 160)
        thumbs.tap(Button.START)
        advance(app, 2)
        assert not app.menus.pages and not app.game.in_cinematic
        assert app.game.session.own.y == pytest.approx(2)
        thumbs.tap(Button.START)
        assert app.menus.pages
