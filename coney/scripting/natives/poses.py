"""Natives that give a human other clips than his own, and that put him in handcuffs."""

import re

from coney.assets import media
from coney.assets.substitutes import joined_name, split_name
from coney.assets.types import ANIM_IDS
from coney.scripting.cast import Cast
from coney.scripting.handles import HumanId
from coney.scripting.happenings import Heard
from coney.scripting.messages import Message
from coney.scripting.natives.brains import suspend
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.natives.table import native
from coney.scripting.natives.traits import enable_commands, set_trait
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.sim.anims import Anim
from coney.sim.limits import MAX_ANIM_SETS
from coney.sim.seen import State
from coney.sim.state import Happening, Trait

GESTURE = 668
_SLOTS = (Anim.IDLE, Anim.WALK, Anim.RUN, GESTURE)
_FREED = 333
_CUFFS_HOLD_TICKS = ticks_in(15_000)  # as long as an arrest keeps a player out of the disc's Rumble
_MOST_EACH = 7
_MOST_SETS = MAX_ANIM_SETS - 16  # the rest are kept for characters who have yet to appear


def _clip_id(name: str | None) -> str:
    return (name or "").lower().removesuffix(".anm")


def _substitute(stage: Stage, human: int, anim: int, source: str) -> bool:
    simulation, body = stage.simulation, stage.world.humans[human]
    base, changes = split_name(simulation.set_names[body.anim_set])
    changes = {other: clip for other, clip in (changes | {int(anim): source}).items() if clip}
    name = joined_name(base, changes)
    if len(changes) > _MOST_EACH or (name not in simulation.set_names and len(simulation.set_names) >= _MOST_SETS):
        return False
    body.anim_set = simulation.ready_set(name)
    if body.anim == anim and body.state == State.FREE:
        simulation.release(human)
    return True


@native("HuUseAnyAnim")
def use_clip(stage: Stage, human: HumanId, anim: int, name: str | None) -> bool:
    """Makes a human play one of the disc's loose clips in place of an anim id, for up to seven ids; nil undoes it."""
    clip = _clip_id(name)
    if anim >= ANIM_IDS or (clip and not (re.fullmatch(r"[\w -]+", clip) and stage.store.find(media.CLIP, clip))):
        return False
    return _substitute(stage, human, anim, clip)


@native("HuUseAnim")
def use_clip_in_slot(stage: Stage, human: HumanId, slot: int, name: str | None) -> bool:
    """`HuUseAnyAnim` for slot 0, his idle; 1, his walk; 2, his run; or 3, his gesture. These are the anim ids 388,
    408, 410 and 668. With an idle of his own he is not pushed aside."""
    done = slot < len(_SLOTS) and use_clip(stage, human, _SLOTS[slot], name)
    if done and slot == 0:
        set_trait(stage, human, Trait.UNPUSHABLE, bool(name))
    return done


@native("SetDynamicAnimation")
def load_clip(stage: Stage, name: str | None, release: bool) -> None:
    """Loads a loose clip ahead of its use. Clips stay until the level ends."""
    if name and not release:
        stage.store.find(media.CLIP, _clip_id(name))


@native("HuIsArrested")
def is_arrested(stage: Stage, human: HumanId) -> bool:
    """Whether a human is in handcuffs."""
    return stage.handles.of(human) in stage.part(Cast).arrested


@native("HuSetArrested")
def set_arrested(stage: Stage, human: HumanId, arrested: bool, by: int = NIL_HANDLE) -> None:
    """Puts a human in handcuffs, where he is out of the fight and can do nothing, or frees him. Sends message 17.
    A player frees a friend with triangle, then L1 and R1 in turn."""
    stage.part(Arrests).slipping.pop(stage.handles.of(human), None)
    _set_cuffs(stage, human, arrested, by)


def _set_cuffs(stage: Stage, human: HumanId, arrested: bool, by: int) -> None:
    if arrested == is_arrested(stage, human):
        return
    handle, cuffed = stage.handles.of(human), stage.part(Cast).arrested
    (cuffed.add if arrested else cuffed.discard)(handle)
    for trait in (Trait.MOVEMENT_LOCKED, Trait.UNTARGETABLE, Trait.CUFFED):
        set_trait(stage, human, trait, arrested)
    enable_commands(stage, human, not arrested)
    suspend(stage, human, arrested)
    _substitute(stage, human, Anim.IDLE, str(Anim.CUFFED.value) if arrested else "")
    stage.simulation.release(human)
    if arrested:
        stage.simulation.drop_thing(human)
    stage.messages.send(handle, Message.ARRESTED, handle, by, int(arrested))


class Arrests:
    """Puts the cuffs on and takes them off, as the simulation says."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.last = False  # a disc's scripts end an arrest themselves. In Coney's modes nothing else might
        self.slipping: dict[int, int] = {}  # the tick, by handle
        stage.happenings.listen(Happening.CUFFED, self._cuffed)
        stage.happenings.listen(Happening.UNCUFFED, self._freed)

    def _cuffed(self, heard: Heard) -> None:
        stage = self._stage
        if (human := stage.handles.human(heard.subject)) is None:
            return
        if not self.last:
            self.slipping[heard.subject] = stage.tick + _CUFFS_HOLD_TICKS
            stage.each_tick(Phase.WORLD, self._slip)
        _set_cuffs(stage, HumanId(human), True, heard.other)

    def _slip(self) -> None:
        for handle in [handle for handle, tick in self.slipping.items() if tick <= self._stage.tick]:
            if self.slipping.pop(handle, None):
                self._freed(Heard(handle, NIL_HANDLE, 0, 0))

    def _freed(self, heard: Heard) -> None:
        stage = self._stage
        if (human := stage.handles.human(heard.subject)) is not None and is_arrested(stage, HumanId(human)):
            set_arrested(stage, HumanId(human), False, heard.other)
            if stage.world.humans[human].state == State.FREE:
                stage.simulation.play(human, _FREED)
