"""Natives that give a whole gang its plan. The callback of each gets the gang and a code."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

from coney.scripting.director import LOOP, TO_AND_FRO, Director, pace_of, stops_of, walk_to
from coney.scripting.handles import GangId, HumanId
from coney.scripting.natives.table import native
from coney.scripting.places import Flag, position_of
from coney.scripting.stage import Stage
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import PEACEFUL, SELF_DEFENCE, UNLEASHED, Aim, Code
from coney.sim.ai.walkers import JOG, RUN, WALK
from coney.sim.limits import NOBODY

_BLOWS = (Code.DAMAGED, Code.ATTACKED)
_ALARMS = (*_BLOWS, Code.SAW_ENEMY, Code.SAW_PLAYER)
_WANDER_RADIUS = 25.0
_CODE_NAMES = (
    *("Running", "Finished", "TimeOut", "SeeEnemy", "SeePlayer", "Damage", "Attacked", "InRange", "Arrived"),
    *("NoEnemies", "Error", "HumanToDefendDead", "BehindLine", "MemberDied", "ObjectsThrown", "AnimDone"),
    *("ObjectDestroyed", "Speed", "AnimStart"),
)


def _begin(
    stage: Stage, gang: int, duty: Errand | None, callback: str | None, codes: Iterable[Code], **ranges: Any
) -> None:
    if duty is not None:
        director = stage.part(Director)
        duty = director.begin_tactic(gang, duty, lambda code: stage.scheduler.call(callback, gang, code))
        director.minds.set_tactic(gang, duty, codes, **ranges)


def _march(stage: Stage, gang: int, lead: Callable[[int], object], callback: str | None, in_range: float = 0.0) -> None:
    """The leader is given a goal by `lead`, and the rest follow him. If he falls the next takes over."""
    director = stage.part(Director)

    def hear(code: Code) -> None:
        if code == Code.WARD_DEAD:
            _march(stage, gang, lead, callback, in_range)
        else:
            stage.scheduler.call(callback, gang, code)

    if crew := director.crew(gang):
        duty = director.begin_tactic(gang, Errand(Aim.FOLLOW, crew[0], radius=0.0, leash=SELF_DEFENCE), hear)
        codes = (*_ALARMS, Code.WARD_DEAD, *([Code.IN_RANGE] if in_range else []))
        director.minds.set_tactic(gang, duty, codes, in_range=in_range)
        director.tactics[gang].leader = crew[0]
        lead(crew[0])


def _rival(stage: Stage, gang: int) -> int:
    return NOBODY if stage.handles.gang(gang) is None else gang


@native("TacticClear")
def clear(stage: Stage, gang: GangId) -> None:
    """Ends a gang's tactic. Its members go back to attacking on sight."""
    stage.part(Director).end_tactic(gang)


@native("TacticAttack")
def attack(stage: Stage, gang: GangId, callback: str | None) -> None:
    """The gang hunts down its enemies. Codes: 9 when none is left, 13 when a member falls."""
    director = stage.part(Director)
    for human in director.crew(gang):
        director.minds.minds[human].fights = 1
    _begin(stage, gang, Errand(Aim.HUNT, leash=UNLEASHED), callback, (Code.NO_ENEMIES, Code.MEMBER_DIED))


@native("TacticConfront")
def confront(
    stage: Stage, gang: GangId, rival: int, near: float, close: float, _a: int, _b: int, callback: str | None
) -> None:
    """The gang closes on another without fighting. Codes: 7 when near, 1 when very near, 5 and 6."""
    duty = Errand(Aim.CONFRONT, radius=max(close - 0.3, 1.0), pace=JOG, leash=SELF_DEFENCE)
    codes = (*_BLOWS, Code.IN_RANGE, Code.CLOSE, Code.NO_ENEMIES)
    _begin(stage, gang, duty, callback, codes, rival=_rival(stage, rival), in_range=near, close=max(close, 1.3))


@native("TacticPursue")
def pursue(
    stage: Stage, gang: GangId, rival: int, near: float, gait: int, _a: float, _b: float, callback: str | None
) -> None:
    """The gang chases another, and fights those that it catches. Codes: 7 when near, 9 when none is left."""
    duty = Errand(Aim.HUNT, pace=pace_of(gait), leash=UNLEASHED)
    _begin(stage, gang, duty, callback, (Code.IN_RANGE, Code.NO_ENEMIES), rival=_rival(stage, rival), in_range=near)


@native("TacticDomination")
def dominate(stage: Stage, gang: GangId, flag: int, radius: float, callback: str | None) -> None:
    """The gang gets onto a spot and throws off whoever comes near it. Codes: 8 when most are there, 5 and 6."""
    duty = stage.part(Director).at(flag, Errand(Aim.STAY, radius=radius / 2, leash=radius + 1, value=1))
    _begin(stage, gang, duty, callback, (*_BLOWS, Code.ARRIVED))


@native("TacticDefend")
def defend(stage: Stage, gang: GangId, ward: HumanId, radius: float, callback: str | None) -> None:
    """The gang guards a human. Codes: 11 when he is out, 9 when there are no enemies."""
    duty = Errand(Aim.STAY, ward, radius=max(radius, 1.5), leash=radius + 3)
    _begin(stage, gang, duty, callback, (Code.WARD_DEAD, Code.NO_ENEMIES))


@native("TacticHoldTheLine", partial=True)
def hold_the_line(stage: Stage, gang: GangId, one: int, other: int, *rest: Any) -> None:
    """The gang spreads along the line between two flags and fights there. Codes: 9 and 13, but not 12 or 14."""
    director, start, end = stage.part(Director), position_of(stage, one), position_of(stage, other)
    if start is None or end is None:
        return
    _begin(stage, gang, Errand(Aim.HOLD, radius=1.5, leash=4.0), rest[-1], (Code.NO_ENEMIES, Code.MEMBER_DIED))
    crew = director.crew(gang)
    for place, human in enumerate(crew):
        x, y, z = (a + (b - a) * (place + 0.5) / len(crew) for a, b in zip(start, end, strict=True))
        director.send(human, Errand(Aim.GO, point=(x, y, z), leash=SELF_DEFENCE))


@native("TacticScout", "TacticManWeaponPile", partial=True)
def scout(stage: Stage, gang: GangId, *rest: Any) -> None:
    """As `TacticStandGround`. They neither run for help nor throw things from a pile."""
    stand_ground(stage, gang, rest[-1])


@native("TacticStandGround")
def stand_ground(stage: Stage, gang: GangId, callback: str | None) -> None:
    """Each member keeps to where he is, and fights whoever comes to him. Codes: 3 to 6."""
    _begin(stage, gang, Errand(Aim.HOLD, radius=1.5, leash=3.0), callback, _ALARMS)


@native("TacticHanginOut")
def hang_out(stage: Stage, gang: GangId, flag: int, callback: str | None, radius: float) -> None:
    """The gang loiters round a flag. Codes: 3 to 6."""
    duty = stage.part(Director).at(flag, Errand(Aim.ROAM, radius=radius, pace=WALK, leash=SELF_DEFENCE))
    _begin(stage, gang, duty, callback, _ALARMS)


@native("TacticUseFlag", partial=True)
def use_flag(stage: Stage, gang: GangId, flag: int, radius: float, _view: float, callback: str | None) -> None:
    """As `TacticHanginOut`. No clips are played."""
    hang_out(stage, gang, flag, callback, radius)


@native("TacticIdle")
def idle(stage: Stage, gang: GangId, _banter: bool, _respond: bool, _clear: bool, callback: str | None) -> None:
    """The gang stands about, and fights only in self-defence. Codes: 3 to 6."""
    _begin(stage, gang, Errand(Aim.IDLE, leash=SELF_DEFENCE), callback, _ALARMS)


@native("TacticCrowd")
def crowd(stage: Stage, gang: GangId, callback: str | None) -> None:
    """The gang watches the nearest fight, and never joins in. Codes: 5 and 6."""
    _begin(stage, gang, Errand(Aim.SPECTATE, leash=PEACEFUL), callback, _BLOWS)


@native("TacticAvoidEnemies", partial=True)
def avoid_enemies(stage: Stage, gang: GangId, callback: str | None, _throws: bool, distance: float) -> None:
    """The gang runs from any enemy who comes within a distance. It throws nothing. Codes: 5 and 6."""
    _begin(stage, gang, Errand(Aim.AVOID, radius=distance, pace=RUN), callback, _BLOWS)


@native("TacticVandalize", partial=True)
def vandalise(stage: Stage, gang: GangId, _zone: int, _delay: int, callback: str | None) -> None:
    """The gang breaks whatever is near it, of any zone, and takes nothing. Codes: 3 to 6."""
    _begin(stage, gang, Errand(Aim.WRECK, radius=20.0, pace=JOG, leash=SELF_DEFENCE), callback, _ALARMS)


@native("TacticSteal", partial=True)
def steal(stage: Stage, gang: GangId, _zone: int, _delay: int, callback: str | None) -> None:
    """The gang pockets the money, flash and paint near it, of any zone, and then breaks things. Codes: 3 to 6."""
    _begin(stage, gang, Errand(Aim.WRECK, radius=20.0, pace=JOG, leash=SELF_DEFENCE, value=1), callback, _ALARMS)


def _march_to(stage: Stage, gang: int, flag: int, gait: int, callback: str | None, in_range: float = 0.0) -> None:
    director = stage.part(Director)
    errand = director.at(flag, replace(walk_to(gait, 1.0), leash=SELF_DEFENCE))

    def lead(leader: int) -> None:
        director.send(leader, errand, lambda achieved: achieved and stage.scheduler.call(callback, gang, Code.ARRIVED))

    if errand:
        _march(stage, gang, lead, callback, in_range)


@native("TacticMoveToFlag")
def move_to_flag(stage: Stage, gang: GangId, flag: int, gait: int, _slots: int, callback: str | None) -> None:
    """The gang follows its leader to a flag. Codes: 8 when he arrives, and 3 to 6."""
    _march_to(stage, gang, flag, gait, callback)


@native("TacticWalkinTall")
def walk_tall(stage: Stage, gang: GangId, flag: int, near: float, callback: str | None) -> None:
    """`TacticMoveToFlag` at a walk, with code 7 when an enemy is near."""
    _march_to(stage, gang, flag, 2, callback, near)


@native("TacticTravelPath")
def travel_path(stage: Stage, gang: GangId, path: Any, reverse: bool, gait: int, *rest: Any) -> None:
    """The gang follows its leader along a path, in a loop or to and fro. Codes: 3 to 6."""
    _, _, start, callback, _, loop = rest
    errand = replace(walk_to(gait, 1.0), leash=SELF_DEFENCE)

    def lead(leader: int) -> None:
        stage.part(Director).tour(leader, stops_of(path, LOOP if loop else TO_AND_FRO, reverse, start), errand)

    if path is None:
        wander(stage, gang, gait, 0, callback)
    else:
        _march(stage, gang, lead, callback)


@native("TacticPathScout", partial=True)
def scout_path(
    stage: Stage, gang: GangId, gait: int, _a: int, _b: float, flags: list[float], loop: bool, callback: str | None
) -> None:
    """`TacticTravelPath` along a table of flags. They do not run for help."""
    path = tuple(int(flag) for flag in flags if stage.handles.find(int(flag), Flag))
    travel_path(stage, gang, path, False, gait, 0, -1, 0, callback, False, loop)


@native("TacticWander")
def wander(stage: Stage, gang: GangId, gait: int, _delay: int, callback: str | None) -> None:
    """The gang follows its leader about the neighbourhood. Codes: 3 to 6."""

    def lead(leader: int) -> None:
        body = stage.world.humans[leader]
        errand = Errand(Aim.ROAM, point=(body.x, body.y, body.z), radius=_WANDER_RADIUS, pace=pace_of(gait))
        stage.part(Director).send(leader, replace(errand, leash=SELF_DEFENCE))

    _march(stage, gang, lead, callback)


@native("TacticGetString")
def name_of_code(stage: Stage, code: int) -> str:
    """The name of a tactic's code, such as `TacArrived`."""
    return f"Tac{_CODE_NAMES[code]}" if 0 <= code < len(_CODE_NAMES) else "unknown"
