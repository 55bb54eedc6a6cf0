"""Natives for a level's lights, fog and tint. A disc's level files hold none of these."""

import dataclasses
from itertools import count

from coney.assets.types import LightType, Vec3
from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.cards import Air, FogColour, ScriptLight

_MOST_LIGHTS = 512
_BRIGHTNESS = 40 / 255  # the original's default, which it adds to every light that has no place
_LEAST_AMBIENT = 0.07
_OFF, _REMOVED = 0, 2
_OBJECTS, _WORLD = 1, 2
_FLICKER_BITS = 0x1E


def _three(values: list[float]) -> Vec3:
    return values[0], values[1], values[2]


class Lighting:
    """Keeps colours as scripts gave them, since a later offset changes them all."""

    def __init__(self, stage: Stage) -> None:
        self._board = stage.board
        self.lights: dict[int, ScriptLight] = {}
        self.lit: set[int] = set()
        self.numbers = count(1)
        self.offset = [0.0, 0.0, 0.0]
        self.air = Air(world_ambient=(0.0, 0.0, 0.0))

    def _brightened(self, colour: Vec3) -> Vec3:
        return _three([own + max(_BRIGHTNESS + offset, 0) for own, offset in zip(colour, self.offset, strict=True)])

    def show(self, number: int) -> None:
        if number not in self.lit:
            self._board.remove(ScriptLight, number)
        elif (light := self.lights[number]).type >= LightType.DIRECTIONAL:
            self._board.post(dataclasses.replace(light, colour=self._brightened(light.colour)), number)
        else:
            self._board.post(light, number)

    def show_air(self) -> None:
        self._board.post(dataclasses.replace(self.air, world_ambient=self._brightened(self.air.world_ambient)))


@native("SetLight")
def switch_light(stage: Stage, number: int, state: int) -> int:
    """Makes a light (given 0) or changes one, and returns its number. With only a state: 0 off, 1 on, 2 removed."""
    lighting = stage.part(Lighting)
    if number not in lighting.lights:
        return 0
    (lighting.lit.discard if state in (_OFF, _REMOVED) else lighting.lit.add)(number)
    lighting.show(number)
    if state == _REMOVED:
        del lighting.lights[number]
        return 0
    return number


@native("SetLight", form=1)
def set_light(
    stage: Stage,
    number: int,
    kind: int,
    position: list[float],
    direction: list[float],
    colour: list[float],
    radius: float,
    *rest: float,
) -> int:
    _cone, _corona_height, _corona_pull, corona_size, reaches, effects, corona, state = rest
    lighting = stage.part(Lighting)
    if kind > max(LightType) or radius < 0:
        return 0
    if number == 0 and len(lighting.lights) < _MOST_LIGHTS:
        number = next(lighting.numbers)
    elif number not in lighting.lights:
        return 0
    lighting.lights[number] = ScriptLight(
        kind,
        _three(colour),
        _three(position),
        _three(direction),
        radius,
        reaches_objects=bool(int(reaches) & _OBJECTS),
        reaches_world=bool(int(reaches) & _WORLD),
        corona_size=corona_size if corona else 0.0,
        flickers=bool(int(effects) & _FLICKER_BITS),
    )
    return switch_light(stage, number, int(state))


@native("SetLightFlicker", partial=True)
def set_flicker(stage: Stage, number: int) -> None:
    """Makes a light flicker, at Coney's own pace."""
    lighting = stage.part(Lighting)
    if number in lighting.lights:
        lighting.lights[number] = dataclasses.replace(lighting.lights[number], flickers=True)
        lighting.show(number)


def _change_air(stage: Stage, **parts: object) -> None:
    lighting = stage.part(Lighting)
    lighting.air = dataclasses.replace(lighting.air, **parts)  # type: ignore[arg-type]
    lighting.show_air()


@native("SetGammaOffset")
def set_offset(stage: Stage, offset: list[float]) -> None:
    """Adds a colour to the world's ambient light, and to every ambient and directional light."""
    lighting = stage.part(Lighting)
    lighting.offset = list(offset)
    lighting.show_air()
    for number in sorted(lighting.lit):
        lighting.show(number)


@native("SetWorldAmbient")
def set_world_ambient(stage: Stage, *colour: float) -> None:
    """Sets the light that all scenery gets, and people do not. It is 0.227 brighter than what is given."""
    _change_air(stage, world_ambient=_three([part + _LEAST_AMBIENT for part in colour]))


@native("SetFogDistance")
def set_fog_start(stage: Stage, share: float) -> None:
    """Sets where the fog starts, as a share of the farthest that one can see."""
    _change_air(stage, fog_start=min(max(share, 0.0), 1.0))


@native("SetLevelColour")
def set_tint(stage: Stage, colour: list[float]) -> None:
    """Lays a colour over the whole picture: red, green, blue and opacity, from 0 to 1."""
    _change_air(stage, tint=tuple(min(max(part, 0.0), 1.0) for part in colour))


@native("SetFogColor")
def set_fog_colour(stage: Stage, *colour: float) -> None:
    """Sets the colour of the distance: red, green and blue, from 0 to 1."""
    stage.board.post(FogColour(_three([int(255 * part) % 256 / 255 for part in colour])))
