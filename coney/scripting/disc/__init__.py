"""Playing a level of the player's disc: what its scripts configure, and the order in which they run."""
