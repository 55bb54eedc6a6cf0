"""Finds which of a file's joints plays each of the game's bones: by their names, or by the skeleton's shape."""

import itertools
import re
from typing import TypeAlias

import numpy as np

from coney.assets.builtin.people.body import ARMS, LEGS, length
from coney.assets.characters.puppet import Puppet
from coney.assets.skeleton import Array, Bone

Casting: TypeAlias = dict[int, int]  # a joint for each bone that has one

# A joint's name, less its side, its numbers and the rig's prefix. The first of a row that a rig has is taken.
_NAMES = {
    Bone.LEFT_ARM: ("upperarm", "uparm", "armupper", "shldrbend", "shldr", "arm"),
    Bone.LEFT_FOREARM: ("forearm", "lowerarm", "loarm", "armlower", "forearmbend", "elbow"),
    Bone.LEFT_HAND: ("wrist", "hand", "fist", "palm"),
    Bone.LEFT_THIGH: ("upleg", "thigh", "upperleg", "legupper", "thighbend", "leg"),
    Bone.LEFT_SHIN: ("shin", "calf", "lowerleg", "loleg", "leglower", "knee", "leg"),
    Bone.LEFT_FOOT: ("ankle", "foot"),
}
_PREFIXES = {"mixamorig", "def", "org", "bip", "j", "b", "cc", "base", "bone", "joint", "jnt", "bind", "character"}
_SIDES = {"l": 0, "left": 0, "r": 1, "right": 1}
# How far along a limb its three joints usually are: from the spine to the fingertips, and from the hip to the sole.
_ARM_SHARES, _LEG_SHARES = (0.2, 0.5, 0.78), (0.03, 0.48, 0.88)
_TOE_SHARE = 0.935
_LONGEST_CHAIN = 12


def _words(name: str) -> list[str]:
    words = re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", re.split(r"[:|]", name)[-1])
    return [word.lower() for word in words if word.lower() not in _PREFIXES]


def limbs_by_name(puppet: Puppet) -> Casting:
    named: dict[tuple[int, str], list[int]] = {}
    for joint, words in enumerate(map(_words, puppet.names)):
        if len(sides := [_SIDES[word] for word in words if word in _SIDES]) == 1:
            named.setdefault((sides[0], "".join(word for word in words if word not in _SIDES)), []).append(joint)
    casting: Casting = {}
    for side in (0, 1):
        taken = set()
        for left_bone, names in _NAMES.items():
            bone = left_bone + side * (ARMS[1] - ARMS[0] if left_bone < LEGS[0] else LEGS[1] - LEGS[0])
            found = [(rank, joint) for rank, name in enumerate(names) for joint in named.get((side, name), ())]
            # A rig's controls share the names of the bones that they move, and a twist segment adds a number.
            ranked = [
                (
                    not puppet.flesh[puppet.below(joint)].any(),
                    not puppet.flesh[joint],
                    rank,
                    len(puppet.names[joint]),
                    joint,
                )
                for rank, joint in found
                if names[rank] not in taken
            ]
            if ranked:
                *_, rank, _, casting[bone] = min(ranked)
                taken.add(names[rank])
    return casting


def _mirrored_chains(puppet: Puppet) -> list[tuple[list[int], list[int]]]:
    """Pairs of chains that leave one joint in different directions and are equally long, the longest first."""
    count = len(puppet.names)
    flesh, reach, onward = puppet.flesh.copy(), np.zeros(count), [-1] * count
    for joint in reversed(range(count)):
        if (parent := puppet.parents[joint]) >= 0:
            flesh[parent] += flesh[joint]
            through = reach[joint] + float(length(puppet.places[joint] - puppet.places[parent]))
            if flesh[joint] > 0 and through > reach[parent]:
                reach[parent], onward[parent] = through, joint

    def chain(joint: int) -> list[int]:
        joints = [joint]
        while onward[joints[-1]] >= 0:
            joints.append(onward[joints[-1]])
        return joints

    pairs = []
    for children in list(puppet.children.values()):
        limbs = sorted((joint for joint in children if reach[joint] > 0), key=lambda joint: -reach[joint])
        for one, other in itertools.combinations(limbs[:8], 2):
            if reach[other] > 0.85 * reach[one] and 0.4 * flesh[one] < flesh[other] < 2.5 * flesh[one]:
                pairs.append((reach[other] * np.sqrt(flesh[other]), chain(one), chain(other)))
    found: list[tuple[list[int], list[int]]] = []
    for _, first, second in sorted(pairs, reverse=True):
        if not any(chain[0] in puppet.above(end) for pair in found for chain in pair for end in (first[0], second[0])):
            found.append((first, second))
        if len(found) == 2:
            break
    return found


def _three_joints(chain: list[int], shares: Array, usual: tuple[float, ...]) -> list[int]:
    choices = itertools.combinations(range(min(len(chain), _LONGEST_CHAIN)), min(3, len(chain)))
    best = min(choices, key=lambda some: float(((shares[list(some)] - usual[: len(some)]) ** 2).sum()))
    return [chain[index] for index in best]


def nearest_axis(vector: Array) -> Array:
    axis: Array = np.eye(3)[np.abs(vector).argmax()] * np.sign(vector[np.abs(vector).argmax()])
    return axis


def limbs_by_shape(puppet: Puppet) -> Casting:
    if len(pairs := _mirrored_chains(puppet)) < 2:
        return {}
    places = puppet.places

    def root(pair: tuple[list[int], list[int]]) -> Array:
        middle: Array = (places[pair[0][0]] + places[pair[1][0]]) / 2
        return middle

    legs, arms = sorted(pairs, key=lambda pair: root(pair)[2])
    apart = root(arms) - root(legs)
    if not nearest_axis(apart)[2]:  # he was exported lying down, so only the hierarchy tells the hips from the chest
        legs, arms = sorted(pairs, key=lambda pair: len(puppet.above(pair[0][0])))
    up = nearest_axis(root(arms) - root(legs))
    hip_height = root(legs) @ up
    leg_length = hip_height - (puppet.points_below(legs[0][0]) @ up).min()
    picked = []
    for chain in arms:
        path = np.vstack([root(arms), places[chain]])
        along = np.cumsum(length(np.diff(path, axis=0)))
        whole = along[-1] + length(puppet.points_below(chain[-1]) - path[-1]).max()
        picked.append(_three_joints(chain, along / whole, _ARM_SHARES))
    for chain in legs:
        down = (hip_height - places[chain] @ up) / leg_length
        toeless = max(3, int((down < _TOE_SHARE).sum()))
        picked.append(_three_joints(chain[:toeless], down, _LEG_SHARES))

    # He faces the way that glTF says, unless his feet point clearly the other way.
    ahead = np.cross(up, places[picked[3][0]] - places[picked[2][0]])
    ahead /= length(ahead)
    foot = puppet.points_below(picked[2][-1]) @ ahead - places[picked[2][-1]] @ ahead
    toes = (foot.max() + foot.min()) / leg_length
    right = np.cross(ahead, up) * (np.sign(toes) if abs(toes) > 0.04 else 1 if ahead[1] < 0 else -1)
    casting: Casting = {}
    for bones, limbs in ((ARMS, picked[:2]), (LEGS, picked[2:])):
        for bone, joints in zip(bones, sorted(limbs, key=lambda joints: places[joints[-1]] @ right), strict=True):
            casting |= dict(enumerate(joints, bone))
    return casting


def trunk_by_shape(puppet: Puppet, limbs: Casting) -> Casting:
    """The bones between the limbs, of a puppet that stands upright on the origin. Rigs agree on none of their names."""
    places, flesh = puppet.places, puppet.flesh
    in_limbs = set(puppet.below(*limbs.values()))
    hips, shoulders = (places[[limbs[bone] for bone in pair], 2].mean() for pair in (LEGS, ARMS))
    rise, width = (places[:, 2] - hips) / (shoulders - hips), places[limbs[ARMS[1]], 0]
    central = [
        j for j in range(len(places)) if j not in in_limbs and abs(places[j, 0]) < 0.3 * width and rise[j] > -0.4
    ]
    casting: Casting = {}
    for arm in ARMS:
        side = places[limbs[arm], 0]
        named = (j for j, name in enumerate(puppet.names) if {"shoulder", "clavicle", "collar"} & {*_words(name)})
        for joint in (puppet.parents[limbs[arm]], *named):
            single = not all(joint in puppet.above(limbs[each]) for each in ARMS)
            if joint >= 0 and single and joint not in in_limbs and flesh[joint] and places[joint, 0] * side > 0:
                casting.setdefault(arm - 1, joint)
    central = [joint for joint in central if joint not in casting.values()]

    def could_be_head(joint: int) -> bool:
        carries_arms = joint in puppet.above(limbs[ARMS[0]])
        return bool(rise[joint] > 0.9 and not carries_arms and flesh[puppet.below(joint)].any())

    def headness(joint: int) -> tuple[bool, float]:
        above_shoulders = puppet.points[puppet.owners == joint, 2] > shoulders
        return _words(puppet.names[joint]) == ["head"] and bool(flesh[joint]), float(
            flesh[joint] * above_shoulders.mean()
        ) if len(above_shoulders) else 0.0

    head = max(filter(could_be_head, central), key=headness, default=None)
    if head is not None:
        # A hat or hair that outweighs the head still hangs from it.
        head = next((joint for joint in puppet.above(head) if _words(puppet.names[joint]) == ["head"]), head)
        casting[Bone.HEAD] = head
    carrier = puppet.above(limbs[ARMS[0]] if head is None else head)[:0:-1]
    spine = [joint for joint in carrier if joint in central]
    if necks := [joint for joint in spine if rise[joint] > 1.05]:
        casting[Bone.NECK] = necks[0]
    forks = set(puppet.above(limbs[LEGS[0]]))
    back = [
        joint
        for joint in spine
        if joint not in necks and joint not in forks and (rise[joint] > 0.1 or joint == spine[-1])
    ]
    if pelvis := [joint for joint in spine if joint not in necks and joint not in back]:
        casting[Bone.HIPS] = pelvis[-1]
    if back:
        casting[Bone.CHEST] = min(back[1:] or back, key=lambda joint: abs(rise[joint] - 0.63))
    if len(back) > 1:
        casting[Bone.SPINE] = back[0]
    return casting
