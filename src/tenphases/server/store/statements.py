"""The SQL that reads and writes entries. Each call blocks, so the store makes it in a thread."""

import time
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeVar

from sqlalchemy import Connection, Engine, Executable, Insert, Table, bindparam, exists, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import OperationalError

from tenphases.rooms.entries import Row
from tenphases.rooms.room import Room
from tenphases.rooms.summaries import Listing
from tenphases.server import metrics
from tenphases.server.store.file_watch import FileChanged, FileWatch
from tenphases.server.store.news import News, announce
from tenphases.server.store.schema import entries, listings, rooms

T = TypeVar("T")

_ROWS_A_STATEMENT = 200

_READ = (
    select(entries.c.version, entries.c.at, entries.c.body)
    .where(entries.c.code == bindparam("room"), entries.c.version >= bindparam("since"))
    .order_by(entries.c.version)
)
_ADD_ROOM = rooms.insert()


class Addition(NamedTuple):
    code: str
    rows: Sequence[Row]
    status: str
    wake_at: float | None = None
    listing: Listing | None = None

    @classmethod
    def of(cls, code: str, rows: Sequence[Row], room: Room) -> Self:
        return cls(code, rows, room.index_status, room.wake_at, room.listing())


class Statements:
    """Any thread may read, and only one may write."""

    def __init__(self, engine: Engine) -> None:
        self.is_postgres = engine.dialect.name == "postgresql"
        self._engine = engine
        self._put_listing = self.replacing(listings)
        self._connection: Connection | None = None
        self._file: FileWatch | None = None
        if not self.is_postgres:
            # Always the same one, as `data_version` counts every other connection's commits.
            self._connection = engine.connect()
            self._first_data_version = self._read_data_version()
            self._file = FileWatch(Path(engine.url.database or ""))

    def read(self, code: str, since: int) -> list[Row]:
        return [Row(*row) for row in self.select(_READ, room=code, since=since)]

    def select(self, query: Executable, **values: Any) -> Sequence[Any]:
        if self._file:
            self._file.check_in_place()  # or a new connection would make an empty database
        with self._engine.connect() as connection:
            return connection.execute(query, values).all()

    def execute(self, statement: Executable) -> int:
        """Returns how many rows it changed."""
        with self._writing() as connection:
            return connection.execute(statement).rowcount

    def commit(self, additions: list[Addition], news: list[News]) -> list[Exception | None]:
        """What went wrong with each addition, if anything."""
        try:
            with metrics.COMMIT_SECONDS.time(), self._writing() as connection:
                _insert(connection, additions)
                if listed := [_listed(a.code, a.listing) for a in additions if a.listing]:
                    connection.execute(self._put_listing, listed)
                if self.is_postgres:
                    stored = [{"code": a.code, "version": a.rows[-1].version} for a in additions]
                    announce(connection, stored + news)
        except Exception as error:
            if (
                isinstance(error, OperationalError | FileChanged)
                or len(additions) + bool(news) <= 1
            ):
                return [error] * len(additions)
            # One room's lost race or damaged page must not fail the others.
            self.commit([], news)
            return [self.commit([addition], [])[0] for addition in additions]
        return [None] * len(additions)

    def delete_unless_changed(self, code: str, version: int) -> int:
        newer = exists().where(entries.c.code == code, entries.c.version > version)
        return self._delete((rooms.c.code == code) & ~newer, [{"code": code}])

    def delete_old(self, status: str, before: float) -> int:
        return self._delete((rooms.c.status == status) & (rooms.c.changed_at < before), [])

    def data_version(self) -> int:
        """On SQLite, a number that changes when another connection commits."""
        with self._writing():
            assert self._file
            self._file.check_log()
        return self._read_data_version()

    def close(self) -> None:
        if self._connection:
            with suppress(FileChanged, OperationalError), self._writing():
                pass  # a file that has only just been replaced must not get our log either
            self._connection.close()
        self._engine.dispose()

    def _read_data_version(self) -> int:
        return int(self._pragma("data_version")[0])

    def _pragma(self, pragma: str) -> Sequence[Any]:
        assert self._connection
        with self._connection.begin():
            return self._connection.exec_driver_sql(f"PRAGMA {pragma}").one()

    def replacing(self, table: Table) -> Insert:
        """An insert that overwrites the row with the same primary key."""
        insert = postgresql.insert(table) if self.is_postgres else sqlite.insert(table)
        columns = dict(insert.excluded.items())
        return insert.on_conflict_do_update(index_elements=table.primary_key, set_=columns)

    def _delete(self, which: Any, news: list[News]) -> int:
        with self._writing() as connection:
            if self.is_postgres:
                announce(connection, news)
            return connection.execute(rooms.delete().where(which)).rowcount

    @contextmanager
    def _writing(self) -> Iterator[Connection]:
        file, connection = self._file, self._connection
        if not file or not connection:  # from the pool, which replaces one that has died
            with self._engine.begin() as pooled:
                yield pooled
            return
        try:
            file.check_before_writing(lambda: self._read_data_version() != self._first_data_version)
            try:
                with connection.begin():
                    yield connection
            finally:
                file.check_after_writing()
        except FileChanged:
            if not file.is_overwritten:
                # The old file becomes whole, wherever it is now, and a new one meets an empty log.
                self._pragma("wal_checkpoint(TRUNCATE)")
                file.note_own_write()
            raise


def _listed(code: str, listing: Listing) -> dict[str, Any]:
    checksum = zlib.crc32(f"{code}{listing.result}".encode()) if listing.result else 0
    return {"code": code, "checksum": checksum, **listing._asdict()}


def _insert(connection: Connection, additions: list[Addition]) -> None:
    """Few statements, not one a row: after each, this thread queues for the GIL again."""
    now, by_status = time.time(), defaultdict(list)
    for code, added, status, wake_at, _ in additions:
        if added[0].version == 1:
            room = {"code": code, "status": status, "changed_at": now, "wake_at": wake_at}
            connection.execute(_ADD_ROOM, room)
        else:
            by_status[status, wake_at].append(code)
    rows = [(addition.code, *row) for addition in additions for row in addition.rows]
    blank = "?" if connection.dialect.paramstyle == "qmark" else "%s"
    for some in _in_parts(rows):
        values = ", ".join([f"({blank}, {blank}, {blank}, {blank})"] * len(some))
        insert = f"INSERT INTO entries (code, version, at, body) VALUES {values}"
        connection.exec_driver_sql(insert, tuple(chain.from_iterable(some)))
    for (status, wake_at), codes in by_status.items():
        for part in _in_parts(codes):
            which = f"code IN ({', '.join([blank] * len(part))})"
            changes = f"status = {blank}, changed_at = {blank}, wake_at = {blank}"
            update = f"UPDATE rooms SET {changes} WHERE {which}"
            connection.exec_driver_sql(update, (status, now, wake_at, *part))


def _in_parts(items: list[T]) -> Iterator[list[T]]:
    return (items[at : at + _ROWS_A_STATEMENT] for at in range(0, len(items), _ROWS_A_STATEMENT))
