"""Doors that open, glass that breaks and cars that dent. Each is placed by the middle of its base."""

from coney.assets.builtin.places.kit.palette import CYAN, IRON, RED, SOOT, TUNGSTEN, YELLOW
from coney.assets.builtin.places.kit.signs import neon
from coney.assets.builtin.places.objects import CAR_SIZE, DoorName
from coney.assets.builtin.places.site import UNSEEN, Site, Vec2, scaled
from coney.assets.types import Colour, Surface

_KERB, _LINTEL, _EAVES = 0.12, 2.4, 3.0
_DOOR_WIDTH, _POST = 1.4, 0.07
_SHORTEST, _LONGEST = 0.1, 50
_SMALLEST_KIOSK = 2.5  # that has room for its door and its counter


def _checked(size: Vec2, what: str = "a door or a pane", shortest: float = _SHORTEST) -> Vec2:
    if not all(shortest <= side <= _LONGEST for side in size):
        raise ValueError(f"each side of {what} must be from {shortest} to {_LONGEST} m")
    return size


def working_door(site: Site, type: DoorName = DoorName("door"), size: Vec2 | None = None) -> None:  # noqa: B008
    site.place(type, size=size and _checked(size))


def pane(site: Site, size: Vec2 = (2.0, 2.2)) -> None:
    """A sheet of glass along x."""
    site.place("pane", size=_checked(size))


def parked_car(site: Site, tint: Colour = YELLOW) -> None:
    """One that can be smashed, with its nose toward +y. It has a stereo, and money in its boot."""
    site.place("car", tint)
    site.shade((-CAR_SIZE[0] / 2, -CAR_SIZE[1] / 2, 0.25), (CAR_SIZE[0] / 2, CAR_SIZE[1] / 2, 0.9))


def kiosk(site: Site, text: str, size: Vec2 = (4.6, 4.6), tint: Colour = RED, colour: Colour = CYAN) -> None:
    """A booth of glass to walk into, from its front left corner. Its door is in the front, and its back is boarded."""
    width, depth = _checked(size, "a kiosk", _SMALLEST_KIOSK)
    for letter, (side, length) in site.around(width, depth).items():
        side.box("boards", (0, -0.1, _LINTEL), (length, 0.1, _EAVES), scaled(tint, 0.45), "senwtu")
        side.solid((0, -0.1, _LINTEL), (length, 0.1, _EAVES), Surface.WOOD, sides="snu")  # the camera is at this height
        neon(side.at((length / 2, -0.1, _LINTEL + 0.1)), text, 0.4, colour, 5.0)
        if letter == "n":
            side.box("boards", (0, -0.06, 0), (length, 0.06, _LINTEL), scaled(tint, 0.8))
            side.solid((0, -0.06, 0), (length, 0.06, _EAVES), Surface.WOOD, sides="sn")
        split = _DOOR_WIDTH + 2 * _POST if letter == "s" else length / 2
        for x in (0, split):
            side.box("paint", (x - _POST, -_POST, 0), (x + _POST, _POST, _LINTEL), tint)
            side.at((x, 0, 0)).post(_POST, _LINTEL)
        for left, right in ((0, split), (split, length)) if letter != "n" else ():
            bay, span = side.at(((left + right) / 2, 0, 0)), right - left - 2 * _POST
            if letter == "s" and left == 0:
                working_door(bay, size=(span, _LINTEL))
            else:
                bay.box("paint", (-span / 2, -0.04, 0), (span / 2, 0.04, _KERB), IRON, "snt")
                pane(bay.at((0, 0, _KERB)), (span, _LINTEL - _KERB))
    site.box("tar", (-0.3, -0.3, _EAVES), (width + 0.3, depth + 0.3, _EAVES + 0.12), sides="senwtu")
    site.box(
        "light",
        (width / 2 - 0.6, depth / 2 - 0.1, _EAVES - 0.08),
        (width / 2 + 0.6, depth / 2 + 0.1, _EAVES),
        TUNGSTEN,
        "senwu",
    )
    site.lamp((width / 2, depth / 2, 2.4), TUNGSTEN, 6.0)
    site.box("boards", (1.8, depth - 0.7, 0), (width - 0.2, depth - 0.06, 1.0), SOOT)
    site.box("paint", (1.75, depth - 0.76, 1.0), (width - 0.15, depth - 0.06, 1.06), tint)
    site.solid((1.8, depth - 0.7, 0), (width - 0.2, depth - 0.06, 1.06), Surface.WOOD, UNSEEN)


PIECES = (working_door, pane, parked_car, kiosk)
