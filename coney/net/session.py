"""A game as its player has it: a connection, with his own human predicted and a picture of everyone."""

from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from coney.assets.store import AssetStore
from coney.assets.tables import Tables
from coney.assets.timing import TICK_HZ
from coney.errors import ConeyError
from coney.net import drawing
from coney.net.client import Client
from coney.net.feed import Feed
from coney.net.handshake import Identity, data_differences
from coney.net.messages import Level, Rules
from coney.net.picture import Picture
from coney.net.prediction import Prediction
from coney.net.text import clean_text
from coney.net.transport import Transport
from coney.sim.inputs import Input
from coney.sim.limits import NOBODY
from coney.sim.simulation import Simulation
from coney.sim.state import Human

if TYPE_CHECKING:
    from coney.net.host import Host

from coney.net.messages import ChatLine as ChatLine  # isort: skip


class NetStats(NamedTuple):
    ping_ms: float = 0.0
    loss: float = 0.0  # the share of snapshots
    bytes_in: int = 0
    bytes_out: int = 0
    buffer_ticks: float = 0.0  # how early inputs reach the server
    delay_ticks: float = 0.0  # how far behind the newest frame the others are drawn
    corrections: int = 0
    last_correction_m: float = 0.0


class Session(Client):
    """Each frame: `pump`, `submit` as many inputs as it asks for, then `draw`."""

    def __init__(
        self, transport: Transport, store: AssetStore, who: Identity, where: str, host: "Host | None" = None
    ) -> None:
        super().__init__(transport, who, where)
        self.host = host  # of a server in this process
        self.simulation: Simulation
        self.picture = Picture.new()
        self.store = store
        self._prediction: Prediction | None = None
        self._easel = drawing.Easel.new()
        self._drawn_at: float | None = None
        self._earlier_corrections = 0

    @property
    def tables(self) -> Tables:
        return self.simulation.tables

    @property
    def own(self) -> Human | None:
        """As the latest input left him."""
        return self._prediction.own if self._prediction else None

    @property
    def own_id(self) -> int:
        return self._prediction.own_id if self._prediction else NOBODY

    @property
    def view_tick(self) -> int:
        return self.feed.view_tick if self.feed else 0

    @property
    def blend(self) -> float:
        """How far the own human is drawn from his last tick but one to his last."""
        return self.feed.blend if self.feed else 1.0

    @property
    def stats(self) -> NetStats:
        feed, prediction = self.feed, self._prediction
        if not (feed and prediction):
            return NetStats(bytes_in=self.bytes_in, bytes_out=self.bytes_out, corrections=self._earlier_corrections)
        link = (feed.ping_ms, feed.loss, self.bytes_in, self.bytes_out, feed.margin, feed.have - feed.shown)
        return NetStats(*link, self._earlier_corrections + prediction.corrections, prediction.last_correction_m)

    def pump(self, now: float) -> int:
        if self.host:
            self.host.check()
        due = super().pump(now)
        self._confirm()
        return due

    def submit(self, pad: Input) -> None:
        assert self.feed and self._prediction
        tick = self.feed.tick
        super().submit(pad)
        self.feed.stand_in_for(int(pad.view_tick))
        self._prediction.predict(tick, pad)

    def draw(self, now: float) -> Picture:
        """Send this frame's inputs, and bring the picture up to now. Between levels it stays as it was."""
        self.flush()
        now -= self.lost_seconds
        feed, prediction, moment = self.feed, self._prediction, self._easel.now
        if feed and prediction and self.playing:
            moment.elapsed = (now - (now if self._drawn_at is None else self._drawn_at)) * TICK_HZ
            moment.shown, moment.have, moment.own = feed.shown, feed.have, prediction.own_id
            moment.own_tick, moment.own_time = prediction.tick, prediction.tick - 1 + feed.blend
            moment.corrections, simulation = prediction.corrections, self.simulation
            drawing.draw(self.picture, self._easel, self.history, prediction.path, simulation.rules, simulation.mesh)
        self._drawn_at = now
        return self.picture

    def close(self) -> None:
        # The server goes first, so that its figures still count this player.
        if self.host:
            self.host.close()
        super().close()

    def _confirm(self) -> None:
        if self.feed and self._prediction:
            self._prediction.confirm(self.feed.own_tick, self.feed.own)

    def _load(self, level: Level) -> dict[str, str]:
        self._earlier_corrections, self._prediction = self.stats.corrections, None
        try:
            self.simulation = Simulation(self.store, level.name, Tables(), level.seed)
        except ConeyError as error:
            self._fail(f"{self._where} plays {clean_text(level.name, 80)}, which cannot be loaded here: {error}")
        self.history, digest = self.simulation.world.history, self.simulation.digest()
        if differences := data_differences(level.digest, digest):
            self._fail(f"your game data differs from that of {self._where}: {differences}")
        self._adopt(level.rules)
        return digest

    def _adopt(self, rules: Rules) -> None:
        try:
            with np.errstate(over="raise"):
                self.simulation.adopt(rules.tables, rules.tuning, rules.shared)
        except (ConeyError, ArithmeticError) as error:
            self._fail(f"cannot play by the rules of {self._where}: {error}")

    def _sit(self, feed: Feed) -> None:
        super()._sit(feed)
        self._prediction = Prediction(self.simulation, feed.player, feed.own_tick, feed.own)
        self.picture, self._easel = Picture.new(), drawing.Easel.new()
