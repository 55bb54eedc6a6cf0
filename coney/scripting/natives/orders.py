"""Natives for the war chief's orders to his crew, and for formations."""

from collections import defaultdict
from dataclasses import dataclass, field

import numpy as np

from coney.scripting.director import Director
from coney.scripting.handles import HumanId
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.ai.minds import FORMATION
from coney.sim.ai.state import FOLLOW_SLOTS, Crew, Order
from coney.sim.limits import NOBODY

_SETS = 4
_ALL_ORDERS = 0x3F
_Slots = list[tuple[float, float]]


def _crew(stage: Stage, chief: int) -> Crew:
    return stage.part(Director).minds.crews[stage.world.humans[chief].gang]


@native("WCIssueCommand")
def issue_order(stage: Stage, chief: HumanId, order: int) -> None:
    """Orders a player's crew: 0 follow, 1 attack, 2 defend, 3 hold, 4 scatter, 5 wreck."""
    if Order.FOLLOW <= order <= Order.WRECK:
        stage.part(Director).minds.give_order(chief, Order(order))


@native("IssueWarriorCommand")
def issue_order_to_all(stage: Stage, order: int) -> None:
    """`WCIssueCommand` for every gang that has a player."""
    humans = stage.world.humans
    players = np.flatnonzero((humans["generation"] != 0) & (humans["player"] != NOBODY))
    for chief in {humans[who].gang: who for who in players[::-1].tolist()}.values():
        issue_order(stage, chief, order)


@native("WCEnableAllCommands", "TurnWarriorCommands")
def enable_all_orders(stage: Stage, enabled: bool) -> None:
    """Allows or forbids every order from every player's pad."""
    stage.part(Director).minds.crews["allowed"][:] = _ALL_ORDERS if enabled else 0


@native("WCEnableCommand")
def enable_order(stage: Stage, chief: HumanId, order: int, enabled: bool) -> None:
    """Allows or forbids one order for a player's crew."""
    if Order.FOLLOW <= order <= Order.WRECK:
        crew = _crew(stage, chief)
        crew.allowed = crew.allowed | 1 << order if enabled else crew.allowed & ~(1 << order)


@native("WCLockCommands")
def lock_orders(stage: Stage, chief: HumanId, locked: bool) -> None:
    """Holds a crew to its present order, against the pad and automatic changes. Scripts can still change it."""
    _crew(stage, chief).locked = locked


@native("WCEnableAutomaticSwitching")
def enable_automatic_orders(stage: Stage, enabled: bool) -> None:
    """Whether crews change from follow to attack and back by themselves."""
    stage.part(Director).minds.crews["automatic"][:] = enabled


@native("WCSetCallback")
def set_order_callback(stage: Stage, callback: str | None) -> None:
    """Names the function to call with the chief and the order when an order starts."""
    stage.part(Director).order_callback = callback


@native("HuSetWarChief")
def set_chief(stage: Stage, human: HumanId) -> bool:
    """Makes a player's human the one whom his gang follows. False if he is not a player's."""
    if is_player := stage.world.humans[human].player != NOBODY:
        _crew(stage, human).chief = human
    return is_player


@dataclass
class DefaultFormations:
    sets: list[_Slots] = field(default_factory=lambda: [list(FORMATION) for _ in range(_SETS)])


class Formations:
    """Each leader's sets of slots, by handle. His brain holds the one in use."""

    def __init__(self, stage: Stage) -> None:
        defaults = stage.session.kept(DefaultFormations).sets
        self.sets: dict[int, list[_Slots]] = defaultdict(lambda: [list(slots) for slots in defaults])
        self.chosen: dict[int, int] = defaultdict(int)


@native("CfgSetDefaultFollowSlotSet")
def set_default_slots(stage: Stage, which: int, offsets: list[float]) -> None:
    """Defines one of the four sets of formation slots that leaders start with, as pairs of right and ahead."""
    if 0 <= which < _SETS:
        slots = list(zip(offsets[::2], offsets[1::2], strict=True))[:FOLLOW_SLOTS]
        stage.session.kept(DefaultFormations).sets[which] = slots
        if which == 0:
            stage.part(Director).minds.formation = slots


@native("BrSetFollowSlotSet")
def choose_slots(stage: Stage, leader: HumanId, which: int) -> None:
    """Chooses which of his four sets of slots a leader's followers take."""
    formations, handle = stage.part(Formations), stage.handles.of(leader)
    if 0 <= which < _SETS:
        formations.chosen[handle] = which
        stage.part(Director).minds.set_formation(leader, formations.sets[handle][which])


@native("BrSetFollowSlot")
def set_slot(stage: Stage, leader: HumanId, slot: int, offset: list[float], which: int) -> None:
    """Places one slot of one of a leader's sets, in metres to his right and ahead of him."""
    formations, handle = stage.part(Formations), stage.handles.of(leader)
    if 0 <= which < _SETS and 0 <= slot < FOLLOW_SLOTS:
        formations.sets[handle][which][slot] = offset[0], offset[1]
        choose_slots(stage, leader, formations.chosen[handle])


@native("BrSetNumFollowSlots")
def set_slot_count(stage: Stage, leader: HumanId, slots: int) -> None:
    """How many of a leader's slots are used, up to 9. Other followers queue behind him."""
    stage.part(Director).minds.minds[leader].follow_slots = max(0, min(slots, FOLLOW_SLOTS))
