"""The server as it serves one request: what operations need, within that address's limits."""

import asyncio
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, TypeVar, TypeVarTuple

from starlette.requests import HTTPConnection, Request

from tenphases.rooms.entries import Entry
from tenphases.rooms.host import Cells, Queue, Sharing, Visit
from tenphases.rooms.json_types import Encoded
from tenphases.rooms.operations.in_circle import follow_circle
from tenphases.rooms.refusals import NotFound
from tenphases.rooms.room import Room
from tenphases.rooms.tokens import hash_token, new_token
from tenphases.server.allowances import counted_address
from tenphases.server.errors import HttpRefusal
from tenphases.server.rooms.open_room import RANDOM, OpenRoom
from tenphases.server.state import ServerState
from tenphases.server.store.listings import Listings
from tenphases.server.wire.answers import language_of
from tenphases.server.wire.guard import DOUBTFUL
from tenphases.workbook import workbook

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class ServerHost:
    random = RANDOM

    def __init__(self, connection: HTTPConnection) -> None:
        self.state: ServerState = connection.app.state.server
        self.address = counted_address((connection.scope.get("client") or [""])[0])
        self._connection = connection

    @property
    def language(self) -> str:
        return language_of(self._connection.headers)

    @property
    def index(self) -> Listings:
        return Listings(self.state.rooms.store)

    @property
    def sharing(self) -> Sharing | None:
        return self.state.tunnel.state if self.state.tunnel else None

    def now(self) -> float:
        return time.time()

    def new_token(self) -> str:
        return new_token(RANDOM)

    async def guest_addresses(self) -> list[str]:
        # Windows is slow to list its addresses.
        return await asyncio.to_thread(lambda: self.state.addresses.for_guests)

    async def create(self, kind: type[Room], entries: Sequence[Entry]) -> str:
        self.state.allowances.new_rooms.spend(self.address)
        return await self.state.rooms.create(kind, entries)

    async def exists(self, code: str) -> bool:
        return await self.state.rooms.store.has(code)

    async def open(self, kind: type[Room], code: str) -> OpenRoom[Any]:
        return await self.state.rooms.open(kind, code)

    async def discard(self, code: str, version: int) -> None:
        await self.state.rooms.store.delete(code, version)

    async def workbook(self, title: str, rows: Cells) -> bytes:
        return await asyncio.to_thread(workbook, title, rows)

    async def compute(
        self, queue: Queue, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> Encoded[T]:
        """The job is dropped if the caller hangs up."""
        assert isinstance(self._connection, Request)
        workers, work = self.state.workers, partial(job, *arguments)
        answer = asyncio.ensure_future(workers.answer(queue, self.address, work))
        # The body has been read, so the only message left is the caller's leaving.
        leaving = asyncio.ensure_future(self._connection.receive())
        try:
            await asyncio.wait([answer, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise HttpRefusal(408, "too_slow")
            return Encoded(answer.result())
        finally:
            answer.cancel()
            leaving.cancel()

    async def visit(self, kind: type[Room], typed_code: str, *, is_present: bool) -> Visit[Any]:
        scheme, _, token = self._connection.headers.get("authorization", "").partition(" ")
        is_given = scheme.lower() == "bearer" and token.strip()
        token_hash = hash_token(token.strip()) if is_given else None
        room = await self.find_room(typed_code, token_hash, kind)
        if is_present:
            room.note_call(token_hash)
        return Visit(self, room, token_hash)

    async def find_room(
        self, typed_code: str, token_hash: str | None, *kinds: type[Room]
    ) -> OpenRoom[Any]:
        """Past the limit, a right code is refused like a wrong one, unless a token proves it."""
        allowances, is_doubtful = self.state.allowances, DOUBTFUL in self._connection.scope
        guesses = allowances.doubtful_wrong_codes if is_doubtful else allowances.wrong_codes
        if token_hash is None:
            guesses.check(self.address)
        for kind in kinds:
            if (code := kind.stored_code(typed_code)) is None:
                continue
            try:
                room = await self.open(kind, code)
            except NotFound:
                continue
            if not room.live.admits(typed_code, token_hash, self.now()):
                continue
            if room.live.circle:
                await follow_circle(self, room, token_hash)
            if token_hash not in room.live.holders:
                guesses.check(self.address)
            return room
        guesses.spend(self.address)
        raise NotFound("no_such_room")
