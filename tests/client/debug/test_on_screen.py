"""The overlay, debug draw and the test tone, in a client that draws and records."""

import contextlib
import wave

import numpy as np
import pytest
from PIL import Image

from coney.client.debug.controls import LAYERS
from coney.client.input.events import Nav
from coney.client.sdl import sdl2
from coney.scripting import console
from tests.support.app import advance, client
from tests.support.pictures import needing_opengl

TABS_X, FIRST_TAB_Y, TAB_HEIGHT = 60, 52, 17
PAGES, CONSOLE = 13, 8


@contextlib.contextmanager
def drawing(folder, *arguments):
    """Each frame is saved over the last."""
    with contextlib.ExitStack() as stack:
        opening = client("play", "--headless", "--screenshot", folder / "shot.png", "--size", "480x360", *arguments)
        yield needing_opengl(lambda: stack.enter_context(opening))


def shot(folder):
    with Image.open(folder / "shot.png") as image:
        return np.asarray(image.convert("RGB"), int)


def run(app, text):
    assert app.debugger.controls.server.do(console.execute, text) == []
    app.frame()


def send(app, kind, part, **fields):
    event = sdl2.SDL_Event(type=kind)
    for name, value in fields.items():
        setattr(getattr(event, part), name, value)
    assert app.debugger.takes(event)
    app.frame()


def click(app, x, y):
    send(app, sdl2.SDL_MOUSEMOTION, "motion", x=x, y=y)
    for kind in (sdl2.SDL_MOUSEBUTTONDOWN, sdl2.SDL_MOUSEBUTTONUP):
        send(app, kind, "button", button=sdl2.SDL_BUTTON_LEFT)
    app.frame()


def press(app, scancode):
    for kind in (sdl2.SDL_KEYDOWN, sdl2.SDL_KEYUP):
        send(app, kind, "key", keysym=sdl2.SDL_Keysym(scancode=scancode))


def test_the_overlay_shows_every_page_and_runs_what_is_typed(tmp_path):
    pytest.importorskip("imgui_bundle")
    with drawing(tmp_path, "--level", "fightyard") as app:
        app.debugger.switch(Nav.OVERLAY)
        advance(app, 2)
        for tab in (*range(PAGES), CONSOLE):
            click(app, TABS_X, FIRST_TAB_Y + TAB_HEIGHT * tab)
        click(app, 300, 76)
        send(app, sdl2.SDL_TEXTINPUT, "text", text=b"N = (N or 0) + 1 print(N, '##')")
        for key in (sdl2.SDL_SCANCODE_RETURN, sdl2.SDL_SCANCODE_UP, sdl2.SDL_SCANCODE_RETURN):
            press(app, key)
            app.frame()
        assert [answer for _, answer in app.debugger.controls.answers] == [["2   ##"], ["1   ##"]]


def test_each_layer_and_a_notice_add_to_the_picture(tmp_path):
    with drawing(tmp_path, "--ai", 12) as app:
        run(app, "Coney.SetHudOverride('hidden') Coney.SpawnFighter()")
        run(app, "Coney.SetPaused()")
        app.frame()
        plain = shot(tmp_path)

        def pixels_changed():
            return (np.abs(shot(tmp_path) - plain).max(axis=2) > 40).sum()

        for layer in LAYERS:
            run(app, f"Coney.SetDebugDraw('{layer}')")
            assert pixels_changed() > 40, layer
            run(app, f"Coney.SetDebugDraw('{layer}', nil)")
            assert pixels_changed() == 0, layer
        run(app, "Coney.Notice('Look up')")
        assert pixels_changed() > 40


def test_the_test_tone_is_440_hz(tmp_path):
    with drawing(tmp_path, "--level", "fightyard", "--record-sound", tmp_path / "out.wav") as app:
        run(app, "Coney.SetTestTone()")
        advance(app, 8)
    with wave.open(str(tmp_path / "out.wav")) as wav:
        heard, rate = np.frombuffer(wav.readframes(wav.getnframes()), np.int16)[::2], wav.getframerate()
    assert np.abs(np.fft.rfft(heard)).argmax() * rate / len(heard) == pytest.approx(440, abs=5)
