"""RenderWare's sections: a tree of headers and bodies, in which nothing is aligned."""

from enum import IntEnum
from typing import NamedTuple

from construct import Int32ul

from coney.assets.formats.binary import Data, FormatError, Layout, span

SECTION = Layout("section header", "type" / Int32ul, "size" / Int32ul, "stamp" / Int32ul)
STAMP = 0x1C02000A
OLD_STAMP = 0x1803FFFF  # only on the unused `courtyard`


class SectionType(IntEnum):
    STRUCT = 0x01
    STRING = 0x02
    EXTENSION = 0x03
    TEXTURE_REFERENCE = 0x06
    MATERIAL = 0x07
    MATERIAL_LIST = 0x08
    SECTOR = 0x09
    PLANE = 0x0A
    WORLD = 0x0B
    FRAME_LIST = 0x0E
    GEOMETRY = 0x0F
    CLUMP = 0x10
    ATOMIC = 0x14
    TEXTURE = 0x15
    DICTIONARY = 0x16
    GEOMETRY_LIST = 0x1A
    SKIN = 0x116
    BONE = 0x11E
    MATERIAL_EFFECTS = 0x120
    VERTEX_SCALES = 0x3F0
    SECTOR_RECORD = 0x3F1
    MESH_LIST = 0x50E
    NATIVE_DATA = 0x510


class Section(NamedTuple):
    type: int
    body: memoryview
    end: int  # where the next one starts


def section_at(data: Data, offset: int, expected: SectionType | None = None) -> Section:
    found, size, _ = SECTION.values(data, offset)
    if expected is not None and found != expected:
        raise FormatError(f"expected section {expected:#x} at {offset}, found {found:#x}")
    start = offset + SECTION.size
    return Section(found, span(data, start, size, "section"), start + size)


class Children:
    """The sections that make up a container's body. Only what is asked for is entered: native data misstates a size."""

    def __init__(self, body: Data) -> None:
        self._bodies: dict[int, list[memoryview]] = {}
        at = 0
        while at + SECTION.size <= len(body):
            found, child, at = section_at(body, at)
            self._bodies.setdefault(found, []).append(child)

    def every(self, wanted: SectionType) -> list[memoryview]:
        return self._bodies.get(wanted, [])

    def find(self, wanted: SectionType) -> memoryview | None:
        return next(iter(self.every(wanted)), None)

    def one(self, wanted: SectionType) -> memoryview:
        if (body := self.find(wanted)) is None:
            raise FormatError(f"section {wanted:#x} is missing")
        return body

    def plugins(self) -> "Children":
        return Children(self.find(SectionType.EXTENSION) or b"")
