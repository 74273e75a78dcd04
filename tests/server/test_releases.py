"""What each release stored and offered must go on working. Never rewrite their fixtures."""

import json
import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from alembic import command
from sqlalchemy import URL, MetaData, Table, create_engine
from typer.main import get_command

from tenphases import Game
from tenphases.cli import app
from tenphases.rooms.circles.results import is_outdated
from tenphases.server.store.database import _alembic, locate
from tests.needs import ROOT
from tests.server.people import Person, assert_holds, http, play, transaction
from tests.servers import SeededServer
from tests.terminal.prompt import tenphases

FIXTURES = ROOT / "tests" / "fixtures" / "v1"

PEOPLE = FIXTURES.with_name("people-1.1")
ROUTES = """
    GET /healthz | GET /metrics | GET /api/about | POST /api/rules | POST /api/qr
    GET /api/codes/{typed}
    POST /api/records/summary | POST /api/records/replay | POST /api/records/review
    POST /api/tables | GET T | PATCH T | DELETE T | POST T/seats | DELETE T/seats/{seat_id}
    POST T/start | POST T/moves | POST T/openings | GET T/hint | GET T/log | GET T/record
    POST T/end | POST T/rematch | POST T/tickets | POST T/tickets/redeem
    PUT T/seats/{seat_id}/stand-in | DELETE T/seats/{seat_id}/stand-in
    PATCH T/seats/{seat_id} | POST T/claims | POST T/claims/{claim_id}
    POST /api/pads | GET P | DELETE P | PUT P/rounds/{n} | DELETE P/rounds/{n} | GET P/export.csv
    POST P/players | PATCH P/players/{seat} | POST P/tickets | POST P/tickets/redeem
    POST P/rematch
"""
FLAGS = (
    "host port lan database no-browser public-url proxies limit-factor share share-with password"
    " backups operator-secret pocket"
)


@pytest.fixture(scope="module")
def rooms(tmp_path_factory):
    """For each room in the database: its people, and what each was shown when it was written."""
    database = shutil.copy(FIXTURES / "games.db", tmp_path_factory.mktemp("first"))
    with SeededServer(database, limits={"LOBBY_SECONDS": 1e12}) as server:
        yield people_of(server)


def people_of(server):
    written = json.loads((FIXTURES / "games.shown.json").read_text("utf-8"))
    return {
        name: (
            [Person(server.url, room["code"], token, room["kind"]) for token in room["tokens"]],
            room["shown"],
        )
        for name, room in written.items()
    }


def opened(rooms, name):
    people, shown = rooms[name]
    assert_holds([person.sees() for person in people], shown)
    return people


def test_a_lobby_opens_and_starts(rooms):
    assert opened(rooms, "lobby")[0].ok("POST", "/start")["status"] == "playing"


def test_a_game_in_play_opens_and_plays_to_its_end(rooms):
    assert play(opened(rooms, "playing"))["status"] == "finished"


def test_a_finished_game_opens_with_its_record(rooms):
    host = opened(rooms, "finished")[0]
    assert Game.from_record(host.ok("GET", "/record")).winner == host.sees()["winner"] is not None
    assert host.ok("POST", "/rematch")["code"] == opened(rooms, "abandoned")[0].code


def test_a_pad_opens_and_takes_another_round(rooms):
    (keeper,) = opened(rooms, "pad")
    results = [{"opened": True, "points": 0}, None, {"opened": False, "points": 50}]
    assert keeper.ok("PUT", "/rounds/3", {"results": results})["standings"][0]["phase"] == 3


def test_no_route_has_gone(server):
    paths = http.get(f"{server.url}/openapi.json").json()["paths"]
    offered = {f"{method.upper()} {path}" for path in paths for method in paths[path]}
    promised = ROUTES.replace(" T", " /api/tables/{code}").replace("|", "\n").splitlines()
    promised = {line.strip().replace(" P", " /api/pads/{code}") for line in promised} - {""}
    for listed in FIXTURES.parent.glob("*/routes.txt"):
        promised |= set(listed.read_text().splitlines())
    assert promised - offered == set()


def test_no_flag_has_gone():
    options = {each.opts[0]: each.envvar for each in get_command(app).commands["serve"].params}
    for flag in FLAGS.split():
        assert options[f"--{flag}"] == f"TENPHASES_{flag.upper().replace('-', '_')}"


def with_rows_of(file, revision, database):
    """Put a released file's rows into that release's own schema, on either database."""
    with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as old:
        names = ["rooms", "entries", *["subscriptions"] * (revision != "tenphases_0001")]
        rows = {name: old.execute(f"SELECT * FROM {name}").fetchall() for name in names}
    location = locate(str(database))
    engine = create_engine(location if isinstance(location, URL) else f"sqlite:///{location}")
    with engine.begin() as connection:
        config = _alembic()
        config.attributes["connection"] = connection
        command.upgrade(config, revision)
        for name, values in rows.items():
            table = Table(name, MetaData(), autoload_with=connection)
            connection.execute(table.insert().values(values))
    engine.dispose()
    return database


def test_the_first_releases_games_survive_the_migrations_and_can_begin_a_circle(database):
    with_rows_of(FIXTURES / "games.db", "tenphases_0001", database)
    with SeededServer(database, limits={"LOBBY_SECONDS": 1e12}) as server:
        rooms = people_of(server)
        people = {name: opened(rooms, name) for name in rooms}
        host = people["finished"][0]
        circle = replace(host, kind="circles", **host.ok("POST", "/circle")).sees()
        assert [game["status"] for game in circle["games"]] == ["abandoned", "finished"]
        assert {member["games"] for member in circle["members"]} == {1}
        share = pytest.approx(1 / len(host.sees()["seats"]), abs=1e-5)
        assert all(member["expected_wins"] == share for member in circle["members"])


def test_release_1_1s_circles_tallies_and_subscriptions_survive_the_migration(database):
    """`tests/rooms/test_upgrade.py` has every case of this fixture, in memory."""
    cases = json.loads((PEOPLE / "games.json").read_bytes())["cases"]
    with_rows_of(PEOPLE / "games.db", "tenphases_0002", database)
    with SeededServer(database, limits={"LOBBY_SECONDS": 1e12}) as server:
        for case in (
            c for c in cases if c["name"] in ("lagging_game", "guest", "circle_pad_chain")
        ):
            for room in case["rooms"].values():
                for label, shown in room["shown"].items():
                    person = server.person(
                        room["code"], case["tokens"][label]["token"], room["kind"]
                    )
                    then = {k: v for k, v in shown.items() if k not in ("version", "host")}
                    assert_holds(person.sees(), then)
    with transaction(database) as run:
        assert run("SELECT count(*) FROM subscriptions").scalar() == 2
        results = run("SELECT result FROM listings WHERE result IS NOT NULL").scalars().all()
    assert results and not any(map(is_outdated, results))


def test_a_sqlite_file_is_copied_aside_once_before_it_is_migrated(tmp_path):
    def entries(file):
        with transaction(file) as run:
            return run("SELECT * FROM entries").all()

    database, copy = shutil.copy(PEOPLE / "games.db", tmp_path), tmp_path / "games-format-2.db"
    before = entries(database)
    with SeededServer(database) as server:
        server.restart()
        assert server.log.count(str(copy)) == 1
    assert [*tmp_path.glob("games-*.db")] == [copy]
    assert entries(copy) == before != entries(database)


def test_every_room_of_release_1_2_opens_as_it_was(tmp_path):
    """Its database is what is left after every operation has been called."""
    folder = FIXTURES.with_name("v1.2")
    database = shutil.copy(folder / "games.db", tmp_path)
    with SeededServer(database, limits={"LOBBY_SECONDS": 1e12, "UNDO_SECONDS": 1e12}) as server:
        for room in json.loads((folder / "games.shown.json").read_bytes()):
            assert_holds(server.person(room["code"], None, room["kind"]).sees(), room["shown"])
        listed = tenphases("rooms", "list", "--database", database).stdout
    assert "table, not finished" in listed and "damaged" not in listed
