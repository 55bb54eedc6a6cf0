"""The title screen and the pause menu, and the pages that set a match up."""

import dataclasses
import functools
import time
from collections.abc import Callable, Sequence
from typing import Protocol

from coney.assets.store import LEVEL, AssetStore
from coney.client.game import Game
from coney.client.plans import Fight, Launcher, Visit
from coney.client.preferences import LAST_ADDRESS, PROFILE
from coney.client.profiles import MISSION, MOST_CHECKPOINTS, Profiles
from coney.client.settings import Settings
from coney.client.ui.items import Action, Choice, Heading, Info, Item, Link, Page, Slider, Text, Toggle, attribute
from coney.client.ui.menus import Menus
from coney.client.ui.move_list import move_list_page
from coney.client.ui.options import options_page
from coney.client.ui.profile_pages import profile_page
from coney.client.ui.theme import GOLD, GREEN, NEON
from coney.errors import ConeyError
from coney.net.address import DEFAULT_PORT
from coney.net.discovery import Browser, LanGame
from coney.sim.ai.difficulty import DIFFICULTIES
from coney.sim.limits import MAX_PLAYERS

FREE_FOR_ALL = "free-for-all"
_STORY = Fight("story", "level99")
_MOST_FIGHTERS = 128


class Shell(Protocol):
    """What the pages can ask of the application."""

    settings: Settings
    store: AssetStore
    profiles: Profiles
    launcher: Launcher
    menus: Menus

    def play(self, plan: Fight | Visit) -> None: ...
    def change_match(self, fight: Fight) -> None: ...
    def show_title(self) -> None: ...
    def open_chat(self) -> None: ...
    def quit(self) -> None: ...


def _invitation_row(line: str) -> Item:
    who, _, how = line.partition(": ")
    address = how.partition("--join ")[2]
    return Info(who.capitalize(), address, help=f"They choose Join, or run {how}" if address else f"First {how}.")


class FrontEnd:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._fight = Fight(FREE_FOR_ALL, ai=9, host=str(DEFAULT_PORT), max_players=16)  # as the pages last left it
        self._password = ""

    def title(self) -> Page:
        shell = self._shell
        quick = Fight(FREE_FOR_ALL)

        def build() -> list[Item]:
            return [
                Action("Quick fight", lambda: shell.play(quick), help="Straight onto the boardwalk, against everyone."),
                Link("Mission", self._mission, help="One long night. It teaches the moves as you go."),
                Link(
                    "Rumble", lambda: self.set_up("Rumble", self._play_alone), help="Pick a mode, gangs and an arena."
                ),
                Link("Host", self._host, help="Start a game that friends can join."),
                Link("Join", self._join, help="Find a game on your network, or give its address."),
                *self._own_pages(),
                Action("Quit", shell.quit),
            ]

        return Page("Coney", build, logo=True)

    def main_menu(self, choices: Sequence[Item], game: Game) -> Page:
        """The title's likeness, over a level whose script has the choices."""
        return Page("Coney", lambda: [*choices, *self._own_pages(), self._leave(game)], logo=True)

    def _own_pages(self) -> list[Item]:
        profiles, settings = self._shell.profiles, self._shell.settings
        return [
            Link("Profile", lambda: profile_page(profiles, settings), help=f"Playing as {settings[PROFILE]}."),
            Link("Options", lambda: options_page(settings), help="Controls, display and sound."),
        ]

    def pause(self, game: Game, plan: Fight | Visit) -> Page:
        shell, host = self._shell, game.session.host
        items: list[Item] = [
            Action("Resume", shell.menus.close, help="The fight goes on behind this menu." if game.online else ""),
            Link("Moves", move_list_page),
            Link("Options", lambda: options_page(shell.settings)),
        ]
        if game.online:
            items.append(Action("Chat", shell.open_chat))
        if isinstance(plan, Fight):
            items.append(Action("Restart", lambda: shell.change_match(plan)))
            items.append(
                Link("Change match", lambda: self.set_up("Next match", shell.change_match, online=game.online))
            )
        if host and host.address:
            lines: list[Item] = [_invitation_row(line) for line in host.invitation().splitlines()[1:]]
            items.append(
                Link("Invite", lambda: Page("Invite", lambda: lines, colour=GREEN), help="The address for friends.")
            )
        items.append(self._leave(game))
        return Page("Menu" if game.online else "Paused", lambda: items)

    def _leave(self, game: Game) -> Item:
        warning = "This ends the game for everyone in it." if game.session.host and game.session.host.address else ""
        items: list[Item] = [
            Action("To the title", self._shell.show_title, help=warning),
            Action("Quit the game", self._shell.quit, help=warning),
        ]
        return Link("Leave", lambda: Page("Leave", lambda: items, colour=NEON), help=warning)

    def _mission(self) -> Page:
        shell = self._shell
        more: list[Item] = []
        try:
            reached = min(shell.profiles.load(shell.settings[PROFILE]).checkpoint, MOST_CHECKPOINTS)
        except ConeyError as error:
            reached, more = 0, [Info("Your progress cannot be read", help=str(error))]
        if _STORY.level in shell.store.ids(LEVEL):
            about = "Its first mission. Much of the story does not work yet."
            more += [Heading("From your disc"), Action("The story", lambda: shell.play(_STORY), help=about)]

        def play(checkpoint: int | None = None) -> None:
            shell.play(Fight(MISSION, checkpoint=checkpoint, difficulty=self._fight.difficulty))

        items: list[Item] = [
            Action(f"Checkpoint {number}", functools.partial(play, number)) for number in range(reached, 0, -1)
        ]
        co_op = "To play it with friends, choose Host and then this mode."
        items += [Action("From the start", play, help=co_op), self._difficulty(), *more]
        return Page("Mission", lambda: items, colour=GOLD)

    def _difficulty(self) -> Item:
        about = "How often the computer attacks and blocks, and how many swing at you at once."
        return Choice("Difficulty", *attribute(self._fight, "difficulty"), DIFFICULTIES, str.title, help=about)

    def _play_alone(self, fight: Fight) -> None:
        self._shell.play(dataclasses.replace(fight, host=None, password="", max_players=None))

    def _host(self) -> Page:
        fight = self._fight
        hosting: list[Item] = [
            Heading("Who may join"),
            Slider("Players", *attribute(fight, "max_players"), 2, MAX_PLAYERS, 1, help="The most, counting you."),
            Text("Password", *attribute(fight, "password"), secret=True, help="With none, anyone who can reach you."),
            Text("Port", *attribute(fight, "host"), help="UDP. Forward it in your router for friends elsewhere."),
        ]
        return self.set_up("Host", self._shell.play, online=True, more=hosting)

    def suggest(self, mode: str, level: str) -> None:
        """Where the next set-up starts, as far as it has them."""
        self._fight.mode, self._fight.level = mode, level

    def set_up(
        self,
        title: str,
        start: Callable[[Fight], None],
        online: bool = False,
        more: list[Item] | None = None,
        gangs_in: Callable[[str], Sequence[str]] = lambda _level: (),
    ) -> Page:
        """`gangs_in` gives an arena's gangs, if they are not the usual ones."""
        fight = self._fight
        modes = {mode.name: mode for mode in self._shell.launcher.modes() if online or mode.name != MISSION}
        usual_gangs = [gang.name for gang in self._shell.store.tables().gangs]

        def choose_gang(side: int, name: str) -> None:
            """Taking the other side's gang gives them yours."""
            other = fight.gangs[side] if fight.gangs[1 - side] == name else fight.gangs[1 - side]
            fight.gangs = (other, name) if side else (name, other)

        def begin() -> None:
            start(dataclasses.replace(fight, ai=fight.ai if fight.mode == FREE_FOR_ALL else None))

        def build() -> list[Item]:
            mode = modes.get(fight.mode or "") or next(iter(modes.values()))
            fight.mode = mode.name
            fight.level = fight.level if fight.level in mode.levels else next(iter(mode.levels), None)
            gangs = gangs_in(fight.level or "") or usual_gangs
            fight.gangs = fight.gangs if fight.gangs and set(fight.gangs) <= set(gangs) else tuple(gangs[:2])
            items: list[Item] = [
                Action("Start", begin, help=mode.summary),
                Choice(
                    "Mode", *attribute(fight, "mode"), list(modes), lambda name: modes[name].title, help=mode.summary
                ),
                Choice("Arena", *attribute(fight, "level"), mode.levels, lambda name: str(name).title()),
            ]
            if mode.name == FREE_FOR_ALL:
                items.append(Slider("Computer fighters", *attribute(fight, "ai"), 0, _MOST_FIGHTERS, 1))
            elif len(fight.gangs) == 2 and mode.name != MISSION:
                items += [
                    Choice("Your gang", lambda: fight.gangs[0], functools.partial(choose_gang, 0), gangs),
                    Choice("Rivals", lambda: fight.gangs[1], functools.partial(choose_gang, 1), gangs),
                ]
                if online:
                    items.append(
                        Toggle("Versus", *attribute(fight, "versus"), help="Off, those who join fight beside you.")
                    )
            return [*items, self._difficulty(), *(more or [])]

        return Page(title, build, colour=GREEN if online else NEON)

    def _join(self) -> Page:
        shell, settings, browser = self._shell, self._shell.settings, Browser()

        def join(address: str) -> None:
            shell.play(Visit(address, self._password))

        def join_typed() -> None:
            if not settings[LAST_ADDRESS].strip():
                raise ConeyError("type the host's address first, or pick a game below")
            settings.save()
            join(settings[LAST_ADDRESS])

        def listed(found: LanGame) -> Item:
            about = f"{found.mode} on {found.level}, at {found.address}." + " It needs a password." * found.locked
            return Action(
                found.name, lambda: join(str(found.address)), f"{found.players} / {found.max_players}", help=about
            )

        def build() -> list[Item]:
            put_address = functools.partial(settings.set, LAST_ADDRESS)
            return [
                Text(
                    "Address",
                    lambda: settings[LAST_ADDRESS],
                    put_address,
                    255,
                    help="As the host gave it: ADDR or ADDR:PORT.",
                ),
                Text("Password", *attribute(self, "_password"), secret=True, help="If the host has set one."),
                Action("Join", join_typed),
                Heading("On your network"),
                *([listed(found) for found in browser.poll(time.monotonic())] or [Info("Looking for games…")]),
            ]

        return Page("Join", build, colour=GREEN, live=True, on_close=browser.close)
