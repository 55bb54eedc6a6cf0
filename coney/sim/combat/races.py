"""The stick races of a mugging and an arrest. Each side follows a hidden angle of his own, in his own step."""

from enum import IntEnum

import numpy as np

from coney.assets.tables import Station
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import TICKS_PER_MS, has_pad, move_of, view_of
from coney.sim.limits import NOBODY
from coney.sim.maths import DEGREE, TAU, draw, wrap
from coney.sim.rules import SKILLS, Rules
from coney.sim.state import Human, World


class Race(IntEnum):
    NONE = 0
    MUG = 1  # and the next five, by the victim's Station
    MUG_PLAYER = 7  # for both of them
    CUFF = 8  # likewise by Station
    BRAINS_CUFF = 14  # a brain is always on the angle, so this is the time that a player has to break free
    RESIST_CUFFS = 15


# In ms: the time needed on the angle, that between its jumps, and the most in all. Then the tolerance in degrees.
_CUFF = ((1000, 1000, 4000, 40), (1000, 500, 5000, 40), (1800, 600, 7500, 40))
_RESIST_CUFFS = ((2000, 1000, 4000, 80), (2000, 800, 5000, 90), (1750, 500, 4500, 90))
_BY_RACE_AND_SKILL = (
    ((1, 1, 0, 0),) * SKILLS,
    ((5000, 2000, 10000, 50), (5000, 1250, 11000, 50), (3000, 1000, 7000, 50)),  # mugging
    ((5000, 2000, 8250, 50), (3500, 2000, 5500, 50), (6000, 1200, 10000, 50)),
    ((3000, 3000, 10000, 50), (4000, 2000, 13000, 50), (5000, 2500, 13000, 50)),
    ((3000, 1500, 10000, 50), (4000, 2000, 10000, 50), (5000, 2500, 10000, 50)),
    ((2750, 750, 4500, 50), (2750, 750, 4500, 50), (2750, 750, 5000, 50)),
    ((4000, 1333, 7000, 50),) * SKILLS,
    ((4000, 1333, 50000, 50),) * SKILLS,
    _CUFF,
    ((1300, 1300, 3000, 40), (1350, 900, 4000, 40), (2000, 700, 6000, 40)),
    ((1000, 1000, 6000, 40), (1000, 500, 8000, 40), (1800, 600, 10000, 40)),
    _CUFF,
    _CUFF,
    ((2000, 1000, 5000, 40), (2000, 1000, 4000, 40), (2000, 800, 5000, 40)),
    tuple((limit, limit, limit, 0) for _, _, limit, _ in _RESIST_CUFFS),
    _RESIST_CUFFS,
)
_ROWS = np.array(_BY_RACE_AND_SKILL).reshape(-1, 4)
NEEDED, _PERIOD, _LIMIT = np.ceil(_ROWS[:, :3] * TICKS_PER_MS - 1e-6).astype(np.int32).T.copy()
TOLERANCE = _ROWS[:, 3].astype(np.int32)
RACING = (int(Anim.MUG), int(Anim.MUG_ON_TARGET), int(Anim.CUFF_STRUGGLE))  # the leader's clips
_DRAW_ANGLE = 3


@kernel
def _begin(world: World, who: int, race: int, skill: int) -> None:
    me = world.humans[who]
    me.race, me.race_start, me.race_ticks = race * SKILLS + skill, world.tick, 0
    me.race_angle = TAU * draw(world.seed, who, world.tick, _DRAW_ANGLE)


@kernel
def begin_race(world: World, rules: Rules, who: int, cuffs: bool) -> None:
    """For a leader. How hard it is depends on his skill and on whom he holds."""
    me = world.humans[who]
    other = view_of(world, who).entities[max(me.partner, 0)]
    own, his, played = rules.characters[me.character], rules.characters[other.look], other.player != NOBODY
    if not cuffs:
        _begin(world, who, Race.MUG_PLAYER.value if played else Race.MUG.value + his.station, own.mugging_skill)
        me.race_start += move_of(rules, me.anim_set, Anim.MUG_START.value).ticks
    elif has_pad(me):
        _begin(world, who, Race.CUFF.value + (Station.WARRIOR.value if played else his.station), own.cuffing_skill)
    else:
        _begin(world, who, Race.BRAINS_CUFF.value, his.cuffing_skill)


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
def resist(world: World, rules: Rules, who: int) -> None:
    """For a player who is held. The referee hears when he has won.

    He learns of a mugging a round trip late, so he is given his angle in its intro, as the mugger is.
    """
    me = world.humans[who]
    led = me.anim - 1
    if led not in RACING and led != Anim.MUG_START.value:
        me.race = Race.NONE.value
    elif me.race == Race.NONE.value:
        race = Race.RESIST_CUFFS if led == Anim.CUFF_STRUGGLE.value else Race.MUG_PLAYER
        _begin(world, who, race.value, rules.characters[me.character].cuffing_skill)
    elif led != Anim.MUG_START.value:
        run_race(world, who)
