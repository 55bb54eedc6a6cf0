"""One level in play: the simulation and its scripts. This is what a server ticks."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import TextIO

from coney.assets.store import AssetStore
from coney.errors import ConeyError
from coney.scripting.cast import Cast
from coney.scripting.catalog import MODE_PREFIX, Catalog, ModeInfo
from coney.scripting.disc.entry import DiscLevel
from coney.scripting.disc.modes import disc_modes, is_disc_level, own_modes
from coney.scripting.furnishing import furnish
from coney.scripting.natives.callbacks import tell_of_company
from coney.scripting.natives.poses import Arrests
from coney.scripting.natives.rumble import Rumble
from coney.scripting.natives.story import Story
from coney.scripting.players import Player, Players, find_character
from coney.scripting.session import Session, Terms
from coney.scripting.stage import Stage
from coney.sim import simulation
from coney.sim.ai.difficulty import NORMAL, temper_for
from coney.sim.board import Board
from coney.sim.inputs import Input
from coney.sim.limits import MAX_PLAYERS, NOBODY

__all__ = ["KERNEL_GROUPS", "Match", "MatchOptions", "find_character", "list_modes"]

KERNEL_GROUPS = simulation.KERNEL_GROUPS
DEFAULT_MODE = "free-for-all"
DEFAULT_LEVEL = "boardwalk"
DEFAULT_MAX_PLAYERS = 64
PRACTICE_LEVELS = ("parkour", "fightyard")  # explored, unless a mode or opponents are asked for


@dataclass(frozen=True)
class MatchOptions:
    """What was asked for. None leaves the choice to the mode."""

    level: str | None = None
    mode: str | None = None
    ai: int | None = None
    max_players: int | None = None
    checkpoint: int | None = None
    seed: int | None = None
    gangs: tuple[str, ...] = ()  # the first side's, then the second's
    versus: bool | None = None  # False keeps all the players on one side
    difficulty: str | None = None
    script_trace: TextIO | None = None
    attended: bool = False  # a player hosts it


def list_modes(store: AssetStore) -> list[ModeInfo]:
    """The default comes first."""
    on_disc = disc_modes(store)
    arenas = tuple(dict.fromkeys(level for mode in on_disc for level in mode.levels))
    own = [mode._replace(levels=mode.levels + arenas * (len(mode.levels) > 1)) for mode in Catalog(store).modes()]
    return [*sorted(own, key=lambda mode: mode.name != DEFAULT_MODE), *on_disc]


def _settle(store: AssetStore, catalog: Catalog, options: MatchOptions) -> Terms:
    modes = {mode.name: mode for mode in catalog.modes()}
    if options.mode and not options.level:
        modes |= {mode.name: mode for mode in disc_modes(store)}
    own = own_modes(store, options.level or "")
    natural = own[0] if own else "explore" if options.level in PRACTICE_LEVELS else DEFAULT_MODE
    name = (options.mode or (DEFAULT_MODE if options.ai else natural)).lower()
    if name not in modes and name not in own:
        raise ConeyError(f"there is no mode named {name!r}; choose from {', '.join([*modes, *own])}")
    if name in modes and modes[name].only_there and options.level not in (None, *modes[name].levels):
        raise ConeyError(f"{name} is played only in {' or '.join(modes[name].levels)}; leave out --level")
    if name in modes and (count := modes[name].checkpoints) and (options.checkpoint or 1) > count:
        raise ConeyError(f"{name} has no checkpoint {options.checkpoint}; choose from 1 to {count}")
    return Terms(
        level=options.level or next(iter(modes[name].levels), DEFAULT_LEVEL),
        mode=name,
        ai=options.ai,
        max_players=options.max_players or DEFAULT_MAX_PLAYERS,
        gangs=options.gangs,
        versus=options.versus is not False,
        difficulty=options.difficulty or NORMAL,
        attended=options.attended,
    )


class Match:
    def __init__(self, store: AssetStore, options: MatchOptions, earlier: Session | None = None) -> None:
        catalog = earlier.catalog if earlier else Catalog(store)
        self.options = _settle(store, catalog, options)
        self.simulation = simulation.Simulation(store, self.options.level, store.tables(), options.seed or 0)
        self.board = Board()
        self.session = Session(catalog, terms=self.options)
        self.session.checkpoint = options.checkpoint or 1
        if earlier:
            self.session.carry_over(earlier, but=Players)
        self.result: dict[str, object] | None = None  # of the first round that was decided
        self._store, self._trace = store, options.script_trace
        self._asked, self._story = options, self.session.kept(Story)
        self._players = self.session.kept(Players).present
        self._disc: DiscLevel | None = None
        if is_disc_level(store, self.options.level):
            self._disc = DiscLevel(store, self.simulation, self.session, self._trace)
        self.sequel: Match | None = None  # the level that the story has gone on to
        self._begin()

    @property
    def modded(self) -> bool:
        return self.session.catalog.modded or bool(self._store.replacements())

    @property
    def stubs_called(self) -> Mapping[str, int]:
        return dict(sorted(self.session.stubs_called.items()))

    def _begin(self) -> None:
        """Make a fresh Lua state, and run the mode and then the mods in it."""
        self.session.round += 1
        self.simulation.minds.set_temper(temper_for(self.options.difficulty, NORMAL))
        self.stage = stage = Stage(self._store, self.simulation, self.board, self.session, self._trace)
        stage.part(Arrests)
        if self._disc:
            self._disc.begin(stage)
        else:
            furnish(stage)
            stage.scheduler.run_file(self.options.level)  # such as the script beside a map
        stage.scheduler.run_file(MODE_PREFIX + self.options.mode)
        for mod in self.session.catalog.mods():
            stage.scheduler.run_file(mod)
        if self.session.round == 1:
            stage.hooks.fire("startup")
        stage.scheduler.serve_files()
        stage.scheduler.call(stage.scheduler.start_function)
        if self._disc:
            self._disc.started(stage)
        stage.hooks.fire("level")
        for player in sorted(self._players):
            self._seat(player)

    def _seat(self, player: int) -> None:
        if self._disc:
            self._disc.seat(self.stage, player)
        self.stage.hooks.fire("join", player + 1)

    def join(self, name: str, character: str = "") -> int:
        """Seat a player and return his number. A character that this server lacks leaves the choice to the mode."""
        player = next((number for number in range(MAX_PLAYERS) if number not in self._players), None)
        if player is None:
            raise ConeyError(f"a match has room for {MAX_PLAYERS} players")
        try:
            self._players[player] = Player(name, find_character(self.simulation.tables, character))
        except ConeyError:
            self._players[player] = Player(name)
        record = self.simulation.world.players[player]
        record.active, record.human, record.input = 1, NOBODY, Input.new()
        self.stage.part(Cast).welcome(player)
        self._seat(player)
        tell_of_company(self.stage, player, joined=True)
        self._restart_if_wanted()
        return player

    def leave(self, player: int) -> None:
        """The computer takes his human, unless the mode removes it."""
        tell_of_company(self.stage, player, joined=False)
        self.stage.hooks.fire("leave", player + 1)
        self.stage.part(Cast).give(player, None)
        self.simulation.world.players[player].active = 0
        del self._players[player]
        self.board.clear(player)

    def step(self) -> None:
        self.simulation.step()
        stage = self.stage
        stage.update()
        if stage.result and self.result is None:
            self.result = {"winner": stage.result.winner, "reason": stage.result.reason, "tick": stage.result.since}
        self._restart_if_wanted()

    def _restart_if_wanted(self) -> None:
        stage, asked_for = self.stage, self._story.next_level
        if stage.wants_restart or (asked_for is not None and stage.result is None):
            self._story.next_level = None
            self.sequel = self._open_sequel(asked_for) if asked_for else None
            if self.sequel is None:
                self.simulation.restart()
                self.board.clear()
                self._begin()

    def _open_sequel(self, level: str) -> "Match | None":
        """None if it is this level, or the disc has no such level to play."""
        try:
            if chosen := self.session.kept(Rumble).take_choice(level):
                return Match(self._store, replace(self._asked, checkpoint=None, **chosen._asdict()), self.session)
            if level != self.options.level and own_modes(self._store, level) and is_disc_level(self._store, level):
                return Match(self._store, replace(self._asked, level=level, mode=None, ai=None), self.session)
        except ConeyError as error:
            self.session.say(str(error))
        return None
