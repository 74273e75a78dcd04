"""What every request passes first: whose site sent it, and how large it is."""

import asyncio
from contextlib import nullcontext
from functools import lru_cache

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenphases.engine.record_file import LARGEST_RECORD_BYTES
from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.errors import HttpRefusal
from tenphases.server.wire.addresses import Addresses
from tenphases.server.wire.answers import refused
from tenphases.server.wire.protocols import ARRIVED

# Older Safari does not count a page's own sockets as 'self', so they are named.
_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; connect-src 'self' ws://{0} wss://{0}; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = [
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"same-origin"),
    (b"cross-origin-resource-policy", b"same-origin"),
]
_FOR_THE_API = [
    *_ALWAYS,
    (b"cache-control", b"no-store"),
    (b"content-security-policy", b"default-src 'none'; frame-ancestors 'none'"),
]


class Guard:
    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app = app
        self._addresses = addresses
        self._is_our_host = lru_cache(256)(addresses.is_our_host)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = {name.decode("latin-1"): v.decode("latin-1") for name, v in scope["headers"]}
        try:
            self._check_site(scope["path"], headers)
            if scope["type"] == "http":
                receive = await _with_checked_body(scope, receive, headers)
                send = self._with_safety_headers(send, scope["path"], headers["host"])
        except ClientDisconnect:
            return None
        except Refusal as refusal:
            if scope["type"] == "websocket":
                return await send({"type": "websocket.close"})
            return await refused(refusal, headers)(scope, receive, send)
        return await self._app(scope, receive, send)

    def _check_site(self, path: str, headers: dict[str, str]) -> None:
        host, origin = headers.setdefault("host", "localhost"), headers.get("origin")
        if not self._is_our_host(host):
            raise HttpRefusal(403, "foreign_host")
        if origin is not None and not self._addresses.is_our_origin(origin, host):
            raise HttpRefusal(403, "foreign_origin")
        # An image or a frame sends no Origin, yet could use up an address's wrong codes.
        if path.startswith("/api/") and headers.get("sec-fetch-site", "").endswith("-site"):
            raise HttpRefusal(403, "foreign_origin")

    def _with_safety_headers(self, send: Send, path: str, host: str) -> Send:
        added = _FOR_THE_API
        if not path.startswith("/api/"):
            public = self._addresses.public
            policy = _POLICY.format(host)
            if public and not public.endswith(f"//{host}"):  # a proxy may have changed the Host
                policy = policy.replace("; object-src", f" ws{public[4:]}; object-src")
            added = [*_ALWAYS, (b"content-security-policy", policy.encode("latin-1"))]

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        return send_safely


async def _with_checked_body(scope: Scope, receive: Receive, headers: dict[str, str]) -> Receive:
    """The body can be received again, and is also left in the scope."""
    is_record = scope["path"].startswith("/api/records/")
    _check_size(int(headers.get("content-length", 0)), is_record)
    body, is_coming = bytearray(), True
    try:
        # Most requests arrive in one piece, and need no timer.
        async with nullcontext() if ARRIVED in scope else asyncio.timeout(limits.REQUEST_SECONDS):
            while is_coming:
                message = await receive()
                if message["type"] == "http.disconnect":
                    raise ClientDisconnect
                body += message.get("body", b"")
                is_coming = message.get("more_body", False)
                _check_size(len(body), is_record)
    except TimeoutError:
        raise HttpRefusal(408, "too_slow") from None
    if body and headers.get("content-type") != "application/json":
        # `curl -d` calls its JSON a form. Other sites are kept out by Origin, not by this type.
        others = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*others, (b"content-type", b"application/json")]
    scope["body"] = bytes(body)
    unread: list[Message] = [{"type": "http.request", "body": scope["body"]}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again


def _check_size(size: int, is_record: bool) -> None:
    if is_record and size > LARGEST_RECORD_BYTES:
        raise HttpRefusal(413, "file_too_large", megabytes=LARGEST_RECORD_BYTES // 1_000_000)
    if not is_record and size > limits.BODY_BYTES:
        raise HttpRefusal(413, "body_too_large", kilobytes=limits.BODY_BYTES // 1024)
