"""Playing alone. The same messages go over the loopback, but the server steps as each input is made."""

import math

from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.net.client import Client
from coney.net.handshake import Identity
from coney.net.host import Host
from coney.net.server import Server
from coney.net.session import Session
from coney.net.transport import Transport
from coney.sim.inputs import Input
from coney.sim.pace import pace_at

_EXCHANGES_TO_JOIN = 4


class Lockstep(Session):
    """There is no buffer, delay or prediction: frame N's input acts on tick N."""

    def __init__(
        self, server: Server, transport: Transport, store: AssetStore, who: Identity, tick_per_frame: bool
    ) -> None:
        super().__init__(transport, store, who, "the game", Host(server))
        self._server, self._tick_per_frame = server, tick_per_frame
        self._ticks = 0
        self._began: float | None = None
        self._pumped_at = 0.0

    @property
    def playing(self) -> bool:
        return self.feed is not None

    def pump(self, now: float) -> int:
        for _ in range(_EXCHANGES_TO_JOIN):
            self._listen()
            if self.feed:
                break
            self._server.listen(self._seconds)
        if not self.feed:
            return 0
        if not self._ticks or self._began is None:
            self._began = self._pumped_at = now
        self.lost_seconds += (now - self._pumped_at) * (1 - pace_at(self.board, self.feed.have))
        self._pumped_at = now
        clock = self._ticks if self._tick_per_frame else (now - self.lost_seconds - self._began) * TICK_HZ
        self.feed.blend = 1.0 if self._tick_per_frame else clock % 1
        self._show()
        return max(0, math.floor(clock) + 1 - self._ticks)

    def submit(self, pad: Input) -> None:
        assert self.feed
        self.feed.shown = self.feed.have
        Client.submit(self, pad)
        super().flush()
        self._ticks += 1
        self._server.tick(self._seconds)
        self._listen()
        self._show()

    def flush(self) -> None:
        """Each input has gone as it was made."""

    @property
    def _seconds(self) -> float:
        """Both ends live by the ticks, so nothing times out in a pause."""
        return self._ticks / TICK_HZ

    def _game_clock(self, now: float) -> tuple[float, bool]:
        """`now` is counted in ticks already."""
        return now, False

    def _listen(self) -> None:
        self._receive(self._seconds)
        self._confirm()

    def _show(self) -> None:
        if feed := self.feed:
            feed.shown, feed.round_trip = feed.have - 1 + feed.blend, 0.0
