"""`coney serve`: a dedicated server."""

import asyncio
import contextlib
import dataclasses
import functools
import gc
import json
import logging
import signal
import sys

from coney import net
from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.cli.console import Console
from coney.cli.content import open_store
from coney.cli.loading import get_ready
from coney.cli.matches import MATCH_GROUPS, open_match
from coney.cli.options import Options
from coney.cli.rotation import Rotation
from coney.cli.server_file import ServerFile, Turn, read_server_file
from coney.folders import data_folder
from coney.match import Match
from coney.net.address import LOOPBACK, Address, invitation, parse_listen
from coney.net.bans import load_bans
from coney.net.conditioner import Link, conditioned
from coney.net.running import be_found, keep_time
from coney.net.server import Server
from coney.net.settings import ServerSettings
from coney.net.udp import UdpServer

_METRICS_PORT = 27616
_TICKS_A_TURN = 8  # the console answers within this many


def run(options: Options) -> None:
    file = read_server_file(options.config) if options.config else ServerFile()
    # The command line wins over the file.
    options = dataclasses.replace(
        options, mods=options.mods or file.mods, max_players=options.max_players or file.max_players
    )
    password = file.password if options.password is None else options.password
    link = None if options.link is None else Link.parse(options.link)
    metrics = None if file.metrics is None else parse_listen(file.metrics, LOOPBACK, _METRICS_PORT)
    named = options.level is not None or options.mode is not None
    first = file.rotation[0] if file.rotation and not named else Turn(options.level, options.mode)
    bans_file = data_folder(options.data) / "config" / "bans.txt"
    banned = load_bans(bans_file)
    open_turn = functools.partial(_open_turn, open_store(options), options)

    with contextlib.ExitStack() as stack:
        address = parse_listen(options.host or file.host).resolved()
        match = get_ready((*MATCH_GROUPS, *net.SERVER_GROUPS), lambda: open_turn(first))
        udp = stack.enter_context(contextlib.closing(UdpServer(address, match.options.max_players)))
        settings = ServerSettings(file.name, password, file.return_seconds)
        server = stack.enter_context(contextlib.closing(Server(match, conditioned(udp, link), settings, options.trace)))
        server.banned = banned
        if metrics:
            from coney.net.metrics import serve_metrics

            print(f"metrics at http://{stack.enter_context(serve_metrics(server, metrics))}/metrics")
        del match  # so that it can go when the level changes
        rotation, stopped = Rotation(server, file.rotation, first, open_turn), asyncio.Event()
        console = Console(server, rotation, bans_file, stopped.set)
        asyncio.run(_serve(server, udp.address, rotation, console, stopped, _ticks(options)))
        if options.stats:
            options.stats.write_text(json.dumps(server.stats(), indent=2) + "\n")


def _open_turn(store: AssetStore, options: Options, turn: Turn) -> Match:
    store.forget()
    ai = turn.ai if options.ai is None else options.ai
    return open_match(store, dataclasses.replace(options, level=turn.level, mode=turn.mode, ai=ai))


def _ticks(options: Options) -> int | None:
    by_time = None if options.seconds is None else max(1, round(options.seconds * TICK_HZ))
    return min(filter(None, (options.frames, by_time)), default=None)


async def _serve(
    server: Server, address: Address, rotation: Rotation, console: Console, stopped: asyncio.Event, ticks: int | None
) -> None:
    loop, log = asyncio.get_running_loop(), logging.getLogger("coney")
    for ending in (signal.SIGINT, signal.SIGTERM):
        signal.signal(ending, lambda _number, _frame: loop.call_soon_threadsafe(stopped.set))
    logging.basicConfig(stream=sys.stdout, format="%(asctime)s %(message)s", datefmt="%Y-%m-%d %H:%M:%S")
    log.setLevel(logging.INFO)
    gc.enable()
    print(invitation(address), flush=True)
    log.info("playing %s on %s; type help for the commands", server.match.options.mode, server.level_name)

    async def others() -> None:
        await asyncio.gather(be_found(server, address), rotation.follow(), console.attend())

    tasks = map(loop.create_task, (keep_time(server, ticks, _TICKS_A_TURN), others(), stopped.wait()))
    finished, _ = await asyncio.wait(list(tasks), return_when=asyncio.FIRST_COMPLETED)
    for task in finished:
        task.result()
    log.info("stopping")
