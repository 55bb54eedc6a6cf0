"""From the channels of a key sheet to the rotations of the 34 bones, for any number of ticks at once."""

from typing import NamedTuple, TypeAlias

import numpy as np

from coney.assets.builtin.people import body
from coney.assets.builtin.people.body import OFFSETS, REST_PLACES, REST_TURNS, about, apply, length, undo
from coney.assets.skeleton import PARENTS, REFERENCE_ROTATIONS, Array, Bone, normalised
from coney.assets.types import BONES

Channels: TypeAlias = dict[str, Array]  # a row for each tick

_LEG_REACH = (body.THIGH + body.SHIN) * 0.995
_LOWEST_JOINT = 0.05
_MOST_BEND = 152.0
_RIBS = np.array([0.25, 0.25])  # how far an elbow keeps from the spine, sideways and ahead


class Space(NamedTuple):
    """Axes that move: x to the right, y ahead and z up when at rest."""

    turn: Array
    origin: Array

    def place(self, points: Array) -> Array:
        return self.origin + apply(self.turn, points)

    def find(self, points: Array) -> Array:
        return apply(undo(self.turn), points - self.origin)

    def holding(self, inner: "Space") -> "Space":
        return Space(self.turn @ inner.turn, self.place(inner.origin))

    def moved(self, offset: Array) -> "Space":
        return Space(self.turn, self.place(offset))


class Torso(NamedTuple):
    hips: Space
    spine: Space
    chest: Space
    head: Space

    def shoulder(self, side: int) -> Space:
        return self.chest.moved(REST_PLACES[body.ARMS[side]] - REST_PLACES[Bone.CHEST])

    def hip(self, side: int) -> Space:
        return self.hips.moved(REST_PLACES[body.LEGS[side]] - REST_PLACES[Bone.BODY])


def pose_torso(channels: Channels) -> Torso:
    hips = Space(body.leaning(channels["pelvis"]) @ about(2, channels["pelvis"][:, 3]), channels["hips"])
    spine = hips.holding(Space(body.leaning(channels["chest"] / 2), REST_PLACES[Bone.SPINE] - REST_PLACES[Bone.BODY]))
    chest = Space(
        hips.turn @ body.leaning(channels["chest"]), spine.place(REST_PLACES[Bone.CHEST] - REST_PLACES[Bone.SPINE])
    )
    steadied = body.blend(chest.turn, np.eye(3), channels["look"][:, 0])
    head = Space(
        steadied @ body.leaning(channels["head"]), chest.place(REST_PLACES[Bone.HEAD] - REST_PLACES[Bone.CHEST])
    )
    return Torso(hips, spine, chest, head)


def _two_bones(start: Array, end: Array, upper: float, lower: float, pole: Array) -> tuple[Array, Array]:
    """A limb's two bones, hinged about their y with the joint toward `pole`."""
    way = normalised(end - start)
    shortest = np.sqrt(upper**2 + lower**2 + 2 * upper * lower * np.cos(np.radians(_MOST_BEND)))
    span = np.clip(length(end - start), shortest, (upper + lower) * 0.9995)[:, None]
    along = (upper**2 - lower**2 + span**2) / (2 * span)
    pole = normalised(pole - way * (pole * way).sum(axis=1, keepdims=True))
    joint, hinge = way * along + pole * np.sqrt(upper**2 - along**2), np.cross(pole, way)
    first, second = joint / upper, (way * span - joint) / lower
    return np.stack([first, hinge, np.cross(first, hinge)], 2), np.stack([second, hinge, np.cross(second, hinge)], 2)


def _off_the_floor(start: Array, bone: Array, size: float, channels: Channels) -> Array:
    """The turn that lifts a whole limb until its knee or elbow rests on the floor."""
    way = bone[..., 0]
    rise = np.clip((channels["floor"] - start[:, 2:]) / size, way[:, 2:], 1)
    level = normalised(way[:, :2] + 1e-9) * np.sqrt(1 - rise**2)
    return body.swing(way, np.concatenate([level, rise], axis=1))


def _pole(axes: Array, way: Array, rest_way: Array, rest_pole: Array, swivel: Array) -> Array:
    """Where a joint points: carried round with the limb from its easiest position, then swivelled about it."""
    rest_way = normalised(rest_way)
    rest_pole = normalised(rest_pole - rest_way * (rest_pole @ rest_way))
    radians = np.radians(swivel)[:, None]
    swivelled = rest_pole * np.cos(radians) + np.cross(rest_pole, rest_way) * np.sin(radians)
    return apply(axes @ body.swing(rest_way, apply(undo(axes), normalised(way))), swivelled)


def _ankle(foot: Array, heel: Array) -> tuple[Array, Array]:
    """The foot's turn and the ankle's place. A foot on the ground rolls over its ball or its heel."""
    turn = about(2, foot[:, 3]) @ about(0, -heel)
    offset = apply(turn, body.BALL_TO_ANKLE)
    offset[:, 2] += 0.19 * np.sin(np.radians(np.maximum(-heel, 0)))
    return turn, foot[:, :3] + offset * (1 - foot[:, 5:])


def _pose_leg(turns: Array, channels: Channels, torso: Torso, side: int) -> None:
    name, out, thigh = "lr"[side], body.OUTWARD[side], body.LEGS[side]
    foot, hip = channels[name + "f"], torso.hip(side).origin
    heel: Array = foot[:, 4]
    for _ in range(3):  # a leg that is too short for its spot goes up on its toes
        turn, ankle = _ankle(foot, heel)
        behind = body.smooth(apply(undo(about(2, foot[:, 3])), hip - ankle)[:, 1] / 0.2 + 1)
        heel = heel + np.clip((length(ankle - hip) - _LEG_REACH) * 400, 0, 18) * behind
    turn, ankle = _ankle(foot, heel)
    ankle[:, 2] = np.maximum(ankle[:, 2], channels["floor"][:, 0] + 0.02)
    toes = apply(undo(torso.hips.turn), about(2, foot[:, 3])[..., 1])
    splay = np.degrees(np.arcsin(np.clip(toes[:, 0], -1, 1))) * 0.8 * (1 - foot[:, 5])
    swivel = splay + out * channels[name + "k"][:, 0]
    pole = _pole(torso.hips.turn, ankle - hip, np.array([0, 0.4, -1]), np.array([0, 1.0, 0]), -swivel)
    upper, shin = _two_bones(hip, ankle, body.THIGH, body.SHIN, pole)
    lift = _off_the_floor(hip, upper, body.THIGH, channels)
    turns[:, thigh], shin = lift @ upper, lift @ shin
    turns[:, thigh + 1] = shin
    turns[:, thigh + 2] = body.blend(turn @ body.FLAT_FOOT, shin @ about(1, 20 + foot[:, 4]), foot[:, 5])


def _pose_arm(turns: Array, channels: Channels, torso: Torso, side: int) -> None:
    name, out, arm = "lr"[side], body.OUTWARD[side], body.ARMS[side]
    wrist, (swivel, roll, bend) = channels[name + "h"].copy(), channels[name + "e"].T
    wrist[:, 2] = np.maximum(wrist[:, 2], channels["floor"][:, 0])
    reach = torso.shoulder(side).find(wrist)
    shrug = about(2, out * 22 * np.clip(reach[:, 1] / 0.6, -0.6, 1) ** 3) @ about(
        1, -out * 24 * body.smooth(reach[:, 2] / 0.8 + 0.25)
    )
    turns[:, arm - 1] = torso.chest.turn @ shrug @ REST_TURNS[arm - 1]
    shoulder = torso.chest.place(REST_PLACES[arm - 1] - REST_PLACES[Bone.CHEST]) + turns[:, arm - 1] @ OFFSETS[arm]
    easiest = np.array([0.25 * out, 1, -0.4])
    for _ in range(3):  # an elbow that would sink into the ribs swings out
        pole = _pole(torso.chest.turn, wrist - shoulder, easiest, np.array([0, 0, -1.0]), out * swivel)
        upper, forearm = _two_bones(shoulder, wrist, body.UPPER_ARM, body.FOREARM, pole)
        elbow = torso.chest.find(shoulder + upper[..., 0] * body.UPPER_ARM)
        sunk = 1 - np.cbrt((np.abs(elbow[:, :2] / _RIBS) ** 3).sum(axis=1))
        swivel = swivel + np.clip(sunk * 45, 0, 15)
    lift = _off_the_floor(shoulder, upper, body.UPPER_ARM, channels)
    turns[:, arm], forearm = lift @ upper, lift @ forearm
    turns[:, arm + 1] = forearm
    hand: Array = forearm @ about(0, out * (90 - roll)) @ about(1, bend)
    if side:
        aimed = body.swing(hand @ normalised(body.GRIP), normalised(channels["aim"][:, :3] + 1e-6)) @ hand
        hand = body.blend(hand, aimed, channels["aim"][:, 3])
    turns[:, arm + 2] = hand
    curl = about(1, -100 + 85 * channels[name + "o"][:, 0])
    turns[:, arm + 3] = turns[:, arm + 4] = hand @ curl


def sink_to_feet(channels: Channels) -> None:
    """Lower the hips wherever a foot on the ground is out of the leg's reach even on tiptoe."""
    torso = pose_torso(channels)
    drop: Array = np.zeros(len(channels["hips"]))
    for side, name in enumerate("lr"):
        foot, hip = channels[name + "f"], torso.hip(side).origin
        needs = []
        for heel in (foot[:, 4], np.maximum(foot[:, 4], 45)):
            leg = hip - _ankle(foot, heel)[1]
            needs.append(leg[:, 2] - np.sqrt(np.maximum(_LEG_REACH**2 - leg[:, 0] ** 2 - leg[:, 1] ** 2, 0)))
        near_ground = (1 - body.smooth(np.abs(foot[:, 2]) / 0.12)) * (1 - foot[:, 5])
        drop[:] = np.maximum(drop, np.clip(np.minimum(*needs), 0, 0.22) * near_ground)
    channels["hips"][:, 2] -= drop


def solve(channels: Channels) -> Array:
    """Each bone's rotation in its parent's frame. Hands and feet are given from the root."""
    torso = pose_torso(channels)
    channels = channels | {"floor": channels["floor"] + _LOWEST_JOINT}
    turns = np.empty((len(channels["hips"]), BONES, 3, 3))
    turns[:, 0] = np.eye(3)
    trunk = (torso.hips, torso.hips, torso.spine, torso.chest, torso.chest, torso.head)
    for bone, space in enumerate(trunk, start=Bone.BODY):
        turns[:, bone] = space.turn @ REST_TURNS[bone]
    face = slice(Bone.HEAD + 1, Bone.LEFT_COLLAR)
    turns[:, face] = torso.head.turn[:, None] @ REST_TURNS[face]
    for bone in (body.JAW, body.JAW + 1):
        turns[:, bone] = torso.head.turn @ about(0, -14 * channels["jaw"][:, 0]) @ REST_TURNS[bone]
    for side in (0, 1):
        _pose_arm(turns, channels, torso, side)
        _pose_leg(turns, channels, torso, side)
    rotations = body.to_quaternions(undo(turns[:, np.maximum(PARENTS, 0)]) @ turns)
    nearer: Array = np.where((rotations * REFERENCE_ROTATIONS).sum(axis=2, keepdims=True) < 0, -rotations, rotations)
    return nearer
