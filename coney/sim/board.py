"""What scripts show to players. The server's board is copied to every client, late joiners included."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeVar, cast

from coney.sim.cards import Card

C = TypeVar("C", bound=Card)
EVERYONE = -1
_MOST_CUES = 512  # between two takings of the changes


@dataclass(frozen=True)
class Change:
    kind: type[Card]
    slot: int
    player: int
    card: Card | None  # None takes the slot's card down
    once: bool = False  # a cue, which is not kept


class Board:
    """Cards by kind and slot, for everyone or for one player."""

    def __init__(self) -> None:
        self._cards: dict[type[Card], dict[tuple[int, int], Card]] = {}
        self._changes: dict[object, Change] = {}  # only the latest for each slot
        self._cues = 0
        self.revisions: Counter[type[Card]] = Counter()  # how often each kind has changed

    def post(self, card: Card, slot: int = 0, player: int = EVERYONE) -> None:
        self.apply(Change(type(card), slot, player, card))

    def remove(self, kind: type[Card], slot: int = 0, player: int = EVERYONE) -> None:
        self.apply(Change(kind, slot, player, None))

    def remove_for_all(self, kind: type[Card], slot: int) -> None:
        for player in [player for held, player in self._cards.get(kind, {}) if held == slot]:
            self.remove(kind, slot, player)

    def cue(self, card: Card, player: int = EVERYONE) -> None:
        """Tell those who are here now, once."""
        self.apply(Change(type(card), 0, player, card, once=True))

    def apply(self, change: Change) -> None:
        if change.once:
            self._cues += 1
            if self._cues <= _MOST_CUES:
                self._changes[self._cues] = change
        else:
            cards, key = self._cards.setdefault(change.kind, {}), (change.slot, change.player)
            if cards.get(key) == change.card:
                return
            if change.card is None:
                del cards[key]
            else:
                cards[key] = change.card
            self.revisions[change.kind] += 1
            self._changes[change.kind, key] = change

    def clear(self, player: int | None = None) -> None:
        """Take down every card, or only one player's."""
        for change in list(self.standing()):
            if player in (None, change.player):
                self.remove(change.kind, change.slot, change.player)

    def get(self, kind: type[C], slot: int = 0, player: int = EVERYONE) -> C | None:
        """The player's own card in a slot, or else everyone's."""
        cards = self._cards.get(kind, {})
        return cast(C | None, cards.get((slot, player)) or cards.get((slot, EVERYONE)))

    def slots(self, kind: type[C], player: int = EVERYONE) -> dict[int, C]:
        """Every card of a kind that the player sees, by slot."""
        held = sorted(self._cards.get(kind, {}).items(), key=lambda item: item[0])
        return {slot: cast(C, card) for (slot, audience), card in held if audience in (EVERYONE, player)}

    def standing(self) -> Iterator[Change]:
        """The changes that would build this board from nothing."""
        for kind, cards in self._cards.items():
            for (slot, player), card in cards.items():
                yield Change(kind, slot, player, card)

    def take_changes(self) -> list[Change]:
        changes, self._changes, self._cues = list(self._changes.values()), {}, 0
        return changes
