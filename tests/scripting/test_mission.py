import math
from pathlib import Path

import pytest

from coney.errors import ConeyError
from coney.sim.cards import Checkpoint, Hint, HudHidden, Objective, RadarMark, ScriptCamera
from coney.sim.inputs import STICK_REST, YAW_STEPS, Button, stick_byte
from coney.sim.seen import State
from tests.support.arena import Arena
from tests.support.network import ORDINARY, Network, fighter, match

BEACH, BOARDS, PLAZA, CHASE, WHEEL = range(1, 6)


@pytest.fixture(autouse=True)
def no_script_errors(capsys):
    yield
    assert not capsys.readouterr().err


def mission(checkpoint=BEACH, **options):
    return Arena("mission", None, checkpoint=checkpoint, **options)


def goal(arena):
    return arena.board.get(Objective, 1).text


def foes(arena):
    return arena.lua("Story.FoesLeft()")


def tap(arena, *buttons, then=0.2):
    pad = arena.world.players[0].input
    pad.buttons = sum(buttons)
    arena.run(1 / 30)
    pad.buttons = 0
    arena.run(then)


class Pupil:
    """Does with the pad what each hint says."""

    def __init__(self, arena):
        self.arena, self.pad, self.me = arena, arena.world.players[0].input, arena.body()

    def push(self, toward, size):
        heading = math.atan2(self.me.x - toward[0], toward[1] - self.me.y)
        self.pad.yaw, self.pad.left_y = round(heading / math.tau * YAW_STEPS) % YAW_STEPS, stick_byte(-size)

    def walk_up(self):
        """To the only enemy, once both are ready."""
        arena = self.arena
        partner = arena.world.humans[arena.match.stage.handles.human(int(arena.lua("Lessons.partners[1]")))]

        def is_there():
            self.push((partner.x, partner.y), 0.7)
            near = math.dist((partner.x, partner.y), (self.me.x, self.me.y)) < 1.2
            return near and partner.state == self.me.state == State.FREE

        assert arena.run(15, is_there)
        self.pad.left_y = STICK_REST
        arena.run(0.2)

    def hold(self, button, seconds):
        self.pad.buttons = button
        self.arena.run(seconds)
        self.pad.buttons = 0

    def taps(self, button, times, then):
        for _ in range(times):
            tap(self.arena, button, then=then)

    def attempt(self, lesson):
        arena = self.arena
        self.walk_up()
        match lesson:
            case "Chains of jabs":
                self.taps(Button.SQUARE, 3, 0.27)
            case "Double hooks":
                self.taps(Button.CROSS, 2, 0.4)
            case "Blocks":
                self.hold(Button.R1, 3)
            case "Blows in a grab":
                tap(arena, Button.CIRCLE, then=1)
                self.taps(Button.SQUARE, 3, 0.9)
                tap(arena, Button.L2)
            case "Throws":
                tap(arena, Button.CIRCLE, then=1)
                self.pad.left_y = stick_byte(-1)
                tap(arena, Button.CIRCLE)
                self.pad.left_y = STICK_REST
            case "Blows from on top":
                self.hold(Button.CIRCLE, 0.4)
                arena.run(2)
                self.taps(Button.SQUARE, 3, 1)
                tap(arena, Button.L2)
            case "Specials":
                self.hold(Button.CROSS, 1 / 30)
                tap(arena, Button.CROSS, Button.SQUARE)
        arena.run(1.5)


def test_each_lesson_is_passed_by_doing_what_its_hint_says():
    arena = mission()
    pupil, passed = Pupil(arena), []
    place = arena.board.slots(RadarMark).popitem()[1].position
    assert arena.run(20, lambda: pupil.push(place, 1) or arena.lua("Lessons.partners[1]"))
    while arena.lua("Story.step.times"):
        lesson, index = goal(arena), int(arena.lua("Story.index"))
        assert arena.board.get(Hint)
        while arena.lua("Story.index") == index:
            pupil.attempt(lesson)
        passed += [lesson] * bool(arena.lua(f"Story.rules.chapters[1][{index}].finished"))
    assert passed == [
        *("Chains of jabs", "Double hooks", "Blocks", "Blows in a grab", "Throws", "Blows from on top", "Specials")
    ]
    assert arena.run(5, lambda: arena.board.get(Checkpoint).number == BOARDS)


def test_a_bot_who_is_kept_healthy_plays_from_the_first_checkpoint_to_the_end():
    arena, reached, climbs = mission(bots=True), set(), set()
    arena.lua("foreachi(Story.chapter, function(index, step) if step.times then step.ms = 2000 end end)")
    me = arena.body()

    def watch():
        me.health = me.max_health
        reached.add(arena.board.get(Checkpoint).number)
        if me.state == State.CLIMBING and arena.board.get(Checkpoint).number == CHASE:
            climbs.add((round(me.x / 6), round(me.y / 6)))
        return arena.match.result

    assert arena.run(1200, watch)
    assert arena.match.result["winner"] == "Mission complete"
    assert reached == {BEACH, BOARDS, PLAZA, CHASE, WHEEL}
    assert len(climbs) >= 3
    assert not arena.match.stubs_called
    assert arena.match.stage.result.gang == me.gang


def test_a_player_who_does_nothing_is_beaten_and_tries_again_from_the_checkpoint():
    arena = mission(BOARDS, ai=0)
    arena.lua("Teleport(HuGetPlayer(1), {-36, -8, 0})")
    result = arena.result(400)
    assert (result.winner, result.reason) == ("Mission failed", "You were knocked out.")
    arena.run(4)
    tap(arena, Button.CROSS)
    assert arena.match.stage.result is None
    assert arena.board.get(Checkpoint).number == BOARDS
    assert (arena.body().health, foes(arena)) == (arena.body().max_health, 0)


def test_the_runner_gets_away_from_a_player_who_stands_still():
    arena = mission(CHASE)
    assert arena.result(60).reason == "He got away with the takings."


def test_a_shot_takes_the_camera_and_the_pad_and_gives_them_back():
    arena = mission(CHASE)
    me = arena.body()
    start = me.x, me.y
    arena.world.players[0].input.left_y = stick_byte(-1)
    arena.run(2)
    assert arena.board.get(ScriptCamera) and arena.board.get(HudHidden) and (me.x, me.y) == start
    arena.run(4)
    assert not arena.board.get(ScriptCamera) and not arena.board.get(HudHidden) and (me.x, me.y) != start


def test_the_boss_calls_for_help_twice():
    arena = mission(WHEEL, ai=0)
    arena.lua("HuSetGodMode(HuGetPlayer(1), true) Teleport(HuGetPlayer(1), {0, 48, 0})")
    assert arena.run(10, lambda: goal(arena) == "Beat the Toll")
    counts = []
    for percent in (90, 60, 50, 30):
        arena.lua(f"HuSetHealthPercent(Boss.human, {percent})")
        arena.run(0.5)
        counts.append(foes(arena))
    assert counts == [1, 4, 4, 7]
    assert arena.lua("GetObjectName(HuGetHeldObject(Boss.human))") == "bat"


def test_friends_meet_more_enemies_and_fail_only_when_all_are_down():
    arena = mission(PLAZA, players=3)
    arena.lua("Teleport(HuGetPlayer(1), {0, 6, 0})")
    assert arena.run(2, lambda: foes(arena))
    assert foes(arena) == 10
    arena.lua("HuKill(HuGetPlayer(1)) HuKill(HuGetPlayer(2))")
    assert not arena.run(1, lambda: arena.match.result)
    arena.lua("HuKill(HuGetPlayer(3))")
    assert arena.result().winner == "Mission failed"


def test_a_late_joiner_starts_beside_a_friend_and_takes_nothing_with_him_when_he_leaves():
    arena = mission(WHEEL)
    arena.lua("Teleport(HuGetPlayer(1), {30, 40, 0})")
    late = arena.join()
    assert math.dist((arena.body(late).x, arena.body(late).y), (30, 40)) < 5
    assert arena.body(late).gang == arena.body().gang
    arena.match.leave(0)
    assert not arena.run(1, lambda: arena.match.result)
    assert arena.board.get(Checkpoint).number == WHEEL


def test_an_empty_server_waits_and_starts_afresh_for_the_next_player():
    arena = mission(PLAZA, players=0)
    assert not arena.run(2, lambda: arena.match.result)
    arena.match.leave(arena.join())
    assert not arena.run(2, lambda: arena.match.result)
    arena.join()
    assert arena.board.get(Checkpoint).number == BEACH


def test_a_checkpoint_past_the_last_is_refused():
    assert mission(WHEEL).lua("getn(Story.rules.chapters)") == WHEEL
    with pytest.raises(ConeyError, match="1 to 5"):
        mission(WHEEL + 1)


def test_another_level_is_refused():
    with pytest.raises(ConeyError, match="only in boardwalk"):
        Arena("mission", "trainyard")


def test_the_manuals_example_can_be_won(tmp_path):
    manual = (Path(__file__).parents[2] / "docs/mission.md").read_text()
    (tmp_path / "scripts/modes").mkdir(parents=True)
    (tmp_path / "scripts/modes/errand.lua").write_text(manual.split("```lua\n")[1].split("```")[0])
    assert Arena("errand", None, bots=True, mods=tmp_path).result(120).winner == "Mission complete"


def test_two_friends_play_a_chapter_over_a_bad_network():
    network = Network(match(None, "mission", checkpoint=WHEEL))
    first = network.join("Ann", ORDINARY, hands=fighter(1), fps=30)
    network.place(first, 0, 48)
    network.run(1)
    late = network.join("Bo", ORDINARY, hands=fighter(2), fps=30)
    assert late.session.board.get(ScriptCamera)
    network.run(12)
    for player in (first, late):
        board = player.session.board
        assert board.get(Objective, 1).text == "Beat the Toll" and not board.get(ScriptCamera)
        assert player.session.own.y > 50
    assert network.world.hits > 0
