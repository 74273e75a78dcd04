"""A room is the sum of its entries, and their stored form is the first release's."""

import json
import sqlite3
from contextlib import closing
from itertools import groupby

from tenphases.rooms.kinds import KINDS

from tenphases import Game
from tenphases.rooms.base.json_types import from_json
from tests.needs import ROOT
from tests.rooms.memory import Memory
from tests.rooms.tables import makes, seated
from tests.server.people import on_turn


def stall_a_round(memory):
    """Nobody opens, so the pile runs out and is reshuffled. Return the first person."""
    people = seated(memory)
    while not (table := on_turn(people).sees())["last_round"]:
        makes(people[table["seat"]], table["legal"][-1] if table["ply"] % 2 else "draw")
    return people[0]


def test_entries_replay_through_reshuffles_and_a_missing_shuffle_is_noticed(memory):
    a = stall_a_round(memory)
    table, record = a.sees(), a.ok("GET", "/record")
    assert Game.from_record(record).rounds[0].reshuffles
    memory.restart()
    assert (a.sees(), a.ok("GET", "/record")) == (table, record)
    entries = memory.stored(a.code)
    memory.store(a.code, [{k: v for k, v in each.items() if k != "shuffles"} for each in entries])
    memory.restart()
    assert a.refusal("GET") == (500, "damaged")


def test_the_randomness_passed_in_decides_every_shuffle():
    first, second = Memory(), Memory()
    a, _ = stall_a_round(first), stall_a_round(second)
    assert first.rows == second.rows
    assert len({deck for each in first.stored(a.code) for deck in each.get("shuffles", ())}) > 1


def test_a_hit_is_a_repeat_with_or_without_its_needless_end(memory):
    memory.deal("", "R1 R2 R3 W B5")
    _, b = seated(memory, rules={"preset": "classic", "phases": ["run3"]})
    for ply, move in enumerate(["draw", "open R1 R2 R3", "hit W 0", "hit B5 0 high"]):
        for _ in range(2):
            assert b.ok("POST", "/moves", {"move": move, "ply": ply})["ply"] == ply + 1


def test_every_row_of_the_first_release_is_written_again_as_it_was():
    uri = f"{(ROOT / 'tests/fixtures/v1/games.db').as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as database:
        rows = database.execute("SELECT code, body FROM entries ORDER BY code, version").fetchall()
    kinds = set()
    for _, room in groupby(rows, key=lambda row: row[0]):
        bodies = [json.loads(body) for _, body in room]
        entry_types = KINDS[bodies[0]["kind"]].room_type.entry_types
        for body in bodies:
            start = {"phase": 1, "points": 0} if body["kind"] == "player" else {}
            written = json.loads(from_json(entry_types[body["kind"]], body).body())
            assert written.get("settings", {}).pop("undo", True) is True
            assert written == start | body
            kinds.add(body["kind"])
    assert len(kinds) > 15
