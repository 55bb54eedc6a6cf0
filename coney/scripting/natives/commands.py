"""Natives that bind pad buttons to commands, for every player."""

from coney.assets.tables import Binding
from coney.scripting.handles import HumanId
from coney.scripting.natives.table import native
from coney.scripting.natives.traits import set_trait
from coney.scripting.stage import Stage
from coney.sim.bindings import PRECEDENCE, USUAL_BINDINGS, Trigger
from coney.sim.inputs import Button
from coney.sim.state import Trait

_COMMANDS = range(1, 58)
_WHEELS = {46: Button.L1, 47: Button.R1}


class Commands:
    def __init__(self, stage: Stage) -> None:
        self._simulation = stage.simulation
        self.bound: list[Binding] = list(stage.simulation.tables.bindings or USUAL_BINDINGS)

    def set(self, bound: list[Binding]) -> None:
        self.bound = bound
        self._simulation.define_bindings(bound)


@native("AddCommand")
def bind(stage: Stage, command: int, trigger: int, buttons: int, extra: int) -> None:
    """Binds a command from 1 to 57 to a mask of buttons, in place of what it had. Triggers are 1 held, 2 pressed,
    3 released, 4 pressed with a direction repeating, 5 tapped, 6 tapped or held, 7 held for 7 ticks, 8 together with
    `extra`, and 9 with `extra` pressed last. For 1, 2 and 6, `extra` is how many ticks, up to 31, must pass first."""
    commands = stage.part(Commands)
    if command in _COMMANDS and trigger in PRECEDENCE:
        others = [binding for binding in commands.bound if binding.command != command]
        commands.set([*others, Binding(command, trigger, buttons & 0xFFFF, extra & 0xFFFF)])


@native("DelCommand")
def unbind(stage: Stage, command: int) -> None:
    """Takes a command's buttons away."""
    commands = stage.part(Commands)
    commands.set([binding for binding in commands.bound if binding.command != command])


@native("ResetCommands")
def unbind_all(stage: Stage) -> None:
    """Clears the table for `AddCommand` to fill. While it is empty the usual buttons work."""
    stage.part(Commands).set([])


@native("HuSetWheelchairControl")
def set_wheelchair(stage: Stage, human: HumanId, on: bool) -> None:
    """With true, a player drives a human with L1 and R1: both push, one turns, and cross brakes. He has no other
    moves, and above 4.5 m/s he floors whoever he meets. Holding either gives a pad handler command 46 or 47. The chair
    and the clips for sitting in it are the script's to give."""
    set_trait(stage, human, Trait.WHEELCHAIR, on)
    for command, button in _WHEELS.items():
        if on:
            bind(stage, command, Trigger.TIMED_HOLD.value, button.value, 0)
        elif not (stage.world.humans["traits"] & Trait.WHEELCHAIR.value).any():
            unbind(stage, command)
