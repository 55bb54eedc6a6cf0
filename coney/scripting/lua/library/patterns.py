"""Lua's patterns.

A pattern runs as a Python regular expression when the worst that it could cost on the subject is bearable, since `re`
cannot be stopped. Otherwise, and for what `re` cannot say, a matcher here runs it and pays for every step.
"""

import re
import string
import time
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import Any, NamedTuple

from coney.scripting.lua.budget import Budget
from coney.scripting.lua.errors import LuaError

MAX_CAPTURES = 32
_EVERYTHING = frozenset(map(chr, range(256)))
_CLASSES = {
    "a": frozenset(string.ascii_letters),
    "c": frozenset(map(chr, [*range(32), 127])),
    "d": frozenset(string.digits),
    "l": frozenset(string.ascii_lowercase),
    "p": frozenset(string.punctuation),
    "s": frozenset(string.whitespace),
    "u": frozenset(string.ascii_uppercase),
    "w": frozenset(string.ascii_letters + string.digits),
    "x": frozenset(string.hexdigits),
    "z": frozenset("\0"),
}
_CLASSES |= {letter.upper(): _EVERYTHING - members for letter, members in _CLASSES.items()}
_REPEATS = {"": "", "?": "?", "*": "*", "+": "+", "-": "*?"}
_SET = re.compile(r"\[(\^?+)((?:%.|.)(?:%.|[^\]%])*+)\]", re.DOTALL)
_SET_MEMBER = re.compile(r"%(.)|(.)-(.)|(.)", re.DOTALL)
_LONGEST_TRANSLATED = 200
_TRIFLING_COST = 20_000
_BEARABLE_COST = 200_000_000
_LONG_RUN = 64
_NANOSECONDS_PER_STEP = 100


class _Kind(Enum):
    SET = auto()
    OPEN = auto()
    CLOSE = auto()
    END = auto()
    BALANCED = auto()
    REPEATED_CAPTURE = auto()
    MALFORMED = auto()  # an error only if matching gets this far


class _Item(NamedTuple):
    kind: _Kind
    detail: Any = None
    members: frozenset[str] = frozenset()
    repeat: str = ""


class Found:
    """The part of `re.Match` that the string library uses."""

    def __init__(self, start: int, end: int, captures: tuple[str, ...]) -> None:
        self._span, self._captures = (start, end), captures

    def span(self) -> tuple[int, int]:
        return self._span

    def groups(self) -> tuple[str, ...]:
        return self._captures


def _set_members(negated: str, body: str) -> frozenset[str]:
    members: set[str] = set()
    for escaped, low, high, single in _SET_MEMBER.findall(body):
        if low:
            members.update(map(chr, range(ord(low), ord(high) + 1)))
        else:
            members.update(_CLASSES.get(escaped, escaped or single))
    return _EVERYTHING - members if negated else frozenset(members)


def _single(text: str, at: int) -> tuple[frozenset[str], int]:
    """The characters that the item at `at` matches, and where it ends."""
    if text[at] == "%":
        if at + 1 == len(text):
            raise LuaError("malformed pattern (ends with `%')")
        return _CLASSES.get(text[at + 1], frozenset(text[at + 1])), at + 2
    if text[at] == "[":
        if not (found := _SET.match(text, at)):
            raise LuaError("malformed pattern (missing `]')")
        return _set_members(*found.groups()), found.end()
    return _EVERYTHING if text[at] == "." else frozenset(text[at]), at + 1


def _parse(text: str) -> Iterator[_Item]:
    at, captures = 0, 0
    unclosed: list[int] = []
    while at < len(text):
        letter, following = text[at], text[at + 1 : at + 2]
        if letter == "(":
            if captures == MAX_CAPTURES:
                raise LuaError("too many captures")
            unclosed.append(captures)
            yield _Item(_Kind.OPEN, captures)
            at, captures = at + 1, captures + 1
        elif letter == ")":
            if not unclosed:
                raise LuaError("invalid pattern capture")
            yield _Item(_Kind.CLOSE, unclosed.pop())
            at += 1
        elif letter == "$" and not following:
            yield _Item(_Kind.END)
            at += 1
        elif letter == "%" and following == "b":
            if at + 4 > len(text):
                raise LuaError("unbalanced pattern")
            yield _Item(_Kind.BALANCED, text[at + 2 : at + 4])
            at += 4
        elif letter == "%" and "0" <= following <= "9":
            if not 0 < int(following) <= captures or int(following) - 1 in unclosed:
                raise LuaError("invalid capture index")
            yield _Item(_Kind.REPEATED_CAPTURE, int(following) - 1)
            at += 2
        else:
            members, at = _single(text, at)
            repeat = text[at : at + 1] if text[at : at + 1] in _REPEATS else ""
            yield _Item(_Kind.SET, _run_of(members) if repeat else None, members, repeat)
            at += len(repeat)
    if unclosed:
        raise LuaError("unfinished capture")


@lru_cache(maxsize=256)
def _class_of(members: frozenset[str]) -> str:
    if members == _EVERYTHING:
        return "(?s:.)"
    return f"[{re.escape(''.join(sorted(members)))}]" if members else r"[^\s\S]"


def _run_of(members: frozenset[str]) -> re.Pattern[str]:
    return re.compile(_class_of(members) + "*")


class Pattern:
    def __init__(self, text: str) -> None:
        self.anchored = text.startswith("^")
        self._items: list[_Item] = []
        try:
            for item in _parse(text[self.anchored :]):
                self._items.append(item)
        except LuaError as error:
            self._items.append(_Item(_Kind.MALFORMED, error.message))
        self.captures = sum(item.kind is _Kind.OPEN for item in self._items)
        # After an empty match `re` looks for a longer one in the same place, which only a lazy item could give.
        self.substitutes_alike = not self.anchored and (
            all(item.repeat != "-" for item in self._items)
            or any(item.kind is _Kind.SET and item.repeat in ("", "+") for item in self._items)
        )
        self.regex: re.Pattern[str] | None = None
        self.trifling_length = -1  # subjects up to this long can go straight to `regex`
        self._vetted = ("", True)
        plain = all(item.kind in (_Kind.SET, _Kind.OPEN, _Kind.CLOSE, _Kind.END) for item in self._items)
        if plain and len(self._items) <= _LONGEST_TRANSLATED:
            self._translate()

    def _translate(self) -> None:
        parts: list[str] = []
        self._wasteful: list[_Item] = []  # repeats whose work can be thrown away because the rest fails
        self._branching = self._options = 0  # those, and the `?` items, after which the rest is tried many times
        starts: frozenset[str] = frozenset()  # how the rest can begin
        can_fail = False
        for item in reversed(self._items):
            if item.kind is not _Kind.SET:
                parts.append({_Kind.OPEN: "(", _Kind.CLOSE: ")", _Kind.END: r"\Z"}[item.kind])
                can_fail |= item.kind is _Kind.END
                continue
            suffix = _REPEATS[item.repeat]
            if item.repeat and can_fail:
                self._wasteful += [item] * (item.repeat != "?")
                if starts.isdisjoint(item.members):
                    suffix = suffix[0] + "+"
                else:
                    self._options += item.repeat == "?"
                    self._branching += item.repeat != "?"
            parts.append(_class_of(item.members) + suffix)
            required = item.repeat in ("", "+")
            starts = item.members if required else starts | item.members
            can_fail |= required
        self.regex = re.compile("".join(reversed(parts)))
        self.trifling_length = max(
            (length for length in (0, 8, 16, 32, 64, 128, 1024) if self._cost(length, length) <= _TRIFLING_COST),
            default=-1,
        )

    def _cost(self, length: int, longest_run: int) -> int:
        """A bound on the characters that the regular expression looks at."""
        degree = self._branching + (len(self._wasteful) > self._branching)
        attempt: int = (longest_run + 1) ** degree * 2**self._options
        return attempt * (1 if self.anchored else length + 1) + length

    def suits_regex(self, subject: str) -> bool:
        if not self.regex:
            return False
        if self._cost(len(subject), len(subject)) <= _BEARABLE_COST:
            return True
        if self._vetted[0] is not subject:
            classes = {_class_of(item.members) for item in self._wasteful}
            runs = any(re.search(f"(?<!{each}){each}{{{_LONG_RUN}}}", subject) for each in classes)
            self._vetted = subject, not runs and self._cost(len(subject), _LONG_RUN) <= _BEARABLE_COST
        return self._vetted[1]

    def search(self, subject: str, start: int, budget: Budget) -> re.Match[str] | Found | None:
        """The first match at or after `start`; for an anchored pattern, only at it."""
        if self.regex and len(subject) - start <= self.trifling_length:
            return (self.regex.match if self.anchored else self.regex.search)(subject, start)
        with Timed(budget):
            if self.regex and self.suits_regex(subject):
                return (self.regex.match if self.anchored else self.regex.search)(subject, start)
        marks = [[0, 0] for _ in range(self.captures)]
        opening = next((item for item in self._items if item.kind is not _Kind.OPEN), _Item(_Kind.END))
        needed = opening.members if opening.kind is _Kind.SET and opening.repeat in ("", "+") else None
        for at, _ in zip(range(start, start + 1 if self.anchored else len(subject) + 1), budget.steps, strict=False):
            if needed is None or subject[at : at + 1] in needed:
                end = self._match(subject, at, 0, marks, budget)
                if end >= 0:
                    return Found(at, end, tuple(budget.keep(subject[low:high]) for low, high in marks))
        return None

    def matches(self, subject: str, budget: Budget) -> Iterator[re.Match[str] | Found]:
        """The matches that `gsub` replaces. After an empty one it moves on by a character."""
        at = 0
        while at <= len(subject) and (found := self.search(subject, at, budget)):
            yield found
            start, end = found.span()
            at = len(subject) + 1 if self.anchored else end + (start == end)

    def _match(self, subject: str, at: int, index: int, marks: list[list[int]], budget: Budget) -> int:
        """Where the items from `index` on stop matching, or -1 if they fail."""
        items = self._items
        for _ in budget.steps:
            if index == len(items):
                break
            kind, detail, members, repeat = items[index]
            index += 1
            if kind is _Kind.SET and not repeat:
                if subject[at : at + 1] not in members:
                    return -1
                at += 1
            elif repeat == "-":
                while (end := self._match(subject, at, index, marks, budget)) < 0 and subject[at : at + 1] in members:
                    at += 1
                return end
            elif repeat:
                most = detail.match(subject, at, at + 1 if repeat == "?" else len(subject)).end()
                budget.spend((most - at) // 32)
                for stop in range(most, at - (repeat != "+"), -1):
                    if (end := self._match(subject, stop, index, marks, budget)) >= 0:
                        return end
                return -1
            elif kind in (_Kind.OPEN, _Kind.CLOSE):
                marks[detail][kind is _Kind.CLOSE] = at
            elif (at := _match_special(kind, detail, subject, at, marks, budget)) < 0:
                return -1
        return at


def _match_special(kind: _Kind, detail: Any, subject: str, at: int, marks: list[list[int]], budget: Budget) -> int:
    if kind is _Kind.MALFORMED:
        raise LuaError(detail)
    if kind is _Kind.END:
        return at if at == len(subject) else -1
    if kind is _Kind.REPEATED_CAPTURE:
        earlier = budget.keep(subject[slice(*marks[detail])])
        return at + len(earlier) if subject.startswith(earlier, at) else -1
    if not subject.startswith(detail[0], at):
        return -1
    depth = 1
    for place, _ in zip(range(at + 1, len(subject)), budget.steps, strict=False):
        if subject[place] == detail[1]:
            depth -= 1
            if not depth:
                return place + 1
        elif subject[place] == detail[0]:
            depth += 1
    return -1


class Timed:
    """Charges for work inside `re`, which cannot be counted, by the processor time that it took."""

    def __init__(self, budget: Budget) -> None:
        self._budget = budget

    def __enter__(self) -> None:
        self._start = time.thread_time_ns()

    def __exit__(self, *_: object) -> None:
        self._budget.spend((time.thread_time_ns() - self._start) // _NANOSECONDS_PER_STEP)
