"""A server in its player's own process."""

from collections.abc import Callable
from typing import Any, TypeVar

from coney.net.address import Address, invitation
from coney.net.server import Server

T = TypeVar("T")


class Host:
    """Its owner ticks it."""

    def __init__(self, server: Server, address: Address | None = None) -> None:
        self.address = address  # None if nobody else can join
        self._server = server

    def call(self, work: Callable[[Server], T]) -> T:
        """Do something to the server between two ticks, and give the result."""
        return work(self._server)

    def check(self) -> None:
        """Raise whatever has stopped the server."""

    def stats(self) -> dict[str, Any]:
        return self.call(Server.stats)

    def invitation(self) -> str:
        return invitation(self.address) if self.address else ""

    def close(self) -> None:
        self._server.close()
