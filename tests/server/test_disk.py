"""Daily backups, and a disk that is nearly full."""

import shutil
from datetime import date, timedelta
from types import SimpleNamespace

import pytest

from tenphases.engine.refusals import Refusal
from tenphases.server import limits
from tenphases.server.disk import Disk
from tenphases.server.store.database import open_database
from tests.server.people import eventually, new_game, new_pad, new_table, on_turn, refusal
from tests.servers import Server

MONDAY = date(2027, 1, 4)


@pytest.fixture
def disk(tmp_path):
    open_database(tmp_path / "games.db").dispose()
    return Disk(tmp_path / "games.db", backups_kept=3)


def days_kept(disk):
    return [each.stem[-5:] for each in disk.backups()]


def test_only_the_latest_backups_are_kept_and_no_other_file_is_deleted(disk):
    disk.back_up_daily(MONDAY)
    (ours := disk.backup_folder / "tenphases-before-upgrade.db").touch()
    (half_made := disk.backup_folder / ".tenphases-1234.partial").touch()
    for days in (0, 1, 1, 2, 30):
        disk.back_up_daily(MONDAY + timedelta(days))
    assert days_kept(disk) == ["01-05", "01-06", "02-03"]
    assert ours.exists() and not half_made.exists()
    disk.back_up_daily(MONDAY - timedelta(9))  # the clock has been put back
    assert days_kept(disk) == ["12-26", "01-06", "02-03"]


def test_a_backup_that_fails_pushes_out_no_good_one(disk, monkeypatch):
    for days in range(3):
        disk.back_up_daily(MONDAY + timedelta(days))
    with monkeypatch.context() as patched, pytest.raises(Refusal) as refused:
        free = limits.DISK_RESERVE_BYTES + 1
        patched.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=free))
        disk.back_up_daily(MONDAY + timedelta(3))
    assert refused.value.code == "no_room_for_backup"
    disk.database.write_bytes(disk.database.read_bytes()[:8192] + bytes(8192))
    with pytest.raises(Refusal):
        disk.back_up_daily(MONDAY + timedelta(3))
    assert [each.stem[-2:] for each in sorted(disk.backup_folder.iterdir())] == ["04", "05", "06"]


def test_none_are_made_if_none_are_kept(disk):
    Disk(disk.database, backups_kept=0).back_up_daily(MONDAY)
    assert not disk.backup_folder.exists()


def test_a_server_makes_the_days_backup_by_itself(tmp_path):
    with Server(tmp_path / "games.db") as server:
        host = new_table(server)
        server.limits = {"FIRST_BACKUP_SECONDS": 0}
        server.restart()
        (backup,) = eventually(lambda: [*tmp_path.glob("games.db-backups/*.db")])
        assert server.operate("GET").json()["disk"]["backups"] == 1 and host.invite("Ben")
    with Server(backup) as restored:
        assert host.through(restored).sees()["seats"][0]["name"] == "Аня"


def test_on_a_nearly_full_disk_games_go_on_and_new_ones_are_refused(tmp_path):
    with Server(tmp_path / "games.db") as server:
        people, pad, lobby = new_game(server), new_pad(server), new_table(server)
        server.limits = {"DISK_RESERVE_BYTES": 10**18, "FIRST_BACKUP_SECONDS": 0}
        server.restart()
        for path, body in (("tables", {"name": "Ann"}), ("pads", {"players": ["Ann", "Ben"]})):
            assert refusal(server.call("POST", f"/api/{path}", body)) == (503, "disk_nearly_full")
        assert on_turn(people).move() and pad.sees() and lobby.invite("Ben")
        assert server.call("GET", "/healthz").json() == {"status": "disk_nearly_full"}
        disk = eventually(
            lambda: server.operate("GET").json()["disk"], lambda d: d["backup_failure"]
        )
        assert disk["is_nearly_full"] and server.log.count("is nearly full") == 1
        assert "tenphases_disk_free_bytes" in server.call("GET", "/metrics").text
