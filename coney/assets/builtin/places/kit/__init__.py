"""The pieces that layouts are made of. A piece is a function of a `Site`, and its parameters are the layout's keys."""

from collections.abc import Callable

from coney.assets.builtin.places.kit import (
    blockout,
    buildings,
    fairground,
    fences,
    fixtures,
    lamps,
    markers,
    railway,
    roofs,
    seaside,
    signs,
    street,
)

PIECES: dict[str, Callable[..., None]] = {
    piece.__name__: piece
    for module in (
        blockout,
        buildings,
        fairground,
        fences,
        fixtures,
        lamps,
        markers,
        railway,
        roofs,
        seaside,
        signs,
        street,
    )
    for piece in module.PIECES
}
