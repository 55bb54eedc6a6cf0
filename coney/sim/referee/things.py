"""Loose things: picked up, carried, dropped, thrown, collected and broken."""

from coney.assets.types import SurfaceFlag
from coney.jit.kernels import kernel
from coney.sim.anims import Anim
from coney.sim.body import FLASH, MONEY, PAINT, has_room_for, is_bulky, report
from coney.sim.collision import MISS, cast_ray, facing_normal
from coney.sim.combat.aiming import HAND_HEIGHT, LOB_SPEED
from coney.sim.limits import MAX_HUMANS, MAX_THINGS, NOBODY
from coney.sim.maths import DT, PI, along, heading_of, length, to_box
from coney.sim.mesh import STEEPEST_FLOOR, Mesh
from coney.sim.referee.damage import deal
from coney.sim.rules import Rules
from coney.sim.seen import State, ThingState
from coney.sim.state import Aiming, Happening, Human, Jolt, Thing, Trait, World

FALL_LIMIT = 20.0  # under the level's lowest point
_THROW_SPEEDS = (1.0, 1.0, 1.0, 1.0, 0.5, 1.8, 0.6)  # factors, by grip
_DEBRIS_TICKS = 30
_LIGHT_CODE, _HEAVY_CODE = 0x1A, 0x2A


@kernel
def _become(world: World, thing: Thing, state: int) -> None:
    thing.state, thing.state_start = state, world.tick


@kernel
def _shatter(world: World, index: int, by: int) -> None:
    thing = world.things[index]
    if thing.holder != NOBODY and world.humans[thing.holder].held == MAX_HUMANS + index:
        world.humans[thing.holder].held = NOBODY
    thing.holder = NOBODY
    _become(world, thing, ThingState.BROKEN.value)
    report(world, Happening.BROKE.value, MAX_HUMANS + index, by, 0, 0)


@kernel
def batter(world: World, index: int, by: int, damage: int) -> None:
    thing = world.things[index]
    if thing.generation and thing.state == ThingState.RESTING.value:
        thing.hit_points -= damage
        thing.blows += 1
        if thing.hit_points <= 0:
            _shatter(world, index, by)


@kernel
def is_jolted(rules: Rules, thing: Thing, x: float, y: float, z: float, radius: float) -> bool:
    """Whether it is a door, a pane or a car, and so near a point."""
    kind = rules.objects[thing.type]
    if not (kind.fixed and kind.hit_points and thing.generation and -radius < z - thing.z < kind.height + radius):
        return False
    dx, dy = to_box(thing.x - x, thing.y - y, thing.heading, kind.half_x, kind.half_y)
    return thing.state == ThingState.RESTING.value and length(dx, dy) < radius


@kernel
def wear(world: World, rules: Rules, index: int, by: int) -> None:
    thing = world.things[index]
    thing.uses += 1
    if thing.uses == rules.objects[thing.type].uses:
        _shatter(world, index, by)


@kernel
def use_held(world: World, rules: Rules, who: int) -> None:
    """Wear what he holds. A bottle that breaks leaves its neck in his hand, if the level has room for a thing."""
    me = world.humans[who]
    used = int(me.held) - MAX_HUMANS
    wear(world, rules, used, who)
    if me.held != NOBODY or rules.shard == NOBODY or not rules.objects[world.things[used].type].glass:
        return
    for index in range(MAX_THINGS):
        if not world.things[index].generation:
            world.things[index] = world.things[used]
            shard, me.held = world.things[index], MAX_HUMANS + index
            shard.generation = world.generations[me.held] = world.generations[me.held] % 255 + 1
            shard.type, shard.holder, shard.uses, shard.state = rules.shard, who, 0, ThingState.HELD.value
            world.thing_end = max(world.thing_end, index + 1)
            return


@kernel
def _launch(world: World, rules: Rules, who: int) -> None:
    me = world.humans[who]
    thing = world.things[me.held - MAX_HUMANS]
    speed = max(1.0, rules.tuning.combat_throw_speed * _THROW_SPEEDS[rules.objects[thing.type].grip])
    x, y = along(me.heading, speed / 2.5)
    rise = -HAND_HEIGHT
    if me.aiming == Aiming.AT_PLACE.value:
        x, y, speed = me.aim_x - thing.x, me.aim_y - thing.y, LOB_SPEED
        rise += me.aim_z - me.z + rules.tuning.move_gravity * DT / 2 * length(x, y) / speed  # gravity acts a tick early
    elif NOBODY < me.partner < MAX_HUMANS and world.humans[me.partner].generation:
        target = world.humans[me.partner]
        seconds = length(target.x - me.x, target.y - me.y) / speed
        x, y = target.x + target.vx * seconds - me.x, target.y + target.vy * seconds - me.y
        rise = target.z - me.z - (0.2 if target.state < State.DOWN.value else 1.2)
    seconds = max(length(x, y) / speed, DT)
    thing.vx, thing.vy, thing.vz = x / seconds, y / seconds, rise / seconds + rules.tuning.move_gravity * seconds / 2
    thing.z, thing.heading, thing.holder, thing.thrower = me.z + HAND_HEIGHT, heading_of(x, y), NOBODY, who
    me.held = me.partner = NOBODY
    _become(world, thing, ThingState.FLYING.value)


@kernel
def hand_over(world: World, rules: Rules, who: int) -> None:
    """On the tick at which his clip takes a thing or lets it fly."""
    me = world.humans[who]
    if me.anim == Anim.PICK_UP.value and me.partner >= MAX_HUMANS and me.held == NOBODY:
        thing = world.things[me.partner - MAX_HUMANS]
        free = thing.generation and thing.state == ThingState.RESTING.value and rules.objects[thing.type].grip
        if free and length(thing.x - me.x, thing.y - me.y) < 2.0:
            me.held, thing.holder = me.partner, who
            _become(world, thing, ThingState.HELD.value)
            report(world, Happening.PICKED_UP.value, who, me.held, 0, 0)
    elif me.state == State.ATTACKING.value and me.held != NOBODY and rules.habits[me.anim].throws:
        _launch(world, rules, who)


@kernel
def _is_about(me: Human, x: float, y: float, z: float, radius: float) -> bool:
    present = me.generation != 0 and me.state < State.DYING.value and not me.traits & Trait.HIDDEN.value
    height = 1.9 if me.state < State.DOWN.value else 0.6
    return abs(me.x - x) < radius and present and length(me.x - x, me.y - y) < radius and -0.5 < z - me.z < height


@kernel
def _collect(world: World, index: int, item: int, worth: int) -> None:
    thing = world.things[index]
    for who in range(world.human_end):
        owner = who if world.humans[who].player != NOBODY else world.intents[who].loots_for
        if owner == NOBODY or not _is_about(world.humans[who], thing.x, thing.y, thing.z, 0.8):
            continue
        me = world.humans[owner]
        if not has_room_for(me, item):
            continue
        me.flashes, me.paint = me.flashes + (item == FLASH), me.paint + (item == PAINT)
        me.money += worth * (item == MONEY)
        thing.generation = 0
        report(world, Happening.PICKED_UP.value, owner, MAX_HUMANS + index, item, 0)
        return


@kernel
def _hit_someone(world: World, rules: Rules, index: int, dx: float, dy: float, dz: float) -> bool:
    thing = world.things[index]
    kind, thrower = rules.objects[thing.type], int(thing.thrower) if world.humans[thing.thrower].generation else NOBODY
    for who in range(world.human_end):
        for share in (0.5, 1.0):
            x, y, z = thing.x + dx * share, thing.y + dy * share, thing.z + dz * share
            if who != thrower and _is_about(world.humans[who], x, y, z, 0.45 + kind.half_x):
                heavy = is_bulky(kind.grip)
                if deal(world, who, thrower, Anim.HEAVE.value, kind.damage, _HEAVY_CODE if heavy else _LIGHT_CODE):
                    hit = world.ledgers[who]
                    hit.armed, hit.from_x, hit.from_y, hit.from_z = 1, x - 4 * dx, y - 4 * dy, world.humans[who].z
                return True
    return False


@kernel
def _hit_fixed(world: World, rules: Rules, index: int, x: float, y: float, z: float) -> None:
    thrower = int(world.things[index].thrower)
    for other in range(world.thing_end):
        if is_jolted(rules, world.things[other], x, y, z, 0.15):
            report(world, Happening.JOLTED.value, MAX_HUMANS + other, thrower, Jolt.MISSILE.value, MAX_HUMANS + index)


@kernel
def _fly(world: World, rules: Rules, mesh: Mesh, index: int) -> None:
    thing = world.things[index]
    thing.vz -= rules.tuning.move_gravity * DT
    dx, dy, dz = thing.vx * DT, thing.vy * DT, thing.vz * DT
    step = length(length(dx, dy), dz) + 1e-9
    x, y, z, ux, uy, uz = thing.x, thing.y, thing.z + 0.02, dx / step, dy / step, dz / step
    distance, face = cast_ray(mesh, x, y, z, ux, uy, uz, step + 0.02, 0)
    if face != MISS and thing.thrower != NOBODY:
        _hit_fixed(world, rules, index, x + ux * distance, y + uy * distance, z + uz * distance)
        distance, face = cast_ray(mesh, x, y, z, ux, uy, uz, step + 0.02, SurfaceFlag.BRITTLE.value)
    share = max(0.0, distance - 0.02) / step
    struck = thing.thrower != NOBODY and _hit_someone(world, rules, index, dx * share, dy * share, dz * share)
    thing.x, thing.y, thing.z = thing.x + dx * share, thing.y + dy * share, thing.z + dz * share
    thing.pitch -= 0.06 * length(thing.vx, thing.vy) * PI / 4
    if face != MISS and facing_normal(mesh.triangles[face], thing.x, thing.y, thing.z + 0.02)[2] > STEEPEST_FLOOR:
        thing.pitch = thing.roll = 0.0
        _become(world, thing, ThingState.RESTING.value)
    elif face != MISS or struck:
        thing.vx, thing.vy, thing.vz = -thing.vx / 12, -thing.vy / 12, min(thing.vz, 0.0) / 2
        if length(thing.vx, thing.vy) < 0.1 and face != MISS:
            thing.vx, thing.vy = mesh.triangles[face].nx, mesh.triangles[face].ny  # off a steep face
    if (face != MISS or struck) and thing.thrower != NOBODY:
        thrower, thing.thrower = int(thing.thrower), NOBODY
        wear(world, rules, index, thrower)
    if thing.z < mesh.lowest - FALL_LIMIT:
        thing.generation = 0


@kernel
def run_things(world: World, rules: Rules, mesh: Mesh) -> None:
    for index in range(world.thing_end):
        thing = world.things[index]
        if not thing.generation:
            continue
        if thing.state == ThingState.HELD.value:
            holder = world.humans[thing.holder]
            if holder.generation and holder.held == MAX_HUMANS + index:
                thing.x, thing.y, thing.z, thing.heading = holder.x, holder.y, holder.z + 0.9, holder.heading
            else:
                thing.vx, thing.vy = along(thing.heading - PI / 2, 1.0)
                thing.vz, thing.holder, thing.thrower = 0.0, NOBODY, NOBODY
                _become(world, thing, ThingState.FLYING.value)
        elif thing.state == ThingState.FLYING.value:
            _fly(world, rules, mesh, index)
        elif thing.state == ThingState.BROKEN.value and world.tick - thing.state_start > _DEBRIS_TICKS:
            thing.generation = 0
        elif thing.state == ThingState.RESTING.value and rules.objects[thing.type].gives:
            _collect(world, index, rules.objects[thing.type].gives, rules.objects[thing.type].worth)
