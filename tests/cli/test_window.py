"""The game in a real window on a private X server, worked by real key presses and clicks."""

import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from coney.folders import user_folder
from tests.support.app import FIRST_START_SECONDS, started


@pytest.fixture
def screen(monkeypatch):
    if not (os.environ.get("CI") or (shutil.which("Xvfb") and shutil.which("xdotool"))):
        pytest.skip("needs Xvfb and xdotool")
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "320x240x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            monkeypatch.setenv("DISPLAY", f":{server.stdout.readline().strip()}")
            monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
            monkeypatch.setenv("SDL_AUDIODRIVER", "dummy")
            yield
        finally:
            server.terminate()


def press(*words):
    subprocess.run(["xdotool", *words], check=True)


def test_keys_and_mouse_fight_run_take_a_picture_and_quit(screen, tmp_path):
    trace, stats = tmp_path / "trace", tmp_path / "stats"
    small = ("--size", "320x240", "--fps-cap", 30)
    with started("play", "--level", "fightyard", *small, "--trace", trace, "--stats", stats) as game:

        def until(holds, seconds=30):
            """Waits on the latest whole line of the trace."""
            deadline = time.monotonic() + seconds
            while True:
                lines = trace.read_text().split("\n")[-2:-1] if trace.exists() else []
                humans = sorted(json.loads(lines[0])["humans"], key=lambda human: not human["player"]) if lines else []
                if humans and holds(*humans):
                    return humans
                assert game.poll() is None, game.stderr.read()
                assert time.monotonic() < deadline
                time.sleep(0.05)

        me, victim = until(lambda *_: True, FIRST_START_SECONDS)
        press("click", "1")
        until(lambda _me, other: other["health"] < victim["health"])
        press("key", "F12", "keydown", "shift", "keydown", "s")
        until(lambda own, _other: own["stamina"] < me["stamina"] - 5)
        press("keyup", "s", "keyup", "shift", "key", "Escape", "Up", "Return", "Down", "Return")
        assert (game.wait(30), game.stderr.read()) == (0, "")
    figures = json.loads(stats.read_text())
    assert figures["hits"] == 1 and figures["distance_m"] > 4 and figures["draw_calls"] > 3
    (picture,) = (user_folder() / "screenshots").glob("*.png")
    with Image.open(picture) as image:
        assert image.size == (320, 240) and np.asarray(image).std() > 10


@pytest.mark.skipif(
    not list(Path("/usr/lib").glob("*/dri/swrast_dri.so")) or bool(list(Path("/usr/lib").glob("*/libgallium*"))),
    reason="only a Mesa before 24.2 can have its driver hidden",
)
def test_a_missing_driver_is_named(screen, tmp_path):
    nowhere = {"LIBGL_DRIVERS_PATH": str(tmp_path), "__GLX_VENDOR_LIBRARY_NAME": "mesa"}
    with started("play", "--frames", 1, **nowhere) as game:
        said = game.stderr.read()
        assert game.wait(30) == 1 and "X Error" not in said
    assert said.splitlines()[-1].startswith("coney: OpenGL 3.3 is not available")
