"""Routes that back up a browser's tokens and settings, and move them to a new device."""

import asyncio
from functools import partial
from typing import Any, TypeVar

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, Field, ValidationError

from tenphases.engine.refusals import Refusal, excerpt
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.limits import ATTEMPT_LENGTHS
from tenphases.server.errors import HttpRefusal
from tenphases.server.phones import copies, moves
from tenphases.server.phones.copies import PhoneChanges, SavedPhone
from tenphases.server.phones.moves import Move, MovedPhone, PhoneMoveNews
from tenphases.server.phones.snapshot import EMPTY, Snapshot, as_json
from tenphases.server.phones.vault import Vault
from tenphases.server.routes.request import ServerRequest
from tenphases.server.wire.answers import answer
from tenphases.server.wire.bodies import described_body, json_in
from tenphases.server.wire.guard import DOUBTFUL

M = TypeVar("M", bound=BaseModel)

router = APIRouter(prefix="/api/phone", tags=["Phones"])


class PhoneToMove(Snapshot):
    replaces: str | None = None


class PhoneTicket(BaseModel):
    ticket: str


class PhoneTicketToRedeem(PhoneTicket):
    attempt: str = Field(min_length=ATTEMPT_LENGTHS[0], max_length=ATTEMPT_LENGTHS[-1])


def _described(body: type[BaseModel], answered: type[BaseModel]) -> dict[str, Any]:
    """Return FastAPI route options that describe `body` and `answered` in the OpenAPI document.

    This is for a route that parses its own body. Every `$ref` in the body's schema is inlined.
    """
    schema = body.model_json_schema()
    parts = schema.pop("$defs", {})

    def inlined(part: Any) -> Any:
        if not isinstance(part, dict):
            return part
        part = parts[part["$ref"].rpartition("/")[2]] if "$ref" in part else part
        return {name: inlined(value) for name, value in part.items()}

    return {"openapi_extra": described_body(inlined(schema)), "response_model": answered}


class _PhoneRequest(ServerRequest):
    def __init__(self, request: Request) -> None:
        # A browser sends the cookie unasked, so a request that may be another site's is refused.
        if DOUBTFUL in request.scope:
            raise HttpRefusal(403, "foreign_origin")
        super().__init__(request)
        allowances, store = self.state.allowances, self.state.backend.store
        allowances.phone_requests.spend(self.address)
        spend_block = partial(allowances.phone_blocks.spend, self.address)
        self.copies = Vault(store, Snapshot, "copy", spend_block)
        self.moves = Vault(store, Move, "move", spend_block)
        self.cookie = self.state.phone_cookie


@router.post("/fetch", response_model=Snapshot)
async def fetch_phone(request: Request) -> Response:
    """Return this browser's backup of its tokens and settings, which its cookie unlocks.

    The backup is empty if there is none. Otherwise the cookie is renewed.
    """
    served = _PhoneRequest(request)
    found = await copies.fetch(served.copies, cookie := await served.cookie.read(request))
    answered = await _answer(found or EMPTY)
    if found:
        await served.cookie.write(request, answered, cookie)
    return answered


@router.post("/save", **_described(PhoneChanges, SavedPhone))
async def save_phone(request: Request) -> Response:
    """Update this browser's backup: merge in `tokens` and `own`, and drop the `forgotten` tokens.

    `own` has the user's own items, such as their name and settings. Send the `id` that the last
    save returned. If it is missing or is not the id of the cookie's backup, the answer has a new
    `id`, the whole `snapshot` and a new cookie.
    """
    served = _PhoneRequest(request)
    changes = await _body(request, PhoneChanges)
    saved, cookie = await copies.save(served.copies, await served.cookie.read(request), changes)
    answered = await _answer(saved)
    if cookie:
        await served.cookie.write(request, answered, cookie)
    return answered


@router.post("/tickets", status_code=201, **_described(PhoneToMove, PhoneTicket))
async def issue_phone_ticket(request: Request) -> Response:
    """Start a transfer to another device, and return `ticket`, the secret that completes it.

    The transfer carries these `tokens` and `own`, the user's items such as name and settings. The
    ticket works once, within ten minutes. Give an earlier, unused ticket as `replaces` to cancel
    it.
    """
    served = _PhoneRequest(request)
    served.state.allowances.phone_moves.spend(served.address)
    phone, cookie = await _body(request, PhoneToMove), await served.cookie.read(request)
    if phone.replaces:
        await served.moves.erase(phone.replaces, if_unchanged=True)
    snapshot = Snapshot(tokens=phone.tokens, own=phone.own)
    ticket = await moves.issue(served.moves, snapshot, cookie.present)
    return await _answer(PhoneTicket(ticket=ticket), 201)


@router.post("/tickets/redeem", **_described(PhoneTicketToRedeem, MovedPhone))
async def redeem_phone_ticket(request: Request) -> Response:
    """Complete a transfer on the new device, and return the old device's data as `snapshot`.

    `ticket` is the single-use secret that the old device got when it started the transfer. Each
    token in the data is new, and the old ones stop working. `attempt` is a random string: repeating
    the request with the same one returns the same tokens.
    """
    served = _PhoneRequest(request)
    served.state.allowances.phone_moves.spend(served.address)
    body = await _body(request, PhoneTicketToRedeem)
    return await _answer(
        await moves.redeem(served, served.moves, served.copies, body.ticket, body.attempt)
    )


@router.post("/tickets/check", **_described(PhoneTicket, PhoneMoveNews))
async def check_phone_ticket(request: Request) -> Response:
    """Return the `state` of a transfer to a new device: `waiting`, `moved` or `expired`.

    `ticket` is the secret that starting the transfer returned. After the transfer, `moved` has the
    first characters of each old token that was replaced.
    """
    served = _PhoneRequest(request)
    body = await _body(request, PhoneTicket)
    return await _answer(await moves.news_of(served.moves, body.ticket))


async def _body(request: Request, kind: type[M]) -> M:
    """Parse the request's JSON body as `kind`. Raise `Refusal` if it is invalid.

    This runs in a thread, since years' worth of tokens are slow to validate.
    """
    try:
        return await asyncio.to_thread(lambda: kind.model_validate(json_in(request)))
    except ValidationError as error:
        first = error.errors()[0]
        if not (field := excerpt(".".join(map(str, first["loc"])))):
            raise Refusal("bad_json") from None
        is_missing = first["type"] == "missing"
        raise Refusal("field_missing" if is_missing else "field_wrong", field=field) from None


async def _answer(content: BaseModel, status: int = 200) -> Response:
    return answer(Encoded(await asyncio.to_thread(as_json, content)), status)
