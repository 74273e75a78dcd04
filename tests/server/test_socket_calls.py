"""Calls over a room's socket, readers who lag, and charging for the event loop's time."""

import asyncio
import json
import socket as sockets
import time
from contextlib import contextmanager

import pytest
from websockets.sync.client import connect

from tenphases.rooms.operations import OPERATIONS
from tenphases.server import limits
from tenphases.server.loop_time import LoopTime
from tests.server.people import Socket, eventually, metric, new_game, new_pad, stored
from tests.servers import Server


def call(socket, name, language=None, **request):
    socket.send(type="call", id=7, name=name, request=request, language=language)
    return json.loads(socket.text())


def settled(socket):
    """Read what has been sent so far."""
    socket.send(type="ping")
    socket.until(lambda message: message.get("type") == "pong")


def test_a_mover_gets_one_message_after_the_move_is_stored_and_a_repeat_counts_once(server):
    ann, ben = new_game(server)
    with ann.socket() as watching, ben.socket() as moving:
        watching.next(), settled(moving), settled(watching)
        for _ in range(2):
            answer = call(moving, "make_move", move="draw", ply=0)
            assert (answer["id"], answer["type"], answer["table"]) == (7, "table", ben.sees())
            assert [e["move"] for e in stored(server.database, ann.code) if "ply" in e] == ["draw"]
        moving.send(type="ping")
        assert moving.next() == {"type": "pong"}
        assert watching.next()["ply"] == 1


def test_a_refused_call_is_told_why_in_its_language_and_the_socket_stays(server):
    ann, _ = new_game(server)
    with ann.socket() as socket:
        settled(socket)
        refused = call(socket, "make_move", "ru", move="draw", ply=0)
        by_http = ann.call(
            "POST", "/moves", {"move": "draw", "ply": 0}, **{"Accept-Language": "ru"}
        )
        assert refused == {"id": 7, "type": "refused", "status": 422, "error": by_http.json()}
        assert call(socket, "make_move")["error"]["code"] == "field_missing"
        for name in ("give_hint", "show_pad", "make_table", "nothing"):
            assert call(socket, name)["status"] == 404
        assert call(socket, "show_table")["table"]["seat"] == 0


def test_a_call_reaches_only_its_own_room_with_its_own_token(server):
    (ann, ben), (other, _) = new_game(server), new_game(server)
    with ben.holding(None).socket() as spectator, ann.socket() as socket:
        settled(spectator), settled(socket)
        assert call(spectator, "make_move", move="draw", ply=0, token=ben.token)["status"] == 401
        assert call(socket, "end_game", code=other.code)["table"]["code"] == ann.code
    assert other.sees()["status"] == "playing"


def test_a_large_body_is_allowed_by_its_path_so_that_path_has_no_blank():
    large = [
        each for each in OPERATIONS.values() if each.has_large_body or "file" in each.parameters
    ]
    assert large and [each.name for each in large if "{" in each.path] == []


def long_pad(server):
    pad = new_pad(server, [f"Player {n}" for n in range(12)])
    for number in range(1, 41):
        pad.ok("PUT", f"/rounds/{number}", {"results": [{"opened": False}] * 12})
    return pad


@contextmanager
def lagging(pad):
    """Open a socket that reads only when asked to, with small buffers."""
    plain = sockets.socket()
    plain.setsockopt(sockets.SOL_SOCKET, sockets.SO_RCVBUF, 4096)
    plain.connect(("127.0.0.1", int(pad.site.rpartition(":")[2])))
    url = f"ws{pad.site[4:]}/api/pads/{pad.code}/live"
    with connect(url, sock=plain, max_queue=0, max_size=None, close_timeout=0) as connection:
        connection.send('{"token": null}')
        yield connection


def rename(pad, times):
    for number in range(times):
        version = pad.ok("PATCH", "/players/0", {"name": f"Name {number}"})["version"]
    return version


def test_a_reader_who_lags_skips_to_the_latest_room(server):
    pad, versions = long_pad(server), []
    with lagging(pad) as connection:
        latest = rename(pad, 150)
        while versions[-1:] != [latest]:
            versions.append(Socket(connection).next()["version"])
    assert versions == sorted(versions) and len(versions) < 140


def test_the_readers_who_lag_longest_are_dropped_when_all_hold_too_much(tmp_path):
    few_bytes = {"ALL_UNSENT_BYTES": 1, "SLOW_READER_SECONDS": 600}
    with Server(tmp_path / "games.db", limits=few_bytes) as server:
        pad = long_pad(server)
        with lagging(pad):
            eventually(lambda: metric(server, "tenphases_sockets") == 1)
            eventually(lambda: rename(pad, 20) and metric(server, "tenphases_sockets") == 0)


@pytest.fixture
def clocks(monkeypatch):
    """The time and the thread's CPU time, which pass only when the test says."""
    clocks = {"now": 1000.0, "cpu": 0.0}

    async def sleep(seconds):
        clocks["now"] += seconds

    monkeypatch.setattr(time, "monotonic", lambda: clocks["now"])
    monkeypatch.setattr(time, "thread_time", lambda: clocks["cpu"])
    monkeypatch.setattr(asyncio, "sleep", sleep)
    return clocks


def test_an_address_waits_only_for_the_kinds_of_call_that_have_held_the_loop(clocks):
    loop_time = LoopTime(1)

    def waited(address, name, seconds):
        async def work():
            clocks["cpu"] += seconds

        async def calling():
            await loop_time.wait_turn(address, name)
            await loop_time.charged(address, name, work())

        before = clocks["now"]
        with pytest.raises(StopIteration):
            calling().send(None)
        return clocks["now"] - before

    assert sum(waited("ann", "show_table", limits.FREE_LOOP_SECONDS / 2) for _ in range(9999)) == 0
    dear = limits.FREE_LOOP_SECONDS + 0.1
    waits = [waited("ann", "export_pad", dear) for _ in range(10)]
    assert waits[:5] == [0] * 5 and waits[-1] == pytest.approx(0.1 / limits.LOOP_SHARE)
    assert waited("ann", "show_table", 0) == waited("ben", "export_pad", dear) == 0
