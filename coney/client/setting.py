"""One typed, ranged setting, and how it is read from text and written back."""

import configparser
import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar, cast

T = TypeVar("T", bool, int, float, str)


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str  # "Category/Name"
    default: T
    help: str
    low: float | None = None
    high: float | None = None
    step: float = 1  # of a menu's left and right
    choices: tuple[T, ...] = ()  # all that is allowed; or with `check`, only what a menu offers
    check: Callable[[str], object] | None = None  # raises ValueError, whose text says what is wanted
    enhanced: T | None = None  # the value in the Enhanced preset; presets leave alone a setting that has none

    @property
    def category(self) -> str:
        return self.name.partition("/")[0]

    @property
    def label(self) -> str:
        return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.name.partition("/")[2])

    def text(self, value: T) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return f"{value:g}" if isinstance(value, float) else str(value)

    def parse(self, text: str) -> T:
        """The value that `text` spells. Raises ValueError, whose text says what is wanted."""
        text = text.strip()
        if isinstance(self.default, bool):
            if text.lower() not in configparser.ConfigParser.BOOLEAN_STATES:
                raise ValueError("on or off")
            return configparser.ConfigParser.BOOLEAN_STATES[text.lower()]
        for choice in self.choices:
            if self.text(choice).lower() == text.lower():
                return choice
        if self.check is not None:
            self.check(text)
        elif self.choices:
            raise ValueError(self.allowed)
        return cast(T, text if isinstance(self.default, str) else self._number(text))  # type: ignore[redundant-cast]

    @property
    def allowed(self) -> str:
        if self.choices:
            return "one of " + ", ".join(self.text(choice) for choice in self.choices)
        kind = "a whole number" if isinstance(self.default, int) else "a number"
        return f"{kind} from {self.low:g} to {self.high:g}"

    def _number(self, text: str) -> float:
        try:
            number = int(text) if isinstance(self.default, int) else float(text)
        except ValueError:
            raise ValueError(self.allowed) from None
        if self.low is not None and self.high is not None and not self.low <= number <= self.high:
            raise ValueError(self.allowed)
        return number

    def nudged(self, value: T, steps: int) -> T:
        """What a menu's left or right turns `value` into."""
        if isinstance(value, bool):
            return not value
        if self.choices:
            place = self.choices.index(value) + steps if value in self.choices else 0
            return self.choices[place % len(self.choices)]
        if isinstance(value, str) or self.low is None or self.high is None:
            return value
        return type(self.default)(round(min(max(value + steps * self.step, self.low), self.high), 6))
