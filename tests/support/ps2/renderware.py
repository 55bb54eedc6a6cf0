"""Writes textures, meshes, clumps and worlds as the disc has them, quirks included."""

import numpy as np
from PIL import Image

from coney.assets.formats import clumps, geometry, textures, worlds
from coney.assets.formats.archive import name_hash
from coney.assets.formats.geometry import RENDER_TO_GAME
from coney.assets.formats.sections import SECTION, STAMP
from coney.assets.formats.sections import SectionType as Type
from tests.support.ps2.records import JUNK, padded, record, table, words

GAME_TO_RENDER = RENDER_TO_GAME[:3, :3].T
_BATCH = 50  # vertices, of which the first two repeat the last batch's


def section(kind, *parts, size=None):
    body = b"".join(parts)
    return words(kind, len(body) if size is None else size, STAMP) + body


def struct(*parts):
    return section(Type.STRUCT, *parts)


def extension(*plugins):
    return section(Type.EXTENSION, *plugins)


def _strings(name):
    return section(Type.STRING, padded(name.encode() + b"\0", 4, JUNK)), section(Type.STRING, bytes(4))


def _packet(width, height, payload):
    return record(textures.PACKET, width=width, height=height, tag=0x8000 | len(payload) // 16) + payload


def texture(name, pixels, clamp=False):
    """4-bit if 16 colours do. A 2 x 2 one has spare bytes before its palette."""
    picture = Image.fromarray(pixels).quantize(256, Image.Quantize.FASTOCTREE)
    used, indices = np.unique(np.asarray(picture), return_inverse=True)
    depth = 4 if len(used) <= 16 else 8
    palette = np.full((24 if depth == 4 else 256, 4), 0x55, np.uint8)
    places = np.arange(len(used))
    places = places if depth == 4 else (places & 0xE7) | (places & 8) << 1 | (places & 16) >> 1
    colours = np.array(picture.getpalette("RGBA")).reshape(-1, 4)[used]
    colours[:, 3] = (colours[:, 3] * 128 + 127) // 255
    palette[places] = colours
    height, width = pixels.shape[:2]
    wide, high = max(width, 128 // depth), max(height, 4)
    y, x = np.mgrid[:height, :width]
    second = (y >> 1) & 1
    x = x ^ (4 * (second ^ ((y >> 2) & 1)))
    stored = np.ones(wide * high, np.uint8)
    at = (y >> 2) * 4 * wide + (y & 1) * 2 * wide + (x >> 4) * 32 + (x & 7) * 4 + ((x >> 3) & 1) * 2 + second
    stored[at] = indices.reshape(height, width)
    stored = stored if depth == 8 else stored[::2] | stored[1::2] << 4
    texels = _packet(wide // 2, high // 2, stored.tobytes()) + JUNK * (448 if width == height == 2 else 0)
    colour_packet = _packet(*((8, 3) if depth == 4 else (16, 16)), palette.tobytes())
    sizes = {
        "texel_bytes": len(texels),
        "palette_bytes": len(colour_packet),
        "format": 0x4504 if depth == 4 else 0x2504,
    }
    header = record(textures.RASTER, width=width, height=height, depth=depth, layout=2, mip_k=0xFC0, **sizes)
    return section(
        Type.TEXTURE,
        struct(words(textures.PS2_PLATFORM, 0x3306 if clamp else 0x1106)),
        *_strings(name),
        struct(struct(header), struct(texels, colour_packet)),
        extension(section(0x110, words(0xFC0))),
    )


def dictionary(*written_textures):
    return section(Type.DICTIONARY, struct(words(len(written_textures) | 6 << 16)), *written_textures, extension())


def _reference(name):
    return section(Type.TEXTURE_REFERENCE, struct(words(0x11106)), *_strings(name), extension())


def material(name=None, second=None, colour=(255, 255, 255, 255)):
    layer = section(Type.MATERIAL_EFFECTS, words(4, 4, 5, 6, 1), _reference(second), words(0)) if second else b""
    fields = struct(record(geometry.MATERIAL, colour=list(colour), textured=bool(name)))
    return section(
        Type.MATERIAL, fields, _reference(name) if name else b"", extension(section(0x1F, words(3, 0)), layer)
    )


def _material_list(materials):
    return section(Type.MATERIAL_LIST, struct(words(len(materials), *[0xFFFFFFFF] * len(materials))), *materials)


def strip_of(triangles):
    """Each triangle is a run of its own, joined to the next by triangles with no area."""
    return np.asarray(triangles)[:, [0, 0, 0, 1, 2, 2]].ravel()


def _chain(attributes):
    """`attributes` is an unpack command and a strip's vectors for each slot. Batches refer to overlapping arrays."""
    length = len(attributes[0][1])
    starts = range(0, max(length - 2, 1), _BATCH - 2)
    arrays = [padded(vectors.tobytes() + JUNK * 64, 16) for _, vectors in attributes]
    addresses = np.cumsum([len(starts) * 32 * (len(attributes) + 1), *map(len, arrays)])
    tags = []
    for start in starts:
        count = min(_BATCH, length - start)
        unpacked = -(-count // 4) * 4
        for slot, (command, vectors) in enumerate(attributes):
            stride = vectors[0].nbytes
            code = command << 24 | unpacked << 16 | 0x8000 | (0x4000 if vectors.dtype == np.uint8 else 0) | slot
            size = -(-unpacked * stride // 16)
            tags += [words(0x30000000 | size, (addresses[slot] + start * stride) // 16, 0x01000104, code)]
            tags += [words(0x10000000, 0, 0, 0)]
        kind = 6 if start == starts[-1] else 1
        tags += [words(kind << 28 | 1, 0, 0, 0, 0x04000000 | count, 0x17000000 if start else 0x15000000, 0, 0x11000000)]
    return b"".join(tags + arrays) + JUNK * 6


def _scale_for(arrays):
    return 2.0 ** np.ceil(np.log2(max(max(np.abs(array).max() for array in arrays), 1) / 32000))


def _fours(vectors, dtype):
    return np.pad(np.round(vectors), ((0, 0), (0, 4 - vectors.shape[1]))).astype(dtype)


def _mesh_plugins(chains):
    """`chains` is a strip's length and its chain for each material. The meshes are written in the reverse order."""
    listed = list(enumerate(chains))[::-1]
    lengths = [words(length, index) for index, (length, _) in listed]
    body = b"".join(words(len(chain), 0) + chain for _, (_, chain) in listed)
    return (
        section(Type.MESH_LIST, words(1, len(chains), sum(length for length, _ in chains)), *lengths),
        section(Type.NATIVE_DATA, section(Type.STRUCT, words(4), body, size=2 * len(body) + 34)),
    )


def packed_geometry(meshes, materials, turn=None, origin=0, skin=None, strips=None):
    """The geometry's section, and the plug-in with its scales. `skin` is the packed weights and the skin plug-in."""
    turn = np.eye(3) if turn is None else turn
    positions = [mesh.positions @ turn - origin for mesh in meshes]
    scale, uv_scale = _scale_for(positions), _scale_for([mesh.uvs for mesh in meshes])
    chains = []
    for number, (mesh, placed) in enumerate(zip(meshes, positions, strict=True)):
        uvs = mesh.uvs if mesh.second_uvs is None else np.hstack([mesh.uvs, mesh.second_uvs])
        attributes = [
            (0x6D, _fours(placed / scale, "<i2")),
            (0x65 if mesh.second_uvs is None else 0x6D, np.round(uvs / uv_scale).astype("<i2")),
            (0x6E, mesh.colours),
            (0x6E, _fours(mesh.normals @ turn * 127, "i1")),
            *([(0x6C, skin[0])] if skin else []),
        ]
        strip = strips[number] if strips else strip_of(mesh.triangles)
        chains.append((len(strip), _chain([(command, vectors[strip]) for command, vectors in attributes])))
    counts = {"triangles": sum(len(mesh.triangles) for mesh in meshes), "vertices": sum(map(len, positions))}
    written = section(
        Type.GEOMETRY,
        struct(record(geometry.GEOMETRY, flags=0x0101003D, **counts)),
        _material_list(materials),
        extension(*_mesh_plugins(chains), skin[1] if skin else b""),
    )
    return written, section(Type.VERTEX_SCALES, record(geometry.SCALES, position=scale, uv=uv_scale))


def _atomic(frame, scales, own_geometry=b""):
    fields = struct(record(clumps.ATOMIC, frame=frame))
    return section(Type.ATOMIC, fields, own_geometry, extension(section(0x182, JUNK * 3), scales))


def clump(mesh, skin=None, offset=(7, 0, 0)):
    """Its frame turns z-up to y-up and moves by `offset`, which only a backdrop should honour."""
    written, scales = packed_geometry([mesh], [material()], skin=skin)
    rows = [[*np.eye(3).ravel(), 0, 0, 0], [*GAME_TO_RENDER.ravel(), *(np.array(offset) @ GAME_TO_RENDER)]]
    frames = struct(words(2), table(clumps.FRAME, 2, rows=rows, parent=[-1, 0]))
    return section(
        Type.CLUMP,
        struct(words(1, 0, 0)),
        section(Type.FRAME_LIST, frames, extension(), extension(section(Type.BONE, words(0x100, 0, 0)))),
        section(Type.GEOMETRY_LIST, struct(words(1)), written),
        _atomic(1, scales),
        extension(),
    )


def car_clump(meshes):
    """An atomic for each mesh, on a frame of its own under the body's."""
    packed, count = [packed_geometry([mesh], [material()]) for mesh in meshes], len(meshes) + 1
    rows, parents = [[*np.eye(3).ravel(), 0, 0, 0]] * count, [-1, 0, *[1] * (count - 2)]
    frames = struct(words(count), table(clumps.FRAME, count, rows=rows, parent=parents))
    atomics = (
        section(Type.ATOMIC, struct(record(clumps.ATOMIC, frame=number + 1, geometry=number)), extension(scales))
        for number, (_, scales) in enumerate(packed)
    )
    return section(
        Type.CLUMP,
        struct(words(len(meshes), 0, 0)),
        section(Type.FRAME_LIST, frames, *[extension()] * count),
        section(Type.GEOMETRY_LIST, struct(words(len(meshes))), *(written for written, _ in packed)),
        *atomics,
        extension(),
    )


def skinned_clump(figure):
    weights = (
        figure.weights.astype("<f4").view("<u4") & 0xFFFFFC00 | (np.maximum(figure.bones, 2).astype("<u4") - 1) << 2
    )
    matrices = (figure.inverse_bind[2:].transpose(0, 2, 1) @ RENDER_TO_GAME.T).astype("<f4")
    matrices[:, :, 3] = np.nan
    header = record(clumps.SKIN, bones=32, used=7, most_weights=4)[SECTION.size :]
    plugin = section(Type.SKIN, struct(header, bytes(range(7)), matrices.tobytes(), bytes(28)))
    return clump(figure.mesh, skin=(np.where(figure.weights > 0, weights, 0).astype("<u4"), plugin))


def _sector(*plugins):
    return section(Type.SECTOR, struct(bytes(44)), extension(*plugins))


def _world(materials, sectors, flags):
    def tree(leaves):
        half = len(leaves) // 2
        return section(Type.PLANE, struct(bytes(24)), tree(leaves[:half]), tree(leaves[half:])) if half else leaves[0]

    return section(
        Type.WORLD, struct(record(worlds.WORLD, flags=flags)), _material_list(materials), tree(sectors), extension()
    )


def glow_world(mesh, texture_name):
    """In the float layout, with no normals."""
    strip = strip_of(mesh.triangles)
    attributes = [(0x68, (mesh.positions @ GAME_TO_RENDER).astype("<f4")), (0x64, mesh.uvs), (0x6E, mesh.colours)]
    chain = _chain([(command, vectors[strip]) for command, vectors in attributes])
    return _world([material(texture_name)], [_sector(*_mesh_plugins([(len(strip), chain)]))], 0x4101000D)


def world_files(name, shared_textures, parts):
    """A part is its own textures and its pieces. A piece is its meshes, their materials and perhaps their strips."""
    files, sectors, index = {}, [], 0
    for number, (own_textures, pieces) in enumerate(parts, start=1):
        written = []
        for meshes, materials, *strips in pieces:
            origin = meshes[0].positions.mean(axis=0) @ GAME_TO_RENDER
            piece, scales = packed_geometry(meshes, materials, GAME_TO_RENDER, origin, None, *strips)
            written += [words(index), _atomic(0xCDCD, scales, piece)]
            placed = record(worlds.SECTOR_RECORD, piece=index, part=number, origin=origin.tolist())
            # Most sectors are empty, and a piece's index is not its sector's place in the file.
            sectors[:0] = [
                _sector(section(Type.SECTOR_RECORD, body)) for body in (record(worlds.SECTOR_RECORD, piece=-1), placed)
            ]
            index += 1
        file = f"{name}_ms{number}.sec"
        files[file] = (
            words(1, 0, 0, name_hash(file)) + dictionary(*own_textures) + words(len(pieces)) + b"".join(written)
        )
    stream = words(len(parts)) + dictionary(*shared_textures) + _world([], sectors, 0x4101003D)
    manifest = words(len(stream), 0, len(parts), *(value for part in files.values() for value in (len(part), 0)))
    return files | {f"{name}_sec.wld": stream, f"{name}_sec.mem": manifest}
