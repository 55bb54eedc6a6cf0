"""Shapes that several pages have."""

import functools
from collections.abc import Callable, Mapping
from typing import TypeVar

from coney.client.ui.items import Action, Item, Link, Page

T = TypeVar("T")


def link(title: str, build: Callable[[], list[Item]], about: str = "", live: bool = False) -> Link:
    return Link(title, lambda: Page(title, build, live=live), help=about)


def picker(title: str, choices: Callable[[], Mapping[str, T]], pick: Callable[[T], object], about: str = "") -> Link:
    """A page of labels, each of which does the same thing with its own value."""
    return link(
        title, lambda: [Action(label, functools.partial(pick, each)) for label, each in choices().items()], about
    )
