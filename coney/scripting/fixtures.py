"""What doors, panes and cars share. Each is a thing that owns collision triangles and answers what jolts it.

The step only reports a jolt. What follows reaches clients as the thing's type, its triangles and cards.
"""

import math
import zlib
from collections.abc import Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from coney.assets.tables import Fit, ObjectType
from coney.assets.types import SurfaceFlag, Vec3
from coney.scripting.cast import Cast
from coney.scripting.happenings import Heard
from coney.scripting.places import point
from coney.scripting.stage import Stage
from coney.scripting.triggers import Triggers
from coney.sim.ai.paths import links_through
from coney.sim.cards import Burst, Prompt, SoundCue
from coney.sim.combat.actions import ARMS_LENGTH
from coney.sim.limits import MAX_HUMANS, MAX_THINGS, NOBODY
from coney.sim.mesh import axes_of
from coney.sim.seen import HEADING_STEPS, POSITION_STEPS
from coney.sim.state import Happening, Jolt

Points = NDArray[np.float64]

TWIN = " ("  # after a type's own name, this starts what tells a variant of it apart
SHEET = SurfaceFlag.ENABLED | SurfaceFlag.TWO_SIDED
_BURST_SLOTS = 32
_THINNEST = 0.08
_OWN_TRIANGLES_RANGE = 3.0


class Block(NamedTuple):
    """An upright box. `foot` is the middle of its base."""

    foot: Vec3
    heading: float
    size: Vec3

    def inward(self, points: ArrayLike) -> Points:
        """From the level's axes to its own."""
        return np.asarray(np.subtract(points, self.foot) @ axes_of(self.heading).T)

    def outward(self, points: ArrayLike) -> Points:
        return np.asarray(np.asarray(points) @ axes_of(self.heading) + self.foot)


def rounded(values: Any) -> Vec3:
    return point([round(float(value), 3) + 0.0 for value in values])


def fit_of(rows: ArrayLike) -> Fit:
    x, y, z, origin = map(rounded, np.asarray(rows))
    return x, y, z, origin


def block_round(points: Points, heading: float) -> Block:
    """The least box round some points. Its place and heading lose nothing on the wire."""
    heading = round(heading / math.tau * HEADING_STEPS) * math.tau / HEADING_STEPS
    plan = points @ axes_of(heading).T
    middle = (plan.min(axis=0) + plan.max(axis=0)) / 2 @ axes_of(heading)
    foot = point(np.round(np.array([*middle[:2], points[:, 2].min()]) * POSITION_STEPS) / POSITION_STEPS)
    return Block(foot, heading, rounded(np.ptp(plan, axis=0).clip(min=_THINNEST)))


def halves(quads: ArrayLike) -> Points:
    """Two triangles for each four corners."""
    return np.reshape(quads, (-1, 4, 3))[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3, 3)


def level_corners(stage: Stage, triangles: Sequence[int], near: Vec3) -> Points | None:
    """The corners of two of the level's own triangles, if that is what the numbers are and they are at that place."""
    faces = np.asarray(stage.simulation.live_mesh.bare.triangles)
    if len(set(triangles)) != 2 or not all(0 <= number < len(faces) for number in triangles):
        return None
    corners = np.array([[faces[n][corner + axis] for axis in "xyz"] for n in triangles for corner in "abc"], float)
    nearest = np.clip(near, corners.min(axis=0), corners.max(axis=0))
    return corners if math.dist(nearest, near) < _OWN_TRIANGLES_RANGE else None


def twin(stage: Stage, name: str, kind: ObjectType) -> str:
    """The name of a variant of a type. Variants that are alike share one."""
    name = f"{name}{TWIN}{zlib.crc32(repr(kind).encode()):08x})"
    if name not in stage.simulation.tables.objects:
        stage.simulation.define_object(name, kind)
    stage.simulation.object_number(name)
    return name


def has_room(stage: Stage, things: int) -> bool:
    return bool(np.count_nonzero(stage.world.things["generation"]) + things <= MAX_THINGS)


class Fixture:
    RTTI = 0x08  # what `GetRTTI` says of it

    def __init__(self, stage: Stage, block: Block, type_name: str, triangles: Sequence[int] = ()) -> None:
        self.stage, self.block, self.triangles = stage, block, triangles
        self.entity: int = stage.simulation.spawn_thing(type_name, block.foot, block.heading)
        self.thing, self.handle = stage.world.things[self.entity - MAX_HUMANS], stage.handles.of(self.entity)
        self.pieces: list[int] = []  # the handles of things that go with it
        self._links: NDArray[np.intp] | None = None
        stage.part(Fixtures).by_handle[self.handle] = self

    @property
    def is_there(self) -> bool:
        return self.handle in self.stage.part(Fixtures).by_handle

    def jolted(self, by: int, jolt: Jolt, means: int) -> None:
        """`by` is a handle, and `means` an entity."""

    def wreck(self) -> None:
        """A script has broken everything round a point."""

    def break_glass(self, centre: Vec3, radius: float) -> None:
        """A blast or a script has broken the glass round a point."""

    def copy_to(self, stage: Stage) -> None:
        """Make its like in another run of the level."""

    def become(self, type_name: str) -> None:
        self.thing.type = self.stage.simulation.object_number(type_name)

    def add_piece(self, type_name: str, position: Vec3, heading: float) -> int:
        self.pieces.append(self.stage.handles.of(self.stage.simulation.spawn_thing(type_name, position, heading)))
        return self.pieces[-1]

    def mark(self, flags: int, on: bool = True) -> None:
        self.stage.simulation.live_mesh.switch(self.triangles, flags, on)
        self.stage.simulation.revision += 1

    def obstruct(self, metres: float, margin: float = 0.0) -> None:
        """How far out of their way brains go rather than through it."""
        minds, (foot, heading, (x, y, z)) = self.stage.simulation.minds, self.block
        if self._links is None:
            self._links = links_through(minds.paths, foot, heading, (x + 2 * margin, y + 2 * margin, z))
        minds.weigh_links(self._links, metres)

    def offer(self, use: str | None, place: Vec3) -> None:
        """Tell those who stand near what the action button would do."""
        if use:
            self.stage.board.post(Prompt(f"{{triangle}} {use}", place, ARMS_LENGTH), self.entity)
        else:
            self.stage.board.remove(Prompt, self.entity)

    def sound(self, name: str) -> None:
        if name:
            self.stage.board.cue(SoundCue(name, True, rounded(self.block.outward((0, 0, self.block.size[2] / 2)))))

    def burst(self, effect: str, middle: ArrayLike, across: ArrayLike = (0, 0, 0), up: ArrayLike = (0, 0, 0)) -> None:
        fixtures = self.stage.part(Fixtures)
        fixtures.bursts += 1
        card = Burst(effect, rounded(middle), int(self.stage.world.tick), rounded(across), rounded(up))
        self.stage.board.post(card, fixtures.bursts % _BURST_SLOTS)

    def hurt_body(self, by: int, jolt: Jolt, means: int, damage: int) -> None:
        if jolt == Jolt.BODY and self.stage.world.humans[means].generation:
            sender = self.stage.handles.human(by)
            self.stage.simulation.hurt(means, damage, NOBODY if sender is None else sender)

    def vandalised(self, by: int) -> None:
        self.stage.part(Triggers).vandalised(Heard(self.handle, by, 0, 0))

    def clear_away(self) -> None:
        """Its thing is going, so all else of it goes too."""
        stage = self.stage
        stage.part(Fixtures).by_handle.pop(self.handle, None)
        for piece in self.pieces:
            if (thing := stage.handles.thing(piece)) is not None:
                stage.part(Cast).remove(thing)
        stage.simulation.live_mesh.drop(self.triangles)
        self.triangles = ()
        self.offer(None, self.block.foot)
        stage.simulation.revision += 1
        if self._links is not None:
            self.obstruct(0)


F = TypeVar("F", bound=Fixture)


class Fixtures:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.by_handle: dict[int, Fixture] = {}
        self.bursts = 0
        stage.happenings.listen(Happening.JOLTED, self._jolted)
        stage.on_forget(self._forget)

    @property
    def things_used(self) -> int:
        return sum(1 + len(fixture.pieces) for fixture in self.by_handle.values())

    def find(self, handle: int, kind: type[F]) -> F | None:
        found = self.by_handle.get(handle)
        return found if isinstance(found, kind) else None

    def holds_fast(self, entity: int) -> bool:
        """Whether a script must leave a thing as it is, since its triangles would stay behind. It is told so once."""
        fixture = self.by_handle.get(self._stage.handles.of(entity))
        if fast := bool(fixture and fixture.triangles):
            advice = "a door, a pane or a car stays where it was made, and in sight; destroy it and make another"
            self._stage.session.warn(advice, key=advice)
        return fast

    def _jolted(self, heard: Heard) -> None:
        if fixture := self.by_handle.get(heard.subject):
            fixture.jolted(heard.other, Jolt(heard.value), heard.amount)

    def _forget(self, handle: int) -> None:
        if fixture := self.by_handle.get(handle):
            fixture.clear_away()
