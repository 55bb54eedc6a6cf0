"""The built-in levels, their textures and their loose objects."""
