"""The loose things that lie about the built-in levels. Each has the model of its own name."""

from functools import partial
from typing import NewType

from coney.assets.tables import Grip, ObjectType

ObjectName = NewType("ObjectName", str)
DoorName = NewType("DoorName", str)

# For doors, panes and cars, which scripting brings to life.
DOORS = ("door", "double_door", "steel_door", "shutter", "barrier")
FIXTURE_MODELS = ("door", "steel_door", "shutter", "barrier", "pane", "shards", "car")
LEAF_WIDTH, LEAF_HEIGHT = 1.2, 2.3
CAR_SIZE = (1.84, 5.0, 1.42)
CAR_OUTLINE = ((-2.5, 0.92), (-1.85, 0.92), (-1.0, 1.4), (0.45, 1.4), (1.3, 0.92), (2.5, 0.92))  # (y, z), to walk on

_in_fist = partial(ObjectType, held_offset=(0.085, 0.0, 0.03), held_rotation=(0.0, 0.0, -0.9848, 0.1736))

OBJECTS = {
    each.model: each
    for each in (
        _in_fist("bat", Grip.BAT, damage=49, size=(0.07, 0.86, 0.07), centre=(0, 0.33, 0)),
        _in_fist("knife", Grip.KNIFE, damage=200, size=(0.03, 0.32, 0.04), centre=(0, 0.1, 0)),
        _in_fist("baton", Grip.BATON, damage=40, size=(0.05, 0.6, 0.05), centre=(0, 0.22, 0)),
        _in_fist("bottle", Grip.SMALL, damage=60, uses=1, size=(0.08, 0.3, 0.08), centre=(0, 0.1, 0), glass=True),
        _in_fist(
            "broken_bottle", Grip.KNIFE, damage=30, uses=3, size=(0.08, 0.25, 0.08), centre=(0, 0.075, 0), jagged=True
        ),
        _in_fist("brick", Grip.SMALL, damage=80, uses=2, size=(0.1, 0.22, 0.07), centre=(0, 0.04, 0)),
        ObjectType(
            "trash_can",
            Grip.TWO_HANDED,
            damage=120,
            uses=3,
            size=(0.54, 0.54, 0.8),
            centre=(0, 0, 0.4),
            held_offset=(0.1, 0, -0.15),
        ),
        ObjectType(
            "stereo",
            Grip.STEREO,
            damage=100,
            uses=1,
            size=(0.6, 0.16, 0.32),
            centre=(0, 0, 0.16),
            held_offset=(0.1, 0, 0.09),
        ),
        ObjectType("crate", hit_points=60, size=(0.9, 0.9, 0.9), centre=(0, 0, 0.45), solid=True),
        ObjectType("board_fence", hit_points=120, size=(2.4, 0.12, 2.0), centre=(0, 0, 1.0), solid=True),
        ObjectType("flash", item=1, size=(0.14, 0.14, 0.24), centre=(0, 0, 0.12)),
        ObjectType("money", item=2, size=(0.14, 0.3, 0.07), centre=(0, 0, 0.035)),
        ObjectType("paint", item=3, size=(0.12, 0.12, 0.32), centre=(0, 0, 0.16)),
    )
}
