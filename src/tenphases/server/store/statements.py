"""The SQL that reads and writes rooms' entries. Every call blocks, so `Store` uses threads."""

import sqlite3
import time
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, cast

from sqlalchemy import Connection, Engine, Executable, Insert, Table, bindparam, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import OperationalError

from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.store import Addition, Listing
from tenphases.server import metrics
from tenphases.server.store.file_watch import FileChanged, FileWatch
from tenphases.server.store.news import News, announce
from tenphases.server.store.schema import entries, listings, rooms

_ROWS_A_STATEMENT = 150
_OUTAGES = (OperationalError, sqlite3.OperationalError, FileChanged)

_READ = (
    select(entries.c.version, entries.c.at, entries.c.body)
    .where(entries.c.code == bindparam("room"), entries.c.version >= bindparam("since"))
    .order_by(entries.c.version)
)
_ADD_ROOMS = "INSERT INTO rooms (code, changed_at, status, wake_at, turn, moved_at) VALUES {}"
_ADD_ENTRIES = "INSERT INTO entries (code, version, at, body) VALUES {}"
# The entries' foreign key has shown by then that each room exists.
_UPDATE_ROOMS = (
    _ADD_ROOMS
    + " ON CONFLICT (code) DO UPDATE SET "
    + ", ".join(
        f"{name} = excluded.{name}"
        for name in ("changed_at", "status", "wake_at", "turn", "moved_at")
    )
)

Commit = Sequence[Addition]
"""The new rows of one or more rooms, which are stored together or not at all."""


class Statements:
    """Blocking access to the database. Any thread may read, but only one thread may write.

    With `is_server`, a SQLite file is also watched for being deleted, replaced or overwritten.
    """

    def __init__(self, engine: Engine, *, is_server: bool = True) -> None:
        self.is_postgres = engine.dialect.name == "postgresql"
        self._engine = engine
        self._put_listing = self.replacing(listings)
        self._connection: Connection | None = None
        self._file: FileWatch | None = None
        if is_server and not self.is_postgres:
            # Always the same one, so that any other connection's commit is another program's.
            self._connection = engine.connect()
            driver = cast(sqlite3.Connection, self._connection.connection.driver_connection)
            self._file = FileWatch(Path(engine.url.database or ""), driver)

    def read(self, code: str, since: int) -> list[Row]:
        return [*map(Row._make, self.select(_READ, room=code, since=since))]

    def select(self, query: Executable, **values: Any) -> Sequence[Any]:
        self.check_file()  # or a new connection would make an empty database
        with self._engine.connect() as connection:
            return connection.execute(query, values).all()

    def execute(self, statement: Executable) -> int:
        """Run a statement in its own transaction, and return how many rows it changed."""
        with self._writing() as connection:
            return connection.execute(statement).rowcount

    def commit(self, commits: list[Commit], news: list[News]) -> list[Exception | None]:
        """Store `commits` and announce `news`, all in one transaction.

        Return each commit's exception, or None if it was stored. If the transaction fails for any
        reason but an outage, each commit is tried again by itself.
        """
        # Every process writes rooms in the same order, so that transactions cannot deadlock.
        additions = sorted(chain.from_iterable(commits), key=lambda addition: addition.code)
        try:
            with metrics.COMMIT_SECONDS.time(), self._writing() as connection:
                _insert(connection, additions)
                if listed := [listing_row(a.code, a.listing) for a in additions if a.listing]:
                    connection.execute(self._put_listing, listed)
                if self.is_postgres:
                    stored = [{"code": a.code, "version": a.rows[-1].version} for a in additions]
                    announce(connection, stored + news)
        except Exception as error:
            if isinstance(error, _OUTAGES) or len(commits) + bool(news) <= 1:
                return [error] * len(commits)
            # One room's version conflict or corrupt database page must not fail the others.
            self.commit([], news)
            return [self.commit([each], [])[0] for each in commits]
        return [None] * len(commits)

    def erase(self, which: Any) -> int:
        """Erase the rooms that match the SQL condition `which`, and return how many did."""
        with self._writing() as connection:
            count = connection.execute(rooms.delete().where(which)).rowcount
            if count and self.is_postgres:
                announce(connection, [{}])
            return count

    def check_file(self) -> None:
        """Raise `FileChanged` if the server's SQLite file is gone or damaged."""
        if self._file:
            self._file.check()

    def poll_file(self) -> bool:
        """Check the SQLite file and its log, and return whether another program has changed it."""
        assert self._file
        if has_news := self._file.poll():
            self._engine.dispose()  # the readers' caches may be out of date
        return has_news

    def close(self) -> None:
        if self._connection:
            with suppress(*_OUTAGES), self._writing():
                pass  # a file that has only just been replaced must not get our log either
            self._connection.close()
        self._engine.dispose()
        if self._file:
            self._file.close()

    def replacing(self, table: Table) -> Insert:
        """Return an insert into `table` that overwrites any row with the same primary key."""
        insert = postgresql.insert(table) if self.is_postgres else sqlite.insert(table)
        columns = dict(insert.excluded.items())
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_=columns)

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        file, connection = self._file, self._connection
        if not file or not connection:  # from the pool, which replaces one that has died
            with self._engine.begin() as pooled:
                yield pooled
            return
        with connection.begin(), file.transaction():
            yield connection


def read_rows(connection: Connection, code: str) -> list[Row]:
    return [*map(Row._make, connection.execute(_READ, {"room": code, "since": 0}))]


def listing_row(code: str, listing: Listing) -> dict[str, Any]:
    checksum = zlib.crc32(f"{code}{listing.result}".encode()) if listing.result else 0
    return {"code": code, "checksum": checksum, **listing._asdict(), "stage": str(listing.stage)}


def _insert(connection: Connection, additions: list[Addition]) -> None:
    """Insert each room's new rows into `entries`, and create or update its row in `rooms`.

    Each statement carries many rows, because after every statement this thread must wait for the
    GIL.
    """
    now, blank = time.time(), "?" if connection.dialect.paramstyle == "qmark" else "%s"
    new = [(a.code, now, *a.index_row) for a in additions if a.rows[0].version == 1]
    changed = [(a.code, now, *a.index_row) for a in additions if a.rows[0].version > 1]
    added = [(addition.code, *row) for addition in additions for row in addition.rows]
    for statement, rows in ((_ADD_ROOMS, new), (_ADD_ENTRIES, added), (_UPDATE_ROOMS, changed)):
        for at in range(0, len(rows), _ROWS_A_STATEMENT):
            some = rows[at : at + _ROWS_A_STATEMENT]
            values = ", ".join([f"({', '.join([blank] * len(some[0]))})"] * len(some))
            connection.exec_driver_sql(statement.format(values), (*chain.from_iterable(some),))
