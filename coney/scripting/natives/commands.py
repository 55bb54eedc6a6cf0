"""Natives that bind pad buttons to commands, for every player."""

from coney.assets.tables import Binding
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.bindings import USUAL_BINDINGS

_COMMANDS = range(1, 58)


class Commands:
    def __init__(self, stage: Stage) -> None:
        self._simulation = stage.simulation
        self.bound: list[Binding] = list(stage.simulation.tables.bindings or USUAL_BINDINGS)

    def set(self, bound: list[Binding]) -> None:
        self.bound = bound
        self._simulation.define_bindings(bound)


@native("AddCommand", partial=True)
def bind(stage: Stage, command: int, trigger: int, buttons: int, extra: int) -> None:
    """Binds a command from 1 to 57, unless it is bound. Triggers are 1 held, 2 pressed, 3 released, 8 together and
    9 in turn; and for cross, circle and triangle only, 5 tapped, 6 tapped or held, and 7 held for a while."""
    commands = stage.part(Commands)
    if command in _COMMANDS and all(binding.command != command for binding in commands.bound):
        commands.set([*commands.bound, Binding(command, trigger, buttons & 0xFFFF, extra & 0xFFFF)])


@native("DelCommand")
def unbind(stage: Stage, command: int) -> None:
    """Takes a command's buttons away."""
    commands = stage.part(Commands)
    commands.set([binding for binding in commands.bound if binding.command != command])


@native("ResetCommands")
def unbind_all(stage: Stage) -> None:
    """Clears the table for `AddCommand` to fill. While it is empty the usual buttons work."""
    stage.part(Commands).set([])
