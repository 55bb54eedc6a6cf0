"""Turns options into a session. The only package that wires the others together."""
