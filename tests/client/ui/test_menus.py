import pytest

from coney.client.input.bindings import CONTROLS
from coney.client.input.events import Focus, Nav, Pressed, Typed
from coney.client.preferences import PREFERENCES
from coney.client.settings import MSAA, MUSIC_VOLUME, Settings
from coney.client.ui.items import Heading, Info, Page, Text
from coney.client.ui.menus import Menus
from coney.client.ui.options import options_page
from tests.support.menus import choose, point_at


@pytest.fixture
def settings(tmp_path):
    return Settings.load(tmp_path, PREFERENCES)


@pytest.fixture
def menus(settings):
    made = Menus()
    made.open(options_page(settings))
    return made


def test_settings_changed_in_the_menu_are_saved_when_it_closes(menus, tmp_path):
    choose(menus, "Sound")
    point_at(menus, "Music volume")
    for event in (Nav.LEFT, Nav.LEFT, Nav.BACK):
        menus.handle(event)
    choose(menus, "Display", "Preset")
    menus.handle(Nav.START)
    saved = Settings.load(tmp_path, PREFERENCES)
    assert (menus.focus, saved[MUSIC_VOLUME], saved.preset, saved[MSAA]) == (Focus.GAME, 0.7, "enhanced", 4)


def test_every_display_setting_can_be_stepped_all_the_way_round(menus, settings):
    choose(menus, "Display")
    for _ in [item for item in menus.pages[-1].items if not isinstance(item, Heading)]:
        for step in [Nav.RIGHT] * 40 + [Nav.LEFT] * 41:
            menus.handle(step)
        menus.handle(Nav.DOWN)
    assert settings.preset == "custom"


def test_a_key_is_rebound_and_the_defaults_come_back(menus, settings):
    choose(menus, "Controls", "Keyboard and mouse", "Block")
    assert menus.focus is Focus.BINDING
    menus.handle(Pressed("Mouse 4", on_pad=False))
    assert settings[CONTROLS["r1"].keys] == "Mouse 4"
    choose(menus, "Restore the defaults")
    assert settings[CONTROLS["r1"].keys] == "Q"


def test_text_comes_from_a_keyboard_or_a_pad_and_stays_text():
    entered, menus = [], Menus()
    menus.open(Page("Join", lambda: [Text("Address", lambda: "", entered.append, limit=6)]))
    by_pad = (
        Nav.ACCEPT,
        Nav.ACCEPT,
        Nav.RIGHT,
        Nav.ACCEPT,
        Nav.DOWN,
        Nav.ACCEPT,
        Nav.ERASE,
        Nav.UP,
        Nav.ACCEPT,
        Nav.START,
    )
    for event in (*by_pad, Nav.ENTER, Typed("é\x1b\n街abcdefg"), Nav.ENTER, Nav.ENTER, Typed("no"), Nav.ESCAPE):
        menus.handle(event)
    assert (entered, menus.focus) == (["122", "é街abcd"], Focus.MENU)


def test_the_cursor_skips_headings_and_wraps():
    page = Page("Moves", lambda: [Heading("A"), Info("one"), Heading("B"), Info("two")])
    page.refresh()
    visited = [page.cursor]
    for steps in (1, 1, -1, 8, -8):
        page.move(steps)
        visited.append(page.cursor)
    assert visited == [1, 3, 1, 3, 3, 1]
