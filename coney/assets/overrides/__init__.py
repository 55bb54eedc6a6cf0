"""The player's own files, which stand in for the game's."""
