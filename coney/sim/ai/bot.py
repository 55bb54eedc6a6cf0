"""Plays a client's pad from what that client knows: one frame of everyone, and its own human."""

from typing import Annotated

from coney.jit.kernels import entry, kernel
from coney.jit.records import F32, I32, Record, Rows
from coney.sim.inputs import STICK_REST, YAW_STEPS, Button, Input
from coney.sim.limits import LONE, NOBODY
from coney.sim.maths import PI, TAU, along, cos, draw, heading_of, length
from coney.sim.seen import POSITION_STEPS, Frame, Mark, Seen, State
from coney.sim.state import Human

KERNEL_GROUPS = (__name__,)

STRIKING_RANGE = 1.6
_CHOOSE_TICKS = 15
_COMBO_TICKS = 36
_STUCK_TICKS = 24
_SQUARE, _CROSS, _CIRCLE, _BLOCK = Button.SQUARE.value, Button.CROSS.value, Button.CIRCLE.value, Button.R1.value


class Thumbs(Record):
    """What a bot remembers between ticks."""

    seed: I32
    clock: I32
    target: I32 = NOBODY
    distance: F32  # to the target
    was: Annotated[Rows[F32], 2]  # where he stood when progress was last checked
    swerve: F32
    # A guide that knows the level may set these. Without one he makes straight for the target.
    guided: I32
    heading: F32
    stick: F32
    buttons: I32


@kernel
def _is_fair_game(me: Human, other: Seen) -> bool:
    if other.generation == 0 or other.state >= State.DYING or other.marks & (Mark.HIDDEN | Mark.UNTARGETABLE):
        return False
    return me.gang == LONE or other.gang == LONE or (me.enemies >> other.gang) & 1 == 1


@kernel
def _nearest_enemy(frame: Frame, own: int, me: Human) -> int:
    nearest, least = NOBODY, 1e9
    for human in range(frame.human_end):
        other = frame.entities[human]
        if human != own and _is_fair_game(me, other):
            distance = length(other.x / POSITION_STEPS - me.x, other.y / POSITION_STEPS - me.y)
            distance += 3 * abs(other.z / POSITION_STEPS - me.z) + (2 if other.state >= State.DOWN else 0)
            if distance < least:
                nearest, least = human, distance
    return nearest


@kernel
def _push_stick(pad: Input, heading: float, deflection: float) -> None:
    right, ahead = along(heading - pad.yaw * TAU / YAW_STEPS, 1.0)
    # The simulation does not renormalise a pitched camera's forward axis.
    ahead /= max(cos(pad.pitch * TAU / YAW_STEPS), 0.2)
    scale = 95 * deflection / (max(abs(right), abs(ahead)) if deflection >= 1 else length(right, ahead))
    x, y = round(right * scale), round(-ahead * scale)
    pad.left_x = STICK_REST if x == 0 else x + (160 if x > 0 else 95)
    pad.left_y = STICK_REST if y == 0 else y + (160 if y > 0 else 95)


@kernel
def _wrestle(thumbs: Thumbs, me: Human, pad: Input) -> None:
    """Held, he wears the grip down and tries to slip it. Holding, he gets a blow in and then finishes the move."""
    if thumbs.clock % 4 == 0:
        whim = draw(thumbs.seed, 0, thumbs.clock, 3)
        if me.state == State.FOLLOWING:
            pad.buttons = _SQUARE if whim < 0.6 else _BLOCK
        else:
            pad.buttons = _SQUARE if whim < 0.3 else _CIRCLE if whim < 0.6 else _CROSS | _SQUARE
    if me.state == State.LEADING and me.buttons == _CIRCLE:
        _push_stick(pad, me.heading, 1.0)  # circle acts as it comes up


@kernel
def _fight(thumbs: Thumbs, me: Human, pad: Input, toward: float) -> None:
    """Each spell of a second or so is one idea: mostly a chain of blows, sometimes a grab or a block."""
    spell, beat = thumbs.clock // _COMBO_TICKS, thumbs.clock % _COMBO_TICKS
    idea = draw(thumbs.seed, 0, spell, 0)
    if me.state == State.FREE and (thumbs.distance > 1.0 or not me.in_stance):
        _push_stick(pad, toward, 0.6)
    if idea < 0.06:
        pad.buttons = _BLOCK if beat < 15 else 0
    elif beat % 6 == 0:
        pad.buttons = _CROSS if draw(thumbs.seed, 0, thumbs.clock, 1) < 0.3 else _SQUARE
        if idea > 0.8 and me.state == State.FREE:
            pad.buttons = _CIRCLE
        if me.rage >= 60 and me.raging == 0 and beat % 12 == 6:
            pad.buttons = Button.L1 | Button.R1


@kernel
def _feel_the_way(thumbs: Thumbs, me: Human, pad: Input, toward: float) -> None:
    """Run at the target. When that gets nowhere, try to climb, then try another direction."""
    if thumbs.clock % _STUCK_TICKS == 0:
        stuck = length(me.x - thumbs.was[0], me.y - thumbs.was[1]) < 1.0
        thumbs.was[0], thumbs.was[1] = me.x, me.y
        if stuck:
            pad.buttons = Button.TRIANGLE.value
        thumbs.swerve = (draw(thumbs.seed, 0, thumbs.clock, 2) - 0.5) * 1.5 * PI if stuck else thumbs.swerve * 0.6
    _push_stick(pad, toward + (thumbs.swerve if thumbs.clock % _STUCK_TICKS else 0.0), 1.0)


@entry
def work_pad(thumbs: Thumbs, frame: Frame, own: int, me: Human, pad: Input) -> None:
    thumbs.clock += 1
    pad.buttons = 0
    pad.left_x = pad.left_y = pad.right_x = pad.right_y = STICK_REST
    if own == NOBODY or me.generation == 0 or me.state >= State.RISING:
        # Mashing gets a floored man up, and answers the prompts before and after a match.
        pad.buttons = _CROSS if thumbs.clock % 4 == 0 else 0
        return
    lost = thumbs.target != NOBODY and not _is_fair_game(me, frame.entities[thumbs.target])
    if lost or (thumbs.clock + own) % _CHOOSE_TICKS == 0:
        thumbs.target = _nearest_enemy(frame, own, me)
    toward, thumbs.distance = 0.0, 1e9
    if thumbs.target != NOBODY:
        other = frame.entities[thumbs.target]
        dx, dy = other.x / POSITION_STEPS - me.x, other.y / POSITION_STEPS - me.y
        toward, thumbs.distance = heading_of(dx, dy), length(dx, dy) + abs(other.z / POSITION_STEPS - me.z)
    if me.state == State.LEADING or me.state == State.FOLLOWING:
        _wrestle(thumbs, me, pad)
    elif me.flashes > 0 and 3 * me.health < me.max_health and thumbs.clock % _COMBO_TICKS == 3:
        pad.buttons = Button.RIGHT.value
    elif thumbs.guided:
        _push_stick(pad, thumbs.heading, thumbs.stick)
        pad.buttons = thumbs.buttons
    elif thumbs.distance < STRIKING_RANGE:
        _fight(thumbs, me, pad, toward)
    elif thumbs.target != NOBODY:
        _feel_the_way(thumbs, me, pad, toward)


class Bot:
    """Seeks out the nearest enemy and fights. It knows nothing of the level, so a swarm can run hundreds."""

    def __init__(self, seed: int = 0) -> None:
        self.thumbs = Thumbs.new()
        self.thumbs.seed = seed & 0x7FFFFFFF

    def play(self, frame: Frame, own: int, me: Human, pad: Input) -> None:
        """Fill the buttons and sticks of `pad`, whose yaw and pitch are already set. `own` may be NOBODY."""
        work_pad(self.thumbs, frame, own, me, pad)
