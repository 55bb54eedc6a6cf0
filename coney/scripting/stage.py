"""One level's Lua state and all that its natives act on."""

from collections.abc import Callable, Sequence
from enum import IntEnum
from typing import Any, TextIO, TypeVar

from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.scripting.handles import Handles
from coney.scripting.happenings import Happenings
from coney.scripting.hooks import Hooks
from coney.scripting.lua.state import State
from coney.scripting.lua.values import Table, Userdata, Value, from_unicode, is_function, to_unicode
from coney.scripting.messages import Messages
from coney.scripting.natives import binding
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.scheduler import Scheduler
from coney.scripting.session import Session
from coney.scripting.trace import Trace
from coney.sim.board import Board
from coney.sim.cards import Result
from coney.sim.pace import pace_at
from coney.sim.state import World

T = TypeVar("T")
_LONGEST_LINE = 4000


class Phase(IntEnum):
    """The parts of a tick that can enter Lua, in the original's order. The scheduled calls come last."""

    STOPWATCH = 0
    WORLD = 1  # what humans, brains and objects did in the step
    HUD = 2
    FILES = 3
    TRIGGERS = 4


def ticks_in(ms: float) -> int:
    return round(ms * TICK_HZ / 1000)


class Stage:
    def __init__(
        self, store: AssetStore, simulation: Any, board: Board, session: Session, trace: TextIO | None = None
    ) -> None:
        self.store = store
        self.simulation = simulation
        self.world: World = simulation.world
        self.board = board
        self.session = session
        self.trace = Trace(trace, self.world) if trace else None
        self.tick, self._real_ticks = int(self.world.tick), 0.0
        self.time_ms = 0
        self.is_over = False  # the level is failed, complete or being left, and no message reaches Lua
        self.result: Result | None = None
        self.wants_restart = False
        self.lua = State(self._print, lambda text: None, find_script=session.catalog.find)
        self.handles = Handles(self.world)
        self.scheduler = Scheduler(self)
        self.happenings = Happenings(self)
        self.messages = Messages(self)
        self.hooks = Hooks(self)
        self.lua.host_values = self.hooks.values
        self._forgetters: list[Callable[[int], object]] = [self.messages.forget_object]
        self._parts: dict[Callable[[Stage], Any], Any] = {}
        self._duties: list[tuple[Phase, Callable[[], object]]] = [
            (Phase.WORLD, self.happenings.tell),
            (Phase.FILES, self.scheduler.serve_files),
        ]
        self._line = ""
        self._open_globals()

    def _open_globals(self) -> None:
        names = self.lua.globals.pairs
        names |= {"NilHandle": float(NIL_HANDLE), "NilSoundHandle": float(NIL_HANDLE), "true": 1.0}
        names |= {"strformat": names["format"], **{name: self.lua.table() for name in ("tolua", "M_Vector4", "M_Quat")}}
        binding.install(self)

    def _print(self, text: str) -> None:
        self._line = (self._line + text)[:_LONGEST_LINE]
        if text.endswith("\n"):
            self.session.say(to_unicode(self._line.removesuffix("\n")))
            self._line = ""

    def part(self, kind: Callable[["Stage"], T]) -> T:
        """The level's one `kind(stage)`, made when it is first asked for. Natives keep their state in these."""
        if kind not in self._parts:
            self._parts[kind] = kind(self)
        part: T = self._parts[kind]
        return part

    def each_tick(self, phase: Phase, duty: Callable[[], object]) -> None:
        """Ask for a turn in every tick. A part asks only once it has work, so that idle scripts cost nothing."""
        if (phase, duty) not in self._duties:
            self._duties = sorted([*self._duties, (phase, duty)], key=lambda entry: entry[0])

    def on_forget(self, forgetter: Callable[[int], object]) -> None:
        """Ask to be told the handle of each object that is about to be removed."""
        self._forgetters.append(forgetter)

    def forget(self, handle: int) -> None:
        for forgetter in self._forgetters:
            forgetter(handle)

    @property
    def pace(self) -> float:
        """The share of the usual rate at which the next tick comes."""
        return pace_at(self.board, self.tick - 1)

    def update(self) -> None:
        """The scripts' share of a tick, after the simulation's step."""
        self._real_ticks += 1 / self.pace  # a script's timers are not slowed
        self.tick += 1
        before, self.time_ms = self.time_ms, int(self._real_ticks * 1000 // TICK_HZ)
        for _, duty in self._duties:
            duty()
        self.scheduler.update(self.time_ms, self.time_ms - before)
        self.hooks.fire("tick", self.time_ms - before)

    def to_lua(self, value: Any) -> Value:
        """Lua's own values pass through, but for strings: a str here is text."""
        if type(value) in (int, float):
            return float(value)
        if isinstance(value, str):
            return from_unicode(value)
        if value is None or isinstance(value, Table | Userdata) or is_function(value):
            return value
        if isinstance(value, list | tuple):
            return self.lua.table(map(self.to_lua, value))
        if isinstance(value, dict):
            return self.lua.table(fields={self.to_lua(key): self.to_lua(item) for key, item in value.items()})
        return None if type(value).__name__ == "bool" and not value else float(value)  # numpy's is `bool` too

    def vector(self, values: Sequence[float]) -> Value:
        """An `M_Vector4`."""
        return self.lua.table(fields=dict(zip("xyzw", map(float, (*values, 1.0)), strict=False)))

    def opaque(self, content: object) -> Value:
        return Userdata(content)
