"""Natives that give one human a goal or an action."""

import math
from dataclasses import replace
from typing import Any

from coney.assets.timing import TICK_HZ, move_ticks
from coney.scripting.cast import Cast
from coney.scripting.director import ONCE, Director, limit_of, pace_of, stops_of, walk_to
from coney.scripting.handles import GangId, HumanId, ThingId
from coney.scripting.natives.brains import flush, switch_off
from coney.scripting.natives.poses import GESTURE, use_clip
from coney.scripting.natives.table import native
from coney.scripting.places import from_clockwise
from coney.scripting.stage import Stage
from coney.sim.ai.attacks import Attack
from coney.sim.ai.minds import Errand
from coney.sim.ai.state import PEACEFUL, SELF_DEFENCE, UNLEASHED, Aim
from coney.sim.ai.walkers import JOG, RUN, WALK

_GUARD_LEASH = 5.0
_LONGEST_ACTION = 3 * TICK_HZ
_CLIP_TICKS = 2 * TICK_HZ


def _place_of(stage: Stage, human: int) -> tuple[float, float, float]:
    body = stage.world.humans[human]
    return float(body.x), float(body.y), float(body.z)


@native("GoalMoveToFlag")
def move_to_flag(
    stage: Stage,
    human: HumanId,
    flag: int,
    gait: int,
    angle: float,
    distance: float,
    radius: float,
    _ms: int,
    face: bool,
) -> None:
    """Goes to a flag, or to a point at an angle and distance from it, climbing and jumping. The flag gets message 8."""
    director = stage.part(Director)
    if errand := director.at(flag, walk_to(gait, radius), facing=face):
        x, y, z = errand.point
        point = x + math.sin(math.radians(angle)) * distance, y + math.cos(math.radians(angle)) * distance, z
        director.send(human, replace(errand, point=point), lambda done: director.arrive(human, flag) if done else None)


@native("GoalMoveToUseFlag", partial=True)
def move_to_use_flag(stage: Stage, human: HumanId, flag: int, gait: int, _a: float, _b: float, radius: float) -> None:
    """Goes to a flag and faces its way. No clip is played there."""
    move_to_flag(stage, human, flag, gait, 0.0, 0.0, radius, 0, True)


@native("GoalMoveToExitFlag", partial=True)
def move_to_exit(stage: Stage, human: HumanId, flag: int, gait: int, _a: float, _b: float, radius: float) -> None:
    """Goes to a flag and leaves the level there, seen or not."""
    director = stage.part(Director)
    director.send(human, director.at(flag, walk_to(gait, radius)), lambda _: stage.part(Cast).remove(human))


@native("GangExitWorld", partial=True)
def exit_as_gang(stage: Stage, gang: GangId, flag: int, callback: str | None) -> None:
    """Each member goes to a flag and leaves the level, or with no flag leaves at once. Then it calls back.

    The empty gang is kept.
    """
    director = stage.part(Director)
    director.end_tactic(gang)
    errand, leaving = director.at(flag, walk_to(3, 1.0)), director.crew(gang)

    def leave(human: int) -> None:
        stage.part(Cast).remove(human)
        if not director.crew(gang):
            stage.scheduler.call(callback, gang)

    for human in leaving:
        if errand:
            director.send(human, errand, lambda _achieved, human=human: leave(human))  # type: ignore[misc]
        else:
            leave(human)
    if not leaving:
        stage.scheduler.call(callback, gang)


@native("GoalMoveToHuman")
def move_to_human(stage: Stage, human: HumanId, target: HumanId, gait: int, radius: float) -> None:
    """Goes to within a distance of another human."""
    stage.part(Director).send(human, replace(walk_to(gait, max(radius, 1.0)), entity=target))


@native("GoalTravelPath")
def travel_path(stage: Stage, human: HumanId, path: Any, ending: int, reverse: bool, gait: int, radius: float) -> None:
    """Goes to each flag of a path: with mode 0 once, 1 in a loop, 2 to and fro."""
    stage.part(Director).tour(human, stops_of(path, ending, reverse), walk_to(gait, radius))


@native("GoalTravelPath2", "GoalRunCarrotRun", partial=True)
def travel_path_from(
    stage: Stage, human: HumanId, path: Any, start: int, reverse: bool, gait: int, radius: float
) -> None:
    """Goes along a path from one of its points to its end, at a steady gait."""
    stage.part(Director).tour(human, stops_of(path, ONCE, reverse, start), walk_to(gait, radius))


@native("GoalCopperPatrol")
def patrol(stage: Stage, human: HumanId, path: Any, ending: int) -> None:
    """Walks a path as `GoalTravelPath` does, and breaks off to fight any enemy that he notices."""
    stage.part(Director).tour(human, stops_of(path, ending, False), replace(walk_to(2, 1.0), leash=UNLEASHED))


@native("GoalDevilRun", partial=True)
def run_chase(stage: Stage, human: HumanId, path: Any, _gang: int, gait: int, *rest: Any) -> None:
    """Runs along a path at a steady gait, whatever the chasers' pace. A hostile runner fights those on his way."""
    errand = replace(walk_to(gait, 1.0), leash=UNLEASHED if rest[-1] else PEACEFUL)
    stage.part(Director).tour(human, stops_of(path, ONCE, False), errand)


@native("GoalRiot", partial=True)
def riot(stage: Stage, human: HumanId, radius: float) -> None:
    """Breaks whatever is within a distance of him, and fights only in self-defence. He loots nothing."""
    stage.part(Director).send(human, Errand(Aim.WRECK, radius=radius, pace=JOG, leash=SELF_DEFENCE))


@native("GoalFight", "GoalEngageEnemy", "GoalBoxer")
def fight(stage: Stage, human: HumanId, target: HumanId) -> None:
    """Fights a human until he is out, unless the threat response is 0."""
    director = stage.part(Director)
    mind = director.minds.minds[human]
    if mind.fights and target != human:
        if mind.depth and mind.goals[mind.depth - 1].aim == Aim.FIGHT:
            director.minds.pop(human)
        director.send(human, Errand(Aim.FIGHT, target))


@native("GangEngageEnemy")
def engage_as_gang(stage: Stage, gang: GangId, target: HumanId) -> None:
    """`GoalFight` for each member."""
    for human in stage.part(Director).crew(gang):
        fight(stage, HumanId(human), target)


@native("GoalMelee")
def melee(stage: Stage, human: HumanId, target: HumanId | None) -> None:
    """Fights the target, if there is one, and then any enemy."""
    stage.part(Director).send(human, Errand(Aim.HUNT, leash=UNLEASHED))
    if target is not None:
        fight(stage, human, target)


@native("GoalGrabTarget")
def grab_target(stage: Stage, human: HumanId, target: HumanId) -> None:
    """Goes up to a human and grabs him."""
    stage.part(Director).send(human, Errand(Aim.STRIKE, target, value=Attack.GRAB))


@native("GoalThrowObject", partial=True)
def throw_object(
    stage: Stage, human: HumanId, target: HumanId, _range: float, _gait: int, callback: str | None
) -> None:
    """Throws what he holds at a human, from within 7 m. Flags and objects cannot be aimed at."""
    director = stage.part(Director)
    director.send(human, Errand(Aim.STRIKE, target, value=Attack.HURL), director.calling(callback, human))


@native("GoalGetItem")
def get_item(stage: Stage, human: HumanId, gait: int, thing: ThingId) -> None:
    """Goes to an object and picks it up."""
    stage.part(Director).send(human, Errand(Aim.FETCH, thing, pace=pace_of(gait)))


@native("GoalFollowPlayer", "GoalTrackHuman")
def follow(stage: Stage, human: HumanId, leader: HumanId, distance: float) -> None:
    """Follows a leader. When he is farther off than the distance, he goes to a slot of the leader's formation."""
    stage.part(Director).send(human, Errand(Aim.FOLLOW, leader, radius=distance, leash=SELF_DEFENCE))


@native("GoalFollowFormation")
def follow_formation(stage: Stage, human: HumanId, leader: HumanId) -> None:
    """Keeps to a slot of a leader's formation."""
    follow(stage, human, leader, 0.0)


@native("GoalFollowObject")
def follow_object(stage: Stage, human: HumanId, target: int, distance: float) -> None:
    """Keeps within a distance of a human or an object."""
    director = stage.part(Director)
    director.send(human, director.at(target, Errand(Aim.STAY, radius=max(distance, 1.0))))


@native("GoalGuardFlag")
def guard_flag(
    stage: Stage, human: HumanId, flag: int, radius: float, heading: int, callback: str | None, ms: int
) -> None:
    """Stands at a flag and fights enemies who come near it, for a time or for ever."""
    director = stage.part(Director)
    errand = Errand(
        Aim.STAY, radius=radius, pace=JOG, heading=from_clockwise(heading), leash=_GUARD_LEASH, ticks=limit_of(ms)
    )
    director.send(human, director.at(flag, errand, facing=heading == -1), director.calling(callback, human))


@native("GoalHoldPosition")
def hold_position(stage: Stage, human: HumanId, point: list[float], radius: float) -> None:
    """Keeps within a distance of a point, and fights only there."""
    errand = Errand(Aim.STAY, point=(point[0], point[1], point[2]), radius=radius, leash=radius + 1.5)
    stage.part(Director).send(human, errand)


@native("GoalStandIdle")
def stand_idle(stage: Stage, human: HumanId) -> None:
    """Stands where he is and does nothing."""
    stage.part(Director).send(human, Errand(Aim.IDLE))


@native("GoalCower", partial=True)
def cower(stage: Stage, human: HumanId) -> None:
    """Stands and does not fight. No clip is played."""
    stand_idle(stage, human)


@native("GoalPlayDynAnimation")
def play_extra_clip(stage: Stage, human: HumanId, clip: str | None, callback: str | None) -> None:
    """Plays one of the disc's loose clips and then calls back. If there is no such clip he stands for 2 s."""
    director, ticks = stage.part(Director), _CLIP_TICKS
    if clip and use_clip(stage, human, GESTURE, clip) and stage.simulation.play(human, GESTURE):
        ticks = move_ticks(stage.simulation.anim_sets[stage.world.humans[human].anim_set].moves[GESTURE])
    director.send(human, Errand(Aim.IDLE, ticks=ticks), director.calling(callback, human))


@native("GoalPlayDynIdle", partial=True)
def play_extra_idle(stage: Stage, human: HumanId, flag: int, _a: str, _b: str, _c: str, ms: int) -> None:
    """Stands at a flag, for a time or for ever. The clips are not played."""
    director = stage.part(Director)
    errand = Errand(Aim.STAY, pace=WALK, leash=SELF_DEFENCE, ticks=limit_of(ms))
    director.send(human, director.at(flag, errand, facing=True))


@native("GoalAddressPerson", partial=True)
def address(
    stage: Stage, human: HumanId, target: HumanId, near: float, _far: float, scene: int, callback: str | None
) -> None:
    """Keeps facing a human. With a scene, calls back once he is near; the scene is not played."""
    director = stage.part(Director)
    errand = Errand(Aim.AWAIT, target, radius=near if scene >= 0 else 0.0)
    director.send(human, errand, director.calling(callback, human))


@native("GoalAreaWalker")
def walk_area(stage: Stage, human: HumanId, flag: int, radius: int, _mode: int, seconds: int) -> None:
    """Strolls round a flag, or round where he is, for a time or with 0 for ever."""
    director = stage.part(Director)
    errand = Errand(Aim.ROAM, point=_place_of(stage, human), radius=radius / 2, pace=WALK, leash=UNLEASHED)
    errand = replace(errand, ticks=limit_of(1000 * seconds))
    director.send(human, director.at(flag, errand) or errand)


@native("GoalBackoff")
def back_off(stage: Stage, human: HumanId, other: HumanId, distance: float, ms: int) -> None:
    """Keeps a distance from a human, for a time or for ever."""
    stage.part(Director).send(human, Errand(Aim.AVOID, other, radius=distance, pace=JOG, ticks=limit_of(ms)))


@native("GoalAvoidEnemies", partial=True)
def avoid_enemies(stage: Stage, human: HumanId, _throws: bool, distance: float) -> None:
    """Runs from any enemy who comes within a distance. He throws nothing."""
    stage.part(Director).send(human, Errand(Aim.AVOID, radius=distance, pace=RUN, leash=PEACEFUL))


def _act(stage: Stage, human: int, errand: Errand | None) -> None:
    stage.part(Director).send(human, errand and replace(errand, is_action=True))


@native("ActLookAt")
def look_at(stage: Stage, human: HumanId, target: int) -> None:
    """Turns once to face something."""
    _act(stage, human, stage.part(Director).at(target, Errand(Aim.FACE)))


@native("GangLookAt")
def look_as_gang(stage: Stage, gang: GangId, target: int) -> None:
    """Drops each member's goals, switches his brain off and turns him to face something."""
    for human in stage.part(Director).crew(gang):
        flush(stage, HumanId(human))
        switch_off(stage, HumanId(human), True)
        look_at(stage, HumanId(human), target)


@native("ActTurnToDir")
def turn_to_heading(stage: Stage, human: HumanId, degrees: int) -> None:
    """Turns to a heading, clockwise as for a flag."""
    _act(stage, human, Errand(Aim.FACE, heading=from_clockwise(degrees)))


@native("ActTurn")
def turn_by(stage: Stage, human: HumanId, degrees: int) -> None:
    """Turns clockwise by an angle."""
    _act(stage, human, Errand(Aim.FACE, heading=stage.world.humans[human].heading - math.radians(degrees)))


@native("ActMoveTo")
def move_to_point(stage: Stage, human: HumanId, point: list[float], gait: int, radius: float, ms: int) -> None:
    """Goes to a point, with or without a time limit."""
    _act(
        stage, human, replace(walk_to(gait, max(radius, 0.3)), point=(point[0], point[1], point[2]), ticks=limit_of(ms))
    )


@native("ActGiveWay")
def give_way(stage: Stage, human: HumanId, other: HumanId) -> None:
    """Steps away from another human."""
    _act(stage, human, Errand(Aim.AVOID, other, radius=1.5, pace=WALK, ticks=_LONGEST_ACTION // 2))


@native("ActExecuteAttack")
def execute_attack(stage: Stage, human: HumanId, target: HumanId, kind: int) -> None:
    """Goes up to a human and makes one attack, of a kind from 0 to 23."""
    if 0 <= kind <= Attack.HURL and kind != Attack.SNAP:
        _act(stage, human, Errand(Aim.STRIKE, target, value=kind))
