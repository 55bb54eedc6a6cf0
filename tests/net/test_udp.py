"""Real sockets, on 127.0.0.1."""

import contextlib
import random
import socket
import time

import enet
import pytest

from coney.errors import ConeyError
from coney.net import settings
from coney.net.address import LOOPBACK, Address
from coney.net.client import DisconnectedError
from coney.net.conditioner import Conditioner, Link
from coney.net.games import host_game, join_game
from coney.net.handshake import Identity
from coney.net.server import Server
from coney.net.session import Session
from coney.net.settings import ServerSettings
from coney.net.transport import SERVER
from coney.net.udp import UdpClient, UdpServer
from tests.support.network import AWFUL, Network, Player, circle, fighter, match, store

ANY_PORT = Address(LOOPBACK, 0)


@pytest.fixture
def network():
    """The test's own clock still rules: a datagram to this machine arrives at once."""
    network, udp = Network(), UdpServer(ANY_PORT)
    network.server, network.address = Server(match(mode="free-for-all", ai=0), udp, ServerSettings()), udp.address
    yield network
    for player in network.players:
        player.session.close()
    network.server.close()


def call(network, name, hands):
    transport = Conditioner(UdpClient(network.address), AWFUL, seed=len(name))
    player = Player(Session(transport, store(), Identity(name), "the server"), hands)
    player.due = network.now
    network.players.append(player)
    return player


def play(players, seconds):
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        for player in players:
            player.frame(time.monotonic())
        time.sleep(0.01)


def test_two_clients_fight_over_a_bad_link(network):
    players = [call(network, "Swan", fighter(1)), call(network, "Cochise", fighter(2))]
    network.run(30)
    assert network.server.hits >= 5
    for player in players:
        assert player.inputs > 800
        assert sorted(member.name for member in player.session.roster.values()) == ["Cochise", "Swan"]


def test_a_prediction_holds_among_stray_and_oversize_datagrams(network):
    player, chance = call(network, "Swan", circle), random.Random(1)
    network.run(4)
    corrections, inputs = player.session.stats.corrections, player.inputs
    with socket.socket(type=socket.SOCK_DGRAM) as stray:
        for size in (0, 1, 4, 48, 1400, 4097, 60000) * 20:
            stray.sendto(chance.randbytes(size), network.address)
            network.run(1 / 30)
    assert player.session.stats.corrections == corrections
    assert player.inputs - inputs == pytest.approx(140, abs=3)


def test_a_burst_of_junk_does_not_hold_up_the_inputs_behind_it(network):
    player = call(network, "Swan", circle)
    player.session.link = Link()
    network.run(4)
    corrections = player.session.stats.corrections
    with socket.socket(type=socket.SOCK_DGRAM) as stray:
        for _ in range(20):
            for _ in range(350):
                stray.sendto(b"junk", network.address)
            network.run(1 / 30)
    assert player.session.stats.corrections == corrections


def test_a_client_that_sends_a_huge_message_is_dropped_alone(network):
    bystander, offender = call(network, "Swan", circle), call(network, "Luther", circle)
    network.run(3)
    offender.session._transport.send_message(SERVER, bytes(8 << 20))
    with contextlib.suppress(DisconnectedError):
        network.run(3)
    assert [guest.name for guest in network.server.guests.values()] == ["Swan"]
    assert bystander.session.playing


def test_half_open_connections_do_not_keep_a_player_out(network):
    half_open = enet.Host(enet.Address(b"127.0.0.2", 0), 600, 2)
    for _ in range(600):
        half_open.connect(enet.Address(LOOPBACK.encode(), network.address.port), 2)
    half_open.flush()
    network.run(0.6)
    player = call(network, "Swan", circle)
    network.run(2.4)
    assert player.session.playing


def test_a_port_in_use_is_named(network):
    with pytest.raises(ConeyError, match=f"UDP port {network.address.port} is in use"):
        UdpServer(network.address)


def test_nobody_listening_is_told_within_seconds():
    with socket.socket(type=socket.SOCK_DGRAM) as deaf:
        deaf.bind(ANY_PORT)
        session = join_game(Address(*deaf.getsockname()), store(), Identity())
        with session, pytest.raises(DisconnectedError, match=r"no Coney server answers at 127\.0\.0\.1"):
            for tenth in range(round(10 * settings.CONNECT_SECONDS) + 5):
                session.pump(tenth / 10)


def test_a_listen_server_ticks_on_while_its_host_is_stalled():
    with host_game(match(), store(), Identity("Swan"), ANY_PORT, ServerSettings()) as own:
        with join_game(own.host.address, store(), Identity("Ajax")) as visit:
            host, guest = Player(own), Player(visit, circle)
            while not (own.playing and visit.playing):
                play([host, guest], 0.1)
            tick = guest.picture.tick
            play([guest], 1)
            assert guest.picture.tick - tick > 20
            assert own.host.call(lambda server: len(server.venue.seated)) == 2
            own.close()
            with pytest.raises(DisconnectedError, match="the server has stopped"):
                play([guest], 1)
        assert own.host.stats()["players_peak"] == 2


def test_a_killed_client_gets_his_fighter_back_before_his_connection_times_out(network):
    killed = call(network, "Swan", circle)
    network.run(3)
    network.players.remove(killed)
    network.run(3)
    again = call(network, "Swan", circle)
    network.run(3)
    assert [member.name for member in again.session.roster.values()] == ["Swan"]
    assert (again.session.own_id, again.session.own.generation) == (
        killed.session.own_id,
        killed.session.own.generation,
    )
