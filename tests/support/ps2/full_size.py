"""The synthetic disc, grown to the real one's counts: its entries, its configuration, its clips and its `level99`."""

import dataclasses

import numpy as np

from coney.assets.formats.archive import name_hash, resource_file
from coney.assets.types import ANIM_IDS, Material, Mesh
from tests.support.ps2 import disc, game_data, renderware
from tests.support.ps2.scenes import segment

ENTRIES = 10_701
# Textures in the stream and in the parts; parts; pieces; meshes; vertices in each mesh's strip.
WORLDS = {"level99s": (168, 153, 20, 47, 1344, 76), "level99d": (30, 159, 11, 27, 473, 80)}
_CLIPS = 594


def _ribbon(dice, vertices):
    """A wall somewhere in the level's 560 by 360 m."""
    steps = np.arange(vertices)
    start = dice.uniform((-280, 30, 0), (280, 390, 20))
    positions = np.float32(start + np.column_stack([steps // 2 * 0.5, dice.random(vertices) / 9, steps % 2 * 3]))
    normals, colours = np.float32([(0, -1, 0)] * vertices), np.uint8(dice.integers(20, 99, (vertices, 4)))
    triangles = np.uint32(steps[:-2, None] + (0, 1, 2))
    return Mesh(positions, normals, positions[:, ::2] % 16, colours, triangles, Material(), positions[:, ::2] % 8)


def _world(dice, name, shared_count, own_count, part_count, piece_count, mesh_count, vertices):
    def textures(count, suffix):
        names = [f"tex{number}_{suffix:03}" for number in range(count)]
        sides = dice.choice([32, 64, 64, 128], count)
        pictures = (np.uint8(dice.integers(0, 256, (side, side, 4))) | np.uint8((0, 0, 0, 255)) for side in sides)
        return names, list(map(renderware.texture, names, pictures))

    shared_names, shared = textures(shared_count, 0)
    parts = []
    for number, pieces in enumerate(np.array_split(np.full(piece_count, round(mesh_count / piece_count)), part_count)):
        names, own = textures(round(own_count / part_count), number + 1)
        written = []
        for count in pieces:
            chosen = dice.choice(shared_names + names * 4, (count, 2))
            materials = [
                renderware.material(first, second if dice.random() < 0.1 else None) for first, second in chosen
            ]
            written.append(([_ribbon(dice, vertices) for _ in chosen], materials, [np.arange(vertices)] * count))
        parts.append((own, written))
    return renderware.world_files(name, shared, parts)


def _default_set():
    moves = dict(disc.builtin_moves())
    spare = [anim for anim in range(ANIM_IDS) if anim not in moves][: _CLIPS - len(moves)]
    moves |= {anim: dataclasses.replace(move) for anim, move in zip(spare, list(moves.values()), strict=False)}
    return game_data.anim_set("generic_header", moves)


def _scripts():
    def grown(name, lines):
        return {f"{name}.lua": disc.compiled("\n".join([(disc.SCRIPTS / f"{name}.lua").read_text(), *lines]))}

    person = 'CfgChar({}, 2, 11, 2, 2, 600, Damage, Attacks, 1, "riff_so", "none", 7, 0, Ranges, "none", 0, "none")'
    hat = 'CfgHat(1, 30, "dyn_hat{0}", {{0.1, 0, 0.{0}}}, {{0, 0, 0, 1}})'
    thing = (
        'CfgObj("dyn_thing{0}", "simple_object", 0, 0, 0, 5, {{0, 0, 0.{0}}}, {{1, 1, 1.{0}}}, PHYS.OBB, 7, 0.1, 7, '
        "MATERIAL.WOOD, 0, 0, 0, 0, 0, 0, 0, {{0, 0, 0}}, {{0, 0, 0, 1}})"
    )
    routine = (
        "function Routine{0}(a) for k, v in a do if v > {0} then HuSetMaxHealth(k, v * 2) else a[k] = nil end end end"
    )
    lamp = "SetLight(0, 0, {{{0}, 40, 4}}, {{0, 0, -1}}, {{1, 0.75, 0.4, 1}}, 9, 1, 0, 0.5, 2.2, 1, 0, 4, 1)"
    strings = [f'CfgHUDMessage({number}, "text {number}")' for number in range(388)]
    difficulty = ["Damage, Attacks, Ranges = {25, 16}, {10, 10}, {}", *map(person.format, range(400, 463))]
    return (
        grown("config_preload2", [*map(person.format, range(229, 665)), *map(hat.format, range(908)), *strings])
        | grown("config_preload3", map(thing.format, range(1366)))
        | grown("config_normal", difficulty)
        | grown(
            "global", [*map(routine.format, range(154)), "for n = 2, 609 do UM_SetUnlockable(n, n, 0, 0, 4, 0, n) end"]
        )
        | grown("level99", map(lamp.format, range(90)))
    )


def archive_entries():
    dice, entries = np.random.default_rng(0), disc.archive_entries()
    for name, counts in WORLDS.items():
        entries |= _world(dice, name, *counts)
    entries |= _scripts() | {resource_file(name_hash("generic_header")): _default_set()}
    return entries | {f"s{number}aa.scn": segment(f"s{number}aa") for number in range(ENTRIES - len(entries))}
