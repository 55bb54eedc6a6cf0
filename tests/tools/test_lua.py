import subprocess
import sys
from pathlib import Path

from tests.support.tools import coney_tools

DATA = Path(__file__).parents[1] / "scripting" / "lua" / "data"


def run(*words):
    """In a process of its own, since a script's output is bytes."""
    command = [Path(sys.executable).with_name("coney-tools"), "lua", "run", *words]
    return subprocess.run(command, capture_output=True, check=False, timeout=120)


def test_a_compiled_chunk_is_listed_and_prints_what_its_source_does(tmp_path):
    chunk = tmp_path / "sort.luac"
    assert coney_tools("lua", "compile", DATA / "sort.lua", "-o", chunk).status == 0
    assert "CLOSURE" in coney_tools("lua", "list", chunk).out
    assert run(chunk).stdout == (DATA / "sort.out").read_bytes()


def test_recursion_goes_as_deep_as_the_references(tmp_path):
    (tmp_path / "deep.lua").write_text("""
        function f(n) if n == 0 then return 0 end return 1 + dostring("return f(" .. n - 1 .. ")") end
        print(f(200))""")
    assert run(tmp_path / "deep.lua").stdout == b"200\n"


def test_an_error_follows_the_output_and_names_its_line(tmp_path):
    (tmp_path / "bad.lua").write_text("print(1)\nwhile 1 do end")
    ran = run(tmp_path / "bad.lua", "--steps", "10000")
    assert (ran.returncode, ran.stdout, len(ran.stderr.splitlines())) == (1, b"1\n", 1)
    assert b"bad.lua:2: script ran too long" in ran.stderr


def test_compiling_never_overwrites_its_input(tmp_path):
    (chunk := tmp_path / "a.luac").write_text("x = 1")
    ran = coney_tools("lua", "compile", chunk)
    assert (ran.status, chunk.read_text()) == (1, "x = 1")
    assert "--output" in ran.err
