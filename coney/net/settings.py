"""What a host chooses, and the limits that hold for every server."""

from dataclasses import dataclass

MAX_NAME_LETTERS = 24
MAX_CHAT_LETTERS = 200
MAX_CLIENT_MESSAGE_BYTES = 1024
MAX_CLIENT_BYTES_PER_SECOND = 128 * 1024
MAX_SERVER_MESSAGE_BYTES = 4 << 20

MESSAGES_PER_SECOND, MESSAGE_BURST = 5.0, 40  # past these a client is dropped
CHAT_LINES_PER_SECOND, CHAT_BURST = 0.5, 5  # past these a line is only turned down
PASSWORD_TRIES_PER_SECOND, PASSWORD_BURST = 1 / 60, 5  # for each address

WAITING_PLACES = 32  # for connections beyond the players' own, so that a full server can say so
CONNECT_SECONDS = 2.5  # ENet has tried three times by then
ADMISSION_SECONDS = 10.0
LOADING_SECONDS = 120.0
SERVER_SILENCE_SECONDS = 6.0


@dataclass(frozen=True)
class ServerSettings:
    name: str = "Coney"
    password: str = ""
    return_seconds: float = 60.0  # how long a dropped player's fighter and score are kept


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, burst: int, now: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._counted = float(burst), now

    def left(self, now: float) -> float:
        return min(self._burst, self._tokens + (now - self._counted) * self._per_second)

    def spend(self, now: float) -> bool:
        self._tokens, self._counted = self.left(now), now
        if self._tokens < 1:
            return False
        self._tokens -= 1
        return True
