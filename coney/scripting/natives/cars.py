"""Natives for parked cars: their paint, their 26 parts, their stereos and what is in their boots."""

import math
from bisect import bisect_right
from dataclasses import replace
from itertools import pairwise

import numpy as np

from coney.assets.angles import angles_of
from coney.assets.builtin.places.objects import CAR_OUTLINE, CAR_SIZE
from coney.assets.tables import ObjectType
from coney.assets.types import CAR_GLASS, CAR_PARTS, WHITE, Colour, Surface, SurfaceFlag, Vec3
from coney.scripting import fixtures
from coney.scripting.cast import Cast
from coney.scripting.chores import Chores, StereoTheft
from coney.scripting.disc.modes import is_disc_level
from coney.scripting.fixtures import Block, Fixture, Fixtures, twin
from coney.scripting.handles import ThingId
from coney.scripting.messages import Message
from coney.scripting.natives.callbacks import Callbacks
from coney.scripting.natives.glass import break_glass
from coney.scripting.natives.hud import colour_of
from coney.scripting.natives.inventory import give, give_money
from coney.scripting.natives.signature import NIL_HANDLE
from coney.scripting.natives.table import native
from coney.scripting.natives.things import hide, show
from coney.scripting.places import body_of, point
from coney.scripting.stage import Stage
from coney.scripting.triggers import Triggers
from coney.sim.ai.paths import SHUT_COST
from coney.sim.body import MONEY
from coney.sim.cards import Dents, Plume, Tint
from coney.sim.limits import NOBODY
from coney.sim.state import Jolt

_DISC_TYPES = ("car_osedan", "car_coupe", "car_wagon", "car_copcar", "car_van", "car_sullycar")
_SEDAN: Vec3 = (2.4, 6.05, 1.55)  # the only type whose size is known. The zones below are in its metres
_ORIGIN_HEIGHT = 1.05  # of a disc's car
_BOOT, _DRIVERS_WINDOW, _DOORS, _BREAKABLE = 5, 15, (14, 16, 18, 20), range(1, 22)
_ALL_BROKEN, _EXPLODED = -2, -1  # in place of a part, in message 25
# The parts that a blow reaches, from the tail forward: on the left, in the middle and on the right.
_BODY_BANDS = (-2.778, -1.597, -0.034, 1.028, 2.716)
_BODY_ZONES = (
    ((3, 12), (3, 5), (3, 13)),
    ((12,), (5,), (13,)),
    ((18, 19), (18, 19, 20, 21), (20, 21)),
    ((14, 15), (14, 15, 16, 17), (16, 17)),
    ((10,), (4,), (11,)),
    ((2, 8, 10), (2, 4, 8, 9), (2, 9, 11)),
)
_CABIN_BANDS, _CABIN_END, _CABIN_FLOOR = (-1.207, -1.007, 0.0, 1.007, 1.207), 1.305, 1.02
_CABIN_ZONES = (((7,), (7,)), ((7, 19), (7, 21)), ((19,), (21,)), ((15,), (17,)), ((6, 15), (6, 17)), ((6,), (6,)))
_FIST, _OBJECT, _RUSH = 0.115, 0.34, 0.51  # the share of a part that each takes
_WINDOW_PLACES = {6: (0, 1), 7: (0, -1.5), 15: (-1, 0.5), 17: (1, 0.5), 19: (-1, -0.6), 21: (1, -0.6)}
_STEREO_AT, _BOOT_AT = (-0.75, 0.25, 1.15), (0.0, -2.34, 1.04)
_BODY_DAMAGE, _BLAST_DAMAGE, _BLAST_RADIUS, _BLAST_GLASS_RADIUS = 100, 300, 5.0, 10.0
_SOOT = 0.25
_STEREO_ITEM, _STEREO_DOLLARS = 11, 15


class Car(Fixture):
    RTTI = 0x100000

    def __init__(self, stage: Stage, name: str, position: Vec3, heading: float, paint: Colour = WHITE) -> None:
        self._plan, simulation, (x, y, z) = (name, position, heading), stage.simulation, position
        self.from_disc = name in _DISC_TYPES and is_disc_level(stage.store, simulation.level_name)
        if self.from_disc:
            # The level's own collision has a shell for it.
            block, shell = Block((x, y, z - _ORIGIN_HEIGHT), heading, _SEDAN), []
            lift = fixtures.fit_of([*np.eye(3), (0, 0, _ORIGIN_HEIGHT)])
            kind = twin(stage, name, ObjectType(name, hit_points=1, size=_SEDAN, fixed=True, fit=lift))
        else:
            block = Block(stage.part(Cast).grounded(position, 0.3, 1.5), heading, CAR_SIZE)
            kind = twin(stage, name, ObjectType("car", hit_points=1, size=CAR_SIZE, fixed=True))
            flags = SurfaceFlag.ENABLED | SurfaceFlag.CLIMBABLE | SurfaceFlag.SEE_THROUGH | SurfaceFlag.NO_CAMERA
            shell = simulation.live_mesh.add(block.outward(_shell()), flags, Surface.STEEL)
        super().__init__(stage, block, kind, shell)
        self.thing.hit_points = 0  # so that a brain who is held up goes round it
        if shell:
            self.mark(SurfaceFlag.ENABLED)
            self.obstruct(SHUT_COST, margin=0.35)
        self._scale = np.divide(_SEDAN, block.size)
        self.stereo: Stereo | None = None
        self.boot: int | str = NIL_HANDLE  # an object's handle, or a type of money
        self.only_gang: int | None = None
        self.paint = paint
        self.repair()

    def copy_to(self, stage: Stage) -> None:
        Car(stage, *self._plan, self.paint)

    def place_of(self, on_sedan: Vec3) -> Vec3:
        return fixtures.rounded(self.block.outward(on_sedan / self._scale))

    def repair(self) -> None:
        self.damage, self.missing, self.exploded = [0.0] * CAR_PARTS, set[int](), False
        self.show()

    def show(self) -> None:
        board, shade = self.stage.board, _SOOT if self.exploded else 1
        dented = sum(1 << part for part, damage in enumerate(self.damage) if damage >= 0.5)
        board.post(Dents(dented, sum(1 << part for part in self.missing)), self.entity)
        board.post(Tint(fixtures.rounded(np.multiply(self.paint, shade))), self.entity)
        if not self.exploded:
            board.remove(Plume, self.handle)

    def _parts_at(self, place: Vec3, jolt: Jolt) -> set[int]:
        x, y, z = self.block.inward(place) * self._scale
        body = set(_BODY_ZONES[bisect_right(_BODY_BANDS, y)][int(x > -0.6) + int(x > 0.6)])
        cabin = set(_CABIN_ZONES[bisect_right(_CABIN_BANDS, y)][int(x > 0)])
        if jolt == Jolt.MISSILE:
            return cabin if z > _CABIN_FLOOR else body - set(CAR_GLASS)
        parts = body | cabin if abs(y) < _CABIN_END else body
        shielded = {door for door in _DOORS if door + 1 in parts and self.damage[door + 1] < 1}
        return parts - shielded if jolt == Jolt.BLOW else parts

    def jolted(self, by: int, jolt: Jolt, means: int) -> None:
        stage, human = self.stage, self.stage.handles.human(by)
        self.hurt_body(by, jolt, means, _BODY_DAMAGE)
        self.sound("car_hit")
        source = means if jolt in (Jolt.MISSILE, Jolt.BODY) else human
        allowed = self.only_gang is None or (human is not None and stage.world.humans[human].gang == self.only_gang)
        if source is None or self.exploded or not allowed:
            return
        body = body_of(stage, source)
        parts = sorted(part for part in self._parts_at((body.x, body.y, body.z), jolt) if self.damage[part] < 1)
        share = _RUSH if jolt in (Jolt.RUSH, Jolt.LEAP, Jolt.BODY) else _FIST if means == NOBODY else _OBJECT
        half = np.divide(self.block.size, 2)
        spot = self.block.inward((body.x, body.y, self.block.foot[2] + 0.8)).clip(-half, half * (1, 1, 2))
        self.burst("sparks", self.block.outward(spot))
        self.dent(parts, share)
        if parts and human is not None:
            self.vandalised(by)
            for part in parts:
                self._tell(by, part, self.damage[part] >= 1)
            if all(self.damage[part] >= 1 for part in _BREAKABLE[1:]):  # nothing reaches the roof
                self._tell(by, _ALL_BROKEN, True)

    def _tell(self, by: int, part: int, broke: bool) -> None:
        if not self.stage.is_over:
            self.stage.part(Callbacks).call_soon("car", self.handle, by, part, int(broke))

    def dent(self, parts: list[int], share: float) -> None:
        whole = [part for part in range(CAR_PARTS) if self.damage[part] < 1]
        for part in parts:
            self.damage[part] = 1.0 if part in CAR_GLASS else min(self.damage[part] + share, 1.0)
            if part in _DOORS and self.damage[part] >= 1:
                self.damage[part + 1] = 1.0
        broken = [part for part in whole if self.damage[part] >= 1]
        for window, (side, y) in _WINDOW_PLACES.items():
            if window in broken:
                self.burst("glass", self.place_of((side, y, 1.3)))
        if not set(broken).isdisjoint(CAR_GLASS):
            self.sound("glass")
        if _DRIVERS_WINDOW in broken and self.stereo:
            self.stereo.lay_bare()
        if _BOOT in broken:
            self._spill_boot()
        self.show()

    def _spill_boot(self) -> None:
        stage, load, self.boot = self.stage, self.boot, NIL_HANDLE
        if isinstance(load, str):
            if fixtures.has_room(stage, 1):  # on the ground behind, since money is walked over
                stage.simulation.spawn_thing(load, self.place_of((0, -_SEDAN[1] / 2 - 0.5, 0)))
        elif (thing := stage.handles.thing(load)) is not None:
            show(stage, thing)
            stage.simulation.move_thing(thing, self.place_of(_BOOT_AT), self.block.heading + math.pi / 2)

    def hide_money(self, dollars: int) -> None:
        objects = self.stage.simulation.tables.objects
        notes = objects.get("dyn_money") or objects["money"]
        self.boot = twin(self.stage, notes.model, replace(notes, item=MONEY, worth=dollars))

    def break_glass(self, centre: Vec3, radius: float) -> None:
        if math.dist(centre, self.place_of((0, 0, _ORIGIN_HEIGHT))) <= radius:
            self.dent(list(CAR_GLASS), 1)

    def explode(self, quiet: bool) -> None:
        stage, middle = self.stage, self.place_of((0, 0, _ORIGIN_HEIGHT))
        self.damage, self.exploded, self.boot = [1.0] * CAR_PARTS, True, NIL_HANDLE
        if self.stereo and self.stereo.is_there:
            stage.part(Cast).remove(self.stereo.entity)
        self.show()
        if quiet:
            return
        self.sound("explosion")
        self.burst("blast", middle)
        stage.board.post(Plume("fire", self.place_of((0, 1.9, 1.0)), 1.6), self.handle)
        above = self.place_of((0, 0, _SEDAN[2] + 0.3))
        for handle in stage.part(Triggers).within(middle, _BLAST_RADIUS):
            if stage.part(Triggers).sees(above, handle, 1.6):
                stage.simulation.hurt(stage.handles.human(handle), _BLAST_DAMAGE)
        break_glass(stage, middle, _BLAST_GLASS_RADIUS)
        self._tell(NIL_HANDLE, _EXPLODED, True)

    def clear_away(self) -> None:
        super().clear_away()
        self.stage.board.remove(Dents, self.entity)
        self.stage.board.remove(Plume, self.handle)


def _shell() -> fixtures.Points:
    """The built-in car's. The cabin is a mound, so that whoever is on the bonnet can walk over it."""
    x, (tail, sill), (nose, _) = CAR_SIZE[0] / 2, CAR_OUTLINE[0], CAR_OUTLINE[-1]
    plan = (-x, tail), (x, tail), (x, nose), (-x, nose), (-x, tail)
    sides = [((*a, 0), (*b, 0), (*b, sill), (*a, sill)) for a, b in pairwise(plan)]
    top = [((-x, *a), (x, *a), (x, *b), (-x, *b)) for a, b in pairwise(CAR_OUTLINE)]
    cabin = [[(side * x, *at) for at in CAR_OUTLINE[1:-1][::-side]] for side in (-1, 1)]
    return fixtures.halves([*sides, *top, *cabin])


class Stereo(Fixture):
    def __init__(self, car: Car) -> None:
        stage, self._car = car.stage, car
        small = fixtures.fit_of([*np.eye(3) * 0.55, (0, 0, 0)])
        kind = ObjectType("dyn_carstereo") if car.from_disc else ObjectType("stereo", fit=small)
        place = car.place_of(_STEREO_AT if car.from_disc else (-0.55, 0.55, 0.98))
        super().__init__(stage, Block(place, car.block.heading, (0.3, 0.3, 0.3)), twin(stage, "stereo", kind))
        self._in_reach = twin(stage, "stereo", replace(kind, usable=True))
        car.pieces.append(self.handle)
        if car.damage[_DRIVERS_WINDOW] >= 1:
            self.lay_bare()

    def lay_bare(self) -> None:
        if self.is_there:
            self.become(self._in_reach)
            self.offer("Steal the stereo", (*self.block.foot[:2], self._car.block.foot[2]))

    def jolted(self, by: int, jolt: Jolt, means: int) -> None:
        self.stage.part(Chores).begin(StereoTheft, by, self.handle, self._stolen)

    def _stolen(self, player: int) -> None:
        stage = self.stage
        if self.is_there:
            stage.part(Cast).remove(self.entity)
            stage.part(Callbacks).call_soon(
                "stereo", stage.handles.of(stage.world.players[player].human), self._car.handle
            )
            give(stage, _STEREO_ITEM, 1, player + 1)
            give_money(stage, _STEREO_DOLLARS, player + 1)


def _car(stage: Stage, handle: int) -> Car | None:
    return stage.part(Fixtures).find(handle, Car)


@native("CarSpawn")
def spawn_car(stage: Stage, name: str | None, position: list[float], rotation: list[float]) -> int | None:
    """Parks a car, which can be climbed on and smashed part by part. On a disc's level its six types are the disc's,
    each struck as if it were the sedan. Otherwise it is Coney's own sedan."""
    if not fixtures.has_room(stage, 1):
        return None
    return Car(stage, name or "car", point(position), float(angles_of(rotation)[0])).handle


@native("CarDestroy")
def destroy_car(stage: Stage, handle: int) -> None:
    """Takes a car away."""
    if car := _car(stage, handle):
        stage.part(Cast).remove(car.entity)


@native("CarSetColor")
def paint_car(stage: Stage, handle: int, colour: list[float]) -> None:
    """Paints a car. The colour is 1, blue, green and red, each from 0 to 1."""
    if car := _car(stage, handle):
        car.paint = colour_of(colour[::-1], full=1)
        car.show()


@native("CarMakeGoodAsNew")
def repair_car(stage: Stage, handle: int) -> None:
    """Mends every part of a car."""
    if car := _car(stage, handle):
        car.repair()


@native("CarSetPartDamage")
def damage_part(stage: Stage, handle: int, part: int, share: float) -> None:
    """Adds to a part's damage. It shows from 0.5, and at 1 the part is broken."""
    if (car := _car(stage, handle)) and part < CAR_PARTS and share > 0:
        car.dent([part], share)


@native("CarRemovePart")
def remove_part(stage: Stage, handle: int, part: int, removed: bool) -> None:
    """Takes a part off a car, and a door's window with it; or puts that one part back."""
    if (car := _car(stage, handle)) and part < CAR_PARTS:
        if removed:
            car.missing |= {part, part + (part in _DOORS)}
        else:
            car.missing.discard(part)
        car.show()


@native("CarCanBeDamagedBy")
def guard_car(stage: Stage, handle: int, gang: int) -> None:
    """Lets only one gang damage a car, or with 25 anyone."""
    if car := _car(stage, handle):
        car.only_gang = None if gang == 25 else gang


@native("CarExplode")
def explode_car(stage: Stage, handle: int, quiet: bool) -> None:
    """Wrecks a car. Unless it is quiet, the blast deals 300 within 5 m and breaks glass within 10 m."""
    if (car := _car(stage, handle)) and not car.exploded:
        car.explode(quiet)


@native("CarSpawnRadio")
def fit_stereo(stage: Stage, handle: int) -> None:
    """Puts a stereo in a car. Once the front left window is broken, a player can steal it."""
    if (car := _car(stage, handle)) and not car.stereo and fixtures.has_room(stage, 1):
        car.stereo = Stereo(car)


@native("CfgSetSteroTheftHandler")
def set_theft_handler(stage: Stage, callback: str | None) -> None:
    """Names the function that gets the human and the car when a stereo is stolen."""
    stage.part(Callbacks).named["stereo"] = callback


@native("CarPlaceInTrunkOnDetach")
def load_boot(stage: Stage, handle: int, thing: ThingId | None, dollars: int) -> None:
    """Hides an object, or up to 255 dollars, in a car until its boot is broken."""
    if car := _car(stage, handle):
        car.boot = stage.handles.of(NOBODY if thing is None else thing)
        if dollars & 0xFF:
            car.hide_money(dollars & 0xFF)
        elif thing is not None:
            hide(stage, thing)


@native("SetGeneralCarMsgHandler")
def set_car_handler(stage: Stage, message: int, callback: str | None) -> None:
    """Names the function that hears of every car. Message 25 has the car, the human, the part, and 1 if it broke. The
    part is -2 when none is left whole, and -1 for an explosion."""
    if message == Message.CAR_DAMAGED:
        stage.part(Callbacks).named["car"] = callback
