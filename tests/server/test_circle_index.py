"""Circles in the database: the index of their games, and the first release's file."""

import json
import shutil

from tests.needs import ROOT
from tests.server.circles import circle_table, new_circle, pad_won_by, tally
from tests.server.people import Person, assert_holds, metric, play, transaction
from tests.servers import SeededServer

FIRST_CIRCLE = ROOT / "tests" / "fixtures" / "circles-1"


def test_games_are_paged_and_a_circle_opens_without_opening_any(database):
    with SeededServer(database, limits={"LISTED_GAMES": 2, "CIRCLE_GAMES": 5}) as server:
        ann, _ = new_circle(server, "Ann", "Ben")
        pads = [pad_won_by(ann, [0, 1], n % 2) for n in range(5)]
        assert ann.refusal("POST", "/pads", {"members": [0, 1]}) == (409, "too_many_games")
        assert pads[0].refusal("POST", "/rematch") == (409, "too_many_games")
        tally(ann), server.stop()
        with transaction(database) as run:  # the kept tally is all that is read
            run("UPDATE listings SET result = 'unreadable'")
        server.start()
        listed, start = [], 0
        while start is not None:
            page = ann.ok("GET", f"?start={start}")
            listed, start = listed + [game["code"] for game in page["games"]], page["next"]
        assert listed == [pad.code for pad in reversed(pads)]
        assert tally(ann) == {"Ann": (5, 3), "Ben": (5, 2)}
        assert metric(server, "tenphases_rooms_in_memory") == 1


def test_results_that_were_stored_without_places_get_them_at_the_next_start(database):
    with SeededServer(database) as server:
        ann, ben = new_circle(server, "Ann", "Ben")
        table = circle_table(ann, [0, 1])
        table.ok("POST", "/seats", {"bot": "easy"}), table.ok("POST", "/start")
        play([table, table.holding(ben.token)])
        before = ann.sees()["members"], ann.ok("GET", "/members/1/results")
        server.stop()
        with transaction(database) as run:
            result = json.loads(run("SELECT result FROM listings").scalar())
            run(f"UPDATE listings SET result = '{json.dumps(result[:7])}'")
            run("UPDATE alembic_version SET version_num = 'tenphases_0004'")
        server.start()
        assert (ann.sees()["members"], ann.ok("GET", "/members/1/results")) == before
        assert (before[0][1]["expected_wins"], before[1]["recent"][0]["players"]) == (0.333333, 3)


def test_the_first_stored_circle_opens_whole(tmp_path):
    """Never rewrite its fixture. It has each kind of entry that came with circles."""
    shown = json.loads((FIRST_CIRCLE / "games.shown.json").read_text("utf-8"))
    with SeededServer(shutil.copy(FIRST_CIRCLE / "games.db", tmp_path)) as server:
        for room in shown:
            seen = Person(server.url, room["code"], room["token"], room["kind"]).sees()
            assert_holds(seen, room["shown"])
