"""Binds a puppet to the game's skeleton. He keeps his own proportions, and only the bones' axes are the game's."""

from dataclasses import replace

import numpy as np

from coney.assets.builtin.people import body
from coney.assets.builtin.people.body import ARMS, LEGS, OUTWARD, REST_TURNS, about, apply, length, undo
from coney.assets.characters.anatomy import Casting, limbs_by_name, limbs_by_shape, nearest_axis, trunk_by_shape
from coney.assets.characters.dressing import garments
from coney.assets.characters.fingers import curl_fingers, find_fingers, palm_axes
from coney.assets.characters.notes import Notes, read_notes
from coney.assets.characters.puppet import Joints, Puppet, read_puppet
from coney.assets.formats.gltf_file import GltfFile
from coney.assets.skeleton import PARENTS, Array, Bone, normalised
from coney.assets.types import BONES, HIPS_HEIGHT, Figure, Texture

_PLAIN_BEND = np.sin(np.radians(35))  # a limb bent more than this shows its own hinge
# A cartoon as tall as a man would be too stout to fight at a man's distance, so he is made shorter.
_USUAL_HEIGHT, _LEAST_HEIGHT, _DEEPEST = 1.88, 1.4, 0.65
_AHEAD, _UP = np.array([0, 1.0, 0]), np.array([0, 0, 1.0])
# The usual height of each bone, from 0 at the hip joints to 1 at the shoulders.
_RISES = {Bone.SPINE: 0.25, Bone.CHEST: 0.63, Bone.NECK: 1.1, Bone.HEAD: 1.25}


def _limbs(file: GltfFile, puppet: Puppet, notes: Notes) -> Casting:
    def whole(casting: Casting) -> int:
        return len(casting) if all(bone in casting for bone in (*ARMS, *LEGS)) else 0

    given = {bone: joint for bone, joint in notes.bones.items() if any(0 <= bone - limb < 3 for limb in (*ARMS, *LEGS))}
    limbs = limbs_by_name(puppet) | given
    if whole(limbs) < 12:
        limbs = max(limbs, limbs_by_shape(puppet) | given, key=whole)
    if not whole(limbs):
        raise file.refusal(
            "Coney finds no rigged arms and legs in it; rig it as a humanoid (Mixamo and Rigify do),\n"
            f"or name its bones in {file.path.stem}.toml, as docs/characters.md shows"
        )
    return limbs


def _upright(file: GltfFile, puppet: Puppet, limbs: Casting, height: float | None) -> Puppet:
    """Standing on the origin and facing +y."""
    arms, legs = (puppet.places[[limbs[bone] for bone in pair]] for pair in (ARMS, LEGS))
    up = nearest_axis((arms - legs).sum(axis=0))
    ahead = np.cross(up, arms[1] - arms[0] + legs[1] - legs[0])
    heights = puppet.points @ up
    sole, hips = float((puppet.points_below(*(limbs[b] for b in limbs if b >= LEGS[0])) @ up).min()), legs.mean(axis=0)
    size = heights.max() - sole
    if min(length(ahead), hips @ up - sole, (arms.mean(axis=0) - hips) @ up) <= 0.02 * size:
        raise file.refusal("it does not stand like a human; export it upright, in a T or an A pose")
    turn = np.array([np.cross(normalised(ahead), up), normalised(ahead), up])
    if height is None:
        core = puppet.points[~np.isin(puppet.owners, puppet.below(*limbs.values()))] @ turn[1]
        depth = np.ptp(np.quantile(core, (0.03, 0.97))) if len(core) else 0.0
        height = max(_DEEPEST * size / max(depth, _DEEPEST * size / _USUAL_HEIGHT), _LEAST_HEIGHT)
    return puppet.moved(turn, height / size, hips + up * (sole - hips @ up))


def cast(file: GltfFile) -> tuple[Puppet, Notes]:
    """The puppet, upright and at his size, and every choice that was made about him."""
    puppet = read_puppet(file)
    notes = read_notes(file.path, puppet)
    limbs = _limbs(file, puppet, notes)
    in_hands = set(puppet.below(*(limbs[arm + 2] for arm in ARMS if arm + 2 in limbs)))
    skinned = not all(surface.rigid for surface in puppet.surfaces)
    # The game puts its own things in his hands.
    props = {s.name: False for s in puppet.surfaces if skinned and s.rigid and s.joints[0, 0] in in_hands}
    shown = props | dict(notes.shown)
    puppet = replace(puppet, surfaces=[surface for surface in puppet.surfaces if shown.get(surface.name, True)])
    if not puppet.surfaces:
        raise file.refusal(f"{file.path.stem}.toml hides all of it")
    puppet = _upright(file, puppet, limbs, notes.height)
    trunk = {bone: joint for bone, joint in trunk_by_shape(puppet, limbs).items() if joint not in notes.bones.values()}
    return puppet, Notes(round(float(puppet.points[:, 2].max()), 2), trunk | limbs | notes.bones, shown)


def _limb_places(puppet: Puppet, casting: Casting, first: int) -> Array:
    """Three joints and the tip. A limb with fewer joints is given them in a line, and stays stiff."""
    top = puppet.places[casting[first]]
    points = puppet.points_below(*(casting[bone] for bone in range(first, first + 3) if bone in casting))
    distances = length(points - top)
    tip = points[distances >= 0.85 * distances.max()].mean(axis=0)
    end = puppet.places[casting[first + 2]] if first + 2 in casting else top + 0.85 * (tip - top)
    middle = puppet.places[casting[first + 1]] if first + 1 in casting else (top + end) / 2
    return np.array([top, middle, end, tip])


def _limb_turns(joints: Array, usual_pole: Array) -> Array:
    """As `rig` hinges two bones: x along each, and z toward the joint's point."""
    ways = normalised(np.diff(joints[:3], axis=0))
    hinge = np.cross(ways[0], ways[1])
    usual = np.cross(usual_pole, ways[0]) + 1e-3 * np.cross(-_UP, ways[0])
    hinges = np.tile(hinge if length(hinge) > _PLAIN_BEND else usual, (2, 1))
    hinges = normalised(hinges - ways * (hinges * ways).sum(axis=1, keepdims=True))
    return np.stack([ways, hinges, np.cross(ways, hinges)], axis=2)


def _skeleton(puppet: Puppet, casting: Casting) -> tuple[Array, Array, float]:
    """Each bone's axes and place as he stands, and his stature."""
    turns, places = REST_TURNS.copy(), np.zeros((BONES, 3))
    for arm, leg, out in zip(ARMS, LEGS, OUTWARD, strict=True):
        for first, pole in ((arm, -_AHEAD), (leg, _AHEAD)):
            joints = _limb_places(puppet, casting, first)
            places[first : first + 3], turns[first : first + 2] = joints[:3], _limb_turns(joints, pole)
        turns[leg + 2] = body.FLAT_FOOT
        turns[arm + 2 : arm + 5], places[arm + 3 : arm + 5] = turns[arm + 1] @ about(0, 90 * out), places[arm + 2]
        places[arm - 1] = puppet.places[casting[arm - 1]] if arm - 1 in casting else places[arm] * (0.3, 1, 1)
    hips, shoulders = places[list(LEGS)].mean(axis=0), places[list(ARMS)].mean(axis=0)
    for bone, rise in _RISES.items():
        places[bone] = puppet.places[casting[bone]] if bone in casting else hips + rise * (shoulders - hips)
    places[Bone.HEAD + 1 : Bone.LEFT_COLLAR] = places[Bone.HEAD]
    left_leg = places[LEGS[0] : LEGS[0] + 3]
    stature = float(length(np.diff(left_leg, axis=0)).sum()) / (body.THIGH + body.SHIN)
    # Clips put the ankle and the hip joint at their own body's heights. Where the root sits makes up the difference.
    hip_drop = HIPS_HEIGHT - body.REST_PLACES[LEGS[0], 2]
    places[[Bone.BODY, Bone.HIPS]] = hips + _UP * (stature * (hip_drop + body.BALL_TO_ANKLE[2]) - left_leg[2, 2])
    return turns, places, stature


def _bones_of_joints(puppet: Puppet, casting: Casting, places: Array) -> Joints:
    """A joint follows the nearest ancestor that plays a bone. With none, it follows the bone that it lies on."""
    playing = {joint: bone for bone, joint in casting.items()}
    bones = [bone for bone in Bone if bone in casting or bone == Bone.HIPS]
    starts = places[bones]
    ends = np.array([places[bone + 1] if bone + 1 in casting else places[bone] for bone in bones])
    found, inherited = np.zeros(len(puppet.names), np.intp), set(puppet.below(*playing))
    for joint, parent in enumerate(puppet.parents):
        if joint in inherited:
            found[joint] = playing.get(joint, found[parent])
        else:
            along, offset = ends - starts, puppet.places[joint] - starts
            share = np.clip((offset * along).sum(axis=1) / ((along * along).sum(axis=1) + 1e-9), 0, 0.95)
            found[joint] = bones[int(length(offset - along * share[:, None]).argmin())]
    return found


def _give_fingers(
    puppet: Puppet, hand: int, joint: int, out: float, turns: Array, places: Array, bones: Joints
) -> Puppet:
    if (fingers := find_fingers(puppet, joint)) is None:
        return puppet
    turns[hand : hand + 3] = palm_axes(puppet, fingers, places[hand], turns[hand], out)
    places[hand + 1] = fingers.knuckles(puppet).mean(axis=0)
    bones[puppet.below(*(finger[0] for finger in fingers.long))] = hand + 1
    return curl_fingers(puppet, fingers, turns[hand])


def make_figure(file: GltfFile, name: str) -> tuple[Figure, dict[str, Texture]]:
    """The figure, and by id those of its textures that are not in the file."""
    with file.checked(), np.errstate(all="raise", under="ignore"):
        puppet, notes = cast(file)
        turns, places, stature = _skeleton(puppet, notes.bones)
        bones = _bones_of_joints(puppet, notes.bones, places)
        for arm, out in zip(ARMS, OUTWARD, strict=True):
            if arm + 2 in notes.bones:
                puppet = _give_fingers(puppet, arm + 2, notes.bones[arm + 2], out, turns, places, bones)
        worn = list(garments(puppet, name))
    inverse_bind = np.tile(np.eye(4, dtype=np.float32), (BONES, 1, 1))
    inverse_bind[:, :3, :3], inverse_bind[:, :3, 3] = undo(turns), -apply(undo(turns), places)
    offsets = apply(undo(turns[PARENTS]), places - places[PARENTS]).astype(np.float32)
    offsets[: Bone.HIPS] = 0
    trunk = puppet.points[np.isin(bones[puppet.owners], (Bone.HIPS, Bone.SPINE, Bone.CHEST)), 1]
    back = places[Bone.BODY, 1] - np.quantile(trunk, 0.1) if len(trunk) else 0.0
    lowest_hips = float(min(back, 0.75 * HIPS_HEIGHT * stature))
    first, *more = (Figure(g.mesh, bones[g.joints].astype(np.uint8), g.weights, inverse_bind, offsets) for g in worn)
    paintings = {str(each.mesh.material.texture): each.painting for each in worn if each.painting}
    return replace(first, more=tuple(more), stature=stature, lowest_hips=lowest_hips), paintings
