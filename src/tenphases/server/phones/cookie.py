"""The cookie that holds the secret of a browser's copy."""

import secrets
from typing import NamedTuple

from starlette.requests import Request
from starlette.responses import Response

from tenphases.server import limits
from tenphases.server.store.secrets import kept_secret
from tenphases.server.store.store import Store


class Secrets(NamedTuple):
    present: str
    replaced: str = ""
    """That of the copy before, which is erased once the browser shows that it has the new one."""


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
        """Cookies ignore ports, so each database has a name of its own."""
        self._suffix = self._suffix or await kept_secret(self._store, "phone", secrets.token_hex(4))
        return f"{'__Secure-' if _is_secure(request) else ''}tenphases-phone-{self._suffix}"


def _is_secure(request: Request) -> bool:
    """Behind a proxy or a tunnel, only `Origin` says how the browser came."""
    return request.headers.get("origin", "").startswith("https:")
