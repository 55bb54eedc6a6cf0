"""Kernels that turn a frame's cues into the few that are near enough to hear."""

import math

from coney.client.motion import CueKind, Tracks
from coney.jit.kernels import entry
from coney.jit.records import F32, I32, Record, Rows
from coney.net.picture import Picture
from coney.sim.collision import MISS, ground_below
from coney.sim.maths import length
from coney.sim.mesh import Mesh

_EARSHOT, _FOOTSTEP_EARSHOT = 60.0, 16.0
_DIN_SECONDS = 0.5
_DIN_THAT_HALVES_EARSHOT, _DIN_THAT_HALVES_POWER, _DIN_OF_A_FOOTSTEP = 4.0, 2.5, 0.25


class Ears(Record):
    x: F32
    y: F32
    din: F32  # a fading count of the noises that others have made


class Heard(Record):
    kind: I32  # CueKind
    value: I32  # the cue's, or for a foot the Surface under it
    own: I32  # the player made it or suffered it
    distance: F32
    volume: F32
    x: F32
    y: F32
    z: F32


@entry
def hear(heard: Rows[Heard], tracks: Tracks, picture: Picture, mesh: Mesh, ears: Ears) -> int:
    """Fill `heard`, which is as long as the cues, and give the count.

    The more noise the others make, the fewer and softer they are heard, or a crowd would drown the player's own blows.
    """
    count = 0
    ears.din *= math.exp(-tracks.now.dt / _DIN_SECONDS)
    for number in range(tracks.now.cue_count):
        cue, noise = tracks.cues[number], heard[count]
        drawn, foot = picture.entities[cue.entity], cue.kind <= CueKind.LANDING
        noise.own = picture.own >= 0 and picture.own in (cue.entity, cue.other, drawn.seen.partner)
        noise.distance, din = length(drawn.x - ears.x, drawn.y - ears.y), 0.0 if noise.own else ears.din
        if noise.distance * (1 + din / _DIN_THAT_HALVES_EARSHOT) < (_FOOTSTEP_EARSHOT if foot else _EARSHOT):
            noise.kind, noise.value, noise.volume = cue.kind, cue.value, 1 / math.sqrt(1 + din / _DIN_THAT_HALVES_POWER)
            ears.din += 0.0 if noise.own else _DIN_OF_A_FOOTSTEP if foot else 1.0
            noise.x, noise.y, noise.z = drawn.x, drawn.y, drawn.z + (0.0 if foot else 1.0)
            if foot:
                found = ground_below(mesh, drawn.x, drawn.y, drawn.z + 0.5, 1.5)[1]
                noise.value = 0 if found == MISS else mesh.triangles[found].surface
            count += 1
    return count
