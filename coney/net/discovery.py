"""Finds games on the local network: a browser broadcasts a question, and each server that hears it answers."""

import contextlib
import ipaddress
import socket
from dataclasses import dataclass, replace

from coney.net.address import DEFAULT_PORT, EVERY_INTERFACE, LOOPBACK, Address
from coney.net.formats import MalformedError, format_of, parse_whole
from coney.net.text import clean_text

DISCOVERY_PORT = DEFAULT_PORT - 1
_DATAGRAM_BYTES = 512
_QUESTION = b"Coney?".ljust(_DATAGRAM_BYTES, b"\0")  # no answer is longer, so a forged one amplifies nothing
_ANSWER = b"Coney!"
_ASK_SECONDS, _FORGET_SECONDS = 1.0, 4.0
_MOST_A_POLL = _MOST_GAMES = 64
_MOST_LETTERS = 32


@dataclass(frozen=True)
class LanGame:
    """A server with a password gives only its name."""

    name: str
    host: str  # the browser fills this in
    port: int
    locked: bool
    players: int = 0
    max_players: int = 0
    level: str = ""
    mode: str = ""

    @property
    def address(self) -> Address:
        return Address(self.host, self.port)

    def cleaned(self, host: str) -> "LanGame":
        name, level, mode = (clean_text(text, _MOST_LETTERS) for text in (self.name, self.level, self.mode))
        return replace(self, name=name, level=level, mode=mode, host=host)


class _Endpoint:
    def __init__(self, option: int) -> None:
        self._socket = socket.socket(type=socket.SOCK_DGRAM)
        self._socket.setblocking(False)
        self._socket.setsockopt(socket.SOL_SOCKET, option, 1)

    def _waiting(self) -> list[tuple[bytes, Address]]:
        found = []
        with contextlib.suppress(OSError):  # there is no more
            for _ in range(_MOST_A_POLL):
                data, sender = self._socket.recvfrom(_DATAGRAM_BYTES + 1)
                found.append((data, Address(*sender)))
        return found

    def _send(self, data: bytes, address: Address) -> None:
        with contextlib.suppress(OSError):  # there is no such network
            self._socket.sendto(data, address)

    def close(self) -> None:
        self._socket.close()


class Beacon(_Endpoint):
    """Answers callers with private addresses. Several servers on one machine share the port."""

    def __init__(self) -> None:
        super().__init__(getattr(socket, "SO_REUSEPORT", socket.SO_REUSEADDR))
        with contextlib.suppress(OSError):  # another program has the port: the game can still be joined by address
            self._socket.bind((EVERY_INTERFACE, DISCOVERY_PORT))

    def answer(self, game: LanGame) -> None:
        for data, sender in self._waiting():
            if data == _QUESTION and ipaddress.ip_address(sender.host).is_private:
                self._send(_ANSWER + format_of(LanGame).build(game.cleaned("")), sender)


class Browser(_Endpoint):
    def __init__(self) -> None:
        super().__init__(socket.SO_BROADCAST)
        self._asked_at: float | None = None
        self._games: dict[Address, tuple[LanGame, float]] = {}

    def poll(self, now: float) -> list[LanGame]:
        if self._asked_at is None or now - self._asked_at >= _ASK_SECONDS:
            self._asked_at = now
            for host in ("255.255.255.255", LOOPBACK):
                self._send(_QUESTION, Address(host, DISCOVERY_PORT))
        self._games = {address: kept for address, kept in self._games.items() if now - kept[1] < _FORGET_SECONDS}
        for data, sender in self._waiting():
            with contextlib.suppress(MalformedError):
                game = parse_whole(format_of(LanGame), data[len(_ANSWER) :]).cleaned(sender.host)
                room = game.address in self._games or len(self._games) < _MOST_GAMES
                if data.startswith(_ANSWER) and 0 < game.port <= 0xFFFF and room:
                    self._games[game.address] = game, now
        games = [game for game, _ in self._games.values()]
        # A server on this machine answers by both routes.
        elsewhere = {replace(game, host=LOOPBACK) for game in games if game.host != LOOPBACK}
        return sorted((game for game in games if game not in elsewhere), key=lambda game: (game.name, game.address))
