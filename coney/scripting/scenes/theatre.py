"""A level's scenes: which are loaded, which are playing, and who is kept still for them."""

from dataclasses import dataclass

from coney.assets import media
from coney.assets.reels import BLANK, REEL
from coney.assets.timing import TICK_HZ
from coney.scripting.natives.cameras import ticks_of
from coney.scripting.scenes.company import Company
from coney.scripting.scenes.show import BARS_SECONDS, Act, Show, Terms
from coney.scripting.stage import Phase, Stage
from coney.sim.cards import HudHidden, Performance
from coney.sim.limits import NOBODY
from coney.sim.state import Trait

# Nothing meets one who is hidden. Clients draw a scene's cast all the same.
_UNTOUCHABLE = Trait.FROZEN | Trait.HIDDEN
_CARD_LINGERS = TICK_HZ  # since a client draws a little in the past


@dataclass
class Loaded:
    name: str
    company: Company
    arrived: bool = False
    users: int = 1
    show: Show | None = None


class Theatre:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._names = stage.store.find(media.SCENE_NAMES, media.ONLY) or ()
        self.loaded: dict[int, Loaded] = {}
        self.on_start: str | None = None
        self._shows: dict[int, Show] = {}
        self._cards_down_at: dict[int, int] = {}
        self._hud_back_at: int | None = None
        self._restrained: dict[int, int] = {}  # traits, by human
        self._restrained_for: object = None
        self._players_humans = stage.world.players["human"]
        stage.on_forget(self._forget)

    def find(self, name: str | None) -> tuple[int, str]:
        """The first scene whose name contains the text, or else an empty one with the first's id."""
        found = ((number, whole) for number, whole in enumerate(self._names) if name and name in whole)
        return next(found, (0, ""))

    def load(self, number: int, name: str) -> Loaded:
        self.loaded[number] = loaded = Loaded(name, self._company(name))
        return loaded

    def at_hand(self, number: int) -> Loaded | None:
        """One that is not loaded is read on the spot."""
        if number not in self.loaded and 0 <= number < len(self._names):
            self.load(number, self._names[number]).arrived = True
        return self.loaded.get(number)

    def unload(self, number: int) -> None:
        if (loaded := self.loaded.get(number)) and not loaded.show:
            self.loaded.pop(number).company.dismiss()

    def open_company(self, number: int, entity: int) -> Company | None:
        """The scene's company, unless it has begun or the entity is in one that has. He leaves any that has not."""
        loaded = self.at_hand(number)
        if loaded is None or (loaded.show and loaded.show.act != Act.GATHERING) or self.is_acting(entity):
            return None
        for other in self.loaded.values():
            other.company.release(entity)
        return loaded.company

    def is_acting(self, entity: int) -> bool:
        return any(show.act != Act.GATHERING and show.company.has(entity) for show in self._shows.values())

    def play(self, number: int, terms: Terms) -> bool:
        if (loaded := self.at_hand(number)) is None or loaded.show:
            return False
        loaded.show = self._shows[number] = Show(self._stage, number, loaded.name, loaded.company, terms)
        if terms.cinematic:
            self._hud_back_at = None
            self._stage.board.post(HudHidden())
        self._stage.each_tick(Phase.TRIGGERS, self._update)
        return True

    def _company(self, name: str) -> Company:
        return Company(self._stage, self._stage.store.find(REEL, name) or BLANK)

    def _forget(self, handle: int) -> None:
        if (entity := self._stage.handles.entity(handle)) is None:
            return
        self._restrained.pop(entity, None)
        self._restrained_for = None
        for loaded in self.loaded.values():
            if loaded.company.has(entity):
                loaded.company.forget(entity)
                if loaded.show:
                    loaded.show.post()

    def _update(self) -> None:
        stage = self._stage
        for number, show in list(self._shows.items()):
            show.update(self.on_start)
            if show.act == Act.OVER:
                self._end(number, show)
        if self._shows:
            self._restrain()
        for number in [number for number, tick in self._cards_down_at.items() if tick <= stage.tick]:
            del self._cards_down_at[number]
            if number not in self._shows or self._shows[number].card is None:
                stage.board.remove(Performance, number)
        if self._hud_back_at == stage.tick:
            stage.board.remove(HudHidden)

    def _end(self, number: int, show: Show) -> None:
        stage, loaded = self._stage, self.loaded[number]
        show.close()
        del self._shows[number]
        self._restrain()
        loaded.show, loaded.company, loaded.users = None, self._company(loaded.name), loaded.users - 1
        if loaded.users <= 0:
            del self.loaded[number]
        if show.card:
            self._cards_down_at[number] = stage.tick + show.card.blend_ticks + _CARD_LINGERS
        if show.terms.cinematic and not any(other.terms.cinematic for other in self._shows.values()):
            self._hud_back_at = stage.tick + ticks_of(BARS_SECONDS)
        stage.scheduler.call(show.terms.on_end, number)

    def _restrain(self) -> None:
        """The cast, and while a scene fills the screen every other player, even one who joins meanwhile."""
        shows = [show for show in self._shows.values() if show.act != Act.GATHERING]
        if self._restrained_for == (now := (shows, self._players_humans.tobytes())):
            return
        self._restrained_for, wanted = now, dict[int, int]()
        if any(show.fills_the_screen for show in shows):
            wanted = dict.fromkeys(self._players_humans[self._players_humans != NOBODY].tolist(), _UNTOUCHABLE)
        for show in shows:
            wanted |= dict.fromkeys(show.company.humans, _UNTOUCHABLE if show.is_untouchable else Trait.FROZEN)
        for human in wanted.keys() - self._restrained.keys():
            self._stage.simulation.release(human)
        for human in wanted.keys() | self._restrained.keys():
            body = self._stage.world.humans[human]
            body.traits = int(body.traits) & ~self._restrained.get(human, 0) | wanted.get(human, 0)
        self._restrained = wanted
