"""Enters a disc's level in the original's order: the preloads, `global.lua`, the level's script, the start callback."""

import dataclasses
import functools
from typing import TextIO

from coney.assets.store import AssetStore
from coney.errors import ConeyError
from coney.scripting.cast import Cast
from coney.scripting.disc.configuration import Configuration
from coney.scripting.disc.defeat import Defeat
from coney.scripting.disc.markers import complete_markers, scripted_markers
from coney.scripting.disc.modes import GAMES, STORY, level_number, model_mode, own_modes
from coney.scripting.disc.seating import Seating, hold_parked
from coney.scripting.fixtures import Fixture, Fixtures
from coney.scripting.lua.budget import Limits
from coney.scripting.natives.flow import Dice
from coney.scripting.natives.poses import Arrests
from coney.scripting.natives.rumble import Rumble, read_lists
from coney.scripting.natives.story import Story
from coney.scripting.natives.wording import post_phrases
from coney.scripting.places import Flag
from coney.scripting.props import Props
from coney.scripting.session import Session
from coney.scripting.stage import Phase, Stage
from coney.sim.board import Board, Change
from coney.sim.cards import Air, Drops, FogColour, MovieCue, ScriptLight, Vent, Weather
from coney.sim.simulation import Simulation

_PRELOADS = ("enum_preload", "config_preload", "config_preload2", "config_preload3")
_FRONT_END = "level100"
_FRONT_END_START = "Menu.onStart"
_ENGINE_FLAGS = ("CrimeScene", "GangCall")
_BOOT_LIMITS = Limits(steps=30_000_000)  # the preloads are very long, and no tick is waiting for them
_LOOKS = (Air, Drops, FogColour, ScriptLight, Vent, Weather)


class DiscLevel:
    """Either the level's own scripts run the match, or they run once unseen to dress it for one of Coney's modes."""

    def __init__(self, store: AssetStore, simulation: Simulation, session: Session, trace: TextIO | None) -> None:
        self._store, self._simulation, self._session, self._trace = store, simulation, session, trace
        self._name, self._mode, self._story = simulation.level.name, session.terms.mode, session.kept(Story)
        self._placements = simulation.level.placements
        self._looks: list[Change] = []
        self._zones = {0}
        self._fixtures: list[Fixture] = []
        self._intro: str | None = None
        self.runs_own_scripts = self._mode in own_modes(store, self._name)
        simulation.level = dataclasses.replace(simulation.level, placements=())  # they are the `Props`' business
        self._configure()
        if not self.runs_own_scripts:
            self._survey()
        elif self._mode in GAMES:
            offered = session.kept(Rumble).arenas.get(level_number(self._name) or 0)
            if offered and GAMES[self._mode].number not in offered:
                session.say(f"warning: the disc's menu has no {self._mode} in {self._name}, so it may not work")
        simulation.restart()
        simulation.define_bindings(())

    def _unseen_stage(self) -> Stage:
        return Stage(self._store, self._simulation, Board(), self._session, self._trace)

    def _configure(self) -> None:
        """What the original does before its menus. A level that follows another needs only the results."""
        stage, story, configuration = self._unseen_stage(), self._story, self._session.kept(Configuration)
        stage.lua.budget.limits = _BOOT_LIMITS
        if story.level:
            configuration.apply(stage)
        else:
            story.level = _FRONT_END
            for name in _PRELOADS:
                stage.scheduler.run_file(name)
        if self._mode != STORY and not configuration.gangs:
            read_lists(stage, "global")
        self._simulation.tables.gangs[:] = configuration.rosters() or self._simulation.tables.gangs
        story.next_level = None

    def _survey(self) -> None:
        stage, checkpoint = self._unseen_stage(), self._session.checkpoint
        if mode := model_mode(self._store, self._name, self._mode):
            self._run_scripts(stage, mode)
            stage.scheduler.call(stage.scheduler.start_function)
        self._mark(stage)
        self._looks = [change for change in stage.board.standing() if change.kind in _LOOKS]
        self._fixtures = list(stage.part(Fixtures).by_handle.values())
        self._zones, self._story.next_level, self._session.checkpoint = stage.part(Props).zones, None, checkpoint

    def _mark(self, stage: Stage) -> None:
        level = self._simulation.level
        self._simulation.level = dataclasses.replace(level, markers=complete_markers(level, scripted_markers(stage)))

    def _run_scripts(self, stage: Stage, mode: str) -> None:
        self._story.level = self._name
        if mode in GAMES:
            self._session.kept(Rumble).game = GAMES[mode]
        stage.part(Dice).use_disc_table()
        stage.scheduler.run_file("global")
        stage.scheduler.run_file(self._name)
        stage.part(Props).add_placed(self._placements)
        for name in _ENGINE_FLAGS:
            stage.handles.add(Flag(name, (0.0, 0.0, 0.0)))
        stage.scheduler.serve_files()

    def begin(self, stage: Stage) -> None:
        """All that comes before the start callback."""
        if self.runs_own_scripts:
            stage.each_tick(Phase.WORLD, functools.partial(hold_parked, stage, stage.world.humans["air_ticks"]))
            stage.part(Arrests).last = True
            if self._mode == STORY:
                stage.part(Defeat)
            post_phrases(stage)
            self._run_scripts(stage, self._mode)
        else:
            for change in self._looks:
                stage.board.apply(change)
            for fixture in self._fixtures:
                fixture.copy_to(stage)
            stage.part(Props).zones = set(self._zones)
            stage.part(Props).add_placed(self._placements)

    def started(self, stage: Stage) -> None:
        """After the start callback, when the scripts should have made the player."""
        if not self.runs_own_scripts:
            return
        if self._name == _FRONT_END:
            stage.scheduler.call(_FRONT_END_START)
        record, checkpoint = self._story.record(self._name), self._session.checkpoint
        if stage.part(Cast).human_of(0) is None:
            if record and self._mode == STORY and self._session.round == 1 and checkpoint > max(record.checkpoints, 1):
                raise ConeyError(f"{self._name} has no checkpoint {checkpoint}; choose from 1 to {record.checkpoints}")
            self._mark(stage)
        if record and record.has_intro and checkpoint == 1 and self._session.round == 1:
            self._intro = f"l{record.number}_in"

    def seat(self, stage: Stage, player: int) -> None:
        if self.runs_own_scripts:
            stage.part(Seating).seat(player, chooses=self._mode != STORY)
            if self._intro:
                stage.board.cue(MovieCue(self._intro), player)
                self._intro = None
