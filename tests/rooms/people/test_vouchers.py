"""Whose word can bring a person to a new phone."""

from tests.rooms.phones import AWAY, YES, at, claim, let_in, without_phone
from tests.server.circles import circle_table, new_circle, pad_won_by


def vouchers(member, id_):
    """Return those whom the circle lists, having checked that they alone can send a link."""
    listed = next(each["vouchers"] for each in member.sees()["members"] if each["id"] == id_)
    may_send = member.call("POST", f"/members/{id_}/tickets").is_success
    assert may_send == (member.sees()["member"] in listed)
    return listed


def test_the_founder_vouches_for_anyone_and_at_first_nobody_else_does(memory):
    ann, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    assert (vouchers(ann, 2), vouchers(ben, 2), vouchers(ben, 0)) == ([0], [0], [])


def test_those_who_were_in_a_game_that_a_person_started_vouch_for_them(memory):
    _, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ben, [1, 2])
    assert vouchers(cat, 1) == [0]
    table.ok("POST", "/start")
    assert (vouchers(cat, 1), vouchers(ben, 2)) == ([0, 2], [0])


def test_so_do_those_who_were_in_a_game_when_the_person_moved(memory):
    _, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ben, [1, 2])
    table.ok("POST", "/start"), at(table, cat).move()
    assert vouchers(ben, 2) == [0, 1]


def test_a_bots_move_for_a_person_makes_no_voucher(memory):
    _, ben, _ = new_circle(memory, "Ann", "Ben", "Cat")
    table = circle_table(ben, [1, 2])
    table.ok("POST", "/start"), memory.wait(AWAY), table.ok("PUT", "/seats/1/stand-in")
    table.until(lambda seen: seen["ply"])
    assert vouchers(ben, 2) == [0]


def test_those_who_were_on_a_pad_when_a_person_entered_a_round_vouch_for_them(memory):
    _, ben, cat, dan = new_circle(memory, "Ann", "Ben", "Cat", "Dan")
    pad_won_by(ben, [1, 2], 0).ok("POST", "/players", {"name": "", "member": 3})
    assert (vouchers(cat, 1), vouchers(dan, 1), vouchers(ben, 2)) == ([0, 2], [0, 2], [0])


def test_only_a_member_vouches_for_a_member_but_a_guest_does_for_a_guest(memory):
    (ann,) = new_circle(memory, "Ann")
    table = circle_table(ann, [0])
    first, second = table.invite("First"), table.invite("Second")
    table.ok("POST", "/start"), first.move()
    assert second.refusal("POST", claim(second, 0)[1], YES) == (403, "not_a_voucher")
    assert let_in(second, 1).sees()["seat"] == 1


def test_for_a_person_with_no_token_it_is_the_founder_or_whoever_added_them(memory):
    _, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    gran = without_phone(ben, "Gran")
    table = circle_table(cat, [2, gran])
    table.ok("POST", "/start"), table.holding(f"{cat.token}~{gran}").move()
    assert vouchers(ben, gran) == vouchers(cat, gran) == [0, 1]
    let_in(ben, gran)
    assert vouchers(ben, gran) == vouchers(cat, gran) == [0]


def test_someone_with_no_token_or_who_has_left_is_no_voucher(memory):
    ann, ben, cat = new_circle(memory, "Ann", "Ben", "Cat")
    circle_table(ann, [0, 1, 2]).ok("POST", "/start")
    ben.ok("DELETE", "/members/1/phone"), cat.ok("DELETE", "/members/2")
    assert [each["vouchers"] for each in ann.sees()["members"]] == [[], [0]]
