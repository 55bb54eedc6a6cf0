"""The server's work each tick, for one level: inputs into the world, and the world out as snapshots."""

import itertools
from array import array

import numpy as np

from coney.net import frames, packets, serving
from coney.net.fields import frame_words
from coney.net.own import OWN_WORDS, human_words
from coney.net.packets import INPUT_PACKET, RING_TICKS, InputPacket
from coney.net.serving import Fault, Seat
from coney.net.transport import MAX_PEERS, MOST_ARRIVALS, Arrivals, Transport
from coney.sim.inputs import Input
from coney.sim.limits import MAX_PLAYERS, NOBODY
from coney.sim.state import World


class Replication:
    def __init__(self, world: World, serial: int) -> None:
        self.seats = Seat.rows(MAX_PLAYERS)
        self.peers: list[int] = []  # of those who are seated
        self.bytes_sent = 0
        self._epoch = serial % packets.EPOCHS
        self._players, self._humans = world.players, human_words(world.humans)
        self._frames, self._stream, self.log = frame_words(world.history), frames.new_stream(), packets.new_log()
        self._player_of = np.full(MAX_PEERS, NOBODY, np.int32)
        self._owns = np.zeros((MAX_PLAYERS, RING_TICKS + 1, OWN_WORDS), np.int32)
        self._out = np.zeros((MAX_PLAYERS + 1) * packets.SNAPSHOT_BYTES, np.uint8)
        self._inbox, self._senders = InputPacket.rows(MOST_ARRIVALS), np.zeros(MOST_ARRIVALS, np.intc)
        # Each tick starts with cold caches, and then a call into numpy costs ten times what a memoryview does.
        self._inbox_bytes, self._sender_words = np.asarray(self._inbox).view(np.uint8).data, self._senders.data
        self._out_bytes = self._out.data
        self._count_seats()

    def seat(self, peer: int, player: int, tick: int) -> bytes:
        """Give a peer a player's pad from this tick on. Returns that player's own words."""
        self.seats[player] = Seat.new()
        self.seats["first_sent"][player] = self.seats["heard_at"][player] = tick
        self._player_of[peer] = player
        self._count_seats()
        human = int(self._players[player].human)
        words = np.zeros(OWN_WORDS, np.int32) if human == NOBODY else np.append(self._humans[human], human + 1)
        return words.astype(np.int32).tobytes()

    def unseat(self, peer: int) -> None:
        self._players["input"][self._player_of[peer]] = Input.new()
        self._player_of[peer] = NOBODY
        self._count_seats()

    def _count_seats(self) -> None:
        self.peers = np.flatnonzero(self._player_of != NOBODY).tolist()
        self._seated = self._player_of[self.peers]
        self._ends = np.zeros(len(self.peers) + 1, np.int32)
        self._end_words = self._ends.data

    def take(self, arrivals: Arrivals, tick: int) -> dict[int, Fault]:
        """Buffer the inputs that have come. Returns the peers at fault."""
        senders, arrived, faults = arrivals.senders[:MOST_ARRIVALS], arrivals.packets[:MOST_ARRIVALS], {}
        if set(map(len, arrived)) != {INPUT_PACKET.itemsize}:
            sound = [len(packet) == INPUT_PACKET.itemsize for packet in arrived]
            faults = {peer: Fault.MALFORMED for peer, fits in zip(senders, sound, strict=True) if not fits}
            senders, arrived = list(itertools.compress(senders, sound)), list(itertools.compress(arrived, sound))
        count, joined = len(senders), b"".join(arrived)
        self._sender_words[:count], self._inbox_bytes[: len(joined)] = array("i", senders), joined
        if serving.take_packets(self.seats, self._player_of, self._senders, self._inbox, count, self._epoch, tick):
            found = zip(self.peers, self.seats["fault"][self._seated].tolist(), strict=True)
            faults |= {peer: Fault(fault) for peer, fault in found if fault}
        return faults

    def feed(self, tick: int) -> None:
        serving.feed_players(self.seats, self._seated, self._players, tick)

    def send(self, transport: Transport, tick: int) -> None:
        """Send everyone the tick that has just been stepped."""
        if not self.peers:
            return
        frames.encode_frame(self._stream, self.log, self._frames, tick)
        state = (self.seats, self._seated, self._players, self._humans, self._owns, self.log)
        if serving.write_snapshots(*state, self._epoch, tick, self._out, self._ends):
            keyframe = bytes([packets.KEYFRAME | self._epoch]) + frames.pack_keyframe(self._stream)
            wanting = list(itertools.compress(self.peers, self.seats["keyframe_at"][self._seated] == tick))
            transport.send_packets(wanting, [keyframe] * len(wanting))
            self.bytes_sent += len(keyframe) * len(wanting)
        ends = self._end_words.tolist()
        written = self._out_bytes[: ends[-1]].tobytes()
        transport.send_packets(self.peers, [written[start:end] for start, end in itertools.pairwise(ends)])
        self.bytes_sent += ends[-1]
