"""The pad, played from a file of `TICK ACTION ARGS` lines."""

import re
from collections import defaultdict
from pathlib import Path
from typing import Self

from coney.client.input.pad import Pad, Stick
from coney.errors import ConeyError
from coney.sim.inputs import Button

MAX_BYTES = 16 << 20
_Action = tuple[str, int] | tuple[str, Stick]


def _stick(words: list[str]) -> _Action:
    if len(words) != 3 or words[0] not in ("left", "right"):
        raise ValueError("write `stick left X Y` or `stick right X Y`")
    for word in words[1:]:
        if not re.fullmatch(r"[-+]?\d+(\.\d+)?", word) or abs(float(word)) > 100:
            raise ValueError(f"{word!r} is not a number from -100 to 100")
    return words[0], (float(words[1]) / 100, float(words[2]) / 100)


def _buttons(words: list[str]) -> int:
    known = {button.name.lower(): button for button in Button}
    if not words or not known.keys() >= set(words):
        cause = next((f"{word!r} is not a button" for word in words if word not in known), "no button is named")
        raise ValueError(f"{cause}; choose from {' '.join(sorted(known))}")
    return sum({known[word] for word in words})


def _line(words: list[str]) -> tuple[int, _Action]:
    tick, action, *arguments = [*words, ""] if len(words) == 1 else words
    if not re.fullmatch(r"\d{1,9}", tick):
        raise ValueError(f"{tick!r} is not a tick; a line reads like `30 tap square`")
    if action == "stick":
        return int(tick), _stick(arguments)
    if action in ("press", "release", "tap"):
        return int(tick), (action, _buttons(arguments))
    raise ValueError(f"{action!r} is not an action; choose from press, release, tap, stick")


class InputScript:
    def __init__(self, text: str, name: str = "the input script") -> None:
        self._actions: dict[int, list[_Action]] = defaultdict(list)
        self._tick = 0
        self._held = Pad()
        for number, line in enumerate(text.split("\n"), 1):
            if words := line.partition("#")[0].lower().split():
                try:
                    tick, action = _line(words)
                except ValueError as error:
                    raise ConeyError(f"{name}, line {number}: {str(error)[:200]}") from None
                self._actions[tick].append(action)

    @property
    def length(self) -> int:
        """In ticks."""
        return max(self._actions, default=0) + 1

    @classmethod
    def read(cls, path: Path) -> Self:
        try:
            with path.open(encoding="utf-8-sig") as file:
                text = file.read(MAX_BYTES + 1)
        except UnicodeDecodeError:
            raise ConeyError(f"{path} is not UTF-8 text; save the input script as UTF-8") from None
        except OSError as error:
            raise ConeyError(f"cannot read the input script {path}: {error.strerror}") from None
        if len(text) > MAX_BYTES:
            raise ConeyError(f"{path} is over {MAX_BYTES >> 20} MB, the most that an input script may be")
        return cls(text, str(path))

    def next_pad(self) -> Pad:
        buttons, left, right = self._held
        tapped = 0
        for action in self._actions.get(self._tick, ()):
            match action:
                case "press", int(mask):
                    buttons |= mask
                case "release", int(mask):
                    buttons &= ~mask
                case "tap", int(mask):
                    tapped |= mask
                case "left", (x, y):
                    left = x, y
                case "right", (x, y):
                    right = x, y
        self._tick += 1
        self._held = Pad(buttons, left, right)
        return Pad(buttons | tapped, left, right)
