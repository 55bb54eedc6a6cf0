"""The original's 956 natives and Coney's own: `table` lists them, `binding` gives them to Lua, the rest do the work."""
