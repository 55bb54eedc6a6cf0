"""Natives for loading scripts, calling them later, and asking about the build."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice
from random import Random

from coney.assets import media
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage


@native("doFile", "doInclude")
def do_file(stage: Stage, name: str | None) -> None:
    """Runs another script now. The name has no ending."""
    if name and not stage.scheduler.run_file(name):
        stage.session.warn(f"there is no script named {name!r}", key=name)


@native("preLoadFile")
def preload_file(stage: Stage, name: str | None, callback: str | None) -> None:
    """Runs a script once the calling code has returned, and then the callback."""

    def arrive() -> None:
        do_file(stage, name)
        stage.scheduler.call(callback)

    stage.scheduler.soon(arrive)


@native("ScheduleFunc")
def schedule(stage: Stage, callback: str | None, delay_ms: int) -> None:
    """Calls the named function once, after a delay."""
    stage.scheduler.schedule(callback, delay_ms)


@native("ScheduleFuncArg1")
def schedule_with(stage: Stage, callback: str | None, argument: int, delay_ms: int) -> None:
    """Calls the named function once, after a delay, with a whole number such as a handle."""
    stage.scheduler.schedule(callback, delay_ms, argument)


@native("FlushScheduledFuncs")
def flush_scheduled(stage: Stage, callback: str | None) -> None:
    """Cancels the waiting calls of one function, or with nil all of them."""
    stage.scheduler.flush(callback)


@native("RegisterUpdate")
def register_update(stage: Stage, callback: str | None) -> None:
    """Names the level's one function to call every tick, with the tick's length in ms. Mods use `Coney.On`."""
    stage.scheduler.update_function = callback


@native("SetStartGameCallback")
def set_start_callback(stage: Stage, callback: str | None) -> None:
    """Names the function to call when the level has loaded."""
    stage.scheduler.start_function = callback


@native("GetGameTime")
def game_time(stage: Stage) -> int:
    """The time since the level began, in ms."""
    return stage.time_ms


@dataclass
class Dice:
    stage: Stage

    def __post_init__(self) -> None:
        self.generator = Random(int(self.stage.world.seed) << 32 | self.stage.tick)
        self.table: Iterator[int] | None = None

    def use_disc_table(self) -> None:
        """The original starts at its second entry, and so does a first round with seed 0."""
        if table := self.stage.store.find(media.RANDOM_TABLE, media.ONLY):
            self.table = islice(cycle(table), (1 + int(self.stage.world.seed) + self.stage.tick) % len(table), None)

    def draw(self) -> int:
        return next(self.table) if self.table else self.generator.getrandbits(32)


@native("random")
def random(stage: Stage, low: int, high: int) -> int:
    """A whole number from `low` to `high`, both included. The match's seed decides the sequence."""
    return low + stage.part(Dice).draw() % ((high - low + 1) % 2**32 or 1)


@native("ToInt")
def to_int(stage: Stage, value: float) -> int:
    """The number without its fraction."""
    return int(value)


@native("GetPlatform", "isRelease", "IsDongleValid")
def always_one(stage: Stage) -> int:
    """Always 1, as in the PlayStation 2 release."""
    return 1


@native("CreateDongle", "CreateDongleChallengeKey")
def always_zero(stage: Stage) -> int:
    """Always 0, as in the release."""
    return 0


@native(
    *("ShowHud", "HUDShowMissionSummaryText", "KillHumans", "HuClearLook", "HuSetLookPos", "HuSetLookAtTarget"),
    *("DoorCRCCheck", "EnableShadow", "SetShadowColor", "SetShadowLightOffset", "SetGammaRamp", "StartFilmGrain"),
    *("SoundSetSoundVolume", "FlagNetValidate", "CNSEnableMissionInfo"),
)
def nothing(stage: Stage) -> None:
    """Does nothing, as in the release."""
