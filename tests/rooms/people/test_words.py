"""A person comes to a new phone on a voucher's word: an approved claim, or a link."""

from tests.rooms.memory import DAY, GONE
from tests.rooms.phones import BAD_TICKET, BAD_TOKEN, NO, YES, at, claim, let_in, redeemed
from tests.server.circles import new_circle, pad_won_by
from tests.server.people import new_game


def test_a_word_takes_effect_at_once_if_the_person_is_away(memory):
    ann, ben = new_game(memory)
    assert let_in(ann, 1).sees()["seat"] == 1
    assert [(each["seat"], each["approved_by"]) for each in ann.sees()["handovers"]] == [(1, "Аня")]
    assert ben.call("GET").json()["details"] == {"reclaimable": 1}


def test_a_person_who_is_present_is_asked_instead(memory):
    ann, ben = new_game(memory)
    page, (new, path) = ben.watch(), claim(ann, 1)
    ann.ok("POST", path, YES), memory.wait(GONE)
    assert page.until(lambda table: any(each["approved_by"] for each in table["claims"]))
    assert new.refusal("GET") == new.refusal("POST", path, YES) == BAD_TOKEN
    ben.ok("POST", path, NO), page.leave(), memory.wait(GONE)
    assert (new.refusal("GET"), ben.sees()["claims"]) == (BAD_TOKEN, [])


def test_a_person_is_present_at_any_game_of_the_circle_and_the_word_waits_until_they_go(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    page = at(pad_won_by(ann, [0, 1], 0), ben).watch()
    new = let_in(ann, 1)
    assert new.refusal("GET") == BAD_TOKEN
    page.leave(), memory.wait(5)
    assert new.sees()["member"] == 1


def test_a_backend_that_has_just_started_counts_nobody_as_away(memory):
    ann, ben = new_game(memory)
    new, path = claim(ann, 1)
    memory.restart(), ann.ok("POST", path, YES), ben.watch(), memory.wait(GONE)
    assert new.refusal("GET") == BAD_TOKEN


def test_an_approval_lasts_ten_minutes_however_late_it_came(memory):
    ann, ben = new_game(memory)
    page, (new, path) = ben.watch(), claim(ann, 1)
    memory.wait(590), ann.ok("POST", path, YES), memory.wait(590)
    assert len(ann.sees()["claims"]) == 1
    memory.wait(10), page.leave(), memory.wait(GONE)
    assert (new.refusal("GET"), ann.sees()["claims"]) == (BAD_TOKEN, [])


def test_only_its_own_token_cancels_a_claim_even_once_approved(memory):
    ann, ben = new_game(memory)
    new, path = claim(ann, 1)
    ben.sees(), ann.ok("POST", path, YES)
    for other in (ann.holding(None), ann, ann.holding("stranger")):
        assert other.refusal("DELETE", path) == (404, "no_such_claim")
    new.ok("DELETE", path), memory.wait(GONE)
    assert (ann.sees()["claims"], ben.sees()["seat"]) == ([], 1)


def test_a_bots_seat_cannot_be_claimed(memory):
    (ann,) = new_game(memory, 1, ["easy"])
    assert ann.holding(None).refusal("POST", "/claims", {"seat": 1}) == (404, "no_such_seat")


def test_a_vouchers_link_works_once_within_a_day_and_can_be_undone(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    link = ann.ok("POST", "/members/1/tickets")
    memory.wait(DAY - 60), ann.sees(), memory.wait(5)
    assert redeemed(ann, link).sees()["member"] == 1
    assert ann.refusal("POST", "/tickets/redeem", link) == BAD_TICKET
    assert ben.ok("POST", "/reclaim")["member"] == 1


def test_a_vouchers_link_asks_a_person_who_is_present(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    ben.sees()
    answer = ann.holding(None).ok("POST", "/tickets/redeem", ann.ok("POST", "/members/1/tickets"))
    assert ann.holding(answer["token"]).refusal("GET") == BAD_TOKEN
    assert [(c["id"], c["approved_by"]) for c in ben.sees()["claims"]] == [(answer["claim"], "Ann")]
    assert ben.ok("POST", f"/claims/{answer['claim']}", NO)["claims"] == []


def test_only_the_latest_link_works_and_only_while_its_maker_is_a_voucher(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    assert ann.refusal("POST", "/members/9/tickets") == (404, "no_such_member")
    older, newer = (ann.ok("POST", "/members/2/tickets") for _ in range(2))
    assert ben.refusal("POST", "/tickets/redeem", older) == BAD_TICKET
    ann.ok("PATCH", "", {"founder": 1})
    assert ben.refusal("POST", "/tickets/redeem", newer) == BAD_TICKET


def test_a_claim_can_be_turned_down_or_approved_by_the_seats_own_device(memory):
    host, _ = new_game(memory)
    first, second = (host.holding(None).ok("POST", "/claims", {"seat": 0}) for _ in range(2))
    assert host.ok("POST", f"/claims/{first['id']}", {"approve": False})["seat"] == 0
    assert host.refusal("POST", f"/claims/{first['id']}", {"approve": True})[1] == "no_such_claim"
    assert host.ok("POST", f"/claims/{second['id']}", {"approve": True})["hand"] == []
    assert host.holding(first["token"]).refusal("GET") == (401, "bad_token")
