"""The kinds of card on the board. Fields are int, float, bool, str, tuples or None; the wire format follows them.

Times are ticks, so that a card stays true for someone who joins late. Text is only ever shown.
"""

from dataclasses import dataclass
from enum import IntEnum

from coney.assets.types import Quat, Vec3


@dataclass(frozen=True)
class Card:
    pass


@dataclass(frozen=True)
class Standing(Card):
    """A line of the scoreboard. The slot is the human's id."""

    name: str
    knockouts: int = 0
    falls: int = 0


@dataclass(frozen=True)
class Announcement(Card):
    text: str
    until: int


@dataclass(frozen=True)
class Objective(Card):
    text: str
    done: bool
    since: int


@dataclass(frozen=True)
class Hint(Card):
    """`{square}` and the like stand for that button on the player's current device, here and in a prompt."""

    text: str


@dataclass(frozen=True)
class Prompt(Card):
    """Shown to a player near an entity or a point."""

    text: str
    position: Vec3
    radius: float


@dataclass(frozen=True)
class Stopwatch(Card):
    label: str
    ms: int  # at the tick `since`
    since: int
    direction: int  # 1 counts up, -1 down, 0 is halted
    pace: float = 1.0  # of the ticks from `since` on; the watch keeps to real time


@dataclass(frozen=True)
class Tally(Card):
    """A labelled count, or with `out_of` above 0 a bar."""

    label: str
    value: int
    out_of: int
    colour: Vec3


@dataclass(frozen=True)
class RadarMark(Card):
    """An objective's place, on the radar and in the world. It follows `entity` unless that is NOBODY."""

    entity: int
    position: Vec3
    colour: Vec3


class Saying(IntEnum):
    """The interface texts that the HUD has a place for, by the disc's numbers."""

    MUG = 1
    REVIVE = 4
    FIGHT = 0x3F
    REPLAY = 0xDB
    NO_WINNER = 0xE0
    NEW_OBJECTIVE = 0xE5
    NEW_BONUS = 0xE6
    STEER_MUGGING = 0x180


@dataclass(frozen=True)
class Phrase(Card):
    """Replaces the HUD's own words for the `Saying` that is the slot."""

    text: str


@dataclass(frozen=True)
class PanelRule(Card):
    fades: bool  # the player's panel, while nothing on it changes


@dataclass(frozen=True)
class OrdersRule(Card):
    shown: bool  # the wheel of orders, while its button is held


@dataclass(frozen=True)
class ScriptMenu(Card):
    """The host is asked to choose: from the main menu, or a Rumble's set-up."""

    is_rumble: bool
    serial: int  # so that one that is asked for again at once is seen to be new
    gangs: tuple[str, ...] = ()  # those of the disc's arenas


@dataclass(frozen=True)
class HudHidden(Card):
    pass


@dataclass(frozen=True)
class ScriptCamera(Card):
    """Replaces the follow camera. With a `target` entity, `eye` and `aim` are from its feet, and the eye circles it."""

    eye: Vec3
    aim: Vec3
    fov: float
    since: int
    blend_ticks: int
    target: int = -1
    degrees_per_second: float = 0.0


@dataclass(frozen=True)
class Fade(Card):
    """Slot 0 is the fade to black, 1 the letterbox and 2 the motion blur. Each goes from `start` to `end`, of 1."""

    start: float
    end: float
    since: int
    ticks: int


@dataclass(frozen=True)
class Intro(Card):
    """The sides' names and the countdown to the tick `starts`."""

    title: str
    first: str
    second: str
    starts: int


@dataclass(frozen=True)
class Result(Card):
    """The match is decided. A player asks for a rematch by pressing cross."""

    winner: str
    reason: str
    since: int
    gang: int = -1  # the winners, if a gang won
    human: int = -1  # the winner, if one man did


@dataclass(frozen=True)
class Checkpoint(Card):
    """How far the mission has come."""

    number: int


@dataclass(frozen=True)
class Music(Card):
    """An empty `track` is silence."""

    track: str
    bar_ms: float = 0.0  # above 0, it replaces the track's own
    volume: float = 1.0
    loop: bool = True


@dataclass(frozen=True)
class Ambience(Card):
    """A sound that loops under everything, wherever the player is."""

    sound: str


@dataclass(frozen=True)
class MovieCue(Card):
    """A cue that halts a game played alone for a movie."""

    name: str


@dataclass(frozen=True)
class Performance(Card):
    """One of a disc's scenes, which each client plays from its own copy. The slot is the scene's id."""

    scene: str
    since: int
    position: Vec3  # of the scene's origin
    rotation: Quat
    roles: tuple[int, ...]  # the entity in each, or NOBODY
    objects: tuple[int, ...]
    loops: bool
    cinematic: bool
    until: int | None = None  # once it has ended; its camera then glides back
    blend_ticks: int = 0

    @property
    def is_cinematic_now(self) -> bool:
        return self.cinematic and self.until is None


@dataclass(frozen=True)
class Subtitle(Card):
    text: str
    since: int
    title_ticks: int = 0  # above 0 it is a title card, which shows whatever the player's setting


@dataclass(frozen=True)
class SkipVote(Card):
    """The scene may be skipped, and will be when enough players have asked."""

    voters: tuple[int, ...]
    needed: int


MOUTH = (0.0, 0.0, 1.8)  # from a speaker's feet


@dataclass(frozen=True)
class Voice(Card):
    """A sound that keeps time with the game, and stops if its card is taken down. The slot is whose it is."""

    sound: str
    since: int
    position: Vec3 | None = None
    speaker: int = -1  # a human, whose head it then keeps to
    insists: bool = False  # while it sounds, those that yield are turned down
    yields: bool = False


@dataclass(frozen=True)
class Gaze(Card):
    """The human whose id is the slot turns his head to an entity, until a tick."""

    target: int
    until: int


@dataclass(frozen=True)
class SoundCue(Card):
    sound: str
    placed: bool = False
    position: Vec3 = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class SoundOptions(Card):
    paused: bool = False  # the level's sounds, but not the music
    music_volume: float = 1.0  # a factor on the player's own setting


@dataclass(frozen=True)
class HudOptions(Card):
    radar: bool = True
    radar_scale: float = 1.0  # a factor on the radar's radius
    panel: bool = True  # the player's name, rage and items
    rings_forced: bool = False  # his health rings show as if SELECT were held


@dataclass(frozen=True)
class FollowCameraTurn(Card):
    """A cue that swings the follow camera at once. The player may then turn it as he likes."""

    heading: float  # radians, as a human's: the way that it looks
    pitch: float  # radians, positive from above
    sets_heading: bool = True
    sets_pitch: bool = True


@dataclass(frozen=True)
class Weather(Card):
    """Particles all round the camera."""

    effect: str  # "rain", "mist", "litter" or "smoke"


@dataclass(frozen=True)
class Drops(Card):
    """A layer of rain, in place of the usual one."""

    colour: tuple[float, float, float, float]
    scroll: tuple[float, float]  # pictures a tick, across and down
    repeats: tuple[int, int] = (1, 1)  # of the picture, across and down the view
    sprite: int = 0  # as a `Graffiti` has it; without a picture the layer is particles


@dataclass(frozen=True)
class Plume(Card):
    """A source of particles, as an `Emitter` of the scenery is."""

    effect: str
    position: Vec3
    size: float


@dataclass(frozen=True)
class Vent(Card):
    """A source of puffs, which are thrown out at `velocity` and fade as they grow."""

    position: Vec3
    velocity: Vec3
    drags: tuple[float, float]  # the share of its level and its upward speed that a puff loses in its life
    colour: tuple[float, float, float, float]
    sizes: tuple[float, float]  # at birth and at the end
    life: float  # seconds
    puffs: int  # in the air at once


@dataclass(frozen=True)
class Burst(Card):
    """Particles let fly once, at the tick `since`, from all over a rectangle with these half sides."""

    effect: str  # "glass", "splinters", "sparks" or "blast"
    position: Vec3
    since: int
    across: Vec3 = (0.0, 0.0, 0.0)
    up: Vec3 = (0.0, 0.0, 0.0)


@dataclass(frozen=True)
class Dents(Card):
    """Masks of the parts of the car whose id is the slot."""

    dented: int = 0
    missing: int = 0


@dataclass(frozen=True)
class FogColour(Card):
    colour: Vec3


@dataclass(frozen=True)
class Air(Card):
    """Replaces these parts of the scenery's `Atmosphere`."""

    world_ambient: Vec3 = (0.157, 0.157, 0.157)
    fog_start: float = 0.5
    tint: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)


@dataclass(frozen=True)
class ScriptLight(Card):
    """A `Light` that joins the scenery's. Ambient and directional colours include the default brightness."""

    type: int
    colour: Vec3
    position: Vec3 = (0.0, 0.0, 0.0)
    direction: Vec3 = (0.0, 0.0, -1.0)
    radius: float = 0.0
    reaches_objects: bool = True
    reaches_world: bool = False
    corona_size: float = 0.0
    flickers: bool = False


@dataclass(frozen=True)
class Tint(Card):
    """Multiplies the colours of the entity whose id is the slot."""

    colour: Vec3


@dataclass(frozen=True)
class Graffiti(Card):
    """A tag about 2.4 m wide, on the wall that someone with this heading faces. `position` is its middle."""

    text: str
    position: Vec3
    heading: float
    colour: Vec3
    painted: float  # the share of it that is done
    sprite: int = 0  # a picture of the disc's, in place of the text: the sheet's number times 65536, plus the rectangle
    depth: float = 1.0  # where tags overlap, the deeper lies under the other


@dataclass(frozen=True)
class Knack(Card):
    """How a player is getting on with a "lock", a "stereo" or a "tag"."""

    game: str
    done: float  # a share
    # A lock's pin: its radians a tick from `since`, and how near the top it must stop. A screw's turn. A tag's cursor.
    point: tuple[float, float]
    since: int = 0


@dataclass(frozen=True)
class Stencil(Card):
    """The line that a player is tracing for a tag."""

    cells: str  # x and y of each point, a byte each, in hex


@dataclass(frozen=True)
class CameraSubject(Card):
    """Whom the follow camera is on instead. The slot is the player's own human plus 1, or 0 for anyone."""

    human: int


@dataclass(frozen=True)
class LookBehind(Card):
    buttons: int  # any of them turns the follow camera round


class CameraFeature(IntEnum):
    """What scripts can switch off, by the disc's numbers."""

    STEERING = 0
    SPRINT_ZOOM = 5
    SHAKE = 6
    AUTO_FOLLOW = 10
    LOOK_BEHIND = 11


@dataclass(frozen=True)
class CameraSwitch(Card):
    """The slot is the `CameraFeature`."""

    on: bool


@dataclass(frozen=True)
class Pace(Card):
    """How fast ticks come, as a share of the usual: `share` from the tick `since`, and `before` until then."""

    share: float
    since: int
    before: float
