"""A client's work each tick, for one level: snapshots into the history, and inputs out at the right time."""

import math
from collections import deque

import numpy as np

from coney.assets.timing import TICK_HZ
from coney.jit.records import raw_bytes
from coney.net import frames, packets, receiving
from coney.net.clock import Steering
from coney.net.fields import frame_words
from coney.net.formats import MalformedError
from coney.net.messages import Seated
from coney.net.own import OWN_WORDS, own_bounds
from coney.net.packets import INPUTS_A_PACKET, NO_MARGIN, NO_TICK, RING_TICKS, InputPacket
from coney.net.receiving import MALFORMED, STALE, Ear
from coney.sim.inputs import Input
from coney.sim.limits import HISTORY_TICKS, MAX_PLAYERS
from coney.sim.seen import History

MAX_AHEAD_TICKS = 28  # of the server's last word; past this the client waits
STALL_TICKS = 8.0  # a frame this long says nothing about the link
_EXTRAPOLATED_TICKS = 2
_OVERTAKEN_TICKS = 4  # that the server may play with no input having been due, before the clocks are set afresh
_CATCH_UP = 1.5  # how fast the others are drawn after a wait for snapshots
_LOSS_TICKS = 300
_REPEAT_TICKS, _HASTY_REPEAT_TICKS = 1.5, 0.45  # between packets when there is no new input
_HEAVY_LOSS = 0.025
_GAP_CHANCE = 0.002  # that a delta is in no snapshot that arrives


class Feed:
    """Times are the client's own clock, in ticks."""

    def __init__(self, seated: Seated, serial: int, history: History, round_trip: float) -> None:
        sound = 0 <= seated.player < MAX_PLAYERS and 0 <= seated.tick <= packets.LAST_TICK
        if not sound or len(seated.own) != 4 * OWN_WORDS:
            raise MalformedError("a seat that cannot be")
        self.player = seated.player
        self.tick = seated.tick  # of the next input
        self.have = NO_TICK  # the newest frame in the history
        self.own_tick, self.own = seated.tick - 1, np.frombuffer(seated.own, np.int32).copy()
        self.shown = float(self.own_tick)  # the time at which the others are drawn
        self.blend = 0.0
        self.round_trip, self.loss, self.margin = round_trip, 0.0, 0.0
        self.in_step = False
        self._epoch, self._frames = serial % packets.EPOCHS, frame_words(history)
        self._stream, self._log = frames.new_stream(), packets.new_log()
        self._owns, self._bounds = np.zeros((RING_TICKS + 1, OWN_WORDS), np.int32), own_bounds()
        self._ear, self._packet = Ear.new(), InputPacket.new()
        self._ear.newest, self._packet.epoch = seated.tick, self._epoch
        self._packet_bytes = raw_bytes(self._packet)
        self._newest = NO_TICK  # of the snapshots
        self._made: list[tuple[int, float, float]] = [(NO_TICK, 0, 0)] * RING_TICKS  # tick, when due, when sent
        self._round_trips: deque[float] = deque(maxlen=16)
        self._now = self._before = self._sent_at = -math.inf
        self._unsent = False
        self._led_at = self.own_tick  # the server's last word when the clock was last ahead of it
        self._lead = self._delay = Steering(0, 0, 0)
        self._check_own()

    @property
    def view_tick(self) -> int:
        return min(round(self.shown), self.have)

    @property
    def server_tick(self) -> float:
        """About where the server's clock stands: half a round trip behind the lead at which inputs are just in time."""
        return self._now + self._lead.level - self.round_trip / 2 - 0.5 if self.in_step else self.own_tick

    def take(self, arrived: list[bytes], now: float, slowed: bool = False) -> None:
        """In slow motion the link seems quicker than it will be afterwards, so nothing is learnt of it."""
        self._before, self._now = self._now, now
        had, steady = self.have, now - self._before < STALL_TICKS and not slowed
        for packet in arrived:
            if packet[:1] == bytes([self._epoch]):
                self._take_snapshot(packet, steady)
            elif packet[:1] == bytes([self._epoch | packets.KEYFRAME]):
                self._take_keyframe(packet)
        while arrived and frames.decode_next(self._stream, self._log, self._frames):
            self.have += 1
            self._publish(self.have)
        if self.in_step and self.have > had and steady:
            self._delay.add(now - had - 1)  # how late the first of these frames came
        elif not self.in_step and self.have != NO_TICK and self._newest != NO_TICK:
            self._set_clocks()
            self.in_step, self.shown, self._before = True, float(self.have - 1), now

    def _set_clocks(self) -> None:
        self._lead = Steering(self._newest + self.round_trip + 2 - self._now, uncovered=0.0, spare=0.2)
        self._delay = Steering(self._now - self.have + 0.5, uncovered=0.01, spare=0.1)
        self._led_at = self.own_tick

    def _take_snapshot(self, packet: bytes, steady: bool) -> None:
        tick, margin = receiving.read_snapshot(np.frombuffer(packet, np.uint8), self._ear, self._owns, self._log)
        if tick == MALFORMED:
            raise MalformedError("a malformed snapshot")
        if tick == STALE:
            return
        if self._newest != NO_TICK:
            # Each tick passed counts as lost until its snapshot comes. An outage counts as little.
            passed = min(max(tick - self._newest, 0), 4)
            self.loss = max(0.0, self.loss + (passed * (1 - self.loss) - 1) / _LOSS_TICKS)
        self._newest = max(self._newest, tick)
        if tick > self.own_tick and self._ear.heard == tick:
            self.own_tick, self.own = tick, self._owns[tick % RING_TICKS]
            self._check_own()
        made, due, sent = self._made[(tick + margin) % RING_TICKS]
        if margin != NO_MARGIN and made == tick + margin and steady:
            self._lead.add(tick - due)  # the lead with which that input would just have been in time
            self._round_trips.append(self._now - sent)
            self.round_trip, self.margin = min(self._round_trips), self.margin + (margin - self.margin) / 8

    def _take_keyframe(self, packet: bytes) -> None:
        stream = frames.unpack_keyframe(packet[1:])
        if stream is None:
            raise MalformedError("a malformed keyframe")
        if (tick := int(stream.head.tick)) > self.have:
            self._stream, first = stream, tick - HISTORY_TICKS + 1
            for skipped in range(first if self.have == NO_TICK else max(first, self.have + 1), tick + 1):
                self._publish(skipped)
            self.have = tick

    def _publish(self, tick: int) -> None:
        if not frames.publish_frame(self._stream, self._frames, tick):
            raise MalformedError("a frame with a value out of range")

    def _check_own(self) -> None:
        if not receiving.within(self.own, *self._bounds):
            raise MalformedError("a human with a value out of range")

    def stand_in_for(self, tick: int) -> None:
        """Make sure that the history has something for a frame that has not come yet."""
        if tick > self.have:
            self._publish(tick)

    def steer(self) -> int:
        """Move both clocks up to the last `take`. Gives how many inputs are due."""
        # Only inputs teach the lead, so a clock that has lost time, and makes none, would never make it up.
        if self._now + self._lead.level >= self.own_tick + 1:
            self._led_at = self.own_tick
        elif self.own_tick - self._led_at > _OVERTAKEN_TICKS:
            self._set_clocks()
        elapsed = min(self._now - self._before, STALL_TICKS)
        # A frame is needed from the time of the one before it.
        wanted = self._now - self._delay.advance(elapsed) - 1
        caught_up = wanted if wanted - self.shown > STALL_TICKS else min(wanted, self.shown + _CATCH_UP * elapsed)
        self.shown = max(self.shown, min(caught_up, self.have + _EXTRAPOLATED_TICKS))
        clock = self._now + self._lead.advance(elapsed)
        last = min(math.floor(clock), self.own_tick + MAX_AHEAD_TICKS)
        backlog = INPUTS_A_PACKET - 1 if self._packet.count else 0  # play begins with an input that is in time
        self.tick = max(self.tick, self.own_tick + 1, last - backlog)
        self.blend = max(0.0, min(clock - max(last, self.tick - 1), 1.0))
        return max(0, last - self.tick + 1)

    def add_input(self, pad: Input) -> None:
        receiving.pack_input(self._packet, pad, self.tick, self.view_tick)
        self._made[self.tick % RING_TICKS] = self.tick, max(self.tick - self._lead.level, self._before), self._now
        self.tick += 1
        self._unsent = True

    def packet(self) -> bytes | None:
        """The inputs and acknowledgements, if there are new inputs or it has been a while."""
        repeat_ticks = _HASTY_REPEAT_TICKS if self.loss > _HEAVY_LOSS else _REPEAT_TICKS
        if not self._unsent and self._now - self._sent_at < repeat_ticks:
            return None
        self._unsent, self._sent_at = False, self._now
        copies = math.ceil(math.log(_GAP_CHANCE) / math.log(max(0.01, min(self.loss, 0.5))))
        receiving.acknowledge(self._packet, self._ear, self._log, self.have, copies, round(self.ping_ms))
        return self._packet_bytes.tobytes()

    @property
    def ping_ms(self) -> float:
        return self.round_trip * 1000 / TICK_HZ
