"""After another's word, the old token can take its person back."""

import pytest

from tests.rooms.memory import MONTH
from tests.rooms.phones import BAD_TICKET, BAD_TOKEN, NO_ROOM, at, circle_of, let_in, moved, rematch
from tests.rooms.tables import of_seats
from tests.server.circles import circle_table, new_circle, pad_won_by, tally
from tests.server.people import new_game, new_table


@pytest.fixture
def founder_taken(memory):
    """Ann, the founder; the phone that has her on Ben's word; and Ben."""
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    pad_won_by(ann, [0, 1], 0)
    return ann, let_in(ben, 0), ben


@pytest.mark.parametrize(("seconds", "status"), [(MONTH - 1, 200), (MONTH + 1, 401)])
def test_it_can_for_30_days(memory, seconds, status):
    ann, ben = new_game(memory)
    let_in(ann, 1), memory.wait(seconds)
    assert ben.call("POST", "/reclaim").status_code == status


def test_until_it_does_the_old_token_opens_nothing(memory):
    ann, ben = new_game(memory, hints=True)
    let_in(ben, 0)
    for call in [("GET",), ("GET", "/hint"), ("POST", "/tickets"), ("POST", "/end"), ("DELETE",)]:
        assert ann.refusal(*call) == BAD_TOKEN


def test_taking_back_ends_every_later_token_and_what_they_began(memory):
    ann, ben = new_game(memory)
    second, third = let_in(ann, 1), let_in(ann, 1)
    fourth = moved(third)
    ticket = fourth.ok("POST", "/tickets")
    assert ben.ok("POST", "/reclaim") == ben.ok("POST", "/reclaim")
    assert {each.refusal("POST", "/reclaim") for each in (second, third, fourth)} == {BAD_TOKEN}
    assert ben.refusal("POST", "/tickets/redeem", ticket) == BAD_TICKET


def test_a_later_tokens_taking_back_does_not_end_an_earlier_one(memory):
    ann, ben = new_game(memory)
    second, _ = let_in(ann, 1), let_in(ann, 1)
    assert second.ok("POST", "/reclaim")["seat"] == ben.ok("POST", "/reclaim")["seat"] == 1


def test_a_token_that_has_answered_that_is_me_is_dead_for_good(memory):
    ann, ben = new_game(memory)
    new = let_in(ann, 1)
    circle_of(new).ok("DELETE", "/reclaim")
    assert len(ann.sees()["handovers"]) == 1
    circle_of(ben).ok("DELETE", "/reclaim")
    assert ben.refusal("POST", "/reclaim") == BAD_TOKEN
    assert (new.sees()["seat"], ann.sees()["handovers"]) == (1, [])


def test_it_works_after_the_link_was_replaced_and_the_circle_deleted(founder_taken):
    ann, taken, _ = founder_taken
    link = taken.ok("POST", "/link")["code"]
    assert ann.call("GET").json()["details"] == {"reclaimable": 0, "link": link}
    taken.ok("DELETE"), ann.ok("POST", "/reclaim")
    assert ann.ok("POST", "/restore")["member"] == 0


@pytest.mark.parametrize(
    "call", [("DELETE", "/members/0"), ("POST", "/members/0/merge", {"into": 2})]
)
def test_it_returns_the_founders_role_and_undoes_a_removal_or_a_merge(founder_taken, call):
    ann, taken, ben = founder_taken
    before = tally(ben)
    taken.ok("PATCH", "", {"founder": 1}), ben.ok(*call)
    assert (ann.ok("POST", "/reclaim")["founder"], tally(ann)) == (0, before)


def test_whoever_was_given_the_role_meanwhile_cannot_take_it_back_in_turn(founder_taken):
    ann, taken, ben = founder_taken
    taken.ok("PATCH", "", {"founder": 1}), pad_won_by(ben, [0, 1], 0)
    let_in(taken, 1), ann.ok("POST", "/reclaim")
    assert ben.ok("POST", "/reclaim")["founder"] == 0


def test_a_founder_who_is_taken_back_is_a_member_of_a_circle_named_without_them(founder_taken):
    ann, taken, ben = founder_taken
    pad = pad_won_by(ben, [1, 2], 0)
    taken.ok("PATCH", "", {"founder": 1}), ben.ok("DELETE"), pad.ok("POST", "/circle")
    ann.ok("POST", "/reclaim")
    assert (ann.sees()["founder"], ann.sees()["member"]) == (0, 0)


def test_it_undoes_leaving_the_circle(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    let_in(ann, 1).ok("DELETE", "/members/1")
    assert ben.ok("POST", "/reclaim")["member"] == 1


def test_it_undoes_leaving_a_game_and_returns_its_ownership(memory):
    ann, ben = new_game(memory)
    let_in(ben, 0).ok("POST", "/leave")
    assert (ben.sees()["owner"], ben.sees()["founder"]) == (1, 1)
    table = ann.ok("POST", "/reclaim")
    assert (table["seat"], table["owner"], table["founder"], len(table["hand"])) == (0, 0, 0, 10)


def test_it_undoes_leaving_a_lobby(memory):
    ann = new_table(memory)
    ben = ann.invite("Ben")
    let_in(ann, 1).ok("POST", "/leave")
    assert of_seats(ann, "name") == ["Аня"]
    assert ben.ok("POST", "/reclaim")["seat"] == 1


def test_a_lobby_can_start_though_someone_took_the_name_of_a_person_who_has_returned(memory):
    ann = new_table(memory)
    ben = ann.invite("Ben")
    let_in(ann, 1).ok("POST", "/leave"), ann.invite("Ben"), ben.ok("POST", "/reclaim")
    assert of_seats(ann, "name") == ["Аня", "Ben", "Ben 2"]
    ann.ok("POST", "/start")
    assert of_seats(ann, "name") == ann.ok("GET", "/record")["players"] == ["Аня", "Ben", "Ben 2"]


def test_it_does_not_undo_the_persons_own_leaving_from_before(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    table = circle_table(ben, [0, 1])
    table.ok("POST", "/start"), table.ok("POST", "/leave")
    let_in(ann, 1), ben.ok("POST", "/reclaim")
    assert table.refusal("GET") == BAD_TOKEN


def test_it_returns_a_pad_however_far_it_was_handed_on_and_its_rematch(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    pad = pad_won_by(ann, [0, 1], 0)
    at(pad, ben).ok("POST", "/tickets/redeem", pad.ok("POST", "/tickets"))
    last = moved(moved(at(pad, let_in(ann, 1))))
    again = rematch(last)
    ben.ok("POST", "/reclaim")
    assert [each.sees()["kept_by"]["name"] for each in (last, again)] == ["Ben", "Ben"]


def test_it_ends_the_vouchers_that_the_later_token_made(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    pad_won_by(let_in(ann, 1), [1, 2], 0), ben.ok("POST", "/reclaim")
    assert cat.refusal("POST", "/members/1/tickets") == (403, "not_a_voucher")


def test_a_token_that_can_no_longer_take_its_person_back_does_not_outlast_the_link(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    let_in(ann, 1), ann.ok("POST", "/link"), memory.wait(MONTH)
    assert ben.refusal("POST", "/members", {"name": "X"}) == NO_ROOM


def test_a_stock_of_old_tokens_does_not_outlast_a_second_removal(memory):
    ann, ben, friend = new_circle(memory, "Ann", "Ben", "Friend")
    pad_won_by(ben, [1, 2], 0)
    second, _ = let_in(friend, 1), let_in(friend, 1)
    ann.ok("DELETE", "/members/1")
    assert ben.call("GET").json()["details"] == {"reclaimable": 1, "link": None}
    assert second.ok("POST", "/reclaim")["member"] == 1
    ann.ok("DELETE", "/members/1")
    assert ben.refusal("POST", "/reclaim") == BAD_TOKEN


def test_no_number_of_removals_stops_a_founder_from_being_taken_back(founder_taken):
    ann, taker, ben = founder_taken
    let_in(ben, 0).ok("PATCH", "", {"founder": 1}), ben.ok("DELETE", "/members/0")
    taker.ok("POST", "/reclaim")
    taker.ok("PATCH", "", {"founder": 1}), ben.ok("DELETE", "/members/0")
    assert ann.ok("POST", "/reclaim")["founder"] == 0
