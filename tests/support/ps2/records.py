"""Writes the records that the parsers declare."""

import struct

import numpy as np

from coney.assets.formats.archive import name_hash
from coney.assets.formats.chunks import HEADER, PACK_MARK

JUNK = b"\xcd"


def record(layout, /, **fields):
    return layout.declaration.build({**layout.declaration.parse(bytes(layout.size)), **fields})


def table(layout, count, **columns):
    rows = np.zeros(count, layout.dtype)
    for name, column in columns.items():
        rows[name] = column
    return rows.tobytes()


def words(*values):
    return struct.pack(f"<{len(values)}I", *values)


def padded(data, unit, filler=b"\0"):
    return data + filler * (-len(data) % unit)


def listing(layout, rows, start=4):
    """A count, then from `start` a record for each dictionary of fields."""
    return words(len(rows)).ljust(start, b"\0") + b"".join(record(layout, **row) for row in rows)


def resource(name, *chunks):
    chunks = [(kind, padded(data, 16)) for kind, data in chunks]
    header = record(HEADER, first=len(chunks), size=sum(len(data) for _, data in chunks), hash=name_hash(name))
    return header + b"".join(record(HEADER, first=kind, size=len(data)) + data for kind, data in chunks)


def pack(*resources):
    return record(HEADER, first=len(resources), size=sum(map(len, resources)), hash=PACK_MARK) + b"".join(resources)
