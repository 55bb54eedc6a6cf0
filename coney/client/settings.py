"""The player's settings: what there is, the presets, and `config/settings.ini`. None of them reaches the simulation."""

import configparser
import difflib
import io
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Self, cast

from coney.client.setting import Setting, T
from coney.errors import ConeyError
from coney.saving import save_atomically

FORMAT_VERSION = 1
PRESETS = ("faithful", "enhanced")
GRADES = ("off", "neon", "film", "noir")
_LARGEST_FILE = 1 << 20


def aspect_ratio(text: str) -> float | None:
    """Width over height, or None to follow the window."""
    if text == "auto":
        return None
    parts = re.fullmatch(r"(\d+(?:\.\d+)?)(?:[:/x]([1-9]\d*(?:\.\d+)?))?", text)
    if not parts or not 0.5 <= (ratio := float(parts[1]) / float(parts[2] or 1)) <= 6:
        raise ValueError("auto, or a shape from 1:2 to 6:1 such as 21:9")
    return ratio


def _pixels(text: str) -> tuple[int, int]:
    parts = re.fullmatch(r"(\d{2,4}) ?[xX] ?(\d{2,4})", text)
    if not parts or not all(64 <= int(side) <= 8192 for side in parts.groups()):
        raise ValueError("auto, or a size such as 1280x720 with sides from 64 to 8192")
    return int(parts[1]), int(parts[2])


def _grade(text: str) -> None:
    if not text.lower().endswith(".cube"):
        raise ValueError(f"one of {', '.join(GRADES)}, or a .cube file")


SIZE = Setting(
    "Display/Size",
    "auto",
    "The window's size.",
    choices=("auto", "640x448", "960x720", "1280x720", "1280x960", "1600x900", "1920x1080"),
    check=_pixels,
)
FULL_SCREEN = Setting("Display/FullScreen", False, "Fill the screen.")
VSYNC = Setting("Display/Vsync", True, "Wait for the screen's refresh.")
FPS_CAP = Setting("Display/FpsCap", 0, "The most frames a second; 0 for no cap.", 0, 1000, 30)
BRIGHTNESS = Setting("Display/Brightness", 40, "The original's Lighting option.", 0, 100, 5)
CAMERA_SHAKE = Setting("Display/CameraShake", 1.0, "How much a blow or a landing shakes the view.", 0, 1, 0.25)
MOTION_BLUR = Setting("Display/MotionBlur", True, "The original's trailing blur, where the game asks for it.")
LETTERBOX = Setting("Display/Letterbox", True, "Black bars in cutscenes.")
HUD_SCALE = Setting("Display/HudScale", 1.0, "The size of the HUD and menus.", 0.5, 1.5, 0.1)

ASPECT = Setting(
    "Display/Aspect",
    "4:3",
    "The picture's shape. A wider one shows more at the sides; auto follows the window.",
    choices=("4:3", "original-wide", "16:9", "21:9", "auto"),
    check=aspect_ratio,
    enhanced="auto",
)
RENDER_SCALE = Setting(
    "Display/RenderScale", 1.0, "Scene pixels to a window pixel, each way.", 0.5, 2, 0.25, enhanced=1.0
)
CONSOLE_MODE = Setting(
    "Display/ConsoleMode",
    "off",
    "Draw the scene at 640 x 448, and enlarge it this way.",
    choices=("off", "nearest", "crt"),
    enhanced="off",
)
FOV_OFFSET = Setting("Display/FovOffset", 0.0, "Degrees added to the follow camera's view.", -20, 40, 5, enhanced=0.0)
FOG_SCALE = Setting("Display/FogScale", 1.0, "Moves the start of the fog.", 0, 2, 0.25, enhanced=1.0)
DRAW_DISTANCE = Setting("Display/DrawDistance", 1.0, "Multiplies how far is drawn.", 0.5, 4, 0.25, enhanced=1.5)
MSAA = Setting("Display/Msaa", 0, "Samples in each pixel, for smooth edges.", choices=(0, 2, 4, 8, 16), enhanced=4)
ALPHA_TO_COVERAGE = Setting("Display/AlphaToCoverage", False, "With MSAA, smooth fences too.", enhanced=True)
FXAA = Setting("Display/Fxaa", False, "Smooth edges cheaply, after drawing.", enhanced=False)
COVERAGE_MIPS = Setting("Display/CoverageMips", False, "Keep distant fences from thinning away.", enhanced=True)
ANISOTROPY = Setting("Display/Anisotropy", 1, "Sharpens slanted surfaces.", choices=(1, 2, 4, 8, 16), enhanced=8)
LOD_BIAS = Setting("Display/LodBias", 0.0, "Below 0, distant textures are sharper.", -4, 4, 0.5, enhanced=0.0)
SHADOWS = Setting("Display/Shadows", False, "Humans and objects cast shadows.", enhanced=True)
AMBIENT_OCCLUSION = Setting("Display/AmbientOcclusion", False, "Darken corners and contacts.", enhanced=True)
BLOOM = Setting("Display/Bloom", 0.0, "The halo that lamps and signs spill.", 0, 2, 0.25, enhanced=1.0)
COLOUR_GRADE = Setting(
    "Display/ColourGrade", "off", "A look, or a 3D LUT in a .cube file.", choices=GRADES, check=_grade, enhanced="neon"
)
CHROMATIC_ABERRATION = Setting(
    "Display/ChromaticAberration", 0.0, "Colour fringes toward the corners.", 0, 1, 0.25, enhanced=0.0
)

EFFECTS_VOLUME = Setting("Sound/EffectsVolume", 0.9, "Blows, speech and ambience.", 0, 1, 0.1)
MUSIC_VOLUME = Setting("Sound/MusicVolume", 0.9, "The score.", 0, 1, 0.1)
SUBTITLES = Setting("Sound/Subtitles", True, "Captions in movies and cut scenes.")

BUILT_IN: tuple[Setting[Any], ...] = tuple(value for value in list(globals().values()) if isinstance(value, Setting))


class Settings:
    """Defaults, under what the player chose, under what this run's command line says. Only choices are saved."""

    def __init__(self, extra: Iterable[Setting[Any]] = (), folder: Path | None = None) -> None:
        self.declared = (*BUILT_IN, *extra)
        self.folder = folder  # `config/`; with none, nothing is saved
        self.revision = 0  # rises with every change
        self._chosen: dict[Setting[Any], Any] = {}
        self._overridden: dict[Setting[Any], Any] = {}

    @classmethod
    def load(cls, data_folder: Path, extra: Iterable[Setting[Any]] = ()) -> Self:
        settings = cls(extra, data_folder / "config")
        path = data_folder / "config" / "settings.ini"
        if path.exists():
            try:
                settings._read(path)
            except (ConeyError, UnicodeError, configparser.Error) as error:
                cause = " ".join(str(error).split())
                raise ConeyError(f"{path}: {cause}\nCorrect the file, or delete it for the defaults.") from None
        return settings

    def __getitem__(self, setting: Setting[T]) -> T:
        return cast(T, self._overridden.get(setting, self._chosen.get(setting, setting.default)))

    def set(self, setting: Setting[T], value: T) -> None:
        self._chosen[setting] = self._parse(setting, setting.text(value))
        self._overridden.pop(setting, None)
        self.revision += 1

    def nudge(self, setting: Setting[Any], steps: int) -> None:
        self.set(setting, setting.nudged(self[setting], steps))

    def override(self, name: str, text: str) -> None:
        setting = self.named(name)
        self._overridden[setting] = self._parse(setting, text)
        self.revision += 1

    def override_assignment(self, assignment: str) -> None:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise ConeyError(f"{assignment!r} has no value; write it like Display/Msaa=4")
        self.override(name, text)

    def named(self, name: str) -> Setting[Any]:
        by_name = {setting.name.lower(): setting for setting in self.declared}
        if (wanted := name.strip().lower()) in by_name:
            return by_name[wanted]
        near = [known for known in by_name if known.endswith(f"/{wanted}")] or difflib.get_close_matches(
            wanted[:100], by_name, 1, 0.7
        )
        cure = f"did you mean {by_name[near[0]].name}?" if near else "the Options menu lists them"
        raise ConeyError(f"there is no setting named {name!r}; {cure}")

    def apply_preset(self, preset: str, keep: bool = False) -> None:
        if preset.lower() not in PRESETS:
            raise ConeyError(f"there is no preset named {preset!r}; choose from {', '.join(PRESETS)}")
        for setting, value in self._preset_values(preset.lower()).items():
            if keep:
                self.set(setting, value)
            else:
                self.override(setting.name, setting.text(value))

    @property
    def preset(self) -> str:
        for preset in PRESETS:
            if all(self[setting] == value for setting, value in self._preset_values(preset).items()):
                return preset
        return "custom"

    def picture_shape(self) -> float | None:
        """Width over height on the screen, or None to follow the window."""
        return 16 / 9 if self[ASPECT] == "original-wide" else aspect_ratio(self[ASPECT])

    def window_size(self) -> tuple[int, int]:
        return (round(720 * (self.picture_shape() or 16 / 9)), 720) if self[SIZE] == "auto" else _pixels(self[SIZE])

    def save(self) -> None:
        if self.folder is None:
            return
        parser = _parser()
        parser["File"] = {"Version": str(FORMAT_VERSION)}
        for setting in self.declared:
            if (value := self._chosen.get(setting, setting.default)) != setting.default:
                parser.read_dict({setting.category: {setting.name.partition("/")[2]: setting.text(value)}})
        parser.write(text := io.StringIO())
        save_atomically(self.folder / "settings.ini", text.getvalue().encode())

    def _read(self, path: Path) -> None:
        if path.stat().st_size > _LARGEST_FILE:
            raise ConeyError("the file is over 1 MB")
        parser = _parser()
        # An indented line would otherwise continue the value above it.
        parser.read_file((line.strip() for line in path.read_text("utf-8-sig").splitlines()), path.name)
        lines = [(f"{section}/{key}", text) for section in parser.sections() for key, text in parser.items(section)]
        for name, text in sorted(lines, key=lambda line: line[0].lower() != "file/version"):
            if name.lower() != "file/version":
                if (setting := self.named(name)) in self._chosen:
                    raise ConeyError(f"{setting.name} is given twice")
                if setting.choices or not isinstance(setting.default, str):  # a name or a key may hold any character
                    text = _bare(text)
                self._chosen[setting] = self._parse(setting, text)
            elif _bare(text) != str(FORMAT_VERSION):
                raise ConeyError(f"its format version is {text!r}, and this Coney reads {FORMAT_VERSION}")

    def _preset_values(self, preset: str) -> dict[Setting[Any], Any]:
        covered = [setting for setting in self.declared if setting.enhanced is not None]
        return {setting: setting.enhanced if preset == "enhanced" else setting.default for setting in covered}

    @staticmethod
    def _parse(setting: Setting[T], text: str) -> T:
        try:
            return setting.parse(text)
        except ValueError as wanted:
            raise ConeyError(f"{setting.name} cannot be {text!r}; use {wanted}") from None


def _bare(value: str) -> str:
    """Without a comment after it, or quotes around it."""
    return re.split(r"\s[#;]", value)[0].strip().strip("\"'")


def _parser() -> configparser.ConfigParser:
    parser = configparser.ConfigParser(interpolation=None, delimiters=("=",), default_section="")
    parser.optionxform = str  # type: ignore[assignment,method-assign]
    return parser
