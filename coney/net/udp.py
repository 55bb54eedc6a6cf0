"""The transport over UDP, by ENet."""

import socket
import threading
import time
from collections import Counter
from collections.abc import Sequence
from typing import Any

import enet

from coney.errors import ConeyError
from coney.net.address import Address
from coney.net.settings import MAX_CLIENT_BYTES_PER_SECOND, WAITING_PLACES
from coney.net.transport import MOST_ARRIVALS, Arrivals, Event, Signal
from coney.sim.limits import MAX_PLAYERS

_MESSAGES, _PACKETS, _CHANNELS = 0, 1, 2
_ONE_DATAGRAM = 1360  # ENet would make a longer packet reliable, unless told to send it in unreliable fragments
_BATCH_DATAGRAMS = 256
_ON_PURPOSE = 1  # a disconnection's data, which is 0 after a timeout
_HALF_OPEN_SLOTS = 96
_SWEEP_SECONDS = 0.5
_UNSETTLED_SECONDS = 3.0  # to finish opening or closing
_FAREWELL_SECONDS = 0.3
_SOCKET_BUFFER_BYTES = 1 << 21
_STALL_SECONDS = 0.5


class _Enet:
    def __init__(self, host: Any) -> None:
        self._host = host
        self._peers: dict[int, Any] = {}  # those that are open, by slot
        self._slots = host.peers

    def receive(self, now: float) -> Arrivals:
        arrivals, host = Arrivals(), self._host
        next_event, add_sender, add_packet = host.check_events, arrivals.senders.append, arrivals.packets.append
        received, nothing = enet.EVENT_TYPE_RECEIVE, enet.EVENT_TYPE_NONE
        host.totalReceivedPackets = read = 0
        while read < MOST_ARRIVALS and len(arrivals.packets) < MOST_ARRIVALS:
            try:
                event = host.service(0)  # with a timeout it would hold the GIL
            except OSError:  # a stray datagram too long for ENet's buffer
                host.totalReceivedPackets = read = host.totalReceivedPackets + 1
                continue
            # ENet stops reading early at the end of a batch, even one of junk, and when a peer comes or goes.
            before, read, kind = read, host.totalReceivedPackets, event.type
            emptied = read - before < _BATCH_DATAGRAMS and kind in (received, nothing)
            while event is not None and kind != nothing:
                if event.type == received and event.channelID:
                    add_sender(event.peer.incomingPeerID)
                    add_packet(event.packet.data)
                else:
                    self._note(event, arrivals.events)
                event = next_event()
            if emptied:
                break
        return arrivals

    def _note(self, event: Any, events: list[Event]) -> None:
        slot = event.peer.incomingPeerID
        if event.type == enet.EVENT_TYPE_CONNECT:
            event.peer.packetThrottleDeceleration = 0  # or ENet drops packets itself when the round trip grows
            self._peers[slot] = event.peer
            events.append((slot, Signal.OPENED))
        elif event.type == enet.EVENT_TYPE_RECEIVE:
            message = event.packet.data  # ENet frees it only if it is read
            if slot in self._peers:
                events.append((slot, message))
        elif self._peers.pop(slot, None) is not None:
            events.append((slot, Signal.CLOSED if event.data == _ON_PURPOSE else Signal.LOST))

    def send_message(self, peer: int, message: bytes) -> None:
        if peer in self._peers:
            self._peers[peer].send(_MESSAGES, enet.Packet(message, enet.PACKET_FLAG_RELIABLE))

    def send_packets(self, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        whole, fragments = enet.PACKET_FLAG_UNSEQUENCED, enet.PACKET_FLAG_UNRELIABLE_FRAGMENT
        wrap = enet.Packet
        for peer, packet in zip(map(self._peers.get, peers), packets, strict=True):
            if peer is not None:
                peer.send(_PACKETS, wrap(packet, whole if len(packet) <= _ONE_DATAGRAM else fragments))

    def flush(self) -> None:
        self._host.flush()

    def address_of(self, peer: int) -> str:
        return str(self._slots[peer].address.host)

    def silence_of(self, peer: int) -> float:
        return 0.0

    def drop(self, peer: int) -> None:
        if peer in self._peers:
            self._peers.pop(peer).disconnect_later(_ON_PURPOSE)

    def close(self, farewell: Signal = Signal.CLOSED) -> None:
        """Wait a moment for the last messages to be acknowledged, then free the port."""
        if self._host is None:
            return
        why = _ON_PURPOSE if farewell is Signal.CLOSED else 0
        for peer in self._peers.values():
            peer.disconnect_later(why)
        closing = (enet.PEER_STATE_DISCONNECT_LATER, enet.PEER_STATE_DISCONNECTING)
        deadline = time.monotonic() + self._farewell_seconds()
        _Enet.receive(self, 0.0)
        while time.monotonic() < deadline and any(slot.state in closing for slot in self._slots):
            time.sleep(0.005)
            _Enet.receive(self, 0.0)
        for slot in self._slots:
            slot.disconnect_now(why)
        # Peers point into the host, which has no close() but its destruction.
        self._peers, self._slots, self._host = {}, [], None

    def _farewell_seconds(self) -> float:
        return _FAREWELL_SECONDS


class UdpServer(_Enet):
    def __init__(self, address: Address, players: int = MAX_PLAYERS) -> None:
        host, port = address.resolved()
        slots = players + WAITING_PLACES + _HALF_OPEN_SLOTS  # ENet looks at each of them several times a tick
        try:
            super().__init__(enet.Host(enet.Address(host.encode(), port), slots, _CHANNELS))
        except MemoryError:  # how pyenet reports any failure to bind
            raise ConeyError(_why_not_bound(Address(host, port))) from None
        self.address = Address(host, self._host.address.port)
        with socket.fromfd(self._host.socket.fileno(), socket.AF_INET, socket.SOCK_DGRAM) as same:
            # ENet's own size holds too few datagrams for a full server that reads once a tick.
            same.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, _SOCKET_BUFFER_BYTES)
            same.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _SOCKET_BUFFER_BYTES)
        self._swept = 0.0
        self._unsettled: dict[int, float] = {}  # since when, by slot
        self._received: dict[int, int] = {}
        self._silent_since: dict[int, float] = {}

    def receive(self, now: float) -> Arrivals:
        arrivals = super().receive(now)
        for slot, content in arrivals.events:
            if content is Signal.OPENED and self._slots[slot].channelCount != _CHANNELS:
                arrivals.events.append((slot, Signal.CLOSED))  # not Coney; pyenet leaks what it cannot send
                self.drop(slot)
        if now - self._swept >= _SWEEP_SECONDS:
            before, self._received = (
                self._received,
                {slot: each.incomingDataTotal for slot, each in self._peers.items()},
            )
            arrivals.events += [(slot, Signal.FLOODED) for slot in self._flooding(before, now - self._swept)]
            silent = (slot for slot, total in self._received.items() if total == before.get(slot))
            self._silent_since = {slot: self._silent_since.get(slot, self._swept) for slot in silent}
            self._free_unsettled(now)
            self._swept = now
        return arrivals

    def silence_of(self, peer: int) -> float:
        return self._swept - self._silent_since.get(peer, self._swept)

    def _flooding(self, before: dict[int, int], seconds: float) -> list[int]:
        """ENet would gather 32 MB of one message before it showed any, so count the bytes as they come."""
        most = MAX_CLIENT_BYTES_PER_SECOND * max(seconds, 1.0)
        return [slot for slot, total in self._received.items() if total > most and total - before.get(slot, 0) > most]

    def _free_unsettled(self, now: float) -> None:
        """ENet keeps a half-open connection for half a minute. Under pressure, the busiest address loses its own."""
        free, open_slots = enet.PEER_STATE_DISCONNECTED, self._peers
        unsettled = [slot for slot, peer in enumerate(self._slots) if slot not in open_slots and peer.state != free]
        self._unsettled = {slot: self._unsettled.get(slot, now) for slot in unsettled}
        doomed = {slot for slot, since in self._unsettled.items() if now - since > _UNSETTLED_SECONDS}
        if len(self._slots) - len(open_slots) - len(unsettled) < _HALF_OPEN_SLOTS // 4:
            busiest = Counter(map(self.address_of, unsettled)).most_common(1)
            doomed.update(slot for slot in unsettled if self.address_of(slot) == busiest[0][0])
        for slot in doomed:
            self._slots[slot].reset()
            del self._unsettled[slot]


def _why_not_bound(address: Address) -> str:
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.bind((address.host, 0))
        except OSError:
            return f"cannot listen on {address}: {address.host} is not this machine's address; give --host a port alone"
    reason = "is in use, or needs privileges" if address.port < 1024 else "is in use"
    return f"cannot listen on {address}: UDP port {address.port} {reason}; stop what has it, or give --host another"


class UdpClient(_Enet):
    def __init__(self, address: Address) -> None:
        host, port = address.resolved()
        super().__init__(enet.Host(None, 1, _CHANNELS))
        self._host.connect(enet.Address(host.encode(), port), _CHANNELS)

    def _farewell_seconds(self) -> float:
        return 0.0  # if a client's goodbye is lost, the server only holds his place for a while


class TendedUdpClient(UdpClient):
    """Answers the server from a thread while its owner is stalled, as when a level loads or a window is dragged."""

    def __init__(self, address: Address) -> None:
        super().__init__(address)
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._kept: list[Event] = []
        self._polled = time.monotonic()
        threading.Thread(target=self._tend, name="keep-alive", daemon=True).start()

    def _tend(self) -> None:
        while not self._closed.wait(_STALL_SECONDS / 2):
            with self._lock:
                if not self._closed.is_set() and time.monotonic() - self._polled > _STALL_SECONDS:
                    self._kept += super().receive(0.0).events

    def receive(self, now: float) -> Arrivals:
        with self._lock:
            arrivals = super().receive(now)
            arrivals.events[:0], self._kept = self._kept, []
            self._polled = time.monotonic()
            return arrivals

    def send_message(self, peer: int, message: bytes) -> None:
        with self._lock:
            super().send_message(peer, message)

    def send_packets(self, peers: Sequence[int], packets: Sequence[bytes]) -> None:
        with self._lock:
            super().send_packets(peers, packets)

    def flush(self) -> None:
        with self._lock:
            super().flush()

    def drop(self, peer: int) -> None:
        with self._lock:
            super().drop(peer)

    def close(self, farewell: Signal = Signal.CLOSED) -> None:
        with self._lock:
            self._closed.set()
            super().close(farewell)
