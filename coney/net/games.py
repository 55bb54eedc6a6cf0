"""The three ways to be in a game: alone, hosting and visiting."""

from pathlib import Path

from coney.assets.store import AssetStore
from coney.net.address import Address
from coney.net.conditioner import Link, conditioned
from coney.net.handshake import Identity
from coney.net.lockstep import Lockstep
from coney.net.server import Server
from coney.net.session import Session
from coney.net.settings import ServerSettings
from coney.net.transport import Loopback, Merged
from coney.net.udp import TendedUdpClient, UdpServer
from coney.net.venue import Match


def play_alone(
    match: Match, store: AssetStore, who: Identity, tick_per_frame: bool = False, trace: Path | None = None
) -> Session:
    loopback = Loopback()
    return Lockstep(Server(match, loopback, ServerSettings(), trace), loopback.connect(), store, who, tick_per_frame)


def host_game(
    match: Match,
    store: AssetStore,
    who: Identity,
    listen: Address | None,
    settings: ServerSettings,
    link: Link | None = None,
    trace: Path | None = None,
) -> Session:
    """The link is the host's own, to his server. With no address it shows what a bad one feels like."""
    from coney.net.running import ThreadedHost  # asyncio is slow to import

    loopback = Loopback()
    udp = UdpServer(listen, match.options.max_players) if listen else None
    own_end = conditioned(loopback.connect(), link)
    server = Server(match, Merged(loopback, udp) if udp else loopback, settings, trace)
    return Session(own_end, store, who, "your own server", ThreadedHost(server, udp.address if udp else None))


def join_game(address: Address, store: AssetStore, who: Identity, link: Link | None = None) -> Session:
    return Session(conditioned(TendedUdpClient(address), link), store, who, str(address))
