"""The database work of `tenphases rooms`: listing, deleting, and restoring people's access.

A server that is running on the same database notices the changes by itself.
"""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from secrets import SystemRandom

from sqlalchemy import URL

from tenphases.engine.refusals import Refusal
from tenphases.proxies import CALL_FAULTS, http_client
from tenphases.rooms.base.refusals import NotFound, Unavailable
from tenphases.rooms.base.sequential import SequentialBackend
from tenphases.rooms.circles.circle import Circle
from tenphases.rooms.circles.entries import CircleDeleted
from tenphases.rooms.operations import KINDS
from tenphases.server import limits
from tenphases.server.recovery import Found, count_rooms, find_room, latest_rooms, recover
from tenphases.server.store.database import describe, open_existing
from tenphases.server.store.server_lock import server_address
from tenphases.server.store.store import Store
from tenphases.server.wire.addresses import FIRST_PORT


class Upkeep(SequentialBackend):
    """Loads and changes stored rooms for one run of the `tenphases rooms` command.

    `server` is the address of a server that is running on the same SQLite file, if any.
    """

    store: Store

    def __init__(self, store: Store, server: str | None) -> None:
        super().__init__(store, SystemRandom(), KINDS)
        self._server = server

    def now(self) -> float:
        return time.time()

    async def count(self) -> int:
        return await count_rooms(self.store)

    async def latest(self, count: int) -> AsyncIterator[Found]:
        """Yield the most recently changed rooms, keeping only one at a time in memory."""
        async for found in latest_rooms(self, self.store, count):
            yield found
            for opened in [*self.open_rooms.values()]:
                opened.close(NotFound("no_such_room"))

    async def find(self, typed: str) -> Found:
        return await find_room(self, typed)

    async def delete(self, found: Found) -> None:
        """Erase a game, or a circle (a group of friends).

        Erasing a circle leaves its games, and the people who are named in them.
        """
        if isinstance(found.room, Circle):
            await (await self.open(found.code)).change(lambda _: [CircleDeleted(by=None)])
        else:
            await self.store.erase(found.code)
        await self.erase_expired()
        await self._let_server_notice()

    async def recover(self, typed: str, name: str | None) -> tuple[str, str]:
        recovered = await recover(self, typed, name)
        await self._let_server_notice()
        return recovered

    def address(self) -> str:
        """Return the URL at which guests reach the server, or the default URL if none runs."""
        if self._server:
            with (
                suppress(*CALL_FAULTS, ValueError, LookupError),
                http_client(self._server, limits.STORE_SECONDS) as http,
            ):
                about = http.get(f"{self._server}/api/about").json()
                return str(about["address"] or self._server)
        return self._server or f"http://127.0.0.1:{FIRST_PORT}"

    async def _let_server_notice(self) -> None:
        if self._server:  # on SQLite it looks for others' changes only so often
            await asyncio.sleep(1.5 * limits.RETRY_SECONDS)


@asynccontextmanager
async def upkeep_of(location: Path | URL) -> AsyncIterator[Upkeep]:
    store = Store(open_existing(location), is_server=False)
    try:
        yield Upkeep(store, server_address(location) if isinstance(location, Path) else None)
    except Unavailable:
        raise Refusal("database_closed", place=describe(location), reason=store.failure) from None
    finally:
        await store.stop()
