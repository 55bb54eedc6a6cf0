"""The natives that only a disc's scripts call, on the synthetic disc's first mission."""

import math

import pytest

from coney.assets import media
from coney.assets.tables import BrainType, Grip, PowerClass
from coney.scripting.natives.table import Status, all_natives
from coney.sim.anims import Anim
from coney.sim.bindings import USUAL_BINDINGS
from coney.sim.cards import Air, Graffiti, MovieCue, ScriptLight, Voice
from coney.sim.inputs import Button
from coney.sim.state import Trait
from coney.sim.tuning import Tuning
from tests.support.ps2.playing import Played


@pytest.fixture(scope="module")
def mission(disc_store):
    return Played(disc_store, "level99", checkpoint=2)


@pytest.fixture
def played(mission):
    """The player is at (4, 1). `Rival`, at (-3, 6), leaves him alone. `Log` keeps its arguments in `Logged`."""
    mission.lua("SetCheckPoint(2) Coney.Restart()")
    mission.run(1)
    mission.simulation.tuning = Tuning()
    mission.lua("""
        GangMakeFriends(Warriors, Rivals)
        Logged = ""
        function Log(...) for place = 1, arg.n do Logged = Logged .. tostring(arg[place]) .. " " end end""")
    mission.board.take_changes()
    return mission


def logged(played):
    return played.lua("return Logged").split()


def body(played, name):
    return played.world.humans[int(played.lua(f"return {name}")) >> 16]


def test_enough_natives_are_implemented():
    originals = [native for native in all_natives().values() if native.origin == "original"]
    assert sum(native.status is Status.IMPLEMENTED for native in originals) >= 220


def test_the_preloads_fill_the_tables(played):
    tables = played.simulation.tables
    boss = tables.characters[228]
    assert (boss.figure, boss.health, boss.brain, boss.weapon) == ("orph_lt", 700, BrainType.GANG, "dyn_bat")
    assert (boss.damage[11], boss.damage[12], boss.damage[27], boss.attack_weights[25]) == (23, 15, 27, 75)
    assert tables.power_classes[2] == PowerClass()
    assert (tables.power_classes[64].down_ms, tables.power_classes[64].frail) == (2750, True)
    bat, crate = tables.objects["dyn_bat"], tables.objects["dyn_crate"]
    assert (bat.grip, bat.damage, bat.size, bat.solid) == (Grip.BAT, 49, (0.07, 0.86, 0.07), False)
    assert (crate.grip, crate.hit_points, crate.solid) == (Grip.NONE, 60, True)


def test_skills_walks_of_life_and_bottles_come_from_the_scripts(played):
    played.lua("""
        function Type(kind, category, female)
          CfgChar(kind, 4, category, 2, 2, 600, {}, {}, 1, "riff_so", "none", 7, female, {}, "none", 0, "none")
        end
        Type(400, 4, 0) Type(401, 4, 1) Type(402, 6, 1) Type(403, 5, 0)
        CfgObj("dyn_neck", "melee_weapon", 30, 0, 3, 1, {}, {}, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 43, 1, {}, {})
        ObjSpawn("dyn_bottle", {0, 0, 0}, {0, 0, 0, 1})""")
    played.run(1)
    simulation, characters = played.simulation, played.simulation.tables.characters
    assert [characters[kind].station.name for kind in range(400, 404)] == ["ORDINARY", "WOMAN", "BUM", "WORKER"]
    assert (characters[30].cuffing_skill, characters[30].mashing_skill, characters[30].mugging_skill) == (3, 1, 3)
    assert simulation.object_names[simulation.rules.shard] == "dyn_neck"


def test_clients_are_told_only_of_the_types_in_use(played):
    in_use, revision = played.simulation.tables_in_use, played.simulation.revision
    played.lua("""
        CfgChar(400, 2, 11, 2, 2, 77, {9}, {}, 2, "riff_so", "none", 7, 0, {}, "none", 0, "dyn_trashcan")
        CfgRumbleChar(400, "BIG AL")""")
    assert (400 in in_use.characters, "dyn_trashcan" in in_use.objects) == (False, False)
    assert played.simulation.revision == revision
    played.lua("Al = HuCreate('Al', 400, {0, 0, 0}, 0)")
    assert (in_use.characters[400].name, in_use.characters[400].damage) == ("Big Al", {11: 18})
    assert list(in_use.objects) == played.simulation.object_names
    assert (body(played, "Al").health, played.lua("return GetObjectName(HuGetHeldObject(Al))")) == (77, "dyn_trashcan")


def test_the_scripts_bind_the_buttons(played):
    assert set(played.simulation.tables_in_use.bindings) == set(USUAL_BINDINGS)
    played.lua("PadSetHandlerEx('Log') DelCommand(15) AddCommand(15, 2, 1024) AddCommand(45, 8, 256, 1024)")
    for buttons in (Button.R3, Button.R3, Button.R3 | Button.SELECT, 0, Button.SQUARE, 0):
        played.world.players[0].input.buttons = buttons
        played.run(1)
    assert logged(played)[1::3] == ["15", "45", "21"]


def test_tuning(played):
    played.lua("""
        CfgFollowCamera(2, 7, 5, 20, 60, 0.1, {0, 0, 1.5}) CfgStickDeflection(0.1, 0.5) CfgPowerEndurance(0.5)
        CfgSetTurnRates(3, 4, 5, 6, 7, 8) CfgDistances(3, 4, 5) CfgBurnRates(1, 12, 3, 4, 15)""")
    tuning = played.simulation.tuning
    assert (tuning.camera_distance, tuning.camera_height, tuning.move_run_stick) == (5, 1.5, 0.5)
    assert (tuning.move_run_turn, tuning.combat_drop_range) == (5, 5)
    assert (tuning.combat_power_cost, tuning.combat_hold_drain, tuning.move_sprint_drain) == (0.5, 12, 15)


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("return GetLevelId(GetCurrentLevelIndex())", 99),
        ("CfgLevelName(9, 'level5', '', '', '', 5, 4) return GetLevelId(9)", 5),
        ("CfgLanguage(3) CfgLanguage(7) local was = GetLanguage() CfgLanguage(0) return was", 3),
        ("SetLUASaveDataFloat(8, 1.5) return GetLUASaveDataFloat(8) + GetLUASaveDataFloat(1)", 1.5),
        ("SetLUASaveDataBool(130, true) return GetLUASaveDataBool(130) and not GetLUASaveDataBool(1)", 1),
        ("SetGameMode(2) return GetGameMode()", 2),
        ("UM_SetUnlockable(5, 7, 1, 2, 3, 0, 44) return UM_IsUnlocked(5) or UM_IsDataUnlocked(3, 44)", None),
        ("UM_SetUnlockable(6, 8, 0, 0, 3, 0, 45) UM_Unlock(8, 0, 0) return UM_IsLevelComplete(8)", 1),
        ("UM_SetUnlockable(7, 9, 0, 0, 4, 0, 1) UM_Unlock(9) return UM_IsTypeDirty(4) and not UM_IsDataDirty(4, 1)", 1),
        ("UM_UnlockAll(true) local was = UM_IsUnlocked(600) UM_UnlockAll(false) return was", 1),
        ("UM_SetUnlockable(8, 3, 0, 0) UM_Unlock(3) UM_SetNumUnlockables(8) return UM_IsLevelComplete(3)", None),
        ("CfgRumbleGang(5, 'Rooks', {91}) return GetRumbleModeGangName(1)", "Rooks"),
        ("CfgRumbleGame('', 12, 1, 1, 1, 0, 4, 458, 459) T = {} GetRumbleModeData(T) return T[3] + T[15]", 463),
        ("return PrecacheWorld() or SetLoadPriority() or QueueFileToPrecache('a') or CfgSetDatabaseSizes()", None),
        ("return SceneLength(ScenePreload('l99_c1'))", 3),
    ],
)
def test_what_scripts_keep_and_ask(played, code, expected):
    assert played.lua(code) == expected


@pytest.mark.parametrize("stop", ["SceneStop", "SceneTerminate"])
def test_a_looping_scene_ends_when_it_is_stopped(played, stop):
    played.lua("function Began() Log('began') end SceneSetCallback('Began') Id = ScenePreload('heel', 'Log')")
    assert not played.lua("return SceneIsPreloaded('heel')")
    played.run(1)
    assert played.lua("return SceneIsPreloaded('heel') and ScenePlayFixedScene(Id, 0, 'Log', true)")
    played.run(9)
    assert (logged(played), played.lua("return SceneDone(Id)")) == (["4", "began"], None)
    played.lua(f"{stop}(Id)")
    played.run(1)
    assert (logged(played), played.lua("return SceneDone(Id)")) == (["4", "began", "4"], 1)
    assert not played.lua("SceneUnload(ScenePreload('c1')) return SceneIsPreloaded('c1') or ScenePlayAnimation(99)")


def test_a_movie_is_cued(played):
    played.lua("PlayMovie('L99_IN')")
    assert [change.card for change in played.board.take_changes()] == [MovieCue("l99_in")]


def test_light(played):
    played.lua(
        "SetWorldAmbient(0.1, 0, 0) SetGammaOffset({0.1, 0, 0}) SetFogDistance(0.2) SetLevelColour({1, 0, 0, 2})"
    )
    air = played.board.get(Air)
    assert (air.world_ambient, air.fog_start) == (pytest.approx((0.427, 0.227, 0.227), abs=1e-3), pytest.approx(0.2))
    assert air.tint == (1, 0, 0, 1)
    played.lua("SetLight(Lamp, 0)")
    assert len(played.board.slots(ScriptLight)) == 2
    played.lua("SetLight(Lamp, 1) SetLightFlicker(Lamp)")
    assert played.board.slots(ScriptLight)[3].flickers


def test_a_loose_clip_replaces_an_idle(played, disc_store):
    def idle():
        return played.simulation.anim_sets[body(played, "Rival").clip_set].moves[Anim.IDLE].clip

    own = idle()
    assert not played.lua("return HuUseAnim(Rival, 0, 'absent.anm') or HuUseAnim(Rival, 4, 'cheer.anm')")
    assert played.lua("SetDynamicAnimation('Cheer.anm') return HuUseAnim(Rival, 0, 'Cheer.anm')")
    played.run(3)
    assert idle() is disc_store.get(media.CLIP, "cheer")
    assert played.lua("return HuUseAnyAnim(Rival, 388, nil)")
    assert idle() is own


@pytest.mark.parametrize(("slot", "anim"), list(enumerate([0x184, 0x198, 0x19A, 0x29C])))
def test_each_slot_stands_for_an_anim_id(played, disc_store, slot, anim):
    played.lua(f"HuUseAnim(Rival, {slot}, 'cheer.anm')")
    rival = body(played, "Rival")
    assert played.simulation.anim_sets[rival.anim_set].moves[anim].clip is disc_store.get(media.CLIP, "cheer")
    assert bool(rival.traits & Trait.UNPUSHABLE) == (slot == 0)
    played.lua(f"HuUseAnim(Rival, {slot}, nil)")
    assert not rival.traits & Trait.UNPUSHABLE


def test_a_goal_plays_a_loose_clip(played):
    played.lua("GoalPlayDynAnimation(Rival, 'cheer.anm', 'Log')")
    played.run(5)
    assert (body(played, "Rival").anim, logged(played)) == (668, [])
    played.run(150)
    assert logged(played)[1] == "1"


def test_an_arrested_man_is_out_of_the_fight(played):
    played.lua("SetMsgHandler(Rival, 17, 'Log') GangMakeEnemies(Warriors, Rivals) GoalFight(Rival, Player)")
    played.lua("HuSetArrested(Rival, true)")
    played.run(60)
    assert played.lua("return HuIsArrested(Rival) and not HuIsAlive(Rival) and not HuIsDead(Rival)")
    assert (body(played, "Rival").x, body(played, "Rival").y) == (-3, 6)
    played.lua("HuSetArrested(Rival, false) GoalFight(Rival, Player)")
    played.run(60)
    assert logged(played)[2::3] == ["1", "0"]
    assert played.lua("return HuIsAlive(Rival) and TestDistance(Rival, Player, 5)")


WALL = "Wall = SpawnParticle('part_spray_tag', {4, 2, 1.4}) CfgTagSettings(Wall, 0, 0.5, 0.02) "


def test_a_player_needs_paint_to_tag(played):
    played.lua(WALL + "SetMsgHandler(Player, 14, 'Log') HuTagColor(Player, {0, 255, 0}) HuTag(Player, Wall, fCorner)")
    played.run(1)
    played.lua("InvSetSpraycanCharges(2, 1) HuTag(Player, Wall, fCorner)")
    played.run(49)
    assert played.lua("return HuIsTagging(Player)")
    played.run(1)
    (tag,) = played.board.slots(Graffiti).values()
    assert (logged(played)[2::3], played.player().paint) == (["0", "1"], 1)
    assert (tag.painted, tag.colour, tag.heading) == (1, (0, 1, 0), 0)


def test_the_computer_runs_to_its_wall_and_tags(played):
    played.lua(WALL + "CfgTagStartCallback('Log') GoalTag(Rival, fCorner, Wall)")
    played.run(200)
    assert logged(played) == [f"{played.lua(f'return {name}'):.0f}" for name in ("Rival", "Wall", "fCorner")]
    assert [tag.painted for tag in played.board.slots(Graffiti).values()] == [1]
    assert played.lua("return TestDistance(Rival, fCorner, 1.2)")


def test_brains_step_out_of_a_running_trains_way(played):
    played.lua("""
        ObjSetTrainPoint(1, AddFlag("", {-9, 6.5, 0}), 0, 0) ObjSetTrainPoint(1, AddFlag("", {9, 6.5, 0}), 1, 0)
        ObjStartTrain(1, 2) ObjStopTrain(1)""")
    played.run(30)
    assert body(played, "Rival").y == 6
    played.lua("ObjStartTrain(1, 2)")
    played.run(90)
    assert body(played, "Rival").y < 4.5


def test_an_icon_follows_its_human(played):
    played.lua("HuAttachSpinningIcon(Rival, 'dyn_crate') GangAttachSpinningIcon(Rivals, 'dyn_bottle')")
    played.lua("TeleportToFlag(Rival, fCorner)")
    played.run(2)
    icon = played.world.things[played.things().index("dyn_bottle (icon)")]
    assert math.dist((icon.x, icon.y, icon.z), (6, 6, 2.15)) < 0.01
    played.lua("GangRemoveSpinningIcon(Rivals) HuAttachSpinningIcon(Player, 'dyn_bat') HuRemoveSpinningIcon(Player)")
    assert not [name for name in played.things() if "icon" in name]


def test_a_hidden_object_is_out_of_reach_until_it_is_shown(played):
    played.lua("""
        CfgObj("dyn_flash", "pickup_item") CfgInventoryItem("dyn_flash", 1)
        Flash = ObjSpawn("dyn_flash", {4, 1, 0}, {0, 0, 0, 1}) ObjHide(Flash)""")
    played.run(3)
    assert (played.player().flashes, played.lua("return GetObjectName(Flash)")) == (0, "dyn_flash")
    assert played.simulation.tables_in_use.objects[played.things()[-1]].model == ""
    played.lua("ObjShow(Flash)")
    played.run(1)
    assert played.player().flashes == 1


def test_a_pick_up_is_reported(played):
    played.lua("""
        CfgObj("dyn_can", "pickup_item") CfgInventoryItem("dyn_can", 3)
        CfgInventoryCallback("Log") CfgHuInventoryCallback("Log") ObjSpawn("dyn_can", {4, 1, 0}, {0, 0, 0, 1})""")
    played.run(2)
    assert (logged(played), played.player().paint) == (["3", "0", "3"], 1)


@pytest.mark.parametrize("allowed", ["true", "false"])
def test_a_human_remarks_in_his_types_voice_unless_he_is_kept_quiet(played, allowed):
    played.lua(f"HuEnableSoundCommands(Rival, {allowed}) SoundPlayCommand(Rival, 1)")
    said = [voice.sound for voice in played.board.slots(Voice).values()]
    assert said == ["vags/character/voices/7/attack_01"] * (allowed == "true")


def test_latecomers_watch_while_joining_is_off(disc_store):
    played = Played(disc_store, "level102", "rumble-brawl")
    played.run(160)
    assert played.world.players[played.match.join("Late")].human == -1
    played.lua("CfgMultiplayerJoin(true)")
    assert played.player(1).gang == played.player().gang
