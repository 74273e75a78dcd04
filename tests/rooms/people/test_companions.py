"""A person with no token is played from the phone of a companion."""

import pytest

from tests.rooms.phones import (
    AWAY,
    BAD_TOKEN,
    at,
    let_in,
    moved,
    own_games,
    rematch,
    without_phone,
)
from tests.rooms.tables import of_seats
from tests.server.circles import circle_table, new_circle, pad_won_by

GRAN = 3


@pytest.fixture
def family(memory):
    """Ann, the founder, hosts a game of Ben and Gran, whom Ben has added and plays for."""
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ann, [0, 1, without_phone(ben, "Gran")], device=1)
    table.ok("POST", "/start")
    return table, ann, ben, cat


def as_gran(table, companion):
    return table.holding(f"{companion.token}~{GRAN}")


def test_the_seat_names_the_companion_and_opens_to_their_phone_alone(family):
    table, ann, ben, _ = family
    assert (of_seats(table, "companion"), as_gran(table, ben).sees()["seat"]) == (
        [None, None, 1],
        2,
    )
    assert as_gran(table, ann).refusal("GET") == BAD_TOKEN
    assert table.holding(f"{ben.token}~0").refusal("GET") == BAD_TOKEN
    (game,) = own_games(ben)["games"]
    assert [each["token"] for each in game["places"]] == [ben.token, as_gran(table, ben).token]


def test_a_companion_must_have_a_token(family):
    table, ann, *_ = family
    refused = ann.refusal("POST", "/tables", {"members": [0, GRAN], "device": GRAN})
    assert refused == (409, "member_has_no_phone")
    assert table.refusal("PUT", "/seats/2/companion", {"person": GRAN}) == refused


def test_the_seat_follows_its_companion_to_a_new_phone(family):
    table, _, ben, _ = family
    hand = as_gran(table, ben).sees()["hand"]
    assert as_gran(table, moved(ben)).sees()["hand"] == hand
    assert as_gran(table, ben).refusal("GET") == BAD_TOKEN


def test_a_word_for_the_companion_shows_neither_hand(family):
    table, ann, *_ = family
    new = let_in(ann, 1)
    assert as_gran(table, new).sees()["hand"] == at(table, new).sees()["hand"] == []


def test_only_the_host_changes_the_companion_and_that_shows_no_hand_new_to_them(family):
    table, ann, ben, _ = family
    assert at(table, ben).refusal("PUT", "/seats/2/companion", {"person": 2}) == (403, "host_only")
    assert table.refusal("PUT", "/seats/1/companion", {"person": 0}) == (409, "has_own_phone")
    table.ok("PUT", "/seats/2/companion", {"person": 0})
    assert (as_gran(table, ann).sees()["hand"], as_gran(table, ben).refusal("GET")) == (
        [],
        BAD_TOKEN,
    )
    assert at(table, let_in(ann, GRAN)).sees()["hand"] == []


def test_a_host_who_is_the_companion_passes_the_hand_on(family):
    _, ann, _, cat = family
    table = circle_table(ann, [0, GRAN])
    table.ok("POST", "/start")
    hand = as_gran(table, ann).sees()["hand"]
    table.ok("PUT", "/seats/1/companion", {"person": 2})
    assert as_gran(table, cat).sees()["hand"] == hand


@pytest.mark.parametrize(("voucher", "cards"), [(1, 0), (2, 10)], ids=["founder", "companion"])
def test_a_first_phone_shows_the_hand_only_on_the_word_of_one_who_saw_it(family, voucher, cards):
    table, _, ben, _ = family
    assert len(at(table, let_in(family[voucher], GRAN)).sees()["hand"]) == cards
    assert as_gran(table, ben).refusal("GET") == BAD_TOKEN


def test_a_bot_plays_while_the_companion_is_gone_until_the_host_names_another(family):
    table, ann, *_ = family
    ann.ok("DELETE", "/members/1")
    assert of_seats(table, "stand_in")[2]
    table.ok("PUT", "/seats/2/companion", {"person": 0}), table.ok("POST", "/end")
    again = rematch(table)
    again.ok("POST", "/start")
    assert len(as_gran(again, ann).sees()["hand"]) == 10


def test_a_person_returns_to_having_no_token_and_the_old_one_is_dead_for_good(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ben, [0, 1])
    hand = table.ok("POST", "/start")["hand"]
    ben.ok("DELETE", "/members/1/phone", {"companion": 2})
    assert table.holding(f"{cat.token}~1").sees()["hand"] == hand
    assert (ben.refusal("POST", "/reclaim"), ann.sees()["members"][1]["phone"]) == (
        BAD_TOKEN,
        False,
    )


def test_the_founder_does_that_only_while_they_are_away_and_it_counts_as_a_word(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    ben.sees()
    assert ann.refusal("DELETE", "/members/1/phone") == (409, "is_present")
    memory.wait(AWAY)
    assert cat.refusal("DELETE", "/members/1/phone") == (403, "founder_only")
    ann.ok("DELETE", "/members/1/phone")
    assert (ben.refusal("GET"), ben.ok("POST", "/reclaim")["member"]) == (BAD_TOKEN, 1)


def test_a_companions_token_for_a_seat_is_their_own_at_a_pads_ticket(family):
    table, ann, ben, _ = family
    pad = pad_won_by(ann, [0, 1], 0)
    taker = at(pad, as_gran(table, ben))
    given = taker.ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))
    assert given["token"] == ben.token and at(pad, ben).sees()["keeper"]
