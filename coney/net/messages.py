"""The messages that travel reliably. Each is declared once, as a dataclass, and construct reads and writes it."""

import dataclasses
import functools
import hashlib
import typing
from dataclasses import dataclass
from importlib import metadata
from typing import Annotated, TypeAlias, cast

import construct

from coney.assets.tables import Tables
from coney.net.fields import FIELDS
from coney.net.formats import MalformedError, Remembered, format_of, one_of, parse_whole
from coney.net.own import HUMAN
from coney.sim import cards
from coney.sim.board import Change
from coney.sim.simulation import Shared
from coney.sim.tuning import Tuning

PROTOCOL = 1
PING_STEP_MS = 4
CARD_KINDS = [kind for kind in cards.Card.__subclasses__() if kind.__module__ == cards.__name__]


@functools.cache
def version() -> str:
    """What both ends must share. The hash tells apart checkouts whose replicated types differ."""
    declared = [*CARD_KINDS, Tuning, Shared, *typing.get_args(ToServer), *typing.get_args(ToClient)]
    layout = [HUMAN.descr, FIELDS, [[field.name for field in dataclasses.fields(kind)] for kind in declared]]
    return f"{metadata.version('coney')} (protocol {PROTOCOL}.{hashlib.sha256(repr(layout).encode()).hexdigest()[:6]})"


# Hello and Refusal come first in their unions and never change, so that any two versions can name each other.
@dataclass(frozen=True)
class Hello:
    version: str
    magic: Annotated[bytes, construct.Const(b"Coney")] = b"Coney"


@dataclass(frozen=True)
class Refusal:
    """The last message of any connection that the server ends."""

    reason: str


STOPPED = Refusal("the server has stopped")


@dataclass(frozen=True)
class Challenge:
    nonce: bytes
    salt: bytes  # empty when there is no password


@dataclass(frozen=True)
class Join:
    name: str
    character: str
    proof: bytes


@dataclass(frozen=True)
class Rules:
    """What only the server knows of the simulation. Later ones hold only the entries that have changed."""

    tables: Tables
    tuning: Tuning
    shared: Shared


@dataclass(frozen=True)
class Level:
    serial: int
    name: str
    mode: str
    seed: int
    rules: Rules
    digest: dict[str, str]


@dataclass(frozen=True)
class Ready:
    serial: int
    fingerprint: bytes  # of the client's own digest


@dataclass(frozen=True)
class Seated:
    player: int
    tick: int  # the next to be stepped
    own: bytes


@dataclass(frozen=True)
class Post:
    card: Annotated[cards.Card, one_of(CARD_KINDS)]
    slot: int
    player: int
    once: bool


@dataclass(frozen=True)
class Removal:
    kind: Annotated[type[cards.Card], construct.Mapping(construct.Int8ul, {k: n for n, k in enumerate(CARD_KINDS)})]
    slot: int
    player: int


@dataclass(frozen=True)
class BoardChanges:
    entries: tuple[Annotated[Post | Removal, Remembered(Post | Removal)], ...]

    @classmethod
    def of(cls, changes: list[Change]) -> "BoardChanges":
        return cls(
            tuple(
                Post(each.card, each.slot, each.player, each.once)
                if each.card
                else Removal(each.kind, each.slot, each.player)
                for each in changes
            )
        )

    def changes(self) -> list[Change]:
        return [
            Change(type(each.card), each.slot, each.player, each.card, each.once)
            if isinstance(each, Post)
            else Change(each.kind, each.slot, each.player, None)
            for each in self.entries
        ]


@dataclass(frozen=True)
class Presence:
    name: str
    present: bool  # false while a dropped player's place is kept


@dataclass(frozen=True)
class RosterChanges:
    players: dict[int, Annotated[Presence | None, Remembered(Presence | None)]]


@dataclass(frozen=True)
class Pings:
    steps: bytes  # by player


@dataclass(frozen=True)
class Say:
    text: str


@dataclass(frozen=True)
class ChatLine:
    name: str  # empty for the server
    text: str


ToServer: TypeAlias = Hello | Join | Ready | Say
ToClient: TypeAlias = Refusal | Challenge | Level | Rules | Seated | BoardChanges | RosterChanges | Pings | ChatLine


def fingerprint(digest: dict[str, str]) -> bytes:
    return hashlib.sha256(repr(sorted(digest.items())).encode()).digest()


def to_server(message: ToServer) -> bytes:
    return cast(bytes, format_of(ToServer).build(message))


def to_client(message: ToClient) -> bytes:
    return cast(bytes, format_of(ToClient).build(message))


def from_client(data: bytes, most_bytes: int) -> ToServer:
    return cast(ToServer, _parse(ToServer, data, most_bytes))


def from_server(data: bytes, most_bytes: int) -> ToClient:
    return cast(ToClient, _parse(ToClient, data, most_bytes))


def _parse(union: object, data: bytes, most_bytes: int) -> object:
    if len(data) > most_bytes:
        raise MalformedError(f"a message of {len(data)} bytes, where the limit is {most_bytes}")
    return parse_whole(format_of(union), data)
