"""Opening a database: check that it is ours before anything is written, then migrate it."""

import os
import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from platformdirs import user_data_path
from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.pool import NullPool

from tenphases.engine.refusals import Refusal
from tenphases.server.store.reindexing import rebuild_index
from tenphases.text.paths import typed_path

CONNECTIONS = 5

_ALWAYS_OURS = {"rooms", "entries"}
_LOCK_WAIT_SECONDS = 2
_MIGRATION_LOCK = 0x54454E50
_SQLITE_PRAGMAS = (
    "journal_mode = WAL",
    "synchronous = FULL",  # each commit outlasts a power cut as well as a kill
    "fullfsync = ON",  # without it, macOS leaves a synced commit in the drive's cache
    "foreign_keys = ON",
)
_POSTGRES_DEFAULTS = {
    "client_encoding": "utf8",  # or a database made in the C locale would answer in bytes
    "connect_timeout": "3",
    "keepalives_idle": "5",
    "keepalives_interval": "2",
    "keepalives_count": "3",
    "tcp_user_timeout": "10000",
}


def locate(database: str | None) -> Path | URL:
    """Return the SQLite path or PostgreSQL URL, from what was typed after `--database`."""
    if not database:
        return _real(user_data_path("tenphases", appauthor=False) / "tenphases.db")
    if "://" not in database:
        return _real(database)
    try:
        url = make_url(database)
    except (ArgumentError, ValueError):
        raise Refusal("database_url") from None
    if url.get_backend_name() == "sqlite" and url.database:
        return _real(url.database)
    if url.get_backend_name() not in ("postgresql", "postgres"):
        raise Refusal("database_url")
    return url.set(drivername="postgresql+psycopg", query=_POSTGRES_DEFAULTS | dict(url.query))


def _real(path: str | Path) -> Path:
    """Resolve symlinks, so that a SQLite file has one write-ahead log and lock under any name."""
    return Path(os.path.realpath(typed_path(path)))


def describe(location: Path | URL) -> str:
    """Return a database's path or URL for printing, without its password."""
    if isinstance(location, Path):
        # The Microsoft Store's Python keeps what it writes to AppData in a folder of its own.
        return os.path.realpath(location)
    return str(location.set(drivername="postgresql", query={}))


def sqlite_uri(path: PurePath) -> str:
    """Return a path as a `file:` URI for SQLite.

    SQLite accepts no host in a URI, so a Windows network share's host goes in the path.
    """
    written = path.as_posix()
    return f"file://{'' if written.startswith('/') else '/'}{quote(os.fsencode(written), '/:')}"


def check_writable(path: Path) -> None:
    """Refuse a SQLite file that this user cannot change, before SQLite makes files beside it."""
    try:
        folder = next(each for each in path.parents if each.exists())
        parts = [each for end in ("", "-wal", "-shm") if (each := Path(f"{path}{end}")).exists()]
    except OSError as error:
        raise cannot_open(path, error) from None
    for each in (*parts, folder):
        if not os.access(each, os.W_OK):
            raise Refusal("database_read_only", place=str(each))


def cannot_open(location: Path | URL, error: Exception) -> Refusal:
    reason = str(getattr(error, "orig", error)).strip()
    return Refusal("database_closed", place=describe(location), reason=reason)


def open_database(location: Path | URL, on_copy: Callable[[Path], None] = lambda _: None) -> Engine:
    """Open the database, and migrate it. An older SQLite file is first copied aside."""
    try:
        if isinstance(location, Path) and location.exists():
            if copy := _copy_if_older(location):
                on_copy(copy)
            else:  # making a copy checks the pages too
                with closing(_connect_to_read(location)) as reader:
                    _check_sound(reader, location)
        engine = _sqlite(location) if isinstance(location, Path) else _postgres(location)
        with engine.begin() as connection:
            if isinstance(location, Path):
                # Python's sqlite3 would leave a change of schema outside any transaction.
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                _check_settings(connection, location)
                # Processes that start together migrate one at a time, however long that takes.
                connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
                connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
            revision = _check_ours(connection, location)
            config = _alembic()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if revision not in (None, _head()):
                rebuild_index(connection)
    except (DBAPIError, sqlite3.Error, OSError) as error:
        raise cannot_open(location, error) from None
    return engine


def open_existing(location: Path | URL) -> Engine:
    """Open a database without making or migrating it. Refuse a missing or older one."""
    if isinstance(location, Path):
        _check_exists(location)
        check_writable(location)
    try:
        engine = _sqlite(location) if isinstance(location, Path) else _postgres(location)
        with engine.connect() as connection:
            revision = _check_ours(connection, location)
    except (DBAPIError, OSError) as error:
        raise cannot_open(location, error) from None
    if revision != _head():
        engine.dispose()
        raise Refusal(
            "database_older" if revision else "database_missing", place=describe(location)
        )
    return engine


def back_up(location: Path | URL, copy: Path) -> None:
    """Copy a SQLite database to a new file, as of one moment, while a server goes on writing."""
    if not isinstance(location, Path):
        raise Refusal("backup_postgres")
    _check_exists(location)
    if os.path.lexists(copy):
        raise Refusal("backup_exists", place=str(copy))
    partial = copy.with_name(f".tenphases-{secrets.token_hex(4)}.partial")
    try:
        partial.touch(mode=0o600, exist_ok=False)
        with (
            closing(_connect_to_read(location)) as live,
            closing(sqlite3.connect(partial)) as target,
        ):
            _check_sound(live, location)  # or a bad copy could push out the good ones
            live.backup(target)
            target.execute("PRAGMA journal_mode = DELETE")
        partial.replace(copy)
    except (sqlite3.Error, OSError) as error:
        reason = getattr(error, "strerror", None) or str(error)
        raise Refusal("backup_failed", place=str(copy), reason=reason) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def _copy_if_older(path: Path) -> Path | None:
    """Copy a SQLite file that needs migrating, so that the older release can still be used.

    Return the copy's path, or None if the file needs no migration.
    """
    if (revision := _check_file(path)) in (None, _head()):
        return None
    stem = f"{path.stem}-format-{int(str(revision).rpartition('_')[2])}"
    names = (f"{stem}{f'-{n}' if n > 1 else ''}{path.suffix}" for n in count(1))
    copy = next(each for each in map(path.with_name, names) if not os.path.lexists(each))
    back_up(path, copy)
    return copy


def _head() -> str | None:
    return ScriptDirectory.from_config(_alembic()).get_current_head()


def _sqlite(path: Path) -> Engine:
    if path.exists():
        _check_file(path)
    else:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch(mode=0o600)  # it holds every live deck
    engine = create_engine(
        URL.create("sqlite", database=str(path)),
        connect_args={"timeout": _LOCK_WAIT_SECONDS},
        pool_size=CONNECTIONS,
        hide_parameters=True,
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        for pragma in _SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}").close()

    return engine


def _postgres(url: URL) -> Engine:
    try:
        engine = create_engine(url, pool_size=CONNECTIONS, pool_pre_ping=True, hide_parameters=True)
    except ImportError:
        raise Refusal("database_driver") from None

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{_LOCK_WAIT_SECONDS}s'")
        # A process that freezes in the middle of a commit must not hold its tables for ever.
        connection.execute("SET idle_in_transaction_session_timeout = '10s'")
        connection.commit()

    return engine


def _check_exists(path: Path) -> None:
    try:
        if not path.is_file() or not _check_file(path):
            raise Refusal("database_missing", place=str(path))
    except OSError as error:
        raise cannot_open(path, error) from None


def _check_file(path: Path) -> str | None:
    """Return a SQLite file's Alembic revision, or None if empty. Refuse another program's file."""
    if path.stat().st_size == 1:  # SQLite takes a file of one byte for an empty one
        raise Refusal("database_not_ours", place=str(path))
    _check_one_name(path)
    engine = create_engine("sqlite://", creator=lambda: _connect_to_read(path), poolclass=NullPool)
    try:
        with engine.connect() as connection:
            return _check_ours(connection, path)
    except DBAPIError as error:
        if getattr(error.orig, "sqlite_errorcode", None) == sqlite3.SQLITE_NOTADB:
            raise Refusal("database_not_ours", place=str(path)) from None
        raise cannot_open(path, error) from None


def _check_sound(connection: sqlite3.Connection, path: Path) -> None:
    """Read every page of a SQLite file, and refuse it if one is damaged."""
    try:
        is_sound = connection.execute("PRAGMA quick_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if not error.sqlite_errorname.startswith("SQLITE_CORRUPT"):
            raise
        is_sound = False
    if not is_sound:
        raise Refusal("database_damaged", place=str(path))


def _check_one_name(path: Path) -> None:
    """Refuse a SQLite file that is open under another name, such as a hard link.

    Each name would have its own write-ahead log, and each log would spoil the other's commits.
    """
    if _has_log(path) or not os.access(path, os.W_OK):
        return
    try:
        with closing(sqlite3.connect(path, timeout=0.2)) as probe:
            probe.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA schema_version")
    except sqlite3.Error as error:  # any other fault is named when the file is opened
        if error.sqlite_errorcode == sqlite3.SQLITE_BUSY and not _has_log(path):
            raise Refusal("database_in_use", place=str(path)) from None


def _connect_to_read(path: Path) -> sqlite3.Connection:
    """Connect to a SQLite file for reading, without changing it or leaving new files beside it."""
    if _has_log(path):
        how = "mode=ro"  # closing a writable connection would fold the log in
    elif os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
        how = "mode=rw"  # closing a read-only one would leave an empty log
    else:
        how = "immutable=1"  # it makes no log
    return sqlite3.connect(f"{sqlite_uri(path)}?{how}", uri=True)


def _has_log(path: Path) -> bool:
    return Path(f"{path}-wal").exists()


def _check_settings(connection: Connection, location: URL) -> None:
    """Refuse a PostgreSQL database that is read-only or cannot store UTF-8 text.

    Otherwise the server would start, and fail only later, on storing a move or a name.
    """
    may_write = connection.exec_driver_sql(
        "SELECT current_setting('transaction_read_only') = 'off'"
        " AND has_table_privilege(to_regclass('entries'), 'INSERT') IS NOT FALSE"
    )
    if not may_write.scalar():
        raise Refusal("database_read_only", place=describe(location))
    encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
    if encoding not in ("UTF8", "SQL_ASCII"):
        raise cannot_open(location, ValueError(f"its encoding is {encoding}, and must be UTF8"))


def _check_ours(connection: Connection, location: Path | URL) -> str | None:
    """Return the database's Alembic revision, or None if it is empty.

    Refuse a database that belongs to another program or to a newer release.
    """
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    revision: str | None = None
    if "alembic_version" in tables:
        revision = connection.exec_driver_sql("SELECT * FROM alembic_version").scalar()
    known = {each.revision for each in ScriptDirectory.from_config(_alembic()).walk_revisions()}
    if revision not in known:
        ours = revision and (str(revision).startswith("tenphases") or tables >= _ALWAYS_OURS)
        raise Refusal("database_newer" if ours else "database_not_ours", place=describe(location))
    return revision


def _alembic() -> Config:
    config = Config()
    folder = str(Path(__file__).with_name("migrations"))
    config.set_main_option("script_location", folder.replace("%", "%%"))
    return config
