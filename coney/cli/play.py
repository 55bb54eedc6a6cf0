"""`coney`, `coney play`, `--host` and `--join`: builds a client from the options, runs it and writes its figures."""

import contextlib
import json
import signal

from coney.cli.content import open_store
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


def _settings(options: Options) -> Settings:
    extra = (*PREFERENCES, *TUNING.values())
    settings = Settings(extra) if options.test_mode else Settings.load(data_folder(options.data), extra)
    if options.preset:
        settings.apply_preset(options.preset)
    for assignment in options.settings:
        settings.override_assignment(assignment)
    return settings


def _run_of(options: Options) -> Run:
    script, frames = InputScript.read(options.input_script) if options.input_script else None, options.frames
    if options.headless and options.screenshot and options.test_mode and frames is None and options.seconds is None:
        frames = script.length if script else 1
    bot_seed = (options.seed or 0) if options.bot else None
    return Run(options.test_mode, frames, options.seconds, script, bot_seed, options.screenshot)


def _figures(app: App) -> dict[str, object]:
    figures: dict[str, object] = {**app.game.figures()}
    if host := app.game.session.host:
        figures |= host.stats()
        figures["stubs_called"] = host.call(lambda server: getattr(server.match, "stubs_called", {}))
    if app.display:
        figures["draw_calls"] = app.display.renderer.draw_calls
    return figures


def run(options: Options) -> None:
    settings, limits, plan, store = _settings(options), _run_of(options), first_plan(options), open_store(options)
    if options.audio_test:
        from coney.client.audio.trial import run_audio_test

        run_audio_test(store, settings)
        return
    groups = list(pilot.KERNEL_GROUPS if options.bot or plan is None else ())
    draws = not options.headless or options.screenshot is not None
    if draws:
        from coney.client.display import KERNEL_GROUPS, Display

        groups += KERNEL_GROUPS
    profiles = Profiles(None if options.test_mode else user_folder() / "profiles")
    app = App(settings, store, profiles, Launcher(options, store, groups), limits)
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda _number, _frame: app.quit())
    with contextlib.ExitStack() as stack:
        if draws:
            app.display = stack.enter_context(contextlib.closing(Display(store, settings, app.menus, options.headless)))
            app.devices = app.display.devices
        try:
            app.run(plan)
        finally:
            if options.stats and app.frames:
                options.stats.write_text(json.dumps(_figures(app), indent=2) + "\n")
