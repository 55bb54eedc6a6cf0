"""The original game's file formats: bytes in, the engine's types out. Nothing here opens a file.

The layouts follow the public research at github.com/Ryubara/coney (docs/research/). An error's text holds numbers but
never a name from the data, so that it can be shown to anyone.
"""
