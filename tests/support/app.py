"""Runs the client: in this process, a frame at a time, or as the installed command."""

import contextlib
import json
import os
import re
import subprocess
import sys

from coney.cli.launcher import first_plan
from coney.cli.options import parse_options
from coney.cli.play import open_app
from coney.client.input.pad import Pad
from coney.sim.inputs import Button

COMMAND = (sys.executable, "-m", "coney")
FIRST_START_SECONDS = 600


@contextlib.contextmanager
def client(*arguments):
    """The app that the command line gives, after its first frame."""
    options = parse_options([*map(str, arguments)])
    with open_app(options) as app:
        app.begin(first_plan(options))
        app.frame()
        yield app


def advance(app, frames):
    for _ in range(frames):
        app.frame()


class Thumbs:
    """Stands in for an input script, so that presses can follow what the menus show."""

    length = 1 << 30

    def __init__(self, app):
        self.app, self.pad = app, Pad()
        app.listener.script = self

    def next_pad(self):
        return self.pad

    def tap(self, button):
        for self.pad in (Pad(button), Pad()):
            self.app.frame()

    def point_at(self, label):
        page = self.app.menus.pages[-1]
        assert label in [item.label for item in page.items]
        while page.items[page.cursor].label != label:
            self.tap(Button.DOWN)
        return page.items[page.cursor]

    def choose(self, *labels):
        for label in labels:
            self.point_at(label)
            self.tap(Button.CROSS)

    def set(self, label, shown):
        for _ in range(20):
            if self.point_at(label).text() == shown:
                return
            self.tap(Button.RIGHT)
        raise AssertionError(f"{label} is never {shown}")


def play(folder, *arguments, script=None):
    """The `--stats` of a headless run in this process."""
    if script is not None:
        (folder / "pad.txt").write_text(script)
        arguments += ("--input-script", folder / "pad.txt")
    options = parse_options([*map(str, arguments), "--headless", "--stats", str(folder / "stats.json")])
    with open_app(options) as app:
        app.run(first_plan(options))
    return json.loads(options.stats.read_text())


def run_coney(*arguments, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        capture_output=True,
        text=True,
        timeout=FIRST_START_SECONDS,
        env=os.environ | environment,
    )


@contextlib.contextmanager
def started(*arguments, **environment):
    """The command in the background, which is ended with the block."""
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*COMMAND, *map(str, arguments)], env=os.environ | environment, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def address_of(process):
    """Waits for a host's first line."""
    found = re.match(r"listening on (\S+)", process.stdout.readline())
    assert found, process.stderr.read()
    return found[1]
