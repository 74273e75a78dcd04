"""The index of circles' games, as the event loop uses it."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import false, func, select

from tenphases.rooms.summaries import Totals
from tenphases.server.errors import HttpRefusal
from tenphases.server.store.schema import listings, tallies
from tenphases.server.store.store import Store, VersionConflict


class Listings:
    def __init__(self, store: Store) -> None:
        self._store = store

    async def summaries(
        self, circle: str, start: int, count: int, unfinished_only: bool
    ) -> Sequence[tuple[str, str]]:
        query = select(listings.c.code, listings.c.summary).where(listings.c.circle == circle)
        if unfinished_only:
            query = query.where(listings.c.is_over == false())
        newest_first = query.order_by(listings.c.made_at.desc(), listings.c.code.desc())
        return await self._store.select(newest_first.offset(start).limit(count))

    async def results(self, circle: str) -> Sequence[tuple[str, str]]:
        is_won = (listings.c.circle == circle) & listings.c.result.is_not(None)
        return await self._store.select(select(listings.c.code, listings.c.result).where(is_won))

    async def totals(self, circle: str) -> Totals:
        kept = select(tallies.c.body).where(tallies.c.code == circle).scalar_subquery()
        query = select(func.count(), func.sum(listings.c.checksum), kept)
        ((count, checksum, tally),) = await self._store.select(
            query.where(listings.c.circle == circle)
        )
        return Totals(count, int(checksum or 0), tally)

    async def keep_tally(self, circle: str, tally: str) -> None:
        with suppress(VersionConflict, HttpRefusal):  # a full disk must not stop a reader
            await self._store.execute(
                self._store.replacing(tallies).values(code=circle, body=tally)
            )
