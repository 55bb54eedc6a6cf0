"""Turns what the command line or a menu asks for into a session."""

import dataclasses
import functools
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from coney import net
from coney.assets.characters.source import figure_of_file
from coney.assets.store import ANIM_SET, AssetStore
from coney.cli.loading import get_ready
from coney.cli.options import Options
from coney.client.plans import Fight, Mode, Show, Visit
from coney.net.address import parse_listen, parse_remote
from coney.net.conditioner import Link
from coney.net.games import host_game, join_game, play_alone
from coney.net.handshake import Identity
from coney.net.session import Session
from coney.net.settings import ServerSettings
from coney.sim import camera, simulation
from coney.sim.ai import pilot
from coney.sim.ai.difficulty import NORMAL

if TYPE_CHECKING:
    from coney.match import Match

T = TypeVar("T")


def first_plan(options: Options) -> Fight | Visit | None:
    """None for the title screen."""
    if options.join is not None:
        return Visit(options.join, options.password or "")
    if options.opens_on_title:
        return None
    return Fight(
        options.mode,
        options.level,
        options.ai,
        options.checkpoint,
        versus=not options.co_op,
        difficulty=options.difficulty or NORMAL,
        host=options.host,
        password=options.password or "",
        max_players=options.max_players,
    )


class Launcher:
    def __init__(self, options: Options, store: AssetStore, client_groups: Sequence[str]) -> None:
        self._options, self._store = options, store
        self._groups = (*simulation.KERNEL_GROUPS, *net.KERNEL_GROUPS, *client_groups, *camera.KERNEL_GROUPS)
        self._link = None if options.link is None else Link.parse(options.link)
        self.own_figure = figure_of_file(store, options.character)

    def modes(self) -> Sequence[Mode]:
        from coney.match import list_modes

        return list_modes(self._store)

    def start(self, plan: Fight | Visit, name: str, show: Show) -> Session:
        options, store = self._options, self._store
        who = Identity(options.net_name or name, plan.password, "" if self.own_figure else options.character or "")
        if isinstance(plan, Visit):
            address = parse_remote(plan.address)
            # A server waits only so long, so what every level needs is made before it is called.
            get_ready(self._groups, lambda: store.find(ANIM_SET, "builtin"), show)
            return join_game(address, store, who, link=self._link)
        listen = None if plan.host is None else parse_listen(plan.host)
        match, trace = self._match(plan, show), None if plan.backdrop else options.trace
        if who.character:
            from coney.match import find_character

            find_character(match.simulation.tables, who.character)  # a server would pass over a misspelt one
        if not self.is_online(plan):
            return play_alone(match, store, who, tick_per_frame=options.test_mode, trace=trace)
        settings = ServerSettings(name=f"{who.name}'s game", password=plan.password)
        return host_game(match, store, who, listen, settings, link=self._link, trace=trace)

    def is_online(self, fight: Fight) -> bool:
        return not fight.backdrop and (fight.host is not None or self._link is not None)

    def change(self, session: Session, fight: Fight, show: Show) -> None:
        match = self._match(fight, show)
        if session.host:
            session.host.call(lambda server: server.change_match(match))

    def wait_for(self, work: Callable[[], T], show: Show) -> T:
        return get_ready((), work, show)

    def _match(self, fight: Fight, show: Show) -> "Match":
        from coney.cli.matches import MATCH_GROUPS, open_match

        chosen = {
            name: getattr(fight, name) for name in ("mode", "level", "ai", "difficulty", "checkpoint", "max_players")
        }
        options = dataclasses.replace(self._options, **chosen, co_op=not fight.versus)
        if fight.backdrop:
            options.script_trace = None
        attended = not (fight.backdrop or options.bot)
        make = functools.partial(open_match, self._store, options, gangs=fight.gangs, attended=attended)
        return get_ready((*MATCH_GROUPS, *self._groups, *pilot.KERNEL_GROUPS * fight.backdrop), make, show)
