"""Jumps and climbs: when they may begin, and how a climb's three clips link up."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import has_pad, move_of, play, stand, stored_gait
from coney.sim.collision import MISS, cast_ray, facing_normal, ground_below, is_clear
from coney.sim.combat.steering import slide
from coney.sim.locomotion import gait_speed, is_laden, show_gait
from coney.sim.maths import along, heading_of, length
from coney.sim.mesh import Mesh
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Human, World

_LOW_RAY, _HIGH_RAY = 0.69, 1.7
_RUNNING = 3  # added to a climb's first clip
_SLIDE_TICKS = 2


@kernel
def _look(mesh: Mesh, me: Human, height: float, heading: float, reach: float) -> tuple[float, int]:
    dx, dy = along(heading, 1.0)
    return cast_ray(mesh, me.x, me.y, me.z + height, dx, dy, 0.0, reach, 0)


@kernel
def _is_climbable(mesh: Mesh, me: Human, face: int) -> bool:
    allowed = SurfaceFlag.CLIMBABLE.value | (SurfaceFlag.PLAYER_CLIMBABLE.value if has_pad(me) else 0)
    return face != MISS and mesh.triangles[face].switches & allowed != 0


@kernel
def _choose_climb(mesh: Mesh, me: Human, heading: float, distance: float, x: float, y: float) -> tuple[int, float]:
    """The standing climb, or 0, for a face that far off; and the top's height. (x, y) is just behind the face."""
    high, face = _look(mesh, me, _HIGH_RAY, heading, distance + 0.1)
    tall = face != MISS and high > distance - 0.1
    above = 3.0 if tall else 1.8
    top, floor = ground_below(mesh, x, y, me.z + above, above + 0.5)
    rise = top - me.z if floor != MISS else 0.0
    if rise < 0.25:
        if tall and _look(mesh, me, 2.5, heading, distance + 0.5)[1] != MISS:
            return 0, top
        return (Anim.FENCE.value if tall else Anim.LOW_FENCE.value), top
    fits = 1.7 <= rise <= 2.91 if tall else 0.7 <= rise <= 1.7
    if fits and is_clear(mesh, me.x, me.y, top + 1.0, x, y, top + 1.0, 0):
        return (Anim.WALL.value if tall else Anim.LOW_WALL.value), top
    return 0, top


@kernel
def try_climb(world: World, rules: Rules, mesh: Mesh, who: int) -> bool:
    """True when the press is used up, even on a face that is a little too far."""
    me, heading = world.humans[who], world.intents[who].heading
    running = has_pad(me) and stored_gait(rules, me) >= 4
    distance, face = _look(mesh, me, _LOW_RAY, heading, 4.5 if running else 1.5)
    if not _is_climbable(mesh, me, face):
        return False
    nx, ny, _ = facing_normal(mesh.triangles[face], me.x, me.y, me.z + _LOW_RAY)
    dx, dy = along(heading, 1.0)
    if nx * dx + ny * dy >= -0.7:
        return False
    x, y = me.x + dx * distance, me.y + dy * distance
    anim, top = _choose_climb(mesh, me, heading, distance, x - nx * 0.4, y - ny * 0.4)
    if anim == 0 or not move_of(rules, me.anim_set, anim).exists:
        return False
    reach, run_reach = move_of(rules, me.anim_set, anim).place_y, move_of(rules, me.anim_set, anim + _RUNNING).place_y
    if distance > 0.4 * (reach + run_reach):
        if not running or distance > 2.2 * run_reach:
            return True
        anim, reach = anim + _RUNNING, run_reach
    play(world, who, State.CLIMBING.value, anim)
    me.floor_z, me.in_stance = top, 0
    stand_x, stand_y = x + nx * 0.9 * reach, y + ny * 0.9 * reach
    slide(world, me, stand_x - me.x, stand_y - me.y, heading_of(-nx, -ny) - me.heading, _SLIDE_TICKS)
    return True


@kernel
def finish_climb_clip(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me = world.humans[who]
    phase, running = (me.anim - Anim.FENCE.value) % 3, (me.anim - Anim.FENCE.value) % 6 >= _RUNNING
    distance, face = _look(mesh, me, _LOW_RAY, me.heading, 2.5 if running else 1.5)
    if phase == 2 and running and world.intents[who].stick > rules.tuning.move_dead_zone:
        me.state = State.FREE.value
        show_gait(world, rules, who)
    elif phase == 2 or (phase == 0 and face == MISS):
        stand(world, who)
    else:
        play(world, who, State.CLIMBING.value, me.anim + 1)
        if phase == 0:
            travel = move_of(rules, me.anim_set, me.anim).travel
            if me.anim >= Anim.WALL.value:
                dx, dy = along(me.heading, max(travel, distance + 0.3))
                me.x, me.y, me.z = me.x + dx, me.y + dy, me.floor_z
            elif travel * me.scale < distance + 0.4:
                # A clip that would leave him astride the fence is stretched.
                ticks = max(1, move_of(rules, me.anim_set, me.anim).ticks - 1)
                me.slide_x, me.slide_y = along(me.heading, (distance + 0.4 - travel * me.scale) / ticks)
                me.slide_turn, me.slide_until = 0.0, world.tick + 1 + ticks


@kernel
def try_jump(world: World, rules: Rules, mesh: Mesh, who: int) -> bool:
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    if intent.stick <= tuning.move_run_stick or length(me.vx, me.vy) <= tuning.move_jump_run_up or me.in_stance:
        return False
    if is_laden(world, rules, who) or _is_climbable(mesh, me, _look(mesh, me, _HIGH_RAY, intent.heading, 5.5)[1]):
        return False
    speed = gait_speed(rules, me, Anim.SPRINT.value if stored_gait(rules, me) == 5 else Anim.RUN.value)
    play(world, who, State.AIRBORNE.value, Anim.JUMP.value)
    me.vx, me.vy = along(me.heading, speed)
    me.vz, me.air_ticks, me.air_blocks, me.floor_z = tuning.move_jump_speed, 1, 0, me.z
    return True
