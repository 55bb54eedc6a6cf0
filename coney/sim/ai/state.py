"""What brains remember. It is one record, saved and hashed beside the world."""

from enum import IntEnum
from typing import Annotated

from coney.assets.tables import ATTACK_KINDS
from coney.jit.kernels import kernel
from coney.jit.records import F32, I16, I32, U8, Record, Rows
from coney.sim.ai.walkers import RUN, Traffic
from coney.sim.limits import MAX_GANGS, MAX_HUMANS, MAX_OBJECT_TYPES, MAX_THINGS, NOBODY
from coney.sim.maths import draw
from coney.sim.state import World

GOAL_DEPTH = 10
FOLLOW_SLOTS = 9
MAX_REPORTS = 2048
MAX_HIDEOUTS = 256
NO_ATTACK = -1
LONG_AGO = -1 << 20

# Values of `Goal.leash` besides distances.
PEACEFUL = -1.0
SELF_DEFENCE = 0.0
UNLEASHED = 1e6


class Aim(IntEnum):
    """What a goal is for. Its *anchor* is its entity, or without one its point."""

    IDLE = 0  # stand
    HUNT = 1  # go after enemies, seen or not
    FIGHT = 2  # the entity, until he is out
    STRIKE = 3  # the entity, once, with the attack kind `value`
    GO = 4  # to within `radius` of the anchor
    STAY = 5  # within `radius` of the anchor; with `value` he knows of every enemy within the leash
    HOLD = 6  # within `radius` of where he was when told; with `value` in a shadow, if one is near
    FOLLOW = 7  # the entity, in formation
    CONFRONT = 8  # close to `radius` from the nearest enemy
    AVOID = 9  # keep `radius` from the entity, or without one from enemies
    ROAM = 10  # stroll within `radius` of the anchor
    SCATTER = 11  # run off and lie low
    FACE = 12  # the anchor, or with `faces` the heading
    FETCH = 13  # pick the entity up
    WRECK = 14  # break what is within `radius` of him; with `value` loot first, for the entity or himself
    AWAIT = 15  # keep facing the entity until he is within `radius`
    SPECTATE = 16  # face the nearest fight


class Goal(Record):
    aim: I32
    entity: I32 = NOBODY
    generation: I32  # the entity's
    x: F32
    y: F32
    z: F32
    radius: F32
    pace: F32 = RUN
    faces: I32  # once there, turn to `heading`
    heading: F32
    leash: F32 = PEACEFUL  # he breaks off to fight enemies within this distance of the anchor
    until: I32  # the tick on which it ends anyway, or 0
    value: I32
    is_action: I32  # scripts can drop these and leave the rest
    token: I32  # names it in a report; 0 for none


class Code(IntEnum):
    """What a tactic tells its script, by the original's numbers."""

    CLOSE = 1
    LEFT_RANGE = 2
    SAW_ENEMY = 3
    SAW_PLAYER = 4
    DAMAGED = 5
    ATTACKED = 6
    IN_RANGE = 7
    ARRIVED = 8
    NO_ENEMIES = 9
    WARD_DEAD = 11
    MEMBER_DIED = 13


class Order(IntEnum):
    NONE = -1
    FOLLOW = 0
    ATTACK = 1
    DEFEND = 2
    HOLD = 3
    SCATTER = 4
    WRECK = 5


class News(IntEnum):
    """What a report is, with the meaning of its subject, value and token."""

    GOAL_ENDED = 0  # human, 1 if it was achieved, the goal's
    TACTIC = 1  # gang, Code, the duty's
    ORDER = 2  # chief, Order
    SPOTTED = 3  # human, the enemy


class Report(Record):
    news: I32
    subject: I32
    value: I32
    token: I32


class Mind(Record):
    """A human's brain. A player has one too, to keep track of who is on him."""

    generation: I32  # his human's, or 0
    type: I32  # BrainType
    off: I32  # follows the goals that he is given, and has no ideas of his own
    suspended: I32
    fights: I32 = 1
    hits_back: I32 = 1
    attackable: I32 = 1
    reachable: I32 = 1
    off_turf: I32  # a mask of the gangs whose turf he is outside
    wants_weapon: I32 = 1
    armed_bonus: I32  # on the weight of a blow
    deserts: I32  # when his gang is routed
    sight: F32
    half_view: F32
    hearing: F32 = 20.0  # for a friend's call for help
    far_range: F32 = 5.0
    slots: I32 = 4  # how many may target him
    full_power: F32
    block_chance: F32
    hurt_block_chance: F32
    counter_chance: F32
    cooldown_factor: F32
    weights: Annotated[Rows[I16], ATTACK_KINDS]

    aim: I32  # of the goal that he last acted on, for the debug draw
    depth: I32
    goals: Annotated[Rows[Goal], GOAL_DEPTH]
    going: I32  # on his way back to his place
    arrived: I32
    posting: I32  # the gang's `postings` when he last chose a spot for its duty
    spot_x: F32
    spot_y: F32
    spot_z: F32
    spot_until: I32
    hiding: I32  # his spot is a hideout
    thing: I32 = NOBODY  # that he means to pick up
    thing_until: I32
    prize: I32 = NOBODY  # that he means to loot or break
    prize_until: I32
    prize_blows: I32

    scan_at: I32
    target: I32 = NOBODY
    target_generation: I32
    nearest: I32 = NOBODY  # enemy, noticed or not
    nearest_distance: F32
    noticed: I32 = NOBODY
    fighter: I32 = NOBODY  # the nearest who is being fought, for a spectator
    grudge: I32 = NOBODY  # the last to hit him, friends aside
    hit_at: I32 = LONG_AGO
    spurned: I32 = NOBODY  # a target that he could not reach
    was_out: I32
    slighted_at: I32 = LONG_AGO  # by a blow from his own chief
    slights_since: I32 = LONG_AGO
    slights: I32

    attack: I32 = NO_ATTACK  # the kind that he is closing in for
    attack_until: I32
    presses: I32  # the rest of a chain, a command in each byte
    pressed_in: I32  # the start of the clip in which he last pressed
    cooldown: I32  # ticks to rest once he is free again
    rest_until: I32
    rushing: I32
    held_back: I32  # ticks of his present turn that he has let go by
    guard_until: I32
    open_at: I32  # when he may next be swung at
    paired_at: I32 = LONG_AGO  # the last tick of a grab or a tackle, on either side of it
    regripped: I32  # in this pair, which he does only once: it does no harm
    last_move: I32
    repeats: I32

    # Counted afresh each tick.
    attackers: I32
    swinging: I32
    places: I32  # to swing at him from: the most that any of his attackers' gangs has
    rank: I32  # among his target's attackers
    first: I32 = NOBODY  # of his own
    armed: I32 = NOBODY  # one of them who is ready with a heavy weapon
    farthest: I32 = NOBODY  # of the attackers
    farthest_distance: F32
    flanker: I32 = NOBODY
    slots_taken: I32
    followers: Annotated[Rows[I16], FOLLOW_SLOTS]  # in the slots that are taken

    slot: I32 = NOBODY  # in his leader's formation
    leader: I32 = NOBODY
    follow_slots: I32 = 6
    formation: Annotated[Rows[F32], 2 * FOLLOW_SLOTS]  # right and ahead
    picked: I32 = Order.NONE  # a player's, while R2 is down


class Crew(Record):
    """A gang's shared thinking."""

    has_tactic: I32
    duty: Goal  # the tactic's goal, for each member with none of his own
    rivals: I32  # a mask of the gangs that the tactic is about; 0 for every enemy
    in_range: F32
    close: F32
    watched: I32  # masks of Code
    holding: I32
    happened: I32
    since: I32
    postings: I32 = 1  # counts changes of duty and order
    places: I32 = 2  # how many of them may swing at one man
    places_down: I32 = 2
    may_flee: I32
    strength: I32  # the most that it has had standing under this tactic
    routed: I32
    alarm_at: I32 = LONG_AGO
    alarm_x: F32
    alarm_y: F32

    chief: I32 = NOBODY
    order: I32
    command: Goal  # what the order comes to
    overrides: I32  # the chief's word stands above the tactic
    allowed: I32 = 0x3F  # a mask of Order
    automatic: I32 = 1
    locked: I32
    change_at: I32
    marked: I32 = NOBODY  # everyone goes for him

    # Counted afresh each tick.
    standing: I32  # players too, but not the cuffed
    fit: I32
    arrivals: I32
    engaged: I32
    seeing: I32  # a mask of Code
    nearest: F32
    nearest_to_chief: F32


class Hideout(Record):
    """A place in shadow."""

    x: F32
    y: F32
    z: F32
    claim: I32  # the gang and the order that `users` is for
    users: I32


class Brains(Record):
    # Difficulty, which applies to those who fight players.
    rest_factor: F32 = 1.0
    block_factor: F32 = 1.0
    extra_places: I32
    all_counter: I32

    grips: Annotated[Rows[U8], MAX_OBJECT_TYPES]  # by a thing's type
    items: Annotated[Rows[U8], MAX_OBJECT_TYPES]
    claimed_until: Annotated[Rows[I32], MAX_THINGS]  # by a wrecker
    hideout_count: I32
    hideouts: Annotated[Rows[Hideout], MAX_HIDEOUTS]
    flight: Goal  # what deserters do
    report_count: I32
    reports: Annotated[Rows[Report], MAX_REPORTS]
    minds: Annotated[Rows[Mind], MAX_HUMANS]
    crews: Annotated[Rows[Crew], MAX_GANGS + 1]
    traffic: Traffic


@kernel
def chance(world: World, who: int, purpose: int) -> float:
    return draw(world.seed, who, world.tick, 1000 + purpose)


@kernel
def report(brains: Brains, news: int, subject: int, value: int, token: int) -> None:
    if brains.report_count < MAX_REPORTS:
        made = brains.reports[brains.report_count]
        made.news, made.subject, made.value, made.token = news, subject, value, token
        brains.report_count += 1
