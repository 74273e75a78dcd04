"""The SQLite file is deleted, moved or replaced while it is open."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from tenphases.rooms.base.entries import Row
from tenphases.rooms.base.store import Addition, IndexRow
from tenphases.server.store.database import back_up, open_database
from tenphases.server.store.file_watch import FileChanged
from tenphases.server.store.statements import Statements
from tests.server.people import new_game, next_move, on_turn
from tests.servers import SeededServer


def add(sql, version, size=1):
    (error,) = sql.commit(
        [[Addition("CODE", [Row(version, 0.0, "x" * size)], IndexRow("lobby"))]], []
    )
    return error


def versions(file):
    with closing(sqlite3.connect(file)) as connection:
        return [version for (version,) in connection.execute("SELECT version FROM entries")]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "data" / "games.db"


@pytest.fixture
def sql(file, tmp_path):
    """It holds two entries, and `backup.db` the first."""
    statements = Statements(open_database(file))
    assert add(statements, 1) is None
    (
        shutil.copy(file, tmp_path / "source.db"),
        shutil.copy(f"{file}-wal", tmp_path / "source.db-wal"),
    )
    back_up(tmp_path / "source.db", tmp_path / "backup.db")
    assert add(statements, 2) is None
    statements.data_version()
    return statements


def test_a_move_gets_503_and_the_log_the_reason(file):
    with SeededServer(file) as server:
        mover = on_turn(new_game(server))
        move = next_move(mover.sees())
        shutil.rmtree(file.parent)
        assert mover.refusal("POST", "/moves", move) == (503, "store_unavailable")
        assert server.stop() == 0
        assert f"{file} was deleted" in server.log and "Traceback" not in server.log
    assert not file.parent.exists()


def test_a_moved_file_is_whole_and_works_again_when_it_is_put_back(sql, file, tmp_path):
    file.rename(tmp_path / "moved.db")
    assert isinstance(add(sql, 3), FileChanged)
    with pytest.raises(FileChanged):
        sql.read("CODE", 0)
    assert versions(shutil.copy(tmp_path / "moved.db", tmp_path / "copy.db")) == [1, 2]
    (tmp_path / "moved.db").rename(file)
    assert add(sql, 3) is None
    sql.close()
    assert versions(file) == [1, 2, 3]


@pytest.mark.parametrize("is_used", [True, False])
def test_a_replaced_file_is_left_as_it_is(sql, file, tmp_path, is_used):
    (tmp_path / "backup.db").replace(file)
    assert not is_used or "was replaced" in str(add(sql, 3))
    sql.close()
    assert versions(file) == [1]


def test_a_file_that_is_written_over_is_not_used_again(sql, file, tmp_path):
    shutil.copyfile(tmp_path / "backup.db", file)
    assert ["written over" in str(add(sql, 3)) for _ in range(2)] == [True, True]
    sql.close()


def test_a_deleted_log_loses_nothing(sql, file, tmp_path):
    file.with_name("games.db-wal").unlink()
    with pytest.raises(FileChanged):
        sql.data_version()
    assert isinstance(add(sql, 3), FileChanged)
    assert versions(shutil.copy(file, tmp_path / "copy.db")) == [1, 2]
    sql.close()


def test_sqlites_own_writes_to_the_file_are_no_fault(sql, file):
    other = Statements(open_database(file))
    for version, writer in enumerate([sql, sql, other, sql, other, other], 3):
        assert add(writer, version, size=5_000_000) is None
    other.close(), sql.close()
