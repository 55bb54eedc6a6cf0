"""Natives for script cameras, the follow camera and fades."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from coney.assets.timing import TICK_HZ
from coney.assets.types import Vec3
from coney.scripting.cast import Cast
from coney.scripting.handles import EntityId, HumanId
from coney.scripting.natives.table import native
from coney.scripting.places import Place, ahead, body_of, from_clockwise, moved, point, position_of
from coney.scripting.players import Players
from coney.scripting.stage import Stage
from coney.sim.ai.views import is_on_screen
from coney.sim.board import EVERYONE
from coney.sim.cards import Fade, FollowCameraTurn, ScriptCamera
from coney.sim.limits import NOBODY

BLACK, LETTERBOX, BLUR = range(3)  # the slots of `Fade`
_EFFECTS = ((BLACK, 0.0), (BLACK, 1.0), (LETTERBOX, 1.0), (LETTERBOX, 0.0), (BLUR, 1.0), (BLUR, 0.0))
_LONGEST_SECONDS = 3600
_WIN_RISE = 0.35  # of the eye above what it aims at


class Follow(Place):
    pass


@dataclass
class Shot(Place):
    """With a target, `position` and `aim` are from its feet."""

    aim: Vec3 = (0.0, 0.0, 0.0)
    fov: float = 65.0
    target: int | None = None  # a handle
    degrees_per_second: float = 0.0


class Cameras:
    def __init__(self, stage: Stage) -> None:
        self.follow = self.active = stage.handles.add(Follow("follow", (0.0, 0.0, 0.0)))
        self.starters: dict[int, Callable[[], object]] = {}  # for cameras that post their own cards


def ticks_of(seconds: float) -> int:
    return round(max(0.0, min(seconds, _LONGEST_SECONDS)) * TICK_HZ)


@native("CamSetupFollow")
def follow_camera(stage: Stage) -> int:
    """Returns the follow camera, which each player has on his own human."""
    return stage.part(Cameras).follow


def locked_shot(name: str, position: list[float], fov: float, heading: float, pitch: float) -> Shot:
    eye, tilt = point(position), math.radians(max(-89.0, min(pitch, 89.0)))
    aim = moved(eye, ahead(from_clockwise(heading), 10 * math.cos(tilt), -10 * math.sin(tilt)))
    return Shot(name, eye, aim=aim, fov=fov)


@native("CameraCreateLocked")
def create_locked(
    stage: Stage, name: str | None, position: list[float], fov: float, heading: float, pitch: float
) -> int:
    """Makes a camera with a fixed place and aim. Its heading is as for a flag, and a positive pitch looks down."""
    return stage.handles.add(locked_shot(name or "", position, fov, heading, pitch))


@native("CameraCreateFixed", partial=True)
def create_fixed(
    stage: Stage, name: str | None, target: int, position: list[float], fov: float, offset: list[float]
) -> int | None:
    """Makes a camera that stands still and looks at where something is now. It does not turn after it."""
    if (there := position_of(stage, target)) is None:
        return None
    return stage.handles.add(Shot(name or "", point(position), aim=moved(there, point(offset)), fov=fov))


@native("CameraCreateThird")
def create_third(
    stage: Stage,
    name: str | None,
    target: EntityId,
    fov: float,
    distance: float,
    height: float,
    angle: float,
    offset: list[float],
) -> int:
    """Makes a camera that travels with a human or an object, starting behind it."""
    eye = ahead(body_of(stage, target).heading + from_clockwise(angle), -distance, height)
    return stage.handles.add(Shot(name or "", eye, aim=point(offset), fov=fov, target=stage.handles.of(target)))


@native("CameraCreateWin")
def create_win(
    stage: Stage,
    name: str | None,
    target: EntityId,
    fov: float,
    distance: float,
    angle: float,
    speed: float,
    *rest: float,
) -> int:
    """Makes a camera that starts in front of a human and circles him, in degrees a second."""
    height, _, direction = rest
    eye = ahead(body_of(stage, target).heading + math.radians(angle), distance, height + _WIN_RISE)
    aim, handle, turn = point((0, 0, height)), stage.handles.of(target), speed if direction >= 1 else -speed
    return stage.handles.add(Shot(name or "", eye, aim=aim, fov=fov, target=handle, degrees_per_second=turn))


def show(stage: Stage, shot: Shot, seconds: float, player: int = EVERYONE) -> None:
    target = NOBODY if shot.target is None else stage.handles.entity(shot.target)
    if target is not None:
        fov, blend = max(5.0, min(shot.fov, 150.0)), ticks_of(seconds)
        card = ScriptCamera(shot.position, shot.aim, fov, stage.tick, blend, target, shot.degrees_per_second)
        stage.board.post(card, 0, player)


@native("CameraMakeActive")
def activate(
    stage: Stage, handle: int, seconds: float, _name: str | None = None, viewer: HumanId | None = None
) -> None:
    """Switches everyone, or one human's player, to a camera, gliding there over some seconds. The way back to the
    follow camera is a cut."""
    cameras, camera = stage.part(Cameras), stage.handles.find(handle, Place)
    player = EVERYONE if viewer is None else stage.part(Cast).player_of(viewer)
    if player is None or not isinstance(camera, Shot | Follow):
        return
    if len(stage.session.kept(Players).present) < 2 or handle in cameras.starters:
        player = EVERYONE
    if player == EVERYONE:
        cameras.active = handle
        stage.board.remove_for_all(ScriptCamera, 0)
    if handle in cameras.starters:
        cameras.starters[handle]()
    elif isinstance(camera, Shot):
        show(stage, camera, seconds, player)
    else:
        stage.board.remove(ScriptCamera, 0, player)


@native("CameraGetActive")
def active(stage: Stage) -> int:
    """The camera in use."""
    return stage.part(Cameras).active


@native("CamDelete")
def delete(stage: Stage, handle: int) -> None:
    """Removes a camera. If it was in use, the follow camera takes over."""
    if stage.handles.find(handle, Shot) and handle not in stage.part(Cameras).starters:
        if handle == active(stage):
            activate(stage, follow_camera(stage), 0)
        stage.handles.remove(handle)


@native("CamGetPos")
def position(stage: Stage, handle: int) -> Vec3 | None:
    """Where a locked or fixed camera is."""
    shot = stage.handles.find(handle, Shot)
    return shot.position if shot and shot.target is None else None


@native("CamUseDeathCamera")
def use_death_camera(stage: Stage, human: EntityId) -> None:
    """Switches to a camera that turns slowly above a human."""
    shot = Shot("death", (0.0, -1.8, 3.6), aim=(0.0, 0.0, 0.2), target=stage.handles.of(human), degrees_per_second=15)
    activate(stage, stage.handles.add(shot), 1.5)


@native("CamSetFollowHeading")
def swing(stage: Stage, degrees: float) -> None:
    """Swings each player's follow camera round his human; 180 is behind him."""
    for player in stage.session.kept(Players).present:
        if (human := stage.part(Cast).human_of(player)) is not None:
            heading = float(stage.world.humans[human].heading) + from_clockwise(degrees + 180)
            stage.board.cue(FollowCameraTurn(heading, 0.0, sets_pitch=False), player)


@native("CamSetFollowPos", partial=True)
def swing_to(stage: Stage, position: list[float], player: int) -> None:
    """Swings the follow camera of a player, counted from 0, to the side where a point is. It keeps its distance."""
    if (human := stage.part(Cast).human_of(player)) is not None:
        body = stage.world.humans[human]
        heading = math.atan2(position[0] - body.x, body.y - position[1])
        stage.board.cue(FollowCameraTurn(heading, 0.0, sets_pitch=False), player)


@native("CameraReset")
def reset(stage: Stage, handle: int) -> None:
    """Puts the follow camera back behind each player, or starts a circling camera again."""
    if stage.handles.find(handle, Follow):
        swing(stage, 180)
    elif handle == active(stage):
        activate(stage, handle, 0)


@native("CamSetFollowAngle")
def tilt(stage: Stage, degrees: float) -> None:
    """Tilts each player's follow camera; positive looks down."""
    stage.board.cue(FollowCameraTurn(0.0, math.radians(max(-89.0, min(degrees, 89.0))), sets_heading=False))


@native("CamCanSee")
def can_see(stage: Stage, handle: int) -> bool:
    """Whether any player's follow camera would show a human who stood where something is."""
    where = position_of(stage, handle)
    return where is not None and is_on_screen(stage.world, stage.simulation.mesh, *where)


def _fade(stage: Stage, slot: int, end: float, seconds: float) -> None:
    start = 0.0
    if before := stage.board.get(Fade, slot):
        share = min((stage.tick - before.since) / before.ticks, 1.0) if before.ticks else 1.0
        start = before.start + (before.end - before.start) * share
    stage.board.post(Fade(start, end, stage.tick, ticks_of(seconds)), slot)


@native("ScreenQueueEffect")
def screen_effect(stage: Stage, effect: int, seconds: float) -> None:
    """Over some seconds: 0 fades in, 1 fades out, 2 and 3 bring the letterbox in and out, 4 and 5 the blur."""
    if 0 <= effect < len(_EFFECTS):
        _fade(stage, *_EFFECTS[effect], seconds)


@native("QueueMotionBlurEffect", form=1)
@native("SetMotionAlpha")
def blur(stage: Stage, strength: int, seconds: float = 0.0) -> None:
    """Sets the motion blur, from 0 to 255."""
    _fade(stage, BLUR, min(strength, 255) / 255, seconds)
