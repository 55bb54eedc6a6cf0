"""The `coney` command line. Importing it loads nothing heavy, so that help and mistakes answer at once."""

import argparse
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar

from coney.arguments import Parser
from coney.sim.ai.difficulty import DIFFICULTIES
from coney.sim.limits import MAX_HUMANS, MAX_PLAYERS

Number = TypeVar("Number", int, float)
_OF_A_MATCH = ("host", "join", "level", "mode", "ai", "checkpoint", "character", "bot", "stats", "trace", "audio_test")
_SETTING_FLAGS = {
    "--size": ("WxH", "Display/Size", "of the window"),
    "--fps-cap": ("N", "Display/FpsCap", "frames a second; 0 for no cap"),
    "--vsync": ("on|off", "Display/Vsync", "wait for the display"),
    "--render-scale": ("X", "Display/RenderScale", "scene pixels to a window pixel, 0.5 to 2"),
    "--aspect": ("W:H", "Display/Aspect", "the picture's shape, or auto"),
    "--fov-offset": ("DEGREES", "Display/FovOffset", "added to the follow camera's view"),
    "--msaa": ("N", "Display/Msaa", "samples in each pixel"),
}


@dataclass
class Options:
    """What was asked for. None leaves the choice to the mode, the settings or the server's file."""

    command: str | None = None
    host: str | None = None  # "" for the default address
    join: str | None = None
    level: str | None = None
    mode: str | None = None
    ai: int | None = None
    difficulty: str | None = None
    max_players: int | None = None
    checkpoint: int | None = None
    co_op: bool = False
    character: str | None = None
    seed: int | None = None
    disc: Path | None = None
    data: Path | None = None
    mods: Path | None = None
    overrides: Path | None = None
    net_name: str | None = None
    password: str | None = None
    link: str | None = None
    config: Path | None = None
    preset: str | None = None
    settings: list[str] = field(default_factory=list)  # as Category/Name=VALUE
    audio_test: bool = False
    load: list[str] = field(default_factory=list)
    view_txd: str | None = None
    view_sheet: str | None = None
    view_text: list[str] | None = None
    view_world: str | None = None
    view_character: str | None = None
    view_movie: str | None = None
    anim: int | None = None
    headless: bool = False
    frames: int | None = None
    seconds: float | None = None
    bot: bool = False
    input_script: Path | None = None
    screenshot: Path | None = None
    record_sound: Path | None = None
    stats: Path | None = None
    trace: Path | None = None
    script_trace: Path | None = None

    @property
    def online(self) -> bool:
        return self.command == "serve" or self.host is not None or self.join is not None or self.link is not None

    @property
    def test_mode(self) -> bool:
        """One tick a frame, no clock, and nothing that the user has saved."""
        scripted = self.frames is not None or self.input_script is not None or self.screenshot is not None
        return not self.online and (self.headless or scripted)

    @property
    def viewer(self) -> bool:
        return any(value is not None for name, value in vars(self).items() if name.startswith("view_"))

    @property
    def opens_on_title(self) -> bool:
        match = (self.command, self.level, self.mode, self.ai, self.checkpoint, self.character)
        tracing = (self.seed, self.trace, self.script_trace)
        return not self.online and not self.bot and all(option is None for option in match + tracing)


def _number(kind: Callable[[str], Number], least: float, most: float = math.inf) -> Callable[[str], Number]:
    def parse(text: str) -> Number:
        try:
            if least <= (value := kind(text)) <= most and math.isfinite(value):
                return value
        except (ValueError, OverflowError):
            pass
        span = f"of at least {least}" if most == math.inf else f"from {least} to {most}"
        raise argparse.ArgumentTypeError(f"{text!r} is not a {'whole ' if kind is int else ''}number {span}")

    return parse


def _output(text: str) -> Path:
    """Checked now, so that a long run does not end by losing its results."""
    path = Path(text)
    if path.is_dir():
        raise argparse.ArgumentTypeError(f"{text!r} is a folder; name a file")
    if not path.parent.is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {str(path.parent)!r} to write it in")
    return path


def _folder(text: str) -> Path:
    if not Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text!r}")
    return Path(text)


class _Version(argparse.Action):
    def __call__(self, parser: argparse.ArgumentParser, *_: Any, **__: Any) -> None:
        print(f"coney {metadata.version('coney')}")
        parser.exit()


def _parser() -> Parser:
    parser = Parser(
        prog="coney",
        usage="coney [play | serve] [OPTION...]",
        description="Alone, the title screen. `play` goes straight into a fight; `serve` is a dedicated server.",
        allow_abbrev=False,
    )
    parser.add_argument("command", nargs="?", help=argparse.SUPPRESS)
    parser.add_argument("--version", action=_Version, nargs=0, default=argparse.SUPPRESS, help="show the version")

    add = parser.add_argument_group("the match").add_argument
    add("--level", "--play-level", metavar="NAME", help="boardwalk, trainyard, rooftops, a disc level, a glTF file...")
    add("--mode", metavar="NAME", type=str.lower, help="free-for-all, explore, mission, duel, brawl, survival...")
    add("--ai", metavar="N", type=_number(int, 0, MAX_HUMANS - 1), help="computer fighters")
    add("--difficulty", type=str.lower, choices=DIFFICULTIES, help="how hard they fight players")
    add("--max-players", metavar="N", type=_number(int, 1, MAX_PLAYERS), help="how many may join")
    add("--checkpoint", metavar="N", type=_number(int, 0, 9999), help="where a mission starts")
    add("--co-op", action="store_true", help="those who join fight on one side")
    add("--character", metavar="NAME_OR_FILE", help="who you play")
    add("--seed", metavar="N", type=_number(int, 0, 2**31 - 1), help="for a match that can be repeated")

    add = parser.add_argument_group("online").add_argument
    add("--host", metavar="[ADDR:]PORT", nargs="?", const="", help="let others join, on UDP port 27615 by default")
    add("--join", metavar="ADDR[:PORT]", help="join a game")
    add("--net-name", metavar="NAME", help="the name that others see")
    add("--password", metavar="TEXT", help="asked of those who join")
    add("--link", metavar="latency=MS,...", help="a bad network, each way: latency, jitter, loss, duplicate, reorder")
    add("--config", metavar="FILE", type=Path, help="a dedicated server's TOML file")

    add = parser.add_argument_group("content").add_argument
    add("--disc", metavar="PATH", type=Path, help="your disc: an image or a folder")
    add("--data", metavar="DIR", type=_folder, help="the data folder")
    add("--overrides", metavar="DIR", type=_folder, help="a folder of overrides, instead of the data folder's")
    add("--mods", metavar="DIR", type=_folder, help="a folder of mods")

    add = parser.add_argument_group("settings, for this run").add_argument
    add("--preset", choices=("faithful", "enhanced"), type=str.lower, help="the original's look, or a PC's")
    add("--set", metavar="Category/Name=VALUE", dest="settings", action="append", help="any setting; may be repeated")
    for flag, (value, setting, about) in _SETTING_FLAGS.items():
        add(flag, metavar=value, dest="settings", action="append", type=f"{setting}={{}}".format, help=about)
    add("--audio-test", action="store_true", help="play a test of the speakers, and exit")

    viewers = parser.add_argument_group("looking at content, from your disc or built in")
    add = viewers.add_mutually_exclusive_group().add_argument
    add("--load", metavar="ENTRY", action="append", help="say what an entry or asset holds; may be repeated")
    add("--view-txd", metavar="ENTRY", help="a texture dictionary, such as places or level1.lev")
    add("--view-sheet", metavar="NAME", help="a sprite sheet, such as places/posters or part_page0")
    add("--view-text", metavar=("[FONT]", "TEXT"), nargs="+", help="a text, in one of the fonts")
    add("--view-world", metavar="LEVEL", help="fly through a level")
    add("--view-character", metavar="NAME_OR_FILE", help="a character, in each of its clips")
    add("--view-movie", metavar="NAME", help="a disc's movie, such as l1_in")
    viewers.add_argument("--anim", metavar="ID", type=_number(int, 0), help="the character's first clip")

    add = parser.add_argument_group("testing").add_argument
    add("--headless", action="store_true", help="no window and no sound")
    add("--frames", metavar="N", type=_number(int, 1), help="stop after that many frames")
    add("--seconds", metavar="S", type=_number(float, 0), help="stop after that much play")
    add("--bot", action="store_true", help="the computer plays your pad")
    add("--input-script", metavar="FILE", type=Path, help="the pad, from a file")
    add("--screenshot", metavar="FILE", type=_output, help="the last frame, as a picture")
    add("--record-sound", metavar="FILE", type=_output, help="the sound, as a WAV file and not through the speakers")
    add("--stats", metavar="FILE", type=_output, help="figures of the run, as JSON")
    add("--trace", metavar="FILE", type=_output, help="the server's state, a JSON line a tick")
    add("--script-trace", metavar="FILE", type=_output, help="the scripts' calls to natives")
    return parser


def _conflict(options: Options) -> str | None:
    def given(*names: str) -> str | None:
        blank = Options()
        named = (name for name in names if getattr(options, name) != getattr(blank, name))
        return next(("a setting" if name == "settings" else f"--{name.replace('_', '-')}" for name in named), None)

    if (options.load or options.viewer) and (option := options.command or given(*_OF_A_MATCH)):
        return f"{option} is for a match, and a viewer runs none; leave it out"
    if options.anim is not None and options.view_character is None:
        return "--anim goes with --view-character"
    if len(options.view_text or ()) > 2:
        return "--view-text takes a font and one text; put the text in quotes"
    if options.command == "serve":
        of_a_player = ("join", "bot", "input_script", "preset", "settings", "audio_test", "screenshot", "record_sound")
        if option := given(*of_a_player):
            return f"{option} is for a player, and `coney serve` has none; use `coney --host` to host and play"
    elif options.config:
        return "--config is for `coney serve`"
    if options.join is not None:
        decided = ("host", "level", "mode", "ai", "difficulty", "max_players", "checkpoint", "co_op", "seed")
        if option := given(*decided, "trace", "script_trace"):
            return f"{option} cannot go with --join: give it to the server"
    if options.bot and options.input_script:
        return "--bot and --input-script both play the pad; choose one"
    return None


def parse_options(arguments: Sequence[str] | None = None) -> Options:
    parser = _parser()
    options, unknown = parser.parse_known_args(arguments, Options())
    # Checked here, since argparse would take a misspelt option's value for the command and blame that.
    if unknown:
        parser.error(f"there is no option {unknown[0]!r}")
    if options.command not in (None, "play", "serve"):
        parser.error(f"there is no command {options.command!r}; choose play or serve")
    if conflict := _conflict(options):
        parser.error(conflict)
    return options
