"""Natives that turn one of a human's traits on or off, and those that allow or forbid his commands."""

from collections.abc import Callable

from coney.scripting.cast import Cast
from coney.scripting.handles import GangId, HumanId
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.state import Trait

_COMMANDS = 64

# The native, its trait, the argument that sets the trait, and what holds while it is set.
SWITCHES = (
    ("HuSetGodMode", Trait.INVULNERABLE, True, "takes no damage"),
    ("HuSetUnstunnable", Trait.UNSTUNNABLE, True, "cannot be stunned"),
    ("HuSetUngrabbable", Trait.UNGRABBABLE, True, "cannot be grabbed"),
    ("HuSetUngroundable", Trait.UNFLOORABLE, True, "cannot be knocked down"),
    ("HuSetReducedReact", Trait.TOUGH, True, "reacts less to blows"),
    ("HuSetIncreasedReact", Trait.FRAIL, True, "reacts more to blows"),
    ("HuSetStrong", Trait.HEAVY_HITTER, True, "makes others react more to his blows"),
    ("HuSetDoubleDamage", Trait.DOUBLE_DAMAGE, True, "deals double damage"),
    ("HuSetPreventRage", Trait.NO_RAGE, True, "has no rage"),
    ("HuSetTireless", Trait.TIRELESS, True, "never runs out of stamina"),
    ("HuSetNoAutoLock", Trait.NO_AUTO_LOCK, True, "does not lock on to a target by himself"),
    ("HuLockPad", Trait.PAD_LOCKED, True, "ignores his player's pad"),
    ("HuEnableController", Trait.PAD_LOCKED, False, "ignores his player's pad"),
    ("HuLockMovement", Trait.MOVEMENT_LOCKED, True, "cannot walk"),
    ("HuLockPadMovement", Trait.MOVEMENT_LOCKED, True, "cannot walk"),
    ("HuSetRevivable", Trait.UNREVIVABLE, False, "cannot be helped up by a friend"),
    ("HuSetPushable", Trait.UNPUSHABLE, False, "is not pushed aside by others"),
    ("HuSetNoTarget", Trait.UNTARGETABLE, True, "cannot be targeted by players"),
    ("HuSetWoundable", Trait.WOUNDABLE, True, "crawls a little before he passes out"),
    ("HuSetUnarrestable", Trait.UNARRESTABLE, True, "cannot be put in handcuffs by another"),
    ("HuSetMug", Trait.UNMUGGABLE, False, "cannot be mugged"),
)


def set_trait(stage: Stage, human: int, trait: Trait, on: bool) -> None:
    body = stage.world.humans[human]
    body.traits = int(body.traits) | trait if on else int(body.traits) & ~trait


def _switch(name: str, trait: Trait, sets: bool, effect: str) -> Callable[..., None]:
    def switch(stage: Stage, human: HumanId, on: bool) -> None:
        set_trait(stage, human, trait, on == sets)

    switch.__doc__ = f"With {str(sets).lower()}, a human {effect}."
    return native(name)(switch)


@native("HuIsHidden")
def is_hidden(stage: Stage, human: HumanId) -> bool:
    """Whether a player, or a crewman who was told to hide, stands in a shadow. There he is unseen beyond 2 m."""
    return bool(stage.world.humans[human].in_shadow)


NATIVES = [_switch(*row) for row in SWITCHES]


@native("HuSetDemiGodMode")
def set_demigod(stage: Stage, human: HumanId, on: bool, share: float) -> None:
    """With true, a human's health stops falling at a share of the full, and there `HuSetGodMode` turns on. The latest
    share holds for everyone; 0 or none leaves it as it was, at first a quarter."""
    if on and share > 0:
        stage.world.demigod_share = min(share, 1.0)
    set_trait(stage, human, Trait.DEMIGOD, on)


@native("GangInvincible")
def set_gang_invulnerable(stage: Stage, gang: GangId, on: bool) -> None:
    """`HuSetGodMode` for each present member of a gang."""
    for human in stage.part(Cast).humans(gang):
        set_trait(stage, human, Trait.INVULNERABLE, on)


@native("GangSetTargetable")
def set_gang_targetable(stage: Stage, gang: GangId, on: bool) -> None:
    """The reverse of `HuSetNoTarget`, for each present member of a gang."""
    for human in stage.part(Cast).humans(gang):
        set_trait(stage, human, Trait.UNTARGETABLE, not on)


@native("EnableCommand")
def enable_command(stage: Stage, human: HumanId, command: int, enabled: int) -> None:
    """Allows or forbids one pad command for a human."""
    if 0 <= command < _COMMANDS:
        masks = stage.world.humans["disabled_high" if command >= 32 else "disabled_low"]
        bit = 1 << command % 32 if command % 32 < 31 else -(2**31)
        masks[human] = masks[human] & ~bit if enabled else masks[human] | bit


@native("EnableCommands")
def enable_commands(stage: Stage, human: HumanId, enabled: int) -> None:
    """Allows or forbids every pad command for a human. He can still walk."""
    body = stage.world.humans[human]
    body.disabled_low = body.disabled_high = 0 if enabled else -1
