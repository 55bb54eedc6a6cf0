"""Writes rigged humanoids for tests, as the usual tools name and nest their bones. They face -y, as in Blender."""

import itertools

import numpy as np

from coney.assets.builtin.people.body import about, to_quaternions
from tests.support.gltf import GltfDraft, y_up

FINGERS = ("thumb", "index", "middle", "pinky")
NAMES = {  # in Mixamo and in Rigify
    "hips": ("Hips", "spine"),
    "spine": ("Spine", "spine.001"),
    "belly": ("Spine1", "spine.002"),
    "chest": ("Spine2", "spine.003"),
    "neck": ("Neck", "spine.004"),
    "head": ("Head", "spine.006"),
    "collar": ("Shoulder", "shoulder"),
    "arm": ("Arm", "upper_arm"),
    "forearm": ("ForeArm", "forearm"),
    "hand": ("Hand", "hand"),
    "thigh": ("UpLeg", "thigh"),
    "shin": ("Leg", "shin"),
    "foot": ("Foot", "foot"),
    "toe": ("ToeBase", "toe"),
} | {f"{finger}{n}": (f"Hand{finger.title()}{n}", f"f_{finger}.0{n}") for finger in FINGERS for n in (1, 2, 3)}
NAMES |= {f"palm{n}": (f"Palm{n}", f"palm.0{n}") for n in range(4)}
_UNTURNED = np.eye(3)


def mixamo_name(part, side):
    return "mixamorig:" + {"L": "Left", "R": "Right", "": ""}[side] + NAMES[part][0]


def rigify_name(part, side):
    return f"DEF-{NAMES[part][1]}{side and '.' + side}"


def joints(droop=0, elbow=0, palms=0):
    """By part and side: its parent, its place and its end. The arms hang `droop` degrees under a T."""
    found = {}

    def chain(side, parent, parts, places):
        for part, (start, end) in zip(parts, itertools.pairwise(places), strict=True):
            found[part, side] = parent, np.array(start, float), np.array(end, float)
            parent = part, side

    chain("", None, list(NAMES)[:6], [(0, 0, z) for z in (1, 1.1, 1.22, 1.35, 1.52, 1.6, 1.84)])
    for side, out in (("L", 1), ("R", -1)):
        shoulder, upper = np.array((0.19 * out, 0, 1.46)), about(1, droop * out)
        elbow_at, lower = shoulder + upper @ (0.28 * out, 0, 0), upper @ about(2, -elbow * out)

        def past_elbow(x, y=0, elbow_at=elbow_at, lower=lower, out=out):
            return elbow_at + lower @ (x * out, y, 0)

        arm = [(0.05 * out, 0, 1.47), shoulder, elbow_at, past_elbow(0.27), past_elbow(0.36)]
        chain(side, ("chest", ""), ("collar", "arm", "forearm", "hand"), arm)
        for finger, y in zip(FINGERS, (-0.055, -0.03, 0, 0.03), strict=True):
            places = [past_elbow((0.29 if finger == "thumb" else 0.36) + 0.03 * step, y) for step in range(4)]
            chain(side, ("hand", side), [f"{finger}{step}" for step in (1, 2, 3)], places)
        for n in range(palms):
            chain(side, ("hand", side), [f"palm{n}"], [past_elbow(x, 0.02 * n - 0.03) for x in (0.29, 0.36)])
        leg = [(0.1 * out, y, z) for y, z in ((0, 0.95), (-0.01, 0.52), (0, 0.1), (-0.12, 0.03), (-0.2, 0.03))]
        chain(side, ("hips", ""), ("thigh", "shin", "foot", "toe"), leg)
    return found


def _box(start, end, radius):
    way = (end - start) / np.linalg.norm(end - start)
    across = np.cross(way, (0.01, 1, 0) if abs(way[1]) < 0.9 else (0, 0, 1))
    across *= radius / np.linalg.norm(across)
    ring = np.array([across, np.cross(way, across), -across, -np.cross(way, across)])
    corners = np.vstack([start + ring, end + ring])
    return corners[[at for n in range(4) for at in (n, (n + 1) % 4, n + 4, (n + 1) % 4, (n + 1) % 4 + 4, n + 4)]]


class Humanoid(GltfDraft):
    """A box round each bone. `owners` names the part that each vertex belongs to."""

    def __init__(self, name=mixamo_name, turn=_UNTURNED, flat=False, without=(), frozen=False, colours=None, **pose):
        super().__init__()
        self.rig = {key: joint for key, joint in joints(**pose).items() if not key[0].startswith(without)}
        radii = {"hips": 0.14, "spine": 0.13, "belly": 0.13, "chest": 0.15, "head": 0.1, "toe": 0.03}
        boxes = [
            _box(*ends, 0.008 if part[-1].isdigit() else radii.get(part, 0.04))
            for (part, _), (_, *ends) in self.rig.items()
        ]
        self.points, self.owners = np.concatenate(boxes), [key for key in self.rig for _ in range(24)]
        numbers = {key: number for number, key in enumerate(self.rig)}
        binds = np.tile(np.eye(4, dtype=np.float32), (len(numbers), 1, 1))
        for (part, side), (parent, place, _) in self.rig.items():
            # Exported without its controls, a Rigify rig has every limb loose at the top.
            parent = None if flat and part in ("collar", "arm", "thigh") else parent
            offset = place - (self.rig[parent][1] if parent else 0)
            number = self.add("nodes", name=name(part, side), translation=y_up(turn @ offset).tolist(), children=[])
            binds[number, 3, :3] = -y_up(turn @ place)
            if parent:
                self.json["nodes"][numbers[parent]]["children"].append(number)
            if frozen:
                self.json["nodes"][number]["rotation"] = to_quaternions(about(number % 3, 25.0)).tolist()
        slots = np.zeros((len(self.points), 4), np.uint8)
        slots[:, 0] = [numbers[key] for key in self.owners]
        attributes = {"JOINTS_0": slots, "WEIGHTS_0": np.tile(np.float32([1, 0, 0, 0]), (len(slots), 1))}
        attributes |= {} if colours is None else {"COLOR_0": np.float32(colours(self.points))}
        matrices = self.accessor(binds.reshape(-1, 16))
        self.json["accessors"][matrices]["type"] = "MAT4"
        skin = self.add("skins", joints=list(numbers.values()), inverseBindMatrices=matrices)
        accessors = {key: self.accessor(values) for key, values in attributes.items()}
        self.mesh(self.points @ np.transpose(turn), attributes=accessors, skin=skin, name="Body")

    def hang(self, name, part):
        """Adds a small rigid mesh to a bone."""
        self.mesh(_box(np.zeros(3), np.array([0, 0, 0.05]), 0.02), {}, name=name)
        self.json["nodes"][list(self.rig).index(part)]["children"].append(len(self.json["nodes"]) - 1)
        return self

    def of(self, part, side=""):
        return np.array([owner == (part, side) for owner in self.owners])
