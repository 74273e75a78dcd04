"""Routes with which a browser subscribes to push notifications about its turns."""

from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from pydantic import TypeAdapter

from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.base.refusals import Conflict
from tenphases.rooms.base.request import Visit
from tenphases.rooms.base.room import Room
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.tables.table import Table
from tenphases.server.push.subscriptions import BrowserKeys, Subscriber, Subscription
from tenphases.server.routes.operations import TOKEN_SCHEME
from tenphases.server.routes.request import ServerRequest, bearer_token, state_of
from tenphases.server.wire.bodies import described_body, json_in

router = APIRouter(tags=["Push"])

_SCHEMA = TypeAdapter(Subscription).json_schema()
_SCHEMA["properties"]["keys"] = _SCHEMA.pop("$defs")[BrowserKeys.__name__]
_SECURED: dict[str, Any] = {"security": [{name: []} for name in TOKEN_SCHEME]}
_PUT: dict[str, Any] = {"status_code": 204, "openapi_extra": _SECURED | described_body(_SCHEMA)}
_DELETE: dict[str, Any] = {"status_code": 204, "openapi_extra": _SECURED}


@dataclass
class PushKey:
    key: str


@router.get("/api/push")
async def show_push_key(request: Request) -> PushKey:
    """Return the server's public key: the `applicationServerKey` for subscribing to push."""
    return PushKey((await state_of(request).backend.notifier.sender()).public_key)


@router.put("/api/tables/{code}/push", **_PUT)
async def subscribe_seat(request: Request, code: str) -> Response:
    """Subscribe this browser to push notifications, using a token from this table.

    The browser is notified when it is the turn of the token's person and they are away, at any of
    their games in the table's circle (its group of players).
    """
    return await _subscribe(request, code, Table)


@router.put("/api/circles/{code}/push", **_PUT)
async def subscribe_member(request: Request, code: str) -> Response:
    """Subscribe this browser to push notifications for a circle (a group of players).

    Use the token of any person in it. The browser is notified when it is that person's turn and
    they are away, at any of their games in the circle.
    """
    return await _subscribe(request, code, Circle)


@router.delete("/api/tables/{code}/push", **_DELETE)
async def unsubscribe_seat(request: Request, code: str) -> Response:
    """Stop push notifications for the caller's token, at this table and at all its other games."""
    return await _unsubscribe(request, code, Table)


@router.delete("/api/circles/{code}/push", **_DELETE)
async def unsubscribe_member(request: Request, code: str) -> Response:
    """Stop push notifications for the caller's token, in all games of this group of players."""
    return await _unsubscribe(request, code, Circle)


async def _subscribe(request: Request, code: str, kind: type[Room]) -> Response:
    served = ServerRequest(request, bearer_token(request))
    given, notifier = from_json(Subscription, json_in(request)), served.state.backend.notifier
    if served.state.tunnel:
        raise Conflict("no_push_when_shared")
    circle_id, token_hash = await _person(served, code, kind)
    served.state.allowances.subscriptions.spend(served.address)
    (await notifier.sender()).check(given)
    subscriber = Subscriber(given.endpoint, given.keys, served.language)
    await notifier.subscriptions.put(circle_id, token_hash, subscriber)
    return Response(status_code=204)


async def _unsubscribe(request: Request, code: str, kind: type[Room]) -> Response:
    served = ServerRequest(request, bearer_token(request))
    _, token_hash = await _person(served, code, kind)
    await served.state.backend.notifier.subscriptions.drop([token_hash])
    return Response(status_code=204)


async def _person(served: ServerRequest, typed_code: str, kind: type[Room]) -> tuple[str, str]:
    """Return the id of the room's group of players, and the hash of the caller's token."""
    opened = await served.find(typed_code, kind, reaches_hidden=True)
    circle = Visit(served, opened).at_circle()
    return circle.room.code, (await circle.read(Circle.asker)).token_hash or ""
