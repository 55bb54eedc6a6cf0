"""Kernels that blend clips into a pose, and a pose into bone matrices. A matrix is three rows of a table of fours."""

import math
from typing import TypeAlias

import numpy as np

from coney.assets.skeleton import PARENTS, Bone
from coney.assets.types import BONES, HIPS_HEIGHT
from coney.client.motion import ClipInfo, Clips, Track
from coney.jit.kernels import kernel
from coney.jit.records import Cube, Matrix

Fours: TypeAlias = Matrix[np.float32]
_BODY = Bone.BODY.value
_HEAD, _PAST_THE_FACE = Bone.HEAD.value, Bone.LEFT_COLLAR.value
_SECONDS_A_RADIAN, _LONGEST_FADE = 0.16, 0.25  # a man who is struck as he gets up is not upright at once


@kernel
def _four(table: Fours, row: int) -> tuple[np.float32, np.float32, np.float32, np.float32]:
    return table[row, 0], table[row, 1], table[row, 2], table[row, 3]


@kernel
def _add_pose(pose: Fours, other: Fours, weight: float) -> None:
    for bone in range(BONES):
        old, added = _four(pose, bone), _four(other, bone)
        opposed = bone > 0 and old[0] * added[0] + old[1] * added[1] + old[2] * added[2] + old[3] * added[3] < 0
        signed = np.float32(-weight if opposed else weight)
        for part in range(4):
            pose[bone, part] = old[part] + signed * added[part]


@kernel
def _add_clip(pose: Fours, poses: Cube[np.float32], info: ClipInfo, frame: float, weight: float) -> None:
    if weight > 0:
        whole = min(max(int(frame), 0), info.frames - 1)
        _add_pose(pose, poses[info.first_row + whole], weight * (1 - frame + whole))
        _add_pose(pose, poses[info.first_row + whole + 1], weight * (frame - whole))


@kernel
def turn_pose(pose: Fours, angle: float) -> None:
    """About the vertical through the body's origin."""
    sine, cosine, x, y = math.sin(angle), math.cos(angle), pose[0, 0], pose[0, 1]
    pose[0, 0], pose[0, 1] = x * cosine - y * sine, x * sine + y * cosine
    sine, cosine = math.sin(angle / 2), math.cos(angle / 2)
    x, y, z, w = pose[_BODY, 0], pose[_BODY, 1], pose[_BODY, 2], pose[_BODY, 3]
    pose[_BODY, 0], pose[_BODY, 1] = x * cosine - y * sine, x * sine + y * cosine
    pose[_BODY, 2], pose[_BODY, 3] = z * cosine + w * sine, w * cosine - z * sine


@kernel
def begin_fade(pose: Fours, faded: Fours, track: Track, clips: Clips, poses: Cube[np.float32], dt: float) -> None:
    """Keep the pose last shown in `faded`, and allow the time that the body needs to swing to the new clip's."""
    coming, likeness = poses[clips.infos[track.main_clip].first_row + int(track.frame)], 0.0
    for part in range(4):
        likeness += pose[_BODY, part] * coming[_BODY, part]
        for bone in range(BONES):
            faded[bone, part] = pose[bone, part]
    swing = 2 * math.acos(min(abs(likeness), 1.0))
    track.fade_seconds = max(track.fade_seconds, min(swing * _SECONDS_A_RADIAN, _LONGEST_FADE))
    track.fade_left = max(0.0, track.fade_seconds - dt)


@kernel
def faded_share(track: Track) -> float:
    return (1 - math.cos(math.pi * track.fade_left / track.fade_seconds)) / 2


@kernel
def blend_pose(pose: Fours, faded: Fours, track: Track, clips: Clips, poses: Cube[np.float32]) -> None:
    """Replace `pose` with the track's, cross-faded from `faded`."""
    for bone in range(BONES):
        for part in range(4):
            pose[bone, part] = 0
    old = faded_share(track)
    _add_clip(pose, poses, clips.infos[track.main_clip], track.frame, (1 - old) * (1 - track.next_share))
    _add_clip(pose, poses, clips.infos[track.next_clip], track.next_frame, (1 - old) * track.next_share)
    if old > 0:
        _add_pose(pose, faded, old)
    for bone in range(1, BONES):
        x, y, z, w = _four(pose, bone)
        scale = np.float32(1) / np.sqrt(x * x + y * y + z * z + w * w)
        for part in range(4):
            pose[bone, part] *= scale


@kernel
def set_rotation(out: Fours, row: int, x: float, y: float, z: float, w: float) -> None:
    out[row, 0], out[row, 1], out[row, 2] = 1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)
    row += 1
    out[row, 0], out[row, 1], out[row, 2] = 2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)
    row += 1
    out[row, 0], out[row, 1], out[row, 2] = 2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)


@kernel
def set_angles(out: Fours, row: int, heading: float, pitch: float, roll: float, scale: float) -> None:
    """Roll about +y, then pitch about +x, then turn about +z."""
    sh, ch = math.sin(heading) * scale, math.cos(heading) * scale
    sp, cp, sr, cr = math.sin(pitch), math.cos(pitch), math.sin(roll), math.cos(roll)
    out[row, 0], out[row, 1], out[row, 2] = ch * cr - sh * sp * sr, -sh * cp, ch * sr + sh * sp * cr
    out[row + 1, 0], out[row + 1, 1], out[row + 1, 2] = sh * cr + ch * sp * sr, ch * cp, sh * sr - ch * sp * cr
    out[row + 2, 0], out[row + 2, 1], out[row + 2, 2] = -cp * sr * scale, sp * scale, cp * cr * scale


@kernel
def set_position(out: Fours, row: int, x: float, y: float, z: float) -> None:
    out[row, 3], out[row + 1, 3], out[row + 2, 3] = x, y, z


@kernel
def multiply(out: Fours, row: int, outer: Fours, outer_row: int, inner: Fours, inner_row: int) -> None:
    # Read once into tuples: the three tables may be one, so the compiler would load them again after each store.
    first, second, third = _four(inner, inner_row), _four(inner, inner_row + 1), _four(inner, inner_row + 2)
    for line in range(3):
        x, y, z, offset = _four(outer, outer_row + line)
        result = out[row + line]
        for part in range(4):
            result[part] = x * first[part] + y * second[part] + z * third[part]
        result[3] += offset


@kernel
def compose(joints: Fours, pose: Fours, offsets: Fours, stature: float, lowest_hips: float) -> None:
    """From the body's matrix in bone 0's rows, fill in every bone's in the world. The last three rows are scratch."""
    spare = 3 * BONES
    for bone in range(1, BONES):
        set_rotation(joints, spare, pose[bone, 0], pose[bone, 1], pose[bone, 2], pose[bone, 3])
        if bone == 1:
            # Short legs lower the hips, but not the fence that he is on top of.
            height = max(pose[0, 2] + min(pose[0, 2], HIPS_HEIGHT) * (stature - 1), lowest_hips)
            set_position(joints, spare, pose[0, 0] * stature, pose[0, 1] * stature, height)
        else:
            set_position(joints, spare, offsets[bone, 0], offsets[bone, 1], offsets[bone, 2])
        multiply(joints, 3 * bone, joints, 3 * PARENTS[bone], joints, spare)


@kernel
def turn_head(joints: Fours, angle: float) -> None:
    """Turn the composed bones of the head and the face about the vertical."""
    sine, cosine, pivot_x, pivot_y = math.sin(angle), math.cos(angle), joints[3 * _HEAD, 3], joints[3 * _HEAD + 1, 3]
    for row in range(3 * _HEAD, 3 * _PAST_THE_FACE, 3):
        for part in range(4):
            about_x, about_y = pivot_x * (part == 3), pivot_y * (part == 3)
            x, y = joints[row, part] - about_x, joints[row + 1, part] - about_y
            joints[row, part], joints[row + 1, part] = about_x + x * cosine - y * sine, about_y + x * sine + y * cosine
