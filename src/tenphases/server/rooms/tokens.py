"""Secrets. A client holds the token; the server keeps and compares only its hash, the key."""

import hashlib
import secrets


def new_token() -> str:
    return secrets.token_urlsafe(32)


def key_of(token: str) -> str:
    # A token has 256 random bits, so a quick hash with no salt is enough.
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
