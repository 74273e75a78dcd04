"""The index of circles' games, which the device keeps beside each game's entries."""

from collections.abc import Sequence

from tenphases.pocket.store import Store
from tenphases.rooms.summaries import Listing, Totals


class Listings:
    """For one request: it reads a circle's listings once."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._read: dict[str, list[tuple[str, Listing]]] = {}

    async def summaries(
        self, circle: str, start: int, count: int, unfinished_only: bool
    ) -> Sequence[tuple[str, str]]:
        listed = [
            each for each in await self._of(circle) if not (unfinished_only and each[1].is_over)
        ]
        return [(code, listing.summary) for code, listing in listed[start : start + count]]

    async def results(self, circle: str) -> Sequence[tuple[str, str]]:
        return [(code, each.result) for code, each in await self._of(circle) if each.result]

    async def totals(self, circle: str) -> Totals:
        return Totals(len(await self._of(circle)), 0, None)

    async def keep_tally(self, circle: str, tally: str) -> None:
        """Not here, where finding a circle's listings means reading them all anyway."""

    async def _of(self, circle: str) -> list[tuple[str, Listing]]:
        if circle not in self._read:
            listed = await self._store.listings(circle)
            self._read[circle] = sorted(listed, key=lambda each: each[1].made_at, reverse=True)
        return self._read[circle]
