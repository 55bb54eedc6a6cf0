"""Who may join: the password's challenge and response, and the comparison of game data."""

import functools
import hashlib
import hmac
import secrets
from collections.abc import Mapping
from dataclasses import dataclass

from coney.net.settings import PASSWORD_BURST, PASSWORD_TRIES_PER_SECOND, Allowance
from coney.net.text import clean_text

NONCE_BYTES = 16
_ROUNDS = 100_000  # what each guess costs someone who has overheard a join
_MOST_ADDRESSES = 4096
_MOST_NAMED = 4


@dataclass(frozen=True)
class Identity:
    name: str = "Player"
    password: str = ""
    character: str = ""


@functools.lru_cache(maxsize=1)
def _key(password: str, salt: bytes) -> bytes:
    return hashlib.pbkdf2_hmac("sha256", password.encode(errors="replace"), salt, _ROUNDS)


def prove(password: str, salt: bytes, nonce: bytes) -> bytes:
    return hmac.digest(_key(password, salt), nonce, "sha256")


class Lock:
    """Checks proofs of a password, a few wrong ones a minute from each address."""

    def __init__(self, password: str) -> None:
        self.salt = secrets.token_bytes(NONCE_BYTES) if password else b""
        self._key = _key(password, self.salt) if password else b""
        self._tries: dict[str, Allowance] = {}

    def refusal(self, address: str, nonce: bytes, proof: bytes, now: float) -> str | None:
        if not self._key:
            return None
        tries = self._tries.get(address) or Allowance(PASSWORD_TRIES_PER_SECOND, PASSWORD_BURST, now)
        if tries.left(now) < 1:
            return "too many wrong passwords; wait a minute and try again"
        if hmac.compare_digest(proof, hmac.digest(self._key, nonce, "sha256")):
            return None
        tries.spend(now)
        self._tries[address] = tries
        if len(self._tries) > _MOST_ADDRESSES:
            del self._tries[next(iter(self._tries))]
        return "wrong password; ask the host for it and give it with --password"


def data_differences(server: Mapping[str, str], own: Mapping[str, str]) -> str:
    """What differs between two simulation digests, and on which side. Empty when they agree."""
    found = []
    for name in sorted({*server, *own}):
        if server.get(name) != own.get(name):
            how = (
                "differs" if name in server and name in own else "is missing here" if name in server else "is only here"
            )
            found.append(f"{clean_text(name, 80)} {how}")
    more = f", and {len(found) - _MOST_NAMED} more" if len(found) > _MOST_NAMED else ""
    return ", ".join(found[:_MOST_NAMED]) + more
