"""Compiled kernels: typed by their annotations, cached by their source, and compiled ahead of play."""
