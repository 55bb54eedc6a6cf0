"""A connection to a server that decodes everything and predicts nothing. Bytes and the time go in; it does no I/O."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import NoReturn, Self, assert_never

from coney.assets.timing import TICK_HZ
from coney.errors import ConeyError
from coney.net import messages, settings
from coney.net.address import nobody_answers
from coney.net.conditioner import Conditioner, Link
from coney.net.feed import STALL_TICKS, Feed
from coney.net.formats import MalformedError
from coney.net.handshake import Identity, prove
from coney.net.messages import BoardChanges, Challenge, ChatLine, Level, Pings, Refusal, RosterChanges, Rules, Seated
from coney.net.text import clean_text
from coney.net.transport import SERVER, Signal, Transport
from coney.sim.board import Board
from coney.sim.cards import Pace
from coney.sim.inputs import Input
from coney.sim.limits import MAX_PLAYERS, NOBODY
from coney.sim.pace import pace_at
from coney.sim.seen import History

Parser = Callable[[bytes, int], messages.ToClient]

_MOST_CARDS = 1 << 16
_MOST_CHAT_LINES = 256


class DisconnectedError(ConeyError):
    """The game could not be joined, or is over for this client."""


@dataclass
class Member:
    name: str
    ping_ms: int = 0
    present: bool = True  # false while a dropped player's place is kept


class Client:
    """Clients in one process can share a `parse` that remembers, since they are told much the same."""

    def __init__(self, transport: Transport, who: Identity, where: str, parse: Parser = messages.from_server) -> None:
        self.level_serial, self.level_name, self.mode = 0, "", ""
        self.player = NOBODY
        self.board = Board()
        self.roster: dict[int, Member] = {}
        self.feed: Feed | None = None
        self.history: History
        self.bytes_in = self.bytes_out = 0
        self.lost_seconds = 0.0  # by which slow motion has put the game's clock behind the real one
        self._transport, self._who, self._where, self._parse = transport, who, where, parse
        self._chat: deque[ChatLine] = deque(maxlen=_MOST_CHAT_LINES)
        self._now: float | None = None
        self._silence = self._asked_at = self._round_trip = 0.0
        self._opened = self._challenged = self._closed = False
        self._cards_to_count = 0
        self._failure: DisconnectedError | None = None

    @property
    def playing(self) -> bool:
        return self.feed is not None and self.feed.in_step

    @property
    def link(self) -> Link:
        """What is being done to the connection on purpose. It can be changed in play."""
        return self._transport.link if isinstance(self._transport, Conditioner) else Link()

    @link.setter
    def link(self, link: Link) -> None:
        if isinstance(self._transport, Conditioner):
            self._transport.link = link
        else:
            self._transport = Conditioner(self._transport, link)

    def pump(self, now: float) -> int:
        """Take in what has arrived. Gives how many inputs are due."""
        self._receive(now)
        return self.feed.steer() if self.feed and self.feed.in_step else 0

    def submit(self, pad: Input) -> None:
        """The next tick's input. It is left as the server will read it, with its view tick."""
        assert self.feed
        self.feed.add_input(pad)

    def flush(self) -> None:
        if self._closed:
            return
        if self.feed and (packet := self.feed.packet()):
            self._transport.send_packets((SERVER,), (packet,))
            self.bytes_out += len(packet)
        self._transport.flush()

    def say(self, text: str) -> None:
        if self.level_serial and not self._closed and (text := clean_text(text, settings.MAX_CHAT_LETTERS)):
            self._send(messages.Say(text))

    def take_chat(self) -> list[ChatLine]:
        lines = list(self._chat)
        self._chat.clear()
        return lines

    def close(self) -> None:
        self._hang_up(Signal.CLOSED)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _hang_up(self, farewell: Signal) -> None:
        if not self._closed:
            self._closed = True
            self._transport.close(farewell)

    def _load(self, level: Level) -> dict[str, str]:
        """Make ready a history for the level. Gives the digest of the data that will be used to play it."""
        self.history = History.new()
        return level.digest  # a client that predicts nothing uses no data of its own

    def _adopt(self, rules: Rules) -> None:
        """The rules have changed in play."""

    def _sit(self, feed: Feed) -> None:
        self.feed = feed

    def _send(self, message: messages.ToServer) -> None:
        data = messages.to_server(message)
        self.bytes_out += len(data)
        self._transport.send_message(SERVER, data)

    def _fail(self, reason: str) -> NoReturn:
        self._failure = DisconnectedError(reason)
        raise self._failure

    def _game_clock(self, now: float) -> tuple[float, bool]:
        """Its seconds, which are slowed when the server's are, and whether they are now."""
        pace = 1.0
        if self.feed and self._now is not None and self.board.revisions[Pace]:
            pace = pace_at(self.board, self.feed.server_tick)
            self.lost_seconds += (now - self._now) * (1 - pace)
        return now - self.lost_seconds, pace < 1

    def _receive(self, now: float) -> None:
        if self._failure:
            raise self._failure
        # The client's own stalls are not the server's silence.
        self._silence += min(now - (now if self._now is None else self._now), STALL_TICKS / TICK_HZ)
        seconds, slowed = self._game_clock(now)
        self._now = now
        arrivals = self._transport.receive(now)
        try:
            for _, content in arrivals.events:
                self._hear(content, now)
            if self.feed:
                self.feed.take(arrivals.packets, seconds * TICK_HZ, slowed)
        except MalformedError as error:
            self._fail(f"left {self._where}, which sent {error}")
        self.bytes_in += sum(map(len, arrivals.packets))
        if arrivals.events or arrivals.packets:
            self._silence = 0.0
        elif self._silence > (settings.SERVER_SILENCE_SECONDS if self._opened else settings.CONNECT_SECONDS):
            self._hear(Signal.LOST, now)

    def _hear(self, content: bytes | Signal, now: float) -> None:
        if isinstance(content, bytes):
            self.bytes_in += len(content)
            self._obey(self._parse(content, settings.MAX_SERVER_MESSAGE_BYTES), now)
        elif content is Signal.OPENED:
            self._opened, self._asked_at = True, now
            self._send(messages.Hello(messages.version()))
        elif self._challenged and content is Signal.CLOSED:  # its last message was overtaken by its farewell
            self._fail(f"{self._where}: {messages.STOPPED.reason}")
        elif self._challenged:
            self._hang_up(Signal.LOST)  # if the server can still hear, it keeps the place
            self._fail(f"lost the connection to {self._where}; join again within a minute to keep your place")
        else:
            self._fail(nobody_answers(self._where))

    def _obey(self, message: messages.ToClient, now: float) -> None:
        match message:
            case Refusal():
                self._fail(f"{self._where}: {clean_text(message.reason, 300)}")
            case Challenge():
                self._answer(message, now)
            case Level():
                self._enter(message)
            case Rules() | Seated() if not self.level_serial:
                raise MalformedError(f"{type(message).__name__} before a level")
            case Rules():
                self._adopt(message)
            case Seated():
                self._sit(Feed(message, self.level_serial, self.history, self._round_trip * TICK_HZ))
                self.player = message.player
            case BoardChanges():
                self._post(message)
            case RosterChanges():
                self._enrol(message)
            case Pings():
                for player, member in self.roster.items():
                    member.ping_ms = message.steps[player] * messages.PING_STEP_MS if player < len(message.steps) else 0
            case ChatLine():
                name = clean_text(message.name, settings.MAX_NAME_LETTERS)
                self._chat.append(ChatLine(name, clean_text(message.text, settings.MAX_CHAT_LETTERS)))
            case _:
                assert_never(message)

    def _answer(self, challenge: Challenge, now: float) -> None:
        if self._challenged:
            raise MalformedError("a second challenge")
        self._challenged, self._round_trip = True, min(now - self._asked_at, 0.5)
        if challenge.salt and not self._who.password:
            self._fail(f"{self._where} needs a password; ask the host for it and give it with --password")
        proof = prove(self._who.password, challenge.salt, challenge.nonce) if challenge.salt else b""
        name = clean_text(self._who.name, settings.MAX_NAME_LETTERS)
        self._send(messages.Join(name, clean_text(self._who.character, 64), proof))

    def _enter(self, level: Level) -> None:
        if level.serial <= self.level_serial:
            raise MalformedError("a level out of turn")
        self.feed, self.player, self.board, self.roster = None, NOBODY, Board(), {}
        digest = self._load(level)
        self.level_serial, self.level_name, self.mode = level.serial, level.name, clean_text(level.mode, 64)
        self._send(messages.Ready(level.serial, messages.fingerprint(digest)))

    def _post(self, message: BoardChanges) -> None:
        for change in message.changes():
            self.board.apply(change)
        self._cards_to_count += len(message.entries)
        if self._cards_to_count > _MOST_CARDS:
            self._cards_to_count = sum(1 for _ in self.board.standing())
            if self._cards_to_count > _MOST_CARDS // 2:
                raise MalformedError(f"more than {_MOST_CARDS // 2} cards")

    def _enrol(self, message: RosterChanges) -> None:
        joining = not self.roster
        for player, presence in message.players.items():
            if not 0 <= player < MAX_PLAYERS:
                raise MalformedError("a player that cannot be")
            was = self.roster.pop(player, None)
            if presence:
                name = clean_text(presence.name, settings.MAX_NAME_LETTERS)
                self.roster[player] = Member(name, was.ping_ms if was else 0, presence.present)
            if not joining and (news := _news(was, self.roster.get(player))):
                self._chat.append(ChatLine("", news))


def _news(was: Member | None, member: Member | None) -> str | None:
    if member is None:
        return f"{was.name} left" if was and was.present else None
    if was is None or was.name != member.name:
        return f"{member.name} joined"
    if was.present != member.present:
        return f"{member.name} {'is back' if member.present else 'lost the connection'}"
    return None
