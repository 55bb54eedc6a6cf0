"""The Xbox disc, as a source of larger textures and movies for the PS2 game. Nothing else is taken from it."""
