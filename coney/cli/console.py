"""What an operator can type to a dedicated server."""

import asyncio
import contextlib
import dataclasses
import inspect
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path

from coney.cli.rotation import Rotation
from coney.errors import ConeyError, printable
from coney.net.bans import as_address, record_ban
from coney.net.server import Server

_LONGEST_LINE = 4096


class Console:
    """Each `do_` method is a command, and its docstring is its help."""

    def __init__(self, server: Server, rotation: Rotation, bans_file: Path, stop: Callable[[], None]) -> None:
        self._server, self._rotation, self._bans_file, self._stop = server, rotation, bans_file, stop

    async def attend(self) -> None:
        """Obey standard input. When that ends, the server goes on without a console."""
        loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()
        if sys.platform != "win32":
            signal.signal(signal.SIGTTIN, signal.SIG_IGN)  # or reading would suspend a server run with `&`

        def read() -> None:
            # Unbuffered, since a thread left holding the buffer's lock would abort the interpreter's exit.
            with contextlib.suppress(OSError, RuntimeError), open(0, "rb", buffering=0, closefd=False) as typed:
                while line := typed.readline(_LONGEST_LINE):
                    loop.call_soon_threadsafe(lines.put_nowait, line.decode(sys.stdin.encoding, "replace"))

        threading.Thread(target=read, name="console", daemon=True).start()
        while True:
            if answer := await self.obey(await lines.get()):
                print(*map(printable, answer.split("\n")), sep="\n", flush=True)

    async def obey(self, line: str) -> str:
        word, rest = [*line.strip().split(maxsplit=1), "", ""][:2]
        if not word:
            return ""
        command = getattr(self, f"do_{word.lower()}", None)
        if command is None:
            return f"there is no command {word!r}; type help"
        arguments = [rest] if rest else []
        if len(arguments) != len(inspect.signature(command).parameters):
            return f"usage: {command.__doc__}"
        try:
            return await command(*arguments) or ""
        except (ConeyError, OSError) as error:
            return str(error)

    async def do_status(self) -> str:
        """status: the match, its cost and its players"""
        server, times = self._server, self._server.tick_times
        terms, venue = server.match.options, server.venue
        lines = [
            f"{terms.mode} on {server.level_name}, {len(venue.seated)} of {terms.max_players} players; "
            f"a tick takes {times.percentile_ms(50):.2f} ms (99 %: {times.percentile_ms(99):.2f})"
        ]
        for player, guest in sorted((venue.seated | venue.absent).items()):
            link = f"{venue.replication.seats[player].ping_ms} ms" if player in venue.seated else "dropped"
            lines.append(f"#{player:<3} {guest.address:<15} {link:>8}  {guest.name}")
        return "\n".join(lines)

    async def do_kick(self, who: str) -> None:
        """kick NAME or #NUMBER: drop a player"""
        self._server.kick(who)

    async def do_ban(self, who: str) -> str:
        """ban NAME, #NUMBER or ADDRESS: drop everyone at that address, and keep them out"""
        address = as_address(who) or self._server.find(who).address
        self._server.ban(address)
        record_ban(self._bans_file, address, banned=True)
        return f"banned {address}"

    async def do_unban(self, address: str) -> str:
        """unban ADDRESS: lift a ban"""
        if address not in self._server.banned:
            raise ConeyError(f"{address} is not banned; `bans` lists those that are")
        self._server.banned.remove(address)
        record_ban(self._bans_file, address, banned=False)
        return f"unbanned {address}"

    async def do_bans(self) -> str:
        """bans: list the banned addresses"""
        return "\n".join(sorted(self._server.banned)) or "nobody is banned"

    async def do_say(self, text: str) -> None:
        """say TEXT: tell everyone"""
        self._server.say(text)

    async def do_level(self, name: str) -> None:
        """level NAME: play this mode on another level"""
        await self._rotation.play(
            dataclasses.replace(self._rotation.turn, level=name, mode=self._server.match.options.mode)
        )

    async def do_mode(self, name: str) -> None:
        """mode NAME: play another mode, on a level that suits it"""
        await self._rotation.play(dataclasses.replace(self._rotation.turn, level=None, mode=name.lower()))

    async def do_next(self) -> None:
        """next: go on to the rotation's next match"""
        await self._rotation.advance()

    async def do_quit(self) -> None:
        """quit: tell the players, and stop"""
        self._stop()

    async def do_help(self) -> str:
        """help: this list"""
        return "\n".join(command.__doc__ for name, command in vars(Console).items() if name.startswith("do_"))
