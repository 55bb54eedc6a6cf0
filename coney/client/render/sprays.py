"""What each effect is made of: its layers of particles."""

from typing import NamedTuple

from coney.client.render.effects import BLAST, DEBRIS, DUST, FIRST_EMITTER, GLASS, Shape
from coney.sim.cards import Drops, Vent
from coney.sim.seen import Blow

_Rgba = tuple[float, float, float, float]

FIRE, STEAM, SMOKE, SPARKS, RAIN, MIST, LITTER, HAZE, SCRIPTS_RAIN, FIRST_VENT = range(
    FIRST_EMITTER, FIRST_EMITTER + 10
)
BURSTS = {"glass": GLASS, "splinters": DEBRIS, "sparks": Blow.MEDIUM, "blast": BLAST}
EMITTERS = {"fire": FIRE, "steam": STEAM, "smoke": SMOKE, "sparks": SPARKS}
WEATHERS = {"rain": RAIN, "mist": MIST, "litter": LITTER, "smoke": HAZE}
_MOST_PUFFS = 64
# The scripts' usual scrolls, times these, give about the metres a second of Coney's own rain.
_WIND, _FALL = 100, 55

_FLASH, _FLASH_END = (1, 0.97, 0.85, 1), (1, 0.7, 0.25, 0.1)
_SPARK, _SPARK_END = (1, 0.95, 0.7, 1), (1, 0.45, 0.1, 0.3)
_PARRY, _PARRY_END = (0.8, 0.9, 1, 0.9), (0.4, 0.6, 1, 0)


class Layer(NamedTuple):
    """The values of a `Spray`."""

    effect: int
    form: Shape
    count: int  # type: ignore[assignment]  # it hides a tuple's method
    life: float
    spread: float = 0.0
    speed: float = 0.0
    rise: float = 0.0
    gravity: float = 0.0
    first_size: float = 0.0
    last_size: float = 0.0
    streak: float = 0.0
    first_colour: _Rgba = (0, 0, 0, 0)
    last_colour: _Rgba = (0, 0, 0, 0)


LAYERS = (
    Layer(Blow.LIGHT, Shape.STAR, count=1, life=0.10,
          first_size=0.30, last_size=0.46, first_colour=_FLASH, last_colour=_FLASH_END),
    Layer(Blow.LIGHT, Shape.PUFF, count=6, life=0.20, spread=0.05, speed=3.0, rise=0.6, gravity=6,
          first_size=0.03, last_size=0.015, streak=0.035, first_colour=_SPARK, last_colour=_SPARK_END),
    Layer(Blow.MEDIUM, Shape.STAR, count=1, life=0.12,
          first_size=0.40, last_size=0.62, first_colour=_FLASH, last_colour=_FLASH_END),
    Layer(Blow.MEDIUM, Shape.PUFF, count=9, life=0.24, spread=0.05, speed=3.6, rise=0.8, gravity=7,
          first_size=0.035, last_size=0.015, streak=0.035, first_colour=_SPARK, last_colour=_SPARK_END),
    Layer(Blow.HEAVY, Shape.STAR, count=2, life=0.14,
          first_size=0.50, last_size=0.85, first_colour=_FLASH, last_colour=_FLASH_END),
    Layer(Blow.HEAVY, Shape.PUFF, count=14, life=0.30, spread=0.05, speed=4.4, rise=1.0, gravity=8,
          first_size=0.04, last_size=0.02, streak=0.04, first_colour=_SPARK, last_colour=_SPARK_END),
    Layer(Blow.CRUSHING, Shape.STAR, count=2, life=0.17,
          first_size=0.65, last_size=1.15, first_colour=_FLASH, last_colour=_FLASH_END),
    Layer(Blow.CRUSHING, Shape.PUFF, count=20, life=0.36, spread=0.05, speed=5.2, rise=1.2, gravity=8,
          first_size=0.045, last_size=0.02, streak=0.04, first_colour=_SPARK, last_colour=_SPARK_END),
    Layer(Blow.BLOCKED, Shape.CORONA, count=1, life=0.12,
          first_size=0.35, last_size=0.60, first_colour=_PARRY, last_colour=_PARRY_END),
    Layer(Blow.BLOCKED, Shape.PUFF, count=5, life=0.16, spread=0.05, speed=2.6, rise=0.3, gravity=3,
          first_size=0.03, last_size=0.015, streak=0.03, first_colour=_PARRY, last_colour=_PARRY_END),
    Layer(Blow.WEAPON, Shape.STAR, count=2, life=0.14,
          first_size=0.50, last_size=0.90, first_colour=_FLASH, last_colour=(1, 0.3, 0.15, 0.1)),
    Layer(Blow.WEAPON, Shape.PUFF, count=16, life=0.34, spread=0.05, speed=4.6, rise=1.2, gravity=9,
          first_size=0.04, last_size=0.02, streak=0.04, first_colour=_SPARK, last_colour=(0.9, 0.2, 0.1, 0.3)),
    Layer(DEBRIS, Shape.CHIP, count=22, life=0.70, spread=0.25, speed=2.6, rise=3.0, gravity=11,
          first_size=0.11, last_size=0.06, first_colour=(0.6, 0.56, 0.48, 1), last_colour=(0.35, 0.33, 0.3, 0.6)),
    Layer(DEBRIS, Shape.PUFF, count=5, life=0.70, spread=0.25, speed=0.7, rise=0.6,
          first_size=0.45, last_size=1.10, first_colour=(0.5, 0.48, 0.45, 0.4), last_colour=(0.4, 0.4, 0.4, 0)),
    Layer(DUST, Shape.PUFF, count=7, life=0.55, spread=0.40, speed=0.9, rise=0.4,
          first_size=0.30, last_size=0.80, first_colour=(0.5, 0.48, 0.45, 0.28), last_colour=(0.4, 0.4, 0.4, 0)),
    Layer(GLASS, Shape.CHIP, count=60, life=0.85, spread=0.05, speed=2.0, rise=0.9, gravity=9,
          first_size=0.15, last_size=0.06, first_colour=(0.7, 0.88, 1, 0.8), last_colour=(0.5, 0.7, 0.9, 0.3)),
    Layer(GLASS, Shape.STAR, count=14, life=0.5, spread=0.05, speed=2.2, rise=0.8, gravity=8,
          first_size=0.24, last_size=0.04, first_colour=(1, 1, 1, 1), last_colour=(0.7, 0.85, 1, 0.2)),
    Layer(BLAST, Shape.PUFF, count=14, life=1.9, spread=1.2, speed=1.2, rise=2.6,
          first_size=2.0, last_size=4.5, first_colour=(0.14, 0.1, 0.08, 0.8), last_colour=(0.1, 0.1, 0.11, 0)),
    Layer(BLAST, Shape.PUFF, count=26, life=0.8, spread=1.5, speed=4.2, rise=3.6,
          first_size=1.7, last_size=1.2, streak=0.1, first_colour=(1, 0.4, 0.05, 0.6), last_colour=(0.5, 0.05, 0, 0)),
    Layer(BLAST, Shape.CORONA, count=16, life=0.6, spread=1.2, speed=3.4, rise=3.2,
          first_size=3.2, last_size=2.0, first_colour=(1, 0.85, 0.3, 1), last_colour=(1, 0.4, 0.05, 0)),
    Layer(BLAST, Shape.CORONA, count=1, life=0.3,
          first_size=9, last_size=14, first_colour=_FLASH, last_colour=_FLASH_END),
    Layer(BLAST, Shape.CHIP, count=30, life=1.4, spread=0.8, speed=8, rise=7, gravity=12,
          first_size=0.26, last_size=0.16, first_colour=(1, 0.6, 0.2, 1), last_colour=(0.12, 0.1, 0.1, 0.8)),
    Layer(FIRE, Shape.PUFF, count=7, life=2.6, spread=0.1, speed=0.15, rise=1.2,
          first_size=0.5, last_size=1.5, first_colour=(0.1, 0.09, 0.09, 0.4), last_colour=(0.16, 0.16, 0.2, 0)),
    Layer(FIRE, Shape.PUFF, count=20, life=0.7, spread=0.24, speed=0.1, rise=1.0, gravity=-1.4,
          first_size=0.55, last_size=0.1, streak=0.1,
          first_colour=(1, 0.55, 0.1, 0.9), last_colour=(0.9, 0.15, 0, 0.2)),
    Layer(FIRE, Shape.PUFF, count=10, life=0.42, spread=0.15, speed=0.1, rise=0.9, gravity=-1,
          first_size=0.36, last_size=0.08, streak=0.1, first_colour=(1, 0.95, 0.6, 1), last_colour=(1, 0.7, 0.15, 0.3)),
    Layer(FIRE, Shape.PUFF, count=7, life=1.5, spread=0.2, speed=0.45, rise=1.7,
          first_size=0.035, last_size=0.02, streak=0.03, first_colour=_SPARK, last_colour=(1, 0.3, 0.05, 0)),
    Layer(STEAM, Shape.PUFF, count=12, life=2.8, spread=0.15, speed=0.2, rise=1,
          first_size=0.4, last_size=1.9, first_colour=(0.7, 0.72, 0.8, 0.3), last_colour=(0.5, 0.55, 0.7, 0)),
    Layer(SMOKE, Shape.PUFF, count=12, life=4.0, spread=0.2, speed=0.2, rise=1,
          first_size=0.6, last_size=2.4, first_colour=(0.1, 0.1, 0.11, 0.5), last_colour=(0.2, 0.2, 0.23, 0)),
    Layer(SPARKS, Shape.PUFF, count=12, life=0.8, spread=0.02, speed=1.8, rise=0.6, gravity=7,
          first_size=0.035, last_size=0.02, streak=0.04, first_colour=_SPARK, last_colour=_SPARK_END),
    # For weather, life is the seconds that a particle takes to turn a radian, and speed is the wind.
    Layer(RAIN, Shape.PUFF, count=900, life=1, spread=14, speed=1.2, rise=-11,
          first_size=0.02, streak=0.03, first_colour=(0.7, 0.78, 0.95, 0.5)),
    Layer(MIST, Shape.PUFF, count=40, life=9, spread=26, speed=0.35,
          first_size=6, first_colour=(0.5, 0.55, 0.68, 0.24)),
    Layer(LITTER, Shape.CHIP, count=50, life=0.25, spread=20, speed=2.2, rise=-0.4,
          first_size=0.13, first_colour=(0.62, 0.6, 0.53, 0.9)),
    Layer(HAZE, Shape.PUFF, count=40, life=6, spread=22, speed=0.2, rise=0.25,
          first_size=5, first_colour=(0.2, 0.19, 0.2, 0.3)),
)  # fmt: skip


def layer_of_drops(drops: Drops) -> Layer:
    across, down = drops.scroll
    wind, fall = min(max(across * _WIND, -20), 20), min(max(abs(down) * _FALL, 4), 60)
    rain = next(layer for layer in LAYERS if layer.effect == RAIN)
    return rain._replace(effect=SCRIPTS_RAIN, count=550, speed=wind, rise=-fall, first_colour=drops.colour)


def layer_of_vent(effect: int, vent: Vent) -> Layer:
    life, rise = min(max(vent.life, 0.05), 60), vent.velocity[2]
    return Layer(
        effect,
        Shape.PUFF,
        count=min(max(vent.puffs, 0), _MOST_PUFFS),
        life=life,
        spread=0.03,
        speed=0.08,
        rise=rise,
        gravity=rise * vent.drags[1] / life,
        first_size=vent.sizes[0],
        last_size=vent.sizes[1],
        first_colour=vent.colour,
        last_colour=(*vent.colour[:3], 0),
    )
