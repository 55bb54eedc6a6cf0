"""What each effect is made of, and the drawing of a frame's sprites in one call."""

import math
from collections.abc import Iterable
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.assets.types import Emitter
from coney.client.motion import Tracks
from coney.client.render.batches import SKYLINE_DEPTH
from coney.client.render.culling import Sight
from coney.client.render.effects import (
    BLAST,
    DEBRIS,
    DUST,
    FIRST_EMITTER,
    GLASS,
    Effects,
    Gauges,
    Shape,
    Source,
    Spray,
    Sprite,
    make_sprites,
)
from coney.client.render.gpu import Gpu, Quads, gl
from coney.client.render.lighting import Lighting
from coney.client.render.placing import Cast
from coney.client.render.scene import Rings, Stage
from coney.client.render.scenery import FLICKER_CHANNELS
from coney.client.render.tags import Tags
from coney.client.render.textures import Textures
from coney.net.picture import Picture
from coney.sim.cards import Burst, Drops, Graffiti, Vent, Weather
from coney.sim.seen import Blow

SPRITE_LAYOUT = np.dtype([(name, np.float32, 4) for name in ("centre", "across", "down", "colour")])
_MOST_SPRITES, _MOST_BURSTS = 4096, 96
_FIRE, _STEAM, _SMOKE, _SPARKS, _RAIN, _MIST, _LITTER, _HAZE, _SCRIPTS_RAIN, _FIRST_VENT = range(
    FIRST_EMITTER, FIRST_EMITTER + 10
)
_MOST_VENTS, _MOST_PUFFS = 128, 64
_BURSTS = {"glass": GLASS, "splinters": DEBRIS, "sparks": Blow.MEDIUM, "blast": BLAST}
_BLAST_RANGE = 25.0  # within which it shakes the camera
_EMITTERS = {"fire": _FIRE, "steam": _STEAM, "smoke": _SMOKE, "sparks": _SPARKS}
_WEATHERS = {"rain": _RAIN, "mist": _MIST, "litter": _LITTER, "smoke": _HAZE}

_FLASH, _FLASH_END = (1, 0.97, 0.85, 1), (1, 0.7, 0.25, 0.1)
_SPARK, _SPARK_END = (1, 0.95, 0.7, 1), (1, 0.45, 0.1, 0.3)
_PARRY, _PARRY_END = (0.8, 0.9, 1, 0.9), (0.4, 0.6, 1, 0)
_UNUSED, _POINT = (0, 0, 0, 0), (0, 0, 0)
_SPRAYS: tuple[tuple[Any, ...], ...] = (
    # effect, form, count, life, spread, speed, rise, gravity, sizes, streak, colours
    (Blow.LIGHT, Shape.STAR, 1, 0.10, 0, 0, 0, 0, 0.30, 0.46, 0, _FLASH, _FLASH_END),
    (Blow.LIGHT, Shape.PUFF, 6, 0.20, 0.05, 3.0, 0.6, 6, 0.03, 0.015, 0.035, _SPARK, _SPARK_END),
    (Blow.MEDIUM, Shape.STAR, 1, 0.12, 0, 0, 0, 0, 0.40, 0.62, 0, _FLASH, _FLASH_END),
    (Blow.MEDIUM, Shape.PUFF, 9, 0.24, 0.05, 3.6, 0.8, 7, 0.035, 0.015, 0.035, _SPARK, _SPARK_END),
    (Blow.HEAVY, Shape.STAR, 2, 0.14, 0, 0, 0, 0, 0.50, 0.85, 0, _FLASH, _FLASH_END),
    (Blow.HEAVY, Shape.PUFF, 14, 0.30, 0.05, 4.4, 1.0, 8, 0.04, 0.02, 0.04, _SPARK, _SPARK_END),
    (Blow.CRUSHING, Shape.STAR, 2, 0.17, 0, 0, 0, 0, 0.65, 1.15, 0, _FLASH, _FLASH_END),
    (Blow.CRUSHING, Shape.PUFF, 20, 0.36, 0.05, 5.2, 1.2, 8, 0.045, 0.02, 0.04, _SPARK, _SPARK_END),
    (Blow.BLOCKED, Shape.CORONA, 1, 0.12, 0, 0, 0, 0, 0.35, 0.60, 0, _PARRY, _PARRY_END),
    (Blow.BLOCKED, Shape.PUFF, 5, 0.16, 0.05, 2.6, 0.3, 3, 0.03, 0.015, 0.03, _PARRY, _PARRY_END),
    (Blow.WEAPON, Shape.STAR, 2, 0.14, 0, 0, 0, 0, 0.50, 0.90, 0, _FLASH, (1, 0.3, 0.15, 0.1)),
    (Blow.WEAPON, Shape.PUFF, 16, 0.34, 0.05, 4.6, 1.2, 9, 0.04, 0.02, 0.04, _SPARK, (0.9, 0.2, 0.1, 0.3)),
    (DEBRIS, Shape.CHIP, 22, 0.70, 0.25, 2.6, 3.0, 11, 0.11, 0.06, 0, (0.6, 0.56, 0.48, 1), (0.35, 0.33, 0.3, 0.6)),
    (DEBRIS, Shape.PUFF, 5, 0.70, 0.25, 0.7, 0.6, 0, 0.45, 1.10, 0, (0.5, 0.48, 0.45, 0.4), (0.4, 0.4, 0.4, 0)),
    (DUST, Shape.PUFF, 7, 0.55, 0.40, 0.9, 0.4, 0, 0.30, 0.80, 0, (0.5, 0.48, 0.45, 0.28), (0.4, 0.4, 0.4, 0)),
    (GLASS, Shape.CHIP, 60, 0.85, 0.05, 2.0, 0.9, 9, 0.15, 0.06, 0, (0.7, 0.88, 1, 0.8), (0.5, 0.7, 0.9, 0.3)),
    (GLASS, Shape.STAR, 14, 0.5, 0.05, 2.2, 0.8, 8, 0.24, 0.04, 0, (1, 1, 1, 1), (0.7, 0.85, 1, 0.2)),
    (BLAST, Shape.PUFF, 14, 1.9, 1.2, 1.2, 2.6, 0, 2.0, 4.5, 0, (0.14, 0.1, 0.08, 0.8), (0.1, 0.1, 0.11, 0)),
    (BLAST, Shape.PUFF, 26, 0.8, 1.5, 4.2, 3.6, 0, 1.7, 1.2, 0.1, (1, 0.4, 0.05, 0.6), (0.5, 0.05, 0, 0)),
    (BLAST, Shape.CORONA, 16, 0.6, 1.2, 3.4, 3.2, 0, 3.2, 2.0, 0, (1, 0.85, 0.3, 1), (1, 0.4, 0.05, 0)),
    (BLAST, Shape.CORONA, 1, 0.3, 0, 0, 0, 0, 9, 14, 0, _FLASH, _FLASH_END),
    (BLAST, Shape.CHIP, 30, 1.4, 0.8, 8, 7, 12, 0.26, 0.16, 0, (1, 0.6, 0.2, 1), (0.12, 0.1, 0.1, 0.8)),
    (_FIRE, Shape.PUFF, 7, 2.6, 0.1, 0.15, 1.2, 0, 0.5, 1.5, 0, (0.1, 0.09, 0.09, 0.4), (0.16, 0.16, 0.2, 0)),
    (_FIRE, Shape.PUFF, 20, 0.7, 0.24, 0.1, 1.0, -1.4, 0.55, 0.1, 0.1, (1, 0.55, 0.1, 0.9), (0.9, 0.15, 0, 0.2)),
    (_FIRE, Shape.PUFF, 10, 0.42, 0.15, 0.1, 0.9, -1, 0.36, 0.08, 0.1, (1, 0.95, 0.6, 1), (1, 0.7, 0.15, 0.3)),
    (_FIRE, Shape.PUFF, 7, 1.5, 0.2, 0.45, 1.7, 0, 0.035, 0.02, 0.03, _SPARK, (1, 0.3, 0.05, 0)),
    (_STEAM, Shape.PUFF, 12, 2.8, 0.15, 0.2, 1, 0, 0.4, 1.9, 0, (0.7, 0.72, 0.8, 0.3), (0.5, 0.55, 0.7, 0)),
    (_SMOKE, Shape.PUFF, 12, 4.0, 0.2, 0.2, 1, 0, 0.6, 2.4, 0, (0.1, 0.1, 0.11, 0.5), (0.2, 0.2, 0.23, 0)),
    (_SPARKS, Shape.PUFF, 12, 0.8, 0.02, 1.8, 0.6, 7, 0.035, 0.02, 0.04, _SPARK, _SPARK_END),
    # For weather, life is the seconds that a particle takes to turn a radian, and speed is the wind.
    (_RAIN, Shape.PUFF, 900, 1, 14, 1.2, -11, 0, 0.02, 0, 0.03, (0.7, 0.78, 0.95, 0.5), _UNUSED),
    (_MIST, Shape.PUFF, 40, 9, 26, 0.35, 0, 0, 6, 0, 0, (0.5, 0.55, 0.68, 0.24), _UNUSED),
    (_LITTER, Shape.CHIP, 50, 0.25, 20, 2.2, -0.4, 0, 0.13, 0, 0, (0.62, 0.6, 0.53, 0.9), _UNUSED),
    (_HAZE, Shape.PUFF, 40, 6, 22, 0.2, 0.25, 0, 5, 0, 0, (0.2, 0.19, 0.2, 0.3), _UNUSED),
)


def _filled(record: Any, rows: list[Any]) -> Any:
    filled = record.rows(len(rows))
    with np.errstate(over="ignore"):  # the numbers are a server's
        filled[:] = rows
    return filled


def _drops(drops: Drops) -> tuple[Any, ...]:
    streak = drops.length / 2 / max(drops.speed, 0.1)
    return (
        _SCRIPTS_RAIN,
        Shape.PUFF,
        550,
        1,
        14,
        drops.speed / 9,
        -drops.speed,
        0,
        0.02,
        0,
        streak,
        drops.colour,
        _UNUSED,
    )


def _puffs(effect: int, vent: Vent) -> tuple[Any, ...]:
    life, rise, count = min(max(vent.life, 0.05), 60), vent.velocity[2], min(max(vent.puffs, 0), _MOST_PUFFS)
    sinking = rise * vent.drags[1] / life
    return (
        effect,
        Shape.PUFF,
        count,
        life,
        0.03,
        0.08,
        rise,
        sinking,
        *vent.sizes,
        0,
        vent.colour,
        (*vent.colour[:3], 0),
    )


class Sprites:
    def __init__(
        self, gpu: Gpu, quads: Quads, textures: Textures, store: AssetStore, stage: Stage, actors: Cast
    ) -> None:
        self._gpu, self._quads, self._mesh = gpu, quads, stage.ground
        self._tags = Tags(textures, store)
        self._begun: set[Burst] = set()
        self._waiting: list[Burst] = []
        self._rain: list[tuple[Any, ...]] = []
        sprays = Spray.rows(0)
        flickers = np.ones(FLICKER_CHANNELS, np.float32)
        emitters, bursts, sprites = Source.rows(0), Source.rows(_MOST_BURSTS), Sprite.rows(_MOST_SPRITES)
        self.effects = Effects(Gauges.new(), sprays, emitters, bursts, actors.lamps, actors.bodies, flickers, sprites)
        self.set_emitters(stage.scenery.emitters)

    def set_emitters(self, emitters: Iterable[Emitter], vents: Iterable[Vent] = ()) -> None:
        seen, self._vents = [emitter for emitter in emitters if emitter.effect in _EMITTERS], []
        rows: list[Any] = [
            (0, _EMITTERS[each.effect], each.position, each.size, _POINT, _POINT, 0, 0, 0) for each in seen
        ]
        for effect, vent in enumerate(list(vents)[:_MOST_VENTS], _FIRST_VENT):
            self._vents.append(_puffs(effect, vent))
            rows.append((0, effect, vent.position, 1, _POINT, _POINT, *vent.velocity[:2], vent.drags[0]))
        self.effects = self.effects._replace(emitters=_filled(Source, rows))
        self._gather_sprays()

    def _gather_sprays(self) -> None:
        self.effects = self.effects._replace(sprays=_filled(Spray, [*_SPRAYS, *self._rain, *self._vents]))

    def set_bursts(self, bursts: Iterable[Burst]) -> None:
        cards = set(bursts)
        self._waiting = [card for card in (*self._waiting, *cards - self._begun) if card.effect in _BURSTS]
        self._begun = cards

    def _begin_bursts(self, picture: Picture, sight: Sight) -> None:
        """Each is timed by the picture, which is a little behind the board."""
        gauges, bursts = self.effects.gauges, self.effects.bursts
        for card in self._waiting:
            if abs(wait := (card.since - picture.tick) / TICK_HZ) < 1:
                row = sight.seconds + wait, _BURSTS[card.effect], card.position, 1, card.across, card.up, 0, 0, 0
                bursts[gauges.burst_count % len(bursts)] = _filled(Source, [row])[0]
                gauges.burst_count += 1
                if card.effect == "blast":
                    away = math.dist(card.position, (sight.eye.x, sight.eye.y, sight.eye.z))
                    gauges.shake = max(gauges.shake, min(2 - 2 * away / _BLAST_RANGE, 1))
        self._waiting = []

    def set_weather(self, weather: Weather | None, drops: Iterable[Drops] = ()) -> None:
        effect, self._rain = _WEATHERS.get(weather.effect if weather else "", -1), list(map(_drops, drops))[:2]
        self.effects.gauges.weather = _SCRIPTS_RAIN if effect == _RAIN and self._rain else effect
        self._gather_sprays()

    def set_graffiti(self, graffiti: Iterable[Graffiti]) -> None:
        rows = self._tags.sprites(graffiti)
        self.effects.gauges.fixed_count, self.effects.sprites[: len(rows)] = len(rows), rows

    def relight(self, lighting: Lighting) -> None:
        self.effects = self.effects._replace(lamps=lighting.lamps)

    def draw(self, picture: Picture, tracks: Tracks, sight: Sight, rings: Rings | None, blobs: bool) -> None:
        gauges = self.effects.gauges
        gauges.blobs, gauges.span = blobs, rings.span if rings else 0
        if rings:
            gauges.inner, gauges.raging = rings.power if rings.rage is None else rings.rage, rings.rage is not None
            gauges.target, gauges.shown = rings.target, rings.shown
        if self._waiting:
            self._begin_bursts(picture, sight)
        make_sprites(self.effects, self._mesh, sight, picture, tracks)
        if count := gauges.sprite_count:
            self._gpu.use("sprite", "sprite")
            self._tags.bind()
            gl.glDepthRange(0, SKYLINE_DEPTH)
            gl.glDepthMask(False)
            gl.glDisable(gl.GL_CULL_FACE)
            gl.glEnable(gl.GL_BLEND)
            self._quads.draw(self._gpu, cast("NDArray[Any]", self.effects.sprites[:count]))
