"""A level's scenery as scripts have changed it, for the renderer and the sound."""

import dataclasses
from collections import Counter

from coney.assets.types import Atmosphere, Emitter, Light, LightType, Scenery
from coney.sim.board import Board
from coney.sim.cards import Air, Card, FogColour, Plume, ScriptLight

_MOST_LIGHTS, _MOST_PLUMES = 512, 256


class BoardWatch:
    """Needs no look at every frame, as a board's list of changes does."""

    def __init__(self) -> None:
        self._seen: Counter[type[Card]] = Counter()

    def changed_kinds(self, board: Board) -> set[type[Card]]:
        changed = {kind for kind, revision in board.revisions.items() if self._seen[kind] != revision}
        if changed:
            self._seen = board.revisions.copy()
        return changed


def atmosphere_of(scenery: Scenery, board: Board, player: int) -> Atmosphere:
    atmosphere = scenery.atmosphere
    if air := board.get(Air, player=player):
        atmosphere = dataclasses.replace(atmosphere, **vars(air))
    if fog := board.get(FogColour, player=player):
        atmosphere = dataclasses.replace(atmosphere, fog_colour=fog.colour)
    return atmosphere


def lights_of(scenery: Scenery, board: Board, player: int) -> list[Light]:
    cards = [card for card in board.slots(ScriptLight, player).values() if 0 <= card.type < len(LightType)]
    return [*scenery.lights, *(Light(**vars(card)) for card in cards[:_MOST_LIGHTS])]


def emitters_of(scenery: Scenery, board: Board, player: int) -> list[Emitter]:
    plumes = list(board.slots(Plume, player).values())[:_MOST_PLUMES]
    return [*scenery.emitters, *(Emitter(**vars(plume)) for plume in plumes)]
