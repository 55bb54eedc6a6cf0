import pytest

from coney.errors import ConeyError
from coney.match import list_modes
from coney.sim import cards
from coney.sim.inputs import Button
from coney.sim.limits import MAX_HUMANS
from tests.support import network
from tests.support.arena import Arena, store

SIZES = {"duel": 1, "brawl": 5, "gang-war": 9, "king-of-the-hill": 3, "battle-royal": 9, "tag-battle": 1}


@pytest.fixture(autouse=True)
def no_script_errors(capsys):
    yield
    assert capsys.readouterr().err == ""


def fighting(mode, **options):
    arena = Arena(mode, **options)
    arena.run(4.1)
    return arena


def frozen(mode, **options):
    """The fight has begun, but the computer does nothing."""
    arena = fighting(mode, **options)
    arena.lua("for human, side in Rumble.sideOf do BrSuspend(human) end")
    return arena


def sides(arena):
    """Each player's side, or None."""
    bodies = [arena.body(player) for player in arena.world.players["active"].nonzero()[0]]
    return [None if body is None else int(body.gang) + 1 for body in bodies]


def counts(arena):
    return [card.value for card in arena.board.slots(cards.Tally).values()]


def knock_out(arena, side, spare=0):
    arena.lua(f"local men = Rumble.sides[{side}].fighters for i = {spare + 1}, getn(men) do HuKill(men[i]) end")


@pytest.mark.parametrize("mode", [*SIZES, "survival"])
def test_a_bot_plays_the_mode_to_a_result(mode):
    arena = Arena(mode, None, bots=True)
    result = arena.result(1200)
    assert arena.match.result == {"winner": result.winner, "reason": result.reason, "tick": result.since}
    assert arena.world.hits > 0
    assert not arena.match.stubs_called


def test_each_mode_is_described_and_an_unknown_one_is_refused():
    modes = list_modes(store())
    assert modes[0].name == "free-for-all"
    assert all(mode.title != mode.name and mode.summary and mode.levels for mode in modes)
    with pytest.raises(ConeyError, match=r"no mode named 'golf'; choose from .*duel"):
        Arena("golf")


@pytest.mark.parametrize(("mode", "size"), SIZES.items())
def test_nobody_moves_during_the_countdown(mode, size):
    arena = Arena(mode)
    assert arena.world.humans["gang"][: arena.world.human_end].tolist() == [0, 1] * size
    arena.run(0.5)
    before = arena.world.humans["x"].copy()
    arena.world.players[0].input.left_x = 255
    arena.run(3.3)
    assert (arena.world.humans["x"] == before).all()
    arena.run(1)
    assert arena.body().x != before[0]


@pytest.mark.parametrize(("loser", "winner"), [(1, "Third Rail win"), (2, "Undertow win")])
def test_the_side_left_standing_wins_and_a_press_starts_the_rematch(loser, winner):
    arena = fighting("brawl")
    knock_out(arena, loser)
    result = arena.result()
    assert (result.winner, result.gang) == (winner, 2 - loser)
    assert arena.world.humans[arena.board.get(cards.ScriptCamera).target].gang == result.gang
    arena.run(4)
    arena.world.players[0].input.buttons = Button.CROSS
    arena.run(0.2)
    assert (arena.match.session.round, sides(arena), arena.board.get(cards.ScriptCamera)) == (2, [1], None)
    assert arena.board.get(cards.Intro).starts > arena.world.tick


def test_a_double_knockout_is_a_draw():
    arena = fighting("duel")
    knock_out(arena, 1)
    knock_out(arena, 2)
    assert (arena.result().winner, arena.result().gang) == ("Draw", -1)


def test_gangs_and_numbers_can_be_chosen():
    arena = Arena("brawl", gangs=("nettles", "Nettles"), ai=3)
    intro = arena.board.get(cards.Intro)
    assert (intro.first, intro.second, arena.world.human_end) == ("Nettles", "Nettles II", 4)
    assert arena.lua("local gangs = Coney.Gangs() return gangs[1].name") == "Undertow"


def test_a_fallen_player_takes_a_team_mate_and_then_watches():
    arena = frozen("brawl", ai=3, players=2, versus=False)
    arena.lua("HuKill(HuGetPlayer(2))")
    arena.run(3)
    assert sides(arena) == [1, None]
    arena = frozen("brawl")
    arena.lua("HuKill(HuGetPlayer(1))")
    arena.run(3)
    assert (sides(arena), arena.lua("HuIsAlive(HuGetPlayer(1))"), counts(arena)) == ([1], 1, [4, 5])


@pytest.mark.parametrize(
    ("mode", "versus", "expected", "humans"),
    [
        ("brawl", True, [1, 2, 1, 2], 10),
        ("brawl", False, [1, 1, 1, 1], 10),
        ("king-of-the-hill", False, [1, 1, 1, 1], 8),
        ("duel", False, [1, 2, None, None], 2),
        ("survival", False, [1, 1, 1, 1], 4),
    ],
)
def test_players_take_sides_and_the_computer_fills_the_gaps(mode, versus, expected, humans):
    arena = Arena(mode, players=4, versus=versus)
    assert (sides(arena), arena.world.human_end) == (expected, humans)
    assert arena.lua("Coney.Players()").sequence() == [1, 2, 3, 4]


def test_a_player_has_the_character_that_he_asked_for():
    arena = Arena("duel", players=0)
    arena.join("Tango")
    assert arena.simulation.tables.characters[arena.body().character].name == "Tango"
    assert arena.body().max_health == 2500


def test_those_who_watch_get_their_turn():
    arena = fighting("duel", players=3)
    knock_out(arena, 1)
    assert arena.run(20, lambda: arena.match.session.round == 2)
    assert sides(arena) == [None, 1, 2]


def test_a_late_joiner_takes_a_computer_fighter_or_watches():
    arena = frozen("brawl", ai=3)
    knock_out(arena, 2, spare=1)
    arena.run(0.1)
    for _ in range(3):
        arena.join()
    assert sides(arena) == [1, 2, 1, None]


def test_the_first_to_join_an_empty_server_gets_a_new_match():
    arena = fighting("brawl", players=0)
    arena.join()
    assert (arena.match.session.round, sides(arena)) == (2, [1])


def test_the_computer_fights_on_for_a_player_who_leaves():
    arena = fighting("duel", players=2)
    arena.match.leave(1)
    assert arena.run(30, lambda: arena.body().health < 2500)
    assert {card.name for card in arena.board.slots(cards.Standing).values()} == {"P1", "Volt"}


def test_a_watcher_takes_the_place_of_a_player_who_leaves():
    arena = fighting("duel", players=3)
    arena.match.leave(0)
    assert sides(arena) == [2, 1]


def test_idle_players_draw_after_ten_minutes():
    arena = Arena("duel", players=2)
    assert arena.result(610) == cards.Result("Draw", "1 to 1", pytest.approx(605.5 * 30, abs=1))


def test_a_match_online_with_a_late_joiner():
    arena = Arena("brawl", players=0, ai=3)
    net = network.Network(arena.match)
    players = [net.join("Ann", network.ORDINARY, hands=network.fighter(1), fps=30)]
    net.run(6)
    players.append(net.join("Bob", network.ORDINARY, hands=network.fighter(2), fps=30))
    assert sides(arena) == [1, 2]
    arena.lua("for human, side in Rumble.sideOf do HuSetMaxHealth(human, 80) end")
    while arena.match.result is None:
        assert net.now < 120
        net.run(1)
    net.run(0.5)
    assert [player.session.board.get(cards.Result) for player in players] == [arena.match.stage.result] * 2
    assert arena.match.stage.result.reason == "The last gang standing"


def test_the_hill_scores_each_gang_once_however_many_are_on_it():
    arena = frozen("king-of-the-hill")
    arena.lua("for i = 1, 2 do Teleport(Rumble.sides[2].fighters[i], {i - 1.5, 0, 0}) end")
    arena.run(4 + 2 * 1.85 + 0.2)
    assert counts(arena) == [0, 3]
    arena.lua("Rumble.sides[2].points = 99")
    assert arena.result().reason == "100 to 0"


def test_only_players_score_when_both_sides_have_them_and_time_runs_out():
    arena = Arena("king-of-the-hill", players=2)
    arena.lua("Rumble.limitMs, Rumble.warningMs = 5000, 2000")
    arena.run(4.1)
    arena.lua("for human, side in Rumble.sideOf do BrSuspend(human) end")
    arena.lua("Teleport(Rumble.sides[1].fighters[2], {1, 0, 0}) Teleport(HuGetPlayer(2), {-1, 0, 0})")
    result = arena.result(8)
    assert (result.winner, result.reason) == ("Third Rail win", "1 to 0")


def test_three_seconds_outside_the_ring_put_a_man_out():
    arena = frozen("battle-royal")
    arena.lua("Men = Rumble.sides[2].fighters Teleport(Men[1], {15, 0, 0}) Teleport(Men[2], {15, 3, 0})")
    arena.run(2)
    arena.lua("Teleport(Men[2], {5, 3, 0})")
    arena.run(2)
    assert (counts(arena), arena.lua("HuIsDead(Men[1])")) == ([9, 8], 1)


@pytest.mark.parametrize(("versus", "winner"), [(True, "P2 wins"), (False, "Lasted 0:03")])
def test_survival_is_a_race_or_a_shared_time(versus, winner):
    arena = fighting("survival", players=2, versus=versus)
    for player in (1, 2):
        arena.lua(f"if Rumble.phase == 'fight' then HuKill(HuGetPlayer({player})) end")
        arena.run(3)
    assert arena.result().winner == winner


def test_a_can_paints_one_layer_unless_a_blow_interrupts():
    arena = frozen("tag-battle")
    pad = arena.world.players[0].input

    def spray():
        arena.lua("TeleportToFlag(HuGetPlayer(1), Rumble.sides[1].wall)")
        for buttons in (Button.TRIANGLE, 0):
            pad.buttons = buttons
            arena.run(0.5)

    arena.lua("Teleport(HuGetPlayer(1), {15, 15, 0}) Teleport(Rumble.sides[2].fighters[1], {15, -15, 0})")
    assert arena.run(6, lambda: arena.lua("Tag.spot"))
    arena.lua("TeleportToFlag(HuGetPlayer(1), Tag.spot)")
    arena.run(0.5)
    spray()
    arena.lua("HuSetDamage(HuGetPlayer(1), 1)")
    arena.run(4)
    assert (counts(arena), arena.body().paint) == ([0, 0], 1)
    spray()
    arena.run(3)
    assert (counts(arena), arena.body().paint) == ([1, 0], 0)


def test_free_for_all_keeps_score_and_brings_the_fallen_back():
    arena = Arena("free-for-all", ai=1)
    arena.lua("BrSuspend(HuGet(0)) HuSetDamage(HuGet(0), 99999, HuGetPlayer(1))")
    arena.run(3.5)
    assert [(card.knockouts, card.falls) for card in arena.board.slots(cards.Standing).values()] == [(0, 1), (1, 0)]
    assert arena.lua("HuIsDead(HuGet(0))")
    arena.run(1)
    assert arena.lua("HuIsAlive(HuGet(0))")
    arena.match.leave(0)
    assert list(arena.board.slots(cards.Standing)) == [0]


def test_the_computer_leaves_a_newcomer_alone_at_first():
    arena = Arena("free-for-all", ai=1)
    arena.lua("HuTeleportNearHuman(HuGet(0), HuGetPlayer(1))")
    assert not arena.run(4, lambda: arena.world.hits)
    assert arena.run(6, lambda: arena.world.hits)
    arena.lua("Coney.SetAttackable(HuGetPlayer(1), false)")
    arena.run(5)
    before = arena.world.hits
    assert not arena.run(5, lambda: arena.world.hits > before)


def test_in_a_full_level_the_computer_gives_way_to_a_player():
    arena = Arena("free-for-all", ai=MAX_HUMANS)
    assert arena.body() is not None
