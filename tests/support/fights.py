"""Stages a fight between the reference hero and the reference victim."""

from coney.sim.inputs import Command
from coney.sim.seen import State
from tests.support.yard import Yard


def facing(distance=1.0, **options):
    """The hero, with the reference victim ahead and facing him."""
    yard = Yard(**options)
    victim = yard.add_dummy((0, distance, 0))
    yard.step(2)
    return yard, victim


def landed(yard):
    """The anim, step and damage of the hero's next hit."""
    count = len(yard.hits)
    if not (yard.hits and yard.hits[-1].tick == yard.world.tick - 1 == yard.hero.anim_start):
        yard.until(lambda: len(yard.hits) > count, 60)
    return yard.hits[-1].anim, yard.ticks_in(), yard.hits[-1].damage


def free_at(yard):
    start = int(yard.hero.anim_start)
    yard.until(lambda: yard.hero.state == State.FREE)
    return yard.world.tick - 1 - start


def press_at(yard, step, button):
    """Its command arrives on that step of the hero's clip."""
    yard.step_to(step)
    yard.press(button)
    yard.step()
    yard.release(button)


def chain(yard, *buttons):
    """Play attacks in a row. Gives the rage before the last one."""
    yard.tap(buttons[0])
    for button in buttons[1:]:
        landed(yard)
        anim = yard.hero.anim
        press_at(yard, yard.ticks_in() + 1, button)
        while yard.hero.anim == anim:
            yard.step()
    return float(yard.hero.rage)


def both(yard, first, second):
    yard.press(first)
    yard.step()
    yard.press(second)
    yard.step()
    yard.release(first, second)


def holding(**options):
    yard, victim = facing(**options)
    yard.tap("circle")
    yard.until(lambda: yard.hero.anim == 82)
    return yard, victim


def mounting():
    yard, victim = holding()
    yard.tap("circle")
    return yard, victim, yard.until(lambda: yard.hero.anim == 210)


def attacked(command):
    yard, enemy = facing()
    yard.order(enemy, command)
    yard.step()
    return yard, enemy


def throw(yard):
    yard.point(0, 0.5)
    yard.tap("circle")
    yard.stick(0, 0)


def floored():
    yard, enemy = attacked(Command.SPECIAL)
    yard.until(lambda: yard.hits, 20)
    return yard, enemy


def armed(name, distance):
    yard, victim = facing(distance)
    yard.sim.give_thing(0, yard.sim.spawn_thing(name, (0, 0, 0)))
    yard.step(2)
    return yard, victim
