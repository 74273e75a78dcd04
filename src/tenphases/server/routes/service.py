"""Routes that belong to no room: what the page asks first, and what an operator watches."""

import io
import re
from random import SystemRandom

import segno
from fastapi import APIRouter, Request, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest

from tenphases import __version__
from tenphases.bots import LEVELS
from tenphases.engine.cards import FACES
from tenphases.engine.phases import PHASE_LISTS, random_phases
from tenphases.engine.refusals import Refusal
from tenphases.engine.rules import PRESETS, Rules
from tenphases.server.pads.pad_room import PadRoom
from tenphases.server.routes.bodies import Link, RulesToCheck, read_rules
from tenphases.server.routes.visit import address_of, find_room, site_of
from tenphases.server.tables.table_room import TableRoom
from tenphases.server.wire.answers import answer

router = APIRouter(tags=["The server"])

_ROOM_LINK = re.compile(r"https?://(?P<host>[^/@\s]+)/[tp]/[!-~]+", re.ASCII)


@router.head("/healthz", include_in_schema=False)  # as uptime monitors ask
@router.get("/healthz")
async def check_health() -> Response:
    """200 while the process answers. An outage of the database shows in `/metrics`."""
    return answer({"status": "ok"})


@router.get("/metrics", response_class=Response)
async def show_metrics() -> Response:
    """For Prometheus."""
    return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)


@router.get("/api/about")
def describe_server(request: Request) -> Response:
    """The `address` that guests can reach, and the presets, phase lists and bots on offer."""
    # Not async, so it runs in a thread: Windows is slow to list its addresses.
    lists = PHASE_LISTS | {"random": random_phases(SystemRandom())}
    return answer(
        {
            "version": __version__,
            "address": site_of(request).addresses.for_guests,
            "presets": {name: Rules.preset(name).to_json() for name in PRESETS},
            "phase_lists": {name: list(map(str, phases)) for name, phases in lists.items()},
            "bots": list(LEVELS),
            "card_points": {str(card.number or card): card.points for card in FACES},
        }
    )


@router.post("/api/rules")
async def check_rules(body: RulesToCheck) -> Response:
    """The rules spelled out, or why they cannot be played."""
    rules = read_rules(body.rules)
    return answer({"rules": rules.to_json(), "scored": rules.scored})


@router.get("/api/codes/{typed}")
async def look_up_code(request: Request, typed: str) -> Response:
    """Whether a code, typed in any way, is a table's or a pad's."""
    room = await find_room(request, typed, None, TableRoom, PadRoom)
    return answer({"kind": room.journal_type.kind, "code": room.code})


@router.post("/api/qr", response_class=Response)
async def draw_qr_code(request: Request, body: Link) -> Response:
    """An SVG QR code of a link to one of this server's tables or pads."""
    site, link = site_of(request), _ROOM_LINK.fullmatch(body.text)
    if not link or not site.addresses.is_our_host(link["host"]):
        raise Refusal("not_our_link")
    site.allowances.qr_codes.spend(address_of(request))
    drawing = io.BytesIO()
    # Choosing the best of the eight masks would take most of the time, and any of them scans.
    code = segno.make_qr(body.text, error="m", mask=2)
    code.save(drawing, kind="svg", scale=8, light="#fff", xmldecl=False, omitsize=True)
    return Response(drawing.getvalue(), media_type="image/svg+xml")
