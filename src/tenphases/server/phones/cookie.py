"""The cookie with the secret that unlocks a browser's backup of its tokens and settings."""

import secrets
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from tenphases.server import limits
from tenphases.server.store.secrets import kept_secret
from tenphases.server.store.store import Store


class Secrets(NamedTuple):
    present: str
    """The secret that unlocks the server's copy of this browser's tokens and settings, or ""."""
    replaced: str = ""
    """The secret of the server's previous copy of this browser's tokens and settings, or "".

    That copy is erased once the browser saves with its new cookie.
    """


class PhoneCookie:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._suffix = ""

    async def read(self, request: Request) -> Secrets:
        present, _, replaced = request.cookies.get(await self._name(request), "").partition(".")
        return Secrets(present, replaced)

    async def write(self, request: Request, answer: Response, kept: Secrets) -> None:
        answer.set_cookie(
            await self._name(request),
            ".".join(filter(None, kept)),
            max_age=limits.PHONE_KEPT_SECONDS,
            path="/api/phone",
            secure=_is_secure(request),
            httponly=True,
            samesite="strict",
        )

    async def _name(self, request: Request) -> str:
        """Return the cookie's name, which has a random suffix that is stored in the database.

        Cookies ignore ports, so two servers on one host would otherwise overwrite each other's.
        """
        self._suffix = self._suffix or await kept_secret(self._store, "phone", secrets.token_hex(4))
        return f"{'__Secure-' if _is_secure(request) else ''}tenphases-phone-{self._suffix}"


def _is_secure(request: Request) -> bool:
    """Return whether the browser used HTTPS. Behind a proxy or tunnel, only `Origin` shows that."""
    return request.headers.get("origin", "").startswith("https:")
