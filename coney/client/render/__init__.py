"""Draws a picture of the world, and the 2D layer over it."""
