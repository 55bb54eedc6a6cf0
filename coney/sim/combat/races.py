"""The stick races of a mugging and an arrest. Each side follows a hidden angle of his own, in his own step."""

from enum import IntEnum

import numpy as np

from coney.assets.tables import BrainType
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import has_pad, view_of
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, TAU, draw, wrap
from coney.sim.rules import Rules
from coney.sim.state import Human, World


class Race(IntEnum):
    NONE = 0
    MUG = 1
    MUG_POLICE = 2
    MUG_DEALER = 3
    MUG_WARRIOR = 4
    MUG_PLAYER = 5  # for both of them
    CUFF = 6
    CUFF_POLICE = 7
    CUFF_WARRIOR = 8
    BRAINS_CUFF = 9  # a brain is always on the angle, so this is the time that a player has to break free
    RESIST_CUFFS = 10


# By Race: the ticks needed on the angle, those between its jumps, the most in all, and the tolerance in degrees.
NEEDED, _PERIOD, _LIMIT, TOLERANCE = np.array(
    [
        (1, 1, 0, 0),
        (150, 38, 330, 50),
        (105, 60, 165, 50),
        (83, 23, 135, 50),
        (120, 40, 210, 50),
        (120, 40, 1500, 50),
        (30, 15, 150, 40),
        (41, 27, 120, 40),
        (60, 30, 120, 40),
        (150, 150, 150, 40),
        (60, 24, 150, 90),
    ],
    np.int32,
).T.copy()
RACING = (int(Anim.MUG), int(Anim.MUG_ON_TARGET), int(Anim.CUFF_STRUGGLE))  # the leader's clips
_DRAW_ANGLE = 3


@kernel
def _begin(world: World, who: int, race: int) -> None:
    me = world.humans[who]
    me.race, me.race_start, me.race_ticks = race, world.tick, 0
    me.race_angle = TAU * draw(world.seed, who, world.tick, _DRAW_ANGLE)


@kernel
def begin_race(world: World, rules: Rules, who: int, cuffs: bool) -> None:
    """For a leader. How hard it is depends on whom he holds."""
    me = world.humans[who]
    other = view_of(world, who).entities[max(me.partner, 0)]
    brain, played = rules.characters[other.look].brain, other.player != NOBODY
    if cuffs and not has_pad(me):
        race = Race.BRAINS_CUFF
    elif played or brain == BrainType.WARRIOR.value:
        race = Race.CUFF_WARRIOR if cuffs else Race.MUG_PLAYER if played else Race.MUG_WARRIOR
    elif brain == BrainType.POLICE.value:
        race = Race.CUFF_POLICE if cuffs else Race.MUG_POLICE
    else:
        race = Race.CUFF if cuffs else Race.MUG_DEALER if brain == BrainType.DEALER.value else Race.MUG
    _begin(world, who, race.value)


@kernel
def run_race(world: World, who: int) -> bool:
    """Tells whether he is on the angle this tick."""
    me, intent = world.humans[who], world.intents[who]
    near = abs(wrap(intent.heading - me.race_angle)) < TOLERANCE[me.race] * DEGREE
    on_target = not has_pad(me) or (intent.stick > 0.5 and near)
    me.race_ticks += on_target
    if on_target and me.race_ticks % _PERIOD[me.race] == 0:
        me.race_angle = wrap(me.race_angle + (80 + 200 * draw(world.seed, who, world.tick, _DRAW_ANGLE)) * DEGREE)
    return on_target


@kernel
def has_won(me: Human) -> bool:
    return bool(me.race_ticks >= NEEDED[me.race])


@kernel
def race_is_over(world: World, who: int) -> bool:
    """For a leader."""
    me = world.humans[who]
    return has_won(me) or world.tick - me.race_start > _LIMIT[me.race] or world.intents[who].sprint != 0


@kernel
def resist(world: World, who: int) -> None:
    """For a player who is held. The referee hears when he has won."""
    me = world.humans[who]
    if me.anim - 1 not in RACING:
        me.race = Race.NONE.value
    elif me.race == Race.NONE.value:
        _begin(world, who, (Race.RESIST_CUFFS if me.anim - 1 == Anim.CUFF_STRUGGLE.value else Race.MUG_PLAYER).value)
    else:
        run_race(world, who)
