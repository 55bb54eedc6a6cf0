"""A bot that knows the level: it finds its way to enemies and to whatever the radar marks."""

import copy
import math

import numpy as np

from coney.assets.types import Level, Vec3
from coney.sim.ai import bot, paths, walkers
from coney.sim.ai.routes import Visit
from coney.sim.ai.walkers import Wish
from coney.sim.board import Board
from coney.sim.cards import Prompt, RadarMark
from coney.sim.inputs import Button, Command, Input, Intent
from coney.sim.limits import MAX_HUMANS, NOBODY
from coney.sim.mesh import Mesh
from coney.sim.seen import POSITION_STEPS, Frame, State, ThingState
from coney.sim.state import Human

KERNEL_GROUPS = (*paths.KERNEL_GROUPS, walkers.__name__, *bot.KERNEL_GROUPS)

_AT_MARK = 0.6
_NEAR_MARK = 4.0  # an enemy this close to the mark is in the way
_PROMPT_TICKS = 20
_SQUEEZE_COST = 15.0


def _place_of(frame: Frame, entity: int) -> Vec3:
    seen = frame.entities[entity]
    return seen.x / POSITION_STEPS, seen.y / POSITION_STEPS, seen.z / POSITION_STEPS


def _for_a_player(graph: paths.Paths) -> paths.Paths:
    """A player's body is wider than a brain's, so he goes a long way round a passage that only just takes one."""
    links = copy.copy(graph.links)
    links["cost"][:] += _SQUEEZE_COST * (np.diff(graph.firsts) <= 3)[links["end"]]
    return graph._replace(links=links)


def _is_beside_a_thing(frame: Frame, me: Human) -> bool:
    things = frame.entities[MAX_HUMANS : frame.thing_end]
    near = np.hypot(things["x"] / POSITION_STEPS - me.x, things["y"] / POSITION_STEPS - me.y) < walkers.OBSTACLE_RANGE
    return bool((near & (things["generation"] != 0) & (things["state"] == ThingState.RESTING)).any())


class Pilot:
    def __init__(self, level: Level, mesh: Mesh, seed: int = 0) -> None:
        self._bot, self._mesh, self._paths = bot.Bot(seed), mesh, _for_a_player(paths.level_paths(level, mesh))
        self._traffic, self._intents = walkers.Traffic.new(), Intent.rows(1)
        self._visits = Visit.rows(len(self._paths.places.nodes) + 1)

    def play(self, frame: Frame, own: int, me: Human, pad: Input, board: Board) -> None:
        """Fill the buttons and sticks of `pad`, whose yaw and pitch are already set. `own` may be NOBODY."""
        thumbs, here = self._bot.thumbs, (me.x, me.y, me.z)
        goal = self._goal(frame, own, me, board) if own != NOBODY else None
        thumbs.guided = goal is not None and self._steer(frame, me, *goal)
        prompts = board.slots(Prompt, me.player).values()
        if thumbs.clock % _PROMPT_TICKS == 0 and any(math.dist(here, card.position) < card.radius for card in prompts):
            thumbs.guided, thumbs.stick, thumbs.buttons = 1, 0.0, Button.TRIANGLE
        self._bot.play(frame, own, me, pad)

    def _goal(self, frame: Frame, own: int, me: Human, board: Board) -> tuple[Vec3, bool] | None:
        """Where to go, and whether it is to fight there."""
        thumbs, here = self._bot.thumbs, (me.x, me.y, me.z)
        enemy = _place_of(frame, thumbs.target) if thumbs.target != NOBODY else None
        marks = [
            card.position if card.entity == NOBODY else _place_of(frame, card.entity)
            for card in board.slots(RadarMark, me.player).values()
            if card.entity != own
        ]
        mark = min(marks, key=lambda place: math.dist(place, here), default=None)
        if enemy is None or mark is None:
            return (enemy, True) if enemy else (mark, False) if mark else None
        standing = frame.entities[thumbs.target].state < State.DOWN
        in_the_way = standing and thumbs.distance < bot.STRIKING_RANGE + 0.5
        guarded = math.dist(enemy, mark) < _NEAR_MARK and math.dist(here, mark) < _NEAR_MARK
        return (enemy, True) if in_the_way or (guarded and standing) or enemy == mark else (mark, False)

    def _steer(self, frame: Frame, me: Human, goal: Vec3, fighting: bool) -> bool:
        """False when the bot can manage alone."""
        thumbs, walker = self._bot.thumbs, self._traffic.walkers[0]
        if math.dist(goal, (walker.goal_x, walker.goal_y, walker.goal_z)) > 2:
            walker.look_at = walker.lost = 0
        walker.x, walker.y, walker.z, walker.heading = me.x, me.y, me.z, me.heading
        walker.goal_x, walker.goal_y, walker.goal_z = goal
        walker.speed, walker.pace = math.hypot(me.vx, me.vy), walkers.RUN
        distance = math.hypot(goal[0] - me.x, goal[1] - me.y)
        there = walker.straight and distance < (bot.STRIKING_RANGE if fighting else _AT_MARK)
        crossing = me.state in (State.AIRBORNE, State.CLIMBING)
        walker.wish = Wish.CROSSING if crossing else Wish.SPAR if there or me.state != State.FREE else Wish.TRAVEL
        intent = self._intents[0]
        intent.command, intent.speed, intent.drop, intent.face, intent.heading = Command.NONE, 0.0, 0.0, 0, me.heading
        walkers.steer(self._traffic, self._mesh, self._paths, self._visits, self._intents, 1, thumbs.clock)
        turning = intent.face and abs(math.remainder(intent.heading - me.heading, math.tau)) > 0.2
        thumbs.heading, thumbs.buttons = intent.heading, 0
        if intent.command == Command.ACTION:
            thumbs.buttons = Button.TRIANGLE * (not me.buttons & Button.TRIANGLE)
        elif walker.wish == Wish.TRAVEL and walker.effort >= walkers.STALLED_TICKS and _is_beside_a_thing(frame, me):
            thumbs.buttons = Button.SQUARE * (walker.effort % 4 == 0)
        thumbs.stick = 1.0 if intent.speed > 3 else 0.6 if intent.speed > 0 or turning else 0.0
        return not (there and fighting)
