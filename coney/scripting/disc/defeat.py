"""Ends a disc's mission once every player is knocked out or in cuffs, since its scripts need not."""

from coney.assets.timing import TICK_HZ
from coney.scripting.cast import Cast
from coney.scripting.handles import HumanId
from coney.scripting.natives.humans import is_alive, is_out
from coney.scripting.natives.results import GameOverCheck, fail
from coney.scripting.players import Players
from coney.scripting.stage import Phase, Stage

_GRACE_SECONDS = 5  # in which a script or a friend can still bring him back


class Defeat:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._beaten_seconds = stage, 0
        stage.each_tick(Phase.HUD, self._watch)

    def _watch(self) -> None:
        stage = self._stage
        if stage.tick % TICK_HZ:
            return
        seated = map(stage.part(Cast).human_of, stage.session.kept(Players).present)
        heroes = [HumanId(human) for human in seated if human is not None]
        beaten = heroes and not any(is_alive(stage, hero) for hero in heroes)
        counts = beaten and stage.part(GameOverCheck).on and not stage.is_over
        self._beaten_seconds = self._beaten_seconds + 1 if counts else 0
        if self._beaten_seconds > _GRACE_SECONDS:
            fail(stage, "You were knocked out." if is_out(stage, heroes[0]) else "You were arrested.")
