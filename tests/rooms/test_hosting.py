"""The host's role passes on and returns, and a person can leave for good."""

from tenphases.rooms import claims
from tenphases.rooms.tables import lobby, play, stand_ins
from tenphases.rooms.tables.table import Table
from tests.rooms.clocked import ClockedTable, refusal

SHORT = {"phases": ["set2"]}


def host_gone(**options):
    at = ClockedTable("abc", **options)
    at.watch("a"), at.watch("b"), at.watch("c"), at.wait(10), at.leave("a"), at.wait(4)
    return at


def test_the_role_passes_to_the_next_person_after_two_minutes_and_returns():
    at = host_gone()
    at.wait(119)
    assert at.sees()["host"] == 0 and refusal(at.do, "b", play.end) == "host_only"
    at.wait(1)
    assert (at.sees()["host"], at.sees()["owner"]) == (1, 0)
    at.do("b", lobby.arrange, None, None, {"hints": True})
    assert refusal(at.do, "c", play.end) == "host_only"
    at.watch("a")
    assert at.sees()["host"] == 0 and refusal(at.do, "b", play.end) == "host_only"


def test_an_acting_host_can_start_but_neither_delete_nor_oust_the_owner():
    at = host_gone(started=False)
    at.wait(120)
    assert refusal(at.do, "b", lobby.delete) == refusal(at.do, "b", lobby.unseat, 0) == "owner_only"
    at.do("b", lobby.start)


def test_next_week_whoever_comes_first_hosts_without_waiting():
    at = ClockedTable()
    at.wait(7 * 86_400), at.restart(), at.watch("b"), at.wait(4)
    assert at.sees()["host"] == 1


def test_a_restart_does_not_pass_the_role_on_in_a_game_that_has_just_moved():
    at = ClockedTable()
    at.restart(), at.watch("b"), at.wait(60)
    assert at.sees()["host"] == 0


def test_the_rematch_of_an_absent_host_can_be_started_at_once():
    at = host_gone()
    at.wait(120), at.do("b", play.end)
    at.rows = Table().add(at.table.rematch_entries(at.caller("b")), at.now)
    at.restart(), at.watch("b")
    at.do("b", lobby.start)
    assert at.sees()["status"] == "playing"


def test_a_bot_plays_on_for_someone_who_has_left_even_at_an_empty_table():
    at = ClockedTable("abc", rules=SHORT)
    at.do("b", stand_ins.leave), at.wait(600)
    assert refusal(at.sees, "b") == "bad_token"
    assert [(s["bot"], s["has_left"]) for s in at.sees()["seats"]][1] == ("normal", True)
    assert {seat for seat, _ in at.bot_moves()} == {1}
    assert refusal(at.do, None, claims.claim, 1, "again") == "no_such_seat"


def test_a_host_who_leaves_passes_everything_on_and_is_not_in_the_rematch():
    at = ClockedTable("abc")
    at.do("a", stand_ins.leave), at.do("b", play.end)
    assert (at.sees()["host"], at.sees()["owner"]) == (1, 1)
    again = Table()
    again.add(at.table.rematch_entries(at.caller("c")), at.now)
    assert (again.names, again.looks) == (["b", "c"], {1: 1, 2: 2})


def test_the_last_person_to_leave_ends_the_game():
    at = ClockedTable(bots=1)
    at.do("a", stand_ins.leave), at.do("b", stand_ins.leave)
    assert at.sees()["status"] == "abandoned"


def test_a_claimed_seat_cannot_be_given_up_while_its_owner_can_take_it_back():
    at = host_gone()
    at.wait(120), at.do(None, claims.claim, 0, "new")
    at.do("b", claims.answer, at.table.version, True, at.live.long_away(at.now))
    assert refusal(at.do, "new", stand_ins.leave) == "claimed_seat"
