"""Lua 4.0, the natives that scripts call, and the scheduler that runs them."""
