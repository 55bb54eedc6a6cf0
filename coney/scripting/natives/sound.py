"""Natives for sounds and music. A name that no source has is silent."""

import zlib
from dataclasses import replace
from typing import Any

from coney.scripting.natives.table import native
from coney.scripting.places import point
from coney.scripting.stage import Stage
from coney.sim.cards import Ambience, Music, SoundCue, SoundOptions


class Tracks(dict[str, tuple[float, float]]):
    """The length of a bar in ms, and the volume."""


def sound_id(name: str | None) -> str:
    """Ids have no capitals, but a disc files its sounds under the hash of the name as it is written."""
    return f"{zlib.crc32(name.encode()):08x}" if name and name != name.lower() else name or ""


@native("SoundPlay2D")
def play(stage: Stage, sound: str | None) -> None:
    """Plays a sound with no position."""
    if sound:
        stage.board.cue(SoundCue(sound_id(sound)))


@native("SoundPlay")
def play_at(stage: Stage, sound: str | None, position: list[float]) -> None:
    """Plays a sound at a point."""
    if sound:
        stage.board.cue(SoundCue(sound_id(sound), True, point(position)))


@native("SndCfgMusicInfo")
def describe_track(stage: Stage, track: str | None, bar_ms: int, volume: float) -> None:
    """Sets the length of a track's bar, on which changes of music wait, and its volume."""
    tracks = stage.session.kept(Tracks)
    if track and len(tracks) < 4096:
        tracks[track] = float(bar_ms), max(0.0, min(volume, 1.0))


def _start(stage: Stage, track: str | None, loop: bool) -> None:
    stage.board.post(Music(sound_id(track), *stage.session.kept(Tracks).get(track or "", (0.0, 1.0)), loop))


@native("SoundLoopMusicTrack")
def loop_music(stage: Stage, track: str | None) -> None:
    """Loops a track, such as `score/fight` or `score/calm`."""
    _start(stage, track, True)


@native("SoundPlayMusicTrack", partial=True)
def play_music(stage: Stage, track: str | None) -> None:
    """Plays a track once. The callback is not called."""
    _start(stage, track, False)


@native("SoundStopMusicTrack")
def stop_music(stage: Stage) -> None:
    """Stops the music."""
    _start(stage, None, True)


@native("SoundEnableSystemMusic")
def automatic_music(stage: Stage, on: bool) -> None:
    """With true the music follows the fighting, as it does at first. With false only scripts start any."""
    if on:
        stage.board.remove(Music)
    elif not stage.board.get(Music):
        stop_music(stage)


@native("SoundPlayAmbientTrack")
def start_ambience(stage: Stage, sound: str | None) -> None:
    """Loops a sound under everything else."""
    stage.board.post(Ambience(sound_id(sound)))


@native("SoundStopAmbientTrack")
def stop_ambience(stage: Stage) -> None:
    """Ends `SoundPlayAmbientTrack`."""
    stage.board.remove(Ambience)


def _choose(stage: Stage, **options: Any) -> None:
    stage.board.post(replace(stage.board.get(SoundOptions) or SoundOptions(), **options))


@native("SoundPauseSound")
def pause(stage: Stage, paused: bool) -> None:
    """Silences the level's sounds, but not the music."""
    _choose(stage, paused=paused)


@native("SoundSetMusicVolume")
def set_music_volume(stage: Stage, volume: float) -> None:
    """Scales the music's volume, from 0 to 1."""
    _choose(stage, music_volume=max(0.0, min(volume, 1.0)))
