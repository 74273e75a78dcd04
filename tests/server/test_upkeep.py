"""`tenphases rooms`, beside a running server."""

import re
import shutil
import sqlite3
from contextlib import closing

from tests.needs import ROOT
from tests.server.circles import new_circle, pad_won_by
from tests.server.people import eventually, new_game
from tests.servers import Server
from tests.terminal.prompt import tenphases


def rooms(database, *arguments, status=0):
    ran = tenphases("rooms", *arguments, "--database", str(database))
    assert ran.exit_code == status, ran.output
    return ran.output


def redeemed(person, printed):
    (ticket,) = re.findall(r"#move=(\S+)", printed)
    redeem = "POST", "/tickets/redeem", {"ticket": ticket}
    token = eventually(lambda: person.holding(None).call(*redeem).json().get("token"))
    assert person.holding(None).refusal(*redeem) == (403, "bad_ticket")
    return person.holding(token)


def test_rooms_are_listed_recovered_and_deleted_while_the_server_runs(database):
    with Server(database) as server:
        (me,) = new_game(server, people=1, bots=["easy"])
        ann, ben = new_circle(server, "Ann", "Ben")
        pad = pad_won_by(ann, [0, 1], 0)
        listed = rooms(database, "list")
        assert re.search(rf"{me.code} +[\d -]+:\d\d  table, not finished: Аня, Dot\n", listed)
        assert re.search(rf"{ann.code[:12]} .* circle, Sundays: Ann, Ben\n", listed)
        assert re.search(rf"{pad.code} .* pad, over: Ann, Ben\n", listed)
        assert rooms(database, "list", "--latest", "1").endswith("Shown: 1 of 3.\n")

        printed = rooms(database, "recover", me.code.lower(), "--public-url", server.url)
        assert printed.startswith(f"Аня: {server.url}/t/{me.code}#move=")
        hand = me.sees()["hand"]
        again = redeemed(me, printed)
        assert again.sees()["hand"] == hand and me.refusal("GET") == (401, "bad_token")

        assert "The people are: Ann, Ben." in rooms(database, "recover", ann.code, "Bob", status=1)
        assert "one of: Ann, Ben." in rooms(database, "recover", ann.code, status=1)
        printed = rooms(database, "recover", f"/c/{ann.code[:12]}?from=chat", "ben")
        assert f"/c/{ann.code}#move=" in printed
        assert (f"Ben: {server.url}/" in printed) == str(database).endswith(".db")
        assert redeemed(ben, printed).sees()["member"] == 1

        with again.socket() as socket:
            socket.next()
            rooms(database, "delete", f"{server.url}/t/{me.code}")
            assert socket.close_code() == 4404
        rooms(database, "delete", pad.code, "--yes")
        assert ann.sees()["games"] == [] and pad.refusal("GET") == (404, "no_such_room")
        assert "There is no table" in rooms(database, "delete", pad.code, status=1)
        new_game(server)
        assert "ERROR" not in server.log


def test_a_damaged_room_can_be_found_and_deleted_and_a_wrong_path_makes_no_database(tmp_path):
    assert "no database" in rooms(tmp_path / "games.db", "list", status=1)
    assert not [*tmp_path.iterdir()]
    with Server(database := tmp_path / "games.db") as server:
        code = new_game(server)[0].code
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE entries SET body = '{' WHERE version = 2")
    assert re.match(rf"{code} .* damaged\n", rooms(database, "list"))
    rooms(database, "recover", code, status=1), rooms(database, "delete", code)
    assert rooms(database, "list") == "Shown: 0 of 0.\n"


def test_a_recovery_undoes_the_deletion_or_the_removal_that_is_in_its_way(tmp_path):
    with Server(database := tmp_path / "games.db") as server:
        host, _ = new_game(server)
        ann, ben = new_circle(server, "Ann", "Ben")
        host.ok("DELETE"), ann.ok("DELETE", "/members/1"), ann.ok("DELETE")
        assert redeemed(ben, rooms(database, "recover", ann.code, "Ben")).sees()["member"] == 1
        assert redeemed(host, rooms(database, "recover", host.code, "Аня")).sees()["seat"] == 0


def test_an_earlier_releases_database_is_not_migrated_by_a_listing(tmp_path):
    database = shutil.copy(ROOT / "tests" / "fixtures" / "v1" / "games.db", tmp_path)
    assert "Back it up" in rooms(database, "list", status=1)
    with closing(sqlite3.connect(database)) as connection:
        assert connection.execute("SELECT * FROM alembic_version").fetchall() == [
            ("tenphases_0001",)
        ]
