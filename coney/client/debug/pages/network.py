"""The page Network."""

import dataclasses
import functools

from coney.client.debug.controls import Controls
from coney.client.plans import Fight, Visit
from coney.client.preferences import LAST_ADDRESS
from coney.client.ui.items import Action, Heading, Info, Item, Plot, Slider, Text
from coney.net.address import DEFAULT_PORT

_FAULTS = {"latency": (500, 10), "jitter": (200, 5), "loss": (50, 1), "duplicate": (50, 1), "reorder": (50, 1)}
_UNITS = "Each way: latency and jitter in ms, and the rest in per cent."


def items(controls: Controls) -> list[Item]:
    app, settings = controls.app, controls.app.settings
    items: list[Item] = []
    if isinstance(plan := app.plan, Fight) and plan.host is None:
        for label, address in (("Host", str(DEFAULT_PORT)), ("Host for this computer only", "127.0.0.1:0")):
            hosted = dataclasses.replace(plan, host=address)
            items.append(Action(label, functools.partial(app.play, hosted), help="It starts the match again."))
    items += [
        Text("Address", lambda: settings[LAST_ADDRESS], functools.partial(settings.set, LAST_ADDRESS), 255),
        Action("Join", lambda: app.play(Visit(settings[LAST_ADDRESS]))),
    ]
    if not app.game.online:
        return [*items, Info("Host or join for statistics and a bad link.")]
    return [*items, Heading("A bad link"), *_link_items(controls), Heading("Statistics"), *_statistics(controls)]


def _link_items(controls: Controls) -> list[Item]:
    session = controls.app.game.session

    def slider(name: str, most: int, step: int) -> Item:
        def put(value: float) -> None:
            session.link = dataclasses.replace(session.link, **{name: value})

        return Slider(name.title(), lambda: getattr(session.link, name), put, 0, most, step, help=_UNITS)

    return [slider(name, *limits) for name, limits in _FAULTS.items()]


def _statistics(controls: Controls) -> list[Item]:
    game = controls.app.game
    stats, history = game.session.stats, game.link_history
    return [
        Plot("Ping, ms", lambda: [sample.ping_ms for sample in history.samples]),
        Info("Players", str(len(game.session.roster))),
        Info("Snapshots lost", f"{stats.loss:.1%}"),
        Info("In, out", f"{history.rate_in / 1000:.1f}, {history.rate_out / 1000:.1f} kB/s"),
        Info("Input buffer, delay", f"{stats.buffer_ticks:.1f}, {stats.delay_ticks:.1f} ticks"),
        Info("Corrections", f"{stats.corrections}, the last {stats.last_correction_m:.2f} m"),
    ]
