"""One level in play: the simulation plus its scripts. This is what the server ticks."""
