"""The list of pages."""

import functools
from collections.abc import Callable

from coney.client.debug.controls import Controls
from coney.client.debug.pages import console, devices, natives, network, player, tunables, view, world
from coney.client.ui.items import Info, Item, Link, Page
from coney.errors import ConeyError

Build = Callable[[Controls], list[Item]]

# The title, what builds its items, whether only the host has it, and what it is for.
_PAGES: tuple[tuple[str, Build, bool, str], ...] = (
    ("Time", world.time_items, False, "Pause, step and slow the game."),
    ("Tunables", tunables.items, True, "Every movement, camera and combat value."),
    ("Display", view.display_items, False, "The picture's settings, and the HUD."),
    ("Player", player.items, True, "Teleport, fly, change character, play a clip."),
    ("Camera", view.camera_items, False, "Fly the camera, or put it back."),
    ("Spawner", world.spawner_items, True, "Add fighters and objects."),
    ("Debug draw", view.layer_items, False, "See collision, paths, hit shapes and triggers."),
    ("Natives", natives.items, True, "Call any native."),
    ("Lua console", console.items, True, "Run statements, and watch the scripts."),
    ("Levels", world.level_items, True, "Move everyone to another level or mode."),
    ("Audio", devices.audio_items, False, "Volumes, a test tone and every sound."),
    ("Input", devices.input_items, False, "What the game gets from the pad."),
    ("Network", network.items, False, "Host, join, statistics and a bad link."),
)


def root_page(controls: Controls) -> Page:
    def page(title: str, build: Build, for_host: bool) -> Page:
        def items() -> list[Item]:
            if for_host and not controls.server:
                return [Info("Only the host can change the game.")]
            try:
                return build(controls)
            except ConeyError as error:
                return [Info(str(error).capitalize())]

        return Page(title, items, live=True)

    links: list[Item] = [Link(each[0], functools.partial(page, *each[:3]), help=each[3]) for each in _PAGES]
    return Page("Debug", lambda: links, trainer=True)
