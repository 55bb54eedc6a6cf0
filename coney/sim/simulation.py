"""One level's simulation: the step, and what a server and its clients must agree on."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from coney.assets.store import LEVEL_DIGESTS, AssetStore
from coney.assets.tables import Tables
from coney.assets.types import SurfaceFlag
from coney.errors import ConeyError
from coney.jit.records import raw_bytes
from coney.sim import calls, movement, publishing
from coney.sim.ai import minds
from coney.sim.combat import actions, endings
from coney.sim.live_mesh import MeshChanges
from coney.sim.population import Population
from coney.sim.referee import judging
from coney.sim.tuning import Tuning

PREDICTION_GROUPS = tuple(group.__name__ for group in (actions, movement, endings))
KERNEL_GROUPS = (judging.__name__, *minds.KERNEL_GROUPS, *PREDICTION_GROUPS, publishing.__name__, calls.__name__)


@dataclass(frozen=True)
class Shared:
    """What a client needs besides the tables and the tuning."""

    anim_sets: tuple[str, ...] = ()
    baked_sets: tuple[int, ...] = ()
    collision: MeshChanges = MeshChanges()  # noqa: RUF009  # it is frozen


@dataclass(frozen=True)
class Saved:
    world: NDArray[np.uint8]
    brains: NDArray[np.uint8]
    links: NDArray[np.void]
    collision: MeshChanges


def _hashed(*arrays: NDArray[np.generic]) -> str:
    return hashlib.sha256(b"".join(array.tobytes() for array in arrays)).hexdigest()[:16]


class Simulation(Population):
    def __init__(
        self, store: AssetStore, level_name: str, tables: Tables, seed: int = 0, tuning: Tuning | None = None
    ) -> None:
        super().__init__(store, level_name, tables, tuning)
        self.world.seed = seed & 0x7FFFFFFF
        self.place_things()

    def step(self) -> None:
        world, rules, mesh = self.world, self.rules, self.mesh
        tick, end = world.tick, world.human_end
        if tick == 0:
            publishing.publish(world, rules, -1)  # so that there is something to have seen
        if self._objects_learnt != len(self.object_names):
            self.ready_shard()
            self._objects_learnt = len(self.object_names)
            self.minds.learn_objects(self.object_names)
        self.minds.think()
        self._step_humans(0, end)
        judging.judge(world, rules, mesh)
        publishing.publish(world, rules, tick)

    def predict(self, human: int) -> None:
        """One human's own part of the step for `world.tick`. It reads the others from the history alone."""
        self.world.event_count = 0
        self._step_humans(human, human + 1)

    def _step_humans(self, first: int, end: int) -> None:
        world, rules, mesh = self.world, self.rules, self.mesh
        endings.begin_humans(world, rules, mesh, first, end)
        movement.move_humans(world, rules, mesh, first, end)
        actions.act_humans(world, rules, mesh, first, end)

    def set_solid(self, triangles: Iterable[int], solid: bool) -> None:
        self.live_mesh.switch(list(triangles), SurfaceFlag.ENABLED, solid)
        self.revision += 1

    @property
    def shared(self) -> Shared:
        return Shared(tuple(self.set_names), tuple(self.baked_sets), self.live_mesh.changes)

    def adopt(self, tables: Tables, tuning: Tuning, shared: Shared) -> None:
        """Take on a server's rules."""
        if not all(0 <= number < len(shared.anim_sets) for number in shared.baked_sets):
            raise ConeyError("the server's rules do not fit this level")
        if [self.set_number(name) for name in shared.anim_sets] != list(range(len(shared.anim_sets))):
            raise ConeyError("the server's animation sets are not the ones here")
        self.tuning = tuning
        self.define_all(tables)
        for number in shared.baked_sets:
            self.ready_set(shared.anim_sets[number])
        self.live_mesh.adopt(shared.collision)

    def digest(self) -> dict[str, str]:
        """By name, a hash of each piece of data that a client needs to have as the server has it."""
        collision = self.level.collision
        vertices = np.round(collision.vertices.astype(np.float64) * 1024).astype("<i8")
        level = _hashed(vertices, collision.triangles.astype("<u4"), collision.flags.astype("<u2"), collision.surfaces)
        others = {**(self._store.find(LEVEL_DIGESTS, self.level_name) or {}), **self._store.replacements()}
        return {"the level's collision": level, "the animation": self.clips_digest[:16], **others}

    def state_hash(self) -> str:
        world = self.world
        parts = (world.humans[: world.human_end], world.things[: world.thing_end], world.gangs)
        return _hashed(np.array([world.tick, world.hits], "<i8"), *(np.asarray(part) for part in parts))

    def save(self) -> Saved:
        """Scripts keep their own state, which is not in it."""
        world, brains = raw_bytes(self.world).copy(), raw_bytes(self.minds.state).copy()
        return Saved(world, brains, np.array(self.minds.paths.links), self.live_mesh.changes)

    def restore(self, saved: Saved) -> None:
        raw_bytes(self.world)[:], raw_bytes(self.minds.state)[:] = saved.world, saved.brains
        self.minds.paths.links[:] = saved.links
        self.live_mesh.adopt(saved.collision)
        self.revision += 1
