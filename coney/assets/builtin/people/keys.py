"""Key sheets: lines of a time, then pose names and channels with their numbers. docs/people.md lists the channels."""

import re
from collections.abc import Mapping
from typing import NamedTuple, TypeAlias

import numpy as np

from coney.assets.skeleton import Array
from coney.errors import ConeyError

# What a mirror does to each of a channel's numbers.
CHANNELS: dict[str, tuple[int, ...]] = {
    "root": (-1, 1, -1),
    "hips": (-1, 1, 1),
    "pelvis": (-1, 1, -1, -1),
    "chest": (-1, 1, -1),
    "head": (-1, 1, -1),
    "look": (1,),
    "jaw": (1,),
    "turned": (1,),
    "aim": (-1, 1, 1, 1),
    "both": (1,),
    **dict.fromkeys(("lh", "rh"), (-1, 1, 1)),
    **dict.fromkeys(("le", "re"), (1, 1, 1)),
    **dict.fromkeys(("lo", "ro", "lk", "rk"), (1,)),
    **dict.fromkeys(("lf", "rf"), (-1, 1, 1, -1, 1, 1)),
}
_OTHER_SIDE = {side + part: other + part for side, other in ("lr", "rl") for part in "heokf"}
_SPACES = ("", "root", "ground", "foe", "hip", "him", "head", "chest", "hips")
_HIGH_FOOT = 0.25  # above this a foot hangs from the shin, and its place is the ankle's


class Value(NamedTuple):
    numbers: tuple[float, ...]
    space: str = ""


Pose: TypeAlias = dict[str, Value]
Keys: TypeAlias = dict[int, Pose]  # by tick


def mirrored(pose: Pose) -> Pose:
    return {
        _OTHER_SIDE.get(channel, channel): Value(
            tuple(sign * number for sign, number in zip(CHANNELS[channel], numbers, strict=True)), space
        )
        for channel, (numbers, space) in pose.items()
    }


def _value(channel: str, space: str, numbers: list[float]) -> Value:
    width = len(CHANNELS[channel])
    if len(numbers) > width or space not in _SPACES:
        raise ConeyError(f"{channel} takes up to {width} numbers, and after @ one of {', '.join(_SPACES[1:])}")
    full = numbers + [0.0] * (width - len(numbers))
    if channel in ("lf", "rf") and len(numbers) < width:
        full[5] = float(space == "hip" or abs(full[2]) > _HIGH_FOOT)
    return Value(tuple(full), space)


def parse_pose(text: str, poses: Mapping[str, Pose], mirror: bool = False) -> Pose:
    """Later words override earlier ones. `~name` is a pose's mirror image, and `=name` is never mirrored."""
    pose: Pose = {}
    for mark, word, space, numbers in re.findall(r"([~=]?)([^\s@]+)(?:@(\S+))?((?:\s+-?[\d.]+)*)", text):
        if word in CHANNELS and numbers:
            part = {word: _value(word, space, [float(number) for number in numbers.split()])}
        elif word in poses and not numbers:
            part = poses[word]
        else:
            raise ConeyError(f"{word!r} is neither a channel with numbers nor a pose defined above, in {text!r}")
        pose |= mirrored(part) if mark != "=" and mirror != (mark == "~") else part
    return pose


def parse_keys(text: str, poses: Mapping[str, Pose], hit: int, last: int, mirror: bool = False) -> Keys:
    """A time is a tick, or counts from `h`, the hit, or `e`, the last tick. A key drops those that it overtakes."""
    keys: Keys = {}
    for line in filter(str.strip, re.split(r"[\n;]", text)):
        found = re.fullmatch(r"\s*(?:(\d+)|([he])([+-]\d+)?)\s+(.*)", line)
        if not found:
            raise ConeyError(f"a key starts with a time such as 4, h-2 or e: {line.strip()!r}")
        tick = int(found[1] or found[3] or 0) + {"h": hit, "e": last, None: 0}[found[2]]
        if tick > 0 or not keys:
            keys = {earlier: pose for earlier, pose in keys.items() if earlier < tick}
            keys[tick] = parse_pose(found[4], poses, mirror)
    return keys


def curve(ticks: list[int], values: Array, rows: int, eased: bool = True) -> Array:
    """A smooth path through the keys that never overshoots one, sampled on every tick."""
    if len(ticks) == 1:
        return np.repeat(values, rows, axis=0)
    times = np.array(ticks)
    gaps = np.diff(times)[:, None]
    rates = np.diff(values, axis=0) / gaps
    slopes = np.zeros_like(values)
    product = rates[:-1] * rates[1:]
    before, after = gaps[:-1] + 2 * gaps[1:], 2 * gaps[:-1] + gaps[1:]
    np.divide((before + after) * product, before * rates[1:] + after * rates[:-1], slopes[1:-1], where=product > 0)
    if not eased:
        slopes[0], slopes[-1] = rates[0], rates[-1]
    now = np.clip(np.arange(rows), times[0], times[-1])
    span = np.minimum(np.searchsorted(times, now, side="right") - 1, len(gaps) - 1)
    share = (now - times[span])[:, None] / gaps[span]
    bend = (slopes[span] - rates[span]) * (1 - share) - (slopes[span + 1] - rates[span]) * share
    path: Array = values[span] + gaps[span] * share * (rates[span] + (1 - share) * bend)
    return path
