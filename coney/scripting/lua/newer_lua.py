"""Recognises Lua 5 in source that failed to compile or to run, and says how Lua 4.0 spells the same thing."""

import re

_ADVICE = {
    r"\blocal\s+function\b": "`local function f` is Lua 5. Write `function f()`, or `local f = function()`",
    r"\bfor\s+\w+\s+in\b|\bi?pairs\s*\(": "That `for` is Lua 5. Write `for key, value in t do`",
    r"\bfunction\s+\w+[.:]\w+[.:]": "`function a.b.c()` is Lua 5. Write `a.b.c = function()`",
    r"#\s*[\w(]": "`#t` is Lua 5. Write `getn(t)`, or `strlen(s)` for a string",
    r"[\w)\]]\s*%\s*[\d(]|[\w)\]]\s+%\s+\w|[\w)\]]%\w": "`a % b` is Lua 5. Write `mod(a, b)`",
    r"//": "`a // b` is Lua 5. Write `floor(a / b)`. A comment starts with `--`",
    r"\b0[xX][0-9a-fA-F]": 'Hexadecimal numerals are Lua 5. Write `tonumber("ff", 16)`',
    r"\bgoto\s+\w|::\w+::": "`goto` is Lua 5. Use `break`, `return` or an `if`",
    r"<<|>>|[&|]|~[^=]": "Bit operators are Lua 5. Use arithmetic, and `and`, `or` and `not` for conditions",
    r"<\s*(const|close)\s*>": "`<const>` and `<close>` are Lua 5. Leave them out",
    r"\[=+\[": "`[=[` is Lua 5. Write `[[ ]]`, which nests",
    r"^(?!.*\bfunction\b.*\.\.\.\s*\)\s*$).*\.\.\.": "`...` as a value is Lua 5. The extra arguments are in `arg`",
    r"(^|[=,(]\s*)\([^()]*\)\s*[:.(\[]": "Calling or indexing `(...)` is Lua 5. Put the value in a local first",
}
_MISSING_GLOBALS = {
    "pairs|ipairs": "Write `for key, value in t do`, or `for i = 1, getn(t) do`",
    "math": "Its functions are globals, such as `floor(x)`, and angles are degrees",
    "string": "Its functions are globals: `format`, `gsub`, `strfind`, `strsub`, `strlen` and so on",
    "table": "Its functions are globals: `tinsert`, `tremove`, `getn` and `sort`",
    "require": 'Write `doFile("name")`',
    "pcall|xpcall": 'Write `call(f, {arguments}, "x")`',
    "setmetatable|getmetatable": "Use tag methods: `newtag`, `settag` and `settagmethod`",
    "unpack|select": "Write `call(f, t)`, and read extra arguments from `arg`",
    "load|loadstring": "Write `dostring(text)`",
    "_G": "Write `globals()`",
    "coroutine": "Use `ScheduleFunc`",
}
_MISSING = re.compile(r"attempt to (?:call|index) global `(\w+)' \(a nil value\)")
_STRING_METHOD = re.compile(r"attempt to index .*\(a string value\)")
_QUOTED_OR_COMMENT = re.compile(r""""[^"]*"|'[^']*'|--.*""")
_LONGEST_LINE = 400


def advice_for(text: str, line: int, problem: str) -> str:
    """One line of advice about a compile error, or nothing if the source around it does not look like Lua 5."""
    lines = text.split("\n", line)[:line]
    code = _QUOTED_OR_COMMENT.sub("''", lines[-1][:_LONGEST_LINE])
    opened = [earlier for earlier in lines[:-1] if "--[[" in earlier or "]]" in earlier]
    if "outer scope" in problem:
        advice = "Sharing a local with an inner function is Lua 5. Make it a global, or read a copy as `%name`"
    elif opened and "]]" not in opened[-1]:
        advice = "`--[[ ]]` comments are Lua 5. Start each line with `--`"
    else:
        advice = next((words for pattern, words in _ADVICE.items() if re.search(pattern, code)), "")
    if not advice and "{" in code and ("`='" in problem or "`}'" in problem or "<name>" in problem) and "=" in code:
        advice = "Mixing items and fields freely is Lua 5. Part them with a semicolon: `{1, 2; x = 3}`"
    return advice and f"Coney runs Lua 4.0. {advice}."


def advice_on_failure(message: str) -> str:
    """One line of advice about an error at run time, or nothing if Lua 5's library does not explain it."""
    if _STRING_METHOD.fullmatch(message[:_LONGEST_LINE]):
        return "Coney runs Lua 4.0. Methods on strings are Lua 5. Write `strupper(s)`, `strsub(s, 1, 2)` and so on."
    name = missing[1] if (missing := _MISSING.fullmatch(message)) else ""
    advice = next((words for names, words in _MISSING_GLOBALS.items() if name in names.split("|")), "")
    return advice and f"Coney runs Lua 4.0. `{name}` is Lua 5. {advice}."
