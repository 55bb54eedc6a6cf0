"""Reads the TOML files that describe the clips."""

import dataclasses
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from coney.assets.builtin.people.keys import Pose, parse_pose
from coney.errors import ConeyError

T = TypeVar("T")


@dataclass(frozen=True)
class Gait:
    """A way of stepping, in metres, degrees and shares of a cycle."""

    contact: float  # how long each foot is down
    lift: float
    bob: float  # above 0 the hips sink over the planted foot, as in a run
    pose: str = ""  # with none, each actor steps in his first key's
    behind: float = 0.0  # how far the feet's sweep is behind the hips
    heel: float = 0.0  # toes up on landing
    push: float = 0.0  # heel up on leaving
    kick: float = 0.0  # how early in the swing the foot is highest
    twist: float = 0.0
    sway: float = 0.0
    arms: tuple[float, float] = (0.0, 0.0)  # the hands' swing forward, and their rise in front


@dataclass(frozen=True)
class Sheet:
    """One clip, or with `partner_keys` a pair. docs/people.md explains each field."""

    name: str
    frames: int
    keys: str = ""
    loop: bool = False
    mirror: bool = False
    footwork: bool = True
    blow: float = 0.0
    swing: float = 0.0
    gait: str = ""
    cycles: int = 1
    course: float = 0.0
    travel: float = 0.0
    speeds: Sequence[float] = ()

    partner_keys: str = ""
    partner: int | None = None
    partner_frames: int | None = None
    place: Sequence[float] = ()
    climb_reach: float = 0.0

    hit: int = 0
    live: Sequence[int] = ()
    part: str = ""
    window: int | None = None
    end: int | None = None
    recovery: int | None = None
    duck: int | None = None
    warn: int | None = None
    counter: Sequence[int] = ()
    object: int | None = None
    use: int | None = None
    thud: int | None = None
    blows: Sequence[int] = ()
    blows_taken: Sequence[int] = ()
    knockdown: int | None = None
    partner_knockdown: int | None = None

    direction: tuple[float, float] = (0.0, 1.0)
    reach: float = 1.0
    far: float = 1.25
    damage: int = 0
    code: int = 0x0A
    stuns: bool = False
    low: bool = False


@dataclass(frozen=True)
class Library:
    poses: dict[str, Pose]
    gaits: dict[str, Gait]
    sheets: dict[int, Sheet]


def read_toml(path: Path) -> dict[str, Any]:
    try:
        return tomllib.loads(path.read_text(encoding="utf-8-sig"))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise ConeyError(f"{path.name}: {error}") from error


def filled(kind: type[T], fields: Mapping[str, Any], where: str) -> T:
    """A dataclass from a table, with a misspelt or missing key named."""
    try:
        return kind(**fields)
    except TypeError as error:
        raise ConeyError(f"{where}: {str(error).partition('() ')[2]}") from error


def read_library(folder: Path) -> Library:
    shared = read_toml(folder / "poses.toml")
    poses: dict[str, Pose] = {}
    for name, text in shared["poses"].items():
        poses[name] = parse_pose(text, poses)
    gaits = {name: filled(Gait, fields, f"gait {name}") for name, fields in shared["gaits"].items()}

    tables: dict[int, dict[str, Any]] = {}
    for path in sorted((folder / "moves").glob("*.toml")):
        for key, table in read_toml(path).items():
            if not key.isdecimal() or tables.setdefault(int(key), table) is not table:
                raise ConeyError(f"{path.name}: [{key}] must be an anim id that no other file has")

    def inherited(anim: int) -> dict[str, Any]:
        if anim not in tables:
            raise ConeyError(f"a clip is like {anim}, which no file defines")
        own = dict(tables[anim])
        return inherited(own.pop("like")) | own if "like" in own else own

    sheets = {}
    for anim in tables:
        fields = inherited(anim)
        ways = fields.pop("ways", 1)
        sheet = filled(Sheet, fields, f"clip {anim}")
        for way in range(ways):  # clockwise from the front
            angle = (180 - way * 360 / ways) % 360 - 180
            turned: dict[str, Any] = {"course": angle} if sheet.gait else {"blow": angle}
            sheets[anim + way] = dataclasses.replace(sheet, **turned) if way else sheet
    return Library(poses, gaits, sheets)
