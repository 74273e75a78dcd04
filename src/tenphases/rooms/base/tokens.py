"""Tokens, the secrets that identify people. A phone holds a token; a circle keeps only its hash."""

import base64
import hashlib
from random import Random

SUFFIX_MARK = "~"
"""The separator in a token of the form `<phone owner's token>~<person id>`.

Such a token gives access to the seat of a person who has no token of their own, and who plays on
someone else's phone.
"""

_LONGEST_SUFFIX = 40


def new_token(random: Random) -> str:
    return _written(random.randbytes(32))


def derived_token(*parts: str) -> str:
    """Return a token computed from the secret `parts`, so that a retry gets the same token."""
    return _written(hashlib.sha256(" ".join(parts).encode(errors="replace")).digest())


def hash_token(token: str) -> str:
    """Return the SHA-256 hash of a token. Any `~<person id>` suffix is appended unhashed."""
    secret, mark, suffix = token.partition(SUFFIX_MARK)
    # A token has 256 random bits, so a quick hash with no salt is enough.
    digest = hashlib.sha256(secret.encode(errors="replace")).hexdigest()
    return digest + mark + suffix[:_LONGEST_SUFFIX]


def without_suffix(token_or_hash: str | None) -> str:
    return (token_or_hash or "").partition(SUFFIX_MARK)[0]


def _written(secret: bytes) -> str:
    return base64.urlsafe_b64encode(secret).rstrip(b"=").decode()
