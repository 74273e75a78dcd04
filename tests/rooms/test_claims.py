"""A seat moves on another's word only when its owner is gone, and can be taken back."""

from dataclasses import replace

import pytest

from tests.rooms.memory import DAY
from tests.rooms.tables import seated

WEEK = 7 * DAY
BAD_TOKEN = 401, "bad_token"


def claim(person, seat=0):
    """Return the claimant, and the claim's path."""
    made = person.holding(None).ok("POST", "/claims", {"seat": seat})
    return person.holding(made["token"]), f"/claims/{made['id']}"


def let_in(approver, seat=0):
    claimant, path = claim(approver, seat)
    approver.ok("POST", path, {"approve": True})
    return claimant


def taken(memory, **options):
    """The host, `a`, has long been away, and `b` has given the seat to `new`."""
    a, b = seated(memory, **options)
    memory.wait(125)
    return a, b, let_in(b)


def test_approval_waits_until_the_owner_has_been_away_for_two_minutes_on_end(memory):
    a, b = seated(memory)
    page, _, new = a.watch(), b.watch(), let_in(b)
    assert a.peek()["claims"][0]["approved_by"] == "b"
    memory.wait(200), page.leave(), memory.wait(100), a.watch().leave(), memory.wait(123)
    assert (a.peek()["seat"], new.refusal("GET")) == (0, BAD_TOKEN)
    memory.wait(2)
    assert (new.peek()["seat"], a.refusal("GET")) == (0, BAD_TOKEN)
    assert b.peek()["claims"] == []
    assert [(each["seat"], each["approved_by"]) for each in b.peek()["handovers"]] == [(0, "b")]


def test_the_owner_can_still_refuse_and_an_approval_expires_with_its_claim(memory):
    a, b = seated(memory)
    page, (_, path) = a.watch(), claim(b)
    b.ok("POST", path, {"approve": True}), a.ok("POST", path, {"approve": False})
    let_in(b), memory.wait(500), page.leave(), memory.wait(1000)
    assert a.peek()["handovers"] == []


def test_a_host_that_has_just_opened_the_table_counts_nobody_as_long_away(memory):
    a, b = seated(memory)
    let_in(b), memory.wait(120)
    assert a.peek()["seat"] == 0


@pytest.mark.parametrize("started", [True, False])
def test_the_new_device_cannot_delete_the_table_by_any_road(memory, started):
    *_, new = taken(memory, started=started)
    newer = replace(new, **new.ok("POST", "/tickets/redeem", new.ok("POST", "/tickets")))
    memory.wait(2 * WEEK)
    assert newer.refusal("DELETE") == (403, "claimed_seat")
    assert newer.refusal("DELETE", "/seats/0")[1] in ("claimed_seat", "already_started")


def test_the_old_token_takes_the_seat_back_with_all_its_rights(memory):
    a, b, new = taken(memory)
    ticket = new.ok("POST", "/tickets")
    memory.wait(60), a.ok("POST", "/reclaim"), a.ok("POST", "/reclaim")
    assert (a.peek()["seat"], b.peek()["handovers"]) == (0, [])
    assert new.refusal("POST", "/reclaim") == BAD_TOKEN
    assert new.holding(None).refusal("POST", "/tickets/redeem", ticket) == (403, "bad_ticket")
    assert a.call("DELETE").is_success


@pytest.mark.parametrize(("seconds", "status"), [(WEEK - 1, 200), (WEEK + 1, 401)])
def test_each_taking_can_be_undone_for_seven_days(memory, seconds, status):
    a, b, _ = taken(memory)
    a.ok("POST", "/reclaim"), memory.wait(200), let_in(b), memory.wait(seconds)
    assert a.refusal("GET") == BAD_TOKEN
    assert a.call("POST", "/reclaim").status_code == status


def test_moving_the_seat_on_does_not_shake_off_its_first_owner(memory):
    a, b, new = taken(memory)
    second = let_in(b)
    third = let_in(second)
    a.ok("POST", "/reclaim")
    assert {each.refusal("POST", "/reclaim") for each in (new, second, third)} == {BAD_TOKEN}


def test_a_rematch_keeps_the_right_to_take_back_and_so_does_a_restart(memory):
    a, b, new = taken(memory)
    new.ok("POST", "/end")
    rematch = new.ok("POST", "/rematch")["code"]
    memory.restart()
    for code in (rematch, a.code):
        assert replace(new, code=code).refusal("DELETE") == (403, "claimed_seat")
        replace(a, code=code).ok("POST", "/reclaim")
        assert [replace(each, code=code).peek()["seat"] for each in (a, b)] == [0, 1]


def test_a_taken_seat_cannot_be_given_up_before_its_owner_returns(memory):
    a, b, _ = seated(memory, "abc", started=False)
    memory.wait(125)
    assert let_in(b, seat=2).refusal("DELETE", "/seats/2") == (403, "claimed_seat")
    a.ok("DELETE", "/seats/2")


def test_taking_a_seat_back_withdraws_what_was_approved_from_it(memory):
    a, b, new = taken(memory)
    let_in(new, seat=1), a.ok("POST", "/reclaim"), memory.wait(300)
    assert b.peek()["handovers"] == []


def test_a_late_approval_has_time_to_take_effect(memory):
    a, b = seated(memory)
    page, (new, path) = a.watch(), claim(b)
    memory.wait(590), page.leave(), b.ok("POST", path, {"approve": True}), memory.wait(125)
    assert new.peek()["seat"] == 0


def test_only_its_own_token_cancels_a_claim_even_once_approved(memory):
    a, b = seated(memory)
    b.watch(), memory.wait(60)
    new, path = claim(b)
    b.ok("POST", path, {"approve": True})
    for other in (b.holding(None), b, b.holding("stranger")):
        assert other.refusal("DELETE", path) == (404, "no_such_claim")
    new.ok("DELETE", path), memory.wait(600)
    assert (b.peek()["claims"], a.peek()["seat"], b.peek()["seat"]) == ([], 0, 1)
