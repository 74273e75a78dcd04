"""Routes for looking back at a game. Each takes a record file's bytes, and stores nothing."""

from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Request, Response

from tenphases.server import looking_back
from tenphases.server.routes.visit import address_of, site_of
from tenphases.server.wire.answers import answer, language_of

router = APIRouter(prefix="/api/records", tags=["Looking back"])

_TAKES_A_RECORD: dict[str, Any] = {
    "requestBody": {
        "required": True,
        "description": "A record file, as `GET /api/tables/{code}/record` gives it.",
        "content": {"application/json": {"schema": {"type": "object"}}},
    }
}


async def _record_file(request: Request) -> bytes:
    site_of(request).allowances.look_backs.spend(address_of(request))
    return await request.body()


Saved = Annotated[bytes, Depends(_record_file)]


@router.post("/summary", openapi_extra=_TAKES_A_RECORD)
async def summarize(request: Request, saved: Saved) -> Response:
    """The players, the rules, the winner and the result of each finished round."""
    return answer(await site_of(request).rooms.workers.records.run(looking_back.summary, saved))


@router.post("/replay", openapi_extra=_TAKES_A_RECORD)
async def replay(
    request: Request, saved: Saved, number: Annotated[int, Query(alias="round")]
) -> Response:
    """A finished round move by move, with every hand shown."""
    records = site_of(request).rooms.workers.records
    return answer(await records.run(looking_back.replay, saved, number))


@router.post("/review", openapi_extra=_TAKES_A_RECORD)
async def review(request: Request, saved: Saved) -> Response:
    """Each player's costliest decisions, and their luck."""
    reviews = site_of(request).rooms.workers.reviews
    return answer(await reviews.run(looking_back.reviewed, saved, language_of(request.headers)))
