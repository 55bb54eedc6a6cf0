"""One match as a server offers it: who holds which player, and what they are all told."""

from collections import defaultdict
from collections.abc import Mapping
from typing import Protocol

from coney.net import messages
from coney.net.guests import Guest, Stage
from coney.net.messages import BoardChanges, Presence, RosterChanges, ToClient
from coney.net.replication import Replication
from coney.net.rules import RuleTeller
from coney.net.transport import Transport
from coney.sim.board import EVERYONE, Board, Change
from coney.sim.limits import MAX_PLAYERS
from coney.sim.simulation import Simulation

_CHANGES_A_MESSAGE = 1024


class Terms(Protocol):
    @property
    def level(self) -> str: ...
    @property
    def mode(self) -> str: ...
    @property
    def max_players(self) -> int: ...


class Match(Protocol):
    """What a server needs of the level in play."""

    @property
    def simulation(self) -> Simulation: ...
    @property
    def board(self) -> Board: ...
    @property
    def options(self) -> Terms: ...
    @property
    def result(self) -> object: ...
    @property
    def sequel(self) -> "Match | None": ...
    @property
    def modded(self) -> bool: ...
    @property
    def stubs_called(self) -> Mapping[str, int]: ...
    def join(self, name: str, character: str = "") -> int: ...
    def leave(self, player: int) -> None: ...
    def step(self) -> None: ...


class Venue:
    def __init__(self, match: Match, serial: int, transport: Transport) -> None:
        self.match, self.serial = match, serial
        self.world = match.simulation.world
        self.tick = int(self.world.tick)  # the next to be stepped
        self.replication = Replication(self.world, serial)
        self.seated: dict[int, Guest] = {}  # by player
        self.absent: dict[int, Guest] = {}  # those who dropped, the earliest first
        self._transport = transport
        self._roster_changes: dict[int, Presence | None] = {}
        self.rules = RuleTeller(match.simulation, serial, match.options.mode)

    def send(self, guest: Guest, message: ToClient) -> None:
        self._transport.send_message(guest.peer, messages.to_client(message))

    def broadcast(self, message: ToClient) -> None:
        if self.seated:
            data = messages.to_client(message)
            for guest in self.seated.values():
                self._transport.send_message(guest.peer, data)

    def place_kept_for(self, guest: Guest) -> int | None:
        return next((player for player, absent in self.absent.items() if absent.is_same_person(guest)), None)

    def seat(self, guest: Guest, now: float) -> None:
        if (kept := self.place_kept_for(guest)) is not None:
            guest.player, guest.name = kept, self.absent.pop(kept).name
        else:
            if self.absent and len(self.seated) + len(self.absent) >= self.match.options.max_players:
                self.release(next(iter(self.absent)))
            guest.player = self.match.join(guest.name, guest.character)
        cues = [change for change in self.announce() if change.player == guest.player and change.once]
        if guest.revision != self.rules.revision:  # they changed while he was loading, or for his character
            self.send(guest, self.rules.whole())
        guest.enter(Stage.PLAYING, now)
        self.seated[guest.player] = guest
        own = self.replication.seat(guest.peer, guest.player, self.tick)
        self.send(guest, messages.Seated(guest.player, self.tick, own))
        standing = [change for change in self.match.board.standing() if change.player in (EVERYONE, guest.player)]
        for part in _in_parts(standing + cues):
            self.send(guest, part)
        everyone = self.seated | self.absent
        self.send(guest, RosterChanges({n: Presence(each.name, n in self.seated) for n, each in everyone.items()}))
        self._roster_changes[guest.player] = Presence(guest.name, present=True)

    def unseat(self, guest: Guest, now: float, may_return: bool) -> None:
        self.replication.unseat(guest.peer)
        self.absent[guest.player] = self.seated.pop(guest.player)
        guest.since = now
        self._roster_changes[guest.player] = Presence(guest.name, present=False)
        if not may_return:
            self.release(guest.player)

    def release(self, player: int) -> None:
        del self.absent[player]
        self.match.leave(player)
        self._roster_changes[player] = None

    def step(self) -> None:
        self.replication.feed(self.tick)
        self.match.step()
        self.announce()
        self.replication.send(self._transport, self.tick)
        self.tick += 1

    def announce(self) -> list[Change]:
        """Tell those who are seated what has changed. Returns the board's part of it."""
        if rules := self.rules.take_changes():
            self.broadcast(rules)
        if self._roster_changes:
            self.broadcast(RosterChanges(self._roster_changes))
            self._roster_changes = {}
        changes = self.match.board.take_changes()
        if changes:
            by_audience = defaultdict(list)
            for change in changes:
                by_audience[change.player].append(change)
            for player, theirs in by_audience.items():
                for part in _in_parts(theirs):
                    if player == EVERYONE:
                        self.broadcast(part)
                    elif player in self.seated:
                        self.send(self.seated[player], part)
        return changes

    def send_pings(self) -> None:
        pings = self.replication.seats["ping_ms"][: max(self.seated, default=MAX_PLAYERS) + 1]
        self.broadcast(messages.Pings(bytes((pings // messages.PING_STEP_MS).clip(0, 0xFF).tolist())))


def _in_parts(changes: list[Change]) -> list[BoardChanges]:
    starts = range(0, len(changes), _CHANGES_A_MESSAGE)
    return [BoardChanges.of(changes[start : start + _CHANGES_A_MESSAGE]) for start in starts]
