"""The rules of combat that no measured fact covers."""

import dataclasses
import math

import pytest
from pytest import approx

from coney.assets.tables import BrainType
from coney.sim.inputs import Command
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.seen import State, ThingState
from coney.sim.state import Happening, Trait
from tests.support.blockout import Blockout
from tests.support.fights import armed, attacked, both, facing, floored, free_at, holding, landed, mounting, throw
from tests.support.yard import Yard, apart


@pytest.mark.parametrize("pose", [388, 358, 356])
@pytest.mark.parametrize("buttons", ["square square square", "square square cross", "cross cross", "cross square"])
def test_a_chain_lands_on_a_standing_man_from_any_side(buttons, pose):
    yard, victim = facing(1.3)
    saved = yard.sim.save()
    for degrees in range(0, 360, 45):
        yard.sim.restore(saved)
        yard.hits.clear()
        victim.heading = math.radians(degrees)
        yard.sim.play(1, pose)
        for button in buttons.split():
            yard.step(3)
            yard.tap(button)
        yard.step(45)
        assert len(yard.hits) == len(buttons.split()), degrees


@pytest.mark.parametrize(("size", "anim"), [(0.5, 23), (1.0, 24)])
def test_attacks_on_the_move(size, anim):
    yard = Yard()
    yard.point(0, size)
    yard.step(25)
    yard.add_dummy((0, yard.hero.y + 1.7, 0))
    yard.tap("square")
    assert landed(yard)[0] == anim


def test_a_wall_stops_strikes_and_grabs():
    yard, victim = facing(1.05, blockout=Blockout().box((-3, 0.5, 0), (3, 0.52, 3)))
    for button in ("square", "cross", "circle"):
        yard.tap(button)
        yard.step(40)
    assert (yard.hits, victim.state) == ([], State.FREE)


def test_a_threat_draws_him_into_the_stance_and_he_can_walk_out_of_it():
    yard = Yard()
    yard.add_dummy((1.5, 0, 0), character=1002)
    yard.step(10)
    assert (yard.hero.in_stance, yard.hero.target, math.degrees(yard.hero.heading)) == (1, 1, approx(-90, abs=1))
    yard.point(90)
    yard.step(40)
    assert (yard.hero.in_stance, yard.hero.anim, yard.hero.x < -5) == (0, 410, True)


def test_friends_react_to_a_stray_blow_but_lose_nothing():
    yard, friend = facing(0.9)
    yard.hero.gang = friend.gang = 3
    yard.step()
    yard.tap("square")
    assert (landed(yard)[2], friend.state, yard.hero.rage) == (0, State.REELING, 0)


def test_a_bat_breaks_a_bare_block():
    yard = Yard()
    other = yard.add_player((0, 1.3, 0))
    yard.sim.give_thing(0, yard.sim.spawn_thing("bat", (0, 0, 0)))
    yard.press("r1", who=other)
    yard.step(3)
    yard.tap("cross")
    assert landed(yard)[2] == 64


def test_mashing_gets_him_up_sooner():
    yard, _ = floored()
    yard.until(lambda: yard.hero.anim == 196)
    for _ in range(3):
        yard.tap("square")
        yard.step()
    assert yard.hero.state == State.RISING


def test_a_tackle_ends_in_the_mount():
    yard, victim = facing(2.5)
    yard.press("circle")
    yard.until(lambda: yard.hero.anim == 210)
    assert (victim.anim, apart(yard.hero, victim)) == (207, approx(0.124, abs=0.01))
    yard.release("circle")
    yard.tap("l2")
    yard.until(lambda: yard.hero.state == State.FREE)
    assert victim.state in (State.FALLING, State.DOWN)


def test_a_fallen_man_is_mounted():
    yard, victim = facing()
    both(yard, "cross", "square")
    yard.until(lambda: victim.anim == 196)
    yard.hero.y = victim.y - 1.5
    yard.tap("circle")
    yard.until(lambda: victim.anim == 207, 40)
    assert yard.hero.anim == 210


def test_spinning_and_dragging():
    yard, victim = holding()
    yard.tap("r1")
    yard.until(lambda: yard.hero.anim == 84, 30)
    yard.point(180)
    assert yard.speeds(5) == approx([1.22] * 5, abs=0.01)
    assert apart(yard.hero, victim) == approx(0.242, abs=0.01)


def test_a_hold_ends_when_the_power_is_gone():
    yard, victim = holding()
    yard.hero.power = 15
    assert yard.until(lambda: yard.hero.anim != 82) == approx(30, abs=1)
    yard.step(28)
    assert (yard.hero.state, victim.state) == (State.FREE, State.FREE)


@pytest.mark.parametrize(("degrees", "anim"), [(20, 147), (-80, 149), (170, 151), (100, 153)])
def test_a_throw_follows_the_stick(degrees, anim):
    yard, victim = holding()
    yard.point(degrees, 0.5)
    yard.tap("circle")
    yard.stick(0, 0)
    assert yard.hero.anim == anim
    yard.step(48)
    flight = math.degrees(math.atan2(yard.hero.x - victim.x, victim.y - yard.hero.y))
    assert math.remainder(flight - degrees, 360) == approx(0, abs=5)


def test_a_thrown_body_floors_a_bystander_without_hurting_him():
    yard, _ = holding()
    bystander = yard.add_dummy((0, 4, 0))
    throw(yard)
    yard.step(40)
    assert (bystander.state >= State.DOWN, bystander.health) == (True, 600)


def held(power):
    yard, enemy = attacked(Command.GRAB)
    yard.until(lambda: enemy.anim == 82)
    enemy.power = power
    return yard, enemy


def test_escaping_floors_the_grabber():
    yard, enemy = held(45)
    yard.tap("circle")
    yard.until(lambda: yard.hero.state == State.FREE, 70)
    assert enemy.state == State.DOWN


def test_a_reversal_swaps_the_roles_without_a_jump():
    yard, enemy = held(45)
    yard.tap("r1")
    places = []
    while yard.hero.state != State.LEADING:
        places = [(float(each.x), float(each.y)) for each in (yard.hero, enemy)]
        yard.step()
    assert (yard.hero.anim, enemy.anim, enemy.state) == (84, 85, State.FOLLOWING)
    assert places == [approx((each.x, each.y), abs=0.1) for each in (yard.hero, enemy)]


def test_rage_breaks_a_hold():
    yard, enemy = held(200)
    yard.hero.rage, yard.hero.rage_held_until = 78, 999
    yard.tap("l1", "r1")
    assert (yard.hero.anim, enemy.state) == (643, State.FREE)


@pytest.mark.parametrize("follows", [True, False])
def test_mugging(follows):
    yard, victim = holding()
    victim.money = 25
    yard.tap("triangle")
    yard.until(lambda: yard.hero.anim == 340, 60)
    while yard.hero.anim in (340, 342):
        yard.point(math.degrees(yard.hero.race_angle) + (0 if follows else 90), 0.8)
        yard.step()
    yard.stick(0, 0)
    yard.until(lambda: yard.hero.anim == 82, 60)
    assert (yard.hero.money, victim.money) == ((25, 0) if follows else (0, 25))


def test_a_tandem():
    yard, victim = holding()
    yard.tap("r1")
    yard.until(lambda: yard.hero.anim == 84)
    mate = yard.add_player((victim.x, victim.y + 1.3, 0))
    yard.step(2)
    yard.tap("square", who=mate)
    yard.step(80)
    assert (victim.health, victim.state >= State.DOWN, yard.hero.state) == (200, True, State.FREE)


def test_a_knock_out_in_a_paired_move_waits_for_its_end():
    yard, victim, _ = mounting()
    victim.health = 5
    yard.tap("cross")
    landed(yard)
    assert victim.state == State.FOLLOWING
    yard.until(lambda: victim.state == State.OUT, 35)
    assert (yard.hero.state, yard.events.count((Happening.KNOCKED_OUT, 1))) == (State.FREE, 1)


def test_a_flash_heals_him_or_a_fallen_friend():
    yard, friend = facing()
    yard.hero.gang = friend.gang = 3
    yard.hero.health, yard.hero.flashes = 100, 2
    yard.tap("right")
    assert yard.until(lambda: yard.hero.health == 900) == 25
    yard.sim.knock_out(1)
    yard.until(lambda: friend.state == State.OUT)
    yard.hero.y = friend.y - 1.5
    yard.tap("left")
    yard.step(60)
    assert (friend.health, friend.state, yard.hero.flashes) == (600, State.FREE, 0)


def test_picking_up_and_dropping():
    yard = Yard()
    entity = yard.sim.spawn_thing("bat", (0.5, 0.8, 0))
    bat = yard.world.things[entity - MAX_HUMANS]
    yard.step()
    yard.tap("triangle")
    free_at(yard)
    assert (yard.hero.held, bat.state) == (entity, ThingState.HELD)
    yard.tap("triangle")
    yard.step(20)
    assert (yard.hero.held, bat.state, bat.z) == (NOBODY, ThingState.RESTING, approx(0, abs=0.05))


def test_a_bottle_is_smashed_on_a_man_in_reach():
    yard, victim = armed("bottle", 1.0)
    yard.tap("square")
    assert landed(yard)[::2] == (473, 60)
    yard.step(30)
    assert victim.state == State.DOWN


@pytest.mark.parametrize("name", ["crate", "board_fence"])
def test_a_breakable_stops_him_until_it_is_broken(name):
    yard = Yard()
    yard.sim.spawn_thing(name, (0, 2, 0))
    yard.point(0, 0.5)
    yard.step(60)
    assert yard.hero.y < 1.7
    for _ in range(10):
        yard.tap("cross")
        yard.step(35)
    assert (Happening.BROKE, MAX_HUMANS) in yard.events and yard.hero.y > 2


def test_items_are_collected_by_walking_over_them():
    yard = Yard()
    for distance, name in enumerate(["flash", "money", "paint"], 2):
        yard.sim.spawn_thing(name, (0, distance, 0))
    yard.point(0)
    yard.step(30)
    assert (yard.hero.flashes, yard.hero.money, yard.hero.paint) == (1, 10, 1)


def test_a_walker_shoves_a_free_man_and_not_an_unpushable_one():
    for traits in (0, Trait.UNPUSHABLE):
        yard, other = facing()
        other.traits |= traits
        yard.point(0, 0.5)
        yard.step(60)
        assert (other.y > 1.3, apart(yard.hero, other) > 0.6) == (not traits, True)


def test_one_who_falls_off_the_level_is_knocked_out_even_if_invulnerable():
    yard = Yard(Blockout(2))
    yard.hero.traits |= Trait.INVULNERABLE
    yard.point(0)
    yard.step(120)
    assert [kind for kind, _ in yard.events if kind > Happening.BLOCKED] == [
        Happening.LEFT_WORLD,
        Happening.KNOCKED_OUT,
    ]


def test_a_disabled_command_is_reported_and_does_nothing():
    yard, _ = facing()
    yard.hero.disabled_low = 1 << Command.SQUARE
    yard.tap("square")
    assert (yard.hero.state, yard.events[-1]) == (State.FREE, (Happening.COMMANDED, 0))


@pytest.mark.parametrize(("health", "state"), [(600, State.RISING), (1, State.OUT)])
def test_a_man_who_is_still_flat_does_not_snap_upright_when_hit(health, state):
    yard, victim = facing()
    victim.state, victim.anim, victim.down_until, victim.health = State.DOWN, 196, yard.world.tick + 10, health
    yard.step()
    yard.tap("square")
    assert (landed(yard)[0], victim.state) == (193, state)


@pytest.mark.parametrize("height", [1.2, 2.4, 3.5, 4.5])
@pytest.mark.parametrize("stick", [0.5, 1.0])
def test_he_gets_off_the_top_of_a_ramp_that_leans_on_a_wall(height, stick):
    ramp = (-2, 1, 0), (2, 1, 0), (2, 6, height), (-2, 6, height)
    yard = Yard(Blockout().quad(*ramp).box((-9, 6, 0), (9, 30, height)))
    yard.point(0, stick)
    yard.until(lambda: yard.hero.y > 7, 300)
    assert yard.hero.z == pytest.approx(height)


@pytest.mark.parametrize(("weapon", "damage"), [("bat", 550), ("knife", 600)])
def test_an_armed_tandem(weapon, damage):
    yard, victim = holding()
    yard.tap("r1")
    yard.until(lambda: yard.hero.anim == 84)
    mate = yard.add_player((victim.x, victim.y + 1.3, 0))
    yard.sim.give_thing(mate, yard.sim.spawn_thing(weapon, (0, 0, 0)))
    yard.step(2)
    yard.tap("square", who=mate)
    yard.step(80)
    assert (600 - victim.health, yard.hero.state) == (damage, State.FREE)


@pytest.mark.parametrize(("late", "kept"), [(0, 25), (40, 0)])
def test_a_player_races_his_mugger(late, kept):
    yard = Yard()
    number = yard.add_player((0, 1, 0))
    victim = yard.world.humans[number]
    victim.money = 25
    yard.step(2)
    yard.tap("circle")
    yard.until(lambda: yard.hero.anim == 82)
    yard.tap("triangle")
    yard.until(lambda: yard.hero.anim == 340, 60)
    for tick in range(200):
        yard.point(math.degrees(yard.hero.race_angle), 0.8 * (tick >= 20))
        yard.point(math.degrees(victim.race_angle), 0.8 * (tick >= late), who=number)
        yard.step()
    assert (yard.hero.money, victim.money) == (25 - kept, kept)


def test_a_dealer_is_quick_to_mug_and_pays_half_as_much_again():
    yard = Yard()
    yard.sim.define_character(7, dataclasses.replace(yard.sim.tables.characters[1001], brain=BrainType.DEALER))
    yard.add_dummy(character=7).money = 20
    yard.step(2)
    yard.tap("circle")
    yard.until(lambda: yard.hero.anim == 82)
    yard.tap("triangle")
    yard.until(lambda: yard.hero.anim == 340, 60)
    ticks = yard.until(lambda: yard.point(math.degrees(yard.hero.race_angle), 0.8) or yard.hero.money)
    assert (ticks, yard.hero.money) == (approx(83, abs=2), 30)


@pytest.mark.parametrize(("hold", "stab"), [(82, 494), (84, 492), (210, 496)])
def test_a_smashed_bottle_leaves_a_broken_one_to_stab_with(hold, stab):
    yard, victim = armed("bottle", 1.0)
    yard.tap("square")
    yard.until(lambda: yard.hits and victim.state == State.FREE and yard.hero.power == 400)
    yard.tap("circle")
    yard.until(lambda: yard.hero.anim == 82)
    if hold != 82:
        yard.tap("r1" if hold == 84 else "circle")
        yard.until(lambda: yard.hero.anim == hold)
    power = float(yard.hero.power)
    yard.tap("square")
    assert (yard.hero.anim, power - yard.hero.power) == (stab, approx(100, abs=1))
    assert landed(yard)[::2] == (stab, 51)
    yard.step(35)
    assert (victim.state, yard.hero.state) == (State.DOWN, State.FREE)


@pytest.mark.parametrize(("name", "left"), [("bottle", ["broken_bottle"]), ("brick", ["brick"])])
def test_what_a_smash_leaves(name, left):
    yard, _ = armed(name, 1.0)
    yard.tap("square")
    yard.step(80)
    things = yard.world.things
    assert [yard.sim.object_names[kind] for kind in things["type"][things["generation"] != 0]] == left
    assert things[yard.hero.held - MAX_HUMANS].holder == 0


@pytest.mark.parametrize(
    ("third", "armed_with", "power"), [(True, "knife", 160), (False, "knife", 400), (True, "", 400)]
)
def test_a_blocker_loses_power_when_a_third_man_gets_through(third, armed_with, power):
    yard = Yard()
    opponent = yard.add_dummy((0, 1.2, 0))
    other = yard.add_dummy((0, -1.3, 0), 0)
    striker = 2 if third else 1
    if armed_with:
        yard.sim.give_thing(striker, yard.sim.spawn_thing(armed_with, (0, 0, 0)))
    yard.step(2)
    yard.press("l1")
    yard.step(2)
    yard.press("r1")
    yard.step(2)
    yard.order(other if third else opponent, Command.SQUARE)
    yard.until(lambda: yard.hits or yard.blocks, 30)
    assert (bool(yard.hits), yard.hero.power) == (bool(armed_with), power)


@pytest.mark.parametrize(
    ("held", "button", "blocked", "recoils"), [("bat", 15, 0, 0), ("bat", 16, 1, 1), ("baton", 16, 1, 0)]
)
def test_a_bat_against_an_armed_block(held, button, blocked, recoils):
    yard, enemy = armed(held, 1.3)
    yard.sim.give_thing(1, yard.sim.spawn_thing("bat", (0, 0, 0)))
    yard.step(2)
    yard.order(enemy, button)
    yard.step(11)  # too late to duck
    yard.press("r1")
    yard.until(lambda: yard.hits or yard.blocks, 30)
    assert (len(yard.blocks), enemy.anim == 629) == (blocked, recoils)


def test_he_stands_further_off_a_large_man():
    def stand_off(scale):
        yard = Yard()
        yard.sim.define_character(7, dataclasses.replace(yard.sim.tables.characters[1001], scale=scale))
        yard.add_dummy((0, 1.5, 0), character=7)
        yard.step(2)
        yard.tap("square")
        yard.step(5)
        assert len(yard.hits) == 1
        return 1.5 - yard.hero.y

    assert (stand_off(1.1) - stand_off(1.0), stand_off(1.14) - stand_off(1.0)) == approx((0, 0.07), abs=0.002)


@pytest.mark.parametrize(("button", "command"), [("l3", 9), ("up", 41), ("right", 42), ("down", 43), ("left", 44)])
def test_select_makes_commands_of_its_own_and_spends_no_flash(button, command):
    yard = Yard()
    yard.hero.health, yard.hero.flashes = 100, 1
    both(yard, "select", button)
    assert yard.world.intents[0].command == command
    yard.step(60)
    assert (yard.hero.health, yard.hero.flashes) == (100, 1)


def from_behind():
    yard, victim = holding()
    yard.tap("r1")
    yard.until(lambda: yard.hero.anim == 84)
    yard.hero.power = 400
    return yard, victim


def test_a_throw_from_behind_goes_along_the_side_that_was_asked_for():
    yard, victim = from_behind()
    heading = float(yard.hero.heading)
    yard.point(math.degrees(heading) - 60, 0.5)
    yard.tap("circle")
    yard.stick(0, 0)
    yard.until(lambda: yard.hero.anim == 149, 25)
    yard.step(60)
    flight = math.atan2(yard.hero.x - victim.x, victim.y - yard.hero.y)
    assert math.degrees(math.remainder(flight - heading, math.tau)) == approx(-90, abs=12)


def test_a_power_strike_from_behind_pays_twice():
    yard, _ = from_behind()
    both(yard, "cross", "square")
    yard.until(lambda: yard.hero.anim == 57, 25)
    assert yard.hero.power == approx(190, abs=2)


@pytest.mark.parametrize(("never_escapes", "anim"), [(False, 100), (True, 94)])
def test_a_hurt_man_who_runs_out_of_power_is_escaped_from(never_escapes, anim):
    yard, victim = holding()
    yard.sim.define_power_class(2, dataclasses.replace(yard.sim.tables.power_classes[2], never_escapes=never_escapes))
    yard.hero.health, yard.hero.power = 100, 0
    yard.step()
    assert yard.hero.anim == anim
    yard.step(70)
    assert (yard.hero.health, victim.health) == (100, 600 if never_escapes else 580)


@pytest.mark.parametrize(("size", "button", "anim"), [(0.5, "cross", 193), (1, "square", 193), (1, "cross", 24)])
def test_attacks_on_the_move_at_a_man_who_is_down(size, button, anim):
    yard = Yard()
    victim = yard.add_dummy((0, 8, 0))
    victim.state, victim.anim, victim.down_until = State.DOWN, 196, 1000
    yard.point(0, size)
    yard.until(lambda: yard.hero.y > 6.2)
    yard.tap(button)
    assert yard.hero.anim == anim


def test_rage_follows_the_characters_own_rates():
    yard, _ = facing()
    own = dataclasses.replace(yard.sim.tables.characters[1000], rage_gain_percent=300, rage_drain_percent=100)
    yard.sim.define_character(1000, own)
    yard.tap("cross")
    yard.step(40)
    assert yard.hero.rage == 12
    yard.hero.rage = 78
    both(yard, "l1", "r1")
    assert yard.until(lambda: not yard.hero.raging, 700) == approx(600, abs=1)


def test_blows_in_a_hold_add_nothing_to_a_throws_rage_after_a_spin():
    yard, _ = holding()
    for button, hold in (("square", 82), ("r1", 84), ("r1", 82)):
        yard.tap(button)
        yard.until(lambda hold=hold: yard.hero.anim == hold)
    rage = float(yard.hero.rage)
    throw(yard)
    assert yard.hero.rage - rage == 15
