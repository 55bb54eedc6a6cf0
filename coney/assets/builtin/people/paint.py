"""A person's texture: face, skin, hair and clothes, and the blood that shows as he is hurt."""

import zlib

import numpy as np

from coney.assets.builtin.people import atlas
from coney.assets.builtin.people.easel import Easel, above, line, spot, tone
from coney.assets.builtin.people.patches import patch_layers
from coney.assets.builtin.people.roster import Paint, Shape
from coney.assets.skeleton import Array
from coney.assets.types import Texture

_INK = np.array([0.06, 0.05, 0.05])
_STEEL = np.array([0.82, 0.82, 0.8])
_CHALK = np.array([0.92, 0.9, 0.84])
_BLOOD = (0.42, 0.03, 0.03)
_PATCH_BOX = (slice(13, 59), slice(120, 168))  # texels of the torso's region


def _round_face(easel: Easel) -> Array:
    return np.asarray(np.interp(easel.angle, atlas.HEAD_ANGLES, atlas.HEAD_ARCS))


def _features(easel: Easel, paint: Paint, random: np.random.Generator) -> None:
    x, z = np.abs(_round_face(easel)), easel.along
    skin, hair = tone(paint.skin), tone(paint.hair_colour)
    apart, scowl, lips, brow = random.uniform((0.033, 0.1, 0.004, 0.0032), (0.037, 0.32, 0.0062, 0.005))
    wide, sneer, lids = random.uniform((0.022, -0.14, 0.004), (0.031, 0.14, 0.0062))
    easel.fill(skin)
    easel.shade(0.025 * easel.noise(2, 2) + 0.03 * easel.noise(12, 12))
    jawline = np.interp(x, (0, 0.05, 0.13, 0.16), (1.694, 1.7, 1.73, 1.78))
    easel.shade(-0.3 * line(z, jawline - 0.012, 0.014) * (1 - above(x, 0.15, 0.04)))
    easel.shade(-0.32 * spot(x, z, apart - 0.003, 1.829, 0.026, 0.015, 1.2))  # sockets
    easel.shade(0.13 * spot(x, z, 0.058, 1.802, 0.022, 0.011, 1.6) - 0.15 * spot(x, z, 0.07, 1.768, 0.022, 0.02, 1.6))
    easel.shade(0.14 * spot(x, z, 0, 1.803, 0.007, 0.026, 1.4) - 0.16 * spot(x, z, 0.016, 1.8, 0.006, 0.02, 1.4))
    easel.shade(-0.3 * spot(x, z, 0, 1.777, 0.021, 0.005, 1) - 0.45 * spot(x, z, 0.01, 1.781, 0.005, 0.003))
    easel.shade(-0.14 * line(x, 0.022 + (1.782 - z) * 0.45, 0.003) * line(z, 1.768, 0.016))
    easel.shade(-0.25 * spot(x, z, 0.137, 1.812, 0.012, 0.014))  # inside the ear

    if paint.beard != "none":
        moustache = spot(x, z + x * x * 11, 0, 1.769, 0.032, 0.0065, 0.4)
        cheeks = (1 - above(z, np.interp(x, (0, 0.035, 0.09, 0.125), (1.742, 1.765, 1.78, 1.84)), 0.01)) * (
            above(z, jawline - 0.016, 0.012) * (1 - above(x, 0.122, 0.01))
        )
        grown = {
            "stubble": 0.33 * np.maximum(cheeks, moustache),
            "moustache": moustache,
            "goatee": np.maximum(moustache, spot(x, z, 0, 1.712, 0.027, 0.027)),
            "full": np.maximum(cheeks, moustache),
        }[paint.beard]
        easel.fill(hair, grown * np.clip(0.92 + 0.15 * easel.noise(1, 2), 0, 1))
    mouth = z + x * x * 4 + sneer * _round_face(easel)
    easel.fill(skin * (0.8, 0.58, 0.6), 0.85 * spot(x, mouth, 0, 1.752, wide, lips * 1.5))
    easel.fill(_INK, 0.8 * spot(x, mouth, 0, 1.753, wide + 0.002, 0.0019, 0.8))
    easel.shade(-0.2 * spot(x, z, 0, 1.736, 0.018, 0.004, 1.4))

    eye = spot(x, z, apart, 1.826, 0.0145, lids)
    easel.fill(_CHALK * 0.88, eye)
    easel.fill(_INK * 1.8, eye * spot(x, z, apart - 0.001, 1.827, 0.0068, 0.008))
    easel.fill(_INK, 0.85 * spot(x, z + (x - apart) ** 2 * 16, apart, 1.826 + lids, 0.018, 0.002, 0.8))
    easel.fill(np.minimum(hair, skin * 0.4), spot(x, z - (x - apart) * scowl, apart + 0.002, 1.843, 0.024, brow))
    if paint.glasses:
        easel.fill(_INK, np.maximum(spot(x, z, 0.036, 1.824, 0.03, 0.018, 0.15), line(z, 1.835, 0.004) * (x < 0.14)))
        easel.fill(np.array([0.45, 0.55, 0.7]), 0.6 * spot(x, z, 0.045, 1.831, 0.01, 0.004, 1))


def _head(easel: Easel, shape: Shape, paint: Paint, random: np.random.Generator) -> None:
    _features(easel, paint, random)
    scalp = above(easel.along, np.interp(easel.round, *atlas.HAIRLINE) - 0.004 + 0.002 * easel.noise(1, 8), 0.008)
    if shape.hair in ("bald", "crest"):
        easel.shade(-0.14 * scalp)
    else:
        sideburns = line(easel.round, 76, 7) * above(easel.along, 1.795, 0.01)
        easel.fill(tone(paint.hair_colour, 0.85), np.maximum(scalp, np.minimum(sideburns * 1.4, 1)))


def _hair(easel: Easel, shape: Shape, paint: Paint) -> None:
    easel.fill(tone(paint.hair_colour) + 0.025)
    if shape.hair == "afro":
        easel.shade(0.35 * easel.noise(1.3, 1.3))
    else:
        easel.shade(0.3 * easel.noise(1.2, 22) + 0.3 * line(easel.along, 0.6, 0.15))
    easel.shade(-0.3 * line(easel.along, 0, 0.15))


def _hat(easel: Easel, shape: Shape, paint: Paint) -> None:
    easel.fill(tone(paint.hat_colour))
    if shape.hat == "wool":
        easel.shade(0.12 * np.cos(np.radians(easel.angle) * 24) - 0.4 * line(easel.along, 0.42, 0.04))
        easel.fill(tone(paint.trim_colour or paint.hat_colour), line(easel.along, 0.22, 0.06))
    elif shape.hat == "brim":
        easel.fill(tone(paint.top_colour), (easel.along > 0) * (easel.along < 0.36) * 1.0)
    elif shape.hat == "cap":
        easel.fill(_CHALK, (easel.round < 45) * (easel.along > 0.03) * (easel.along < 0.72) * 1.0)
    easel.shade(0.09 * easel.noise(1, 1) - 0.4 * line(easel.along, -0.3, 0.1))


def _stripes(easel: Easel, paint: Paint, where: Array | float) -> None:
    if paint.stripes:
        easel.fill(tone(paint.trim_colour), where * above(np.cos(easel.along * 75), 0.35, 0.6))


def _seat(easel: Easel, paint: Paint, x: Array, back: Array) -> None:
    z = easel.along
    easel.fill(tone(paint.trousers_colour))
    easel.weave()
    pocket = np.maximum(np.abs(x - 0.1) / 0.055, np.abs(z - 1.005) / 0.045)
    easel.shade(-0.3 * line(x, 0, 0.006) - 0.25 * back * line(pocket, 1, 0.12))
    easel.shade(-0.3 * (1 - back) * line(np.hypot(x - 0.2, z - 1.08), 0.075, 0.006))
    belt = above(z, atlas.WAIST - 0.042, 0.006)
    easel.fill(np.array([0.16, 0.1, 0.07]), belt)
    easel.fill(_STEEL, belt * (1 - back) * spot(x, z, 0, atlas.WAIST - 0.022, 0.032, 0.02, 0.3))


def _torso(easel: Easel, shape: Shape, paint: Paint) -> None:
    z, back = easel.along, (easel.angle > 90) * 1.0
    x, front = np.abs(easel.angle - 180 * back) * 0.0031, 1 - back
    top, trim = tone(paint.top_colour), tone(paint.trim_colour or paint.top_colour, 1 if paint.trim_colour else 0.7)
    _seat(easel, paint, x, back)

    upper = above(z, atlas.WAIST, 0.004)
    easel.fill(tone(paint.skin), upper)
    muscles = 0.25 * line(z, 1.405 + x * x * 1.5, 0.012) + 0.16 * line(x, 0, 0.008)
    muscles += 0.12 * (z < 1.38) * (x < 0.08) * above(np.cos((z - 1.2) * 85), 0.5, 0.8) + 0.5 * spot(
        x, z, 0, 1.18, 0.008, 0.008
    )
    easel.shade(-muscles, upper * front)
    neckline = 1.575 + np.minimum(x * x * 4, 0.08) + 0.08 * back
    armhole = np.hypot((x - 0.28) / 0.085, (z - 1.53) / 0.125) if shape.sleeves == "none" else np.full_like(z, 9.0)
    clothed = upper * (1 - above(z, neckline, 0.006)) * above(armhole, 1, 0.08)
    if paint.shirt == "tee" and shape.top != "shirt":
        easel.fill(tone(paint.shirt_colour), clothed)
        easel.weave(clothed)

    if shape.top == "shirt":
        gap = (z - 1.42) * 0.5 if shape.sleeves == "long" else np.full_like(z, -1.0)
        worn = upper if shape.sleeves == "long" else clothed
    else:
        gap, worn = np.interp(z, (1.13, 1.4, 1.56, 1.68), (0.07, 0.05, 0.075, 0.17)), upper
    worn = worn * np.maximum(above(x, gap, 0.006), back) * above(armhole, 1, 0.08)
    easel.shade(-0.45 * line(x, gap, 0.018) * front * upper)
    easel.fill(top, worn)
    _stripes(easel, paint, worn)
    easel.weave(worn, 0.25 + 0.7 * line(z, 1.2, 0.1) + 0.4 * line(x, 0.28, 0.07))
    if shape.top != "shirt":
        pocket = np.maximum(np.abs(x - 0.135) / 0.042, np.abs(z - 1.44) / 0.04)
        easel.shade(
            -0.35 * front * line(pocket, 1, 0.15) - 0.3 * line(z, 1.575, 0.005) - 0.25 * line(x, 0.28, 0.006), worn
        )
    else:
        easel.shade(-0.3 * line(x, 0, 0.005) * front * (shape.sleeves == "long"), worn)
    hem = (1 - above(z, atlas.WAIST + 0.032, 0.005)) * (shape.top == "jacket")
    edging = np.maximum(front * line(x, gap + 0.006, 0.007), line(armhole, 1.06, 0.07))
    easel.fill(trim, worn * np.maximum(edging, hem))
    if paint.studs:
        rows = (z > 1.52) * front + (z < 1.17)
        easel.fill(_STEEL, worn * rows * above(np.cos(x * 210) + np.cos(z * 190), 1.3, 0.4))
    if paint.patch != "none":
        patch = easel.pixels[_PATCH_BOX]
        cloth, stitching = patch_layers(paint.patch, paint.rocker, (patch.shape[1], patch.shape[0]))
        patch += (top * 0.16 + 0.03 - patch) * cloth[..., None]
        patch += ((trim if trim.max() > 0.6 else _CHALK) - patch) * stitching[..., None]
    easel.shade(-0.22 * spot(x, z, 0.28, 1.42, 0.07, 0.16, 1.5) - 0.3 * line(z, atlas.WAIST - 0.006, 0.008))


def _arm(easel: Easel, shape: Shape, paint: Paint) -> None:
    along = easel.along
    easel.fill(tone(paint.skin))
    deltoid = 0.085 + 0.05 * np.abs(np.sin(np.radians(easel.angle)))
    easel.shade(0.03 * easel.noise(5, 5) - 0.16 * line(along, deltoid, 0.018) + 0.08 * line(along, 0.02, 0.05))
    easel.shade(-0.14 * line(easel.round, 90, 16) * line(along, 0.21, 0.07) - 0.14 * line(along, 0.305, 0.02))
    if shape.sleeves == "none":
        wristband = above(along, 0.5, 0.008) * (1 - above(along, 0.57, 0.008))
        easel.fill(_INK * 2 if paint.studs else tone(paint.hat_colour), wristband)
        easel.fill(
            _STEEL, paint.studs * line(along, 0.535, 0.01) * above(np.cos(np.radians(easel.angle) * 8), 0.4, 0.5)
        )
        return
    end = atlas.SHORT_SLEEVE if shape.sleeves == "short" else atlas.CUFF
    sleeve = 1 - above(along, end, 0.008)
    easel.shade(-0.35 * line(along, end, 0.02))
    easel.fill(tone(paint.sleeve_colour or paint.top_colour), sleeve)
    _stripes(easel, paint, sleeve)
    if shape.sleeves == "long":
        cuff = paint.top_colour if paint.sleeve_colour else paint.trim_colour or paint.top_colour
        easel.fill(tone(cuff), sleeve * above(along, end - 0.045, 0.008))
    easel.weave(sleeve, 0.3 + 0.8 * line(along, 0.31, 0.09))


def _hand(easel: Easel, paint: Paint) -> None:
    easel.fill(tone(paint.skin))
    between = sum(line(easel.round, angle, 7) for angle in (0, 38, 142, 180))
    easel.shade(-0.38 * between * above(easel.along, 0.105, 0.02) + 0.1 * line(easel.along, 0.098, 0.012))


def _leg(easel: Easel, shape: Shape, paint: Paint) -> None:
    along = easel.along
    easel.fill(tone(paint.trousers_colour))
    easel.weave(
        folds=0.25 + 0.8 * line(along, 0.48, 0.08) + 0.8 * line(along, 0.88, 0.1) + 0.4 * line(along, 0.05, 0.08)
    )
    easel.shade(0.2 * line(easel.round, 0, 50) * line(along, 0.33, 0.2) - 0.25 * line(easel.round, 90, 3.5))
    easel.shade(-0.15 * above(along, 0.85, 0.2))
    if shape.boots:
        boot = above(along, atlas.BOOT_TOP, 0.012)
        easel.fill(tone(paint.shoes_colour) + 0.03, boot)
        easel.fill(_CHALK * 0.6, boot * (easel.round < 22) * above(np.cos(along * 170), 0.4, 0.6))


def _shoe(easel: Easel, paint: Paint) -> None:
    leather = tone(paint.shoes_colour) + 0.03
    sneaker = leather.min() > 0.6
    easel.fill(leather)
    easel.shade(0.05 * easel.noise(4, 4) + 0.25 * spot(easel.round, easel.along, 0, 0.17, 40, 0.03, 1.5))
    laces = (easel.round < 24) * line(easel.along, 0.075, 0.04) * above(np.cos(easel.along * 330), 0, 0.8)
    easel.fill(_CHALK * 0.45, laces)
    if sneaker:
        easel.fill(tone(paint.top_colour), line(easel.round, 72, 10) * (easel.along < 0.12))
    easel.fill(_CHALK * 0.75 if sneaker else _INK, above(easel.round, 108, 6))
    easel.shade(-0.55 * above(easel.round, 140, 6))


def _coat(tails: Easel, collar: Easel, shape: Shape, paint: Paint) -> None:
    tails.fill(tone(paint.top_colour))
    tails.shade(0.16 * tails.noise(3, 40) + 0.035 * tails.noise(1, 1) - 0.25 * line(tails.along, 0.6, 0.08))
    tails.shade(-0.6 * line(tails.angle, 180, 4) * (tails.along < 0.92))
    edging = (np.abs(tails.angle - 180) > 149) | (tails.along > 1.1)
    tails.fill(tone(paint.trim_colour or paint.top_colour), edging * 1.0)
    collar.fill(tone(paint.top_colour if shape.top == "vest" else paint.trim_colour or paint.top_colour))
    collar.shade(0.05 * collar.noise(2, 4) - 0.5 * above(collar.along, 0.85, 0.2) - 0.25 * line(collar.along, 0, 0.15))


def _texture(pixels: Array) -> Texture:
    return Texture(np.rint(np.clip(pixels, 0, 1) * 255).astype(np.uint8), wrap_u=False, wrap_v=False)


def make_texture(name: str, shape: Shape, paint: Paint) -> Texture:
    random = np.random.default_rng(zlib.crc32(name.encode()))
    sheet = np.ones((atlas.SIDE, atlas.SIDE, 4))

    def easel(region: atlas.Region) -> Easel:
        return Easel(sheet[..., :3], region, random)

    _head(easel(atlas.HEAD), shape, paint, random)
    _hair(easel(atlas.HAIR), shape, paint)
    _hat(easel(atlas.HAT), shape, paint)
    _torso(easel(atlas.TORSO), shape, paint)
    _arm(easel(atlas.ARM), shape, paint)
    _hand(easel(atlas.HAND), paint)
    _leg(easel(atlas.LEG), shape, paint)
    _shoe(easel(atlas.SHOE), paint)
    _coat(easel(atlas.COAT), easel(atlas.COLLAR), shape, paint)
    return _texture(sheet)


def make_blood(stage: int) -> Texture:
    """An overlay for any built-in figure. Each of the stages 1 to 3 keeps the marks of the one before."""
    random = np.random.default_rng(0)
    sheet = np.zeros((atlas.SIDE, atlas.SIDE, 4))
    sheet[..., :3] = _BLOOD
    face, torso, hand = (Easel(sheet[..., 3:], region, random) for region in (atlas.HEAD, atlas.TORSO, atlas.HAND))
    x, z, ragged = _round_face(face), face.along, 0.003 * face.noise(3, 5)
    wounds = ((0.008, 1.765, 0.006, 0.016), (-0.052, 1.83, 0.008, 0.034), (0.02, 1.728, 0.014, 0.028))
    for wound in wounds[:stage]:
        face.fill(np.array(0.9), spot(x + ragged, z, *wound))
    face.fill(np.array(0.5), (stage > 1) * spot(x, z, 0.045, 1.812, 0.024, 0.014, 1.2))
    spatter = torso.noise(3, 6) + 1.1 * spot(torso.angle, torso.along, 0, 1.5, 40, 0.2, 1.5)
    torso.fill(np.array(0.8), above(spatter, 2.05 - 0.3 * stage, 0.2))
    hand.fill(np.array(0.25 * stage), line(hand.along, 0.105, 0.015) * above(hand.noise(4, 4), -0.2, 0.5))
    return _texture(sheet)
