"""Secrets. A phone holds a token, and a circle keeps and compares only its hash."""

import base64
import hashlib
from random import Random

SUFFIX_MARK = "~"
"""A companion's token, this mark and a person's id open the seat of that person with no token."""

_LONGEST_SUFFIX = 40


def new_token(random: Random) -> str:
    return _written(random.randbytes(32))


def derived_token(*parts: str) -> str:
    """Return the same token for the same secret parts, so that a request can be repeated."""
    return _written(hashlib.sha256(" ".join(parts).encode(errors="replace")).digest())


def hash_token(token: str) -> str:
    """Return the token's hash, followed by its suffix if it has one."""
    secret, mark, suffix = token.partition(SUFFIX_MARK)
    # A token has 256 random bits, so a quick hash with no salt is enough.
    digest = hashlib.sha256(secret.encode(errors="replace")).hexdigest()
    return digest + mark + suffix[:_LONGEST_SUFFIX]


def without_suffix(token_or_hash: str | None) -> str:
    return (token_or_hash or "").partition(SUFFIX_MARK)[0]


def _written(secret: bytes) -> str:
    return base64.urlsafe_b64encode(secret).rstrip(b"=").decode()
