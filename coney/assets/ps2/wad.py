"""The disc's archive, opened."""

from coney.assets.formats.archive import Entry, entry_hash, read_directory, resource_file
from coney.assets.formats.binary import FormatError
from coney.assets.formats.chunks import Resource, read_resource
from coney.assets.ps2.files import Disc, DiscFile
from coney.assets.ps2.release import ARCHIVE, DIRECTORY
from coney.errors import ConeyError


class Wad:
    def __init__(self, disc: Disc) -> None:
        try:
            self.file = disc.file(ARCHIVE)
            self.entries = read_directory(disc.file(DIRECTORY).read())
        except FormatError as error:
            raise ConeyError(f"the archive of {disc.path} cannot be opened ({error}); copy the disc again") from None
        # The first entry with a hash wins.
        self._by_hash = {entry.name_hash: entry for entry in reversed(self.entries)}
        self.replaced: dict[int, DiscFile] = {}  # the player's overrides, by name hash

    def __contains__(self, name: str) -> bool:
        return entry_hash(name) in self._by_hash

    def find(self, name: str) -> Entry | None:
        return self._by_hash.get(entry_hash(name))

    def read_entry(self, entry: Entry) -> bytes:
        return self.file.read(entry.offset, entry.size)

    def locate(self, name_or_hash: str | int) -> DiscFile | None:
        hashed = entry_hash(name_or_hash) if isinstance(name_or_hash, str) else name_or_hash
        if (entry := self._by_hash.get(hashed)) is None:
            return None
        held = min(entry.size, max(self.file.size - entry.offset, 0))
        return self.replaced.get(hashed) or DiscFile(self.file.path, self.file.start + entry.offset, held)

    def read(self, name: str) -> bytes:
        if own := self.replaced.get(entry_hash(name)):
            return own.read()
        if (entry := self.find(name)) is None:
            raise FormatError(f"the archive has no entry with the hash {entry_hash(name):08x}")
        return self.read_entry(entry)

    def resource(self, name_or_hash: str | int) -> Resource:
        return read_resource(self.read(name_or_hash if isinstance(name_or_hash, str) else resource_file(name_or_hash)))
