"""Natives for the start and the end of a match or a mission."""

from coney.scripting.ending import Ending
from coney.scripting.natives.cameras import BLACK
from coney.scripting.natives.table import native
from coney.scripting.stage import Phase, Stage, ticks_in
from coney.scripting.text import plain
from coney.sim.cards import Fade, Intro, SoundCue

COUNTDOWN_TICKS = ticks_in(4000)
_SOUNDS = {ticks_in(3000): "countdown", ticks_in(2000): "countdown", ticks_in(1000): "countdown", 0: "bell"}


class Countdown:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.starts, self.callback = -1, ""
        stage.each_tick(Phase.HUD, self._count)

    def _count(self) -> None:
        if (left := self.starts - self._stage.tick) in _SOUNDS:
            self._stage.board.cue(SoundCue(_SOUNDS[left]))
            if left == 0:
                self._stage.scheduler.call(self.callback)


class GameOverCheck:
    def __init__(self, _stage: Stage) -> None:
        self.on = True


@native("ShowRumbleModeIntro")
def show_intro(stage: Stage, callback: str | None, names: list[str | None]) -> None:
    """Shows two sides' names, and a third name as a title, counts down for 4 s and then calls back."""
    stage.board.remove(Fade, BLACK)  # a disc's arena is dark until now
    countdown = stage.part(Countdown)
    countdown.starts, countdown.callback = stage.tick + COUNTDOWN_TICKS, callback or ""
    stage.board.post(Intro(plain(names[2]), plain(names[0]), plain(names[1]), countdown.starts))


@native("HUDLaunchRumbleWin")
def show_winner(stage: Stage, winner: str | None, reason: str | None) -> None:
    """Ends the match with two lines of text. A press of cross then starts the level's scripts again."""
    stage.part(Ending).declare(winner or "", reason or "")


@native("HUDLaunchMissionComplete", "MissionComplete")
def complete(stage: Stage) -> None:
    """Ends the mission as won. The next try starts at checkpoint 1."""
    if stage.result is None:
        stage.session.checkpoint = 1
        stage.board.cue(SoundCue("win"))
        stage.part(Ending).declare("Mission complete", "", won=True)
        stage.scheduler.call("UnlockAndLoad")  # the disc's, which chooses the next level


@native("HUDLaunchMissionFailed")
def fail(stage: Stage, reason: str | None) -> None:
    """Ends the mission as lost. The next try starts at the checkpoint."""
    if stage.result is None:
        ending = stage.part(Ending)
        retry = ending.retry_callback
        stage.board.cue(SoundCue("lose"))
        ending.declare("Mission failed", plain(reason), (lambda: stage.scheduler.call(retry)) if retry else None)


@native("EnableGameOverCheck", partial=True)
def check_for_defeat(stage: Stage, on: bool) -> None:
    """With false, a disc's mission goes on though every player is knocked out or in cuffs. That the original's switch
    does this is inferred from its name and from where scripts use it."""
    stage.part(GameOverCheck).on = on


@native("HUDSetMissionFailedCallbacks")
def set_retry_callback(stage: Stage, callback: str | None) -> None:
    """Names a function to call for the next try after a failure, in place of starting the level again."""
    stage.part(Ending).retry_callback = callback


@native("GameIsOver")
def is_over(stage: Stage) -> bool:
    """Whether the match or mission has been decided."""
    return stage.is_over
