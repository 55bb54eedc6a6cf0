"""Puts out the doors, panes and cars that a level's layout or a map places."""

from coney.assets.angles import angles_of
from coney.scripting import door_types, fixtures
from coney.scripting.natives.cars import Car, Stereo
from coney.scripting.natives.doors import put_door
from coney.scripting.natives.glass import Pane
from coney.scripting.stage import Stage

_PANE = (2.0, 2.2)
_BOOT_DOLLARS = 20


def furnish(stage: Stage) -> None:
    for placed in stage.simulation.level.placements:
        if placed.type in stage.simulation.tables.objects or not fixtures.has_room(stage, 3):
            continue
        heading = float(angles_of(placed.rotation)[0])
        if placed.type in door_types.BUILT_IN:
            put_door(stage, placed.type, placed.position, heading, placed.size)
        elif placed.type == "pane":
            (width, height), frame = placed.size or _PANE, fixtures.Block(placed.position, heading, (0, 0, 0))
            corners = frame.outward([(-width / 2, 0, 0), (width / 2, 0, 0), (-width / 2, 0, height)])
            corner, right, top = map(fixtures.rounded, corners)
            Pane(stage, 0, (corner, right, top))
        elif placed.type == "car":
            car = Car(stage, "car", placed.position, heading, placed.tint)
            car.stereo = Stereo(car)
            car.hide_money(_BOOT_DOLLARS)
