"""Ways to look at content with no match running: textures, text, levels, characters and movies."""
