"""What the player asks to play, and who turns that into a session."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from coney.net.session import Session
from coney.sim.ai.difficulty import NORMAL

T = TypeVar("T")
# Told what is going on and the share of it that is done, about ten times a second.
Show = Callable[[str, float], None]


@dataclass
class Fight:
    """A match on this computer. None leaves the choice to the mode."""

    mode: str | None = None
    level: str | None = None
    ai: int | None = None
    checkpoint: int | None = None
    gangs: tuple[str, ...] = ()  # the player's, then the rivals'
    versus: bool = True  # whether those who join take sides
    difficulty: str = NORMAL
    host: str | None = None  # where to listen, or None to play alone
    password: str = ""
    max_players: int | None = None
    backdrop: bool = False  # the title screen's, which the computer plays and no option touches


@dataclass
class Visit:
    address: str
    password: str = ""


class Mode(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def title(self) -> str: ...
    @property
    def summary(self) -> str: ...
    @property
    def levels(self) -> Sequence[str]: ...


class Launcher(Protocol):
    own_figure: str | None  # of the player's own glTF file

    def modes(self) -> Sequence[Mode]: ...

    def start(self, plan: Fight | Visit, name: str, show: Show) -> Session: ...

    def is_online(self, fight: Fight) -> bool: ...

    def change(self, session: Session, fight: Fight, show: Show) -> None:
        """Move a hosted game on to another match, with everyone who is in it."""

    def wait_for(self, work: Callable[[], T], show: Show) -> T:
        """Do slow work without freezing the window."""
