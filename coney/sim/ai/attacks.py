"""The 45 kinds of attack that a brain draws from: the presses of each, and how likely it is."""

from enum import IntEnum

import numpy as np

from coney.assets.tables import ATTACK_KINDS
from coney.sim.inputs import Command


class Attack(IntEnum):
    """The kinds that the fight logic names. 0 to 9 are the chains of blows."""

    HEAVY = 0
    LAST_CHAIN = 9
    SNAP = 10
    PUSH = 11
    KICK = 12
    STOMP = 13
    MOUNT = 14
    SPRAY = 15
    SPECIAL = 16
    STRONG_GRAB = 17
    CHARGE = 19
    DIVE = 20
    TACKLE = 21
    GRAB = 22
    HURL = 23
    HOLD_STRIKE = 24
    THROW = 25
    WALL_THROW = 29
    TAKE_DOWN = 30
    STRUGGLE = 31
    REVERSE = 34
    MOUNT_PUNCH = 35
    GET_OFF = 36
    LIFT = 40
    CUFF = 41
    BUCK = 42
    ROLL_OVER = 44


def _span(first: int, last: int) -> int:
    return (1 << last + 1) - (1 << first)


# Masks of the kinds that suit each situation.
CHAINS = _span(Attack.HEAVY, Attack.LAST_CHAIN)
SHOVES = 1 << Attack.PUSH | 1 << Attack.SPRAY
POWERED = _span(Attack.SPECIAL, Attack.STRONG_GRAB) | _span(Attack.TACKLE, Attack.GRAB)
ON_THE_FLOORED = _span(Attack.KICK, Attack.MOUNT)
RUNNING = 1 << Attack.HEAVY | _span(Attack.CHARGE, Attack.TACKLE)
HOLDING = _span(Attack.HOLD_STRIKE, Attack.TAKE_DOWN)
REGRIPS = 1 << Attack.TAKE_DOWN | 1 << Attack.LIFT
HELD = _span(Attack.STRUGGLE, Attack.REVERSE)
MOUNTING = _span(Attack.MOUNT_PUNCH, Attack.CUFF)
MOUNTED = _span(Attack.BUCK, Attack.ROLL_OVER)

_S, _X, _O, _POWER = Command.SQUARE, Command.CROSS, Command.GRAB, Command.SPECIAL
# Presses; the distance to press from; the delay in ms; about how many ticks it lasts; ordinary and Warrior weights.
_KINDS: tuple[tuple[tuple[Command, ...], float, int, int, int, int], ...] = (
    ((_X,), 1.3, 200, 30, 10, 2),
    ((_S,), 1.3, 200, 20, 10, 2),
    ((_X, _X), 1.3, 200, 40, 30, 8),
    ((_S, _X), 1.3, 200, 26, 30, 8),
    ((_X, _S), 1.3, 200, 40, 30, 8),
    ((_S, _S), 1.3, 200, 31, 30, 8),
    ((_S, _S, _X), 1.3, 200, 46, 60, 8),
    ((_S, _S, _S), 1.3, 200, 39, 60, 8),
    ((_S, _S, _X), 1.3, 200, 46, 0, 8),
    ((_S, _S, _S), 1.3, 200, 39, 0, 8),
    ((_S,), 6.0, 200, 0, 40, 200),  # a snap, at someone other than the target
    ((Command.PUSH,), 1.4, 200, 20, 0, 0),
    ((_S,), 1.3, 400, 27, 30, 40),
    ((_X,), 1.3, 400, 32, 30, 40),
    ((_O,), 1.3, 200, 27, 30, 40),
    ((Command.SPRAY,), 1.3, 200, 30, 0, 0),
    ((_POWER,), 1.6, 200, 27, 0, 0),
    ((Command.STRONG_GRAB,), 1.6, 200, 48, 0, 0),
    ((), 1.3, 200, 0, 0, 0),
    ((Command.CHARGE,), 3.3, 500, 27, 30, 10),
    ((Command.DIVE,), 2.8, 1000, 30, 30, 15),
    ((Command.TACKLE,), 2.6, 500, 60, 55, 15),
    ((_O,), 1.6, 200, 33, 55, 15),
    ((_POWER,), 7.0, 0, 35, 0, 0),
    ((_S,), 0, 200, 0, 50, 100),  # holding
    ((_O,), 0, 200, 0, 75, 75),
    ((_POWER,), 0, 200, 0, 0, 0),
    ((_POWER, _S), 0, 200, 0, 0, 0),
    ((_POWER, _X), 0, 200, 0, 40, 80),
    ((_O,), 0, 200, 0, 60, 0),
    ((_O,), 0, 200, 0, 60, 30),
    ((_S,), 0, 0, 0, 100, 100),  # held
    ((_X,), 0, 300, 0, 0, 50),
    ((_O,), 0, 300, 0, 50, 50),
    ((Command.COUNTER,), 0, 300, 0, 50, 10),
    ((_S,), 0, 200, 0, 50, 100),  # mounting
    ((Command.LET_GO,), 0, 200, 0, 10, 5),
    ((_POWER,), 0, 200, 0, 0, 0),
    ((_POWER, _S), 0, 200, 0, 0, 0),
    ((_POWER, _X), 0, 200, 0, 30, 80),
    ((_O,), 0, 200, 0, 65, 65),
    ((Command.COUNTER,), 0, 200, 0, 0, 0),  # cuffing
    ((_S,), 0, 0, 0, 200, 200),  # mounted
    ((_O,), 0, 200, 0, 100, 100),
    ((Command.COUNTER,), 0, 200, 0, 100, 100),
)
assert len(_KINDS) == ATTACK_KINDS

POLICE_CUFF_WEIGHT = 300
PRESSES = np.array([int.from_bytes(bytes(kind[0]), "little") for kind in _KINDS], np.int32)
REACH = np.array([kind[1] for kind in _KINDS], np.float64)
DELAY_MS, LASTS, ORDINARY_WEIGHTS, WARRIOR_WEIGHTS = (
    np.array([kind[column] for kind in _KINDS], np.int32) for column in range(2, 6)
)
