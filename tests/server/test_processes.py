"""Two real processes on one PostgreSQL database."""

import json
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.server.circles import circle_table, enter_win, new_circle, pad_won_by, tally
from tests.server.people import (
    PATIENCE,
    SHORT,
    eventually,
    new_game,
    new_pad,
    on_turn,
    play,
    stored,
    transaction,
)
from tests.servers import SeededServer

BOTH = {"CALL_GRACE_SECONDS": 0.3, "HEARTBEAT_SECONDS": 0.3, "TAKEOVER_SECONDS": 0.3}
LIMITS = [
    # The first never has to notice a death, so it must not take a slow moment for one.
    BOTH | {"SOCKET_GRACE_SECONDS": 0.3, "REPORT_SECONDS": 3600},
    # The second opens tables late, and has its grace in which to learn of their timers.
    BOTH | {"SOCKET_GRACE_SECONDS": 2, "REPORT_SECONDS": 1},
]


@pytest.fixture(scope="module")
def pair(postgres):
    database = postgres.new_database()
    servers = [SeededServer(database, limits=limits) for limits in LIMITS]
    with ThreadPoolExecutor() as threads:  # they migrate an empty database at the same moment
        starts = [threads.submit(server.start) for server in servers]
    try:
        yield [start.result() for start in starts]
        assert not any("Traceback" in server.log_apart_from_kills for server in servers)
    finally:
        for server in servers:
            server.__exit__()


def test_a_game_is_played_through_either_process_and_each_bot_move_once(pair):
    one, two = pair
    host, guest = new_game(one, 2, ["easy"], SHORT)
    with host.through(two).socket() as socket:
        table = play([host, guest.through(two)])
        assert socket.until(lambda seen: seen["status"] == "finished")["ply"] == table["ply"]
    moves = [entry for entry in stored(one.database, host.code) if entry["kind"] == "move"]
    assert [move["ply"] for move in moves] == list(range(table["ply"]))


def test_of_two_racing_moves_one_wins(pair):
    people = new_game(pair[0], rules={"phases": ["set8"]})
    with ThreadPoolExecutor() as threads:
        for _ in range(10):
            mover = on_turn(people)
            table = mover.move()
            racing = [
                threads.submit(
                    mover.through(server).call,
                    "POST",
                    "/moves",
                    {"move": move, "ply": table["ply"]},
                )
                for server, move in zip(pair, table["legal"][-2:], strict=True)
            ]
            statuses = [each.result().status_code for each in racing]
            assert sorted(statuses) == [200, 409]
            won = table["legal"][-2:][statuses.index(200)]
            assert stored(pair[0].database, mover.code)[-1]["move"] == won
            assert mover.through(pair[1]).sees()["hand"] == mover.sees()["hand"]


def await_reports(host, database, count):
    """Until a process has told the others, so many times, that the host's page is open there."""
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute("LISTEN tenphases")
        for notice in connection.notifies(timeout=PATIENCE):
            news = json.loads(notice.payload)
            count -= news["code"] == host.code and [0, 0] in news.get("here", ())
            if not count:
                return
    pytest.fail("the reports have stopped")


def test_presence_and_the_summary_hold_cross_processes(pair):
    one, two = pair
    (host,) = people = new_game(one, 1, ["easy"] * 3, SHORT)
    with host.holding(None).socket() as watching:
        with host.through(two).socket(seen=0) as socket:
            await_reports(host, one.database, count=1)
            held = play(people, until=lambda table: table["last_round"])
            await_reports(host, one.database, count=3)  # longer than a grace or a takeover
            table = host.holding(None).sees()
            assert (table["ply"], table["waiting_for"]) == (held["ply"], [0])
            assert not table["seats"][0]["away"]
            socket.send(type="seen", round=1)
            watching.until(lambda table: table["ply"] > held["ply"])
        watching.until(lambda table: table["seats"][0]["away"])


def test_a_process_that_opens_a_table_late_shows_the_same_turn_timer(pair):
    host, _ = new_game(pair[0], timer=120)
    with host.socket() as socket:
        socket.until(lambda table: table["time_left"])
        time.sleep(1)
        with host.through(pair[1]).socket():
            late = host.through(pair[1])
            eventually(lambda: (late.sees()["time_left"] or 999) <= host.sees()["time_left"] + 0.5)


def test_a_lost_listener_catches_up(pair):
    one, two = pair
    keeper = new_pad(one, ["A", "B"])
    with keeper.through(two).socket() as socket:
        socket.next()
        with transaction(one.database) as run:
            query = "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE application_name"
            assert len(run(f"{query} = 'tenphases listener'").all()) == 2
        keeper.ok("PUT", "/rounds/1", {"results": [{"opened": True}] * 2})
        assert socket.next()["next_round"] == 2
        keeper.ok("DELETE")
        assert socket.close_code() == 4404


def test_when_a_process_dies_the_other_carries_its_games_on(pair):
    one, two = pair
    (unwatched,), (watched,) = (new_game(one, 1, ["easy"] * 2, pace="fast") for _ in range(2))
    with watched.socket(), watched.holding(None).through(two).socket() as socket:
        one.kill()
        socket.until(lambda table: table["turn"] == 0 and table["seats"][0]["away"])
    eventually(lambda: unwatched.code in at_a_persons_turn(one.database))
    one.start()


def at_a_persons_turn(database):
    with transaction(database) as run:
        return run("SELECT code FROM rooms WHERE status = 'playing'").scalars().all()


def test_a_reaction_reaches_the_other_process_and_is_not_stored(pair):
    one, two = pair
    host, guest = new_game(one)
    with guest.through(two).socket() as socket:
        socket.next()
        before = stored(one.database, host.code)
        host.ok("POST", "/reactions", {"reaction": "bravo"})
        (shown,) = socket.until(lambda table: table["reactions"])["reactions"]
    assert (shown["seat"], shown["reaction"]) == (0, "bravo")
    assert stored(one.database, host.code) == before


def test_a_circles_tally_and_tokens_cross_processes(pair):
    one, two = pair
    ann, ben = new_circle(one, "Ann", "Ben")
    assert tally(ben.through(two)) == {"Ann": (0, 0), "Ben": (0, 0)}
    pad = pad_won_by(ann, [0, 1], 0)
    assert tally(ben.through(two)) == {"Ann": (1, 1), "Ben": (1, 0)}
    enter_win(pad, 1)
    assert tally(ben.through(two)) == {"Ann": (1, 0), "Ben": (1, 1)}

    table = circle_table(ann, [0, 1])
    with table.holding(ben.token).through(two).socket() as socket:
        socket.next()
        ben.ok("POST", "/tickets/redeem", ben.ok("POST", "/tickets"))
        assert socket.close_code() == 4401
