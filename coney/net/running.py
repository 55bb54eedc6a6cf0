"""Runs a server in real time on asyncio: as the whole process, or on a thread beside a window."""

import asyncio
import contextlib
import threading
import time
from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

from coney.assets.timing import TICK_HZ
from coney.net.address import Address
from coney.net.discovery import Beacon, LanGame
from coney.net.host import Host
from coney.net.server import Server

T = TypeVar("T")

_MOST_BEHIND_TICKS = 6  # a longer stall is not made up for
_BEACON_SECONDS = 0.5


async def keep_time(server: Server, ticks: int | None = None, ticks_a_turn: int = 1) -> None:
    """Tick until cancelled, or that many times.

    A turn of the loop costs a quarter of what a small match's tick does. Where the other tasks can wait, it can be
    held for several ticks at a time.
    """
    due = time.monotonic()
    while True:
        for _ in range(ticks_a_turn):
            time.sleep(max(0.0, due - time.monotonic()))
            server.tick(now := time.monotonic())
            if server.tick_times.count == ticks:
                return
            due = max(due + server.tick_seconds, now - _MOST_BEHIND_TICKS / TICK_HZ)
        await asyncio.sleep(due - time.monotonic())


async def be_found(server: Server, address: Address) -> None:
    """Answer those who look for games on the local network, unless only this machine can join."""
    if address.is_loopback:
        return
    with contextlib.closing(Beacon()) as beacon:
        while True:
            terms, locked = server.match.options, bool(server.options.password)
            about = () if locked else (len(server.venue.seated), terms.max_players, server.level_name, terms.mode)
            beacon.answer(LanGame(server.options.name, "", address.port, locked, *about))
            await asyncio.sleep(_BEACON_SECONDS)


class ThreadedHost(Host):
    """Ticks on while the host's window is slow or dragged. Its thread alone touches the match."""

    def __init__(self, server: Server, address: Address | None) -> None:
        super().__init__(server, address)
        self._loop = asyncio.new_event_loop()
        self._ticking = self._loop.create_task(keep_time(server))
        self._beacon = [self._loop.create_task(be_found(server, address))] if address else []
        self._thread = threading.Thread(target=self._loop.run_forever, name="server", daemon=True)
        self._thread.start()

    def call(self, work: Callable[[Server], T]) -> T:
        if self._loop.is_closed():
            return work(self._server)
        result: futures.Future[T] = futures.Future()

        def run() -> None:
            try:
                result.set_result(work(self._server))
            except Exception as error:
                result.set_exception(error)

        self._loop.call_soon_threadsafe(run)
        return result.result()

    def check(self) -> None:
        if self._ticking.done() and not self._ticking.cancelled():
            self._ticking.result()

    def close(self) -> None:
        if self._loop.is_closed():
            return
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        tasks = [self._ticking, *self._beacon]
        for task in tasks:
            task.cancel()
        self._loop.run_until_complete(asyncio.wait(tasks))
        self._loop.close()
        super().close()
