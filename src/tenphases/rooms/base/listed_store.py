"""The `Store` queries about circles' games, done in Python for a store with no query language."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple

from tenphases.rooms.base.store import IndexRow, ListedGame, Listing, Stage, Totals


class Indexed(NamedTuple):
    code: str
    changed_at: float
    index_row: IndexRow
    listing: Listing | None


class ListedStore(ABC):
    """A base class for stores, which answers each query by scanning the index of all rooms.

    That is fast enough for the few games on one phone.
    """

    @abstractmethod
    async def index(self) -> Sequence[Indexed]: ...

    @abstractmethod
    async def erase(self, code: str) -> None: ...

    async def erase_old(self, status: str, before: float) -> int:
        rooms = await self.index()
        with_games = {each.listing.circle for each in rooms if each.listing}
        old = {e.code for e in rooms if e.index_row.status == status and e.changed_at < before}
        for code in old - with_games:
            await self.erase(code)
        return len(old - with_games)

    async def games(
        self,
        circles: Collection[str],
        stages: Collection[Stage],
        count: int,
        start: int = 0,
        since: float = 0,
    ) -> Sequence[ListedGame]:
        page, passed = [], Counter[str]()
        for game, listing in await self._newest_first(since):
            if listing.circle in circles and listing.stage in stages:
                passed[listing.circle] += 1
                if start < passed[listing.circle] <= start + count:
                    page.append(game)
        return page

    async def games_by_code(self, codes: Collection[str]) -> Sequence[ListedGame]:
        return [game for game, _ in await self._newest_first(0) if game.code in codes]

    async def results(self, circle: str, since: float) -> Sequence[tuple[str, str]]:
        games = reversed(await self._newest_first(since))
        return [(g.code, each.result) for g, each in games if g.circle == circle and each.result]

    async def totals(self, circle: str, since: float) -> Totals:
        listings = [each for _, each in await self._newest_first(since) if each.circle == circle]
        return Totals(
            sum(each.stage in (Stage.UNFINISHED, Stage.OVER) for each in listings), 0, None
        )

    async def keep_tally(self, circle: str, tally: str) -> None:
        """Do not cache the circle's statistics, since this store reads every result anyway."""
        return

    async def _newest_first(self, since: float) -> list[tuple[ListedGame, Listing]]:
        games = [
            (ListedGame(code, each.circle, each.outline, index.turn, index.moved_at or 0), each)
            for code, _, index, each in await self.index()
            if each and each.made_at >= since
        ]
        return sorted(games, key=lambda game: game[1].made_at)[::-1]
