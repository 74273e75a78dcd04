"""What an API call needs from its HTTP request or WebSocket: token, rate limits and workers."""

import asyncio
from collections.abc import Callable, Mapping
from functools import cached_property, partial
from typing import Any, TypeVar, TypeVarTuple

from starlette.requests import HTTPConnection
from starlette.requests import Request as HttpRequest

from tenphases.rooms.base.declaration import Cost, Operation
from tenphases.rooms.base.json_types import Encoded
from tenphases.rooms.base.request import Cells, Queue, Request, Sharing
from tenphases.server.allowances import Rate, counted_address
from tenphases.server.errors import HttpRefusal
from tenphases.server.state import ServerState
from tenphases.server.wire.answers import language_of
from tenphases.server.wire.guard import DOUBTFUL
from tenphases.text import pick_language
from tenphases.workbook import workbook

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def state_of(connection: HTTPConnection) -> ServerState:
    state: ServerState = connection.app.state.server
    return state


def bearer_token(connection: HTTPConnection) -> str | None:
    scheme, _, token = connection.headers.get("authorization", "").partition(" ")
    return token.strip() or None if scheme.lower() == "bearer" else None


class ServerRequest(Request):
    def __init__(self, connection: HTTPConnection, token: str | None = None) -> None:
        self.state, self._connection = state_of(connection), connection
        super().__init__(self.state.backend, token)

    async def run(self, operation: Operation, given: Mapping[str, Any]) -> Any:
        if not operation.is_charged:
            return await super().run(operation, given)
        loop_time, caller = self.state.allowances.loop_time, (self.address, operation.name)
        await loop_time.wait_turn(*caller)
        return await loop_time.charged(*caller, super().run(operation, given))

    @cached_property
    def address(self) -> str:
        return counted_address((self._connection.scope.get("client") or [""])[0])

    @property
    def language(self) -> str:
        return language_of(self._connection.headers)

    @property
    def sharing(self) -> Sharing | None:
        return self.state.sharing.state

    async def guest_addresses(self) -> list[str]:
        # Windows is slow to list its addresses.
        return await asyncio.to_thread(lambda: self.state.addresses.for_guests)

    async def workbook(self, title: str, rows: Cells) -> bytes:
        job = partial(workbook, title, rows)
        return await self.state.backend.workers.run(Queue.RECORDS, self.address, job)

    async def compute(
        self, queue: Queue, job: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> Encoded[T]:
        """Run the job in a worker process. It is dropped if the caller hangs up."""
        assert isinstance(self._connection, HttpRequest)
        workers, work = self.state.backend.workers, partial(job, *arguments)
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

    async def check_password(self) -> None:
        if self.state.password:
            await self.state.password.check(self._connection)

    def spend(self, cost: Cost) -> None:
        if cost is Cost.NEW_ROOM and self.state.disk:
            self.state.disk.check_room_for_game()
        self.state.allowances.by_cost[cost].spend(self.address)

    def check_may_guess(self) -> None:
        self._guesses.check(self.address)

    def note_wrong_guess(self) -> None:
        self._guesses.spend(self.address)

    @property
    def _guesses(self) -> Rate:
        allowances, is_doubtful = self.state.allowances, DOUBTFUL in self._connection.scope
        return allowances.doubtful_wrong_codes if is_doubtful else allowances.wrong_codes


class SocketRequest(ServerRequest):
    """Runs the operations that one WebSocket calls, one at a time."""

    is_watching = True

    async def call(
        self, operation: Operation, given: Mapping[str, Any], language: str | None
    ) -> Encoded[Any]:
        self._wished_language = language
        answer: Encoded[Any] = await self.run(operation, given)
        return answer

    @property
    def language(self) -> str:
        return pick_language([self._wished_language])
