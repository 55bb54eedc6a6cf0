"""Runs a viewer until it is done, or the player leaves."""

import itertools
import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Protocol

from coney.client.input.devices import Devices
from coney.client.input.events import Focus, Nav, PadNavigator
from coney.client.input.pad import Pad
from coney.client.input.script import InputScript
from coney.client.pace import Pace
from coney.client.render.canvas import Canvas
from coney.client.render.renderer import Renderer
from coney.client.ui.theme import DIM, PANEL, PAPER
from coney.errors import warn

STATUS_HEIGHT = 56
MOST_FPS = 120


@dataclass(frozen=True)
class Moment:
    seconds: float
    elapsed: float  # since the last frame
    pad: Pad
    steps: list[Nav]
    look: tuple[float, float]  # the mouse's yaw and pitch


class Viewer(Protocol):
    focus: Focus  # GAME takes the mouse and works the pad from the keys

    def draw(self, renderer: Renderer, moment: Moment) -> bool:
        """Draw a frame, or give False when there is no more to show."""


def moments(pace: Pace, devices: Devices | None, script: InputScript | None = None) -> Iterator[Moment]:
    navigator, seconds, source = PadNavigator(), 0.0, script or devices
    pace.elapsed()
    for frame in itertools.count():
        steps = [event for event in devices.poll() if isinstance(event, Nav)] if devices else []
        pad, elapsed = source.next_pad() if source else Pad(), pace.elapsed() * (frame > 0)
        seconds += elapsed
        steps += navigator.update(pad._replace(left=(0, 0)), seconds)
        yield Moment(seconds, elapsed, pad, steps, devices.take_look() if devices else (0, 0))


def show(
    viewer: Viewer,
    renderer: Renderer,
    times: Iterator[Moment],
    wait: Callable[[], None],
    seconds: float = math.inf,
    frames: float = math.inf,
    before_the_last: Callable[[], None] = lambda: None,
) -> bool:
    """Whether the player asked to quit the program."""
    for frame, moment in enumerate(times, 1):
        goes_on = viewer.draw(renderer, moment)
        leaves = {Nav.QUIT, Nav.ESCAPE, Nav.START} & set(moment.steps)
        if last := leaves or not goes_on or frame >= frames or moment.seconds >= seconds:
            before_the_last()
        renderer.present()
        while renderer.notices:
            warn(renderer.notices.pop(0))
        if last:
            return Nav.QUIT in leaves
        wait()
    return False


def draw_status(canvas: Canvas, subject: str, controls: str) -> None:
    top, room = canvas.height - STATUS_HEIGHT, canvas.width - 24
    canvas.rect(0, top, canvas.width, STATUS_HEIGHT, PANEL)
    canvas.text(canvas.elide(subject, 20, room), 12, top + 4, 20, PAPER)
    canvas.text(canvas.elide(f"{controls}Esc: leave", 16, room), 12, top + 30, 16, DIM)


def stepped(moment: Moment, back: Nav, forward: Nav) -> int:
    return moment.steps.count(forward) - moment.steps.count(back)
