"""Kill a server again and again under load, then compare what it answered with what it stored."""

import json
import random
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import httpx
from websockets.exceptions import WebSocketException

from tests.server.people import SHORT, eventually, new_game, next_move, stored
from tests.servers import Server

TABLES_AT_ONCE = 6


def survive_kills(database, kills, seed):
    """Returns how many moves were answered, and how many were stored in all."""
    rng, done, games = random.Random(seed), threading.Event(), []
    with (
        Server(database, "--limit-factor", "100") as server,
        ThreadPoolExecutor(TABLES_AT_ONCE) as threads,
    ):
        playing = [threads.submit(_play, server, games, done) for _ in range(TABLES_AT_ONCE)]

        def answered():
            for each in playing:
                if each.done():
                    each.result()
            return sum(len(moves) for _, moves in games)

        try:
            for _ in range(kills):
                enough = answered() + rng.randint(10, 60)
                eventually(answered, lambda count, enough=enough: count >= enough)
                time.sleep(rng.random() / 50)
                server.kill()
                server.start()
        finally:
            done.set()
        for each in playing:
            each.result()
        assert "Traceback" not in server.log_apart_from_kills, server.log
        total = 0
        for host, moves in games:
            eventually(host.sees, lambda table: table["turn"] != 2)  # the bot has carried on
            total += _check(moves, stored(database, host.code))
    return answered(), total


def _play(server, games, done):
    """Two people and a bot. Whatever gets no answer is sent again, as the page does."""
    while not done.is_set():
        people, moves = _insist(new_game, server, 2, ["easy"], SHORT), []
        games.append((people[0], moves))
        table = _insist(people[0].sees)
        while table["status"] == "playing" and not done.is_set():
            shown = table["ply"]
            if table["legal"]:
                seat, move = table["seat"], next_move(table)
                table = _insist((_move_by_http, _move_by_socket)[seat], people[seat], move)
                moves.append({"kind": "move", "seat": seat, **move})
                assert table["ply"] > shown
            else:
                time.sleep(0.005 if table["turn"] == 2 else 0)
                table = _insist(people[table["turn"] % 2].sees)
                assert table["ply"] >= shown, "a move that was shown has been lost"


def _move_by_http(person, move):
    return person.ok("POST", "/moves", move)


def _move_by_socket(person, move):
    with person.socket() as socket:
        socket.send(type="call", id=1, name="make_move", request=move)
        while "id" not in (message := json.loads(socket.text())):
            pass
    assert message["type"] == "table", message
    return message["table"]


def _insist(call, *arguments):
    def attempt():
        try:
            return call(*arguments)
        except (httpx.TransportError, WebSocketException, ConnectionError):
            time.sleep(0.05)

    return eventually(attempt)


def _check(answered, entries):
    moves = [entry for entry in entries if entry["kind"] == "move"]
    assert [move["ply"] for move in moves] == list(range(len(moves)))
    by_people = [
        {key: value for key, value in move.items() if key not in ("shuffles", "step")}
        for move in moves
        if "bot" not in move
    ]
    assert by_people == answered
    return len(moves)
