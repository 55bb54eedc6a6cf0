"""Where the follower of a paired move is: it derives from his leader alone."""

from coney.jit.kernels import kernel
from coney.sim.body import move_of, pose_of
from coney.sim.collision import cast_ray
from coney.sim.maths import length, turned, wrap
from coney.sim.mesh import Mesh
from coney.sim.rules import Rules
from coney.sim.state import Human

_WALL_MARGIN = 0.25


@kernel
def place_follower(rules: Rules, mesh: Mesh, leader: Human, tick: int) -> tuple[float, float, float, float, int]:
    """His x, y, z, heading and anim on a tick."""
    move, anim = move_of(rules, leader.clip_set, leader.anim), int(rules.habits[leader.anim].follower)
    x, y, heading = float(move.place_x), float(move.place_y), float(move.place_heading)
    if not move.loops:
        # Both clips' root motion, as seen from where the leader has got to.
        his = pose_of(rules, move_of(rules, leader.clip_set, anim), tick - leader.anim_start)
        mine = pose_of(rules, move, tick - leader.anim_start)
        dx, dy = turned(his.path_x, his.path_y, heading)
        x, y = turned(x + dx - mine.path_x, y + dy - mine.path_y, -mine.path_heading)
        heading += his.path_heading - mine.path_heading
    x, y = turned(x, y, leader.heading)
    apart = length(x, y)
    if apart > _WALL_MARGIN:
        room = cast_ray(mesh, leader.x, leader.y, leader.z + 0.6, x / apart, y / apart, 0.0, apart + _WALL_MARGIN, 0)[0]
        share = max(0.0, room - _WALL_MARGIN) / apart
        x, y = x * share, y * share
    return leader.x + x, leader.y + y, float(leader.z), wrap(leader.heading + heading), anim
