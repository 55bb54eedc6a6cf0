"""Plays a sheet's keys out over the ground, one actor or two, into a row of every channel for each tick."""

import numpy as np

from coney.assets.builtin.people import rig
from coney.assets.builtin.people.body import about, apply, smooth
from coney.assets.builtin.people.footwork import gait_channels, take_steps
from coney.assets.builtin.people.keys import CHANNELS, Keys, Value, curve, parse_keys
from coney.assets.builtin.people.rig import Channels, Space
from coney.assets.builtin.people.sheets import Library, Sheet
from coney.assets.skeleton import Array, normalised
from coney.assets.timing import TICK_HZ
from coney.errors import ConeyError

MEASURED_SCALE = 0.97  # of the body whose speeds the sheets give
_LEGWORK = ("hips", "lf", "rf")


class Actor:
    """One body in a clip. The ground's axes are the leader's on tick 0."""

    def __init__(self, sheet: Sheet, library: Library, text: str, frames: int, rows: int, start: Value) -> None:
        self.sheet, self.frames, self.rows = sheet, frames, rows
        last = frames if sheet.loop else frames - 1
        self.keys: Keys = parse_keys(text, library.poses, sheet.hit, last, sheet.mirror)
        self.channels: Channels = {}
        opening = library.poses["idle"] | self.keys.get(0, {})
        if sheet.gait:
            gait = library.gaits[sheet.gait]
            stride = (sheet.travel or sheet.speeds[0] / MEASURED_SCALE * frames / TICK_HZ) / sheet.cycles
            phases = np.arange(rows) * sheet.cycles / frames
            pose = library.poses[gait.pose] if gait.pose else opening
            stepping = gait_channels(gait, pose, phases, stride, sheet.course - start.numbers[2])
            keyed = {channel for pose in self.keys.values() for channel in pose}.difference(_LEGWORK)
            self.channels = {channel: values for channel, values in stepping.items() if channel not in keyed}
        self.keys[0] = opening | {"root": start}
        self.stepping = set(self.channels)
        for channel in CHANNELS.keys() - self.stepping - {"root"}:
            ticks, values = self._keyed(channel)
            self.channels[channel] = curve(ticks, np.array([value.numbers for value in values]), rows)
        self.channels["floor"] = np.full((rows, 1), 0.0 if sheet.footwork else -10.0)

    def _keyed(self, channel: str) -> tuple[list[int], list[Value]]:
        ticks = sorted(tick for tick, pose in self.keys.items() if channel in pose)
        return ticks, [self.keys[tick][channel] for tick in ticks]

    @property
    def follows(self) -> bool:
        return any(value.space == "him" for value in self._keyed("root")[1])

    @property
    def root(self) -> Space:
        path = self.channels["root"]
        return Space(about(2, path[:, 2]), path * (1, 1, 0))

    def lay_path(self, other: "Actor | None") -> None:
        ticks, values = self._keyed("root")
        spots = np.array([value.numbers for value in values], np.float64)
        for index, (tick, value) in enumerate(zip(ticks, values, strict=True)):
            if value.space == "him" and other:
                x, y, heading = other.channels["root"][tick]
                spots[index] = (x, y, heading) + about(2, heading) @ spots[index]
                spots[index, 2] -= 360 * np.round((spots[index, 2] - spots[index - 1, 2]) / 360 - 1e-6)
        path = curve(ticks, spots, self.rows, eased=False)
        if self.sheet.speeds:
            speeds = np.pad(self.sheet.speeds, (0, self.rows), mode="edge")[: self.rows - 1] / MEASURED_SCALE
            steps = about(2, path[:-1, 2] + self.sheet.course)[:, :2, 1] * speeds[:, None] / TICK_HZ
            path[1:, :2] = np.cumsum(steps, axis=0)
        self.channels["root"] = path

    def turn_path(self) -> None:
        """Swing a throw round to its side, and lean a reaction away from where the blow came from."""
        sheet, channels = self.sheet, self.channels
        swung = sheet.swing * smooth(np.arange(self.rows) / max(sheet.hit, 1))
        channels["root"] = apply(about(2, swung + sheet.blow), channels["root"])
        channels["root"][:, 2] += swung + sheet.blow * channels["turned"][:, 0]
        if sheet.blow:
            askew = sheet.blow * (1 - channels["turned"][:, 0])
            channels["hips"] = apply(about(2, askew), channels["hips"])
            channels["pelvis"] += askew[:, None] * (1, 0, 0, -1)
            for name, twist in (("chest", 0.5), ("head", 1.3)):
                moved = channels[name] - channels[name][0]
                leaning = apply(about(2, askew), moved[:, ::-1])[:, ::-1]
                leaning[:, 0] += twist * moved[:, 1] * np.sin(np.radians(askew))
                channels[name] = channels[name][0] + leaning

    def _target(self, channel: str, spaces: dict[str, Space]) -> Array:
        """A hand's or foot's path over the ground. Between two keys in one space it stays in that space."""
        if channel in self.stepping:
            return spaces[""].place(self.channels[channel][:, :3])
        ticks, values = self._keyed(channel)
        spots = np.array([value.numbers[:3] for value in values])
        names = [value.space for value in values]
        if unknown := set(names) - set(spaces):
            raise ConeyError(f"{channel} cannot be placed @{unknown.pop()} in this clip")
        placed = {name: spaces[name] for name in ("", *names)}
        grounded = np.array(
            [
                spaces[name].origin[tick] + spaces[name].turn[tick] @ spot
                for tick, name, spot in zip(ticks, names, spots, strict=True)
            ]
        )
        paths = {
            name: space.place(curve(ticks, Space(space.turn[ticks], space.origin[ticks]).find(grounded), self.rows))
            for name, space in placed.items()
        }
        path = paths[""]
        for start, stop, name, following in zip(
            ticks, [*ticks[1:], self.rows], names, names[1:] + names[-1:], strict=True
        ):
            if name == following:
                path[start:stop] = paths[name][start:stop]
        return path

    def _spaces(self) -> dict[str, Space]:
        ground = Space(np.tile(np.eye(3), (self.rows, 1, 1)), np.zeros((self.rows, 3)))
        foe = ground.holding(Space(about(2, self.sheet.swing), np.array([*self.sheet.direction, 0]) * self.sheet.reach))
        return {"root": self.root, "ground": ground, "foe": foe}

    def place_feet(self) -> None:
        root, torso, spaces = self.root, rig.pose_torso(self.channels), self._spaces()
        names = ("lf", "rf")
        feet = np.stack(
            [
                self._target(name, spaces | {"": root, "hip": root.holding(torso.hip(side))})
                for side, name in enumerate(names)
            ],
            axis=1,
        )
        if self.sheet.footwork and not self.sheet.gait:
            hanging = np.stack([self.channels[name][:, 5] for name in names], axis=1)
            grounded = (np.abs(feet[..., 2]) < 0.004) & (hanging < 0.004)
            feet[: self.frames] = take_steps(feet[: self.frames], grounded[: self.frames])
        for side, name in enumerate(names):
            self.channels[name][:, :3] = root.find(feet[:, side])
        rig.sink_to_feet(self.channels)

    def place_hands(self, other: "Actor | None") -> None:
        root, torso, spaces = self.root, rig.pose_torso(self.channels), self._spaces()
        if other:
            theirs = rig.pose_torso(other.channels)._asdict()
            spaces |= {name: other.root.holding(theirs[name]) for name in ("head", "chest", "hips")}
        left, right = (
            root.find(self._target(name, spaces | {"": root.holding(torso.shoulder(side))}))
            for side, name in enumerate(("lh", "rh"))
        )
        below_right = right - 0.1 * normalised(self.channels["aim"][:, :3] + 1e-6)
        self.channels["lh"], self.channels["rh"] = left + (below_right - left) * self.channels["both"], right


def stage(sheet: Sheet, library: Library) -> list[Actor]:
    """The leader, and his partner if he has one."""
    partner_frames = sheet.partner_frames or sheet.frames
    rows = max(sheet.frames, partner_frames) + 1
    actors = [Actor(sheet, library, sheet.keys, sheet.frames, rows, Value((0.0, 0.0, 0.0)))]
    if sheet.partner_keys:
        actors.append(Actor(sheet, library, sheet.partner_keys, partner_frames, rows, Value(tuple(sheet.place))))
    cast = list(zip(actors, actors[::-1] if len(actors) == 2 else [None], strict=True))
    for actor, other in sorted(cast, key=lambda pair: pair[0].follows):
        actor.lay_path(other)
    for actor in actors:
        actor.turn_path()
        actor.place_feet()
    for actor, other in cast:
        actor.place_hands(other)
    return actors
