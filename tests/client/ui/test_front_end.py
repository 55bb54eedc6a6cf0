"""The front end and the pause menu, worked by a pad alone over real matches."""

import pytest

from coney.client.input.pad import Pad
from coney.client.preferences import PROFILE
from coney.client.profiles import Profiles
from coney.client.ui import front_end
from coney.net.discovery import LanGame
from coney.sim.cards import Checkpoint, Result
from coney.sim.inputs import Button
from tests.support.app import Thumbs, advance, client


@pytest.fixture
def thumbs():
    with client("--headless") as app:
        yield Thumbs(app)


def own_gang(app):
    look = app.game.picture.entities[app.game.session.own_id].seen.look
    return next(gang.name for gang in app.store.tables().gangs if look in gang.members)


def post(app, card):
    app.game.session.host.call(lambda server: server.match.board.post(card))
    advance(app, 2)


def test_a_rumble_is_set_up_paused_restarted_and_left(thumbs):
    app, gang = thumbs.app, thumbs.app.store.tables().gangs[3].name
    thumbs.choose("Rumble")
    thumbs.set("Mode", "Brawl")
    thumbs.set("Arena", "Rooftops")
    thumbs.set("Your gang", gang)
    thumbs.set("Difficulty", "Hard")
    thumbs.choose("Start")
    advance(app, 30)
    session = app.game.session
    assert (session.mode, session.level_name, own_gang(app), app.menus.pages) == ("brawl", "rooftops", gang, [])
    assert session.host.call(lambda server: server.match.simulation.minds.state.rest_factor) < 1

    thumbs.tap(Button.START)
    paused_at = session.host.stats()["ticks"]
    advance(app, 10)
    assert session.host.stats()["ticks"] == paused_at
    thumbs.choose("Restart")
    assert app.game.level_serial == 2 and app.game.tick < 5 and own_gang(app) == gang
    thumbs.tap(Button.START)
    thumbs.choose("Leave", "To the title")
    assert app.on_title and app.menus.pages[-1].logo


def test_the_press_that_closes_a_menu_is_not_a_blow():
    with client("--level", "fightyard", "--headless") as app:
        thumbs = Thumbs(app)
        thumbs.tap(Button.START)
        thumbs.pad = Pad(Button.CROSS)
        advance(app, 30)
        assert not app.menus.pages and app.game.session.host.stats()["hits"] == 0


def test_progress_is_kept_and_offered(thumbs):
    app = thumbs.app
    thumbs.choose("Mission", "From the start")
    post(app, Checkpoint(3))
    post(app, Result("You", "", int(app.game.tick), human=app.game.session.own_id))
    profile = app.profiles.load(app.settings[PROFILE])
    assert (profile.checkpoint, profile.records["mission"].played, profile.records["mission"].won) == (3, 1, 1)
    thumbs.tap(Button.START)
    thumbs.choose("Leave", "To the title", "Mission", "Checkpoint 3")
    assert app.game.session.host.call(lambda server: server.match.session.checkpoint) == 3


@pytest.mark.parametrize(("start", "number"), [(("Quick fight",), 3), (("Mission", "From the start"), 2**30)])
def test_only_the_missions_own_checkpoints_are_kept(thumbs, start, number):
    thumbs.choose(*start)
    post(thumbs.app, Checkpoint(number))
    assert thumbs.app.profiles.load(thumbs.app.settings[PROFILE]).checkpoint <= 1


def test_the_mission_can_be_played_with_a_damaged_profile_which_is_left_alone(thumbs, tmp_path):
    app = thumbs.app
    app.profiles = Profiles(tmp_path)
    app.profiles.update(app.settings[PROFILE], lambda _profile: None)
    (path,) = tmp_path.glob("*.json")
    path.write_text("{oops")
    thumbs.choose("Mission")
    assert "damaged" in thumbs.point_at("Your progress cannot be read").help
    thumbs.choose("From the start")
    post(app, Checkpoint(2))
    assert (app.game.session.mode, path.read_text()) == ("mission", "{oops")


def test_games_on_the_network_are_listed_and_a_mistake_leaves_the_menu_open(thumbs, monkeypatch, capsys):
    class Browser:
        def close(self):
            pass

        def poll(self, _now):
            return [LanGame("Zoë's game", "127.0.0.1", 1, False, 3, 16, "boardwalk", "brawl")]

    monkeypatch.setattr(front_end, "Browser", Browser)
    thumbs.choose("Join")
    assert thumbs.point_at("Zoë's game").text() == "3 / 16"
    thumbs.choose("Join")
    assert thumbs.app.menus.pages[-1].title == "Join" and "address" in capsys.readouterr().err.lower()


def test_a_discs_arena_and_story_are_offered_and_play(disc_folder):
    with client("--headless", "--disc", disc_folder) as app:
        thumbs = Thumbs(app)
        thumbs.choose("Rumble")
        thumbs.set("Mode", "Rumble: brawl")
        thumbs.choose("Start")
        advance(app, 5)
        assert (app.game.session.level_name, app.menus.pages) == ("level102", [])
        assert app.game.session.own is not None
        thumbs.tap(Button.START)
        thumbs.choose("Leave", "To the title", "Mission", "The story")
        assert (app.game.session.mode, app.game.session.level_name) == ("story", "level99")
