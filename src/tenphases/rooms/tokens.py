"""Secrets. A client holds the token; a room keeps and compares only its hash."""

import base64
import hashlib
from random import Random


def new_token(random: Random) -> str:
    return base64.urlsafe_b64encode(random.randbytes(32)).rstrip(b"=").decode()


def hash_token(token: str) -> str:
    # A token has 256 random bits, so a quick hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
