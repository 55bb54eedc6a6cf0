"""Kernels that turn a frame's cues into the few that are near enough to hear."""

from coney.client.motion import CueKind, Tracks
from coney.jit.kernels import entry
from coney.jit.records import F32, I32, Record, Rows
from coney.net.picture import Picture
from coney.sim.collision import MISS, ground_below
from coney.sim.maths import length
from coney.sim.mesh import Mesh

_EARSHOT, _FOOTSTEP_EARSHOT = 60.0, 16.0


class Heard(Record):
    kind: I32  # CueKind
    value: I32  # the cue's, or for a foot the Surface under it
    own: I32  # the player made it or suffered it
    distance: F32
    x: F32
    y: F32
    z: F32


@entry
def hear(heard: Rows[Heard], tracks: Tracks, picture: Picture, mesh: Mesh, x: float, y: float) -> int:
    """Fill `heard`, which is as long as the cues, and give the count."""
    count = 0
    for number in range(tracks.now.cue_count):
        cue, noise = tracks.cues[number], heard[count]
        drawn, foot = picture.entities[cue.entity], cue.kind <= CueKind.LANDING
        noise.distance = length(drawn.x - x, drawn.y - y)
        if noise.distance < (_FOOTSTEP_EARSHOT if foot else _EARSHOT):
            noise.kind, noise.value = cue.kind, cue.value
            noise.own = picture.own >= 0 and (cue.entity == picture.own or cue.other == picture.own)
            noise.x, noise.y, noise.z = drawn.x, drawn.y, drawn.z + (0.0 if foot else 1.0)
            if foot:
                found = ground_below(mesh, drawn.x, drawn.y, drawn.z + 0.5, 1.5)[1]
                noise.value = 0 if found == MISS else mesh.triangles[found].surface
            count += 1
    return count
