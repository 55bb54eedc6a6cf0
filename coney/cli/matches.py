"""Opens the match that the options describe, for a player's own game and for a dedicated server."""

import atexit
import dataclasses
import functools
import secrets
from pathlib import Path
from typing import Any, TextIO

from coney import match
from coney.assets.maps.source import level_name
from coney.assets.store import AssetStore
from coney.cli.options import Options
from coney.match import Match, MatchOptions

MATCH_GROUPS = match.KERNEL_GROUPS


@functools.cache
def _script_trace(path: Path) -> TextIO:
    """One file takes the calls of all a run's matches."""
    file = path.open("w", encoding="utf-8")
    atexit.register(file.close)
    return file


def open_match(store: AssetStore, options: Options, **changes: Any) -> Match:
    """`changes` are fields of `MatchOptions` that the command line does not decide."""
    seed = options.seed if options.seed is not None else 0 if options.test_mode else secrets.randbits(31)
    # A disc level's own scripts are for one or two players, so they run online only when they are asked for.
    for_many = (options.command == "serve" or options.host is not None) and options.checkpoint is None
    for_many &= options.level not in match.PRACTICE_LEVELS
    terms = MatchOptions(
        level=options.level and level_name(store, options.level),
        mode=options.mode or (match.DEFAULT_MODE if for_many else None),
        ai=options.ai,
        difficulty=options.difficulty,
        max_players=options.max_players,
        checkpoint=options.checkpoint,
        seed=seed,
        versus=False if options.co_op else None,
        script_trace=_script_trace(options.script_trace) if options.script_trace else None,
    )
    return Match(store, dataclasses.replace(terms, **changes))
