"""Secrets. A client holds the token; a room keeps and compares only its hash."""

import base64
import hashlib
from random import Random

SUFFIX_MARK = "~"
"""What follows it is not hashed. So a room that knows only the hash of a device's token can give
that device a second seat, which the token opens with the suffix added."""

_LONGEST_SUFFIX = 40
_UNHELD = "-"


def new_token(random: Random) -> str:
    return _written(random.randbytes(32))


def token_for_attempt(ticket: str, attempt: str) -> str:
    """The same each time, so that a device whose answer was lost can ask again."""
    return _written(hashlib.sha256(f"{ticket} {attempt}".encode(errors="replace")).digest())


def hash_token(token: str) -> str:
    secret, mark, suffix = token.partition(SUFFIX_MARK)
    # A token has 256 random bits, so a quick hash with no salt is enough.
    digest = hashlib.sha256(secret.encode(errors="replace")).hexdigest()
    return digest + mark + suffix[:_LONGEST_SUFFIX]


def unheld_hash(holder: int) -> str:
    """For a place that no device has. No token has this hash."""
    return f"{_UNHELD}{holder}"


def is_held(token_hash: str) -> bool:
    return not token_hash.startswith(_UNHELD)


def _written(secret: bytes) -> str:
    return base64.urlsafe_b64encode(secret).rstrip(b"=").decode()
