"""The math library. Angles are in degrees, and nothing raises: C's functions give infinity or NaN instead."""

import math
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING

from coney.scripting.lua.errors import LuaError
from coney.scripting.lua.library.arguments import ABSENT, bad_argument, check_integer, check_number
from coney.scripting.lua.values import NUMBER, Value

if TYPE_CHECKING:
    from coney.scripting.lua.state import State

_RADIANS_PER_DEGREE = math.pi / 180.0


def _of_one(name: str, function: Callable[[float], float], at_zero: float = math.nan) -> Callable[..., float]:
    def checked(value: Value = ABSENT) -> float:
        number = value if type(value) is float else check_number(value, 1, name)
        try:
            return function(number)
        except ValueError:
            return at_zero if number == 0.0 else math.nan
        except OverflowError:
            return math.inf

    return checked


def _of_angle(name: str, function: Callable[[float], float]) -> Callable[..., float]:
    def checked(degrees: Value = ABSENT) -> float:
        try:
            return function(
                (degrees if type(degrees) is float else check_number(degrees, 1, name)) * _RADIANS_PER_DEGREE
            )
        except ValueError:
            return math.nan

    return checked


def _floor(value: Value = ABSENT) -> float:
    number = value if type(value) is float else check_number(value, 1, "floor")
    whole: float = number // 1.0
    return whole if whole == whole else number


def _ceil(value: Value = ABSENT) -> float:
    return -_floor(-check_number(value, 1, "ceil"))


def _mod(left: Value = ABSENT, right: Value = ABSENT) -> float:
    dividend, divisor = check_number(left, 1, "mod"), check_number(right, 2, "mod")
    return math.nan if divisor == 0.0 or math.isinf(dividend) else math.fmod(dividend, divisor)


def _power(left: Value = ABSENT, right: Value = ABSENT) -> float:
    base, exponent = check_number(left, 1, "?"), check_number(right, 2, "?")
    try:
        return math.pow(base, exponent)
    except (ValueError, OverflowError):
        if base < 0.0 and not exponent.is_integer():
            return math.nan
        return math.copysign(math.inf, base) if exponent % 2.0 == 1.0 else math.inf


def _atan2(rise: Value = ABSENT, run: Value = ABSENT) -> float:
    return math.atan2(check_number(rise, 1, "atan2"), check_number(run, 2, "atan2")) / _RADIANS_PER_DEGREE


def _frexp(value: Value = ABSENT) -> tuple[float, float]:
    fraction, exponent = math.frexp(check_number(value, 1, "frexp"))
    return fraction, float(exponent)


def _ldexp(value: Value = ABSENT, exponent: Value = ABSENT) -> float:
    fraction = check_number(value, 1, "ldexp")
    try:
        return math.ldexp(fraction, check_integer(exponent, 2, "ldexp"))
    except OverflowError:
        return math.copysign(math.inf, fraction)


def _extreme(name: str, pick: Callable[..., float]) -> Callable[..., float]:
    def checked(left: Value = ABSENT, right: Value = ABSENT, *more: Value) -> float:
        if type(left) is float and type(right) is float and not more:
            return pick(left, right)
        values = (left,) if right is ABSENT else (left, right, *more)
        return pick([check_number(value, position, name) for position, value in enumerate(values, 1)])

    return checked


def _random_functions() -> dict[str, Value]:
    generator = Random(0)

    def random(low: Value = ABSENT, high: Value = ABSENT, surplus: Value = ABSENT) -> float:
        if low is ABSENT:
            return generator.random()
        if high is ABSENT:
            least, most = 1, check_integer(low, 1, "random")
        else:
            least, most = check_integer(low, 1, "random"), check_integer(high, 2, "random")
        if least > most:
            bad_argument(1 if high is ABSENT else 2, "random", "interval is empty")
        if surplus is not ABSENT:
            raise LuaError("wrong number of arguments")
        return generator.random() * (most - least + 1) // 1.0 + least

    def randomseed(seed: Value = ABSENT) -> tuple[()]:
        generator.seed(check_integer(seed, 1, "randomseed"))
        return ()

    return {"random": random, "randomseed": randomseed}


def open_in(state: "State") -> dict[str, Value]:
    events = state.events
    events.number_power = events.methods[NUMBER]["pow"] = _power
    # Scripts call these C functions directly. Whatever one refuses goes to its careful twin.
    direct: dict[str, Value] = {"abs": math.fabs, "sqrt": math.sqrt, "exp": math.exp, "log10": math.log10}
    events.careful |= {function: _of_one(name, function, -math.inf) for name, function in direct.items()}
    events.careful[math.fmod] = _mod
    return {
        **direct,
        **_random_functions(),
        "mod": math.fmod,
        "sin": _of_angle("sin", math.sin),
        "cos": _of_angle("cos", math.cos),
        "tan": _of_angle("tan", math.tan),
        "asin": _of_one("asin", lambda ratio: math.asin(ratio) / _RADIANS_PER_DEGREE),
        "acos": _of_one("acos", lambda ratio: math.acos(ratio) / _RADIANS_PER_DEGREE),
        "atan": _of_one("atan", lambda ratio: math.atan(ratio) / _RADIANS_PER_DEGREE),
        "atan2": _atan2,
        "deg": _of_one("deg", lambda radians: radians / _RADIANS_PER_DEGREE),
        "rad": _of_one("rad", lambda degrees: degrees * _RADIANS_PER_DEGREE),
        "log": _of_one("log", math.log, -math.inf),
        "floor": _floor,
        "ceil": _ceil,
        "frexp": _frexp,
        "ldexp": _ldexp,
        "min": _extreme("min", min),
        "max": _extreme("max", max),
        "PI": math.pi,
    }
