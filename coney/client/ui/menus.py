"""The stack of open pages, and what each press does to it. Nothing here draws."""

from collections.abc import Callable

from coney.client.input.events import Event, Focus, Nav, Pressed
from coney.client.ui.items import Action, Binding, Field, Link, Page, Text
from coney.client.ui.text_entry import TextEntry

_MOVES = {Nav.UP: -1, Nav.DOWN: 1, Nav.PAGE_UP: -8, Nav.PAGE_DOWN: 8}


class Menus:
    def __init__(self) -> None:
        self.pages: list[Page] = []
        self.entry: TextEntry | None = None
        self.binding: Binding | None = None
        self.play_sound: Callable[[str], object] = lambda _name: None

    @property
    def focus(self) -> Focus:
        if self.binding:
            return Focus.BINDING
        if self.entry:
            return Focus.TEXT
        return Focus.MENU if self.pages else Focus.GAME

    @property
    def in_trainer(self) -> bool:
        return bool(self.pages) and self.pages[0].trainer

    def open(self, page: Page) -> None:
        page.refresh()
        self.pages.append(page)

    def back(self) -> None:
        page = self.pages.pop()
        if page.on_close:
            page.on_close()
        if self.pages:
            self.pages[-1].refresh()

    def close(self) -> None:
        self.entry = self.binding = None
        while self.pages:
            self.back()

    def update(self) -> None:
        if self.pages and self.pages[-1].live:
            self.pages[-1].refresh()

    def handle(self, event: Event) -> None:
        if binding := self.binding:
            if isinstance(event, Pressed) and event.on_pad == binding.on_pad:
                binding.bind(event.name)
            if isinstance(event, Pressed) or event is Nav.ESCAPE:
                self.binding = None
        elif entry := self.entry:
            if not entry.handle(event) and self.entry is entry:
                self.entry = None
        elif self.pages and isinstance(event, Nav):
            self._navigate(self.pages[-1], event)
        if self.pages and event not in _MOVES:
            self.pages[-1].refresh()

    def _navigate(self, page: Page, step: Nav) -> None:
        item = page.items[page.cursor]
        if step in _MOVES:
            page.move(_MOVES[step])
            self.play_sound("ui_move")
        elif step in (Nav.LEFT, Nav.RIGHT) and isinstance(item, Field):
            item.nudge(1 if step is Nav.RIGHT else -1)
            self.play_sound("ui_move")
        elif step in (Nav.BACK, Nav.ESCAPE) and not page.logo:
            self.play_sound("ui_back")
            self.back()
        elif step is Nav.START and not self.pages[0].logo:
            self.close()
        elif step in (Nav.ACCEPT, Nav.ENTER, Nav.START):
            self.play_sound("ui_accept")
            match item:
                case Action():
                    item.run()
                case Link():
                    self.open(item.page())
                case Text():
                    self.entry = TextEntry(item.label, item.get(), item.put, item.limit, item.secret)
                case Binding():
                    self.binding = item
                case Field():
                    item.nudge(1)
