"""Runs Lua without the game."""

from coney.scripting.lua.budget import Limits
from coney.scripting.lua.state import State, read_script


def printed(script, limits=None):
    """What source text, or the bytes of a source file or chunk, prints."""
    output = []
    state = State(output.append, lambda text: None, limits or Limits())
    state.run(read_script(script.encode() if isinstance(script, str) else script, "test.lua"))
    return "".join(output)
