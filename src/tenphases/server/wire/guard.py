"""Middleware that checks every request first: which site sent it, and how large it is."""

from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tenphases.engine.refusals import Refusal
from tenphases.server.errors import HttpRefusal
from tenphases.server.wire.addresses import Addresses
from tenphases.server.wire.answers import refused
from tenphases.server.wire.bodies import receive_body
from tenphases.web.pocket_site import POCKET_POLICY

DOUBTFUL = "tenphases.doubtful"
"""The ASGI scope key that marks a request as possibly sent by another site's page."""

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
_FOR_THE_POCKET = [
    *_ALWAYS,
    (b"content-security-policy", f"{POCKET_POLICY}; frame-ancestors 'none'".encode()),
]


class Guard:
    """Middleware that refuses other sites' requests and large bodies, and adds security headers."""

    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self._app = app
        self._addresses = addresses

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = {name.decode("latin-1"): v.decode("latin-1") for name, v in scope["headers"]}
        try:
            self._check_site(scope["path"], headers)
            if _is_doubtful(headers):
                scope[DOUBTFUL] = True
            if scope["type"] == "http":
                await receive_body(scope, receive, int(headers.get("content-length", 0)))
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
        if not self._addresses.is_our_host(host):
            raise HttpRefusal(403, "foreign_host")
        if origin is not None and not self._addresses.is_our_origin(origin, host):
            raise HttpRefusal(403, "foreign_origin")
        # An image or a frame sends no Origin, yet could use up an address's wrong codes.
        if path.startswith("/api/") and headers.get("sec-fetch-site", "").endswith("-site"):
            raise HttpRefusal(403, "foreign_origin")

    def _with_safety_headers(self, send: Send, path: str, host: str) -> Send:
        added = _FOR_THE_API
        if path.startswith("/pocket/"):
            added = _FOR_THE_POCKET
        elif not path.startswith("/api/"):
            public = self._addresses.outside
            policy = _POLICY.format(host)
            if public and not public.endswith(f"//{host}"):  # a proxy may have changed the Host
                policy = policy.replace("; object-src", f" ws{public[4:]}; object-src")
            added = [*_ALWAYS, (b"content-security-policy", policy.encode("latin-1"))]

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message["headers"], *added]
            await send(message)

        return send_safely


def _is_doubtful(headers: dict[str, str]) -> bool:
    """Whether another site's page may have made a browser send this request.

    Over plain HTTP a browser sends no `Sec-Fetch-Site`. Our page sends JSON's content type with
    every call, which no other site's page may.
    """
    is_browser = "referer" in headers or headers.get("user-agent", "").startswith("Mozilla/")
    is_json = headers.get("content-type") == "application/json"
    return is_browser and not is_json and "origin" not in headers
