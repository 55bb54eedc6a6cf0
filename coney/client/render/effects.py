"""Kernels that make a frame's sprites: blob shadows, rings, coronas, emitters' particles and the sparks of blows.

A particle is a function of its source and the time, so it moves smoothly at any frame rate and needs no state.
"""

import math
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from coney.client.motion import LONG_AGO, CueKind, Tracks
from coney.client.render.culling import Direction, Sight, distance_to, in_view
from coney.client.render.placing import Body, Lamp
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, F64, I32, Record, Rows, Vector
from coney.net.picture import Picture
from coney.sim.collision import MISS, ground_below, is_clear
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.maths import TAU, clamp, draw, length
from coney.sim.mesh import Mesh
from coney.sim.seen import Mark, State

DEBRIS, DUST, GLASS, BLAST = 8, 9, 10, 11  # kinds of burst, after the blows
FIRST_EMITTER = 12
_HIGHEST_ROOF = 20.0


class Shape(IntEnum):
    """sprite.frag knows these numbers."""

    PUFF = 0
    CORONA = 1
    STAR = 2
    CHIP = 3
    ARC = 4
    TAG = 5  # `inner` is its layer of the bound textures, and `sweep` the share that is painted
    BLOB = 6


class Sprite(Record):
    centre: Direction
    form: F32  # Shape
    across: Direction  # half of each side
    inner: F32  # an arc's inner radius, as a share of the outer
    down: Direction
    sweep: F32  # the share of the circle that an arc covers, clockwise from `down`
    colour: Annotated[Rows[F32], 4]


class Spray(Record):
    """One layer of an effect."""

    effect: I32
    form: I32
    count: I32
    life: F32
    spread: F32  # metres from the source at birth
    speed: F32  # in any direction
    rise: F32
    gravity: F32
    first_size: F32
    last_size: F32
    streak: F32  # seconds of its path that it is drawn over
    first_colour: Annotated[Rows[F32], 4]
    last_colour: Annotated[Rows[F32], 4]


class Source(Record):
    """An emitter, or a burst that began at `born`."""

    born: F64 = LONG_AGO
    effect: I32
    position: Direction
    scale: F32 = 1.0
    across: Direction  # half the sides of the rectangle that its particles start from
    up: Direction
    jet_x: F32  # the level speed that they are thrown out at
    jet_y: F32
    drag: F32  # the share of that which they lose in a life


class Gauges(Record):
    """The rings' values for a frame, and the counts that it leaves."""

    inner: F32
    raging: I32
    target: I32
    span: F32
    shown: I32
    blobs: I32
    weather: I32 = -1  # an effect
    fixed_count: I32  # of sprites that stay from frame to frame
    sprite_count: I32
    burst_count: I32
    shake: F32


class Effects(NamedTuple):
    gauges: Gauges
    sprays: Rows[Spray]
    emitters: Rows[Source]
    bursts: Rows[Source]
    lamps: Rows[Lamp]
    bodies: Rows[Body]
    flickers: Vector[np.float32]
    sprites: Rows[Sprite]


@kernel
def _set(vector: Direction, x: float, y: float, z: float) -> None:
    vector.x, vector.y, vector.z = x, y, z


@kernel
def _sprite(effects: Effects, form: int, x: float, y: float, z: float) -> Sprite:
    """The next sprite. When there are too many, the last is overwritten."""
    effects.gauges.sprite_count = min(effects.gauges.sprite_count + 1, len(effects.sprites))
    sprite = effects.sprites[effects.gauges.sprite_count - 1]
    sprite.form = form
    _set(sprite.centre, x, y, z)
    return sprite


@kernel
def _paint(sprite: Sprite, red: float, green: float, blue: float, alpha: float) -> None:
    sprite.colour[0], sprite.colour[1], sprite.colour[2], sprite.colour[3] = red, green, blue, alpha


@kernel
def _in_screen_plane(vector: Direction, sight: Sight, right: float, up: float) -> None:
    a, b = sight.right, sight.up
    _set(vector, a.x * right + b.x * up, a.y * right + b.y * up, a.z * right + b.z * up)


@kernel
def _face_camera(sprite: Sprite, sight: Sight, angle: float, half_length: float, half_width: float) -> None:
    _in_screen_plane(sprite.across, sight, math.cos(angle) * half_length, math.sin(angle) * half_length)
    _in_screen_plane(sprite.down, sight, -math.sin(angle) * half_width, math.cos(angle) * half_width)


@kernel
def _lay(sprite: Sprite, mesh: Mesh, heading: float, radius: float) -> None:
    """Drop a sprite from a human's feet onto the ground. With none within 4 m it has no size."""
    centre = sprite.centre
    height, found = ground_below(mesh, centre.x, centre.y, centre.z + 0.25, 4.0)
    slope_x = slope_y = 0.0
    if found != MISS:
        face = mesh.triangles[found]
        centre.z = height
        if abs(face.nz) > 0.5:
            slope_x, slope_y = -face.nx / face.nz, -face.ny / face.nz
    elif len(mesh.triangles):
        radius = 0.0
    centre.z += 0.05
    x, y = -math.sin(heading) * radius, math.cos(heading) * radius
    _set(sprite.down, x, y, x * slope_x + y * slope_y)
    _set(sprite.across, y, -x, y * slope_x - x * slope_y)


@kernel
def _ring(
    effects: Effects, mesh: Mesh, sight: Sight, feet: Direction, radius: float, share: float, lit: bool
) -> Sprite:
    """A dark track for a full bar, and over it the bar, which is returned for painting."""
    heading, span = math.atan2(-sight.ahead.x, sight.ahead.y) - 2.5, effects.gauges.span
    track = _sprite(effects, Shape.ARC.value, feet.x, feet.y, feet.z)
    _lay(track, mesh, heading, radius + 0.012)
    track.inner, track.sweep = (radius - 0.112) / (radius + 0.012), span
    _paint(track, 0.02, 0.02, 0.02, 0.55)
    bar = _sprite(effects, Shape.ARC.value, feet.x, feet.y, feet.z)
    _lay(bar, mesh, heading, radius)
    bar.inner, bar.sweep = (radius - 0.1) / radius, span * share * lit
    return bar


@kernel
def _rings(effects: Effects, mesh: Mesh, sight: Sight, picture: Picture, tracks: Tracks, entity: int) -> None:
    gauges, health, feet = effects.gauges, picture.entities[entity].seen.health, effects.bodies[entity].feet
    swell = 1 + 0.15 * clamp(1 - (sight.seconds - tracks.entities[entity].hit_at) / 0.3, 0.0, 1.0)
    lit = health > 25 or sight.seconds % 0.464 >= 0.232
    bar = _ring(effects, mesh, sight, feet, 0.54 * swell, health / 100, lit)
    if health > 75:
        _paint(bar, 76 / 255, 122 / 255, 27 / 255, 1.0)
    else:
        _paint(bar, 158 / 255, (24 + 1.157 * health) / 255, 24 / 255, 1.0)
    if entity == picture.own:
        bar = _ring(effects, mesh, sight, feet, 0.36 * swell, gauges.inner, True)
        if gauges.raging:
            _paint(bar, 0.9, 0.16, 0.08, 1.0)
        else:
            _paint(bar, 0.66, 0.7, 0.76, 1.0)


@kernel
def _ground_marks(effects: Effects, mesh: Mesh, sight: Sight, picture: Picture, tracks: Tracks) -> None:
    gauges = effects.gauges
    for entity in range(MAX_HUMANS):
        body, drawn = effects.bodies[entity], picture.entities[entity]
        if body.drawn and gauges.blobs:
            blob = _sprite(effects, Shape.BLOB.value, body.hips.x, body.hips.y, drawn.z)
            _lay(blob, mesh, drawn.heading, 0.6 * body.scale)
            _paint(blob, 10 / 255, 10 / 255, 10 / 255, 128 / 255 * body.alpha)
    for entity in range(MAX_HUMANS):
        seen = picture.entities[entity].seen
        fights = State.ATTACKING <= seen.state <= State.STUNNED or seen.state >= State.RISING
        wanted = gauges.shown != 0 or fights or seen.marks & Mark.IN_STANCE != 0 or seen.health <= 20
        chosen = entity == gauges.target or (entity == picture.own and wanted)
        if chosen and gauges.span > 0 and effects.bodies[entity].drawn and seen.state < State.DYING:
            _rings(effects, mesh, sight, picture, tracks, entity)


@kernel
def _coronas(effects: Effects, sight: Sight) -> None:
    for number in range(len(effects.lamps)):
        lamp = effects.lamps[number]
        x, y, z = lamp.position.x, lamp.position.y, lamp.position.z
        if lamp.corona > 0 and in_view(sight, x, y, z, lamp.corona):
            distance = distance_to(sight, x, y, z)
            alpha = min(min(1.0, 31.87 * distance / 255), 4 * (1 - distance / sight.far)) * lamp.level
            if alpha >= 11 / 255:
                # Pulled toward the eye, so that the lamp's own housing does not cut it.
                kept, eye = 1 - min(0.4, min(lamp.corona / 2, 1.0) / distance), sight.eye
                x, y, z = eye.x + (x - eye.x) * kept, eye.y + (y - eye.y) * kept, eye.z + (z - eye.z) * kept
                sprite = _sprite(effects, Shape.CORONA.value, x, y, z)
                _face_camera(sprite, sight, 0.0, lamp.corona / 2 * kept, lamp.corona / 2 * kept)
                peak = max(max(lamp.steady.x, 1e-3), max(lamp.steady.y, lamp.steady.z))
                _paint(sprite, lamp.steady.x / peak, lamp.steady.y / peak, lamp.steady.z / peak, alpha)


@kernel
def _particle(effects: Effects, sight: Sight, spray: Spray, source: Source, seed: int, age: float) -> None:
    turn, lift, pace = TAU * draw(seed, 0, 0, 1), 2 * draw(seed, 0, 0, 2) - 1, 0.35 + 0.65 * draw(seed, 0, 0, 3)
    flat, scale, share = math.sqrt(1 - lift * lift), source.scale, age / spray.life
    dx, dy, speed = math.cos(turn) * flat, math.sin(turn) * flat, spray.speed * pace
    travel, climb = (spray.spread * pace + speed * age) * scale, lift * speed + spray.rise * (0.6 + 0.4 * pace)
    u, v, thrown = 2 * draw(seed, 0, 0, 4) - 1, 2 * draw(seed, 0, 0, 5) - 1, age * (1 - source.drag * share / 2)
    x = source.position.x + source.across.x * u + source.up.x * v + source.jet_x * thrown + dx * travel
    y = source.position.y + source.across.y * u + source.up.y * v + source.jet_y * thrown + dy * travel
    z = source.position.z + source.across.z * u + source.up.z * v + (climb - spray.gravity * age / 2) * age * scale
    sprite = _sprite(effects, spray.form, x, y, z)
    size = (spray.first_size + (spray.last_size - spray.first_size) * share) * scale / 2
    if spray.streak > 0:
        vx, vy, vz = dx * speed, dy * speed, climb - spray.gravity * age
        right, up = vx * sight.right.x + vy * sight.right.y, vx * sight.up.x + vy * sight.up.y + vz * sight.up.z
        _face_camera(sprite, sight, math.atan2(up, right), size + length(right, up) * spray.streak * scale / 2, size)
    else:
        _face_camera(sprite, sight, turn + 9 * lift * age, size, size)
    for channel in range(4):
        first = spray.first_colour[channel]
        sprite.colour[channel] = first + (spray.last_colour[channel] - first) * share
    sprite.colour[3] *= clamp(distance_to(sight, x, y, sprite.centre.z) - 0.5, 0.0, 1.0)
    if source.effect >= FIRST_EMITTER:
        sprite.colour[3] *= min(1.0, 6 * share)


@kernel
def _spray(effects: Effects, sight: Sight, source: Source, seed: int) -> None:
    x, y, z, steady = source.position.x, source.position.y, source.position.z, source.effect >= FIRST_EMITTER
    if not in_view(sight, x, y, z, 4 * source.scale) or distance_to(sight, x, y, z) > 70 * sight.reach:
        return
    for layer in range(len(effects.sprays)):
        spray = effects.sprays[layer]
        for number in range(spray.count if spray.effect == source.effect else 0):
            age, births = sight.seconds - source.born, 0
            if steady:
                lives = sight.seconds / spray.life + number / spray.count + draw(seed, 0, 0, 0)
                births, age = math.floor(lives), lives % 1.0 * spray.life
            if 0 <= age < spray.life:
                _particle(effects, sight, spray, source, ((seed * 61 + layer) * 67 + number) * 8191 + births, age)


@kernel
def _nearest_copy(place: float, middle: float, side: float) -> float:
    return (place - middle + side / 2) % side - side / 2


@kernel
def _weather(effects: Effects, sight: Sight, spray: Spray, layer: int) -> None:
    """Particles drift through space that repeats every `spread` metres; the copy before the eye is the one drawn."""
    side, eye, ahead = spray.spread, sight.eye, sight.ahead
    x, y, z = eye.x + ahead.x * side / 3, eye.y + ahead.y * side / 3, eye.z + ahead.z * side / 3
    for number in range(4096 * layer, 4096 * layer + spray.count):
        time = sight.seconds * (0.7 + 0.6 * draw(number, 0, 0, 3))
        dx = _nearest_copy(side * draw(number, 0, 0, 0) + spray.speed * time, x, side)
        dy = _nearest_copy(side * draw(number, 0, 0, 1), y, side)
        dz = _nearest_copy(side * draw(number, 0, 0, 2) + spray.rise * time, z, side / 2)
        sprite, size = _sprite(effects, spray.form, x + dx, y + dy, z + dz), spray.first_size / 2
        if spray.streak > 0:
            _set(sprite.across, spray.speed * spray.streak, 0.0, spray.rise * spray.streak)
            _in_screen_plane(sprite.down, sight, size, 0.0)
        else:
            _face_camera(sprite, sight, number + time / spray.life, size, size)
        inside = 0.5 - max(max(abs(dx), abs(dy)), 2 * abs(dz)) / side
        alpha = clamp(min(6 * inside, distance_to(sight, x + dx, y + dy, z + dz) / (1 + 2 * size) - 1), 0.0, 1.0)
        colour = spray.first_colour
        _paint(sprite, colour[0], colour[1], colour[2], colour[3] * alpha)
        if alpha == 0:
            effects.gauges.sprite_count -= 1


@kernel
def _begin_bursts(effects: Effects, sight: Sight, picture: Picture, tracks: Tracks) -> None:
    gauges = effects.gauges
    for number in range(tracks.now.cue_count):
        cue = tracks.cues[number]
        drawn, human = picture.entities[cue.entity], cue.entity < MAX_HUMANS
        x, y, z, effect = drawn.x, drawn.y, drawn.z + 0.15, DEBRIS if cue.kind == CueKind.BREAK else DUST
        if human and not effects.bodies[cue.entity].drawn:
            continue
        if cue.kind == CueKind.BLOW and human:
            neck, effect = effects.bodies[cue.entity].neck, cue.value
            toward_x, toward_y = sight.eye.x, sight.eye.y
            if cue.other != NOBODY:
                toward_x, toward_y = picture.entities[cue.other].x, picture.entities[cue.other].y
            step = 0.22 / max(length(toward_x - neck.x, toward_y - neck.y), 0.22)
            x, y, z = neck.x + (toward_x - neck.x) * step, neck.y + (toward_y - neck.y) * step, neck.z + 0.03
            if picture.own != NOBODY and (cue.entity == picture.own or cue.other == picture.own):
                gauges.shake = max(gauges.shake, (0.35, 0.55, 0.8, 1.0, 0.25, 0.8, 0.0, 0.0)[cue.value])
        elif cue.kind == CueKind.BREAK and 0 <= cue.other < MAX_HUMANS and effects.bodies[cue.other].drawn:
            hand = effects.bodies[cue.other].hand
            x, y, z = hand.x, hand.y, hand.z
        elif cue.kind == CueKind.BODY_FALL:
            x, y = effects.bodies[cue.entity].hips.x, effects.bodies[cue.entity].hips.y
        elif cue.kind != CueKind.BREAK and cue.kind != CueKind.BLOW and cue.kind != CueKind.LANDING:
            continue
        burst = effects.bursts[gauges.burst_count % len(effects.bursts)]
        burst.born, burst.effect = sight.seconds - 0.01, effect
        _set(burst.position, x, y, z)
        _set(burst.across, 0.0, 0.0, 0.0)
        _set(burst.up, 0.0, 0.0, 0.0)
        gauges.burst_count += 1


@entry
def flicker(effects: Effects, seconds: float) -> None:
    """Each channel holds a random level for up to a fifth of a second."""
    for channel in range(len(effects.flickers)):
        effects.flickers[channel] = draw(0, channel, math.floor(seconds / (0.05 + 0.15 * draw(0, channel, 0, 1))), 0)
    for number in range(len(effects.lamps)):
        lamp = effects.lamps[number]
        lamp.level = 1.0 if lamp.channel < 0 else effects.flickers[lamp.channel]


@entry
def make_sprites(effects: Effects, mesh: Mesh, sight: Sight, picture: Picture, tracks: Tracks) -> None:
    effects.gauges.sprite_count = effects.gauges.fixed_count
    _ground_marks(effects, mesh, sight, picture, tracks)
    _coronas(effects, sight)
    _begin_bursts(effects, sight, picture, tracks)
    for number in range(len(effects.emitters) + len(effects.bursts)):
        past = number - len(effects.emitters)
        source = effects.emitters[number] if past < 0 else effects.bursts[past]
        if past < 0 or sight.seconds - source.born < 2:
            _spray(effects, sight, source, number)
    for layer in range(len(effects.sprays)):
        if effects.sprays[layer].effect == effects.gauges.weather:
            _weather(effects, sight, effects.sprays[layer], layer)


@entry
def is_sheltered(mesh: Mesh, sight: Sight) -> bool:
    """Whether there is a ceiling or a roof over the eye."""
    x, y, z = sight.eye.x, sight.eye.y, sight.eye.z
    return not (
        is_clear(mesh, x, y, z, x, y, z + _HIGHEST_ROOF, 0) and is_clear(mesh, x, y, z + _HIGHEST_ROOF, x, y, z, 0)
    )
