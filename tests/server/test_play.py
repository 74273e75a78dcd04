"""Play through a real server: its randomness, its database and its workers."""

import psutil

from tenphases import Game
from tenphases.bots import LEVELS
from tests.server.people import SHORT, new_game, on_turn, play, stored
from tests.servers import SeededServer, Server


def test_a_whole_game_against_every_bot_leaves_a_record_that_replays(server):
    people = new_game(server, 1, LEVELS, SHORT)
    table = play(people)
    game = Game.from_record(people[0].holding(None).ok("GET", "/record"))
    assert (table["status"], table["turn"], table["legal"]) == ("finished", None, [])
    assert (game.winner, game.ply) == (table["winner"], table["ply"])
    assert game.bots == (None, *LEVELS)


def test_a_move_is_stored_when_it_is_answered(server):
    mover = on_turn(new_game(server))
    table = mover.ok("POST", "/moves", {"move": " DRAW ", "ply": 0})
    assert (table["ply"], len(table["hand"])) == (1, 11)
    assert table["drawn"] in table["hand"]
    entry = {"kind": "move", "ply": 0, "seat": table["seat"], "move": "draw"}
    assert stored(server.database, mover.code)[-1] == entry


def test_no_two_tables_are_dealt_alike(tmp_path):
    with Server(tmp_path / "games.db") as server:
        tables = [new_game(server, rules=SHORT) for _ in range(2)]
        for people in tables:
            play(people, until=lambda table: table["last_round"])
        entries = [entry for people in tables for entry in stored(server.database, people[0].code)]
    decks = [e["deck"] for e in entries if "deck" in e]
    decks += [deck for e in entries for deck in e.get("shuffles", ())]
    assert len(set(decks)) == len(decks) >= 4


def test_no_move_waits_for_a_worker(tmp_path):
    rules = {"preset": "classic", "phases": ["run2+run2+color2+color2"] * 3}
    with SeededServer(tmp_path / "games.db") as server:
        assert play(new_game(server, rules=rules))["status"] == "finished"
        assert psutil.Process(server.process.pid).children() == []
