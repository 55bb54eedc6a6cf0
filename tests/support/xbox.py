"""A synthetic Xbox disc that goes with the synthetic PS2 one."""

import io
import struct

from PIL import Image

from coney.assets.formats.chunks import ChunkType
from coney.assets.xbox import archive, files, images
from tests.support.ps2.records import padded, record, resource, words

_FORMATS = {"DXT1": 0x0C, "DXT3": 0x0E, "DXT5": 0x0F}
VOLUMES = ("System.wad0", "Main.wad0", "Paks.wad0")


def image(*pictures, kind=(0, 0x6F), compression="DXT5"):
    """A resource image. A world's has a vertex buffer's header before each texture's."""
    data = headers = b""
    for picture in pictures:
        picture.save(encoded := io.BytesIO(), "DDS", pixel_format=compression)
        sides = (picture.width.bit_length() - 1) << 20 | (picture.height.bit_length() - 1) << 24
        headers += words(1, 0, 0) * (kind[0] != 0)
        headers += record(images.TEXTURE, common=0x40001, data=len(data), format=_FORMATS[compression] << 8 | sides)
        data += encoded.getvalue()[128:] + b"\xab" * 128  # where the smaller mip levels would be
    count, headers = len(pictures) * (1 + (kind[0] != 0)), padded(headers, 16, b"\xee")
    return words(*kind, count, len(data), len(headers), 16).ljust(0x80, b"\xcd") + data + headers + b"\xee" * 16


def textures(name, *pictures):
    return resource(name, (ChunkType.MODEL, bytes(48)), *((ChunkType.DICTIONARY, image(each)) for each in pictures))


def enlarged(texture, times=2):
    picture = Image.fromarray(texture.pixels)
    return picture.resize((picture.width * times, picture.height * times), Image.Resampling.BICUBIC)


def archive_files(entries):
    """From pairs of a path and its bytes, since a path may come twice."""
    volumes, rows = dict.fromkeys(VOLUMES, b""), b""
    for place, (name, data) in enumerate(entries):
        number = place % len(VOLUMES)
        location = number << 24 | len(volumes[VOLUMES[number]]) // archive.UNIT
        rows += record(archive.ENTRY, location=location, size=len(data), name_hash=archive.entry_hash(name))
        volumes[VOLUMES[number]] += padded(data, 2048)
    listed = b"".join((name.encode() + b"\0").ljust(32, b"j") + words(0xFFFFFFFF) for name in VOLUMES)
    header = words(len(VOLUMES), len(entries), 0x100000, 20, 20 + len(listed))
    return {"XBoxWad.idx": header + listed + rows, "default.xbe": b"XBEH", **volumes}


def write_xiso(path, contents, base=0):
    """Each folder's tree is one chain of right links, as some rebuilding tools leave it."""
    body = bytearray(files.VOLUME_AT + files.SECTOR)

    def stored(data):
        sector = len(body) // files.SECTOR
        body.extend(padded(data, files.SECTOR, b"\xff"))
        return sector, len(data)

    def table(inside):
        names, data = sorted({name.split("/")[0] for name in inside}), b""
        for name in names:
            below = {path.partition("/")[2]: each for path, each in inside.items() if path.startswith(f"{name}/")}
            place = table(below) if below else stored(inside[name])
            following = (len(data) + len(padded(bytes(14 + len(name)), 4)) + 8) // 4 * (name != names[-1])
            entry = struct.pack("<2H2I2B", 0, following, *place, files.FOLDER if below else 0x20, len(name))
            data += padded(entry + name.encode(), 4, b"\xff") + b"\xff" * 8
        return stored(data)

    body[files.VOLUME_AT : files.VOLUME_AT + 28] = files.MAGIC + words(*table(contents))
    with path.open("wb") as file:
        file.seek(base)
        file.write(body)
    return path
