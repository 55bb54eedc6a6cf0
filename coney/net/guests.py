"""The server's record of each connection, and of the players who have dropped and may come back."""

from dataclasses import dataclass, field
from enum import Enum

from coney.net import settings
from coney.net.settings import Allowance
from coney.sim.limits import NOBODY


class Stage(Enum):
    GREETING = "greeting"
    PROVING = "proving"
    LOADING = "loading"  # admitted
    PLAYING = "playing"


@dataclass
class Guest:
    peer: int
    address: str
    since: float  # when his stage began
    stage: Stage = Stage.GREETING
    nonce: bytes = b""
    asked_name: str = ""
    name: str = ""  # unlike anyone else's
    character: str = ""
    player: int = NOBODY
    revision: int = 0  # of the rules that he was invited with
    fingerprint: bytes = b""  # of the game data then
    messages: Allowance = field(init=False)
    lines: Allowance = field(init=False)

    def __post_init__(self) -> None:
        self.messages = Allowance(settings.MESSAGES_PER_SECOND, settings.MESSAGE_BURST, self.since)
        self.lines = Allowance(settings.CHAT_LINES_PER_SECOND, settings.CHAT_BURST, self.since)

    @property
    def admitted(self) -> bool:
        return self.stage in (Stage.LOADING, Stage.PLAYING)

    def enter(self, stage: Stage, now: float) -> None:
        self.stage, self.since = stage, now

    def is_same_person(self, other: "Guest") -> bool:
        """A name from an address survives a crash, which a token in memory would not."""
        return (self.address, self.asked_name) == (other.address, other.asked_name)
