"""What scripts and menus do to humans and things between ticks."""

import math
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from coney.assets.store import LEVEL, AssetStore
from coney.assets.tables import BrainType, PowerClass, Tables
from coney.assets.types import ANIM_IDS, SurfaceFlag, Vec3
from coney.errors import ConeyError
from coney.sim import calls
from coney.sim.ai.minds import Minds
from coney.sim.ai.paths import level_paths
from coney.sim.anims import Anim
from coney.sim.collision import MISS
from coney.sim.inputs import Intent
from coney.sim.limits import FURTHEST, LONE, MAX_HUMANS, MAX_THINGS, NOBODY
from coney.sim.live_mesh import LiveMesh, MeshChanges
from coney.sim.mesh import build_mesh
from coney.sim.referee.damage import NO_ANIM
from coney.sim.rulebook import Rulebook
from coney.sim.seen import State, ThingState
from coney.sim.state import DEMIGOD_SHARE, Gang, Happening, Human, Ledger, Thing, Trait, World
from coney.sim.tuning import Tuning

_MOST_HEALTH = 1 << 24
_CLASS_TRAITS = {
    "tough": Trait.TOUGH,
    "frail": Trait.FRAIL,
    "heavy_hitter": Trait.HEAVY_HITTER,
    "unfloorable": Trait.UNFLOORABLE,
    "unstunnable": Trait.UNSTUNNABLE,
}


def _check_place(position: Vec3, heading: float) -> None:
    if not (all(abs(value) <= FURTHEST for value in position) and math.isfinite(heading)):
        raise ConeyError(f"a place must be within {FURTHEST:g} m of the origin")


class Population(Rulebook):
    def __init__(self, store: AssetStore, level_name: str, tables: Tables, tuning: Tuning | None) -> None:
        super().__init__(store, tables, tuning)
        self.level_name, self.level = level_name, store.get(LEVEL, level_name)
        self.live_mesh = LiveMesh(build_mesh(self.level.collision))
        self.world, self.mesh = World.new(), self.live_mesh.mesh
        self._blank_human, self._blank_ledger, self._blank_intent = Human.new(), Ledger.new(), Intent.new()
        self._blank_thing = Thing.new()
        self._objects_learnt = 0

    @cached_property
    def minds(self) -> Minds:
        """Made when first needed: a client never thinks."""
        return Minds(self.world, self.mesh, level_paths(self.level, self.live_mesh.bare), self.tables_in_use)

    def ground_at(self, x: float, y: float, z: float, depth: float) -> float | None:
        _check_place((x, y, z), depth)
        height, face = calls.find_ground(self.mesh, x, y, z, depth)
        return None if face == MISS else height

    def is_in_sight(self, start: Vec3, end: Vec3) -> bool:
        """Glass and fences hide nothing."""
        return calls.find_clear(self.mesh, *start, *end, SurfaceFlag.SEE_THROUGH.value)

    def _claim(self, generations: NDArray[np.int32], first: int, what: str) -> tuple[int, int]:
        """The lowest free row, and a new generation for it."""
        row = int(generations.argmin())
        if generations[row]:
            raise ConeyError(f"a level holds at most {len(generations)} {what}")
        latest = self.world.generations
        latest[first + row] = latest[first + row] % 255 + 1
        return row, latest[first + row]

    def spawn_human(
        self, character: int, position: Vec3, heading: float = 0.0, gang: int = LONE, player: int = NOBODY
    ) -> int:
        _check_place(position, heading)
        self._ready_character(character)
        world = self.world
        human, generation = self._claim(world.humans["generation"], 0, "humans")
        world.humans[human], world.ledgers[human] = self._blank_human, self._blank_ledger
        world.intents[human], world.human_end = self._blank_intent, max(world.human_end, human + 1)
        body = world.humans[human]
        body.generation, body.gang, body.player, body.health, body.max_health = generation, gang, player, 1, 1
        if gang != LONE:
            body.friends, body.enemies = world.gangs[gang].friends, world.gangs[gang].enemies
        if player != NOBODY:
            world.players[player].human = human
        self._dress(human, character)
        ordinary = self.tables.characters[character].brain in (BrainType.GANG, BrainType.CIVILIAN) and player == NOBODY
        if ordinary and not body.traits & Trait.BOSS and (world.seed + human + generation) % 2:
            body.traits |= Trait.WOUNDABLE
        self.teleport(human, position, heading)
        self.minds.wake(human)
        weapon = self.tables.characters[character].weapon
        if weapon in self.tables.objects and not world.things["generation"].all():
            self.give_thing(human, self.spawn_thing(weapon, position, heading))
        return human

    def _ready_character(self, character: int) -> int:
        if character not in self.tables.characters:
            raise ConeyError(f"there is no character of type {character}")
        self.use_character(character)
        return self.ready_set(self.tables.characters[character].anim_set)

    def _dress(self, human: int, number: int) -> None:
        """Give him all that follows from his type and from whether a player has him. He keeps his share of health."""
        body, anim_set = self.world.humans[human], self._ready_character(number)
        character, played = self.tables.characters[number], body.player != NOBODY
        body.character, body.anim_set, body.scale = number, anim_set, min(max(character.scale, 0.1), 10)
        rule = self.rules.characters[number]
        body.power_class = rule.player_power_class if played else rule.power_class
        profile = self.tables.power_classes.get(body.power_class, PowerClass())
        health = character.health * (character.player_health_percent if played else 100) // 100
        share, body.max_health = body.health / body.max_health, min(max(health, 1), _MOST_HEALTH)
        body.health, body.power, body.stamina = math.ceil(share * body.max_health), profile.power, profile.stamina
        given = sum(trait for name, trait in _CLASS_TRAITS.items() if getattr(profile, name))
        kept = body.traits & ~(sum(_CLASS_TRAITS.values()) | Trait.BOSS)
        body.traits = kept | given | (Trait.BOSS if character.boss else 0)

    def set_character(self, human: int, character: int) -> None:
        self._dress(human, character)
        self.release(human)

    def set_player(self, human: int, player: int) -> None:
        """Hand a human to a player, or with NOBODY to his brain."""
        world, body = self.world, self.world.humans[human]
        if body.player != NOBODY:
            world.players[body.player].human = NOBODY
        if player != NOBODY:
            if (before := world.players[player].human) != NOBODY:
                self.set_player(before, NOBODY)
            world.players[player].human = human
            body.traits &= ~Trait.WOUNDABLE
        body.player, body.buttons, world.intents[human] = player, 0, self._blank_intent
        self._dress(human, body.character)

    def remove_human(self, human: int) -> None:
        world, body = self.world, self.world.humans[human]
        if body.generation and body.player != NOBODY and world.players[body.player].human == human:
            world.players[body.player].human = NOBODY
        world.humans[human] = self._blank_human
        # His id may be given out again before the next tick.
        for column in (world.humans["target"], world.ledgers["last_attacker"], world.ledgers["attacker"]):
            column[column == human] = NOBODY
        for column in (world.things["thrower"], world.gangs["leader"]):
            column[column == human] = NOBODY
        self.minds.forget(human)

    def teleport(self, human: int, position: Vec3, heading: float | None = None) -> None:
        """Put him on the ground near a point, or in the air if there is none. It ends whatever he was doing."""
        body, (x, y, z) = self.world.humans[human], position
        heading = float(body.heading) if heading is None else heading
        _check_place(position, heading)
        ground = self.ground_at(x, y, min(z + 1, FURTHEST), 2.5)
        body.x, body.y, body.z = body.floor_x, body.floor_y, body.floor_z = x, y, z if ground is None else ground
        body.heading, body.warps, body.air_ticks = math.remainder(heading, math.tau), (body.warps + 1) & 0xFF, 0
        body.vz = body.push_x = body.push_y = body.last_turn = body.turn_left = body.impact = 0
        body.target, body.in_stance, body.locked = NOBODY, 0, 0
        self.release(human)

    def release(self, human: int) -> None:
        """End a pair, a stun or a clip. One who is knocked out stays so."""
        body = self.world.humans[human]
        body.partner, body.stun_until, body.vx, body.vy = NOBODY, 0, 0, 0
        if int(body.state) >= State.DYING:
            calls.begin_clip(self.world, human, State.OUT.value, Anim.OUT.value)
        elif body.air_ticks:
            calls.begin_clip(self.world, human, State.AIRBORNE.value, Anim.DROP.value)
        else:
            calls.begin_clip(self.world, human, State.FREE.value, Anim.IDLE.value)

    def play(self, human: int, anim: int) -> bool:
        """Play one clip through, or a looping one until `release`. False if he cannot."""
        body = self.world.humans[human]
        has_it = 0 <= anim < ANIM_IDS and self.rules.moves[body.anim_set * ANIM_IDS + anim].exists
        if not has_it or int(body.state) >= State.DYING or body.air_ticks:
            return False
        body.partner = NOBODY
        calls.begin_clip(self.world, human, State.BUSY.value, anim)
        return True

    def revive(self, human: int) -> None:
        """Full meters, and on his feet at once."""
        body = self.world.humans[human]
        was_out, profile = int(body.state) >= State.DYING, self.rules.power_classes[body.power_class]
        body.health, body.power, body.stamina, body.state = body.max_health, profile.power, profile.stamina, State.FREE
        self.world.ledgers[human].pending = 0
        self.release(human)
        if was_out:
            calls.tell(self.world, Happening.REVIVED.value, human, NOBODY)

    def hurt(self, human: int, amount: int, attacker: int = NOBODY) -> None:
        """Damage that the next step settles. Several calls add up."""
        ledger = self.world.ledgers[human]
        ledger.damage = min(max(amount, 0) + (int(ledger.damage) if ledger.pending else 0), _MOST_HEALTH)
        ledger.pending, ledger.attacker, ledger.anim, ledger.hit_code, ledger.armed = 1, attacker, NO_ANIM, 0, 0

    def knock_out(self, human: int) -> None:
        self.world.humans[human].health = 0

    def spawn_thing(self, name: str, position: Vec3, heading: float = 0.0) -> int:
        _check_place(position, heading)
        world, number = self.world, self.object_number(name)
        index, generation = self._claim(world.things["generation"], MAX_HUMANS, "things")
        world.things[index], world.thing_end = self._blank_thing, max(world.thing_end, index + 1)
        thing = world.things[index]
        thing.generation, thing.type, thing.hit_points = generation, number, self.rules.objects[number].hit_points
        self.move_thing(MAX_HUMANS + index, position, heading)
        return MAX_HUMANS + index

    def move_thing(self, entity: int, position: Vec3, heading: float = 0.0) -> None:
        _check_place(position, heading)
        thing = self._take(entity)
        (thing.x, thing.y, thing.z), thing.heading = position, math.remainder(heading, math.tau)
        thing.state, thing.warps, thing.pitch, thing.roll = ThingState.RESTING, thing.warps + 1, 0, 0

    def remove_thing(self, entity: int) -> None:
        self._take(entity).generation = 0

    def break_thing(self, entity: int, by: int = NOBODY) -> None:
        self._take(entity).state = ThingState.BROKEN
        calls.tell(self.world, Happening.BROKE.value, entity, by)

    def give_thing(self, human: int, entity: int) -> None:
        thing = self._take(entity)
        thing.state, thing.holder, self.world.humans[human].held = ThingState.HELD, human, entity

    def drop_thing(self, human: int) -> None:
        self.world.humans[human].held = NOBODY

    def _take(self, entity: int) -> Thing:
        """A thing, out of the hand that had it."""
        thing = self.world.things[entity - MAX_HUMANS]
        if thing.holder != NOBODY and self.world.humans[thing.holder].held == entity:
            self.drop_thing(thing.holder)
        thing.holder, thing.thrower, thing.state_start = NOBODY, NOBODY, self.world.tick
        return thing

    def place_things(self, zone: int = 0) -> list[int]:
        """Put out the level's own objects of one zone, as far as their types are known and there is room."""
        room = MAX_THINGS - np.count_nonzero(self.world.things["generation"])
        wanted = [
            placed for placed in self.level.placements if placed.zone == zone and placed.type in self.tables.objects
        ]
        return [
            self.spawn_thing(placed.type, placed.position, 2 * math.atan2(placed.rotation[2], placed.rotation[3]))
            for placed in wanted[:room]
        ]

    def restart(self) -> None:
        """No humans, no gangs, and the level's things and collision back in place. Time and the players go on."""
        for human in np.flatnonzero(self.world.humans["generation"]).tolist():
            self.remove_human(human)
        self.world.things[:], self.world.gangs[:] = self._blank_thing, Gang.new()
        self.world.demigod_share = DEMIGOD_SHARE
        self.live_mesh.adopt(MeshChanges())
        self.minds.clear_obstacles()
        self.revision += 1
        self.place_things()
