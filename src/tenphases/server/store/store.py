"""Reading and appending entries, off the event loop. Waiting changes share one commit."""

import asyncio
import logging
import secrets
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import orjson
from sqlalchemy import Connection, Engine, Executable, bindparam, exists, select
from sqlalchemy.exc import IntegrityError, OperationalError, SQLAlchemyError

from tenphases.server import limits, metrics
from tenphases.server.errors import Declined
from tenphases.server.rooms.journal import Entry
from tenphases.server.store.database import CONNECTIONS
from tenphases.server.store.news import News, announce, listen
from tenphases.server.store.schema import entries, rooms

T = TypeVar("T")

_GATHERING_SECONDS = 0.005
_ROWS_A_STATEMENT = 200

_READ = (
    select(entries.c.version, entries.c.at, entries.c.body)
    .where(entries.c.code == bindparam("room"), entries.c.version >= bindparam("since"))
    .order_by(entries.c.version)
)
_FILE = rooms.update().where(rooms.c.code.in_(bindparam("codes", expanding=True)))
_ADD_ROOM = rooms.insert()

log = logging.getLogger(__name__)


class Outrun(Exception):
    """That version of the room exists already, or the room no longer does."""


class Row(NamedTuple):
    version: int
    at: float
    body: str


@dataclass(frozen=True, slots=True)
class _Change:
    code: str
    entries: Sequence[Entry]
    status: str
    done: asyncio.Future[Exception | None]


class Store:
    def __init__(self, engine: Engine) -> None:
        self.gossips = engine.dialect.name == "postgresql"
        self.shared = self.gossips
        """Whether another process may have written what this one has not yet heard of."""
        self._engine = engine
        self._process = secrets.token_hex(8)
        self._writer = ThreadPoolExecutor(1, "store-writer")
        self._readers = ThreadPoolExecutor(CONNECTIONS - 1, "store-reader")
        self._connection: Connection | None = None
        self._changes: list[_Change] = []
        self._gossip: dict[str, News] = {}
        self._flushing: asyncio.Task[None] | None = None
        self._data_version: int | None = None
        self._failing = False

    def start(self, hear: Callable[[News], None]) -> None:
        def hear_others(news: News) -> None:
            if news.get("process") != self._process:
                hear(news)

        self._hear = hear
        listening = listen(self._engine, hear_others) if self.gossips else self._watch_file()
        self._listening = asyncio.create_task(listening)

    async def stop(self) -> None:
        self._listening.cancel()
        with suppress(Declined):
            await self._call(self._writer, self._hang_up)
        for threads in (self._writer, self._readers):
            threads.shutdown(wait=False, cancel_futures=True)

    async def read(self, code: str, since: int) -> list[Row]:
        rows = await self._call(self._readers, self._select, _READ, {"room": code, "since": since})
        return [Row(*row) for row in rows]

    async def has(self, code: str) -> bool:
        query = select(rooms.c.code).where(rooms.c.code == code)
        return bool(await self._call(self._readers, self._select, query, {}))

    async def filed(self, status: str, since: float, until: float) -> list[str]:
        wanted = (rooms.c.status == status) & rooms.c.changed_at.between(since, until)
        rows = await self._call(self._readers, self._select, select(rooms.c.code).where(wanted), {})
        return [code for (code,) in rows]

    async def append(self, code: str, new: Sequence[Entry], status: str) -> None:
        """Returns once the entries are committed. Version 1 makes the room."""
        change = _Change(code, new, status, asyncio.get_running_loop().create_future())
        self._changes.append(change)
        self._flush_soon()
        try:
            async with asyncio.timeout(limits.STORE_SECONDS):
                error = await change.done
        except TimeoutError as late:
            error = late
        if isinstance(error, IntegrityError):
            raise Outrun
        if error:
            raise self._unavailable(error)
        if self._failing:
            self._failing = False
            log.info("The database is back")

    async def delete(self, code: str, version: int) -> None:
        """Delete the room, unless it has changed since that version."""
        newer = exists().where(entries.c.code == code, entries.c.version > version)
        which = (rooms.c.code == code) & ~newer
        if not await self._call(self._writer, self._delete, which, [{"code": code}]):
            raise Outrun

    async def expire(self, status: str, before: float) -> int:
        old = (rooms.c.status == status) & (rooms.c.changed_at < before)
        return await self._call(self._writer, self._delete, old, [])

    def tell(self, code: str, **news: Any) -> None:
        """Pass word to the other processes. It may be lost, so it must be repeated."""
        asked = self._gossip.get(code, {}).get("asking")
        self._gossip[code] = {"code": code, "process": self._process, **news}
        if asked:
            self._gossip[code]["asking"] = True
        self._flush_soon()

    def _flush_soon(self) -> None:
        self._flushing = self._flushing or asyncio.create_task(self._flush())

    async def _flush(self) -> None:
        loop = asyncio.get_running_loop()
        try:
            while self._changes or self._gossip:
                # One order for every process, so that no two commits wait for each other.
                changes = sorted(self._changes, key=attrgetter("code"))
                changes = [change for change in changes if not change.done.cancelled()]
                gossip, self._changes, self._gossip = [*self._gossip.values()], [], {}
                errors = await loop.run_in_executor(self._writer, self._commit, changes, gossip)
                for change, error in zip(changes, errors, strict=True):
                    if change.done.cancelled():  # it was given up, yet may be stored
                        self._hear({"code": change.code})
                    else:
                        change.done.set_result(error)
                # When busy, let a few more gather: a commit costs as much as a move.
                if self._changes:
                    await asyncio.sleep(_GATHERING_SECONDS)
        finally:
            self._flushing = None

    async def _call(self, threads: ThreadPoolExecutor, job: Callable[..., T], *args: Any) -> T:
        try:
            async with asyncio.timeout(limits.STORE_SECONDS):
                return await asyncio.get_running_loop().run_in_executor(threads, job, *args)
        except (SQLAlchemyError, TimeoutError) as error:
            raise self._unavailable(error) from None

    def _unavailable(self, error: Exception) -> Declined:
        metrics.STORE_FAILURES.inc()
        if not self._failing:
            self._failing = True
            log.error("The database is unavailable: %r", getattr(error, "orig", error))
        return Declined(503, "store_unavailable", retry_after=1)

    async def _watch_file(self) -> None:
        """SQLite tells nobody of a change, but someone may start a second server on the file."""
        while True:
            with suppress(Declined):
                version = await self._call(self._writer, self._others_commits)
                if self._data_version not in (None, version):
                    self.shared = True
                    self._hear({})
                self._data_version = version
            await asyncio.sleep(limits.RETRY_SECONDS)

    # What follows runs in the store's threads.

    def _select(self, query: Executable, values: dict[str, Any]) -> Sequence[Any]:
        with self._engine.connect() as connection:
            return connection.execute(query, values).all()

    def _commit(self, changes: list[_Change], gossip: list[News]) -> list[Exception | None]:
        try:
            with metrics.COMMIT_SECONDS.time(), self._writing() as connection:
                _insert(connection, changes)
                if self.gossips:
                    stored = [{"code": c.code, "version": c.entries[-1].version} for c in changes]
                    announce(connection, stored + gossip)
        except Exception as error:
            if isinstance(error, OperationalError) or len(changes) + bool(gossip) <= 1:
                return [error] * len(changes)
            # One room's lost race or damaged page must not fail the others.
            self._commit([], gossip)
            return [self._commit([change], [])[0] for change in changes]
        return [None] * len(changes)

    def _delete(self, which: Any, news: list[News]) -> int:
        with self._writing() as connection:
            if self.gossips:
                announce(connection, news)
            return connection.execute(rooms.delete().where(which)).rowcount

    def _others_commits(self) -> int:
        with self._writing() as connection:
            return int(connection.exec_driver_sql("PRAGMA data_version").scalar_one())

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        if self.gossips:  # from the pool, which replaces a connection that has died
            with self._engine.begin() as connection:
                yield connection
        else:  # always the same one, as `data_version` counts every other connection's commits
            self._connection = self._connection or self._engine.connect()
            with self._connection.begin():
                yield self._connection

    def _hang_up(self) -> None:
        """SQLite folds its log into the database only when the last connection closes."""
        self._readers.shutdown(cancel_futures=True)
        if self._connection:
            self._connection.close()
        self._engine.dispose()


def _insert(connection: Connection, changes: list[_Change]) -> None:
    """Few statements, not one a row: after each, this thread queues for the GIL again."""
    now, filed = time.time(), defaultdict(list)
    for change in changes:
        if change.entries[0].version == 1:
            room = {"code": change.code, "status": change.status, "changed_at": now}
            connection.execute(_ADD_ROOM, room)
        else:
            filed[change.status].append(change.code)
    rows = [
        (c.code, e.version, e.at, orjson.dumps(e.body).decode()) for c in changes for e in c.entries
    ]
    blanks = "(?, ?, ?, ?)" if connection.dialect.paramstyle == "qmark" else "(%s, %s, %s, %s)"
    for start in range(0, len(rows), _ROWS_A_STATEMENT):
        some = rows[start : start + _ROWS_A_STATEMENT]
        values = ", ".join([blanks] * len(some))
        insert = f"INSERT INTO entries (code, version, at, body) VALUES {values}"
        connection.exec_driver_sql(insert, tuple(chain.from_iterable(some)))
    for status, codes in filed.items():
        connection.execute(_FILE, {"codes": codes, "status": status, "changed_at": now})
