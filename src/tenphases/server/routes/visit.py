"""From a request to its room: the code, the token, and the limit on guessing codes."""

from dataclasses import dataclass
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.security import HTTPBearer

from tenphases.server.errors import Declined
from tenphases.server.limits import counted_address
from tenphases.server.pads.pad_room import PadRoom
from tenphases.server.rooms.codes import read_code
from tenphases.server.rooms.journal import Journal
from tenphases.server.rooms.room import Room
from tenphases.server.rooms.tokens import key_of, new_token
from tenphases.server.site import Site
from tenphases.server.tables.table_room import TableRoom
from tenphases.server.wire.answers import answer

R = TypeVar("R", bound=Room[Any], covariant=True)


def site_of(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


def address_of(connection: HTTPConnection) -> str:
    return counted_address(connection.client.host if connection.client else "")


async def find_room(connection: HTTPConnection, typed: str, key: str | None, *kinds: type[R]) -> R:
    """Past the limit, a right code is refused like a wrong one, unless a token proves it."""
    site, address = site_of(connection), address_of(connection)
    guesses = site.allowances.wrong_codes
    if key is None:
        guesses.check(address)
    code = read_code(typed)
    for kind in kinds if code else ():
        try:
            room = await site.rooms.visit(kind, code or "")
        except Declined as refusal:
            if refusal.status != 404:
                raise
        else:
            if key not in room.picture.holders:
                guesses.check(address)
            return room
    guesses.spend(address)
    raise Declined(404, "no_such_room")


async def make_room(request: Request, journal: Journal) -> str:
    site = site_of(request)
    site.allowances.new_rooms.spend(address_of(request))
    return await site.rooms.create(journal)


@dataclass(frozen=True, slots=True)
class Visit(Generic[R]):
    """A request at a room. Its methods are the routes that tables and pads share."""

    request: Request
    room: R
    key: str | None

    def shown(self) -> Response:
        return answer(self.room.seen_with(self.key))

    async def issue_ticket(self) -> Response:
        ticket = new_token()
        await self.room.change(lambda journal: journal.issue_ticket(self.key, key_of(ticket)))
        return answer({"ticket": ticket}, 201)

    async def redeem(self, ticket: str) -> Response:
        token = new_token()
        await self.room.change(lambda each: each.redeem_ticket(key_of(ticket), key_of(token)))
        return answer({"token": token})

    async def rematch(self) -> Response:
        store = site_of(self.request).rooms.store
        sequel, linked = await self.room.read(lambda each: (each.sequel(self.key), each.rematch))
        if linked and await store.has(linked):  # it may have been deleted, or have expired
            return answer({"code": linked})
        # Made before it is linked, so that nobody is ever sent to a room that isn't there.
        made = await make_room(self.request, sequel)
        code = await self.room.change(lambda journal: journal.link_rematch(made, linked))
        if code != made:
            await store.delete(made, sequel.version)
        return answer({"code": code})


class _Door(HTTPBearer, Generic[R]):
    """Finds the room and the key. As a bearer scheme, it shows in the OpenAPI description."""

    def __init__(self, kind: type[R]) -> None:
        super().__init__(scheme_name="token", auto_error=False)
        self._kind = kind

    async def __call__(self, request: Request, code: str) -> Visit[R]:  # type: ignore[override]
        scheme, _, token = request.headers.get("authorization", "").partition(" ")
        key = key_of(token.strip()) if scheme.lower() == "bearer" and token.strip() else None
        room = await find_room(request, code, key, self._kind)
        room.note_call(key)
        return Visit(request, room, key)


table_door = _Door(TableRoom)
AtTable = Annotated[Visit[TableRoom], Depends(table_door)]
AtPad = Annotated[Visit[PadRoom], Depends(_Door(PadRoom))]
