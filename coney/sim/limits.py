"""The size of every pool. Entity ids are humans first, then things."""

MAX_PLAYERS = 256
MAX_HUMANS = 320
MAX_THINGS = 448
MAX_ENTITIES = MAX_HUMANS + MAX_THINGS
MAX_GANGS = 32
MAX_EVENTS = 4096
MAX_CHARACTERS = 2048
MAX_POWER_CLASSES = 128
MAX_OBJECT_TYPES = 2048
MAX_ANIM_SETS = 64
MAX_BAKED_TICKS = 1 << 19

HISTORY_TICKS = 32  # of what everyone was seen to do
MAX_REWIND_TICKS = 9  # 300 ms

FURTHEST = 30_000.0  # metres from the origin

NOBODY = -1
LONE = MAX_GANGS  # the gang of those who fight everyone, each other included
