"""One session as its player has it: the pad goes in, and a picture, a view and what the HUD needs come out."""

import math
from collections import deque
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from coney.assets.types import Vec3
from coney.client.camera import CameraRig
from coney.client.input.pad import Pad
from coney.client.measures import LinkHistory, Measures
from coney.client.render.scene import Acting, Rings, Screen, View
from coney.net.messages import ChatLine
from coney.net.session import Session
from coney.sim.ai.pilot import Pilot
from coney.sim.board import Change
from coney.sim.cards import (
    CameraSubject,
    CameraSwitch,
    Card,
    Fade,
    FollowCameraTurn,
    HudOptions,
    LookBehind,
    MovieCue,
    Performance,
    Phrase,
    RadarMark,
    Result,
    Saying,
    ScriptCamera,
    SkipVote,
    Standing,
)
from coney.sim.inputs import Button, Input
from coney.sim.limits import HISTORY_TICKS, LONE, MAX_ENTITIES, MAX_HUMANS
from coney.sim.rules import Hold
from coney.sim.seen import State
from coney.sim.state import Human

if TYPE_CHECKING:
    from coney.client.screening import Screening

C = TypeVar("C", bound=Card)
_CHAT_KEPT = 20


class Meters(NamedTuple):
    """The own human's, each from 0 to 1."""

    health: float = 0.0
    power: float = 0.0
    stamina: float = 0.0
    rage: float = 0.0


class Game:
    def __init__(self, session: Session, online: bool, bot_seed: int | None = None) -> None:
        self.session = session
        self.online = online  # if not, its time may be stopped
        self.seconds = 0.0
        self.measures = Measures()
        self.link_history = LinkHistory()
        self.chat: deque[tuple[float, ChatLine]] = deque(maxlen=_CHAT_KEPT)
        self.pad = Pad()
        self.card_presses = 0
        self.hud_forced = False  # whatever the scripts say
        self.changes: list[Change] = []  # to the board, in the latest frame
        self.ranking: list[tuple[int, Standing]] = []  # human and standing, best first
        self.own_rank = 0  # from 1, or 0 if he has none
        self.scored_at = -math.inf
        self.level_serial: int | None = None  # None until play begins
        self.level_began = 0.0
        self.camera: CameraRig
        self.acting: Acting
        self.in_cinematic = False
        self._screening: Screening | None = None  # from the level's first scene on
        self.tick = 0.0  # at which the others are shown
        self._bot_seed = bot_seed
        self._nobody = Human.new()
        self._bot: Pilot | None = None
        self._input = Input.new()
        self._movies: deque[str] = deque(maxlen=4)
        self._cards: dict[type[Card], dict[int, Card]] = {}
        self._knockouts: tuple[int, int] | None = None

    def advance(self, seconds: float, next_pad: Callable[[], Pad] | None) -> None:
        """With no pad to read, as while joining, it only keeps in touch."""
        session = self.session
        self.seconds += seconds
        due = session.pump(self.seconds)
        if session.playing and session.level_serial != self.level_serial:
            self._begin_level()
        if next_pad:
            for _ in range(due):
                self._tick(next_pad())
        self.picture = session.draw(self.seconds)
        self.tick = float(self.picture.tick)
        self.changes = []
        self.chat.extend((self.seconds, line) for line in session.take_chat())
        if session.playing:
            self._read_board()
        if self.link_history.is_due(self.seconds):
            self.link_history.sample(session.stats, self.seconds)

    def look(self) -> None:
        """Work out the view. A frame that is not drawn can do without."""
        if (scenes := self.cards(Performance)) or self.acting.tilts:
            self._scenes().stage(self.picture, scenes.values())
        shown = self.picture.entities[max(self.camera.subject, 0)]
        self.place: Vec3 = float(shown.x), float(shown.y), float(shown.z)
        self.view: View = self.camera.view(self.picture, self.place, self.card(ScriptCamera))
        if scenes:
            self.view = self._scenes().view(self.tick, self.view)
        self.speed = math.hypot(shown.vx, shown.vy)
        self.screen = Screen(self._fade(0), self._fade(1), self._fade(2))
        self.meters, self.rings = Meters(), Rings()
        if (own := self.session.own) is not None:
            rules = self.session.simulation.rules
            power_class, character = rules.power_classes[own.power_class], rules.characters[own.character]
            shares = (
                (own.health, own.max_health),
                (own.power, power_class.power),
                (own.stamina, power_class.stamina),
                (own.rage, character.rage),
            )
            self.meters = meters = Meters(*(min(max(float(now) / max(int(most), 1), 0.0), 1.0) for now, most in shares))
            rage = meters.rage if own.raging else None
            shown_anyway = bool(self.pad.buttons & Button.SELECT) or self.hud_options.rings_forced
            self.rings = Rings(meters.power, rage, int(own.target), shown=shown_anyway)

    def take_movies(self) -> list[str]:
        """Those that scripts have asked for since this was last called."""
        return [self._movies.popleft() for _ in range(len(self._movies))]

    def cards(self, kind: type[C]) -> dict[int, C]:
        if kind not in self._cards:
            self._cards[kind] = dict(self.session.board.slots(kind, self.session.player))
        return self._cards[kind]  # type: ignore[return-value]

    def card(self, kind: type[C], slot: int = 0) -> C | None:
        return self.cards(kind).get(slot)

    @property
    def hud_options(self) -> HudOptions:
        return self.card(HudOptions) or HudOptions()

    @property
    def may_vote_to_skip(self) -> bool:
        return (vote := self.card(SkipVote)) is not None and self.session.player not in vote.voters

    def phrase(self, saying: Saying, otherwise: str = "") -> str:
        return card.text if (card := self.card(Phrase, saying)) else otherwise

    def name_of(self, human: int) -> str:
        seen = self.picture.entities[human].seen
        member, characters = self.session.roster.get(int(seen.player)), self.session.tables.characters
        named = member or self.card(Standing, int(human)) or characters.get(int(seen.look))
        return named.name if named else ""

    def hold_led_by(self, human: int) -> Hold:
        """The one that he has someone in, and that his present move keeps."""
        seen = self.picture.entities[max(human, 0)].seen
        if human < 0 or int(seen.state) != State.LEADING:
            return Hold.NONE
        return Hold(int(self.session.simulation.rules.habits[seen.anim].ends_in))

    def place_of(self, mark: RadarMark) -> Vec3:
        if 0 <= mark.entity < MAX_ENTITIES and (drawn := self.picture.entities[mark.entity]).seen.generation:
            return float(drawn.x), float(drawn.y), float(drawn.z)
        return mark.position

    def has_won(self, result: Result) -> bool:
        own = self.session.own
        return own is not None and (result.human == self.session.own_id or result.gang == own.gang != LONE)

    def figures(self) -> dict[str, float]:
        """The client's part of `--stats`."""
        humans = self.picture.entities[:MAX_HUMANS]["seen"]["generation"]
        counts = {"humans_seen": int((humans != 0).sum()), "corrections": self.session.stats.corrections}
        return self.measures.figures() | counts

    def _scenes(self) -> "Screening":
        from coney.client.screening import Screening

        self._screening = self._screening or Screening(self.session.store, self.acting)
        return self._screening

    def _begin_level(self) -> None:
        self.acting, self._screening, self.in_cinematic = Acting(), None, False
        self.level_serial, self.level_began = self.session.level_serial, self.seconds
        self.camera = CameraRig(self.session)
        self._cards.clear()
        self.ranking, self.own_rank, self._knockouts = [], 0, None
        if self._bot_seed is not None:
            self._bot = Pilot(self.session.simulation.level, self.session.simulation.mesh, self._bot_seed)

    def _tick(self, pad: Pad) -> None:
        session, record = self.session, self._input
        self.card_presses += bool(pad.buttons & ~self.pad.buttons & Button.DOWN and not pad.buttons & Button.SELECT)
        self.pad = pad
        self.camera.write(record, self.card(ScriptCamera))
        if self._bot is None:
            pad.write(record)
        else:
            frame = session.history.frames[session.view_tick % HISTORY_TICKS]
            me = self._nobody if session.own is None else session.own
            self._bot.play(frame, session.own_id, me, record, session.board)
            pad = Pad.read(record)
        session.submit(record)
        self.camera.step(record)
        self.measures.count_tick(pad, session.own, session.own_id)

    def _read_board(self) -> None:
        self.changes = self.session.board.take_changes()
        self._movies.extend(change.card.name for change in self.changes if isinstance(change.card, MovieCue))
        changed = {change.kind for change in self.changes}
        for change in self.changes:
            if isinstance(change.card, FollowCameraTurn):
                self.camera.obey(change.card)
        for kind in changed:
            self._cards.pop(kind, None)
        if Performance in changed:
            self.in_cinematic = any(card.is_cinematic_now for card in self.cards(Performance).values())
        if changed & {CameraSubject, LookBehind, CameraSwitch}:
            self.camera.heed(self.cards(CameraSubject), self.card(LookBehind), self.cards(CameraSwitch))
        if Standing in changed:
            own_id, standings = self.session.own_id, self.cards(Standing)
            self.ranking = sorted(standings.items(), key=lambda entry: (-entry[1].knockouts, entry[1].falls))
            self.own_rank = next((rank for rank, (human, _) in enumerate(self.ranking, 1) if human == own_id), 0)
            knockouts = standings[own_id].knockouts if own_id in standings else 0
            if self._knockouts is not None and self._knockouts[0] == own_id and knockouts > self._knockouts[1]:
                self.scored_at = self.seconds
            self._knockouts = own_id, knockouts

    def _fade(self, slot: int) -> float:
        if (fade := self.card(Fade, slot)) is None:
            return 0.0
        share = min(max((self.tick - fade.since) / fade.ticks, 0.0), 1.0) if fade.ticks > 0 else 1.0
        return fade.start + (fade.end - fade.start) * share
