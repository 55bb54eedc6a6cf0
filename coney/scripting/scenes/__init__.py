"""Plays a disc's scenes on the server: the `theatre` has a `show` for each, with its `company` and its `audience`."""
