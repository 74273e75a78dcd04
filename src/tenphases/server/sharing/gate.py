"""Middleware for while a tunnel runs, when guests' requests seem to come from this machine."""

from starlette.datastructures import Headers
from starlette.responses import Response
from starlette.types import ASGIApp, Receive, Scope, Send

from tenphases.server.errors import HttpRefusal
from tenphases.server.sharing.switch import TunnelSwitch
from tenphases.server.wire.answers import refused


class TunnelGate:
    """Middleware for while a tunnel program gives the server a public URL.

    It answers the server's own test request to that URL, hides `/metrics` from guests, and ignores
    `X-Forwarded-For` if a guest could have forged it.
    """

    def __init__(self, app: ASGIApp, switch: TunnelSwitch) -> None:
        self._app, self._switch = app, switch

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if not (tunnel := self._switch.tunnel) or scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        if scope["type"] == "http" and scope["path"] == tunnel.probe.path:
            tunnel.probe.note(headers)
            answer = Response(tunnel.probe.content, headers={"Cache-Control": "no-store"})
            return await answer(scope, receive, send)
        is_forwarded = "x-forwarded-for" in headers
        # Unless the tunnel marks its guests, nothing tells them from this machine's own callers.
        if scope["path"] == "/metrics" and (is_forwarded or not tunnel.reports_addresses):
            return await refused(HttpRefusal(404, "not_found"), headers)(scope, receive, send)
        if is_forwarded and not tunnel.reports_addresses:  # then a guest wrote the header
            scope["client"] = ("127.0.0.1", 0)
        return await self._app(scope, receive, send)
