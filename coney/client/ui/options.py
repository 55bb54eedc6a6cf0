"""The pages of settings and controls."""

import functools
from typing import Any

from coney.client import preferences
from coney.client.input.bindings import KEY_BINDINGS, PAD_BINDINGS, RESERVED, names_in, rebind
from coney.client.setting import Setting
from coney.client.settings import BUILT_IN, PRESETS, Settings
from coney.client.ui.items import Action, Binding, Choice, Heading, Item, Link, Page, setting_item
from coney.client.ui.theme import ICE
from coney.errors import ConeyError


def _page(title: str, settings: Settings, *shown: Setting[Any]) -> Page:
    return Page(title, lambda: [setting_item(settings, setting) for setting in shown], colour=ICE)


def _in_category(category: str) -> list[Setting[Any]]:
    return [setting for setting in BUILT_IN if setting.category == category]


def display_page(settings: Settings) -> Page:
    def build() -> list[Item]:
        keep_preset = functools.partial(settings.apply_preset, keep=True)
        about = "Faithful is the original's look. Enhanced adds what a PC can."
        display = _in_category("Display")
        return [
            Choice("Preset", lambda: settings.preset, keep_preset, PRESETS, str.title, help=about),
            *(setting_item(settings, setting) for setting in display if setting.enhanced is None),
            Heading("Enhancements"),
            *(setting_item(settings, setting) for setting in display if setting.enhanced is not None),
        ]

    return Page("Display", build, colour=ICE)


def _bindings_page(settings: Settings, on_pad: bool) -> Page:
    bindings = PAD_BINDINGS if on_pad else KEY_BINDINGS

    def shown(binding: Setting[str]) -> str:
        return " ".join(f"{{{'pad' if on_pad else 'key'}:{name}}}" for name in names_in(settings[binding]))

    def bind(binding: Setting[str], name: str) -> None:
        if name.lower() in RESERVED:
            raise ConeyError(f"{name} has a fixed use; choose another")
        rebind(binding, name, settings)

    def restore() -> None:
        for binding in bindings:
            settings.set(binding, binding.default)

    items: list[Item] = [
        Binding(control.label, functools.partial(shown, binding), functools.partial(bind, binding), on_pad)
        for binding, control in bindings.items()
    ]
    items.append(Action("Restore the defaults", restore))
    return Page("Controller" if on_pad else "Keyboard and mouse", lambda: items, colour=ICE)


def _controls_page(settings: Settings) -> Page:
    items: list[Item] = [
        Link("Keyboard and mouse", lambda: _bindings_page(settings, on_pad=False), help="See and change the keys."),
        Link("Controller", lambda: _bindings_page(settings, on_pad=True), help="Plug one in at any time."),
        *(setting_item(settings, setting) for setting in preferences.INPUT),
    ]
    return Page("Controls", lambda: items, colour=ICE)


def options_page(settings: Settings) -> Page:
    items: list[Item] = [
        Link("Controls", lambda: _controls_page(settings)),
        Link("Display", lambda: display_page(settings)),
        Link("Sound", lambda: _page("Sound", settings, *_in_category("Sound"))),
        Link("HUD", lambda: _page("HUD", settings, *preferences.HUD)),
    ]
    return Page("Options", lambda: items, colour=ICE, on_close=settings.save)
