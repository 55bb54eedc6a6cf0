"""Natives that set how people move and fight, and how the camera follows. The disc gives Coney's own defaults."""

from dataclasses import dataclass, field

from coney.scripting.natives.table import native
from coney.scripting.stage import Stage
from coney.sim.tunables import TUNABLES, retuned


@dataclass
class _Given:
    stage: Stage
    values: dict[str, float] = field(default_factory=dict)


def tune(stage: Stage, **values: float) -> None:
    """A script that only repeats a value leaves what the player has tuned alone."""
    given, changes = stage.part(_Given).values, {}
    for name, value in values.items():
        tunable = TUNABLES[name]
        within = min(max(round(value, 5), tunable.low), tunable.high)
        if within != given.get(name, tunable.default):
            changes[name] = given[name] = within
    if changes:
        stage.simulation.tuning = retuned(stage.simulation.tuning, changes)


@native("CfgFollowCamera")
def tune_camera(
    stage: Stage, near: float, far: float, distance: float, pitch: float, fov: float, _: float, aim: list[float]
) -> None:
    """Sets the follow camera's least, greatest and usual distance, its pitch, its lens and the height it looks at."""
    tune(stage, camera_near=near, camera_far=far, camera_distance=distance, camera_pitch=pitch)
    tune(stage, camera_field_of_view=fov, camera_height=aim[2])


@native("CfgStickDeflection")
def tune_stick(stage: Stage, _creep: float, run: float) -> None:
    """Sets how far the stick must go, from 0 to 1, for a player to run."""
    tune(stage, move_run_stick=run)


@native("CfgSetTurnRates")
def tune_turns(stage: Stage, hold: float, sprint: float, run: float, _jog: float, walk: float, stance: float) -> None:
    """Sets a player's degrees of turn in a tick: in a hold, sprinting, running, jogging, walking, in the stance."""
    tune(stage, move_hold_turn=hold, move_sprint_turn=sprint, move_run_turn=run)
    tune(stage, move_walk_turn=walk, move_stance_turn=stance)


@native("CfgDistances")
def tune_stance(stage: Stage, enter: float, face: float, leave: float) -> None:
    """Sets the distances at which a player takes the stance, faces his target, and lets him go."""
    tune(stage, combat_stance_range=enter, combat_face_range=face, combat_drop_range=leave)


@native("CfgButtonMash")
def tune_mash(stage: Stage, decay: int, gain: int, goal: int) -> None:
    """Sets the meter that takes a friend's cuffs off: its loss in a tick, its gain for two presses, and its size."""
    tune(stage, combat_mash_decay=decay, combat_mash_gain=gain, combat_mash_goal=goal)


@native("CfgPowerEndurance")
def tune_power_cost(stage: Stage, share: float) -> None:
    """Sets the share of full power that a throw or a power move costs."""
    tune(stage, combat_power_cost=share)


@native("CfgBurnRates", partial=True)
def tune_drains(stage: Stage, _blocking: int, holding: int, _mounting: int, _dragging: int, sprinting: int) -> None:
    """Sets the power that a hold drains in a second, and the stamina that a sprint does."""
    tune(stage, combat_hold_drain=holding, move_sprint_drain=sprinting)
