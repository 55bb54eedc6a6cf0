"""The page Tunables."""

import functools

from coney.client.debug.controls import Controls
from coney.client.debug.pages.common import link
from coney.client.debug.tuning import TUNING
from coney.client.ui.items import Action, Item, Slider
from coney.errors import ConeyError
from coney.scripting.natives import debug
from coney.sim.tunables import TUNABLES, Tunable

_GROUPS = {"move": "Movement", "camera": "Camera", "combat": "Combat"}


def items(controls: Controls) -> list[Item]:
    settings = controls.app.settings

    def slider(tunable: Tunable) -> Item:
        return Slider(
            tunable.name.partition("_")[2].replace("_", " ").capitalize(),
            lambda: controls.server.read(debug.get_tunable, tunable.name),
            lambda value: controls.server.do(debug.set_tunable, tunable.name, value),
            tunable.low,
            tunable.high,
            tunable.step,
            help=f"{tunable.name}, by default {tunable.default:g}.",
        )

    def group_items(group: str) -> list[Item]:
        return [slider(each) for each in TUNABLES.values() if each.group == group]

    def save() -> None:
        if settings.folder is None:
            raise ConeyError("test mode saves nothing")
        for name, setting in TUNING.items():
            settings.set(setting, controls.server.do(debug.get_tunable, name))
        settings.save()
        controls.notice(f"Saved in {settings.folder / 'settings.ini'}")

    def restore() -> None:
        for each in TUNABLES.values():
            controls.server.do(debug.set_tunable, each.name, each.default)

    groups = dict.fromkeys(each.group for each in TUNABLES.values())
    return [
        *(link(_GROUPS.get(group, group.title()), functools.partial(group_items, group)) for group in groups),
        Action("Save", save, help="These values then apply to every game that you play alone or host."),
        Action("Restore the defaults", restore, help="Save afterwards to forget the saved values too."),
    ]
