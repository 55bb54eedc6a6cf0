"""The result of a match or mission, and the wait for someone to ask for another."""

from collections.abc import Callable

from coney.assets.timing import TICK_HZ
from coney.scripting.cast import Cast
from coney.scripting.players import Players
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import Result
from coney.sim.inputs import Button
from coney.sim.limits import NOBODY

_LEAST_TICKS = 3 * TICK_HZ  # so that the last blows of a fight do not skip its result
_ONLINE_TICKS = 15 * TICK_HZ  # nobody can keep the others waiting


class Ending:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.winners = NOBODY, NOBODY  # a gang and a human
        self.retry_callback: str | None = None
        self._again: Callable[[], object] | None = None
        self._held: set[int] = set()

    def declare(self, winner: str, reason: str, again: Callable[[], object] | None = None, won: bool = False) -> None:
        """`again` takes the place of a restart. `won` is a win for the first player's gang."""
        stage = self._stage
        if (
            won
            and (human := stage.part(Cast).human_of(min(stage.session.kept(Players).present, default=0))) is not None
        ):
            self.winners = int(stage.world.humans[human].gang), human
        if stage.result is None:
            stage.is_over, self._again = True, again
            stage.result = Result(winner, reason, stage.tick, *self.winners)
            stage.board.post(stage.result)
            stage.each_tick(Phase.HUD, self._wait)
            stage.hooks.fire("result", winner, reason)

    def _wait(self) -> None:
        stage = self._stage
        if stage.result is None:
            return
        players, waited = stage.session.kept(Players).present, stage.tick - stage.result.since
        buttons = stage.world.players["input"]["buttons"]
        before, self._held = self._held, {player for player in players if buttons[player] & Button.CROSS}
        if (waited >= _LEAST_TICKS and self._held - before) or (waited >= _ONLINE_TICKS and len(players) != 1):
            if self._again is None:
                stage.wants_restart = True
            else:
                stage.board.remove(Result)
                stage.result, stage.is_over = None, False
                self._again()
