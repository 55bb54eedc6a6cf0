"""The page Natives: any native, with an editor for the arguments of its signature."""

import functools
from collections.abc import Callable
from typing import Any

from coney.client.debug.controls import Controls
from coney.client.debug.pages.common import link
from coney.client.debug.pages.console import lines
from coney.client.ui.items import Action, Choice, Heading, Item, Link, Page, Slider, Text, Toggle
from coney.scripting import console
from coney.scripting.natives.signature import LONGEST_TEXT, NIL_HANDLE, Parameter, parse_form
from coney.scripting.natives.table import Native, all_natives

_LARGEST = 1_000_000
_Editor = tuple[list[Item], Callable[[], object]]  # its items, and what gives its value


def items(controls: Controls) -> list[Item]:
    def listed(category: str) -> list[Item]:
        return [
            Link(name, functools.partial(_editor_page, controls, native), help=_about(native))
            for name, native in sorted(all_natives().items())
            if category in (native.category, "all")
        ]

    return [link(category, functools.partial(listed, category)) for category in _categories()]


@functools.cache
def _categories() -> list[str]:
    return ["all", *sorted({native.category for native in all_natives().values()})]


def _about(native: Native) -> str:
    return f"{native.status.capitalize()}. {native.summary}"


def _editor_page(controls: Controls, native: Native) -> Page:
    handles = controls.server.do(console.list_handles)
    controls.app.game.look()
    here = [round(float(each), 1) for each in controls.app.game.place]
    answer: list[str] = []
    items: list[Item] = []

    def call(editors: list[_Editor]) -> None:
        values = [value() for _, value in editors]
        answer[:] = controls.server.do(console.call_native, native.name, values) or ["Done"]

    for number, form in enumerate(native.forms):
        editors = [_editor(parameter, handles, here) for parameter in parse_form(form)]
        items += [Heading(f"Form {number + 1}")] if len(native.forms) > 1 else []
        items += [item for shown, _ in editors for item in shown]
        items.append(Action("Call", functools.partial(call, editors), help=_about(native)))
    return Page(native.name, lambda: items + lines(answer))


def _editor(parameter: Parameter, handles: dict[int, str], here: list[float]) -> _Editor:
    kind, count = parameter.kind, parameter.length
    first_handle = next(iter(handles)) if parameter.default is None else NIL_HANDLE
    start = {"string": "", "userdata": "", "value": "", "handle": first_handle}.get(kind, parameter.default or 0)
    values: list[Any] = list(here) if (kind, count) == ("num", 3) else [start] * max(count, 1)

    def field(index: int) -> Item:
        label = f"{parameter.name}[{index + 1}]" if count else parameter.name
        access = label, lambda: values[index], functools.partial(values.__setitem__, index)
        if kind == "handle":
            return Choice(*access, list(handles), handles.__getitem__)
        if kind == "bool":
            return Toggle(*access)
        if isinstance(start, str):
            return Text(*access, LONGEST_TEXT, help="Empty is nil." if kind == "string" else "A Lua expression.")
        return Slider(*access, 0 if kind == "uint" else -_LARGEST, _LARGEST, 1 if "int" in kind else 0.5, help=kind)

    def value() -> object:
        given = [
            console.Expression(each or "nil") if kind in ("userdata", "value") else None if each == "" else each
            for each in values
        ]
        return given if count else given[0]

    return [field(index) for index in range(len(values))], value
