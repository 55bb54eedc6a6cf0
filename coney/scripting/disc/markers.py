"""A disc level has no markers. Coney's modes get them from the flags that its scripts made, and from its ground."""

import numpy as np

from coney.assets.maps.level import derived_markers
from coney.assets.maps.standing import Points, standing_places
from coney.assets.types import Level, Marker
from coney.scripting.cast import Cast
from coney.scripting.lua.values import Table
from coney.scripting.places import Box, Flag, Place, heading_of, point, position_of
from coney.scripting.stage import Stage

# The globals in which every arena's scripts keep a handle, or a list of them.
_GLOBALS = {
    "fP1": "side1",
    "fP2": "side2",
    "vTopTier": "hill",
    "vRing": "ring",
    "fWarrTag1": "tag1",
    "fWarrTag2": "tag2",
    "fPaint": "can",
}
_REACH = 45.0  # of the ground that is searched, round the start
_FEWEST_PLACES = 4


def _marker(name: str, place: Place) -> Marker:
    if isinstance(place, Box):
        half = np.array(place.half_size)
        return Marker(name, point((place.position - half).tolist()), size=point((2 * half).tolist()))
    return Marker(name, place.position, place.heading)


def scripted_markers(stage: Stage) -> list[Marker]:
    """What the level's scripts have named, once they have run."""
    markers = []
    for variable, name in _GLOBALS.items():
        value = stage.lua.globals.pairs.get(variable)
        for handle in value.sequence() if isinstance(value, Table) else [value]:
            if type(handle) is float and 0 < handle < 2**32 and (place := stage.handles.find(int(handle), Place)):
                markers.append(_marker(name, place))
    human = stage.part(Cast).human_of(0)
    flags = [] if markers else list(stage.handles.all(Flag))
    for handle in flags[:1] if human is None else [stage.handles.of(human)]:
        markers.append(Marker("player", position_of(stage, handle) or (0, 0, 0), heading_of(stage, handle)))
    return markers


def _starts(level: Level, scripted: list[Marker]) -> list[Points]:
    """Where the level is likeliest to be played, the best first."""
    starts = [np.array(marker.position) for marker in scripted if marker.name in ("player", "side1")][:1]
    if level.paths is not None:
        nodes = level.paths.nodes.astype(np.float64)
        starts.append(nodes[((nodes - np.median(nodes, axis=0)) ** 2).sum(axis=1).argmin()])
    return starts


def complete_markers(level: Level, scripted: list[Marker]) -> tuple[Marker, ...]:
    """Adds places to start and to appear, on the stretch of ground where the scripts start the player."""
    corners = level.collision.vertices[level.collision.triangles].astype(np.float64)
    low, high = corners[..., :2].min(axis=1), corners[..., :2].max(axis=1)
    for start in _starts(level, scripted):
        close = corners[((low < start[:2] + _REACH) & (high > start[:2] - _REACH)).all(axis=1)]
        places = standing_places(close, start) if len(close) else np.empty((0, 3))
        if len(places) >= _FEWEST_PLACES:
            break
    else:
        places = standing_places(corners, None)
    if len(places) == 0:
        places = np.array([*_starts(level, scripted), corners.mean(axis=(0, 1))][:1])
    named = {marker.name for marker in scripted}
    centre = next((marker.position for marker in scripted if marker.name in ("player", "side1")), None)
    nearest = places[((places - (places.mean(axis=0) if centre is None else centre)) ** 2).sum(axis=1).argmin()]
    return (*scripted, *derived_markers(places, nearest, named))
