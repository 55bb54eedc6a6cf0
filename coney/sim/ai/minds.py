"""The computer's side of a simulation: all the brains, and how scripts direct them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from coney.assets.tables import BrainType, PowerClass, Tables
from coney.assets.types import LinkKind, Vec3
from coney.sim.ai import hiding, orders, paths, routes, thinking, views, walkers
from coney.sim.ai.attacks import ORDINARY_WEIGHTS, POLICE_CUFF_WEIGHT, WARRIOR_WEIGHTS, Attack
from coney.sim.ai.difficulty import Temper
from coney.sim.ai.state import (
    FOLLOW_SLOTS,
    GOAL_DEPTH,
    NO_ATTACK,
    PEACEFUL,
    UNLEASHED,
    Aim,
    Brains,
    Code,
    Crew,
    Goal,
    Mind,
    News,
    Order,
)
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY
from coney.sim.maths import DEGREE
from coney.sim.mesh import Mesh
from coney.sim.state import World

KERNEL_GROUPS = (
    thinking.__name__,
    *paths.KERNEL_GROUPS,
    walkers.__name__,
    orders.__name__,
    views.__name__,
    routes.__name__,
)

# Right and ahead of the leader: a wedge behind him.
FORMATION = (
    (-1.3, -1.2),
    (1.3, -1.2),
    (0, -2.3),
    (-2.4, -2.5),
    (2.4, -2.5),
    (-1.2, -3.6),
    (1.2, -3.6),
    (-3, -4),
    (3, -4),
)
# Sight range in metres, and field of view in degrees.
_SENSES = {BrainType.WARRIOR: (55, 180), BrainType.CIVILIAN: (15, 90)}
_ORDINARY_SENSES = (30, 110)
# By gang type: how many may swing at a standing man and at a floored one.
_PLACES = {1: (3, 3), 3: (1, 4), 7: (4, 4), 21: (4, 4), 8: (2, 1), 13: (1, 1)}
_ORDINARY_PLACES = (2, 2)
_FLEEING_GANG, _FLEEING_CATEGORY = 3, 11
_FLIGHT_RANGE = 30.0
_ARMED_BONUS, _NO_BONUS_CATEGORIES = 100, (9, 10, 13)
_LONGEST_GOAL = 1 << 28  # ticks: over a hundred days


@dataclass(frozen=True)
class Errand:
    """A goal as Python states it. See `Goal` and `Aim` for the fields."""

    aim: Aim
    entity: int = NOBODY
    point: Vec3 = (0.0, 0.0, 0.0)
    radius: float = 0.5
    pace: float = walkers.RUN
    heading: float | None = None
    leash: float = PEACEFUL
    ticks: int | None = None
    value: int = 0
    is_action: bool = False
    token: int = 0


class Report(NamedTuple):
    news: News
    subject: int
    value: int
    token: int


class Minds:
    def __init__(self, world: World, mesh: Mesh, graph: paths.Paths, tables: Tables) -> None:
        self.state = Brains.new()
        self.paths = graph
        self._usual_links: NDArray[np.void] | None = None  # once play has changed any
        self.minds, self.crews = self.state.minds, self.state.crews
        self.formation: Sequence[tuple[float, float]] = FORMATION  # for those who wake from now on
        self._world, self._mesh, self._tables = world, mesh, tables
        self._traffic, self._intents = self.state.traffic, world.intents
        self._visits = routes.Visit.rows(len(self.paths.places.nodes) + 1)
        self._blank_mind, self._blank_walker = Mind.new(), walkers.Walker.new()
        self._write(self.crews[LONE].duty, Errand(Aim.IDLE, leash=UNLEASHED))  # what anyone without a goal does
        self._write(self.state.flight, Errand(Aim.AVOID, radius=_FLIGHT_RANGE))
        self.learn_objects(tables.objects)
        hiding.find_hideouts(self.state, mesh)

    def think(self) -> None:
        """Fill the intents of those whom no pad drives, for the coming step."""
        count, tick = thinking.think(self._world, self.state, self._mesh)
        walkers.steer(self._traffic, self._mesh, self.paths, self._visits, self._intents, count, tick)

    def take_reports(self) -> list[Report]:
        if not (count := self.state.report_count):
            return []
        self.state.report_count = 0
        rows = np.asarray(self.state.reports[:count]).tolist()
        return [Report(News(news), subject, value, token) for news, subject, value, token in rows]

    def learn_objects(self, names: Iterable[str]) -> None:
        """Take note of the object types, in the order in which things number them."""
        for index, name in enumerate(names):
            kind = self._tables.objects[name]
            self.state.grips[index], self.state.items[index] = kind.grip, kind.item

    def set_temper(self, temper: Temper) -> None:
        state = self.state
        state.rest_factor, state.block_factor, state.extra_places, state.all_counter = temper

    def wake(self, human: int) -> None:
        """Give a new human, a player's too, a fresh brain."""
        self.forget(human)
        body, mind = self._world.humans[human], self.minds[human]
        character = self._tables.characters[body.character]
        profile = self._tables.power_classes.get(body.power_class, PowerClass())
        mind.generation, mind.full_power, mind.cooldown_factor = body.generation, profile.power, profile.cooldown_factor
        mind.block_chance, mind.hurt_block_chance = profile.block_chance, profile.hurt_block_chance
        mind.counter_chance, mind.deserts = profile.counter_chance, character.category == _FLEEING_CATEGORY
        mind.armed_bonus = 0 if character.category in _NO_BONUS_CATEGORIES else _ARMED_BONUS
        mind.hit_at = self._world.ledgers[human].last_hit_tick
        mind.weights[:] = WARRIOR_WEIGHTS if character.brain == BrainType.WARRIOR else ORDINARY_WEIGHTS
        self.set_type(human, character.brain)
        mind.weights[: len(character.attack_weights)] = character.attack_weights
        self.set_formation(human, self.formation)

    def forget(self, human: int) -> None:
        self.minds[human], self._traffic.walkers[human] = self._blank_mind, self._blank_walker
        for column in ("target", "nearest", "noticed", "grudge"):
            known = self.minds[column]
            known[known == human] = NOBODY

    def set_type(self, human: int, brain: BrainType) -> None:
        mind, (sight, view) = self.minds[human], _SENSES.get(brain, _ORDINARY_SENSES)
        mind.type, mind.sight, mind.half_view = brain, sight, view / 2 * DEGREE
        mind.fights = brain < BrainType.CIVILIAN
        if brain == BrainType.POLICE:
            mind.weights[Attack.CUFF] = POLICE_CUFF_WEIGHT

    def set_formation(self, leader: int, slots: Sequence[tuple[float, float]]) -> None:
        self.minds[leader].formation[: 2 * min(len(slots), FOLLOW_SLOTS)] = np.ravel(slots[:FOLLOW_SLOTS])

    def found_gang(self, gang: int) -> None:
        """Start afresh for a gang whose type is set."""
        self.crews[gang] = Crew.new()
        crew = self.crews[gang]
        crew.places, crew.places_down = _PLACES.get(self._world.gangs[gang].type, _ORDINARY_PLACES)
        self.allow_flight(gang, True)

    def allow_flight(self, gang: int, allowed: bool) -> None:
        self.crews[gang].may_flee = allowed and self._world.gangs[gang].type == _FLEEING_GANG

    def push(self, human: int, errand: Errand) -> None:
        """Put a goal on top of his others. A full stack loses its oldest."""
        mind = self.minds[human]
        if mind.depth == GOAL_DEPTH:
            mind.goals[:-1] = np.array(mind.goals[1:])
            mind.depth -= 1
        self._write(mind.goals[mind.depth], errand)
        self._change_goal(human, mind.depth + 1)

    def pop(self, human: int) -> None:
        self._change_goal(human, max(0, self.minds[human].depth - 1))

    def flush(self, human: int) -> None:
        self._change_goal(human, 0)

    def _change_goal(self, human: int, depth: int) -> None:
        body, mind = self._world.humans[human], self.minds[human]
        mind.depth, mind.posting, mind.going, mind.arrived, mind.spot_until, mind.scan_at = depth, 0, 0, 0, 0, 0
        mind.target, mind.attack = NOBODY, NO_ATTACK
        mind.spot_x, mind.spot_y, mind.spot_z = body.x, body.y, body.z

    def set_tactic(
        self,
        gang: int,
        duty: Errand,
        codes: Iterable[Code] = (),
        *,
        rival: int = NOBODY,
        in_range: float = 0.0,
        close: float = 0.0,
    ) -> None:
        """Give every member without a goal a duty. `codes` are reported; the ranges are to the nearest rival."""
        self.clear_tactic(gang)
        crew = self.crews[gang]
        self._write(crew.duty, duty)
        crew.has_tactic, crew.since, crew.in_range, crew.close = 1, self._world.tick, in_range, close
        crew.watched, crew.holding, crew.happened = sum(1 << code for code in set(codes)), 0, 0
        crew.rivals = 0 if rival == NOBODY else int(np.int32(1) << rival)

    def clear_tactic(self, gang: int) -> None:
        crew = self.crews[gang]
        crew.has_tactic, crew.overrides, crew.postings = 0, 0, crew.postings + 1
        crew.strength = crew.routed = 0

    def give_order(self, chief: int, order: Order) -> None:
        if (gang := self._world.humans[chief].gang) != LONE:
            orders.give_order(self.state, gang, chief, order.value)

    def route_length(self, start: Vec3, end: Vec3) -> float | None:
        metres = routes.route_length(self._mesh, self.paths, self._visits, routes.Route.new(), *start, *end)
        return None if metres < 0 else metres

    def weigh_links(self, links: NDArray[np.intp], extra: float) -> None:
        """Make routes reckon these links so many metres longer. Until then, a door's link counts as shut."""
        usual = self._keep_usual_links()[links]
        self.paths.links["cost"][links] = usual["cost"] - paths.SHUT_COST * (usual["kind"] == LinkKind.DOOR) + extra

    def rename_links(self, links: NDArray[np.intp], kind: LinkKind) -> None:
        self._keep_usual_links()
        self.paths.links["kind"][links] = kind

    def _keep_usual_links(self) -> NDArray[np.void]:
        if self._usual_links is None:
            self._usual_links = np.array(self.paths.links)
        return self._usual_links

    def clear_obstacles(self) -> None:
        if self._usual_links is not None:
            self.paths.links[:] = self._usual_links

    def room_near(self, human: int, distance: float) -> Vec3:
        """Free ground that he can walk to: that far ahead of him, or else as near to that as there is."""
        return views.room_near(self._world, self._mesh, human, distance)

    @cached_property
    def regions(self) -> paths.Regions:
        return paths.Regions(self.paths, self._mesh)

    def standing_places(self, count: int, near: Vec3 | None = None) -> Sequence[Vec3]:
        return paths.standing_places(self.regions, count, near)

    def _write(self, goal: Goal, errand: Errand) -> None:
        goal.aim, goal.entity, goal.radius, goal.pace = errand.aim, errand.entity, errand.radius, errand.pace
        goal.x, goal.y, goal.z = errand.point
        goal.faces, goal.heading = errand.heading is not None, errand.heading or 0.0
        goal.until = 0 if errand.ticks is None else self._world.tick + max(1, min(errand.ticks, _LONGEST_GOAL))
        goal.leash, goal.value, goal.token = errand.leash, errand.value, errand.token
        goal.is_action = errand.is_action
        if errand.entity >= MAX_HUMANS:
            goal.generation = self._world.things[errand.entity - MAX_HUMANS].generation
        elif errand.entity != NOBODY:
            goal.generation = self._world.humans[errand.entity].generation
