"""Natives that make humans, ask about them, and change their health and who plays them."""

import math

from coney.scripting.cast import Cast
from coney.scripting.handles import GangId, HumanId
from coney.scripting.natives.table import native
from coney.scripting.places import point, position_of
from coney.scripting.stage import Stage, ticks_in
from coney.sim.limits import LONE, MAX_HUMANS, MAX_PLAYERS, NOBODY
from coney.sim.seen import State
from coney.sim.state import Trait

NO_GANG = 65535
_MOST_HEALTH = 1_000_000
_NEVER = 2**31 - 1


def player_index(number: int) -> int:
    """The simulation's player for a number that counts from 1."""
    return number - 1 if 0 < number <= MAX_PLAYERS else NOBODY


@native("HuCreate")
def create(
    stage: Stage,
    name: str | None,
    character: int,
    position: list[float],
    heading: float,
    _unused: str | None,
    player: int,
    gang: GangId | None,
) -> int:
    """Makes a human on the ground, facing anticlockwise degrees from +y. `player` is the number of whoever is to have
    him, now or on joining, or 0. With gang -1 he is everyone's enemy."""
    cast = stage.part(Cast)
    position[:] = place = cast.grounded(point(position))
    human = cast.create(
        name or "", character, place, math.radians(math.remainder(heading, 360)), gang, player_index(player)
    )
    return stage.handles.of(NOBODY if human is None else human)


@native("HuDelete")
def delete(stage: Stage, human: HumanId) -> None:
    """Takes a human out of the level at once, with no message."""
    stage.part(Cast).remove(human)


@native("HuExitWorld", partial=True)
def exit_world(stage: Stage, human: HumanId) -> None:
    """Takes a human out of the level. He does not walk off first."""
    delete(stage, human)


@native("CullCorpses")
def cull(stage: Stage) -> bool:
    """Removes everyone who is knocked out and is not a player's. True if there was anyone."""
    cast, humans = stage.part(Cast), stage.world.humans
    out = [human for human in cast.humans() if humans[human].state == State.OUT.value and cast.player_of(human) is None]
    for human in out:
        cast.remove(human)
    return bool(out)


@native("HuKill")
def kill(stage: Stage, human: HumanId) -> None:
    """Knocks a human out."""
    stage.simulation.knock_out(human)


@native("HuRevive")
def revive(stage: Stage, human: HumanId) -> None:
    """Stands a human up at full health."""
    stage.simulation.revive(human)


@native("HuSetConscious")
def set_conscious(stage: Stage, human: HumanId, conscious: bool) -> None:
    """`HuRevive` with true, and `HuKill` with false."""
    if conscious != is_alive(stage, human):
        (revive if conscious else kill)(stage, human)


@native("HuSetDamage", partial=True)
def damage(stage: Stage, human: HumanId, amount: int, attacker: HumanId | None) -> None:
    """Hurts a human, perhaps on another's behalf. The choice of reaction is ignored."""
    stage.simulation.hurt(human, max(0, min(amount, _MOST_HEALTH)), NOBODY if attacker is None else attacker)


@native("HuSetNormalMode")
def set_normal(stage: Stage, human: HumanId) -> None:
    """Ends whatever a human is doing, grabs, stuns and rage included."""
    if is_alive(stage, human):
        stage.simulation.release(human)
        stage.world.humans[human].raging = 0


@native("HuSetMaxHealth")
def set_max_health(stage: Stage, human: HumanId, health: int) -> None:
    """Sets a human's full health, and gives him all of it."""
    stage.world.humans[human].max_health = max(1, min(health, _MOST_HEALTH))
    stage.part(Cast).set_healths.add(stage.handles.of(human))
    set_health(stage, human, health)


@native("HuSetHealth")
def set_health(stage: Stage, human: HumanId, health: int) -> None:
    """Sets the health of a human who is not out, from 1 up to his full health."""
    if is_alive(stage, human):
        body = stage.world.humans[human]
        body.health = max(1, min(health, int(body.max_health)))


@native("HuSetHealthPercent")
def set_health_percent(stage: Stage, human: HumanId, percent: float) -> None:
    """Sets a human's health. 0 or less, or over 100, means full."""
    share = percent / 100 if 0 < percent <= 100 else 1.0
    set_health(stage, human, round(int(stage.world.humans[human].max_health) * share))


@native("HuGetHealthPercent")
def health_percent(stage: Stage, human: HumanId) -> float:
    """A human's health, from 0 to 100."""
    body = stage.world.humans[human]
    return 100 * max(int(body.health), 0) / int(body.max_health)


@native("HuSetRageFrac")
def set_rage(stage: Stage, human: HumanId, share: float) -> None:
    """Sets a human's rage meter, from 0 to 1."""
    body = stage.world.humans[human]
    body.rage = max(0.0, min(share, 1.0)) * stage.simulation.tables.characters[body.character].rage
    body.rage_held_until = max(body.rage_held_until, stage.tick + ticks_in(stage.simulation.tuning.combat_rage_hold_ms))


@native("HuSetLockedRage", partial=True)
def lock_rage(stage: Stage, human: HumanId, locked: bool) -> None:
    """With true, a human's rage meter does not run down until he next gains any. It still drains while he rages."""
    stage.world.humans[human].rage_held_until = _NEVER if locked else stage.tick


@native("HuSetFullRage")
def fill_rage(stage: Stage, human: HumanId) -> None:
    """Fills a human's rage meter."""
    set_rage(stage, human, 1.0)


@native("HuSetRageMode")
def set_raging(stage: Stage, human: HumanId, raging: bool) -> None:
    """Starts a human's rage with a full meter, or ends it with an empty one."""
    set_rage(stage, human, float(raging))
    stage.world.humans[human].raging = int(raging)


@native("HuSetName")
def set_name(stage: Stage, human: HumanId, name: str | None) -> None:
    """Renames a human."""
    stage.part(Cast).names[stage.handles.of(human)] = name or ""


@native("HuFind")
def find(stage: Stage, name: str | None) -> int | None:
    """The first human who was given this name."""
    named = (handle for handle, given in stage.part(Cast).names.items() if given == name)
    return next((handle for handle in named if stage.handles.human(handle) is not None), None)


@native("HuGet")
def by_index(stage: Stage, index: int) -> int:
    """The human in a slot, counted from 0."""
    return stage.handles.of(index if index < MAX_HUMANS else NOBODY)


@native("HuGetPlayer")
def of_player(stage: Stage, player: int) -> int:
    """The human of a player, counted from 1."""
    human = stage.part(Cast).human_of(player_index(player))
    return stage.handles.of(NOBODY if human is None else human)


@native("HuGetHUD", otherwise=2**32 - 1)
def hud_of(stage: Stage, human: HumanId) -> int:
    """The player who has a human, counted from 0, or 4294967295."""
    return 2**32 - 1 if (player := stage.part(Cast).player_of(human)) is None else player


@native("HuIsAPlayer")
def is_player(stage: Stage, human: HumanId) -> bool:
    """Whether a player has this human."""
    return stage.part(Cast).player_of(human) is not None


@native("SwapPlayerControl")
def hand_over(stage: Stage, human: HumanId, other: HumanId) -> None:
    """Moves a player from his human to one that the computer has."""
    cast = stage.part(Cast)
    if (player := cast.player_of(human)) is not None and cast.player_of(other) is None:
        cast.give(player, other)


@native("HuSwitchPlayer")
def switch_player(stage: Stage, human: HumanId) -> int | None:
    """Moves a player to the nearest of his gang who is still in the fight and is not a player's, and returns him."""
    cast, gang = stage.part(Cast), int(stage.world.humans[human].gang)
    if gang == LONE or not is_player(stage, human):
        return None
    mates = [HumanId(mate) for mate in cast.humans(gang) if cast.player_of(mate) is None]
    mates = [mate for mate in mates if is_alive(stage, mate)]
    if not mates:
        return None
    nearest = min(mates, key=lambda mate: distance(stage, human, mate))
    hand_over(stage, human, nearest)
    return stage.handles.of(nearest)


@native("GetDistanceTweenHumans")
def distance(stage: Stage, human: HumanId, other: HumanId) -> float:
    """The distance between two humans."""
    one, two = (position_of(stage, stage.handles.of(each)) or () for each in (human, other))
    return math.dist(one, two)


@native("IsAHuman")
def is_human(stage: Stage, human: HumanId) -> bool:
    """Whether a handle is a human's."""
    return True


@native("HuIsAlive")
def is_alive(stage: Stage, human: HumanId) -> bool:
    """Whether a human is still in the fight."""
    cuffed = stage.part(Cast).arrested
    return stage.world.humans[human].state < State.DYING.value and not (cuffed and stage.handles.of(human) in cuffed)


@native("HuIsDead")
def is_out(stage: Stage, human: HumanId) -> bool:
    """Whether a human is knocked out."""
    return stage.world.humans[human].state >= State.DYING


@native("HuIsProne")
def is_prone(stage: Stage, human: HumanId) -> bool:
    """Whether a human is off his feet."""
    return stage.world.humans[human].state >= State.DOWN.value


@native("HuIsGrabbed")
def is_grabbed(stage: Stage, human: HumanId) -> bool:
    """Whether someone has hold of a human."""
    return stage.world.humans[human].state == State.FOLLOWING.value


@native("HuInCombat")
def in_combat(stage: Stage, human: HumanId) -> bool:
    """Whether a human is in the fight stance."""
    return stage.world.humans[human].in_stance != 0


@native("HuAreActionsBlocked")
def is_busy(stage: Stage, human: HumanId) -> bool:
    """Whether a human is in the middle of something, or has had his pad locked."""
    body = stage.world.humans[human]
    return body.state != State.FREE.value or body.traits & Trait.PAD_LOCKED.value != 0


@native("HuGetCharType")
def character_of(stage: Stage, human: HumanId) -> int:
    """A human's character type."""
    return stage.world.humans[human].character


@native("HuGetHeading")
def heading_of(stage: Stage, human: HumanId) -> float:
    """The way that a human faces, in degrees clockwise from +y, as for a flag."""
    return -math.degrees(stage.world.humans[human].heading) % 360


@native("HuGetGang", otherwise=NO_GANG)
def gang_of(stage: Stage, human: HumanId) -> int:
    """A human's gang, or 65535."""
    return NO_GANG if (gang := stage.world.humans[human].gang) == LONE else gang


@native("HuGetGangType", otherwise=NO_GANG)
def gang_type_of(stage: Stage, human: HumanId) -> int:
    """The type of a human's gang, or 65535."""
    return NO_GANG if (gang := stage.world.humans[human].gang) == LONE else stage.world.gangs[gang].type
