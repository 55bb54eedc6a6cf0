"""Lua 4.0.1, which knows nothing of the game. `state.State` is the way in."""
