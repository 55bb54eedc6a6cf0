"""Keeps a profile's progress and records up to date with a game."""

from collections.abc import Callable

from coney.assets.timing import TICK_HZ
from coney.client.game import Game
from coney.client.profiles import MISSION, MOST_CHECKPOINTS, Profile, Profiles
from coney.errors import ConeyError
from coney.sim.cards import Checkpoint, Intro, Result, Standing


class RecordKeeper:
    def __init__(self, game: Game, profiles: Profiles, name: str, report: Callable[[str], object]) -> None:
        self._game, self._profiles, self._name, self._report = game, profiles, name, report
        self._mode, self._serial = game.session.mode, game.level_serial
        self._began = game.tick
        self._knockouts = 0
        self._result = game.card(Result)  # one that was decided before he came is not his
        self._failed = False

    def follow(self) -> None:
        """After each frame."""
        game = self._game
        if game.level_serial != self._serial:
            self.finish()
            self._mode, self._serial, self._began = game.session.mode, game.level_serial, game.tick
        if not game.changes:
            return
        if standing := game.card(Standing, game.session.own_id):
            self._knockouts = max(self._knockouts, standing.knockouts)
        for change in game.changes:
            match change.card:
                case Intro(starts=starts):
                    self._began = starts
                case Checkpoint(number=number) if self._mode == MISSION and number <= MOST_CHECKPOINTS:
                    self._save(Profile.reach, number)
        if (result := game.card(Result)) != self._result:
            self._result = result
            if result:
                ms = max(round((result.since - self._began) * 1000 / TICK_HZ), 1)
                self._save(Profile.count_match, self._mode, game.has_won(result), ms)
                self.finish()
            else:
                self._began = max(self._began, game.tick)

    def finish(self) -> None:
        """When a match is left. An endless one has only knockouts to show."""
        if self._knockouts:
            self._save(Profile.count_knockouts, self._mode, self._knockouts)
        self._knockouts = 0

    def _save(self, change: Callable[..., None], *arguments: object) -> None:
        try:
            self._profiles.update(self._name, lambda profile: change(profile, *arguments))
        except (ConeyError, OSError) as error:
            if not self._failed:
                self._report(f"progress is not being saved: {error}")
            self._failed = True
