"""The reference's traversal order, which scripts may lean on.

A table keeps its pairs in a dict. The order depends on the reference's row of hash nodes, and so on every insertion
and removal. Nothing is spent on it until a traversal asks: the dict remembers the insertions, a log remembers the
removals, and a `Layout` plays both back.
"""

from collections.abc import Callable
from functools import lru_cache
from itertools import islice
from typing import Any

SMALLEST = 4
_LONGEST_LOG = 4096


def nodes_for(expected: int) -> int:
    """How many nodes a constructor with that many items starts with."""
    return max(SMALLEST, 1 << expected.bit_length())


@lru_cache(maxsize=4096)
def _text_hash(start: str, length: int) -> int:
    value = length
    for letter in start:
        value ^= (value << 5) + (value >> 2) + ord(letter) & 0xFFFFFFFF
    return value


class Layout:
    __slots__ = ("_hashes", "_keys", "_live", "_log", "_longest", "_nodes", "_seen", "_size", "_spare", "known_order")

    def __init__(self, size: int) -> None:
        self._size = size
        self._seen = 0  # how many of the dict's keys, from its start, have been logged
        self._log: list[Any] = []  # inserted keys, and removed ones, each in a tuple
        self._longest = _LONGEST_LOG  # it is played back at this length, to bound its memory
        self._keys: list[Any] = []  # by node; empty until the first playback
        self.known_order: list[Any] | None = None

    @classmethod
    def without_nils(cls, pairs: dict[Any, Any], size: int) -> "Layout":
        """Take the nils out of a constructor's pairs. Each has still had its node."""
        layout = cls(size)
        log = layout._log = list(pairs)
        for place, key in enumerate(log):
            if pairs[key] is None:
                del pairs[key]
                log[place] = (key,)
        layout._seen = len(pairs)
        return layout

    def footprint(self) -> int:
        return 200 + 8 * len(self._log) + 100 * len(self._keys)

    def remove(self, pairs: dict[Any, Any], key: Any) -> None:
        """Clear a field. Like the reference, this takes a node even for a key that was never there."""
        if len(pairs) != self._seen:
            self._log_insertions(pairs)
        if key in pairs:
            del pairs[key]
            self._seen -= 1
        self.known_order, log = None, self._log
        log.append((key,))
        if len(log) > self._longest:
            self._play()

    def order(self, pairs: dict[Any, Any], spend: Callable[[int], None]) -> list[Any]:
        """The keys in order. It is the same list for as long as the table has the same keys."""
        if self.known_order is None or len(pairs) != self._seen:
            self._catch_up(pairs)
            spend(self._size // 2)
            self.known_order = [key for key in self._keys if key in pairs]
        return self.known_order

    def following(self, pairs: dict[Any, Any], key: Any) -> tuple[Any, int]:
        """The key after `key`, or None, and how many nodes it took to find. KeyError if `key` has no node."""
        if self._log or len(pairs) != self._seen or not self._keys:
            self._catch_up(pairs)
        keys = self._keys
        first = 0 if key is None else self._nodes[key] + 1
        for node in range(first, self._size):
            if keys[node] in pairs:
                return keys[node], node - first
        return None, self._size - first

    def _catch_up(self, pairs: dict[Any, Any]) -> None:
        self.known_order = None
        self._log_insertions(pairs)
        self._play()

    def _log_insertions(self, pairs: dict[Any, Any]) -> None:
        self._log += list(islice(reversed(pairs), len(pairs) - self._seen))[::-1]
        self._seen = len(pairs)
        self._longest = max(self._longest, _LONGEST_LOG + 4 * self._seen)

    def _play(self) -> None:
        if not self._keys:
            self._live: set[Any] = set()
            self._hashes: dict[Any, int] = {}
            self._clear(self._size)
        live = self._live
        for entry in self._log:
            removed = type(entry) is tuple
            key = entry[0] if removed else entry
            if key not in self._nodes:
                self._insert(key)
            if removed:
                live.discard(key)
            else:
                live.add(key)
        self._log.clear()
        self._longest = _LONGEST_LOG + 4 * self._seen

    def _clear(self, size: int) -> None:
        self._size = size
        self._keys = [None] * size
        self._nodes: dict[Any, int] = {}
        self._spare = size - 1

    def _insert(self, key: Any) -> None:
        if type(key) is float:
            code = int(key) if -(2.0**31) <= key < 2.0**31 else 0
        elif type(key) is str:
            code = _text_hash(key[: len(key) // (len(key) >> 5 | 1)], len(key))
        else:
            code = len(self._hashes)  # the reference uses the address; this, unlike that, repeats from run to run
        self._hashes[key] = code
        evicted = self._place(key)
        if self._spare >= 0:
            return
        # The row is full. The new key has no value yet, unless it still holds that of the key it evicted.
        kept = [each for each in self._keys if each in self._live or (each is key and evicted in self._live)]
        quarter = self._size // 4
        if len(kept) >= 3 * quarter:
            self._clear(2 * self._size)
        else:
            self._clear(max(SMALLEST, self._size // 2) if len(kept) <= quarter else self._size)
        self._hashes = {each: self._hashes[each] for each in kept}
        for each in kept:
            self._place(each)
        if key not in self._nodes:
            self._insert(key)

    def _place(self, key: Any) -> Any:
        """Give the key a node, and return the key that had to move for it, if any."""
        keys, mask = self._keys, self._size - 1
        node = self._hashes[key] & mask
        occupant, evicted = keys[node], None
        if occupant is not None:
            if self._hashes[occupant] & mask == node:
                node = self._spare
            else:
                evicted = keys[self._spare] = occupant
                self._nodes[occupant] = self._spare
        keys[node] = key
        self._nodes[key] = node
        while self._spare >= 0 and keys[self._spare] is not None:
            self._spare -= 1
        return evicted
