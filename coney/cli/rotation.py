"""Moves a dedicated server from match to match."""

import asyncio
import logging
import math
from collections.abc import Callable, Sequence

from coney.assets.timing import TICK_HZ
from coney.cli.server_file import Turn
from coney.errors import ConeyError, printable
from coney.net.server import Server
from coney.net.venue import Match

log = logging.getLogger(__name__)

_RESULT_TICKS = 10 * TICK_HZ  # for which a result stays up


class Rotation:
    def __init__(self, server: Server, turns: Sequence[Turn], first: Turn, open_turn: Callable[[Turn], Match]) -> None:
        self.turn = first
        self._server, self._turns, self._open_turn = server, turns, open_turn
        self._index = 0 if turns and first is turns[0] else -1
        self._loading = asyncio.Lock()
        self._ends = math.inf
        self._set_clock()

    async def play(self, turn: Turn) -> None:
        """The match that is on goes on while the next one loads, and stays if it cannot."""
        async with self._loading:
            self._server.change_match(await asyncio.to_thread(self._open_turn, turn))
            self.turn = turn
            self._set_clock()

    async def advance(self) -> None:
        if not self._turns:
            raise ConeyError("there is no rotation; give the server a file with --config")
        self._index = (self._index + 1) % len(self._turns)
        await self.play(self._turns[self._index])

    async def follow(self) -> None:
        """Go on when a turn's time is up, or its match is decided."""
        while self._turns:
            await asyncio.sleep(0.5)
            now = self._server.tick_times.count
            if self._server.match.result is not None:
                self._ends = min(self._ends, now + _RESULT_TICKS)
            if now >= self._ends and not self._loading.locked():
                try:
                    await self.advance()
                except (ConeyError, OSError) as error:
                    log.warning("skipping rotation %d: %s", self._index + 1, printable(str(error)))
                    self._ends = now + _RESULT_TICKS

    def _set_clock(self) -> None:
        self._ends = self._server.tick_times.count + (self.turn.minutes or math.inf) * 60 * TICK_HZ
