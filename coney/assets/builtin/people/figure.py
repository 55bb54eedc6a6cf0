"""A person's mesh from the neck down: trunk, limbs, hands, shoes and the cut of his clothes."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from coney.assets.builtin.people import atlas, body
from coney.assets.builtin.people.body import smooth
from coney.assets.builtin.people.head import head_lofts
from coney.assets.builtin.people.lofts import Loft, join, on_bone, outline, upright, weighted
from coney.assets.builtin.people.roster import Shape
from coney.assets.skeleton import Array, Bone
from coney.assets.types import Figure


class Build(NamedTuple):
    trunk: float
    belly: float  # metres added at the waist
    arms: float
    legs: float
    shoulders: float  # metres added to each collarbone


BUILDS = {
    "lean": Build(0.94, -0.008, 0.94, 0.95, 0.005),
    "medium": Build(1.03, 0, 1.12, 1.05, 0.018),
    "heavy": Build(1.18, 0.06, 1.36, 1.22, 0.042),
}
_BULK = {"shirt": 0.004, "vest": 0.013, "jacket": 0.024, "coat": 0.018}
_SIDES = np.linspace(-180, 180, 9)

# Height, half width, front, back.
_TRUNK = np.array(
    [
        (0.895, 0.0, -0.01, -0.01),
        (0.94, 0.125, 0.07, -0.095),
        (1.03, 0.18, 0.1, -0.135),
        (atlas.WAIST, 0.162, 0.102, -0.115),
        (atlas.WAIST + 0.004, 0.162, 0.102, -0.115),
        (1.24, 0.156, 0.106, -0.112),
        (1.36, 0.176, 0.118, -0.132),
        (1.46, 0.19, 0.128, -0.15),
        (1.545, 0.205, 0.095, -0.145),
        (1.618, 0.185, 0.04, -0.12),
        (1.68, 0.062, 0.012, -0.088),
    ]
)
# Metres along the limb, radius, and how far the ring lies toward the joint's point.
_ARM = np.array(
    [
        (-0.05, 0.0, 0),
        (-0.034, 0.045, 0),
        (0.035, 0.068, 0),
        (atlas.SHORT_SLEEVE, 0.057, -0.002),
        (atlas.SHORT_SLEEVE + 0.003, 0.059, -0.004),
        (0.255, 0.053, -0.004),
        (0.31, 0.045, 0.008),
        (0.37, 0.053, 0),
        (atlas.CUFF - 0.02, 0.033, 0),
        (0.6, 0.026, 0),
    ]
)
_LEG = np.array(
    [
        (-0.07, 0.06, -0.012),
        (0.05, 0.096, -0.012),
        (0.2, 0.098, 0),
        (0.4, 0.078, 0.004),
        (0.47, 0.075, 0.01),
        (0.55, 0.073, -0.004),
        (atlas.BOOT_TOP - 0.01, 0.069, -0.008),
        (atlas.BOOT_TOP + 0.01, 0.067, -0.006),
        (0.935, 0.061, 0),
        (0.895, 0.0, 0),
    ]
)
# Along the foot, half width, the upper's height and the sole's.
_SHOE = np.array(
    [
        (-0.072, 0, 0.04, 0.04),
        (-0.062, 0.038, 0.115, 0),
        (0.035, 0.048, 0.135, 0),
        (0.11, 0.056, 0.072, 0),
        (0.195, 0.044, 0.056, 0.008),
        (0.22, 0, 0.03, 0.03),
    ]
)


def _trunk(shape: Shape, build: Build) -> Loft:
    rings = _TRUNK.copy()
    height = rings[:, :1]
    rings[1:-1, 1:] *= build.trunk
    rings[1:, 1:] += build.belly * np.exp(-(((height[1:] - 1.23) / 0.14) ** 2)) * (0.7, 1.3, -0.2)
    rings[4:-1, 1:] += _BULK[shape.top] * np.array([1, 1, -1])
    angles = np.linspace(-90, 270, 13)
    points = upright(rings, angles, 0.75)
    across = points[..., 0]
    spine, chest = smooth((height - 1.08) / 0.18), smooth((height - 1.26) / 0.2)
    collar = smooth((height - 1.42) / 0.16) * smooth((np.abs(across) - 0.08) / 0.1) * 0.8
    thigh = smooth((1.1 - height) / 0.15) * smooth(np.abs(across) / 0.1) * 0.55
    shares: dict[int, Array] = {
        Bone.HIPS: 1 - spine - thigh,
        Bone.SPINE: spine - chest,
        Bone.CHEST: np.maximum(chest - collar, 0),
    }
    for arm, leg, out in zip(body.ARMS, body.LEGS, body.OUTWARD, strict=True):
        shares |= {arm - 1: collar * (across * out > 0), leg: thigh * (across * out > 0)}
    return Loft(points, atlas.TORSO.uvs(angles, height), weighted(shares, across.shape))


def _collar(shape: Shape, build: Build) -> Loft:
    stand = 1.74 if shape.top == "coat" else 1.712
    rings = np.array([(1.642, 0.14, 0.125, -0.14), (stand, 0.09, 0.075, -0.12), (1.64, 0.062, 0.04, -0.09)])
    rings[:, 1:] *= build.trunk**0.6
    angles = np.linspace(40, 320, 9)
    points = upright(rings, angles, 1)
    points[..., 2] -= 0.06 * np.maximum(np.cos(np.radians(angles)), 0)
    uvs = atlas.COLLAR.uvs(angles, np.array([[0.0], [0.7], [1.0]]))
    return Loft(points, uvs, weighted({Bone.CHEST: 1}, points.shape[:2]))


def _coat_tails(build: Build) -> Loft:
    """Open in front, and folded back at the hem for a lining."""
    rings = np.array(
        [(1.125, 0.178, 0.118, -0.13), (0.97, 0.232, 0.14, -0.17), (0.62, 0.28, 0.15, -0.19), (1.0, 0.19, 0.12, -0.14)]
    )
    rings[:, 1:] = rings[:, 1:] * build.trunk + build.belly * np.array([0.3, 0.6, -0.1])
    angles = np.linspace(24, 336, 9)
    points = upright(rings, angles)
    legs = smooth((1.16 - rings[:, :1]) / 0.3) * 0.85
    right = smooth(points[..., 0] / 0.3 + 0.5)
    weights: dict[int, Array] = {
        Bone.HIPS: 1 - legs,
        Bone.LEFT_THIGH: legs * (1 - right),
        Bone.RIGHT_THIGH: legs * right,
    }
    return Loft(points, atlas.COAT.uvs(angles, rings[:, :1]), weighted(weights, right.shape))


def _limb(rings: Array, bone: int, upper: float, region: atlas.Region, mount: int, wrist: float = 0.0) -> Loft:
    """A tube down two bones, which bends where they meet and eases into the bone `mount` at its top."""
    along, radius, forward = rings.T[..., None]
    across, ahead = outline(_SIDES, 1)
    local = np.stack(np.broadcast_arrays(along, radius * across * 0.95, forward + radius * ahead), axis=-1)
    lower = smooth((along - upper) / 0.12 + 0.5)
    points = on_bone(bone, local) * (1 - lower[..., None]) + on_bone(bone + 1, local - (upper, 0, 0)) * lower[..., None]
    mounted, end = smooth((0.075 - along) / 0.17), wrist * smooth((along - 0.4) / 0.22)
    weights = weighted({bone: 1 - lower - mounted, bone + 1: lower - end, bone + 2: end}, points.shape[:2])
    weights[..., mount] += mounted
    return Loft(points, region.uvs(_SIDES, along), weights)


def _arm(shape: Shape, build: Build, arm: int) -> Loft:
    rings = _ARM.copy()
    rings[:-1, 1] *= build.arms
    if shape.sleeves == "short":
        rings[1:4, 1] += (0.004, 0.005, 0.012)
    elif shape.sleeves == "long":
        rings[1:-1, 1] += _BULK[shape.top] * np.array([0.0, 0.3, 0.6, 0.6, 0.7, 0.7, 0.5, 0.5]) + 0.004
    # The shoulder is a ball that turns with the arm. Eased into the collarbone, it would be wrung thin.
    return _limb(rings, arm, body.UPPER_ARM, atlas.ARM, arm, wrist=0.7)


def _leg(shape: Shape, build: Build, thigh: int) -> Loft:
    rings = _LEG.copy()
    rings[:, 1] *= build.legs
    if shape.flares:
        rings[5:9, 1] += (-0.004, 0.006, 0.01, 0.045)
    elif shape.boots:
        rings[6:9, 1] += (0.006, -0.011, -0.009)
    return _limb(rings, thigh, body.THIGH, atlas.LEG, Bone.HIPS)


def _digits(bone: int, rings: Sequence[tuple[float, ...]], sides: int) -> Array:
    """Rings of centre, half width, half thickness, and degrees of bend toward the palm."""
    table = np.array(rings)[:, None]
    across, ahead = outline(np.linspace(-180, 180, sides + 1), 0.7)
    flat = np.stack(np.broadcast_arrays(0.0, table[..., 3] * across, table[..., 4] * ahead), axis=-1)
    return on_bone(bone, table[..., :3] + body.apply(body.about(1, -table[..., 5]), flat))


def _hand(hand: int, out: float) -> Iterator[Loft]:
    fingers, thumb_side = hand + 1, -0.012 * out
    palm = [(-0.005, 0, 0, 0.03, 0.024, 0), (0.045, 0, 0.008, 0.054, 0.034, 0), (0.098, 0, 0, 0.057, 0.027, 18)]
    curled = [
        (0.048, thumb_side, 0.002, 0.055, 0.021, 30),
        (0.076, thumb_side, 0.04, 0.048, 0.015, 65),
        (0.079, thumb_side, 0.048, 0, 0, 65),
    ]
    points = np.concatenate([_digits(hand, palm, 6), _digits(fingers, curled, 6)])
    bent = np.array([0, 0, 0.4, 1, 1, 1])[:, None]
    uvs = atlas.HAND.uvs(np.linspace(-180, 180, 7), np.array([0, 0.045, 0.098, 0.145, 0.19, 0.2])[:, None])
    yield Loft(points, uvs, weighted({hand: 1 - bent, fingers: bent}, points.shape[:2]))
    thumb = [
        (0.012, -0.022 * out, 0.012, 0.02, 0.02, 0),
        (0.06, -0.052 * out, 0.034, 0.017, 0.017, 25),
        (0.086, -0.036 * out, 0.056, 0.014, 0.014, 35),
        (0.094, -0.024 * out, 0.062, 0, 0, 35),
    ]
    points = _digits(hand, thumb, 4)
    uvs = atlas.HAND.uvs(np.linspace(-180, 180, 5), np.linspace(0.02, 0.07, 4)[:, None])
    yield Loft(points, uvs, weighted({hand: 1}, points.shape[:2]))


def _shoe(shape: Shape, foot: int) -> Loft:
    along, width, top, sole = _SHOE.T[..., None]
    size = 1.1 if shape.boots else 1.0
    across = np.array([0, 1, 1.02, 0.72, 0, -0.72, -1.02, -1, 0]) * size
    up = np.array([0, 0, 0.33, 0.85, 1, 0.85, 0.33, 0, 0]) * size
    local = np.stack(np.broadcast_arrays(body.BALL_TO_ANKLE[2] - sole - (top - sole) * up, width * across, along), -1)
    return Loft(on_bone(foot, local), atlas.SHOE.uvs(_SIDES, along), weighted({foot: 1}, local.shape[:2]))


def make_figure(shape: Shape, texture: str) -> Figure:
    build = BUILDS[shape.build]
    lofts = [_trunk(shape, build), *head_lofts(shape, build.trunk, np.random.default_rng(zlib.crc32(texture.encode())))]
    for arm, leg, out in zip(body.ARMS, body.LEGS, body.OUTWARD, strict=True):
        lofts += [_arm(shape, build, arm), *_hand(arm + 2, out), _leg(shape, build, leg), _shoe(shape, leg + 2)]
    if shape.top != "shirt" or shape.sleeves == "long":
        lofts.append(_collar(shape, build))
    if shape.top == "coat":
        lofts.append(_coat_tails(build))
    figure = join(lofts, texture)
    figure.offsets[body.ARMS, 0] += build.shoulders
    return figure
