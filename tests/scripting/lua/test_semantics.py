"""Corners in which the translator's shortcuts could part from Lua's rules."""

import pytest

from coney.scripting.lua.errors import LuaError
from tests.support.lua import printed

CASES = {
    "numeric strings add": ('local a, b = "1", "2" print(a + b, a * b, -a, a .. b)', "3\t2\t-1\t12"),
    "several results as operands": (
        "function f() return 1, 2 end function g() return 1, 3 end print(f() + g(), f() < g(), f() .. g(), -f())",
        "2\tnil\t11\t-1",
    ),
    "no results as a value": ("function f() end local a = f() print(a, f() == nil, not f(), f())", "nil\t1\t1"),
    "a string is not unpacked": ('function f() return "ab" end local a, b = f() print(a, b)', "ab\tnil"),
    "a read comes before a later call": ("x = 1 function f() x = 2 return 1 end print(x + f(), x)", "2\t2"),
    "a copy survives its source": ("local a = 1 local b = a a = 2 print(a, b) a, b = b, a print(a, b)", "2\t1\n1\t2"),
    "surplus arguments": ("function f(a) return a end for i = 1, 3 do x = f(i) + f(i, 5, 6) end print(x)", "6"),
    "a tag method runs once": (
        'n = 0 settagmethod(tag({}), "index", function() n = n + 1 return "1" end) local t = {} print(t.a + t.b, n)',
        "2\t2",
    ),
    "division by zero": ("local z = 0 print(1 / z, -1 / z, 1 / -z, mod(1, z) == mod(1, z))", "inf\t-inf\t-inf\tnil"),
    "the counter steers its loop": ("for i = 1, 9 do print(i) i = i * 3 end", "1\n4"),
    "the key steers its loop": ("for k, v in {5, 6, 7} do print(v) if k == 1 then k = 2 end end", "5\n7"),
    "clearing ahead of a traversal": ("local t = {5, 6, 7} for k, v in t do print(v) t[2] = nil end", "5\n7"),
    "names that Python keeps": ("None, True, __builtins__ = 1, 2, 3 print(None + True + __builtins__, open)", "6\tnil"),
    "an inner loop leaves the outer": ("while 1 do local i = 0 while i < 2 do i = i + 1 end break end print(1)", "1"),
    "many nested loops": ("n = 0 " + "for i = 1, 1 do " * 30 + "n = n + 1 " + "end " * 30 + "print(n)", "1"),
    "a long elseif": (
        "x = 300 if nil then " + "".join(f"elseif x == {i} then print({i}) " for i in range(400)) + "end",
        "300",
    ),
    "a long sum": ("function f(x) return " + "+".join("x" * 3000) + " end print(f(1))", "3000"),
    "lazy patterns advance": ('print(gsub("abc", ".-", "-"))', "-a-b-c-\t4"),
    "a long subject": ('print(strlen(gsub(strrep("<a> b=c ", 9000), "<(.-)>", "%1")))', "54000"),
    "integer formats": ('print(format("%5.3d|%#x|%-4o|%+i|%u", 7, 255, 8, 3, -1))', "  007|0xff|10  |+3|4294967295"),
}


@pytest.mark.parametrize(("source", "expected"), CASES.values(), ids=CASES)
def test_prints(source, expected):
    # A main chunk's straight code is evaluated, and a function's is translated.
    assert printed(source) == printed(f"function main() {source} end main()") == expected + "\n"


def test_an_error_names_its_file_line_and_variable():
    with pytest.raises(LuaError, match=r"^test.lua:4: attempt to index local `t' \(a nil value\)$"):
        printed("function f()\n  local t\n\n  return t.x\nend\nf()")


@pytest.mark.parametrize(
    "source",
    [
        "local function f() end",
        "for k in pairs(t) do end",
        "x = #t",
        "x = a % 2",
        "x = 0xff",
        "x = 7 // 2",
        "--[[ a\nb c\n]]",
        "local a = 1\nfunction f() return a end",
        "function f(...) return ... end",
        "x = {1, a = 2}",
        'x = ("a"):rep(2)',
    ],
)
def test_lua_5_is_named(source):
    with pytest.raises(LuaError, match=r"test.lua:\d.*\nConey runs Lua 4.0\..* Lua 5"):
        printed(source)


def test_notepad_files_mean_the_same():
    source = 'print([[a\nb]], "c\\\nd") -- e\nprint("é")\n'
    assert printed(b"\xef\xbb\xbf" + source.replace("\n", "\r\n").encode()) == printed(source)


def test_utf_16_is_named():
    with pytest.raises(LuaError, match="UTF-16; save it as UTF-8"):
        printed("print(1)".encode("utf-16"))


def test_a_constructors_nils_take_their_nodes_however_it_is_run():
    make = "t = {a = 1, b = none, c = 2, d = nil, e = none, f = 3, g = 4} t.h, t.b = 5, 6"
    show = "for key, value in t do print(key, value) end"
    translated = printed(f"function make(none) {make} end make() {show}")
    assert translated == printed(f"{make} {show}")
    assert sorted(translated.split("\n")) == ["", "a\t1", "b\t6", "c\t2", "f\t3", "g\t4", "h\t5"]
