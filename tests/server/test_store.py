"""Nothing is lost: kills, a database that fails, damaged rows, strange files and backups."""

import asyncio
import json
import sqlite3
import sys
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import psutil
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from tenphases import Refusal
from tenphases.rooms.base.request import Request
from tenphases.rooms.operations import OPERATIONS
from tenphases.server.push.notifier import Notifier
from tenphases.server.rooms.backend import ServerBackend
from tenphases.server.store.database import back_up, describe, locate, open_database
from tenphases.server.store.schema import metadata
from tenphases.server.store.store import Store
from tenphases.server.workers import Workers
from tests.refusals import refused_with
from tests.server.kills import survive_kills
from tests.server.people import (
    PATIENCE,
    eventually,
    metric,
    new_game,
    new_pad,
    new_table,
    next_move,
    on_turn,
    play,
    refusal,
    stored,
    transaction,
)
from tests.servers import SeededServer


def test_answered_moves_survive_kills(database):
    answered, total = survive_kills(database, kills=2, seed=7)
    assert total > answered >= 20


@contextmanager
def locked(server, _):
    with closing(sqlite3.connect(server.database)) as other:
        other.execute("BEGIN EXCLUSIVE")
        yield


@contextmanager
def full(server, _):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit the files of another process")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (8_000, before[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, before)


@contextmanager
def away(_, postgres):
    postgres.stop()
    try:
        yield
    finally:
        postgres.start()


@pytest.mark.parametrize("failing", [locked, full, away])
def test_a_failing_database_refuses_the_move_unseen_and_play_resumes(failing, tmp_path, request):
    postgres = request.getfixturevalue("postgres") if failing is away else None
    with SeededServer(postgres.new_database() if postgres else tmp_path / "games.db") as server:
        mover = on_turn(new_game(server))
        before = mover.sees()
        (lone,) = new_game(server, 1, ["easy"] * 2, pace="slow")
        with mover.socket() as socket, lone.socket() as lones:
            socket.next()
            with failing(server, postgres):
                answer = mover.call("POST", "/moves", {"move": "draw", "ply": 0})
                assert refusal(answer) == (503, "store_unavailable")
                assert answer.headers["Retry-After"]
                assert mover.call("GET").json().get("ply") == (None if postgres else 0)
                eventually(lambda: "unavailable" in server.log)
                socket.send(type="ping")
                assert socket.until(lambda m: m.get("ply") != 0) == {"type": "pong"}
                time.sleep(0 if failing is locked else 1.2)  # until a bot has failed too
            lones.until(lambda table: table["ply"])
            assert mover.sees()["hand"] == before["hand"]
            assert stored(server.database, mover.code)[-1]["kind"] == "start"
            assert mover.move()["ply"] == socket.until(lambda table: table["ply"])["ply"] == 1
        assert metric(server, "tenphases_store_failures_total") >= 1
        assert "The database is back" in server.log


@pytest.fixture(scope="module")
def restarted(tmp_path_factory):
    """Rooms of every sort, tampered with while their server was down."""
    with SeededServer(tmp_path_factory.mktemp("restarted") / "games.db") as server:
        rooms = {name: new_game(server) for name in ("sound", "garbled", "illegal", "gap", "deck")}
        for people in rooms.values():
            play(people, until=lambda table: table["ply"] == 3)
        rooms |= {"old lobby": [new_table(server)], "lobby": [new_table(server)]}
        rooms |= {"pad": [new_pad(server)], "bots": new_game(server, 1, ["easy"] * 2, pace="slow")}
        before = rooms["sound"][0].sees()
        server.kill()
        bots_stopped_at = len(stored(server.database, rooms["bots"][0].code))
        with transaction(server.database) as run:
            for name, change in {
                "garbled": "UPDATE entries SET body = '{\"kind' WHERE version = 1",
                "illegal": "UPDATE entries SET body = replace(body, 'draw', 'skip 9') WHERE 1",
                "gap": "DELETE FROM entries WHERE version = 5",
                "deck": "UPDATE entries SET body = replace(body, 'R1 ', '') WHERE version = 4",
                "old lobby": "UPDATE rooms SET changed_at = 0 WHERE 1",
                "sound": "UPDATE rooms SET changed_at = 0 WHERE 1",
                "pad": "UPDATE rooms SET changed_at = 0 WHERE 1",
            }.items():
                run(f"{change} AND code = :code", code=rooms[name][0].code)
        yield server.start(), rooms, before, bots_stopped_at


def test_after_a_restart_bots_go_on_unasked_and_hands_are_as_they_were(restarted):
    server, rooms, before, stopped_at = restarted
    eventually(lambda: len(stored(server.database, rooms["bots"][0].code)) > stopped_at)
    assert rooms["sound"][0].sees()["hand"] == before["hand"]


def test_bots_go_on_when_the_clock_is_set_back(tmp_path, monkeypatch):
    async def play_across_the_change():
        store = Store(open_database(tmp_path / "games.db"))
        rooms = ServerBackend(store, Workers(), Notifier(store, None))
        rooms.start()
        try:
            body = {"name": "Ann", "settings": {"pace": "instant"}}
            made = await Request(rooms, None).run(OPERATIONS["make_table"], {"body": body})
            ann = Request(rooms, made.token)
            for name in ("add_seat", "add_seat", "start_game"):
                await ann.run(OPERATIONS[name], {"code": made.code, "body": {"bot": "easy"}})
            shown = asyncio.Queue()
            watcher = SimpleNamespace(token_hash=ann.token_hash, seen=None, show=shown.put_nowait)
            (await rooms.open(made.code)).watch(watcher)
            monkeypatch.setattr(time, "time", lambda true=time.time: true() - 3600)
            async with asyncio.timeout(PATIENCE):
                while json.loads(await shown.get())["turn"] != 0:
                    pass
        finally:
            await rooms.stop()

    asyncio.run(play_across_the_change())


def test_a_damaged_table_stops_nothing_else_and_is_kept(restarted):
    server, rooms, *_ = restarted
    for name in ("garbled", "illegal", "gap", "deck"):
        host = rooms[name][0]
        assert host.refusal("GET") == (500, "damaged"), name
        assert f"{host.code} is damaged" in server.log
    assert stored(server.database, rooms["gap"][0].code)
    assert on_turn(new_game(server)).move()["ply"] == 1


def test_only_old_lobbies_expire(restarted):
    server, rooms, *_ = restarted
    eventually(lambda: not stored(server.database, rooms["old lobby"][0].code))
    assert rooms["old lobby"][0].refusal("GET") == (404, "no_such_room")
    assert all(rooms[name][0].sees() for name in ("lobby", "sound", "pad"))


def test_a_backup_of_a_live_database_plays_on(server, tmp_path):
    people = new_game(server)
    play(people, until=lambda table: table["ply"] == 3)
    mover = on_turn(people)
    table = mover.sees()
    copy = tmp_path / "копия 100%.db"
    back_up(server.database, copy)
    assert list(tmp_path.iterdir()) == [copy]
    with refused_with("backup_exists"):
        back_up(server.database, copy)
    with refused_with("backup_failed"):
        back_up(server.database, tmp_path / "no folder" / "copy.db")
    with SeededServer(copy) as restored:
        assert mover.through(restored).sees()["hand"] == table["hand"]
        assert mover.through(restored).ok("POST", "/moves", next_move(table))["ply"] == 4


def test_the_migrations_build_the_schema(database):
    engine = open_database(locate(str(database)))
    with engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    engine.dispose()


def test_postgresql_must_be_able_to_hold_any_name(postgres):
    engine = open_database(locate(postgres.new_database("SQL_ASCII")))
    with engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT 'Аня 👩'").scalar() == "Аня 👩"
    engine.dispose()
    with pytest.raises(Refusal, match="LATIN1"):
        open_database(locate(postgres.new_database("LATIN1")))


def refused_untouched(path):
    before = {file: file.read_bytes() for file in path.parent.iterdir()}
    with pytest.raises(Refusal) as refused:
        open_database(path)
    assert {file: file.read_bytes() for file in path.parent.iterdir()} == before
    return refused.value.code


@pytest.mark.parametrize(
    "script",
    [
        "CREATE TABLE recipes (name)",
        "PRAGMA journal_mode = WAL; CREATE TABLE rooms (beds)",
        "CREATE TABLE alembic_version (version_num); INSERT INTO alembic_version VALUES ('ab12')",
    ],
)
def test_another_programs_database_is_refused_untouched(tmp_path, script):
    with closing(sqlite3.connect(tmp_path / "other.db")) as other:
        other.executescript(script)
    assert refused_untouched(tmp_path / "other.db") == "database_not_ours"


@pytest.mark.parametrize("text", ["x", "Dear diary, " * 100])
def test_a_file_that_is_no_database_is_refused_untouched(tmp_path, text):
    (tmp_path / "diary.txt").write_text(text)
    assert refused_untouched(tmp_path / "diary.txt") == "database_not_ours"


def test_a_newer_database_is_refused(database):
    place = locate(str(database))
    open_database(place).dispose()
    with transaction(database) as run:
        run("UPDATE alembic_version SET version_num = 'tenphases_9999'")
    if place == database:
        assert refused_untouched(database) == "database_newer"
    with refused_with("database_newer"):
        open_database(place)


def test_a_database_is_named_without_its_password():
    place = locate("postgres://cards:secret@127.0.0.1/cards?password=secret")
    assert "secret" not in describe(place)
    with refused_with("database_url"):
        locate("mysql://127.0.0.1/cards")
