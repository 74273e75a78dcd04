"""The server's optional password for creating rooms.

A device that has entered it gets a cookie with a proof (an HMAC of the password), and is not asked
again.
"""

import hmac
import secrets
import unicodedata

from starlette.requests import HTTPConnection
from starlette.responses import Response

from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.store.secrets import kept_secret
from tenphases.server.store.store import Store

_COOKIE = "tenphases-proof"


class Password:
    def __init__(self, password: str, store: Store) -> None:
        self._password, self._store = password, store
        self._key = ""

    async def check(self, connection: HTTPConnection) -> None:
        """Raise `HttpRefusal` (403) unless the request has the cookie that proves the password."""
        if not await self._is_proof(connection.cookies.get(_COOKIE, "")):
            raise HttpRefusal(403, "password_needed")

    async def admit(self, typed: str, answer: Response, *, is_secure: bool) -> None:
        """Set the proof cookie on `answer` if `typed` is the password, or raise `HttpRefusal`."""
        if not await self._is_proof(proof := await self._proof_of(typed)):
            raise HttpRefusal(403, "wrong_password")
        answer.set_cookie(
            _COOKIE,
            proof,
            max_age=limits.PASSWORD_KEPT_SECONDS,
            path="/api",
            secure=is_secure,
            httponly=True,
            samesite="strict",
        )

    async def _is_proof(self, given: str) -> bool:
        return hmac.compare_digest(given.encode(), (await self._proof_of(self._password)).encode())

    async def _proof_of(self, password: str) -> str:
        """Return the HMAC of a password, which is what the cookie holds.

        The HMAC's key stays in the database, so a cookie cannot be used to guess the password
        offline.
        """
        self._key = self._key or await kept_secret(self._store, "password", secrets.token_hex())
        # A phone's keyboard adds a space, and may compose й in another way.
        plain = unicodedata.normalize("NFC", password).strip().encode(errors="replace")
        return hmac.new(self._key.encode(), plain, "sha256").hexdigest()
