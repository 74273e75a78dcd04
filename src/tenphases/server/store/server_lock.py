"""Keeps a second server off a SQLite file, by a lock file beside it.

The lock is the operating system's, so it ends with the process. The server also writes the URL of
its admin page to a file there, so that starting it again can open that page instead.
"""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.store.database import cannot_open, check_writable


class AlreadyServed(Refusal):
    def __init__(self, database: Path) -> None:
        address = server_address(database) or "…"
        super().__init__("database_served", place=str(database), address=address)
        self.link = _server_link(database)


@contextmanager
def server_lock(database: Path) -> Iterator[None]:
    """Hold the lock of a SQLite file. Raise `AlreadyServed` if another server holds it."""
    check_writable(database)
    lock = FileLock(f"{database}-lock")
    try:
        database.parent.mkdir(parents=True, exist_ok=True)
        _acquire(lock, database)
    except OSError as error:
        raise cannot_open(database, error) from None
    _remove(_address_file(database))  # left by a server that was killed
    try:
        yield
    finally:
        _remove(_address_file(database))
        _remove(Path(lock.lock_file))  # while it is ours. On Windows, the release removes it
        lock.release()


def leave_link(database: Path, link: str) -> None:
    """Write the server's admin URL to a file beside the database, readable only by this user."""
    with suppress(OSError):  # a full disk must not stop games from being read
        _address_file(database).touch(mode=0o600)
        _address_file(database).write_text(link, "utf-8")


def server_address(database: Path) -> str | None:
    """Return the address of the server that is using a SQLite file, if there is one."""
    return (_server_link(database) or "").partition("/#")[0] or None


def _server_link(database: Path) -> str | None:
    with suppress(OSError, ValueError):
        return _address_file(database).read_text("utf-8") or None
    return None


def _acquire(lock: FileLock, database: Path) -> None:
    """Take the database's lock, or raise `AlreadyServed` if another server holds it.

    If that server has no address file beside the database, it is starting or stopping, so wait for
    a while first.
    """
    give_up = time.monotonic() + limits.OTHER_SERVER_SECONDS
    while not lock.is_locked:
        try:
            lock.acquire(timeout=0.2)
        except Timeout:
            if _server_link(database) or time.monotonic() > give_up:
                raise AlreadyServed(database) from None


def _address_file(database: Path) -> Path:
    return Path(f"{database}-address")


def _remove(file: Path) -> None:
    with suppress(OSError):
        file.unlink()
