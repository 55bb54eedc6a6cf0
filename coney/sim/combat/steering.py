"""Turns and slides a human toward whoever his move is meant for."""

from coney.jit.kernels import kernel
from coney.sim.body import heading_seen, move_of, offset_to, offset_to_side, view_of
from coney.sim.limits import HISTORY_TICKS, MAX_HUMANS, NOBODY
from coney.sim.maths import heading_of, length, quadrant, wrap
from coney.sim.rules import Rules
from coney.sim.seen import POSITION_STEPS, Seen
from coney.sim.state import Human, World

_LEAD_TICKS = 3
_LARGE = 1.1001  # a body's scale; 1.1 itself is rounded up as it is stored
_SMALL_BLOW = 0x08  # the bit of a hit code that makes the approach last longer


@kernel
def bearing_to(me: Human, other: Seen) -> float:
    """Where someone is, as an angle from the facing."""
    x, y, _ = offset_to(me, other)
    return wrap(heading_of(x, y) - me.heading)


@kernel
def side_of(other: Seen, me: Human) -> int:
    """The side of `other` that `me` is on."""
    x, y, _ = offset_to(me, other)
    return quadrant(heading_of(-x, -y) - heading_seen(other))


@kernel
def slide(world: World, me: Human, x: float, y: float, turn: float, ticks: int) -> None:
    """Spread a move and a turn over the coming ticks."""
    me.slide_x, me.slide_y, me.slide_turn = x / ticks, y / ticks, wrap(turn) / ticks
    me.slide_until = world.tick + 1 + ticks


@kernel
def close_in(world: World, me: Human, x: float, y: float, reach: float, bearing: float, ticks: int) -> None:
    """End up `reach` from a point at the offset (x, y), with it at `bearing`."""
    share = 1 - reach / max(length(x, y), 1e-3)
    slide(world, me, x * share, y * share, heading_of(x, y) - bearing - me.heading, ticks)


@kernel
def steer(world: World, rules: Rules, who: int, target: int) -> None:
    """For the move that he has just begun."""
    me, view = world.humans[who], view_of(world, who)
    move = move_of(rules, me.anim_set, me.anim)
    ticks = max(1, move.steering + (_LEAD_TICKS if move.hit_code & _SMALL_BLOW else 0))
    if target == NOBODY:
        if world.intents[who].stick > rules.tuning.move_dead_zone:
            slide(world, me, 0.0, 0.0, world.intents[who].heading - me.heading, ticks)
        return
    other = view.entities[target]
    x, y, _ = offset_to(me, other)
    reach = float(move.reach)
    if target >= MAX_HUMANS and rules.objects[other.look].fixed:
        x, y, _ = offset_to_side(rules, me, other)
        reach -= 0.25
    elif target >= MAX_HUMANS:
        reach += min(rules.objects[other.look].half_x, rules.objects[other.look].half_y) - 0.25
    elif rules.characters[other.look].scale > _LARGE:
        reach += 0.07
    elif side_of(other, me) == 2:
        reach -= 0.1
    in_range = length(x, y) <= move.far + max(0.0, reach - move.reach) * (target >= MAX_HUMANS)
    before = world.history.frames[(view.tick - 1) % HISTORY_TICKS].entities[target]
    if before.generation == other.generation and before.warps == other.warps:
        lead = (move.steering + _LEAD_TICKS) / POSITION_STEPS
        lead_x, lead_y = (other.x - before.x) * lead, (other.y - before.y) * lead
        size = length(lead_x, lead_y)
        cut = 0.5 / size if size > 1 and lead_x * x + lead_y * y > 0 else 1.0
        # Never so far that the point passes the attacker, who would turn his back.
        cut = min(cut, max(0.0, length(x, y) - 0.5) / size) if lead_x * x + lead_y * y < 0 else cut
        x, y = x + lead_x * cut, y + lead_y * cut
    close_in(world, me, x, y, reach if in_range else length(x, y), move.bearing, ticks)
