"""Detecting that the server's SQLite file has been deleted, replaced or overwritten.

SQLite itself would go on committing to a deleted file, and would apply its write-ahead log to a
different database's contents.

A file's times also change at a `touch` or another program's checkpoint, so a change in them only
prompts a check of the header. Each of the server's commits writes a random *stamp* there, as the
`application_id`. A checkpoint can only bring a later stamp of ours into the file, while an old copy
or another database brings some other value.
"""

import os
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from struct import Struct

# As sqlite.org/fileformat.html has it: format and page size, schema cookie, application id.
_HEADER = Struct(">20s20xI24xi")


class FileChanged(OSError):
    pass


class FileWatch:
    """Checks that the SQLite file at `path` is still the database that the server opened.

    Any thread may call `check`. Only the thread that writes through `connection` may call the rest.
    """

    def __init__(self, path: Path, connection: sqlite3.Connection) -> None:
        self._path, self._log, self._connection = path, Path(f"{path}-wal"), connection
        # It stays open: closing any handle on the file would drop this process's SQLite locks.
        self._file = path.open("rb", buffering=0)
        self._opened = os.fstat(self._file.fileno())
        self._opened_log: os.stat_result | None = None
        self._lock = threading.Lock()
        self._is_overwritten = self._is_log_gone = False
        self._stamps = [self._pragma("application_id")]
        """The `application_id` last seen in the file's header, then each one committed since.

        Every commit writes a random one, so any other value means that the file was overwritten.
        """
        with suppress(sqlite3.OperationalError):  # a full disk must not stop games being read
            self._stamp()  # so that no copy from before this start can pass for the file
            self._pragma("wal_checkpoint")
        self._format, self._schema, stamp = self._read_header()
        self._stamps.insert(0, stamp)
        self._checked = self._verified = _version(path.stat())
        self._commits = self._pragma("data_version")
        self._has_news = False

    def check(self) -> os.stat_result:
        """Return the file's `stat`. Raise `FileChanged` if it is gone, replaced or overwritten."""
        found = _same_file(self._path, self._opened)
        with self._lock:
            if _version(found) != self._checked:
                self._check_header()
                self._checked = _version(found)
        if self._is_overwritten:
            raise FileChanged(
                f"{self._path} was written over by another program. If that is a second server, "
                "stop both and start one. Otherwise stop this one, move the file away with its "
                "-wal and -shm files, and put a backup in its place"
            )
        if self._is_log_gone:
            self._check_log()
        return found

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Run the block as one transaction, checking before and after that the file is intact.

        If the block changed any row, the commit also writes a new random `application_id`, by which
        later checks recognise the file.
        """
        with self._leaving_whole():
            self._verify()
            changes = self._connection.total_changes
            try:
                yield
                if self._connection.total_changes != changes:
                    self._stamp()
            finally:
                self._connection.rollback()
                self._verified = _version(self.check())  # SQLite may have made a checkpoint

    def poll(self) -> bool:
        """Check the file and its write-ahead log. Return whether another program may have written.

        Raise `FileChanged` if either is gone or was replaced, or if the file was overwritten.
        """
        with self._leaving_whole():
            self._verify()
            # Commits skip this check, as what they write to a deleted log can still be checkpointed
            # into the file.
            self._check_log()
            self._expect("application_id", self._stamps[-1])
            if self._commits != (commits := self._pragma("data_version")):
                self._commits, self._has_news = commits, True
                with suppress(sqlite3.OperationalError), self.transaction():
                    self._stamp()  # or a copy from before that change could pass for the file
        has_news, self._has_news = self._has_news, False
        return has_news

    def close(self) -> None:
        self._file.close()

    def _verify(self) -> None:
        """Raise `FileChanged` if the database is corrupt or lacks our latest commit.

        The check runs only if another program may have changed the file.
        """
        if (version := _version(self.check())) != self._verified:
            self._expect("application_id", self._stamps[-1])
            self._expect("integrity_check(1)", "ok")
            self._verified, self._has_news = version, True

    def _expect(self, pragma: str, sound: object) -> None:
        """Raise `FileChanged` unless `pragma` returns `sound`, and mark the file as overwritten.

        SQLite's page cache is dropped first, so that the answer comes from the disk.
        """
        try:
            self._pragma("shrink_memory")
            self._is_overwritten |= self._pragma(pragma) != sound
        except sqlite3.DatabaseError as error:
            if error.sqlite_errorname.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
                raise
            self._is_overwritten = True
        self.check()

    def _stamp(self) -> None:
        """Write a new random `application_id`, and commit any open transaction with it.

        Later checks look for that number, to detect that the file has been overwritten.
        """
        stamp = secrets.randbits(31)
        with self._lock:
            self._stamps.append(stamp)  # first, as the commit may end with a checkpoint
        try:
            self._pragma(f"application_id = {stamp}")
            self._connection.commit()
        except sqlite3.Error:
            with self._lock:
                self._stamps.pop()
            raise

    def _check_header(self) -> None:
        format_, schema, stamp = self._read_header()
        # A fresh backup has the latest stamp too, but SQLite restarts its schema cookie.
        if format_ == self._format and schema >= self._schema and stamp in self._stamps:
            self._schema = schema
            del self._stamps[: self._stamps.index(stamp)]
        else:
            self._is_overwritten = True

    def _read_header(self) -> tuple[bytes, int, int]:
        self._file.seek(0)
        return _HEADER.unpack(self._file.read(_HEADER.size).ljust(_HEADER.size))

    def _check_log(self) -> None:
        try:
            self._opened_log = _same_file(self._log, self._opened_log)
        except FileChanged:
            self._is_log_gone = True
            raise
        self._is_log_gone = False

    @contextmanager
    def _leaving_whole(self) -> Iterator[None]:
        """If the block finds the file gone or replaced, empty our write-ahead log into the old one.

        That leaves the old file complete, and keeps our log from being applied to a file in its
        place.
        """
        try:
            yield
        except FileChanged:
            if not self._is_overwritten:
                with suppress(sqlite3.Error):
                    self._pragma("wal_checkpoint(TRUNCATE)")
            raise

    def _pragma(self, pragma: str) -> object:
        rows = self._connection.execute(f"PRAGMA {pragma}").fetchall()
        return rows[0][0] if rows else None


def _version(found: os.stat_result) -> tuple[int, int, int]:
    return found.st_size, found.st_mtime_ns, found.st_ctime_ns


def _same_file(path: Path, known: os.stat_result | None) -> os.stat_result:
    advice = "under the running server. Put it back, or restart the server"
    try:
        found = path.stat()
    except OSError:
        raise FileChanged(f"{path} was deleted or moved {advice}") from None
    if known and not os.path.samestat(found, known):
        raise FileChanged(f"{path} was replaced {advice}")
    return found
