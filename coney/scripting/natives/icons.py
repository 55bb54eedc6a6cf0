"""Natives for an object that spins over someone's head, such as the crown of the side that leads."""

import math

from coney.assets.timing import TICK_HZ
from coney.scripting.cast import Cast
from coney.scripting.handles import GangId, HumanId
from coney.scripting.natives.table import native
from coney.scripting.natives.things import intangible
from coney.scripting.stage import Phase, Stage
from coney.sim.limits import MAX_HUMANS

_HEIGHT = 2.15
_TURN = math.pi / TICK_HZ


class Icons:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.over: dict[int, int] = {}  # a thing's handle for a human's
        stage.on_forget(self.remove)
        stage.each_tick(Phase.WORLD, self._spin)

    def remove(self, handle: int) -> None:
        if (thing := self._stage.handles.thing(self.over.pop(handle, 0))) is not None:
            self._stage.part(Cast).remove(thing)

    def _spin(self) -> None:
        if self.over:
            stage = self._stage
            pairs = [(stage.handles.human(one), stage.handles.thing(other)) for one, other in self.over.items()]
            humans = [human for human, thing in pairs if human is not None and thing is not None]
            things = [thing - MAX_HUMANS for human, thing in pairs if human is not None and thing is not None]
            for axis, rise in (("x", 0), ("y", 0), ("z", _HEIGHT)):
                stage.world.things[axis][things] = stage.world.humans[axis][humans] + rise
            stage.world.things["heading"][things] = math.remainder(stage.tick * _TURN, math.tau)


@native("HuAttachSpinningIcon")
def attach(stage: Stage, human: HumanId, kind: str | None) -> None:
    """Spins an object of some type over a human's head, in place of any other."""
    simulation, handle, body = stage.simulation, stage.handles.of(human), stage.world.humans[human]
    stage.part(Icons).remove(handle)
    if kind in simulation.tables.objects and not stage.world.things["generation"].all():
        thing = simulation.spawn_thing(intangible(stage, str(kind), seen=True), (body.x, body.y, body.z + _HEIGHT))
        stage.part(Icons).over[handle] = stage.handles.of(thing)


@native("HuRemoveSpinningIcon")
def detach(stage: Stage, human: HumanId) -> None:
    """Takes away a human's spinning object."""
    stage.part(Icons).remove(stage.handles.of(human))


@native("GangAttachSpinningIcon")
def attach_to_gang(stage: Stage, gang: GangId, kind: str | None) -> None:
    """`HuAttachSpinningIcon` for each present member of a gang."""
    for human in stage.part(Cast).humans(gang):
        attach(stage, HumanId(human), kind)


@native("GangRemoveSpinningIcon")
def detach_from_gang(stage: Stage, gang: GangId) -> None:
    """`HuRemoveSpinningIcon` for each member of a gang."""
    attach_to_gang(stage, gang, None)
