"""Async access to the database, through threads. Concurrent changes share one transaction."""

import asyncio
import logging
import secrets
import sqlite3
from collections.abc import Callable, Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import Any, TypeVar

from sqlalchemy import Engine, Executable
from sqlalchemy.exc import IntegrityError, SQLAlchemyError

from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.refusals import Unavailable
from tenphases.rooms.base.store import ListedGame, Stage, Totals, VersionConflict
from tenphases.server import limits, metrics
from tenphases.server.store import queries
from tenphases.server.store.database import CONNECTIONS
from tenphases.server.store.file_watch import FileChanged
from tenphases.server.store.news import News, listen
from tenphases.server.store.schema import rooms, tallies
from tenphases.server.store.statements import Commit, Statements

T = TypeVar("T")
_Waiting = tuple[Commit, asyncio.Future[Exception | None]]

_GATHERING_SECONDS = 0.004
"""How long a busy writer pauses after a commit, per change in it, so the next batch is larger."""
_MOST_GATHERING_SECONDS = 0.030

log = logging.getLogger(__name__)


class Store:
    def __init__(self, engine: Engine, *, is_server: bool = True) -> None:
        self._engine, self._sql = engine, Statements(engine, is_server=is_server)
        self.can_notify = self._sql.is_postgres
        self.is_shared = self.can_notify or not is_server
        """Whether another process may have written changes that this one has not heard of yet."""
        self.replacing = self._sql.replacing
        self._process = secrets.token_hex(8)
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(CONNECTIONS - 1, "store-reader")
        self._waiting: list[_Waiting] = []
        self._time_limit: asyncio.TimerHandle | None = None
        self._news: dict[tuple[str, str], News] = {}
        self._flushing: asyncio.Task[None] | None = None
        self._listening: asyncio.Task[None] | None = None
        self._hear: Callable[[News], None] = lambda _: None
        self.failure = ""
        """Why the database is unavailable, as it was logged, or "" while it works."""

    def start(self, hear: Callable[[News], None]) -> None:
        def hear_others(news: News) -> None:
            if news.get("process") != self._process:
                hear(news)

        self._hear = hear
        listening = listen(self._engine, hear_others) if self.can_notify else self._watch_file()
        self._listening = asyncio.create_task(listening)

    async def stop(self) -> None:
        def close() -> None:
            """Close all connections, as only then does SQLite merge its log into the file."""
            self._readers.shutdown(cancel_futures=True)
            self._sql.close()

        if self._listening:
            self._listening.cancel()
        with suppress(Unavailable):
            await self._call(self._writer, close)
        for threads in (self._writer, self._readers):
            threads.shutdown(wait=False, cancel_futures=True)

    async def check_file(self) -> None:
        """Raise `Unavailable` if the SQLite file is gone or damaged."""
        try:
            await asyncio.to_thread(self._sql.check_file)
        except FileChanged as error:
            raise self._unavailable(error) from None

    async def read(self, code: str, since: int) -> list[Row]:
        return await self._call(self._readers, self._sql.read, code, since)

    async def versions(self, codes: Collection[str]) -> Mapping[str, int]:
        return dict(map(tuple, await self.select(queries.versions(codes))))

    async def codes_due(self, status: str, since: float, until: float) -> list[str]:
        return [code for (code,) in await self.select(queries.codes_due(status, since, until))]

    async def games(
        self,
        circles: Collection[str],
        stages: Collection[Stage],
        count: int,
        start: int = 0,
        since: float = 0,
    ) -> Sequence[ListedGame]:
        rows = await self.select(queries.games(circles, stages, count, start, since))
        return [*map(ListedGame._make, rows)]

    async def games_by_code(self, codes: Collection[str]) -> Sequence[ListedGame]:
        return [*map(ListedGame._make, await self.select(queries.games_by_code(codes)))]

    async def results(self, circle: str, since: float) -> Sequence[tuple[str, str]]:
        return await self.select(queries.results(circle, since))

    async def totals(self, circle: str, since: float) -> Totals:
        ((count, checksum, tally),) = await self.select(queries.totals(circle, since))
        return Totals(count, int(checksum or 0), tally)

    async def keep_tally(self, circle: str, tally: str) -> None:
        with suppress(VersionConflict, Unavailable):  # a full disk must not stop a reader
            await self.execute(self.replacing(tallies).values(code=circle, body=tally))

    async def select(self, query: Executable) -> Sequence[Any]:
        return await self._call(self._readers, self._sql.select, query)

    async def execute(self, statement: Executable) -> int:
        """Run a statement in its own transaction, and return how many rows it changed.

        Raise `VersionConflict` if it breaks a constraint, and `Unavailable` if the database fails.
        """

        def execute() -> int:
            try:
                return self._sql.execute(statement)
            except IntegrityError:
                raise VersionConflict from None

        return await self._call(self._writer, execute)

    async def commit(self, additions: Commit) -> None:
        loop = asyncio.get_running_loop()
        done = loop.create_future()
        if not self._waiting:
            # All changes that will share a transaction have one timeout, started by the first.
            self._time_limit = loop.call_later(limits.STORE_SECONDS, _give_up, self._waiting)
        self._waiting.append((additions, done))
        self._flush_soon()
        error = await done
        if isinstance(error, IntegrityError):
            raise VersionConflict
        if error:
            raise self._unavailable(error)
        if self.failure:
            self.failure = ""
            log.info("The database is back")

    async def erase(self, code: str) -> None:
        await self._call(self._writer, self._sql.erase, rooms.c.code == code)

    async def erase_old(self, status: str, before: float) -> int:
        return await self._call(self._writer, self._sql.erase, queries.is_old(status, before))

    def tell(self, code: str, topic: str, **news: Any) -> None:
        """Send `news` about the room `code` to the other server processes, with the next commit.

        Delivery is not guaranteed, and a later message with the same `code` and `topic` replaces
        one that is still unsent.
        """
        asked = self._news.get((code, topic), {}).get("asking")
        self._news[code, topic] = {"code": code, "process": self._process, **news}
        if asked:
            self._news[code, topic]["asking"] = True
        self._flush_soon()

    def _flush_soon(self) -> None:
        self._flushing = self._flushing or asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._waiting or self._news:
                batch = [(additions, done) for additions, done in self._waiting if not done.done()]
                commits, time_limit = [additions for additions, _ in batch], self._time_limit
                news, self._waiting, self._news = [*self._news.values()], [], {}
                errors = await loop.run_in_executor(self._writer, self._sql.commit, commits, news)
                for (additions, done), error in zip(batch, errors, strict=True):
                    if done.done():  # its caller timed out, yet it may have been stored
                        for addition in additions:
                            self._hear({"code": addition.code})
                    else:
                        done.set_result(error)
                if time_limit:
                    time_limit.cancel()
                # When busy, let a few more gather: a commit costs more than a move.
                if self._waiting or len(batch) > 1:
                    pause = min(_GATHERING_SECONDS * len(batch), _MOST_GATHERING_SECONDS)
                    await asyncio.sleep(pause)
        finally:
            self._flushing = None

    async def _call(
        self, threads: ThreadPoolExecutor, job: Callable[..., T], *args: Any, is_timed: bool = True
    ) -> T:
        try:
            async with asyncio.timeout(limits.STORE_SECONDS if is_timed else None):
                return await asyncio.get_running_loop().run_in_executor(threads, job, *args)
        except (SQLAlchemyError, sqlite3.Error, TimeoutError, FileChanged) as error:
            raise self._unavailable(error) from None

    def _unavailable(self, error: Exception) -> Unavailable:
        metrics.STORE_FAILURES.inc()
        is_new_reason = isinstance(error, FileChanged) and str(error) != self.failure
        if not self.failure or is_new_reason:
            self.failure = str(getattr(error, "orig", error)) or repr(error)
            log.error("The database is unavailable: %s", self.failure)
        return Unavailable("store_unavailable", retry_after=1)

    async def _watch_file(self) -> None:
        """Poll the SQLite file until cancelled, and report changes made by other programs.

        SQLite has no notifications, and a command such as `tenphases rooms` may write to the file.
        """
        had_news = False
        while True:
            with suppress(Unavailable):
                has_news = await self._call(self._writer, self._sql.poll_file, is_timed=False)
                if has_news or had_news:  # twice, for a room that was being opened the first time
                    self._hear({})
                had_news = has_news
            await asyncio.sleep(limits.RETRY_SECONDS)


def _give_up(waiting: list[_Waiting]) -> None:
    """Fail every waiting commit with a timeout.

    The list is emptied, so that the next commit starts a new timeout.
    """
    while waiting:
        _, done = waiting.pop()
        if not done.done():
            done.set_result(TimeoutError())
