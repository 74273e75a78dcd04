"""Routes for health checks, metrics, the server's password, looking up codes, and QR codes."""

import io
import re
from dataclasses import dataclass

import segno
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tenphases.engine.refusals import Refusal
from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.operations import KINDS
from tenphases.server.routes.request import ServerRequest, state_of
from tenphases.server.wire.answers import answer
from tenphases.server.wire.bodies import body_like, json_in

router = APIRouter(tags=["The server"])

_LONGEST_LINK = 400
_ROOM_LINK = re.compile(r"https?://(?P<host>[^/@\s]+)/(?:[tpc]/|#phone=)[!-~]+", re.ASCII)


@dataclass
class FoundRoom:
    kind: str
    code: str


@dataclass
class Link:
    text: str


@dataclass
class GivenPassword:
    password: str


@router.head("/healthz", include_in_schema=False)  # as uptime monitors ask
@router.get("/healthz")
async def check_health(request: Request) -> Response:
    """Answer 503 if the SQLite file is gone or damaged, and otherwise 200.

    The `status` is `ok` or `disk_nearly_full`. A temporary outage of the database does not fail
    this check, and shows in `/metrics` instead.
    """
    state = state_of(request)
    await state.backend.store.check_file()
    is_full = state.disk and state.disk.is_nearly_full()
    return answer({"status": "disk_nearly_full" if is_full else "ok"})


@router.get("/metrics", response_class=Response)
async def show_metrics() -> Response:
    """Return the server's counters, in Prometheus's text format."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.get("/api/codes/{typed}")
async def look_up_code(request: Request, typed: str) -> FoundRoom:
    """Return the kind of room that a typed code names, and the code in its standard form.

    The kind is a table, a score pad or a circle (a group of friends).
    """
    kinds = (each.room_type for each in KINDS)
    display = (await ServerRequest(request).find(typed, *kinds)).display
    return FoundRoom(display.room_type.kind, display.public_code)


@router.post("/api/password", status_code=204, openapi_extra=body_like(GivenPassword))
async def give_password(request: Request) -> Response:
    """Check the server's password, and set a cookie that lets a device make games and groups."""
    served, body = ServerRequest(request), from_json(GivenPassword, json_in(request))
    given = Response(status_code=204)
    if password := served.state.password:
        served.state.allowances.passwords.spend(served.address)
        is_secure = request.headers.get("origin", "").startswith("https:")
        await password.admit(body.password, given, is_secure=is_secure)
    return given


@router.post("/api/qr", response_class=Response, openapi_extra=body_like(Link))
async def draw_qr_code(request: Request) -> Response:
    """Return an SVG QR code of a link to a table, score pad or group of friends on this server."""
    body = from_json(Link, json_in(request))
    if len(body.text) > _LONGEST_LINK:
        raise Refusal("field_wrong", field="text")
    served, link = ServerRequest(request), _ROOM_LINK.fullmatch(body.text)
    if not link or not served.state.addresses.is_our_host(link["host"]):
        raise Refusal("not_our_link")
    served.state.allowances.qr_codes.spend(served.address)
    drawing = io.BytesIO()
    # Choosing the best of the eight masks would take most of the time, and any of them scans.
    code = segno.make_qr(body.text, error="m", mask=2)
    code.save(drawing, kind="svg", scale=8, light="#fff", xmldecl=False, omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")
