"""The drawing of a frame's sprites in one call."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from coney.assets.store import AssetStore
from coney.assets.timing import TICK_HZ
from coney.assets.types import Emitter
from coney.client.motion import Tracks
from coney.client.render.batches import SKYLINE_DEPTH
from coney.client.render.culling import Sight
from coney.client.render.cut_outs import CutOuts
from coney.client.render.effects import (
    Effects,
    Gauges,
    Source,
    Spray,
    Sprite,
    make_sprites,
)
from coney.client.render.gpu import Gpu, Quads, gl
from coney.client.render.lighting import Lighting
from coney.client.render.placing import Cast
from coney.client.render.rain import RainSheet
from coney.client.render.scene import Rings, Stage
from coney.client.render.scenery import FLICKER_CHANNELS
from coney.client.render.sprays import (
    BURSTS,
    EMITTERS,
    FIRST_VENT,
    LAYERS,
    RAIN,
    SCRIPTS_RAIN,
    WEATHERS,
    Layer,
    layer_of_drops,
    layer_of_vent,
)
from coney.client.render.tags import Tags
from coney.client.render.textures import Textures
from coney.net.picture import Picture
from coney.sim.cards import Burst, Drops, Graffiti, Vent, Weather

SPRITE_LAYOUT = np.dtype([(name, np.float32, 4) for name in ("centre", "across", "down", "colour")])
_MOST_SPRITES, _MOST_BURSTS = 4096, 96
_MOST_VENTS = 128
_BLAST_RANGE = 25.0  # within which it shakes the camera


def _filled(record: Any, rows: Sequence[Mapping[str, Any]]) -> Any:
    """Rows of a record, from values by the names of its fields."""
    filled = record.rows(len(rows))
    plain = np.asarray(filled)
    with np.errstate(over="ignore"):  # the numbers are a server's
        for name in rows[0] if rows else ():
            plain[name] = [row[name] for row in rows]
    return filled


def _source_of_vent(effect: int, vent: Vent) -> dict[str, Any]:
    jet_x, jet_y, _ = vent.velocity
    return {"effect": effect, "position": vent.position, "jet_x": jet_x, "jet_y": jet_y, "drag": vent.drags[0]}


class Sprites:
    def __init__(
        self, gpu: Gpu, quads: Quads, textures: Textures, store: AssetStore, stage: Stage, actors: Cast
    ) -> None:
        self._gpu, self._quads, self._mesh = gpu, quads, stage.ground
        self._cut_outs = CutOuts(store)
        self._tags = Tags(textures, self._cut_outs)
        self.sheets: list[RainSheet] = []
        self._begun: set[Burst] = set()
        self._waiting: list[Burst] = []
        self._rain: list[Layer] = []
        sprays = Spray.rows(0)
        flickers = np.ones(FLICKER_CHANNELS, np.float32)
        emitters, bursts, sprites = Source.rows(0), Source.rows(_MOST_BURSTS), Sprite.rows(_MOST_SPRITES)
        self.effects = Effects(Gauges.new(), sprays, emitters, bursts, actors.lamps, actors.bodies, flickers, sprites)
        self.set_emitters(stage.scenery.emitters)

    def set_emitters(self, emitters: Iterable[Emitter], vents: Iterable[Vent] = ()) -> None:
        seen = [emitter for emitter in emitters if emitter.effect in EMITTERS]
        blowing = list(enumerate(list(vents)[:_MOST_VENTS], FIRST_VENT))
        sources = Source.rows(len(seen) + len(blowing))
        sources[: len(seen)] = _filled(
            Source, [{"effect": EMITTERS[each.effect], "position": each.position, "scale": each.size} for each in seen]
        )
        sources[len(seen) :] = _filled(Source, [_source_of_vent(*each) for each in blowing])
        self.effects, self._vents = self.effects._replace(emitters=sources), [layer_of_vent(*each) for each in blowing]
        self._gather_sprays()

    def _gather_sprays(self) -> None:
        layers = [layer._asdict() for layer in (*LAYERS, *self._rain, *self._vents)]
        self.effects = self.effects._replace(sprays=_filled(Spray, layers))

    def set_bursts(self, bursts: Iterable[Burst]) -> None:
        cards = set(bursts)
        self._waiting = [card for card in (*self._waiting, *cards - self._begun) if card.effect in BURSTS]
        self._begun = cards

    def _begin_bursts(self, picture: Picture, sight: Sight) -> None:
        """Each is timed by the picture, which is a little behind the board."""
        gauges, bursts = self.effects.gauges, self.effects.bursts
        for card in self._waiting:
            if abs(wait := (card.since - picture.tick) / TICK_HZ) < 1:
                area = {"position": card.position, "across": card.across, "up": card.up}
                row = {"born": sight.seconds + wait, "effect": BURSTS[card.effect], **area}
                bursts[gauges.burst_count % len(bursts)] = _filled(Source, [row])[0]
                gauges.burst_count += 1
                if card.effect == "blast":
                    away = math.dist(card.position, (sight.eye.x, sight.eye.y, sight.eye.z))
                    gauges.shake = max(gauges.shake, min(2 - 2 * away / _BLAST_RANGE, 1))
        self._waiting = []

    def set_weather(self, weather: Weather | None, drops: Iterable[Drops] = ()) -> None:
        """A layer of rain is a sheet if its picture is at hand, and otherwise particles."""
        effect = WEATHERS.get(weather.effect if weather else "", -1)
        layers = [(each, self._cut_outs[each.sprite]) for each in list(drops)[:2] if effect == RAIN]
        self.sheets = [RainSheet(each, texture) for each, texture in layers if texture]
        self._rain = [layer_of_drops(each) for each, texture in layers if not texture]
        self.effects.gauges.weather = SCRIPTS_RAIN if layers else effect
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
