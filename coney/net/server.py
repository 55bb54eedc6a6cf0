"""The authoritative server: it admits, serves and drops connections. It has no socket or clock of its own."""

import logging
import secrets
import time
from collections import Counter
from pathlib import Path
from typing import Any, assert_never

from coney.assets.timing import TICK_HZ
from coney.errors import ConeyError
from coney.net import messages, settings
from coney.net.formats import MalformedError
from coney.net.guests import Guest, Stage
from coney.net.handshake import NONCE_BYTES, Lock
from coney.net.messages import ChatLine, Hello, Join, Ready, Say
from coney.net.outputs import TickTimes, write_trace
from coney.net.serving import Fault
from coney.net.settings import ServerSettings
from coney.net.text import clean_text, unique_name
from coney.net.transport import Signal, Transport
from coney.net.venue import Match, Venue
from coney.sim.pace import pace_at

log = logging.getLogger(__name__)

_CHORE_SECONDS = 1.0
_PING_CHORES = 3
_TAKEOVER_SECONDS = 1.5  # a connection this quiet gives way when its player comes back on another
_FAULTS = {Fault.MALFORMED: "it sent a malformed input", Fault.TOO_FAST: "it sent inputs too fast"}


class Server:
    def __init__(self, match: Match, transport: Transport, options: ServerSettings, trace: Path | None = None) -> None:
        self.options = options
        self.guests: dict[int, Guest] = {}  # by peer
        self.banned: set[str] = set()  # addresses
        self.tick_times = TickTimes()
        self.players_peak = 0
        self._transport, self._trace = transport, trace.open("w") if trace else None
        self._lock = Lock(options.password)
        self.venue = Venue(match, 1, transport)
        self._now = self._next_chores = 0.0
        self._chores = 0
        self._lines_on_strangers = settings.Allowance(1, 20, 0.0)  # so that they cannot fill a disk
        self._earlier_hits = self._earlier_bytes = 0
        self._first_result: object = None

    @property
    def match(self) -> Match:
        return self.venue.match

    @property
    def level_name(self) -> str:
        return self.match.simulation.level_name

    @property
    def tick_seconds(self) -> float:
        """From the latest tick to the next."""
        return 1 / (TICK_HZ * pace_at(self.match.board, self.venue.tick - 1))

    @property
    def bytes_sent(self) -> int:
        return self._earlier_bytes + self.venue.replication.bytes_sent

    @property
    def humans(self) -> int:
        return int((self.venue.world.humans["generation"] != 0).sum())

    @property
    def hits(self) -> int:
        return self._earlier_hits + int(self.venue.world.hits)

    def listen(self, now: float) -> None:
        """Take in what has arrived, without stepping."""
        self._now = now
        arrivals = self._transport.receive(now)
        for peer, content in arrivals.events:
            self._hear(peer, content)
        if arrivals.packets:
            for peer, fault in self.venue.replication.take(arrivals, self.venue.tick).items():
                if peer in self.guests:
                    self._expel(self.guests[peer], _FAULTS[fault])
        if now >= self._next_chores:
            self._next_chores = now + _CHORE_SECONDS
            self._do_chores()

    def tick(self, now: float) -> None:
        began = time.perf_counter()
        self.listen(now)
        self.venue.step()
        self._transport.flush()
        if self._first_result is None:
            self._first_result = self.venue.match.result
        self.tick_times.add(time.perf_counter() - began)
        if self._trace:
            write_trace(self._trace, self.venue.world, self.tick_times.count - 1)
        if sequel := self.venue.match.sequel:
            self.change_match(sequel)

    def change_match(self, match: Match) -> None:
        """Move everyone to another level or mode, on the same connections."""
        venue = Venue(match, self.venue.serial + 1, self._transport)
        self._earlier_hits, self._earlier_bytes, self.venue = self.hits, self.bytes_sent, venue
        log.info("now playing %s on %s", match.options.mode, match.options.level)
        for guest in self.guests.values():
            if guest.admitted:
                self._invite(guest)

    def say(self, text: str, name: str = "") -> None:
        if text := clean_text(text, settings.MAX_CHAT_LETTERS):
            log.info("%s says: %s", name or "the server", text)
            self.venue.broadcast(ChatLine(name, text))

    def find(self, who: str) -> Guest:
        """By name in any letter case, or by `#` and the player's number."""
        wanted = clean_text(who, settings.MAX_NAME_LETTERS).casefold()
        numbered = {f"#{player}": guest for player, guest in self.venue.seated.items()}
        named = {guest.name.casefold(): guest for guest in self.guests.values() if guest.admitted}
        if guest := (named | numbered).get(wanted):
            return guest
        raise ConeyError(f"nobody here is called {who!r}; `status` lists the players")

    def kick(self, who: str) -> None:
        self._dismiss(self.find(who), "you were kicked from the server")

    def ban(self, address: str) -> None:
        self.banned.add(address)
        for guest in [guest for guest in self.guests.values() if guest.address == address]:
            self._dismiss(guest, "you are banned from this server")

    def stats(self) -> dict[str, Any]:
        return {
            "ticks": self.tick_times.count,
            "state_hash": self.match.simulation.state_hash(),
            "humans": self.humans,
            "players_peak": self.players_peak,
            "hits": self.hits,
            "modded": self.match.modded,
            "stubs_called": dict(self.match.stubs_called),
            "result": self._first_result,
            "tick_ms_p50": self.tick_times.percentile_ms(50),
            "tick_ms_p99": self.tick_times.percentile_ms(99),
        }

    def close(self) -> None:
        """Tell everyone. The match is left as its last tick left it."""
        for guest in self.guests.values():
            self.venue.send(guest, messages.STOPPED)
        self.guests.clear()
        self._transport.close()
        if self._trace:
            self._trace.close()

    def _hear(self, peer: int, content: bytes | Signal) -> None:
        guest = self.guests.get(peer)
        if content is Signal.OPENED:
            self._open(peer)
        elif guest is None:
            return
        elif content is Signal.FLOODED:
            self._expel(guest, "it sent too much")
        elif isinstance(content, Signal):
            self._forget(guest, "left" if content is Signal.CLOSED else "lost the connection", content is Signal.LOST)
        elif not guest.messages.spend(self._now):
            self._expel(guest, "it sent messages too fast")
        else:
            try:
                self._obey(guest, messages.from_client(content, settings.MAX_CLIENT_MESSAGE_BYTES))
            except MalformedError as error:
                self._expel(guest, f"it sent {error}")
            except ConeyError as refusal:
                self._dismiss(guest, str(refusal))

    def _open(self, peer: int) -> None:
        guest = self.guests[peer] = Guest(peer, self._transport.address_of(peer), self._now)
        if guest.address in self.banned:
            self._dismiss(guest, "you are banned from this server")
        elif len(self.guests) > self.match.options.max_players + settings.WAITING_PLACES:
            # Those who connect and say nothing make room, starting with the address that has most of them.
            waiting = [each for each in self.guests.values() if not each.admitted]
            busiest = Counter(each.address for each in waiting).most_common(1)[0][0]
            self._dismiss(next(each for each in waiting if each.address == busiest), "the server is busy; try again")

    def _obey(self, guest: Guest, message: messages.ToServer) -> None:
        match message:
            case Hello() if guest.stage is Stage.GREETING:
                self._challenge(guest, message)
            case Join() if guest.stage is Stage.PROVING:
                self._admit(guest, message)
            case Ready() if guest.admitted:
                self._seat(guest, message)
            case Say() if guest.admitted:
                if guest.lines.spend(self._now):
                    self.say(message.text, guest.name)
                else:
                    self.venue.send(guest, ChatLine("", "That was not sent: you are typing too fast."))
            case Hello() | Join() | Ready() | Say():
                raise MalformedError(f"{type(message).__name__} out of turn")
            case _:
                assert_never(message)

    def _challenge(self, guest: Guest, hello: Hello) -> None:
        if hello.version != messages.version():
            versions = f"the server has Coney {messages.version()} and you have {clean_text(hello.version, 60)}"
            raise ConeyError(f"{versions}; both need the same version")
        guest.nonce, guest.stage = secrets.token_bytes(NONCE_BYTES), Stage.PROVING
        self.venue.send(guest, messages.Challenge(guest.nonce, self._lock.salt))

    def _admit(self, guest: Guest, join: Join) -> None:
        if refusal := self._lock.refusal(guest.address, guest.nonce, join.proof, self._now):
            raise ConeyError(refusal)
        guest.asked_name = clean_text(join.name, settings.MAX_NAME_LETTERS) or "Player"
        guest.character = clean_text(join.character, 64)
        for earlier in list(self.venue.seated.values()):
            if earlier.is_same_person(guest) and self._transport.silence_of(earlier.peer) >= _TAKEOVER_SECONDS:
                self._dismiss(earlier, "you have joined again from another connection", may_return=True)
                break
        admitted = [each for each in self.guests.values() if each.admitted]
        if len(admitted) >= (most := self.match.options.max_players):
            raise ConeyError(f"the server is full ({most} player{'s' * (most != 1)}); try again later")
        guest.name = unique_name(guest.asked_name, [each.name for each in (*admitted, *self.venue.absent.values())])
        self._invite(guest)

    def _invite(self, guest: Guest) -> None:
        guest.enter(Stage.LOADING, self._now)
        guest.revision, (invitation, guest.fingerprint) = self.venue.rules.revision, self.venue.rules.invitation()
        self._transport.send_message(guest.peer, invitation)

    def _seat(self, guest: Guest, ready: Ready) -> None:
        if ready.serial < self.venue.serial:
            return  # the level changed again while he was loading
        if guest.stage is not Stage.LOADING or ready.serial != self.venue.serial:
            raise MalformedError("Ready out of turn")
        if ready.fingerprint != guest.fingerprint:
            raise ConeyError("your game data differs from the server's")
        returning = self.venue.place_kept_for(guest) is not None
        self.venue.seat(guest, self._now)
        self.players_peak = max(self.players_peak, len(self.venue.seated))
        log.info("%s (%s) %s as #%d", guest.name, guest.address, "returned" if returning else "joined", guest.player)

    def _do_chores(self) -> None:
        venue, now = self.venue, self._now
        for guest in [guest for guest in self.guests.values() if guest.stage is not Stage.PLAYING]:
            if now - guest.since > (settings.LOADING_SECONDS if guest.admitted else settings.ADMISSION_SECONDS):
                self._dismiss(guest, "joining took too long")
        for player, guest in list(venue.absent.items()):
            if now - guest.since > self.options.return_seconds:
                venue.release(player)
        self._chores += 1
        if self._chores % _PING_CHORES == 0 and len(venue.seated) > 1:
            venue.send_pings()

    def _expel(self, guest: Guest, offence: str) -> None:
        self._dismiss(guest, f"the server dropped this client because {offence}")

    def _dismiss(self, guest: Guest, reason: str, may_return: bool = False) -> None:
        self.venue.send(guest, messages.Refusal(reason))
        self._transport.drop(guest.peer)
        self._forget(guest, f"was told: {reason}", may_return)

    def _forget(self, guest: Guest, fate: str, may_return: bool) -> None:
        del self.guests[guest.peer]
        if guest.stage is Stage.PLAYING:
            self.venue.unseat(guest, self._now, may_return)
        # A client knocks before it loads, to learn whether anyone is there.
        knocked = fate == "left" and not guest.name
        if guest.admitted or (not knocked and self._lines_on_strangers.spend(self._now)):
            log.info("%s (%s) %s", guest.name or "a caller", guest.address, fate)
