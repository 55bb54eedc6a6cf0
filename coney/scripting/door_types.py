"""What each type of door is made of, and how it moves."""

from dataclasses import dataclass

from coney.assets.builtin.places.objects import LEAF_HEIGHT, LEAF_WIDTH
from coney.assets.types import Vec3


@dataclass(frozen=True)
class DoorType:
    """The first leaf hangs at the door's place and reaches along its -x. A second hangs at the far end."""

    leaves: tuple[str, ...]  # models
    width: float = LEAF_WIDTH  # of a leaf
    height: float = LEAF_HEIGHT
    swings: bool = False
    slide: Vec3 | None = None  # where the first leaf goes
    ticks: int = 15  # that it takes to open
    opens: bool = True  # a barrier does not
    hit_points: int = 0  # 0 if it cannot be hurt
    bursts_open: bool = False  # in place of breaking
    locked: bool = False
    by_hand: bool = False
    built_in: bool = False  # its leaves are stretched to fit the doorway
    sounds: tuple[str, str] = ("door_open", "door_close")


BUILT_IN = {
    "door": DoorType(("door",), swings=True, hit_points=8, bursts_open=True, by_hand=True, built_in=True),
    "double_door": DoorType(("door", "door"), swings=True, hit_points=8, bursts_open=True, by_hand=True, built_in=True),
    "steel_door": DoorType(("steel_door",), swings=True, built_in=True),
    "shutter": DoorType(("shutter",), 3.0, 2.6, slide=(0, 0, 2.4), ticks=45, built_in=True, sounds=("shutter",) * 2),
    "barrier": DoorType(("barrier",), 2.4, opens=False, hit_points=10, built_in=True),
}

# The disc's types, by what follows `dyn_door_`. Most have two leaves, which are named after them.
_ONE_LEAF = {
    *("chainlnk_a", "chainlnk_ag", "chainlnk_ap", "chainlnk_ar", "chainlnk_aw", "woodfnce_xl", "red_fence"),
    *("sheetmtl", "corr", "stall", "ele", "pol", "rollup"),
}
_LEAVES = {
    "chainlnk_pick": ("chainlnk_a",),
    "ornate_single": ("ornate",),
    "stlslot": ("steel_b", "stlslot"),
    "dblstlwin": ("stlwin", "stlwin"),
    "dblwoodfnce_xl": ("woodfnce_xl", "woodfnce_xl"),
    "spook": ("spook_a", "spook_b"),
}
_BREAKABLE = ("cabin_a", "cabin_b", "cabin_c", "dclub", "liz", "stall", "store")
_LOCKED = ("chainlnk_pick", "storeb", "templedoor")
# The hashes of the opening and the closing sound, by how the name starts.
_SOUNDS = {
    ("big_gate", "cemgate", "dblgate", "redgate"): ("43e4b743", "2d88622b"),
    ("chainlnk",): ("ca9bdea4", "53928f1e"),
    ("dblstlwin", "steel_b", "stl"): ("c09823be", "62b026b4"),
    ("strip",): ("c09823be", "d8831bf0"),
    ("dblwoodfnce", "woodfnce"): ("a75ac8f5", "4954a9d9"),
    ("red_fence", "sheetmtl"): ("34062c42", "b0443866"),
    ("",): ("ecc3ab3c", "b70e3ee2"),
}
_SLOWEST_SLIDE_TICKS = 300


def configured(name: str, family: str, hit_points: int, size: Vec3, values: tuple[float, ...]) -> DoorType:
    """From the arguments of `CfgObj`. `values` are its 15th to 18th."""
    short, (width, speed, aside, rise) = name.lower().removeprefix("dyn_door_"), values
    leaves = tuple(f"dyn_dr_{leaf}" for leaf in _LEAVES.get(short) or (short,) * (1 if short in _ONE_LEAF else 2))
    width, height = width or size[0] or LEAF_WIDTH, size[2] or LEAF_HEIGHT
    if family == "dyn_door_swinging":
        return DoorType(
            leaves,
            width,
            height,
            swings=True,
            hit_points=1 if short == "stall" else hit_points * (short in _BREAKABLE),
            bursts_open=short == "store",
            locked=short in _LOCKED,
            sounds=next(sounds for starts, sounds in _SOUNDS.items() if short.startswith(starts)),
        )
    if family == "dyn_door_sliding":
        ticks = min(max(abs(aside), abs(rise)) / max(2 * speed, 1e-3), _SLOWEST_SLIDE_TICKS)  # the speed is for 1/60 s
        return DoorType(
            leaves, width, height, slide=(aside, 0, rise), ticks=max(round(ticks), 1), sounds=("shutter",) * 2
        )
    if family == "dyn_door_barricade":
        return DoorType((), width, height, ticks=1, sounds=("", ""))
    return DoorType((name.lower(),), width, height, opens=False, hit_points=hit_points)
