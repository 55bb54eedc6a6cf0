import math

import pytest

from coney.assets import media
from coney.assets.store import FIGURE
from coney.errors import ConeyError
from coney.match import list_modes
from coney.scripting.props import MOST_OUT
from coney.sim.cards import Fade, FogColour, Intro, MovieCue, Objective, ScriptCamera, ScriptLight
from coney.sim.inputs import Button
from coney.sim.seen import State
from tests.support.ps2 import disc
from tests.support.ps2.playing import Played, changed_disc, store_of

PRELOADS = [
    "enum_preload.lua",
    "config_preload.lua",
    "config_preload2.lua",
    "config_strings_en.lua",
    "config_preload3.lua",
]


def play_out(played):
    for _ in range(120):
        played.run(0 if played.match.result else 30)
    assert (played.traced("error"), played.match.stubs_called) == ([], {})
    assert played.match.result["reason"] == "WINS"


def test_scripts_run_in_the_originals_order(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)
    entry = ["global.lua", "config_normal.lua", "level99.lua", "level99_combat.lua", "SetupChapter", "StartLevel"]
    assert played.traced("call") == PRELOADS + entry
    assert played.traced("error") == []
    assert played.lua("return MATERIAL") is None  # the preloads' state is gone
    assert played.lua("return LevelNumber") == 99
    assert played.lua("return FindFlag('GangCall') ~= NilHandle")


@pytest.mark.parametrize(
    ("checkpoint", "kind", "model", "place", "degrees"),
    [(1, 32, "warr_re_cv", (-2, -4), 0), (2, 30, "warr_re", (4, 1), 154), (3, 30, "warr_re", (-5, 5), 90)],
)
def test_the_player_starts_as_the_script_says(disc_store, checkpoint, kind, model, place, degrees):
    played = Played(disc_store, "level99", checkpoint=checkpoint, character="94")
    player = played.player()
    assert (player.character, player.x, player.y, player.z) == (kind, *place, 0)
    assert player.heading == pytest.approx(math.radians(degrees))
    assert played.simulation.tables.characters[kind].figure == model
    assert disc_store.find(FIGURE, model)
    assert played.simulation.set_names[player.anim_set] == disc_store.get(media.ANIM_SET_OF_MODEL, model)
    # Rembrandt on normal.
    assert (player.max_health, player.power_class, player.power) == (900, 64, 400)


def test_a_checkpoint_that_is_not_there_is_refused(disc_store):
    with pytest.raises(ConeyError, match="level99 has no checkpoint 9; choose from 1 to 3"):
        Played(disc_store, "level99", checkpoint=9)


def test_a_scene_fires_its_callbacks_after_the_movie(disc_store):
    played = Played(disc_store, "level99")
    assert MovieCue("l99_in") in [change.card for change in played.board.take_changes()]
    played.run(242)
    assert played.traced("call")[-3:] == ["SceneLoaded", "SceneEnded", "SceneEnded"]
    assert (played.player().x, played.player().y) == pytest.approx((-3, 2), abs=0.01)
    assert [card.text for card in played.board.slots(Objective).values()] == ["Beat the rival"]


@pytest.mark.parametrize("mode", ["story", "free-for-all"])
def test_lights_and_fog_come_from_the_script(disc_store, mode):
    board = Played(disc_store, "level99", mode).board
    assert board.get(FogColour).colour == pytest.approx((0.05, 0.05, 0.02), abs=1 / 255)
    assert [(light.type, light.radius) for light in board.slots(ScriptLight).values()] == [(2, 0), (3, 0), (0, 9)]


def test_random_draws_from_the_executable(disc_store):
    table = disc_store.get(media.RANDOM_TABLE, media.ONLY)
    played = Played(disc_store, "level99")
    assert [played.lua("return random(1, 6)") for _ in range(4)] == [1 + raw % 6 for raw in table[1:5]]


def test_the_second_player_waits_under_the_street_until_he_joins(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)
    played.run(300)
    assert played.lua("return HuIsAlive(Second) and not HuIsAPlayer(Second) and GetPosition(Second).z < -5")
    played.match.join("Second"), played.match.join("Third")
    played.run(30)
    assert [played.player(number).character for number in range(3)] == [30, 40, 30]
    for other in (played.player(1), played.player(2)):
        assert (other.gang, other.z) == (played.player().gang, 0)
        assert 0.2 < math.hypot(other.x - played.player().x, other.y - played.player().y) < 3


def test_a_level_that_everyone_has_left_starts_over(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)
    played.run(5)
    played.match.leave(0)
    assert played.match.join("Next") == 0
    assert (played.player().character, played.player().x, len(played.humans())) == (30, 4, 3)


def test_a_won_mission_leads_to_the_next_level(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)
    played.lua("HuKill(Rival)")
    played.run(200)
    assert (played.match.result["winner"], played.match.sequel) == ("Mission complete", None)
    played.world.players[0].input.buttons = Button.CROSS
    played.run(1)
    sequel = played.match.sequel
    assert (sequel.options.level, sequel.options.mode, sequel.join("Player")) == ("level102", "rumble-duel", 0)
    assert sequel.stage.scheduler.call("UM_IsLevelComplete", 99)
    assert sequel.simulation.tables.objects["dyn_bat"].damage == 49
    assert played.traced("call").count("config_preload2.lua") == 1


def test_leaving_for_the_menu_starts_the_level_again(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)
    played.lua("SetCheckPoint(3) MenuLoadLevel('menu')")
    played.run(1)
    assert (played.match.sequel, played.player().x, played.player().y) == (None, -5, 5)


def test_an_arena_plays_its_own_match_to_the_end(disc_store):
    played = Played(disc_store, "level102", "rumble-brawl", character="rembrandt", gangs=("home side", "Rooks"))
    assert [human.character for human in played.humans()] == [30, 30, 40, 30, 30, 94, 91, 92, 93, 91]
    assert {human.max_health for human in played.humans()} == {150}
    assert (played.board.get(Intro).first, played.board.get(Intro).second) == ("Home Side", "Rooks")
    assert (played.board.get(Fade), played.board.get(ScriptCamera)) == (None, None)
    play_out(played)
    assert played.board.get(ScriptCamera).degrees_per_second
    assert played.player() == played.world.humans[int(played.lua("return Player")) >> 16]


def test_the_hill_is_the_arenas_own_in_its_game_and_in_coneys(disc_store):
    own = Played(disc_store, "level102", "rumble-king-of-the-hill")
    play_out(own)
    coneys = Played(disc_store, "level102", "king-of-the-hill")
    assert coneys.lua("return GetPosition(Coney.Markers('hill')[1]).x") == own.lua("return GetFlagPos(fTopTier).x")


def test_a_game_that_the_menu_does_not_offer_gets_a_warning(disc_store, capsys):
    Played(disc_store, "level102", "rumble-war")  # the script's CfgRumbleArena leaves it out
    assert "menu has no rumble-war in level102" in capsys.readouterr().err


def test_an_arena_defaults_to_its_first_game(disc_store):
    played = Played(disc_store, "level102")
    assert [human.character for human in played.humans()] == [91, 225]
    with pytest.raises(ConeyError, match=r"no mode named 'story'; choose from .*rumble-war"):
        Played(disc_store, "level102", "story")


@pytest.mark.parametrize("level", ["level99", "level102"])
def test_each_of_coneys_modes_runs_with_the_discs_people(disc_store, level, capsys):
    for mode in list_modes(disc_store):
        if level in mode.levels and "trainyard" in mode.levels:
            played = Played(disc_store, level, mode.name, players=2)
            played.run(5)
            assert {played.player(0).player, played.player(1).player} == {0, 1}
            assert all(human.character < 1000 and human.air_ticks == 0 for human in played.humans()), mode
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("mode", [None, "brawl"])
@pytest.mark.parametrize("script", [disc.compiled("Trip()"), disc.compiled("while 1 do end"), b"\x1bLua@", None])
def test_a_level_is_played_whatever_became_of_its_script(tmp_path, mode, script):
    played = Played(store_of(changed_disc(tmp_path, {"level99.lua": script})), "level99", mode)
    played.run(10)
    assert (played.player().player, played.player().state, played.player().z) == (0, State.FREE, 0)
    assert played.player().character < 1000


def test_a_disc_with_no_scripts_is_played_with_coneys_people(tmp_path):
    scripts = {name: None for name in disc.archive_entries() if name.endswith(".lua")}
    played = Played(store_of(changed_disc(tmp_path, scripts)), "level102", ai=3)
    assert [human.character >= 1000 for human in played.humans()] == [True] * 4


def test_zones_put_objects_out_and_away(disc_store):
    played = Played(disc_store, "level99", checkpoint=2)
    at_first = sorted(played.things())
    assert "dyn_bat" in at_first
    played.lua("ObjEnableZone(26, true) Spawned = ObjSpawn('dyn_crate', {1, 1, 0}, {0, 0, 0, 1}, -1, 26)")
    assert sorted(played.things()) == sorted([*at_first, "dyn_bat", "dyn_crate"])
    played.lua("ObjEnableZone(26, false)")
    assert sorted(played.things()) == at_first
    played.lua("ObjEnableZone(26, true) ObjEnableZone(0, false)")
    assert sorted(played.things()) == ["dyn_bat", "dyn_crate"]


def test_a_crowded_level_keeps_the_nearest_objects_out(tmp_path):
    line = "{{dyn_bottle {{{}, 0, 0}}, {{0, 0, 0, -1}}, -1, 0, 0, ffffffff, nil )"
    listed = "\r\n".join(["1000", *map(line.format, range(-990, 10))]).encode()
    played = Played(store_of(changed_disc(tmp_path, {"level99_objs.txt": listed})), "level99", checkpoint=2)
    played.run(1)
    things = played.world.things
    assert sorted(things["x"][things["generation"] != 0]) == list(range(10 - MOST_OUT, 10))
    assert played.lua("return HuPlaceItemInHand(Player, 'dyn_bat') ~= NilHandle")


@pytest.mark.parametrize(
    ("players", "script", "reason"),
    [
        (1, "HuKill(Player)", "You were knocked out."),
        (1, "HuDelete(Second) HuSetArrested(Player, true)", "You were arrested."),
        (1, "EnableGameOverCheck(false) HuKill(Player)", None),
        (1, "HuKill(Player) ScheduleFuncArg1('HuRevive', Player, 4000)", None),
        (2, "HuKill(Player)", None),
    ],
)
def test_a_mission_is_lost_when_no_player_is_left_in_it(disc_store, players, script, reason):
    played = Played(disc_store, "level99", checkpoint=2, players=players)
    played.lua(f"BrDead(Rival) {script}")
    played.run(200)
    assert (played.match.result and played.match.result["reason"]) == reason
