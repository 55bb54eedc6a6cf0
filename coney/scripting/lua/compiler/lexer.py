"""Source text to tokens, and the wording of compile errors."""

import re
from typing import NamedTuple, NoReturn

from coney.scripting.lua.errors import LuaSyntaxError
from coney.scripting.lua.newer_lua import advice_for
from coney.scripting.lua.prototype import short_name
from coney.scripting.lua.values import to_number, to_unicode

NAME, NUMBER, STRING, END = "<name>", "<number>", "<string>", "<eof>"
_RESERVED = re.compile("and|break|do|else|elseif|end|for|function|if|local|nil|not|or|repeat|return|then|until|while")
_TOKEN = re.compile(
    r"""(?:[ \t\r\n]+|--[^\n]*)*+
    (?: (?P<name>[A-Za-z_]\w*)
      | (?P<number>(?:\d+\.\.|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d*)?))
      | (?P<string>"(?:[^"\\\n]+|\\\r\n|\\.)*+|'(?:[^'\\\n]+|\\\r\n|\\.)*+)
      | (?P<symbol>\[\[|\.\.\.?|[=~<>]=|.|\Z))""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_ESCAPE = re.compile(r"\\(\d{1,3}|\r\n|.)", re.DOTALL | re.ASCII)
_ESCAPED = {"a": "\a", "b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t", "v": "\v", "\r\n": "\n"}
_LONG_BRACKET = re.compile(r"\[\[|\]\]")
_NAME_ROOM = 80


class Token(NamedTuple):
    kind: str  # one of the four above, or the reserved word or symbol itself
    text: str
    value: str | float = ""


class Lexer:
    def __init__(self, text: str, source: str) -> None:
        self.text = text
        self.source = source
        self.offset = len(text.partition("\n")[0]) if text.startswith("#") else 0
        self.line = 1
        self.previous_line = 1  # of the last token consumed, to which instructions are credited
        self._ahead: Token | None = None
        self.token = self._scan()

    def advance(self) -> Token:
        """Consume the current token and return it."""
        consumed = self.token
        self.previous_line = self.line
        self.token, self._ahead = self._ahead or self._scan(), None
        return consumed

    def peek(self) -> Token:
        self._ahead = self._ahead or self._scan()
        return self._ahead

    def fail(self, problem: str, near: str | None = None) -> NoReturn:
        near = (self.token.text if near is None else near)[:50]
        message = f"{problem};\n  last token read: `{near}' at line {self.line} in {_describe(self.source)}"
        summary = f"{short_name(self.source)}:{self.line}: {problem} near `{to_unicode(near)}'"
        advice = advice_for(self.text, self.line, problem)
        raise LuaSyntaxError(message, f"{summary}\n{advice}" if advice else summary)

    def _scan(self) -> Token:
        found = _TOKEN.match(self.text, self.offset)
        assert found and found.lastgroup
        kind, text = found.lastgroup, found[found.lastgroup]
        self._move_to(found.end())
        if kind == "name":
            return Token(text if _RESERVED.fullmatch(text) else NAME, text)
        if kind == "number":
            return self._number(text)
        if kind == "string":
            return self._quoted(text)
        if text == "[[":
            return self._long_string()
        if text == "$":
            self.fail("unexpected `$' (pragmas are no longer supported)", text)
        if text and (text < " " or text == "\x7f"):
            self.fail("invalid control char", f"0x{ord(text):02X}")
        return Token(text or END, text or END)

    def _move_to(self, offset: int) -> None:
        self.line += self.text.count("\n", self.offset, offset)
        self.offset = offset

    def _number(self, text: str) -> Token:
        if text.endswith(".."):
            self.fail("ambiguous syntax (decimal point x string concatenation)", text)
        value = to_number(text)
        if value is None:
            self.fail("malformed number", text)
        return Token(NUMBER, text, value)

    def _quoted(self, text: str) -> Token:
        def unescape(escape: re.Match[str]) -> str:
            if not "0" <= escape[1][0] <= "9":
                return _ESCAPED.get(escape[1], escape[1])
            if int(escape[1]) > 255:
                self.fail("escape sequence too large", text[: escape.start()])
            return chr(int(escape[1]))

        value = _ESCAPE.sub(unescape, text[1:])
        if not self.text.startswith(text[0], self.offset):
            self.fail("unfinished string", text[0] + value)
        self.offset += 1
        return Token(STRING, text[0] + value + text[0], value)

    def _long_string(self) -> Token:
        start, depth = self.offset, 1
        for bracket in _LONG_BRACKET.finditer(self.text, start):
            depth += 1 if bracket[0] == "[[" else -1
            if not depth:
                break
        else:
            self._move_to(len(self.text))
            self.fail("unfinished long string", self.text[start - 2 :])
        self._move_to(bracket.end())
        value = self.text[start : bracket.start()]
        return Token(STRING, f"[[{value}]]", value)


def _describe(source: str) -> str:
    if source.startswith("="):
        return source[1:_NAME_ROOM]
    if source.startswith("@"):
        room = _NAME_ROOM - len("file `...%s'") - 1
        return f"file `{source[1:]}'" if len(source) - 1 <= room else f"file `...{source[-room:]}'"
    first_line = source.partition("\n")[0][: _NAME_ROOM - len('string "%.*s..."') - 1]
    return f'string "{first_line}{"..." if first_line != source else ""}"'
