"""With the lock button down, a player who holds something to throw stands and aims it."""

from coney.assets.tables import Grip
from coney.jit.kernels import kernel
from coney.sim.body import grip_of, has_pad, offset_to, view_of
from coney.sim.collision import MISS, ground_below
from coney.sim.limits import NOBODY
from coney.sim.maths import DT, along, clamp, length
from coney.sim.mesh import Mesh
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Aiming, World

THROW_RANGES = (10.0, 20.0, 20.0)  # by grip from TWO_HANDED on
HAND_HEIGHT = 1.4
LOB_SPEED = 14.0  # over the ground, of a throw at a place
_NEAREST, _FIRST_RANGE = 2.0, 8.0
_MARK_SPEED = 12.0
_SETTLING_TICKS = 10  # a stick that is still pushed from his run does not drag the mark off his target
_ABOVE, _BELOW = 2.5, 15.0


@kernel
def keep_aiming(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    """The mark follows his target, until the stick moves it."""
    me, intent, grip = world.humans[who], world.intents[who], grip_of(world, rules, who)
    if me.state != State.FREE.value:
        me.aiming *= me.state == State.ATTACKING.value
        return
    if not (intent.lock and has_pad(me)) or intent.sprint or grip < Grip.TWO_HANDED.value:
        me.aiming = Aiming.NO.value
        return
    x, y = me.aim_x - me.x, me.aim_y - me.y
    if me.aiming == Aiming.NO.value:
        x, y = along(me.heading, _FIRST_RANGE)
        me.aiming, me.still_until = Aiming.AT_TARGET.value, world.tick + _SETTLING_TICKS
    if intent.stick > rules.tuning.move_dead_zone and world.tick >= me.still_until:
        dx, dy = along(intent.heading, _MARK_SPEED * intent.stick * DT)
        x, y, me.aiming = x + dx, y + dy, Aiming.AT_PLACE.value
    if me.aiming == Aiming.AT_TARGET.value and me.target != NOBODY:
        x, y, z = offset_to(me, view_of(world, who).entities[me.target])
        me.aim_x, me.aim_y, me.aim_z = me.x + x, me.y + y, me.z + z
        return
    share = clamp(length(x, y), _NEAREST, THROW_RANGES[grip - Grip.TWO_HANDED.value]) / max(length(x, y), 1e-3)
    me.aiming, me.aim_x, me.aim_y = Aiming.AT_PLACE.value, me.x + x * share, me.y + y * share
    height, face = ground_below(mesh, me.aim_x, me.aim_y, me.z + _ABOVE, _ABOVE + _BELOW)
    me.aim_z = me.z if face == MISS else height
