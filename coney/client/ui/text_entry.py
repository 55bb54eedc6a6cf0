"""A line of text being entered, from a keyboard or from a grid of letters that a pad steps over."""

from collections.abc import Callable
from dataclasses import dataclass

from coney.client.input.events import Event, Nav, Typed

COLUMNS = 13
GRID = "1234567890.:-" "abcdefghijklm" "nopqrstuvwxyz" "ABCDEFGHIJKLM" "NOPQRSTUVWXYZ" " _,!?'\"()=+*/"  # fmt: skip
_STEPS = {Nav.UP: (-1, 0), Nav.DOWN: (1, 0), Nav.LEFT: (0, -1), Nav.RIGHT: (0, 1)}


@dataclass
class TextEntry:
    label: str
    text: str
    finish: Callable[[str], object]
    limit: int
    secret: bool = False
    cell: int = 0

    def handle(self, event: Event) -> bool:
        """Whether the typing goes on."""
        if event in (Nav.ENTER, Nav.START):
            self.finish(self.text)
        elif isinstance(event, Typed) or event is Nav.ACCEPT:
            added = event.text if isinstance(event, Typed) else GRID[self.cell]
            self.text = (self.text + "".join(filter(str.isprintable, added)))[: self.limit]
        elif event is Nav.ERASE:
            self.text = self.text[:-1]
        elif isinstance(event, Nav) and event in _STEPS:
            (row, column), (down, right) = divmod(self.cell, COLUMNS), _STEPS[event]
            self.cell = ((row + down) * COLUMNS + (column + right) % COLUMNS) % len(GRID)
        return event not in (Nav.ENTER, Nav.START, Nav.ESCAPE, Nav.BACK)
