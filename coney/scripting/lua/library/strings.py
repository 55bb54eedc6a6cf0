"""The string library."""

import re
from collections.abc import Callable, Iterable
from contextlib import nullcontext
from functools import lru_cache
from itertools import islice
from typing import TYPE_CHECKING

from coney.scripting.lua.budget import SHORT_STRING
from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.library.arguments import ABSENT, bad_argument, check_integer, check_text
from coney.scripting.lua.library.formatting import format_pieces
from coney.scripting.lua.library.patterns import Found, Pattern, Timed
from coney.scripting.lua.values import Value, first, is_function, to_text

if TYPE_CHECKING:
    from coney.scripting.lua.state import State

_SPECIAL = re.compile(r"[\^$*+?.(\[%-]")
_REPLACEMENT_ESCAPE = re.compile(r"%(.?)", re.DOTALL)
_CHARACTERS = {float(code): chr(code) for code in range(256)}
_PATTERNS_KEPT = 256
_LONGEST_SCANNED = 200_000  # subject whose matches are all found before the first is replaced
_FREE_MATCHES = 16
_FREE = nullcontext()
_BYTES_PER_PIECE = 4
_STEPS_PER_PATTERN_BYTE = 200


def open_in(state: "State") -> dict[str, Value]:
    return _plain_functions(state) | _pattern_functions(state)


def _plain_functions(state: "State") -> dict[str, Value]:
    budget = state.budget

    def strlen(value: Value = ABSENT) -> float:
        return float(len(value if type(value) is str else check_text(value, 1, "strlen")))

    def strsub(value: Value = ABSENT, low: Value = ABSENT, high: Value = -1.0) -> str:
        text = value if type(value) is str else check_text(value, 1, "strsub")
        if type(low) is float and type(high) is float and 1.0 <= low <= high < 2e9:
            piece = text[int(low) - 1 : int(high)]
        elif type(low) is float and high == -1.0 and 1.0 <= low < 2e9:
            piece = text[int(low) - 1 :]
        else:
            start, end = check_integer(low, 2, "strsub"), check_integer(high, 3, "strsub")
            piece = text[start - (start > 0) : end if end >= 0 else max(0, len(text) + end + 1)]
        return piece if len(piece) < SHORT_STRING else budget.keep(piece)

    def strbyte(value: Value = ABSENT, position: Value = 1.0) -> float:
        text = value if type(value) is str else check_text(value, 1, "strbyte")
        if type(position) is float and 1.0 <= position <= len(text):
            return float(ord(text[int(position) - 1]))
        index = check_integer(position, 2, "strbyte")
        if not index or abs(index) > len(text):
            bad_argument(2, "strbyte", "out of range")
        return float(ord(text[index - 1 if index > 0 else index]))

    def strchar(*codes: Value) -> str:
        if len(codes) == 1 and codes[0] in _CHARACTERS:
            return _CHARACTERS[codes[0]]
        letters = []
        for position, code in enumerate(codes, 1):
            if not 0 <= (number := check_integer(code, position, "strchar")) <= 255:
                bad_argument(position, "strchar", "invalid value")
            letters.append(chr(number))
        return state.join(letters)

    def strrep(value: Value = ABSENT, times: Value = ABSENT) -> str:
        text, count = check_text(value, 1, "strrep"), check_integer(times, 2, "strrep")
        if len(text) * count >= SHORT_STRING:
            budget.allocate(len(text) * count)
        return text * count

    def recase(name: str, change: Callable[[bytes], bytes]) -> Callable[..., str]:
        """As bytes, so that only ASCII letters change."""

        def recased(value: Value = ABSENT) -> str:
            text = change((value if type(value) is str else check_text(value, 1, name)).encode("latin-1"))
            return text.decode("latin-1") if len(text) < SHORT_STRING else budget.keep(text.decode("latin-1"))

        return recased

    def format_(template: Value = ABSENT, *values: Value) -> str:
        text = template if type(template) is str else check_text(template, 1, "format")
        if len(text) >= SHORT_STRING:
            budget.spend(len(text))
        pieces = format_pieces(text, values)
        return "".join(pieces) if sum(map(len, pieces)) < SHORT_STRING else state.join(pieces)

    return {
        "strlen": strlen,
        "strsub": strsub,
        "strbyte": strbyte,
        "ascii": lambda value=ABSENT, position=1.0: strbyte(value, position),
        "strchar": strchar,
        "strrep": strrep,
        "strlower": recase("strlower", bytes.lower),
        "strupper": recase("strupper", bytes.upper),
        "format": format_,
    }


def _pattern_functions(state: "State") -> dict[str, Value]:
    budget = state.budget
    patterns: dict[str, Pattern] = {}
    remembered = lru_cache(_PATTERNS_KEPT)(lambda template: _expander(template, state))

    def compiled(text: str) -> Pattern:
        if len(patterns) >= _PATTERNS_KEPT:
            patterns.clear()
        budget.spend(_STEPS_PER_PATTERN_BYTE * len(text))
        patterns[text] = pattern = Pattern(text)
        return pattern

    def expander(template: str) -> Callable[..., str]:
        return remembered(template) if len(template) < SHORT_STRING else _expander(template, state)

    def strfind(value: Value = ABSENT, sought: Value = ABSENT, offset: Value = ABSENT, plain: Value = ABSENT) -> Value:
        subject = value if type(value) is str else check_text(value, 1, "strfind")
        text = sought if type(sought) is str else check_text(sought, 2, "strfind")
        start = 0
        if offset is not ABSENT:
            start = check_integer(offset, 3, "strfind")
            start += len(subject) if start < 0 else -1
            if not 0 <= start <= len(subject):
                bad_argument(3, "strfind", "out of range")
        if plain is not ABSENT or not _SPECIAL.search(text):
            at = subject.find(text, start)
            if (passed := (len(subject) if at < 0 else at) - start) >= SHORT_STRING:
                budget.spend(passed // 64)
            return None if at < 0 else (at + 1.0, float(at + len(text)))
        found = (patterns.get(text) or compiled(text)).search(subject, start, budget)
        if found is None:
            return None
        start, end = found.span()
        captures = found.groups()
        return start + 1.0, float(end), *(captures if end - start < SHORT_STRING else map(budget.keep, captures))

    def gsub(value: Value = ABSENT, sought: Value = ABSENT, change: Value = ABSENT, most: Value = ABSENT) -> Value:
        subject = value if type(value) is str else check_text(value, 1, "gsub")
        text = sought if type(sought) is str else check_text(sought, 2, "gsub")
        limit = len(subject) + 1 if most is ABSENT else check_integer(most, 4, "gsub")
        template = to_text(change)
        if template is None and not is_function(change):
            bad_argument(3, "gsub", "string or function expected")
        pattern = patterns.get(text) or compiled(text)
        trifling = len(subject) <= pattern.trifling_length
        suits = pattern.substitutes_alike and limit > 0 and (trifling or pattern.suits_regex(subject))
        regex, meter = pattern.regex if suits else None, _FREE if trifling else Timed(budget)
        if regex and template is not None and "%" not in template and limit * len(template) <= budget.longest_string:
            with meter:
                result, count = regex.subn(template.replace("\\", "\\\\"), subject, limit)
            if count > _FREE_MATCHES:
                budget.spend(count // 4)
            return budget.keep(result), float(count)
        replace = state.caller(change, pattern.captures) if template is None else expander(template)
        if regex and len(subject) <= _LONGEST_SCANNED:
            with meter:
                matches: Iterable[re.Match[str] | Found] = list(islice(regex.finditer(subject), limit))
        else:
            matches = islice(pattern.matches(subject, budget), max(0, limit))
        pieces: list[str] = []
        copied = size = 0
        for found, _ in zip(matches, budget.steps, strict=False):
            start, end = found.span()
            piece = replace(*found.groups())
            if type(piece) is not str:
                piece = to_text(first(piece)) or ""
            pieces += subject[copied:start], piece
            copied, size = end, size + len(piece) + _BYTES_PER_PIECE
            if size > budget.longest_string:
                budget.allocate(size)
        return state.join([*pieces, subject[copied:]]), float(len(pieces) // 2)

    return {"strfind": strfind, "gsub": gsub}


def _expander(template: str, state: "State") -> Callable[..., str]:
    """A function from a match's captures to its replacement."""
    state.budget.spend(len(template) // 4)
    parts = _REPLACEMENT_ESCAPE.split(template)
    references = []
    for place in range(1, len(parts), 2):
        if "0" <= parts[place] <= "9":
            references.append((place, int(parts[place]) - 1))
        parts[place] = parts[place] or "\0"  # the reference reads the end of the C string

    def expand(*captures: str) -> str:
        pieces = parts.copy()
        for place, capture in references:
            if not 0 <= capture < len(captures):
                raise LuaError("invalid capture index")
            pieces[place] = captures[capture]
        return "".join(pieces) if len(pieces) < 8 else state.join(pieces)

    return expand
