"""Natives that switch brains on and off and set their temper and senses, for one human or a whole gang."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from coney.assets.tables import ATTACK_KINDS, BrainType
from coney.scripting.director import Director
from coney.scripting.handles import GangId, HumanId
from coney.scripting.natives.table import native
from coney.scripting.natives.tuning import tune
from coney.scripting.places import position_of
from coney.scripting.stage import Stage
from coney.sim.ai.difficulty import NORMAL, temper_for
from coney.sim.ai.state import Aim, Mind
from coney.sim.ai.views import has_in_sight
from coney.sim.limits import NOBODY
from coney.sim.seen import State
from coney.sim.state import Trait

_USUAL_HEARING = 20.0
_MOST_SLOTS = 16
_DIFFICULTIES = {0: "easy", 2: "hard", 3: "hard"}


def _mind(stage: Stage, human: int) -> Mind:
    return stage.part(Director).minds.minds[human]


@native("BrDead")
def switch_off(stage: Stage, human: HumanId, off: bool) -> None:
    """Switches a brain off, or with false on. It still carries out goals that it is given. A player loses his pad."""
    flush_actions(stage, human)
    mind, body = _mind(stage, human), stage.world.humans[human]
    mind.off, mind.target = off, NOBODY
    if body.player != NOBODY:
        taken = Trait.PAD_LOCKED | Trait.BRAIN_DRIVEN
        body.traits = body.traits | taken if off else body.traits & ~taken


@native("BrSuspend")
def suspend(stage: Stage, human: HumanId, suspended: bool) -> None:
    """Pauses a brain, goals and all."""
    _mind(stage, human).suspended = suspended


@native("BrEnable")
def enable(stage: Stage, human: HumanId, enabled: bool) -> None:
    """The reverse of `BrSuspend`."""
    suspend(stage, human, not enabled)


@native("BrFlush", "BrFlushGoals")
def flush(stage: Stage, human: HumanId) -> None:
    """Drops all of a human's goals."""
    stage.part(Director).minds.flush(human)


def _pop_if(stage: Stage, human: int, wanted: Callable[[Any], bool]) -> None:
    mind = _mind(stage, human)
    while mind.depth and wanted(mind.goals[mind.depth - 1]):
        stage.part(Director).minds.pop(human)


@native("BrFlushActions")
def flush_actions(stage: Stage, human: HumanId) -> None:
    """Drops what the `Act` natives asked of a human, and leaves his goals."""
    _pop_if(stage, human, lambda goal: goal.is_action)


@native("BrClearBackoff")
def clear_backoff(stage: Stage, human: HumanId) -> None:
    """Ends a `GoalBackoff`, if that is his present goal."""
    _pop_if(stage, human, lambda goal: goal.aim == Aim.AVOID)


@native("BrPopGoal")
def pop_goal(stage: Stage, human: HumanId) -> None:
    """Ends a human's present goal, so that he takes up the one before."""
    stage.part(Director).minds.pop(human)


@native("BrHasGoals")
def has_goals(stage: Stage, human: HumanId) -> bool:
    """Whether a human has a goal of his own."""
    return _mind(stage, human).depth > 0


@native("BrHasEnemies")
def has_enemies(stage: Stage, human: HumanId) -> bool:
    """Whether a human is fighting an enemy or has noticed one."""
    mind = _mind(stage, human)
    return mind.target != NOBODY or mind.noticed != NOBODY or mind.attackers > 0


@native("BrHasAttackers")
def has_attackers(stage: Stage, human: HumanId) -> bool:
    """Whether any brain has a human as its target."""
    return _mind(stage, human).attackers > 0


@native("GangGoodToGo")
def is_good_to_go(stage: Stage, gang: GangId, even_in_a_fight: bool) -> bool:
    """Whether no member is held, reeling or down; and unless told otherwise, whether none is in a fight."""
    humans = stage.world.humans
    for human in stage.part(Director).members(gang):
        mind, state = _mind(stage, human), humans[human].state
        fighting = not even_in_a_fight and (mind.target != NOBODY or mind.attackers > 0)
        if State.LEADING <= state < State.DYING or (fighting and state < State.DYING):
            return False
    return True


@native("BrSetType")
def set_type(stage: Stage, human: HumanId, brain: int) -> None:
    """Changes a brain's type: 1 police, 2 gang, 3 Warrior, 4 civilian, 5 dealer, 6 shopkeeper."""
    if brain in list(BrainType):
        stage.part(Director).minds.set_type(human, BrainType(brain))


@native("BrSetThreatResponse")
def set_threat_response(stage: Stage, human: HumanId, response: int) -> None:
    """With 0 a human never fights; with anything else he may."""
    _mind(stage, human).fights = response != 0


@native("BrSetDamageResponse")
def set_damage_response(stage: Stage, human: HumanId, response: int) -> None:
    """With 0 a human neither hits back at nor flees from someone who is not already his enemy."""
    _mind(stage, human).hits_back = response != 0


@native("BrSetThugWantsWeapon")
def set_wants_weapon(stage: Stage, human: HumanId, wants: bool) -> None:
    """Whether a human picks up weapons in a fight."""
    _mind(stage, human).wants_weapon = wants


@native("BrSetReactToViolence")
def set_reacts_to_violence(stage: Stage, human: HumanId, reacts: bool) -> None:
    """Whether a human answers his friends' calls for help."""
    set_help_range(stage, human, -1 if reacts else 0)


@native("HuSetHelpHearRange")
def set_help_range(stage: Stage, human: HumanId, metres: float) -> None:
    """How far off a human hears a friend's call for help. -1 restores 20 m."""
    _mind(stage, human).hearing = _USUAL_HEARING if metres == -1 else metres


@native("HuSetLOSRange")
def set_sight_range(stage: Stage, human: HumanId, metres: float) -> None:
    """How far a human sees."""
    _mind(stage, human).sight = metres


@native("BrSetFOV")
def set_field_of_view(stage: Stage, human: HumanId, degrees: float) -> None:
    """The full width of a human's field of view."""
    _mind(stage, human).half_view = math.radians(degrees) / 2


@native("BrSetMeleeRange")
def set_melee_range(stage: Stage, human: HumanId, _near: float, far: float) -> None:
    """The far range is the distance at which a human stops running and squares up."""
    _mind(stage, human).far_range = max(far, 1.5)


@native("BrSetNumAttackSlots")
def set_attack_slots(stage: Stage, human: HumanId, slots: int) -> None:
    """How many brains may have this human as their target."""
    _mind(stage, human).slots = min(slots, _MOST_SLOTS)


@native("BrSetAttackWeight")
def set_attack_weight(stage: Stage, human: HumanId, kind: int, weight: int) -> None:
    """How likely a human is to choose one of the 45 kinds of attack; 0 for never."""
    if 0 <= kind < ATTACK_KINDS:
        _mind(stage, human).weights[kind] = min(weight, 255)


@native("HuMarkReachable")
def mark_reachable(stage: Stage, human: HumanId, reachable: bool) -> None:
    """With false, brains do not go after a human. They prefer others, throw what they hold, and fight if he comes."""
    _mind(stage, human).reachable = reachable


@native("GangCanFlee")
def allow_flight(stage: Stage, gang: GangId, allowed: bool) -> None:
    """Whether a gang of type 3 under `TacticAttack` loses its members of category 11 once half of it is down."""
    stage.part(Director).minds.allow_flight(gang, allowed)


@native("Coney.SetAttackable", signature="human:handle, attackable:bool=true")
def _set_attackable(stage: Stage, human: HumanId, attackable: bool) -> None:
    """With false, computer fighters do not choose a human as their target."""
    _mind(stage, human).attackable = attackable


def _for_gang(name: str, each: Callable[..., None], does: str) -> Callable[..., None]:
    def for_members(stage: Stage, gang: GangId, *values: Any) -> None:
        for human in stage.part(Director).members(gang):
            each(stage, human, *values)

    for_members.__doc__, for_members.__module__ = f"{does}, for each present member of a gang.", ""
    return native(name)(for_members)


NATIVES = [
    _for_gang("GangBrDead", switch_off, "`BrDead`"),
    _for_gang("GangBrFlush", flush, "`BrFlush`"),
    _for_gang("GangSuspend", suspend, "`BrSuspend`"),
    _for_gang("GangSetThreatResponse", set_threat_response, "`BrSetThreatResponse`"),
    _for_gang("GangSetDamageResponse", set_damage_response, "`BrSetDamageResponse`"),
    _for_gang("GangSetReactToViolence", set_reacts_to_violence, "`BrSetReactToViolence`"),
    _for_gang("GangCanSaveAllys", set_reacts_to_violence, "`BrSetReactToViolence`"),
    _for_gang("GangSetLOS", set_sight_range, "`HuSetLOSRange`"),
    _for_gang("GangSetAttackable", _set_attackable, "Whether brains may choose him as their target"),
]


@native("GangSetHearRange", partial=True)
def set_gang_hearing(stage: Stage, gang: GangId, for_help: bool, metres: float) -> None:
    """With true, `HuSetHelpHearRange` for each member. Other noises are not heard."""
    for human in stage.part(Director).members(gang) if for_help else ():
        set_help_range(stage, HumanId(human), metres)


@native("HuCanSee")
def can_see(stage: Stage, viewer: HumanId, target: HumanId) -> bool:
    """Whether one human has another within his sight range and field of view, with nothing between."""
    return has_in_sight(stage.world, stage.simulation.mesh, _mind(stage, viewer), viewer, target)


def _route_length(stage: Stage, start: int, end: int) -> float | None:
    here, there = position_of(stage, start), position_of(stage, end)
    return None if here is None or there is None else stage.part(Director).minds.route_length(here, there)


@native("PathValid")
def path_is_valid(stage: Stage, start: int, end: int) -> bool:
    """Whether there is a route from one object to another."""
    return _route_length(stage, start, end) is not None


@native("WalkingDistance")
def walking_distance(stage: Stage, start: int, end: int) -> float:
    """The length of the route from one object to another, or -1 if there is none."""
    return -1.0 if (metres := _route_length(stage, start, end)) is None else metres


@dataclass
class Challenge:
    level: int = 1


@native("SetDifficulty")
def set_difficulty(stage: Stage, level: int) -> None:
    """Sets how hard brains fight players: 0 easy, 1 normal, 2 and 3 hard, 4 normal. `--difficulty` shifts it. At 3,
    the hardest, and at 4, which is Rumble's, a flash heals by half."""
    tune(stage, combat_heal_share=0.5 if level in (3, 4) else 1.0)
    stage.session.kept(Challenge).level = level & 0xFF
    if not stage.session.catalog.find("config_normal"):  # a disc's scripts change the power classes instead
        temper = temper_for(stage.session.terms.difficulty, _DIFFICULTIES.get(level, NORMAL))
        stage.part(Director).minds.set_temper(temper)


@native("GetDifficulty")
def get_difficulty(stage: Stage) -> int:
    """The number last given to `SetDifficulty`; at first 1."""
    return stage.session.kept(Challenge).level
