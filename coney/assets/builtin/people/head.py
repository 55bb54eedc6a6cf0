"""A person's mesh from the neck up: face, ears, hair and hat."""

from collections.abc import Iterator

import numpy as np

from coney.assets.builtin.people import atlas
from coney.assets.builtin.people.body import JAW, smooth
from coney.assets.builtin.people.lofts import Loft, outline, upright, weighted
from coney.assets.builtin.people.roster import Shape
from coney.assets.skeleton import Array, Bone, normalised

# Height, half width, front, back; then how far the ring dips in front, and how far the nose stands out.
_SKULL = np.array(
    [
        (1.61, 0.072, 0.035, -0.1, 0.01, 0),
        (1.7, 0.056, 0.048, -0.08, 0.015, 0),
        (1.726, 0.066, 0.104, -0.078, 0.03, 0),
        (1.755, 0.075, 0.113, -0.082, 0.008, 0),
        (1.776, 0.079, 0.112, -0.09, 0, 0.003),
        (1.788, 0.082, 0.11, -0.095, 0, 0.028),
        (1.826, 0.084, 0.1, -0.108, 0, 0.014),
        (1.846, 0.085, 0.113, -0.112, 0, 0),
        (1.895, 0.08, 0.102, -0.108, 0, 0),
        (1.93, 0.057, 0.068, -0.083, 0, 0),
        (1.947, 0.0, -0.01, -0.01, 0, 0),
    ]
)
_CROWN = _SKULL[-1, 0]
_MIDDLE = np.array([0, -0.005, 1.85])
_ROUND = np.linspace(-180, 180, 13)
_UP = np.array([0, 0.03, 0.42, 0.75, 0.93, 1])[:, None]  # a shell's rings, from its rim to the crown


def _rigid(points: Array, uvs: Array) -> Loft:
    return Loft(points, uvs, weighted({Bone.HEAD: 1}, points.shape[:2]))


def _face(thickness: float, random: np.random.Generator) -> Loft:
    jowls, chin, nose, brow = random.uniform((0.9, -0.009, 0.75, -0.003), (1.14, 0.012, 1.45, 0.007))
    angles = np.array(atlas.HEAD_ANGLES)
    rings = _SKULL[:, :4].copy()
    rings[:4, 1] *= thickness ** np.array([1, 1.4, 1, 0.6])
    rings[2:4, 1] *= jowls ** np.array([1, 0.6])
    rings[[2, 7], 2] += chin, brow
    points = upright(rings, angles, 0.85)
    points[..., 2] -= _SKULL[:, 4:5] * np.cos(np.radians(angles))
    points[..., 1] += _SKULL[:, 5:] * np.interp(np.abs(angles), (0, 9, 22), (nose, 0.3, 0))
    ring = np.arange(len(rings))[:, None]
    head = np.interp(ring, (0, 1, 2), (0, 0.55, 1))
    jaw = (ring == 2) * smooth((100 - np.abs(angles)) / 60)
    weights = weighted({Bone.CHEST: 1 - head, Bone.HEAD: head - jaw, JAW: jaw}, jaw.shape)
    return Loft(points, atlas.HEAD.uvs(angles, points[..., 2]), weights)


def _ear(out: float) -> Loft:
    angles = np.linspace(-180, 180, 6)
    up, ahead = outline(angles, 1)
    size, stands = np.array([[0.8], [1], [0]]), np.array([[0.076], [0.093], [0.087]])
    points = np.stack(
        [out * (stands - 0.007 * ahead * size), -0.008 + 0.017 * ahead * size, 1.812 + 0.03 * up * size], -1
    )
    return _rigid(points, atlas.HEAD.uvs(np.full(6, 92.0), np.array([[1.775], [1.76], [1.81]])))


def _shell(rim: Array, puff: Array, region: atlas.Region, hangs: bool = False) -> Loft:
    """A skin over the skull from a rim up, standing off it by `puff`."""
    heights = rim + (_CROWN - rim) * _UP
    shaped = np.maximum(heights, 1.84) if hangs else heights
    rings = np.stack([heights, *(np.interp(shaped, _SKULL[:, 0], _SKULL[:, part]) for part in (1, 2, 3))], axis=-1)
    points = upright(rings, _ROUND, 0.85)
    away = points - _MIDDLE
    if hangs:
        away[..., 2] = np.maximum(away[..., 2], 0)
    return _rigid(points + normalised(away) * puff[..., None], region.uvs(_ROUND, _UP))


def _crest() -> Loft:
    sweep = np.radians(np.linspace(-50, 115, 11))[:, None]
    spike = np.array([0, 0.11, 0.06, 0.135, 0.065, 0.135, 0.06, 0.12, 0.05, 0.09, 0])[:, None]
    radius = 0.09 + spike * np.array([0, 1, 0]) + (0, 0.005, 0)
    points = np.stack(np.broadcast_arrays((-0.024, 0, 0.024), -radius * np.sin(sweep), radius * np.cos(sweep)), -1)
    return _rigid(points + _MIDDLE, atlas.HAIR.uvs(np.degrees(sweep), np.array([0.0, 0.9, 0])))


def _hair(shape: Shape) -> Iterator[Loft]:
    round_from_front = np.abs(_ROUND)
    hairline = np.interp(round_from_front, *atlas.HAIRLINE)
    short = np.array([0, 0.01, 0.015, 0.017, 0.017, 0.016])[:, None]
    if shape.hair == "crest":
        yield _crest()
    elif shape.hair == "afro":
        yield _shell(hairline, np.array([0, 0.04, 0.062, 0.066, 0.064, 0.062])[:, None], atlas.HAIR)
    elif shape.hair == "long":
        rim = np.interp(round_from_front, (0, 30, 60, 90, 180), (1.89, 1.88, 1.78, 1.71, 1.68))
        yield _shell(rim, np.array([-0.004, 0.024, 0.016, 0.02, 0.02, 0.02])[:, None], atlas.HAIR, hangs=True)
    elif shape.hair == "quiff":
        wave = np.array([0, 0.02, 0.052, 0.045, 0.018, 0])[:, None] * smooth((75 - round_from_front) / 55)
        yield _shell(hairline, short * 1.25 + wave, atlas.HAIR)
    elif shape.hair == "short" and shape.hat in ("none", "band"):
        yield _shell(hairline, short, atlas.HAIR)


def _brim(height: float, ahead: float, around: float, dip: float) -> Loft:
    forward = np.maximum(np.cos(np.radians(_ROUND)), 0)
    inner = upright(np.array([(height, 0.088, 0.114, -0.116)]), _ROUND, 0.85)[0]
    inner[:, 2] += 0.012 * np.cos(np.radians(_ROUND))
    edge = inner + normalised(inner * (1, 1, 0)) * around + forward[:, None] ** 1.2 * np.array([0, ahead, -dip])
    points = np.stack([inner - (0, 0, 0.004), edge, inner + np.array([0, 0, 0.012])])
    return _rigid(points, atlas.HAT.uvs(_ROUND, np.array([[-0.3], [-0.15], [-0.05]])))


def _hat(shape: Shape) -> Iterator[Loft]:
    ahead = np.cos(np.radians(_ROUND))
    if shape.hat == "band":
        off = {"afro": 0.06, "long": 0.024, "short": 0.024}.get(shape.hair, 0.012)
        points = upright(
            np.array([(z, 0.084 + off, 0.104 + min(off / 2, 0.012), -0.11 - off) for z in (1.85, 1.882)]), _ROUND, 0.85
        )
        points[..., 2] += 0.018 * ahead
        yield _rigid(points, atlas.HAT.uvs(_ROUND, np.array([[0.45], [0.7]])))
    elif shape.hat == "wool":
        puff = np.array([0, 0.018, 0.017, 0.016, 0.024, 0.03])[:, None]
        yield _shell(1.84 + 0.03 * ahead, puff, atlas.HAT)
    elif shape.hat == "cap":
        yield _shell(1.858 + 0.012 * ahead, np.array([0, 0.008, 0.014, 0.02, 0.02, 0.018])[:, None], atlas.HAT)
        yield _brim(1.86, 0.085, 0.002, 0.008)
    elif shape.hat == "flat":
        puff = np.array([0, 0.01, 0.042, 0.028, 0.016, 0.012])[:, None]
        crown = _shell(1.858 + 0.012 * ahead, puff, atlas.HAT)
        crown.points[2:4, :, 1:] += np.maximum(ahead, 0)[:, None] * (0.022, -0.018)
        yield crown
        yield _brim(1.86, 0.05, 0.002, 0.012)
    elif shape.hat == "brim":
        yield _shell(1.865 + 0.012 * ahead, np.array([0, 0.008, 0.014, 0.045, 0.055, 0.03])[:, None], atlas.HAT)
        yield _brim(1.866, 0.008, 0.075, 0.018)


def head_lofts(shape: Shape, thickness: float, random: np.random.Generator) -> list[Loft]:
    ears = [] if shape.hair == "long" else [_ear(-1), _ear(1)]
    return [_face(thickness, random), *ears, *_hair(shape), *_hat(shape)]
