"""Kernels that pose, light and queue everything that moves: humans, things and spinning scenery."""

import math
from enum import IntEnum
from typing import Annotated, NamedTuple

import numpy as np

from coney.assets.skeleton import Bone
from coney.assets.types import BONES
from coney.client.motion import Clips, Track, Tracks, is_present
from coney.client.render.culling import Direction, Queue, Range, Sight, along, distance_to, enqueue, in_view
from coney.client.render.posing import (
    Fours,
    begin_fade,
    blend_pose,
    compose,
    faded_share,
    multiply,
    set_angles,
    set_position,
    set_rotation,
    turn_head,
    turn_pose,
)
from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, I64, Cube, Record, Rows, Vector
from coney.net.picture import Drawn, Picture
from coney.sim.limits import MAX_CHARACTERS, MAX_ENTITIES, MAX_HUMANS, MAX_OBJECT_TYPES
from coney.sim.maths import clamp, heading_of, length, wrap
from coney.sim.seen import Mark, State, ThingState

# A draw's base vertex is its part's number shifted by this, so the shader finds both part and vertex in gl_VertexID.
VERTEX_BITS = 19
MAX_PARTS = 1 << (31 - VERTEX_BITS)
MOST_LAMPS = 6  # on one actor
ROWS_AN_ACTOR = 3 * BONES + 2 * MOST_LAMPS
OWN_LOOK = MAX_CHARACTERS + MAX_OBJECT_TYPES  # characters come first, then object types
FIRST_SPINNER_LOOK = OWN_LOOK + 1
_SUDDEN_SPEED, _SUDDEN_TURN = 8.0, 20.0  # a gain in m/s, and radians a second, that no body makes by itself
_WIDEST_GLANCE, _GLANCE_SPEED = 1.15, 4.0  # radians, and radians a second
_OWN_REACH, _HIDING_RADIUS, _VEIL_SECONDS, _MOST_VEIL = 1.7, 0.5, 0.2, 0.65


class Lit(IntEnum):
    """In place of a part's count of lamps. actor.vert knows these numbers."""

    AS_WORLD = -1
    NOT = -2


class Piece(Record):
    """A mesh of a figure or a model."""

    indices: Range
    first_vertex: I32
    layer: I32
    colour: Annotated[Rows[F32], 4]
    glows: I32
    translucent: I32
    least_health: I32  # it shows from this health up to the next, which is how blood deepens
    most_health: I32
    form: I32  # of a car's part
    unpainted: I32  # it takes no tint


class Look(Record):
    loaded: I32
    first_piece: I32
    piece_end: I32
    scale: F32 = 1.0
    radius: F32
    skeleton: I32  # a figure's, as are the next two
    stature: F32
    lowest_hips: F32
    held_offset: Direction  # a thing's
    held_rotation: Annotated[Rows[F32], 4]


class Lamp(Record):
    position: Direction
    radius: F32  # 0 if it does not light actors
    steady: Direction  # colour
    level: F32 = 1.0
    corona: F32
    channel: I32  # of flicker, or -1


class Spin(Record):
    position: Direction
    axis: Direction
    radians_per_second: F32


class Body(Record):
    """How a human was last drawn."""

    drawn: I32
    alpha: F32
    scale: F32
    veil: F32  # 1 while he stands between the camera and the player
    heading: F32
    share: F32  # of the pose that is fading out
    velocity: Annotated[Rows[F32], 3]
    behind: Annotated[Rows[F32], 3]  # from his feet to where that pose is
    feet: Direction
    hips: Direction
    neck: Direction
    hand: Direction
    gazes_at: I32  # an entity, until a tick
    gazes_until: I64
    glance: F32  # radians by which that has turned his head


class Drawing(Record):
    part_count: I32
    row_count: I32
    lamp_limit: I32  # what ambient and directional lights leave of an actor's six
    opponent: I32  # the player's, who stays solid wherever he stands
    first_row: I32  # the rest is of the actor in hand
    lamp_count: I32
    hidden: I64  # a mask of forms
    colour: Annotated[Rows[F32], 4]
    lamps: Annotated[Rows[I32], MOST_LAMPS]
    strengths: Annotated[Rows[F32], MOST_LAMPS]


class Cast(NamedTuple):
    looks: Rows[Look]
    pieces: Rows[Piece]
    skeletons: Cube[np.float32]  # each figure's bone offsets, then its inverse bind matrices
    poses: Cube[np.float32]
    spins: Rows[Spin]
    lamps: Rows[Lamp]
    bodies: Rows[Body]
    shown: Cube[np.float32]  # each human's pose
    faded: Cube[np.float32]
    joints: Cube[np.float32]
    tints: Fours  # by entity
    hidden: Vector[np.int64]  # likewise
    drawing: Drawing
    parts: Fours  # for the GPU, two rows each: first vertex, texture layer, first row, lamps; colour
    rows: Fours  # for the GPU: an actor's lamps, then from its first row its matrices


@kernel
def _look_number(picture: Picture, entity: int) -> int:
    look = picture.entities[entity].seen.look
    if entity < MAX_HUMANS:
        return look if 0 <= look < MAX_CHARACTERS else 0
    return MAX_CHARACTERS + (look if 0 <= look < MAX_OBJECT_TYPES else 0)


@entry
def missing_look(picture: Picture, looks: Rows[Look]) -> int:
    """A look that the picture needs and that is not loaded yet, or -1."""
    for entity in range(MAX_ENTITIES):
        if is_present(picture.entities[entity]) and not looks[_look_number(picture, entity)].loaded:
            return _look_number(picture, entity)
    return -1


@kernel
def _light(cast: Cast, x: float, y: float, z: float, radius: float, distance: float) -> None:
    """Begin an actor's rows with the lamps that light it most."""
    drawing = cast.drawing
    limit, count = max(2, drawing.lamp_limit - min(int(distance * distance / 1600), 3)), 0
    for number in range(len(cast.lamps)):
        lamp = cast.lamps[number]
        squared = (lamp.position.x - x) ** 2 + (lamp.position.y - y) ** 2 + (lamp.position.z - z) ** 2
        if lamp.radius > 0 and squared < (lamp.radius + radius) ** 2:
            reach = 1 - math.sqrt(squared) / (lamp.radius + radius)
            strength, slot = reach * (lamp.steady.x + lamp.steady.y + lamp.steady.z), count
            if count == limit:
                slot = 0
                for other in range(count):
                    if drawing.strengths[other] < drawing.strengths[slot]:
                        slot = other
            if count < limit or strength > drawing.strengths[slot]:
                drawing.lamps[slot], drawing.strengths[slot] = number, strength
                count = min(count + 1, limit)
    for slot in range(count):
        lamp, row = cast.lamps[drawing.lamps[slot]], drawing.row_count + 2 * slot
        place, colour = cast.rows[row], cast.rows[row + 1]
        place[0], place[1], place[2], place[3] = lamp.position.x, lamp.position.y, lamp.position.z, 1 / lamp.radius
        colour[0], colour[1], colour[2], colour[3] = lamp.steady.x, lamp.steady.y, lamp.steady.z, lamp.level
    drawing.lamp_count, drawing.first_row = count, drawing.row_count + 2 * count


@kernel
def _submit(cast: Cast, queue: Queue, look: Look, bones: int, health: int, distance: float, alpha: float) -> None:
    drawing = cast.drawing
    drawing.row_count, drawing.colour[3] = drawing.first_row + 3 * bones, alpha
    for number in range(look.first_piece, look.piece_end):
        piece = cast.pieces[number]
        shown = piece.least_health <= health <= piece.most_health and not drawing.hidden >> piece.form & 1
        if shown and drawing.part_count < MAX_PARTS:
            head = cast.parts[2 * drawing.part_count]
            head[0], head[1], head[2] = piece.first_vertex, piece.layer, drawing.first_row
            head[3] = Lit.NOT.value if piece.glows else drawing.lamp_count
            for channel in range(4):
                tint = 1.0 if piece.unpainted and channel < 3 else drawing.colour[channel]
                cast.parts[2 * drawing.part_count + 1, channel] = piece.colour[channel] * tint
            faint = piece.translucent != 0 or alpha < 0.5
            enqueue(queue, piece.indices, drawing.part_count << VERTEX_BITS, distance, faint)
            drawing.part_count += 1
    drawing.colour[0] = drawing.colour[1] = drawing.colour[2] = 1.0
    drawing.hidden = 0


@kernel
def _tint(cast: Cast, entity: int, paleness: float) -> None:
    colour, tint = cast.drawing.colour, cast.tints[entity]
    colour[0], colour[1], colour[2] = tint[0], tint[1] * paleness, tint[2] * paleness


@kernel
def _note_joint(place: Direction, joints: Fours, bone: int) -> None:
    place.x, place.y, place.z = joints[3 * bone, 3], joints[3 * bone + 1, 3], joints[3 * bone + 2, 3]


@kernel
def _leave_behind(body: Body, faded: Fours, track: Track, drawn: Drawn, dt: float) -> None:
    """A clip may move or turn a human at once, as onto a wall or into a hold. The fading pose stays where it was."""
    fading = body.drawn != 0 and track.fade_left > 0
    steps = drawn.x - body.feet.x, drawn.y - body.feet.y, drawn.z - body.feet.z
    speed = math.sqrt(body.velocity[0] ** 2 + body.velocity[1] ** 2 + body.velocity[2] ** 2)
    sudden = steps[0] ** 2 + steps[1] ** 2 + steps[2] ** 2 > ((speed + _SUDDEN_SPEED) * dt) ** 2
    for axis in range(3):
        body.behind[axis] *= fading * (body.share if track.fade_begins else 1.0)
        if fading and sudden:
            body.behind[axis] -= steps[axis] - body.velocity[axis] * dt
        elif dt > 0:
            body.velocity[axis] = steps[axis] / dt * body.drawn
    if fading and sudden and drawn.seen.state == State.CLIMBING:
        # He is slid up to the wall or set on top of it, and the new clip means nothing until he is there.
        track.fade_seconds = track.fade_left = clamp(length(body.behind[0], body.behind[1]) / 10, 0.1, 0.25)
    turn = wrap(drawn.heading - body.heading)
    if fading and abs(turn) > _SUDDEN_TURN * dt:
        turn_pose(faded, -turn)
    body.feet.x, body.feet.y, body.feet.z = drawn.x, drawn.y, drawn.z
    body.heading, body.share = drawn.heading, faded_share(track)


@kernel
def _clearance(sight: Sight, x: float, y: float, z: float, radius: float) -> float:
    """1, or down to 0.3 for a thing that hides what the camera looks at."""
    depth = along(sight, sight.ahead, x, y, z)
    aside = math.sqrt(max(0.0, distance_to(sight, x, y, z) ** 2 - depth * depth))
    return clamp(0.3 + 3 * max(aside - 0.6 * radius, depth - sight.focus + 1), 0.3, 1.0)


@kernel
def _hides(sight: Sight, body: Body, own: Drawn) -> bool:
    """Whether his chest is on the line from the camera to the player's, and out of the player's reach."""
    x, y, z = own.x - sight.eye.x, own.y - sight.eye.y, own.z + 1.2 - sight.eye.z
    apart = math.sqrt(x * x + y * y + z * z) + 1e-6
    dx, dy, dz = body.neck.x - sight.eye.x, body.neck.y - sight.eye.y, body.neck.z - sight.eye.z
    depth = (dx * x + dy * y + dz * z) / apart
    return depth < apart - _OWN_REACH and dx * dx + dy * dy + dz * dz - depth * depth < _HIDING_RADIUS**2


@kernel
def _glance(body: Body, picture: Picture, drawn: Drawn, dt: float) -> None:
    other, wanted = picture.entities[body.gazes_at], 0.0
    if picture.tick < body.gazes_until and is_present(other) and drawn.seen.state < State.ATTACKING:
        off = wrap(heading_of(other.x - drawn.x, other.y - drawn.y) - drawn.heading)
        wanted = clamp(off, -_WIDEST_GLANCE, _WIDEST_GLANCE)
    body.glance = clamp(wanted, body.glance - _GLANCE_SPEED * dt, body.glance + _GLANCE_SPEED * dt)


@kernel
def _place_human(
    cast: Cast, queue: Queue, picture: Picture, tracks: Tracks, clips: Clips, sight: Sight, entity: int
) -> bool:
    drawn, track, body = picture.entities[entity], tracks.entities[entity], cast.bodies[entity]
    look = cast.looks[_look_number(picture, entity)]
    scale = look.scale
    if entity == picture.own and cast.looks[OWN_LOOK].loaded:
        look = cast.looks[OWN_LOOK]
    distance = distance_to(sight, drawn.x, drawn.y, drawn.z + 1.3)
    # He fades in when new, out in the distance, and out when the camera is all but inside him.
    alpha = min(min(sight.seconds - track.born, 1.0), min(7 - distance / (10 * sight.reach), distance * 2.5 - 0.9))
    if alpha <= 0 or not in_view(sight, drawn.x, drawn.y, drawn.z + 1, 2.2 * scale + sight.margin):
        return False
    may_hide = sight.follows != 0 and picture.own >= 0 and entity != cast.drawing.opponent
    change = tracks.now.dt / _VEIL_SECONDS
    hides = may_hide and _hides(sight, body, picture.entities[picture.own])
    body.veil = clamp(body.veil + (change if hides else -change), 0.0, 1.0) * body.drawn
    alpha = min(alpha, 1 - _MOST_VEIL * body.veil)
    pose, faded = cast.shown[entity], cast.faded[entity]
    joints, skeleton = cast.joints[entity], cast.skeletons[look.skeleton]
    if not body.drawn:
        track.fade_left = 0.0
    elif track.fade_begins:
        begin_fade(pose, faded, track, clips, cast.poses, tracks.now.dt)
    _leave_behind(body, faded, track, drawn, tracks.now.dt)
    blend_pose(pose, faded, track, clips, cast.poses)
    set_angles(joints, 0, drawn.heading, 0.0, -track.lean, scale)
    behind, share = body.behind, body.share
    set_position(joints, 0, drawn.x + behind[0] * share, drawn.y + behind[1] * share, drawn.z + behind[2] * share)
    compose(joints, pose, skeleton, look.stature, look.lowest_hips)
    if picture.tick < body.gazes_until or body.glance != 0:
        _glance(body, picture, drawn, tracks.now.dt)
        turn_head(joints, body.glance)
    body.alpha, body.scale = alpha, scale
    _note_joint(body.hips, joints, Bone.HIPS.value)
    _note_joint(body.neck, joints, Bone.NECK.value)
    _note_joint(body.hand, joints, Bone.RIGHT_HAND.value)
    _light(cast, body.hips.x, body.hips.y, body.hips.z, 1.0, distance)
    for bone in range(BONES):
        multiply(cast.rows, cast.drawing.first_row + 3 * bone, joints, 3 * bone, skeleton, BONES + 3 * bone)
    _tint(cast, entity, 0.68 + 0.12 * math.sin(9 * sight.seconds) if drawn.seen.marks & Mark.RAGING else 1.0)
    _submit(cast, queue, look, BONES, drawn.seen.health, distance, alpha)
    return True


@kernel
def _place_thing(cast: Cast, queue: Queue, picture: Picture, tracks: Tracks, sight: Sight, entity: int) -> None:
    drawn, track = picture.entities[entity], tracks.entities[entity]
    look, holder = cast.looks[_look_number(picture, entity)], drawn.seen.partner
    x, y, z = drawn.x, drawn.y, drawn.z
    held = drawn.seen.state == ThingState.HELD and 0 <= holder < MAX_HUMANS
    if held:
        body = cast.bodies[holder]
        x, y, z, alpha = body.hips.x, body.hips.y, body.hips.z, body.alpha * body.drawn
    elif in_view(sight, x, y, z, look.radius + sight.margin):
        alpha = min(sight.seconds - track.born, 14 - distance_to(sight, x, y, z) / (5 * sight.reach))
        alpha = min(alpha, _clearance(sight, x, y, z, look.radius) if drawn.seen.state == ThingState.RESTING else 1.0)
    else:
        return
    if alpha <= 0:
        return
    distance = distance_to(sight, x, y, z)
    _light(cast, x, y, z, look.radius, distance)
    row = cast.drawing.first_row
    if held:
        joints, turn, spare = cast.joints[holder], look.held_rotation, 3 * BONES
        set_rotation(joints, spare, turn[0], turn[1], turn[2], turn[3])
        set_position(joints, spare, look.held_offset.x, look.held_offset.y, look.held_offset.z)
        multiply(cast.rows, row, joints, 3 * Bone.RIGHT_HAND.value, joints, spare)
    else:
        set_angles(cast.rows, row, drawn.heading, track.pitch, track.roll, 1.0)
        set_position(cast.rows, row, x, y, z)
    _tint(cast, entity, 1.0)
    cast.drawing.hidden = cast.hidden[entity]
    _submit(cast, queue, look, 1, 100, distance, alpha)


@kernel
def _place_spinner(cast: Cast, queue: Queue, sight: Sight, number: int) -> None:
    spin, look = cast.spins[number], cast.looks[FIRST_SPINNER_LOOK + number]
    x, y, z = spin.position.x, spin.position.y, spin.position.z
    if in_view(sight, x, y, z, look.radius):
        row, half = cast.drawing.row_count, spin.radians_per_second * sight.seconds / 2
        cast.drawing.first_row, cast.drawing.lamp_count = row, Lit.AS_WORLD.value
        sine = math.sin(half)
        set_rotation(cast.rows, row, spin.axis.x * sine, spin.axis.y * sine, spin.axis.z * sine, math.cos(half))
        set_position(cast.rows, row, x, y, z)
        _submit(cast, queue, look, 1, 100, distance_to(sight, x, y, z), 1.0)


@entry
def place_actors(cast: Cast, queue: Queue, picture: Picture, tracks: Tracks, clips: Clips, sight: Sight) -> None:
    cast.drawing.part_count = cast.drawing.row_count = 0
    for entity in range(MAX_HUMANS):
        present = is_present(picture.entities[entity])
        cast.bodies[entity].drawn = present and _place_human(cast, queue, picture, tracks, clips, sight, entity)
    for entity in range(MAX_HUMANS, MAX_ENTITIES):
        if is_present(picture.entities[entity]) and picture.entities[entity].seen.state != ThingState.BROKEN:
            _place_thing(cast, queue, picture, tracks, sight, entity)
    for number in range(len(cast.spins)):
        _place_spinner(cast, queue, sight, number)
