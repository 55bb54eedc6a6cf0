"""Lays animation sets out for the kernels, and keeps the tracks that follow a picture."""

import math
from collections.abc import Sequence

import numpy as np

from coney.assets.skeleton import REFERENCE_ROTATIONS
from coney.assets.types import ANIM_IDS, BLOW_SOUND, AnimSet, Clip, ClipEventType, Floats, Move
from coney.client.motion import IDLE, ClipInfo, Clips, ClipSound, Cue, CueKind, Followed, Track, Tracks, follow
from coney.client.render.scene import Acting
from coney.jit.records import Rows
from coney.net.picture import Picture
from coney.sim.limits import MAX_ANIM_SETS, MAX_ENTITIES
from coney.sim.seen import Blow

_MOST_CUES = 256
_FOOT_SOUNDS = {1: CueKind.STEP, 3: CueKind.RUNNING_STEP, 37: CueKind.LANDING}
_WHOOSH_LEAD = 1.5  # frames before a strike goes live
_STANDING_HIPS, _LYING_HIPS = 0.6, 0.3


class Animator:
    """Touches only the sets that `in_use` numbers, a list that may grow: a disc has 53, and each loads when indexed."""

    def __init__(
        self, anim_sets: Sequence[AnimSet], in_use: Sequence[int] | None = None, acting: Acting | None = None
    ) -> None:
        self.tracks = Tracks(Followed.new(), Track.rows(MAX_ENTITIES), Cue.rows(_MOST_CUES))
        self._anim_sets, self._in_use = anim_sets, range(len(anim_sets)) if in_use is None else in_use
        self._acting = acting or Acting()
        self._moves = [_standing_still()]
        self._row_of: dict[tuple[Clip, float], int] = {}
        self._infos: list[tuple[float, ...]] = []
        self._sounds: list[tuple[float, int, int]] = []
        self._pose_count = 0
        self._by_anim: dict[int, list[int]] = {}
        self.clips = self._lay_out()

    def follow(self, picture: Picture, seconds: float) -> Rows[Cue]:
        """Bring the tracks up to a picture, and give what has happened since the last."""
        if len(self._in_use) + len(self._acting.anim_sets) > len(self._by_anim):
            self.clips = self._lay_out()
        follow(picture, self.tracks, self.clips, seconds)
        for things, pitch, roll in self._acting.tilts:
            self.tracks.entities["pitch"][things], self.tracks.entities["roll"][things] = pitch, roll
        return self.tracks.cues[: self.tracks.now.cue_count]

    def poses(self) -> Floats:
        """Every clip's frames end to end, as (rows, BONES, 4). The unused bone 0 holds the body's position."""
        poses = np.concatenate([move.clip.rotations for move in self._moves], dtype=np.float32)
        poses[:, 0, :3] = np.concatenate([move.clip.body_positions for move in self._moves])
        return poses

    def _lay_out(self) -> Clips:
        acted = dict(enumerate(self._acting.anim_sets, MAX_ANIM_SETS))
        for number in [number for number in (*self._in_use, *acted) if number not in self._by_anim]:
            moves = (acted.get(number) or self._anim_sets[number]).moves
            rows = {anim: self._row(move) for anim, move in moves.items()}
            self._by_anim[number] = [rows.get(anim, rows.get(IDLE, 0)) for anim in range(ANIM_IDS)]
        for move in self._moves[len(self._infos) :]:
            clip, first_sound = move.clip, len(self._sounds)
            self._sounds += _sounds_of(clip)
            timing = clip.frames, move.rate, math.hypot(*clip.travel), _ends_as_it_begins(clip)
            self._infos.append((self._pose_count, *timing, first_sound, len(self._sounds)))
            self._pose_count += clip.frames + 1
        by_anim = np.zeros((max(self._by_anim, default=0) + 1, ANIM_IDS), np.int32)
        for number, set_rows in self._by_anim.items():
            by_anim[number] = set_rows
        infos, sounds = ClipInfo.rows(len(self._infos)), ClipSound.rows(len(self._sounds))
        infos[:], sounds[:] = self._infos, self._sounds
        return Clips(by_anim, infos, sounds)

    def _row(self, move: Move) -> int:
        row = self._row_of.setdefault((move.clip, move.rate), len(self._moves))
        if row == len(self._moves):
            self._moves.append(move)
        return row


def _standing_still() -> Move:
    """For a set with no idle."""
    rotations = np.stack([REFERENCE_ROTATIONS] * 2).astype(np.float32)
    nothing = np.zeros((2, 2), np.float32)
    return Move(Clip("reference", rotations, np.array([[0, 0, 1]] * 2, np.float32), nothing, nothing[0]))


def _ends_as_it_begins(clip: Clip) -> bool:
    """Clips carry no loop flag. One that closes may wrap, and any other holds its last frame."""
    likeness = np.abs((clip.rotations[0, 1:] * clip.rotations[-1, 1:]).sum(axis=1)).min()
    return bool(likeness > 0.985 and abs(clip.body_positions[0, 2] - clip.body_positions[-1, 2]) < 0.08)


def _sounds_of(clip: Clip) -> list[tuple[float, int, int]]:
    sounds: set[tuple[float, int, int]] = set()
    for event in clip.events:
        if event.type == ClipEventType.SOUND and event.value == BLOW_SOUND:
            sounds.add((event.frame, CueKind.BLOW, Blow.HEAVY))
        elif event.type == ClipEventType.SOUND:
            sounds.add((event.frame, _FOOT_SOUNDS.get(event.value, CueKind.CLIP_SOUND), event.value))
        elif event.type in (ClipEventType.STRIKE_ON, ClipEventType.ALL_STRIKES_ON):
            sounds.add((max(0, event.frame - _WHOOSH_LEAD), CueKind.WHOOSH, 0))
    hips = clip.body_positions[:, 2]
    if hips[0] > _STANDING_HIPS and hips.min() < _LYING_HIPS:
        sounds.add((float(np.argmax(hips < _LYING_HIPS)), CueKind.BODY_FALL, 0))
    return sorted(sounds)
