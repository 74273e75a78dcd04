"""A room is the sum of its entries, and their stored form is the first release's."""

import json
import sqlite3
from contextlib import closing
from itertools import groupby

import pytest

from tenphases.engine.cards import format_cards
from tenphases.rooms.base.json_types import from_json
from tenphases.rooms.kinds import KINDS
from tenphases.rooms.tables import play
from tenphases.rooms.tables.entries import GameStarted
from tenphases.rooms.tables.table import Table
from tests.engine.positions import deck_of
from tests.needs import ROOT
from tests.rooms.clocked import ClockedTable


def stall_a_round(at):
    """Nobody opens, so the pile runs out and is reshuffled."""
    while not at.table.rounds_over:
        game = at.table.game
        move = game.legal_moves()[-1] if game.ply % 2 else "draw"
        before = game.to_record()
        entries = play.move(at.table, at.caller(at.table.on_turn.name), str(move), game.ply)
        assert game.to_record() == before, "a command changes nothing"
        at.rows += at.table.add(entries, at.now)
    return at


def test_entries_replay_through_reshuffles_and_a_missing_shuffle_is_noticed():
    at, again = stall_a_round(ClockedTable()), Table()
    again.replay(at.rows, at.now)
    assert at.table.game.rounds[0].reshuffles
    assert again.game.to_record() == at.table.game.to_record()
    damaged = [row._replace(body=row.body.replace('"shuffles"', '"lost"')) for row in at.rows]
    with pytest.raises(ValueError, match="does not replay"):
        Table().replay(damaged, at.now)


def test_the_randomness_passed_in_decides_every_shuffle():
    first, second = (stall_a_round(ClockedTable()) for _ in range(2))
    assert first.rows == second.rows
    assert len(set(first.table.game.shuffler.history)) > 2


def test_a_hit_is_a_repeat_with_or_without_its_needless_end():
    at = ClockedTable(rules={"preset": "classic", "phases": ["run3"]}, started=False)
    at.table.add([GameStarted(format_cards(deck_of(["R1 R2 R3 W B5", ""], "", "")))], at.now)
    for ply, move in enumerate(["draw", "open R1 R2 R3", "hit W 0", "hit B5 0 high"]):
        at.do("b", play.move, move, ply), at.do("b", play.move, move, ply)
        assert at.table.game.ply == ply + 1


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
