"""Models of door leaves, panes and the car. A leaf hangs at its origin and reaches along -x."""

from dataclasses import replace
from itertools import pairwise

import numpy as np

from coney.assets.builtin.places.kit.palette import IRON, RED, SOOT, STEEL, TIMBER, YELLOW
from coney.assets.builtin.places.materials import picture
from coney.assets.builtin.places.meshing import make_meshes
from coney.assets.builtin.places.objects import CAR_SIZE, LEAF_HEIGHT, LEAF_WIDTH
from coney.assets.builtin.places.site import ORIGIN, Site, Vec2, scaled
from coney.assets.types import CAR_GLASS, CAR_PARTS, DENTED, WHITE, Colour, Mesh, Model, Part, Vec3

_OWN_LIGHT = 0.06
_GLASS: Colour = (0.16, 0.22, 0.34)
_SEAT: Colour = (0.42, 0.24, 0.16)
_SIDE, _CABIN, _SILL, _WAIST, _ROOF = CAR_SIZE[0] / 2, 0.78, 0.26, 0.92, 1.38
_CRUMPLE_CELL, _SCUFFED = 0.3, 0.75
_ALL = "senwtu"


def make(name: str) -> Model:
    if name == "car":
        return _car()
    site = Site()
    if name in ("pane", "shards"):
        site.panel("glass", ORIGIN, (1, 1), region=picture("glass", name == "shards"))
    else:
        _leaf(site, name)
    return Model(_meshes(site))


def _meshes(site: Site, two_sided: bool = False, shade: float = 1.0) -> tuple[Mesh, ...]:
    """One for each material and tint. On what moves, vertex colours only add light, so the tint is the material's."""
    meshes = []
    for tint in dict.fromkeys(face.tint for face in site.parts.faces):
        faces = [face._replace(tint=WHITE) for face in site.parts.faces if face.tint == tint]
        for mesh in make_meshes(faces, lambda positions, _: np.full_like(positions, _OWN_LIGHT)).values():
            both = two_sided or mesh.material.two_sided
            material = replace(mesh.material, colour=(*scaled(tint, shade), 1.0), two_sided=both)
            meshes.append(replace(mesh, material=material))
    return tuple(meshes)


def _leaf(site: Site, name: str) -> None:
    west, top = -LEAF_WIDTH, LEAF_HEIGHT
    if name == "shutter":
        site.box("shutter", (west, -0.03, 0.08), (0, 0.03, top), STEEL, _ALL)
        site.box("paint", (west, -0.05, 0), (0, 0.05, 0.08), YELLOW, _ALL)
    elif name == "barrier":
        for board in range(8):
            left = west * (board + 1) / 8
            site.box("boards", (left, -0.02, 0), (left + 0.135, 0.02, top - 0.09 * (board * 5 % 3)), TIMBER)
        for z in (0.4, 1.6):
            site.box("boards", (west, -0.05, z), (0, 0.05, z + 0.14), scaled(TIMBER, 0.7), _ALL)
    else:
        material, tint = ("boards", RED) if name == "door" else ("paint", (0.4, 0.48, 0.52))
        site.box(material, (west, -0.025, 0.01), (0, 0.025, top), tint, _ALL)
        for low, high in ((0.4, 0.95), (1.25, top - 0.18)):
            site.box(material, (west + 0.2, -0.04, low), (-0.2, 0.04, high), scaled(tint, 0.68), _ALL)
        site.box("paint", (west + 0.04, -0.033, 0.03), (-0.04, 0.033, 0.26), STEEL, _ALL)
        site.box("paint", (west + 0.08, -0.09, 1.06), (west + 0.3, 0.09, 1.12), YELLOW, _ALL)


def _car() -> Model:
    """A sedan with its nose toward +y. Its parts have the numbers that the disc's cars give them."""
    meshes, parts = [], []
    for number in range(CAR_PARTS):
        forms = (False, True) if 0 < number <= 21 else (False,)
        for dented in forms:
            painted, plain = Site(), Site()
            _car_part(painted, plain, number, dented)
            for site in (painted, plain):
                crumples = dented and number not in CAR_GLASS
                site.parts.faces[:] = [
                    face._replace(cell=_CRUMPLE_CELL if crumples else 9) for face in site.parts.faces
                ]
                for mesh in _meshes(site, two_sided=True, shade=_SCUFFED if crumples else 1.0):
                    meshes.append(_crumpled(mesh) if crumples else mesh)
                    parts.append(Part(number + DENTED * dented, site is painted))
    return Model(tuple(meshes), tuple(parts))


def _crumpled(mesh: Mesh) -> Mesh:
    """Pushed in unevenly. Corners that met still meet."""
    depth = (np.sin(mesh.positions.round(3) @ np.array((127.1, 311.7, 74.7))) * 437.5 % 1)[:, None]
    inward = np.array((0, 0, 0.5)) - mesh.positions * np.array((1, 0.12, 1))
    normals = mesh.normals * (1.1 - 1.3 * depth) + np.roll(mesh.normals, 1, axis=1) * depth
    positions = mesh.positions + inward * depth * 0.14
    return replace(mesh, positions=positions.astype(np.float32), normals=normals.astype(np.float32))


def _flank(side: int, outline: tuple[Vec2, ...], lean: float = 0.0) -> list[Vec3]:
    """Four corners, given as (y, z) from the tail's foot, on the left (-1) or the right (1)."""
    corners = [(side * (_SIDE - (lean if z > _WAIST else 0)), y, z) for y, z in outline]
    return corners if side > 0 else [corners[at] for at in (1, 0, 3, 2)]


def _deck(front: Vec2, back: Vec2, front_half: float = _SIDE, back_half: float = _SIDE) -> list[Vec3]:
    return [(front_half, *front), (-front_half, *front), (-back_half, *back), (back_half, *back)]


def _window(site: Site, corners: list[Vec3], broken: bool) -> None:
    if broken:
        site.face("glass", corners, region=picture("glass", 1))
    else:
        site.face("paint", corners, _GLASS)


def _car_part(painted: Site, plain: Site, number: int, dented: bool) -> None:
    side, lean = 1 if number % 2 else -1, _SIDE - _CABIN
    end = plain.at(ORIGIN, 0 if number == 3 else 180)
    match number:
        case 0:
            _chassis(painted, plain)
        case 1:
            painted.box("paint", (-_CABIN - 0.02, -1.02, _ROOF - 0.02), (_CABIN + 0.02, 0.48, _ROOF + 0.04), sides=_ALL)
        case 2 | 3:
            end.box("paint", (-0.96, -2.6, 0.32 - 0.1 * dented), (0.96, -2.42, 0.48), STEEL, _ALL)
        case 4:
            painted.face("paint", _deck((2.5, 0.8 + 0.1 * dented), (1.0, _WAIST)))
        case 5:
            painted.face("paint", _deck((-1.6, _WAIST), (-2.5, 0.86 + 0.35 * dented)))
        case 6:
            _window(plain, _deck((1.0, _WAIST), (0.45, _ROOF), back_half=_CABIN), dented)
        case 7:
            _window(plain, _deck((-1.0, _ROOF), (-1.6, _WAIST), front_half=_CABIN), dented)
        case 8 | 9:
            lamp, x = SOOT if dented else (1.0, 0.95, 0.75), 0.68 * side
            plain.box("paint" if dented else "light", (x - 0.16, 2.46, 0.54), (x + 0.16, 2.54, 0.7), lamp, "enwt")
        case 10 | 11:
            painted.face("paint", _flank(side, ((0.92, _SILL), (2.5, _SILL), (2.5, 0.8), (0.92, _WAIST))))
        case 12 | 13:
            painted.face("paint", _flank(side, ((-2.5, _SILL), (-1.12, _SILL), (-1.12, _WAIST), (-2.5, 0.86))))
        case 14 | 16 | 18 | 20:
            side, (back, front) = -1 if number in (14, 18) else 1, (-0.02, 0.9) if number < 18 else (-1.1, -0.04)
            painted.face("paint", _flank(side, ((back, _SILL), (front, _SILL), (front, _WAIST), (back, _WAIST))))
            plain.box(
                "paint", (side * _SIDE - 0.02, back + 0.08, 0.78), (side * _SIDE + 0.02, back + 0.26, 0.82), STEEL
            )
        case 15 | 17:
            outline = (0.0, _WAIST), (1.0, _WAIST), (0.45, _ROOF), (0.0, _ROOF)
            _window(plain, _flank(-1 if number == 15 else 1, outline, lean), dented)
        case 19 | 21:
            outline = (-1.6, _WAIST), (0.0, _WAIST), (0.0, _ROOF), (-1.0, _ROOF)
            _window(plain, _flank(-1 if number == 19 else 1, outline, lean), dented)
        case _:
            hub = (0.71 * side, 1.6 if number < 24 else -1.55, 0.35)
            plain.lathe("paint", ((0.36, 0), (0.36, 0.24), (0.2, 0.25)), SOOT, 10, hub, (side, 0, 0))
            plain.lathe("paint", ((0.2, 0.25), (0, 0.28)), STEEL, 10, hub, (side, 0, 0))


def _chassis(painted: Site, plain: Site) -> None:
    """What shows when the panels are gone, and the pillars, the grille and the tail."""
    for (back, front), top in zip(pairwise((-2.4, -1.15, 0.95, 2.4)), (0.68, 0.36, 0.7), strict=True):
        plain.box("paint", (-0.76, back, 0.2), (0.76, front, top), SOOT)
    for y in (-1.1, -0.1):
        plain.extrude("paint", ((y, 0.36), (y - 0.1, 1.02), (y + 0.06, 1.02), (y + 0.2, 0.36)), -0.72, 0.72, _SEAT)
    plain.box("paint", (-0.8, 0.7, 0.62), (0.8, 1.0, 0.9), IRON)
    for side in (-1, 1):
        for foot, head in ((1.0, 0.45), (0.0, 0.0), (-1.6, -1.0)):
            painted.rod("paint", (side * (_SIDE - 0.03), foot, _WAIST), (side * _CABIN, head, _ROOF), 0.05)
        plain.box(
            "light", (side * 0.66 - 0.2, -2.53, 0.58), (side * 0.66 + 0.2, -2.48, 0.72), (0.6, 0.06, 0.05), "sewt"
        )
    painted.panel("paint", (-_SIDE, -2.5, _SILL), (2 * _SIDE, 0.86 - _SILL), WHITE, None)
    painted.at(ORIGIN, 180).panel("paint", (-_SIDE, -2.5, _SILL), (2 * _SIDE, 0.8 - _SILL), WHITE, None)
    plain.at(ORIGIN, 180).panel("shutter", (-0.45, -2.52, 0.52), (0.9, 0.2), IRON, None)
