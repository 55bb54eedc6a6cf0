"""`coney`, `coney play`, `--host` and `--join`: builds a client from the options, runs it and writes its figures."""

import contextlib
import json
import signal
from collections.abc import Iterator
from pathlib import Path

from coney.cli.content import decoder_groups, open_store
from coney.cli.launcher import Launcher, first_plan
from coney.cli.options import Options
from coney.client.app import App, Run
from coney.client.debug.tuning import TUNING
from coney.client.input.script import InputScript
from coney.client.preferences import PREFERENCES
from coney.client.profiles import Profiles
from coney.client.settings import Settings
from coney.folders import data_folder, user_folder
from coney.sim.ai import pilot


def settings_of(options: Options) -> Settings:
    extra = (*PREFERENCES, *TUNING.values())
    settings = Settings(extra) if options.test_mode else Settings.load(data_folder(options.data), extra)
    if options.preset:
        settings.apply_preset(options.preset)
    for assignment in options.settings:
        settings.override_assignment(assignment)
    return settings


def run_of(options: Options) -> Run:
    script, frames = InputScript.read(options.input_script) if options.input_script else None, options.frames
    ends_by_itself = options.screenshot or (options.headless and script)
    if options.test_mode and ends_by_itself and frames is None and options.seconds is None:
        frames = script.length if script else 1
    bot_seed = (options.seed or 0) if options.bot else None
    return Run(options.test_mode, frames, options.seconds, script, bot_seed, options.screenshot, options.record_sound)


def _write_figures(app: App, path: Path | None) -> None:
    if path is None or app.plan is None:
        return
    figures: dict[str, object] = {**app.game.figures()}
    if host := app.game.session.host:
        figures |= host.stats()
        figures["stubs_called"] = host.call(lambda server: getattr(server.match, "stubs_called", {}))
    if app.display:
        figures["draw_calls"] = app.display.renderer.draw_calls
    path.write_text(json.dumps(figures, indent=2) + "\n", encoding="utf-8")


@contextlib.contextmanager
def open_app(options: Options) -> Iterator[App]:
    """The client, before it has begun anything."""
    settings, limits, store = settings_of(options), run_of(options), open_store(options)
    groups = list(pilot.KERNEL_GROUPS if options.bot else ())
    draws = not options.headless or options.screenshot is not None or options.record_sound is not None
    if draws:
        from coney.client.display import KERNEL_GROUPS, Display

        groups += (*KERNEL_GROUPS, *decoder_groups(store))
    profiles = Profiles(None if options.test_mode else user_folder() / "profiles")
    app = App(settings, store, profiles, Launcher(options, store, groups), limits)
    with contextlib.ExitStack() as stack:
        if draws:
            display = Display(store, settings, app.menus, options.headless, options.record_sound)
            app.display = stack.enter_context(contextlib.closing(display))
            app.devices = app.display.devices
        stack.callback(_write_figures, app, options.stats)
        yield stack.enter_context(contextlib.closing(app))


def run(options: Options) -> None:
    if options.audio_test:
        from coney.client.audio.trial import run_audio_test

        run_audio_test(open_store(options), settings_of(options), options.record_sound)
        return
    plan = first_plan(options)
    with open_app(options) as app:
        for ending in (signal.SIGINT, signal.SIGTERM):
            signal.signal(ending, lambda _number, _frame: app.quit())
        app.run(plan)
