"""Cut scenes on the server. `l99_c1` has 150 ticks of title card, then 90 frames with an early call on the 70th."""

import math

import numpy as np
import pytest

from coney.assets.reels import REEL
from coney.sim.cards import Fade, HudHidden, Performance, ScriptLight, SkipVote, SoundCue, Subtitle, Voice
from coney.sim.inputs import Button, stick_byte
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.seen import State
from tests.support.ps2 import disc
from tests.support.ps2.playing import Played, changed_disc, store_of

TITLE = 150
CINEMATIC = "ScenePlayCinematic(Id, {delay}, 'Ended', true, {skippable}, nil, {freeze}, {blend}, nil, {chain})"


class Theatre(Played):
    """The player is at (4, 1) and `Rival`, a friend, at (-3, 6). `Ends` counts the calls of `Ended`."""

    def __init__(self, store, players=1):
        super().__init__(store, "level99", checkpoint=2, players=players)
        self.lua("""
            GangMakeFriends(Warriors, Rivals) Ends = 0 function Ended(id) Ends, EndedId = Ends + 1, id end
            Bottle = ObjSpawn("dyn_bottle", {0, 0, 0}, {0, 0, 0, 1})""")
        self.run(2)

    def begin(self, **switches):
        """Up to the tick on which the title card comes up."""
        self.lua("Id = ScenePreload('c1') GoalJoinCinematic(Player, Id, 0, 4) GoalJoinCinematic(Rival, Id, 1, 4)")
        self.lua("SceneAddObject(Id, Bottle, 0)")
        usual = {"delay": 0, "skippable": 1, "freeze": "nil", "blend": 0, "chain": "nil"}
        assert self.lua("return " + CINEMATIC.format(**usual | switches))
        self.run(1)
        return self

    def body(self, name):
        entity = int(self.lua(f"return {name}")) >> 16
        return self.world.humans[entity] if entity < MAX_HUMANS else self.world.things[entity - MAX_HUMANS]

    def at(self, name):
        return pytest.approx((self.body(name).x, self.body(name).y, self.body(name).z), abs=0.02)

    def press(self, button, *players):
        self.world.players["input"]["buttons"][list(players)] = button
        self.run(1)
        self.world.players["input"]["buttons"][:] = 0

    def can_walk(self, player=0):
        before, pad = float(self.player(player).y), self.world.players[player].input
        pad.left_y = stick_byte(1)
        self.run(20)
        pad.left_y = stick_byte(0)
        return abs(self.player(player).y - before) > 0.5

    @property
    def ends(self):
        return self.lua("return Ends")

    @property
    def subtitle(self):
        return (card := self.board.get(Subtitle)) and card.text


@pytest.fixture
def theatre(disc_store):
    return Theatre(disc_store)


def test_a_cinematic_plays_through(theatre):
    board = theatre.begin().board
    assert (theatre.subtitle, board.get(Subtitle).title_ticks) == ("The fight yard\n11.40 at night", TITLE)
    assert board.get(HudHidden) and not theatre.lua("return SceneDone(Id) or SceneIsPreloaded('c1')")
    theatre.run(TITLE + 30)
    assert theatre.at("Player") == (-3, 1, 0) and theatre.at("Rival") == (-3, 5, 0)
    assert theatre.lua("return HuIsInScene(Player) and not HuIsInScene(Second)")
    assert (theatre.subtitle, board.get(Fade, 1).end) == ("You are a long way from home.", 1)
    assert [(card.sound, card.since) for card in board.slots(Voice).values()] == [
        (f"{disc.name_hash('vags/scenes/l99_c1'):08x}", board.get(Performance, 1).since)
    ]
    assert min(board.slots(ScriptLight).items())[1].radius == 6
    assert "hidden" in theatre.simulation.object_names[theatre.body("Bottle").type]
    board.take_changes()
    theatre.run(30)
    assert theatre.at("Rival") == (-3, 3.4, 0) and theatre.at("Bottle") == (-3.5, 2.67, 1.79)
    assert theatre.simulation.object_names[theatre.body("Bottle").type] == "dyn_bottle"
    assert [change.card.placed for change in board.take_changes() if change.kind is SoundCue] == [True]
    assert (theatre.subtitle, theatre.ends) == ("I like the walk.", 0)
    theatre.run(29)
    assert (theatre.subtitle, theatre.ends) == (None, 1)
    theatre.run(1)
    assert (theatre.ends, theatre.lua("return EndedId"), theatre.lua("return SceneDone(Id)")) == (2, 1, 1)
    assert theatre.at("Player") == (-3, 2, 0) and theatre.at("Bottle") == (-3.5, 2, 0.9)
    assert board.slots(Voice) and board.get(HudHidden) and min(board.slots(ScriptLight)) > 0
    assert theatre.can_walk()
    theatre.run(25)
    assert (board.get(HudHidden), board.slots(Performance), board.get(Fade, 1).end) == (None, {}, 0)


@pytest.mark.parametrize(("blend", "black"), [(0, 1), (1, 0)])
def test_a_skip_leaves_all_as_the_end_would(theatre, blend, black):
    theatre.begin(blend=blend).run(100)
    theatre.press(Button.CROSS, 0)
    assert theatre.ends == 0, "not under the title card"
    theatre.run(60)
    theatre.press(Button.CROSS, 0)
    assert theatre.ends == 2
    assert theatre.at("Player") == (-3, 2, 0) and theatre.at("Rival") == (-3, 3.4, 0)
    assert theatre.at("Bottle") == (-3.5, 2, 0.9) and theatre.lua("return ObjIsAlive(Bottle)")
    assert theatre.simulation.object_names[theatre.body("Bottle").type] == "dyn_bottle"
    board = theatre.board
    assert (board.slots(Voice), board.get(SkipVote), theatre.subtitle, board.get(Fade).end) == ({}, None, None, black)


def test_a_scene_may_forbid_skipping(theatre):
    theatre.begin(skippable="nil").run(TITLE + 10)
    theatre.press(Button.CROSS | Button.START, 0)
    assert (theatre.ends, theatre.board.get(SkipVote)) == (0, None)


@pytest.mark.parametrize("deciding", ["vote", "leave"])
def test_it_takes_most_of_the_players_to_skip(disc_store, deciding):
    theatre = Theatre(disc_store, players=4).begin()
    theatre.run(TITLE)
    theatre.press(Button.CROSS, 1, 3)
    theatre.press(Button.CROSS, 1)
    assert (theatre.board.get(SkipVote), theatre.ends) == (SkipVote((1, 3), 3), 0)
    if deciding == "leave":
        theatre.match.leave(2)
    theatre.press(Button.CROSS * (deciding == "vote"), 2)
    assert theatre.ends == 2


@pytest.mark.parametrize(("button", "chain", "ends"), [("START", 1, 4), ("START", "nil", 2), ("CROSS", 1, 2)])
def test_start_skips_the_chained_scenes_too(theatre, button, chain, ends):
    theatre.begin().run(TITLE)
    theatre.press(Button[button], 0)
    assert theatre.begin(chain=chain).ends == ends


def test_a_chained_scene_has_its_letterbox_at_once(theatre):
    theatre.begin(chain=1).run(TITLE)
    assert (theatre.board.get(Fade, 1).end, theatre.board.get(Fade, 1).ticks) == (1, 0)


def test_players_without_a_role_are_kept_still_and_safe(disc_store):
    theatre = Theatre(disc_store, players=2).begin()
    theatre.match.join("Late", "")
    theatre.lua("""
        Thug = HuCreate("Thug", 224, {4, 2, 0}, 180, nil, 0, GangCreate(6, "Thugs", 1))
        GoalFight(Thug, Second)""")
    assert not (theatre.can_walk(1) or theatre.can_walk(2))
    theatre.run(TITLE + 40)
    assert theatre.world.hits == 0
    theatre.lua("HuDelete(Thug)")
    theatre.run(20)
    assert theatre.can_walk(1) and theatre.can_walk(2)


def test_a_role_outlasts_its_player_and_a_scene_its_cast(theatre):
    theatre.match.join("Second", "")
    theatre.begin().match.leave(0)
    theatre.lua("HuDelete(Rival) ObjDestroy(Bottle)")
    assert theatre.board.get(Performance, 1).roles[1:] + theatre.board.get(Performance, 1).objects == (NOBODY,) * 3
    theatre.run(TITLE + 90)
    assert theatre.ends == 2 and theatre.at("Player") == (-3, 2, 0)
    theatre.simulation.set_player(int(theatre.lua("return Player")) >> 16, 1)
    assert theatre.can_walk(1)


def test_a_delay_lets_the_cast_run_to_their_marks(theatre):
    theatre.begin(delay=4)
    for waited in range(240):  # noqa: B007
        before = theatre.body("Player").x, theatre.body("Player").y
        theatre.run(1)
        if theatre.board.slots(Performance):
            break
    assert 30 < waited < 150 and math.dist(before, (-3, -1)) < 0.8


@pytest.mark.parametrize("freeze", [1, "nil"])
def test_freezing_halts_other_brains(theatre, freeze):
    theatre.lua(
        "Walker = HuCreate('', 224, {6, 0, 0}, 0, nil, 0, Rivals) GoalMoveToFlag(Walker, fCorner, 4, 0, 0, 0.5)"
    )
    theatre.begin(freeze=freeze).run(TITLE + 80)
    assert (theatre.body("Walker").y < 1) == (freeze == 1)
    theatre.run(120)
    assert theatre.body("Walker").y > 5


def test_the_cast_get_their_brains_and_goals_back(theatre):
    theatre.lua("BrDead(Player, 1) GoalMoveToFlag(Rival, fCorner, 4, 0, 0, 0.5)")
    theatre.begin().run(TITLE + 90)
    assert theatre.can_walk()
    theatre.run(120)
    assert math.dist((theatre.body("Rival").x, theatre.body("Rival").y), (6, 6)) < 1
    theatre.lua("Id = ScenePreload('c1') GoalJoinCinematic(Player, Id, 0, 2) SceneUnload(Id)")
    assert theatre.can_walk()


def test_a_human_leaves_a_scene_that_was_never_played_for_one_that_is(theatre):
    theatre.lua("GoalJoinFixedScene(Player, ScenePreload('climb'), 0, 2)")
    theatre.begin().run(TITLE + 90)
    assert theatre.at("Player") == (-3, 2, 0) and theatre.can_walk()


def test_a_cinematic_waits_for_its_first_viewer(disc_store):
    played = Played(disc_store, "level99", players=0)
    played.run(300)
    played.match.join("First")
    played.run(1)
    assert played.board.get(Subtitle).since == 301


def test_nobody_talks_over_a_cinematic(theatre):
    line = "HuSpeak(Second, 'vags/scenes/l99_c1', 'Ended')"
    theatre.lua(line)
    theatre.begin().lua(line)
    theatre.run(2)
    assert (theatre.board.slots(Voice), theatre.ends) == ({}, 2)


@pytest.mark.parametrize(
    ("play", "halfway", "degrees"),
    [
        ("ScenePlayFixedScene(Id, 0, 'Ended')", (0, 1.5, 0.25), 0),
        (f"ScenePlay(Id, {{2, 3, 0}}, {math.pi / 2}, 0, 'Ended')", (3.5, 3, 0.25), -90),
        ("ScenePlay(Id, {2, 3, 0}, {0, 0, 1, 1}, 0, 'Ended')", (0.5, 3, 0.25), 90),
        ("ScenePlayAnimation(Id, 'Ended')", (-3, 5.5, 0.25), 180),
    ],
)
def test_a_scene_is_played_where_it_is_put(theatre, play, halfway, degrees):
    theatre.lua(
        f"Teleport(Rival, {{-3, 6, 0}}, 180) Id = ScenePreload('climb') GoalJoinAnimation(Rival, Id, 0, 2) {play}"
    )
    theatre.run(16)
    assert theatre.at("Rival") == halfway
    assert math.cos(theatre.body("Rival").heading - math.radians(degrees)) > 0.999
    assert not (theatre.board.get(HudHidden) or theatre.board.get(Fade, 1))
    assert theatre.can_walk() and theatre.ends == 1


@pytest.mark.parametrize(("stop", "left"), [("SceneStop(Id)", 10), ("SceneTerminate(Id)", 10), ("SceneStop(Id, 1)", 1)])
def test_a_loop_restarts_from_its_point_and_plays_out_its_pass(theatre, stop, left):
    theatre.lua("Id = ScenePreload('climb') GoalJoinFixedScene(Rival, Id, 0, 2) ScenePlayFixedScene(Id, 0, 'Ended', 1)")
    theatre.run(1 + 30 + 15 + 5)
    assert theatre.at("Rival") == (0, 1 + 20 / 30, 10 / 30)
    theatre.lua(stop)
    theatre.run(left - 1)
    assert theatre.ends == 0
    theatre.run(1)
    assert theatre.ends == 1


def test_a_scene_in_the_street_ends_when_its_cast_is_struck(theatre):
    theatre.lua("""GangMakeEnemies(Warriors, Rivals) Teleport(Player, {0, 0.9, 0}, 0)
        Id = ScenePreload('climb') GoalJoinFixedScene(Rival, Id, 0, 2) ScenePlayFixedScene(Id, 0, 'Ended', 1)""")
    for _ in range(12):
        theatre.press(Button.SQUARE, 0)
        theatre.run(7)
    assert theatre.world.hits and theatre.ends == 1
    assert not theatre.lua("return HuIsInScene(Rival)") and theatre.body("Rival").state < State.DYING


def test_an_object_belongs_to_one_scene_and_stays_where_it_is_left(theatre):
    theatre.lua("""Id = ScenePreload('Wheel') SceneAddObject(Id, Bottle, 0) ScenePlayFixedScene(Id, 0, 'Ended', 1)""")
    theatre.run(60)
    theatre.lua("Other = ScenePreload('c1') SceneAddObject(Other, Bottle, 0) ScenePlayFixedScene(Other, 0)")
    theatre.run(20)
    assert theatre.board.get(Performance, 1).objects == (NOBODY, NOBODY)
    theatre.lua("SceneStop(Id)")
    theatre.run(30)
    assert theatre.at("Bottle") == (20 / 30, 0, 2) and theatre.ends == 1
    assert theatre.body("Bottle").roll == pytest.approx(math.radians(60), abs=0.01)


def test_a_segments_keys_may_count_from_it_or_from_the_scene(disc_store):
    assert disc_store.get(REEL, "wheel_99").objects[:61, 0, 0] == pytest.approx(np.arange(61) / 30, abs=1e-5)
    intro = disc_store.get(REEL, "l99_c1")
    assert intro.cameras[45:91, 0, 0] == pytest.approx(np.linspace(0.2, -0.3, 46), abs=1e-5)
    assert (np.flatnonzero(intro.cuts[:90]).tolist(), intro.fovs[44:46].tolist()) == ([44], [60, 50])


@pytest.mark.parametrize(("entry", "ticks"), [("l99_c1aa.scn", 45), ("l99_c1.scn", 1)])
def test_a_damaged_scene_costs_a_warning_and_the_story_goes_on(tmp_path, entry, ticks):
    warnings, cut = [], disc.archive_entries()[entry][:200]
    theatre = Theatre(store_of(changed_disc(tmp_path, {entry: cut}), warnings.append)).begin()
    theatre.run(TITLE + ticks)
    assert len(warnings) == 1 and "l99_c1" in warnings[0]
    assert theatre.ends == 1 + (ticks > 1) and theatre.can_walk()
