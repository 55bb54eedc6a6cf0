"""The HUD over real matches: what it prompts is what the buttons do, and each part shows in its place."""

import contextlib
import math

import numpy as np
import pytest

from coney.client.input.pad import Pad
from coney.client.preferences import NET_GRAPH
from coney.client.ui.hud.prompts import mugging_angle, tip_for
from coney.scripting import console
from coney.scripting.lua.state import read_script
from coney.sim import cards
from coney.sim.anims import Anim
from coney.sim.inputs import Button
from tests.support.app import Thumbs, advance, client
from tests.support.pictures import needing_opengl


@pytest.fixture
def thumbs():
    with client("--level", "fightyard", "--headless") as app:
        yield Thumbs(app)


def tip(app):
    app.game.look()
    return tip_for(app.game, app.game.session.own, with_moves=True)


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


def test_a_doors_prompt_gives_way_to_a_holds(thumbs):
    board = thumbs.app.game.session.host.call(lambda server: server.match.board)
    board.post(cards.Prompt("Open", (0, 0, 0), 99))
    advance(thumbs.app, 2)
    assert tip(thumbs.app) == "Open"
    thumbs.tap(Button.CIRCLE)
    advance(thumbs.app, 50)
    assert "Throw" in tip(thumbs.app)


def test_a_door_is_offered_only_when_the_button_would_work_it(thumbs):
    app, own = thumbs.app, thumbs.app.game.session.own
    script = f"SpawnDoor('door', {{{own.x - 0.2}, {own.y - 0.8}, 0}}) ObjSpawn('bat', {{{own.x}, {own.y}, 0}})"
    app.debugger.controls.server.do(lambda stage: stage.lua.run(console.compile_entry(script)))
    for offered in ("Pick up the bat", "Open", "Close"):
        advance(app, 40)
        assert tip(app) == "{triangle} " + offered
        thumbs.tap(Button.TRIANGLE)


def test_a_discs_phrases_replace_the_prompts(thumbs):
    board = thumbs.app.game.session.host.call(lambda server: server.match.board)
    for saying in cards.Saying:
        board.post(cards.Phrase(saying.name), saying)
    for button, prompt in ((Button.CIRCLE, "Throw    MUG"), (Button.TRIANGLE, "STEER_MUGGING")):
        thumbs.tap(button)
        advance(thumbs.app, 60)
        assert tip(thumbs.app).endswith(prompt)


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


@pytest.fixture(scope="module")
def seen(tmp_path_factory):
    shot = tmp_path_factory.mktemp("hud") / "unused.png"
    looks = ("--size", "320x240", "--set", "Hud/ControlsCard=off", "--screenshot", shot, "--frames", 10**6)
    with contextlib.ExitStack() as stack:
        yield needing_opengl(lambda: stack.enter_context(client("--level", "fightyard", "--headless", *looks)))


def hud_pixels(app):
    """The HUD alone, over black."""
    app.game.look()
    app.display.renderer.clear((0, 0, 0))
    app.display.hud.draw(app.game, app.game.seconds, typing=False)
    return np.asarray(app.display.renderer.screenshot().convert("L"), int)


def place_of_change(before, after):
    """Which ninth of the screen has the middle of it."""
    rows, columns = np.nonzero(abs(after - before) > 40)
    assert len(rows) > 20
    return ("top", "middle", "bottom")[int(rows.mean()) // 80], ("left", "centre", "right")[int(columns.mean()) // 107]


@pytest.mark.parametrize(
    ("card", "place"),
    [
        (cards.Objective("Get home", False, -300), ("top", "left")),
        (cards.Stopwatch("Time", 90_000, 0, 0), ("top", "centre")),
        (cards.Tally("Walls", 3, 5, (1, 0, 0)), ("top", "right")),
        (cards.Announcement("Here they come", 10**6), ("top", "centre")),
        (cards.Hint("Press {square}"), ("bottom", "left")),
        (cards.Prompt("{triangle} Open", (0, 0, 0), 99), ("bottom", "centre")),
    ],
    ids=lambda value: type(value).__name__,
)
def test_a_scripts_card_shows_in_its_place(seen, card, place):
    board, before = seen.game.session.host.call(lambda server: server.match.board), hud_pixels(seen)
    board.post(card)
    advance(seen, 2)
    assert place_of_change(before, hud_pixels(seen)) == place
    board.remove(type(card))
    advance(seen, 2)
    assert abs(hud_pixels(seen) - before).max() <= 40


def test_a_panel_that_is_not_forced_fades_until_something_changes(seen):
    def brightness_after(frames, script=""):
        run_script(seen, script)
        advance(seen, frames)
        return hud_pixels(seen)[:40, :100].sum()

    whole = brightness_after(1)
    assert brightness_after(2, "ForceShowPlayerHud(1, nil)") == brightness_after(100) == whole, "another player's"
    assert brightness_after(2, "ForceShowPlayerHud(0, nil)") == whole
    assert 0.3 * whole < brightness_after(75) < 0.7 * whole
    assert brightness_after(20) == 0
    assert brightness_after(2, "HuSetHealthPercent(HuGetPlayer(1), 99)") > 0.9 * whole
    assert brightness_after(100, "ForceShowPlayerHud(0, true)") > 0.9 * whole


def run_script(app, script):
    app.debugger.controls.server.do(lambda stage: stage.lua.enter(stage.lua.closure(read_script(script.encode(), ""))))


def test_a_script_hides_the_wheel_of_orders(seen):
    shown = []
    for script in ("HUDShowWarCommand(false, 1)", "HUDShowWarCommand(false)", "HUDShowWarCommand()"):
        run_script(seen, script)
        advance(seen, 3)
        without, seen.game.pad, seen.game.session.own.gang = hud_pixels(seen), Pad(Button.R2), 0
        shown.append(not np.array_equal(hud_pixels(seen), without))
    assert shown == [True, False, True]


@pytest.mark.parametrize(
    ("saying", "card"),
    [
        (cards.Saying.NEW_BONUS, lambda tick: cards.Objective("Find it", False, tick - 20)),
        (cards.Saying.FIGHT, lambda tick: cards.Intro("", "", "", tick - 8)),
        (cards.Saying.REPLAY, lambda tick: cards.Result("Reds", "", tick - 200)),
        (cards.Saying.NO_WINNER, lambda tick: cards.Result("", "", tick - 200)),
    ],
)
def test_a_phrase_shows_where_it_belongs(seen, saying, card):
    board = seen.game.session.host.call(lambda server: server.match.board)
    slot, pictures = int(saying == cards.Saying.NEW_BONUS), []
    for text in ("", "MMMMMMMMMMMM"):
        board.post(shown := card(int(seen.game.tick)), slot)
        board.post(cards.Phrase(text), saying)
        advance(seen, 2)
        pictures.append(hud_pixels(seen))
    board.remove(type(shown), slot)
    board.remove(cards.Phrase, saying)
    advance(seen, 2)
    assert pictures[1].sum() > pictures[0].sum() + 2000


def test_the_net_graph_and_the_scoreboard_show_on_request(seen):
    plain = hud_pixels(seen)
    seen.settings.nudge(NET_GRAPH, 1)
    assert place_of_change(plain, graphed := hud_pixels(seen)) == ("middle", "right")
    Thumbs(seen).pad = Pad(Button.SELECT)
    seen.frame()
    assert place_of_change(graphed, hud_pixels(seen)) == ("middle", "centre")
