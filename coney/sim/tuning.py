"""The numbers that movement, the camera and combat run on. The defaults are the original's, in metres and degrees."""

from dataclasses import dataclass, fields

from coney.errors import ConeyError
from coney.jit.records import F64, Record

LARGEST_VALUE = 100_000.0


@dataclass(frozen=True)
class Tuning(Record):
    """A name's first word is its group. Python holds this as a dataclass, and kernels as a record."""

    move_speed_factor: F64 = 1.0
    move_dead_zone: F64 = 0.12
    move_run_stick: F64 = 0.95
    move_gain: F64 = 0.8  # m/s a tick
    move_walk_turn: F64 = 20.0  # degrees a tick
    move_run_turn: F64 = 18.0
    move_sprint_turn: F64 = 16.0
    move_stance_turn: F64 = 24.0
    move_hold_turn: F64 = 11.0
    move_air_turn: F64 = 4.0
    move_sprint_drain: F64 = 20.0  # stamina a second
    move_body_radius: F64 = 0.35
    move_player_radius: F64 = 0.5  # against the level
    move_gravity: F64 = 15.68
    move_jump_speed: F64 = 5.5
    move_jump_run_up: F64 = 3.3
    move_hurt_speed: F64 = 14.9  # of a landing
    move_death_speed: F64 = 20.5
    move_fly_speed: F64 = 12.0

    camera_near: F64 = 3.0
    camera_far: F64 = 6.6
    camera_distance: F64 = 4.8
    camera_pitch: F64 = 13.0
    camera_field_of_view: F64 = 65.0  # across a 4:3 picture
    camera_height: F64 = 1.4
    camera_lag: F64 = 0.22
    camera_turn_speed: F64 = 150.0  # degrees a second, at full stick
    camera_auto_turn: F64 = 1.0  # a factor
    camera_lock_distance: F64 = 2.4

    combat_damage_factor: F64 = 1.0
    combat_range: F64 = 2.0
    combat_armed_range: F64 = 2.5
    combat_stance_range: F64 = 2.0
    combat_face_range: F64 = 2.5
    combat_drop_range: F64 = 3.0
    combat_lock_range: F64 = 13.0
    combat_hold_drain: F64 = 15.0  # power a second
    combat_strike_cost: F64 = 0.1  # shares of full power
    combat_power_cost: F64 = 0.25
    combat_drag_speed: F64 = 1.125
    combat_throw_speed: F64 = 25.0
    combat_heal_share: F64 = 1.0
    combat_mash_gain: F64 = 250.0  # for L1 and R1 once each, of a meter that takes the cuffs off at `combat_mash_goal`
    combat_mash_decay: F64 = 15.0  # a tick
    combat_mash_goal: F64 = 1000.0
    combat_rage_gain: F64 = 1.0  # a factor on the character's own, as are the decay and the drain
    combat_rage_hold_ms: F64 = 5000.0
    combat_rage_decay: F64 = 1.0
    combat_rage_drain: F64 = 1.0

    def __post_init__(self) -> None:
        for field in fields(self):
            if not 0 <= getattr(self, field.name) <= LARGEST_VALUE:
                raise ConeyError(f"{field.name} must be from 0 to {LARGEST_VALUE:g}")
