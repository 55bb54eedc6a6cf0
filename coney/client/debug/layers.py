"""Debug draw: the simulation's shapes as lines over the picture. Nothing hides them, so only the nearest are drawn."""

import functools
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, product
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coney.assets.types import ANIM_IDS, LinkKind, SurfaceFlag, Vec3
from coney.client.debug.controls import Controls
from coney.client.game import Game
from coney.client.render.canvas import Canvas
from coney.client.ui.theme import BLOOD, GOLD, GREEN, ICE, NEON, PAPER, Rgba, faded
from coney.scripting.places import Box, Place
from coney.scripting.stage import Stage
from coney.sim.ai.footing import NOWHERE
from coney.sim.ai.state import Aim
from coney.sim.limits import MAX_HUMANS, NOBODY

_RANGE = 14.0
_MOST_LINES = 900  # of each colour
_MOST_HUMANS = 24
_NEAR = 0.2
_CORNERS = np.array(list(product((-1, 1), repeat=3)), float)
_BOX_EDGES = [(a, a | bit) for a in range(8) for bit in (1, 2, 4) if not a & bit]


@dataclass
class Sketch:
    lines: list[tuple[ArrayLike, Rgba]] = field(default_factory=list)  # each (n, 2, 3)
    labels: list[tuple[Vec3, str]] = field(default_factory=list)
    balls: list[tuple[Vec3, float, Rgba]] = field(default_factory=list)


def _nearest(points: NDArray[Any], here: Vec3, most: int) -> NDArray[np.intp]:
    distances = np.linalg.norm(points - here, axis=-1)
    order = np.flatnonzero(distances < _RANGE)
    return np.asarray(order[distances[order].argsort()[:most]])


def _places(rows: Any) -> NDArray[Any]:
    return np.stack([rows[axis] for axis in "xyz"], axis=-1)


def _collision(game: Game, here: Vec3) -> Sketch:
    faces = np.asarray(game.session.simulation.mesh.triangles)
    corners = np.stack([np.stack([faces[corner + axis] for axis in "xyz"], axis=1) for corner in "abc"], axis=1)
    # By each triangle's box, so that a large floor counts as near.
    near = _nearest(np.clip(here, corners.min(axis=1), corners.max(axis=1)), here, _MOST_LINES // 3)
    near = near[faces["switches"][near] & SurfaceFlag.ENABLED != 0]
    edges, is_wall = corners[near][:, [(0, 1), (1, 2), (2, 0)]], faces["is_wall"][near] != 0
    climbable = is_wall & (faces["switches"][near] & (SurfaceFlag.CLIMBABLE | SurfaceFlag.PLAYER_CLIMBABLE) != 0)
    return Sketch([(edges[~is_wall], GREEN), (edges[is_wall & ~climbable], BLOOD), (edges[climbable], GOLD)])


def _hit_shapes(game: Game, here: Vec3) -> Sketch:
    rules, sketch, humans = game.session.simulation.rules, Sketch(), game.picture.entities[:MAX_HUMANS]
    humans = humans[humans["seen"]["generation"] != 0]
    for human in humans[_nearest(_places(humans), here, _MOST_HUMANS)]:
        move, tick = rules.moves[human.seen.anim_set * ANIM_IDS + human.seen.anim], max(int(human.anim_ticks), 0)
        pose = rules.poses[move.first_pose + (tick % move.ticks if move.loops else min(tick, move.ticks - 1))]
        strikes = [(shape, BLOOD) for shape in rules.shapes[pose.first_shape :][: pose.shape_count]]
        cos, sin = math.cos(human.heading), math.sin(human.heading)
        for shape, colour in ((pose.spine, GREEN), (pose.head, GREEN), *strikes):
            ends = [
                (human.x + x * cos - y * sin, human.y + x * sin + y * cos, human.z + z)
                for x, y, z in ((shape.ax, shape.ay, shape.az), (shape.bx, shape.by, shape.bz))
            ]
            sketch.lines.append(([ends], colour))
            sketch.balls += [(end, shape.radius, colour) for end in ends]
    return sketch


def _paths(stage: Stage, here: Vec3) -> Sketch:
    paths = stage.simulation.minds.paths
    nodes = paths.places.nodes
    near = _nearest(nodes, here, _MOST_LINES // 2)
    pairs = [(node, link) for node in near for link in range(paths.firsts[node], paths.firsts[node + 1])]
    starts, links = np.array(pairs, int).reshape(-1, 2).T
    ends, kinds = paths.links["end"][links], paths.links["kind"][links]
    lines, walks = np.stack([nodes[starts], nodes[ends]], axis=1), np.isin(kinds, (LinkKind.WALK, LinkKind.DOOR))
    spans = np.abs(lines[:, 1] - lines[:, 0])
    drops, jumps = walks & (lines[:, 1, 2] < lines[:, 0, 2] - 0.8), kinds == LinkKind.JUMP
    square = walks & ~drops & (starts < ends) & (spans[:, :2].min(axis=1) < 0.5 * spans[:, :2].max(axis=1))
    return Sketch([(lines[square], ICE), (lines[drops], PAPER), (lines[jumps], NEON), (lines[~walks & ~jumps], GOLD)])


def _triggers(stage: Stage, here: Vec3) -> Sketch:
    sketch, places = Sketch(), sorted(stage.handles.all(Place).values(), key=lambda p: math.dist(p.position, here))
    for place in places[: _MOST_LINES // 20]:
        sketch.labels.append((place.position, place.name))
        if isinstance(place, Box):
            corners = _CORNERS * place.half_size
            corners[:, :2] = corners[:, :2] @ np.reshape(place.turn, (2, 2)).T
            sketch.lines.append(((corners + place.position)[_BOX_EDGES], NEON if place.enabled else PAPER))
        else:
            x, y, z = place.position
            nose = x - 0.5 * math.sin(place.heading), y + 0.5 * math.cos(place.heading), z
            sketch.lines.append(([((x, y, z), (x, y, z + 1)), ((x, y, z), nose)], ICE))
    return sketch


def _brains(stage: Stage, here: Vec3) -> Sketch:
    sketch, minds, humans = Sketch(), stage.simulation.minds, stage.world.humans
    brains = np.flatnonzero((humans["generation"] != 0) & (humans["player"] == NOBODY))
    places = _places(humans).astype(float)
    for who in brains[_nearest(places[brains], here, _MOST_HUMANS)].tolist():
        mind, walker, (x, y, z) = minds.minds[who], minds.state.traffic.walkers[who], places[who].tolist()
        sketch.labels.append(((x, y, z + 2.3), f"{who} {Aim(mind.aim).name.lower()}"))
        if mind.target != NOBODY:
            sketch.lines.append(([places[[who, mind.target]] + np.array((0, 0, 1))], BLOOD))
        if walker.step != NOWHERE:
            links = np.asarray(walker.route.links[max(walker.step - 1, 0) : walker.route.count])
            sketch.lines.append(
                (list(pairwise([(x, y, z), *minds.paths.places.nodes[minds.paths.links["end"][links]]])), GOLD)
            )
    return sketch


_FROM_CLIENT: dict[str, Callable[[Game, Vec3], Sketch]] = {"collision": _collision, "hit shapes": _hit_shapes}
_FROM_SERVER: dict[str, Callable[[Stage, Vec3], Sketch]] = {"paths": _paths, "triggers": _triggers, "brains": _brains}


def draw_layers(canvas: Canvas, game: Game, controls: Controls) -> None:
    x, y, z = (2.0 * round(each / 2) for each in (controls.free_camera.eye if controls.free_camera else game.place))
    for layer in sorted(controls.layers):
        if layer in _FROM_CLIENT:
            _draw(canvas, _FROM_CLIENT[layer](game, (x, y, z)))
        elif controls.server:
            _draw(canvas, controls.server.read(_FROM_SERVER[layer], (x, y, z)))


def _in_front(lines: NDArray[Any], depths: NDArray[Any]) -> NDArray[Any]:
    """The parts of lines that are ahead of the eye."""
    ahead = depths.max(axis=1) > _NEAR
    lines, depths = lines[ahead], depths[ahead]
    behind = np.maximum(_NEAR - depths, 0) / np.maximum(np.ptp(depths, axis=1, keepdims=True), 1e-9)
    return np.asarray(lines + (lines[:, ::-1] - lines) * behind[..., None])


def _draw(canvas: Canvas, sketch: Sketch) -> None:
    for given, colour in sketch.lines:
        lines = np.asarray(given, float).reshape(-1, 2, 3)[:_MOST_LINES]
        lines = _in_front(lines, canvas.project(lines)[:, 2].reshape(-1, 2))
        line = functools.partial(canvas.line, colour=faded(colour, 0.8), width=1.5)
        for ends in canvas.project(lines)[:, :2].reshape(-1, 4).tolist():
            line(*ends)
    for (x, y, z), radius, colour in sketch.balls:
        (across, down, depth), top = canvas.project([(x, y, z), (x, y, z + radius)]).tolist()
        if min(depth, top[2]) > _NEAR:
            canvas.circle(across, down, math.dist((across, down), top[:2]), colour, border=1.5)
    for point, text in sketch.labels:
        across, down, depth = canvas.project(point)[0].tolist()
        if depth > _NEAR:
            canvas.text(text[:40], across, down, 15, PAPER, 0.5, outline=0.8)
