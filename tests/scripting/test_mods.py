import re
from pathlib import Path

import pytest

from coney.match import list_modes
from coney.sim import cards
from tests.support import network
from tests.support.app import play
from tests.support.arena import Arena, store
from tests.support.tools import coney_tools

GUIDE = (Path(__file__).parents[2] / "docs" / "modding.md").read_text(encoding="utf-8")
EXAMPLES = {name: text for text, name in re.findall(r"```lua\n(-- mods/(\S+)\n.*?)```", GUIDE, re.DOTALL)}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder


@pytest.fixture
def example(tmp_path, capsys):
    yield lambda name: write(tmp_path, {name: EXAMPLES[name]})
    assert capsys.readouterr().err == ""


def test_every_example_in_the_guide_has_a_test():
    assert GUIDE.count("```lua") == len(EXAMPLES)
    assert all(f'example("{name}")' in Path(__file__).read_text() for name in EXAMPLES)


def test_the_welcome(example):
    arena = Arena("free-for-all", ai=0, mods=example("welcome.lua"))
    assert [card.text for card in arena.board.slots(cards.Announcement, 0).values()] == ["Welcome, P1"]
    assert arena.lua("GetObjectName(HuGetHeldObject(HuGetPlayer(1)))") == "bat"


def test_the_garage(example):
    arena = Arena("explore", mods=example("garage.lua"))
    assert [card.text for card in arena.board.slots(cards.Prompt).values()] == ["{triangle} Pick the lock"]
    arena.lua("Garage.Picked()")
    arena.run(3.1)
    assert arena.lua("GetHitpoints(Garage.pane)") == 0


def test_the_second_wind(example):
    arena = Arena("explore", mods=example("second-wind.lua"))
    arena.lua("HuSetHealthPercent(HuGet(0), 10) HuSetDamage(HuGet(1), 99999, HuGet(0))")
    arena.run(0.1)
    assert arena.body().health == arena.body().max_health


def test_a_joined_client_without_the_mod_sees_its_boss_and_its_camera(example):
    arena = Arena("explore", players=0, mods=example("boss.lua"))
    net = network.Network(arena.match)
    session = net.join(link=network.ORDINARY).session
    net.run(3)
    boss = int(arena.lua("Boss.human")) >> 16
    seen = session.history.frames[session.view_tick % len(session.history.frames)].entities[boss]
    assert arena.simulation.tables.characters[seen.look].name == "The Toll"
    assert session.board.get(cards.ScriptCamera).target == boss
    assert net.join("Late").session.board.get(cards.ScriptCamera).target == boss
    arena.lua("HuKill(Boss.human)")
    net.run(3)
    assert session.board.get(cards.ScriptCamera) is None
    assert session.board.get(cards.Objective, 1).done


def test_a_new_mode(example):
    mods = example("scripts/modes/first-blood.lua")
    assert ("first-blood", "First blood") in [mode[:2] for mode in list_modes(store(mods))]
    arena = Arena("first-blood", None, bots=True, mods=mods)
    assert arena.match.options.level == "trainyard"
    assert arena.result(120).reason == "By the first knockout"


def test_an_empty_folder_changes_nothing_and_a_mod_marks_the_session(tmp_path):
    (mods := tmp_path / "mods").mkdir()
    fight = "--level", "fightyard", "--ai", 4, "--frames", 90
    plain, empty = play(tmp_path, *fight), play(tmp_path, *fight, "--mods", mods)
    modded = play(tmp_path, *fight, "--mods", write(mods, {"a.lua": "HUDSetObjective(0, 'Hello')"}))
    assert plain["state_hash"] == empty["state_hash"] == modded["state_hash"]
    assert [stats["modded"] for stats in (plain, empty, modded)] == [False, False, True]


def test_events_come_in_order_and_each_round_has_a_fresh_state(tmp_path, capsys):
    mod = """print("load", Kept) Kept = 1
    for _, event in {"startup", "level", "join", "leave"} do Coney.On(event, function(a) print(%event, a) end) end"""
    arena = Arena("explore", mods=write(tmp_path, {"a.lua": mod}))
    arena.lua("Coney.Restart()")
    arena.run(0.1)
    arena.match.leave(0)
    assert ", ".join(map(" ".join, map(str.split, capsys.readouterr().err.splitlines()))) == (
        "load nil, startup nil, level nil, join 1, load nil, level nil, join 1, leave 1"
    )


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("\nx = = 1", "mods/Bad.lua:2: <expression> expected"),
        ("Coney.On('tick', function()\nMissing() end)", "mods/Bad.lua:2: attempt to call global `Missing'"),
        ("Coney.On('tick', function() while 1 do end end)", "mods/Bad.lua:1: script ran too long"),
        ("Coney.On('tock', print)", "mods/Bad.lua:1: Coney.On: there is no event 'tock'; choose from startup"),
        ("function F() error('no') end\nRegisterUpdate('F')", "mods/Bad.lua:1: no"),
        ("Coney.On('tick', error)", "a mod: "),
        ("local function f() end", "`local function f` is Lua 5"),
        ("for k, v in pairs({}) do end", "`pairs` is Lua 5"),
        ("x = math.floor(1)", "`math` is Lua 5"),
        ("s = 'a' s = s:upper()", "Methods on strings are Lua 5"),
        ("x = 1".encode("utf-16"), "mods/Bad.lua: this file is UTF-16; save it as UTF-8"),
    ],
)
def test_an_error_is_named_once_and_stops_nothing_else(tmp_path, capsys, source, message):
    good = "Ticks = 0 Coney.On('tick', function() Ticks = Ticks + 1 end)"
    arena = Arena("explore", mods=write(tmp_path, {"Bad.lua": source, "good.lua": good}))
    arena.run(1)
    errors = capsys.readouterr().err
    assert (errors.count("script error"), arena.lua("Ticks")) == (1, 30)
    assert message in errors


@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_a_file_loads_as_editors_save_it(tmp_path, newline):
    text = "\ufeff-- A comment\r\nText = [[é\r\n]]\r\nConey.Announce(Text)\r\n".replace("\r\n", newline)
    arena = Arena("explore", mods=write(tmp_path, {"My Mod.LUA": text, "notes.txt": "?", "._My Mod.lua": b"\0\5"}))
    assert arena.board.get(cards.Announcement).text == "é\n"


def test_what_a_mod_prints_cannot_steer_the_terminal(tmp_path, capsys):
    Arena("explore", mods=write(tmp_path, {"a.lua": r"print('\027[2J')"}))
    assert "\x1b" not in capsys.readouterr().err


def test_scripts_are_out_of_reach_of_files(tmp_path):
    (tmp_path / "outside.lua").write_text("Reached = 1")
    mod = f"doFile('../outside') dofile('../outside.lua') dofile([[{tmp_path / 'outside.lua'}]]) Done = 1"
    arena = Arena("explore", mods=write(tmp_path / "mods", {"a.lua": mod}))
    assert (arena.lua("Reached"), arena.lua("Done")) == (None, 1)


def test_a_trace_shows_where_a_replaced_script_first_differs(tmp_path):
    explore = (Path(cards.__file__).parents[1] / "scripting/scripts/modes/explore.lua").read_text()
    for name, text in (
        ("first", None),
        ("same", explore),
        ("other", explore.replace("victim = 1001", "victim = 1000")),
    ):
        mods = write(tmp_path / name, {"scripts/modes/explore.lua": text}) if text else None
        with (tmp_path / f"{name}.txt").open("w") as file:
            Arena("explore", mods=mods, script_trace=file).run(0.2)
    assert coney_tools("lua", "diff-trace", tmp_path / "first.txt", tmp_path / "same.txt").status == 0
    ran = coney_tools("lua", "diff-trace", tmp_path / "first.txt", tmp_path / "other.txt")
    assert ran.status == 1
    assert re.findall(r"txt: 0 native Coney.Spawn\((\d+)", ran.out) == ["1001", "1000"]
