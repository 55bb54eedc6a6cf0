"""What each anim id means to the rules: chains, rage awards, and how paired moves link up."""

from coney.assets.types import ANIM_IDS
from coney.jit.records import Rows
from coney.sim.rules import Habit, Hold, Repeat

_AFTER_SQUARE = {12: 16, 11: 14, 16: 19, 34: 35, 39: 40, 45: 46, 57: 59, 63: 65, 225: 227, 231: 233}
_AFTER_CROSS = {12: 15, 11: 13, 16: 17, 57: 59, 63: 65, 225: 227, 231: 233}
_COMBO_STEPS = (13, 14, 15, 17, 18, 19, 20)
_TANDEM_HOLDS = range(163, 193, 6)
_TANDEM_FALLS, _TANDEM_BLOWS = range(166, 193, 6), range(165, 193, 3)
_THEN = {252: 260, 260: 266, 338: 340} | {hold + 2: hold + 5 for hold in _TANDEM_HOLDS}
_UNSHAKABLE = (0, 1, 23, 24, 31, 32, 33, 501, 643, *_TANDEM_BLOWS)
_THROWS_OF_THINGS = (*range(467, 473), 491, 502, 505, 506, 507, 551, 552, 553)
_THROWS = tuple(range(147, 162, 2))
_HOLD_STRIKES = (51, 53, 55)
_MOUNT_STRIKES = (219, 221, 223)

_RAGE_POINTS = {
    (1, 0): (12, 16, 21, 22, 23, 24, 31, 32, 33, 104, 116, 250, *_HOLD_STRIKES, *_MOUNT_STRIKES),
    (1, 4): (13,),
    (2, 0): (34, 39, 45, 46),
    (2, 8): (15,),
    (3, 0): (19, 20, *range(25, 31)),
    (3, 8): (17, 18),
    (4, 0): (11, 193, 194, 212, 501, 661),
    (4, 4): (14,),
    (6, 0): (0, 1),
    (6, 5): (57, 59, 225, 227, *_THROWS),
    (8, 0): (*range(35, 39), *range(40, 45), *range(47, 51)),
    (10, 0): (120,),
    (12, 0): tuple(range(645, 660)),
    (14, 0): (473, 475, 484, 486, 488, 492, 494, 496),
    (75, 0): (9, 76, *range(617, 621)),
}
_REPEATS = {
    Repeat.SQUARE: (12, 14, 16, 19, 20, 35, 40, 46),
    Repeat.CROSS: (11, 13, 15, 17, 18),
    Repeat.HOLD: _HOLD_STRIKES,
    Repeat.MOUNT: _MOUNT_STRIKES,
}

_N, _F, _R, _M = Hold
# Paired moves by the hold that they start from and the one that they end in.
_PAIRS = {
    (_N, _N): (9, 76, 473, 475, 637, 639, 641),
    (_N, _F): (72, 649, 657),
    (_N, _R): (74, 651, 659),
    (_N, _M): (5, 7, 237, 238, 239, 240),
    (_F, _N): (57, 59, 63, 65, 94, 100, 486, 494, *_THROWS),
    (_F, _F): (82, 86, 96, 104, *_HOLD_STRIKES),
    (_F, _R): (78, 90),
    (_F, _M): (118,),
    (_R, _N): (106, 112, 484, 492, *_TANDEM_FALLS),
    (_R, _F): (80, 92),
    (_R, _R): (84, 88, 108, 116, *_TANDEM_HOLDS, *range(338, 347, 2)),
    (_M, _N): (225, 227, 231, 233, 244, 246, 266, 488, 496),
    (_M, _F): (248,),
    (_M, _M): (210, 242, 250, 252, 256, 260, *_MOUNT_STRIKES),
}
_OTHER_FOLLOWERS = {210: 207, 237: 241, 238: 241, 239: 241, 240: 241}
_REVERSALS = (90, 92, 242)
_FOLLOWERS_BLOWS = (104, 116, 250)
_DAMAGE_ON_SECOND_TICK = (225, 231, 104, 116, 250, *_HOLD_STRIKES, *_MOUNT_STRIKES)
_DUE_AT_END = (266, 649, 651, 657, 659)
AT_END = -1


def make_habits() -> Rows[Habit]:
    habits = Habit.rows(ANIM_IDS)
    for column, values in (("after_square", _AFTER_SQUARE), ("after_cross", _AFTER_CROSS), ("then", _THEN)):
        habits[column][list(values)] = list(values.values())
    for column, value, anims in (
        ("combo", 1, _COMBO_STEPS),
        ("unshakable", 1, _UNSHAKABLE),
        ("tandem", 1, _TANDEM_BLOWS),
        ("throws", 1, _THROWS_OF_THINGS),
        ("swaps", 1, _REVERSALS),
        ("hurts_leader", 1, _FOLLOWERS_BLOWS),
        ("damage_tick", 1, _DAMAGE_ON_SECOND_TICK),
        ("damage_tick", AT_END, _DUE_AT_END),
        *(("repeats_as", kind, anims) for kind, anims in _REPEATS.items()),
        *(("rage_points", points[0], anims) for points, anims in _RAGE_POINTS.items()),
        *(("more_rage_points", points[1], anims) for points, anims in _RAGE_POINTS.items()),
    ):
        habits[column][list(anims)] = value
    for (before, after), leaders in _PAIRS.items():
        for anim in leaders:
            habit = habits[anim]
            habit.starts_from, habit.ends_in, habit.follower = before, after, _OTHER_FOLLOWERS.get(anim, anim + 1)
    return habits
