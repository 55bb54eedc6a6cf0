import dataclasses

import pytest

from coney.assets.store import LEVEL, AssetStore, MemorySource
from coney.net import messages, settings
from coney.net.client import DisconnectedError
from coney.net.conditioner import Link
from coney.net.messages import ChatLine
from coney.net.transport import SERVER, Signal
from coney.sim.cards import Standing
from tests.support.network import AWFUL, Network, circle, fighter, match, store


def told(end):
    return [messages.from_server(data, 1 << 20) for _, data in end.receive(0).events if isinstance(data, bytes)]


def cut_off(network, player, seconds=1):
    with pytest.raises(DisconnectedError) as caught:
        network.run(seconds)
    network.players.remove(player)
    return str(caught.value)


def test_another_version_is_refused_naming_both():
    network = Network()
    end = network.loopback.connect()
    end.send_message(SERVER, messages.to_server(messages.Hello("9.9\x1b (protocol 7)")))
    network.run(0.1)
    (refusal,) = told(end)
    assert messages.version() in refusal.reason
    assert "you have 9.9 (protocol 7)" in refusal.reason


def test_other_game_data_is_refused_naming_what_differs():
    level = store().get(LEVEL, "fightyard")
    moved = dataclasses.replace(level.collision, vertices=level.collision.vertices + 1)
    changed = MemorySource({(LEVEL, "fightyard"): dataclasses.replace(level, collision=moved)})
    with pytest.raises(DisconnectedError, match=r"your game data differs .*the level's collision differs"):
        Network().join(own_store=AssetStore([changed, *store().sources]))


@pytest.mark.parametrize("name", ["../levels/fightyard", "/yard.glb", "yard\x1b[2J\n\0", ""])
def test_a_level_that_the_client_lacks_is_named_in_one_plain_line(name):
    network = Network()
    network.server.match.simulation.level_name = name
    with pytest.raises(DisconnectedError, match="which cannot be loaded here") as caught:
        network.join()
    assert str(caught.value).isprintable()


def test_a_full_server_says_so_until_someone_leaves():
    network = Network(match(max_players=1))
    first = network.join()
    with pytest.raises(DisconnectedError, match=r"full \(1 player\)"):
        network.join("Ajax")
    first.session.close()
    network.players.remove(first)
    assert [member.name for member in network.join("Ajax").session.roster.values()] == ["Ajax"]


def test_the_password_is_never_sent(monkeypatch):
    sent, build = [], messages.to_server
    monkeypatch.setattr(messages, "to_server", lambda message: sent.append(build(message)) or sent[-1])
    network = Network(password="come out to play")
    with pytest.raises(DisconnectedError, match="needs a password"):
        network.join()
    network.join(password="come out to play")
    network.join(password="come out to play")
    first, second = (message for data in sent if isinstance(message := messages.from_client(data, 999), messages.Join))
    assert first.proof != second.proof
    assert b"come out" not in b"".join(sent)


def test_wrong_passwords_are_limited_for_each_address():
    network = Network(password="right")
    for _ in range(settings.PASSWORD_BURST):
        with pytest.raises(DisconnectedError, match=": wrong password"):
            network.join(password="wrong")
    with pytest.raises(DisconnectedError, match="too many"):
        network.join(password="right")
    network.join(password="right", address="127.0.0.2").session.close()
    network.players.clear()
    network.run(60)
    network.join(password="right")


def test_a_caller_hears_nothing_of_the_match_until_admitted():
    network = Network(password="right")
    network.join(password="right", hands=circle)
    end = network.loopback.connect()
    end.send_message(SERVER, messages.to_server(messages.Hello(messages.version())))
    network.server.say("a secret")
    network.run(settings.ADMISSION_SECONDS + 2)
    arrivals = end.receive(0)
    opened, challenge, refusal, closed = (content for _, content in arrivals.events)
    assert (opened, closed, arrivals.packets) == (Signal.OPENED, Signal.CLOSED, [])
    assert isinstance(messages.from_server(challenge, 999), messages.Challenge)
    assert messages.from_server(refusal, 999).reason == "joining took too long"


def test_silent_callers_cannot_fill_the_places():
    network = Network(match(max_players=1))
    player = network.call(link=Link(latency=100))
    for _ in range(30):
        for _ in range(20):
            network.loopback.connect("127.0.0.2")
        network.run(0.05)
    assert player.session.playing
    assert len(network.server.guests) <= 1 + settings.WAITING_PLACES


@pytest.mark.parametrize(
    ("offence", "reason"),
    [
        (lambda end: end.send_message(SERVER, b"\xff"), "malformed message"),
        (lambda end: end.send_message(SERVER, messages.to_server(messages.Say("x" * 2000))), "the limit is 1024"),
        (lambda end: end.send_message(SERVER, messages.to_server(messages.Hello("again"))), "out of turn"),
        (lambda end: end.send_packets([SERVER], [b"short"]), "malformed input"),
        (lambda end: [end.send_message(SERVER, messages.to_server(messages.Say(""))) for _ in range(99)], "too fast"),
    ],
)
def test_an_offender_is_dropped_alone(offence, reason):
    network = Network()
    bystander, offender = network.join(), network.join("Luther")
    offence(offender.session._transport)
    assert reason in cut_off(network, offender)
    network.run(0.2)
    assert [member.name for member in bystander.session.roster.values()] == ["Swan"]


def test_chat_reaches_everyone_as_text_and_is_rationed():
    network = Network()
    speaker, hearer = network.join("Ракета\x1b", AWFUL), network.join("Ракета", AWFUL)
    for number in range(settings.CHAT_BURST + 1):
        speaker.session.say(f"%s\n{number}\x07")
    network.run(2)
    assert hearer.session.take_chat() == [ChatLine("Ракета", f"%s {number}") for number in range(settings.CHAT_BURST)]
    lines = [line.text for line in speaker.session.take_chat()]
    assert "Ракета 2 joined" in lines
    assert "too fast" in lines[-1]


def test_kicks_and_bans():
    network = Network()
    player = network.join()
    network.server.kick("SWAN")
    assert "kicked" in cut_off(network, player)
    player = network.join()
    network.server.ban("127.0.0.1")
    assert "banned" in cut_off(network, player)
    with pytest.raises(DisconnectedError, match="banned"):
        network.join("Somebody else")


@pytest.mark.parametrize(("away", "kept"), [(1, True), (58, True), (63, False)])
def test_a_player_who_drops_can_return_to_his_fighter_and_score(away, kept):
    network = Network(match(mode="free-for-all", ai=0))
    network.players.remove(player := network.join())
    human = player.session.own_id
    generation, board = int(network.world.humans[human].generation), network.server.match.board
    board.post(dataclasses.replace(board.get(Standing, human), knockouts=7), human)
    player.session._transport.close(Signal.LOST)
    network.run(away)
    session = network.join().session
    assert ((session.own_id, session.own.generation) == (human, generation)) == kept
    assert session.board.get(Standing, session.own_id).knockouts == 7 * kept
    assert [member.name for member in session.roster.values()] == ["Swan"]


def test_the_level_changes_without_dropping_anyone():
    network = Network()
    players = [network.join(name, AWFUL, hands=circle) for name in ("Swan", "Ajax")]
    network.server.change_match(match("boardwalk"))
    network.run(0.1)
    network.server.change_match(match("parkour"))
    network.run(3)
    for player in players:
        assert (player.session.level_name, player.session.playing, len(player.session.roster)) == ("parkour", True, 2)
        assert (
            player.picture.entities["seen"]["player"][player.picture.entities["seen"]["generation"] > 0] >= 0
        ).sum() == 2


def test_a_change_of_tuning_reaches_the_prediction():
    network = Network()
    player = network.join(link=Link(latency=50), hands=circle)
    simulation = network.server.match.simulation
    simulation.tuning = dataclasses.replace(simulation.tuning, move_speed_factor=0.5)
    network.run(1)
    settled = player.session.stats.corrections
    network.run(2)
    assert player.session.simulation.tuning.move_speed_factor == 0.5
    assert player.session.stats.corrections == settled


def test_a_new_type_reaches_players_and_those_who_are_loading():
    network = Network()
    early, simulation = network.join(), network.server.match.simulation
    loading = network.call("Ajax", Link(latency=200))
    while not loading.session.level_serial:
        network.run(0.05)
    before = early.session.bytes_in
    simulation.define_character(7, dataclasses.replace(simulation.tables.characters[1000], name="Newcomer"))
    simulation.use_character(7)
    network.run(0.1)
    assert early.session.bytes_in - before < 3000
    network.run(1)
    for player in (early, loading):
        assert player.session.simulation.tables_in_use == simulation.tables_in_use


def test_players_are_told_when_the_server_stops():
    network = Network()
    player = network.join()
    network.server.close()
    assert "the server has stopped" in cut_off(network, player)


def test_a_stalled_player_is_not_displaced_by_a_namesake():
    network = Network()
    stalled = network.join()
    stalled.due += 40
    network.run(35)
    network.join()
    network.run(6)
    assert [member.name for member in stalled.session.roster.values()] == ["Swan", "Swan 2"]


def test_a_latecomer_watches_a_duel_and_stays_in_step_through_the_rematch():
    network = Network(played := match(mode="duel"))
    for name in ("Swan", "Ajax"):
        network.join(name, hands=fighter(len(network.players)), fps=30)
    network.run(15)
    watcher = network.join("Rembrandt", AWFUL, fps=30)
    assert watcher.session.own is None
    while played.session.round == 1:
        assert network.now < 400
        network.run(1)
    network.run(1)
    assert network.world.tick - watcher.picture.tick < 9
    assert watcher.session.board.slots(Standing) == played.board.slots(Standing)
