"""What menus are made of. The front end, the pause menu and both debug menus show these same pages."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Generic, TypeVar

from coney.client.setting import Setting
from coney.client.settings import Settings
from coney.client.ui.theme import SODIUM, Rgba

T = TypeVar("T")
_INITIALS = ("fps", "hud", "fov", "msaa", "fxaa", "lod")


@dataclass
class Item:
    label: str
    _: KW_ONLY
    help: str = ""

    def text(self) -> str:
        """What is shown to the right of the label."""
        return ""


@dataclass
class Heading(Item):
    """The cursor passes over it."""


@dataclass
class Info(Item):
    value: str | Callable[[], str] = ""
    buttons: bool = False  # whether "{square}" in the value is drawn as a button

    def text(self) -> str:
        return self.value if isinstance(self.value, str) else self.value()


@dataclass
class Plot(Item):
    samples: Callable[[], Sequence[float]]

    def text(self) -> str:
        return f"{latest[-1]:.2f}" if (latest := self.samples()) else ""


@dataclass
class Action(Item):
    run: Callable[[], object]
    note: str = ""

    def text(self) -> str:
        return self.note


@dataclass
class Link(Item):
    page: Callable[[], "Page"]


@dataclass
class Field(Item, Generic[T]):
    get: Callable[[], T]
    put: Callable[[T], object]

    def nudge(self, step: int) -> None:
        """Left or right was pressed."""


@dataclass
class Toggle(Field[bool]):
    def text(self) -> str:
        return "On" if self.get() else "Off"

    def nudge(self, step: int) -> None:
        self.put(not self.get())


@dataclass
class Choice(Field[T]):
    choices: Sequence[T]
    spell: Callable[[T], str] = str

    def text(self) -> str:
        return self.spell(self.get())

    def nudge(self, step: int) -> None:
        if self.choices:
            now = self.choices.index(self.get()) if self.get() in self.choices else min(-step, 0)
            self.put(self.choices[(now + step) % len(self.choices)])


@dataclass
class Slider(Field[Any]):
    """A whole step gives whole numbers."""

    low: float
    high: float
    step: float = 1

    def text(self) -> str:
        return f"{self.get():.6g}"

    def share(self) -> float:
        return float((self.get() - self.low) / ((self.high - self.low) or 1))

    def nudge(self, step: int) -> None:
        self.move_to(self.get() + step * self.step)

    def move_to(self, value: float) -> None:
        value = min(max(value, self.low), self.high)
        self.put(round(value) if isinstance(self.step, int) else round(float(value), 6))


@dataclass
class Text(Field[str]):
    limit: int = 64
    secret: bool = False

    def text(self) -> str:
        return "•" * len(self.get()) if self.secret else self.get()


@dataclass
class Binding(Item):
    """Waits for a key, or with `on_pad` for a controller's button."""

    shown: Callable[[], str]
    bind: Callable[[str], object]
    on_pad: bool

    def text(self) -> str:
        return self.shown()


@dataclass
class Page:
    title: str
    build: Callable[[], list[Item]]  # run again after each change, and when `live` on every frame
    _: KW_ONLY
    colour: Rgba = SODIUM
    live: bool = False
    logo: bool = False  # the title screen, which cannot be closed
    trainer: bool = False  # it and the pages opened from it are a small panel, over a game that goes on
    on_close: Callable[[], object] | None = None
    cursor: int = 0
    items: list[Item] = field(default_factory=list)

    def refresh(self) -> None:
        self.items = self.build() or [Info("Nothing here")]
        self.cursor = min(self.cursor, len(self.items) - 1)
        if isinstance(self.items[self.cursor], Heading):
            self.move(1)

    def move(self, steps: int) -> None:
        """A single step wraps round; a longer one stops at the end."""
        stops = [index for index, item in enumerate(self.items) if not isinstance(item, Heading)] or [0]
        ahead = [index for index in stops[:: 1 if steps > 0 else -1] if (index - self.cursor) * steps > 0]
        if ahead:
            self.cursor = ahead[: abs(steps)][-1]
        elif abs(steps) == 1:
            self.cursor = stops[0 if steps > 0 else -1]


def attribute(owner: object, name: str) -> tuple[Callable[[], Any], Callable[[Any], None]]:
    """A field's `get` and `put`, for one attribute."""
    return lambda: getattr(owner, name), lambda value: setattr(owner, name, value)


def setting_item(settings: Settings, setting: Setting[Any]) -> Item:
    words = (word.upper() if word in _INITIALS else word for word in setting.label.lower().split())
    label = " ".join(words)
    access = label[0].upper() + label[1:], lambda: settings[setting], lambda value: settings.set(setting, value)
    if isinstance(setting.default, bool):
        return Toggle(*access, help=setting.help)
    if setting.choices:
        return Choice(*access, setting.choices, setting.text, help=setting.help)
    if setting.low is None or setting.high is None:
        return Text(*access, help=setting.help)
    return Slider(*access, setting.low, setting.high, type(setting.default)(setting.step), help=setting.help)
