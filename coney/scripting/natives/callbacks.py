"""Natives that name a function to be called when something happens."""

from collections.abc import Callable
from typing import Any

from coney.scripting.cast import Cast
from coney.scripting.handles import HumanId
from coney.scripting.happenings import Heard
from coney.scripting.messages import Message
from coney.scripting.natives.table import native
from coney.scripting.places import position_of
from coney.scripting.players import Players
from coney.scripting.stage import Phase, Stage
from coney.scripting.text import plain
from coney.scripting.triggers import Triggers
from coney.sim.limits import LONE, MAX_PLAYERS
from coney.sim.state import Happening

_WATCHED = (Message.ACTION, Message.ENTERED, Message.LEFT, Message.INSIDE, Message.VANDALISED)
_ANIM_SLOTS = 256  # the original has 16, for two players
_BUTTONS = 16


class Callbacks:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.named: dict[str, str | None] = {}
        self.of_anims: list[tuple[int | None, int, str]] = []  # a handle, or None for everyone
        self.of_muggers: dict[int, str | None] = {}
        self.of_buttons: dict[tuple[int, int], str | None] = {}
        self._held: dict[int, int] = {}
        stage.on_forget(lambda handle: self.of_muggers.pop(handle, None))

    def call(self, key: str, *arguments: Any) -> None:
        self._stage.scheduler.call(self.named.get(key), *arguments)

    def call_soon(self, key: str, *arguments: Any) -> None:
        """Once the present work is over, since the function may remove what that is about."""
        if self.named.get(key):
            self._stage.scheduler.soon(lambda: self.call(key, *arguments))

    def anim_started(self, heard: Heard) -> None:
        for handle, anim, callback in self.of_anims:
            if anim == heard.value and handle in (None, heard.subject):
                self._stage.scheduler.call(callback, heard.subject, anim)
                return

    def commanded(self, heard: Heard) -> None:
        self.call("command", heard.subject, heard.value, 1)

    def struck(self, heard: Heard) -> None:
        stage = self._stage
        victim, attacker = stage.handles.human(heard.subject), stage.handles.human(heard.other)
        if victim is None or attacker is None or stage.part(Cast).player_of(attacker) is None:
            return
        gang = int(stage.world.humans[victim].gang)
        if gang == LONE or not int(stage.world.humans[attacker].friends) >> gang & 1:
            self.call("tutorial", heard.value, heard.other)

    def rage_started(self, heard: Heard) -> None:
        self.call("rage started", heard.subject, True)

    def rage_ended(self, heard: Heard) -> None:
        self.call("rage ended", heard.subject)

    def rage_full(self, heard: Heard) -> None:
        self.call("rage full", heard.subject, True)

    def mugged(self, heard: Heard) -> None:
        self._stage.scheduler.call(self.of_muggers.get(heard.other), heard.other, True)

    def read_buttons(self) -> None:
        buttons, before = self._stage.world.players["input"]["buttons"], self._held
        self._held = {player: int(buttons[player]) for player in self._stage.session.kept(Players).present}
        for (player, button), callback in list(self.of_buttons.items()):
            if self._held.get(player, 0) & ~before.get(player, 0) & button:
                self._stage.scheduler.call(callback)


def _name(stage: Stage, key: str, callback: str | None, listener: Callable[[Heard], None], *kinds: Happening) -> None:
    stage.part(Callbacks).named[key] = callback
    for kind in kinds:
        stage.happenings.listen(kind, listener)


@native("SetMsgHandler")
def set_handler(stage: Stage, handle: int, message: int, callback: str | None) -> None:
    """Names the function that gets one kind of message about a human, object, flag or box; nil for none."""
    set_handler_with_prompt(stage, handle, message, callback, None, None)


@native("SetMsgHandlerEx")
def set_handler_with_prompt(
    stage: Stage, handle: int, message: int, callback: str | None, prompt: str | None, other_prompt: str | None
) -> None:
    """`SetMsgHandler`. For message 0, a player within reach is also shown the prompt."""
    if position_of(stage, handle) is None:
        return
    stage.messages.set(stage.messages.of_objects, handle, message, callback)
    if message == Message.ACTION:
        stage.part(Triggers).set_prompt(handle, plain(prompt or other_prompt) if callback else None)
    elif message in _WATCHED:
        stage.part(Triggers).watch(handle)


def _add_anim_callback(stage: Stage, handle: int | None, anim: int, callback: str | None) -> bool:
    callbacks = stage.part(Callbacks)
    slots = [slot for slot in callbacks.of_anims if slot[0] is None or stage.handles.human(slot[0]) is not None]
    if not callback or len(slots) >= _ANIM_SLOTS:
        return False
    callbacks.of_anims = [*slots, (handle, anim, callback)]
    stage.happenings.listen(Happening.ANIM_STARTED, callbacks.anim_started)
    return True


@native("AddAnimCallback")
def add_anim_callback(stage: Stage, human: HumanId, anim: int, callback: str | None) -> bool:
    """Calls a function with the human and the anim id each time that he starts that clip."""
    return _add_anim_callback(stage, stage.handles.of(human), anim, callback)


@native("AddAllAnimCallback")
def add_anim_callback_for_all(stage: Stage, anim: int, callback: str | None) -> bool:
    """`AddAnimCallback` for every human."""
    return _add_anim_callback(stage, None, anim, callback)


@native("DelAnimCallback")
def remove_anim_callback(stage: Stage, handle: int, anim: int) -> None:
    """Undoes `AddAnimCallback`, or with `NilHandle` `AddAllAnimCallback`."""
    callbacks, owner = stage.part(Callbacks), None if stage.handles.human(handle) is None else handle
    callbacks.of_anims = [slot for slot in callbacks.of_anims if slot[:2] != (owner, anim)]


@native("PadSetHandlerEx")
def set_command_callback(stage: Stage, callback: str | None) -> None:
    """Names the function that gets each player's pad commands: the human, the command and 1."""
    _name(stage, "command", callback, stage.part(Callbacks).commanded, Happening.COMMANDED)


@native("PadSetHandler")
def set_button_callback(stage: Stage, player: int, button: int, callback: str | None) -> None:
    """Names the function to call when a player, counted from 0, presses the highest button of a mask."""
    if player < MAX_PLAYERS and 0 < button < 1 << _BUTTONS:
        callbacks = stage.part(Callbacks)
        callbacks.of_buttons[player, 1 << button.bit_length() - 1] = callback
        stage.each_tick(Phase.WORLD, callbacks.read_buttons)


@native("HUDSetTutorialCallback")
def set_tutorial_callback(stage: Stage, callback: str | None) -> None:
    """Names the function that gets the anim id of each blow that a player lands on a non-friend, and then his human."""
    _name(stage, "tutorial", callback, stage.part(Callbacks).struck, Happening.HIT, Happening.BLOCKED)


@native("CfgRageHandlers")
def set_rage_callbacks(stage: Stage, started: str | None, ended: str | None, full: str | None) -> None:
    """Names the functions that get a human when his rage starts, when it ends, and when his meter fills."""
    callbacks = stage.part(Callbacks)
    _name(stage, "rage started", started, callbacks.rage_started, Happening.RAGE_STARTED)
    _name(stage, "rage ended", ended, callbacks.rage_ended, Happening.RAGE_ENDED)
    _name(stage, "rage full", full, callbacks.rage_full, Happening.RAGE_FULL)


@native("HuSetMugCallback")
def set_mug_callback(stage: Stage, human: HumanId, callback: str | None) -> None:
    """Names the function that gets this human and true when he has mugged someone."""
    callbacks = stage.part(Callbacks)
    callbacks.of_muggers[stage.handles.of(human)] = callback
    stage.happenings.listen(Happening.MUGGED, callbacks.mugged)


@native("SetMultiplayerCallback")
def set_join_callback(stage: Stage, callback: str | None) -> None:
    """Names the function to call when any player but the first joins or leaves, with his human and which it was."""
    stage.part(Callbacks).named["company"] = callback


def tell_of_company(stage: Stage, player: int, joined: bool) -> None:
    if player > 0 and (human := stage.part(Cast).human_of(player)) is not None:
        stage.part(Callbacks).call("company", stage.handles.of(human), joined)
