"""The stage of the step that moves bodies: by the stick, by their clips, and by gravity."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import entry, kernel
from coney.sim.anims import Anim
from coney.sim.body import has_pad, move_of, play, pose_of
from coney.sim.collision import MISS, cast_ray, ground_below, push_sphere
from coney.sim.gaits import JOGGING
from coney.sim.inputs import Button
from coney.sim.limits import NOBODY
from coney.sim.locomotion import control, ease_turn, show_gait, turn_toward
from coney.sim.maths import DT, PI, along, clamp, length, turned, wrap
from coney.sim.mesh import STEEPEST_FLOOR, Mesh
from coney.sim.rules import Rules
from coney.sim.seen import State
from coney.sim.state import Human, Trait, World
from coney.sim.sweep import sweep

_FASTEST_FALL = 50.0
_STUCK_TICKS = 60
_SLIDE_OFF_SPEED = 3.0
_HEAD_HEIGHT = 1.75
_DRAG_STICK = 0.95
_STALKING_TICKS = 120
_LIMP_SPEED = 5.0  # of a floored man's fall, from which he flails


@kernel
def _follow_clip(world: World, rules: Rules, me: Human) -> None:
    """Take velocity and turn from the clip and from steering."""
    pose = pose_of(rules, move_of(rules, me.clip_set, me.anim), world.tick - me.anim_start)
    me.vx, me.vy = turned(pose.step_x * me.scale / DT, pose.step_y * me.scale / DT, me.heading)
    turn = float(pose.turn)
    if world.tick < me.slide_until:
        me.vx, me.vy, turn = me.vx + me.slide_x / DT, me.vy + me.slide_y / DT, turn + me.slide_turn
    me.heading = wrap(me.heading + turn)


@kernel
def _drag(world: World, rules: Rules, who: int) -> None:
    """In a standing hold, a full stick backs the pair along it."""
    me, intent = world.humans[who], world.intents[who]
    rear = me.anim == Anim.REAR_HOLD.value or me.anim == Anim.REAR_DRAG.value
    dragging = intent.stick > _DRAG_STICK
    me.vx = me.vy = 0.0
    if dragging:
        turn_toward(me, intent.heading + PI, rules.tuning.move_hold_turn)
        me.vx, me.vy = along(me.heading, -rules.tuning.combat_drag_speed * (1.085 if rear else 1.0))
    anim = (Anim.FRONT_DRAG.value if dragging else Anim.FRONT_HOLD.value) + (2 if rear else 0)
    if me.anim != anim and move_of(rules, me.anim_set, anim).exists:
        me.anim, me.anim_start = anim, world.tick


@kernel
def _set_velocity(world: World, rules: Rules, who: int) -> None:
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    if me.state == State.FREE.value and not control(world, rules, who):
        return
    if me.state == State.LEADING.value and Anim.FRONT_HOLD.value <= me.anim <= Anim.REAR_DRAG.value:
        _drag(world, rules, who)
        return
    if intent.stick > tuning.move_dead_zone and has_pad(me):
        if me.anim in (Anim.CHARGE.value, Anim.JUMP_LAND.value, Anim.LAND.value):
            ease_turn(me, intent.heading, tuning.move_air_turn)
        elif me.anim == Anim.BLOCK_TURN.value:
            ease_turn(me, intent.heading, tuning.move_hold_turn)
    _follow_clip(world, rules, me)


@kernel
def _balks(world: World, mesh: Mesh, who: int) -> bool:
    """Whether a brain has just walked over an edge that it did not mean to."""
    me = world.humans[who]
    if has_pad(me) or me.state > State.BUSY.value:
        return False
    meant = ground_below(mesh, me.x, me.y, me.z, world.intents[who].drop)[1] != MISS
    return not meant and ground_below(mesh, me.floor_x, me.floor_y, me.z + 0.25, 0.5)[1] != MISS


@kernel
def _hide(world: World, me: Human, on_shadow: bool) -> None:
    if on_shadow:
        me.in_shadow, me.shadow_until = 1, 0
    elif me.in_shadow:
        me.shadow_until = me.shadow_until or world.tick + _STALKING_TICKS
        me.in_shadow = me.locked and world.tick < me.shadow_until and length(me.vx, me.vy) < JOGGING


@kernel
def _walk(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me = world.humans[who]
    pace = 1.0 if me.slope == 0 else me.slope
    sweep(world, rules, mesh, who, me.vx * pace, me.vy * pace, 0.0)
    height, face = ground_below(mesh, me.x, me.y, me.z + 1.0, 1.5)
    if face != MISS:
        upright = abs(mesh.triangles[face].nz)
        me.z, me.slope = height, clamp(0.6 + 0.3 * (upright - 0.5), 0.5, 1.0) if upright < 0.95 else 0.0
        me.floor_x, me.floor_y = me.x, me.y
        hides = me.player != NOBODY or world.intents[who].hides != 0
        _hide(world, me, hides and mesh.triangles[face].switches & SurfaceFlag.SHADOW.value != 0)
        return
    if _balks(world, mesh, who):
        me.x, me.y, me.vx, me.vy = me.floor_x, me.floor_y, 0.0, 0.0
        return
    me.air_ticks, me.air_blocks, me.floor_z = 1, 0, me.z
    if me.state < State.DOWN.value:
        me.partner = NOBODY
        play(world, who, State.AIRBORNE.value, Anim.DROP.value)


@kernel
def _land(world: World, rules: Rules, who: int, height: float) -> None:
    me, intent = world.humans[who], world.intents[who]
    me.z, me.impact, me.vz, me.air_ticks = height, -me.vz, 0.0, 0
    if me.anim == Anim.LIMP_FALL.value:
        play(world, who, me.state, Anim.LIMP_LANDING.value)
    if me.state != State.AIRBORNE.value:
        return
    if not has_pad(me) and intent.speed > 0:
        me.state = State.FREE.value
        show_gait(world, rules, who)
    elif intent.stick > rules.tuning.move_dead_zone and has_pad(me):
        play(world, who, State.FREE.value, Anim.RUNNING_LAND.value)
    else:
        play(world, who, State.BUSY.value, Anim.JUMP_LAND.value if me.anim == Anim.JUMP.value else Anim.LAND.value)


@kernel
def _fall(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me, intent, tuning = world.humans[who], world.intents[who], rules.tuning
    jumping = me.anim == Anim.JUMP.value
    me.air_ticks += 1
    if me.air_ticks > 2:
        me.vz = max(me.vz - tuning.move_gravity * DT, -_FASTEST_FALL)
    limp = me.state >= State.DOWN.value and me.vz < -_LIMP_SPEED and me.anim != Anim.LIMP_FALL.value
    if limp and move_of(rules, me.anim_set, Anim.LIMP_FALL.value).exists:
        me.anim, me.anim_start, me.clip_set = Anim.LIMP_FALL.value, world.tick, me.anim_set
    if jumping and intent.stick > tuning.move_dead_zone:
        me.vx, me.vy = turned(me.vx, me.vy, ease_turn(me, intent.heading, tuning.move_air_turn))
    elif not jumping and me.air_ticks <= 5:
        me.vx, me.vy = me.vx * 0.95, me.vy * 0.95
    if me.vz > 0 and cast_ray(mesh, me.x, me.y, me.z + 1.0, 0.0, 0.0, 1.0, _HEAD_HEIGHT - 1 + me.vz * DT, 0)[1] != MISS:
        me.vz = 0.0

    hips, before = me.z + 0.907 * me.scale, float(me.z)
    if sweep(world, rules, mesh, who, me.vx, me.vy, me.vz):
        me.air_blocks += 1
        if me.vz < 0:
            # Speed that a corner has taken from him must not hurt when he lands.
            me.vz = max(me.vz, min((me.z - before) / DT, -_SLIDE_OFF_SPEED))
        if has_pad(me):
            me.vx, me.vy, me.vz = me.vx / 4, me.vy / 4, me.vz / 4 if me.vz > 0 else me.vz
    radius = tuning.move_player_radius if has_pad(me) else tuning.move_body_radius
    me.push_x, me.push_y = push_sphere(mesh, me.x, me.y, me.z + 0.55, radius * me.scale, SurfaceFlag.SCREENED.value)

    feet = max(me.z, min(me.z + 0.4 * me.scale, me.floor_z + 0.7)) if jumping else me.z
    if me.vz <= 0:
        height, face = ground_below(mesh, me.x, me.y, hips, hips - feet)
        if face != MISS and (abs(mesh.triangles[face].nz) > STEEPEST_FLOOR or not mesh.triangles[face].is_wall):
            _land(world, rules, who, height)
            return
    if me.air_blocks > _STUCK_TICKS:
        me.x, me.y, me.vz, me.warps = me.floor_x, me.floor_y, 0.0, me.warps + 1
        _land(world, rules, who, me.floor_z)


@kernel
def _float_about(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    """For debugging: no gravity, R2 up and R1 down, and with NOCLIP no walls."""
    me, intent = world.humans[who], world.intents[who]
    speed = rules.tuning.move_fly_speed * (3.0 if intent.sprint else 1.0)
    vx, vy = along(intent.heading, intent.stick * speed)
    vz = speed / 2 * (int(me.buttons & Button.R2.value != 0) - int(me.buttons & Button.R1.value != 0))
    me.vx = me.vy = me.vz = 0.0
    me.air_ticks = 0
    if intent.stick > 0:
        turn_toward(me, intent.heading, rules.tuning.move_walk_turn)
    if me.state == State.AIRBORNE.value or me.state == State.FREE.value:
        me.state = State.FREE.value
        show_gait(world, rules, who)
    if me.traits & Trait.NOCLIP.value:
        me.x, me.y, me.z = me.x + vx * DT, me.y + vy * DT, me.z + vz * DT
    else:
        above = me.z + 1.0
        sweep(world, rules, mesh, who, vx, vy, vz)
        me.z = max(me.z, ground_below(mesh, me.x, me.y, above, above - me.z)[0])


@kernel
def _move(world: World, rules: Rules, mesh: Mesh, who: int) -> None:
    me = world.humans[who]
    if me.traits & (Trait.FLYING.value | Trait.NOCLIP.value):
        _float_about(world, rules, mesh, who)
    elif me.air_ticks:
        _fall(world, rules, mesh, who)
    elif me.state == State.CLIMBING.value and (me.anim - Anim.FENCE.value) % 3 == 1:
        # Over the top, nothing stops him. On a wall his feet are there already.
        if me.anim < Anim.WALL.value:
            _follow_clip(world, rules, me)
            me.x, me.y = me.x + me.vx * DT, me.y + me.vy * DT
    else:
        _set_velocity(world, rules, who)
        # One who stands still looks at the ground only now and then, in case a script has taken it away.
        if length(me.vx + me.push_x, me.vy + me.push_y) > 0 or (world.tick - me.anim_start) % 8 == 0:
            _walk(world, rules, mesh, who)


@entry
def move_humans(world: World, rules: Rules, mesh: Mesh, first: int, end: int) -> None:
    for who in range(first, end):
        me = world.humans[who]
        if me.generation and me.state != State.FOLLOWING.value and not me.traits & Trait.FROZEN.value:
            _move(world, rules, mesh, who)
            me.last_stick = world.intents[who].stick
