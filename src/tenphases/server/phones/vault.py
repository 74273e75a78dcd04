"""Encrypted rows of the database. Only a row's secret, which is never stored, finds or opens it."""

import asyncio
import hmac
import json
import math
import secrets
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Generic, NoReturn, TypeVar

from pydantic import BaseModel
from sqlalchemy import ColumnElement, select

from tenphases.rooms.base.refusals import Unavailable
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.phones.snapshot import as_json
from tenphases.server.store.schema import phones
from tenphases.server.store.store import Store

M = TypeVar("M", bound=BaseModel)

_NONCE_BYTES = 12
_MOST_TRIES = 10


@dataclass(frozen=True, slots=True)
class Vault(Generic[M]):
    """Encrypted, expiring storage for models of one `kind`, each found and unlocked by a secret."""

    store: Store
    kind: type[M]
    purpose: str
    """A label mixed into each row id and key, so that one vault's secret is useless in another."""
    spend_block: Callable[[], None]
    """Called once for each 4 KB block that a write adds. It raises to enforce a rate limit."""

    def id_of(self, secret: str) -> str:
        return self._derived(secret, "id").hex()

    async def read(self, secret: str) -> M | None:
        rows = await self.store.select(select(phones.c.body).where(self._is_row(secret)))
        return await asyncio.to_thread(self._decrypted, secret, rows[0].body) if rows else None

    async def add(self, content: M, seconds: float) -> str:
        """Store `content` for `seconds`, and return the new secret that unlocks it."""
        secret = secrets.token_urlsafe(32)
        body = await self._body(secret, content, old_bytes=0)
        row = {"id": self.id_of(secret), "version": 1, "expires_at": time.time() + seconds}
        await self.store.execute(phones.insert().values(**row, body=body))
        return secret

    async def change(self, secret: str, change: Callable[[M], M], seconds: float) -> M | None:
        """Replace the stored content with `change(content)`, and keep it for `seconds` from now.

        Return the new content, or None if `secret` unlocks no row. `change` runs again if another
        writer came first, and `Unavailable` is raised if that keeps happening.
        """
        query = select(phones.c.version, phones.c.body).where(self._is_row(secret))
        for _ in range(_MOST_TRIES):
            if not (rows := await self.store.select(query)):
                return None
            ((version, old),) = rows
            if (kept := await asyncio.to_thread(self._decrypted, secret, old)) is None:
                return None
            body = await self._body(secret, content := change(kept), len(old))
            update = phones.update().where(self._is_row(secret), phones.c.version == version)
            row = {"version": version + 1, "expires_at": time.time() + seconds, "body": body}
            if await self.store.execute(update.values(row)):
                return content
        raise Unavailable("busy")

    async def renew(self, secret: str, seconds: float) -> None:
        update = phones.update().where(self._is_row(secret))
        await self.store.execute(update.values(expires_at=time.time() + seconds))

    async def erase(self, secret: str, *, if_unchanged: bool = False) -> None:
        erasing = phones.delete().where(self._is_row(secret))
        await self.store.execute(erasing.filter_by(version=1) if if_unchanged else erasing)

    def _is_row(self, secret: str) -> ColumnElement[bool]:
        return (phones.c.id == self.id_of(secret)) & (phones.c.expires_at > time.time())

    def _derived(self, secret: str, use: str) -> bytes:
        """Derive the row's id or its encryption key, as `use` says, from the secret.

        A secret has 256 random bits, so a quick hash with no salt is enough.
        """
        label = f"{self.purpose} {use}".encode()
        return hmac.digest(secret.encode(errors="replace"), label, "sha256")

    async def _body(self, secret: str, content: M, old_bytes: int) -> bytes:
        body = await asyncio.to_thread(self._encrypted, secret, content)
        for _ in range(_blocks(len(body)) - _blocks(old_bytes)):
            self.spend_block()
        return body

    def _encrypted(self, secret: str, content: M) -> bytes:
        # Imported on first use, so that the server starts sooner.
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        written, nonce = as_json(content), secrets.token_bytes(_NONCE_BYTES)
        if len(written) > limits.PHONE_BYTES:
            raise HttpRefusal(413, "body_too_large", kilobytes=limits.PHONE_BYTES // 1024)
        cipher = AESGCM(self._derived(secret, "key"))
        return nonce + cipher.encrypt(nonce, zlib.compress(written), None)

    def _decrypted(self, secret: str, body: bytes) -> M | None:
        """Decrypt and parse a row's body. Return None if it is damaged, so it counts as missing."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        cipher = AESGCM(self._derived(secret, "key"))
        try:
            packed = cipher.decrypt(body[:_NONCE_BYTES], body[_NONCE_BYTES:], None)
            return self.kind.model_validate(json.loads(zlib.decompress(packed)))
        except (InvalidTag, ValueError):
            return None


async def keep_erasing_expired(store: Store) -> NoReturn:
    while True:
        with suppress(Unavailable):  # the database is down, and the store has logged that
            await store.execute(phones.delete().where(phones.c.expires_at <= time.time()))
        await asyncio.sleep(limits.PHONE_ERASING_SECONDS)


def _blocks(size: int) -> int:
    return math.ceil(size / limits.PHONE_BLOCK_BYTES)
