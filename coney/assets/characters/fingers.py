"""Closes a model's fingers. The game bends a hand at the knuckles only, so their other joints are curled for good."""

from dataclasses import dataclass, replace

import numpy as np

from coney.assets.builtin.people.body import about, apply, length
from coney.assets.characters.puppet import Puppet
from coney.assets.skeleton import Array, normalised

_CURLS = (0.0, 65.0, 35.0)  # degrees at each joint, from the knuckle
_THUMB_CURLS = (0.0, 30.0, 35.0)


@dataclass(frozen=True)
class Fingers:
    long: list[list[int]]  # each one's joints, from the knuckle
    thumb: list[int]

    def knuckles(self, puppet: Puppet) -> Array:
        return puppet.places[[finger[0] for finger in self.long]]


def find_fingers(puppet: Puppet, hand: int) -> Fingers | None:
    skinned = {int(joint) for surface in puppet.surfaces if not surface.rigid for joint in np.unique(surface.joints)}
    joints = [joint for joint in puppet.below(hand)[1:] if joint in skinned and puppet.flesh[joint]]
    tips = [joint for joint in joints if not set(puppet.below(joint)[1:]) & set(joints)]
    chains = [[joint for joint in puppet.above(tip) if joint in joints][2::-1] for tip in tips]
    chains = [chain for chain in chains if len(chain) > 1] or chains  # Rigify's palm bones lie beside the fingers
    if not 2 <= len(chains) <= 6:
        return None
    wrist = puppet.places[hand]
    thumb = min(chains, key=lambda chain: float(length(puppet.places[chain[-1]] - wrist)))
    long = [[joint for joint in chain if joint not in thumb] for chain in chains if chain is not thumb]
    return Fingers(long, thumb)


def palm_axes(puppet: Puppet, fingers: Fingers, wrist: Array, usual: Array, out: float) -> Array:
    """x toward the knuckles, and z out of the palm."""
    knuckles = fingers.knuckles(puppet)
    way = normalised(knuckles.mean(axis=0) - wrist)
    across = usual[:, 1]
    if len(knuckles) > 1:
        from_thumb = np.argsort(length(knuckles - puppet.places[fingers.thumb[-1]]))
        across = (knuckles[from_thumb[-1]] - knuckles[from_thumb[0]]) * out
    palm = normalised(np.cross(way, across))
    return np.stack([way, np.cross(palm, way), palm], axis=1)


def curl_fingers(puppet: Puppet, fingers: Fingers, palm: Array) -> Puppet:
    turns, shifts = np.tile(np.eye(3), (len(puppet.names), 1, 1)), np.zeros((len(puppet.names), 3))
    curled = set()
    for chain, curls in (*((finger, _CURLS) for finger in fingers.long), (fingers.thumb, _THUMB_CURLS)):
        for previous, joint, curl in zip(chain, chain[1:], curls[1:], strict=False):
            if joint not in curled:
                curled.add(joint)
                # One that was modelled already bent needs that much less.
                onward = [
                    each for each in puppet.children[joint] if length(puppet.places[each] - puppet.places[joint]) > 0
                ]
                tip = puppet.places[onward[0]] if onward else puppet.points_below(joint).mean(axis=0)
                before, after = (
                    palm.T @ (end - start)
                    for start, end in ((puppet.places[previous], puppet.places[joint]), (puppet.places[joint], tip))
                )
                bent = np.degrees(np.arctan2(after[2], after[0]) - np.arctan2(before[2], before[0]))
                turn, below = palm @ about(1, -np.clip(curl - bent, 0, curl)) @ palm.T, puppet.below(joint)
                pivot = turns[joint] @ puppet.places[joint] + shifts[joint]
                turns[below], shifts[below] = turn @ turns[below], (shifts[below] - pivot) @ turn.T + pivot
    surfaces = []
    for surface in puppet.surfaces:
        turn = np.einsum("nk,nkij->nij", surface.weights, turns[surface.joints])
        shift = np.einsum("nk,nki->ni", surface.weights, shifts[surface.joints])
        surfaces.append(
            replace(surface, points=apply(turn, surface.points) + shift, normals=apply(turn, surface.normals))
        )
    return replace(puppet, surfaces=surfaces)
