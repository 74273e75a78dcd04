"""A server starts only on a database that it can write to, and that no other server has."""

import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from unittest.mock import Mock

import pytest

from tenphases.server import launch, limits
from tenphases.server.store.database import locate, open_database
from tenphases.server.store.server_lock import server_address, server_lock
from tests.needs import ROOT
from tests.refusals import refused_with
from tests.server.people import new_table, transaction
from tests.servers import Server
from tests.terminal.prompt import in_english, tenphases

RUN_LINES = """
import sys, tenphases.cli
for line in sys.argv[1:]:
    try: tenphases.cli.app(line.split())
    except SystemExit as end: print("status", end.code)
"""


@pytest.fixture(autouse=True)
def no_serving(monkeypatch):
    monkeypatch.setattr(launch, "_prepare_process", Mock(side_effect=AssertionError("it started")))


def serve(database):
    return tenphases("serve", "--no-browser", "--port", 0, "--database", database)


def test_a_second_server_is_refused_by_any_path_until_the_first_is_killed(tmp_path):
    with Server(file := tmp_path / "data" / "games.db") as first:
        host = new_table(first)
        (tmp_path / "link.db").symlink_to(file)
        (tmp_path / "folder").symlink_to(file.parent)
        (tmp_path / "hard.db").hardlink_to(file)
        before = sorted(tmp_path.rglob("*"))
        for path in (file, "link.db", "folder/games.db", "folder/../data/games.db"):
            refused = serve(tmp_path / path)
            assert refused.exit_code == 1 and first.url in refused.stderr
            assert host.code in tenphases("rooms", "list", "--database", tmp_path / path).stdout
        for command in (["serve", "--port", 0], ["rooms", "list"], ["backup", tmp_path / "copy"]):
            refused = tenphases(*command, "--database", tmp_path / "hard.db")
            assert refused.exit_code == 1 and "another name" in refused.stderr
        assert sorted(tmp_path.rglob("*")) == before and new_table(first)
        first.kill()
        with server_lock(file):
            assert server_address(file) is None
        assert first.start() and host.sees()


def test_a_second_server_does_not_upgrade_the_file_under_the_first(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "OTHER_SERVER_SECONDS", 0)
    file = Path(shutil.copy(ROOT / "tests" / "fixtures" / "v1" / "games.db", tmp_path))
    before = file.read_bytes()
    with server_lock(file):
        assert "already uses" in serve(file).stderr
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


@pytest.mark.parametrize("spoilt", [bytes(4096), b"x" * 4096])
def test_a_damaged_file_is_neither_served_nor_backed_up(tmp_path, spoilt):
    open_database(file := tmp_path / "games.db").dispose()
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT rootpage FROM sqlite_master WHERE name = 'entries'"
        (page,) = database.execute(query).fetchone()
    with file.open("r+b") as pages:
        pages.seek(4096 * (page - 1)), pages.write(spoilt)
    before = file.read_bytes()
    for refused in (serve(file), tenphases("backup", tmp_path / "copy.db", "--database", file)):
        assert refused.exit_code == 1 and "is damaged" in refused.stderr
    assert [each.read_bytes() for each in tmp_path.iterdir()] == [before]


def test_an_empty_file_is_not_backed_up(tmp_path):
    (file := tmp_path / "games.db").touch()
    assert "no database" in tenphases("backup", tmp_path / "copy.db", "--database", file).stderr


@pytest.mark.skipif(os.name == "nt", reason="needs modes and users")
def test_a_read_only_file_or_folder_is_refused_with_nothing_left_behind(tmp_path):
    for case, file_mode, folder_mode in (("file", 0o444, 0o777), ("folder", 0o666, 0o555)):
        open_database(tmp_path / case / "games.db").dispose()
        (tmp_path / case / "games.db").chmod(file_mode), (tmp_path / case).chmod(folder_mode)
    before = sorted(tmp_path.glob("*/*"))
    lines = [
        f"{command} --database {case}/games.db"
        for case in ("file", "folder")
        for command in ("serve --no-browser --port 0", "rooms list", f"backup {case}.db")
    ] + ["serve --no-browser --port 0 --database folder/new/games.db"]
    # Root may write anywhere, unless it gives that up.
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] * (os.geteuid() == 0)
    command = [*as_a_user, sys.executable, "-c", RUN_LINES, *lines]
    ran = subprocess.run(
        command, cwd=tmp_path, env=in_english(), capture_output=True, text=True, timeout=60
    )
    statuses = [line[-1] for line in ran.stdout.splitlines() if line.startswith("status")]
    assert statuses == [*"1101101"], ran.stderr
    named = [line.partition(" is read-only")[0] for line in ran.stderr.splitlines()]
    assert named == [str(tmp_path / "file" / "games.db")] * 2 + [str(tmp_path / "folder")] * 3
    assert sorted(tmp_path.glob("*/*")) == before
    with closing(sqlite3.connect(tmp_path / "folder.db")) as copy:
        assert copy.execute("SELECT count(*) FROM rooms").fetchone() == (0,)


def test_a_read_only_postgresql_database_is_refused(postgres):
    open_database(place := locate(database := postgres.new_database())).dispose()
    with transaction(database) as run:
        run(f"ALTER DATABASE {place.database} SET default_transaction_read_only = on")
    with refused_with("database_read_only"):
        open_database(place)
