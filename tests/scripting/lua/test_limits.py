"""Whatever a script is or does, it ends with a Lua error or within its budget."""

import contextlib
import random
from pathlib import Path

import pytest

from coney.scripting.lua.budget import Limits
from coney.scripting.lua.errors import BudgetError, ChunkError, LuaError
from coney.scripting.lua.state import State, read_script
from tests.support.lua import printed

DATA = Path(__file__).parent / "data"
SMALL = Limits(steps=100_000, memory=4 << 20)


@pytest.mark.parametrize(
    "source",
    [
        "while 1 do end",
        "for i = 1, 2, 0 do end for i = 2, 1, 0 do end",
        "function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(99)",
        'while 1 do call(function() while 1 do end end, {}, "x") end',
        'while 1 do dostring("x = 1") end',
        'strfind(strrep("a", 40), strrep("a*", 40) .. "b")',
        'strfind(strrep("a", 400000), "a*b")',
        'gsub(strrep("(", 50000), "%b()", "")',
        "foreachi({n = 2e9}, function() end)",
        "tinsert({n = 2e9}, 1, 1)",
        "sort({n = 2e9})",
    ],
)
def test_endless_work_is_stopped(source):
    with pytest.raises(BudgetError, match="ran too long"):
        printed(source, SMALL)


@pytest.mark.parametrize(
    "source",
    [
        's = "x" while 1 do s = s .. s end',
        'strrep("x", 2e9)',
        'local t, s = {}, strrep("x", 1e5) for i = 1, 1e9 do t[i] = s .. i end',
        "local t = {} for i = 1, 1e9 do t[i] = i end",
        "local t while 1 do t = {t} end",
        "local f while 1 do f = function() return %f end end",
        's = strrep("x", 1e4) gsub(s, ".", s)',
        's = strrep("x", 1e5) format(strrep("%1$s", 9999), s)',
        "while 1 do newtag() end",
    ],
)
def test_memory_is_bounded(source):
    with pytest.raises(BudgetError, match="not enough memory"):
        printed(source, Limits(steps=5_000_000, memory=4 << 20))


def test_garbage_is_not_counted():
    assert printed('for i = 1, 300 do s = strrep("x", 1e5) end print(1)', Limits(10**6, 4 << 20)) == "1\n"


def test_a_state_goes_on_after_a_stopped_entry():
    state = State(print, print, SMALL)
    with pytest.raises(BudgetError):
        state.run(read_script(b"n = 0 while 1 do n = 1 end", "a"))
    assert state.run(read_script(b"for i = 1, 9000 do n = n + 1 end return n", "b")) == (9001.0,)


@pytest.mark.parametrize(
    "source", ["x = " + "(" * 9999, "do " * 9999, "x = " + "{" * 9999, "x = " + "-" * 1 + " -" * 9999]
)
def test_deep_source_is_refused(source):
    with pytest.raises(LuaError, match="too complex"):
        printed(source)


def test_every_cut_of_a_chunk_is_refused():
    data = (DATA / "upvalues.luac").read_bytes()
    for length in range(1, len(data), 7):
        with pytest.raises(ChunkError):
            read_script(data[:length], "cut")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("ending", ["lua", "luac"])
def test_altered_scripts_only_ever_raise_lua_errors(ending):
    dice = random.Random(1)
    finished = 0
    for path in sorted(DATA.glob(f"*.{ending}")) * 8:
        data = bytearray(path.read_bytes())
        place = dice.randrange(len(data))
        data[place] = dice.choice([data[place] ^ 1 << dice.randrange(8), dice.choice(data)])
        with contextlib.suppress(LuaError):
            printed(bytes(data), SMALL)
            finished += 1
    assert finished > 50
