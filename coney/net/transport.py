"""How bytes travel: the interface that every transport has, and the in-process ones."""

import itertools
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import Protocol

from coney.net.address import LOOPBACK

SERVER = 0  # a client's only peer
MAX_PEERS = 2048  # no peer's number is this high
MOST_ARRIVALS = 8192  # that a server takes in a tick, so that a flood cannot hold it up


class Signal(Enum):
    OPENED = "opened"
    CLOSED = "closed"  # on purpose
    LOST = "lost"
    FLOODED = "flooded"  # it is sending more than the transport takes


Event = tuple[int, bytes | Signal]


@dataclass
class Arrivals:
    """Reliable messages and signals in their order, and apart from them the packets that may be lost."""

    events: list[Event] = field(default_factory=list)
    senders: list[int] = field(default_factory=list)
    packets: list[bytes] = field(default_factory=list)


class Transport(Protocol):
    def receive(self, now: float) -> Arrivals: ...

    def send_message(self, peer: int, message: bytes) -> None:
        """Reliably and in order."""

    def send_packets(self, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        """One to each peer, at most once and in any order."""

    def flush(self) -> None: ...

    def address_of(self, peer: int) -> str: ...

    def silence_of(self, peer: int) -> float:
        """Seconds since a server had any sign of life from a peer. One that is only stalled still gives some."""

    def drop(self, peer: int) -> None:
        """Close a connection after its messages have gone. No more is heard of that peer, not even CLOSED."""

    def close(self, farewell: Signal = Signal.CLOSED) -> None:
        """With LOST, the other end takes it for a failure of the link."""


class Loopback:
    """One end of connections within this process. The two ends may be on different threads."""

    def __init__(self, address: str = LOOPBACK) -> None:
        self._address = address
        self._inbox: deque[tuple[int, Loopback, bytes | Signal, bool]] = deque()
        self._ends: dict[int, tuple[Loopback, int]] = {}  # by peer: its end, and this end's number there

    def connect(self, address: str = LOOPBACK) -> "Loopback":
        """A new client's end."""
        client = Loopback(address)
        peer = next(number for number in itertools.count() if number not in self._ends)
        self._ends[peer], client._ends[SERVER] = (client, SERVER), (self, peer)
        self._post(peer, Signal.OPENED)
        client._post(SERVER, Signal.OPENED)
        return client

    def _post(self, peer: int, content: bytes | Signal, reliable: bool = True) -> None:
        if peer in self._ends:
            end, number = self._ends[peer]
            end._inbox.append((number, self, content, reliable))

    def receive(self, now: float) -> Arrivals:
        arrivals = Arrivals()
        for _ in range(len(self._inbox)):
            peer, sender, content, reliable = self._inbox.popleft()
            if peer not in self._ends or self._ends[peer][0] is not sender:
                continue
            if reliable or isinstance(content, Signal):
                arrivals.events.append((peer, content))
            else:
                arrivals.senders.append(peer)
                arrivals.packets.append(content)
            if content in (Signal.CLOSED, Signal.LOST):
                del self._ends[peer]
        return arrivals

    def send_message(self, peer: int, message: bytes) -> None:
        self._post(peer, message)

    def send_packets(self, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        for peer, packet in zip(peers, packets, strict=True):
            self._post(peer, packet, reliable=False)

    def flush(self) -> None:
        pass

    def address_of(self, peer: int) -> str:
        return self._ends[peer][0]._address if peer in self._ends else ""

    def silence_of(self, peer: int) -> float:
        return 0.0

    def drop(self, peer: int) -> None:
        self._post(peer, Signal.CLOSED)
        self._ends.pop(peer, None)

    def close(self, farewell: Signal = Signal.CLOSED) -> None:
        for peer in list(self._ends):
            self._post(peer, farewell)
        self._ends.clear()


class Merged:
    """Several transports as one: a listen server has its host's loopback and a socket."""

    def __init__(self, *parts: Transport) -> None:
        self._parts = parts

    def _route(self, peer: int) -> tuple[Transport, int]:
        number, part = divmod(peer, len(self._parts))
        return self._parts[part], number

    def receive(self, now: float) -> Arrivals:
        merged, count = Arrivals(), len(self._parts)
        for index, part in enumerate(self._parts):
            arrivals = part.receive(now)
            merged.events += [(peer * count + index, content) for peer, content in arrivals.events]
            merged.senders += [peer * count + index for peer in arrivals.senders]
            merged.packets += arrivals.packets
        return merged

    def send_message(self, peer: int, message: bytes) -> None:
        part, number = self._route(peer)
        part.send_message(number, message)

    def send_packets(self, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        count = len(self._parts)
        for index, part in enumerate(self._parts):
            own = [packet for peer, packet in zip(peers, packets, strict=True) if peer % count == index]
            part.send_packets([peer // count for peer in peers if peer % count == index], own)

    def flush(self) -> None:
        for part in self._parts:
            part.flush()

    def address_of(self, peer: int) -> str:
        part, number = self._route(peer)
        return part.address_of(number)

    def silence_of(self, peer: int) -> float:
        part, number = self._route(peer)
        return part.silence_of(number)

    def drop(self, peer: int) -> None:
        part, number = self._route(peer)
        part.drop(number)

    def close(self, farewell: Signal = Signal.CLOSED) -> None:
        for part in self._parts:
            part.close(farewell)
