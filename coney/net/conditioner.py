"""A bad network, on purpose: a transport that delays, loses, repeats and reorders another's traffic."""

import heapq
import itertools
import random
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from coney.errors import ConeyError
from coney.net.transport import Arrivals, Event, Signal, Transport

_MOST = {"latency": 5000, "jitter": 5000, "loss": 100, "duplicate": 100, "reorder": 100}
_HELD_BACK_SECONDS = 0.05  # long enough for the next packet to overtake
_RESEND_SECONDS = 0.05  # beyond the round trip


@dataclass(frozen=True)
class Link:
    """Each way, in milliseconds and per cent."""

    latency: float = 0
    jitter: float = 0
    loss: float = 0
    duplicate: float = 0
    reorder: float = 0

    @classmethod
    def parse(cls, text: str) -> "Link":
        """From `latency=50,jitter=5,loss=2`."""
        values = {}
        for part in filter(str.strip, text.split(",")):
            name, _, number = (word.strip() for word in part.lower().partition("="))
            if name not in _MOST:
                raise ConeyError(f"a link has no {name!r}; choose from {', '.join(_MOST)}, as in latency=50,loss=2")
            if not (number.replace(".", "", 1).isdecimal() and float(number) <= _MOST[name]):
                raise ConeyError(f"a link's {name} is a number from 0 to {_MOST[name]}, not {number!r}")
            values[name] = float(number)
        return cls(**values)


class _Direction:
    """What is on its way in one direction."""

    def __init__(self, chance: random.Random) -> None:
        self._chance = chance
        self._order = itertools.count()
        self._packets: list[tuple[float, int, int, bytes]] = []
        self._events: dict[int, deque[tuple[float, bytes | Signal]]] = {}

    def _happens(self, per_cent: float) -> bool:
        return per_cent > 0 and self._chance.random() * 100 < per_cent

    def _delay(self, link: Link) -> float:
        return max(0.0, link.latency + link.jitter * (2 * self._chance.random() - 1)) / 1000

    def add_packets(self, link: Link, now: float, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        for peer, packet in zip(peers, packets, strict=True):
            for _ in range(0 if self._happens(link.loss) else 1 + self._happens(link.duplicate)):
                due = now + self._delay(link) + _HELD_BACK_SECONDS * self._happens(link.reorder)
                heapq.heappush(self._packets, (due, next(self._order), peer, packet))

    def add_event(self, link: Link, now: float, peer: int, content: bytes | Signal) -> None:
        self._events.setdefault(peer, deque()).append((now + self._delay(link), content))

    def _due_events(self, link: Link, now: float) -> Iterator[Event]:
        for peer, queue in list(self._events.items()):
            while queue and queue[0][0] <= now:
                content = queue.popleft()[1]
                if self._happens(link.loss):  # it is sent again, and holds up those behind it
                    queue.appendleft((now + 2 * self._delay(link) + _RESEND_SECONDS, content))
                else:
                    yield peer, content
            if not queue:
                del self._events[peer]

    def due(self, link: Link, now: float) -> Arrivals:
        arrivals = Arrivals(list(self._due_events(link, now)) if self._events else [])
        while self._packets and self._packets[0][0] <= now:
            _, _, peer, packet = heapq.heappop(self._packets)
            arrivals.senders.append(peer)
            arrivals.packets.append(packet)
        return arrivals

    def forget(self, peer: int) -> list[bytes | Signal]:
        """Take back what is on its way for a peer, and return the reliable part."""
        self._packets = sorted(waiting for waiting in self._packets if waiting[2] != peer)
        return [content for _, content in self._events.pop(peer, ())]

    def peers(self) -> list[int]:
        return list(self._events)


class Conditioner:
    """Time moves only in `receive`, so delays are rounded up to the caller's frames."""

    def __init__(self, inner: Transport, link: Link, seed: int | None = None) -> None:
        self.link = link
        self._inner = inner
        self._now = 0.0
        chance = random.Random(seed)
        self._incoming, self._outgoing = _Direction(chance), _Direction(chance)

    def receive(self, now: float) -> Arrivals:
        self._now = now
        self._release()
        arrivals = self._inner.receive(now)
        for peer, content in arrivals.events:
            if content in (Signal.CLOSED, Signal.LOST):
                self._outgoing.forget(peer)
            self._incoming.add_event(self.link, now, peer, content)
        self._incoming.add_packets(self.link, now, arrivals.senders, arrivals.packets)
        return self._incoming.due(self.link, now)

    def _release(self) -> None:
        due = self._outgoing.due(self.link, self._now)
        for peer, content in due.events:
            assert isinstance(content, bytes)
            self._inner.send_message(peer, content)
        if due.packets:
            self._inner.send_packets(due.senders, due.packets)

    def send_message(self, peer: int, message: bytes) -> None:
        self._outgoing.add_event(self.link, self._now, peer, message)

    def send_packets(self, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        self._outgoing.add_packets(self.link, self._now, peers, packets)

    def flush(self) -> None:
        self._release()
        self._inner.flush()

    def address_of(self, peer: int) -> str:
        return self._inner.address_of(peer)

    def silence_of(self, peer: int) -> float:
        return self._inner.silence_of(peer)

    def drop(self, peer: int) -> None:
        self._hurry(peer)
        self._inner.drop(peer)

    def close(self, farewell: Signal = Signal.CLOSED) -> None:
        for peer in self._outgoing.peers():
            self._hurry(peer)
        self._inner.close(farewell)

    def _hurry(self, peer: int) -> None:
        self._incoming.forget(peer)
        for content in self._outgoing.forget(peer):
            assert isinstance(content, bytes)
            self._inner.send_message(peer, content)


def conditioned(transport: Transport, link: Link | None) -> Transport:
    return Conditioner(transport, link) if link else transport
