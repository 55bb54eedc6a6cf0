"""The sources that together are the built-in game."""

from coney.assets.builtin.people.source import PeopleSource
from coney.assets.builtin.places.source import PlacesSource
from coney.assets.builtin.sounds.source import SoundsSource
from coney.assets.store import Source


def builtin_sources() -> list[Source]:
    return [PeopleSource(), PlacesSource(), SoundsSource()]
