"""The index of circles' games, as the event loop reads it."""

from collections.abc import Sequence

from sqlalchemy import false, func, select

from tenphases.server.store.schema import listings
from tenphases.server.store.store import Store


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

    async def totals(self, circle: str) -> tuple[int, int | None]:
        query = select(func.count(), func.sum(listings.c.checksum))
        ((count, checksum),) = await self._store.select(query.where(listings.c.circle == circle))
        return count, int(checksum or 0)
