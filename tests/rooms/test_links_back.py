"""The founder's link for a member whose browser knows nothing, as after a change of address."""

from tests.rooms.memory import GONE
from tests.server.circles import circle_table, new_circle, pad_won_by

ATTEMPT = "a secret of this device"


def link_for(founder, member):
    return founder.ok("POST", f"/members/{member}/tickets")


def redeem(person, link, attempt=ATTEMPT):
    return person.holding(None).call("POST", "/tickets/redeem", link | {"attempt": attempt})


def test_the_link_waits_for_the_old_device_to_be_away_and_can_be_undone(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ann, [0, 1])
    table.ok("POST", "/start")
    hand = table.holding(ben.token).sees()["hand"]
    link = link_for(ann, 1)
    at_table = table.holding(None).refusal("POST", "/tickets/redeem", link)
    assert at_table == (403, "bad_ticket")

    new = ben.holding(redeem(ben, link).json()["token"])
    assert redeem(ben, link).json()["token"] == new.token
    assert redeem(ben, link, "another device altogether").json()["code"] == "bad_ticket"
    memory.wait(GONE)
    assert new.call("GET").is_success
    assert table.holding(new.token).sees()["hand"] == hand
    assert [(each["member"], each["approved_by"]) for each in cat.sees()["handovers"]] == [
        (1, "Ann")
    ]
    ben.ok("POST", "/reclaim")
    assert table.holding(new.token).refusal("GET") == (401, "bad_token")


def test_a_weekly_guest_is_held_back_only_in_games_from_before_their_link(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    old_pad, old_table = pad_won_by(ben, [0, 1], 0), circle_table(ann, [0, 1])
    ben = ben.holding(redeem(ben, link_for(ann, 1)).json()["token"])
    memory.wait(GONE)
    assert ben.call("GET").is_success
    assert old_pad.holding(ben.token).refusal("DELETE") == (403, "claimed_member")
    assert old_table.holding(ben.token).refusal("POST", "/leave") == (403, "claimed_seat")

    circle_table(ann, [0, 1]).holding(ben.token).ok("POST", "/leave")
    circle_table(ben, [0, 1]).ok("DELETE")
    pad = pad_won_by(ben, [0, 1], 0)
    pad.ok("POST", "/tickets"), pad.ok("DELETE")
    assert ben.refusal("DELETE", "/members/1") == (403, "claimed_member")


def test_one_members_links_do_not_use_up_anothers(memory, limit):
    limit(OTHER_ENTRIES_PER_SEAT=3)
    ann, *guests = new_circle(memory, "Ann", "Ben", "Cat")
    for _ in range(3):
        for member, guest in enumerate(guests, 1):
            new = guest.holding(redeem(guest, link_for(ann, member)).json()["token"])
            memory.wait(GONE)
            assert new.call("GET").is_success
    assert ann.refusal("POST", "/members/1/tickets") == (409, "too_many_alike")


def test_a_member_who_is_here_keeps_their_place_and_can_refuse(memory):
    ann, ben = new_circle(memory, "Ann", "Ben")
    ben.sees()
    answer = redeem(ann, link_for(ann, 1)).json()
    assert ann.holding(answer["token"]).refusal("GET") == (401, "bad_token")
    assert ben.sees()["claims"] == [{"id": answer["claim"], "member": 1, "approved_by": "Ann"}]
    assert ben.ok("POST", f"/claims/{answer['claim']}", {"approve": False})["claims"] == []


def test_only_the_founder_makes_one_and_only_the_latest_of_the_present_founder_works(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    assert ben.refusal("POST", "/members/2/tickets") == (403, "founder_only")
    assert ann.refusal("POST", "/members/9/tickets") == (404, "no_such_member")
    older, newer = link_for(ann, 2), link_for(ann, 2)
    assert redeem(ben, older).json()["code"] == "bad_ticket"
    ann.ok("PATCH", "", {"founder": 1})
    assert redeem(ben, newer).json()["code"] == "bad_ticket"
