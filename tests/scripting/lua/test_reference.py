"""The programs in data/ come with the chunks and the output of Lua 4.0.1, built for 32-bit x86."""

from pathlib import Path

import pytest

from coney.scripting.lua import chunk
from coney.scripting.lua.prototype import STRIPPED
from coney.scripting.lua.state import read_script
from tests.support.lua import printed

DATA = Path(__file__).parent / "data"
NAMES = sorted(path.stem for path in DATA.glob("*.lua"))


@pytest.mark.parametrize("ending", ["lua", "luac"])
@pytest.mark.parametrize("name", NAMES)
def test_prints_what_the_reference_prints(name, ending):
    expected = (DATA / f"{name}.out").read_bytes().decode("latin-1")
    assert printed((DATA / f"{name}.{ending}").read_bytes()) == expected


@pytest.mark.parametrize("name", NAMES)
def test_compiles_to_the_reference_chunk(name):
    expected = (DATA / f"{name}.luac").read_bytes()
    main = read_script((DATA / f"{name}.lua").read_bytes(), f"{name}.lua")
    assert chunk.dump(main, strip=chunk.load(expected).source == STRIPPED) == expected
