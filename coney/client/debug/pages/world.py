"""The pages Time, Spawner and Levels."""

from coney.assets.store import LEVEL
from coney.client.debug.controls import Controls
from coney.client.debug.pages.common import link, picker
from coney.client.ui.items import Action, Choice, Info, Item, Plot, Toggle
from coney.scripting.natives import debug
from coney.scripting.stage import Stage

_SCALES = (0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0)
_FRAMES_PLOTTED = 120


def time_items(controls: Controls) -> list[Item]:
    game = controls.app.game
    frames = game.measures.frame_ms
    clock: list[Item] = [
        Toggle("Paused", lambda: controls.paused, controls.set_paused),
        Action("Step one tick", controls.step_once),
        Choice("Speed", lambda: controls.time_scale, controls.set_time_scale, _SCALES, lambda scale: f"{scale:g}x"),
    ]
    return [
        *([Info("Time cannot be changed online.")] if game.online else clock),
        Info("Tick", str(int(game.picture.tick))),
        Plot("Frame, ms", lambda: [frames[index] for index in range(-min(len(frames), _FRAMES_PLOTTED), 0)]),
    ]


def characters(controls: Controls) -> dict[str, str]:
    return {
        f"{number} {each.name}": str(number) for number, each in controls.app.game.session.tables.characters.items()
    }


def _engage(stage: Stage) -> bool:
    return stage.part(debug.Spawned).engage


def spawner_items(controls: Controls) -> list[Item]:
    server, objects = controls.server, controls.app.game.session.tables.objects
    return [
        picker("Fighter", lambda: characters(controls), server.doing(debug.spawn_fighter)),
        picker("Object", lambda: {name: name for name in sorted(objects)}, server.doing(debug.spawn_object)),
        Toggle(
            "Fighters engage",
            lambda: server.read(_engage),
            server.doing(debug.set_fighters_engage),
            help="Off, those spawned here stand still.",
        ),
        Action("Clear fighters", lambda: server.do(debug.clear_fighters)),
        Action("Clear objects", lambda: server.do(debug.clear_objects)),
    ]


def level_items(controls: Controls) -> list[Item]:
    app, session = controls.app, controls.app.game.session

    def start_in(mode: str) -> Item:
        levels = {str(name): str(name) for name in app.store.ids(LEVEL)}
        return picker(mode, lambda: levels, lambda level: controls.start_level(level, mode, 0))

    return [
        Info("Level", session.level_name),
        Info("Mode", session.mode),
        Action("Restart", lambda: controls.start_level(session.level_name, "", 0)),
        link("Start a level", lambda: [start_in(mode.name) for mode in app.launcher.modes()], "Pick its mode first."),
        picker(
            "Start at a checkpoint",
            lambda: {f"Checkpoint {number}": number for number in range(1, 10)},
            lambda number: controls.start_level(session.level_name, "", number),
        ),
    ]
