"""Natives for whom the follow cameras are on and how fast time passes. Each player has a screen to himself."""

import math

from coney.scripting.handles import HumanId
from coney.scripting.natives.table import native
from coney.scripting.players import Players
from coney.scripting.stage import Stage
from coney.sim.board import EVERYONE
from coney.sim.cards import CameraFeature, CameraSubject, CameraSwitch, LookBehind, Pace
from coney.sim.limits import MAX_PLAYERS, NOBODY
from coney.sim.pace import SLOWEST, pace_at

_ADD, _REMOVE, _CLEAR = range(3)
_MOST_ADDED = 4
_NOTICE_TICKS = 8  # of real time, so that every client hears of a change of pace before it comes


class Subjects:
    """The humans that cameras follow, by handle. Players' humans are on the list until a script takes them off."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self.added: list[int] = []
        self.removed: set[int] = set()
        self.cleared = False
        stage.on_forget(self._forget)

    def _forget(self, handle: int) -> None:
        if handle in self.added or handle in self.removed or self._stage.board.slots(CameraSubject):
            self.added = [other for other in self.added if other != handle]
            self.removed.discard(handle)
            self.show(gone=self._stage.handles.human(handle))

    def show(self, gone: int | None = None) -> None:
        stage = self._stage
        added = [human for handle in self.added if (human := stage.handles.human(handle)) is not None]
        removed = {human for handle in self.removed if (human := stage.handles.human(handle)) is not None}
        seated = (int(stage.world.players[player].human) for player in sorted(stage.session.kept(Players).present))
        played = [human for human in seated if human not in (NOBODY, gone)]
        # A script that lists any player afresh is taken to mean those too whom it does not know of.
        own_views = not self.cleared or not set(added).isdisjoint(played)
        listed = [human for human in played if own_views and human not in removed] + added
        wanted = {human + 1 for human in removed} | (set() if own_views else {0})
        for slot, card in stage.board.slots(CameraSubject).items():
            if slot not in wanted or card.human == gone:
                stage.board.remove(CameraSubject, slot)
        for slot in wanted if listed else ():
            stage.board.post(CameraSubject(listed[0]), slot)


@native("CamTarget")
def list_subject(stage: Stage, mode: int, _camera: int, human: HumanId | None) -> bool:
    """Mode 0 puts a human on the list of those that cameras follow, 1 takes him off and 2 clears it. Players start on
    it, and up to four others fit. A player who is not on it sees the first who is; while it is empty, cameras stay
    where they were."""
    subjects = stage.part(Subjects)
    if mode == _CLEAR:
        subjects.added, subjects.removed, subjects.cleared = [], set(), True
    elif human is None or mode > _CLEAR:
        return False
    else:
        handle, humans = stage.handles.of(human), stage.world.humans
        others = [other for other in subjects.added if other != handle]
        unplayed = sum(humans[stage.handles.human(other) or 0].player == NOBODY for other in others)
        if mode == _REMOVE:
            subjects.added, subjects.removed = others, subjects.removed | {handle}
        elif unplayed >= _MOST_ADDED and humans[human].player == NOBODY:
            return False
        elif handle not in subjects.added:
            subjects.added, subjects.removed = [*others, handle], subjects.removed - {handle}
    subjects.show()
    return True


@native("CamAssignRevCamButton")
def set_look_behind(stage: Stage, buttons: int) -> None:
    """Chooses the button, as a mask, that turns each player's follow camera round while it is held; 0 for none. R1,
    the usual one, does so only with no enemy within 20 m, since it also blocks."""
    stage.board.post(LookBehind(buttons & 0xFFFF))


@native("CamEnable", partial=True)
def switch_feature(stage: Stage, feature: int, on: bool, player: int) -> None:
    """Switches a feature of the follow camera: 0 turning and zooming by hand, 5 the zoom in a sprint, 6 shaking,
    10 swinging in behind, 11 looking behind. 0 and 5 may be for one player, counted from 0. The others change nothing,
    since Coney lacks what they switch: a shared screen (3, 4, 13), the rail camera (2, 7, 8, 12), the camera for
    power moves (9) and a second test against walls (1)."""
    if feature not in tuple(CameraFeature):
        return
    if player < 0 or feature not in (CameraFeature.STEERING, CameraFeature.SPRINT_ZOOM):
        stage.board.remove_for_all(CameraSwitch, feature)
        player = EVERYONE
    if player < MAX_PLAYERS:
        stage.board.post(CameraSwitch(on), feature, player)


@native("CamSetSplitMode", partial=True)
def set_split(stage: Stage) -> None:
    """Changes nothing. It chooses how two players share a screen, and here each has a whole one."""


@native("HuSetSlowMo")
def set_slow_motion(stage: Stage, share: float) -> None:
    """Slows the whole match, for everyone, to a share of its speed from 0.1 up; 0 or 1 ends that. The ticks are the
    same, but come further apart, from a quarter of a second after the call. Scripts' timers keep to real time."""
    now = pace_at(stage.board, stage.tick)
    wanted = max(share, SLOWEST) if 0 < share < 1 else 1.0
    if wanted != pace_at(stage.board, math.inf):
        stage.board.post(Pace(wanted, stage.tick + math.ceil(_NOTICE_TICKS * now), now))
