"""The main menu and the Rumble set-up, when a script asks the host for them."""

from collections.abc import Callable, Sequence

from coney.client.debug.server import OwnServer
from coney.client.game import Game
from coney.client.plans import Fight
from coney.client.ui.front_end import FrontEnd
from coney.client.ui.items import Action, Page
from coney.client.ui.menus import Menus
from coney.scripting.disc.modes import GAMES, STORY, level_number
from coney.scripting.natives import menus
from coney.scripting.natives.rumble import SetUp
from coney.sim.cards import ScriptMenu


class ScriptMenus:
    def __init__(self, game: Game, open_menus: Menus, front_end: FrontEnd) -> None:
        self._game = game
        self._menus, self._front_end, self._server = open_menus, front_end, OwnServer(game.session)
        self._card: ScriptMenu | None = None  # the latest, which stays up for a moment after it is answered
        self._page: Page | None = None
        self._answered = False

    @property
    def in_main_menu(self) -> bool:
        return self._is_open() and self._card is not None and not self._card.is_rumble

    def follow(self, card: ScriptMenu | None) -> None:
        """Call it on every frame."""
        if card is not self._card:
            self._close()
            self._card, self._answered = card, False
        if card and not self._answered and not self._menus.pages:
            self._page = self._set_up(card.gangs) if card.is_rumble else self._main_menu()
            self._menus.open(self._page)

    def _is_open(self) -> bool:
        return bool(self._menus.pages) and self._menus.pages[0] is self._page

    def _close(self) -> None:
        self._answered = True
        if self._is_open():
            self._menus.close()

    def _answer(self, answer: Callable[[menus.Menus], object]) -> None:
        if not self._answered:
            self._close()
            self._server.do(lambda stage: answer(stage.part(menus.Menus)))

    def _main_menu(self) -> Page:
        def choice(label: str, story: bool, about: str) -> Action:
            return Action(label, lambda: self._answer(lambda asked: asked.choose_story(story)), help=about)

        choices = choice("Story", True, "Go on with the story."), choice("Rumble", False, "Set up a match.")
        return self._front_end.main_menu(choices, self._game)

    def _set_up(self, disc_gangs: Sequence[str]) -> Page:
        def start(fight: Fight) -> None:
            chosen = SetUp(fight.level or "", fight.mode or "", fight.gangs, fight.versus, fight.difficulty, fight.ai)
            self._answer(lambda asked: asked.choose_match(chosen))

        def gangs_in(level: str) -> Sequence[str]:
            return disc_gangs if level_number(level) is not None else ()

        session = self._game.session
        self._front_end.suggest(next(iter(GAMES)) if session.mode == STORY else session.mode, session.level_name)
        page = self._front_end.set_up("Rumble", start, self._game.online, gangs_in=gangs_in)
        page.on_close = lambda: self._answer(lambda asked: asked.choose_match(None))
        return page
