"""The mixer, where its samples go, and what in the game drives it."""
