"""A seat moves on another's word only when its owner is gone, and can be taken back."""

import pytest

from tenphases.rooms import claims, commands
from tenphases.rooms.tables import lobby, play
from tenphases.rooms.tables.table import Table
from tests.rooms.clocked import ClockedTable, refusal

WEEK = 7 * 86_400


def ask(at, new, approver="b", seat=0):
    at.do(None, claims.claim, seat, new)
    claim = at.table.version
    at.do(approver, claims.answer, claim, True, at.live.long_away(at.now))
    return claim


def taken(**options):
    """The host, `a`, has long been away, and `b` has given the seat to `new`."""
    at = ClockedTable(**options)
    at.watch("b"), at.wait(125), ask(at, "new")
    return at


def test_approval_waits_until_the_owner_has_been_away_for_two_minutes_on_end():
    at = ClockedTable()
    at.watch("a"), at.watch("b"), ask(at, "new")
    assert at.sees("a")["claims"][0]["approved_by"] == "b"
    at.wait(200), at.leave("a"), at.wait(100), at.watch("a"), at.leave("a"), at.wait(123)
    assert (at.sees("a")["seat"], refusal(at.sees, "new")) == (0, "bad_token")
    at.wait(2)
    assert (at.sees("new")["seat"], refusal(at.sees, "a")) == (0, "bad_token")
    assert at.sees()["claims"] == []
    assert [(each["seat"], each["approved_by"]) for each in at.sees()["handovers"]] == [(0, "b")]


def test_the_owner_can_still_refuse_and_an_approval_expires_with_its_claim():
    at = ClockedTable()
    at.watch("a")
    at.do("a", claims.answer, ask(at, "one"), False, ())
    ask(at, "two"), at.wait(500), at.leave("a"), at.wait(1000)
    assert at.sees("a")["handovers"] == []


def test_a_host_that_has_just_opened_the_table_counts_nobody_as_long_away():
    at = ClockedTable()
    ask(at, "new"), at.wait(120)
    assert at.sees("a")["seat"] == 0


@pytest.mark.parametrize("started", [True, False])
def test_the_new_device_cannot_delete_the_table_by_any_road(started):
    at = taken(started=started)
    at.do("new", commands.issue_ticket, "ticket")
    at.do(None, commands.redeem_ticket, "ticket", "newer")
    at.wait(2 * WEEK)
    assert refusal(at.do, "newer", lobby.delete) == "claimed_seat"
    assert refusal(at.do, "newer", lobby.unseat, 0) in ("claimed_seat", "already_started")


def test_the_old_token_takes_the_seat_back_for_seven_days():
    at = taken()
    at.do("new", commands.issue_ticket, "ticket"), at.wait(60)
    at.do("a", claims.reclaim), at.do("a", claims.reclaim)
    assert (at.sees("a")["seat"], at.sees()["handovers"]) == (0, [])
    assert refusal(at.do, "new", claims.reclaim) == "bad_token"
    assert refusal(at.do, None, commands.redeem_ticket, "ticket", "again") == "bad_ticket"
    assert lobby.delete(at.table, at.caller("a"))

    at.wait(200), ask(at, "later"), at.wait(WEEK - 1)
    assert claims.reclaim(at.table, at.caller("a"))
    at.wait(2)
    assert refusal(at.do, "a", claims.reclaim) == "bad_token"


def test_moving_the_seat_on_does_not_shake_off_its_first_owner():
    at = taken()
    ask(at, "second"), ask(at, "third", approver="second")
    at.do("a", claims.reclaim)
    for token in ("new", "second", "third"):
        assert refusal(at.do, token, claims.reclaim) == "bad_token"


def test_a_rematch_keeps_the_right_to_take_back_and_so_does_a_restart():
    at = taken()
    at.do("new", play.end)
    rematch, restarted = Table(), Table()
    rematch.add(at.table.rematch_entries(at.caller("new")), at.now)
    restarted.replay(at.rows, at.now)
    for table in (rematch, restarted):
        assert refusal(lobby.delete, table, at.caller("new")) == "claimed_seat"
        table.add(claims.reclaim(table, at.caller("a")), at.now)
        assert table.token_hashes == {0: "a", 1: "b"}


def test_a_taken_seat_cannot_be_given_up_before_its_owner_returns():
    at = ClockedTable("abc", started=False)
    at.wait(125), ask(at, "new", seat=2)
    assert refusal(at.do, "new", lobby.unseat, 2) == "claimed_seat"
    at.do("a", lobby.unseat, 2)


def test_taking_a_seat_back_withdraws_what_was_approved_from_it():
    at = taken()
    ask(at, "other", approver="new", seat=1), at.do("a", claims.reclaim)
    at.leave("b"), at.wait(300)
    assert at.sees("b")["handovers"] == []


def test_a_late_approval_has_time_to_take_effect():
    at = ClockedTable()
    at.watch("a"), at.do(None, claims.claim, 0, "new"), at.wait(590), at.leave("a")
    at.do("b", claims.answer, at.table.version, True, ()), at.wait(125)
    assert at.sees("new")["seat"] == 0


def test_only_its_own_token_cancels_a_claim_even_once_approved():
    at = ClockedTable()
    at.watch("b"), at.wait(60)
    claim = ask(at, "new")
    for other in (None, "b", "stranger"):
        assert refusal(at.do, other, claims.cancel, claim) == "no_such_claim"
    at.do("new", claims.cancel, claim), at.wait(600)
    assert (at.sees()["claims"], at.table.token_hashes) == ([], {0: "a", 1: "b"})
