"""Each switch is tried by playing the same few seconds with it and without it."""

import pytest

from coney.sim.inputs import Button
from coney.sim.seen import State
from tests.support.scene import Scene


def strike(scene, *buttons):
    scene.tap(*buttons or ["square"], then=0)
    assert scene.run(2, lambda: scene.world.hits)


def damage(scene):
    strike(scene)
    return scene.victim.max_health - scene.victim.health


def combo_reactions(scene):
    anims = set()
    for _ in range(12):
        scene.tap("square", then=0.15)
        anims.add(int(scene.victim.anim))
    return anims


def states_after(*taps):
    def play(scene):
        states = set()
        for buttons in taps:
            scene.tap(*buttons.split("+"), then=0)
            scene.run(0.35, lambda: states.add(scene.victim.state))
        scene.run(2, lambda: states.add(scene.victim.state))
        return states

    return play


def reaches(state, *taps):
    return lambda scene: state in states_after(*taps)(scene)


def walks(scene):
    scene.push(1, 0)
    scene.run(1)
    return scene.hero.x > 0.5


def shoves(scene):
    scene.lua("GangMakeFriends(Reds, Blues)")
    scene.push(0, 0.5)
    scene.run(2)
    return scene.victim.y > 1.01


def tires(scene):
    scene.push(1, 0)
    scene.pad.buttons = Button.L2
    full = scene.hero.stamina
    scene.run(3)
    return scene.hero.stamina < full


def rages(scene):
    strike(scene)
    return scene.hero.rage > 0


def targets(scene):
    scene.tap("square", then=0.1)
    return scene.hero.target == 1


def locks_on(scene):
    scene.lua("BrDead(HuCreate('enemy', 1000, {1.2, 0, 0}, 0, nil, 0, Blues))")
    scene.run(0.5)
    return scene.hero.target == 2


def hits(scene):
    scene.tap("square")
    return scene.world.hits > 0


def survives(scene):
    scene.lua("HuSetDamage(Victim, 100000)")
    scene.run(1)
    return scene["HuIsAlive(Victim)"] == 1


def mugs(scene):
    scene.lua("HuSetMoney(Victim, 20) HuSetMugCallback(Hero, 'Note') CfgMoneyCallback('Note')")
    scene.mug()
    return scene["InvGetMoney(1)"], scene.heard()


@pytest.mark.parametrize(
    ("script", "play", "usually"),
    [
        ("HuSetGodMode(Victim, true)", lambda scene: damage(scene) > 0, True),
        ("GangInvincible(Blues, true)", survives, False),
        ("HuSetDemiGodMode(Victim, true)", survives, False),
        ("HuSetUngrabbable(Victim, true)", reaches(State.FOLLOWING, "circle"), True),
        ("HuSetUngroundable(Victim, true)", reaches(State.DOWN, "cross+square"), True),
        ("HuSetUnstunnable(Victim, true)", reaches(State.STUNNED, "square", "cross"), True),
        ("HuSetPreventRage(Hero, true)", rages, True),
        ("HuSetTireless(Hero, true)", tires, True),
        ("HuSetNoAutoLock(Hero, true)", locks_on, True),
        ("HuSetNoTarget(Victim, true)", targets, True),
        ("GangSetTargetable(Blues, false)", targets, True),
        ("HuLockPad(Hero, true)", hits, True),
        ("HuEnableController(Hero, false)", walks, True),
        ("HuLockMovement(Hero, true)", walks, True),
        ("HuLockPadMovement(Hero, true)", walks, True),
        ("HuSetPushable(Victim, false)", shoves, True),
        ("EnableCommand(Hero, 15, 0)", hits, True),
    ],
)
def test_a_switch_changes_what_happens(script, play, usually):
    assert (play(Scene()), play(Scene(script))) == (usually, not usually)


def test_double_damage():
    assert damage(Scene("HuSetDoubleDamage(Hero, true)")) == 2 * damage(Scene())


def test_reactions_change():
    frail = "HuSetIncreasedReact(Victim, true)"
    scripts = "", frail, "HuSetStrong(Hero, true)", f"{frail} HuSetReducedReact(Victim, true)"
    usual, increased, strong, reduced = (combo_reactions(Scene(script)) for script in scripts)
    assert increased != usual != strong
    assert reduced != increased


def test_a_mugging_is_reported_unless_it_is_forbidden():
    scene = Scene()
    assert mugs(scene) == (20, [[scene["Hero"], 1], [0, 20]])
    assert mugs(Scene("HuSetMug(Victim, false)")) == (0, [])


def test_a_forbidden_command_can_be_allowed_again():
    assert hits(Scene("EnableCommands(Hero, 0) EnableCommand(Hero, 15, 1)"))


@pytest.mark.parametrize("allowed", ["true", "false"])
def test_a_friend_can_be_helped_up_unless_it_is_forbidden(allowed):
    scene = Scene(
        f"GangAddMember(Reds, 0, Victim) HuSetRevivable(Victim, {allowed}) HuKill(Victim) InvGiveRevive(1, 1)"
    )
    scene.run(4)
    scene.lua("Teleport(Victim, {0, 1, 0})")
    scene.run(0.2)
    scene.tap("left", then=4)
    assert bool(scene["HuIsAlive(Victim)"]) == (allowed == "true")


def test_a_demigod_stops_at_the_latest_share_and_then_takes_no_more():
    scene = Scene("HuSetDemiGodMode(Victim, true, 0.1) HuSetDemiGodMode(Hero, true, 0.6) HuSetDamage(Victim, 5000)")
    scene.run(0.1)
    assert scene.victim.health == 360
    scene.lua("HuSetHealth(Victim, 600) HuSetDamage(Victim, 50)")
    scene.run(0.1)
    assert scene.victim.health == 600


@pytest.mark.parametrize(("difficulty", "health"), [(1, 900), (3, 550), (4, 550)])
def test_a_flash_heals_by_half_on_the_hardest_difficulty_and_in_rumble(difficulty, health):
    scene = Scene(f"SetDifficulty({difficulty}) InvGiveRevive(1, 1)")
    scene.hero.health = 100
    scene.tap("right", then=2)
    assert scene.hero.health == health
