"""Builds a small Coney map in Blender: `blender --background --python courtyard.py -- courtyard.glb`."""

import math
import sys

import bpy


def material(name, colour, glow=False):
    made = bpy.data.materials.new(name)
    made.use_nodes = True
    inputs = made.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (*colour, 1)
    if glow:
        inputs["Emission Color" if "Emission Color" in inputs else "Emission"].default_value = (*colour, 1)
        inputs["Emission Strength"].default_value = 1
    return made


def box(name, corner, size, paint):
    centre = [low + extent / 2 for low, extent in zip(corner, size, strict=True)]
    bpy.ops.mesh.primitive_cube_add(size=1, location=centre)
    made = bpy.context.object
    made.name, made.scale = name, size
    made.data.materials.append(paint)
    return made


def empty(name, place, degrees=0):
    bpy.ops.object.empty_add(type="ARROWS", location=place, rotation=(0, 0, math.radians(degrees)))
    bpy.context.object.name = name
    return bpy.context.object


bpy.ops.wm.read_factory_settings(use_empty=True)
stone, brick = material("Stone", (0.45, 0.43, 0.4)), material("Brick", (0.5, 0.16, 0.1))
wood, neon = material("Wood", (0.45, 0.28, 0.12)), material("Neon", (0.1, 0.8, 1), glow=True)

box("Ground", (-16, -16, -1), (32, 32, 1), stone)
for side in (-17, 16):
    box("Wall", (side, -17, 0), (1, 34, 5), brick)
    box("Wall", (-16, side, 0), (32, 1, 5), brick)
box("Fence", (-16, 5, 0), (32, 0.1, 2.1), wood)  # right across: the only way past is over it
box("Terrace", (8, -16, 0), (8, 8, 2.3), brick)
box("Stage", (-12, -10, 0), (5, 5, 1.1), wood)
box("Sign-nocollide", (-5, 15.8, 3.4), (10, 0.2, 0.5), neon)
box("Statue", (-0.5, 12, 0), (1, 1, 2), stone)["noclimb"] = True

empty("player", (0, -4, 0))
for x in range(-8, 9, 2):
    empty("side1", (x, -2, 0))
    empty("side2", (x, 9, 0), degrees=180)
empty("bat", (3, 1, 0), degrees=60)
empty("hill", (-9.5, -7.5, 2.4)).scale = (2.5, 2.5, 1.5)

for place, colour in (((-8, 0, 4), (1, 0.4, 0.1)), ((7, -3, 4), (1, 0.7, 0.4)), ((0, 11, 4), (0.2, 0.7, 1))):
    bpy.ops.object.light_add(type="POINT", location=place)
    bpy.context.object.data.color, bpy.context.object.data.energy = colour, 1000

bpy.ops.export_scene.gltf(filepath=sys.argv[-1], export_extras=True, export_lights=True)
