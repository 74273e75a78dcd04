"""What every request passes first: whose site sent it, and how large it is."""

import asyncio
from contextlib import suppress
from functools import lru_cache
from json import JSONDecodeError

from starlette.requests import ClientDisconnect, Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenphases.engine.json_bytes import DEEPEST_NESTING, read_json
from tenphases.engine.record_file import LARGEST_RECORD_BYTES
from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.errors import Declined
from tenphases.server.wire.addresses import Addresses
from tenphases.server.wire.answers import refused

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
            raise Declined(403, "foreign_host")
        if origin is not None and not self._addresses.is_our_origin(origin, host):
            raise Declined(403, "foreign_origin")
        # An image or a frame sends no Origin, yet could use up an address's wrong codes.
        if path.startswith("/api/") and headers.get("sec-fetch-site", "").endswith("-site"):
            raise Declined(403, "foreign_origin")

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
    is_record = scope["path"].startswith("/api/records/")
    most = LARGEST_RECORD_BYTES if is_record else limits.BODY_BYTES
    too_large = (
        Declined(413, "file_too_large", megabytes=most // 1_000_000)
        if is_record
        else Declined(413, "body_too_large", kilobytes=most // 1024)
    )
    if int(headers.get("content-length", 0)) > most:
        raise too_large
    body = bytearray()
    try:
        async with asyncio.timeout(limits.REQUEST_SECONDS):
            async for chunk in Request(scope, receive).stream():
                body += chunk
                if len(body) > most:
                    raise too_large
    except TimeoutError:
        raise Declined(408, "too_slow") from None
    if body and not is_record:
        if body.count(b"[") + body.count(b"{") > DEEPEST_NESTING:
            with suppress(JSONDecodeError, UnicodeError):  # the route names these
                read_json(bytes(body))
        # `curl -d` calls its JSON a form. Other sites are kept out by Origin, not by this type.
        others = [header for header in scope["headers"] if header[0] != b"content-type"]
        scope["headers"] = [*others, (b"content-type", b"application/json")]
    scope["body"] = bytes(body)
    unread: list[Message] = [{"type": "http.request", "body": scope["body"]}]

    async def receive_again() -> Message:
        return unread.pop() if unread else await receive()

    return receive_again
