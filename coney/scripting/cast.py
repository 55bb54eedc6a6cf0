"""Makes and removes the humans and things of a level, and keeps what scripts have attached to them."""

import contextlib
from collections.abc import Iterator

import numpy as np

from coney.assets.types import Vec3
from coney.errors import ConeyError
from coney.scripting.players import Players
from coney.scripting.stage import Stage
from coney.sim.cards import Standing, Tint
from coney.sim.limits import LONE, MAX_HUMANS, NOBODY

_ABOVE, _BELOW = 1.0, 1.5  # where a new human looks for ground


class Cast:
    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._players = stage.session.kept(Players).present
        self.names: dict[int, str] = {}  # by handle
        self.set_healths: set[int] = set()  # handles
        self.arrested: set[int] = set()
        self._reserved: dict[int, int] = {}  # handles, by the player who is to have them when he joins

    def humans(self, gang: int | None = None) -> list[int]:
        humans = self._stage.world.humans
        present = humans["generation"] != 0
        return np.flatnonzero(present if gang is None else present & (humans["gang"] == gang)).tolist()

    def human_of(self, player: int) -> int | None:
        """A player's human, or the one who is waiting for him."""
        if player not in self._players:
            return self._stage.handles.human(self._reserved[player]) if player in self._reserved else None
        human = int(self._stage.world.players[player].human)
        return None if human == NOBODY else human

    def player_of(self, human: int) -> int | None:
        """Player 0 counts as here even before he joins, as the original's scripts assume."""
        player = int(self._stage.world.humans[human].player)
        return player if player != NOBODY else 0 if self.human_of(0) == human else None

    def name_of(self, human: int) -> str:
        body = self._stage.world.humans[human]
        if player := self._players.get(int(body.player)):
            return player.name
        named = self.names.get(self._stage.handles.of(human))
        return named or str(self._stage.simulation.tables.characters[body.character].name)

    def grounded(self, position: Vec3, above: float = _ABOVE, below: float = _BELOW) -> Vec3:
        x, y, z = position
        ground = self._stage.simulation.ground_at(x, y, z + above, above + below)
        return x, y, z if ground is None else ground

    def create(
        self, name: str, character: int, position: Vec3, heading: float, gang: int | None, player: int
    ) -> int | None:
        """The new human's id, or None if there is no room."""
        simulation = self._stage.simulation
        if character not in simulation.tables.characters:
            raise ConeyError(f"there is no character of type {character}")
        if self._stage.world.humans["generation"].all():
            return None
        human: int = simulation.spawn_human(character, position, heading, LONE if gang is None else gang)
        self.names[self._stage.handles.of(human)] = name
        if player != NOBODY:
            self.give(player, human)
        return human

    def give(self, player: int, human: int | None) -> None:
        """Change which human a player has. The computer takes the one that he had."""
        stage = self._stage
        if player not in self._players:
            self._reserved[player] = stage.handles.of(NOBODY if human is None else human)
        elif (before := self.human_of(player)) != human:
            for other in (before, human):
                if other is not None and stage.world.humans[other].player != NOBODY:
                    self._set_player(other, NOBODY)
            if human is not None:
                self._set_player(human, player)

    def _set_player(self, human: int, player: int) -> None:
        with self.keeping_health(human):
            self._stage.simulation.set_player(human, player)

    @contextlib.contextmanager
    def keeping_health(self, human: int) -> Iterator[None]:
        """Health differs from type to type and in a player's hands, unless a script has set it."""
        body = self._stage.world.humans[human]
        health = body.health, body.max_health
        yield
        if self._stage.handles.of(human) in self.set_healths:
            body.health, body.max_health = health

    def welcome(self, player: int) -> None:
        if player in self._reserved:
            self.give(player, self._stage.handles.human(self._reserved.pop(player)))

    def remove(self, entity: int) -> None:
        stage, handle = self._stage, self._stage.handles.of(entity)
        self.names.pop(handle, None)
        self.set_healths.discard(handle)
        self.arrested.discard(handle)
        stage.forget(handle)
        stage.board.remove(Standing, entity)
        stage.board.remove(Tint, entity)
        (stage.simulation.remove_human if entity < MAX_HUMANS else stage.simulation.remove_thing)(entity)
