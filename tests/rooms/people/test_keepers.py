"""A pad's owner is its maker, and its ticket changes only its keeper."""

from tests.rooms.phones import (
    BAD_TICKET,
    NO_ROOM,
    at,
    by_operator,
    circle_of,
    moved,
    redeemed,
    rematch,
)
from tests.server.circles import circle_table, enter_win, new_circle, pad_won_by, tally
from tests.server.people import new_pad


def test_a_new_keeper_becomes_a_guest_and_nobody_is_moved(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    keeper = redeemed(pad, pad.ok("POST", "/tickets") | {"name": "Eve"})
    assert (keeper.sees()["keeper"], keeper.sees()["owner"], pad.sees()["keeper"]) == (
        True,
        0,
        False,
    )
    assert (ann.sees()["member"], ann.sees()["guests"]) == (0, [{"id": 2, "name": "Eve"}])
    assert circle_of(keeper).refusal("GET") == NO_ROOM


def test_a_keeper_who_is_in_the_circle_keeps_the_token_that_they_have(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    given = at(pad, ben).ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))
    assert (given["token"], ann.sees()["guests"]) == (ben.token, [])


def test_a_pads_ticket_is_good_for_that_pad_alone_and_while_its_maker_keeps_it(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad, other = (pad_won_by(ben, [0, 1], 0) for _ in range(2))
    ticket = pad.ok("POST", "/tickets")
    for room in (ben, other, circle_table(ben, [0, 1])):
        assert room.holding(None).refusal("POST", "/tickets/redeem", ticket) == BAD_TICKET
    at(pad, ann).ok("POST", "/take-over")
    assert pad.holding(None).refusal("POST", "/tickets/redeem", ticket) == BAD_TICKET


def test_a_ticket_hands_on_one_pad_and_its_later_rematches(memory):
    first = new_pad(memory)
    second = rematch(first)
    third = rematch(moved(second))
    assert [at(each, third).sees()["keeper"] for each in (first, second, third)] == [
        False,
        True,
        True,
    ]
    assert third.sees()["owner"] == first.sees()["kept_by"]["id"]


def test_the_founder_takes_over_a_pad_of_a_circle_with_no_name(memory):
    maker = new_pad(memory)
    keeper = moved(maker)
    assert maker.sees()["powers"] == ["take_over"]
    assert maker.ok("POST", "/take-over")["keeper"] and not keeper.sees()["keeper"]


def test_the_operators_link_brings_a_keeper_to_a_new_phone(memory):
    old = new_pad(memory)
    new = by_operator(old, old.sees()["kept_by"]["id"])
    assert (old.sees()["powers"], new.sees()["keeper"]) == ([], True)


def test_a_pad_that_was_handed_over_stays_with_its_new_keeper(memory):
    ann, _ = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    keeper = pad.holding(pad.ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))["token"])
    moved = ann.ok("POST", "/tickets/redeem", ann.ok("POST", "/tickets"))["token"]
    enter_win(keeper, 1)
    assert tally(ann.holding(moved))["Ben"] == (1, 1)


def test_only_the_founder_takes_over_a_pad(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    pad = pad_won_by(ben, [0, 1], 1)
    assert pad.holding(cat.token).refusal("POST", "/take-over") == (403, "founder_only")
    assert pad.holding(ann.token).ok("POST", "/take-over")["keeper"] and not pad.sees()["keeper"]
    ben.ok("POST", "/tickets/redeem", ben.ok("POST", "/tickets"))
    assert pad.holding(ann.token).sees()["keeper"]


def test_a_rematch_has_no_removed_player_and_a_merged_one_once(memory):
    ann, *_ = new_circle(memory, "Ann", "Ben", "Benny", "Cat")
    pad = pad_won_by(ann, [0, 1, 2, 3], 0)
    ann.ok("POST", "/members/2/merge", {"into": 1}), ann.ok("DELETE", "/members/3")
    assert [each["member"] for each in rematch(pad).sees()["players"]] == [0, 1]
