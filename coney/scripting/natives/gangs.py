"""Natives that make gangs, fill them and set who fights whom."""

import numpy as np

from coney.scripting.cast import Cast
from coney.scripting.director import Director
from coney.scripting.handles import GangId, HumanId
from coney.scripting.natives.spawners import Sources
from coney.scripting.natives.table import native
from coney.scripting.natives.turf import Turf
from coney.scripting.stage import Stage
from coney.sim.limits import LONE, MAX_GANGS, NOBODY
from coney.sim.seen import State
from coney.sim.state import Gang

FRIEND, NEUTRAL, ENEMY = range(3)


class Gangs:
    def __init__(self, stage: Stage) -> None:
        self._world = stage.world
        self.names: dict[int, str] = {}

    def of_type(self, kind: int) -> list[int]:
        gangs = self._world.gangs
        return np.flatnonzero((gangs["active"] != 0) & (gangs["type"] == kind)).tolist()

    def regard(self, gang: int, other: int, relation: int) -> None:
        """Set what one gang thinks of another."""
        bit = np.int32(1) << other
        for column, holds in (("friends", relation == FRIEND), ("enemies", relation == ENEMY)):
            masks = self._world.gangs[column]
            masks[gang] = masks[gang] | bit if holds else masks[gang] & ~bit
        self.brief(gang)

    def relate(self, gang: int, other: int, relation: int) -> None:
        if gang != other:
            self.regard(gang, other, relation)
            self.regard(other, gang, relation)

    def brief(self, gang: int) -> None:
        """Each member carries his gang's masks, since his player is sent nothing else."""
        humans = self._world.humans
        for column in ("friends", "enemies"):
            humans[column][humans["gang"] == gang] = self._world.gangs[column][gang]


@native("GangCreate")
def create(stage: Stage, kind: int, name: str | None) -> int:
    """Makes a gang, a friend to others of its type. -1 if the name is taken or all 32 are in use."""
    gangs, rows = stage.part(Gangs), stage.world.gangs
    gang = next((gang for gang in range(MAX_GANGS) if not rows[gang].active), None)
    if gang is None or (name and name in gangs.names.values()):
        return -1
    rows[gang] = Gang.new()
    rows[gang].active, rows[gang].type, gangs.names[gang] = 1, kind, name or ""
    gangs.regard(gang, gang, FRIEND)
    for other in gangs.of_type(kind):
        gangs.relate(gang, other, FRIEND)
    stage.simulation.minds.found_gang(gang)
    return gang


@native("GangDelete")
def delete(stage: Stage, gang: GangId) -> None:
    """Ends a gang, and removes those of its members who are not players'."""
    cast, gangs = stage.part(Cast), stage.part(Gangs)
    stage.part(Director).end_tactic(gang)
    stage.part(Sources).forget_gang(gang)
    stage.part(Turf).forget_gang(gang)
    clear_handlers(stage, gang)
    for human in cast.humans(gang):
        if cast.player_of(human) is None:
            cast.remove(human)
        else:
            stage.world.humans[human].gang = LONE
    for other in gangs.names:
        gangs.relate(gang, other, NEUTRAL)
    gangs.names.pop(gang, None)
    stage.world.gangs[gang] = Gang.new()


@native("GangAddMember")
def add_member(stage: Stage, gang: GangId, _index: int, human: HumanId) -> None:
    """Moves a human into a gang."""
    stage.world.humans[human].gang = gang
    stage.part(Gangs).brief(gang)


@native("GangMakeEnemies")
def make_enemies(stage: Stage, gang: GangId, other: GangId) -> None:
    """Makes two gangs each other's enemies."""
    stage.part(Gangs).relate(gang, other, ENEMY)


@native("GangMakeFriends")
def make_friends(stage: Stage, gang: GangId, other: GangId) -> None:
    """Makes two gangs each other's friends."""
    stage.part(Gangs).relate(gang, other, FRIEND)


@native("GangSetNeutral")
def make_neutral(stage: Stage, gang: GangId, other: GangId) -> None:
    """Makes two gangs neither friends nor enemies."""
    stage.part(Gangs).relate(gang, other, NEUTRAL)


@native("GangSetEnemy")
def set_enemy(stage: Stage, gang: GangId, other: GangId) -> None:
    """Makes a gang hostile to another, one way only."""
    stage.part(Gangs).regard(gang, other, ENEMY)


@native("GangSetFriend")
def set_friend(stage: Stage, gang: GangId, other: GangId) -> None:
    """Makes a gang friendly to another, one way only."""
    stage.part(Gangs).regard(gang, other, FRIEND)


@native("GangMakeEnemiesOfType")
def make_enemies_of_type(stage: Stage, gang: GangId, kind: int) -> None:
    """`GangMakeEnemies` with every present gang of a type."""
    for other in stage.part(Gangs).of_type(kind):
        make_enemies(stage, gang, GangId(other))


@native("GangMakeNeutralOfType")
def make_neutral_of_type(stage: Stage, gang: GangId, kind: int) -> None:
    """`GangSetNeutral` with every present gang of a type."""
    for other in stage.part(Gangs).of_type(kind):
        make_neutral(stage, gang, GangId(other))


def _members_before(stage: Stage, gang: int, state: int) -> list[int]:
    states = stage.world.humans["state"]
    return [human for human in stage.part(Cast).humans(gang) if int(states[human]) < state]


@native("GangGetHeadCount")
def head_count(stage: Stage, gang: GangId, living: bool) -> int:
    """How many members a gang has; with true, only those who are still in the fight."""
    return len(_members_before(stage, gang, State.DYING if living else State.OUT + 1))


@native("GangGetStandingCount")
def standing_count(stage: Stage, gang: GangId) -> int:
    """How many of a gang's members are on their feet."""
    return len(_members_before(stage, gang, State.DOWN))


@native("GangSetLeader")
def set_leader(stage: Stage, gang: GangId, human: HumanId) -> None:
    """Chooses whom a gang follows."""
    stage.world.gangs[gang].leader = human


@native("GangGetLeader")
def leader(stage: Stage, gang: GangId) -> int:
    """A gang's leader, or if he is out its first member who is not."""
    members, chosen = _members_before(stage, gang, State.DYING), int(stage.world.gangs[gang].leader)
    return stage.handles.of(chosen if chosen in members else next(iter(members), NOBODY))


@native("GangSetMsgHandler")
def set_handler(stage: Stage, gang: GangId, message: int, callback: str | None) -> None:
    """`SetMsgHandler` for whoever is in a gang. For message 18 the callback also gets how many are left."""
    stage.messages.set(stage.messages.of_gangs, gang, message, callback)


@native("GangClearHandlers")
def clear_handlers(stage: Stage, gang: GangId) -> None:
    """Removes all of a gang's message handlers."""
    stage.messages.forget(stage.messages.of_gangs, gang)
